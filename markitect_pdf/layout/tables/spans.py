"""Cells of a table's body that span columns or rows, as centring and missing rules show."""

from bisect import bisect_right
from itertools import pairwise
from math import inf

from .grid import Grid
from .table import CLOSE, LOOSEST_WRAP, TIGHT, GridCell, Lines, Span, by_place

_CENTRED = 1.0  # off the middle of the table, at most
_ROUGHLY_CENTRED = 3.0  # for text that is in no single column anyway
_INDENT = 2  # of a label in the stub, at most
_USUAL = 3  # a vertical rule that one in so many rows has is missed where it is not
_OFF_MIDDLE = 0.3  # rows between the middle of the last group and its label
_OFF_MIDDLE_ALONE = 0.2  # of its rows, for the only label between two rules: TeX's users place it by hand


def with_spans(rows: Lines, labels: list[GridCell], first: int, grid: Grid) -> list[GridCell]:
    """All cells of the body, whose rows count from `first`. `labels` stand between rows, and have none yet."""
    for number, row in enumerate(rows, first):
        for cell in row:
            cell.row, cell.row_end = number, number + 1
        if len(row) == 1:
            _widen_section_title(row[0], grid)
    _widen_to_rules(rows, grid)
    return _with_row_spans(rows, labels, grid)


def _widen_section_title(cell: GridCell, grid: Grid) -> None:
    """A row's only cell spans the table if it is centred there. A label that merely overhangs is no merged cell."""
    low, high = grid.between_rules(cell)
    firsts = [first for first in (0, 1) if low <= first <= cell.column and high == grid.width]
    off, first = min([(grid.off_centre(cell, first, high), first) for first in firsts], default=(inf, 0))
    if off < (_ROUGHLY_CENTRED if cell.is_wide else 0 if cell.amount else _CENTRED):
        cell.columns = first, high
    elif cell.x0 < grid.lefts[0] + _INDENT * cell.size:
        cell.columns = 0, 1


def _widen_to_rules(rows: Lines, grid: Grid) -> None:
    """A cell reaches over the columns from which no rule parts it, if it is alone there and other rows have rules."""
    short = [row for row in rows if len(row) < grid.width]
    if not short or grid.verticals.all_span(rows[0][0].level, rows[-1][0].level):
        return
    usual = {
        column
        for column in grid.ruled_columns
        if _USUAL * sum([grid.has_rule_before(column, row[0]) for row in rows]) > len(rows)
    }
    for row in short:
        if not row[-1].column and 2 * len(usual) < grid.width - 1:
            continue  # a section's title, where rules only part groups of columns
        rooms = [grid.between_rules(cell) for cell in row]
        ends, starts = [0, *(end for _, end in rooms)], [*(column for column, _ in rooms[1:]), grid.width]
        for cell, (column, end), before, after in zip(row, rooms, ends, starts, strict=False):
            if before <= column and end <= after and not usual.isdisjoint(range(column + 1, end)):
                cell.columns = column, end


def _with_row_spans(rows: Lines, labels: list[GridCell], grid: Grid) -> list[GridCell]:
    """Labels that are centred on a group of rows span it, and so do cells that its rules leave out."""
    has_gaps = bool(grid.ruled_columns) and not grid.horizontals.all_span(grid.middles[0], grid.middles[-1])
    is_boxed = grid.ruled_columns and len({grid.band(row[0]) for row in rows}) == len(rows)
    if not (labels or has_gaps) and (is_boxed or not any(row[0].column for row in rows)):
        return [cell for row in rows for cell in row]
    heights, first = [_height(row[-1]) for row in rows], rows[0][0].row
    owners: list[list[GridCell | None]] = [[None] * len(rows) for _ in range(grid.width)]
    for at, row in enumerate(rows):
        for cell in row:
            for column in range(cell.column, cell.column_end):
                owners[column][at] = cell
    found: list[GridCell] = []
    in_stub = True  # the columns so far have labels of groups
    for column, owner in enumerate(owners):
        between = [label for label in labels if label.column == column]
        if not (between or has_gaps or in_stub):
            found += [cell for cell in owner if cell and cell.column == column]
            continue
        stretches = _stretches(rows, owner, column, grid)
        borders = [-inf, *((heights[end - 1] + heights[end]) / 2 for _, end in stretches[:-1]), inf]
        spanned = False
        for (start, end), (low, high) in zip(stretches, pairwise(borders), strict=True):
            own = [label for label in between if low <= label.y < high]
            cells = [cell for cell in owner[start:end] if cell and cell.column == column] + own
            if own or (cells and end - start > 1):
                group = _Group(rows[start:end], first + start, heights[start:end], grid)
                cells = group.joined(sorted(cells, key=_height))
                spanned |= group.spread(cells, own, in_stub)
            found += cells
        in_stub = spanned
    return _without_overlaps(found) if labels else found


