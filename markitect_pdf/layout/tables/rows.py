"""Which lines of a table's body make one row. Rules part rows; between them, a line is weighed against its row."""

from collections import Counter
from itertools import pairwise
from math import inf
from typing import NamedTuple

from ...lexicon.amounts import is_year
from ...lexicon.sentences import continues
from ...model.decisions import Decision, Reason, because, weigh
from ..text.phrases import WRAP_PITCH
from .grid import Grid
from .table import BESIDE, CLOSE, EMPTY_LINE, FLUSH, LOOSEST_WRAP, TIGHT, GridCell, Lines, by_order

NARROWEST_WRAP = 7  # a narrower column is full with any two words
_LETTER = 0.5  # an average letter's width
_CLOSER = 0.92  # of the pitch above the fullest lines, which start rows
_BETWEEN = 1.4  # times the pitch of a column: two of its lines that are closer have no row between them
_RULED_BANDS = 3  # with fewer, rules only set off the totals
_FULLEST_BAND = 0.6  # of the lines, where two bands of a lattice are rows
_GROUPED = 2  # entries that share their band with another: the rules then set off groups and totals
_DOWNWARDS = 0.8  # of the returns to the left, where rows are drawn in turn

_Row = dict[int, GridCell]  # the latest line of each column


class Row(Reason):
    """Does this line start a row?"""

    DRAWN_AFTER = 8, "it was drawn after the row above was complete"
    FAR = 8, "it stands far below"
    AMOUNTS_STACK = 7, "amounts stand under amounts"
    UNDER_REMARK = 12, "its amounts stand under a text that runs across the columns"
    SHIFTED = 7, "it is not flush with the lone text above"
    TITLE = 5, "it is the title of a section, or follows one"
    OWN_AMOUNTS = 4, "it has amounts of its own"
    OWN_LABEL = 3, "it has a label of its own"
    OTHER_COLUMNS = 3, "it shares no column with the row above"
    EMPTY_LINE = 2, "a new label follows an empty line"
    AS_FULL = 2, "it is as full as the row above"
    ENTRY_COMPLETE = 2, "the entry above has its amounts"
    FRESH = 1, "several cells start anew"
    GOES_ON = -1, "its words go on from the line above"
    LATTICE = -2, "rules part the columns, and none parts these lines"
    CLOSER = -2, "it stands closer than full lines do"
    ONE_TEXT = -3, "it brings the values of a label that fills its column"
    WRAPS = -3, "the lines above had no room for its first words"
    ENTRY_OPEN = -3, "the entry above still lacks its amounts"
    DESCRIBES = -3, "it is a lone text, closer under an entry than the next entry is"
    TIGHT = -3, "it stands closer than rows do"
    RULED = -3, "rules part the other rows"
    BESIDE = -4, "it stands beside the line above"
    ONE_BOX = -5, "it was drawn right after the lone text above, in the same ruled cell"
    DRAWN_WITH = -11, "it was drawn with the row above"


class _Features(NamedTuple):
    """How a table's body is set as a whole."""

    ruled: bool  # a band is a row, as a rule
    by_rows: bool  # it was drawn one row after the other
    by_cells: bool  # and some wrapped cell was finished before the next began
    amounts_last: bool  # amounts stand on the last line of their entry
    row_pitch: float  # which few pairs of lines exceed
    full_pitch: float  # usual above the lines that have the most cells
    entry_pitch: float  # the least above a line with an amount or several cells


