"""Things by the bands of the page that they reach into, since a form may have thousands."""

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
        self._bands: dict[int, dict[T, int]] = {}  # each thing with its place in the order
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
            self._bands.setdefault(band, {})[thing] = self._count

    def remove(self, box: Box, thing: T) -> None:
        for band in self._reached(box):
            del self._bands[band][thing]

    def near(self, box: Box) -> list[T]:
        """In the order in which they were added."""
        found: dict[T, int] = {}
        for band in self._reached(box):
            found.update(self._bands.get(band, ()))
        self._budget.spend(len(found))
        return sorted(found, key=found.__getitem__)
