"""Look at one run among the page's paints: where is it covered, and where has it the colour of its background?

Paints are laid over the run's grid from the top down, until each cell is decided. Whatever is not known for certain
counts for the text: an odd shape covers nothing, and may be a background of any colour.
"""

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from ...model.content import WHITE, Run
from ...model.geometry import Box, contains, multiply, overlaps, rotation, transform
from ..fonts.font import Memo
from . import paths, shapes
from .box_index import BoxIndex
from .colors import THROUGH_CLIP, UNKNOWN_COLOR, are_alike
from .grid import Grid
from .painter import Painter
from .paths import AREA, CURVE, EVEN_ODD, FILL, IMAGE, LONG_PATH, STROKE, Paint
from .state import DARKENING, OTHER_BLEND

# Paints and edges that one page may look at. Past that it is a map, whose remaining text counts as seen.
_MOST_STEPS = 400_000
_STEP_COST = 8  # in operators
_EDGES_PER_STEP = 32  # that are only passed over
_DISPLAY_SIZE = 1.5  # times a run's size: a letter that large can be its background
_LETTER_SLACK = 0.25  # em: an outline may reach so far beyond its run, and a smaller shape is no letter
_PROSE_LETTERS = 3  # different ones; fewer may be a symbol font's blocks and discs
_RUNS_BEFORE = attrgetter("runs_before")


class Sight(NamedTuple):
    """Sets of a grid's columns."""

    grid: Grid
    covered: int
    blended: int
    cover: int  # the place of the topmost paint that covers any of it, or -1


class Scene:
    def __init__(self, page: Painter, covers: dict[int, Box]) -> None:
        """`covers` are the paints that may hide something, by their places."""
        self._page = page
        self._covers = list(covers.items())
        self._cover_index = BoxIndex(len(covers), list(covers.values()).__getitem__)
        self._extents: Memo[int, Box] = Memo(lambda number: paths.extent(page.paints[number]))
        self._paint_index = BoxIndex(len(page.paints), self._extents.__getitem__)
        self._run_index = BoxIndex(len(page.runs), lambda at: page.runs[at].box())
        self._outlines: dict[tuple[int, int, int, bool], list[shapes.Edge] | None] = {}
        self._steps = 0
        page.toolbox.pdf.budget.spend(len(page.paints))

    def look(self, at: int, may_blend: bool) -> Sight:
        run, before = self._page.runs[at], self._steps
        grid = Grid(run)
        covered, cover = self._covered(at, grid, run.style.angle)
        blended = 0
        if may_blend and covered != grid.all_cells:
            blended = grid.all_cells if run.style.color == THROUGH_CLIP else self._blended(at, grid, run)
            blended = 0 if blended and self._is_brought_out(at, grid, run) else blended
        self._page.toolbox.pdf.budget.spend(_STEP_COST * (1 + self._steps - before))
        if self._steps > _MOST_STEPS or not covered | blended:
            return Sight(grid, 0, 0, -1)
        # One row that stands out is a rule behind the letters, by which nobody can read them.
        return Sight(grid, grid.columns_in(covered)[0], blended and grid.columns_in(blended | covered)[1], cover)

    def _near(self, index: BoxIndex, grid: Grid, end: int) -> Iterator[int]:
        for at in index.near(grid.box, end):
            self._steps += 1
            if self._steps > _MOST_STEPS:
                return
            yield at

    def _covered(self, at: int, grid: Grid, angle: int) -> tuple[int, int]:
        cells, topmost = 0, -1
        for place in self._near(self._cover_index, grid, len(self._covers)):
            number, box = self._covers[place]
            paint = self._page.paints[number]
            if paint.runs_before <= at or cells == grid.all_cells:
                break
            if overlaps(box, grid.box):
                for part in (IMAGE,) if paint.kind == IMAGE else paths.solid_parts(paint):
                    cells |= self._cells(number, part, grid, angle, certain=True)
                topmost = number if cells and topmost < 0 else topmost
        return cells, topmost

    def _blended(self, at: int, grid: Grid, run: Run) -> int:
        """The cells in which all that lies under the run, down to the paper or a solid paint, has its colour."""
        paints, own, angle = self._page.paints, run.style.color, run.style.angle
        undecided, blended, lowest = grid.all_cells, 0, at
        lines = []  # thin strokes take long to lay on the grid, and matter only if the rest blends in
        for number in self._near(self._paint_index, grid, bisect_right(paints, at, key=_RUNS_BEFORE)):
            if not overlaps(self._extents[number], grid.box):
                continue
            for part, color in _parts(paint := paints[number]):
                if are_alike(color, own) and part in paths.solid_parts(paint):
                    cells = undecided & self._cells(number, part, grid, angle, certain=True)
                    undecided, blended, lowest = undecided ^ cells, blended | cells, paint.runs_before
                elif not _may_stand_out(paint, color, own):
                    continue
                elif part == STROKE and paths.stroke_width(paint) < paths.THICK_STROKE:
                    lines.append(number)
                else:
                    undecided &= ~self._cells(number, part, grid, angle, certain=False)
            if not undecided:
                break
        if undecided and are_alike(own, WHITE):
            blended, lowest = blended | undecided, 0
        for number in lines if blended else ():
            blended &= ~self._cells(number, STROKE, grid, angle, certain=False)
        return blended and blended & ~self._on_glyphs(lowest, at, grid, run)

    def _on_glyphs(self, lowest: int, end: int, grid: Grid, run: Run) -> int:
        cells = 0
        for at in self._near(self._run_index, grid, end):
            if at < lowest:
                break
            if overlaps((under := self._page.runs[at]).box(), grid.box) and _is_backdrop(under, run):
                cells |= grid.in_box(_in_frame(under.box(), run.style.angle))
        return cells

    def _is_brought_out(self, at: int, grid: Grid, run: Run) -> bool:
        """By a later paint: through letters that clip, blended so that white differs from paper, or their outline."""
        paints = self._page.paints
        for number in self._near(self._paint_index, grid, len(paints)):
            if paints[number].runs_before <= at:
                break
            ink = paints[number].ink
            shows = ink.odd_clip if run.style.color == THROUGH_CLIP else ink.blending() == OTHER_BLEND
            if shows and overlaps(self._extents[number], grid.box):
                return True
            if CURVE in paints[number].path and _is_letter_of(self._extents[number], run):
                return True
        return False

    def _cells(self, number: int, part: int, grid: Grid, angle: int, certain: bool) -> int:
        """Those that a paint's fill, stroke or image certainly colours, or else those that it may."""
        paint = self._page.paints[number]
        if angle % 90 and certain and not contains(paint.clip, grid.box):
            return 0
        clip = grid.in_box(_in_frame(paint.clip, angle))
        if part != STROKE and not angle % 90 and (box := paths.rectangle(paint.path, paint.matrix)):
            return clip & grid.in_box(_in_frame(box, angle))
        key = number, part, angle, certain
        if key not in self._outlines:
            self._outlines[key] = _outline(paint, part, angle, certain)
            self._steps += len(self._outlines[key] or ())
        if (outline := self._outlines[key]) is None:
            return 0 if certain else clip & grid.in_box(_in_frame(self._extents[number], angle))
        edges = grid.crossing(outline)
        self._steps += len(outline) // _EDGES_PER_STEP + len(edges)
        return clip & grid.in_polygon(edges, part == FILL and bool(paint.kind & EVEN_ODD)) if edges else 0


