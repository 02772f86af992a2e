"""What a small outline looks like. Its points are scaled to its box: across and down, each from 0 to 1."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import fsum, inf, sqrt
from operator import itemgetter

from ...model.geometry import Box, area, sides

Point = tuple[float, float]
SQUARE, ROUND, TICK, CROSS = "square", "round", "✓", "✗"

_CLOSED = 0.1  # between the ends of an outline
_FULL, _DISC = 0.84, 0.72  # of its box is inside a square, though its corners be rounded, and inside a circle
_OFF_CIRCLE = 0.06
_OFF_STROKE = 0.2  # from the middle line of a tick or a cross: they may be bold, or drawn by hand
_STEP, _MOST_STEPS = 0.08, 20
_CROSS = ((0.0, 0.0), (1.0, 1.0)), ((0.0, 1.0), (1.0, 0.0))
_ELBOW = 0.15, 0.48  # where a tick has its lowest point; a V has it in the middle
_SHORT_ARM = 0.22, 0.8  # the height at which it starts
_PROPORTIONS = 0.6, 1.8  # width to height


def box_of(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def along(points: list[Point], box: Box) -> Iterator[Point]:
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


def frame_of(points: list[Point], box: Box, is_filled: bool) -> str:
    """SQUARE, ROUND or nothing. `box` is that of the points."""
    if not is_filled and _apart(*_scaled((points[0], points[-1]), box)) > _CLOSED:
        return ""
    inside = abs(fsum([x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise(points + points[:1])])) / 2
    share = inside / (area(box) or inf)
    if share > _FULL:
        return SQUARE
    radii = (_apart(each, (0.5, 0.5)) for each in _scaled(points, box))
    return ROUND if share > _DISC and all(abs(radius - 0.5) < _OFF_CIRCLE for radius in radii) else ""


def mark_of(outlines: list[list[Point]]) -> str:
    """TICK, CROSS or nothing, for all of them together."""
    corners = [point for each in outlines for point in each]
    box = box_of(corners)
    width, height = sides(box)
    if not _PROPORTIONS[0] * height < width < _PROPORTIONS[1] * height:
        return ""
    right, top = box[2] - _OFF_STROKE * width, box[1] + _OFF_STROKE * height
    if not any(x > right and y < top for x, y in corners):
        return ""  # both reach the top right corner
    points = [point for each in outlines for point in along(each, box)]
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
