"""Find the stretches of a region's rows whose gaps line up."""

from collections.abc import Iterator
from itertools import pairwise

from .. import cues
from ..phrases import Phrase
from .rules import Rule, between

Rows = list[list[Phrase]]
_Gaps = list[tuple[float, float]]

_CELL_GAP = 0.9  # em
_ROW_GAP = 3.3  # em between baselines
_MOST_LONE_ROWS = 8  # between two rows that have several cells


def _gaps(row: list[Phrase]) -> _Gaps:
    if len(row) < 2:
        return []
    gaps = [(a.x1, b.x0) for a, b in pairwise(row) if b.x0 - a.x1 > _CELL_GAP * b.size]
    return (
        []
        if len(row) == 2 and gaps and cues.LONE_MARKER.fullmatch(row[0].text) and not cues.is_figure(row[1].text)
        else gaps
    )


def _open(row: list[Phrase], gaps: _Gaps) -> int:
    """How many of the gaps the row leaves open."""
    return sum(not any(p.x0 < x0 + 2 and p.x1 > x1 - 2 for p in row) for x0, x1 in gaps)


def _is_ruled_off(above: list[Phrase], row: list[Phrase], level: list[Rule]) -> bool:
    return any(rule.start < row[0].x1 and rule.end > row[0].x0 for rule in between(level, above[0].y, row[0].y))


def stretches(rows: Rows, level: list[Rule]) -> Iterator[tuple[int, int]]:
    gaps = list(map(_gaps, rows))
    at = floor = 0
    while at < len(rows):
        if not gaps[at] or cues.CAPTION.match(rows[at][0].text):
            at += 1
            continue
        last = _last_row(rows, gaps, at, level)
        if last > at:
            widest = max(gaps[at : last + 1], key=len)
            start, last = _with_header(rows, at, floor, widest), _with_wrapped(rows, last, widest)
            yield start, last + 1
            floor = last + 1
        at = last + 1


def _last_row(rows: Rows, gaps: list[_Gaps], first: int, level: list[Rule]) -> int:
    last, known = first, gaps[first]
    for at in range(first + 1, len(rows)):
        row, above = rows[at], rows[at - 1]
        reach = _ROW_GAP * (1.6 if _is_ruled_off(above, row, level) else 1) * min(row[0].size, above[0].size)
        if row[0].y - above[0].y > reach or at - last > _MOST_LONE_ROWS or cues.CAPTION.match(row[0].text):
            break
        if gaps[at]:
            if not any(x0 < other[1] and other[0] < x1 for x0, x1 in gaps[at] for other in known) and 2 * _open(
                row, known
            ) < len(known):
                break
            last, known = at, gaps[at] if len(gaps[at]) >= len(known) else known
        elif row[0].x0 < known[0][0] and (
            _open(row, known) < max(1, len(known) - 1) or row[0].size > 1.25 * rows[last][0].size
        ):
            break
    return last


def _with_header(rows: Rows, first: int, floor: int, gaps: _Gaps) -> int:
    """Lines just above that stand clear of the first column are headings of the others."""
    while first > floor:
        row, below = rows[first - 1], rows[first]
        close = below[0].y - row[0].y < 2 * row[0].size and row[0].size < 1.15 * below[0].size
        if not close or row[0].x0 < gaps[0][0] or cues.CAPTION.match(row[0].text):
            break
        first -= 1
    return first


def _with_wrapped(rows: Rows, last: int, gaps: _Gaps) -> int:
    while last + 1 < len(rows):
        row, above = rows[last + 1], rows[last]
        wraps = row[0].x0 > gaps[0][0] or row[0].text[:1].islower()
        if not wraps or row[0].y - above[0].y > 1.45 * row[0].size or _open(row, gaps) < len(gaps):
            break
        last += 1
    return last
