"""A table's header: how many lines it has, which columns each heading stands for, and the tree that they form."""

from itertools import pairwise, takewhile

from ...lexicon.amounts import MONEY, is_year
from ...lexicon.numbers import is_marker
from ...lexicon.sentences import has_word
from ...model.decisions import Decision, Reason, because, weigh
from .grid import Grid
from .rules import Boundaries, Rule
from .table import (
    BESIDE,
    CLOSE,
    FIELDS_IN_A_ROW,
    LOOSEST_WRAP,
    MOST_HEADER_LINES,
    TIGHT,
    GridCell,
    Lines,
    Span,
    by_order,
)

_WRAP = 1.7  # between the lines of one heading, unless both are words
_MOST_FULL_LINES = 3  # of a plain header; a rule after more ends the first group of rows
_LONGEST_NUMBER = 4  # characters of a column's, such as (12). A longer one is a negative amount
_CENTRED = 1.2  # off the middle of its columns, at most: their text is narrower than they are
_OVER_RULE = 0.3  # off the middle of its rule, at most


class Header(Reason):
    """Is this line in the header?"""

    NAMES_COLUMNS = 8, "it names columns that have no heading yet"
    BOLD = 4, "it is bold, unlike the rows"
    TITLE = 4, "it is the table's title"
    ABOVE_RULE = 3, "it stands above the header's rule"
    NO_STUB = 2, "it stands over the values alone"
    FIRST = 1, "it is the first line"
    BESIDE = 1, "it stands beside the heading above"
    WRAPPED = 1, "it holds the wrapped ends of headings"
    DRAWN_WITH = 1, "it was drawn before the header was complete"
    OVER_AMOUNTS = 1, "its words stand between headings and amounts"
    UNITS = 1, "it holds units"
    LIKE_ROWS = -2, "it has amounts, or a name in code, like the rows"
    DATA = -4, "it holds data"
    TALL = -4, "it opens a row of long texts"
    LABELLED = -4, "each row is a label with its value"


def _is_value(cell: GridCell) -> bool:
    """An amount, and no year or number of a column."""
    text = cell.text
    return cell.amount and not (is_year(text) or (text[0] == "(" and len(text) <= _LONGEST_NUMBER and is_marker(text)))


def _is_data(line: list[GridCell]) -> bool:
    """Are half of its cells values, the stub aside?"""
    cells = line if line[0].column else line[1:]
    return 2 * sum([_is_value(cell) for cell in cells if cell.amount]) >= len(cells) > 0


def has_header(lines: Lines, grid: Grid | None) -> Decision:
    """Is the first line in the header?"""
    first, *rest = lines = lines[:MOST_HEADER_LINES]
    if len(first) < 2:
        return because(Header.TITLE)
    if first[-1].bold and not all(line[-1].bold for line in rest):
        return because(Header.BOLD)
    if first[0].column:  # entries may come before the first date or label
        entries = (line for line in lines if line[0].column and not line[0].amount and _is_data(line))
        return weigh({Header.NO_STUB: True, Header.DATA: next(entries, None) is first and next(entries, None)})
    labels = [line[0] for line in lines if not line[0].column]
    has_colons = first[0].text.endswith(":") and 2 * sum([each.text.endswith(":") for each in labels]) > len(labels)
    in_code = all(label.style.mono for label in labels) and not first[-1].style.mono
    # Prices are data even in a table of two rows, where sizes or counts may name the columns.
    has_prices = any(MONEY.search(cell.text) for cell in first if cell.amount)
    is_like_rows = in_code or has_prices or _is_data(first) or _fills_columns_of_amounts(first, rest)
    return weigh(
        {
            Header.FIRST: True,
            Header.LABELLED: has_colons
            or (not first[1].bold and all(label.bold for label in labels))
            or _are_particulars(lines, grid),
            Header.LIKE_ROWS: is_like_rows,
            Header.ABOVE_RULE: is_like_rows and grid and _is_set_off(lines, grid, in_code, has_prices),
        }
    )


def _are_particulars(lines: Lines, grid: Grid | None) -> bool:
    """Pairs that open with a number or a date of their own, where a header would name amounts under it."""
    first, *rest = lines
    if not rest or max(map(len, lines)) > 2 or first[1].style is not rest[0][-1].style or is_year(first[1].text):
        return False
    is_particular = any(map(str.isdigit, first[1].text)) and not any(cell.phrases[0].is_prose for cell in first)
    if not is_particular or 2 * sum([_is_value(line[-1]) for line in rest]) > len(rest):
        return False
    return not (grid and grid.is_ruled_off(first, rest[0]) > grid.is_ruled_off(*lines[-2:]))


