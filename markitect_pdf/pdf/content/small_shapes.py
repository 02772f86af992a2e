"""The small paths of a page, with their colours. They are measured only when layout asks, and traced one by one."""

from functools import partial
from itertools import groupby
from operator import attrgetter

from ...model.content import LARGEST_SHAPE, Shape
from ...model.geometry import Box, contains, sides
from ...model.limits import Budget
from .paths import AREA, EVEN_ODD, FILL, IMAGE, MOVE, STROKE, Paint, extent, rectangle, stroke_width
from .shapes import Point, subpaths

_MOST_IN_A_ROW, _MOST_PAINTS = 1500, 6000  # with no text between them, and in all: more make a map or a plot
_MOST_SHAPES = 2000  # that are small
_LONGEST_PATH = 6000  # bytes: browsers write a circle as some fifty curves, and a ring as two circles
_MANY, _SAMPLE = 150, 17  # paths, and those of them that are measured first
_MARKER = 7  # points: a plot's are smaller
_COST = 4  # in operators, of measuring one
_THINNEST_COVER = 4  # points
_OPAQUE = 0.9  # alpha


def small_shapes(paints: list[Paint], budget: Budget) -> list[Shape]:
    """Without those under a later cover, which would give away what was blacked out."""
    stretches = [list(each) for _, each in groupby(paints, attrgetter("runs_before"))]
    paints = [paint for each in stretches for paint in (_covers(each) if _is_plot(each) else each)]
    if len(paints) > _MOST_PAINTS:
        return []
    budget.spend(_COST * len(paints))
    shapes: list[Shape] = []
    for paint in paints:
        if paint.kind & AREA or len(paint.path) > _LONGEST_PATH:
            continue
        x0, y0, x1, y1 = box = extent(paint)
        is_small = x1 - x0 < LARGEST_SHAPE and y1 - y0 < LARGEST_SHAPE
        if is_small and paint.kind != IMAGE:
            shapes += [_shape(paint, box)] if x0 < x1 and y0 < y1 else []
            if len(shapes) > _MOST_SHAPES:
                return []
        elif shapes and min(x1 - x0, y1 - y0) > _THINNEST_COVER and _may_cover(paint):
            budget.spend(len(shapes) >> 3)
            shapes = [each for each in shapes if not (each.box[3] > y0 and contains(box, each.box, 1))]
    return shapes


def _is_plot(paints: list[Paint]) -> bool:
    """Of so many paths with no text between them, a form's would often be as large as a box."""
    if len(paints) < _MANY:
        return False
    paths = [paint for paint in paints if MOVE in paint.path]
    sizes = [min(sides(extent(paint))) for paint in paths[:: 1 + len(paths) // _SAMPLE]]
    return len(paints) > _MOST_IN_A_ROW or (
        len(paths) >= _MANY and 4 * sum(size > _MARKER for size in sizes) < len(sizes)
    )


def _covers(paints: list[Paint]) -> list[Paint]:
    return [paint for paint in paints if paint.kind & (FILL | IMAGE) and rectangle(paint.path, paint.matrix)]


def _may_cover(paint: Paint) -> bool:
    """A path in several parts may be a frame."""
    ink, path = paint.ink, paint.path
    if paint.kind == STROKE:
        return stroke_width(paint) > _THINNEST_COVER
    is_clear = ink.fill_alpha * ink.group_alpha < _OPAQUE or (ink.blending() and paint.color)
    return not is_clear and (path.count(b"m") + path.count(b"re") < 2 or not paint.kind & EVEN_ODD)


def _shape(paint: Paint, box: Box) -> Shape:
    ink = paint.ink
    fill = _on_paper(paint.color, ink.fill_alpha * ink.group_alpha) if paint.kind & FILL else None
    if not paint.kind & STROKE:
        return Shape(box, fill, None, 0.0, partial(_trace, paint))
    stroke = _on_paper(paint.stroke.color, ink.stroke_alpha * ink.group_alpha)
    return Shape(box, fill, stroke, stroke_width(paint), partial(_trace, paint))


def _on_paper(color: int, alpha: float) -> int:
    if color < 0 or not 0 <= alpha < 1:
        return color
    return int.from_bytes([255 - round((255 - level) * alpha) for level in color.to_bytes(3)])


def _trace(paint: Paint) -> list[list[Point]]:
    a, b, c, d, e, f = paint.matrix
    try:
        parts = [points for points in subpaths(paint.path) if len(points) > 1]
    except ValueError:
        return []
    return [[(a * x + c * y + e, b * x + d * y + f) for x, y in points] for points in parts]
