"""How a table's body is set as a whole. That decides which evidence counts when its lines are joined to rows."""

from collections import Counter
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from .table import Area, Lines

_RULED_BANDS = 3  # with fewer, rules only set off the totals
_FULLEST_BAND = 0.6  # of the lines, where two bands of a lattice are rows
_GROUPED = 2  # entries that share their band with another: the rules then set off groups and totals
_DOWNWARDS = 0.8  # of the returns to the left, where rows are drawn in turn


class Habits(NamedTuple):
    ruled: bool  # a band is a row, as a rule
    by_rows: bool  # it was drawn one row after the other
    by_cells: bool  # and some wrapped cell was finished before the next began
    amounts_last: bool  # amounts stand on the last line of their entry
    row_pitch: float  # points


def habits_of(lines: Lines, bands: list[int], has_verticals: bool) -> Habits:
    sizes = Counter(bands).values()
    ruled = len(sizes) >= _RULED_BANDS or (has_verticals and max(sizes) < _FULLEST_BAND * len(lines))
    entries = Counter([band for band, line in zip(bands, lines, strict=True) if not line[0].column and line[-1].amount])
    ruled = ruled and entries.total() - len(entries) < _GROUPED
    drawn = sorted([area for line in lines for area in line], key=attrgetter("order"))
    starts = [drawn[0], *(b for a, b in pairwise(drawn) if b.column < a.column)]
    if len(starts) > 1:
        by_rows = sum([b.y > a.y for a, b in pairwise(starts)]) > _DOWNWARDS * (len(starts) - 1)
    else:  # one row of tall cells, or a table that was drawn column by column
        by_rows = has_verticals
    by_cells = any(map(_goes_back_up, drawn, drawn[1:], drawn[2:]))
    pitches = sorted([b[0].y - a[0].y for a, b in pairwise(lines)])
    return Habits(ruled, by_rows, by_cells, _has_amounts_last(lines), pitches[len(pitches) * 4 // 5])


def _goes_back_up(first: Area, second: Area, following: Area) -> bool:
    """Were two lines of a cell drawn, and then a cell further right and higher up?"""
    return first.column == second.column < following.column and following.y < second.y - second.size / 2


def _has_amounts_last(lines: Lines) -> bool:
    """Do more entries start without their amounts than end without them? An entry starts with a date or a number."""
    late = early = 0
    for line, below in pairwise(lines):
        if not line[-1].amount:
            late += len(line) > 1 and line[0].column == 0 < below[0].column
            early += below[0].column == 0 < line[0].column
    return late > early and lines[-1][-1].amount
