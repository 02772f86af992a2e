"""Reading order: cut the page at gutters into regions that are each read from top to bottom.

The tallest gutter that parts columns, and not the cells of a table, gives four parts: above, left, right and below.
Each is then cut in the same way. Lengths are in em.
"""

from bisect import bisect_right
from itertools import pairwise

from ...lexicon.sentences import ends_sentence
from ...model.clues import Clue, Clues
from ...model.decisions import NO, Decision, Reason, weigh
from ...model.limits import Budget
from ..text.frames import Frame
from ..text.lines import same_size
from ..text.phrases import WRAP_PITCH, Phrase
from .gutters import LEVEL, Gutter, find_gutters, is_text
from .sides import HEADING, LINE_PITCH, are_columns, by_order, is_plain_table

_WHITE, _WIDE_WHITE = 1.2, 2.4  # across both columns: what may end them, and more than parts two paragraphs
_ONE_ROW = 1.5  # of height
_MARGIN = 0.12  # of the page's height, where headers and footers stand
_LINE_TURN = 3  # phrases at most to each change from left to right, where lines are painted across
_NEXT_LINES = 3  # below a region's last, within which its text may go on
_FEWEST_PHRASES = 3  # of a section: two lines, and one beside them
_MOST_SECTIONS = 200
_LOOK_AHEAD = 40  # phrases below white, among which each side's first is sought; and regions below a region
# Steps for each of so many phrases at most. That keeps the search linear on pages of scattered words.
_STEPS, _CROWD = 40, 10_000


class ColumnsEnd(Reason):
    """Does white across both columns end them?"""

    FLOWS_PAST = -3, "columns flow past white"
    FOOTER = 12, "a footer is under it"
    HEADER = 5, "a header is over it"
    SECOND_ALONE = 5, "only the second column is over it, as a wide figure's caption may be"
    WIDE = 2, "it is wider than between paragraphs"
    TITLE = 2, "a title stands over it, with nothing beside it"
    LEVEL_START = 2, "both columns start again on one line"
    FIRST_GOES_ON = -2, "the first column's text goes on under it, beside a few short lines"
    OWN_TITLES = -6, "each column has its title over it"
    IN_FLOAT = -4, "it is inside a figure or a table"
    DRAWN_IN_ROWS = 5, "all that is over it was drawn first"
    DRAWN_OTHERWISE = -1, "the columns were drawn past it"
    DRAWN_WITH_SECOND = -11, "the second column was drawn past it in one go"


class Flow(Reason):
    """Does the text of one region go on in another?"""

    APART = -4, "they are two regions"
    NEXT_LINE = 3, "it starts on the next line"
    DRAWN_NEXT = 3, "it was drawn next"
    RUNNING_TEXT = 2, "it is running text"
    SENTENCE_ENDS = -4, "a sentence ends before it"
    OTHER_SIZE = -4, "it has another size"


def regions(phrases: list[Phrase], frame: Frame, budget: Budget, clues: Clues | None = None) -> list[list[Phrase]]:
    """`phrases` are sorted by baseline, and so is each region."""
    found: list[list[Phrase]] = []
    stack, steps = [phrases], _STEPS * min(len(phrases), _CROWD)
    while stack:
        region, parts = stack.pop(), None
        if len(region) < steps:
            gutters, used = find_gutters(region, steps, budget)
            steps -= used
            for gutter in sorted(gutters, key=lambda g: (region[g.start].y - region[g.end - 1].y, g.x0)):
                budget.check_clock()
                if parts := _cut(region, gutter, frame, clues):
                    break
        if parts:
            stack += reversed(parts)
        elif region:
            found.append(region)
    return _following_the_flow(found, frame, clues) if len(found) > 2 else found


def _cut(region: list[Phrase], gutter: Gutter, frame: Frame, clues: Clues | None) -> list[list[Phrase]] | None:
    """White across the gutter may part its band in sections. The longest whose sides are columns is cut."""
    band, middle = region[gutter.start : gutter.end], (gutter.x0 + gutter.x1) / 2
    if is_plain_table(band, middle):
        return None
    ends = _ends(band, middle, frame)
    for start, end in sorted(pairwise([0, *ends, len(band)]), key=lambda section: section[0] - section[1]):
        if end - start < _FEWEST_PHRASES:
            break
        first = gutter.start + start + _ends_paragraph_above(region, gutter.start + start)
        section = region[first : gutter.start + end]
        left, right = [each for each in section if each.x0 < middle], [each for each in section if each.x0 > middle]
        if left and right and (decision := are_columns(left, right)):
            if clues is not None:
                seen = [(band[at - 1].y, band[at].top, ends[at]) for at in (start, end) if at in ends]
                for top, foot, why in [(section[0].top, section[-1].y, decision), *seen]:
                    clues.append(Clue("gutter", frame.to_page((gutter.x0, top, gutter.x1, foot)), why))
            columns = [right, left] if frame.right_to_left else [left, right]
            return [region[:first], *columns, region[gutter.start + end :]]
    return None


def _ends_paragraph_above(region: list[Phrase], at: int) -> bool:
    """A short last line leaves the gutter free, but belongs to the text that crosses it."""
    if not 0 < at < len(region) - 1:
        return False
    above, line, after = region[at - 1 : at + 2]
    follows = same_size(line.size, above.size) and abs(line.x0 - above.x0) < line.size
    return follows and line.y - above.y < min(LINE_PITCH * line.size, after.y - line.y)


