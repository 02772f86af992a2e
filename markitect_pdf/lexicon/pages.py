"""Page numbers: 7, xiv, - ٣ -, A-7, Page 3 of 9, стр. 3 из 9, 第 3 页 共 9 页."""

from typing import NamedTuple

from ..model.patterns import lazy
from . import words
from .amounts import DIGITS
from .numbers import HAN_NUMERALS, values_of
from .sentences import folded, lower

_LONGEST = 40  # characters of a number with its words
_TITLE_LETTERS = 15  # at least, beside "2 of 6": fewer are what it counts, such as a step or a question
_BARS = "-–—－|·•/~"
_FIGURES = f"[{DIGITS}]{{1,6}}"
_VALUE = rf"({_FIGURES}|(?=[ivx])x{{0,3}}(?:ix|iv|v?i{{0,3}})(?<=[ivx]))"
_OF_SO_MANY = rf" ?(?:[/／]+|\||{'|'.join(sorted(words.OF_SO_MANY))}) ?{_FIGURES}"
_COUNT = rf"{_VALUE}(?:{_OF_SO_MANY})?"

_ALONE = lazy(rf"[{_BARS}\[(（ ]*{_COUNT}[{_BARS}\])）. ]*")
# Of an appendix or a chapter, or of a journal's electronic or supplementary pages.
_PREFIXED = lazy(r"(?:(?:[A-Z]{1,2}|[0-9]{1,2}) ?[-–] ?|[eS])([0-9]{1,4})")
_FIRST, _LAST = lazy(rf"{_COUNT} +[{_BARS}] "), lazy(rf" [{_BARS}] +{_COUNT}$")
_FIRST_OF, _LAST_OF = lazy(rf"({_FIGURES}){_OF_SO_MANY}(?= )"), lazy(rf"(?<![{DIGITS}/])({_FIGURES}){_OF_SO_MANY}$")

_WORD = lazy(rf"[Pp] [Aa] [Gg] [Ee]|[^\s{DIGITS}{_BARS}.,:(\[\])]+")
_NAMES = words.PAGE | {"p", "p a g e"}  # as Word's template spaces it
_AFTER_NAME, _BEFORE_NAME = lazy(rf"\.?:? ?[-–|]? ?{_COUNT}\b"), lazy(rf"\b{_VALUE} ?\| ?$")
_IN_ALL = rf"共 ?{_FIGURES} ?[页頁]"
_EAST_ASIAN = lazy(
    rf"(?:{_IN_ALL}[，,/ ]*)?(?:第 ?({_FIGURES}|[{HAN_NUMERALS}]{{1,5}}) ?[页頁]"
    rf"|({_FIGURES})(?: ?[/／] ?{_FIGURES})? ?(?:頁|ページ|페이지|쪽)(?!\w))(?:[，,/ ]*{_IN_ALL})?"
)
_NUMERAL = lazy(rf"[{DIGITS}ivx页頁](?:(?<![ivx])|\b)")  # a quick test, which most lines of the body fail
# What follows one of these is the number of something else.
NUMBER_LABEL = lazy(r"(?i)(?:[:#№]|\b(?:no|nr|number|nummer|id|ref)\.?)$")


class Paging(NamedTuple):
    """Where a line may give its page's number."""

    value: int
    start: int
    end: int
    is_named: bool = False  # by a word such as "page"


def page_number_of(text: str) -> int | None:
    """If that is all of the text."""
    if len(text) > _LONGEST or not has_numeral(text):
        return None
    named = (each.value for each in _named(text) if each.end - each.start == len(text))
    return bare if (bare := bare_page_number(text, True)) is not None else next(named, None)


def bare_page_number(text: str, prefixed: bool) -> int | None:
    """With no word. `prefixed` allows one such as A-7."""
    found = _ALONE.fullmatch(text) or (prefixed and _PREFIXED.fullmatch(text))
    return _value(found[1]) if found else None


def has_numeral(text: str) -> bool:
    return _NUMERAL.search(text) is not None


def page_numbers_in(text: str) -> list[Paging]:
    """Those that a word names as the page, and at the line's ends those behind a bar or with a count of all pages."""
    found = _named(text)
    tail, may_end = max(0, len(text) - _LONGEST), text[-1].isdecimal() or text[-1] in "ivx"
    if may_end or text[0].isdecimal() or text[0] in "ivx":
        found += [Paging(_value(at[1]), *at.span()) for at in (_FIRST.match(text), _LAST.search(text, tail)) if at]
        for at in (_FIRST_OF.match(text), may_end and _LAST_OF.search(text, tail)):
            if at and len(folded(text)) - len(folded(at[0])) >= _TITLE_LETTERS:
                found.append(Paging(_value(at[1]), *at.span()))
    return found


def _named(text: str) -> list[Paging]:
    found = []
    if not text.isascii() and (unspaced := _EAST_ASIAN.search(text)):
        found.append(Paging(_value(unspaced[1] or unspaced[2]), *unspaced.span(), True))
    for word in () if _NAMES.isdisjoint(_WORD.findall(lower(text))) else _WORD.finditer(text):
        if (name := lower(word[0])) not in _NAMES:
            continue
        if after := _AFTER_NAME.match(text, word.end()):
            if name != "p" or after[0][0] == ".":  # which is also how a footnote cites a page
                found.append(Paging(_value(after[1]), word.start(), after.end(), name != "p"))
        elif before := _BEFORE_NAME.search(text, max(0, word.start() - _LONGEST), word.start()):
            found.append(Paging(_value(before[1]), before.start(), word.end(), True))
    return found


def _value(numeral: str) -> int:
    return values_of(numeral)[-1]  # of `i` and `v`, the last is the Roman
