"""What stands over and under a horizontal rule. Lengths are in em.

Every writer draws a numerator in one go, and so a denominator. Each is therefore a stretch of the drawing order.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from ...model.blocks import maker
from ...model.content import PageContent
from ...model.geometry import Box
from ...model.limits import Budget
from .atoms import SMALLER, STRETCHY, Positioned
from .symbols import CLOSING, FUNCTIONS, MARKS, OPENING

_OVERHANG = 0.35  # by which a slanted letter, or its correction, sticks out
_LEFT_OVERHANG = 0.12
_ROW_PITCH = 0.9  # between the baselines of two rows, at least
_TALLEST = 9.0  # of a numerator or a denominator
_OVERLAP = 0.25
_NEIGHBOURS = 4  # items to each side, among which one is of full size
_THICKEST = 0.2


class Bar(NamedTuple):
    x0: float
    x1: float
    y: float


_new_bar = maker(Bar)


class Bars:
    """A page's thin horizontal rules."""

    def __init__(self, content: PageContent, em: float, budget: Budget) -> None:
        drawing, thickest = content.drawing, _THICKEST * em
        boxes = [*drawing.rules, *content.dashes, *drawing.images]  # a converter from PostScript draws rules as images
        flat = {((top + foot) / 2, x0, x1) for x0, top, x1, foot in boxes if x1 - x0 > foot - top < thickest}
        self._bars = [_new_bar((x0, x1, y)) for y, x0, x1 in sorted(flat)]
        self._heights = [bar.y for bar in self._bars]
        self._budget = budget
        self.used: set[Bar] = set()  # by formulas

    def is_used(self, box: Box) -> bool:
        return (box[0], box[2], (box[1] + box[3]) / 2) in self.used

    def __bool__(self) -> bool:
        return bool(self._bars)

    def between(self, top: float, bottom: float) -> list[Bar]:
        found = self._bars[bisect_right(self._heights, top) : bisect_left(self._heights, bottom)]
        if found:
            self._budget.spend(len(found))
        return found


def covers(bar: Bar, item: Positioned) -> bool:
    slack, middle = _OVERHANG * item.size, (item.x0 + item.x1) / 2
    if not bar.x0 - slack < middle < bar.x1 + slack:
        return False
    is_within = bar.x0 - _LEFT_OVERHANG * item.size < item.x0 and item.x1 < bar.x1 + slack and middle <= bar.x1
    return is_within or item.text[:1] in MARKS or item.text[-1:] in MARKS


def stretch(items: Sequence[Positioned], seed: int, bar: Bar, bars: Sequence[Bar]) -> range:
    """The items around `seed` that are on its side of the bar, and in its row."""

    first, is_under = items[seed], items[seed].y > bar.y

    def is_on_side(item: Positioned) -> bool:
        return (item.y > bar.y) == is_under and covers(bar, item) and abs(item.y - bar.y) < _TALLEST * item.size

    start, end, largest, small = seed, seed, first.size, 0.0
    for step in (-1, 1):
        at, depth, row = seed + step, 0, None  # between delimiters, rows are a matrix
        while 0 <= at < len(items) and is_on_side(item := items[at]):
            if at == seed + step:
                beside = filter(is_on_side, items[max(0, seed - _NEIGHBOURS) : seed + _NEIGHBOURS + 1])
                small = small or SMALLER * max([each.size for each in beside], default=0.0)
                depth, row = step * _nesting(first), first if _is_full(first, small) else None
            last = items[at - step]
            is_larger = item.size * SMALLER > largest
            if is_larger and _is_other_script(item, last, step) and not _is_nested(item, last, bar, bars):
                break
            if _is_full(item, small):
                is_other_row = row and depth <= 0 and abs(item.y - row.y) > _ROW_PITCH * item.size
                if row and is_other_row and not _is_nested(item, row, bar, bars):
                    break
                row = item
            start, end = (at, end) if step < 0 else (start, at)
            largest = item.size if item.size > largest else largest
            at, depth = at + step, depth + step * _nesting(item)
    return range(start, end + 1)


def _nesting(item: Positioned) -> int:
    return (item.text[-1:] in OPENING) - (item.text[:1] in CLOSING)


def _is_full(item: Positioned, small: float) -> bool:
    """Is its baseline that of a row?"""
    return item.size > small and item.text.strip() not in STRETCHY


def _is_other_script(item: Positioned, neighbour: Positioned, step: int) -> bool:
    """A fraction in one script may stand right over or under the other script, which is larger than its parts."""
    text = item.text.strip()
    overlap = item.x1 - neighbour.x0 if step < 0 else neighbour.x1 - item.x0
    may_have_limit = text in STRETCHY or text in FUNCTIONS
    return (
        overlap > _OVERLAP * item.size and abs(item.y - neighbour.y) > 2 * _OVERLAP * item.size and not may_have_limit
    )


def _is_nested(item: Positioned, other: Positioned, bar: Bar, bars: Sequence[Bar]) -> bool:
    """Only a shorter bar between them makes two rows parts of one numerator."""
    top, bottom = sorted((item.y, other.y))
    inner = (each for each in bars if top < each.y < bottom and each.x1 - each.x0 < bar.x1 - bar.x0)
    return any(covers(each, item) or covers(each, other) for each in inner)
