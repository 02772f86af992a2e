"""Stacks: lines that stand closely under each other, as those of one label or card do. Lengths are in em."""

from ...lexicon.numbers import BULLETS
from ...model.geometry import union
from ...model.limits import Budget
from .nearby import clustered
from .phrases import Phrase

_WHITE = 0.6  # between two lines, at most; under or over a much larger one, twice that
_MUCH_LARGER = 1.4
_ALIGNED = 1.0  # between their starts, middles or ends
_MOST_OPEN = 50  # stacks that a line is compared with

Rows = list[list[Phrase]]


def stacks_of(lines: Rows, budget: Budget) -> list[Rows]:
    """`lines` come from the top down. The stacks come in reading order from the left."""
    found: list[Rows] = []
    recent: list[Rows] = []
    for line in budget.paced(lines):
        above = [each for each in recent if _is_under(line, each[-1])]
        if len(above) == 1:
            recent.remove(stack := above[0])
        else:
            found.append(stack := [])
        stack.append(line)
        recent[:] = [*recent[-_MOST_OPEN:], stack]
    placed = [(union([phrase.box for line in each for phrase in line]), each) for each in found]
    return [stack for _, own in clustered(placed, 0, 0, budget) for stack in own]


def _is_under(line: list[Phrase], above: list[Phrase]) -> bool:
    a, b = above[0], line[0]
    if line[-1].x1 < a.x0 or above[-1].x1 < b.x0 or b.middle < a.y:
        return False
    small, large = sorted((a.size, b.size))
    hangs = len(a.runs) > 1 and a.runs[0].text[0] in BULLETS and b.text[0] not in BULLETS
    left, right = b.x0 - (a.runs[1].x0 if hangs else a.x0), line[-1].x1 - above[-1].x1
    is_close = b.top - a.box[3] < _WHITE * small * (1 + (large > _MUCH_LARGER * small))
    return is_close and min(abs(left), abs(right), abs(left + right) / 2) < _ALIGNED * large
