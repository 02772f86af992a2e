"""The rows at the top and the foot of a page, measured. `running` compares them with those of other pages."""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from ...lexicon.pages import NUMBER_LABEL, bare_page_number, has_numeral, page_numbers_in
from ...lexicon.sentences import folded
from ...model.content import SCANNED
from ..text.directions import Direction
from ..text.frames import Frame
from ..text.phrases import Phrase, is_bold, make_rows

_MOST_ROWS, _MOST_PHRASES = 4, 24  # from each edge
LONGEST = 70  # characters: a longer row that others follow closely is the body
OUTER, _MARGIN = 0.11, 0.2  # of the page's height: word processors keep to the first, TeX to the second
_APART = 1.55  # em between baselines that set the margin's rows off from the body
_TITLE = 1.3  # times a row's size: beyond it, a larger row below needs no more room
_TINY = 1.6  # times its size: a row beside text so much larger is apart from it at any distance
_WHITE_LINE = 4  # em between baselines that no table has
_AIRY, _AIRY_HEADER = 1.15, 2.2  # times a table's pitch, at which its first row, or its header, may stand
_TAB = 3  # em: a number so far from a single word is not what that word names
_TITLE_WORDS = 3  # at least, beside a page number that only a wide space sets off
_MOST_PARTS = 4  # of a row that touches the text and has the page's number; more are a table's cells
_SPREAD = 10  # em between a header's left and right parts
_SET_OFF = 0.45  # em: wider than a space


class PageNumber(NamedTuple):
    """What may be one."""

    offset: int  # from the page's place in the file
    is_named: bool  # by a word such as "page"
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
    numbers: list[PageNumber]
    set_apart: bool  # from the rows further in
    scanned: bool
    is_largest: bool  # no text on its page is larger
    artifact: bool = False  # the PDF marks it as pagination
    adrift: bool = False  # far from the edge: a web page that is printed has its footer right under its text

    @property
    def is_spread(self) -> bool:
        """Does it have words at both sides of the page, as no heading has?"""
        return any(b.x0 - a.x1 > _SPREAD * self.size for a, b in pairwise(self.phrases))

    def measures(self) -> "MarginRow":
        """Without its phrases, which would keep the page's fonts and glyphs with it."""
        numbers = [PageNumber(offset, is_named, rest, None) for offset, is_named, rest, _ in self.numbers]
        return self._replace(phrases=[], numbers=numbers)


def margin_rows(page: int, main: Direction) -> list[MarginRow]:
    """From each edge inwards, up to where the body must have begun."""
    frame, phrases = main
    found: list[MarginRow] = []
    largest = max([phrase.size for phrase in phrases], default=0.0)
    for top, rows in ((True, make_rows(phrases[:_MOST_PHRASES])), (False, make_rows(phrases[-_MOST_PHRASES:])[::-1])):
        # Of more phrases than were looked at, the last row is cut short, and what follows it is not known.
        for at, row in enumerate(rows[: min(_MOST_ROWS, len(rows) - (len(phrases) > _MOST_PHRASES))]):
            distance, set_apart = _distance(row, frame, top), _is_set_apart(row, rows[at + 1 : at + _MOST_ROWS + 1])
            gap = abs(rows[at + 1][0].y - row[0].y) if at + 1 < len(rows) else inf
            if distance <= OUTER or (distance <= _MARGIN and (set_apart or _length(row) <= LONGEST)):
                found.append(_measured(row, frame, page, top, gap, set_apart, largest))
                continue
            is_number = not top and len(row) == 1 and bare_page_number(row[0].text, prefixed=False) is not None
            if is_number or (not (top or at) and set_apart and row[-1].text[-1].isdigit()):
                found.append(_measured(row, frame, page, top, gap, set_apart, inf)._replace(adrift=True))
            break
    return found


def artifact_rows(page: int, marked: list[Direction]) -> list[MarginRow]:
    """The rows of what the PDF itself marks as pagination, wherever they stand."""
    return [
        _measured(row, frame, page, is_top, inf, True, inf)._replace(artifact=True)
        for frame, phrases in marked
        for row in make_rows(phrases)
        for is_top in [not frame.angle and 2 * row[0].y < frame.top + frame.bottom]
    ]


