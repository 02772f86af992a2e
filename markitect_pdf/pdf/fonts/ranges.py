"""A map over ranges of codes that never expands them, so a range of four billion costs as much as one of four."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from ...model.limits import Budget

Value = TypeVar("Value")


class RangeMap(Generic[Value]):
    """Ranges are filed under their high bytes. Where they overlap, the narrower kind and then the later one wins."""

    __slots__ = ("_budget", "_narrow", "_wide")

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._narrow: dict[int, list[tuple[int, int, Value]]] = {}
        self._wide: list[tuple[int, int, Value]] = []

    def add(self, low: int, high: int, value: Value) -> None:
        if high >> 8 == low >> 8:
            self._narrow.setdefault(low >> 8, []).append((low, high, value))
        elif (high >> 8) - (low >> 8) > 1:
            self._wide.append((low, high, value))
        else:
            for page in range(low >> 8, (high >> 8) + 1):
                self._narrow.setdefault(page, []).append((low, high, value))

    def starts(self) -> Iterator[int]:
        return (low for ranges in self._narrow.values() for low, _, _ in ranges)

    def find(self, code: int) -> tuple[int, Value] | None:
        """How far into its range the code is, and the range's value."""
        for ranges in (self._narrow.get(code >> 8, ()), self._wide):
            if len(ranges) > 256:
                self._budget.spend(len(ranges) >> 3)
            for low, high, value in reversed(ranges):
                if low <= code <= high:
                    return code - low, value
        return None
