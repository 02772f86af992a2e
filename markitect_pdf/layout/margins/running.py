"""Which rows in a page's margins are running headers, footers and page numbers.

A row runs on the evidence of the sample's other pages, never by its place alone.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from operator import attrgetter
from typing import NamedTuple

from ...lexicon.amounts import MONEY
from ...lexicon.numbers import is_typed_rule
from ...lexicon.sentences import ends_sentence, folded
from ...model.content import Tag
from ...model.decisions import CERTAIN, NO, Decision, Reason, because, weigh
from ...model.geometry import Box, uprights
from ..text.phrases import heading_of, is_bold
from .rows import LONGEST, OUTER, MarginRow, PageNumber

_FEW_PAGES = 4  # in a sample with fewer, one other page is evidence enough; otherwise it takes two
_MOST_PAGES, _SOME_PAGES = 0.6, 0.25
_STEADY, _SAME_SIZE = 0.004, 0.05  # of the page's height, and of a row's size
_SAME_RULE = 0.1  # em between the parts of one vertical rule
_IF_SCANNED = 3  # times as much: no two sheets lie alike on the glass
_SMALL, _TITLE, _LARGEST_NUMBER = 0.95, 1.1, 2.5  # times the body's size
_ABOVE_TABLES = 1.3  # times the body's size: no table's header is larger
_FORM_TITLE = 2  # times the body's size: unless the pages are one text, such a line opens each of a bundle of forms
_LOWEST_HEADER = 0.14  # of the page's height: LaTeX's standard classes set the header so far down
_SLIDE_TEXT = 1 / 45  # of the page's height, at least
_HEADER_GAP = 2.7  # em between baselines: a heading stands closer to its text


class Runs(Reason):
    MARKED = CERTAIN, "the PDF marks it as pagination"
    ONLY_NUMBER = CERTAIN, "is the page's number"
    NUMBERED = 3, "carries the page's number"
    NAMED = 3, "a word names its number as the page's"
    RECURS = 3, "other pages have its words there"
    ON_MOST_PAGES = 3, "most pages have its words there"
    ONE_LINE = 2, "is the same on most pages, and no table's header"
    HEADERS_PLACE = 4, "stands where other pages have lines that recur"
    FILLED_PLACE = 4, "most pages have a line set apart there"
    ROOMY_PLACE = 1, "lines in its place have more room than a heading"
    ATTACHED = 3, "closely follows a line that may run"
    OUTER = 3, "is near the edge, or small"
    WORDED = -4, "has words, which stay unless other pages show that they run"
    NO_WORDS = -5, "has only signs"
    LOW = -8, "is further from the edge than headers are"
    BODYS_PLACE = -3, "other pages more often have text of their own there"
    SENTENCE = -11, "ends as a sentence does"
    SMALL_LETTER = -3, "starts with a small letter, close to the text"
    HEADS_TEXT = -10, "is the page's largest line, close to the text, and stands on no other page"
    LIKE_HEADING = -1, "is large or bold, and stands on no other page"
    TAGGED = -20, "is tagged as a heading, and stands on no other page"
    TITLE = -20, "is the title of the document, a slide or a form"
    TOUCHES_TEXT = -5, "is not set apart from the text"
    IN_TABLE = -CERTAIN, "the rules between its cells go on below"


class RunningRow(NamedTuple):
    row: MarginRow
    number: PageNumber | None
    words: str  # folded, without the page number
    decision: Decision = NO


class _Height(NamedTuple):
    """On how many of the sample's pages one height has each kind of row."""

    pages: int  # set apart there, in one size
    repeated: int  # of those: with a page number in it, or words that another page has there too
    roomy: int  # of those: with more room beside it than a heading has
    of_body: int  # in any size, with words that do not recur
    prose: int  # of those: a line of a paragraph

    @property
    def has_headers(self) -> bool:
        """As the place of chapters' titles has. One where pages open with their headings has not."""
        return self.pages >= _FEW_PAGES and self.repeated > self.of_body and self.prose < _SOME_PAGES * self.pages


