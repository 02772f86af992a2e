"""How numbers are written in cells."""

import re

from ...model.patterns import lazy

CURRENCIES = "$€£¥₹₩₽₺₪₫₴₦₱฿"
_LONGEST = 32  # characters
# A space before three digits may part thousands, and one before a bracket leads to a margin of error.
_TWO_AMOUNTS = lazy(rf"[0-9][.,][0-9]+[%)]? +[-−{CURRENCIES}]?[0-9]+[.,][0-9]")
_AMOUNT = lazy(
    rf"[-+−–—<>≤≥~∼≈±(\[*{CURRENCIES} ]*"
    rf"(?:[.,]?[0-9][-+0-9.,'’–−±×/:%()\[\] \xa0\u202f*∗†‡{CURRENCIES}]*(?:e[-+−]?[0-9]+|[a-z]{{0,2}}\)?)"
    rf"|[-–—−]+|n[./]?a\.?)[ %{CURRENCIES}]*",
    re.IGNORECASE,
)


def is_amount(text: str) -> bool:
    """A number with its signs, unit or margin of error, or the dash that stands for none."""
    return len(text) < _LONGEST and _AMOUNT.fullmatch(text) is not None


def holds_several_amounts(text: str) -> bool:
    """Is an amount really two with a space between them, as where a boundary between cells was missed?"""
    return _TWO_AMOUNTS.search(text) is not None
