"""Cells of a table's body that span columns, as centring and missing rules show."""

from math import inf

from .ruling import Ruling
from .table import Area, Lines

_CENTRED = 1.0  # off the middle of the table, at most
_ROUGHLY_CENTRED = 3.0  # for text that is in no single column anyway
_INDENT = 2  # of a label in the stub, at most
_USUAL = 3  # a vertical rule that one in so many rows has is missed where it is not


def widen_section_title(area: Area, ruling: Ruling) -> None:
    """A row's only cell spans the table if it is centred there. A label that merely overhangs is no merged cell."""
    extents, (low, high) = ruling.extents, ruling.between_rules(area)
    firsts = [first for first in (0, 1) if low <= first <= area.column and high == ruling.width]
    off, first = min([(extents.off_centre(area, first, high), first) for first in firsts], default=(inf, 0))
    if off < (_ROUGHLY_CENTRED if area.is_wide else 0 if area.amount else _CENTRED):
        area.columns = first, high
    elif area.x0 < extents.lefts[0] + _INDENT * area.size:
        area.columns = 0, 1


def widen_to_rules(rows: Lines, ruling: Ruling) -> None:
    """A cell reaches over the columns from which no rule parts it, if it is alone there and other rows have rules."""
    short = [row for row in rows if len(row) < ruling.width]
    usual = {
        column
        for column in (ruling.ruled_columns if short else ())
        if _USUAL * sum([ruling.has_rule_before(column, row[0]) for row in rows]) > len(rows)
    }
    for row in short:
        if not row[-1].column and 2 * len(usual) < ruling.width - 1:
            continue  # a section's title, where rules only part groups of columns
        rooms = [ruling.between_rules(area) for area in row]
        ends, starts = [0, *(end for _, end in rooms)], [*(column for column, _ in rooms[1:]), ruling.width]
        for area, (column, end), before, after in zip(row, rooms, ends, starts, strict=False):
            if before <= column and end <= after and not usual.isdisjoint(range(column + 1, end)):
                area.columns = column, end
