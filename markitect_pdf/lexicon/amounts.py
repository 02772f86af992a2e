"""Amounts, years and dates."""

import re

from ..model.patterns import lazy

DIGITS = "0-9０-９٠-٩۰-۹०-९০-৯๐-๙"  # for character classes. What `\d` takes differs between Pythons
CURRENCIES = "$€£¥￥₹₩₽₺₪₫₴₦₱฿৳"
_LONGEST = 32  # characters

_SIGNS = f"[-+−–—<>≤≥~∼≈±△▲(\\[*{CURRENCIES} ]*"
_FIGURES = rf"[.,]?[{DIGITS}][-+{DIGITS}.,'’٫٬–−±×/:%٪％()\[\] \xa0\u202f*∗†‡{CURRENCIES}]*"
_UNIT = r"e[-+−]?[0-9]+|[a-z]{0,2}\)?|[万萬亿億百千만억]{0,2}[元円원]|руб\.?|zł"
_AMOUNT = lazy(rf"{_SIGNS}(?:{_FIGURES}(?:{_UNIT})|[-–—−]+|n[./]?a\.?)[ %{CURRENCIES}]*", re.IGNORECASE)
# A space before three digits may part thousands, and one before a bracket leads to a margin of error.
_TWO_AMOUNTS = lazy(rf"[0-9][.,][0-9]+[%)]? +[-−{CURRENCIES}]?[0-9]+[.,][0-9]")
MONEY = lazy(rf"[{CURRENCIES}]|[0-9][.,][0-9]{{2}}$")  # somewhere in a line
PRICE = lazy(rf"[{CURRENCIES}] ?[0-9]|[0-9] ?[{CURRENCIES}]")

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


def is_year(text: str) -> bool:
    """Or a span of years, as over a column."""
    return _PERIOD.fullmatch(text) is not None


def is_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None
