"""A page's graphics in clusters: what lies close together may be one figure, or one of its panels.

Lengths are in em of the body.
"""

from collections.abc import Iterator
from functools import cached_property
from math import fsum
from typing import Literal, NamedTuple

from ...lexicon.sentences import has_word
from ...model.content import WHITE, PageContent
from ...model.geometry import Box, area, overlaps, padded, sides, union
from ...model.limits import Budget
from ..text.nearby import Thing, clustered
from .labels import FigureText

_CLOSE, _SCATTERED = 1.0, 4.0  # between the shapes of one drawing, and between the dots of a plot
_TILE_GAP = 0.1  # between the strips of one image
_EVEN = 0.2  # by which the steps of a grid differ, at most
_FEWEST_COLUMNS, _WIDEST_COLUMN, _LOWEST_CHART = 3, 8, 2.5
_WIDEST_GAP = 3  # between a chart's columns, times their width
_LEGEND_REACH, _LARGEST_KEY = 6, 1.2  # past the values round a pie; a key is about as high as its line
_BACKGROUND = 0.7  # of the page: a scan or a backdrop covers more
_MOST_SHAPES, _MOST_CLUSTERS = 4000, 200  # more are a map, or a pattern

_Kind = Literal["artwork", "image", "curve", "bar", "frame"]  # a frame is a curve or a bar with text on it


class Cluster(NamedTuple):
    box: Box
    images: list[Box]
    curves: int = 0
    bars: int = 0
    frames: int = 0
    is_artwork: bool = False

    @property
    def is_drawn(self) -> bool:
        return bool(self.curves or self.bars or self.frames)


