"""Structure for a whole document.

What spans pages (the body's look, heading levels, running headers, spellings) is learnt from a fixed sample, never
from the pages selected. A page's blocks are then the same whichever pages are read.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..model.blocks import BOLD, CODE, ITALIC, STRUCK, Block
from ..model.content import PAGINATION, PageContent, Style
from ..model.geometry import rounded
from ..model.limits import Budget
from ..model.result import OutlineItem, SetAside
from .blocks import headings
from .blocks.headings import Body, Levels
from .draft import Draft
from .order.running import Margin, Running, margins
from .page import Setting, draft_page, finished
from .plain import directions, plain_lines
from .text.bullets import add_drawn_bullets
from .text.decorations import decorated
from .text.frames import Frame
from .text.hyphens import Spellings, cuts_words
from .text.phrases import Phrase

_SAMPLE = 12  # pages
_TITLE = 100  # characters: so few in the largest size are a title, even if the page has little else
_LONG_LINE = 15  # em
_LONGEST_TABLE = 20  # pages over which a table's header is traced back


class _Page(NamedTuple):
    number: int
    content: PageContent
    directions: list[tuple[Frame, list[Phrase]]]
    margins: list[Margin]
    text: str


class _Drafted(NamedTuple):
    drafts: list[Draft]
    set_aside: list[SetAside]
    text: str


class _Ends(NamedTuple):
    """The column edges of the tables that open and close a page, if tables do."""

    first: list[float]
    last: list[float]
    header: list[str]  # of the last
    one_table: bool


def sample_pages(count: int) -> list[int]:
    """The first four, and facing pairs spread over the rest: headers differ on left and right pages."""
    if count <= _SAMPLE:
        return list(range(1, count + 1))
    return [1, 2, 3, 4, *(5 + (count - 6) * (2 * part + 1) // 8 + side for part in range(4) for side in (0, 1))]


class DocumentLayout:
    """`peek(number, keep)` gives a page's content, or None. With `keep`, `blocks` will not ask for it again."""

    def __init__(
        self,
        page_count: int,
        peek: Callable[[int, bool], PageContent | None],
        outline: Sequence[OutlineItem],
        budget: Budget,
    ) -> None:
        self._page_count = page_count
        self._peek = peek
        self._budget = budget
        self._bookmarks: dict[int, dict[str, int]] = {}
        for item in outline:
            self._bookmarks.setdefault(item.page or 0, {}).setdefault(headings.folded(item.title), item.level)
        contents = ((number, peek(number, True)) for number in dict.fromkeys(sample_pages(page_count)))
        sample = [self._prepare(number, content) for number, content in contents if content]
        self._body = _body_of(sample, budget)
        self._running = Running(
            [(page.margins, len(page.directions[0][1])) for page in sample if page.directions],
            self._body.size if self._body else 0,
        )
        self._ahead = {page.number: self._draft(page) for page in sample}
        self._ends: dict[int, _Ends] = {}
        drafts = [(number, draft) for number, page in self._ahead.items() for draft in page.drafts]
        wrapped = [row.text for _, draft in drafts for row in draft.rows[:-1]]
        self._spellings = Spellings(" ".join([page.text for page in sample]), hyphenates=cuts_words(wrapped))
        found = [draft for _, draft in drafts if draft.kind == "heading"]
        if len(inside := [draft for number, draft in drafts if draft.kind == "heading" and number > 1]) > 5:
            # A cover has many sizes. Only its largest takes a level, or few would be left for the sections.
            found = [*inside, min(found, key=lambda draft: headings.look_of(draft.rows))]
        # A title that is as large as any bookmarked heading stands one level above them.
        marked = [headings.look_of(draft.rows) for draft in found if draft.level < 0]
        opening = [
            headings.look_of(draft.rows)
            for number, draft in drafts
            if number == 1 and draft.kind == "heading" and not draft.level
        ]
        self._below_title = bool(marked and opening) and min(opening).smallness <= min(marked).smallness
        self._title = min(opening) if self._below_title else None
        self._levels = Levels((headings.look_of(draft.rows), self._stated(draft)) for draft in found)

    def _prepare(self, number: int, content: PageContent) -> _Page:
        runs = [run for run in decorated(content, self._budget) if run.mark != PAGINATION]
        found = directions(runs, (0, 0, content.width, content.height), self._budget, BOLD | ITALIC | STRUCK | CODE)
        if found and not found[0][0].angle:
            add_drawn_bullets(found[0][1], content.drawing)
        rows = margins(number, *found[0]) if found and self._page_count > 1 else []
        return _Page(number, content, found, rows, " ".join([run.text for run in runs]))

    def _draft(self, page: _Page) -> _Drafted:
        content, found = page.content, page.directions
        box = (0.0, 0.0, content.width, content.height)
        marked = plain_lines([run for run in content.runs if run.mark == PAGINATION], box, self._budget)
        aside = [(line, "pagination artifact") for line in marked]
        if running := self._running.find(page.margins):
            frame, phrases = found[0]
            aside += [(frame.compose(row.phrases), reason) for row, reason in running]
            taken = {phrase for row, _ in running for phrase in row.phrases}
            found = [(frame, [phrase for phrase in phrases if phrase not in taken]), *found[1:]]
        set_aside = [SetAside(line.text, reason, rounded(line.box or box), page.number) for line, reason in aside]
        body = _own_body(page, self._body, self._budget)
        if body is None:
            return _Drafted([], set_aside, "")
        for frame, _ in found:
            frame.marks &= ~(CODE * body.mono | BOLD * body.bold)
        tagged = sum([len(run.text) for run in content.runs if run.mark in content.tags]) if content.tags else 0
        tags = content.tags if 2 * tagged > len(page.text) - len(content.runs) else {}
        setting = Setting(body, content.drawing, tags, self._bookmarks.get(page.number, {}), self._budget)
        return _Drafted(draft_page(found, setting), set_aside, page.text)

    def _stated(self, draft: Draft) -> int:
        """The level that a tag or, if negative in the draft, a bookmark gives."""
        return self._below_title - draft.level if draft.level < 0 else draft.level

    def _level(self, draft: Draft, number: int) -> int:
        look = headings.look_of(draft.rows)
        return min(6, self._stated(draft)) or (1 if number == 1 and look == self._title else self._levels.of(look))

    def blocks(self, number: int, content: Callable[[], PageContent]) -> tuple[list[Block], list[SetAside]]:
        page = self._ahead.pop(number, None) or self._draft(self._prepare(number, content()))
        spellings = Spellings(page.text, self._spellings)
        blocks = [finished(draft, spellings) for draft in self._budget.paced(page.drafts)]
        for at, draft in enumerate(page.drafts):
            if draft.kind == "heading":
                blocks[at] = blocks[at]._replace(level=self._level(draft, number))
        ends = self._ends[number] = _ends_of(page.drafts, blocks[-1] if blocks else None)
        if ends.first and (header := self._header_before(number, ends.first)) is not None:
            blocks[0] = blocks[0]._replace(continued=True, header=header)
        self._ends.pop(number - _LONGEST_TABLE, None)
        return blocks, page.set_aside

    def _header_before(self, number: int, edges: list[float]) -> list[str] | None:
        """The header of the table that this page's first one resumes, or None if it resumes none."""
        header: list[str] | None = None
        for earlier in range(number - 1, max(0, number - 1 - _LONGEST_TABLE), -1):
            if earlier not in self._ends:
                content = self._peek(earlier, False)
                page = self._draft(self._prepare(earlier, content)) if content else _Drafted([], [], "")
                last = finished(page.drafts[-1], Spellings(page.text, self._spellings)) if page.drafts else None
                self._ends[earlier] = _ends_of(page.drafts, last)
            ends = self._ends[earlier]
            if len(ends.last) != len(edges) or any(abs(a - b) > 12 for a, b in zip(ends.last, edges, strict=True)):
                break
            header, edges = ends.header, ends.first
            if not ends.one_table:
                break
        return header


