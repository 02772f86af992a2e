"""The outline of what a paint colours, as straight edges."""

import math
from collections.abc import Iterator
from itertools import pairwise

from ...model.geometry import Box, Matrix, Point, area
from .paths import Paint, line_width

Edge = tuple[float, float, float, float]  # from x and y, to x and y

_CURVE_STEPS = [(step / 6, 1 - step / 6) for step in range(1, 7)]
_CURVE_WEIGHTS = [
    (u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t) for t, u in _CURVE_STEPS
]  # of the control points
_HAIRLINE = 0.7  # points: viewers draw no line thinner than a pixel


def filled(path: bytes, matrix: Matrix) -> list[Edge]:
    """Like `stroked`, it raises ValueError for a path with bad operands."""
    return [edge for points in subpaths(path) for edge in _edges(points, matrix)]


def boxed(box: Box, matrix: Matrix) -> list[Edge]:
    x0, y0, x1, y1 = box
    return _edges([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], matrix) if area(box) else []


def stroked(paint: Paint, with_caps: bool, matrix: Matrix) -> list[Edge]:
    """A rectangle for each segment, all wound alike. Caps and joins are either left out or taken to be square."""
    reach = max(line_width(paint), _HAIRLINE / (max(map(abs, matrix[:4])) or 1)) / 2
    edges: list[Edge] = []
    for points in subpaths(paint.path):
        for (x0, y0), (x1, y1) in pairwise(points):
            length = math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
            dx, dy = (reach * (x1 - x0) / length, reach * (y1 - y0) / length) if length else (reach, 0.0)
            if with_caps:
                x0, y0, x1, y1 = x0 - dx, y0 - dy, x1 + dx, y1 + dy
            edges += _edges([(x0 - dy, y0 + dx), (x1 - dy, y1 + dx), (x1 + dy, y1 - dx), (x0 + dy, y0 - dx)], matrix)
    return edges


def _edges(points: list[Point], matrix: Matrix) -> list[Edge]:
    """Of the closed polygon. Horizontal ones cross no scan line, and are left out."""
    a, b, c, d, e, f = matrix
    placed = [(a * x + c * y + e, b * x + d * y + f) for x, y in points]
    return [(*start, *end) for start, end in pairwise(placed + placed[:1]) if start[1] != end[1]]


def subpaths(path: bytes, bends: bool = True) -> Iterator[list[Point]]:
    """The points of each, in user space (ISO 32000, 8.5.2). Without `bends`, a curve is the line to its end."""
    points: list[Point] = []
    numbers: list[float] = []
    for word in path.split():
        if not word.isalpha():
            numbers.append(float(word))
            continue
        if (word == b"l" and len(numbers) == 2) or (not bends and len(numbers) == 6):  # most of any long path
            points.append((numbers[-2], numbers[-1]))
            numbers = []
            continue
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        numbers = []
        if word == b"m":
            yield points
            points = given[-1:]
        elif word == b"re":
            (x, y), (width, height) = given
            yield points
            yield [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
            points = [(x, y)]
        elif word in (b"l", b"h"):
            points += given[-1:] or points[:1]
        else:
            start = points[-1:] or given[:1]
            points += _curve(start * (1 + (word == b"v")) + given + given[-1:] * (word == b"y"))
    yield points


def _curve(controls: list[Point]) -> list[Point]:
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = controls
    return [(p * x0 + q * x1 + r * x2 + s * x3, p * y0 + q * y1 + r * y2 + s * y3) for p, q, r, s in _CURVE_WEIGHTS]
