"""The rows at the top and the foot of a page, measured. `running` compares them with those of other pages."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

from ...lexicon.labels import PAGE_WORD
from ...lexicon.sentences import ends_sentence, folded
from ...model.content import SCANNED
from ...model.patterns import lazy
from ..text.directions import Direction
from ..text.frames import Frame
from ..text.phrases import Phrase, make_rows

_MOST_ROWS, _MOST_PHRASES = 4, 24  # from each edge
_LONGEST = 70  # characters: a longer row that others follow closely is the body
OUTER, _MARGIN = 0.11, 0.2  # of the page's height: word processors keep to the first, TeX to the second
_APART = 1.55  # em between baselines that set the margin's rows off from the body
_TITLE = 1.3  # times a row's size: beyond it, a larger row below needs no more room
_TINY = 1.6  # times its size: a row beside text so much larger is apart from it at any distance
_WHITE_LINE = 4  # em between baselines that no table has
_AIRY, _AIRY_HEADER = 1.15, 2.2  # times a table's pitch, at which its first row, or its header, may stand
_TAB = 3  # em: a number so far from a single word is not what that word names
_TITLE_WORDS = 3  # at least, beside a page number that only a wide space sets off
_TITLE_LETTERS = 15  # at least, beside "2 of 6": fewer are what it counts, such as a step or a question
_SPREAD = 10  # em
_SET_OFF = 0.45  # em: wider than a space

_ROMAN = lazy(r"(?=.)(x{0,3})(ix|iv|v?i{0,3})")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_VALUE = r"([0-9]{1,6}|[ivx]{1,6})"
_IN_NUMERALS = "0123456789ivx"
_OF_SO_MANY = r" ?(?:/+|\||of|von|de|sur|di|van|av|z|из) ?[0-9]{1,6}"
_BARS = "-–—|·•/~"
_NAMED = lazy(rf"\b(?:{PAGE_WORD}:? ?[-–|]? ?{_VALUE}(?:{_OF_SO_MANY})?\b|{_VALUE} ?\| ?{PAGE_WORD})")
_ALONE = lazy(rf"[{_BARS}\[( ]*{_VALUE}(?:{_OF_SO_MANY})?[{_BARS}\]). ]*")
# Of an appendix or a chapter, or of a journal's electronic or supplementary pages.
_PREFIXED = lazy(r"(?:(?:[A-Z]{1,2}|[0-9]{1,2}) ?[-–] ?|[eS])([0-9]{1,4})")
_BEHIND_BAR = lazy(rf"^{_VALUE}(?:{_OF_SO_MANY})? +[{_BARS}] | [{_BARS}] +{_VALUE}(?:{_OF_SO_MANY})?$")
_AT_AN_END = lazy(rf"^([0-9]{{1,4}}){_OF_SO_MANY}(?= )|(?<![0-9/])([0-9]{{1,4}}){_OF_SO_MANY}$")
_NUMERAL = lazy(r"[0-9ivx](?:(?<=[0-9])|\b)")  # a quick test, which most lines of the body fail
_DIGITS = lazy("[0-9]{1,6}")
_LABEL = lazy(r"(?i)(?:[:#№]|\b(?:no|nr|number|nummer|id|ref)\.?)$")


class Folio(NamedTuple):
    """What may be the page's number."""

    offset: int  # from the page's place in the file
    named: bool  # by a word such as "page"
    rest: str  # the row's other words, folded
    phrase: Phrase | None  # if it is one by itself


class MarginRow(NamedTuple):
    page: int
    top: bool
    distance: float  # from the page's edge, as a share of its height
    size: float
    gap: float  # to the baseline of the next row further in
    frame: Frame
    height: float  # of its page
    phrases: list[Phrase]
    text: str
    folios: list[Folio]
    set_apart: bool  # from the rows further in
    artifact: bool = False  # the PDF marks it as pagination
    adrift: bool = False  # far from the edge: a web page that is printed has its footer right under its text
    scanned: bool = False
    is_largest: bool = False  # no text on its page is larger

    @property
    def is_prose(self) -> bool:
        return len(self.text) > _LONGEST or self.text[0].islower() or ends_sentence(self.text)

    @property
    def is_spread(self) -> bool:
        """Does it have words at both sides of the page, as no heading has?"""
        return any(b.x0 - a.x1 > _SPREAD * self.size for a, b in pairwise(self.phrases))

    def measures(self) -> "MarginRow":
        """Without its phrases, which would keep the page's fonts and glyphs with it."""
        return self._replace(phrases=[], folios=[folio._replace(phrase=None) for folio in self.folios])


def _folio(found: re.Match[str] | None, text: str, page: int, phrase: Phrase | None = None) -> Iterator[Folio]:
    if not found:
        return
    value = next(filter(None, found.groups()))
    if (roman := _ROMAN.fullmatch(value)) or value.isdigit():
        number = 10 * len(roman[1]) + _UNITS.index(roman[2]) if roman else int(value)
        rest = text if phrase else text[: found.start()] + text[found.end() :]
        is_citation = found[0][:2] in ("p.", "P.") and not phrase  # as in a footnote
        yield Folio(number - page, found.re.pattern == _NAMED.pattern and not is_citation, folded(rest), phrase)


def _other_words(row: list[Phrase], phrase: Phrase) -> str:
    return " ".join([each.text for each in row if each is not phrase])


