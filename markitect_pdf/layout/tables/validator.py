"""Is a grid of text a table? Charts, framed prose, lists, contents and formulas also line up."""

from bisect import bisect_left
from itertools import pairwise
from operator import itemgetter

from ...model.geometry import Box, area, contains, intersection, overlaps
from ..text import cues
from .table import MOST_COLUMNS, Table

_FILLED = 0.3  # of the cells, at least
_LONGEST_CELL = 1200  # characters
_TALLEST_SHAPE = 800  # points
by_top = itemgetter(1)
_MATHS = frozenset("=∑∫∂√≡≈∈→⇒∇∏⊂⊆∀∃")


def is_table(table: Table, ruled: bool) -> bool:
    if table.height < 2 or not 2 <= table.width <= MOST_COLUMNS:
        return False
    covered = sum([(a.row_end - a.row) * (a.column_end - a.column) for a in table.areas])
    rows: dict[int, list[str]] = {}
    for cell in table.areas:
        rows.setdefault(cell.row, []).append(cell.text)
    texts = [text for row in rows.values() for text in row]
    full = [row for row in rows.values() if len(row) > 1]
    if not full or max(map(len, texts)) > _LONGEST_CELL:
        return False
    if 2 * len(texts) < table.height * table.width and all(map(cues.is_number, texts)):
        return False  # the numbers on a plot's axes
    if ruled:
        return covered >= _FILLED * table.height * table.width or len(rows[0]) >= table.width - 1
    if (
        len(full) < (3 if table.width == 2 else 2)
        or covered < 1.5 * _FILLED * table.height * table.width
        or 5 * len(full) < 2 * table.height
    ):
        return False
    if table.width == 2 and sum(cues.is_marker(row[0]) for row in full) > 0.6 * len(full):
        return False
    if sum(not _MATHS.isdisjoint("".join(row)) for row in rows.values()) > 0.4 * table.height or all(
        row[0].startswith("[") for row in full
    ):
        return False
    if all(phrase.runs[0].style.mono for phrase in table.phrases) and sum(map(cues.is_number, texts)) < 0.3 * len(
        texts
    ):
        return False
    return (
        not _is_contents(full)
        and not _is_prose(table, texts)
        and (table.height > 2 or any(map(cues.is_number, texts)) or table.width > 2)
    )


def _is_contents(rows: list[list[str]]) -> bool:
    pages = [int(row[-1]) for row in rows if row[-1].isascii() and row[-1].isdigit() and len(row[-1]) < 5]
    titled = all(
        sum(not cues.is_number(text) for text in row) <= 2 and not (len(row) > 2 and cues.is_number(row[-2]))
        for row in rows
    )
    rising = sum(a <= b for a, b in pairwise(pages)) >= 0.9 * (len(pages) - 1)
    return (
        titled
        and len(pages) >= max(3, 0.7 * len(rows))
        and rising
        and rows[0][-1][-1:].lower() in "0123456789ivxe"
        and not cues.is_number(rows[-1][-2])
    )


def _is_prose(table: Table, texts: list[str]) -> bool:
    """Justified lines have wide gaps too, but narrow ones beside the gaps of a table, and of one width in a line."""
    gaps = [(b.phrases[0].x0 - a.phrases[0].x1) / a.phrases[0].size for a, b in pairwise(table.areas) if a.row == b.row]
    return sorted(gaps)[len(gaps) * 3 // 4] < 1.6 and sum(map(cues.is_number, texts)) < 0.3 * len(texts)


def is_chart(table: Table, ruled: bool, figures: list[Box], fills: list[Box]) -> bool:
    size, cells = table.phrases[0].size, len(table.areas)
    x0, y0, x1, y1 = box = table.box
    around = box if ruled else (x0, y0 - 2 * size, x1, y1 + 2 * size)
    figures, fills = (
        boxes[bisect_left(boxes, y0 - _TALLEST_SHAPE, key=by_top) : bisect_left(boxes, around[3], key=by_top)]
        for boxes in (figures, fills)
    )
    # A panel behind a table is a figure too, so one that holds the whole table counts only against a small one.
    near = [
        each for each in figures if overlaps(each, around) and not ((ruled or cells > 12) and contains(each, box, 2))
    ]
    if len(near) > 2 * cells or 2 * sum(area(each) > 4 * size * size for each in near) > cells:
        return True
    if any(area(intersection(each, around)) > 0.15 * area(box) for each in near):
        return True
    # Bars differ in length, and hold no text or just their value. Shaded cells come in rows and columns.
    shapes = [each for each in fills if overlaps(each, around) and not contains(each, box, 2)]
    tall = sum(b[3] - b[1] > 3 * size and 3 * (b[2] - b[0]) < x1 - x0 for b in shapes)
    if tall > 1 and not ruled and cells < 0.6 * table.height * table.width:
        return True
    heights, widths = {round(b[3] - b[1]) for b in shapes}, {round(b[2] - b[0]) for b in shapes}
    tops, bottoms = {round(b[1]) for b in shapes}, {round(b[3]) for b in shapes}
    lefts, rights = {round(b[0]) for b in shapes}, {round(b[2]) for b in shapes}
    return (len(heights) > 3 and len(tops) > 2 * len(bottoms)) or (
        len(widths) > 3 and len(rights) > 2 * len(lefts) and not ruled
    )
