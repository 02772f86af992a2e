"""Sort what a page paints into rules, filled rectangles, figures and images."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from ...model.content import WHITE, Drawing
from ...model.geometry import Box, Matrix, intersection, transform
from ...model.patterns import lazy
from .paths import AREA, CURVE, FILL, IMAGE, LONG_PATH, STROKE, Paint, bounds, rectangle

_NO_PATH = IMAGE | AREA
_THIN = 3.0  # points: a fill this thin is a rule
_DOT = 2.0  # points: a square of this size may be a bullet
_SKEW = 0.6  # points that the ends of a horizontal or vertical line may differ by
_ROUNDED_BOX = 700  # bytes: a stroked path with curves and more is no frame
_FEW_FIGURES, _SMALL_FIGURE = 100, 2500  # that many, of so many bytes, are measured in full
_PROBES, _PROBE = 32, 120  # so many points of a larger one, each sought in so many bytes
_END_POINT = lazy(rb"\s[-\d.]+\s[-\d.]+\s[mlc]")


def drawing(paints: list[Paint]) -> tuple[Drawing, list[Box]]:
    """With the dashes: flat strokes that are too short to be rules, and small squares."""
    found = Drawing([], [], [], [])
    figures: list[Paint] = []
    on_paper = True  # nothing has been painted yet on which white could show
    for paint in paints:
        kind, path = paint.kind, paint.path
        if on_paper:
            on_paper = kind == STROKE or (kind & FILL > 0 and paint.color == WHITE)
            if on_paper and (paint.stroke.color == WHITE or not kind & STROKE):
                continue
        if kind & _NO_PATH:
            (found.figures if kind & AREA else found.images).append(paint.clip)
        elif (CURVE in path and (not kind & STROKE or len(path) > _ROUNDED_BOX)) or len(path) > LONG_PATH:
            figures.append(paint)
        elif box := rectangle(path, paint.matrix):
            _add_rectangle(found, box, paint)
        else:
            try:
                if _add_lines(found, paint, len(figures) > _FEW_FIGURES):
                    figures.append(paint)
            except ValueError:
                continue
    found.figures.extend(_figures(figures))
    dashes = [box for box in found.rules if box[2] - box[0] <= _THIN >= box[3] - box[1]]
    if dashes:
        found.rules[:] = [box for box in found.rules if box[2] - box[0] > _THIN or box[3] - box[1] > _THIN]
    return found, dashes


def _figures(paints: list[Paint]) -> Iterator[Box]:
    """Where there are many, the start of each tells where the figure is. An intricate one is probed."""
    few = len(paints) <= _FEW_FIGURES
    for paint in paints[:: 1 + len(paints) // (4 * _FEW_FIGURES)]:
        path, matrix, clip = paint.path, paint.matrix, paint.clip
        if few and (len(path) <= _SMALL_FIGURE or CURVE not in path):
            yield intersection(bounds(path, matrix) or (0.0, 0.0, 0.0, 0.0), clip)
            continue
        if few:
            points = (_END_POINT.search(path, at, at + _PROBE) for at in range(0, len(path), len(path) // _PROBES))
            yield intersection(bounds(b" ".join([each[0] for each in points if each]), matrix) or (0, 0, 0, 0), clip)
            continue
        with suppress(ValueError):
            x, y = map(float, path[:80].split()[:2])
            yield intersection(transform((x, y, x + 1e-3, y + 1e-3), matrix), clip)


def _add_rectangle(found: Drawing, box: Box, paint: Paint) -> None:
    x0, y0, x1, y1 = box = intersection(box, paint.clip)
    width, height = x1 - x0, y1 - y0
    if width <= _THIN or height <= _THIN:
        if (
            (height >= 0 and (width > _THIN or width > 2 * height))
            or (height > _THIN and width >= 0)
            or min(width, height) > _DOT
        ):
            found.rules.append(box)
        return
    if paint.kind & FILL:
        found.fills.append((box, paint.color))
    if paint.kind & STROKE:
        found.rules.extend(((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)))


def _add_lines(found: Drawing, paint: Paint, in_figure: bool) -> bool:
    """Add a path's horizontal and vertical lines. Returns whether it is also a figure."""
    kind, path, matrix = paint.kind, paint.path, paint.matrix
    words = path.split()
    if len(words) >= 6 and words[5] == b"l":
        if in_figure and words[0] != words[3] and words[1] != words[4]:
            return True
        if len(words) <= 7:
            box = transform((float(words[0]), float(words[1]), float(words[3]), float(words[4])), matrix)
            if box[2] - box[0] > _THIN and box[3] - box[1] > _THIN:
                return True
            _add_rectangle(found, box, paint)
            return False
    slanted = CURVE in path
    for points in _outlines(words, matrix):
        xs, ys = zip(*points, strict=True)
        box = min(xs), min(ys), max(xs), max(ys)
        if box[2] - box[0] <= _THIN or box[3] - box[1] <= _THIN:
            _add_rectangle(found, box, paint)
            continue
        straight = [(p, q) for p, q in pairwise(points) if abs(p[0] - q[0]) <= _SKEW or abs(p[1] - q[1]) <= _SKEW]
        slanted |= len(straight) < len(points) - 1
        if not kind & STROKE and len(straight) == len(points) - 1 and len(set(points)) <= 5:
            _add_rectangle(found, box, paint)
        for (x0, y0), (x1, y1) in straight if kind & STROKE else ():
            _add_rectangle(found, (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)), paint)
    return slanted


def _outlines(words: list[bytes], matrix: Matrix) -> Iterator[list[tuple[float, float]]]:
    """Each subpath's corners in page space. A curve breaks one off and begins the next."""
    a, b, c, d, e, f = matrix
    points: list[tuple[float, float]] = []
    for at, word in enumerate(words):
        if word < b"a":  # a number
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
