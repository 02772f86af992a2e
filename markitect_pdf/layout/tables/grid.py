"""The grid builder: phrases, and whatever rules they have, to cells."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from ..phrases import Phrase, by_y, make_rows
from ..splitting import split_at
from .alignment import boundaries, glued
from .records import Line, place, records, split_ruled
from .rules import Rule
from .table import Area, Table

_DOUBLE_RULE = 3.5  # points: lines closer than this are one boundary
_MIDDLE = 0.3  # em above the baseline
_MOST_COLUMNS = 100


class _Boundaries:
    """The places of the rules of one direction."""

    def __init__(self, rules: list[Rule], low: float, high: float) -> None:
        self.at: list[float] = []
        self._pieces: list[list[Rule]] = []
        for rule in rules:
            if low < rule.at < high:
                if not self.at or rule.at - self.at[-1] > _DOUBLE_RULE:
                    self.at.append(rule.at)
                    self._pieces.append([])
                self._pieces[-1].append(rule)

    def covers(self, index: int, along: float) -> bool:
        return any(rule.start - 1 <= along <= rule.end + 1 for rule in self._pieces[index])

    def under(self, index: int, along: float) -> Rule | None:
        return next((rule for rule in self._pieces[index] if rule.start <= along <= rule.end), None)


def _middle(phrase: Phrase) -> float:
    return phrase.y - _MIDDLE * phrase.size


def _cut_by_rules(phrases: list[Phrase], upright: _Boundaries) -> list[Phrase]:
    found = []
    for phrase in phrases:
        for index in range(bisect_right(upright.at, phrase.x0 + 1), bisect_left(upright.at, phrase.x1 - 1)):
            if upright.covers(index, _middle(phrase)):
                *before, phrase = split_at(phrase, upright.at[index])
                found += before
        found.append(phrase)
    return found


def _edges(rows: list[list[Phrase]], ruled: list[float]) -> list[float]:
    """Rules part columns, and so does alignment between them, if most rows show it."""
    if not ruled:
        return boundaries(rows)
    inside: list[list[list[Phrase]]] = [[] for _ in range(len(ruled) + 1)]
    for row in rows:
        by_column: dict[int, list[Phrase]] = {}
        for phrase in row:
            by_column.setdefault(bisect_right(ruled, (phrase.x0 + phrase.x1) / 2), []).append(phrase)
        for column, part in by_column.items():
            inside[column].append(part)
    found = list(ruled)
    for parts in inside:
        if sum(len(part) > 1 for part in parts) >= (least := max(3, len(parts) // 2)):
            found += boundaries(parts, least)
    return sorted(found)


def _line(row: list[Phrase], edges: list[float]) -> Line:
    line: Line = []
    for phrase in row:
        slack = min(0.5 * phrase.size, (phrase.x1 - phrase.x0) / 2)
        first, last = bisect_right(edges, phrase.x0 + slack), bisect_right(edges, phrase.x1 - slack)
        line.append(place(phrase, first, max(first, last) + 1))
    return line


def build(phrases: list[Phrase], level: list[Rule], upright: list[Rule]) -> Table | None:
    """`phrases` are sorted by baseline."""
    left, right = min([p.x0 for p in phrases]), max([p.x1 for p in phrases])
    walls = _Boundaries(upright, left + 1, right - 1)
    floors = _Boundaries(
        [r for r in level if r.start < right and r.end > left and not _underlines(r, phrases)],
        _middle(phrases[0]),
        _middle(phrases[-1]),
    )
    bands: list[list[Phrase]] = [[] for _ in range(len(floors.at) + 1)]
    for phrase in _cut_by_rules(phrases, walls) if walls.at else phrases:
        bands[bisect_right(floors.at, _middle(phrase))].append(phrase)
    band_rows = [[glued(row) for row in make_rows(sorted(band, key=by_y))] for band in bands]
    if sum(map(len, band_rows)) < 2 or max(len(row) for rows in band_rows for row in rows) > _MOST_COLUMNS:
        return None
    edges = _edges([row for rows in band_rows for row in rows], walls.at)
    if not edges:
        return None
    filled = [len(rows) for rows in band_rows if rows]
    # Where most rows have a rule, a band is a row. Otherwise rules only part the header and the totals.
    ruled = (
        len(filled) > 2
        and (bool(walls.at) or len(filled) > 3)
        and (max(filled) < 0.6 * sum(filled) or (len(walls.at) > 0 and len(filled) > 3))
    )
    areas: list[Area] = []
    first_rows: list[int] = []  # of each band
    count = 0
    for rows in band_rows:
        first_rows.append(count)
        lines = [_line(row, edges) for row in rows]
        header = not areas and len(filled) > 1 and len(lines) < 8 and not (len(lines) > 2 and split_ruled(lines[1:]))
        if not lines:
            found = [lines]
        elif header:
            found = (
                [lines]
                if walls.at and not any(each.end - each.column > 1 for line in lines for each in line)
                else records(lines, True)
            )
        elif (ruled or (walls.at and len(lines) < 5)) and not split_ruled(lines):
            found = [lines]
        else:
            found = records(lines, False)
        for record in found:
            areas += _areas(record, count)
            count += 1
    sides = [left, *edges, right]
    if walls.at:
        _widen_to_walls(areas, walls, edges)
        areas = _deepen_to_floors(areas, floors, [*first_rows, count], sides)
    else:
        _widen_to_underlines(areas, floors, first_rows, sides)
    return Table(areas, edges)


def _underlines(rule: Rule, phrases: list[Phrase]) -> bool:
    """Is it the underline of some words, and no boundary?"""
    first = bisect_left(phrases, rule.at - 3, key=by_y)
    return any(
        0 <= rule.at - p.y < 0.25 * p.size and p.x0 - 1 < rule.start and rule.end < p.x1 + 3
        for p in phrases[first : first + 24]
    )


def _areas(record: list[Line], row: int) -> list[Area]:
    areas: list[Area] = []
    for each in sorted([each for line in record for each in line], key=lambda each: each.column):
        if areas and each.column < areas[-1].column_end:
            areas[-1].phrases.append(each.phrase)
            areas[-1].column_end = max(areas[-1].column_end, each.end)
        else:
            areas.append(Area(row, row + 1, each.column, each.end, [each.phrase]))
    return areas


def _widen_to_walls(areas: list[Area], walls: _Boundaries, edges: list[float]) -> None:
    """A cell reaches over the columns from which no rule parts it, if it is alone there."""
    index_of = {x: index for index, x in enumerate(walls.at)}
    for at, area in enumerate(areas):
        y = _middle(area.phrases[0])
        before = areas[at - 1].column_end if at and areas[at - 1].row == area.row else -1
        after = areas[at + 1].column if at + 1 < len(areas) and areas[at + 1].row == area.row else len(edges) + 2

        def is_open(edge: int, y: float = y) -> bool:
            return 0 <= edge < len(edges) and not (edges[edge] in index_of and walls.covers(index_of[edges[edge]], y))

        first, end = area.column, area.column_end
        while first > before and is_open(first - 1):
            first -= 1
        while end < after and is_open(end - 1):
            end += 1
        shares = (first == before and is_open(first - 1)) or (end == after and is_open(end - 1))
        if not shares and (area.row < 2 or any(edges[edge] in index_of for edge in range(first, end - 1))):
            area.column, area.column_end = first, end


def _deepen_to_floors(areas: list[Area], floors: _Boundaries, first_rows: list[int], sides: list[float]) -> list[Area]:
    """A cell reaches over the bands from which no rule parts it."""
    band_of = {row: band for band, (first, end) in enumerate(pairwise(first_rows)) for row in range(first, end)}
    groups: dict[tuple[int, int, int], list[Area]] = {}
    for area in areas:
        x = (sides[area.column] + sides[area.column + 1]) / 2
        first = last = band_of[area.row]
        while first and not floors.covers(first - 1, x):
            first -= 1
        while last < len(floors.at) and not floors.covers(last, x):
            last += 1
        groups.setdefault((area.column, first, last), []).append(area)
    taken = {(area.row, column): area for area in areas for column in range(area.column, area.column_end)}
    found: list[Area] = []
    for (column, first, last), group in groups.items():
        rows, end = range(first_rows[first], first_rows[last + 1]), max(area.column_end for area in group)
        wrapped = all(b.phrases[0].y - a.phrases[-1].y < 1.35 * b.phrases[0].size for a, b in pairwise(group))
        one_cell = len(group) == 1 or (wrapped and first < last and (len(group) < len(rows) or len(group) < 4))
        free = one_cell and all(
            taken.get((row, each), group[0]) in group for row in rows for each in range(column, end)
        )
        if free and (first < last or (first == 0 and len(rows) < 4)):
            merged = Area(rows.start, rows.stop, column, end, [phrase for area in group for phrase in area.phrases])
            taken.update({(row, each): merged for row in rows for each in range(column, end)})
            found.append(merged)
        else:
            found += group
    return found


def _widen_to_underlines(areas: list[Area], floors: _Boundaries, first_rows: list[int], sides: list[float]) -> None:
    """A heading with a short rule under it spans that rule's columns. Other overhanging text is no merged cell."""
    centres = [(a + b) / 2 for a, b in pairwise(sides)]
    by_row: dict[int, list[Area]] = {}
    for area in areas:
        by_row.setdefault(area.row, []).append(area)
    for row, cells in by_row.items():
        if len(cells) == 1 and cells[0].column == 0:
            cells[0].column_end = 1
        if row > 2 or row + 1 not in first_rows[1:]:
            continue
        for area in cells:
            rule = floors.under(first_rows.index(row + 1, 1) - 1, (area.phrases[0].x0 + area.phrases[0].x1) / 2)
            first, end = (bisect_left(centres, rule.start), bisect_right(centres, rule.end)) if rule else (0, 0)
            alone = all(other is area or other.column >= end or other.column_end <= first for other in cells)
            if alone and 0 < first <= area.column and end >= area.column_end:
                area.column, area.column_end = first, end
