"""Candidates from white space: the stretches of a region's lines whose gaps line up."""

from collections.abc import Iterator
from itertools import pairwise

from ..text.cues import CAPTION, is_marker
from ..text.phrases import Phrase, is_justified
from .amounts import is_amount
from .candidate import LARGER, Rows
from .rules import Rule, between

_Gaps = list[tuple[float, float]]

_CELL_GAP = 0.9
_ROW_GAP = 3.3  # between baselines
_RULED_ROW_GAP = 5.3  # between baselines that have a rule between them
_HEADER_GAP = 2.4  # between the baselines of a header's lines
_WRAP_PITCH = 1.45  # between the lines of one cell
_MOST_LABELS = 8  # lines with only a label, between two that have several cells
_MOST_LONE_LINES = 30  # of any column
_HEADING_REACH = 6  # by which a heading may start left of the values under it
_LONGEST_TITLE = 60  # characters
_MOST_GAPS = 50  # of a line that are compared


def stretches(rows: Rows, horizontal: list[Rule]) -> Iterator[tuple[int, int, int]]:
    """Of each candidate: where its header starts, where its body starts, and its end."""
    gaps = [[] if len(row) < 2 or is_justified(rows, at) else _gaps(row) for at, row in enumerate(rows)]
    at = 0
    while at < len(rows):
        last = _last_row(rows, gaps, at, horizontal) if gaps[at] and not CAPTION.match(rows[at][0].text) else at
        if last > at:
            first, typical = _first_full_row(rows, gaps, at, last)
            left = min(row[0].x0 for row in rows[first : last + 1])
            while last + 1 < len(rows) and _wraps(rows[last + 1], rows[last], typical, left, horizontal):
                last += 1
            start = _with_header(rows, gaps, first, last, typical, horizontal)
            if start - at > 1:  # what stands above the header may be a table too
                yield from ((at + a, at + b, at + c) for a, b, c in stretches(rows[at:start], horizontal))
            yield start, first, last + 1
        at = last + 1


def _gaps(row: list[Phrase]) -> _Gaps:
    if len(row) == 2 and is_marker(row[0].text) and not is_amount(row[1].text):
        return []
    return [(a.x1, b.x0) for a, b in pairwise(row) if b.x0 - a.x1 > _CELL_GAP * b.size][:_MOST_GAPS]


def _closed(row: list[Phrase], gaps: _Gaps) -> int:
    """How many of the gaps a phrase of the line reaches across."""
    return sum([any(p.x0 < x0 + 2 and p.x1 > x1 - 2 for p in row[:_MOST_GAPS]) for x0, x1 in gaps])


def _is_ruled_off(above: list[Phrase], row: list[Phrase], horizontal: list[Rule]) -> bool:
    return any(rule.start < row[0].x1 and rule.end > row[0].x0 for rule in between(horizontal, above[0].y, row[0].y))


def _why_apart(above: list[Phrase], row: list[Phrase], horizontal: list[Rule]) -> str | None:
    drop = (row[0].y - above[0].y) / min(row[0].size, above[0].size)
    if drop > _RULED_ROW_GAP or (drop > _ROW_GAP and not _is_ruled_off(above, row, horizontal)):
        return "they are too far apart"
    return "one is a caption" if CAPTION.match(row[0].text) or CAPTION.match(above[0].text) else None


def _last_row(rows: Rows, gaps: list[_Gaps], first: int, horizontal: list[Rule]) -> int:
    last, known, labels = first, gaps[first], 0
    for at in range(first + 1, len(rows)):
        row = rows[at]
        if _why_apart(rows[at - 1], row, horizontal) or _why_outside(row, gaps[at], known, rows[last][0].size):
            break
        if gaps[at] and at > last + 1 and _starts_table(row, rows[at - 1], rows[last]):
            break
        if gaps[at]:
            last, known, labels = at, gaps[at] if len(gaps[at]) >= len(known) else known, 0
        labels += not gaps[at] and row[0].x0 < known[0][0]
        if labels > _MOST_LABELS or at - last > _MOST_LONE_LINES:
            break
    return last