class Running:
    """What the sample shows of its margins. It is plain data."""

    def __init__(self, sample: Sequence[Sequence[MarginRow]], body_size: float) -> None:
        """`sample` has the margin rows of each page that has a body beside them."""
        self._needed = 1 if len(sample) < _FEW_PAGES else 2
        self._body_size = body_size
        self._pages = len(sample)
        rows = [row for page in sample for row in page]
        self._by_offset: dict[int, list[tuple[MarginRow, PageNumber]]] = {}
        for row in rows:
            for number in row.numbers:
                self._by_offset.setdefault(number.offset, []).append((row, number))
        self._rows = list(map(self._read, rows))
        self._by_words: dict[str, list[MarginRow]] = {}
        for each in self._rows:
            self._by_words.setdefault(each.words, []).append(each.row)
        is_numbered = any(2 * len(own) > len(sample) > 1 for own in self._by_offset.values())
        self._is_one_text = is_numbered or any(map(_opens_in_mid_sentence, sample))
        self._heights: dict[tuple[bool, float, float, float], _Height] = {}

    def find(self, rows: Sequence[MarginRow], rules: list[Box], tags: dict[int, Tag]) -> list[RunningRow]:
        """A page's running rows. Each has only running rows outside it, so the innermost must hold against the text."""
        found = [self._read(row)._replace(decision=because(Runs.MARKED)) for row in rows if row.artifact]
        for _, edge in groupby([row for row in rows if not row.artifact], attrgetter("frame", "top")):
            pending: list[RunningRow] = []
            for row, number, words, _ in map(self._read, edge):
                measures = self._measures(row, number, words, is_attached=bool(pending))
                if tags and words and not (number or measures.get(Runs.RECURS)):
                    measures[Runs.TAGGED] = all(heading_of(each, tags) for each in row.phrases)
                if not (decision := weigh(measures)):
                    break
                pending.append(RunningRow(row, number, words, decision))
                measures[Runs.TOUCHES_TEXT] = touches = words and not (row.set_apart or measures[Runs.HEADERS_PLACE])
                measures[Runs.IN_TABLE] = is_in_table = rules and _is_in_table(pending, rules)
                if not (touches or is_in_table) or weigh(measures):
                    found, pending = found + pending, []
        return found

    def _measures(
        self, row: MarginRow, number: PageNumber | None, words: str, is_attached: bool
    ) -> dict[Reason, object]:
        """Empty if no other page speaks for the row. `is_attached` if it closely follows one that may run."""
        if number and not words:
            return {Runs.ONLY_NUMBER: True}
        ratio = row.size / self._body_size
        is_outer, is_large = row.distance < OUTER or ratio < _SMALL, ratio > _TITLE
        copies = set(self._copies(row, words))
        recurs = len(copies) >= self._needed
        if not (number and recurs if row.adrift else number or recurs or is_outer):
            return {}
        height, is_constant = self._height(row), self._is_on_most_pages(row.page, copies)
        is_filled = height.pages >= max(_FEW_PAGES, _MOST_PAGES * self._pages)
        is_roomy = 2 * height.roomy >= height.pages > 1
        if not (number or recurs or is_filled or height.has_headers):
            return {}
        is_close = not _HEADER_GAP < row.gap / row.size < inf
        is_one_line = len(row.phrases) == 1 or ratio > _ABOVE_TABLES
        is_emphatic = (is_large or (row.top and is_bold(row.phrases))) and not row.is_spread
        return {
            Runs.NUMBERED: number,
            Runs.NAMED: number and number.is_named,
            Runs.RECURS: recurs,
            Runs.ON_MOST_PAGES: is_constant,
            Runs.HEADERS_PLACE: height.has_headers and (row.top or is_filled),
            Runs.FILLED_PLACE: is_filled and row.set_apart,
            Runs.ROOMY_PLACE: is_roomy and row.set_apart,
            Runs.ATTACHED: is_attached,
            Runs.OUTER: is_outer,
            Runs.ONE_LINE: is_constant and len(copies) >= _FEW_PAGES and is_one_line and (is_outer or is_large),
            Runs.LOW: row.distance > _LOWEST_HEADER and not (is_outer or number),
            Runs.WORDED: words,
            Runs.BODYS_PLACE: len(copies) < height.of_body and not (number or height.has_headers),
            Runs.NO_WORDS: not (words or is_typed_rule(row.text)),
            Runs.SENTENCE: ends_sentence(row.text) and not (is_outer and recurs),
            Runs.SMALL_LETTER: row.top and is_close and row.text[0].islower() and len(copies) < _FEW_PAGES,
            Runs.HEADS_TEXT: is_large and row.is_largest and is_close and not (recurs or is_roomy or is_attached),
            Runs.LIKE_HEADING: is_emphatic and not recurs,
            Runs.TITLE: row.top and self._is_title(row, is_constant),
        }

    def _read(self, row: MarginRow) -> RunningRow:
        """With the number that rises with the pages, if it has one."""
        for number in row.numbers if row.size < _LARGEST_NUMBER * self._body_size else ():
            if (number.is_named and self._pages > 1) or (row.artifact and not number.rest) or self._rises(row, number):
                return RunningRow(row, number, number.rest)
        return RunningRow(row, None, folded(row.text))

    def _rises(self, row: MarginRow, number: PageNumber) -> bool:
        """A number in a table's first or last row may agree with others by chance, and so may one beside an amount."""
        pages, has_amount = {row.page}, MONEY.search(row.text)
        for other, its in self._by_offset.get(number.offset, ()):
            if (other.set_apart or its.rest in ("", number.rest)) and (not has_amount or _in_place(row, other)):
                pages.add(other.page)
                if len(pages) > self._needed:
                    return True
        return False

    def _copies(self, row: MarginRow, words: str) -> Iterator[int]:
        """The other pages of the sample on which the same words stand in the same place."""
        for other in self._by_words.get(words, ()):
            if other.page != row.page and (row.adrift or _in_place(row, other)):
                yield other.page

    def _is_on_most_pages(self, page: int, copies: set[int]) -> bool:
        """Or on most of the left or the right ones."""
        if len(copies) >= self._needed and len(copies) + 1 >= _MOST_PAGES * self._pages:
            return True
        same_side = 1 + sum([(other - page) % 2 == 0 for other in copies])
        return same_side > max(2, len(copies)) and 2 * same_side >= _MOST_PAGES * self._pages

    def _is_title(self, row: MarginRow, is_constant: bool) -> bool:
        """Of a slide, of each of a bundle of forms, or of the document, which later pages may repeat as a header."""
        ratio = row.size / self._body_size
        if self._body_size > _SLIDE_TEXT * row.height:
            return (ratio > _TITLE or is_bold(row.phrases)) and (row.is_largest or not is_constant)
        return row.is_largest and ratio > _TITLE and (row.page == 1 or (ratio > _FORM_TITLE and not self._is_one_text))

    def _height(self, row: MarginRow) -> _Height:
        key = row.top, row.distance, row.size, row.height
        if key not in self._heights:
            slack = row.size / (2 * row.height or 1)
            near = [each for each in self._rows if each.row.top == row.top and _at_height(row, each.row, slack)]
            single = {
                other.page: other for other, number, words, _ in near if not (number or any(self._copies(other, words)))
            }
            # Airy body text is set apart too.
            apart = {
                other.page: other
                for other, _, _, _ in near
                if other.set_apart and _in_place(row, other) and not other.text[:1].islower()
            }
            roomy = sum([other.gap > _HEADER_GAP * other.size for other in apart.values()])
            prose = sum([_is_of_paragraph(other.text) for other in single.values()])
            self._heights[key] = _Height(len(apart), len(apart.keys() - single), roomy, len(single), prose)
        return self._heights[key]

    def has_changing_amount(self, each: RunningRow) -> bool:
        """Has the row an amount, where other pages have other words?"""
        if not MONEY.search(each.row.text):
            return False
        return any(words != each.words and _in_place(each.row, row) for row, _, words, _ in self._rows)

    def has_run_before(self, each: RunningRow) -> bool:
        copies = self._by_words.get(each.words, [])
        return len(copies) > self._needed and copies[0].page < each.row.page


