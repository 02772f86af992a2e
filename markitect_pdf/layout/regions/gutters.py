"""Gutters: strips of white that run down between phrases.

One starts at a gap between neighbours and grows up and down until text blocks it. Lengths are in em.
"""

from itertools import pairwise
from typing import NamedTuple

from ...model.content import ASCENT
from ...model.limits import Budget
from ..text.phrases import Phrase

_NARROWEST = 0.4
PROSE = 9.0  # a phrase at least this wide is a line of text, not a cell
_SAME_ROW = 0.5
_FEWEST_PHRASES = 4  # beside a gutter: two rows


class Gutter(NamedTuple):
    start: int  # with `end`, the phrases beside it
    end: int
    x0: float
    x1: float
    width: float  # where it was first seen


def find_gutters(phrases: list[Phrase], most_steps: int, budget: Budget) -> tuple[list[Gutter], int]:
    """Also returns the steps that it took. `phrases` are sorted by baseline."""
    found: list[Gutter] = []
    active: list[Gutter] = []
    steps = len(phrases)
    for at, (a, b) in enumerate(pairwise(budget.paced(phrases))):
        if b.x0 < a.x1 and a.x0 < b.x1:
            continue
        size = min(a.size, b.size)
        if b.order == a.order + 1 and (a.x1 - a.x0 < PROSE * size or b.x1 - b.x0 < PROSE * size):
            if not 0.1 * size < b.y - a.y < 0.9 * size and not (b.x0 - a.x1 > 6 * size and b.text[0].isalpha()):
                continue
        x0, x1 = min(a.x1, b.x1), max(a.x0, b.x0)
        if x1 - x0 < _NARROWEST * size or b.y - ASCENT * b.size - a.y > _SAME_ROW * size:
            continue
        for gutter in active:
            if at < gutter.end and x0 <= gutter.x0 <= gutter.x1 <= x1:
                break
        else:
            gutter = _grown(phrases, at, x0, x1, _NARROWEST * size)
            steps += gutter.end - gutter.start + len(active)
            budget.check_clock()
            if steps > most_steps:
                break
            active = [each for each in active if at < each.end] + [gutter]
            if gutter.end - gutter.start >= _FEWEST_PHRASES:
                found.append(gutter)
    return found, steps


def _grown(phrases: list[Phrase], seed: int, x0: float, x1: float, narrowest: float) -> Gutter:
    blockers, width = [], x1 - x0
    for indexes, blocker in ((range(seed + 2, len(phrases)), len(phrases)), (range(seed - 1, -1, -1), -1)):
        for at in indexes:
            phrase = phrases[at]
            if phrase.x0 < x1 and phrase.x1 > x0:
                left, right = phrase.x0 - x0, x1 - phrase.x1
                if left < narrowest and right < narrowest:
                    blocker = at
                    break
                x0, x1 = (x0, phrase.x0) if left > right else (phrase.x1, x1)
        blockers.append(blocker)
    below, above = blockers
    start, end = above + 1, below
    # The rest of a blocked row goes with what blocks it.
    while start < end < len(phrases) and phrases[below].y - phrases[end - 1].y < _SAME_ROW * phrases[end - 1].size:
        end -= 1
    while 0 < start < end and phrases[start].y - phrases[above].y < _SAME_ROW * phrases[start].size:
        start += 1
    return Gutter(start, end, x0, x1, width)
