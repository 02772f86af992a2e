"""Find the stretches of a region's rows whose gaps line up."""

from collections.abc import Iterator
from itertools import pairwise

from ..text import cues
from ..text.phrases import Phrase, is_justified
from .rules import Rule, between

Rows = list[list[Phrase]]
_Gaps = list[tuple[float, float]]

_CELL_GAP = 0.9  # em
_ROW_GAP = 3.3  # em between baselines; more across a rule
_MOST_LONE_ROWS = 8  # between two rows that have several cells


def _gaps(row: list[Phrase]) -> _Gaps:
    if len(row) == 2 and cues.is_marker(row[0].text) and not cues.is_number(row[1].text):
        return []
    return [(a.x1, b.x0) for a, b in pairwise(row) if b.x0 - a.x1 > _CELL_GAP * b.size]


def _open(row: list[Phrase], gaps: _Gaps) -> int:
    """How many of the gaps the row leaves open."""
    if len(row) * len(gaps) > 2500:
        return 0
    return sum([not any(p.x0 < x0 + 2 and p.x1 > x1 - 2 for p in row) for x0, x1 in gaps])


def _follows(above: list[Phrase], row: list[Phrase], level: list[Rule]) -> bool:
    drop, reach = row[0].y - above[0].y, _ROW_GAP * min(row[0].size, above[0].size)
    if drop <= reach or drop > 1.6 * reach:
        return drop <= reach
    return any(rule.start < row[0].x1 and rule.end > row[0].x0 for rule in between(level, above[0].y, row[0].y))


def stretches(rows: Rows, level: list[Rule]) -> Iterator[tuple[int, int, int]]:
    """Of each candidate: where its header starts, where its body starts, and its end."""
    gaps = [[] if len(row) < 2 or is_justified(rows, at) else _gaps(row) for at, row in enumerate(rows)]
    at = 0
    while at < len(rows):
        last = _last_row(rows, gaps, at, level) if gaps[at] and not cues.CAPTION.match(rows[at][0].text) else at
        if last > at:
            first, typical = _first_full_row(rows, gaps, at, last)
            last = _with_wrapped(rows, last, typical)
            yield _with_header(rows, gaps, first, last, typical, level), first, last + 1
        at = last + 1


def _last_row(rows: Rows, gaps: list[_Gaps], first: int, level: list[Rule]) -> int:
    last, known = first, gaps[first]
    for at in range(first + 1, len(rows)):
        row = rows[at]
        if not _follows(rows[at - 1], row, level) or at - last > _MOST_LONE_ROWS or cues.CAPTION.match(row[0].text):
            break
        if gaps[at]:
            shares = any(x0 < end and start < x1 for x0, x1 in gaps[at][:50] for start, end in known[:50])
            if not shares and 2 * _open(row, known) < len(known):
                break
            last, known = at, gaps[at] if len(gaps[at]) >= len(known) else known
        elif row[0].x0 < known[0][0] and (
            _open(row, known) < max(1, len(known) - 1) or row[0].size > 1.25 * rows[last][0].size
        ):
            break
    return last


def _first_full_row(rows: Rows, gaps: list[_Gaps], first: int, last: int) -> tuple[int, _Gaps]:
    """The first row with about as many cells as most have, and the gaps of a typical row."""
    spread = sorted((at for at in range(first, last + 1) if gaps[at]), key=lambda at: (len(gaps[at]), -rows[at][0].x0))
    typical = gaps[spread[len(spread) * 2 // 3]]
    return min(at for at in spread if 2 * len(gaps[at]) > len(typical)), typical


def _is_boxed(rows: Rows, at: int, gaps: _Gaps, level: list[Rule]) -> bool:
    """Does the row stand between two rules as wide as the table?"""
    cell = rows[at][0]
    ceiling = max(cell.y - 2 * cell.size, rows[at - 1][0].y + 0.3 * cell.size if at else -1e9)
    above = [rule for rule in between(level, ceiling, cell.top) if rule.start < gaps[0][0] and rule.end > gaps[-1][1]]
    under = between(level, cell.y, rows[at + 1][0].y)
    return len(cell.text) < 60 and any(abs(a.start - b.start) + abs(a.end - b.end) < 6 for a in above for b in under)


def _with_header(rows: Rows, gaps: list[_Gaps], first: int, last: int, typical: _Gaps, level: list[Rule]) -> int:
    """Go up over rows that have cells, stand over the values, or lie between the table's rules."""
    values = min(each[0][1] for each in gaps[first : last + 1] if len(each) == len(typical))
    start = first
    for at in range(first - 1, max(-1, first - 1 - 2 * _MOST_LONE_ROWS), -1):
        row, cell = rows[at], rows[at][0]
        if (
            not _follows(row, rows[at + 1], level)
            or cell.size > 1.15 * rows[last][0].size
            or cues.CAPTION.match(cell.text)
        ):
            break
        near = rows[at + 1][0].y - cell.y < 2.4 * cell.size
        over_values = cell.x0 > max(typical[0][0], values - 6 * cell.size)
        if gaps[at] and (over_values or 2 * _open(row, typical) >= len(typical)):
            start = at
        elif near and (over_values or _is_boxed(rows, at, typical, level)):
            start = at if at == start - 1 or over_values else start
        elif row[-1].x1 > typical[0][1] or start - at > 3:  # only a label in the first column may stand between
            break
    return start


def _with_wrapped(rows: Rows, last: int, gaps: _Gaps) -> int:
    while last + 1 < len(rows):
        row, above = rows[last + 1], rows[last]
        wraps = row[0].x0 > gaps[0][0] or row[0].text[:1].islower()
        if not wraps or row[0].y - above[0].y > 1.45 * row[0].size or _open(row, gaps) < len(gaps):
            break
        last += 1
    return last
