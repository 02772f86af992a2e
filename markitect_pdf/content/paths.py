"""Paths stay unparsed bytes until something asks where they are: a clip, a cover, or a table's rules."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..model.content import Drawing
from ..model.geometry import Box, Matrix, intersection, transform
from .state import Ink

FILL, STROKE, IMAGE, AREA = 1, 2, 4, 8  # AREA: a shading, or a figure that was not interpreted
# Kind, path, matrix, clip, fill colour, ink, line width, and how many runs were drawn before it.
Paint = tuple[int, bytes, Matrix, Box, int, Ink, bytes, int]

_RECTANGLE = re.compile(rb"(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s+re")
_THIN = 3.0  # points: a fill this thin is a rule
_LEVEL = 0.6  # points that the ends of a level or upright line may differ by
_SMALL_SHAPE, _LONG_PATH = 2500, 1 << 16  # bytes


def rectangle(path: bytes, matrix: Matrix) -> Box | None:
    """The path's box, if it is exactly one upright rectangle."""
    if len(path) > 200 or ((matrix[1] or matrix[2]) and (matrix[0] or matrix[3])):
        return None
    words = path.split()
    try:
        if 5 <= len(words) <= 6 and words[4] == b"re":
            x, y = float(words[0]), float(words[1])
            return transform((x, y, x + float(words[2]), y + float(words[3])), matrix)
        if 12 <= len(words) <= 16 and words[2:12:3] == [b"m", b"l", b"l", b"l"]:
            xs, ys = list(map(float, words[0:12:3])), list(map(float, words[1:12:3]))
            closes = len(words) < 15 or (float(words[12]), float(words[13])) == (xs[0], ys[0])
            if closes and len(set(zip(xs, ys, strict=True))) == 4 and len(set(xs)) == len(set(ys)) == 2:
                return transform((xs[0], ys[0], xs[2], ys[2]), matrix) if xs[0] != xs[2] and ys[0] != ys[2] else None
    except ValueError:
        pass
    return None


def bounds(path: bytes, matrix: Matrix) -> Box | None:
    """The box around a path's points, or None if they cannot be told."""
    if len(path) > _LONG_PATH:
        return None
    try:
        numbers: list[float] = []
        if b"re" in path:
            for found in _RECTANGLE.findall(path):
                x, y, width, height = map(float, found)
                numbers += x, y, x + width, y + height
            path = _RECTANGLE.sub(b"", path)
        numbers += map(float, path.translate(None, b"mlchvy").split())
    except ValueError:
        return None
    if not numbers or len(numbers) & 1:
        return None
    xs, ys = numbers[::2], numbers[1::2]
    return transform((min(xs), min(ys), max(xs), max(ys)), matrix)


def extent(paint: Paint) -> Box:
    """A box that holds everything that the paint can have coloured."""
    kind, path, matrix, clip, _, _, line_width, _ = paint
    box = rectangle(path, matrix) or bounds(path, matrix)
    if box is None:
        return clip
    if kind & STROKE:
        try:
            reach = abs(float(line_width)) * max(map(abs, matrix[:4])) / 2 + 0.1
        except ValueError:
            return clip
        box = box[0] - reach, box[1] - reach, box[2] + reach, box[3] + reach
    return intersection(box, clip)


def _outlines(path: bytes, matrix: Matrix) -> Iterator[tuple[list[tuple[float, float]], bool]]:
    """Each subpath's corners in page space, and whether it is closed. A curve is broken off and begun anew."""
    a, b, c, d, e, f = matrix
    points: list[tuple[float, float]] = []
    words = path.split()
    for at, word in enumerate(words):
        if word in b"m l c v y" and at > 1:
            if word != b"l" and points:
                yield points, False
                points = []
            x, y = float(words[at - 2]), float(words[at - 1])
            points.append((a * x + c * y + e, b * x + d * y + f))
        elif word == b"h" and points:
            yield [*points, points[0]], True
            points = []
        elif word == b"re" and at > 3:
            x, y, width, height = map(float, words[at - 4 : at])
            corners = (x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)
            yield [(a * x + c * y + e, b * x + d * y + f) for x, y in corners], True
    if points:
        yield points, False


def drawing(paints: list[Paint]) -> Drawing:
    """Sort what was painted into rules, filled rectangles, figures and images."""
    found = Drawing([], [], [], [])
    for paint in paints:
        kind, path, matrix, clip, color, _, _, _ = paint
        if kind & (IMAGE | AREA):
            (found.images if kind == IMAGE else found.figures).append(clip)
        elif box := rectangle(path, matrix):
            _add_rectangle(found, box, kind, clip, color)
        elif (99 in path and (kind == FILL or len(path) > 700)) or len(path) > _LONG_PATH:
            found.figures.append(_rough_extent(paint))
        else:
            try:
                _add_lines(found, paint)
            except ValueError:
                continue
    return found


def _rough_extent(paint: Paint) -> Box:
    """Of a long curve, only the start is measured: it is enough to tell where figures are."""
    path = paint[1]
    box = bounds(path[: path.find(b"c", 400) + 1] if len(path) > _SMALL_SHAPE else path, paint[2])
    return intersection(box, paint[3]) if box else (0.0, 0.0, 0.0, 0.0)


def _add_rectangle(found: Drawing, box: Box, kind: int, clip: Box, color: int) -> None:
    x0, y0, x1, y1 = box = intersection(box, clip)
    if x1 < x0 or y1 < y0:
        return
    if x1 - x0 <= _THIN or y1 - y0 <= _THIN:
        if x1 - x0 > _THIN or y1 - y0 > _THIN:
            found.rules.append(box)
        return
    if kind & FILL:
        found.fills.append((box, color))
    if kind & STROKE:
        found.rules.extend(((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)))


def _add_lines(found: Drawing, paint: Paint) -> None:
    kind, path, matrix, clip, color, _, _, _ = paint
    slanted = False
    for points, _ in _outlines(path, matrix):
        sides = [(min(p[0], q[0]), min(p[1], q[1]), max(p[0], q[0]), max(p[1], q[1])) for p, q in pairwise(points)]
        straight = [side for side in sides if side[2] - side[0] <= _LEVEL or side[3] - side[1] <= _LEVEL]
        xs, ys = zip(*points, strict=True)
        box = min(xs), min(ys), max(xs), max(ys)
        thin = box[2] - box[0] <= _THIN or box[3] - box[1] <= _THIN
        if kind == FILL and (thin or (len(straight) == len(sides) and len(sides) <= 5)):
            _add_rectangle(found, box, kind, clip, color)
            continue
        slanted |= len(straight) < len(sides) and not thin
        for side in straight if kind & STROKE else ():
            _add_rectangle(found, side, kind, clip, color)
    if slanted or 99 in path:
        found.figures.append(extent(paint))
