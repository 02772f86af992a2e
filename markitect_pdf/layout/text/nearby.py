"""What is near a box: the text there, or the graphics. Each search is charged to the budget."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Generic, TypeVar

from ...model.content import Run
from ...model.geometry import Box, union
from ...model.limits import Budget
from .phrases import MIDDLE, Phrase, by_size, by_y

_TALL_ONES = 16  # one box in so many is too tall to be found by its top, and is looked at in every search
_FEW = 8  # so many take as long to look at as an operator does to run
Text = TypeVar("Text", Phrase, Run)
Thing = TypeVar("Thing")


class TextIndex(Generic[Text]):
    """Phrases or runs, each of which lies along the middle of its small letters. They are found from the top down."""

    def __init__(self, every: list[Text], budget: Budget) -> None:
        """`every` is sorted by baseline. It is not copied, so `replace` changes the caller's list."""
        self.every: list[Text] = every
        self._baselines = list(map(by_y, every))
        self._budget = budget
        self.largest: float = max(map(by_size, every), default=0.0)

    def between(self, top: float, bottom: float) -> list[Text]:
        start = bisect_left(self._baselines, top)
        end = bisect_right(self._baselines, bottom + MIDDLE * self.largest, start)
        if start == end:
            return []
        if end - start >= _FEW:
            self._budget.spend((end - start) // _FEW)
        return [each for each in self.every[start:end] if top <= each.y - MIDDLE * each.size <= bottom]

    def over(self, box: Box) -> list[Text]:
        """Those that reach into it."""
        x0, top, x1, bottom = box
        return [each for each in self.between(top, bottom) if each.x0 < x1 and x0 < each.x1]

    def within(self, box: Box) -> list[Text]:
        """Those whose centre is in it."""
        left, right = 2 * box[0], 2 * box[2]
        return [each for each in self.between(box[1], box[3]) if left < each.x0 + each.x1 < right]

    def replace(self, old: Iterable[Text], new: Iterable[Text]) -> None:
        for each in old:
            at = self.every.index(each, bisect_left(self._baselines, each.y))
            del self.every[at], self._baselines[at]
        for each in new:
            at = bisect_right(self._baselines, each.y)
            self.every.insert(at, each)
            self._baselines.insert(at, each.y)


class AreaIndex(Generic[Thing]):
    """Things by their boxes, since a form may have thousands."""

    def __init__(self, placed: Iterable[tuple[Box, Thing]], budget: Budget) -> None:
        every = sorted(placed, key=lambda each: each[0][1])
        heights = sorted([box[3] - box[1] for box, _ in every])
        self._reach = reach = heights[-1 - len(heights) // _TALL_ONES] if every else 0.0
        self._low = [each for each in every if each[0][3] - each[0][1] <= reach]
        self._tall = [each for each in every if each[0][3] - each[0][1] > reach]
        self._tops = [box[1] for box, _ in self._low]
        self._budget = budget

    def over(self, box: Box) -> list[Thing]:
        """Those that overlap it."""
        left, top, right, bottom = box
        near = self._low[bisect_left(self._tops, top - self._reach) : bisect_left(self._tops, bottom)] + self._tall
        self._budget.spend(1 + len(near) // _FEW)
        return [thing for (x0, y0, x1, y1), thing in near if x0 < right and left < x1 and y0 < bottom and top < y1]


def index_of(boxes: list[Box], budget: Budget) -> AreaIndex[Box]:
    return AreaIndex(zip(boxes, boxes, strict=True), budget)


def clustered(
    placed: list[tuple[Box, Thing]], across: float, down: float, budget: Budget
) -> list[tuple[Box, list[Thing]]]:
    """The things that no strip of white wider than `across`, or higher than `down`, parts. Each has its given order."""
    if len(placed) < 2:
        return [(box, [thing]) for box, thing in placed]
    found = []
    boxes = [box for box, _ in placed]
    starts, ends = [[box[side] for box in boxes] for side in (0, 1)], [[box[side] for box in boxes] for side in (2, 3)]
    uncut = [(list(range(len(placed))), 1, False)]  # with the axis, and whether the other is done
    while uncut:
        group, axis, is_last = uncut.pop()
        if len(group) == 1:
            found.append((boxes[group[0]], [placed[group[0]][1]]))
            continue
        budget.spend(len(group) >> 2)
        parts = _cut(group, starts[axis], ends[axis], down if axis else across)
        if len(parts) > 1 or not is_last:
            uncut += [(part, 1 - axis, True) for part in reversed(parts)]
        else:
            group.sort()
            found.append((union([boxes[at] for at in group]), [placed[at][1] for at in group]))
    return found


def _cut(group: list[int], starts: list[float], ends: list[float], gap: float) -> list[list[int]]:
    group.sort(key=starts.__getitem__)
    parts, reach = [[group[0]]], ends[group[0]]
    for at in group[1:]:
        if starts[at] - reach >= gap:
            parts.append([at])
        else:
            parts[-1].append(at)
        if ends[at] > reach:
            reach = ends[at]
    return parts