def _ends(band: list[Phrase], middle: float, frame: Frame) -> dict[int, Decision]:
    """The places in the band before which white ends both columns."""
    gaps = [
        at
        for at, (a, b) in enumerate(pairwise(band), 1)
        if b.y - a.y > b.size and b.top - a.y > _WHITE * min(a.size, b.size)
    ]
    ends: dict[int, Decision] = {}
    start, order_tells = 0, bool(gaps) and not _is_drawn_across(band, middle)
    for at in gaps[:_MOST_SECTIONS]:
        if decision := _ends_columns(band, start, at, middle, frame, order_tells):
            start, ends[at] = at, decision
    return ends


def _is_drawn_across(band: list[Phrase], middle: float) -> bool:
    """Line by line, so that the order of drawing says nothing."""
    drawn = sorted(band, key=by_order)
    turns = bytes([phrase.x0 > middle for phrase in drawn]).count(b"\0\1")
    return _LINE_TURN * turns > len(band) or not any(a.y - b.y > max(a.size, b.size) for a, b in pairwise(drawn))


def _ends_columns(band: list[Phrase], start: int, at: int, middle: float, frame: Frame, order_tells: bool) -> Decision:
    """The columns start at `start`, and the white is before `at`."""
    above, below, margin = band[at - 1], band[at], _MARGIN * (frame.bottom - frame.top)
    second_above = [each for each in band[start:at] if (each.x0 > middle) != frame.right_to_left]
    tops = {(each.x0 > middle) != frame.right_to_left: each for each in reversed(band[at : at + _LOOK_AHEAD])}
    first, second, orders = tops.get(False), tops.get(True), list(map(by_order, second_above))
    is_title, has_two = above.size > HEADING * max(below.size, frame.em), 0 < len(second_above) < at - start
    order_tells, last = order_tells and bool(orders), max(orders, default=0)
    in_rows = first and last < first.order and (not second or first.order < second.order)
    return weigh(
        {
            ColumnsEnd.FLOWS_PAST: True,
            ColumnsEnd.FOOTER: below.y > frame.bottom - margin and band[-1].y - below.y < _ONE_ROW * below.size,
            ColumnsEnd.HEADER: above.y < frame.top + margin and above.y - band[0].y < _ONE_ROW * below.size,
            ColumnsEnd.SECOND_ALONE: len(second_above) == at and first,
            ColumnsEnd.WIDE: below.top - above.y > _WIDE_WHITE * min(above.size, below.size),
            ColumnsEnd.TITLE: is_title and not second_above and at == 1,
            ColumnsEnd.OWN_TITLES: is_title and second and has_two and second_above[-1].size == above.size,
            ColumnsEnd.LEVEL_START: first and second and abs(first.y - second.y) < LEVEL * below.size,
            ColumnsEnd.FIRST_GOES_ON: first and second and _outlasts(band[at : at + _LOOK_AHEAD], first, middle),
            ColumnsEnd.IN_FLOAT: second and second.order in orders,  # its anchors count as drawn at once
            ColumnsEnd.DRAWN_IN_ROWS: order_tells and in_rows,
            ColumnsEnd.DRAWN_OTHERWISE: order_tells and not in_rows,
            ColumnsEnd.DRAWN_WITH_SECOND: order_tells and second and second.order - 1 in orders,
        }
    )


def _outlasts(below: list[Phrase], first: Phrase, middle: float) -> bool:
    """Signatures or a stamp may start level with a paragraph by chance. A table's values go on as its labels do."""
    others = [each for each in below if (each.x0 > middle) != (first.x0 > middle)]
    texts = [each for each in below if is_text(each)]
    return set(texts).isdisjoint(others) and len(texts) > len(others) >= _FEWEST_PHRASES


def _following_the_flow(found: list[list[Phrase]], frame: Frame, clues: Clues | None) -> list[list[Phrase]]:
    """Text that wraps around a figure or a box is cut in parts, which are read in one go."""
    drawn = {region[0].order: at for at, region in enumerate(found)}
    tops = sorted([(region[0].y, at) for at, region in enumerate(found)])
    following: dict[int, int] = {}
    for at, region in enumerate(found):
        last, best = region[-1], NO
        under = bisect_right(tops, (last.y, len(found)))
        near = [other for y, other in tops[under : under + _LOOK_AHEAD] if y - last.y < _NEXT_LINES * last.size]
        for other in [drawn.get(last.order + 1, at), *near] if len(region) > 1 else ():
            flow = _flows_into(region, found[other][0], frame.right_to_left)
            if other != at and flow.margin > best.margin:
                following[at], best = other, flow
        if best and clues is not None:
            clues.append(Clue("gutter", frame.to_page(found[following[at]][0].box), best))
    order: dict[int, None] = {}
    for start in sorted(range(len(found)), key=set(following.values()).__contains__):
        while start not in order:
            order[start] = None
            start = following.get(start, start)
    return [found[at] for at in order]


def _flows_into(region: list[Phrase], first: Phrase, right_first: bool) -> Decision:
    before, last = region[-2:]
    drop = (first.y - last.y) / last.size
    is_under = 0 < drop < _NEXT_LINES and max(first.x0, last.x0) < min(first.x1, last.x1)
    next_column = drop < 0 and (first.x1 < last.x0 if right_first else first.x0 > last.x1)
    if not (is_under or next_column) or before.order == last.order:  # a float ends no text
        return NO
    return weigh(
        {
            Flow.APART: True,
            Flow.NEXT_LINE: 0 < drop < WRAP_PITCH,
            Flow.DRAWN_NEXT: first.order == last.order + 1,
            Flow.RUNNING_TEXT: is_text(first) or is_text(before) or (is_under and first.text[0].islower()),
            Flow.SENTENCE_ENDS: ends_sentence(last.text),
            Flow.OTHER_SIZE: not same_size(first.size, last.size),
        }
    )
