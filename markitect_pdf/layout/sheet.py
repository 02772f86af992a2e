"""One page on its way through layout: its phrases, then its drafts, then its blocks."""

from typing import NamedTuple

from ..lexicon.numbers import title_key, title_keys
from ..lexicon.sentences import folded
from ..model.backend import Notice
from ..model.blocks import BOLD, CODE, ITALIC, MATH, STRUCK, Block
from ..model.clues import Clue, Clues
from ..model.content import PAGINATION, USUAL_SIZE, PageContent
from ..model.geometry import Matrix, rounded
from ..model.limits import Budget
from ..model.result import SetAside
from .blocks.candidates import Candidate, candidates
from .blocks.captions import with_captions
from .blocks.flow import rejoined
from .blocks.footnotes import notes_last
from .blocks.lists import mark_lists
from .blocks.run_ins import Opening, openings, with_run_ins_parted
from .body import Body, body_of_page
from .continuation import Ends, ends_of
from .draft import Draft
from .finishing import finished
from .inserts import with_inserts
from .margins.line_numbers import margin_numbers, with_numbers_apart
from .margins.rows import artifact_rows, margin_rows
from .margins.running import News, Running, RunningRow, Said
from .page import Setting, draft_direction
from .text.decorations import decorated
from .text.directions import Direction, directions
from .text.frames import Frame
from .text.joining import Spellings
from .text.lines import Line
from .text.maths import has_maths
from .text.phrases import Phrase

_STAMP = 2  # lines
_HEADER_AND_FOOTER = 8  # phrases, at most
_STYLES = BOLD | ITALIC | STRUCK | CODE | MATH


class Edge(NamedTuple):
    """The running rows at the top or the foot, or the watermarks.

    They go or stay together: under a new name, an old allergy is news.
    """

    news: list[News]  # they stay if one of these is not on the pages just before
    kept: list[Block]
    aside_if_kept: list[SetAside]
    aside: list[SetAside]


class Arranged(NamedTuple):
    """A page as far as it can be laid out without the pages before it. Plain data, which can leave the process."""

    blocks: list[Block]
    set_aside: list[SetAside]
    clues: Clues
    top: Edge
    foot: Edge
    watermark: Edge
    said: Said
    ends: Ends
    skew: Matrix | None
    notices: list[Notice]


