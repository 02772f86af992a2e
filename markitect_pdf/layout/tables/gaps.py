"""Part the cells that stand so close that they make one phrase.

A narrow gap parts two cells if it is part of a river: a strip of white that runs through the lines.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

from ...lexicon.amounts import CURRENCIES, holds_several_amounts, is_amount
from ...lexicon.numbers import LEADER, is_marker
from ...model.content import CELL_PADDING, Run
from ..text.phrases import Phrase
from ..text.splitting import phrase_of
from .columns import first_full
from .table import FLUSH, MOST_COLUMNS, Rows

_WIDE_GAP = 0.4  # more than a word space, unless the line is justified
_AT_STOP = 0.25  # between a word's start and a column's, whose heading may be padded a little more
_EXACTLY = 0.03  # no run starts so near a column's start by chance
_HAIR = 0.01
_RIVER = 3  # lines, where none of them shows the columns apart
_MOST_CROSSED = 0.34  # lines that cross a river, such as titles, for each that it parts
_WORD_START = re.compile(r"(?<= )[^ ]")
_STARTS_AS_AMOUNT = frozenset("0123456789(-−" + CURRENCIES)


class _Gap(NamedTuple):
    start: float
    end: float
    phrase: Phrase
    offset: int  # in the phrase's text
    is_weak: bool  # only that a word starts near where other cells do speaks for it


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
        if first >= last:
            return []
        return [self._stops[at] for at in range(first, last)[:MOST_COLUMNS] if phrase.x0 < self._middles[at]]


def with_tight_cells_parted(rows: Rows, ruled: list[float], em: float) -> Rows:
    """`ruled` are the places of vertical rules. Where they part all the text, they leave no boundary to be found."""
    pairs = [pair for row in rows for pair in pairwise(row)]
    are_ruled = ruled and all(bisect_right(ruled, a.x0) < bisect_right(ruled, b.x0) for a, b in pairs)
    if are_ruled and not holds_several_amounts("\n".join([phrase.text for row in rows for phrase in row])):
        return rows
    if any("...." in row[0].text or ". . ." in row[0].text for row in rows):
        rows = list(map(_cut_at_leaders, rows))
        pairs = [pair for row in rows for pair in pairwise(row)]
    first = first_full(rows)
    gaps = _all_narrow_gaps(rows, pairs, first)
    if cuts := _in_rivers(gaps, pairs, rows[first:], FLUSH * em) if gaps else None:
        rows = [
            [part for each in row for part in (cut_at(each, cuts[each]) if each in cuts else [each])] for row in rows
        ]
    for row in rows if any(b.x0 - a.x1 < _HAIR * b.size for a, b in pairs) else ():
        _trim_overlaps(row)
    return rows


def _all_narrow_gaps(rows: Rows, pairs: list[tuple[Phrase, Phrase]], first: int) -> list[_Gap]:
    """The lines before the `first` hold headings, which cross the columns' starts by right."""
    every, of_words = _Stops(pairs), _Stops([pair for pair in pairs if pair[1].text[0] not in _STARTS_AS_AMOUNT])
    spaced = []
    for at, row in enumerate(rows):
        for phrase in row:
            if " " in (text := phrase.text):
                amounts = text[0] in _STARTS_AS_AMOUNT and all(map(is_amount, text.split()))
                has_runs = len(phrase.runs) > 1
                stops = (every if amounts or has_runs else of_words).crossed_by(phrase) if at >= first else []
                if stops or amounts or (has_runs and _has_odd_gap(phrase)):
                    spaced.append((phrase, stops, amounts))
    crossings = Counter([stop for _, stops, _ in spaced for stop in stops])
    gaps: list[_Gap] = []
    for phrase, stops, amounts in spaced:
        # Finding the words inside a run costs time, and one word at a column's start would be chance anyway.
        amounts = amounts and bool(stops or holds_several_amounts(phrase.text))
        in_runs = amounts or any(crossings[stop] > 1 for stop in stops)
        if in_runs or len(phrase.runs) > 1:
            gaps += _narrow_gaps(phrase, stops, amounts, in_runs)
    return gaps


