"""Are the columns of one grid two tables that stand side by side? No one sign shows it, so they are weighed."""

from itertools import pairwise
from typing import NamedTuple

from .rules import Rule, between
from .table import Area, Table

_FEWEST_COLUMNS = 2  # of a table
_WIDER = 2  # times any other gap between columns
_MOST_TRIED = 12  # gaps, the widest first
_ENOUGH = 3


class _Signs(NamedTuple):
    """Each is 1 where it holds. The defaults are their weights."""

    drawn_apart: int = 3  # one side row by row, and then the other
    rules_end: int = 3  # each side has rules of its own width
    rules_cross: int = -3
    titles_repeat: int = 2
    each_titled: int = 2  # one title stands over each side's first column
    ends_earlier: int = 1  # one side has fewer rows
    wide_gap: int = 2
    labels_again: int = 1  # each side has words, and then amounts


def seam(table: Table, horizontal: list[Rule]) -> float | None:
    """The x between two tables, if there is one."""
    if table.width < 2 * _FEWEST_COLUMNS:
        return None
    rows = table.rows()
    full = [area for row in rows if len(row) > _FEWEST_COLUMNS for area in row]
    columns: dict[int, list[Area]] = {}
    for area in full:
        columns.setdefault(area.column, []).extend([] if area.is_wide else [area])
    if len(columns) < table.width or not all(columns.values()):
        return None
    extents = [
        (min([p.x0 for area in own for p in area.phrases]), max([p.x1 for area in own for p in area.phrases]))
        for _, own in sorted(columns.items())
    ]
    gaps = [(a[1], b[0]) for a, b in pairwise(extents)]
    inner = range(_FEWEST_COLUMNS, table.width - _FEWEST_COLUMNS + 1)
    for column in sorted(inner, key=lambda column: gaps[column - 1][0] - gaps[column - 1][1])[:_MOST_TRIED]:
        stub, x = columns[column], sum(gaps[column - 1]) / 2
        is_stub = not _are_amounts(stub) or stub[0].text == columns[0][0].text
        if is_stub and not any(phrase.x0 < x < phrase.x1 for phrase in table.phrases):
            signs = _signs(table, columns, column, gaps, between(horizontal, table.box[1] - stub[0].size, table.box[3]))
            if sum([holds * weight for holds, weight in zip(signs, _Signs(), strict=True)]) >= _ENOUGH:
                return x
    return None


def _are_amounts(column: list[Area]) -> bool:
    return 2 * sum([area.amount for area in column]) > len(column)


def _signs(
    table: Table, columns: dict[int, list[Area]], at: int, gaps: list[tuple[float, float]], rules: list[Rule]
) -> _Signs:
    start, end = gaps[at - 1]
    left, right = ([area for area in table.areas if (area.x0 < end) == side] for side in (True, False))
    orders = [[area.order for area in side] for side in (left, right)]
    is_by_rows = sum([b < a for a, b in pairwise(orders[0])]) < len(columns[0]) // 2
    titles = [columns[column][0].text for column in range(table.width)]
    amounts = [_are_amounts(columns[column]) for column in range(table.width)]
    others = [b - a for a, b in gaps[: at - 1] + gaps[at:]]
    return _Signs(
        drawn_apart=is_by_rows and (max(orders[0]) < min(orders[1]) or max(orders[1]) < min(orders[0])),
        rules_end=any(rule.start < gaps[0][0] and start - 1 <= rule.end < end for rule in rules)
        and any(start < rule.start <= end + 1 and rule.end > gaps[-1][1] for rule in rules),
        rules_cross=any(rule.start < start and end < rule.end for rule in rules),
        titles_repeat=table.header_rows > 0 and titles[:at] == titles[at : 2 * at],
        each_titled=[area.x0 for area in table.rows()[0]] == [columns[0][0].x0, columns[at][0].x0],
        ends_earlier=abs(left[-1].row - right[-1].row) > 0 and len(columns[at]) == len(columns[table.width - 1]),
        wide_gap=end - start > _WIDER * max(others),
        labels_again=not (amounts[0] or amounts[at]) and amounts[at - 1] and any(amounts[at:]),
    )
