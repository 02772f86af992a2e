"""Running headers, footers and page numbers.

A row runs on the evidence of other pages, never by its place alone. It then leaves the Markdown only if it says nothing
new: it is a page number, or its words stand on an earlier page or in a heading. The first copy stays.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ...model.patterns import lazy
from ..blocks.numbering import title_key
from ..text.cues import ends_sentence, folded, is_typed_rule
from .margins import OUTER, Folio, MarginRow

_FEW_PAGES = 4  # in a sample with fewer, one other page is evidence enough; otherwise it takes two
_STEADY, _SAME_SIZE = 0.004, 0.5  # of the page's height, and in points
_IF_SCANNED = 3  # times as much: no two sheets lie alike on the glass
_SMALL, _TITLE, _LARGEST, _LARGEST_FOLIO = 0.95, 1.1, 1.3, 2.5  # times the body's size
_LOWEST_HEADER = 0.14  # of the page's height: LaTeX's standard classes set the header so far down
_SLIDE_TITLE = 16  # points, if bold
_MOST_PAGES, _FEWEST_IN_SLOT = 0.6, 4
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


def _in_place(row: MarginRow, other: MarginRow) -> bool:
    slack = _IF_SCANNED if row.scanned or other.scanned else 1
    steady = abs(row.distance - other.distance) < slack * _STEADY and abs(row.size - other.size) < slack * _SAME_SIZE
    return steady and row.top == other.top


class Running:
    def __init__(self, sample: Sequence[Sequence[MarginRow]], body_size: float) -> None:
        """`sample` has the margin rows of each page that has a body beside them."""
        self._needed = 1 if len(sample) < _FEW_PAGES else 2
        self._body_size = body_size
        self._pages = len(sample)
        self._counting: dict[int, set[int]] = {}  # the pages whose number has each offset
        for row in (row for rows in sample for row in rows):
            for folio in row.folios:
                self._counting.setdefault(folio.offset, set()).add(row.page)
        self._rows = [self._read(row) for rows in sample for row in rows]
        self._by_words: dict[str, list[MarginRow]] = {}
        for each in self._rows:
            self._by_words.setdefault(each.words, []).append(each.row)

    def _read(self, row: MarginRow) -> RunningRow:
        for folio in row.folios if row.size < _LARGEST_FOLIO * self._body_size else ():
            counts = len(self._counting.get(folio.offset, set()) - {row.page}) >= self._needed
            if counts or (folio.named and self._pages > 1) or (row.artifact and not folio.rest):
                return RunningRow(row, folio, folio.rest)
        return RunningRow(row, None, folded(row.text))

    def find(self, rows: Sequence[MarginRow]) -> list[RunningRow]:
        """A page's running rows. Each has only running rows outside it, and the innermost is set apart."""
        found = [self._read(row) for row in rows if row.artifact]
        for _, edge in groupby([row for row in rows if not row.artifact], attrgetter("frame", "top")):
            pending: list[RunningRow] = []
            for each in map(self._read, edge):
                if not self._runs(each):
                    break
                pending.append(each)
                if each.row.set_apart or not each.words or self._is_stamp(each):
                    found, pending = found + pending, []
        return found

    def _copies(self, each: RunningRow) -> int:
        """On how many other pages of the sample the same words stand in the same place."""
        row = each.row
        return len({other.page for other in self._by_words.get(each.words, ()) if _in_place(row, other)} - {row.page})

    def _is_stamp(self, each: RunningRow) -> bool:
        """It runs however close the body comes. Several phrases without a page number could be a table's header."""
        if each.folio:
            return self._copies(each) >= self._needed
        return len(each.row.phrases) == 1 and self._copies(each) >= max(_FEWEST_IN_SLOT, _MOST_PAGES * self._pages)

    def _runs(self, each: RunningRow) -> bool:
        row, ratio = each.row, each.row.size / self._body_size
        if not each.words:
            return each.folio is not None or (is_typed_rule(row.text) and self._copies(each) >= self._needed)
        if row.adrift:
            return each.folio is not None and len(self._by_words.get(each.words, ())) > self._needed
        copies = self._copies(each)
        if ratio > _TITLE or (row.size >= _SLIDE_TITLE and row.phrases[0].runs[0].style.bold):
            # The title of a slide, a step or a form, unless it never changes.
            return ratio <= _LARGEST and copies >= max(self._needed, self._pages - 2)
        if each.folio and (each.folio.named or not ends_sentence(row.text)):  # footnotes' numbers rise too
            return True
        is_label = row.set_apart and not ends_sentence(row.text)
        if row.distance < OUTER or ratio < _SMALL:
            return copies >= self._needed or (is_label and self._is_slot(row))
        return is_label and row.distance < _LOWEST_HEADER and copies >= self._needed

    def _is_slot(self, row: MarginRow) -> bool:
        """Do most pages have a row set apart in its place? A chapter's title there changes, but runs all the same."""
        others = (other for other, _, _ in self._rows if other.set_apart and _in_place(row, other))
        pages = {other.page for other in others if not other.text[:1].islower()}  # airy body text is set apart too
        return len(pages) >= max(_FEWEST_IN_SLOT, _MOST_PAGES * self._pages)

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
