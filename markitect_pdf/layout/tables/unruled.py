"""Candidates from white space: the stretches of a region's lines whose gaps line up."""

from collections.abc import Iterator
from itertools import pairwise

from ...lexicon.amounts import is_amount, is_year
from ...lexicon.labels import TOTAL, label_of
from ...lexicon.numbers import is_item_number, is_marker
from ...lexicon.sentences import continues
from ...model.decisions import Decision, Reason, because, weigh
from ..text.phrases import CELL_GAP, WRAP_PITCH, Phrase, is_bold, is_justified
from .ruled import is_list_item
from .rules import Rule, between
from .table import (
    CLOSE,
    EMPTY_LINE,
    LARGER,
    LOOSEST_WRAP,
    MOST_HEADER_LINES,
    TIGHT,
    Rows,
    are_headings,
    has_centred_cell,
    is_entry,
    titles_entries,
)

_ROW_GAP = 3.3  # between baselines
_RULED_ROW_GAP = 5.3  # between baselines that have a rule between them
_UNEVEN_AIR = 1.35  # times the widest step between rows so far: the next is still in step
_HEADER_GAP = 2.4  # between the baselines of a header's lines, and from its first to its rule
_WHITE_ABOVE = 1.9  # between the baselines of a table's last line and the next one's header, at least
_MOST_LABELS = 8  # lines with only a label, between two that have several cells
_REMARK_LINES, _REMARK_GAP = 5, 2.6  # at most; between its baselines and those of the entries
_MOST_LONE_LINES = 30  # of any column
_LOOSE_HEADER = 3  # lines: so few over the values, if they make no table, may be the header of the next
_MOST_TITLES = 3  # of sections, between the header and the first row
_HEADING_REACH = 6  # by which a heading may start left of the values under it
_SHORT_HEADING = 7  # a heading that wraps stands over a narrow column
_FEW_CELLS, _OVERHANG = 3, 3  # times fewer gaps than the rows have; past their end
_MOST_GAPS = 50  # of a line that are compared
_ENDS_OF_PROOFS = ("■", "∎", "□")
_SLACK = 0.2

_Gaps = list[tuple[float, float]]  # between the cells of a line


class TableEnd(Reason):
    """Does the table end before this line?"""

    FOLLOWS = -3, "it follows a line of the table"
    APART = 4, "it stands far below, or is a caption"
    CROSSES = 4, "it runs across the columns"
    OTHER_HEADER = 4, "it heads other columns, under labels with their values"
    HEADING = 4, "it is a heading"
    LIST_ITEM = 4, "it is an item of a list"
    SECTION = -5, "it is the title of more rows under the same header"
    BOLD_TITLE = 3, "it is bold, under a bold title"
    OVER_VALUES = 3, "bold headings stand over the values, after a row of amounts"
    BOLD_WORDS = 1, "bold words follow a plain row"
    WHITE_ABOVE = 1, "white stands above it"
    OTHER_COLUMNS = 1, "it has other columns"
    ON_RULE = 1, "it stands on a rule"


def stretches(rows: Rows, horizontal: list[Rule]) -> Iterator[tuple[range, Decision | None]]:
    """The lines of each candidate, and what ends it."""
    gaps = [_gaps(rows, at) if len(row) > 1 else [] for at, row in enumerate(rows)]
    at = done = 0
    while at < len(rows):
        last, end = _last_row(rows, gaps, at, horizontal) if gaps[at] else (at, None)
        if last > at:
            first, typical = _first_full_row(rows, gaps, at, last)
            start = _header_start(rows, gaps, range(first, last + 1), typical, done, horizontal)
            left = min([row[0].x0 for row in rows[first : last + 1]])
            is_item = is_entry(rows[last]) and not TOTAL.search(rows[last][0].text)
            step = rows[last][0].y - rows[last - 1][0].y if is_item else 0
            has_remarks = is_item and any(len(row) == 1 and _closed(row, typical) for row in rows[first:last])
            closed = [] if has_remarks else typical
            while last + 1 < len(rows) and _wraps(rows[last + 1], rows[last], closed, left, step, horizontal):
                last += 1
            for lines, own_end in stretches(rows[at:start], horizontal):
                yield range(at + lines.start, at + lines.stop), own_end
            yield range(start, last + 1), end
            is_indented = any(row[0].x1 < left for row in rows[last + 1 : last + 1 + _MOST_TITLES])
            if last - start >= _LOOSE_HEADER or not is_indented:
                done = last + 1
        at = last + 1