def _fills_columns_of_amounts(first: list[GridCell], rest: Lines) -> bool:
    own = {cell.column for cell in first if _is_value(cell)}
    below = [cell for line in rest for cell in line] if own else []
    columns = {cell.column for cell in below} - {cell.column for cell in below if not cell.amount}
    return bool(columns) and columns <= own


def _is_set_off(lines: Lines, grid: Grid, in_code: bool, has_prices: bool) -> bool:
    """Does a rule part the first line or two from the entries, and not each entry from the next?"""
    rest, ruled = lines[1:], [grid.is_ruled_off(above, below) for above, below in pairwise(lines)]
    reach = 1 if not rest[0][0].column and _is_data(rest[0]) else 2
    entries = [each for each, line in zip(ruled, rest, strict=True) if in_code or any(map(_is_value, line))]
    return any(ruled[:reach]) and not all(entries[1:] or [has_prices and not in_code])


def header_length(lines: Lines, grid: Grid) -> int:
    """The header ends at a rule, or else where no line adds to it. At least one line is left for the body."""
    if tall := _tall_first_row(lines, grid):
        is_bold = tall < len(lines) and all(cell.bold for line in lines[:tall] for cell in line)
        grid.decisions.append((lines[0][0].phrases[0], because(Header.BOLD if is_bold else Header.TALL)))
        return tall * is_bold
    lines = lines[: MOST_HEADER_LINES + 1]
    decision = has_header(lines, grid)
    ruled = _header_rule(lines, grid) if decision else 0
    for at, line in enumerate(lines[:-1]):
        if at:
            decision = because(Header.ABOVE_RULE) if ruled else _adds_to_header(lines[:at], line, lines[at + 1 :])
        grid.decisions.append((line[0].phrases[0], decision))
        if not decision or at + 1 == ruled:
            return at + bool(decision)
    return len(lines) - 1


def _tall_first_row(lines: Lines, grid: Grid) -> int:
    """The lines of a lattice's first row, if it was drawn cell by cell, and is tall or the only one."""
    if not grid.ruled_columns:
        return 0
    row = list(takewhile(lambda line: not grid.band(line[0]), lines))
    is_centred = len(lines[0]) == 1 and lines[1][0].y - lines[0][0].y < BESIDE * lines[0][0].size
    is_only_row = is_centred and len(row) == len(lines) <= _MOST_FULL_LINES and grid.width >= FIELDS_IN_A_ROW
    is_closed = _MOST_FULL_LINES < len(row) < len(lines) and grid.is_ruled_off(row[-1], lines[len(row)])
    is_tall = is_closed and (len(row) > MOST_HEADER_LINES or all(cell.bold for line in row for cell in line))
    if not (is_only_row or is_tall):
        return 0
    drawn = sorted([cell for line in row for cell in line], key=by_order)
    return len(row) if all(a.column <= b.column for a, b in pairwise(drawn)) else 0


def _header_rule(lines: Lines, grid: Grid) -> int:
    """How many lines stand above the rule that ends the header, or 0.

    The rule under a heading of several columns ends nothing. The stub's heading, or an inner group's, may follow.
    """
    for at in range(1, len(lines)):
        if grid.is_ruled_off(lines[at - 1], lines[at]):
            later = (line for line in lines[at + 1 :] if len(line) > 1 or not line[0].column)
            line = next(later, lines[at]) if len(lines[at]) == 1 else lines[at]
            if not _names_columns(lines[:at], line) or _is_first_entry(lines[at - 1], line, grid):
                return 0 if at > 1 and _holds_rows(lines[:at]) else at
    return 0


def _is_first_entry(header: list[GridCell], line: list[GridCell], grid: Grid) -> bool:
    """In a lattice, a label and plain cells under bold headings. The columns of their ticks may have no heading."""
    has_labels = not (header[0].column or line[0].column) and len(header) > 1 and has_word(line[0].text)
    return bool(grid.ruled_columns) and has_labels and header[-1].bold and not any(cell.bold for cell in line)


def _holds_rows(lines: Lines) -> bool:
    """Do the lines above a rule hold rows of the body too? The rule then ends a group, or sets off the total."""
    full = [line for line in lines if len(line) > 1 and not line[0].column]
    if len(full) > 1 and len(full[0]) >= len(full[1]) and _is_data(full[1]):
        return True
    return sum(map(_is_data, lines)) > 1 or (len(full) > _MOST_FULL_LINES and not lines[-1][-1].bold)


