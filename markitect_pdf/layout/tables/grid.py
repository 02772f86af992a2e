"""The grid builder: phrases, and whatever rules they have, to cells."""

from bisect import bisect_left, bisect_right
from itertools import chain

from ..text.cues import is_number
from ..text.phrases import Phrase, by_y, make_rows
from ..text.splitting import split_at
from .alignment import boundaries, glued, parted
from .records import Line, Placed, records, split_at_white, split_ruled
from .rules import Boundaries, Rule
from .spans import deepen_to_floors, widen_headings, widen_to_walls
from .table import MOST_COLUMNS, Area, Table


def _cut_by_rules(phrases: list[Phrase], upright: Boundaries) -> list[Phrase]:
    found = []
    for phrase in phrases:
        for index in range(bisect_right(upright.at, phrase.x0 + 1), bisect_left(upright.at, phrase.x1 - 1)):
            if upright.covers(index, phrase.middle):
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
        column = bisect_right(edges, phrase.x0)
        if column < len(edges) and edges[column] < phrase.x1:
            return _line_with_spans(parted(row, edges), edges)
        line.append(Placed(phrase, column, column + 1))
    return line


def _line_with_spans(row: list[Phrase], edges: list[float]) -> Line:
    """Text that overhangs a column's edge does not take the neighbour's cell, and one figure spans nothing."""
    middles = [bisect_right(edges, (phrase.x0 + phrase.x1) / 2) for phrase in row]
    line: Line = []
    for at, (phrase, middle) in enumerate(zip(row, middles, strict=True)):
        slack = min(0.5 * phrase.size, (phrase.x1 - phrase.x0) / 2)
        first, end = bisect_right(edges, phrase.x0 + slack), bisect_right(edges, phrase.x1 - slack) + 1
        first = min(middle, max(first, line[-1].end if line else 0))
        end = max(middle + 1, min(end, middles[at + 1] if at + 1 < len(row) else end))
        lone_figure = end - first > 1 and len(row) > len(edges) // 2 + 1 and is_number(phrase.text)
        line.append(Placed(phrase, middle, middle + 1) if lone_figure else Placed(phrase, first, end))
    return line


def build(phrases: list[Phrase], level: list[Rule], upright: list[Rule]) -> Table | None:
    """`phrases` are sorted by baseline."""
    left, right = min([p.x0 for p in phrases]), max([p.x1 for p in phrases])
    walls = Boundaries(upright, left + 1, right - 1)
    floors = Boundaries(
        [
            r
            for r in level
            if r.start < right
            and r.end > left
            and (r.end - r.start > 0.9 * (right - left) or not _underlines(r, phrases))
        ],
        phrases[0].middle,
        phrases[-1].middle,
    )
    bands: list[list[Phrase]] = [[] for _ in range(len(floors.at) + 1)]
    for phrase in _cut_by_rules(phrases, walls) if walls.at else phrases:
        bands[bisect_right(floors.at, phrase.middle)].append(phrase)
    band_rows = [[glued(row) for row in make_rows(sorted(band, key=by_y))] for band in bands]
    if sum(map(len, band_rows)) < 2 or max(len(row) for rows in band_rows for row in rows) > MOST_COLUMNS:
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
        if len(lines) < 2:
            found = [lines]
        elif header:
            found = (
                [lines]
                if walls.at and not any(each.end - each.column > 1 for line in lines for each in line)
                else records(lines, True)
            )
        elif (ruled or (walls.at and not _is_in_step(lines))) and not split_ruled(lines):
            found = split_at_white(lines)
        else:
            found = records(lines, False)
        for record in found:
            areas += _areas(record, count)
            count += 1
    sides = [left, *edges, right]
    if walls.at:
        widen_to_walls(areas, walls, edges)
        areas = deepen_to_floors(areas, floors, [*first_rows, count], sides)
    else:
        widen_headings(areas, floors, first_rows, len(edges) + 1)
    return Table(areas, edges)


def _underlines(rule: Rule, phrases: list[Phrase]) -> bool:
    """Is it the underline of some words, and no boundary?"""
    first = bisect_left(phrases, rule.at - 5, key=by_y)
    return any(
        0 <= rule.at - p.y < 0.3 * p.size and p.x0 - 2 < rule.start and rule.end < p.x1 + 0.6 * p.size
        for p in phrases[first : first + 24]
    )


def _areas(record: list[Line], row: int) -> list[Area]:
    areas: list[Area] = []
    for each in record[0] if len(record) == 1 else sorted(chain(*record), key=lambda each: each.column):
        if areas and each.column < areas[-1].column_end:
            areas[-1].phrases.append(each.phrase)
            areas[-1].column_end = max(areas[-1].column_end, each.end)
        else:
            areas.append(Area(row, row + 1, each.column, each.end, [each.phrase]))
    return areas


def _is_in_step(lines: list[Line]) -> bool:
    """Do the columns share their baselines, as rows do, and two cells of running text do not?"""
    level = [
        line
        for line in lines
        if len(line) > 1 and abs(line[0].phrase.y - line[-1].phrase.y) < 0.1 * line[0].phrase.size
    ]
    return len(lines) > 4 and 2 * sum(line[0].column == 0 for line in level) > len(lines) + 2