def _length(row: list[Phrase]) -> int:
    return sum([len(phrase.text) for phrase in row])


def _distance(row: list[Phrase], frame: Frame, top: bool) -> float:
    return (row[0].y - frame.top if top else frame.bottom - row[0].y) / (frame.bottom - frame.top or 1)


def _measured(
    row: list[Phrase], frame: Frame, page: int, top: bool, gap: float, set_apart: bool, largest: float
) -> MarginRow:
    text, size = " ".join([phrase.text for phrase in row]), max([phrase.size for phrase in row])
    numbers = (
        _page_numbers(row, text, page, top) if has_numeral(text) and (set_apart or len(row) <= _MOST_PARTS) else []
    )
    distance, height = _distance(row, frame, top), frame.bottom - frame.top
    scanned = row[0].runs[0].style.font.startswith(SCANNED)
    return MarginRow(
        page, top, distance, size, gap, frame, height, row, text, numbers, set_apart, scanned, size == largest
    )


def _page_numbers(row: list[Phrase], text: str, page: int, top: bool) -> list[PageNumber]:
    """Those that the words show, those that stand alone, and one that a wide space parts from a title. Surest first."""
    found: list[PageNumber] = []
    for value, start, end, is_named in page_numbers_in(text):
        own = next((phrase for phrase in row if phrase.text == text[start:end]), None)
        is_alone = own is not None and own.text[0].isalpha()  # so "p. 3" cites nothing
        found.append(PageNumber(value - page, is_named or is_alone, folded(text[:start] + text[end:]), own))
    for at, phrase in enumerate(row):
        # At the top, A-7 is more likely the name of a form.
        alone = bare_page_number(phrase.text, prefixed=not top and at in (0, len(row) - 1))
        if alone is not None and not _numbers_something_else(row, at):
            rest = " ".join([each.text for each in row if each is not phrase])
            found.append(PageNumber(alone - page, False, folded(rest), phrase))
    for runs, is_first in ((row[0].runs[:2], True), (row[-1].runs[:-3:-1], False)):
        if len(runs) < 2 or not (digits := runs[0].text.strip()).isdecimal() or text.count(" ") < _TITLE_WORDS:
            continue
        rest = text.removeprefix(digits + " ") if is_first else text.removesuffix(" " + digits)
        is_set_off = max(runs[0].x0 - runs[1].x1, runs[1].x0 - runs[0].x1) > _SET_OFF * runs[0].size
        alone = bare_page_number(digits, prefixed=False)
        if alone and is_set_off and rest != text and not NUMBER_LABEL.search(runs[1].text.strip()):
            found.append(PageNumber(alone - page, False, folded(rest), None))
    return sorted(found, key=lambda each: (not each.is_named, each.phrase is None)) if len(found) > 1 else found


def _numbers_something_else(row: list[Phrase], at: int) -> bool:
    """Such as the item that it opens, or what the word before it names."""
    if not at:
        return len(row) > 1 and row[0].text.endswith(".")
    before, own = row[at - 1 : at + 1]
    return bool(NUMBER_LABEL.search(before.text)) or (own.x0 - before.x1 < _TAB * own.size and " " not in before.text)


def _heads_columns(row: list[Phrase], below: list[Phrase]) -> bool:
    """Under a bold row, some cells may be empty."""
    size, fewest = row[0].size, 2 if is_bold(row) else len(row)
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
    if gap <= _APART * max(size, min(inner[0][0].size, _TITLE * size)):
        return False
    if gap >= _WHITE_LINE * size or size >= _TITLE * inner[0][0].size:
        return True
    cells = next((each for each in inner if len(each) > 1), [])  # the rest of a cell may come first
    is_header = _heads_columns(row, cells)
    if not (is_header or max(map(len, inner[:2])) > 1):
        return True
    return len(inner) > 1 and gap >= (_AIRY_HEADER if is_header else _AIRY) * abs(inner[1][0].y - inner[0][0].y)