def _in_frame(box: Box, angle: int) -> Box:
    return transform(box, rotation(-angle)) if angle else box


def _parts(paint: Paint) -> list[tuple[int, int]]:
    """What it paints and in which colour, topmost first."""
    parts = (STROKE, paint.stroke.color), (FILL, paint.color), (IMAGE, UNKNOWN_COLOR), (AREA, UNKNOWN_COLOR)
    return [(part, color) for part, color in parts if paint.kind & part]


def _may_stand_out(paint: Paint, color: int, own: int) -> bool:
    if paint.ink.blending() == DARKENING:
        return not are_alike(color, WHITE)
    return paint.ink.blending() == OTHER_BLEND or not are_alike(color, own)


def _outline(paint: Paint, part: int, angle: int, certain: bool) -> list[shapes.Edge] | None:
    if part == AREA or len(paint.path) > LONG_PATH:
        return None
    matrix = multiply(paint.matrix, rotation(-angle)) if angle else paint.matrix
    try:
        return shapes.stroked(paint, matrix, not certain) if part == STROKE else shapes.filled(paint, matrix)
    except ValueError:
        return None


def _is_letter_of(shape: Box, run: Run) -> bool:
    is_large = min(shape[2] - shape[0], shape[3] - shape[1]) > _LETTER_SLACK * run.size
    return is_large and contains(run.box(), shape, _LETTER_SLACK * run.size)


def _is_backdrop(under: Run, run: Run) -> bool:
    """Blocks, discs and display letters can be a background. The strokes of a line of prose are too thin."""
    if under.style.hidden or are_alike(under.style.color, run.style.color):
        return False
    return under.size >= _DISPLAY_SIZE * run.size or sum(map(str.isalpha, set(under.text))) < _PROSE_LETTERS
