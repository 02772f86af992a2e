"""Blocks: styled text and where it stands, with no markup in it. Backends make them; `render` writes them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from .decisions import NO, Decision
from .geometry import Box

BOLD, ITALIC, STRUCK, CODE, SUPERSCRIPT, SUBSCRIPT = 1, 2, 4, 8, 16, 32
MATH = 64  # the span is one whole formula, and has its LaTeX in the place of a link
DISPLAYED = 128  # with MATH: on a line of its own
NOTE_MARK = 1024  # raised text that refers to a footnote, whose label is in place of the link

Role = Literal[
    "heading", "paragraph", "list_item", "code", "table", "caption", "footnote", "figure", "contents", "margin",
    "formula", "lines",
]  # fmt: skip
Evidence = Literal["tags", "bookmarks", "contents", "numbering", "style"]
ASIDES = ("footnote", "margin")  # these stand at a page's edge, whatever the body has come to there
EXHIBITS = ("table", "figure", "caption")
FLOATS = (*EXHIBITS, *ASIDES)  # these may interrupt a paragraph
MOST_PAGES_BACK = 8  # from a paragraph's rest to its start, past pages of floats
MISMATCH, UNSURE_NUMBER = "total_mismatch", "unsure_number"
DOUBTS = {
    "text_left_out": "text inside the table's box is in none of its cells",
    "several_amounts": "a cell holds several amounts",
    MISMATCH: "a total is not the sum of its rows",
    UNSURE_NUMBER: "OCR is unsure of a number",
}


Named = TypeVar("Named", bound=tuple[Any, ...])


def maker(kind: type[Named]) -> Callable[[tuple[Any, ...]], Named]:
    """For hot paths: makes a named tuple from a tuple of all its fields, in a third of the usual time."""
    return partial(tuple.__new__, kind)


class Span(NamedTuple):
    text: str
    marks: int = 0
    link: str = ""


Piece = tuple[str, int, str]  # a `Span`, or a plain tuple of its fields, which is cheaper to make


class TextLine(NamedTuple):
    """One printed line. In flowing blocks its text ends with the space, if any, that joins it to the next."""

    text: str
    box: Box | None = None
    spans: Sequence[Piece] = ()  # the same text in pieces, if any of it is styled


class Joint(NamedTuple):
    """How a line joins the next."""

    dropped: int  # characters, from its end
    added: str

    def applied(self, line: TextLine) -> TextLine:
        (text, box, spans), (dropped, added) = line, self
        if spans:
            last, marks, link = spans[-1]
            spans = [*spans[:-1], (last[: len(last) - dropped] + added, marks, link)]
        return new_line((text[: len(text) - dropped] + added, box, spans))


class Resumption(NamedTuple):
    """Which paragraph or listing a block goes on with."""

    pages_back: int
    box: Box | None  # of that one's last line
    joint: Joint


class Cell(NamedTuple):
    row: int
    column: int
    lines: Sequence[TextLine]
    rows: int = 1
    columns: int = 1
    turns: Sequence[int] = ()  # each line with which it enters the next page


if TYPE_CHECKING:  # a default needs Python 3.13
    AnyLine = TypeVar("AnyLine", covariant=True, default=TextLine)
else:
    AnyLine = TypeVar("AnyLine")


class Block(NamedTuple, Generic[AnyLine]):
    """An element of a page. The kind `lines` has no structure, and keeps its line breaks.

    Inside layout its lines still know their phrases and fonts.
    """

    kind: Role
    lines: Sequence[AnyLine] = ()
    level: int = 0  # of a heading from 1, of a list item from 0
    marker: str = ""  # a list item's bullet or number, or a linked footnote's mark, as printed
    cells: Sequence[Cell] = ()
    continued: bool = False  # it resumes a table from the page before
    header: Sequence[str] = ()  # the first row of the table that it resumes
    reason: Decision = NO  # why layout gave it this kind, or started it here
    box: Box | None = None  # of a table or a figure, which is more than its lines
    header_rows: int | None = None  # of a table; None leaves it to the renderer to tell from merged cells
    unfinished: bool = False  # a later page may resume it, or take it into a table
    resumes: Resumption | None = None
    begun: "Block | None" = None  # the rows before a continued table that the page before took for text
    joints: Sequence[tuple[int, Joint]] | None = None  # by column, if its first row is the rest of the one before
    caption: str = ""  # of a table or a figure
    alt: str = ""  # the author's description of a figure
    target: str = ""  # where a figure's file is, or the label of a footnote that the text refers to
    doubt: str = ""  # what suggests that a heading's place in the outline is wrong
    candidate: object = None  # for a heading: what the outline of all the pages read may yet decide otherwise
    evidence: Evidence = "style"  # the best that there is for a heading
    misleads: bool = False  # of a heading in doubt: the outline is likely wrong from here to the next heading
    doubts: tuple[str, ...] = ()  # codes of `DOUBTS`: what speaks against a table's cells, or any block's text


def height_of(cells: Sequence[Cell]) -> int:
    """In rows."""
    return max([cell.row + cell.rows for cell in cells])


def width_of(cells: Sequence[Cell]) -> int:
    """In columns."""
    return max([cell.column + cell.columns for cell in cells])


def header_rows_of(block: Block) -> int:
    """Unless the block says: under a heading that spans some of the columns, a second row names each of them."""
    if block.header_rows is not None:
        return block.header_rows
    width = width_of(block.cells)
    has_body = any(cell.row > 1 for cell in block.cells)
    return 1 + (has_body and any(cell.row == 0 and 1 < cell.columns < width for cell in block.cells))


def copy_of_header(table: Block) -> list[Cell]:
    """For a later piece of the table. It is printed elsewhere, so it has no boxes."""
    rows = header_rows_of(table)
    return [
        cell._replace(lines=[line._replace(box=None) for line in cell.lines], rows=min(cell.rows, rows - cell.row))
        for cell in table.cells
        if cell.row < rows
    ]


def sliced(line: TextLine, start: int, end: int) -> TextLine:
    """The line of `text[start:end]`, with its styles and the whole line's box."""
    spans: list[Piece] = []
    at = 0
    for text, marks, link in line.spans:
        if part := text[max(0, start - at) : max(0, end - at)]:
            is_cut_formula = marks & MATH and len(part.strip(" ")) < len(
                text.strip(" ")
            )  # only its characters are left
            spans.append((part, 0, "") if is_cut_formula else (part, marks, link))
        at += len(text)
    return TextLine(line.text[start:end], line.box, spans)


new_line, new_cell = maker(TextLine), maker(Cell)
