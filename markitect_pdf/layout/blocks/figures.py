"""Figures: images and drawings, with the labels that are printed in and around them.

Shapes that lie close together make a cluster. One is a figure if a caption says so, or if it is large enough and more
than frames around text. Lengths are in em of the body.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...model.blocks import Reason
from ...model.content import WHITE, PageContent
from ...model.geometry import Box, area, contains, overlaps, union
from ...model.limits import Budget
from ..body import Body
from ..text import cues
from ..text.phrases import Phrase, by_y
from .candidates import LARGE

_CLOSE, _PANEL_GAP = 1.0, 4.0  # between the shapes of one drawing, and between the panels of one figure
_LABEL_REACH, _LABEL_ROUNDS = 1.3, 3  # ticks, then the axis's title, then a legend
_CAPTION_REACH = 4.5
_SMALLEST_SIDE, _SMALLEST_CAPTIONED = 4.0, 1.5
_SMALLEST_AREA, _BACKGROUND = 0.02, 0.7  # of the page: a logo is less, and a scan or a backdrop more
_TEXT_LINE, _PASSAGE = 14, 3  # em of its own size; so many such lines on a shape make it their background
_FEWEST_VALUES, _FEWEST_BARS, _MANY_CURVES = 3, 3, 12
_SMALL_PRINT = 0.93
_MOST_SHAPES, _MOST_CLUSTERS = 4000, 200  # more are a map, or a pattern


class Figure(NamedTuple):
    box: Box
    labels: list[Phrase]
    reason: Reason


class _Cluster:
    __slots__ = ("bars", "box", "curves", "images")

    def __init__(self, box: Box, images: int = 0, curves: int = 0, bars: int = 0) -> None:
        self.box = box
        self.images, self.curves, self.bars = images, curves, bars  # frames around text count as none of these

    def absorb(self, other: "_Cluster") -> None:
        self.box = union((self.box, other.box))
        self.images += other.images
        self.curves += other.curves
        self.bars += other.bars


def padded(box: Box, reach: float) -> Box:
    return box[0] - reach, box[1] - reach, box[2] + reach, box[3] + reach


def _is_text_line(phrase: Phrase) -> bool:
    return phrase.x1 - phrase.x0 > _TEXT_LINE * phrase.size


class FigureFinder:
    def __init__(self, phrases: list[Phrase], content: PageContent, body: Body, budget: Budget) -> None:
        """`phrases` are sorted by baseline."""
        self._phrases = phrases
        self._content = content
        self._body = body
        self._budget = budget
        self._page_area = content.width * content.height
        self._captions = [each for each in phrases if _opens_caption(each)]

    def _within(self, box: Box) -> list[Phrase]:
        """The phrases whose middle is in the box."""
        x0, y0, x1, y1 = box
        start = bisect_left(self._phrases, y0, key=by_y)
        end = bisect_right(self._phrases, y1 + self._body.size / 2, start, key=by_y)
        self._budget.spend((end - start) >> 3)
        return [
            each for each in self._phrases[start:end] if 2 * x0 < each.x0 + each.x1 < 2 * x1 and y0 < each.middle < y1
        ]

    def find(self, tables: Sequence[Box]) -> list[Figure]:
        clusters = self._clustered(
            each for each in self._shapes() if not any(overlaps(each.box, box) for box in tables)
        )
        em = self._body.size
        large = [each for each in clusters if min(_sides(each.box)) > _SMALLEST_CAPTIONED * em]
        figures = [figure for each in large if (figure := self._figure(each))]
        return self._with_panels_joined(figures)

    def _shapes(self) -> Iterable[_Cluster]:
        drawing, em = self._content.drawing, self._body.size
        fills = [box for box, color in drawing.fills if color != WHITE]
        for boxes, counts in ((drawing.images, (1, 0, 0)), (drawing.figures, (0, 1, 0)), (fills, (0, 0, 1))):
            for box in boxes[:_MOST_SHAPES]:
                if not 0 < area(box) < _BACKGROUND * self._page_area:
                    continue
                held = self._within(box) if min(_sides(box)) > em / 2 else []
                if not held:
                    yield _Cluster(box, *counts)
                elif sum(map(_is_text_line, held)) < _PASSAGE and not any(each in self._captions for each in held):
                    yield _Cluster(box, images=counts[0])
        if self._captions or drawing.figures:  # axes, and the boxes of a diagram
            rules = drawing.rules[:_MOST_SHAPES]
            yield from (_Cluster(box) for box in rules if max(_sides(box)) < _BACKGROUND * self._content.width)

    def _clustered(self, shapes: Iterable[_Cluster]) -> list[_Cluster]:
        clusters: list[_Cluster] = []
        reach = _CLOSE * self._body.size
        for shape in shapes:
            if clusters and contains(clusters[-1].box, shape.box):
                clusters[-1].absorb(shape)
                continue
            self._budget.spend(len(clusters) >> 2)
            while near := [each for each in clusters if overlaps(padded(each.box, reach), shape.box)]:
                clusters = [each for each in clusters if each not in near]
                for each in near:
                    shape.absorb(each)
            clusters.append(shape)
            if len(clusters) > _MOST_CLUSTERS:
                return []
        return clusters

    def _captions_of(self, box: Box) -> list[Phrase]:
        x0, top, x1, bottom = padded(box, _CAPTION_REACH * self._body.size)
        return [
            each
            for each in self._captions
            if top < each.y < bottom and each.x0 < box[2] and x0 < max(each.x1, each.x0 + (x1 - x0) / 2)
        ]

    def _figure(self, cluster: _Cluster) -> Figure | None:
        inside = self._within(cluster.box)
        captioned = bool(self._captions_of(cluster.box))
        lines = [each for each in inside if _is_text_line(each) and each.size > _SMALL_PRINT * self._body.size]
        if len(lines) >= _PASSAGE or any(each in self._captions for each in inside):
            return None
        large = min(_sides(cluster.box)) > _SMALLEST_SIDE * self._body.size
        if not (captioned or (large and area(cluster.box) > _SMALLEST_AREA * self._page_area)):
            return None
        labels = [each for each in inside if captioned or each.size < LARGE * self._body.size]
        if captioned or cluster.curves or cluster.bars:
            labels += self._labels_around(cluster.box, set(inside))
        reason = _is_figure(cluster, labels, captioned)
        return Figure(union([cluster.box, *(each.box for each in labels)]), labels, reason) if reason else None

    def _labels_around(self, box: Box, taken: set[Phrase]) -> list[Phrase]:
        found: list[Phrase] = []
        for _ in range(_LABEL_ROUNDS):
            around = padded(box, _LABEL_REACH * self._body.size)
            near = self._within((-self._content.width, around[1], 2 * self._content.width, around[3]))
            new = [each for each in near if each not in taken and overlaps(each.box, around) and self._is_label(each)]
            if not new:
                break
            found += new
            taken.update(new)
            box = union([box, *(each.box for each in new)])
        return found

    def _is_label(self, phrase: Phrase) -> bool:
        """Short, not set like the body or a heading, and no part of a caption or a passage."""
        style, ratio = phrase.runs[0].style, phrase.size / self._body.size
        if _is_text_line(phrase) or cues.CAPTION.match(phrase.text) or ratio >= LARGE:
            return False
        if ratio > _SMALL_PRINT and (style.bold or style.font == self._body.font) and len(phrase.text) > len("(a)"):
            return cues.is_number(phrase.text)
        above = self._within(
            (phrase.x0 - self._content.width, phrase.y - 2 * phrase.size, self._content.width, phrase.top)
        )
        return not any(
            each.size == phrase.size
            and each.x0 < phrase.x1
            and phrase.x0 < each.x1
            and (_is_text_line(each) or each in self._captions)
            for each in above
        )

    def _with_panels_joined(self, figures: list[Figure]) -> list[Figure]:
        joined: list[Figure] = []
        for figure in sorted(figures, key=lambda each: each.box[1]):
            for other in list(joined):
                box, labels = union((figure.box, other.box)), list(dict.fromkeys(other.labels + figure.labels))
                if overlaps(figure.box, other.box) or self._are_panels(figure, other, box, labels):
                    joined.remove(other)
                    figure = Figure(box, labels, figure.reason)
            joined.append(figure)
        return joined

    def _are_panels(self, a: Figure, b: Figure, box: Box, labels: list[Phrase]) -> bool:
        """Near each other, with one caption and nothing else between them."""
        near = overlaps(padded(a.box, _PANEL_GAP * self._body.size), b.box)
        return near and len(self._captions_of(box)) == 1 and set(labels).issuperset(self._within(box))


def _sides(box: Box) -> tuple[float, float]:
    return box[2] - box[0], box[3] - box[1]


def _opens_caption(phrase: Phrase) -> bool:
    return phrase.runs[0].text[0] in cues.FIGURE_INITIALS and cues.names_float(phrase.text, cues.FIGURE_CAPTION)


def _is_figure(cluster: _Cluster, labels: list[Phrase], captioned: bool) -> Reason | None:
    values = sum(cues.is_number(each.text) for each in labels)
    if cluster.images:
        return "an image"
    if captioned and (cluster.curves or cluster.bars or labels):
        return "a drawing with a caption"
    if (
        (cluster.curves or cluster.bars >= _FEWEST_BARS)
        and values >= _FEWEST_VALUES
        and cluster.curves + cluster.bars > values / 4
    ):
        return "a chart with values"
    return "a drawing of many curves" if cluster.curves > max(_MANY_CURVES, 2 * len(labels)) else None
