"""A table's rows as what may be added up."""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from ..lexicon.headers import RowLabel, names_ratios, row_label
from ..lexicon.quantities import CREDIT
from ..model.blocks import maker
from .columns import Column, Sheet

_LARGEST_PERCENT = 200  # a column with a larger number is one of amounts, among which per cents are remarks
_UNNAMED = RowLabel(is_result=True, is_net=True)  # as a subtotal often is


class Row(NamedTuple):
    number: int
    label: RowLabel
    values: Sequence[float]  # one for each numeric column, or 0. Last comes their sum, which a move leaves as it is
    units: Sequence[float]  # what each one's last digit is worth; 0 where there is none
    is_ratio: Sequence[bool]  # for each column: the total of per cents, prices or ranges need not be their sum
    follows_heading: bool
    follows_percents: bool  # such as the growth of the row before
    closes_amounts: bool  # it has the currency sign again, which the first row had and the one before has not
    has_currency: bool


_row = maker(Row)


def rows_of(sheet: Sheet, decimal_mark: str | None) -> list[Row]:
    """Those with numbers, but for the details of others."""
    columns, labels = [each for each in sheet.columns.values() if each.quantities], sheet.labels
    numbered = set[int]().union(*[each.quantities for each in columns])
    if not numbered:
        return []
    priced: set[int] = set()
    height = max(numbered) + 1
    values, units, is_ratio = zip(*[_numbers(each, decimal_mark, height, priced) for each in columns], strict=True)
    summed = [at for at, ratio in enumerate(is_ratio) if not ratio] or range(len(columns))
    across = [list(map(fsum, zip(*[each[at] for at in summed], strict=True))) for each in (values, units)]
    rows: list[Row] = []
    by_row = zip(zip(*values, across[0], strict=True), zip(*units, across[1], strict=True), strict=True)
    for row, (own, own_units) in enumerate(by_row):
        if not any(own_units):
            continue
        if row in labels:
            label = row_label(labels[row])
        else:
            label = _UNNAMED if row - 1 in labels and (row + 1 in labels or row + 1 not in numbered) else RowLabel()
        if not label.is_detail:
            has_currency = row in priced
            closes = (
                has_currency and bool(rows) and rows[0].has_currency and not (rows[-1].has_currency or label.is_ratio)
            )
            follows = row - 1 not in numbered and row - 1 in labels, row - 1 in numbered and not across[1][row - 1]
            rows.append(_row((row, label, own, own_units, is_ratio, *follows, closes, has_currency)))
    return rows


def _numbers(
    column: Column, decimal_mark: str | None, height: int, priced: set[int]
) -> tuple[list[float], list[float], bool]:
    """The value and the unit in each row, and whether they are ratios. The rows with a currency join `priced`."""
    values, units, percents, has_currency = [0.0] * height, [0.0] * height, [], False
    is_ratio = column.is_inexact or names_ratios(column.header)
    for row, (sign, digits, unit, _, open_mark, is_percent, is_priced) in column.quantities.items():
        value = -float(digits) if sign and (sign != CREDIT or column.credit_is_negative) else float(digits)
        if open_mark == decimal_mark:
            value, unit = value / 1000, 0.001
        values[row], units[row] = value, unit
        if is_percent:
            percents.append(row)
        elif is_priced:
            has_currency = True
            priced.add(row)
    if percents:
        others = column.quantities.keys() - percents
        if not (has_currency or any(abs(values[row]) > _LARGEST_PERCENT for row in others)):
            return values, units, is_ratio or not others
        for row in percents:
            values[row] = units[row] = 0
    return values, units, is_ratio
