"""Gutters: strips of white that run down between phrases.

One starts at a gap between neighbours and grows up and down until text blocks it. Lengths are in em.
"""

from itertools import pairwise
from typing import NamedTuple

from ...model.content import ASCENT
from ...model.limits import Budget
from ..text.phrases import Phrase

NARROW_COLUMN = 9  # a phrase so wide may be a line of text, in a newspaper or on a card
LEVEL = 0.12  # between baselines or edges that are meant to be one
MARKER = 2  # a narrower phrase is a bullet or a number
_NARROWEST = 0.4
_CARD_GAP, _CARD_TOP = 3, 1.7  # at least: between two cards, and from the baseline above to their first
_SAME_ROW = 0.5
_FEWEST_PHRASES = 4  # beside a gutter: two rows


class Gutter(NamedTuple):
    start: int  # with `end`, the phrases beside it
    end: int
    x0: float
    x1: float


def is_text(phrase: Phrase) -> bool:
    return phrase.x1 - phrase.x0 >= NARROW_COLUMN * phrase.size


def find_gutters(phrases: list[Phrase], most_steps: int, budget: Budget) -> tuple[list[Gutter], int]:
    """Also returns the steps that it took. `phrases` are sorted by baseline."""
    found: list[Gutter] = []
    active: list[Gutter] = []
    steps = len(phrases)
    for at, (a, b) in enumerate(pairwise(budget.paced(phrases))):
        if b.x0 < a.x1 and a.x0 < b.x1:
            continue
        if b.order == a.order + 1 and not _may_start_columns(phrases[at - 1], a, b):
            continue
        x0, x1, size = min(a.x1, b.x1), max(a.x0, b.x0), min(a.size, b.size)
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


def _may_start_columns(before: Phrase, a: Phrase, b: Phrase) -> bool:
    """Most neighbours that were drawn one after the other are cells or words, and are not worth following."""
    size = a.size
    if a.x1 - a.x0 < MARKER * size or b.x1 - b.x0 < MARKER * size:
        return False
    texts = is_text(a) + is_text(b)
    if texts == 2 or (texts and LEVEL * size < b.y - a.y < size):
        return True
    return abs(a.y - before.y) > _CARD_TOP * size and max(b.x0 - a.x1, a.x0 - b.x1) > _CARD_GAP * size


def _grown(phrases: list[Phrase], seed: int, x0: float, x1: float, narrowest: float) -> Gutter:
    blockers = []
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
    return Gutter(start, end, x0, x1)
