"""Figures: images and drawings, with the labels that are printed in and around them.

A caption takes the clusters of shapes on one side of it, as far as prose lets it: they are its panels. A cluster that
is left is a figure if it is large enough, and more than frames around text. Lengths are in em of the body.
"""

from functools import cached_property
from typing import NamedTuple

from ...lexicon.amounts import is_amount
from ...model.clues import Clue, Clues
from ...model.content import PageContent, TextStyle
from ...model.decisions import Decision, Reason, because, weigh
from ...model.geometry import Box, area, distance, gaps, intersection, overlaps, padded, sides, union
from ...model.limits import Budget
from ..text.frames import Frame
from ..text.phrases import Phrase
from .clusters import Cluster, FreeGraphics
from .labels import Caption, FigureText

_PANEL_GAP = 7.0  # to the caption or the next panel, with ticks, an axis's title and a legend in between
_ROW_GAP = 2.5  # between the shaded rows of a table
_SMALLEST_SIDE, _SMALLEST_CHART, _SMALLEST_CAPTIONED = 4.0, 2.5, 1.5
_ROUND = 0.1  # by which the sides of a pie differ, at most
_SMALLEST_AREA = 0.02  # of the page: an icon or a logo is less
_MASTHEAD, _MARGIN = 1 / 6, 0.11  # of the page's height
_BORDER_LENGTH, _BORDER_WIDTH = 0.95, 0.2  # of the page's sides
_FEWEST_VALUES, _FEWEST_BARS, _MANY_CURVES = 3, 3, 12
_FEWEST_RULES = 3  # of a drawing: most pages have one under the header, and one over the notes
_VALUES_TO_A_SHAPE = 4  # more stand in a table with a few shaded cells


class AsFigure(Reason):
    CAPTIONED = 6, "has a caption"
    ARTWORK = 3, "the file gives it as one picture"
    CHART = 2, "a chart with values"
    CURVES = 1, "a drawing of many curves"
    IMAGE = 1, "an image"
    SMALL = -4, "is as small as an icon or a logo"
    IN_MARGIN = -4, "lies in the masthead or the foot margin"
    BORDER = -4, "runs along a side of the page"


class FoundFigure(NamedTuple):
    box: Box
    labels: list[Phrase]
    reason: Decision
    alt: str


def find_figures(
    phrases: list[Phrase],
    content: PageContent,
    frame: Frame,
    tables: list[Box],
    cards: list[Box],
    body: TextStyle,
    budget: Budget,
    clues: Clues | None,
) -> list[FoundFigure]:
    """`phrases` are sorted by baseline. They, the content, the tables and the cards are in the frame."""
    rules, *others = content.drawing
    if len(rules) < _FEWEST_RULES and not any(others):
        return []
    finder = _FigureFinder(FigureText(phrases, body, content.tags, cards, budget), content, frame.top, tables, budget)
    figures = finder.find()
    if clues is not None:
        clues += [Clue(kind, frame.to_page(box), decision) for kind, box, decision in finder.clues()]
    return figures


def description(box: Box, content: PageContent) -> str:
    """The author's, of the pictures that lie mostly in the box."""
    own = [alt for place, alt in content.artwork if alt and 2 * area(intersection(place, box)) > area(place)]
    return " ".join(dict.fromkeys(own))


