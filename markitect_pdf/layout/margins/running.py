"""Running headers, footers and page numbers.

A row runs on the evidence of other pages, never by its place alone. It then leaves the Markdown only if it says nothing
new: it is a page number, or its words stand on an earlier page or in a heading. The first copy stays.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import inf
from operator import attrgetter
from typing import NamedTuple

from ...lexicon.numbers import is_typed_rule, title_key
from ...lexicon.sentences import ends_sentence, folded
from ...model.geometry import Box
from ...model.patterns import lazy
from ..text.phrases import is_bold
from .rows import OUTER, Folio, MarginRow

_FEW_PAGES = 4  # in a sample with fewer, one other page is evidence enough; otherwise it takes two
_STEADY, _SAME_SIZE = 0.004, 0.5  # of the page's height, and in points
_IF_SCANNED = 3  # times as much: no two sheets lie alike on the glass
_SMALL, _TITLE, _LARGEST_FOLIO = 0.95, 1.1, 2.5  # times the body's size
_ABOVE_TABLES = 1.3  # times the body's size: no table's header is larger
_FORM_TITLE = 2  # times the body's size: unless the pages are one text, such a line opens each of a bundle of forms
_LOWEST_HEADER = 0.14  # of the page's height: LaTeX's standard classes set the header so far down
_SLIDE_TEXT = 1 / 45  # of the page's height, at least
_MOST_PAGES, _SOME_PAGES, _FEWEST_PAGES = 0.6, 0.25, 4
_HEADER_GAP = 2.7  # em between baselines: a heading stands closer to its text
_AMOUNT = lazy(r"[$€£¥]|[0-9][.,][0-9]{2}$")


class RunningRow(NamedTuple):
    row: MarginRow
    folio: Folio | None
    words: str  # folded, without the page number


class Said(NamedTuple):
    """What a page says that a running line could repeat."""

    margins: set[str]
    headings: set[str]


class News(NamedTuple):
    """What a running row says."""

    words: str
    parts: list[str]
    is_amount: bool = False  # two invoices may come to the same one

    def repeats(self, headings: set[str]) -> bool:
        whole, parts = title_key(" ".join(self.parts)), map(title_key, self.parts)
        return self.words in headings or whole in headings or headings.issuperset(parts)

    def is_new_after(self, before: Iterable[Said]) -> bool:
        return self.is_amount or not any(self.words in said.margins or self.repeats(said.headings) for said in before)


class _Place(NamedTuple):
    """On how many of the sample's pages one height has each kind of row."""

    pages: int  # set apart there, in one size
    repeated: int  # of those: with a page number in it, or words that another page has there too
    far_apart: int  # of those: with more room beside it than a heading has
    outranked: int  # of those: smaller than other text on its page
    of_body: int  # in any size, with words that do not recur
    prose: int  # of those: a line of a paragraph

    @property
    def is_repeating(self) -> bool:
        """As the place of chapters' titles is. One where pages open with their headings is not."""
        return self.pages >= _FEWEST_PAGES and self.repeated > self.of_body and self.prose < _SOME_PAGES * self.pages

    @property
    def is_roomy(self) -> bool:
        return 2 * self.far_apart >= self.pages


def _at_height(row: MarginRow, other: MarginRow, slack: float) -> bool:
    """Margins keep their size on a page that is turned, and their share on one that is scaled."""
    return row.top == other.top and (
        abs(row.distance - other.distance) < slack
        or abs(row.distance - other.distance * other.height / (row.height or 1)) < slack
    )


def _in_place(row: MarginRow, other: MarginRow) -> bool:
    slack = _IF_SCANNED if row.scanned or other.scanned else 1
    return abs(row.size - other.size) < slack * _SAME_SIZE and _at_height(row, other, slack * _STEADY)


def _is_in_table(rows: list[RunningRow], rules: list[Box]) -> bool:
    """Does a vertical rule between the cells of these rows go on into the row under them?"""
    last, widest = rows[-1].row, max([each.row.phrases for each in rows], key=len)
    if len(widest) < 2 or last.frame.angle or not last.top or any(each.folio for each in rows):
        return False
    upright = [box for box in rules if widest[0].x1 < box[0] and box[2] < widest[-1].x0]
    y = last.phrases[0].middle
    own, below = ({round(x) for x, top, _, bottom in upright if top < at < bottom} for at in (y, y + last.gap))
    return not own.isdisjoint(below)