def _height(cell: GridCell) -> float:
    return (cell.phrases[0].y + cell.phrases[-1].y) / 2


def _stretches(rows: Lines, owner: list[GridCell | None], column: int, grid: Grid) -> list[Span]:
    """The rows that neither a rule, a wider cell nor a section's title parts in this column."""
    apart = [
        cell is not None and (cell.is_wide or (len(row) == 1 and not grid.ruled_columns))
        for cell, row in zip(owner, rows, strict=True)
    ]
    cuts = [
        at
        for at in range(1, len(rows))
        if apart[at - 1] or apart[at] or grid.rule_between(rows[at - 1][-1], rows[at][-1], column)
    ]
    return list(pairwise([0, *cuts, len(rows)]))


class _Group:
    """Rows that nothing parts in one column."""

    def __init__(self, rows: Lines, first: int, heights: list[float], grid: Grid) -> None:
        """`first` is the number of the first row, whose label in an outer group may have moved up already."""
        self._heights, self._grid = heights, grid
        self._first = first
        self._row_pitch = (heights[-1] - heights[0]) / max(1, len(heights) - 1)
        self._ruled_elsewhere = grid.band(rows[0][-1]) != grid.band(rows[-1][-1])

    def joined(self, cells: list[GridCell]) -> list[GridCell]:
        """The lines of one label were taken for cells of the rows that they stand beside."""
        found = cells[:1]
        for cell in cells[1:]:
            upper = found[-1]
            pitch = (cell.y - upper.phrases[-1].y) / cell.size
            passed = self._grid.ruled_columns and self._grid.band(upper) != self._grid.band(cell)
            is_tight = passed and pitch * cell.size < TIGHT * self._row_pitch
            in_one_go = cell.follows(upper) and (is_tight or len(cells) < len(self._heights))
            if not cell.amount and pitch < (LOOSEST_WRAP if in_one_go else CLOSE if passed else 0):
                upper.absorb(cell)
            else:
                found.append(cell)
        return found

    def spread(self, cells: list[GridCell], between: list[GridCell], in_stub: bool) -> bool:
        """Give the cells their rows. True if they span several."""
        count, places = len(self._heights), [self._place(_height(cell)) for cell in cells]
        is_label = bool(between) or (in_stub and places[0] > _OFF_MIDDLE)  # one on the first row may be a date
        if len(cells) == 1 and self._ruled_elsewhere and (self._grid.ruled_columns or is_label):
            spans = [(0, count)]
        else:
            spans = _tiles(places, count) if is_label else []
        for cell, (start, end) in zip(cells, spans, strict=False):
            cell.row, cell.row_end = self._first + start, self._first + end
        for cell, place in zip(cells, places, strict=True):
            if not spans and cell in between:
                cell.row, cell.row_end = self._first + int(place), self._first + min(count, int(place) + 2)
        return bool(spans)

    def _place(self, y: float) -> float:
        """The number of the row at a height, with a fraction between two."""
        heights = self._heights
        at = bisect_right(heights, y)
        if not 0 < at < len(heights):
            return max(0, at - 1)
        return at - 1 + (y - heights[at - 1]) / (heights[at] - heights[at - 1])


def _tiles(places: list[float], count: int) -> list[Span]:
    """Each label is in the middle of its rows, and the next one's start where they end. Empty if that fails."""
    ends = [0]
    for place in places[:-1]:
        ends.append(round(2 * place) - ends[-1] + 1)
    spans = list(pairwise([*ends, count]))
    off = abs(places[-1] - (ends[-1] + count - 1) / 2)
    fits = off <= (_OFF_MIDDLE if len(places) > 1 else _OFF_MIDDLE_ALONE * count)
    # Labels at even steps head groups of one size. Large and small ones in turn would fit them by chance.
    is_chance = len(places) > 2 and len({b - a for a, b in pairwise(places)}) == 1 < len({b - a for a, b in spans})
    return spans if fits and not is_chance and all(start < end for start, end in spans) else []


def _without_overlaps(cells: list[GridCell]) -> list[GridCell]:
    """No cell reaches over a later one, and two that start at one place are one."""
    found = []
    taken: dict[tuple[int, int], GridCell] = {}
    for cell in sorted(cells, key=by_place):
        others = [taken[cell.row, column] for column in range(*cell.columns) if (cell.row, column) in taken]
        if twin := next((other for other in others if other.row == cell.row), None):
            cell.columns = twin.columns
            twin.absorb(cell)
            continue
        for other in others:
            other.row_end = min(other.row_end, cell.row)
        found.append(cell)
        taken.update({(row, column): cell for row in range(cell.row, cell.row_end) for column in range(*cell.columns)})
    return found
