"""Tables, figures and formulas while a page is cut into columns: phrases stand in for each, and keep its place."""

from bisect import bisect_left
from collections.abc import Iterator

from ..model.content import ASCENT, Artwork, Drawing, PageContent, Run, Style
from ..model.geometry import Box, contains, overlaps, padded, sides, union
from .draft import Draft
from .figures.finder import FoundFigure
from .tables import Table
from .text.directions import Direction
from .text.frames import Frame
from .text.lines import Line
from .text.maths import Formula
from .text.phrases import Phrase, by_y, make_rows

_AXIS_TITLE = 2.5  # em from a figure within which sideways text is its own


def table_draft(table: Table, frame: Frame) -> Draft:
    ends = min(table.phrases, key=by_y), max(table.phrases, key=by_y)
    draft = Draft("table", "", [Line([phrase], frame, {}) for phrase in ends], frame)
    draft.table = table
    return draft


def in_frame(content: PageContent, frame: Frame) -> PageContent:
    """Its size and graphics, turned with text that runs sideways or upside down."""
    if not frame.angle:
        return content
    turn, (rules, fills, figures, images) = frame.from_page, content.drawing
    width, height = sides(turn((0, 0, content.width, content.height)))
    fills = [(turn(box), color) for box, color in fills]
    drawing = Drawing([*map(turn, rules)], fills, [*map(turn, figures)], [*map(turn, images)])
    artwork = [Artwork(turn(box), alt) for box, alt in content.artwork]
    return content._replace(width=width, height=height, drawing=drawing, artwork=artwork)


def _stand_ins(box: Box, size: float, order: int) -> list[Phrase]:
    """As wide as the box, at its top and its foot, so that no gutter runs through it and one can run beside it."""
    x0, top, x1, bottom = box
    first = min(top + ASCENT * size, bottom)
    return [Phrase(Run("float", x0, x1, y, size, Style()), order) for y in (first, max(first, bottom - size / 2))]


class Floats:
    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._drafts: dict[Phrase, Draft | None] = {}  # None for the stand-in at a foot

    def add(self, draft: Draft, stand_ins: list[Phrase]) -> None:
        self._drafts |= dict.fromkeys(stand_ins)
        self._drafts[stand_ins[0]] = draft

    def add_table(self, table: Table) -> None:
        first = min(table.phrases, key=by_y)
        self.add(table_draft(table, self._frame), _stand_ins(table.box, first.size, first.order))

    def add_formulas(self, free: list[Phrase]) -> list[Phrase]:
        """Returns the phrases that are no displayed formulas."""
        shown = set()
        for phrase in free:
            if type(run := phrase.runs[0]) is Formula and run.block and len(phrase.runs) == 1:
                draft = Draft("formula", run.block.reason, [Line([phrase], self._frame, {})], self._frame)
                draft.block = run.block
                self.add(draft, _stand_ins(run.block.lines[0].box or phrase.box, phrase.size, phrase.order))
                shown.add(phrase)
        return [phrase for phrase in free if phrase not in shown] if shown else free

    def add_figures(
        self, figures: list[FoundFigure], free: list[Phrase], others: list[Direction], em: float
    ) -> list[Phrase]:
        """Returns the phrases that are no labels."""
        labels = {phrase for figure in figures for phrase in figure.labels}
        free = [phrase for phrase in free if phrase not in labels]
        for box, own, reason, alt in figures:
            lines = [Line(row, self._frame, {}) for row in make_rows(sorted(own, key=by_y))]
            sideways = _take_sideways(others, self._frame.to_page(padded(box, _AXIS_TITLE * em)))
            # Where text runs over a picture, the picture must not part that text's columns.
            is_behind = any(overlaps(each.box, padded(box, -em / 2)) for each in free)
            place = (box[0], box[1], box[0], box[1]) if is_behind else box
            stand_ins = _stand_ins(place, em, _order_near(box, free))
            draft = Draft("figure", reason, [Line([each], self._frame, {}) for each in stand_ins], self._frame)
            draft.labels, draft.alt = lines + sideways, alt
            draft.box = union([self._frame.to_page(box), *filter(None, [line.printed.box for line in sideways])])
            self.add(draft, stand_ins)
        return free

    def among(self, phrases: list[Phrase]) -> list[Phrase]:
        return sorted([*phrases, *self._drafts], key=by_y) if self._drafts else phrases

    def parted(self, region: list[Phrase]) -> Iterator[list[Phrase] | Draft]:
        """A region's floats, and the stretches of text between them."""
        if not self._drafts:
            yield region
            return
        text: list[Phrase] = []
        for phrase in region:
            if phrase not in self._drafts:
                text.append(phrase)
            elif draft := self._drafts[phrase]:
                yield from (text, draft)
                text = []
        yield text


def _order_near(box: Box, phrases: list[Phrase]) -> int:
    """A figure counts as drawn with the text under it, or else with the text before."""
    at = bisect_left(phrases, box[3], key=by_y)
    nearest = (each for each in (*phrases[at:], *reversed(phrases[:at])) if each.x0 < box[2] and box[0] < each.x1)
    return next((each.order for each in nearest), -2)


def _take_sideways(others: list[Direction], box: Box) -> list[Line]:
    lines = []
    for frame, phrases in others:
        inside = [each for each in phrases if contains(box, frame.to_page(each.box))]
        lines += [Line(row, frame, {}) for row in make_rows(inside)]
        taken = set(inside)
        phrases[:] = [each for each in phrases if each not in taken]
    return lines