def body_rows(lines: Lines, grid: Grid) -> tuple[Lines, list[GridCell]]:
    """The rows' cells, and the labels that stand between rows and so belong to several."""
    lines, labels = _without_labels(lines, grid)
    bands = [grid.band(line[0]) for line in lines]
    features = None
    groups: list[Lines] = []
    row: _Row = {}
    for at, line in enumerate(lines):
        is_new = not at or bands[at] != bands[at - 1]
        if not is_new:
            if _are_amounts_under_amounts(line, row):
                decision = because(Row.AMOUNTS_STACK)
            elif grid.ruled_columns and _is_wrapped_in_frame(line, row):
                decision = because(Row.LATTICE)
            else:
                features = features or _features(lines, bands, bool(grid.ruled_columns))
                decision = _starts_row(line, groups[-1], row, features, grid)
            grid.decisions.append((line[0].phrases[0], decision))
            is_new = decision.margin > 0
        if is_new:
            groups.append([])
            row = {}
        elif line[0].is_wide:
            _keep_clear_of_amounts(line[0], row)
        groups[-1].append(line)
        for cell in line:
            row[cell.column] = cell
    return [group[0] if len(group) == 1 else _cells(group) for group in groups], labels


def _keep_clear_of_amounts(text: GridCell, row: _Row) -> None:
    """A description that runs on under its row's amounts belongs to its own cell alone."""
    upper = row.get(text.column)
    if upper and any(cell.amount and upper.column_end <= column < text.column_end for column, cell in row.items()):
        text.column_end = upper.column_end


def _cells(lines: Lines) -> list[GridCell]:
    cells: list[GridCell] = []
    for cell in sorted([cell for line in lines for cell in line], key=lambda cell: cell.column):
        if cells and cell.column < cells[-1].column_end:
            cells[-1].absorb(cell)
        else:
            cells.append(cell)
    return cells


def _are_amounts_under_amounts(line: list[GridCell], row: _Row) -> bool:
    """The plain case: two of its cells are, and neither can be a margin of error."""
    found = False
    for cell in line:
        if cell.amount and cell.column in row and row[cell.column].amount and cell.text[0] not in "([":
            if found:
                return True
            found = True
    return False


def _is_wrapped_in_frame(line: list[GridCell], row: _Row) -> bool:
    """The other plain case: it has no label, only words close under words."""
    for cell in line:
        upper = row.get(cell.column)
        if not (cell.column and upper) or cell.amount or cell.y - upper.y > WRAP_PITCH * cell.size:
            return False
    return True


