"""Candidates from white space: the stretches of a region's lines whose gaps line up."""

from collections.abc import Iterator
from itertools import pairwise

from ...lexicon.amounts import is_amount
from ...lexicon.labels import label_of
from ...lexicon.numbers import is_marker
from ...model.patterns import lazy
from ..text.phrases import Phrase, is_justified
from .candidate import LARGER, Gaps, Rows, is_list_item
from .next_table import is_bold_header, why_new_table
from .rules import Rule, between
from .table import LOOSEST_WRAP, MOST_HEADER_LINES

_CELL_GAP = 0.9  # more than the space of a loose line, as a rule
_ROW_GAP = 3.3  # between baselines
_RULED_ROW_GAP = 5.3  # between baselines that have a rule between them
_HEADER_GAP = 2.4  # between the baselines of a header's lines
_WRAP_PITCH = 1.45  # between the lines of one cell
_MOST_LABELS = 8  # lines with only a label, between two that have several cells
_MOST_LONE_LINES = 30  # of any column
_LOOSE_HEADER = 3  # lines: so few over the values, if they make no table, may be the header of the next
_MOST_TITLES = 3  # of sections, between the header and the first row
_HEADING_REACH = 6  # by which a heading may start left of the values under it
_MOST_GAPS = 50  # of a line that are compared
_SECTION = lazy(r"[0-9]{1,2}(?:\.[0-9]{1,2})*\.?|[IVX]{1,5}\.?")
_ENDS_OF_PROOFS = ("■", "∎", "□")
_SLACK = 2  # points


def stretches(rows: Rows, horizontal: list[Rule]) -> Iterator[range]:
    """The lines of each candidate."""
    gaps = [[] if len(row) < 2 or is_justified(rows, at) else _gaps(row) for at, row in enumerate(rows)]
    at = done = 0
    while at < len(rows):
        last = _last_row(rows, gaps, at, horizontal) if gaps[at] else at
        if last > at:
            first, typical = _first_full_row(rows, gaps, at, last)
            start = _header_start(rows, gaps, range(first, last + 1), typical, done, horizontal)
            left = min(row[0].x0 for row in rows[first : last + 1])
            while last + 1 < len(rows) and _wraps(rows[last + 1], rows[last], typical, left, horizontal):
                last += 1
            yield from (range(at + each.start, at + each.stop) for each in stretches(rows[at:start], horizontal))
            yield range(start, last + 1)
            is_indented = any(row[0].x1 < left for row in rows[last + 1 : last + 1 + _MOST_TITLES])
            if last - start >= _LOOSE_HEADER or not is_indented:
                done = last + 1
        at = last + 1


def _gaps(row: list[Phrase]) -> Gaps:
    if len(row) == 2 and (row[1].text in _ENDS_OF_PROOFS or (is_marker(row[0].text) and not is_amount(row[1].text))):
        return []
    return [(a.x1, b.x0) for a, b in pairwise(row) if b.x0 - a.x1 > _CELL_GAP * b.size][:_MOST_GAPS]


def _closed(row: list[Phrase], gaps: Gaps) -> int:
    """How many of the gaps a phrase of the line reaches across."""
    return sum([any(p.x0 < x0 + _SLACK and p.x1 > x1 - _SLACK for p in row[:_MOST_GAPS]) for x0, x1 in gaps])


def _is_ruled_off(above: list[Phrase], row: list[Phrase], horizontal: list[Rule]) -> bool:
    return any(rule.start < row[0].x1 and rule.end > row[0].x0 for rule in between(horizontal, above[0].y, row[0].y))


def _why_apart(above: list[Phrase], row: list[Phrase], horizontal: list[Rule]) -> str | None:
    drop = (row[0].y - above[0].y) / min(row[0].size, above[0].size)
    if drop > _RULED_ROW_GAP or (drop > _ROW_GAP and not _is_ruled_off(above, row, horizontal)):
        return "they are too far apart"
    return "one is a caption" if label_of(row[0].text) or label_of(above[0].text) else None


def _last_row(rows: Rows, gaps: list[Gaps], first: int, horizontal: list[Rule]) -> int:
    """The last line with several cells of the table that starts here."""
    last, known, labels = first, gaps[first], 0
    for at in range(first + 1, len(rows)):
        row = rows[at]
        if _why_apart(rows[at - 1], row, horizontal) or _why_outside(row, gaps[at], known, rows[last][0].size):
            break
        if not gaps[at]:
            labels += row[0].x0 < known[0][0]
        elif why_new_table(rows[last : at + 1], gaps[last], gaps[at], labels > 0, horizontal):
            break
        else:
            last, known, labels = at, max(gaps[at], known, key=len), 0
        if labels > _MOST_LABELS or at - last > _MOST_LONE_LINES:
            break
    return last


