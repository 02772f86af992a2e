"""Which of many boxes overlap a given one, without a comparison with each."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from ...model.geometry import Box

_STEPS = 256  # sets kept for each side


class BoxIndex:
    """The boxes are sorted by each side in turn. Those up to some place are an integer with a bit for each."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        self._stride = len(boxes) // _STEPS + 1
        self._sides = [
            self._sorted([sign * box[side] for box in boxes]) for side, sign in ((0, 1), (1, 1), (2, -1), (3, -1))
        ]

    def _sorted(self, values: list[float]) -> tuple[list[float], list[int]]:
        order = sorted(range(len(values)), key=values.__getitem__)
        bits, sets = bytearray(len(values) // 8 + 1), [0]
        for start in range(0, len(order), self._stride):
            for at in order[start : start + self._stride]:
                bits[at >> 3] |= 1 << (at & 7)
            sets.append(int.from_bytes(bits, "little"))
        return sorted(values), sets

    def near(self, box: Box) -> Iterator[int]:
        """The places of all that overlap it and of a few that come close, last first."""
        found = -1
        for (values, sets), limit in zip(self._sides, (box[2], box[3], -box[0], -box[1]), strict=True):
            found &= sets[-(-bisect_left(values, limit) // self._stride)]
        while found:
            at = found.bit_length() - 1
            found ^= 1 << at
            yield at