def _starts_row(line: list[GridCell], group: Lines, row: _Row, table: _Features, grid: Grid) -> Decision:
    first, last = line[0], row[max(row)]
    size, pitch = first.size, first.y - group[-1][0].y
    pairs = [(row[cell.column], cell) for cell in line if cell.column in row]
    going_on = [cell for upper, cell in pairs if continues(upper.text, cell.text)]
    full = [cell for upper, cell in pairs if _had_no_room(upper, cell, grid)]
    has_label = not first.column and first not in going_on
    # A cell may hold an amount over its margin of error, or between rules over another amount.
    stacked = [
        cell for upper, cell in pairs if upper.amount and cell.amount and (has_label or cell.text[0] not in "([")
    ]
    amounts_stack = stacked and (len(line) > 1 or not table.ruled)
    # Most writers finish a cell before they start the next. A label that is centred on several rows comes by itself.
    is_chained = any(cell.follows(upper) for upper, cell in pairs)
    is_early = table.by_rows and (is_chained or not pairs) and first.order < last.order
    is_drawn_with = is_early or (table.by_cells and is_chained and first.column)
    is_after_white = has_label and 0 in row and pitch > EMPTY_LINE * size
    has_values = any(cell.amount and cell.column for cell in line)
    is_under_one = len(row) == 1 < len(line)
    all_go_on = len(going_on) == len(pairs)
    reach = LOOSEST_WRAP if all_go_on and pitch * TIGHT < table.row_pitch else WRAP_PITCH
    unruled, is_beside = not table.ruled, pitch < BESIDE * size
    is_boxed = table.ruled and grid.ruled_columns
    # A cell that is centred in its row starts lower than those on its left, and one in a box may hold paragraphs.
    is_further_right = first.column >= last.column_end and (table.ruled or pitch < CLOSE * size)
    is_same_pass = is_further_right or (is_boxed and first.column and len(line) == 1 and not first.is_wide)
    describes = _describes(line, row, pitch, table) and (is_chained or not table.by_cells)
    return weigh(
        {
            Row.DRAWN_AFTER: table.by_cells and not (is_chained or is_early or is_beside or is_same_pass),
            Row.AMOUNTS_STACK: amounts_stack,
            Row.UNDER_REMARK: is_under_one
            and not last.column
            and any(each.amount and each.x1 < group[0][0].x1 for each in line[1:]),
            Row.SHIFTED: is_under_one and pairs and last.column and abs(last.x0 - pairs[0][1].x0) > FLUSH * size,
            Row.TITLE: not going_on and _is_at_title(line, row, last),
            Row.FAR: unruled and not grid.ruled_columns and pitch > reach * size and not describes,
            Row.EMPTY_LINE: is_after_white,
            Row.ONE_TEXT: full and is_under_one,
            Row.OWN_AMOUNTS: unruled and len(row) > 1 and not table.amounts_last and has_values,
            Row.OWN_LABEL: has_label,
            Row.AS_FULL: len(line) >= len(row) > 1,
            Row.OTHER_COLUMNS: unruled and not pairs,
            Row.FRESH: len(pairs) > 1 and len(pairs) > len(full) and not going_on,
            Row.ENTRY_COMPLETE: table.amounts_last and (last.amount or not first.column),
            Row.GOES_ON: going_on and 2 * len(going_on) >= len(pairs),
            Row.WRAPS: full and going_on and (all_go_on or len(full) == len(pairs) < len(row)),
            Row.LATTICE: grid.ruled_columns,
            Row.ENTRY_OPEN: table.amounts_last and first.column and not last.amount,
            Row.BESIDE: is_beside,
            Row.CLOSER: pitch < _CLOSER * table.full_pitch,
            Row.TIGHT: unruled and pitch < TIGHT * table.row_pitch,
            Row.DESCRIBES: describes,
            Row.RULED: table.ruled,
            Row.ONE_BOX: is_boxed and len(row) == 1 and is_chained and last.bold == first.bold and not is_after_white,
            Row.DRAWN_WITH: is_drawn_with and not is_after_white and (going_on or not amounts_stack),
        }
    )


def _describes(line: list[GridCell], row: _Row, pitch: float, table: _Features) -> bool:
    """Is it a lone text, closer under an entry than any entry is to the line above? In the stub it may be a title."""
    text = line[0]
    if len(line) > 1 or len(row) < 2 or text.amount or text.column not in row or pitch >= TIGHT * table.entry_pitch:
        return False
    if text.column:
        return pitch < LOOSEST_WRAP * text.size and not row[text.column].amount
    last = row[max(row)]
    return pitch < EMPTY_LINE * text.size and len(row) > 2 and last.amount and not is_year(last.text)


def _had_no_room(upper: GridCell, cell: GridCell, grid: Grid) -> bool:
    """Would the cell's first word not have fitted on the line above?"""
    width = grid.rights[upper.column_end - 1] - grid.lefts[upper.column]
    word = (len(cell.text.partition(" ")[0]) + 1) * _LETTER * cell.size
    return NARROWEST_WRAP * cell.size < width < upper.x1 - upper.x0 + word and " " in upper.text


def _is_at_title(line: list[GridCell], row: _Row, last: GridCell) -> bool:
    """Is the line the title of a section, or is the row one, which a colon or its style sets off?"""
    first = line[0]
    if last.column:
        return (last.amount or 0 not in row) and not line[-1].column and first.text.endswith(":")
    is_entry = len(line) > 1 or first.text.endswith(":")
    if last.text.endswith(":"):
        return is_entry or (not first.column and first.x0 > last.x0 + _LETTER * first.size)
    return is_entry and last.style is not first.style


