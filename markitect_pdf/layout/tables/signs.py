"""Join what stands apart from its cell: currency signs, minus signs, closing brackets and bullets.

A sign between two amounts could be either's. The table as a whole shows on which side it writes each currency.
"""

from itertools import pairwise

from ...lexicon.amounts import CURRENCIES, CURRENCY, holds_several_prices, is_amount, trailing_currencies
from ...lexicon.numbers import BULLETS
from ...model.content import Run
from ..text.phrases import Phrase
from ..text.splitting import phrase_of
from .gaps import cut_at
from .table import FLUSH, Rows

_MINUSES = frozenset("-−–")
_CLOSERS = frozenset([")", "%", ")%", "%)", "*", "**", "***"])
_BULLETS = frozenset(BULLETS)
_LEADING = {form.format(sign): sign for sign in CURRENCIES for form in ("{}", "-{}", "{}-", "−{}", "({}", "{}(")}
_SIGNS = frozenset(_LEADING) | _MINUSES | _CLOSERS | _BULLETS
_OPENER_REACH = 12  # accounting formats set the sign at the far side of the cell
_CLOSER_REACH = 1.5  # filings give a closing bracket a narrow column of its own
_BULLET_REACH = 3  # a tab


def with_signs_joined(rows: Rows) -> Rows:
    texts = [[phrase.text for phrase in row] for row in rows]
    whole = "\n".join(map(" ".join, texts))
    trailing: set[str] = set()
    if CURRENCY.search(whole):
        trailing = trailing_currencies(whole)
        rows = [[part for phrase in row for part in _one_amount_each(phrase, trailing)] for row in rows]
        texts = [[phrase.text for phrase in row] for row in rows]
    plain = list(map(_SIGNS.isdisjoint, texts))
    if all(plain):
        return rows
    openers = _opening_signs(rows, trailing)
    return [row if is_plain else _joined_row(row, trailing, openers) for row, is_plain in zip(rows, plain, strict=True)]


def _one_amount_each(phrase: Phrase, trailing: set[str]) -> list[Phrase]:
    """A sign at the side of its cell can come so close to the next cell's amount that they make one phrase."""
    text = phrase.text
    if not holds_several_prices(text):
        return [phrase]
    cuts = [found.start() + (found[0] in trailing) for found in CURRENCY.finditer(text)]
    cuts = [cut - (text[cut - 1] in "-−(") for cut in cuts if 0 < cut < len(text)]
    return cut_at(phrase, cuts)


def _opening_signs(rows: Rows, trailing: set[str]) -> set[Phrase]:
    """The currency signs and dashes that belong to the amount after them.

    A dash is a cell with no value, and a far sign is a unit, if some row has a cell of its own at that place.
    """
    found: set[Phrase] = set()
    step = FLUSH * rows[0][0].size
    doubtful: dict[tuple[int, bool], list[tuple[Phrase, Phrase]]] = {}
    for row in rows:
        for sign, amount in pairwise(row):
            if sign.text not in _SIGNS:
                continue
            is_near = amount.x0 - sign.x1 < _OPENER_REACH * amount.size
            is_currency = sign.text in _LEADING and _LEADING[sign.text] not in trailing
            if is_currency and is_near:
                found.add(sign)
            elif is_currency or (is_near and sign.text in _MINUSES and amount.text not in _MINUSES):
                doubtful.setdefault((round(sign.x0 / step), is_currency), []).append((sign, amount))
    for (_, is_currency), pairs in doubtful.items():
        sign, amount = pairs[0]
        has_cell = any(
            a.x1 > sign.x0 and a.text not in _SIGNS and b.x0 < amount.x1 for row in rows for a, b in pairwise(row)
        )
        if not has_cell and (is_currency or len(pairs) < len(rows)):
            found.update(sign for sign, _ in pairs)
    return found


def _joined_row(row: list[Phrase], trailing: set[str], openers: set[Phrase]) -> list[Phrase]:
    found = row[:1]
    for sign, phrase in pairwise(row):
        before = found[-1]
        gap = (phrase.x0 - before.x1) / phrase.size
        opens = sign in openers and (is_amount(phrase.text) or (phrase.text in _LEADING and sign.text in _MINUSES))
        closes = phrase.text in _CLOSERS and gap < _CLOSER_REACH and is_amount(before.text)
        is_item = before.text in _BULLETS and gap < _BULLET_REACH and len(phrase.text) > 2
        if opens or closes:
            found[-1] = _closed_up(before, phrase)
        elif is_item or (phrase.text in trailing and is_amount(before.text)):
            found[-1] = phrase_of(before.runs + phrase.runs, phrase)
        else:
            found.append(phrase)
    return found


def _closed_up(first: Phrase, second: Phrase) -> Phrase:
    """One phrase with no space between the two: the first is lengthened up to the second."""
    a, b = first.runs[-1], second.runs[0]
    left = Run(a.text.rstrip(" "), a.x0, b.x0, a.y, a.size, a.style, a.mark)
    right = Run(b.text.lstrip(" "), b.x0, b.x1, b.y, b.size, b.style, b.mark)
    return phrase_of([*first.runs[:-1], left, right, *second.runs[1:]], second)
