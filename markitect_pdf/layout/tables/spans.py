"""Merged cells: how far a cell reaches, told by the rules that are missing and by centring."""

from itertools import pairwise
from math import inf

from .rules import Boundaries
from .table import Area


def widen_to_walls(areas: list[Area], walls: Boundaries, edges: list[float]) -> None:
    """A cell reaches over the columns from which no rule parts it, if it is alone there."""
    index_of = {x: index for index, x in enumerate(walls.at)}
    # Rules that only part the headings say nothing of the rows below.
    heights = list({area.row: area.phrases[0].middle for area in areas}.values())
    usual = {x for x, index in index_of.items() if 3 * sum([walls.covers(index, y) for y in heights]) > len(heights)}
    for at, area in enumerate(areas):
        y = area.phrases[0].middle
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
        if not shares and (area.row < 2 or any(edges[edge] in usual for edge in range(first, end - 1))):
            area.column, area.column_end = first, end


def deepen_to_floors(areas: list[Area], floors: Boundaries, first_rows: list[int], sides: list[float]) -> list[Area]:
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


def widen_headings(areas: list[Area], floors: Boundaries, first_rows: list[int], width: int) -> None:
    """A heading spans the columns that it is centred over, or that a short rule under it joins."""
    lefts, rights = [inf] * width, [-inf] * width
    by_row: dict[int, list[Area]] = {}
    for area in areas:
        by_row.setdefault(area.row, []).append(area)
        if area.row and area.column_end - area.column == 1:
            lefts[area.column] = min(lefts[area.column], area.phrases[0].x0)
            rights[area.column] = max(rights[area.column], area.phrases[0].x1)
    for row, cells in by_row.items():
        if row and len(cells) == 1 and cells[0].column == 0:
            cells[0].column_end = 1  # a label that overhangs is no merged cell
        if row > 2 or len(cells) >= width - 1 or width > 40:
            continue
        for at, area in enumerate(cells):
            low, high = cells[at - 1].column_end if at else 1, cells[at + 1].column if at + 1 < len(cells) else width
            text = area.phrases[-1]
            middle = (text.x0 + text.x1) / 2
            spans = [(a, b) for a in range(low, area.column + 1) for b in range(area.column_end, high + 1)]
            rule = floors.under(first_rows.index(row + 1, 1) - 1, middle) if row + 1 in first_rows[1:] else None
            ruled = [
                (a, b)
                for a, b in spans
                if rule and rule.start < (lefts[a] + rights[a]) / 2 and (lefts[b - 1] + rights[b - 1]) / 2 < rule.end
            ]
            centred = [(a, b) for a, b in spans if abs((lefts[a] + rights[b - 1]) / 2 - middle) < 1.2 * text.size]
            short = rule is not None and rule.start > lefts[0] + text.size
            fitting = (
                short
                and rule
                and (abs((rule.start + rule.end) / 2 - middle) < text.size or text.x0 - rule.start < text.size)
            )
            if found := ruled if fitting else centred if short or area.column_end - area.column > 1 else []:
                area.column, area.column_end = max(found, key=lambda span: span[1] - span[0])
