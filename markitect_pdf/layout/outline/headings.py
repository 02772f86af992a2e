"""Which candidates are headings, and at what levels: one decision for all of the sample's pages."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ...lexicon.numbers import ANSWERS, title_key
from ...model.blocks import Block
from ...model.decisions import Decision, weigh_held
from ..text.lines import Line
from .candidates import Heading, Title
from .front_matter import front_matter, title_among
from .levels import Ranking, StyleLevels, nested_levels
from .run_ins import RunIn, opening_of

_FEWEST_PEERS = 2  # headings that can speak for their class
_MOSTLY, _SELDOM = 0.5, 0.3  # of a class's members
_HABIT = 2  # pages with titles that run in, in one font, make them a level of headings


class Judged(NamedTuple):
    title: Title
    decision: Decision
    level: int = 0  # of a heading


class _Class(NamedTuple):
    members: int = 0
    likely: int = 0  # that look like headings by themselves
    levels: Mapping[int, int] = {}


class _Classes:
    def __init__(self, own: Iterable[Judged], sample: "_Classes | None" = None) -> None:
        """With a `sample`, they add to its classes. The levels that it states stand."""
        self._known: dict[object, _Class] = {}
        for title, decision, _ in own:
            if title.runs_in:
                continue
            start = sample.of(title) if sample else _Class()
            members, likely, levels = self._known.get(title.kind, start)
            if title.stated and not start.levels:
                levels = {**levels, title.stated: levels.get(title.stated, 0) + 1}
            self._known[title.kind] = _Class(members + 1, likely + (decision.margin > 0), levels)

    def of(self, title: Title) -> _Class:
        return self._known.get(title.kind) or _Class()


class Outline:
    """What the sample shows of the document's headings."""

    def __init__(self, pages: Mapping[int, Sequence[Title]], listed: set[str], has_cover: bool, is_whole: bool) -> None:
        """`listed` has the keys of the titles in the printed contents. `is_whole` if the sample is the document."""
        self._listed = listed
        fonts = Counter([font for page in pages.values() for font in {t.style.font for t in page if t.is_titled}])
        self._run_in_fonts = {font for font, count in fonts.items() if count >= _HABIT}
        own = {number: list(map(self._own, page)) for number, page in pages.items()}
        self._classes = _Classes([each for page in own.values() for each in page])
        self._sample = {number: _decided(page, self._classes) for number, page in own.items()}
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
                    page[place] = Judged(title, decision, next(levels) if decision else 0)

    def verdicts(self, page: int, titles: Sequence[Title]) -> list[Judged]:
        """A page outside the sample is judged on the sample's evidence and its own."""
        if page in self._sample:
            return self._sample[page]
        own = list(map(self._own, titles))
        decided = _decided(own, _Classes(own, self._classes))
        return [each._replace(level=self._levels.level(each.title)) if each.decision else each for each in decided]

    def _own(self, title: Title) -> Judged:
        """Before its class has a say."""
        if title.runs_in:
            if title.is_titled and title.style.font in self._run_in_fonts:
                title = title._replace(signs=(*title.signs, RunIn.HABIT))
        elif self._listed and (title.number or title.stands_out) and title_key(title.text) in self._listed:
            title = title._replace(signs=(*title.signs, Heading.LISTED))
        return Judged(title, weigh_held(title.signs))


def _decided(page: list[Judged], classes: _Classes) -> list[Judged]:
    found: list[Judged] = []
    for verdict in page:
        title, decision, _ = verdict
        if found and found[-1].title.at == title.at and found[-1].decision:
            continue  # its first words are a heading
        if not title.runs_in:
            members, likely, levels = classes.of(title)
            if title.stands_out and likely >= max(_FEWEST_PEERS, _MOSTLY * members):
                decision = weigh_held((*title.signs, Heading.LIKE_HEADINGS))
            elif (title.stands_out or title.number) and likely < _SELDOM * members:
                decision = weigh_held((*title.signs, Heading.LIKE_TEXT))
            if levels and decision and not title.stated:
                title = title._replace(stated=max(levels, key=levels.__getitem__))
        found.append(Judged(title, decision))
    return found


def with_headings(blocks: list[Block[Line]], verdicts: list[Judged]) -> list[Block[Line]]:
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
