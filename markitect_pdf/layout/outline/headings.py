"""What the sample shows of the document's headings, and each page's verdicts by it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from ...lexicon.numbers import ANSWERS
from ...model.blocks import Block
from ...outline.headings import HOPELESS, judged, votes_of
from ...outline.ranks import depth
from ...outline.solver import Solver
from ...outline.titles import Judged, Title
from ..text.lines import Line
from .account import Account, Bookmarks
from .front_matter import with_front_matter
from .listing import Entry
from .run_ins import RunIn, opening_of
from .style_levels import StyleLevels

_HABIT = 2  # pages with titles that run in, in one font, make them a level of headings


class Outline:
    def __init__(
        self,
        pages: Mapping[int, Sequence[Title]],
        bookmarks: Bookmarks,
        entries: Sequence[Entry],
        has_cover: bool,
        is_whole: bool,
    ) -> None:
        """`is_whole` if the sample is the document. Its verdicts are then final."""
        self.is_whole = is_whole
        self._account = Account([each for page in pages.values() for each in page], bookmarks, entries)
        fonts = Counter([font for page in pages.values() for font in {t.style.font for t in page if _may_be_habit(t)}])
        self._run_in_fonts = {font for font, count in fonts.items() if count >= _HABIT}
        titles = [each for page in pages.values() for each in self._own(page)]
        titles, self.title = with_front_matter(titles, min(pages, default=0), has_cover)
        self._votes = votes_of(titles)
        verdicts = Solver().solve(titles) if is_whole else judged(titles)
        self._clauses = {each.title.kind for each in verdicts if each.decision and depth(each.title) > 1}
        self._levels = StyleLevels([] if is_whole else [each.title for each in verdicts if each.decision], self.title)
        by_page = groupby(verdicts if is_whole else self._at_levels(verdicts), lambda each: each.title.page)
        self._sample = {number: list[Judged]() for number in pages} | {number: list(own) for number, own in by_page}

    def verdicts(self, page: int, titles: Sequence[Title]) -> list[Judged]:
        """A page outside the sample is judged on the sample's evidence and its own."""
        if page in self._sample:
            return self._sample[page]
        own = [
            each._replace(sampled=votes) if (votes := self._votes.get(each.kind)) else each
            for each in self._own(titles)
        ]
        own = [each.with_sign(RunIn.HABIT) if each.is_titled and each.kind in self._clauses else each for each in own]
        return self._at_levels(judged(own)) if own else []

    def _at_levels(self, verdicts: list[Judged]) -> list[Judged]:
        return [each._replace(level=self._levels.level(each.title)) if each.decision else each for each in verdicts]

    def _own(self, page: Sequence[Title]) -> list[Title]:
        """Before the other candidates have a say."""
        return [
            each.with_sign(RunIn.HABIT) if _may_be_habit(each) and each.style.font in self._run_in_fonts else each
            for each in self._account.applied(page)
        ]


def _may_be_habit(title: Title) -> bool:
    """The items of a list open with a few bold words too, but seldom in capitals."""
    return title.is_titled and (not title.number or title.style.capitals)


def with_headings(blocks: list[Block[Line]], verdicts: list[Judged], is_final: bool) -> list[Block[Line]]:
    blocks = list(blocks)
    for verdict in reversed(verdicts):
        title, block = verdict.title, blocks[verdict.title.at]
        candidate = None if is_final else title
        if not verdict.decision:
            if candidate and title.margin > HOPELESS and not title.runs_in and title.blocks == 1:
                blocks[title.at] = block._replace(candidate=candidate)
            continue
        own = slice(title.at, title.at + title.blocks)
        lines, rest = [line for each in blocks[own] for line in each.lines], []
        if title.runs_in and (opening := opening_of(lines)):
            lines, rest = opening.title, [block._replace(lines=opening.rest)]
        marker = lines[0].marker if lines[0].has_bullet and lines[0].text[0] not in ANSWERS else ""
        blocks[own] = [verdict.applied_to(Block("heading", lines, marker=marker, candidate=candidate)), *rest]
    return blocks