def _ends_of(drafts: list[Draft], last: Block | None) -> _Ends:
    first, closing = (drafts[at].table if drafts else None for at in (0, -1))
    cells = last.cells if last else ()
    header = ["".join([line.text for line in cell.lines]) for cell in cells if cell.row == 0]
    return _Ends(first.edges if first else [], closing.edges if closing else [], header, len(drafts) == 1)


def _body_of(pages: list[_Page], budget: Budget) -> Body | None:
    """The look with the most text. Long phrases count more: tables and labels are not the body."""
    looks: dict[tuple[float, Style], int] = {}
    for page in pages:
        for phrase in budget.paced(page.directions[0][1] if page.directions else ()):
            weight = 3 if phrase.x1 - phrase.x0 > _LONG_LINE * phrase.size else 1
            for run in phrase.runs:
                if (length := len(run.text)) > 2 or not looks:
                    key = phrase.size, run.style
                    looks[key] = looks.get(key, 0) + weight * length
    bodies: Counter[Body] = Counter()
    sizes: Counter[float] = Counter()
    for (exact_size, style), count in looks.items():
        size = round(exact_size, 1) or 0.1
        bodies[Body(size, style.font, style.bold, style.mono, style.color)] += count
        sizes[size] += count
    if not bodies:
        return None
    # Notes, captions and references can outweigh the body, but they are never larger than it.
    if len(sizes) > 1 and sizes[max(sizes)] < _TITLE:
        del sizes[max(sizes)]
    most, total = max(sizes.values()), bodies.total()
    size = max(size for size, count in sizes.items() if count == most or (2 * count >= most and count > 900))
    body = max((body for body in bodies if body.size == size), key=bodies.__getitem__)
    proportional = sum(count for each, count in bodies.items() if not each.mono)
    regular = sum(count for each, count in bodies.items() if not each.bold)
    return body._replace(mono=body.mono and 10 * proportional < total, bold=body.bold and 5 * regular < total)


def _own_body(page: _Page, usual: Body | None, budget: Budget) -> Body | None:
    """A page that is full of larger text than the rest of the document has a body of its own."""
    if usual is not None:
        larger = [
            p
            for _, phrases in page.directions[:1]
            for p in budget.paced(phrases)
            if p.size > 1.1 * usual.size and p.x1 - p.x0 > _LONG_LINE * p.size
        ]
        if len(larger) < 8:
            return usual
    return _body_of([page], budget)