def _gaps(rows: Rows, at: int) -> _Gaps:
    row = rows[at]
    if len(row) == 2 and (row[1].text in _ENDS_OF_PROOFS or (is_marker(row[0].text) and not is_amount(row[1].text))):
        return []
    gaps = [(a.x1, b.x0) for a, b in pairwise(row) if b.x0 - a.x1 > CELL_GAP * b.size][:_MOST_GAPS]
    return [] if gaps and is_justified(rows, at) else gaps


def _closed(row: list[Phrase], gaps: _Gaps) -> int:
    """How many of the gaps a phrase of the line reaches across."""
    slack = _SLACK * row[0].size
    return len({x0 for each in row[:_MOST_GAPS] for x0, x1 in gaps if each.x0 < x0 + slack and each.x1 > x1 - slack})


def _is_ruled_off(above: list[Phrase], row: list[Phrase], horizontal: list[Rule]) -> bool:
    return any(rule.start < row[0].x1 and rule.end > row[0].x0 for rule in between(horizontal, above[0].y, row[0].y))


def _is_far(above: list[Phrase], row: list[Phrase], horizontal: list[Rule], is_airy: bool = False) -> bool:
    """`is_airy` if the table is known to be set so, or the upper line to be the other's header."""
    drop = (row[0].y - above[0].y) / min(row[0].size, above[0].size)
    return drop > _RULED_ROW_GAP or (drop > _ROW_GAP and not (is_airy or _is_ruled_off(above, row, horizontal)))


def _last_row(rows: Rows, gaps: list[_Gaps], first: int, horizontal: list[Rule]) -> tuple[int, Decision | None]:
    """The last line with several cells of the table that starts here, and what ends it."""
    last, known, labels = first, gaps[first], 0
    if label_of(rows[first][0].text):
        return last, None
    air = 0.0  # the widest step so far down to a line with cells
    for at in range(first + 1, len(rows)):
        row, step = rows[at], rows[at][0].y - rows[at - 1][0].y
        is_section = not gaps[at] and at + 1 < len(rows) and _are_alike(gaps[at + 1], known)
        is_section = is_section and are_headings(rows[first]) and titles_entries(row, rows[at + 1])
        if step > _ROW_GAP * min(row[0].size, rows[at - 1][0].size):
            is_spaced = step < _UNEVEN_AIR * air and not is_bold(row) if air else _heads(rows[last], row)
            is_spaced = is_spaced or (len(known) > _FEW_CELLS and is_entry(rows[last]) and is_entry(row))
            is_airy = (is_section and not air) or (is_spaced and _are_alike(gaps[at], known))
            if _is_far(rows[at - 1], row, horizontal, is_airy):
                return last, because(TableEnd.APART)
        if label_of(row[0].text):
            return last, because(TableEnd.APART)
        has_others = len(gaps[at]) > len(known) or (labels > 1 and gaps[at] and not _are_alike(gaps[at], known))
        if has_others and last > first and _heads_entries(rows, gaps, at):
            is_set_off = len(known) == 1 and 0 < air < step
            if is_set_off or is_bold(row) > is_bold(rows[last][-1:]):
                return last, because(TableEnd.OTHER_HEADER)
        end = _ends(rows[last : at + 1], gaps[last], gaps[at], known, is_section, horizontal)
        if end.reason is TableEnd.HEADING and _is_under_small_header(rows, gaps, last, at):
            continue
        if end and not (end.reason is TableEnd.CROSSES and not gaps[at] and _is_remark(rows, gaps, last, at)):
            return last, end
        if gaps[at]:
            air = (
                max(air, step)
                if air or len(known) == 1 or not are_headings(row) or step > _ROW_GAP * row[0].size
                else 0
            )
            last, known, labels = at, gaps[at] if len(gaps[at]) >= len(known) else known, 0
        elif last > first and _is_tall_row(rows[at - 1 : at + 2], horizontal):
            last = at
        else:
            labels += rows[at][0].x0 < known[0][0]
        if labels > _MOST_LABELS or at - last > _MOST_LONE_LINES:
            break
    return last, None


def _is_tall_row(lines: Rows, horizontal: list[Rule]) -> bool:
    """Are they a long label under a rule, with its cell between its two lines?"""
    first = lines[0][0]
    is_ruled = first.is_prose and between(horizontal, first.y - _HEADER_GAP * first.size, first.y)
    return bool(is_ruled) and lines[-1][0].y - first.y < WRAP_PITCH * first.size and has_centred_cell(lines)


