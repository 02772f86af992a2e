"""Boxes and matrices. Page space is in points, with its origin at the top left, after rotation and crop."""

import math
from collections.abc import Iterable
from functools import lru_cache

Box = tuple[float, float, float, float]  # left, top, right, bottom
Point = tuple[float, float]
Matrix = tuple[float, float, float, float, float, float]
IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
_ANGLES = 720  # whole degrees, either way
_UNITS_A_SIDE = 700  # of a square as large as the page
_MESH = 64  # cells each way
_FIRST_COLUMN = sum(1 << _MESH * row for row in range(_MESH))
_THIN = 0.3  # em: the thickness of a rule, at most


def multiply(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m


def transform(box: Box, matrix: Matrix) -> Box:
    """The upright box around a transformed one."""
    x0, y0, x1, y1 = box
    a, b, c, d, e, f = matrix
    if b or c:
        xs = a * x0 + c * y0, a * x1 + c * y0, a * x0 + c * y1, a * x1 + c * y1
        ys = b * x0 + d * y0, b * x1 + d * y0, b * x0 + d * y1, b * x1 + d * y1
        return min(xs) + e, min(ys) + f, max(xs) + e, max(ys) + f
    x0, x1, y0, y1 = a * x0 + e, a * x1 + e, d * y0 + f, d * y1 + f
    if x0 > x1:
        x0, x1 = x1, x0
    return (x0, y0, x1, y1) if y0 <= y1 else (x0, y1, x1, y0)


def is_upright(matrix: Matrix) -> bool:
    """Does it keep the sides of a box horizontal and vertical?"""
    return not ((matrix[1] or matrix[2]) and (matrix[0] or matrix[3]))


@lru_cache(_ANGLES)
def rotation(degrees: float) -> Matrix:
    """A clockwise turn in page space. Rounded, because the last bits of sine and cosine differ between platforms."""
    cosine, sine = round(math.cos(math.radians(degrees)), 9), round(math.sin(math.radians(degrees)), 9)
    return cosine, sine, -sine, cosine, 0.0, 0.0


def intersection(a: Box, b: Box) -> Box:
    """The common part. Its sides are crossed if there is none."""
    return (
        a[0] if a[0] > b[0] else b[0],
        a[1] if a[1] > b[1] else b[1],
        a[2] if a[2] < b[2] else b[2],
        a[3] if a[3] < b[3] else b[3],
    )


def union(boxes: Iterable[Box]) -> Box:
    (left, top, right, bottom), *others = boxes
    for x0, y0, x1, y1 in others:
        left, top = x0 if x0 < left else left, y0 if y0 < top else top
        right, bottom = x1 if x1 > right else right, y1 if y1 > bottom else bottom
    return left, top, right, bottom


def box_of(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def overlaps(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def contains(outer: Box, inner: Box, slack: float = 0.0) -> bool:
    return (
        outer[0] - slack <= inner[0]
        and outer[1] - slack <= inner[1]
        and inner[2] <= outer[2] + slack
        and inner[3] <= outer[3] + slack
    )


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1]) if box[2] > box[0] and box[3] > box[1] else 0.0


def page_unit(page: Box) -> float:
    """About a point on A4 or Letter, and in proportion on any other page. For lengths where no text gives a size."""
    return math.sqrt(area(page)) / _UNITS_A_SIDE or 1.0


def mesh_cells(box: Box, page: Box) -> int:
    """A bit for each cell that the box touches, of a coarse mesh over the page."""
    x0, y0, x1, y1 = intersection(box, page)
    if not (x0 <= x1 and y0 <= y1 and area(page)):
        return 0
    across, down = (_MESH - 1) / page[2], (_MESH - 1) / page[3]
    row = (2 << int(x1 * across)) - (1 << int(x0 * across))
    return row * (_FIRST_COLUMN >> _MESH * (_MESH - 1 - int(y1 * down) + int(y0 * down))) << _MESH * int(y0 * down)


def rounded(box: Box) -> Box:
    """A box as results give it: finite, to a hundredth of a point."""
    # Rounding to a whole number takes a third of the time of rounding to decimals.
    x0, y0, x1, y1 = [round(100 * side) / 100 if -1e12 < side < 1e12 else 0.0 for side in box]
    return x0, y0, x1, y1


def padded(box: Box, reach: float) -> Box:
    return box[0] - reach, box[1] - reach, box[2] + reach, box[3] + reach


def sides(box: Box) -> tuple[float, float]:
    return box[2] - box[0], box[3] - box[1]


def gaps(a: Box, b: Box) -> tuple[float, float]:
    """Across and down. Each is 0 where the boxes reach past one another."""
    return max(a[0] - b[2], b[0] - a[2], 0), max(a[1] - b[3], b[1] - a[3], 0)


def distance(a: Box, b: Box) -> float:
    across, down = gaps(a, b)
    return across + down


def uprights(rules: Iterable[Box], y: float, em: float) -> list[float]:
    """Where vertical rules cross that height, from the left. Those that nearly touch are one."""
    thin = _THIN * em
    found = sorted([x0 for x0, top, x1, bottom in rules if top < y < bottom and x1 - x0 < thin])
    return [x for at, x in enumerate(found) if not at or x - found[at - 1] > thin]
