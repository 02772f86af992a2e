"""Structure for a whole document.

What spans pages (the body's look, heading styles and levels, running lines, spellings) is learnt from a fixed sample
and from the pages just before, never from the pages selected. A page's blocks are then the same whichever are read.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..model.content import PageContent
from ..model.limits import Budget
from ..model.result import OutlineItem
from .blocks import contents
from .blocks.front_matter import drop_front_matter, title_among
from .blocks.headings import Headings
from .blocks.levels import Ladder, Ranking, outline
from .blocks.numbering import title_key, title_keys
from .blocks.run_ins import habitual_fonts
from .body import body_of
from .continuation import Ends, with_continuation
from .continued_tables import LONGEST_TABLE
from .order.running import Running, Said
from .sheet import LaidOut, Sheet
from .text.cues import folded
from .text.joining import Spellings, cuts_words

_COVER_LINES = 3  # at most, in any block of a cover
_OPENING, _PAIRS = 4, 4  # pages at the start of a long document, and facing pairs spread over the rest


class _Trace(NamedTuple):
    """What later pages need to know of one."""

    said: Said
    ends: Ends


_NO_TRACE = _Trace(Said(set(), set()), Ends())


def sample_pages(count: int, whole: int) -> list[int]:
    """All of a document of at most `whole` pages. Pairs, because headers differ on left and right pages."""
    if count <= max(whole, _OPENING + 2 * _PAIRS):
        return list(range(1, count + 1))
    lefts = [_OPENING + 1 + (count - _OPENING - 2) * (2 * part + 1) // (2 * _PAIRS) for part in range(_PAIRS)]
    return list(dict.fromkeys([*range(1, _OPENING + 1), *(left + side for left in lefts for side in (0, 1))]))


class DocumentLayout:
    def __init__(
        self,
        page_count: int,
        sample: dict[int, PageContent],
        content_of: Callable[[int], PageContent | None],
        bookmarks: Sequence[OutlineItem],
        budget: Budget,
        traced: bool = False,
    ) -> None:
        """`content_of` gives a page outside the sample, for a look back. `traced` keeps the clues for the view."""
        self._page_count = page_count
        self._content_of = content_of
        self._budget = budget
        self._traced = traced
        self._bookmarks: dict[int, dict[str, int]] = {}
        for item in bookmarks:
            for key in title_keys(item.title):
                self._bookmarks.setdefault(item.page or 0, {}).setdefault(key, item.level)
        self._ahead = {number: self._sheet(number, content) for number, content in sample.items()}
        sheets = list(self._ahead.values())
        self._body = body_of([phrase for sheet in sheets for phrase in sheet.phrases])
        margins = [sheet.margins for sheet in sheets if sheet.has_body]
        self._running = Running(margins, self._body.size if self._body else 12.0)
        for sheet in sheets:
            sheet.draft(self._body, self._running)
        self._run_in_fonts = habitual_fonts([sheet.openings.values() for sheet in sheets])
        drafts = [draft for sheet in sheets for draft in sheet.drafts]
        wrapped = [line.text for draft in drafts if draft.role == "paragraph" for line in draft.lines[:-1]]
        self._spellings = Spellings(" ".join([sheet.text for sheet in sheets]), hyphenates=cuts_words(wrapped))
        self._headings = Headings(
            {title_key(contents.title_of(each.lines)) for each in drafts if each.role == "contents"}
        )
        self._titles: set[str] = set()
        self._ladder = self._outline(sheets)
        self._sampled = {sheet.number: _Trace(sheet.said, sheet.arrange(self._spellings)) for sheet in sheets}
        self._recent: dict[int, _Trace] = {}

    def _sheet(self, number: int, content: PageContent) -> Sheet:
        return Sheet(number, content, self._bookmarks.get(number, {}), self._page_count > 1, self._budget, self._traced)

    def _outline(self, sheets: list[Sheet]) -> Ladder:
        """Find the sample's headings and their levels."""
        for sheet in sheets:
            sheet.find_candidates(self._run_in_fonts)
            self._headings.learn(sheet.candidates, sheet.bookmarks, sheet.body)
        for sheet in sheets:
            sheet.headings = self._headings.choose(sheet.candidates, sheet.body)
        opening = sheets[0].headings if sheets else []
        later = [each for sheet in sheets[1:] for each in sheet.headings]
        if title := title_among(opening, later):
            is_cover = all(len(draft.lines) <= _COVER_LINES for draft in sheets[0].drafts)
            drop_front_matter(opening, title, later, is_cover)
            self._titles = {folded(title.text)}
        found = [*opening, *later]
        ranking = Ranking(found, title)
        ladder = Ladder(found, title, ranking)
        if len(sheets) == self._page_count:
            outline(found, ranking)
        else:
            for each in found:
                each.draft.level = ladder.level(each)
        return ladder

    def _arranged(self, number: int, content: PageContent) -> Sheet:
        """A page outside the sample."""
        sheet = self._sheet(number, content)
        sheet.draft(self._body, self._running)
        sheet.find_candidates(self._run_in_fonts)
        evidence = self._headings.with_page(sheet.candidates, sheet.bookmarks, sheet.body)
        sheet.headings = evidence.choose(sheet.candidates, sheet.body)
        for each in sheet.headings:
            each.draft.level = self._ladder.level(each)
        self._recent[number] = _Trace(sheet.said, sheet.arrange(self._spellings))
        self._recent.pop(number - LONGEST_TABLE - 1, None)
        return sheet

    def _trace_of(self, number: int) -> _Trace:
        known = number < 1 or number in self._sampled or number in self._recent
        if not known and (content := self._content_of(number)):
            self._arranged(number, content)
        return self._sampled.get(number) or self._recent.get(number) or _NO_TRACE

    def lay_out(self, number: int, content: PageContent) -> LaidOut:
        sheet = self._ahead.pop(number, None) or self._arranged(number, content)
        said, ends = self._trace_of(number)
        titles = said.headings | self._titles if number > 1 else said.headings

        def back(pages: int) -> _Trace:
            return self._trace_of(number - pages)

        sheet.blocks = with_continuation(sheet.blocks, ends, lambda pages: back(pages).ends, self._spellings)
        return sheet.finish(lambda row: self._running.is_new(row, titles, lambda pages: back(pages).said))
