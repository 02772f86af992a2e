"""Blocks: styled text and where it stands, with no markup in it. Backends make them; `render` writes them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from .geometry import Box

BOLD, ITALIC, STRUCK, CODE, SUPERSCRIPT, SUBSCRIPT = 1, 2, 4, 8, 16, 32

Role = Literal[
    "heading", "paragraph", "list_item", "code", "table", "caption", "footnote", "figure", "contents", "margin", "lines"
]
Reason = str  # why a rule decided as it did, in a few words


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


class Cell(NamedTuple):
    row: int
    column: int
    lines: Sequence[TextLine]
    rows: int = 1
    columns: int = 1


class Block(NamedTuple):
    """An element of a page. The kind `lines` has no structure, and keeps its line breaks."""

    kind: Role
    lines: Sequence[TextLine] = ()
    level: int = 0  # of a heading from 1, of a list item from 0
    marker: str = ""  # a list item's bullet or number, as printed
    cells: Sequence[Cell] = ()
    continued: bool = False  # a table that resumes one from the page before
    header: Sequence[str] = ()  # the first row of the table that it resumes
    reason: Reason = ""  # why layout gave it this kind
    box: Box | None = None  # of a table or a figure, which is more than its lines
    header_rows: int | None = None  # of a table; None leaves it to the renderer to tell from merged cells
    doubt: str = ""  # what suggests that a table's cells are wrong


new_line, new_cell = maker(TextLine), maker(Cell)