def _names_columns(header: Lines, line: list[GridCell]) -> bool:
    """Does the line give headings to columns that have none of their own yet?"""
    named = {cell.column for each in header for cell in each if cell.column_end - cell.column == 1}
    new = sum([cell.column not in named for cell in line if cell.column])
    if line[0].column:
        return new > 0 and len(line) > 1
    return 3 * new >= len(line) > 2 and not _is_data(line)


def _adds_to_header(header: Lines, line: list[GridCell], later: Lines) -> Decision:
    above, first, below = header[-1], line[0], later[0]
    pitch, is_short = first.y - above[0].y, len(line) < len(header[0])
    is_tight = is_short and pitch < TIGHT * (below[0].y - first.y)
    is_bold = len(line) > 1 and all(cell.bold for cell in line + above)
    is_heading = first.column or is_bold or (len(line) > 1 and is_tight)
    return weigh(
        {
            Header.NAMES_COLUMNS: _names_columns(header, line),
            Header.BOLD: first.column and is_bold and not _is_data(line) and not all(each[-1].bold for each in later),
            Header.BESIDE: pitch < BESIDE * first.size,
            Header.WRAPPED: is_heading and pitch < CLOSE * first.size,
            Header.DRAWN_WITH: is_short and first.order < above[-1].order,
            Header.OVER_AMOUNTS: _are_words_over_amounts(header, line, later),
            Header.UNITS: all(cell.text[0] in "([" for cell in line),
            Header.DATA: _is_data(line),
        }
    )


def _are_words_over_amounts(header: Lines, line: list[GridCell], later: Lines) -> bool:
    """Over those of the next line with several cells. A label is the stub's heading only if that has none yet."""
    words = [cell for cell in line if cell.column]
    if len(words) < 2 or not (line[0].column or all(each[0].column for each in header)):
        return False
    values = {cell.column for cell in next((each for each in later if len(each) > 1), ()) if _is_value(cell)}
    return all(cell.column in values and cell.text[0].isalpha() for cell in words)


def header_cells(lines: Lines, grid: Grid) -> list[GridCell]:
    """Lines that stand over the same columns are one cell. Its row is the number of cells above it."""
    is_boxed = (
        len(grid.ruled_columns) == grid.width - 1
        and lines
        and grid.verticals.all_span(lines[0][0].level, lines[-1][0].level)
    )
    for at in reversed(range(0 if is_boxed else len(lines))):
        _widen_line(lines, at, grid)
    if len(lines) == 1:
        return lines[0]
    cells: list[GridCell] = []
    lowest: dict[int, GridCell] = {}
    for cell in (cell for line in lines for cell in line):
        columns = range(cell.column, cell.column_end)
        above = [lowest[column] for column in columns if column in lowest]
        if above and above.count(above[0]) == len(columns) and _wraps(above[0], cell, grid):
            above[0].absorb(cell)
            continue
        cell.row = max([each.row_end for each in above], default=0)
        cell.row_end = cell.row + 1
        lowest.update(dict.fromkeys(columns, cell))
        cells.append(cell)
    height = max([cell.row_end for cell in cells], default=0)
    for cell in cells:
        if all(lowest[column] is cell for column in range(cell.column, cell.column_end)):
            cell.row_end = height
    return cells


def _wraps(above: GridCell, cell: GridCell, grid: Grid) -> bool:
    are_words = above.text[0].isalpha() and cell.text[0].isalpha() and not grid.ruled_columns
    reach = LOOSEST_WRAP if are_words else _WRAP
    is_near = cell.y - above.phrases[-1].y < reach * cell.size or cell.follows(above)
    return is_near and above.columns == cell.columns and not grid.rule_between(above, cell, cell.column)


def _widen_line(lines: Lines, at: int, grid: Grid) -> None:
    """Give each heading of a line its columns. The lines below have theirs already."""
    line = lines[at]
    if len(line) == grid.width:
        return
    y, reach = line[0].y, BESIDE * line[0].size
    beside = [cell for each in lines for cell in each if abs(cell.y - y) < reach]
    below = next((each for each in lines[at + 1 :] if each[0].y - y >= reach), [])
    groups = dict(_repeated_groups(line, below))
    limit = grid.width
    for cell in reversed(line):  # the last group ends with the table, and each other where the next one starts
        cell.columns = _Heading(cell, beside, below, limit, grid).span(groups.get(cell))
        limit = cell.column


