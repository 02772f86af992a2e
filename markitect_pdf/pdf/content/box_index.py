"""Which of many boxes overlap a given one, without a comparison with each."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

from ...model.content import Run
from ...model.geometry import Box, overlaps

_MOST_BITS = 1 << 25  # in the sets of one side; with many boxes, only every so many places has one
_PLAIN_SEARCHES = 32  # through all boxes, which together cost about as much as the index
_MOST_PLAIN_STEPS = 20_000
_BELOW = 2  # points by which a cover may end above the baseline


class BoxIndex:
    """The boxes are sorted by each side in turn. Those up to some place are an integer with a bit for each.

    Most pages ask little, so neither boxes nor index are made until plain searches have cost as much.
    """

    def __init__(self, count: int, box_at: Callable[[int], Box]) -> None:
        self._count = count
        self._box_at = box_at
        self._stride = count * count // _MOST_BITS + 1
        self._plain_steps = min(_PLAIN_SEARCHES * count, _MOST_PLAIN_STEPS)
        self._sides: list[tuple[list[float], list[int]]] = []

    def near(self, box: Box, end: int) -> Iterator[int]:
        """The places before `end` of all that overlap it and of some that do not, last first."""
        if self._plain_steps >= 0:
            box_at, (left, top, right, bottom) = self._box_at, box
            for at in reversed(range(end)):
                x0, y0, x1, y1 = box_at(at)
                if y0 < bottom and top < y1 and x0 < right and left < x1:
                    self._plain_steps -= end - at
                    yield (end := at)
            self._plain_steps -= end
            return
        if not self._sides:
            boxes = list(map(self._box_at, range(self._count)))
            signed_sides = (0, 1), (1, 1), (2, -1), (3, -1)
            self._sides = [self._sorted([sign * each[side] for each in boxes]) for side, sign in signed_sides]
        found = (1 << end) - 1
        for (values, sets), limit in zip(self._sides, (box[2], box[3], -box[0], -box[1]), strict=True):
            found &= sets[-(-bisect_left(values, limit) // self._stride)]
        while found:
            at = found.bit_length() - 1
            found ^= 1 << at
            yield at

    def _sorted(self, values: list[float]) -> tuple[list[float], list[int]]:
        order = sorted(range(len(values)), key=values.__getitem__)
        bits, sets = bytearray(len(values) // 8 + 1), [0]
        for start in range(0, len(order), self._stride):
            for at in order[start : start + self._stride]:
                bits[at >> 3] |= 1 << (at & 7)
            sets.append(int.from_bytes(bits, "little"))
        return sorted(values), sets


class RunIndex:
    """Which runs a box may lie on. Level ones are sought by their baselines, which needs no box for each."""

    def __init__(self, runs: list[Run], turned: dict[int, Box], most_steps: int) -> None:
        self._runs = runs
        self._order = [at for at in range(len(runs)) if at not in turned] if turned else list(range(len(runs)))
        heights = [run.y for run in runs]
        self._order.sort(key=heights.__getitem__)
        self._heights = list(map(heights.__getitem__, self._order))
        self._turned = list(turned.items())
        self._turned_index = BoxIndex(len(turned), list(turned.values()).__getitem__)
        self._steps_left = most_steps

    def under(self, box: Box) -> list[int] | None:
        """Their places. None once the searches have cost too much, when any run may be there."""
        if self._steps_left < 0:
            return None
        runs, turned, (left, top, right, bottom) = self._runs, self._turned, box
        near = self._order[bisect_left(self._heights, top) : bisect_right(self._heights, bottom + _BELOW)]
        found = [at for at in near if left < runs[at].x1 and runs[at].x0 < right]
        self._steps_left -= len(near)
        for place in self._turned_index.near(box, len(turned)) if turned else ():
            self._steps_left -= 1
            if overlaps(turned[place][1], box):
                found.append(turned[place][0])
        return found
