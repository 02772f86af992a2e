"""The small paths of a page. Tracing one costs most, so that is left until layout asks. Lengths are in em."""

from functools import cached_property, partial

from ...model.blocks import maker
from ...model.content import LARGEST_SHAPE, WHITE, Contour, Shape
from ...model.geometry import Box, Point, area, box_of, contains, sides
from ...model.limits import Budget
from .paths import AREA, EVEN_ODD, FILL, IMAGE, STROKE, Paint, extent, stroke_width
from .shapes import subpaths

_SHADE = 1.6  # a filled rectangle that is longer, and no square, is the shade of a cell
_MOST_SHAPES = 2000  # more make a map or a plot
_LONGEST_PATH = 6000  # bytes: browsers write a circle as some fifty curves, and a ring as two circles
_THINNEST_COVER, _HAIRLINE = 0.4, 0.1
_OPAQUE = 0.9  # alpha
_new_shape = maker(Shape)


def small_shapes(paints: list[Paint], places: dict[int, Box], em: float, budget: Budget) -> list[Shape]:
    """`places` has the boxes of the paints that are more than rules."""
    shapes: list[Shape] = []
    large: list[tuple[int, Box]] = []
    trace = _Tracer(paints, large, em, budget).contours
    largest, shade = LARGEST_SHAPE * em, _SHADE * em
    for at in sorted(places):
        x0, y0, x1, y1 = box = places[at]
        width, height, paint = x1 - x0, y1 - y0, paints[at]
        kind, path = paint.kind, paint.path
        is_shade = width > shade < 2 * (width - height) or height > shade < 2 * (height - width)
        if (
            width > largest
            or height > largest
            or kind & (IMAGE | AREA)
            or (is_shade and kind == FILL and b"re" in path)
        ):
            large.append((at, box))
        elif width >= 0 <= height and len(path) <= _LONGEST_PATH:
            is_white = (not kind & FILL or paint.color == WHITE) and (not kind & STROKE or paint.stroke.color == WHITE)
            shapes.append(_new_shape((box, is_white, partial(trace, at, box))))
    return shapes if len(shapes) <= _MOST_SHAPES else []


class _Tracer:
    def __init__(self, paints: list[Paint], large: list[tuple[int, Box]], em: float, budget: Budget) -> None:
        self._paints = paints
        self._large = large
        self._em = em
        self._budget = budget

    @cached_property
    def _covers(self) -> list[tuple[int, Box]]:
        paints, thinnest = self._paints, _THINNEST_COVER * self._em
        strokes = [at for at, paint in enumerate(paints) if paint.kind == STROKE and stroke_width(paint) > thinnest]
        areas = [(at, box) for at, box in self._large if min(sides(box)) > thinnest and _is_solid(paints[at])]
        return areas + [(at, extent(paints[at], 0.0)) for at in strokes]

    def contours(self, at: int, box: Box) -> list[Contour]:
        """There are none under a later cover: they would give away what was blacked out."""
        paint, hairline = self._paints[at], _HAIRLINE * self._em
        self._budget.spend((len(self._covers) + len(paint.path)) >> 3)
        if any(later > at and contains(cover, box, hairline) for later, cover in self._covers):
            return []
        parts, ink, found = _subpaths(paint), paint.ink, []
        self._budget.spend(len(parts) * len(parts))
        if paint.kind & FILL:
            color = _on_paper(paint.color, ink.fill_alpha * ink.group_alpha)
            for count, (points, own) in enumerate(parts):
                is_hole = sum([contains(outer, own) and outer != own for _, outer in parts[:count]]) % 2
                found.append(Contour(points, own, None if is_hole else color, 0.0))
        if paint.kind & STROKE:
            color = _on_paper(paint.stroke.color, ink.stroke_alpha * ink.group_alpha)
            found += [Contour(points, own, color, stroke_width(paint) or hairline) for points, own in parts]
        return found


def _subpaths(paint: Paint) -> list[tuple[list[Point], Box]]:
    """In page space, the larger first."""
    a, b, c, d, e, f = paint.matrix
    try:
        parts = [[(a * x + c * y + e, b * x + d * y + f) for x, y in points] for points in subpaths(paint.path)]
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
