"""What spans pages: the body's look, running lines, spellings, heading styles and their levels.

It is learnt from a fixed sample, never from the pages selected, so a page's blocks are the same whichever are read.
Each step of learning takes what the last one found on all the sample's pages, and returns plain data for the pages
that this object holds. So several processes can each hold some, and all come to the same conventions.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from ..lexicon.numbers import title_key, title_keys
from ..lexicon.sentences import folded
from ..model.content import PageContent
from ..model.errors import PdfError
from ..model.limits import Budget
from ..model.result import OutlineItem
from .blocks import contents
from .blocks.candidates import Candidate
from .blocks.front_matter import drop_front_matter, title_among
from .blocks.headings import Headings
from .blocks.levels import Ladder, Ranking, outline
from .blocks.run_ins import habitual_fonts, title_fonts
from .body import Body, body_among, looks_of
from .margins.rows import MarginRow
from .margins.running import Running
from .sheet import Arranged, Sheet
from .text.joining import Spellings, Wrapping, cuts_words, korean_wrapping

_COVER_LINES = 3  # at most, in any block of a cover
_OPENING, _PAIRS = 4, 4  # pages at the start of a long document, and facing pairs spread over the rest
_USUAL_SIZE = 12.0  # points, if the sample has no text

T = TypeVar("T")
Step = Callable[[dict[int, Any]], dict[int, Any]]  # from and to what is known of each page, in their order


class _Measures(NamedTuple):
    looks: Counter[Body]
    margins: list[MarginRow] | None  # of a page that has a body beside them


class _Wording(NamedTuple):
    text: str
    line_ends: list[str]  # the last character of each wrapped line
    title_fonts: set[str]
    listed: set[str]  # the keys of the titles in its contents
    korean: list[Wrapping]


class _Chosen(NamedTuple):
    headings: list[Candidate]
    is_sparse: bool


def sample_pages(count: int, whole: int) -> list[int]:
    """All of a document of at most `whole` pages. Pairs, because headers differ on left and right pages."""
    if count <= max(whole, _OPENING + 2 * _PAIRS):
        return list(range(1, count + 1))
    lefts = [_OPENING + 1 + (count - _OPENING - 2) * (2 * part + 1) // (2 * _PAIRS) for part in range(_PAIRS)]
    return list(dict.fromkeys([*range(1, _OPENING + 1), *(left + side for left in lefts for side in (0, 1))]))


class Conventions:
    """Take the `steps` in turn: the first from pages' content, the last to `Arranged`. Then `arrange` other pages."""

    spellings: Spellings

    def __init__(
        self, page_count: int, bookmarks: Sequence[OutlineItem], budget: Budget, traced: bool, formulas: bool
    ) -> None:
        """`traced` keeps the clues for the view."""
        self._page_count = page_count
        self._budget = budget
        self._traced = traced
        self._formulas = formulas
        self._bookmarks: dict[int, dict[str, int]] = {}
        for item in bookmarks:
            for key in title_keys(item.title):
                self._bookmarks.setdefault(item.page or 0, {}).setdefault(key, item.level)
        self._sheets: dict[int, Sheet] = {}

    @property
    def steps(self) -> list[Step]:
        return [self._measure, self._draft, self._find_candidates, self._choose, self._outline]

    def arrange(self, number: int, content: PageContent) -> Arranged:
        """A page outside the sample."""
        sheet = self._sheet(number, content)
        sheet.draft(self._body, self._running)
        sheet.find_candidates(self._run_in_fonts)
        evidence = self._headings.with_page(sheet.candidates, sheet.bookmarks, sheet.body)
        sheet.headings = evidence.choose(sheet.candidates, sheet.body)
        for each in sheet.headings:
            each.draft.level = self._ladder.level(each)
        return sheet.arrange(Spellings(sheet.text, self.spellings), self._running, self._title)

    def _sheet(self, number: int, content: PageContent) -> Sheet:
        bookmarks, has_neighbours = self._bookmarks.get(number, {}), self._page_count > 1
        return Sheet(number, content, bookmarks, has_neighbours, self._budget, self._traced, self._formulas)

    def _of_each(self, find: Callable[[Sheet], T]) -> dict[int, T]:
        found = _unless_faulty(self._sheets, lambda _, sheet: find(sheet))
        self._sheets = {number: self._sheets[number] for number in found}
        return found

    def _measure(self, pages: dict[int, PageContent]) -> dict[int, _Measures]:
        def measures(sheet: Sheet) -> _Measures:
            margins = [row.measures() for row in sheet.margins] if sheet.has_body else None
            # On sparse slides, the footer has more text than the body.
            footer = {
                each for row in sheet.margins if margins and row.set_apart and not row.top for each in row.phrases
            }
            return _Measures(looks_of([each for each in sheet.phrases if each not in footer]), margins)

        self._sheets = _unless_faulty(pages, self._sheet)
        return self._of_each(measures)

    def _draft(self, pages: dict[int, _Measures]) -> dict[int, _Wording]:
        def wording(sheet: Sheet) -> _Wording:
            sheet.draft(self._body, self._running)
            drafts = sheet.drafts
            ends = [line.text[-1] for draft in drafts if draft.role == "paragraph" for line in draft.lines[:-1]]
            listed = {title_key(contents.title_of(draft.lines)) for draft in drafts if draft.role == "contents"}
            korean = korean_wrapping(sheet.text, sheet.phrases, (d.lines for d in drafts if d.role == "paragraph"))
            return _Wording(sheet.text, ends, title_fonts(sheet.openings.values()), listed, korean)

        looks: Counter[Body] = Counter()
        for page in pages.values():
            looks.update(page.looks)
        self._body = body_among(looks)
        margins = [page.margins for page in pages.values() if page.margins is not None]
        self._running = Running(margins, self._body.size if self._body else _USUAL_SIZE)
        return self._of_each(wording)

    def _find_candidates(self, pages: dict[int, _Wording]) -> dict[int, Headings]:
        def shown(sheet: Sheet) -> Headings:
            sheet.find_candidates(self._run_in_fonts)
            return self._headings.learn(sheet.candidates, sheet.bookmarks, sheet.body)

        hyphenates = cuts_words([end for page in pages.values() for end in page.line_ends])
        korean = [each for page in pages.values() for each in page.korean]
        self.spellings = Spellings(" ".join([page.text for page in pages.values()]), None, hyphenates, korean)
        self._run_in_fonts = habitual_fonts([page.title_fonts for page in pages.values()])
        self._headings = Headings({key for page in pages.values() for key in page.listed})
        return self._of_each(shown)

    def _choose(self, pages: dict[int, Headings]) -> dict[int, _Chosen]:
        def chosen(sheet: Sheet) -> _Chosen:
            sheet.headings = self._headings.choose(sheet.candidates, sheet.body)
            is_sparse = all(len(draft.lines) <= _COVER_LINES for draft in sheet.drafts)
            return _Chosen([each.detached() for each in sheet.headings], is_sparse)

        for page in pages.values():
            self._headings.add(page)
        return self._of_each(chosen)

    def _outline(self, pages: dict[int, _Chosen]) -> dict[int, Arranged]:
        own = self._sheets
        opening, *others = [own[n].headings if n in own else list(page.headings) for n, page in pages.items()] or [[]]
        later = [each for page in others for each in page]
        if title := title_among(opening, later):
            drop_front_matter(opening, title, later, is_cover=pages[min(pages)].is_sparse)
        self._title = {folded(title.text)} if title else set()
        headings = [*opening, *later]
        ranking = Ranking(headings, title)
        self._ladder = Ladder(headings, title, ranking)
        if len(pages) == self._page_count:
            outline(headings, ranking)
        else:
            for each in headings:
                each.draft.level = self._ladder.level(each)
        arranged = self._of_each(lambda sheet: sheet.arrange(self.spellings, self._running, self._title))
        self._sheets = {}
        return arranged


def _unless_faulty(pages: Mapping[int, Any], find: Callable[[int, Any], T]) -> dict[int, T]:
    """A page that breaks layout leaves the sample, and shows its fault when it is read by itself."""
    found = {}
    for number, page in pages.items():
        try:
            found[number] = find(number, page)
        except PdfError:
            raise
        except Exception:
            continue
    return found