class Sheet:
    """Call `draft` and `find_candidates`, set `headings`, and then call `arrange`."""

    def __init__(
        self,
        number: int,
        content: PageContent,
        bookmarks: dict[str, int],
        has_neighbours: bool,
        budget: Budget,
        traced: bool,
        formulas: bool,
    ) -> None:
        """`bookmarks` are the keys of the titles that point to the page, with their levels."""
        self.number = number
        self.bookmarks = bookmarks
        self._budget = budget
        self._clues: Clues | None = [] if traced else None
        self._set_aside: list[SetAside] = []
        box, runs = (0.0, 0.0, content.width, content.height), decorated(content, budget)
        self._watermarks: list[Direction] = []
        if any(style.may_be_watermark for style in {run.style for run in runs}):
            from .margins.watermarks import without_watermarks

            runs, self._watermarks = without_watermarks(runs, box, budget)
        own = [run for run in runs if run.mark != PAGINATION]
        marked = [run for run in runs if run.mark == PAGINATION] if len(own) < len(runs) else []
        self._notices: list[Notice] = []
        if formulas and has_maths(content):
            from .formulas import with_formulas

            own, content, self._notices = with_formulas(own, content, budget)
        self.text = " ".join([run.text for run in own])
        self._directions = directions(own, box, budget, _STYLES) or [Direction(Frame(0, box, "", 0, USUAL_SIZE), [])]
        frame, self.phrases = self._directions[0]
        if not frame.angle:
            content = with_inserts(self.phrases, content, self.text, frame.em, budget, self._clues)
        self._content = content
        # A table that is turned on its side leaves the header and the footer as they are.
        edged = self._directions[:1] + [
            each for each in self._directions[1:] if len(each.phrases) <= _HEADER_AND_FOOTER
        ]
        self.margins = [row for each in edged for row in margin_rows(number, each)] if has_neighbours else []
        if marked:
            self.margins += artifact_rows(number, directions(marked, box, budget, _STYLES))
        self.running: list[RunningRow] = []
        self.body = Body(1.0)
        self._drafts: list[list[Draft]] = []  # of each direction
        self._paragraph_numbers: list[Phrase] = []
        self.openings: dict[Draft, Opening] = {}
        self.candidates: list[Candidate] = []
        self.headings: list[Candidate] = []

    @property
    def drafts(self) -> list[Draft]:
        return [draft for drafts in self._drafts for draft in drafts]

    @property
    def has_body(self) -> bool:
        """Is there more to it than one row at each edge? A line runs only beside a body."""
        edges = {row.top: len(row.phrases) for row in reversed(self.margins) if row.frame is self._directions[0].frame}
        return len(self.phrases) > sum(edges.values())

    def draft(self, usual: Body | None, running: Running) -> None:
        self.running = running.find(self.margins, self._content.drawing.rules)
        content, frame = self._content, self._directions[0].frame
        taken = {phrase for each in self.running for phrase in each.row.phrases}
        main, *others = [
            Direction(each.frame, [phrase for phrase in each.phrases if phrase not in taken])
            for each in self._directions
        ]
        phrases = with_numbers_apart(main.phrases)
        of_lines, self._paragraph_numbers = margin_numbers(phrases)
        if taken := {*of_lines, *self._paragraph_numbers}:
            self._set_aside += [self._aside([phrase], frame, "line number") for phrase in of_lines]
            phrases = [phrase for phrase in phrases if phrase not in taken]
        self.body = body = body_of_page(self.phrases, usual)
        # Tags that leave out most of the page are not the author's account of it.
        tagged = sum([len(run.text) for run in content.runs if run.mark in content.tags]) if content.tags else 0
        tags = content.tags if 2 * tagged > len(self.text) - len(content.runs) else {}
        setting = Setting(body, content, tags, self._budget, self._clues)
        if self._clues is not None:
            self._clues += [
                Clue("phrase", f.to_page(each.box), each.text) for f, own in self._directions for each in own
            ]
            self._clues += [Clue("rule", box) for box in content.drawing.rules]
        for each in self._directions:
            each.frame.marks &= ~(CODE * body.mono | BOLD * body.bold)
        self._drafts = [draft_direction(Direction(frame, phrases), others, setting)]
        self._drafts += [draft_direction(each, [], setting._replace(has_figures=False)) for each in others]
        for draft in (draft for drafts in self._drafts[1:] for draft in drafts):
            if draft.role == "paragraph" and len(draft.lines) <= _STAMP:
                draft.become("margin", "runs across the direction of the page's text")
        self.openings = openings(self._drafts[0])

    def find_candidates(self, run_in_fonts: set[str]) -> None:
        for draft in self._drafts[0] if self.bookmarks else ():
            if draft.role == "code" and len(draft.lines) == 1 and draft.lines[0].bold:
                draft.role = "code" if title_keys(draft.text).isdisjoint(self.bookmarks) else "paragraph"
        self._drafts[0] = with_run_ins_parted(self._drafts[0], self.openings, self.bookmarks, run_in_fonts)
        self.candidates = candidates(self._drafts[0], self.body)

    def arrange(self, spellings: Spellings, running: Running, title: set[str]) -> Arranged:
        """Give the roles that are left to what is no heading, bring cut paragraphs together, and make the blocks."""
        for at, drafts in enumerate(self._drafts):
            mark_lists(drafts)
            self._drafts[at] = rejoined(notes_last(drafts, self.body))
        for number in self._paragraph_numbers:
            drafts = self._drafts[0]
            at = min(range(len(drafts)), key=lambda at: min(abs(line.y - number.y) for line in drafts[at].lines))
            drafts.insert(at, _margin([number], self._directions[0].frame, "numbers the paragraph beside it"))
        blocks = with_captions([finished(draft, spellings) for draft in self._budget.paced(self.drafts)])
        headings = {key(each.text) for each in self.headings for key in (title_key, folded)}
        titles = headings | title if self.number > 1 else headings
        top, foot = (self._edge(is_top, running, titles, spellings) for is_top in (True, False))
        watermark = self._watermark(spellings)
        said = Said({each.words for each in self.running} | {each.words for each in watermark.news}, headings)
        ends = ends_of(self._drafts[0], blocks, self._content.drawing.rules)
        clues, skew = self._clues or [], self._content.skew
        return Arranged(blocks, self._set_aside, clues, top, foot, watermark, said, ends, skew, self._notices)

    def _edge(self, is_top: bool, running: Running, titles: set[str], spellings: Spellings) -> Edge:
        rows = [each for each in self.running if each.row.top == is_top]
        edge = Edge([news for each in rows if (news := running.news(each, titles))], [], [], [])
        for row, folio, words in sorted(rows, key=lambda each: (each.row.frame.angle, each.row.phrases[0].y)):
            place = "running header" if is_top else "running footer"
            reason = "pagination artifact" if row.artifact else "page number" if folio and not words else place
            edge.aside.append(self._aside(row.phrases, row.frame, reason))
            if not words:
                edge.aside_if_kept.append(edge.aside[-1])
            elif edge.news:
                number = folio.phrase if folio else None
                edge.aside_if_kept.extend([self._aside([number], row.frame, "page number")] if number else [])
                phrases = [phrase for phrase in row.phrases if phrase is not number]
                edge.kept.append(finished(_margin(phrases, row.frame, "the first copy of a running line"), spellings))
        return edge

    def _watermark(self, spellings: Spellings) -> Edge:
        edge = Edge([], [], [], [])
        if not self._watermarks:
            return edge
        from .margins.watermarks import distinct

        copies = [(frame, phrase) for frame, phrases in self._watermarks for phrase in phrases]
        wanted = {text for each in self._watermarks for text in distinct(phrase.text for phrase in each.phrases)}
        for frame, phrase in copies:
            edge.aside.append(self._aside([phrase], frame, "watermark"))
            if phrase.text in wanted:
                wanted.remove(phrase.text)
                edge.news.append(News(folded(phrase.text), [phrase.text]))
                edge.kept.append(finished(_margin([phrase], frame, "the first copy of a watermark"), spellings))
            else:
                edge.aside_if_kept.append(edge.aside[-1])
        return edge

    def _aside(self, phrases: list[Phrase], frame: Frame, reason: str) -> SetAside:
        text, box, _ = frame.compose(phrases)
        return SetAside(text, reason, rounded(box or (0, 0, 0, 0)), self.number)


def _margin(phrases: list[Phrase], frame: Frame, reason: str) -> Draft:
    return Draft("margin", reason, [Line(phrases, frame, {})], frame)
