"""Figures: images and drawings, with the labels that are printed in and around them.

Shapes that lie close together make a cluster. One is a figure if a caption says so, or if it is large enough and more
than frames around text. Lengths are in em of the body.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from copy import copy
from math import inf
from typing import NamedTuple

from ...model.blocks import Reason
from ...model.content import WHITE, PageContent
from ...model.geometry import Box, area, contains, overlaps, union
from ...model.limits import Budget
from ..body import SMALL_PRINT, Body
from ..text import cues
from ..text.phrases import Phrase, by_y
from .candidates import LARGE

_CLOSE, _PANEL_GAP = 1.0, 4.0  # between the shapes of one drawing, and between the panels of one figure
_TILE_GAP = 1.0  # point between the strips of one image
_LABEL_REACH, _LABEL_ROUNDS = 1.5, 4  # ticks, then the axis's title, then a legend
_TICK_REACH = 6.0
_CAPTION_REACH = 4.5
_SMALLEST_SIDE, _SMALLEST_CAPTIONED = 4.0, 1.5
_SMALLEST_AREA, _BACKGROUND = 0.02, 0.7  # of the page: a logo is less, and a scan or a backdrop more
_TEXT_LINE, _PASSAGE = 14, 3  # em of its own size; so many such lines on a shape make it their background
_FEWEST_VALUES, _FEWEST_BARS, _MANY_CURVES = 3, 3, 12
_VALUES_TO_A_SHAPE = 4  # more stand in a table with a few shaded cells
_MOST_SHAPES, _MOST_CLUSTERS = 4000, 200  # more are a map, or a pattern


class Figure(NamedTuple):
    box: Box
    labels: list[Phrase]
    reason: Reason


class _Cluster:
    __slots__ = ("bars", "box", "curves", "images")

    def __init__(self, box: Box, is_image: bool = False, curves: int = 0, bars: int = 0) -> None:
        self.box = box
        self.images = [box] if is_image else []
        self.curves, self.bars = curves, bars  # frames around text count as neither

    def absorb(self, other: "_Cluster") -> None:
        self.box = union((self.box, other.box))
        self.images = self.images + other.images if other.images else self.images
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
        self._taken: set[Phrase] = set()  # labels, and the captions under the figures so far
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
        shapes = (each for each in self._shapes() if not any(overlaps(each.box, box) for box in tables))
        clusters = self._clustered(shapes, _CLOSE * self._body.size)
        figures: list[Figure] = []
        for group in self._clustered(map(copy, clusters), _PANEL_GAP * self._body.size) if self._captions else ():
            around = self._within(padded(group.box, _LABEL_REACH * self._body.size * 2))
            text = any(map(self._is_body_line, self._within(group.box))) or any(map(_names_table, around))
            if not text and len(self._captions_of(group.box)) == 1 and (figure := self._drawing(group)):
                figures.append(figure)
        for cluster in clusters:
            if any(overlaps(cluster.box, each.box) for each in figures):
                continue
            if figure := self._drawing(cluster):
                figures.append(figure)
            else:
                tiled = self._clustered((_Cluster(box) for box in cluster.images), _TILE_GAP)
                figures += [Figure(each.box, [], "an image") for each in tiled if self._is_large(each.box)]
        return figures

    def _shapes(self) -> Iterable[_Cluster]:
        drawing, em = self._content.drawing, self._body.size
        fills = [box for box, color in drawing.fills if color != WHITE]
        for boxes in (drawing.images, drawing.figures, fills):
            for box in boxes[:_MOST_SHAPES]:
                held = self._within(box) if min(_sides(box)) > em / 2 else []
                fills_page = area(box) > _BACKGROUND * self._page_area
                if not area(box) or (fills_page and (held or boxes is not drawing.images)):
                    continue
                if not held:
                    yield _Cluster(box, boxes is drawing.images, boxes is drawing.figures, boxes is fills)
                elif not self._holds_text(held):
                    yield _Cluster(box, boxes is drawing.images)
        if self._captions:  # the boxes of a diagram
            rules = drawing.rules[:_MOST_SHAPES]
            yield from (_Cluster(box) for box in rules if max(_sides(box)) < _BACKGROUND * self._content.width)

    def _holds_text(self, phrases: list[Phrase]) -> bool:
        """A passage or a caption, which no figure has inside it."""
        return sum(map(self._is_body_line, phrases)) >= _PASSAGE or any(each in self._captions for each in phrases)

    def _is_body_line(self, phrase: Phrase) -> bool:
        return _is_text_line(phrase) and phrase.size > SMALL_PRINT * self._body.size

    def _clustered(self, shapes: Iterable[_Cluster], reach: float) -> list[_Cluster]:
        clusters: list[_Cluster] = []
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
        """Those just above or below it. A short one may stand at the margin, left of a centred figure."""
        _, top, _, bottom = padded(box, _CAPTION_REACH * self._body.size)
        reach = self._content.width / 3
        return [p for p in self._captions if top < p.y < bottom and p.x0 < box[2] and box[0] < max(p.x1, p.x0 + reach)]

    def _is_large(self, box: Box) -> bool:
        side = min(_sides(box)) / self._body.size
        if side > _SMALLEST_SIDE and area(box) > _SMALLEST_AREA * self._page_area:
            return True
        return side > _SMALLEST_CAPTIONED and bool(self._captions_of(box))

    def _drawing(self, cluster: _Cluster) -> Figure | None:
        """The whole cluster as one figure, with its labels."""
        if not self._is_large(cluster.box):
            return None
        rules = self._content.drawing.rules[:_MOST_SHAPES]
        self._budget.spend(len(rules) >> 2)
        box = union([cluster.box, *(rule for rule in rules if _touches(rule, cluster.box))])  # axes and grid lines
        box = cluster.box if any(map(self._is_body_line, self._within(box))) else box
        inside = [each for each in self._within(box) if each not in self._taken]
        if self._holds_text(inside):
            return None
        captions = [each for each in self._captions_of(box) if each not in self._taken]
        labels = [each for each in inside if not self._is_body_line(each) and not self._is_in_caption(each)]
        if not captions:
            labels = [each for each in labels if each.size < LARGE * self._body.size]
        elif not (cluster.images or cluster.curves or cluster.bars):
            # Rules alone may be anything, unless they make boxes around short labels just above the caption.
            captions = [each for each in captions if each.y > box[3] and labels == inside]
        labels += self._labels_around(box, self._taken.union(inside))
        if not (reason := _is_figure(cluster, labels, bool(captions))):
            return None
        self._taken.update(labels, [each for each in captions if each.y > box[3]])
        return Figure(union([box, *(each.box for each in labels)]), labels, reason)

    def _labels_around(self, box: Box, taken: set[Phrase]) -> list[Phrase]:
        found: list[Phrase] = []
        for _ in range(_LABEL_ROUNDS):
            close, far = padded(box, _LABEL_REACH * self._body.size), padded(box, _TICK_REACH * self._body.size)
            new = [
                each
                for each in self._within((-inf, far[1], inf, far[3]))
                if each not in taken
                and (overlaps(each.box, close) or (overlaps(each.box, far) and _is_next_tick(each, found)))
                and self._is_label(each)
            ]
            if not new:
                break
            found += new
            taken.update(new)
            box = union([box, *(each.box for each in new)])
        return found

    def _is_in_caption(self, phrase: Phrase) -> bool:
        """Its label, or the words after that."""
        return cues.CAPTION.match(phrase.text) is not None or any(
            abs(each.y - phrase.y) < each.size / 2 and 0 < phrase.x0 - each.x1 < _CAPTION_REACH * each.size
            for each in self._captions
        )

    def _is_label(self, phrase: Phrase) -> bool:
        """Short, not set like the body or a heading, and no part of a caption or a passage."""
        style, ratio = phrase.runs[0].style, phrase.size / self._body.size
        if _is_text_line(phrase) or self._is_in_caption(phrase) or ratio >= LARGE:
            return False
        if (
            ratio > SMALL_PRINT
            and (style.bold or style.italic or style.font == self._body.font)
            and len(phrase.text.strip("().")) > 1
        ):
            return cues.is_number(phrase.text)
        above = self._within((-inf, phrase.y - 2 * phrase.size, inf, phrase.top))
        return not any(
            each.size == phrase.size
            and each.x0 < phrase.x1
            and phrase.x0 < each.x1
            and (_is_text_line(each) or each in self._captions)
            for each in above
        )


def _sides(box: Box) -> tuple[float, float]:
    return box[2] - box[0], box[3] - box[1]


def _touches(rule: Box, box: Box) -> bool:
    return overlaps(padded(rule, _TILE_GAP), box)


def _is_next_tick(phrase: Phrase, labels: list[Phrase]) -> bool:
    """A number in line with another, on a scale that reaches beyond the drawing."""
    return cues.is_number(phrase.text) and any(
        abs(each.x1 - phrase.x1) < _TILE_GAP and each.size == phrase.size and cues.is_number(each.text)
        for each in labels
    )


def _names_table(phrase: Phrase) -> bool:
    return cues.names_float(phrase.text) and not _opens_caption(phrase)


def _opens_caption(phrase: Phrase) -> bool:
    return phrase.runs[0].text[0] in cues.FIGURE_INITIALS and cues.names_float(phrase.text, cues.FIGURE_CAPTION)


def _is_figure(cluster: _Cluster, labels: list[Phrase], captioned: bool) -> Reason | None:
    values, shapes = sum(cues.is_number(each.text) for each in labels), cluster.curves + cluster.bars
    if captioned:
        return "has a caption" if shapes or cluster.images or labels else None
    if values >= _FEWEST_VALUES and shapes >= max(_FEWEST_BARS, values / _VALUES_TO_A_SHAPE):
        return "a chart with values"
    return "a drawing of many curves" if cluster.curves > max(_MANY_CURVES, 2 * len(labels)) else None
