"""Which candidates are headings, and at what levels: one decision for all of the sample's pages."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ...lexicon.numbers import title_key
from ...model.blocks import Block
from ...model.decisions import Decision, Reason, weigh
from ..blocks.lists import ANSWERS
from ..text.lines import Line
from .candidates import Heading, Title
from .front_matter import front_matter, title_among
from .levels import Ranking, StyleLevels, nested_levels
from .run_ins import RunIn, opening_of

_FEWEST_PEERS = 2  # headings that can speak for their class
_MOSTLY, _SELDOM = 0.5, 0.3  # of a class's members
_HABIT = 2  # pages with titles that run in, in one font, make them a level of headings


class Verdict(NamedTuple):
    title: Title
    decision: Decision
    level: int = 0  # of a heading


class _Classes:
    """How many candidates each class has, and how many of them look like headings by themselves."""

    def __init__(self, own: Iterable[Verdict]) -> None:
        self.members: Counter[object] = Counter()
        self.likely: Counter[object] = Counter()
        self.levels: dict[object, Counter[int]] = {}  # that the author states
        for title, decision, _ in own:
            if title.runs_in:
                continue
            kind = title.kind
            self.members[kind] += 1
            self.likely[kind] += decision.margin > 0
            if title.stated:
                self.levels.setdefault(kind, Counter())[title.stated] += 1


class Outline:
    """What the sample shows of the document's headings."""

    def __init__(self, pages: Mapping[int, Sequence[Title]], listed: set[str], has_cover: bool, is_whole: bool) -> None:
        """`listed` has the keys of the titles in the printed contents. `is_whole` if the sample is the document."""
        self._listed = listed
        fonts = Counter([font for page in pages.values() for font in {t.style.font for t in page if t.is_titled}])
        self._run_in_fonts = {font for font, count in fonts.items() if count >= _HABIT}
        own = {number: [Verdict(each, weigh(self._measures(each))) for each in page] for number, page in pages.items()}
        self._classes = _Classes([each for page in own.values() for each in page])
        self._sample = {number: self._decided(page, [self._classes]) for number, page in own.items()}
        opening, *others = [[each.title for each in page if each.decision] for page in self._sample.values()] or [[]]
        later = [each for page in others for each in page]
        self.title = title_among(opening, later)
        dropped = front_matter(opening, self.title, later, has_cover) if self.title else {}
        headings = [each for each in opening if each.at not in dropped] + later
        ranking = Ranking(headings, self.title)
        self._levels = StyleLevels([] if is_whole else headings, self.title, ranking)
        levels = iter(nested_levels(headings, ranking) if is_whole else map(self._levels.level, headings))
        for page in self._sample.values():
            for place, (title, decision, _) in enumerate(page):
                if decision:
                    decision = dropped.get(title.at, decision) if title.page == min(pages) else decision
                    page[place] = Verdict(title, decision, next(levels) if decision else 0)

    def verdicts(self, page: int, titles: Sequence[Title]) -> list[Verdict]:
        """A page outside the sample is judged on the sample's evidence and its own."""
        if page in self._sample:
            return self._sample[page]
        own = [Verdict(each, weigh(self._measures(each))) for each in titles]
        decided = self._decided(own, [self._classes, _Classes(own)])
        return [each._replace(level=self._levels.level(each.title)) if each.decision else each for each in decided]

    def _measures(self, title: Title) -> dict[Reason, object]:
        measures: dict[Reason, object] = dict.fromkeys(title.signs, True)
        if title.runs_in:
            measures[RunIn.HABIT] = title.is_titled and title.style.font in self._run_in_fonts
        elif self._listed and (title.number or title.stands_out):
            measures[Heading.LISTED] = title_key(title.text) in self._listed
        return measures

    def _decided(self, page: list[Verdict], classes: list[_Classes]) -> list[Verdict]:
        found: list[Verdict] = []
        for title, decision, _ in page:
            if found and found[-1].title.at == title.at and found[-1].decision:
                continue  # its first words are a heading
            if not title.runs_in and (title.stands_out or title.number):
                kind = title.kind
                members, likely = sum([c.members[kind] for c in classes]), sum([c.likely[kind] for c in classes])
                measures = self._measures(title)
                measures[Heading.LIKE_HEADINGS] = title.stands_out and likely >= max(_FEWEST_PEERS, _MOSTLY * members)
                measures[Heading.LIKE_TEXT] = likely < _SELDOM * members
                decision = weigh(measures)
            if decision and not (title.stated or title.runs_in):
                stated = next((c.levels[title.kind] for c in classes if title.kind in c.levels), None)
                title = title._replace(stated=stated.most_common(1)[0][0]) if stated else title
            found.append(Verdict(title, decision))
        return found


def with_headings(blocks: list[Block[Line]], verdicts: list[Verdict]) -> list[Block[Line]]:
    blocks = list(blocks)
    for title, decision, level in reversed(verdicts):
        if not decision:
            continue
        lines, rest = blocks[title.at].lines, []
        if title.runs_in and (opening := opening_of(lines)):
            lines, rest = opening.title, [blocks[title.at]._replace(lines=opening.rest)]
        marker = lines[0].marker if lines[0].has_bullet and lines[0].text[0] not in ANSWERS else ""
        blocks[title.at : title.at + 1] = [Block("heading", lines, level, marker, reason=decision), *rest]
    return blocks
