"""The numbers of sections, and the titles behind them."""

import re
from typing import NamedTuple

from ..text import cues

DECIMAL, ROMAN, LETTER = "1.", "I.", "A."
# Words that name a division, from the outermost in. Those of one rank are alike.
_DIVISIONS = (
    "part|book|title|teil|partie|parte|часть",
    "chapter|appendix|annex|schedule|exhibit|kapitel|anhang|anlage|chapitre|annexe|cap[ií]tulo|capitolo|anexo|bab|глава",
    "item|article|art[ií]culo|artikel|articolo|статья",
    "section|abschnitt|secci[oó]n|§",
    "note",
)
_NUMERAL = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|twenty"
_ORDINAL = rf"(?:[0-9]{{1,3}}(?:\.[0-9]{{1,2}})*[A-Z]?|[IVXL]{{1,6}}|[A-Z]|(?i:{_NUMERAL}))"
_DIVISION = re.compile(
    "(?i:" + "|".join(f"({words})" for words in _DIVISIONS) + rf") ?({_ORDINAL})\b[.:]?(?: [-–—:])? *"
)
_NUMBER = re.compile(
    r"(?P<decimal>(?:[0-9]{1,2}|[A-Z](?=\.[0-9]))(?:\.[0-9]{1,2}){0,4})(?:\.? +|\.(?=[^\W\d]))"
    r"|(?P<roman>[IVX]{1,5}\.|[IVX]{2,5}) +|(?P<letter>[A-Z])\. +"
    r"|(?P<bracketed>\(?(?:[0-9]{1,2}|[a-zA-Z]|[ivx]{2,4})\)|[a-z]\.) +"
)


class Number(NamedTuple):
    scheme: str  # DECIMAL, ROMAN, LETTER, a form such as `(a)`, or a division's rank
    parts: tuple[str, ...]  # of 9.1, the 9 and the 1
    length: int  # in the text, with the space after it
    division: int | None = None  # the rank of a word such as Part or Article


def number_of(text: str) -> Number | None:
    if found := _DIVISION.match(text):
        rank = next(at for at, word in enumerate(found.groups()) if word)
        return Number(str(rank), tuple(found.groups()[-1].split(".")), found.end(), rank)
    if not (found := _NUMBER.match(text)):
        return None
    if found["decimal"]:
        return Number(DECIMAL, tuple(found["decimal"].removesuffix(".0").split(".")), found.end())
    if mark := found["bracketed"]:
        return Number(re.sub("[0-9]+", "1", re.sub("[a-zA-Z]+", "a", mark)), (mark,), found.end())
    return Number(ROMAN if found["roman"] else LETTER, (found[0],), found.end())


def title_keys(text: str) -> set[str]:
    """How a bookmark may give the title: whole, without its number, or without a word such as Appendix."""
    keys = {cues.folded(text)}
    if (number := number_of(text)) and (bare := cues.folded(text[number.length :])):
        keys |= {bare, cues.folded(number.parts[0]) + bare}
    return keys - {""}


def title_key(text: str) -> str:
    """Equal for one title with and without its number."""
    number = number_of(text)
    return (number and cues.folded(text[number.length :])) or cues.folded(text)