class FreeGraphics:
    """Those that reach into no table."""

    def __init__(self, content: PageContent, text: FigureText, tables: list[Box], budget: Budget) -> None:
        self._content = content
        self._text = text
        self._tables = tables
        self._budget = budget
        self._em = text.em

    def clusters(self) -> list[Cluster]:
        """None of them holds a passage or a caption."""
        shapes = [(box, (box, kind)) for box, kind in self._shapes()]
        solid = [box for box, (_, kind) in shapes if kind in ("bar", "curve")]
        white = self._free([box for box, color in self._content.drawing.fills if color == WHITE]) if solid else []
        shapes += [(box, (box, "bar")) for box in self._series(solid + white)]
        groups = self._clustered(shapes, _CLOSE) or self._clustered(shapes, _SCATTERED)
        found: list[Cluster] = []
        for box, own in groups:
            count = [kind for _, kind in own].count
            images = [each for each, kind in own if kind == "image"]
            cluster = Cluster(box, images, count("curve"), count("bar"), count("frame"), count("artwork") > 0)
            found += (
                [cluster]
                if cluster.is_drawn and not self._text.are_text(self._text.within(box))
                else self.tiled(cluster)
            )
        return found

    def _series(self, boxes: list[Box]) -> Iterator[Box]:
        """Around the columns of a chart, which may stand far apart. They have one base, and several heights."""
        step, on_base = _EVEN * self._em, dict[int, list[tuple[Box, Box]]]()
        for box in boxes if len(boxes) >= _FEWEST_COLUMNS else ():
            if step < box[2] - box[0] < _WIDEST_COLUMN * self._em:
                on_base.setdefault(round(box[3] / step), []).append((box, box))
        for row in on_base.values():
            reach = max(_SCATTERED, _WIDEST_GAP * min([box[2] - box[0] for box, _ in row]) / self._em)
            for box, own in self._clustered(row, reach) if len(row) >= _FEWEST_COLUMNS else ():
                tops = {round(each[1] / step) for each in own}
                if len(tops) >= _FEWEST_COLUMNS and box[3] - box[1] > _LOWEST_CHART * self._em:
                    yield box

    def tiled(self, cluster: Cluster) -> list[Cluster]:
        """Its images, with those that touch as one. A table's rules may be drawn as images, but leave it empty."""
        found = self._clustered([(box, box) for box in cluster.images], _TILE_GAP)
        return [Cluster(box, own) for box, own in found if 2 * fsum(map(area, own)) > area(box)]

    def line_drawings(self) -> list[Cluster]:
        """Rules that make more than a line: the boxes of a diagram, or a plot's frame or grid."""
        found = self._clustered([(box, box) for box in self.rules + self._grids], _CLOSE)
        boxes = [
            box for box, _ in found if min(sides(box)) > self._em and not self._text.are_text(self._text.within(box))
        ]
        return [Cluster(box, [], frames=1) for box in boxes]

    def with_axes(self, box: Box) -> Box:
        """Axes touch a plot. Its grid may reach far beyond its curves."""
        self._budget.spend(len(self.rules) >> 2)
        left, top, right, bottom = padded(box, self._em)
        axes = [
            each for each in self.rules if each[1] < bottom and top < each[3] and each[0] < right and left < each[2]
        ]
        return self._grown(box, [*axes, *(each for each in self._whole_grids if overlaps(each, box))])

    def with_keys(self, box: Box) -> Box:
        """A legend may stand well off its chart. Unlike the bullets of a list, each of its keys has its own colour."""
        self._budget.spend(len(self._keys) >> 2)
        near = padded(box, _LEGEND_REACH * self._em)
        keys = [(key, color) for key, color in self._keys if overlaps(key, near)]
        if not 1 < len(keys) == len({color for _, color in keys}):
            return box
        return self._grown(box, [key for key, _ in keys])

    def _grown(self, box: Box, parts: list[Box]) -> Box:
        """Unless it would then hold prose."""
        grown = union([box, *parts])
        return box if grown == box or self._text.has_prose(grown, box) else grown

    @cached_property
    def _keys(self) -> list[tuple[Box, int]]:
        """Small fills with words right after them."""
        em, fills = self._em, self._content.drawing.fills[:_MOST_SHAPES]
        small = [(box, color) for box, color in fills if color != WHITE and max(sides(box)) < _LARGEST_KEY * em]
        return [
            (box, color)
            for box, color in small
            if any(has_word(each.text) for each in self._text.over((box[2], box[1], box[2] + em, box[3])))
        ]

    @cached_property
    def rules(self) -> list[Box]:
        return self._free(self._content.drawing.rules)

    @cached_property
    def _grids(self) -> list[Box]:
        """Around each three rules of one length that follow each other at even steps."""
        even = _EVEN * self._em
        ordered = sorted(self.rules, key=lambda rule: (round(2 * rule[0] / even), round(2 * rule[2] / even), rule[1]))
        return [
            union((first, last))
            for first, middle, last in zip(ordered, ordered[1:], ordered[2:], strict=False)
            if abs(first[0] - last[0]) < even
            and abs(first[2] - last[2]) < even
            and abs(first[1] + last[1] - 2 * middle[1]) < even
        ]

    @cached_property
    def _whole_grids(self) -> list[Box]:
        return [box for box, _ in self._clustered([(box, box) for box in self._grids], _TILE_GAP)]

    def _clustered(self, placed: list[tuple[Box, Thing]], reach: float) -> list[tuple[Box, list[Thing]]]:
        found = clustered(placed, reach * self._em, reach * self._em, self._budget)
        return found if len(found) <= _MOST_CLUSTERS else []

    def _free(self, boxes: list[Box]) -> list[Box]:
        free = boxes[:_MOST_SHAPES]
        for left, top, right, bottom in self._tables if free else ():
            free = [box for box in free if box[1] >= bottom or box[3] <= top or box[0] >= right or box[2] <= left]
        return free

    def _shapes(self) -> Iterator[tuple[Box, _Kind]]:
        content, text = self._content, self._text
        most, smallest = _BACKGROUND * content.width * content.height, self._em / 2  # for a shape with text on it
        kinds: dict[_Kind, list[Box]] = {
            "artwork": [each.box for each in content.artwork],
            "image": content.drawing.images,
            "curve": content.drawing.figures,
            "bar": [box for box, color in content.drawing.fills if color != WHITE],
        }
        for kind, boxes in kinds.items():
            for box in self._free(boxes):
                width, height = box[2] - box[0], box[3] - box[1]
                if height > smallest < width and (held := text.within(box)):
                    if width * height <= most and not text.are_text(held):
                        yield box, "frame" if kind in ("curve", "bar") else kind
                elif width > 0 < height and (width * height <= most or kind == "image"):
                    yield box, kind
