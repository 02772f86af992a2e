"""What is drawn on a page: the input of layout, from the interpreter or from OCR."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple, Protocol

from .blocks import BOLD, CODE, ITALIC
from .characters import TATWEEL, is_mark, is_unspaced
from .edges import Edges, Glyph, aligned, estimated
from .geometry import Box, Matrix, Point, rotation, transform

# The part of an em that a line's box reaches above and below its baseline.
ASCENT, DESCENT = 0.8, 0.2
# A gap wider than this many em parts two words: kerning stays below it, the tightest justified space above.
WORD_GAP = 0.13
# Text of two cells of a spreadsheet may be closer than this many em, as words seldom are.
CELL_PADDING = 0.24
# A gap wider than this many em ends a run: it may be a cell's edge or a gutter.
RUN_GAP = 0.7

USUAL_SIZE = 10.0  # points, on a page with no text
_SIZES_SAMPLED = 64  # runs, evenly spread
_ASKEW = 9  # degrees by which a crooked scan may be turned

UNMARKED, PAGINATION, FIELD_VALUE = -1, -2, -3
WHITE = 0xFFFFFF
TICKED, UNTICKED = BOXES = "[x]", "[ ]"  # a check box or a radio button, whether a field or drawn
SCANNED = "(scan)"  # starts the font name of recognised text, whose size and place are only measured


def makes_space(before: str, gap: float, after: str) -> bool:
    """Does a gap of so many em between two characters need a space that neither of them is?"""
    if gap <= WORD_GAP or before == " " or after == " ":
        return False
    if gap < CELL_PADDING and TATWEEL in (before, after):  # a row of them may not quite fill its room
        return False
    if "\u0900" <= after < "\u1800" and is_mark(after):  # it starts no word, wherever it is drawn
        return False
    return before < "\u2e80" or gap >= RUN_GAP or not (is_unspaced(before) and is_unspaced(after))


class Style:
    """Shared by runs, and compared by identity."""

    __slots__ = ("angle", "bold", "color", "faint", "font", "hidden", "italic", "link", "marks", "mono")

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
        self.faint = False  # pale, or what is under it shows through

    @property
    def is_slanted(self) -> bool:
        return _ASKEW < self.angle % 90 < 90 - _ASKEW

    @property
    def may_be_watermark(self) -> bool:
        return self.faint or self.is_slanted

    def copy(self) -> "Style":
        style = Style(self.font, self.bold, self.italic, self.mono, self.angle, self.color, self.hidden)
        style.marks, style.link, style.faint = self.marks, self.link, self.faint
        return style


class GlyphSource(Protocol):
    def glyphs(self, run: "Run") -> Iterable[Glyph]:
        """Those that were drawn for the run, in the order of its text."""


class Measured(NamedTuple):
    """The glyph source of a run whose characters have been placed."""

    text: str
    edges: list[Edges]

    def glyphs(self, run: "Run") -> Iterable[Glyph]:
        return [(character, *edges) for character, edges in zip(self.text, self.edges, strict=True)]


class Run:
    """Text in one style on one baseline, in visual order.

    Coordinates are in the frame of its direction: page space turned so that the text runs left to right.
    `x0` and `x1` bound the ink, so spaces at the ends of `text` take no room.
    """

    __slots__ = ("first", "last", "mark", "size", "source", "style", "text", "x0", "x1", "y")

    first: int  # with `last`, where the source finds the run's glyphs; only a source sets and reads them
    last: int

    def __init__(self, text: str, x0: float, x1: float, y: float, size: float, style: Style, mark: int = UNMARKED):
        self.text = text
        self.x0 = x0
        self.x1 = x1
        self.y = y
        self.size = size
        self.style = style
        self.mark = mark  # a key of `PageContent.tags`, UNMARKED, PAGINATION or FIELD_VALUE
        self.source: GlyphSource | None = None

    def restyled(self, style: Style) -> "Run":
        run = Run(self.text, self.x0, self.x1, self.y, self.size, style, self.mark)
        run.source, run.first, run.last = self.source, getattr(self, "first", 0), getattr(self, "last", 0)
        return run

    def edges(self) -> list[Edges]:
        """The left and right x of each character of `text`. The list is the run's own: do not change it.

        A ligature's letters share its width, and spaces fill the gap between their neighbours. A combining mark may
        stand left of the character before it. With no glyph source, the edges are estimated.
        """
        source, text = self.source, self.text
        if type(source) is Measured and source.text == text:
            return source.edges
        found = (source and aligned(text, source.glyphs(self))) or estimated(text, self.x0, self.x1, self.style.mono)
        self.source = Measured(text, found)
        return found

    def cut(self, start: int, end: int) -> "Run | None":
        """The run of `text[start:end]`, or None if that is only spaces."""
        text = self.text[start:end]
        ink = text.strip(" ")
        if not ink:
            return None
        before = text.index(ink[0])
        edges = self.edges()[start:end][before : before + len(ink)]
        x0, x1 = min(edges)[0], max([right for _, right in edges])
        part = Run(text, x0, x1, self.y, self.size, self.style, self.mark)
        part.source = Measured(text, [(x0, x0)] * before + edges + [(x1, x1)] * (len(text) - len(ink) - before))
        return part

    def box(self) -> Box:
        box = self.x0, self.y - ASCENT * self.size, self.x1, self.y + DESCENT * self.size
        return transform(box, rotation(self.style.angle)) if self.style.angle else box


def usual_size(runs: Sequence[Run]) -> float:
    """That of most of a page's text. Lengths that belong to no one line are measured in it."""
    sample = sorted([(run.size, len(run.text)) for run in runs[:: len(runs) // _SIZES_SAMPLED + 1]])
    lengths = list(accumulate([length for _, length in sample]))
    return sample[bisect_left(lengths, lengths[-1] / 2)][0] if sample else USUAL_SIZE


class Slot(NamedTuple):
    """A cell's place in a tagged table."""

    table: int
    row: int
    column: int
    rows: int
    columns: int
    header: bool = False  # a TH, or any cell of a THead


class Container(NamedTuple):
    """A structure element that gives a meaning to all that is inside it."""

    role: str  # Figure, Formula, Note (also for FENote), Caption, TOC or Code
    element: int
    alt: str = ""  # its alternate description (ISO 32000-2, 14.9.3)


class TextStyle(NamedTuple):
    """That of the body, or one that the headings of a level share."""

    size: float
    font: str = ""
    bold: bool = False
    mono: bool = False
    color: int = 0
    italic: bool = False
    capitals: bool = False


class Tag(NamedTuple):
    """The block of the author's structure that some text belongs to."""

    role: str  # H1 to H6, P, LI, Caption, Figure, Code, TOCI ...
    element: int
    slot: Slot | None = None
    containers: tuple[Container, ...] = ()  # outermost first
    item: int = 0  # the LI element, which may hold several paragraphs
    depth: int = 0  # of that item's list, from 0

    @property
    def is_heading(self) -> bool:
        return self.role[0] == "H" or self.role == "Title"

    def within(self, role: str) -> Container | None:
        """The outermost container of that role around the text."""
        return next((each for each in self.containers if each.role == role), None)


class Drawing(NamedTuple):
    """The page's graphics, as far as they shape text."""

    rules: list[Box]  # horizontal and vertical strokes, and thin fills
    fills: list[tuple[Box, int]]  # rectangles with their colour
    figures: list[Box]  # curves and slanted lines
    images: list[Box]


class Artwork(NamedTuple):
    """What the file itself gives as one picture: a Figure element, or a large form with no text."""

    box: Box
    alt: str = ""


LARGEST_SHAPE = 4.8  # em of the page's usual text, each way


class Contour(NamedTuple):
    """A subpath, as it is filled or as it is stroked."""

    points: list[Point]
    box: Box
    color: int | None  # as it shows on white paper, and negative if not known. None for a hole in a fill
    width: float  # of its stroke; 0 if it is filled


class Shape(Protocol):
    """A small path: perhaps a check box, a tick, or a part of an icon."""

    box: Box
    is_white: bool  # it shows only on another

    def trace(self) -> list[Contour]:
        """Its fills and then its strokes, the larger first."""


class PageContent(NamedTuple):
    width: float
    height: float
    runs: list[Run]  # in drawing order
    drawing: Drawing = Drawing([], [], [], [])
    links: Sequence[tuple[Box, str]] = ()
    strikes: Sequence[Box] = ()  # areas whose text an annotation strikes out
    tags: dict[int, Tag] = {}  # noqa: RUF012 (layout only reads it)
    artwork: Sequence[Artwork] = ()
    skew: Matrix | None = None  # of a scan: from the level positions given here to those on the page
    dashes: Sequence[Box] = ()  # too short for rules, as the bar of a fraction in a script is
    shapes: Sequence[Shape] = ()  # in drawing order