def _is_remark(rows: Rows, gaps: list[_Gaps], above: int, at: int) -> bool:
    """Do a few lines run across the columns, closely between two entries? They describe or annotate the upper one."""
    below = next((each for each in range(at, min(above + _REMARK_LINES + 2, len(rows))) if gaps[each]), None)
    if below is None or not (is_entry(rows[above]) and is_entry(rows[below])):
        return False
    upper, lower, size = rows[above], rows[below], rows[above][0].size
    is_in_line = abs(upper[-1].x1 - lower[-1].x1) < size / 2 > abs(upper[0].x0 - lower[0].x0)
    return is_in_line and all(
        b[0].y - a[0].y < _REMARK_GAP * size and b[-1].x1 < upper[-1].x1 + size and b[0].size < LARGER * size
        for a, b in pairwise(rows[above : below + 1])
    )


def _is_under_small_header(rows: Rows, gaps: list[_Gaps], header: int, at: int) -> bool:
    """Is the line larger only than the header, and a title in the size of the entries under it?"""
    entry = next((rows[each] for each in range(at, min(header + _MOST_TITLES + 2, len(rows))) if gaps[each]), None)
    return bool(entry and are_headings(rows[header]) and is_entry(entry) and rows[at][0].size <= entry[0].size)


def _heads_entries(rows: Rows, gaps: list[_Gaps], at: int) -> bool:
    entry = next((each for each in range(at, min(at + _LOOSE_HEADER + 1, len(rows))) if is_entry(rows[each])), at)
    return entry > at and are_headings(rows[at]) and len(gaps[entry]) == len(gaps[at])


def _are_alike(gaps: _Gaps, others: _Gaps) -> bool:
    """Do two lines have the same columns?"""
    return len(gaps) == len(others) and all(a[0] < b[1] and b[0] < a[1] for a, b in zip(gaps, others, strict=True))


def _heads(header: list[Phrase], row: list[Phrase]) -> bool:
    """Words over an entry, or in bold over plain text."""
    return are_headings(header) and (is_entry(row) or (is_bold(header) and not any(is_bold([each]) for each in row)))


def _ends(lines: Rows, above: _Gaps, own: _Gaps, known: _Gaps, is_section: bool, horizontal: list[Rule]) -> Decision:
    """The first line is the last with several cells, and the last is in question. `known` are the table's gaps."""
    last, top, before, row = lines[0], lines[1], lines[-2], lines[-1]
    first = row[0]
    is_larger, is_label = first.size > LARGER * last[0].size, not own and first.x0 < known[0][0]
    is_header = bool(own) and is_bold(row)
    # Among many columns, a wider line with few cells shares a gap by chance.
    is_wider = _FEW_CELLS * len(own) < len(known) and row[-1].x1 > last[-1].x1 + _OVERHANG * first.size
    shares_gap = not is_wider and any(x0 < end and start < x1 for x0, x1 in own for start, end in known)
    if (shares_gap or not (own or is_label)) and not (is_larger or is_header):
        return because(TableEnd.FOLLOWS)
    closed = 0 if shares_gap else _closed(row, known)
    measures: dict[Reason, object] = {
        TableEnd.FOLLOWS: True,
        TableEnd.SECTION: is_section,
        TableEnd.CROSSES: 2 * closed > len(known) if own else is_label and closed > min(1, len(known) - 1),
        TableEnd.HEADING: is_larger and (is_label or (len(row) == 2 and is_item_number(first.text))),
        TableEnd.LIST_ITEM: is_label and is_list_item(row),
    }
    if is_header and (is_year(row[-1].text) or not is_amount(row[-1].text)):
        after_plain = not is_bold(last[-1:])
        rules = between(horizontal, first.y, first.y + _HEADER_GAP * first.size)
        measures |= {
            TableEnd.BOLD_WORDS: after_plain and any(each.text[0].isalpha() for each in (top[-1], row[-1])),
            TableEnd.BOLD_TITLE: after_plain
            and is_bold(before)
            and any(line[0].x0 < known[0][0] for line in lines[1:-1]),
            TableEnd.OVER_VALUES: top[0].x0 >= last[0].x1 and is_amount(last[-1].text) and is_bold(top),
            TableEnd.WHITE_ABOVE: top[0].y - last[0].y >= _WHITE_ABOVE * top[0].size,
            TableEnd.OTHER_COLUMNS: not _are_alike(own, above),
            TableEnd.ON_RULE: all(
                any(rule.start < p.x1 and p.x0 < rule.end for rule in rules) for p in (first, row[-1])
            ),
        }
    return weigh(measures)


