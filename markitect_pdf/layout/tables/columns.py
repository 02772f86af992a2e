"""A table's columns, from its vertical rules and from the way that its phrases line up."""

from bisect import bisect_left, bisect_right
from math import inf
from typing import NamedTuple

from ...lexicon.amounts import is_amount
from ..text.phrases import Phrase, is_justified
from .candidate import Rows
from .table import MOST_COLUMNS, Area, Lines

_OVERHANG = 0.5  # by which text may pass a column's edge and take no more cells
_FEWEST_LABELS = 2  # of a stub that shares no line with the next column
_FLUSH = 0.5  # points between the starts of a column and a heading that is its own
_FEWEST_UNRULED = 3  # lines that show a boundary inside a ruled column, or a column that shares none with the next


class _Boundary(NamedTuple):
    parted: int  # lines with text on both sides
    crossed: int  # lines with text across it
    width: float
    fewer: int  # phrases in the emptier of its two columns


def first_full(rows: Rows) -> int:
    """The first line with the usual number of cells, but perhaps the stub. Above it, headings span columns."""
    counts = sorted([len(row) for row in rows if len(row) > 1] or [0])
    stub = min([row[0].x1 for row in rows])
    return next(at for at, row in enumerate(rows) if len(row) + (row[0].x0 > stub) >= counts[len(counts) // 2])


def column_edges(rows: Rows, ruled: list[float]) -> list[float]:
    """The x between each two columns. Rules part columns, and so does alignment between them."""
    first = first_full(rows)
    if not ruled:
        return _aligned_edges(rows[first:], 1, [phrase for row in rows[:first] for phrase in row])
    inside: list[Rows] = [[] for _ in range(len(ruled) + 1)]
    for row in rows[first:]:
        by_column: dict[int, list[Phrase]] = {}
        for phrase in row:
            by_column.setdefault(bisect_right(ruled, (phrase.x0 + phrase.x1) / 2), []).append(phrase)
        for column, part in by_column.items():
            inside[column].append(part)
    found = list(ruled)
    for parts in inside:
        several = sum([len(part) > 1 and not is_justified(parts, at) for at, part in enumerate(parts)])
        if several >= max(len(parts) / 3, min(_FEWEST_UNRULED, len(parts)), 2):
            found += _aligned_edges(parts, max(2, len(parts) // 3), [])
    return sorted(found)


def _aligned_edges(rows: Rows, least: int, headings: list[Phrase]) -> list[float]:
    """Values found the columns, then narrow phrases, and wider ones widen them. One that would join two spans them."""
    starts: list[float] = []
    ends: list[float] = []
    phrases = [phrase for row in rows if len(row) > 1 for phrase in row]
    left = min([phrase.x0 for phrase in phrases], default=inf)
    phrases += [row[0] for row in rows if row[0].x1 < left]  # labels between the lines
    stub = min([row[0].x1 for row in rows])
    values = {phrase for row in rows if row[0].x0 < stub for phrase in row[1:] if is_amount(phrase.text)}
    for phrase in sorted(phrases, key=lambda phrase: (phrase not in values, phrase.x1 - phrase.x0)):
        first, last = bisect_right(ends, phrase.x0), bisect_left(starts, phrase.x1)
        if first >= last:
            starts.insert(first, phrase.x0)
            ends.insert(first, phrase.x1)
        elif last - first == 1:
            if phrase.x0 < starts[first]:
                starts[first] = phrase.x0
            if phrase.x1 > ends[first]:
                ends[first] = phrase.x1
    if len(starts) > MOST_COLUMNS:
        return []
    while weak := [
        (each.parted - each.crossed, each.width, at)
        for at, each in enumerate(_boundaries(rows, starts, ends))
        if _why_no_boundary(each, least, at == 0)
    ]:
        at = min(weak)[2]
        del starts[at + 1], ends[at]
    flush = [phrase for phrase in headings if any(abs(phrase.x0 - start) < _FLUSH for start in starts)]
    for phrase in flush + [row[0] for row in rows if len(row) == 1]:
        first, last = bisect_right(ends, phrase.x0), bisect_left(starts, phrase.x1)
        if last - first == 1:
            starts[first], ends[first] = min(starts[first], phrase.x0), max(ends[first], phrase.x1)
    return [(end + start) / 2 for end, start in zip(ends, starts[1:], strict=False)]


def _boundaries(rows: Rows, starts: list[float], ends: list[float]) -> list[_Boundary]:
    parted, crossed, filled = [0] * len(starts), [0] * len(starts), [0] * len(starts)
    for row in rows:
        before = -2
        for phrase in row:
            first, last = bisect_right(ends, phrase.x0), bisect_left(starts, phrase.x1) - 1
            if first == last:
                filled[first] += 1
            elif len(row) > 1:
                for at in range(first, last):
                    crossed[at] += 1
            if first == before + 1:
                parted[before] += 1
            before = last
    size = rows[0][0].size
    return [
        _Boundary(parted[at], crossed[at], (start - end) / size, min(filled[at], filled[at + 1]))
        for at, (end, start) in enumerate(zip(ends, starts[1:], strict=False))
    ]


def _why_no_boundary(boundary: _Boundary, least: int, after_stub: bool) -> str | None:
    if boundary.crossed > boundary.parted:
        return "more lines cross it than it parts"
    if boundary.parted < least and boundary.fewer < (_FEWEST_LABELS if after_stub else _FEWEST_UNRULED):
        return "it parts a heading from its own column"
    return None


def placed(row: list[Phrase], edges: list[float]) -> list[Area]:
    """A line's phrases in their columns. Those of one column are one area."""
    line: list[Area] = []
    for at, phrase in enumerate(row):
        column = bisect_right(edges, phrase.x0)
        if column < len(edges) and edges[column] < phrase.x1:
            area = Area(phrase, *_span(row, at, edges, line[-1].column_end if line else 0))
        else:
            area = Area(phrase, column, column + 1)
        while line and area.column < line[-1].column_end:
            line[-1].absorb(area)
            area = line.pop()
        line.append(area)
    return line


def _span(row: list[Phrase], at: int, edges: list[float], taken: int) -> tuple[int, int]:
    """Text that overhangs an edge does not take its neighbour's cell, and an amount in a full line spans nothing."""
    phrase = row[at]
    middle, *following = (bisect_right(edges, (each.x0 + each.x1) / 2) for each in row[at : at + 2])
    if 2 * len(row) > len(edges) + 2 and is_amount(phrase.text):
        return middle, middle + 1
    slack = _OVERHANG * phrase.size
    first, end = bisect_right(edges, phrase.x0 + slack), bisect_right(edges, phrase.x1 - slack) + 1
    return min(middle, max(first, taken)), max(middle + 1, min([end, *following]))


class Extents:
    """How far the text of each column reaches."""

    def __init__(self, lines: Lines, sides: list[float]) -> None:
        lefts, rights = [inf] * (len(sides) - 1), [-inf] * (len(sides) - 1)
        for line in lines:
            for area in line:
                if area.column_end - (column := area.column) == 1:
                    if (x := area.phrases[0].x0) < lefts[column]:
                        lefts[column] = x
                    if (x := area.phrases[-1].x1) > rights[column]:
                        rights[column] = x
        self.lefts = [x if x < inf else side for x, side in zip(lefts, sides, strict=False)]
        self.rights = [x if x > -inf else side for x, side in zip(rights, sides[1:], strict=True)]
        self.middles = [(left + right) / 2 for left, right in zip(self.lefts, self.rights, strict=True)]

    def is_in_gutter(self, area: Area) -> bool:
        return not self.lefts[area.column] < area.middle < self.rights[area.column]

    def off_centre(self, area: Area, column: int, end: int) -> float:
        return abs(self.lefts[column] + self.rights[end - 1] - area.x0 - area.x1) / 2 / area.size
