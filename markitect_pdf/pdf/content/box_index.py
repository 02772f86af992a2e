"""Which of many boxes overlap a given one, without a comparison with each."""

from bisect import bisect_left
from collections.abc import Callable, Iterator

from ...model.geometry import Box

_MOST_BITS = 1 << 25  # in the sets of one side; with many boxes, only every so many places has one
_PLAIN_SEARCHES = 16  # through all boxes, which together cost about as much as the index
_MOST_PLAIN_STEPS = 5000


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
            for at in reversed(range(end)):
                self._plain_steps -= 1
                yield at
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