def _first_full_row(rows: Rows, gaps: list[_Gaps], first: int, last: int) -> tuple[int, _Gaps]:
    """The first line with about as many cells as most have, and the gaps of a typical one."""
    spread = sorted([(len(gaps[at]), -rows[at][0].x0, at) for at in range(first, last + 1) if gaps[at]])
    typical = gaps[spread[len(spread) * 2 // 3][2]]
    return min([at for count, _, at in spread if 2 * count > len(typical)]), typical


def _header_start(rows: Rows, gaps: list[_Gaps], body: range, typical: _Gaps, done: int, horizontal: list[Rule]) -> int:
    """Go up over lines that stand over the values, or have cells and the table's pitch. Titles may stand between."""
    start, size, is_titled = body.start, rows[body[-1]][0].size, False
    values = min([gaps[at][0][1] for at in body if len(gaps[at]) >= len(typical)])
    pitch = max(WRAP_PITCH * size, LARGER * (rows[body[-1]][0].y - rows[start][0].y) / max(1, len(body) - 1))
    is_header = is_bold(rows[start]) and not any(is_amount(each.text) for each in rows[start])
    most_titles = 0 if is_header and len(gaps[start]) >= len(typical) else _MOST_TITLES
    for at in reversed(range(max(done, start - MOST_HEADER_LINES - _MOST_TITLES), start)):
        row, drop = rows[at], rows[at + 1][0].y - rows[at][0].y
        if _is_far(row, rows[at + 1], horizontal) or row[0].size > LARGER * size or label_of(row[0].text):
            break
        # A heading may start further left if a rule leads from it to the values.
        rules = between(horizontal, row[0].y, rows[start][0].y)
        leads = [each.start - _SLACK * size for each in rules if typical[0][0] < each.start < values < each.end]
        over_values = row[0].x0 > max(typical[0][0], min([values - _HEADING_REACH * size, *leads]))
        has_cells = bool(gaps[at]) and 2 * _closed(row, typical) <= len(typical)
        is_near = drop < pitch or (drop < _HEADER_GAP * size and are_headings(row) and are_headings(rows[at + 1]))
        if (gaps[at] or drop < _HEADER_GAP * size) if over_values else (has_cells and is_near and not is_titled):
            start = at
        elif rules and _is_boxed(row[0], rows[at + 1][0], horizontal):
            start, is_titled = at, True
        elif at + 1 == start < body[-1] and _begins_heading(rows[max(0, at - 1) : at], *rows[at : at + 3]):
            start = at
        elif row[-1].x1 > typical[0][1] or start - at > most_titles:
            break
    return start


def _begins_heading(above: Rows, row: list[Phrase], header: list[Phrase], below: list[Phrase]) -> bool:
    """Is a lone line the first of the stub's heading? It is as short and as close as that, and ends no other text."""
    line, heading = row[0], header[0]
    pitch = heading.y - line.y
    if len(row) > 1 or len(header) < 3 or not are_headings(header) or line.runs[0].style is not heading.runs[0].style:
        return False
    is_short = line.x1 < header[1].x0 and line.x1 - line.x0 < _SHORT_HEADING * line.size and line.text[-1] not in ".:"
    is_close = pitch < min(CLOSE * line.size, TIGHT * (below[0].y - heading.y))
    is_first = not above or line.y - above[0][0].y > LARGER * pitch
    return is_short and is_close and is_first and line.size == heading.size


def _is_boxed(title: Phrase, below: Phrase, horizontal: list[Rule]) -> bool:
    """Does it stand between two rules of one width?"""
    over, under = between(horizontal, title.y - 2 * title.size, title.top), between(horizontal, title.y, below.y)
    return any(abs(a.start - b.start) + abs(a.end - b.end) < 3 * _SLACK * title.size for a in over for b in under)


def _wraps(
    row: list[Phrase], above: list[Phrase], gaps: _Gaps, left: float, step: float, horizontal: list[Rule]
) -> bool:
    """Does a line after the last that has several cells hold the rest of one? `step` leads down to an entry."""
    cell = row[0]
    is_inner = cell.x0 > left + cell.size
    over = next((phrase for phrase in above if abs(phrase.x0 - cell.x0) < _SLACK * cell.size), None)
    goes_on = continues((over or above[0]).text, cell.text)
    is_next = is_inner and over is not None and (goes_on or cell.order == over.order + 1)
    pitch, is_note = cell.y - above[0].y, label_of(cell.text) or is_marker(cell.text.partition(" ")[0])
    describes = over is not None and len(row) == 1 and pitch < min(EMPTY_LINE * cell.size, TIGHT * step) and not is_note
    if pitch > (LOOSEST_WRAP if is_next else WRAP_PITCH) * cell.size and not describes:
        return False
    is_cell = is_inner or goes_on or describes or cell.order < above[-1].order
    fits = (is_inner and over is not None) or not _closed(row, gaps)
    return is_cell and fits and not _is_ruled_off(above, row, horizontal)