def _opens_in_mid_sentence(rows: Sequence[MarginRow]) -> bool:
    """Does the first text under a page's largest line start with a small letter?"""
    return len(rows) > 1 and rows[0].is_largest and rows[1].top and rows[1].text[0].islower() and " " in rows[1].text


class Running:
    def __init__(self, sample: Sequence[Sequence[MarginRow]], body_size: float) -> None:
        """`sample` has the margin rows of each page that has a body beside them."""
        self._needed = 1 if len(sample) < _FEW_PAGES else 2
        self._body_size = body_size
        self._pages = len(sample)
        self._most = max(_FEWEST_PAGES, _MOST_PAGES * len(sample))
        self._counting: dict[int, list[RunningRow]] = {}  # the rows whose number has each offset
        for row in (row for rows in sample for row in rows):
            for folio in row.folios:
                self._counting.setdefault(folio.offset, []).append(RunningRow(row, folio, folio.rest))
        self._rows = [self._read(row) for rows in sample for row in rows]
        self._by_words: dict[str, list[MarginRow]] = {}
        for each in self._rows:
            self._by_words.setdefault(each.words, []).append(each.row)
        is_numbered = any(2 * len(rows) > len(sample) > 1 for rows in self._counting.values())
        self._is_one_text = is_numbered or any(_opens_in_mid_sentence(rows) for rows in sample)
        self._places: dict[tuple[bool, float, float, float], _Place] = {}

    def _read(self, row: MarginRow) -> RunningRow:
        for folio in row.folios if row.size < _LARGEST_FOLIO * self._body_size else ():
            # A number in a table's first or last row may agree by chance.
            others = self._counting.get(folio.offset, ())
            pages = {other.page for other, _, words in others if other.set_apart or words in ("", folio.rest)}
            if _AMOUNT.search(row.text):  # and so may one in a lone row
                pages &= {other.page for other, _, _ in others if _in_place(row, other)}
            counts = len(pages - {row.page}) >= self._needed
            if counts or (folio.named and self._pages > 1) or (row.artifact and not folio.rest):
                return RunningRow(row, folio, folio.rest)
        return RunningRow(row, None, folded(row.text))

    def find(self, rows: Sequence[MarginRow], rules: list[Box]) -> list[RunningRow]:
        """A page's running rows. Each has only running rows outside it, and the innermost is set apart."""
        found = [self._read(row) for row in rows if row.artifact]
        for _, edge in groupby([row for row in rows if not row.artifact], attrgetter("frame", "top")):
            pending: list[RunningRow] = []
            is_attached = False
            for each in map(self._read, edge):
                if not self._runs(each, is_attached):
                    break
                is_attached = bool(each.words) and not each.row.set_apart
                pending.append(each)
                ends = each.row.set_apart or not each.words or self._is_stamp(each)
                if ends and not _is_in_table(pending, rules):
                    found, pending = found + pending, []
        return found

    def _copies(self, each: RunningRow) -> set[int]:
        """The other pages of the sample on which the same words stand in the same place."""
        row = each.row
        return {other.page for other in self._by_words.get(each.words, ()) if _in_place(row, other)} - {row.page}

    def _recurs(self, each: RunningRow) -> bool:
        """Has it any copy?"""
        return any(other.page != each.row.page and _in_place(each.row, other) for other in self._by_words[each.words])

    def _is_stamp(self, each: RunningRow) -> bool:
        """It runs however close the body comes. Several phrases without a page number could be a table's header."""
        row, copies = each.row, len(self._copies(each))
        if each.folio:
            return copies >= self._needed
        if row.distance >= OUTER and _SMALL <= row.size / self._body_size <= _TITLE:
            return False
        return (
            (len(row.phrases) == 1 or row.size > _ABOVE_TABLES * self._body_size) and copies >= self._most
        ) or self._place(row).is_repeating

    def _runs(self, each: RunningRow, is_attached: bool) -> bool:
        """`is_attached` if it closely follows a row that runs."""
        row, ratio = each.row, each.row.size / self._body_size
        if not each.words and each.folio:
            return True
        if row.adrift:
            return each.folio is not None and len(self._by_words.get(each.words, ())) > self._needed
        copies = self._copies(each)
        recurs, is_constant = len(copies) >= self._needed, self._is_on_most_pages(row.page, copies)
        if not each.words:
            return is_constant or (recurs and is_typed_rule(row.text))
        if self._is_title(row, is_constant):
            return False
        is_sentence, is_outer = ends_sentence(row.text), row.distance < OUTER or ratio < _SMALL
        if each.folio and (recurs if ratio > _TITLE else each.folio.named or not is_sentence):
            return True  # but not a footnote, whose number rises too
        if (
            row.top
            and row.text[0].islower()
            and len(copies) < _FEWEST_PAGES
            and not _HEADER_GAP < row.gap / row.size < inf
        ):
            return False  # the rest of a sentence
        if is_constant:
            return is_outer or ratio > _TITLE or not (is_sentence or row.text[0].islower())
        if is_outer and not is_sentence and self._has_place(row, is_attached):
            return True
        is_placed = is_outer or (row.set_apart and not is_sentence and row.distance < _LOWEST_HEADER)
        return is_placed and recurs and ratio <= _TITLE and len(copies) >= self._place(row).of_body

    def _is_title(self, row: MarginRow, is_constant: bool) -> bool:
        """Of a slide, of each of a bundle of forms, or of the document, which later pages may repeat as a header."""
        ratio = row.size / self._body_size
        if row.top and self._body_size > _SLIDE_TEXT * row.height:
            return (ratio > _TITLE or is_bold(row.phrases)) and (row.is_largest or not is_constant)
        is_first = row.page == 1 or (ratio > _FORM_TITLE and not self._is_one_text)
        return row.top and row.is_largest and ratio > _TITLE and is_first

    def _has_place(self, row: MarginRow, is_attached: bool) -> bool:
        """Does it stand where other pages have running lines? A chapter's title changes, but runs all the same."""
        place, is_large = self._place(row), row.size > _TITLE * self._body_size
        if place.is_repeating and (row.top or place.pages >= self._most):
            return not is_large or place.is_roomy or _SOME_PAGES * place.pages <= place.outranked
        looks_like_heading = (is_large or (row.top and is_bold(row.phrases))) and not row.is_spread
        return (
            row.set_apart and place.pages >= self._most and (is_attached or (place.is_roomy and not looks_like_heading))
        )

    def _is_on_most_pages(self, page: int, copies: set[int]) -> bool:
        """Or on most of the left or the right ones."""
        same_side = 1 + sum([(other - page) % 2 == 0 for other in copies])
        if len(copies) >= self._needed and len(copies) + 1 >= _MOST_PAGES * self._pages:
            return True
        return same_side > max(2, len(copies)) and 2 * same_side >= _MOST_PAGES * self._pages

    def _place(self, row: MarginRow) -> _Place:
        key = row.top, row.distance, row.size, row.height
        if key not in self._places:
            slack = row.size / (2 * row.height or 1)
            near = [each for each in self._rows if _at_height(row, each.row, slack)]
            single = {each.row.page: each.row for each in near if not (each.folio or self._recurs(each))}
            # Airy body text is set apart too.
            apart = {
                other.page: other
                for other, _, _ in near
                if other.set_apart and _in_place(row, other) and not other.text[:1].islower()
            }
            far = sum([other.gap > _HEADER_GAP * other.size for other in apart.values()])
            outranked = sum([not other.is_largest for other in apart.values()])
            prose = sum([other.is_prose for other in single.values()])
            self._places[key] = _Place(len(apart), len(apart.keys() - single), far, outranked, len(single), prose)
        return self._places[key]

    def news(self, each: RunningRow, titles: set[str]) -> News | None:
        """What the row adds, as far as the sample shows. `titles` are the page's own headings and the document's."""
        page, copies = each.row.page, [other.page for other in self._by_words.get(each.words, ())]
        if _AMOUNT.search(each.row.text) and any(
            _in_place(each.row, row) and words != each.words for row, _, words in self._rows
        ):
            return News(each.words, [], is_amount=True)
        if not each.words or (len(copies) > self._needed and copies[0] < page):
            return None
        number = each.folio.phrase if each.folio else None
        news = News(each.words, [phrase.text for phrase in each.row.phrases if phrase is not number])
        return None if news.repeats(titles) else news
