"""Sort what a page paints into rules, filled rectangles, figures and images."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from ...model.content import Drawing
from ...model.geometry import Box, Matrix, intersection, transform
from .paths import AREA, FILL, IMAGE, LONG_PATH, STROKE, Paint, bounds, rectangle

_THIN = 3.0  # points: a fill this thin is a rule
_LEVEL = 0.6  # points that the ends of a level or upright line may differ by
_ROUNDED_BOX = 700  # bytes: a stroked path with curves and more is no frame
_FEW_FIGURES, _SMALL_FIGURE = 100, 2500  # that many, of so many bytes, are measured in full


def drawing(paints: list[Paint]) -> Drawing:
    found = Drawing([], [], [], [])
    figures: list[Paint] = []
    for paint in paints:
        kind, path, matrix, clip, color, _, _, _ = paint
        if kind >= IMAGE:
            (found.figures if kind & AREA else found.images).append(clip)
        elif (99 in path and (kind == FILL or len(path) > _ROUNDED_BOX)) or len(path) > LONG_PATH:
            figures.append(paint)
        elif box := rectangle(path, matrix):
            _add_rectangle(found, box, kind, clip, color)
        else:
            try:
                if _add_lines(found, paint, len(figures) > _FEW_FIGURES):
                    figures.append(paint)
            except ValueError:
                continue
    found.figures.extend(_figures(figures))
    return found


def _figures(paints: list[Paint]) -> Iterator[Box]:
    """Where there are many, or one is intricate, its start is enough to tell where the figure is."""
    few = len(paints) <= _FEW_FIGURES
    for _, path, matrix, clip, _, _, _, _ in paints[:: 1 + len(paints) // (4 * _FEW_FIGURES)]:
        if few and (len(path) <= _SMALL_FIGURE or 99 not in path):
            yield intersection(bounds(path, matrix) or (0.0, 0.0, 0.0, 0.0), clip)
            continue
        with suppress(ValueError):
            x, y = map(float, path[:80].split()[:2])
            yield intersection(transform((x, y, x + 1e-3, y + 1e-3), matrix), clip)


def _add_rectangle(found: Drawing, box: Box, kind: int, clip: Box, color: int) -> None:
    x0, y0, x1, y1 = box = intersection(box, clip)
    width, height = x1 - x0, y1 - y0
    if width <= _THIN or height <= _THIN:
        if (width > _THIN and height >= 0) or (height > _THIN and width >= 0):
            found.rules.append(box)
        return
    if kind & FILL:
        found.fills.append((box, color))
    if kind & STROKE:
        found.rules.extend(((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)))


def _add_lines(found: Drawing, paint: Paint, in_figure: bool) -> bool:
    """Add a path's level and upright lines. Returns whether it is also a figure."""
    kind, path, matrix, clip, color, _, _, _ = paint
    words = path.split()
    if len(words) >= 6 and words[5] == b"l":
        if in_figure and words[0] != words[3] and words[1] != words[4]:
            return True
        if len(words) <= 7:
            box = transform((float(words[0]), float(words[1]), float(words[3]), float(words[4])), matrix)
            if box[2] - box[0] > _THIN and box[3] - box[1] > _THIN:
                return True
            _add_rectangle(found, box, kind, clip, color)
            return False
    slanted = 99 in path
    for points in _outlines(words, matrix):
        xs, ys = zip(*points, strict=True)
        box = min(xs), min(ys), max(xs), max(ys)
        if box[2] - box[0] <= _THIN or box[3] - box[1] <= _THIN:
            _add_rectangle(found, box, kind, clip, color)
            continue
        straight = [(p, q) for p, q in pairwise(points) if abs(p[0] - q[0]) <= _LEVEL or abs(p[1] - q[1]) <= _LEVEL]
        slanted |= len(straight) < len(points) - 1
        if kind == FILL and len(straight) == len(points) - 1 <= 5:
            _add_rectangle(found, box, kind, clip, color)
        for (x0, y0), (x1, y1) in straight if kind & STROKE else ():
            _add_rectangle(found, (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)), kind, clip, color)
    return slanted


def _outlines(words: list[bytes], matrix: Matrix) -> Iterator[list[tuple[float, float]]]:
    """Each subpath's corners in page space. A curve breaks one off and begins the next."""
    a, b, c, d, e, f = matrix
    points: list[tuple[float, float]] = []
    for at, word in enumerate(words):
        if word[0] < 97:
            continue
        if word == b"re" and at > 3:
            x, y, width, height = map(float, words[at - 4 : at])
            corners = (x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)
            yield [(a * x + c * y + e, b * x + d * y + f) for x, y in corners]
        elif word == b"h":
            points += points[:1]
        elif at > 1:
            if word != b"l" and points:
                yield points
                points = []
            x, y = float(words[at - 2]), float(words[at - 1])
            points.append((a * x + c * y + e, b * x + d * y + f))
    if points:
        yield points