class _FigureFinder:
    def __init__(self, text: FigureText, content: PageContent, top: float, tables: list[Box], budget: Budget) -> None:
        self._text = text
        self._content = content
        self._top = top
        self._tables = tables
        self._budget = budget
        self._em = text.em
        self._graphics = FreeGraphics(content, text, tables, budget)
        self._free = self._graphics.clusters()
        self._taken: set[Phrase] = set()
        self._labels: dict[Phrase, Decision] = {}
        self._rejected: list[tuple[Box, Decision]] = []

    def find(self) -> list[FoundFigure]:
        captions = self._text.captions if self._free or len(self._graphics.rules) >= _FEWEST_RULES else []
        of_figures = [each for each in captions if each.names == "figure"]
        if of_figures:
            self._free += self._graphics.line_drawings()
        for caption in captions if self._free else ():
            if caption.names == "table":
                self._drop_table(caption)
        figures = [figure for each in of_figures if (figure := self._captioned(each, of_figures))]
        for cluster in self._free:
            if not any(overlaps(cluster.box, each.box) for each in figures):
                figures += self._uncaptioned(cluster)
        return figures

    def clues(self) -> Clues:
        labels = [Clue("phrase", phrase.box, decision) for phrase, decision in self._labels.items()]
        return labels + [Clue("rejected", box, decision) for box, decision in self._rejected]

    @cached_property
    def _barriers(self) -> list[Box]:
        """What no figure reaches across."""
        text = self._text
        printed_on = {phrase for cluster in self._free for phrase in text.within(cluster.box)}
        lines = [
            each for each in text.every if each not in printed_on and (text.is_in_passage(each) or text.is_title(each))
        ]
        return [*self._tables, *(padded(each.box, -each.size / 4) for each in lines)]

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

    def _captioned(self, caption: Caption, every: list[Caption]) -> FoundFigure | None:
        found = (self._panels(caption, above, _PANEL_GAP) for above in (True, False))
        choices = [each for each in found if each and min(sides(_around(each))) > _SMALLEST_CAPTIONED * self._em]
        if not choices:
            return None
        # Most captions are under their figure. This one is over it if that is nearer, and has no other.
        lower = _around(choices[-1])
        if not any(each.box[3] > lower[3] and gaps(each.box, lower)[1] < _PANEL_GAP * self._em for each in every):
            choices.sort(key=lambda panels: distance(_around(panels), caption.box))
        panels = choices[0]
        self._free = [each for each in self._free if each not in panels]
        box, labels = self._labelled(_around(panels), any(each.is_drawn for each in panels), True)
        return self._figure(box, labels, because(AsFigure.CAPTIONED))

    def _uncaptioned(self, cluster: Cluster) -> list[FoundFigure]:
        """The cluster as a whole, or else its images."""
        (width, height), page, drawn = sides(cluster.box), self._content, cluster.curves + cluster.bars
        narrow, long = sorted((width / page.width, height / page.height))
        measures: dict[Reason, object] = {
            AsFigure.SMALL: min(width, height) <= _SMALLEST_SIDE * self._em or narrow * long <= _SMALLEST_AREA,
            AsFigure.IN_MARGIN: self._is_in_margin(cluster.box, _MASTHEAD),
            AsFigure.BORDER: long > _BORDER_LENGTH and narrow < _BORDER_WIDTH,
        }
        box, labels, has_room = cluster.box, list[Phrase](), not any(measures.values())
        is_round = abs(width - height) < _ROUND * width and not cluster.images
        is_pie = cluster.curves + cluster.frames > 1 and cluster.curves and is_round
        has_shapes = is_pie or drawn >= _FEWEST_BARS
        may_be_chart = has_shapes and min(width, height) > _SMALLEST_CHART * self._em
        if (has_room and (has_shapes or (cluster.is_artwork and drawn))) or may_be_chart:  # labels take long to gather
            box, labels = self._labelled(box, True, False)
        values = sum([is_amount(each.text) for each in labels])
        is_chart = has_shapes and _FEWEST_VALUES - bool(is_pie) <= values <= _VALUES_TO_A_SHAPE * drawn
        measures |= {
            AsFigure.ARTWORK: cluster.is_artwork and drawn,
            AsFigure.CHART: is_chart,
            AsFigure.SMALL: measures[AsFigure.SMALL] and not (is_chart and may_be_chart),
            AsFigure.CURVES: cluster.curves > max(_MANY_CURVES, 2 * len(labels)),
            AsFigure.IMAGE: not cluster.is_drawn,
        }
        if decision := weigh(measures):
            return [self._figure(box, labels, decision)]
        self._rejected.append((cluster.box, decision))
        images = self._graphics.tiled(cluster) if has_room else []
        return [figure for each in images for figure in self._uncaptioned(each)]

    def _labelled(self, box: Box, is_drawn: bool, has_caption: bool) -> tuple[Box, list[Phrase]]:
        box = self._graphics.with_keys(self._graphics.with_axes(box)) if is_drawn else box
        found = self._text.labels(box, self._taken, is_drawn, has_caption)
        self._labels |= found
        return box, [each for each, is_label in found.items() if is_label]

    def _figure(self, box: Box, labels: list[Phrase], reason: Decision) -> FoundFigure:
        self._taken.update(labels)
        box = union([box, *(each.box for each in labels)])
        return FoundFigure(box, labels, reason, description(box, self._content))

    def _is_in_margin(self, box: Box, top: float = _MARGIN) -> bool:
        height = self._content.height
        return box[3] - self._top < top * height or box[1] - self._top > (1 - _MARGIN) * height


def _around(panels: list[Cluster]) -> Box:
    return union([each.box for each in panels])
