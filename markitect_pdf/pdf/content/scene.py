"""Look at one run among the page's paints: where is it covered, and where has it the colour of its background?

Paints are laid over the run's grid from the top down, until each cell is decided. Whatever is not known for certain
counts for the text: a shape that cannot be traced covers nothing, and may be a background of any colour.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from ...model.content import WHITE, Run
from ...model.geometry import Box, Matrix, contains, multiply, overlaps
from ..fonts.font import Memo
from . import paths, shapes
from .box_index import BoxIndex
from .colors import THROUGH_CLIP, UNKNOWN_COLOR, are_alike
from .grid import Grid
from .painter import Painter
from .paths import AREA, CURVE, EVEN_ODD, FILL, FLOOD, IMAGE, LONG_PATH, STROKE, Paint
from .state import DARKENING, OTHER_BLEND, ClipPath

# Paints and edges that a page may look at, and each run beyond that: on a map, only the topmost paints count.
_MOST_STEPS, _STEPS_PER_RUN = 400_000, 48
_MOST_CLIPS = 16  # paths, one within the other
_STEP_COST = 8  # in operators
_EDGES_PER_STEP = 32  # that are only passed over
_DISPLAY_SIZE = 1.5  # times a run's size: a letter that large can be its background
_LETTER_SLACK = 0.25  # em: an outline may reach so far beyond its run, and a smaller shape is no letter
_PROSE_LETTERS = 3  # different ones; fewer may be a symbol font's blocks and discs
_RUNS_BEFORE = attrgetter("runs_before")
_Tracer = Callable[[Matrix], list[shapes.Edge]]


class Sight(NamedTuple):
    """Sets of a grid's columns."""

    grid: Grid
    clipped: int
    covered: int
    blended: int
    cover: int  # the place of the topmost paint that covers any of it, or -1


