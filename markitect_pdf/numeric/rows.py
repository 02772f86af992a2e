"""A table's rows as what may be added up."""

from collections.abc import Sequence
from typing import NamedTuple

from ..lexicon.headers import RowLabel, names_ratios, row_label
from ..model.blocks import Block, header_rows_of
from .columns import Column

_LARGEST_PERCENT = 200  # a column with a larger number is one of amounts, among which per cents are remarks


class Row(NamedTuple):
    number: int
    label: RowLabel
    values: Sequence[float]  # one for each numeric column; 0 where there is none
    units: Sequence[float]  # what each one's last digit is worth; 0 where there is none
    is_ratio: Sequence[bool]  # the total of per cents or prices need not be their sum
    follows_heading: bool
    closes_amounts: bool  # it has the currency sign again, which the first row had and the one before has not


def rows_of(table: Block, columns: dict[int, Column], decimal_mark: str) -> list[Row]:
    """Those with numbers, but for the details of others."""
    height = max([max(column.quantities) for column in columns.values()]) + 1
    labels = [""] * (height + 1)
    header_rows = header_rows_of(table)
    for row, column, lines, _, _, _ in table.cells:
        if column not in columns and header_rows <= row < height:
            labels[row] += " " + "".join([line.text for line in lines])
    values, units = zip(*[_numbers(each, decimal_mark, height) for each in columns.values()], strict=True)
    is_ratio = [_is_of_ratios(each) for each in columns.values()]
    priced = {row for column in columns.values() for row, each in column.quantities.items() if each.has_currency}
    numbered = {row for column in columns.values() for row in column.quantities}
    rows: list[Row] = []
    for row, (own, own_units) in enumerate(zip(zip(*values, strict=True), zip(*units, strict=True), strict=True)):
        if any(own_units) and not (label := row_label(labels[row])).is_detail:
            if not labels[row] and labels[row - 1] and not (row + 1 in numbered and not labels[row + 1]):
                label = RowLabel(is_result=True)  # a subtotal often has no name
            follows_heading = row - 1 not in numbered and row > 0 and bool(labels[row - 1])
            closes = row in priced and bool(rows) and rows[0].number in priced and rows[-1].number not in priced
            rows.append(Row(row, label, own, own_units, is_ratio, follows_heading, closes and not label.is_ratio))
    return rows


def _numbers(column: Column, decimal_mark: str, height: int) -> tuple[list[float], list[float]]:
    """The value and the unit in each row."""
    values, units, percents = [0.0] * height, [0.0] * height, []
    for row, quantity in column.quantities.items():
        numeral = column.numeral(quantity, decimal_mark) or "0"
        values[row], units[row] = float(numeral), 1 / 10 ** len(quantity.fraction) if "." in numeral else 1
        if quantity.is_percent:
            percents.append(row)
    if percents and any(
        each.has_currency or (abs(values[row]) > _LARGEST_PERCENT and not each.is_percent)
        for row, each in column.quantities.items()
    ):
        for row in percents:
            values[row] = units[row] = 0
    return values, units


def _is_of_ratios(column: Column) -> bool:
    return names_ratios(column.header) or all(each.is_percent for each in column.quantities.values())
