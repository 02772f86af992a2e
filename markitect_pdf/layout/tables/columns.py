"""A table's columns, from its vertical rules and from the way that its text lines up."""

from bisect import bisect_left, bisect_right
from math import inf

from ...lexicon.numbers import is_marker
from ...lexicon.sentences import has_word
from ..text.phrases import is_justified
from .table import FLUSH, MOST_COLUMNS, GridCell, Lines, Rows, Span

_OVERHANG = 0.5  # by which text may pass a column's edge and take no more cells
_FEWEST_LABELS = 2  # of a stub that shares no line with the next column
_FEWEST_UNRULED = 3  # lines that show a boundary inside a ruled column, or a column that shares none with the next


def first_full(rows: Rows) -> int:
    """The first line with the usual number of cells, but perhaps the stub. Above it, headings span columns."""
    counts = sorted([len(row) for row in rows if len(row) > 1] or [0])
    stub = min([row[0].x1 for row in rows])
    return next(at for at, row in enumerate(rows) if len(row) + (row[0].x0 > stub) >= counts[len(counts) // 2])


def column_edges(lines: Lines, first: int, ruled: list[float]) -> list[float]:
    """The x between each two columns, from the `first` full line on. Rules part columns, and so does alignment."""
    if not ruled:
        return _aligned_edges(lines[first:], 1, [cell for line in lines[:first] for cell in line])
    inside: list[Lines] = [[] for _ in range(len(ruled) + 1)]
    for line in lines[first:]:
        before = -1
        for cell in line:
            if (column := bisect_right(ruled, (cell.x0 + cell.x1) / 2)) == before:
                inside[column][-1].append(cell)
            else:
                inside[before := column].append([cell])
    found = list(ruled)
    for parts in inside:
        several = [at for at, part in enumerate(parts) if len(part) > 1 and not _is_item(part)]
        if len(several) >= (least := max(len(parts) / 3, min(_FEWEST_UNRULED, len(parts)), 2)):
            rows = [[cell.phrases[0] for cell in part] for part in parts]
            if sum([not is_justified(rows, at) for at in several]) >= least:
                found += _aligned_edges(parts, max(2, len(parts) // 3), [])
    return sorted(found)


def _is_item(texts: list[GridCell]) -> bool:
    """Of a list inside a ruled cell."""
    return len(texts) == 2 and is_marker(texts[0].text) and has_word(texts[1].text)


def _aligned_edges(lines: Lines, least: int, headings: list[GridCell]) -> list[float]:
    """Values found the columns, then narrow texts, and wider ones widen them. One that would join two spans them."""
    divided, stub = [line for line in lines if len(line) > 1], min([line[0].x1 for line in lines])
    left = min([line[0].x0 for line in divided], default=inf)
    values = {cell for line in divided if line[0].x0 < stub for cell in line[1:] if cell.amount}
    texts = [cell for line in divided for cell in line if cell not in values]
    texts += [line[0] for line in lines if line[0].x1 < left]  # labels between the lines
    starts: list[float] = []
    ends: list[float] = []
    for cells in (values, texts):
        for _, x0, x1 in sorted({(cell.x1 - cell.x0, cell.x0, cell.x1) for cell in cells}):
            _widen(starts, ends, x0, x1, may_found=True)
    if len(starts) > MOST_COLUMNS:
        return []
    while (at := _weakest(lines, starts, ends, least)) is not None:
        del starts[at + 1], ends[at]
    flush = [cell for cell in headings if any(abs(cell.x0 - start) < FLUSH / 2 * cell.size for start in starts)]
    for cell in flush + [line[0] for line in lines if len(line) == 1]:
        _widen(starts, ends, cell.x0, cell.x1, may_found=False)
    return [(end + start) / 2 for end, start in zip(ends, starts[1:], strict=False)]


def _widen(starts: list[float], ends: list[float], x0: float, x1: float, may_found: bool) -> None:
    """Text widens the one column that it reaches."""
    first, last = bisect_right(ends, x0), bisect_left(starts, x1)
    if last - first == 1:
        if x0 < starts[first]:
            starts[first] = x0
        if x1 > ends[first]:
            ends[first] = x1
    elif first >= last and may_found:
        starts.insert(first, x0)
        ends.insert(first, x1)


def _weakest(lines: Lines, starts: list[float], ends: list[float], least: int) -> int | None:
    """A boundary that more lines cross than it parts, or that only parts a heading from its own column."""
    parted, crossed, filled = [0] * len(starts), [0] * len(starts), [0] * len(starts)
    for line in lines:
        before = -2
        for cell in line:
            first, last = bisect_right(ends, cell.x0), bisect_left(starts, cell.x1) - 1
            if first == last:
                filled[first] += 1
            elif len(line) > 1:
                for at in range(first, last):
                    crossed[at] += 1
            if first == before + 1:
                parted[before] += 1
            before = last
    weak = [
        (parted[at] - crossed[at], starts[at + 1] - ends[at], at)
        for at in range(len(starts) - 1)
        if crossed[at] > parted[at]
        or (parted[at] < least and min(filled[at : at + 2]) < (_FEWEST_UNRULED if at else _FEWEST_LABELS))
    ]
    return min(weak)[2] if weak else None


def placed(cells: list[GridCell], edges: list[float]) -> list[GridCell]:
    """A line's texts in their columns. Those of one column become one cell."""
    line: list[GridCell] = []
    taken = 0
    for at, cell in enumerate(cells):
        cell.column = column = bisect_right(edges, cell.x0)
        cell.column_end = column + 1
        if column < len(edges) and edges[column] < cell.x1:
            cell.columns = _span(cells, at, edges, taken)
        while cell.column < taken:
            line[-1].absorb(cell)
            cell = line.pop()
            taken = line[-1].column_end if line else 0
        line.append(cell)
        taken = cell.column_end
    return line


def _span(cells: list[GridCell], at: int, edges: list[float], taken: int) -> Span:
    """Text that overhangs an edge does not take its neighbour's cell, and an amount in a full line spans nothing."""
    cell = cells[at]
    middle, *following = (bisect_right(edges, each.middle) for each in cells[at : at + 2])
    if 2 * len(cells) > len(edges) + 2 and cell.amount:
        return middle, middle + 1
    slack = _OVERHANG * cell.size
    first, end = bisect_right(edges, cell.x0 + slack), bisect_right(edges, cell.x1 - slack) + 1
    return min(middle, max(first, taken)), max(middle + 1, min([end, *following]))
