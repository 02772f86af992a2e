"""The small paths of a page. Tracing one costs most, so that is left until layout asks. Lengths are in em."""

from functools import cached_property

from ...model.content import LARGEST_SHAPE, WHITE, Contour, Shape
from ...model.geometry import Box, Point, area, box_of, contains, sides
from ...model.limits import Budget
from .paths import AREA, EVEN_ODD, FILL, IMAGE, STROKE, Paint, extent, rectangle, stroke_width
from .shapes import subpaths

_SHADE = 1.6  # a filled rectangle that is longer, and no square, is the shade of a cell
_MOST_SHAPES = 2000  # more make a map or a plot
_LONGEST_PATH = 6000  # bytes: browsers write a circle as some fifty curves, and a ring as two circles
_THINNEST_COVER, _HAIRLINE = 0.4, 0.1
_OPAQUE = 0.9  # alpha
_SHORT_CURVES = 16  # of so many in one small path, each is nearly straight


def small_shapes(paints: list[Paint], places: dict[int, Box], em: float, budget: Budget) -> list[Shape]:
    """`places` has the boxes of the paints that are more than rules."""
    shapes: list[Shape] = []
    page = _PaintedPage(paints, em, budget)
    largest, shade = LARGEST_SHAPE * em, _SHADE * em
    for at in sorted(places):
        x0, y0, x1, y1 = box = places[at]
        width, height, paint = x1 - x0, y1 - y0, paints[at]
        is_shade = (
            width > shade < 2 * (width - height) or height > shade < 2 * (height - width)
        ) and paint.kind == FILL
        if (
            width > largest
            or height > largest
            or paint.kind & (IMAGE | AREA)
            or (is_shade and rectangle(paint.path, paint.matrix))
        ):
            page.large[at] = box
        elif width >= 0 <= height and len(paint.path) <= _LONGEST_PATH:
            shapes.append(_SmallShape(box, paint, at, page))
    return shapes if len(shapes) <= _MOST_SHAPES else []


class _PaintedPage:
    def __init__(self, paints: list[Paint], em: float, budget: Budget) -> None:
        self.paints = paints
        self.em = em
        self.budget = budget
        self.large: dict[int, Box] = {}

    @cached_property
    def covers(self) -> list[tuple[int, Box]]:
        paints, thinnest = self.paints, _THINNEST_COVER * self.em
        strokes = [at for at, paint in enumerate(paints) if paint.kind == STROKE and stroke_width(paint) > thinnest]
        areas = [(at, box) for at, box in self.large.items() if min(sides(box)) > thinnest and _is_solid(paints[at])]
        return areas + [(at, extent(paints[at], 0.0)) for at in strokes]


class _SmallShape:
    __slots__ = ("_at", "_contours", "_page", "box", "is_white")

    def __init__(self, box: Box, paint: Paint, at: int, page: _PaintedPage) -> None:
        self.box, self._at, self._page = box, at, page
        is_filled_white = paint.color == WHITE and paint.kind != STROKE
        self.is_white = is_filled_white and (not paint.kind & STROKE or paint.stroke.color == WHITE)
        self._contours: list[Contour] | None = None

    def trace(self) -> list[Contour]:
        """There is nothing under a later cover: it would give away what was blacked out."""
        if self._contours is None:
            page, hairline = self._page, _HAIRLINE * self._page.em
            page.budget.spend(len(page.covers) >> 3)
            is_covered = any(at > self._at and contains(cover, self.box, hairline) for at, cover in page.covers)
            self._contours = [] if is_covered else _contours(page.paints[self._at], hairline, page.budget)
        return self._contours


def _contours(paint: Paint, hairline: float, budget: Budget) -> list[Contour]:
    parts, ink, found = _subpaths(paint), paint.ink, []
    budget.spend(len(parts) * len(parts) + (len(paint.path) >> 3))
    if paint.kind & FILL:
        color = _on_paper(paint.color, ink.fill_alpha * ink.group_alpha)
        for at, (points, box) in enumerate(parts):
            is_hole = sum([contains(outer, box) and outer != box for _, outer in parts[:at]]) % 2
            found.append(Contour(points, box, None if is_hole else color, 0.0))
    if paint.kind & STROKE:
        color = _on_paper(paint.stroke.color, ink.stroke_alpha * ink.group_alpha)
        found += [Contour(points, box, color, stroke_width(paint) or hairline) for points, box in parts]
    return found


def _subpaths(paint: Paint) -> list[tuple[list[Point], Box]]:
    """In page space, the larger first."""
    a, b, c, d, e, f = paint.matrix
    outlines = subpaths(paint.path, bends=paint.path.count(b"c") <= _SHORT_CURVES)
    try:
        parts = [[(a * x + c * y + e, b * x + d * y + f) for x, y in points] for points in outlines]
    except ValueError:
        return []
    return sorted([(points, box_of(points)) for points in parts if len(points) > 1], key=lambda part: -area(part[1]))


def _is_solid(paint: Paint) -> bool:
    """A path in several parts may be a frame."""
    ink, path = paint.ink, paint.path
    if (
        not paint.kind & (FILL | IMAGE)
        or ink.fill_alpha * ink.group_alpha < _OPAQUE
        or (ink.blending() and paint.color)
    ):
        return False
    return path.count(b"m") + path.count(b"re") < 2 or not paint.kind & EVEN_ODD


def _on_paper(color: int, alpha: float) -> int:
    if color < 0 or not 0 <= alpha < 1:
        return color
    return int.from_bytes([255 - round((255 - level) * alpha) for level in color.to_bytes(3)])
