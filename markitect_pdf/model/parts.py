"""The parts of a document that a pipeline takes: sections, chunks, tables, figures and fields."""

from collections.abc import Iterable
from typing import NamedTuple

from .blocks import Evidence
from .geometry import Box
from .patterns import lazy
from .record import Record

PageBox = tuple[int, Box]
Titles = tuple[str, ...]  # of the headings above, outermost first
BUTTONS = ("checkbox", "radio")  # the kinds of field that are on or off
CHUNK_SIZE = 2000  # characters: about 500 tokens, which most embedding models take

# A spreadsheet runs a cell that starts with a sign, unless all of it is a number. Where lists are parted by semicolons,
# it does not see our quotes, and so starts a cell after each semicolon and line break too.
_SIGN = "[-=+@＝＋－＠]"
_FORMULA = lazy(rf"\s*{_SIGN}|[\t\r]")
_INNER_FORMULA = lazy(rf'(?<=[;\t\r\n])(?=(?:[^\S\t\r\n]|")*{_SIGN})')
_GROUPED = r"[0-9]{1,3}(?:,[0-9]{2})*([.,' ])[0-9]{3}(?:\1[0-9]{3})*"  # in thousands, or in lakhs
_DIGITS = rf"(?:{_GROUPED}|[0-9]*)(?:(?!\1)[.,][0-9]+)?(?<=[0-9])"
_SIGNED_NUMBER = lazy(rf"[-+] ?[$€£¥]? ?{_DIGITS}(?:[eE][-+]?[0-9]+)? ?[%$€£¥]?|-+")
_PHONE_NUMBER = lazy(r"\+(?: ?[0-9]){9,}")  # with fewer digits, an amount is more likely


class Section(Record):
    """A heading and all that is under it. Offsets count characters (code points) of the document's `markdown`."""

    title: str
    level: int
    path: tuple[str, ...]  # it ends with `title`
    pages: tuple[int, ...]
    start: int
    end: int
    evidence: Evidence
    doubtful: bool


def in_reading_order(sections: Iterable[Section]) -> tuple[Section, ...]:
    return tuple(sorted(sections, key=lambda section: section.start))


class Chunk(Record):
    """A stretch of a document, for retrieval."""

    id: str
    markdown: str
    text: str
    section: tuple[str, ...]
    pages: tuple[int, ...]
    boxes: tuple[PageBox, ...]
    digest: str
    doubts: tuple[str, ...] = ()


class TableCell(Record):
    row: int
    column: int
    rows: int
    columns: int
    text: str
    page: int
    box: Box | None


class Table(Record):
    """A table, joined over pages. In `rows`, a merged cell's text stands in each of its places."""

    rows: tuple[tuple[str, ...], ...]
    header_rows: int
    cells: tuple[TableCell, ...]
    caption: str | None
    section: tuple[str, ...]
    pages: tuple[int, ...]
    doubts: tuple[str, ...] = ()

    def to_records(self) -> list[dict[str, str]]:
        """The rows under the header, each by the unique names of the columns."""
        names: dict[str, None] = {}
        for number, column in enumerate(zip(*self.rows, strict=True), 1):
            name = " / ".join(dict.fromkeys(filter(None, column[: self.header_rows]))) or f"column {number}"
            while name in names:
                name = f"{name} ({number})"
            names[name] = None
        return [dict(zip(names, row, strict=True)) for row in self.rows[self.header_rows :]]

    def to_csv(self) -> str:
        """All rows, as RFC 4180 has them. An apostrophe goes before a cell that a spreadsheet would run."""
        import csv
        import io

        out = io.StringIO()
        plain, quoting = csv.writer(out), csv.writer(out, quoting=csv.QUOTE_ALL)
        for row in self.rows:
            cells = [_inert(text) for text in row]
            # Taken for one cell, a line that starts with a sign would be a formula. Quotes within make it none.
            (quoting if cells and _FORMULA.match(cells[0]) else plain).writerow(cells)
        return out.getvalue()


def _inert(text: str) -> str:
    is_run = _FORMULA.match(text) and (not _SIGNED_NUMBER.fullmatch(text) or _PHONE_NUMBER.fullmatch(text))
    return "'" * bool(is_run) + _INNER_FORMULA.sub("'", text)


class Figure(Record):
    """An image or a drawing."""

    page: int
    box: Box
    caption: str | None
    alt: str | None
    text: str  # the labels printed in it
    section: tuple[str, ...]


class Field(Record):
    """A form field."""

    name: str
    label: str | None
    kind: str
    value: str | tuple[str, ...] | None  # as the file stores it
    text: str  # as a person reads it: for a choice or a button, the label of what is chosen
    page: int
    box: Box


class FieldPart(NamedTuple):
    """A field as far as one of its widgets tells."""

    field: Field
    question: str | None  # printed before a button, besides its own label
