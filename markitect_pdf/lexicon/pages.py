"""Page numbers: 7, xiv, - ٣ -, A-7, Page 3 of 9, стр. 3 из 9, 第 3 页 共 9 页."""

from collections.abc import Iterator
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


def page_number_of(text: str, prefixed: bool = True) -> int | None:
    """If that is all of the text. `prefixed` allows one such as A-7."""
    if len(text) > _LONGEST or not has_numeral(text):
        return None
    if found := _ALONE.fullmatch(text) or (prefixed and _PREFIXED.fullmatch(text)):
        return _value(found[1])
    return next((each.value for each in _named(text) if each.end - each.start == len(text)), None)


def has_numeral(text: str) -> bool:
    return _NUMERAL.search(text) is not None


def page_numbers_in(text: str) -> list[Paging]:
    """Those that a word names as the page, and at the line's ends those behind a bar or with a count of all pages."""
    found = list(_named(text))
    tail = max(0, len(text) - _LONGEST)
    may_end = text[-1].isdecimal() or text[-1] in "ivx"
    for each in (_FIRST.match(text), may_end and _LAST.search(text, tail)):
        if each:
            found.append(Paging(_value(each[1]), *each.span()))
    for each in (_FIRST_OF.match(text), may_end and _LAST_OF.search(text, tail)):
        if each and len(folded(text)) - len(folded(each[0])) >= _TITLE_LETTERS:
            found.append(Paging(_value(each[1]), *each.span()))
    return found


def _named(text: str) -> Iterator[Paging]:
    if not text.isascii() and (found := _EAST_ASIAN.search(text)):
        yield Paging(_value(found[1] or found[2]), *found.span(), True)
    if _NAMES.isdisjoint(_WORD.findall(lower(text))):
        return
    for word in _WORD.finditer(text):
        if (name := lower(word[0])) not in _NAMES:
            continue
        if after := _AFTER_NAME.match(text, word.end()):
            if name != "p" or after[0][0] == ".":  # which is also how a footnote cites a page
                yield Paging(_value(after[1]), word.start(), after.end(), name != "p")
        elif before := _BEFORE_NAME.search(text, max(0, word.start() - _LONGEST), word.start()):
            yield Paging(_value(before[1]), before.start(), word.end(), True)


def _value(numeral: str) -> int:
    return values_of(numeral)[-1]  # of `i` and `v`, the last is the Roman
