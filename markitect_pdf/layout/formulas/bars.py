"""What stands over and under a horizontal rule. Lengths are in em.

Every writer draws a numerator in one go, and so a denominator. Each is therefore a stretch of the drawing order.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from ...model.content import PageContent
from ...model.limits import Budget
from .atoms import SMALLER, STRETCHY
from .bounds import Placed
from .symbols import CLOSING, FUNCTIONS, MARKS, OPENING

_OVERHANG = 0.35  # by which a slanted letter, or its correction, sticks out
_LEFT_OVERHANG = 0.12
_ROW_PITCH = 0.9  # between the baselines of two rows, at least
_TALLEST = 9.0  # of a numerator or a denominator
_OVERLAP = 0.25
_NEIGHBOURS = 4  # items to each side, among which one is of full size
_THICKEST = 2.0  # points


class Bar(NamedTuple):
    x0: float
    x1: float
    y: float


class Rules:
    """A page's thin horizontal rules."""

    def __init__(self, content: PageContent, budget: Budget) -> None:
        drawing = content.drawing
        boxes = [*drawing.rules, *content.dashes, *drawing.images]  # a converter from PostScript draws rules as images
        flat = {Bar(x0, x1, (top + foot) / 2) for x0, top, x1, foot in boxes if foot - top < min(_THICKEST, x1 - x0)}
        self._bars = sorted(flat, key=attrgetter("y", "x0", "x1"))
        self._heights = [bar.y for bar in self._bars]
        self._budget = budget

    def __bool__(self) -> bool:
        return bool(self._bars)

    def between(self, top: float, bottom: float) -> list[Bar]:
        found = self._bars[bisect_right(self._heights, top) : bisect_left(self._heights, bottom)]
        if found:
            self._budget.spend(len(found))
        return found


def covers(bar: Bar, item: Placed) -> bool:
    slack, middle = _OVERHANG * item.size, (item.x0 + item.x1) / 2
    if item.text[:1] in MARKS or item.text[-1:] in MARKS:
        return bar.x0 - slack < middle < bar.x1 + slack
    return bar.x0 - _LEFT_OVERHANG * item.size < item.x0 and item.x1 < bar.x1 + slack and middle <= bar.x1


def stretch(items: Sequence[Placed], seed: int, bar: Bar, bars: Sequence[Bar]) -> range:
    """The items around `seed` that are on its side of the bar, and in its row."""

    def is_on_side(item: Placed) -> bool:
        is_near = abs(item.y - bar.y) < _TALLEST * item.size
        return covers(bar, item) and is_near and (item.y > bar.y) == (items[seed].y > bar.y)

    beside = filter(is_on_side, items[max(0, seed - _NEIGHBOURS) : seed + _NEIGHBOURS + 1])
    small = SMALLER * max([each.size for each in beside], default=0.0)
    start, end, largest = seed, seed, items[seed].size
    for step in (-1, 1):
        at, depth = seed + step, step * _nesting(items[seed])  # between delimiters, rows are a matrix
        row = items[seed] if _is_full(items[seed], small) else None
        while 0 <= at < len(items) and is_on_side(item := items[at]):
            last = items[start if step < 0 else end]
            if (
                item.size * SMALLER > largest
                and _is_other_script(item, last, step)
                and not _is_nested(item, last, bar, bars)
            ):
                break
            if _is_full(item, small):
                if (
                    row
                    and depth <= 0
                    and abs(item.y - row.y) > _ROW_PITCH * item.size
                    and not _is_nested(item, row, bar, bars)
                ):
                    break
                row = item
            start, end, largest = min(start, at), max(end, at), max(largest, item.size)
            at, depth = at + step, depth + step * _nesting(item)
    return range(start, end + 1)


def _nesting(item: Placed) -> int:
    return (item.text[-1:] in OPENING) - (item.text[:1] in CLOSING)


def _is_full(item: Placed, small: float) -> bool:
    """Is its baseline that of a row?"""
    return item.size > small and item.text.strip() not in STRETCHY


def _is_other_script(item: Placed, neighbour: Placed, step: int) -> bool:
    """A fraction in one script may stand right over or under the other script, which is larger than its parts."""
    text = item.text.strip()
    overlap = item.x1 - neighbour.x0 if step < 0 else neighbour.x1 - item.x0
    may_have_limit = text in STRETCHY or text in FUNCTIONS
    return (
        overlap > _OVERLAP * item.size and abs(item.y - neighbour.y) > 2 * _OVERLAP * item.size and not may_have_limit
    )


def _is_nested(item: Placed, other: Placed, bar: Bar, bars: Sequence[Bar]) -> bool:
    """Only a shorter bar between them makes two rows parts of one numerator."""
    top, bottom = sorted((item.y, other.y))
    inner = (each for each in bars if top < each.y < bottom and each.x1 - each.x0 < bar.x1 - bar.x0)
    return any(covers(each, item) or covers(each, other) for each in inner)
