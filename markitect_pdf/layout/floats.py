"""Tables, figures and displayed formulas. While a page is cut into regions, anchors keep their places.

The first and the last line of a table or a figure are no text of its own: they show its neighbours where it starts
and ends.
"""

from bisect import bisect_left

from ..model.blocks import Block
from ..model.clues import Clues
from ..model.content import ASCENT, Artwork, Drawing, PageContent, Run, Style, TextStyle
from ..model.geometry import Box, contains, overlaps, padded, sides, union
from ..model.limits import Budget
from .figures.finder import find_figures
from .figures.order import in_order
from .figures.wrapping import joined_round
from .tables import Table
from .text.directions import Direction
from .text.frames import Frame
from .text.lines import Line
from .text.maths import Formula
from .text.phrases import Phrase, by_y
from .text.stacks import Rows

_AXIS_TITLE = 2.5  # em from a figure within which sideways text is its own
_OBJECT, _NO_STYLE = "\ufffc", Style()  # Unicode's sign for an object in the text


class Anchor(Phrase):
    """As wide as a float, at its top or its foot, so that no gutter runs through it and one can run beside it."""

    __slots__ = ("block",)
    is_anchor = True

    def __init__(self, box: Box, y: float, size: float, order: int) -> None:
        super().__init__(Run(_OBJECT, box[0], box[2], y, size, _NO_STYLE), order)
        self.block: Block[Line] | None = None  # at the top


def _anchors(box: Box, size: float, order: int) -> list[Anchor]:
    first = min(box[1] + ASCENT * size, box[3])
    return [Anchor(box, y, size, order) for y in (first, max(first, box[3] - size / 2))]


def table_block(table: Table, frame: Frame) -> Block[Line]:
    ends = min(table.phrases, key=by_y), max(table.phrases, key=by_y)
    return Block("table", [Line([phrase], frame) for phrase in ends], *table.block(frame)[2:])


class Floats:
    """Each step takes the phrases that are free, and returns those that it leaves."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._anchors: list[Anchor] = []
        self.tables: list[Box] = []

    def _add(self, block: Block[Line], anchors: list[Anchor]) -> None:
        anchors[0].block = block
        self._anchors += anchors

    def with_tables(self, free: list[Phrase], tables: list[Table]) -> list[Phrase]:
        for table in tables:
            first = min(table.phrases, key=by_y)
            self._add(table_block(table, self._frame), _anchors(table.box, first.size, first.order))
            self.tables.append(table.box)
        return free

    def with_formulas(self, free: list[Phrase]) -> list[Phrase]:
        shown = set()
        for phrase in free:
            if type(run := phrase.runs[0]) is Formula and run.block and len(phrase.runs) == 1:
                line = Line([phrase], self._frame)
                line.printed = run.block.lines[0]
                anchors = _anchors(line.printed.box or phrase.box, phrase.size, phrase.order)
                self._add(Block("formula", [line], reason=run.block.reason), anchors)
                shown.add(phrase)
        return [phrase for phrase in free if phrase not in shown] if shown else free

    def with_figures(
        self,
        free: list[Phrase],
        others: list[Direction],
        content: PageContent,
        cards: list[Box],
        body: TextStyle,
        budget: Budget,
        clues: Clues | None,
    ) -> list[Phrase]:
        frame, em = self._frame, body.size
        if frame.angle % 90:
            return free
        figures = find_figures(free, _in_frame(content, frame), frame, self.tables, cards, body, budget, clues)
        taken = {phrase for figure in figures for phrase in figure.labels}
        free = [phrase for phrase in free if phrase not in taken] if taken else free
        free = joined_round([figure.box for figure in figures], free)
        for box, own, reason, alt in figures:
            labels = [line for rows in in_order(own, budget) for line in _label(rows, frame)]
            sideways = _take_sideways(others, frame.to_page(padded(box, _AXIS_TITLE * em)), budget)
            # Where text runs over a picture, the picture must not part that text's columns.
            is_behind = any(overlaps(each.box, padded(box, -em / 2)) for each in free)
            anchors = _anchors((box[0], box[1], box[0], box[1]) if is_behind else box, em, _order_near(box, free))
            top, foot = [Line([each], frame) for each in anchors]
            whole = union([frame.to_page(box), *filter(None, [line.printed.box for line in sideways])])
            self._add(Block("figure", [top, *labels, *sideways, foot], reason=reason, box=whole, alt=alt), anchors)
        return free

    def among(self, phrases: list[Phrase]) -> list[Phrase]:
        return sorted([*phrases, *self._anchors], key=by_y) if self._anchors else phrases


def _in_frame(content: PageContent, frame: Frame) -> PageContent:
    """Its size and graphics, turned with text that runs sideways or upside down."""
    if not frame.angle:
        return content
    turn, (rules, fills, figures, images) = frame.from_page, content.drawing
    width, height = sides(turn((0, 0, content.width, content.height)))
    fills = [(turn(box), color) for box, color in fills]
    drawing = Drawing([*map(turn, rules)], fills, [*map(turn, figures)], [*map(turn, images)])
    artwork = [Artwork(turn(box), alt) for box, alt in content.artwork]
    return content._replace(width=width, height=height, drawing=drawing, artwork=artwork)


def _order_near(box: Box, phrases: list[Phrase]) -> int:
    """A figure counts as drawn with the text under it, or else with the text before."""
    at = bisect_left(phrases, box[3], key=by_y)
    nearest = (each for each in (*phrases[at:], *reversed(phrases[:at])) if each.x0 < box[2] and box[0] < each.x1)
    return next((each.order for each in nearest), -2)


def _label(rows: Rows, frame: Frame) -> list[Line]:
    lines = [Line(row, frame) for row in rows]
    lines[0].opens_region = True
    return lines


def _take_sideways(others: list[Direction], box: Box, budget: Budget) -> list[Line]:
    lines = []
    for frame, phrases in others:
        inside = [each for each in phrases if contains(box, frame.to_page(each.box))]
        lines += [line for rows in in_order(inside, budget) for line in _label(rows, frame)]
        taken = set(inside)
        phrases[:] = [each for each in phrases if each not in taken]
    return lines
