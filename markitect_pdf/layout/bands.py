"""Things by the bands of the page that they reach into, since a form may have thousands."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from ..model.geometry import Box
from ..model.limits import Budget

_BANDS = 60  # of a page, each about as high as a line
T = TypeVar("T")


class Bands(Generic[T]):
    def __init__(self, things: Iterable[tuple[Box, T]], height: float, budget: Budget) -> None:
        self._scale = _BANDS / height
        self._budget = budget
        self._bands: defaultdict[int, dict[T, tuple[int, Box]]] = defaultdict(dict)  # with its place in the order
        self._count = 0
        for box, thing in things:
            self.add(box, thing)

    def _reached(self, box: Box) -> range:
        top, bottom = box[1] * self._scale, box[3] * self._scale
        first = int(top) if 0 < top < _BANDS else _BANDS * (top > 0)
        return range(first, 1 + (int(bottom) if 0 < bottom < _BANDS else _BANDS * (bottom > 0)))

    def add(self, box: Box, thing: T) -> None:
        self._count += 1
        for band in self._reached(box):
            self._bands[band][thing] = self._count, box

    def remove(self, box: Box, thing: T) -> None:
        for band in self._reached(box):
            del self._bands[band][thing]

    def near(self, box: Box) -> list[T]:
        """At about its height, in the order in which they were added."""
        found = self._in_bands(box)
        return sorted(found, key=found.__getitem__)

    def over(self, box: Box) -> list[T]:
        """Those that overlap it, in the same order."""
        left, top, right, bottom = box
        found = [
            (order, thing)
            for thing, (order, (x0, y0, x1, y1)) in self._in_bands(box).items()
            if x0 < right and left < x1 and y0 < bottom and top < y1
        ]
        return [thing for _, thing in sorted(found)] if found else []

    def _in_bands(self, box: Box) -> dict[T, tuple[int, Box]]:
        found: dict[T, tuple[int, Box]] = {}
        for band in self._reached(box):
            found |= self._bands[band]
        self._budget.spend(len(found))
        return found
