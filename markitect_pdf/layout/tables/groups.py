"""Cells of a table's body that span rows: labels that are centred on a group, and cells that no rule crosses."""

from bisect import bisect_right
from itertools import pairwise
from math import inf

from .ruling import Ruling
from .table import Area, Lines

_WRAP_PITCH = 1.35  # between the lines of a cell that a neighbour's rule passes
_LABEL_PITCH = 2.1  # between the lines of a label that were drawn in one go
_OFF_MIDDLE = 0.3  # rows between the middle of the last group and its label
_OFF_MIDDLE_ALONE = 0.2  # of its rows, for the only label between two rules: TeX's users place it by hand

_Span = tuple[int, int]


def with_row_spans(rows: Lines, labels: list[Area], ruling: Ruling) -> list[Area]:
    """All cells of the body. `labels` stand between rows, and have none yet."""
    has_gaps = bool(ruling.ruled_columns) and ruling.has_partial_rules()
    if not (labels or has_gaps) and all(len(row) == ruling.width for row in rows):
        return [area for row in rows for area in row]
    heights, first = [_height(row[-1]) for row in rows], rows[0][0].row
    owners: list[list[Area | None]] = [[None] * len(rows) for _ in range(ruling.width)]
    for at, row in enumerate(rows):
        for area in row:
            for column in range(area.column, area.column_end):
                owners[column][at] = area
    found: list[Area] = []
    in_stub = True  # the columns so far have labels of groups
    for column, owner in enumerate(owners):
        between = [label for label in labels if label.column == column]
        if not (between or has_gaps or in_stub):
            found += [area for area in owner if area and area.column == column]
            continue
        stretches = _stretches(rows, owner, column, ruling)
        borders = [-inf, *((heights[end - 1] + heights[end]) / 2 for _, end in stretches[:-1]), inf]
        spanned = False
        for (start, end), (low, high) in zip(stretches, pairwise(borders), strict=True):
            own = [label for label in between if low <= label.y < high]
            if cells := [area for area in owner[start:end] if area and area.column == column] + own:
                group = _Group(rows[start:end], first + start, heights[start:end], ruling)
                cells = group.joined(sorted(cells, key=_height))
                spanned |= group.spread(cells, own, in_stub)
                found += cells
        in_stub = spanned
    return _without_overlaps(found) if labels else found


def _height(area: Area) -> float:
    return (area.phrases[0].y + area.phrases[-1].y) / 2


def _stretches(rows: Lines, owner: list[Area | None], column: int, ruling: Ruling) -> list[_Span]:
    """The rows that neither a rule, a wider cell nor a section's title parts in this column."""
    apart = [
        area is not None and (area.is_wide or (len(row) == 1 and not ruling.ruled_columns))
        for area, row in zip(owner, rows, strict=True)
    ]
    cuts = [
        at
        for at in range(1, len(rows))
        if apart[at - 1] or apart[at] or ruling.rule_between(rows[at - 1][-1], rows[at][-1], column)
    ]
    return list(pairwise([0, *cuts, len(rows)]))


class _Group:
    """Rows that nothing parts in one column."""

    def __init__(self, rows: Lines, first: int, heights: list[float], ruling: Ruling) -> None:
        """`first` is the number of the first row, whose label in an outer group may have moved up already."""
        self._heights, self._ruling = heights, ruling
        self._first = first
        self._ruled_elsewhere = ruling.band(rows[0][-1]) != ruling.band(rows[-1][-1])

    def joined(self, cells: list[Area]) -> list[Area]:
        """The lines of one label were taken for cells of the rows that they stand beside."""
        found = cells[:1]
        for area in cells[1:]:
            upper = found[-1]
            pitch = (area.y - upper.phrases[-1].y) / area.size
            passed = self._ruling.ruled_columns and self._ruling.band(upper) != self._ruling.band(area)
            in_one_go = area.follows(upper) and len(cells) < len(self._heights)
            if not area.amount and pitch < (_LABEL_PITCH if in_one_go else _WRAP_PITCH if passed else 0):
                upper.absorb(area)
            else:
                found.append(area)
        return found

    def spread(self, cells: list[Area], between: list[Area], in_stub: bool) -> bool:
        """Give the cells their rows. True if they span several."""
        count, places = len(self._heights), [self._place(_height(area)) for area in cells]
        is_label = bool(between) or (in_stub and places[0] > _OFF_MIDDLE)  # one on the first row may be a date
        if len(cells) == 1 and self._ruled_elsewhere and (self._ruling.ruled_columns or is_label):
            spans = [(0, count)]
        else:
            spans = _tiles(places, count) if is_label else []
        for area, (start, end) in zip(cells, spans, strict=False):
            area.row, area.row_end = self._first + start, self._first + end
        for area, place in zip(cells, places, strict=True):
            if not spans and area in between:
                area.row, area.row_end = self._first + int(place), self._first + min(count, int(place) + 2)
        return bool(spans)

    def _place(self, y: float) -> float:
        """The number of the row at a height, with a fraction between two."""
        heights = self._heights
        at = bisect_right(heights, y)
        if not 0 < at < len(heights):
            return max(0, at - 1)
        return at - 1 + (y - heights[at - 1]) / (heights[at] - heights[at - 1])


def _tiles(places: list[float], count: int) -> list[_Span]:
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


def _without_overlaps(areas: list[Area]) -> list[Area]:
    """No cell reaches over a later one, and two that start at one place are one."""
    found = []
    taken: dict[tuple[int, int], Area] = {}
    for area in sorted(areas, key=lambda area: (area.row, area.column)):
        others = [taken[area.row, column] for column in range(*area.columns) if (area.row, column) in taken]
        if twin := next((other for other in others if other.row == area.row), None):
            area.columns = twin.columns
            twin.absorb(area)
            continue
        for other in others:
            other.row_end = min(other.row_end, area.row)
        found.append(area)
        taken.update({(row, column): area for row in range(area.row, area.row_end) for column in range(*area.columns)})
    return found
