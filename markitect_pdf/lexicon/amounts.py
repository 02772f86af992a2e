"""Amounts, years and dates."""

import re
from collections import Counter

from ..model.patterns import lazy
from . import words

DIGITS = "0-9０-９٠-٩۰-۹०-९০-৯๐-๙"  # for character classes. What `\d` takes differs between Pythons
CURRENCIES = "$€£¥￥₹₩₽₺₪₫₴₦₱฿৳"
_LONGEST = 32  # characters

_SIGNS = f"[-+−–—<>≤≥~∼≈±△▲(\\[*{CURRENCIES} ]*"
_FIGURES = rf"[.,]?[{DIGITS}][-+{DIGITS}.,'’٫٬–−±×/:%٪％()\[\] \xa0\u202f*∗†‡{CURRENCIES}]*"
_UNIT = r"e[-+−]?[0-9]+|[a-z]{0,2}\)?|[万萬亿億百千만억]{0,2}[元円원]|руб\.?|zł"
_CODE = f"(?-i:{'|'.join(sorted(words.CURRENCY_CODES))})"
_AMOUNT = lazy(rf"{_CODE}?{_SIGNS}(?:{_FIGURES}(?:{_UNIT}|{_CODE})|[-–—−]+|n[./]?a\.?)[ %{CURRENCIES}]*", re.IGNORECASE)
_FIGURE = lazy(rf"(?:[A-Z]{{1,3}})?{_SIGNS}{_FIGURES}\S{{0,8}}")
# A space before three digits may part thousands, and one before a bracket leads to a margin of error.
_TWO_AMOUNTS = lazy(rf"[0-9][.,][0-9]+[%)]? +[-−{CURRENCIES}]?[0-9]+[.,][0-9]")
_GROUPED = lazy(rf"[0-9],[0-9]{{3}}|[%{CURRENCIES}]")
MONEY = lazy(rf"[{CURRENCIES}]|[0-9][.,][0-9]{{2}}$")  # somewhere in a line
PRICE = lazy(rf"[{CURRENCIES}] ?[0-9]|[0-9] ?[{CURRENCIES}]")
CURRENCY = lazy(f"[{CURRENCIES}]")
_WRITTEN_AFTER = "€₽₫₴"  # their amounts, where the text does not show it
_SIGN_AFTER_AMOUNT = lazy(rf"[0-9)%—–] *[-−(]?[{CURRENCIES}]")
_WORD_OR_RANGE = lazy(rf"[^\W\d]|/|[0-9{CURRENCIES}](?: [-–] |[-–])[0-9{CURRENCIES}]")
_AMOUNT_BEFORE, _AMOUNT_AFTER = lazy(r"[0-9)%—–-] *\Z"), lazy(r"[-−–( ]*[.0-9—–-]")

_YEAR = "(?:19|20)[0-9]{2}"
YEAR = lazy(rf"(?<![0-9A-Za-z]){_YEAR}(?![0-9A-Za-z])")
_PERIOD = lazy(rf"{_YEAR}(?:[-–/][0-9]{{2,4}})?(?:[*a-z]| ?[年년]度?| г\.)?")
_DATE = lazy(
    rf"(?:[0-9]{{1,2}}\.? (?:de )?)?[^\W\d]{{3,}}\.? (?:[0-9]{{1,2}},? |de )?{_YEAR}(?: г\.)?"
    rf"|[0-9]{{1,2}}[-./][0-9]{{1,2}}[-./]{_YEAR}"
    rf"|{_YEAR} ?[-./年년] ?[0-9]{{1,2}} ?[-./月월](?: ?[0-9]{{1,2}} ?[.日일]?)?"
)


def is_amount(text: str) -> bool:
    """A number with its signs, unit or margin of error, or the dash that stands for none."""
    return len(text) < _LONGEST and _AMOUNT.fullmatch(text) is not None


def holds_several_amounts(text: str) -> bool:
    """Is an amount really two with a space between them, as where a boundary between cells was missed?"""
    return _TWO_AMOUNTS.search(text) is not None


def holds_several_prices(text: str) -> bool:
    """Does a currency's sign follow an amount, in what is neither words nor a range? It may be the next one's."""
    return _SIGN_AFTER_AMOUNT.search(text) is not None and not _WORD_OR_RANGE.search(text)


def trailing_currencies(text: str) -> set[str]:
    """The signs that the text writes after their amounts. Each with an amount on one side only votes for that side."""
    votes: Counter[str] = Counter()
    for found in CURRENCY.finditer(text):
        at = found.start()
        before, after = _AMOUNT_BEFORE.search(text, max(0, at - 3), at), _AMOUNT_AFTER.match(text, at + 1)
        touching = text[at - 1 : at].isdigit() - text[at + 1 : at + 2].isdigit()
        votes[found[0]] += bool(before) - bool(after) or touching
    return {sign for sign, count in votes.items() if count > 0 or (count == 0 and sign in _WRITTEN_AFTER)}


def is_year(text: str) -> bool:
    """Or a span of years, as over a column."""
    return _PERIOD.fullmatch(text) is not None


def is_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


def is_figure(text: str) -> bool:
    """A number with whatever sign and unit, as US$1.2bn or 240 kt."""
    return _FIGURE.fullmatch(text) is not None


def is_quantity(text: str) -> bool:
    """A figure that can be no title, as EUR 310, 3.9 Million or 9,249 units. "2024 results" and "3.9 Scope" can."""
    figure, _, unit = text.rpartition(" ")
    if not is_figure(text):
        return False
    is_count = unit.islower() and _GROUPED.search(figure) is not None
    return is_amount(text) or (is_amount(figure) and (is_count or unit.lower() in words.SCALES))
