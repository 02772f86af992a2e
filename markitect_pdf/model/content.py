"""What is drawn on a page: the input of layout, from the interpreter or from OCR."""

from typing import NamedTuple

from .blocks import BOLD, CODE, ITALIC
from .geometry import Box, rotation, transform

# The part of an em that a line's box reaches above and below its baseline.
ASCENT, DESCENT = 0.8, 0.2
# A gap wider than this many em parts two words: kerning stays below it, the tightest justified space above.
WORD_GAP = 0.13
# A gap wider than this many em ends a run: it may be a cell's edge or a gutter.
RUN_GAP = 0.7

UNMARKED, PAGINATION = -1, -2
WHITE = 0xFFFFFF


class Style:
    """Shared by runs, and compared by identity."""

    __slots__ = ("angle", "bold", "color", "font", "hidden", "italic", "link", "marks", "mono")

    def __init__(
        self,
        font: str = "",
        bold: bool = False,
        italic: bool = False,
        mono: bool = False,
        angle: int = 0,
        color: int = 0,
        hidden: str = "",
    ) -> None:
        self.font = font
        self.bold = bold
        self.italic = italic
        self.mono = mono
        self.angle = angle  # of the writing direction, clockwise in degrees
        self.color = color  # 0xRRGGBB, or negative if not known
        self.hidden = hidden  # why a reader cannot see it
        self.marks = BOLD * bold | ITALIC * italic | CODE * mono
        self.link = ""

    def copy(self) -> "Style":
        style = Style(self.font, self.bold, self.italic, self.mono, self.angle, self.color, self.hidden)
        style.marks, style.link = self.marks, self.link
        return style


class Run:
    """Text in one style on one baseline, in visual order.

    Coordinates are in the frame of its direction: page space turned so that the text runs left to right.
    `x0` and `x1` bound the ink, so spaces at the ends of `text` take no room.
    """

    __slots__ = ("mark", "size", "style", "text", "x0", "x1", "y")

    def __init__(self, text: str, x0: float, x1: float, y: float, size: float, style: Style, mark: int = UNMARKED):
        self.text = text
        self.x0 = x0
        self.x1 = x1
        self.y = y
        self.size = size
        self.style = style
        self.mark = mark  # a key of `PageContent.tags`, UNMARKED or PAGINATION

    def box(self) -> Box:
        box = self.x0, self.y - ASCENT * self.size, self.x1, self.y + DESCENT * self.size
        return transform(box, rotation(self.style.angle)) if self.style.angle else box


class Slot(NamedTuple):
    """A cell's place in a tagged table."""

    table: int
    row: int
    column: int
    rows: int
    columns: int


class Tag(NamedTuple):
    """The block of the author's structure that some text belongs to."""

    role: str  # H1 to H6, P, LI, Caption, Figure, Code, TOCI ...
    element: int
    slot: Slot | None = None


class Drawing(NamedTuple):
    """The page's graphics, as far as they shape text."""

    rules: list[Box]  # level and upright strokes, and thin fills
    fills: list[tuple[Box, int]]  # rectangles with their colour
    figures: list[Box]  # curves and slanted lines
    images: list[Box]


class PageContent(NamedTuple):
    width: float
    height: float
    runs: list[Run]  # in drawing order
    drawing: Drawing
    links: list[tuple[Box, str]]
    strikes: list[Box]  # areas whose text an annotation strikes out
    tags: dict[int, Tag]
