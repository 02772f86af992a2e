"""Which columns of a table hold numbers, and which numbers."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ..lexicon.amounts import is_year
from ..lexicon.headers import names_dates, names_identifiers, names_remarks
from ..lexicon.quantities import BRACKETS, DEBIT, Quantity, is_inexact, is_nil, quantity_of
from ..model.blocks import STRUCK, SUPERSCRIPT, Block, Cell, header_rows_of
from ..model.patterns import lazy

_CODE = lazy(r"([0-9][0-9. ]*)[*†‡]*")
_LEADING_ZERO = lazy(r"0[0-9][0-9. ]*")
_DAY_OR_TIME = lazy(r"[0-9]{1,2}\.[0-9]{2}")
_COMPACT_DATE = lazy(r"(?:19|20)[0-9]{2}(?:0[1-9]|1[0-2])[0-3][0-9]")
_CLAUSE = lazy(r"[1-9][0-9]?(?:\.[0-9]{1,2})*")


class Column(NamedTuple):
    header: str
    quantities: dict[int, Quantity]  # by the row in which each cell starts
    credit_is_negative: bool
    decimal_marks: set[str]  # that its cells prove
    is_inexact: bool  # some cell counts in its total, and is no single number


class Sheet(NamedTuple):
    columns: dict[int, Column]  # the numeric ones
    labels: dict[int, str]  # the text of each row in the other columns


def text_of(cell: Cell) -> str:
    """Without the raised marks of notes. What may be a power, or is struck out, is left as no number."""
    text = ""
    for line in cell.lines:
        if not line.spans:
            text += line.text
        for piece, marks, _ in line.spans:
            if marks & STRUCK or (marks & SUPERSCRIPT and _is_part_of_figure(text, piece)):
                text += "^" + piece
            elif not marks & SUPERSCRIPT or is_nil(piece.strip()) or piece.strip() in "$€£%":
                text += piece
    return text.strip()


def _is_part_of_figure(before: str, raised: str) -> bool:
    """As a power of ten is, the cents of a price, and the ending of 1st."""
    raised = raised.strip()
    is_power = before.lstrip("-−+ ") in ("2", "10") and raised.lstrip("-−+").isdigit()
    is_cents = len(raised) == 2 and raised.isdigit() and before[-1:] in ".," + "0123456789" * ("$" in before)
    return is_power or is_cents or raised in ("st", "nd", "rd", "th", "er", "e", "o", "º")


def sheet_of(table: Block) -> Sheet:
    """A column is numeric if half of its cells under the header are numbers, dashes and spanning words aside."""
    header_rows = header_rows_of(table)
    headers: defaultdict[int, str] = defaultdict(str)
    texts: defaultdict[int, dict[int, str]] = defaultdict(dict)
    labels: defaultdict[int, str] = defaultdict(str)
    for cell in table.cells:
        row, column, lines, _, wide, _ = cell
        text = lines[0].text.strip() if len(lines) == 1 and not lines[0].spans else text_of(cell)
        if row < header_rows:
            for at in range(column, column + wide):
                headers[at] += text + ("\n" if wide > 1 else " ")
        elif wide > 1 and not quantity_of(text):
            labels[row] += text + " "
        elif text:
            texts[column][row] = text
    columns = {}
    for at in sorted(texts):
        if found := _column(headers[at], texts[at], at == 0, texts.get(0, {})):
            columns[at] = found
        else:
            for row, text in texts[at].items():
                labels[row] += text + " "
    return Sheet(columns, labels)


def _column(header: str, texts: dict[int, str], is_first: bool, labelled: dict[int, str]) -> Column | None:
    if is_first and 2 * len([text for text in texts.values() if text[-1].islower()]) > len(texts) + 1:
        return None  # words, which are not worth parsing
    found = {row: quantity for row, text in texts.items() if (quantity := quantity_of(text))}
    others = [text for row in texts.keys() - found.keys() if not is_nil(text := texts[row])]
    if others and (len(others) > len(found) or any(map(_LEADING_ZERO.fullmatch, others))):
        return None
    if found and _are_codes(header, map(texts.__getitem__, found), is_first):
        return None
    signs = {each.sign for each in found.values()}
    if BRACKETS in signs:
        if len(signs) == 1 and names_remarks(header):
            return None
        # As a standard error does, under its estimate.
        errors = [row for row in found.keys() - labelled.keys() if found[row].sign == BRACKETS]
        if len(errors) > 1 and all(row - 1 in found and row - 1 in labelled and found[row].unit < 1 for row in errors):
            found = {row: each for row, each in found.items() if row in labelled or each.sign != BRACKETS}
    # Where only credits are marked, as on a card's statement, they go against the plain amounts.
    credit_is_negative = "" in signs and DEBIT not in signs
    marks = {each.decimal_mark for each in found.values()} - {""}
    return Column(header, found, credit_is_negative, marks, any(map(is_inexact, others)))


def _are_codes(header: str, figures: Iterable[str], is_first: bool) -> bool:
    """Or dates, or the numbers of clauses."""
    texts = []
    for text in figures:
        if not (code := _CODE.fullmatch(text)):
            return False
        texts.append(code[1])
    if names_identifiers(header, is_first) or (is_first and all(map(is_year, texts))):
        return True
    if len(texts) > 1 and all(map(_COMPACT_DATE.fullmatch, texts)):
        return True
    if names_dates(header):
        return all(is_year(text) or _DAY_OR_TIME.fullmatch(text) for text in texts)
    return is_first and any("." in text for text in texts) and _count_clauses(texts)


def _count_clauses(texts: list[str]) -> bool:
    """As 1.9, 1.10, 2 and 2.1 do: each adds one to a part of the number before, or a part."""
    if not all(map(_CLAUSE.fullmatch, texts)):
        return False
    numbers = [[int(part) for part in text.split(".")] for text in texts]
    steps = [next((b - a for a, b in zip([*one, 0], two, strict=False) if a != b), 0) for one, two in pairwise(numbers)]
    return all(step == 1 for step in steps)


def decimal_marks_of(columns: dict[int, Column]) -> set[str]:
    """A first column's 1.2 may be a clause, and proves nothing for the others."""
    return {mark for at, column in columns.items() if at or len(columns) == 1 for mark in column.decimal_marks}
