"""What a reader sees in small contours: a square or a circle, what it holds, and ticks and crosses.

Points are scaled to their box: across and down, each from 0 to 1.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import fsum, inf, sqrt
from operator import itemgetter

from ...model.content import WHITE, Contour
from ...model.geometry import Box, Point, area, sides, union

SQUARE, ROUND = "square", "round"
EMPTY, TICK, CROSS, DOT, SOLID = "empty", "✓", "✗", "dot", "solid"  # what a box may hold

RIM = 0.24  # deep: what keeps to it is a border, a bevel or a shadow
_CLOSED = 0.1  # between the ends of a contour
_FULL, _DISC = 0.84, 0.72  # of its box is inside a square, though its corners be rounded, and inside a circle
_OFF_CIRCLE = 0.06
_OFF_STROKE = 0.2  # from the middle line of a tick or a cross: they may be bold, or drawn by hand
_STEP, _MOST_STEPS = 0.08, 20
_CROSS = ((0.0, 0.0), (1.0, 1.0)), ((0.0, 1.0), (1.0, 0.0))
_ELBOW = 0.15, 0.48  # where a tick has its lowest point; a V has it in the middle
_SHORT_ARM = 0.22, 0.8  # the height at which it starts
_PROPORTIONS = 0.6, 1.8  # width to height
_WHOLE = 0.86  # a fill this large colours the box; a smaller one is a dot in it
_INSIDE = 0.62  # a light fill this large only makes a rim
_SPECK, _EYE = 0.2, 0.52  # across: less is no dot; a ring with a smaller hole is one
_FEW_STROKES = 2  # more are a hatching
_LIGHT, _CONTRAST = 205, 40  # levels of 255


def form_of(contour: Contour, oblong: bool = False) -> str:
    """SQUARE, ROUND or nothing. With `oblong`, a bar counts as square and an oval as round."""
    points, box, _, is_stroked = contour
    width, height = sides(box)
    is_open = is_stroked and _apart(*_scaled((points[0], points[-1]), box)) > _CLOSED
    if is_open or not (oblong or width / 2 < height < 2 * width):
        return ""
    inside = abs(fsum([x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise(points + points[:1])])) / 2
    share = inside / (area(box) or inf)
    if share > _FULL:
        return SQUARE
    radii = (_apart(each, (0.5, 0.5)) for each in _scaled(points, box))
    return ROUND if share > _DISC and all(abs(radius - 0.5) < _OFF_CIRCLE for radius in radii) else ""


def held_in(box: Box, shapes: Iterable[list[Contour]]) -> tuple[str, int]:
    """What the shapes leave to see in a box, one over the other, and its colour. Nothing, if it is something else."""
    side = max(sides(box))
    ground, has_rim, has_dot, strokes = WHITE, False, False, []
    for contours in shapes:
        under = ground
        for contour in contours:
            color = under if contour.color is None else contour.color
            size, stands_out = max(sides(contour.box)) / side, abs(_level(color) - _level(ground)) > _CONTRAST
            if not form_of(contour):
                on_rim = keeps_to_rim(contour.points, box)
                has_rim |= on_rim and color != WHITE
                strokes += [contour] if stands_out and not on_rim else []
            elif contour.width:
                has_rim |= color != WHITE
                has_dot |= stands_out and size - contour.width / side < _EYE
            elif size > (_INSIDE if _level(color) > _LIGHT else _WHOLE):
                has_rim |= ground not in (WHITE, color)
                ground, has_dot, strokes = color, False, []
            else:
                has_dot |= stands_out and size > _SPECK
    if strokes:  # a slash fills it, but not the dash of a box that is neither on nor off
        is_scribble = len(strokes) <= _FEW_STROKES and min(sides(union([each.box for each in strokes]))) > RIM * side
        return mark_of(strokes) or SOLID * is_scribble, ground
    return DOT if has_dot else SOLID if _level(ground) <= _LIGHT else EMPTY * has_rim, ground


def _level(color: int) -> float:
    return (3 * (color >> 16) + 6 * (color >> 8 & 255) + (color & 255)) / 10 if color >= 0 else 0


def keeps_to_rim(points: list[Point], box: Box) -> bool:
    return all(max(abs(x - 0.5), abs(y - 0.5)) > 0.5 - RIM for x, y in _along(points, box))


def mark_of(contours: list[Contour]) -> str:
    """TICK, CROSS or nothing, for all of them together."""
    box = union([each.box for each in contours])
    width, height = sides(box)
    right, top = box[2] - _OFF_STROKE * width, box[1] + _OFF_STROKE * height
    reaches_corner = any(x > right and y < top for each in contours for x, y in each.points)  # as both do
    if not (reaches_corner and _PROPORTIONS[0] * height < width < _PROPORTIONS[1] * height):
        return ""
    points = [point for each in contours for point in _along(each.points, box)]
    if _follow(points, _CROSS):
        return CROSS
    start, elbow = min(points), max(points, key=itemgetter(1))
    is_bent = _ELBOW[0] < elbow[0] < _ELBOW[1] and _SHORT_ARM[0] < start[1] < _SHORT_ARM[1]
    elbow = elbow[0], elbow[1] - _OFF_STROKE / 2
    return TICK if is_bent and _follow(points, ((start, elbow), (elbow, (1.0, 0.0)))) else ""


def _follow(points: list[Point], strokes: tuple[tuple[Point, Point], ...]) -> bool:
    """Do they keep to the strokes, and reach the ends of each?"""
    return all(any(_off(point, *stroke) < _OFF_STROKE for stroke in strokes) for point in points) and all(
        any(_apart(point, end) < _OFF_STROKE for point in points) for stroke in strokes for end in stroke
    )


def _off(point: Point, start: Point, end: Point) -> float:
    (x, y), (x0, y0), (x1, y1) = point, start, end
    return abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / _apart(start, end)


def _apart(a: Point, b: Point) -> float:
    return sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]))


def _along(points: list[Point], box: Box) -> Iterator[Point]:
    """Scaled, and at about even steps however the outline was written."""
    scaled = _scaled(points, box)
    x0, y0 = next(scaled)
    yield x0, y0
    for x, y in scaled:
        across, down = x - x0, y - y0
        if steps := int(max(abs(across), abs(down)) / _STEP):
            steps = min(steps, _MOST_STEPS)
            for step in range(1, steps + 1):
                point = x0 + across * step / steps, y0 + down * step / steps
                yield point
            x0, y0 = point


def _scaled(points: Iterable[Point], box: Box) -> Iterator[Point]:
    x0, y0, width, height = box[0], box[1], box[2] - box[0] or 1, box[3] - box[1] or 1
    return (((x - x0) / width, (y - y0) / height) for x, y in points)
