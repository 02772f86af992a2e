"""What a caption, a page's number, a total and the rest of a table call themselves."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ..model.patterns import lazy
from . import words
from .amounts import DIGITS
from .numbers import FIRST_WORD, HAN_NUMERALS
from .sentences import lower

Named = Literal["figure", "table", "source"]

_NAMED: dict[str, Named] = {
    **dict.fromkeys(words.FIGURE, "figure"),
    **dict.fromkeys(words.TABLE, "table"),
    **dict.fromkeys(words.SOURCE, "source"),
}
_STARTS = {name[:2] for name in _NAMED}
_CAPTION_NUMBER = lazy(
    rf"\.?(?:-| {{0,3}})(?:رقم |№ ?)?(?:[A-Z]{{1,2}}[-. ]?)?"
    rf"(?:[{DIGITS}]+(?:[-.–][{DIGITS}]+)*[a-zA-Z]?|[IVX]+\b|[{HAN_NUMERALS}]{{1,3}}(?!\w)|\([{DIGITS}]+\))"
)
PANEL_LETTER = lazy(r"\(?[^\W\d_][.)]?")  # of one of a figure's panels
_COLON = lazy(" ?[:：]")
# After "Figure 2", a sentence goes on with a small letter, a comma, a particle, or a panel's letter and then those.
_SENTENCE = lazy(r"(?: ?\([a-z]\))?(?:[,，、)）ぁ-ん은는이가을를에의과와]| +[a-zа-я]| ?(?:[所显顯展给列中为是]))")


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))


# For patterns of page numbers.
PAGE_WORD = rf"(?i:p ?a ?g ?e|(?:{_any_of(words.PAGE)})\.?|p\.)"
_PAGE_COLUMN = lazy(rf"[{DIGITS}]{{1,4}}|[ivxl]{{1,6}}|{PAGE_WORD}s?")
_PAGE_LIST = lazy(rf"[. ]*[{DIGITS}]{{1,4}}(?:(?:, |[–-])[{DIGITS}]{{1,4}})*,?")

CONTINUED = lazy(rf"(?i)(?:^|[-–—(（,:.] ?)(?:{_any_of(words.CONTINUED)})(?!\w).{{0,25}}$")
_TOTAL = rf"{_any_of(words.TOTAL)}|(?:amount|balance) (?:due|payable)|closing balance"
_OF_ALL = _any_of(words.OF_ALL)
TOTAL = lazy(rf"(?i)(?<![a-zа-я])(?:sub)?(?:{_TOTAL})(?![a-zа-я])")
GRAND_TOTAL = lazy(rf"(?i)(?:(?:{_OF_ALL}) )*(?:{_TOTAL})(?:\W+(?:{_OF_ALL}))*\W*")
CARRIED = lazy(r"(?i)sub|carried|forward|page|running|übertrag|zwischen|report|sigue|parcial|перенос|小[计計]|소계")


class Label(NamedTuple):
    """The "Figure 2" or "Source:" with which a text starts."""

    names: Named
    is_caption: bool  # and not a sentence about the figure or the table


def label_of(text: str) -> Label | None:
    if (start := text[:2]).isascii() and start.isalpha() and start.lower() not in _STARTS:  # as with most lines
        return None
    if not ((word := FIRST_WORD.match(text)) and (names := _NAMED.get(lower(word[0]).lstrip("<[〈")))):
        return None
    if names == "source":
        return Label(names, True) if _COLON.match(text, word.end()) else None
    number = _CAPTION_NUMBER.match(text, word.end())
    return Label(names, not _SENTENCE.match(text, number.end())) if number else None


def is_page_column(text: str) -> bool:
    """Could it stand in the last column of a contents list: a page's number, or the word for page?"""
    return _PAGE_COLUMN.fullmatch(text) is not None


def is_page_list(text: str) -> bool:
    """As an index has after an entry: `12, 40-42`."""
    return _PAGE_LIST.fullmatch(text) is not None


def caption_of(text: str) -> Named | None:
    """What the text names, if it starts as a caption does."""
    label = label_of(text)
    return label.names if label and label.is_caption else None
