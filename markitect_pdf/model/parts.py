"""The parts of a document that a pipeline takes: chunks, tables, figures and fields."""

from typing import NamedTuple

from .geometry import Box
from .patterns import lazy
from .record import Record

PageBox = tuple[int, Box]
BUTTONS = ("checkbox", "radio")  # the kinds of field that are on or off
CHUNK_SIZE = 2000  # characters: about 500 tokens, which most embedding models take

# A spreadsheet runs a cell that starts with one of these, unless all of it is a number.
_FORMULA = lazy(r"\s*[-=+@＝＋－＠]|[\t\r]")
_SIGNED_NUMBER = lazy(r"[-+] ?[$€£¥]? ?[0-9.,' ]*[0-9](?:[eE][-+]?[0-9]+)? ?[%$€£¥]?|-+")


class Chunk(Record):
    """A stretch of a document, for retrieval."""

    id: str
    markdown: str
    text: str
    section: tuple[str, ...]
    pages: tuple[int, ...]
    boxes: tuple[PageBox, ...]
    digest: str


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
        csv.writer(out).writerows([_inert(text) for text in row] for row in self.rows)
        return out.getvalue()


def _inert(text: str) -> str:
    return "'" + text if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text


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
