"""A table's rows with numbers in the place of their printed forms."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ..lexicon.quantities import is_nil
from ..model.blocks import Block, header_rows_of
from ..model.elements import Fieldless
from .columns import Column, Sheet, decimal_marks_of, sheet_of, text_of
from .groups import grouped_labels
from .totals import decimal_mark_by_sums

N = TypeVar("N")


def _own_mark(column: Column) -> str:
    return next(iter(column.decimal_marks)) if len(column.decimal_marks) == 1 else ""


def needs_decimal_mark(sheet: Sheet) -> bool:
    """Has it a number such as 1.234 in a column that does not show what that means?"""
    unsettled = [column for column in sheet.columns.values() if not _own_mark(column)]
    return any(each.open_mark for column in unsettled for each in column.quantities.values())


def decimal_mark_of(sheet: Sheet) -> str:
    """As far as the table shows it: by its other numbers, or else by its totals."""
    marks = decimal_marks_of(sheet.columns)
    return marks.pop() if len(marks) == 1 else decimal_mark_by_sums(sheet) if needs_decimal_mark(sheet) else ""


class Numbers(Fieldless):
    """What a table makes when it is asked for numbers."""

    def __init__(self, table: Block, decimal_mark: str) -> None:
        self._table = table
        self._decimal_mark = decimal_mark

    def rows(self, texts: Sequence[Sequence[str]], number: Callable[[str], N]) -> list[list[str | N | None]]:
        table, columns = self._table, sheet_of(self._table).columns
        first = header_rows_of(table)
        rows: list[list[str | N | None]] = [[*row] for row in texts]
        for row in rows[first:]:
            for at in columns:
                row[at] = None
        for cell in table.cells:
            if cell.row < first or not (column := columns.get(cell.column)):
                continue
            quantity, mark = column.quantities.get(cell.row), _own_mark(column) or self._decimal_mark
            if numeral := quantity and quantity.numeral(mark, column.credit_is_negative):
                rows[cell.row][cell.column] = number(numeral)  # once if it is merged, so that a column keeps its sum
            elif not is_nil(text_of(cell)):
                for row in rows[cell.row : cell.row + cell.rows]:
                    row[cell.column : cell.column + cell.columns] = [texts[cell.row][cell.column]] * cell.columns
        if columns and 0 not in columns:
            for at, label in grouped_labels(table, [row[0] for row in texts]).items():
                rows[at][0] = label
        return rows[first:]