def _starts_table(row: list[Phrase], title: list[Phrase], last: list[Phrase]) -> bool:
    """Is it a bold header, under a bold title?"""
    bold = [phrase.runs[0].style.bold for phrase in [*title, *row, last[-1]]]
    return all(bold[:-1]) and not bold[-1] and not any(is_amount(phrase.text) for phrase in row)


def _why_outside(row: list[Phrase], own: _Gaps, known: _Gaps, size: float) -> str | None:
    """Why a line is none of the table whose gaps are `known`."""
    if own:
        shares = any(x0 < end and start < x1 for x0, x1 in own for start, end in known)
        return "its gaps are elsewhere" if not shares and 2 * _closed(row, known) > len(known) else None
    if row[0].x0 >= known[0][0]:
        return None
    if _closed(row, known) > min(1, len(known) - 1):
        return "it runs across the columns"
    return "it is a heading" if row[0].size > LARGER * size else None


def _first_full_row(rows: Rows, gaps: list[_Gaps], first: int, last: int) -> tuple[int, _Gaps]:
    """The first line with about as many cells as most have, and the gaps of a typical one."""
    spread = sorted((at for at in range(first, last + 1) if gaps[at]), key=lambda at: (len(gaps[at]), -rows[at][0].x0))
    typical = gaps[spread[len(spread) * 2 // 3]]
    return min(at for at in spread if 2 * len(gaps[at]) > len(typical)), typical


def _is_boxed(rows: Rows, at: int, gaps: _Gaps, horizontal: list[Rule]) -> bool:
    """Is it a title between two rules as wide as the table?"""
    cell = rows[at][0]
    ceiling = max(cell.y - 2 * cell.size, rows[at - 1][0].y + 0.3 * cell.size if at else -1e9)
    above = [
        rule for rule in between(horizontal, ceiling, cell.top) if rule.start < gaps[0][0] and rule.end > gaps[-1][1]
    ]
    under = between(horizontal, cell.y, rows[at + 1][0].y)
    return len(cell.text) < _LONGEST_TITLE and any(
        abs(a.start - b.start) + abs(a.end - b.end) < 6 for a in above for b in under
    )


def _with_header(rows: Rows, gaps: list[_Gaps], first: int, last: int, typical: _Gaps, horizontal: list[Rule]) -> int:
    """Go up over lines that have cells, stand over the values, or lie between the table's rules."""
    values = min(each[0][1] for each in gaps[first : last + 1] if len(each) == len(typical))
    start, pitch = first, (rows[last][0].y - rows[first][0].y) / max(1, last - first)
    for at in range(first - 1, max(-1, first - 1 - 2 * _MOST_LABELS), -1):
        row, cell = rows[at], rows[at][0]
        if _why_apart(row, rows[at + 1], horizontal) or cell.size > LARGER * rows[last][0].size:
            break
        near = rows[at + 1][0].y - cell.y < _HEADER_GAP * cell.size
        over_values = cell.x0 > max(typical[0][0], values - _HEADING_REACH * cell.size)
        if gaps[at] and not over_values and rows[at + 1][0].y - cell.y > max(_WRAP_PITCH * cell.size, LARGER * pitch):
            break
        if gaps[at] and (over_values or 2 * _closed(row, typical) <= len(typical)):
            start = at
        elif near and (over_values or _is_boxed(rows, at, typical, horizontal)):
            start = at if at == start - 1 or over_values else start
        elif row[-1].x1 > typical[0][1] or start - at > 3:  # only a label in the first column may stand between
            break
    return start


def _wraps(row: list[Phrase], above: list[Phrase], gaps: _Gaps, left: float, horizontal: list[Rule]) -> bool:
    """Does a line after the last that has several cells hold the rest of one?"""
    cell = row[0]
    if (
        cell.y - above[0].y > _WRAP_PITCH * cell.size
        or _why_apart(above, row, horizontal)
        or _is_ruled_off(above, row, horizontal)
    ):
        return False
    indented = cell.x0 > left + cell.size
    if indented and any(abs(phrase.x0 - cell.x0) < 1 for phrase in above):
        return True
    return not _closed(row, gaps) and (indented or cell.text[0].islower() or cell.order < above[-1].order)
