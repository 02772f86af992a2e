"""Part the cells that stand so close that they make one phrase.

A narrow gap parts two cells if it is part of a river: a strip of white that runs through the lines.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...lexicon.amounts import CURRENCIES, holds_several_amounts, is_amount
from ...lexicon.numbers import is_marker
from ...model.content import CELL_PADDING
from ...model.patterns import lazy
from ..text.phrases import Phrase
from ..text.splitting import phrase_of
from .candidate import Rows
from .columns import first_full
from .cutting import cut_at, placed_runs
from .table import MOST_COLUMNS

_WIDE_GAP = 0.4  # more than a word space, unless the line is justified
_AT_STOP = 0.25  # between a word's start and a column's, whose heading may be padded a little more
_EXACTLY = 0.03  # no run starts so near a column's start by chance
_HAIR = 0.1  # points
_RIVER = 3  # lines, where none of them shows the columns apart
_MOST_CROSSED = 0.34  # lines that cross a river, such as titles, for each that it parts
_LEADER_END = lazy(rf"(?:[.·…_] ?){{4,}}(?=[-−({CURRENCIES}0-9])")
_WORD_START = re.compile(r"(?<= )[^ ]")
_STARTS_AS_AMOUNT = frozenset("0123456789(-−" + CURRENCIES)

_IS_WIDE, _BETWEEN_AMOUNTS = "it is wider than a space", "it stands between two amounts"
_AFTER_NUMBER = "a number ends closer to the next text than a space would put it"
_EXACT, _NEAR_STOP = "a run starts exactly where other cells do", "a word starts where other cells do"


class _Gap(NamedTuple):
    start: float
    end: float
    phrase: Phrase
    offset: int  # in the phrase's text
    reason: str  # why it may part cells


class _Cover:
    """How many of some stretches hold a place."""

    def __init__(self, stretches: list[tuple[float, float]]) -> None:
        self._starts, self._ends = sorted([start for start, _ in stretches]), sorted([end for _, end in stretches])

    def at(self, x: float) -> int:
        return bisect_right(self._starts, x) - bisect_left(self._ends, x)


class _Stops:
    """Where cells start after an open gap."""

    def __init__(self, pairs: list[tuple[Phrase, Phrase]]) -> None:
        gaps = sorted(dict(sorted([(b.x0, (a.x1 + b.x0) / 2) for a, b in pairs])).items())
        self._stops, self._middles = [stop for stop, _ in gaps], [middle for _, middle in gaps]

    def crossed_by(self, phrase: Phrase) -> list[float]:
        """Those in it whose gap it covers too. A wide cell of a centred column holds its neighbours' starts alone."""
        first, last = bisect_right(self._stops, phrase.x0), bisect_left(self._stops, phrase.x1)
        return [self._stops[at] for at in range(first, last)[:MOST_COLUMNS] if phrase.x0 < self._middles[at]]


def with_tight_cells_parted(rows: Rows) -> Rows:
    rows = [_cut_at_leaders(row) if "...." in row[0].text or ". . ." in row[0].text else row for row in rows]
    pairs = [pair for row in rows for pair in pairwise(row)]
    first = first_full(rows)
    gaps = _all_narrow_gaps(rows, pairs, first)
    if cuts := _in_rivers(gaps, pairs, rows[first:]) if gaps else None:
        rows = [
            [part for each in row for part in (cut_at(each, cuts[each]) if each in cuts else [each])] for row in rows
        ]
    for row in rows:
        _trim_overlaps(row)
    return rows


def _all_narrow_gaps(rows: Rows, pairs: list[tuple[Phrase, Phrase]], first: int) -> list[_Gap]:
    """The lines before the `first` hold headings, which cross the columns' starts by right."""
    every, of_words = _Stops(pairs), _Stops([pair for pair in pairs if pair[1].text[0] not in _STARTS_AS_AMOUNT])
    spaced = []
    for at, row in enumerate(rows):
        for phrase in row:
            if " " in phrase.text:
                amounts = phrase.text[0] in _STARTS_AS_AMOUNT and all(map(is_amount, phrase.text.split()))
                stops = (every if amounts or len(phrase.runs) > 1 else of_words).crossed_by(phrase)
                spaced.append((phrase, stops if at >= first else [], amounts))
    crossings = Counter([stop for _, stops, _ in spaced for stop in stops])
    gaps: list[_Gap] = []
    for phrase, stops, amounts in spaced:
        # Finding the words inside a run costs time, and one word at a column's start would be chance anyway.
        in_runs = (amounts and bool(stops or holds_several_amounts(phrase.text))) or max(
            map(crossings.__getitem__, stops), default=0
        ) > 1
        if in_runs or len(phrase.runs) > 1:
            gaps += _narrow_gaps(phrase, stops, amounts and in_runs, in_runs)
    return gaps


