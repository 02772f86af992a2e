"""Which columns of a table hold numbers, and which numbers."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ..lexicon.amounts import is_year
from ..lexicon.headers import names_dates, names_identifiers, names_remarks
from ..lexicon.quantities import BRACKETS, CREDIT, DEBIT, Quantity, is_nil, quantity_of
from ..model.blocks import STRUCK, SUPERSCRIPT, Block, Cell, header_rows_of
from ..model.patterns import lazy

_CODE = lazy(r"[0-9][0-9. ]*")
_LEADING_ZERO = lazy(r"0[0-9][0-9. ]*")
_DAY_OR_TIME = lazy(r"[0-9]{1,2}\.[0-9]{2}|[0-9]{4}|[0-9]{6}|[0-9]{8}")
_CLAUSE = lazy(r"[1-9][0-9]?(?:\.[0-9]{1,2})*")


class Column(NamedTuple):
    header: str
    quantities: dict[int, Quantity]  # by the row in which each cell starts
    credit_is_negative: bool

    def numeral(self, quantity: Quantity, decimal_mark: str) -> str | None:
        """As `float` and `Decimal` take it. None if it depends on the decimal mark, and that is not known."""
        sign, whole, fraction, _, open_mark, _, _, exponent = quantity
        if open_mark and not decimal_mark:
            return None
        digits = (
            whole + fraction if not fraction or (open_mark and open_mark != decimal_mark) else f"{whole}.{fraction}"
        )
        is_negative = sign and (sign != CREDIT or self.credit_is_negative) and digits.strip("0.")
        return f"{'-' if is_negative else ''}{digits}{exponent and 'e'}{exponent}"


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


def numeric_columns(table: Block) -> dict[int, Column]:
    """Those in which at least half of the cells under the header, dashes and spanning words aside, are numbers."""
    header_rows = header_rows_of(table)
    headers: dict[int, str] = {}
    texts: dict[int, dict[int, str]] = {}
    for cell in table.cells:
        row, column, lines, _, wide, _ = cell
        text = lines[0].text.strip() if len(lines) == 1 and not lines[0].spans else text_of(cell)
        if row < header_rows:
            headers.update({at: f"{headers.get(at, '')} {text}" for at in range(column, column + wide)})
        elif text and (wide == 1 or quantity_of(text)):
            texts.setdefault(column, {})[row] = text
    labelled = texts.get(0, {})
    columns = {at: _column(headers.get(at, ""), texts[at], at == 0, labelled) for at in sorted(texts)}
    return {at: column for at, column in columns.items() if column}


def _column(header: str, texts: dict[int, str], is_first: bool, labelled: dict[int, str]) -> Column | None:
    if 2 * sum([text[:3].isalpha() and not text[-1].isdigit() for text in texts.values()]) > len(texts):
        return None  # words, which are not worth parsing
    found = {row: quantity for row, text in texts.items() if (quantity := quantity_of(text))}
    others = [text for row, text in texts.items() if row not in found and not is_nil(text)]
    if not found or len(others) > len(found) or any(map(_LEADING_ZERO.fullmatch, others)):
        return None
    if _are_codes(header, [texts[row] for row in found], is_first):
        return None
    signs = {each.sign for each in found.values()}
    if signs == {BRACKETS} and names_remarks(header):
        return None
    if BRACKETS in signs and labelled:
        errors = [row for row, each in found.items() if each.sign == BRACKETS and row not in labelled]
        if len(errors) > 1 and all(row - 1 in found and row - 1 in labelled and found[row].fraction for row in errors):
            found = {row: each for row, each in found.items() if row in labelled or each.sign != BRACKETS}
    # Where only credits are marked, as on a card's statement, they go against the plain amounts.
    return Column(header, found, "" in signs and DEBIT not in signs)


def _are_codes(header: str, texts: list[str], is_first: bool) -> bool:
    """Or dates, or the numbers of clauses."""
    if not all(map(_CODE.fullmatch, texts)):
        return False
    if names_identifiers(header, is_first) or (is_first and all(map(is_year, texts))):
        return True
    if names_dates(header):
        return all(is_year(text) or ("." in text and _DAY_OR_TIME.fullmatch(text)) for text in texts)
    return is_first and any("." in text for text in texts) and _count_clauses(texts)


def _count_clauses(texts: list[str]) -> bool:
    """As 1.9, 1.10, 2 and 2.1 do: each adds one to a part of the number before, or a part."""
    if not all(map(_CLAUSE.fullmatch, texts)):
        return False
    numbers = [[int(part) for part in text.split(".")] for text in texts]
    steps = [next((b - a for a, b in zip([*one, 0], two, strict=False) if a != b), 0) for one, two in pairwise(numbers)]
    return all(step == 1 for step in steps)


def decimal_marks_of(columns: dict[int, Column]) -> set[str]:
    """Those that the cells prove. A first column's 1.2 may be a clause, and proves nothing for the others."""
    voting: Iterable[Column] = [column for at, column in columns.items() if at] or columns.values()
    return {each.decimal_mark for column in voting for each in column.quantities.values()} - {""}