def _folios(row: list[Phrase], text: str, page: int, top: bool) -> Iterator[Folio]:
    """A number alone, one that a word names as the page, and one that a gap or a bar parts from the row's words."""
    if not _NUMERAL.search(text):
        return
    if named := _NAMED.search(text):
        for phrase in row:
            yield from _folio(_NAMED.fullmatch(phrase.text), _other_words(row, phrase), page, phrase)
        yield from _folio(named, text, page)
    for at, phrase in enumerate(row):
        if found := _ALONE.fullmatch(phrase.text):
            before = row[at - 1] if at else None
            near = before is not None and phrase.x0 - before.x1 < _TAB * phrase.size
            is_marker = not at and len(row) > 1 and phrase.text.endswith(".")
            if not (is_marker or (before and (_LABEL.search(before.text) or (near and " " not in before.text)))):
                yield from _folio(found, _other_words(row, phrase), page, phrase)
    for phrase in () if top else dict.fromkeys([row[0], row[-1]]):  # at the top it is more likely the name of a form
        if found := _PREFIXED.fullmatch(phrase.text):
            yield from _folio(found, _other_words(row, phrase), page, phrase)
    if text[:1] not in _IN_NUMERALS and text[-1:] not in _IN_NUMERALS:
        return  # the others stand at an end
    yield from _folio(_BEHIND_BAR.search(text), text, page)
    yield from (each for each in _folio(_AT_AN_END.search(text), text, page) if len(each.rest) >= _TITLE_LETTERS)
    for runs in (row[0].runs[:2], row[-1].runs[:-3:-1]):
        if len(runs) == 2 and max(runs[0].x0 - runs[1].x1, runs[1].x0 - runs[0].x1) > _SET_OFF * runs[0].size:
            is_title = text.count(" ") >= _TITLE_WORDS and not _LABEL.search(runs[1].text.strip())
            if is_title and (number := _DIGITS.fullmatch(runs[0].text.strip())):
                yield from _folio(re.search(rf"^({number[0]}) | ({number[0]})$", text), text, page)


def _distance(row: list[Phrase], frame: Frame, top: bool) -> float:
    return (row[0].y - frame.top if top else frame.bottom - row[0].y) / (frame.bottom - frame.top or 1)


def _measured(row: list[Phrase], frame: Frame, page: int, top: bool, gap: float, set_apart: bool) -> MarginRow:
    distance = _distance(row, frame, top)
    text, size = " ".join([phrase.text for phrase in row]), max([phrase.size for phrase in row])
    folios, scanned = list(_folios(row, text, page, top)), row[0].runs[0].style.font.startswith(SCANNED)
    height = frame.bottom - frame.top
    return MarginRow(page, top, distance, size, gap, frame, height, row, text, folios, set_apart, scanned=scanned)


def _heads_columns(row: list[Phrase], below: list[Phrase]) -> bool:
    """Under a bold row, some cells may be empty."""
    size, fewest = row[0].size, 2 if row[0].runs[0].style.bold else len(row)
    if len(row) <= 2 or not fewest <= len(below) <= len(row):
        return False
    return all(any(a.x0 < b.x1 + size and b.x0 < a.x1 + size for a in row) for b in below)


def _is_set_apart(row: list[Phrase], inner: list[list[Phrase]]) -> bool:
    """From the rows further in. A table's repeated header is not, however airy the table is."""
    if not inner:
        return True
    size, gap = row[0].size, abs(inner[0][0].y - row[0].y)
    if inner[0][0].size > _TINY * size:
        return True
    cells = next((each for each in inner if len(each) > 1), [])  # the rest of a cell may come first
    if (
        (max(map(len, inner[:2])) > 1 or _heads_columns(row, cells))
        and gap < _WHITE_LINE * size
        and size < _TITLE * inner[0][0].size
    ):
        airy = _AIRY_HEADER if _heads_columns(row, cells) else _AIRY
        if len(inner) == 1 or gap < airy * abs(inner[1][0].y - inner[0][0].y):
            return False
    return gap > _APART * max(size, min(inner[0][0].size, _TITLE * size))


def margin_rows(page: int, main: Direction) -> list[MarginRow]:
    """From each edge inwards, up to where the body must have begun."""
    frame, phrases = main
    found: list[MarginRow] = []
    largest = max([phrase.size for phrase in phrases], default=0.0)
    for top, rows in ((True, make_rows(phrases[:_MOST_PHRASES])), (False, make_rows(phrases[-_MOST_PHRASES:])[::-1])):
        # Of more phrases than were looked at, the last row is cut short, and what follows it is not known.
        for at, row in enumerate(rows[: min(_MOST_ROWS, len(rows) - (len(phrases) > _MOST_PHRASES))]):
            distance, set_apart = _distance(row, frame, top), _is_set_apart(row, rows[at + 1 : at + _MOST_ROWS + 1])
            is_prose = not set_apart and sum([len(phrase.text) for phrase in row]) > _LONGEST
            gap = abs(rows[at + 1][0].y - row[0].y) if at + 1 < len(rows) else inf
            if distance > (OUTER if is_prose else _MARGIN):
                is_amount = len(row) == 1 and _ALONE.fullmatch(row[0].text) is not None
                if not top and (is_amount or (not at and set_apart and row[-1].text[-1].isdigit())):
                    found.append(_measured(row, frame, page, top, gap, set_apart)._replace(adrift=True))
                break
            each = _measured(row, frame, page, top, gap, set_apart)
            found.append(each._replace(is_largest=True) if each.size == largest else each)
    return found


def artifact_rows(page: int, marked: list[Direction]) -> list[MarginRow]:
    """The rows of what the PDF itself marks as pagination, wherever they stand."""
    return [
        _measured(row, frame, page, is_top, inf, True)._replace(artifact=True)
        for frame, phrases in marked
        for row in make_rows(phrases)
        for is_top in [not frame.angle and 2 * row[0].y < frame.top + frame.bottom]
    ]
