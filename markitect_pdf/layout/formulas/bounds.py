"""How far some runs or atoms reach."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from ...model.blocks import maker


class Placed(Protocol):
    """A run or an atom."""

    text: str
    x0: float
    x1: float
    y: float
    size: float


class Bounds(NamedTuple):
    x0: float
    x1: float
    highest: float  # with `lowest`, of the baselines
    lowest: float
    size: float  # the largest


_new_bounds = maker(Bounds)


def bounds_of(items: Sequence[Placed]) -> Bounds:
    """In one pass, which is several times faster than `min` and `max` for the few items of a formula."""
    first = items[0]
    x0, x1, highest, lowest, size = first.x0, first.x1, first.y, first.y, first.size
    for item in items:
        if item.x0 < x0:
            x0 = item.x0
        if item.x1 > x1:
            x1 = item.x1
        if item.y < highest:
            highest = item.y
        elif item.y > lowest:
            lowest = item.y
        if item.size > size:
            size = item.size
    return _new_bounds((x0, x1, highest, lowest, size))
