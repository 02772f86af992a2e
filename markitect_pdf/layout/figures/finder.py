"""Figures: images and drawings, with the labels that are printed in and around them.

A caption takes the clusters of shapes on one side of it, as far as prose lets it: they are its panels. A cluster that
is left is a figure if it is large enough, and more than frames around text. Lengths are in em of the body.
"""

from functools import cached_property
from typing import NamedTuple

from ...lexicon.amounts import is_amount
from ...model.blocks import Reason
from ...model.content import PageContent
from ...model.geometry import Box, area, distance, gaps, intersection, overlaps, padded, sides, union
from ...model.limits import Budget
from ..styles import TextStyle
from ..text.phrases import Phrase
from . import shapes
from .labels import PANEL_LETTER, Caption, PageText
from .shapes import Cluster

_PANEL_GAP = 7.0  # to the caption or the next panel, with ticks, an axis's title and a legend in between
_ROW_GAP = 2.5  # between the shaded rows of a table
_SMALLEST_SIDE, _SMALLEST_CAPTIONED = 4.0, 1.5
_SMALLEST_AREA = 0.02  # of the page: an icon or a logo is less
_MASTHEAD, _MARGIN = 1 / 6, 0.11  # of the page's height
_BORDER_LENGTH, _BORDER_WIDTH = 0.95, 0.2  # of the page's sides
_FEWEST_VALUES, _FEWEST_BARS, _MANY_CURVES = 3, 3, 12
_MOST_PHRASES = 30  # of three words or more: an infographic with more has headings and lists, which stay text
_VALUES_TO_A_SHAPE = 4  # more stand in a table with a few shaded cells


class Figure(NamedTuple):
    box: Box
    labels: list[Phrase]
    reason: Reason
    alt: str


