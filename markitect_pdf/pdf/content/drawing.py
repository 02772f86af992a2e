"""Sort what a page paints into rules, filled rectangles, figures and images. Each path is measured once, here.

Lengths are in em of the page's usual text.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, pairwise

from ...model.content import WHITE, Drawing, Shape
from ...model.geometry import Box, Matrix, Point, box_of, intersection, page_unit, sides, transform, union
from ...model.limits import Budget
from ...model.patterns import lazy
from .paths import AREA, CURVE, FILL, IMAGE, LONG_PATH, STROKE, Paint, bounds, rectangle
from .small_shapes import small_shapes

_NO_PATH = IMAGE | AREA
_THIN = 0.4  # a fill this thin is a rule
_PADDING = 3.05  # page units: beside large text too, a wider one is the shade in a cell's padding
_DOT = 0.2  # a square of this size may be a bullet; a smaller one is the corner of a table's cell
_DASH = 1.2  # a rule that is shorter, and half as high, may be part of an icon, or of a formula in outlines
_SKEW = 0.06  # that the ends of a horizontal or vertical line may differ by
_MARKER = 0.7  # a plot's are smaller, and a form's boxes are not
_ONE_LINE = 100  # bytes, at most
_ROUNDED_BOX = 700  # bytes: a stroked path with curves and more is no frame
_FEW_FIGURES, _MOST_FIGURES = 100, 1500  # so few are no plot, and so many are one
_SAMPLE, _PLOT_SAMPLE = 16, 400  # figures that tell whether they are a plot, and where it is
_SMALL_FIGURE = 2500  # bytes: a longer path is probed
_PROBES, _PROBE = 32, 120  # at so many points, each sought in so many bytes
_END_POINT = lazy(rb"\s[-\d.]+\s[-\d.]+\s[mlc]")
_NOWHERE = 0.0, 0.0, 0.0, 0.0


def drawing(paints: list[Paint], em: float, page: Box, budget: Budget) -> tuple[Drawing, list[Box], list[Shape]]:
    """With the dashes, which are too short to be rules, and the small shapes."""
    sorter = _Sorter(paints, em, min(_THIN * em, _PADDING * page_unit(page)))
    sorter.add_figures(sorter.add_plain_paints())
    return sorter.drawing, sorter.dashes, small_shapes(paints, sorter.places, em, budget)


class _Sorter:
    def __init__(self, paints: list[Paint], em: float, thin: float) -> None:
        self.drawing = Drawing([], [], [], [])
        self.dashes: list[Box] = []
        self.places: dict[int, Box] = {}  # of the paints that are more than rules, by their number
        self._paints = paints
        self._em = em
        self._thin, self._dot, self._dash = thin, _DOT * em, _DASH * em

    def add_plain_paints(self) -> list[int]:
        """Returns the numbers of the figures, which are not measured yet."""
        figures: list[int] = []
        thin = self._thin
        on_paper = True  # nothing has been painted yet on which white could show
        for at, paint in enumerate(self._paints):
            kind, path = paint.kind, paint.path
            if on_paper:
                on_paper = kind == STROKE or (kind & FILL > 0 and paint.color == WHITE)
                if on_paper and (paint.stroke.color == WHITE or not kind & STROKE):
                    if kind & FILL and (self.places or figures):  # it may white out a tick
                        self._measured(at)
                    continue
            if kind & _NO_PATH:
                (self.drawing.figures if kind & AREA else self.drawing.images).append(paint.clip)
                self.places[at] = paint.clip
            elif (CURVE in path and (not kind & STROKE or len(path) > _ROUNDED_BOX)) or len(path) > LONG_PATH:
                figures.append(at)
            elif len(path) < _ONE_LINE and path.count(b"l") == 1 and (box := _line(path, paint.matrix)):
                if box[2] - box[0] > thin < box[3] - box[1]:
                    figures.append(at)
                else:
                    self._add_rectangle(box, paint, at)
            elif box := rectangle(path, paint.matrix):
                self._add_rectangle(box, paint, at)
            else:
                with suppress(ValueError):
                    figures += [at] * self._add_lines(at, len(figures) > _FEW_FIGURES)
        return figures

    def _add_rectangle(self, box: Box, paint: Paint, at: int) -> None:
        (x0, y0, x1, y1), (left, top, right, bottom) = box, paint.clip
        if not (left <= x0 and top <= y0 and x1 <= right and y1 <= bottom):
            x0, y0, x1, y1 = box = intersection(box, paint.clip)
        width, height, thin = x1 - x0, y1 - y0, self._thin
        if width < 0 or height < 0:
            return
        if width <= thin >= height:
            if width > 2 * height or width > self._dot < height:
                self.dashes.append(box)
                self.places[at] = box
        elif width <= thin or height <= thin:
            self.drawing.rules.append(box)
            if width < self._dash > 2 * height:
                self.places[at] = box
        else:
            self.places[at] = box
            if paint.kind & FILL:
                self.drawing.fills.append((box, paint.color))
            if paint.kind & STROKE:
                self.drawing.rules.extend(((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)))

    def _add_lines(self, at: int, in_figure: bool) -> bool:
        """Add a path's horizontal and vertical lines. Returns whether it is also a figure."""
        paint, thin, skew = self._paints[at], self._thin, _SKEW * self._em
        words = paint.path.split()
        if in_figure and words[5:6] == [b"l"] and words[0] != words[3] and words[1] != words[4]:
            return True
        is_slanted, boxes = CURVE in paint.path, []
        for points in _corners(words, paint.matrix):
            x0, y0, x1, y1 = box = box_of(points)
            boxes.append(box)
            if x1 - x0 <= thin or y1 - y0 <= thin:
                self._add_rectangle(box, paint, at)
                continue
            straight = [(p, q) for p, q in pairwise(points) if abs(p[0] - q[0]) <= skew or abs(p[1] - q[1]) <= skew]
            is_slanted |= len(straight) < len(points) - 1
            if not paint.kind & STROKE and len(straight) == len(points) - 1 and len(set(points)) <= 5:
                self._add_rectangle(box, paint, at)
            for (x0, y0), (x1, y1) in straight if paint.kind & STROKE else ():
                self._add_rectangle((min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)), paint, at)
        self.places.pop(at, None)  # that of its last side
        if boxes and CURVE not in paint.path:
            self.places[at] = intersection(union(boxes), paint.clip)
        return is_slanted

    def add_figures(self, figures: list[int]) -> None:
        """In a plot, the start of a path tells well enough where it is."""
        plotted = []
        for _, group in groupby(figures, lambda at: len(figures) > _MOST_FIGURES or self._paints[at].runs_before):
            if self._is_plot(own := list(group)):
                plotted += own
            else:
                self.drawing.figures.extend(map(self._measured, own))
        for at in plotted[:: 1 + len(plotted) // _PLOT_SAMPLE]:
            paint = self._paints[at]
            with suppress(ValueError):
                x, y = map(float, paint.path[:80].split()[:2])
                self.drawing.figures.append(
                    intersection(transform((x, y, x + 1e-3, y + 1e-3), paint.matrix), paint.clip)
                )
        for at in plotted:
            self.places.pop(at, None)

    def _is_plot(self, figures: list[int]) -> bool:
        """Of many paths with no text between them, a form's would often be as large as a box."""
        if not _FEW_FIGURES < len(figures) <= _MOST_FIGURES:
            return len(figures) > _MOST_FIGURES
        sample = figures[:: len(figures) // _SAMPLE]
        return 4 * sum([min(sides(self._measured(at))) > _MARKER * self._em for at in sample]) < len(sample)

    def _measured(self, at: int) -> Box:
        if at not in self.places:
            path, matrix, clip = self._paints[at][1:4]
            if len(path) > _SMALL_FIGURE and CURVE in path:
                ends = (
                    _END_POINT.search(path, each, each + _PROBE) for each in range(0, len(path), len(path) // _PROBES)
                )
                path = b" ".join([each[0] for each in ends if each])
            self.places[at] = intersection(bounds(path, matrix) or _NOWHERE, clip)
        return self.places[at]


def _line(path: bytes, matrix: Matrix) -> Box | None:
    """The path's box, if it is one straight line."""
    try:
        x0, y0, move, x1, y1, _, *rest = path.split()
        return (
            transform((float(x0), float(y0), float(x1), float(y1)), matrix) if move == b"m" and len(rest) < 2 else None
        )
    except ValueError:
        return None


def _corners(words: list[bytes], matrix: Matrix) -> Iterator[list[Point]]:
    """Each subpath's corners in page space. A curve breaks one off and begins the next."""
    a, b, c, d, e, f = matrix
    points: list[Point] = []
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