def _has_odd_gap(phrase: Phrase) -> bool:
    """Is one between its runs wide, or after a number?"""
    wide = _WIDE_GAP * phrase.size
    return any(b.x0 - a.x1 > wide or a.text[-1].isdigit() for a, b in pairwise(phrase.runs))


def _cut_at_leaders(row: list[Phrase]) -> list[Phrase]:
    text = row[0].text
    ends = [found.end() for found in LEADER.finditer(text)]
    return cut_at(row[0], [end for end in ends if text[end : end + 1] in _STARTS_AS_AMOUNT]) + row[1:]


def _trim_overlaps(row: list[Phrase]) -> None:
    """The last glyph of a text that its cell cuts off reaches into the next cell, where it does not show."""
    for at, (a, b) in enumerate(pairwise(row)):
        if b.x0 - _HAIR * b.size < a.x1 and a.x0 + b.size < b.x0 > a.x1 - b.size:
            row[at] = phrase_of(a.runs, a)
            row[at].x1 = b.x0 - _HAIR * b.size


def _narrow_gaps(phrase: Phrase, stops: list[float], amounts: bool, in_runs: bool) -> Iterator[_Gap]:
    """The gaps of a phrase that may part cells. `stops` are where the cells of other lines start in it."""
    text, size = phrase.text, phrase.size
    for offset, start, end, new_run in _word_gaps(phrase, in_runs):
        miss = min([abs(end - stop) for stop in stops]) / size if stops else inf
        width, before, after = (end - start) / size, text[offset - 2], text[offset]
        is_plain = (
            (new_run and miss < _EXACTLY)
            or (width > _WIDE_GAP and not (before.isalpha() and after.isalpha() and not after.isupper()))
            or (amounts and before != ",")
            or (new_run and width < CELL_PADDING and before.isdigit() and _is_undrawn(phrase, end))  # a spreadsheet's
        )
        if (
            (is_plain or miss < _AT_STOP)
            and not is_marker(text[:offset].rstrip())
            and not text.startswith("..", offset)
        ):
            yield _Gap(min(start, end - _HAIR * size), end, phrase, offset, not is_plain)


def _is_undrawn(phrase: Phrase, end: float) -> bool:
    """Is the gap that ends there between runs of one style, and no space of theirs?"""
    return any(
        b.x0 == end and a.style is b.style and " " not in a.text[-1] + b.text[0] for a, b in pairwise(phrase.runs)
    )


def _word_gaps(phrase: Phrase, in_runs: bool) -> Iterator[tuple[int, float, float, bool]]:
    """Where each word starts in the text, the gap before it, and whether it starts a run."""
    before = phrase.x0
    for run, start in _placed_runs(phrase):
        if phrase.text[start - 1] == " ":
            yield start, before, run.x0, True
        before = run.x1
        ink = run.text.strip()
        if in_runs and " " in ink:
            edges = run.edges()[run.text.index(ink) :]
            for word in _WORD_START.finditer(ink):
                at = word.start()
                yield start + at, edges[len(ink[:at].rstrip()) - 1][1], edges[at][0], False


def _in_rivers(
    gaps: list[_Gap], pairs: list[tuple[Phrase, Phrase]], rows: Rows, step: float
) -> dict[Phrase, list[int]]:
    """The offsets at which to cut each phrase."""
    at_stop = Counter([round(gap.end / step) + off for gap in gaps for off in (-1, 0, 1)])
    gaps = [gap for gap in gaps if not gap.is_weak or at_stop[round(gap.end / step)] > 1]  # one may be chance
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


def _placed_runs(phrase: Phrase) -> Iterator[tuple[Run, int]]:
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
    for run, start in _placed_runs(phrase):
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
