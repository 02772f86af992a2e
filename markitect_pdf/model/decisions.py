"""How layout decides. It takes named measures, adds up the weights of those that hold, and says yes to a sum above 0.

The heaviest measure on the winning side is the reason, and the sum is the margin. Weights are whole numbers, so that
their sums are the same in every Python.
"""

from collections.abc import Iterable
from enum import Enum
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

CERTAIN = 100  # the weight of what no other measure can outweigh


class Reason(Enum):
    """Each decision lists its measures in a subclass: `INDENTED = 3, "is indented"`. Only the view reads the words."""

    def __init__(self, weight: int, words: str) -> None:
        self.weight = weight
        self.words = words

    __hash__ = object.__hash__  # Enum's own is written in Python


class Default(Reason):
    NOTHING = 0, "nothing speaks for it"


class Decision(NamedTuple):
    """It is true if the answer is yes."""

    reason: Reason
    margin: int

    def __bool__(self) -> bool:
        return self.margin > 0

    def __str__(self) -> str:
        return f"{self.reason.words} ({self.margin:+})"


Measures = dict[Reason, object]

NO = Decision(Default.NOTHING, 0)
_weight = attrgetter("weight")
_new = tuple.__new__  # twice as fast as calling the class


def weigh(measures: Measures) -> Decision:
    """A measure holds if its value is true."""
    return weigh_held(compress(measures, measures.values()))


def weigh_held(measures: Iterable[Reason]) -> Decision:
    if not (held := sorted(measures, key=_weight)):
        return NO
    margin = sum(map(_weight, held))
    return _new(Decision, (held[-1] if margin > 0 else held[0], margin))


def because(reason: Reason) -> Decision:
    """A decision with one measure, or one that is so plain that the others are not taken."""
    return _new(Decision, (reason, reason.weight))