def _is_of_paragraph(text: str) -> bool:
    return len(text) > LONGEST or text[0].islower() or ends_sentence(text)


def _at_height(row: MarginRow, other: MarginRow, slack: float) -> bool:
    """Margins keep their size on a page that is turned, and their share on one that is scaled."""
    return -slack < row.distance - other.distance < slack or (
        row.height != other.height and abs(row.distance - other.distance * other.height / (row.height or 1)) < slack
    )


def _in_place(row: MarginRow, other: MarginRow) -> bool:
    slack = _IF_SCANNED if row.scanned or other.scanned else 1
    is_alike = row.top == other.top and abs(row.size - other.size) < slack * _SAME_SIZE * row.size
    return is_alike and _at_height(row, other, slack * _STEADY)


def _is_in_table(rows: list[RunningRow], rules: list[Box]) -> bool:
    """Does a vertical rule between the cells of these rows go on into the row under them?"""
    last, widest = rows[-1].row, max([each.row.phrases for each in rows], key=len)
    if len(widest) < 2 or last.frame.angle or not last.top or any(each.number for each in rows):
        return False
    y = last.phrases[0].middle
    own, below = (uprights(rules, at, last.size) for at in (y, y + last.gap))
    inner = [x for x in own if widest[0].x1 < x < widest[-1].x0]
    return any(abs(x - other) < _SAME_RULE * last.size for x in inner for other in below)


def _opens_in_mid_sentence(rows: Sequence[MarginRow]) -> bool:
    """Does the first text under a page's largest line start with a small letter?"""
    return len(rows) > 1 and rows[0].is_largest and rows[1].top and rows[1].text[0].islower() and " " in rows[1].text