class Scene:
    def __init__(self, page: Painter, paints: list[Paint], covers: dict[int, Box]) -> None:
        """`covers` are the paints that may hide something, by their places."""
        self._page = page
        self._paints = paints
        self._covers = list(covers.items())
        self._cover_index = BoxIndex(len(covers), list(covers.values()).__getitem__)
        self._extents: Memo[int, Box] = Memo(lambda number: paths.extent(paints[number]))
        self._paint_index = BoxIndex(len(paints), self._extents.__getitem__)
        self._run_index = BoxIndex(len(page.runs), lambda at: page.runs[at].box())
        self._outlines: dict[tuple[object, Matrix], list[shapes.Edge] | None] = {}
        self._steps, self._most_steps = 0, _MOST_STEPS
        page.toolbox.pdf.budget.spend(len(paints))

    def look(self, at: int, may_blend: bool, clip: ClipPath | None) -> Sight:
        run, before = self._page.runs[at], self._steps
        self._most_steps = max(self._most_steps, before + _STEPS_PER_RUN)
        grid = Grid(run)
        clipped = grid.all_cells ^ self._within(clip, grid, certain=False)
        covered, cover = self._covered(at, grid)
        blended = 0
        if may_blend and covered != grid.all_cells:
            blended = grid.all_cells if run.style.color == THROUGH_CLIP else self._blended(at, grid, run)
            if blended and (self._is_brought_out(at, grid, run) or self._steps > self._most_steps):
                blended = 0
        self._page.toolbox.pdf.budget.spend(_STEP_COST * (1 + self._steps - before))
        # One row that stands out is a rule behind the letters, by which nobody can read them.
        blended = blended and grid.columns_in(blended | covered | clipped)[1]
        covered = covered and grid.columns_in(covered | clipped)[0]
        return Sight(grid, clipped and grid.columns_in(clipped)[0], covered, blended, cover)

    def _near(self, index: BoxIndex, grid: Grid, end: int) -> Iterator[int]:
        for at in index.near(grid.box, end):
            self._steps += 1
            if self._steps > self._most_steps:
                return
            yield at

    def _covered(self, at: int, grid: Grid) -> tuple[int, int]:
        cells, topmost = 0, -1
        for place in self._near(self._cover_index, grid, len(self._covers)):
            number, box = self._covers[place]
            paint = self._paints[number]
            if paint.runs_before <= at or cells == grid.all_cells:
                break
            if overlaps(box, grid.box):
                for part in paths.solid_parts(paint):
                    cells |= self._cells(number, part, grid, certain=True)
                topmost = number if cells and topmost < 0 else topmost
        return cells, topmost

    def _blended(self, at: int, grid: Grid, run: Run) -> int:
        """The cells in which all that lies under the run, down to the paper or a solid paint, has its colour."""
        paints, own = self._paints, run.style.color
        undecided, blended, lowest = grid.all_cells, 0, at
        lines = []  # thin strokes take long to lay on the grid, and matter only if the rest blends in
        for number in self._near(self._paint_index, grid, bisect_right(paints, at, key=_RUNS_BEFORE)):
            if not overlaps(self._extents[number], grid.box):
                continue
            for part, color in _parts(paint := paints[number]):
                if are_alike(color, own) and part in paths.solid_parts(paint):
                    cells = undecided & self._cells(number, part, grid, certain=True)
                    undecided, blended, lowest = undecided ^ cells, blended | cells, paint.runs_before
                elif not _may_stand_out(paint, color, own):
                    continue
                elif part == STROKE and paths.stroke_width(paint) < paths.THICK_STROKE:
                    lines.append(number)
                else:
                    undecided &= ~self._cells(number, part, grid, certain=False)
            if not undecided:
                break
        if undecided and are_alike(own, WHITE):
            blended, lowest = blended | undecided, 0
        for number in lines if blended else ():
            blended &= ~self._cells(number, STROKE, grid, certain=False)
        return blended and blended & ~self._on_glyphs(lowest, at, grid, run)

    def _on_glyphs(self, lowest: int, end: int, grid: Grid, run: Run) -> int:
        cells = 0
        for at in self._near(self._run_index, grid, end):
            if at < lowest:
                break
            if overlaps((under := self._page.runs[at]).box(), grid.box) and _is_backdrop(under, run):
                cells |= grid.in_box(under.box())
        return cells

    def _is_brought_out(self, at: int, grid: Grid, run: Run) -> bool:
        """By a later paint: through letters that clip, blended so that white differs from paper, or their outline."""
        paints = self._paints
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

    def _cells(self, number: int, part: int, grid: Grid, certain: bool) -> int:
        """Those that a part of a paint certainly colours, or else those that it may."""
        paint = self._paints[number]
        if part in (AREA, FLOOD):
            cells: int | None = grid.all_cells
        elif part != STROKE and (box := paths.rectangle(paint.path, paint.matrix)):
            cells = grid.in_box(box)
        else:
            trace = (
                partial(shapes.stroked, paint, not certain) if part == STROKE else partial(shapes.filled, paint.path)
            )
            even_odd = part == FILL and bool(paint.kind & EVEN_ODD)
            cells = self._in_shape((number, part, certain), paint, trace, even_odd, grid)
        if cells is None:
            cells = 0 if certain else grid.in_box(self._extents[number])
        if cells and not contains(paint.clip, grid.box):
            cells &= grid.in_box(paint.clip)
        return cells and cells & self._within(paint.ink.clip_path, grid, certain)

    def _within(self, clip: ClipPath | None, grid: Grid, certain: bool) -> int:
        cells = grid.all_cells
        for _ in range(_MOST_CLIPS):
            if not (clip and cells):
                break
            inside = self._in_shape(clip, clip, partial(shapes.filled, clip.path), clip.even_odd, grid)
            cells &= grid.all_cells * (not certain) if inside is None else inside
            clip = clip.outer
        return 0 if clip and certain else cells

    def _in_shape(self, key: object, shape: Paint | ClipPath, trace: _Tracer, even_odd: bool, grid: Grid) -> int | None:
        """None if it cannot be traced."""
        if (key, grid.frame) not in self._outlines:
            outline = None
            with suppress(ValueError):
                outline = trace(multiply(shape.matrix, grid.frame)) if len(shape.path) <= LONG_PATH else None
            self._outlines[key, grid.frame] = outline
            self._steps += len(outline or ())
        if (outline := self._outlines[key, grid.frame]) is None:
            return None
        edges = grid.crossing(outline)
        self._steps += len(outline) // _EDGES_PER_STEP + len(edges)
        return grid.in_polygon(edges, even_odd) if edges else 0


def _parts(paint: Paint) -> list[tuple[int, int]]:
    """What it paints and in which colour, topmost first."""
    parts = (STROKE, paint.stroke.color), (FILL, paint.color), (IMAGE, UNKNOWN_COLOR), (AREA, UNKNOWN_COLOR)
    return [(part, color) for part, color in parts if paint.kind & part]


def _may_stand_out(paint: Paint, color: int, own: int) -> bool:
    if paint.ink.blending() == DARKENING:
        return not are_alike(color, WHITE)
    return paint.ink.blending() == OTHER_BLEND or not are_alike(color, own)


def _is_letter_of(shape: Box, run: Run) -> bool:
    is_large = min(shape[2] - shape[0], shape[3] - shape[1]) > _LETTER_SLACK * run.size
    return is_large and contains(run.box(), shape, _LETTER_SLACK * run.size)


def _is_backdrop(under: Run, run: Run) -> bool:
    """Blocks, discs and display letters can be a background. The strokes of a line of prose are too thin."""
    if under.style.hidden or are_alike(under.style.color, run.style.color):
        return False
    return under.size >= _DISPLAY_SIZE * run.size or sum(map(str.isalpha, set(under.text))) < _PROSE_LETTERS
