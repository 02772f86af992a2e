"""Where a phrase's words are, and how to cut it between them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from ...model.content import Run
from ..text.phrases import Phrase
from ..text.splitting import phrase_of


def placed_runs(phrase: Phrase) -> Iterator[tuple[Run, int]]:
    """Each run, with the offset in the phrase's text of its first character that is no space."""
    at = 0
    for run in phrase.runs:
        ink = run.text.strip()
        at = phrase.text.index(ink, at)
        yield run, at
        at += len(ink)


def cut_at(phrase: Phrase, offsets: list[int]) -> list[Phrase]:
    """The parts of a phrase, cut at these offsets of its text."""
    parts: list[list[Run]] = [[] for _ in range(len(offsets) + 1)]
    for run, start in placed_runs(phrase):
        ink = run.text.strip()
        first, last = bisect_right(offsets, start), bisect_left(offsets, start + len(ink))
        if first >= last:  # whole, it needs no glyph positions
            parts[first].append(run)
            continue
        shift = run.text.index(ink) - start
        bounds = [0, *(offset + shift for offset in offsets[first:last]), len(run.text)]
        for at, (begin, end) in enumerate(pairwise(bounds), first):
            parts[at] += filter(None, [run.cut(begin, end)])
    return [phrase_of(runs, phrase) for runs in parts if runs]
