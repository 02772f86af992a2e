"""The parts of a document that a pipeline takes: sections, chunks, tables, figures and fields."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar, overload

from .blocks import Evidence
from .errors import InvalidOptionError
from .frozen import field
from .geometry import Box
from .patterns import lazy
from .record import Record, plain

N = TypeVar("N")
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
PHONE_NUMBER = lazy(r"\+(?: ?[0-9]){9,}")  # with fewer digits, an amount is more likely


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
    context: str = ""  # plain text to put before it
    doubts: tuple[str, ...] = ()


class TableCell(Record):
    row: int
    column: int
    rows: int
    columns: int
    text: str
    page: int
    box: Box | None


class Numbers(Protocol):
    def rows(self, texts: Sequence[Sequence[str]], number: Callable[[str], N]) -> list[list[str | N | None]]: ...


class Table(Record):
    """A table, joined over pages. In `rows`, a merged cell's text stands in each of its places."""

    rows: tuple[tuple[str, ...], ...]
    header_rows: int
    cells: tuple[TableCell, ...]
    caption: str | None
    section: tuple[str, ...]
    pages: tuple[int, ...]
    context: str = ""  # its title or the sentence that leads to it, and its line of units
    doubts: tuple[str, ...] = ()
    _numbers: Numbers | None = field(default=None, repr=False, hash=False, compare=False)

    @overload
    def to_records(self, number: None = None) -> list[dict[str, str]]: ...

    @overload
    def to_records(self, number: Callable[[str], N]) -> list[dict[str, str | N | None]]: ...

    def to_records(self, number: Callable[[str], object] | None = None) -> list[dict[str, Any]]:
        """The rows under the header, each by the unique names of the columns.

        With `number`, such as `float` or `Decimal`, the numeric columns have numbers, and a row has its group's label.
        """
        rows: Sequence[Sequence[object]] = self.rows[self.header_rows :]
        if number is not None:
            if not (self._numbers and _reads_fractions(number)):
                raise InvalidOptionError(
                    "number must be a type such as float or Decimal, and the table read from a PDF"
                )
            rows = self._numbers.rows(self.rows, number)
        names: dict[str, None] = {}
        for at, column in enumerate(zip(*self.rows, strict=True), 1):
            name = " / ".join(dict.fromkeys(filter(None, column[: self.header_rows]))) or f"column {at}"
            while name in names:
                name = f"{name} ({at})"
            names[name] = None
        return [dict(zip(names, row, strict=True)) for row in rows]

    def _summary(self) -> dict[str, Any]:
        """Its JSON without its cells."""
        return {name: plain(getattr(self, name)) for name in ("pages", "section", "caption", "context", "doubts")}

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


def _reads_fractions(number: Callable[[str], object]) -> bool:
    try:
        number("-0.5")
    except (TypeError, ValueError):
        return False
    return True


def _inert(text: str) -> str:
    is_run = _FORMULA.match(text) and (not _SIGNED_NUMBER.fullmatch(text) or PHONE_NUMBER.fullmatch(text))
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