def _features(lines: Lines, bands: list[int], has_verticals: bool) -> _Features:
    sizes = Counter(bands).values()
    ruled = len(sizes) >= _RULED_BANDS or (has_verticals and max(sizes) < _FULLEST_BAND * len(lines))
    entries = [band for band, line in zip(bands, lines, strict=True) if not line[0].column and line[-1].amount]
    ruled = ruled and len(entries) - len(set(entries)) < _GROUPED
    drawn = sorted([cell for line in lines for cell in line], key=by_order)
    starts = [drawn[0].y, *[b.y for a, b in pairwise(drawn) if b.column < a.column]]
    if len(starts) > 1:
        by_rows = sum([b > a for a, b in pairwise(starts)]) > _DOWNWARDS * (len(starts) - 1)
    else:  # one row of tall cells, or a table that was drawn column by column
        by_rows = has_verticals
    by_cells = any(
        a.column == b.column < c.column and c.y < b.y - b.size / 2
        for a, b, c in zip(drawn, drawn[1:], drawn[2:], strict=False)
    )
    pitches, most = sorted([(b[0].y - a[0].y, len(b)) for a, b in pairwise(lines)]), max(map(len, lines))
    row_pitch = pitches[len(pitches) * 4 // 5][0]
    full = [pitch for pitch, count in pitches if count == most and pitch > BESIDE * lines[0][0].size] or [row_pitch]
    steps = [b[0].y - a[0].y for a, b in pairwise(lines) if b[-1].amount or len(b) > 1]
    entry_pitch = min(steps, default=inf)
    return _Features(ruled, by_rows, by_cells, _has_amounts_last(lines), row_pitch, full[len(full) // 2], entry_pitch)


def _has_amounts_last(lines: Lines) -> bool:
    """Do more entries start without their amounts than end without them? An entry starts with a date or a number."""
    late = early = 0
    for line, below in pairwise(lines) if lines[-1][-1].amount else ():
        if not line[-1].amount:
            late += len(line) > 1 and line[0].column == 0 < below[0].column
            early += below[0].column == 0 < line[0].column
    return late > early


def _without_labels(lines: Lines, grid: Grid) -> tuple[Lines, list[GridCell]]:
    """A line that stands between two rows, in columns that they leave empty, is centred on a group of rows."""
    reach = inf
    kept, labels = lines[:1], []
    for line, below in pairwise(lines[1:]):
        above = kept[-1]
        if _is_clear_of(line, above) and _is_clear_of(line, below):
            reach = _BETWEEN * _column_pitch(lines) if reach == inf else reach
            if below[0].y - above[0].y < reach and _are_rows(above, below, grid):
                labels += line
                continue
        kept.append(line)
    return kept + lines[1:][-1:], labels


def _column_pitch(lines: Lines) -> float:
    """The usual one in the fullest column."""
    fullest = Counter([cell.column for line in lines for cell in line]).most_common(1)[0][0]
    heights = [cell.y for line in lines for cell in line if cell.column == fullest]
    pitches = sorted([b - a for a, b in pairwise(heights)]) or [0.0]
    return pitches[len(pitches) // 2]


def _is_clear_of(line: list[GridCell], other: list[GridCell]) -> bool:
    if line[0].column == other[0].column:
        return False
    return not any(a.column < b.column_end and b.column < a.column_end for a in line for b in other)


def _are_rows(above: list[GridCell], below: list[GridCell], grid: Grid) -> bool:
    """Or are they the lines of a wrapped cell, on which the line between them is centred?"""
    row = {cell.column: cell for cell in above}
    pairs = [(row[cell.column], cell) for cell in below if cell.column in row]
    if grid.band(above[0]) != grid.band(below[0]) or any(upper.amount and cell.amount for upper, cell in pairs):
        return True
    return len(pairs) > 1 and not any(cell.follows(upper) or continues(upper.text, cell.text) for upper, cell in pairs)