def _why_outside(row: list[Phrase], own: Gaps, known: Gaps, size: float) -> str | None:
    """Why a line is none of the table whose gaps are `known`."""
    if len(row) == 2 and row[0].size > LARGER * size and _SECTION.fullmatch(row[0].text):
        return "it is a heading with its number"
    if own:
        shares = any(x0 < end and start < x1 for x0, x1 in own for start, end in known)
        return None if shares or 2 * _closed(row, known) <= len(known) else "its gaps are elsewhere"
    if row[0].x0 >= known[0][0]:
        return None
    if _closed(row, known) > min(1, len(known) - 1):
        return "it runs across the columns"
    if is_list_item(row):
        return "it is an item of a list"
    return "it is a heading" if row[0].size > LARGER * size else None


def _first_full_row(rows: Rows, gaps: list[Gaps], first: int, last: int) -> tuple[int, Gaps]:
    """The first line with about as many cells as most have, and the gaps of a typical one."""
    spread = sorted((at for at in range(first, last + 1) if gaps[at]), key=lambda at: (len(gaps[at]), -rows[at][0].x0))
    typical = gaps[spread[len(spread) * 2 // 3]]
    return min(at for at in spread if 2 * len(gaps[at]) > len(typical)), typical


def _header_start(rows: Rows, gaps: list[Gaps], body: range, typical: Gaps, done: int, horizontal: list[Rule]) -> int:
    """Go up over lines that stand over the values, or have cells and the table's pitch. Titles may stand between."""
    start, size, is_titled = body.start, rows[body[-1]][0].size, False
    values = min(gaps[at][0][1] for at in body if len(gaps[at]) >= len(typical))
    pitch = max(_WRAP_PITCH * size, LARGER * (rows[body[-1]][0].y - rows[start][0].y) / max(1, len(body) - 1))
    most_titles = 0 if is_bold_header(rows[start]) and len(gaps[start]) >= len(typical) else _MOST_TITLES
    for at in reversed(range(max(done, start - MOST_HEADER_LINES - _MOST_TITLES), start)):
        row, drop = rows[at], rows[at + 1][0].y - rows[at][0].y
        if _why_apart(row, rows[at + 1], horizontal) or row[0].size > LARGER * size:
            break
        # A heading may start further left if a rule leads from it to the values.
        rules = [
            each
            for each in between(horizontal, row[0].y, rows[start][0].y)
            if typical[0][0] < each.start < values < each.end
        ]
        left = min([values - _HEADING_REACH * size, *(each.start - _SLACK for each in rules)])
        over_values = row[0].x0 > max(typical[0][0], left)
        has_cells = bool(gaps[at]) and 2 * _closed(row, typical) <= len(typical)
        if (gaps[at] or drop < _HEADER_GAP * size) if over_values else (has_cells and drop < pitch and not is_titled):
            start = at
        elif _is_boxed(row[0], rows[at + 1][0], horizontal):
            start, is_titled = at, True
        elif row[-1].x1 > typical[0][1] or start - at > most_titles:
            break
    return start


def _is_boxed(title: Phrase, below: Phrase, horizontal: list[Rule]) -> bool:
    """Does it stand between two rules of one width?"""
    over, under = between(horizontal, title.y - 2 * title.size, title.top), between(horizontal, title.y, below.y)
    return any(abs(a.start - b.start) + abs(a.end - b.end) < 3 * _SLACK for a in over for b in under)


def _wraps(row: list[Phrase], above: list[Phrase], gaps: Gaps, left: float, horizontal: list[Rule]) -> bool:
    """Does a line after the last that has several cells hold the rest of one?"""
    cell = row[0]
    is_inner = cell.x0 > left + cell.size
    over = next((phrase for phrase in above if abs(phrase.x0 - cell.x0) < _SLACK), None)
    is_next = is_inner and over is not None and (cell.order == over.order + 1 or cell.text[0].islower())
    pitch = LOOSEST_WRAP if is_next else _WRAP_PITCH
    if cell.y - above[0].y > pitch * cell.size or _is_ruled_off(above, row, horizontal):
        return False
    if is_inner:
        return over is not None or not _closed(row, gaps)
    return not _closed(row, gaps) and (cell.text[0].islower() or cell.order < above[-1].order)
