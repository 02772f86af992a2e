"""Which of a table's rows should be a sum and is none.

The rows go onto a stack, from the top. A sum takes the place of its terms, so a later total finds the subtotals. A row
that is called a total and is no sum is a suspect, and is judged when all the table's sums are known.
"""

from itertools import takewhile
from math import fsum
from typing import NamedTuple

from ..lexicon.quantities import COMMA, POINT
from ..model.blocks import Block
from .columns import Sheet, decimal_marks_of, sheet_of
from .rows import Row, rows_of
from .sums import MOST_TERMS, Sum, best_sum, chosen_terms, compared, heads_its_terms

_MOST_FAILURES = 20  # totals that are no sums: a table with more is no calculation
_NO_ANSWER = 0.01  # of a survey's total, which one breakdown may lack
_OVERLAPPING = 1.3  # rows that exceed their total by this factor count something twice
_SELECTION = 0.1  # of a total: rows that give less are only some of its parts
_NEXT_STEP = 1.5  # a result is within this factor of the one before, if only a row between them is missing


class Audit(NamedTuple):
    sums: int  # that hold
    fault: int | None = None  # the row


class _Suspect(NamedTuple):
    at: int  # among the rows
    above: list[Row]  # the top of the stack
    terms: list[Row]  # of those, the ones since the last sum or heading
    is_total: bool  # and not only a result


def audit(table: Block) -> Audit:
    """Where the table does not show its decimal mark, 1.234 is a thousand, unless a fraction adds up better."""
    sheet = sheet_of(table)
    if len(marks := decimal_marks_of(sheet.columns)) == 1:
        return _audit(rows_of(sheet, marks.pop()))
    found = _audit(rows_of(sheet, None))
    others = () if found.fault is None else (_audit(rows_of(sheet, mark)) for mark in (POINT, COMMA))
    return max([found, *others], key=lambda each: each.sums)


def decimal_mark_by_sums(sheet: Sheet) -> str:
    """As 1.234 and 567 show theirs over a total of 1.801. Empty if they add up as well with either."""
    point, comma = (_audit(rows_of(sheet, mark)).sums for mark in (POINT, COMMA))
    return "" if point == comma else POINT if point > comma else COMMA


def _audit(rows: list[Row]) -> Audit:
    stack: list[Row] = []
    sums: set[int] = set()
    suspects: dict[int, _Suspect] = {}
    failures = 0
    run = 0  # where the rows since the last sum or heading start on the stack
    for at, row in enumerate(rows):
        if row.follows_heading:
            run = len(stack)
        label, count = row.label, len(stack) - run
        is_total = label.is_total or (count > 0 and (label.is_balance or row.closes_amounts))
        found = best_sum(row, stack, count, is_total) if stack else None
        if found and found.misses and (sums or not _is_one_of_several(row, stack, found)):
            return Audit(len(sums), row.number)
        if found:
            for term in stack[len(stack) - found.terms + 1 :] if suspects else ():
                suspects.pop(term.number, None)  # it counts beside the row before it, so it is no sum of that
            del stack[-found.terms :]
            sums.add(row.number)
        elif stack and (is_total or label.is_net or label.is_carried):
            if (failures := failures + 1) > _MOST_FAILURES:
                return Audit(len(sums))
            if (is_total or label.is_net) and not (row.follows_heading or label.is_ratio):
                suspects[row.number] = _Suspect(at, stack[-MOST_TERMS:], stack[run:], is_total)
        stack.append(row)
        if found or is_total:
            run = len(stack)
    is_statement = len(sums) >= max(2, len(suspects))
    faults = (row for row, each in suspects.items() if _is_fault(each, rows, sums, is_statement))
    return Audit(len(sums), next(faults, None))


def _is_one_of_several(row: Row, above: list[Row], found: Sum) -> bool:
    """Statistics break one total down in several ways, each of which may leave a few cases out."""
    others = above[: -found.terms]
    return all(abs(share - 1) < _NO_ANSWER for share in _shares(row, above[-found.terms :])) and all(
        share > 1 - _NO_ANSWER for share in _shares(row, others)
    )


def _is_fault(suspect: _Suspect, rows: list[Row], sums: set[int], is_statement: bool) -> bool:
    """In a statement most results are sums. In a table of key figures they follow from rows that it leaves out."""
    at, above, terms, is_total = suspect
    row, below = rows[at], rows[at + 1 : at + 1 + MOST_TERMS]
    if not compared(row, terms or above[-1:]).misses:
        return False
    if heads_its_terms(row, list(takewhile(lambda each: each.number not in sums, below))):
        return False
    if not is_total and any(each.follows_percents for each in terms[1:]):
        return False
    if chosen := chosen_terms(row, above):
        return _passes_over_terms(above, chosen, sums)
    if not terms:
        has_more = (is_total and (len(above) > 1 or row.has_currency)) or above[-1].number in sums
        return is_statement and (has_more or all(_is_near(each) for each in _shares(row, above[-1:])))
    if is_statement or (sums and is_total and len(terms) > 1):
        return True
    if sums and len(terms) > 1 and all(_is_near(each) for each in _shares(row, terms)):
        return True
    is_last = not below or below[0].follows_heading
    is_plain = row.label.is_bare or (row.label.is_total and row.closes_amounts)
    if not (is_total and (is_plain or (is_last and (len(terms) > 1 or row.has_currency)))):
        return False
    may_exceed = len(terms) < 3 or any(value < 0 for each in (row, *terms) for value in each.values)
    shares = _shares(row, terms) + _shares(row, [*takewhile(lambda each: each.number not in sums, reversed(above))])
    return any(share < 0 or (share > _SELECTION and (may_exceed or share < _OVERLAPPING)) for share in shares)


def _is_near(share: float) -> bool:
    return 1 / _NEXT_STEP < share < _NEXT_STEP


def _shares(row: Row, terms: list[Row]) -> list[float]:
    """What the terms give of the row's value, in each column that should add up."""
    keys = [key for key, is_ratio in enumerate(row.is_ratio) if row.values[key] and not is_ratio]
    return [fsum([term.values[key] for term in terms]) / row.values[key] for key in keys]


def _passes_over_terms(above: list[Row], chosen: set[int], sums: set[int]) -> bool:
    """Rows that a total leaves out are details of the row before them, or else the terms of the next."""
    are_terms = False
    for at, row in enumerate(above):
        if row.number in chosen or row.number in sums:
            if are_terms and row.number in chosen and row.number not in sums and row.label.is_result:
                return True
            are_terms = False
        elif row.follows_heading or at == 0 or above[at - 1].number in sums:
            are_terms = True
    return False