def _cut_at_leaders(row: list[Phrase]) -> list[Phrase]:
    return cut_at(row[0], [found.end() for found in _LEADER_END.finditer(row[0].text)]) + row[1:]


def _trim_overlaps(row: list[Phrase]) -> None:
    """The last glyph of a text that its cell cuts off reaches into the next cell, where it does not show."""
    for at, (a, b) in enumerate(pairwise(row)):
        if b.x0 - _HAIR < a.x1 and a.x0 + b.size < b.x0 > a.x1 - b.size:
            row[at] = phrase_of(a.runs, a)
            row[at].x1 = b.x0 - _HAIR


def _narrow_gaps(phrase: Phrase, stops: list[float], amounts: bool, in_runs: bool) -> Iterator[_Gap]:
    """The gaps of a phrase that may part cells. `stops` are where the cells of other lines start in it."""
    text, size = phrase.text, phrase.size
    for offset, start, end, new_run in _word_gaps(phrase, in_runs):
        miss = min([abs(end - stop) for stop in stops], default=size) / size
        if new_run and miss < _EXACTLY:
            reason = _EXACT
        elif end - start > _WIDE_GAP * size and not (text[offset].islower() and text[offset - 2].isalpha()):
            reason = _IS_WIDE
        elif amounts and text[offset - 2] != ",":
            reason = _BETWEEN_AMOUNTS
        elif new_run and end - start < CELL_PADDING * size and text[offset - 2].isdigit() and _is_undrawn(phrase, end):
            reason = _AFTER_NUMBER
        elif miss < _AT_STOP:
            reason = _NEAR_STOP
        else:
            continue
        if not is_marker(text[:offset].rstrip()) and not text.startswith("..", offset):
            yield _Gap(min(start, end - _HAIR), end, phrase, offset, reason)


def _is_undrawn(phrase: Phrase, end: float) -> bool:
    """Is the gap that ends there between runs of one style, and no space of theirs?"""
    return any(
        b.x0 == end and a.style is b.style and " " not in a.text[-1] + b.text[0] for a, b in pairwise(phrase.runs)
    )


def _word_gaps(phrase: Phrase, in_runs: bool) -> Iterator[tuple[int, float, float, bool]]:
    """Where each word starts in the text, the gap before it, and whether it starts a run."""
    before = phrase.x0
    for run, start in placed_runs(phrase):
        if phrase.text[start - 1] == " ":
            yield start, before, run.x0, True
        before = run.x1
        ink = run.text.strip()
        if in_runs and " " in ink:
            edges = run.edges()[run.text.index(ink) :]
            for word in _WORD_START.finditer(ink):
                at = word.start()
                yield start + at, edges[len(ink[:at].rstrip()) - 1][1], edges[at][0], False


def _in_rivers(gaps: list[_Gap], pairs: list[tuple[Phrase, Phrase]], rows: Rows) -> dict[Phrase, list[int]]:
    """The offsets at which to cut each phrase."""
    at_stop = Counter([round(gap.end) + step for gap in gaps for step in (-1, 0, 1)])
    gaps = [gap for gap in gaps if gap.reason is not _NEAR_STOP or at_stop[round(gap.end)] > 1]  # one may be chance
    opened, narrow = _Cover([(a.x1, max(a.x1, b.x0)) for a, b in pairs]), _Cover([gap[:2] for gap in gaps])
    ink = _Cover([(phrase.x0, phrase.x1) for row in rows for phrase in row])
    cuts: dict[Phrase, list[int]] = {}
    for gap in gaps:
        inset = (gap.end - gap.start) / 8  # a river may run along either side, as the text on the other is ragged
        if any(_is_river(opened.at(x), narrow.at(x), ink.at(x)) for x in (gap.start + inset, gap.end - inset)):
            cuts.setdefault(gap.phrase, []).append(gap.offset)
    return cuts


def _is_river(opened: int, narrow: int, ink: int) -> bool:
    """From how many lines have an open gap, a narrow one and a phrase at one place."""
    return (opened > 0 or narrow >= _RIVER) and ink - narrow <= _MOST_CROSSED * (opened + narrow)
