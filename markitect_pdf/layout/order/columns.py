"""Reading order: cut the page at gutters into regions that are each read from top to bottom.

A gutter starts at a gap between neighbouring phrases and grows up and down until text blocks it. The tallest one
that parts columns, and not the cells of a table, gives four parts: above, left, right and below.
"""

from itertools import pairwise
from math import inf
from operator import attrgetter
from typing import NamedTuple

from ...model.content import ASCENT
from ...model.limits import Budget
from ..text.cues import ends_sentence
from ..text.frames import Frame
from ..text.phrases import Phrase

_NARROWEST, _NARROW = 0.4, 0.7  # em: a gutter, and one that only prose on both sides makes credible
_PROSE = 9.0  # em: a phrase at least this wide is a line of text, not a cell
_SECTION_GAP = 1.2  # em of white across both columns that may end them
_MARGIN = 0.12  # of the page's height, where headers and footers stand
_MOST_SECTIONS = 200
# Steps for each of so many phrases at most. That keeps the search linear on pages of scattered words.
_STEPS, _CROWD = 40, 10_000

_by_order = attrgetter("order")


class _Gutter(NamedTuple):
    start: int
    end: int
    x0: float
    x1: float
    width: float  # where it was first seen


def regions(phrases: list[Phrase], frame: Frame, budget: Budget) -> list[list[Phrase]]:
    """`phrases` are sorted by baseline, and so is each region."""
    margin = _MARGIN * (frame.bottom - frame.top)
    found: list[list[Phrase]] = []
    stack, steps = [phrases], _STEPS * min(len(phrases), _CROWD)
    while stack:
        items, parts = stack.pop(), None
        if 3 < len(items) < steps:
            gutters, used = _gutters(items, steps, budget)
            steps -= used
            for gutter in sorted(gutters, key=lambda g: (items[g.start].y - items[g.end - 1].y, g.x0)):
                budget.check_clock()
                if parts := _cut(items, gutter, (frame.top + margin, frame.bottom - margin), frame.right_to_left):
                    break
        if parts:
            stack += (part for part in reversed(parts) if part)
        elif items:
            found.append(items)
    return _following_the_flow(found) if len(found) > 2 else found


def _following_the_flow(found: list[list[Phrase]]) -> list[list[Phrase]]:
    """Text that wraps around a figure or a box is cut in parts. Where it was drawn in one go, it is read so."""
    starting = {region[0].order: at for at, region in enumerate(found)}
    following: dict[int, int] = {}
    for at, region in enumerate(found):
        last = region[-1]
        after = starting.get(last.order + 1, at)
        first = found[after][0]
        below = 0 < first.y - last.y < 3 * last.size and first.x0 < last.x1 and last.x0 < first.x1
        next_column = first.y < last.y and first.x0 > last.x1
        if (
            after != at
            and len(region) > 1
            and (below or next_column)
            and abs(first.size - last.size) < 0.05 * last.size
            and _prose([first, region[-2]])
            and not ends_sentence(last.text)
        ):
            following[at] = after
    order: dict[int, None] = {}
    for start in sorted(range(len(found)), key=set(following.values()).__contains__):
        while start not in order:
            order[start] = None
            start = following.get(start, start)
    return [found[at] for at in order]


def _gutters(items: list[Phrase], most_steps: int, budget: Budget) -> tuple[list[_Gutter], int]:
    found: list[_Gutter] = []
    active: list[_Gutter] = []
    steps = len(items)
    for at, (a, b) in enumerate(pairwise(budget.paced(items))):
        if b.x0 < a.x1 and a.x0 < b.x1:
            continue
        size = a.size if a.size < b.size else b.size
        if b.order == a.order + 1 and (a.x1 - a.x0 < _PROSE * size or b.x1 - b.x0 < _PROSE * size):
            continue  # cells, or words: drawn one after the other, and not two lines of prose
        x0, x1 = (a.x1, b.x0) if a.x1 <= b.x0 else (b.x1, a.x0)
        if x1 - x0 < _NARROWEST * size or b.y - ASCENT * b.size - a.y > 0.5 * size:
            continue
        for gutter in active:
            if at < gutter.end and x0 <= gutter.x0 and gutter.x1 <= x1:
                break
        else:
            gutter = _grow(items, at, x0, x1, _NARROWEST * size)
            steps += gutter.end - gutter.start + len(active)
            budget.check_clock()
            if steps > most_steps:
                break
            active = [each for each in active if at < each.end] + [gutter]
            if gutter.end - gutter.start > 3:
                found.append(gutter)
    return found, steps


def _grow(items: list[Phrase], seed: int, x0: float, x1: float, narrowest: float) -> _Gutter:
    ends, width = [], x1 - x0
    for indexes, limit in ((range(seed + 2, len(items)), len(items)), (range(seed - 1, -1, -1), -1)):
        for at in indexes:
            item = items[at]
            if item.x0 < x1 and item.x1 > x0:
                left, right = item.x0 - x0, x1 - item.x1
                if left < narrowest and right < narrowest:
                    limit = at
                    break
                x0, x1 = (x0, item.x0) if left > right else (item.x1, x1)
        ends.append(limit)
    start, end = ends[1] + 1, ends[0]
    # The rest of a blocked row goes with what blocks it.
    while end < len(items) and end > start and items[ends[0]].y - items[end - 1].y < 0.5 * items[end - 1].size:
        end -= 1
    while start and start < end and items[start].y - items[ends[1]].y < 0.5 * items[start].size:
        start += 1
    return _Gutter(start, end, x0, x1, width)