def _repeated_groups(line: list[GridCell], below: list[GridCell]) -> list[tuple[GridCell, Span]]:
    """The headings of groups stand over the same names again and again."""
    texts = [cell.text for cell in reversed(below)]
    period = texts.index(texts[0], 1) if texts and texts[0] in texts[1:] else 0
    if period < 2:
        return []
    count = next(n for n in range(1, len(texts)) if texts[n * period : (n + 1) * period] != texts[:period])
    starts = range(len(below) - count * period, len(below), period)
    spans = [(below[at].column, below[at + period - 1].column_end) for at in starts]
    headings = [cell for cell in line if cell.column_end > spans[0][0]]
    groups = list(zip(headings, spans, strict=False))
    fit = all(column <= cell.column < end for cell, (column, end) in groups)
    return groups if fit and len(headings) == count > 1 else []


def _rule_under(cell: GridCell, below: GridCell, is_alone: bool, horizontals: Boundaries) -> Rule | None:
    """Its middle may stand over a gap in the rule. A heading that is alone in its line has all of the rule."""
    places = (cell.middle, cell.x0) if is_alone else (cell.middle,)
    rule = next(filter(None, (horizontals.crossing(cell.y, below.y, x) for x in places)), None)
    centred = horizontals.centred_under(rule, cell.middle, _OVER_RULE * cell.size) if rule else []
    return centred[-1 if is_alone else 0] if centred else rule


class _Heading:
    """One line of a heading, measured against its neighbours and the rules."""

    def __init__(self, cell: GridCell, beside: list[GridCell], below: list[GridCell], limit: int, grid: Grid) -> None:
        self._cell, self._below, self._grid = cell, below, grid
        others = [each for each in beside if each is not cell]
        self._between_rules = low, high = grid.between_rules(cell)
        low = max([low, *(each.column_end for each in others if each.column_end <= cell.column)])
        high = min([high, limit, *(each.column for each in others if each.column >= cell.column_end)])
        self._room = low, max(high, cell.column_end)  # the columns that nothing else claims
        self._rule = _rule_under(cell, below[0], not others, grid.horizontals) if below else None
        start, end = self._rule[1:] if self._rule else (0, 0)
        self._shares_rule = any(start < each.middle < end for each in others)

    def span(self, group: Span | None) -> Span:
        """Its columns. `group` are those whose names repeat under its neighbours."""
        cell, grid, (low, high) = self._cell, self._grid, self._room
        if grid.ruled_columns and self._between_rules == self._room:
            rules_end_below = all(column in grid.ruled_columns for column in range(low + 1, high))
            if rules_end_below or grid.off_centre(cell, low, high) < _CENTRED:
                return self._room
        if not self._below:
            return cell.columns
        if span := self._underlined() or self._going_on() or group:
            return span
        # It may be centred on its neighbours' columns by chance, but not if it fills all that is free.
        span = self._centred()
        is_in_gutter = not grid.lefts[cell.column] < cell.middle < grid.rights[cell.column]
        fills_room = span == (1, grid.width) or (span == self._room and self._below[0].column)
        return span if self._rule or cell.is_wide or is_in_gutter or fills_room else cell.columns

    def _going_on(self) -> Span | None:
        """The columns of its next line: one that is aligned with it, and spans columns or was drawn right after it."""
        cell, (low, high) = self._cell, self._room
        for under in self._below:
            is_flush = abs(under.x0 - cell.x0) < cell.size and under.column_end >= cell.column_end
            is_aligned = is_flush or abs(under.middle - cell.middle) < _CENTRED * cell.size
            if is_aligned and (under.is_wide or under.follows(cell)):
                return under.columns if low <= under.column < under.column_end <= high else None
        return None

    def _underlined(self) -> Span | None:
        cell, rule, grid = self._cell, self._rule, self._grid
        if not rule or self._shares_rule:
            return None
        columns = [column for column in range(*self._room) if rule.start < grid.middles[column] < rule.end]
        span = min([cell.column, *columns]), max([cell.column_end - 1, *columns]) + 1
        leaves_the_stub = span[0] == 0 < cell.column and grid.off_centre(cell, *span) > _CENTRED
        return None if leaves_the_stub else span

    def _centred(self) -> Span:
        cell, grid, (low, high) = self._cell, self._grid, self._room
        spans = [
            (column, end)
            for column in range(max(low, min(1, cell.column)), cell.column + 1)
            for end in range(cell.column_end, high + 1)
            if grid.off_centre(cell, column, end) < _CENTRED
        ]
        return max(spans, key=lambda span: span[1] - span[0], default=cell.columns)
