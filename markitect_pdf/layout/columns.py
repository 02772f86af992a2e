"""Reading order: cut the page at gutters into regions that are each read from top to bottom.

A gutter starts at a gap between neighbouring phrases and grows up and down until text blocks it. The tallest one
that parts columns, and not the cells of a table, gives four parts: above, left, right and below.
"""

from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from .phrases import Phrase

_NARROWEST = 0.6  # em
_PROSE = 9.0  # em: a phrase at least this wide is a line of text, not a cell
_SECTION_GAP = 1.2  # em of white across both columns that may end them
_MARGIN = 0.12  # of the page's height, where headers and footers stand
_STEPS = 100  # for each phrase; it keeps the search linear on pages of scattered words

_by_order = attrgetter("order")


class _Gutter(NamedTuple):
    start: int
    end: int
    x0: float
    x1: float


def regions(phrases: list[Phrase], top: float, bottom: float, right_first: bool) -> list[list[Phrase]]:
    """`phrases` are sorted by baseline, and so is each region."""
    margins = top + _MARGIN * (bottom - top), bottom - _MARGIN * (bottom - top)
    found: list[list[Phrase]] = []
    stack, steps = [phrases], _STEPS * len(phrases)
    while stack:
        items = stack.pop()
        parts = None
        if len(items) > 3 and steps > 0:
            gutters, used = _gutters(items, steps)
            steps -= used
            for gutter in sorted(gutters, key=lambda g: (items[g.start].y - items[g.end - 1].y, g.x0)):
                if parts := _cut(items, gutter, margins, right_first):
                    break
        if parts:
            stack += (part for part in reversed(parts) if part)
        else:
            found.append(items)
    return found


def _gutters(items: list[Phrase], most_steps: int) -> tuple[list[_Gutter], int]:
    found: list[_Gutter] = []
    active: list[_Gutter] = []
    steps = len(items)
    for at, (a, b) in enumerate(pairwise(items)):
        if b.x0 < a.x1 and a.x0 < b.x1:
            continue
        size = a.size if a.size < b.size else b.size
        x0, x1 = (a.x1, b.x0) if a.x1 <= b.x0 else (b.x1, a.x0)
        if x1 - x0 < _NARROWEST * size or b.top - a.y > 0.5 * size:
            continue
        for gutter in active:
            if at < gutter.end and x0 <= gutter.x0 and gutter.x1 <= x1:
                break
        else:
            gutter = _grow(items, at, x0, x1, _NARROWEST * size)
            steps += gutter.end - gutter.start + len(active)
            if steps > most_steps:
                break
            active = [gutter, *(each for each in active if at < each.end)]
            if gutter.end - gutter.start > 3:
                found.append(gutter)
    return found, steps


def _grow(items: list[Phrase], seed: int, x0: float, x1: float, narrowest: float) -> _Gutter:
    ends = []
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
    return _Gutter(start, end, x0, x1)


def _cut(
    items: list[Phrase], gutter: _Gutter, margins: tuple[float, float], right_first: bool
) -> list[list[Phrase]] | None:
    middle = (gutter.x0 + gutter.x1) / 2
    band = items[gutter.start : gutter.end]
    sides = [item.x0 > middle for item in sorted(band, key=_by_order)]
    turns = bytes(sides).count(b"\0\1")
    # A table is drawn row by row, and has no prose on one side: the usual case, settled early.
    if turns > 4 and 4 * turns > min(sum(sides), len(sides) - sum(sides)) / 4 and not _has_prose(band, middle):
        return None
    for start, end in _sections(band, middle, margins, 3 * turns > len(band), right_first):
        part = band[start:end]
        left, right = [item for item in part if item.x0 < middle], [item for item in part if item.x0 > middle]
        if left and right and _are_columns(left, right):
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
    cuts, lowest = [0], band[0].y
    for at, item in enumerate(band):
        if item.y - lowest > (_SECTION_GAP + 0.8) * min(item.size, band[at - 1].size) and at and len(cuts) < 64:
            gap = (item.top - max(lowest, band[at - 1].y)) / min(item.size, band[at - 1].size)
            header = lowest < margins[0] and lowest - band[0].y < 1.5 * item.size
            footer = item.y > margins[1] and band[-1].y - item.y < 1.5 * item.size
            if gap > _SECTION_GAP * (2 if by_line and not (header or footer) else 1):
                second_above = [each.order for each in band[cuts[-1] : at] if (each.x0 > middle) != right_first]
                first_below = [each.order for each in band[at : at + 40] if (each.x0 > middle) == right_first]
                in_rows = second_above and first_below and max(second_above) < first_below[0]
                if header or footer or in_rows:
                    cuts.append(at)
        lowest = item.y
    return sorted(pairwise([*cuts, len(band)]), key=lambda section: section[0] - section[1])


def _shared_baselines(fewer: list[Phrase], more: list[Phrase]) -> float:
    levels = {round(item.y) + step for item in more for step in (-1, 0, 1)}
    return sum(round(item.y) in levels for item in fewer) / len(fewer)


def _prose(side: list[Phrase]) -> list[Phrase]:
    return [item for item in side if item.x1 - item.x0 >= _PROSE * item.size]


def _are_columns(left: list[Phrase], right: list[Phrase]) -> bool:
    fewer, more = (left, right) if len(left) < len(right) else (right, left)
    if more[-1].y - more[0].top < 1.5 * more[0].size and fewer[-1].y - fewer[0].top < 1.5 * fewer[0].size:
        return False
    drawn = sorted(left + right, key=_by_order)
    edge = max(item.x1 for item in left)
    starts = [drawn[0], *(b for a, b in pairwise(drawn) if (a.x1 > edge) != (b.x1 > edge))]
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
