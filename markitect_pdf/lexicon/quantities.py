"""The number that a printed amount stands for, in the conventions of any country."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ..model.blocks import maker
from ..model.parts import PHONE_NUMBER
from ..model.patterns import lazy
from . import words
from .amounts import CURRENCIES, DIGITS

POINT, COMMA = ".", ","
OTHER_MARK = {POINT: COMMA, COMMA: POINT}
CREDIT, DEBIT, BRACKETS, MINUS = "CR", "DR", "()", "-"

_LONGEST = 48  # characters
_LONGEST_UNGROUPED = 9  # digits: more, with nothing between them, are an account's or an article's number
_UNIT_WORDS = words.SCALES | words.CURRENCY_NAMES
_DASHES = "-−–—‐‑‒―"
_SPACES = " \xa0\u2009\u202f"
_SAME_AS = str.maketrans(f"（）％，．٫٬٪’‘′´△▲{_DASHES}{_SPACES}", "()%,..'%''''--" + "-" * 8 + " " * 4)
_NIL_SIGNS = f"{_DASHES}{_SPACES}{CURRENCIES}%"
# Most amounts in English, for speed.
_USUAL = lazy(r"(\$ ?)?(\()?(0|[1-9][0-9]{0,2}(,[0-9]{3})*)(\.[0-9]{1,2})?(?(2)\))( ?%)?")
_UNITS = 1.0, 1.0, 0.1, 0.01  # by the length of a fraction with its mark
_PARTS = lazy(r"([^0-9]*?)([.,]?[0-9](?:[0-9.,' ]*[0-9])?)(?:([.,]-+)|[eE]([-+]?[0-9]{1,2}))?([^0-9]*)")
_WHOLE = lazy(r"0?|[1-9][0-9]*|[1-9][0-9]{0,2}([.,' ])[0-9]{3}(?:\1[0-9]{3})*|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}")
_AFFIX = lazy(rf"[A-Z]{{0,2}}[{CURRENCIES}]|[^\W\d]+\.?|\S")
_SIGNS = {"#": "", "+#": "", "-#": MINUS, "#-": MINUS, "#+": "", "(#)": BRACKETS, "#CR": CREDIT, "#DR": DEBIT}
_NOTE_MARKS = lazy(r"(?: ?(?:[*∗†‡§¹²³⁰⁴-⁹⁽⁾]|[(\[][a-z][)\]]|\((?:[Nn]ote|注) ?[0-9]{1,2}\)))+$")
_POWER = lazy(r"(?:10|2)[¹²³⁰⁴-⁹]+")
_ENUMERATION = lazy(f"，(?![{DIGITS}]{{3}})")  # as in 2，3: who writes this comma has no decimal one
_INEXACT = lazy(r"^[<>≤≥~≈]|[0-9] ?[-–±] ?[0-9]|[0-9%] ?\(.+\)$")
_DIGIT = lazy(f"[{DIGITS}]")
_OTHER_DIGIT = lazy(f"(?![0-9])[{DIGITS}]")
_AMOUNT_IN_LINE = lazy(rf"(?:[{CURRENCIES}] +)?\S+(?: +(?:[%)]+|[€₽](?! ?[0-9])|[CD]R)(?!\S))?")
_SPACED_AMOUNT_IN_LINE = lazy(_AMOUNT_IN_LINE.pattern.replace(r"\S+", r"\S+(?:(?<=[0-9]) [0-9]{3}\b\S*)*"))
_FIGURE_WITH_MARK = lazy(r"[.,][0-9]")
_CLAUSE_FIGURE = lazy(rf"([{CURRENCIES}] ?)?(?<![\w.,/-])([0-9]+(?:[.,][0-9]+)+)( ?[%{CURRENCIES}]| [^\W\d]+)?")


class Quantity(NamedTuple):
    sign: str
    digits: str  # as `float` and `Decimal` take them
    unit: float  # what the last digit is worth
    decimal_mark: str  # that its marks prove
    open_mark: str  # as in 1.234, where it may part thousands or not. `digits` is without it
    is_percent: bool
    has_currency: bool

    def numeral(self, decimal_mark: str, credit_is_negative: bool) -> str | None:
        """With its sign. None if it depends on the decimal mark, and that is not known."""
        if self.open_mark and not decimal_mark:
            return None
        digits = f"{self.digits[:-3]}.{self.digits[-3:]}" if decimal_mark == self.open_mark != "" else self.digits
        is_negative = self.sign and (self.sign != CREDIT or credit_is_negative) and digits.strip("0.")
        return "-" + digits if is_negative else digits


_quantity = maker(Quantity)


def is_nil(text: str) -> bool:
    """Nothing, or a dash in the place of an amount."""
    return not text.strip(_NIL_SIGNS) and (not text or any(dash in text for dash in _DASHES))


def is_inexact(text: str) -> bool:
    """Of what is no single number: is it a bound, a range, or a figure with a remark, as "36 (75%)" is?"""
    return _INEXACT.search(text) is not None


def quantity_of(text: str) -> Quantity | None:
    """None for anything but one number with its sign, currency or per cent, and the marks of notes."""
    if usual := _USUAL.fullmatch(text):
        dollar, opening, whole, group, fraction, percent = usual.groups("")
        digits = whole.replace(",", "") + fraction
        open_mark = COMMA if group and len(whole) < 8 and not (fraction or dollar) else ""
        mark = POINT if (group or fraction) and not open_mark else ""
        unit = _UNITS[len(fraction)]
        return _quantity((opening and BRACKETS, digits, unit, mark, open_mark, percent != "", dollar != ""))
    return _any_quantity(text) if len(text) <= _LONGEST and _DIGIT.search(text) else None


def _any_quantity(text: str) -> Quantity | None:
    if not text.isascii():
        if _ENUMERATION.search(text):
            return None
        text = _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text.translate(_SAME_AS))
    if _POWER.fullmatch(text) or PHONE_NUMBER.fullmatch(text):
        return None
    if not (parts := _PARTS.fullmatch(_NOTE_MARKS.sub("", text))):
        return None
    before, figure, no_cents, exponent, after = parts.groups("")
    affixes = [*_AFFIX.findall(before), "#", *_AFFIX.findall(after)]
    signs = [each for each in affixes if not (each == "%" or each in words.SHORT_CURRENCIES or each[-1] in CURRENCIES)]
    sign = _SIGNS.get("".join(signs).upper().replace("R.", "R"))  # as "Cr." has; after 12 a stop makes an ordinal
    digits = _digits(figure + no_cents[:1])
    if sign is None or digits is None or (text.isdigit() and len(text) > _LONGEST_UNGROUPED):
        return None
    whole, fraction, decimal_mark, open_mark = digits
    if open_mark and exponent:
        decimal_mark, open_mark = open_mark, ""
    elif open_mark:
        whole, fraction = whole + fraction, ""
        if open_mark == COMMA and any(each in before for each in "$£¥₹"):  # who writes these first has no decimal comma
            decimal_mark, open_mark = POINT, ""
    numeral = whole + (fraction and "." + fraction) + (exponent and "e" + exponent)
    is_percent = "%" in affixes
    has_currency = len(affixes) > len(signs) + is_percent
    return Quantity(
        sign, numeral, 10.0 ** (int(exponent or 0) - len(fraction)), decimal_mark, open_mark, is_percent, has_currency
    )


def _digits(figure: str) -> tuple[str, str, str, str] | None:
    """The whole part, the fraction, the decimal mark and the open mark."""
    at = max(figure.rfind(POINT), figure.rfind(COMMA))
    mark = figure[at] if at >= 0 else ""
    if not mark or figure.count(mark) > 1:
        whole, fraction, mark = figure, "", OTHER_MARK.get(mark, "")
    else:
        whole, fraction = figure[:at], figure[at + 1 :]
    if not _WHOLE.fullmatch(whole) or (fraction and not fraction.isdigit()):
        return None
    if len(fraction) == 3 and len(whole) <= 3 and whole.strip("0"):
        return whole, fraction, "", mark
    return "".join(filter(str.isdigit, whole)) or "0", fraction, mark, ""


def decimal_marks_in(prose: str) -> Iterator[str]:
    """Of its amounts. A bare 3.2 or 1,2 proves nothing: it may be a section or two citations."""
    for currency, figure, unit in _CLAUSE_FIGURE.findall(prose) if _FIGURE_WITH_MARK.search(prose) else ():
        found = quantity_of(currency + figure)
        if found and found.decimal_mark:
            word = unit.strip()
            is_named = word in words.SHORT_CURRENCIES or word.lower() in _UNIT_WORDS
            if currency or is_named or (word and not word.isalpha()) or sum(map(figure.count, OTHER_MARK)) > 1:
                yield found.decimal_mark


def trailing_amounts(text: str, most: int) -> list[tuple[int, int]]:
    """Where each of the last amounts of a line starts and ends. A space parts thousands only if there are too many."""
    found: list[tuple[int, int]] = []
    for pattern in (_AMOUNT_IN_LINE, _SPACED_AMOUNT_IN_LINE):
        pieces = reversed(list(pattern.finditer(text)))
        found = [each.span() for each in takewhile(lambda each: is_nil(each[0]) or quantity_of(each[0]), pieces)]
        if len(found) <= most:
            break
    return found[:most][::-1]