def _cut(
    items: list[Phrase], gutter: _Gutter, margins: tuple[float, float], right_first: bool
) -> list[list[Phrase]] | None:
    middle = (gutter.x0 + gutter.x1) / 2
    band = items[gutter.start : gutter.end]
    sides = bytes([item.x0 > middle for item in sorted(band, key=_by_order)])
    turns, on_right = sides.count(b"\0\1"), sides.count(1)
    # A table is drawn row by row, and has no prose on one side: the usual case, settled early.
    by_row = turns > 4 and 16 * turns > min(on_right, len(band) - on_right)
    if (by_row or gutter.width < _NARROW * band[0].size) and not _has_prose(band, middle):
        return None
    for start, end in _sections(band, middle, margins, 3 * turns > len(band), right_first):
        part = band[start:end]
        left, right = [item for item in part if item.x0 < middle], [item for item in part if item.x0 > middle]
        if left and right and _are_columns(left, right, middle):
            columns = [right, left] if right_first else [left, right]
            return [items[: gutter.start + start], *columns, items[gutter.start + end :]]
    return None


def _has_prose(band: list[Phrase], middle: float) -> bool:
    wide = [item.x0 > middle for item in band if item.x1 - item.x0 >= _PROSE * item.size]
    return 2 <= sum(wide) <= len(wide) - 2


def _sections(
    band: list[Phrase], middle: float, margins: tuple[float, float], by_line: bool, right_first: bool
) -> list[tuple[int, int]]:
    """Part the band at white across both columns, unless the drawing order shows that they flow past it."""
    cuts = [0]
    for at in [at for at, (a, b) in enumerate(pairwise(band), 1) if b.y - a.y > 1.6 * a.size][:_MOST_SECTIONS]:
        above, item = band[at - 1], band[at]
        gap = (item.top - above.y) / (item.size if item.size < above.size else above.size)
        if gap <= _SECTION_GAP:
            continue
        header = above.y < margins[0] and above.y - band[0].y < 1.5 * item.size
        footer = item.y > margins[1] and band[-1].y - item.y < 1.5 * item.size
        if gap > _SECTION_GAP * (2 if by_line and not (header or footer) else 1):
            second_above = [each.order for each in band[cuts[-1] : at] if (each.x0 > middle) != right_first]
            below = {(each.x0 > middle) != right_first: each.order for each in reversed(band[at : at + 40])}
            in_rows = second_above and False in below and max(second_above) < below[False] < below.get(True, inf)
            heads_column = second_above and below.get(True) == max(second_above) + 1
            alone = len(second_above) == at and False in below  # such as the caption of a wide figure
            if in_rows or footer or ((header or alone) and not heads_column):
                cuts.append(at)
    return sorted(pairwise([*cuts, len(band)]), key=lambda section: section[0] - section[1])


def _shared_baselines(fewer: list[Phrase], more: list[Phrase]) -> float:
    levels = {round(item.y) + step for item in more for step in (-1, 0, 1)}
    return sum(round(item.y) in levels for item in fewer) / len(fewer)


def _prose(side: list[Phrase]) -> list[Phrase]:
    return [item for item in side if item.x1 - item.x0 >= _PROSE * item.size]


def _are_columns(left: list[Phrase], right: list[Phrase], middle: float) -> bool:
    fewer, more = (left, right) if len(left) < len(right) else (right, left)
    if more[-1].y - more[0].top < 1.5 * more[0].size and fewer[-1].y - fewer[0].top < 1.5 * fewer[0].size:
        return False
    drawn = sorted(left + right, key=_by_order)
    starts = drawn[:1] + [b for a, b in pairwise(drawn) if (a.x0 > middle) is not (b.x0 > middle)]
    prose = min(len(_prose(left)), len(_prose(right)))
    if len(starts) <= max(3 if len(fewer) > 1 else 2, len(fewer) // 4):  # each side was drawn in one go
        if prose >= 2 or (prose and len(_prose(more)) > 3):
            return True
        if _shared_baselines(fewer, more) < 0.6:
            return len(more) > 2 and (len(fewer) > 1 or not more[0].top < fewer[0].y < more[-1].y)
        words = (sum(sum(map(str.isalpha, item.text)) > 3 for item in side) / len(side) for side in (left, right))
        return len(fewer) >= 6 and min(words) > 0.6
    if prose < 3 or any(_width(_prose(side)) < 0.7 * _width(side) for side in (left, right)):
        return False
    if 3 * len(starts) > 4 * len(fewer):  # painted line by line: columns, if the lines are full and close
        return _flows(left) and _flows(right)
    level = sum(abs(a.y - b.y) < a.size for a, b in pairwise(starts) if a.x0 < b.x0)
    return 3 * level < len(starts)  # cells of one row start at one height


def _width(side: list[Phrase]) -> int:
    return sum([int(item.x1 - item.x0) for item in side])


def _flows(side: list[Phrase]) -> bool:
    x0 = min(item.x0 for item in side)
    width = min(max(item.x1 for item in side) - x0, 2 * _width(side) / len(side))
    close = sum(b.y - a.y < 1.9 * a.size for a, b in pairwise(side))
    return sum(item.x1 - item.x0 > 0.4 * width for item in side) > 0.6 * len(side) and close > 0.6 * (len(side) - 1)