class FigureFinder:
    def __init__(
        self,
        phrases: list[Phrase],
        content: PageContent,
        top: float,
        tables: list[Box],
        body: TextStyle,
        budget: Budget,
    ) -> None:
        """`phrases` are sorted by baseline. `top` is the page's, in their frame."""
        self._text = PageText(phrases, body, budget)
        self._content = content
        self._top = top
        self._tables = tables
        self._budget = budget
        self._em = body.size
        self._taken: set[Phrase] = set()
        self._free = shapes.clusters(content, self._text, tables, budget)

    def find(self) -> list[Figure]:
        captions = self._text.captions
        if any(each.of_figure for each in captions):
            self._free += shapes.line_drawings(self._content, self._text, self._tables, self._budget)
        for caption in captions:
            if not caption.of_figure:
                self._drop_table(caption)
        figures = [figure for each in captions if each.of_figure and (figure := self._captioned(each))]
        for cluster in self._free:
            if self._is_large(cluster.box) and not any(overlaps(cluster.box, each.box) for each in figures):
                figures += self._uncaptioned(cluster)
        return figures

    @cached_property
    def _barriers(self) -> list[Box]:
        """What no figure reaches across."""
        text = self._text
        printed_on = {phrase for cluster in self._free for phrase in text.within(cluster.box)}
        apart = (each for each in text.phrases if each not in printed_on)
        lines = [each for each in apart if text.is_prose(each) or text.is_title(each)]
        return [*self._tables, *(padded(each.box, -each.size / 4) for each in lines)]

    @cached_property
    def _grids(self) -> list[Cluster]:
        return shapes.grids(self._content, self._budget)

    def _in_sight(self, box: Box, caption: Caption) -> bool:
        self._budget.spend(len(self._barriers) >> 2)
        left, top, right, bottom = union((box, caption.box))
        space = (left, top, right, caption.box[1]) if box[1] < caption.box[1] else (left, caption.box[3], right, bottom)
        return not any(overlaps(space, each) for each in self._barriers)

    def _panels(self, caption: Caption, above: bool, reach: float) -> list[Cluster]:
        """The clusters that follow each other from the caption, upwards or downwards."""
        _, top, _, bottom = padded(caption.box, -self._em / 2)
        side = [each for each in self._free if (each.box[3] < top if above else each.box[1] > bottom)]
        panels: list[Cluster] = []
        box = caption.box
        for each in sorted(side, key=lambda each: distance(each.box, caption.box)):
            across, down = gaps(each.box, box)
            # A short caption may stand at the margin, left of a centred figure.
            is_near = down < reach * self._em and across < (reach * self._em if panels else self._content.width / 3)
            if not is_near or (panels and self._is_in_margin(each.box)) or self._is_anothers(each.box, caption):
                continue
            if self._in_sight(union([each.box, *(panel.box for panel in panels)]), caption):
                panels.append(each)
                box = union((box, each.box))
        return panels

    def _is_anothers(self, box: Box, caption: Caption) -> bool:
        """Of two figures side by side, each is over or under its own caption."""
        others = (each for each in self._text.captions if (each.box[1] > box[1]) == (caption.box[1] > box[1]))
        return gaps(box, caption.box)[0] > 0 and any(
            not gaps(box, each.box)[0] and self._in_sight(box, each) for each in others
        )

    def _drop_table(self, caption: Caption) -> None:
        """Shades and rules by a table's caption are the table's."""
        panels = self._panels(caption, False, _ROW_GAP) or self._panels(caption, True, _ROW_GAP)
        self._free = [each for each in self._free if each not in panels or each.images or each.curves]

    def _captioned(self, caption: Caption) -> Figure | None:
        found = (self._panels(caption, above, _PANEL_GAP) for above in (True, False))
        choices = [each for each in found if each and min(sides(_around(each))) > _SMALLEST_CAPTIONED * self._em]
        if not choices:
            return None
        # Most captions are under their figure. This one is over it if that is nearer, and has no other.
        if not any(each.of_figure and self._is_under(each, _around(choices[-1])) for each in self._text.captions):
            choices.sort(key=lambda panels: distance(_around(panels), caption.box))
        panels = choices[0]
        box, labels = self._labelled(_around(panels), any(each.is_drawn for each in panels))
        self._free = [each for each in self._free if each not in panels]
        return self._figure(box, labels, "has a caption")

    def _is_under(self, caption: Caption, box: Box) -> bool:
        return caption.box[3] - box[3] > 0 and gaps(caption.box, box)[1] < _PANEL_GAP * self._em

    def _uncaptioned(self, cluster: Cluster) -> list[Figure]:
        if _may_be_drawing(cluster):
            box, labels = self._labelled(cluster.box, True)
            labels = [each for each in labels if not self._text.is_title(each)]
            if reason := _is_drawing(cluster, labels):
                return [self._figure(box, labels, reason)]
        images = shapes.tiled(cluster, self._budget)
        return [self._figure(each.box, [], "an image") for each in images if self._is_large(each.box)]

    def _labelled(self, box: Box, is_drawn: bool) -> tuple[Box, list[Phrase]]:
        """Beside a photograph, only the letters of its panels are labels."""
        text = self._text
        box = shapes.with_axes(box, self._content, self._grids, text, self._budget) if is_drawn else box
        inside = [each for each in text.within(box) if each not in self._taken]
        around = text.labels_around(box, self._taken.union(inside))
        labels = [each for each in inside if text.may_be_label(each)]
        if sum(each.text.count(" ") > 1 for each in labels) > _MOST_PHRASES:
            return box, []
        return box, labels + [each for each in around if is_drawn or PANEL_LETTER.fullmatch(each.text)]

    def _figure(self, box: Box, labels: list[Phrase], reason: Reason) -> Figure:
        self._taken.update(labels)
        box = union([box, *(each.box for each in labels)])
        own = [alt for place, alt in self._content.artwork if 2 * area(intersection(place, box)) > area(place)]
        return Figure(box, labels, reason, " ".join(dict.fromkeys(filter(None, own))))

    def _is_in_margin(self, box: Box, top: float = _MARGIN) -> bool:
        height = self._content.height
        return box[3] - self._top < top * height or box[1] - self._top > (1 - _MARGIN) * height

    def _is_large(self, box: Box) -> bool:
        """And neither a masthead nor a border along the page."""
        (width, height), page = sides(box), self._content
        narrow, long = sorted((width / page.width, height / page.height))
        if self._is_in_margin(box, _MASTHEAD) or (long > _BORDER_LENGTH and narrow < _BORDER_WIDTH):
            return False
        return min(width, height) > _SMALLEST_SIDE * self._em and narrow * long > _SMALLEST_AREA


def _around(panels: list[Cluster]) -> Box:
    return union([each.box for each in panels])


def _may_be_drawing(cluster: Cluster) -> bool:
    """Whatever its labels, which take long to gather."""
    return cluster.curves + cluster.bars >= (1 if cluster.is_artwork else _FEWEST_BARS)


def _is_drawing(cluster: Cluster, labels: list[Phrase]) -> Reason | None:
    values, drawn = sum(is_amount(each.text) for each in labels), cluster.curves + cluster.bars
    if cluster.is_artwork and drawn:
        return "the file gives it as one picture"
    if values >= _FEWEST_VALUES and drawn >= max(_FEWEST_BARS, values / _VALUES_TO_A_SHAPE):
        return "a chart with values"
    return "a drawing of many curves" if cluster.curves > max(_MANY_CURVES, 2 * len(labels)) else None
