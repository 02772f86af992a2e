"""The place of each heading among those that are open before it.

What comes later decides too: a section stays open while its subsections or its series go on.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..lexicon.numbers import Number, values_of
from .ranks import (
    ABOVE,
    ALIKE,
    BELOW,
    by_author,
    by_number,
    by_page,
    by_style,
    depth,
    is_chapter,
    is_division,
    is_parent,
    levels_between,
)
from .titles import UNSTATED, Kind, Office, Stated, Title

DEEPEST = 6
_AGREEING = 0.7  # of a class's stated levels, for the others of the class to have that level too
_NAMED = 0.25  # of its members, at least
_RUN = 12  # headings
_SPINE = 0.5  # of the pages at hand, over which the main series runs


class Open(NamedTuple):
    title: Title
    stated: Stated  # its own levels, or those of its class
    level: int


class Place(NamedTuple):
    level: int
    parent: Title | None
    peer: Title | None  # the open heading whose place it takes


class Nesting:
    """It remembers the open headings from one call to the next."""

    def __init__(self) -> None:
        self.open: list[Open] = []

    def place(self, headings: Sequence[Title], start: int, stop: int, roots: Sequence[int] = ()) -> Iterator[Place]:
        """Those of `headings[start:stop]`. One with nothing above it has its level in `roots`, or else 1."""
        around = _Around(headings)
        for at in range(start, stop):
            heading, stated = headings[at], around.stated(headings[at])
            kept = around.kept(self.open, at, stated)
            level = self.open[kept - 1].level + 1 if kept else roots[at - start] if roots else 1
            parent, closed = (self.open[at].title if 0 <= at < len(self.open) else None for at in (kept - 1, kept))
            self.open[kept:] = [Open(heading, stated, level)]
            yield Place(level, parent, closed)


class _Around:
    """What the headings at hand show as a whole."""

    def __init__(self, headings: Sequence[Title]) -> None:
        self._headings = headings
        self._usual = usual_levels(headings)
        self._next_stated = _next_of([each.stated != UNSTATED for each in headings])
        self._next_decimal = _next_of([depth(each) > 0 for each in headings])
        self._next_in_series = _successors(headings)
        sections = [each.stated for each in headings if each.office is not Office.DOCUMENT]
        self._top = Stated(*[min(filter(None, levels), default=0) for levels in zip(*sections, strict=True)])
        entries = [(at, each.entry) for at, each in enumerate(headings) if each.entry]
        self._divided = {each.number.parts[:-1] for each in headings if each.number and depth(each) > 1}
        self._after_gaps = {at for (_, before), (at, entry) in pairwise(entries) if entry > before + 1}
        self._members = Counter([each.kind for each in headings])

    def stated(self, heading: Title) -> Stated:
        return stated_of(heading, self._usual)

    def kept(self, above: list[Open], at: int, stated: Stated) -> int:
        """How many of the open headings hold the one at this place."""
        heading = self._headings[at]
        title = above[0].title if above and above[0].title.office is Office.DOCUMENT else None
        least = int(title is not None and by_author(title.stated, heading.stated) in (ABOVE, None))
        if heading.office in (Office.DOCUMENT, Office.SLIDE):
            return int(title is not None)
        if (place := self._in_series(above, at)) is not None:
            return place
        least = next((n + 1 for n in reversed(range(least, len(above))) if self._holds(above[n], at, stated)), least)
        if (
            least
            and levels_between(above[least - 1].title.stated, heading.stated) == 1
            and above[least - 1].title is not title
        ):
            return least
        places = range(len(above) - 1, least - 1, -1)
        for place in places:
            if self._is_peer(above[place], heading, stated):
                return place
        return next((place + 1 for place in places if self._is_above(above[place], at, stated)), least)

    def _in_series(self, above: list[Open], at: int) -> int | None:
        """How many open headings hold it, if its number goes on from one's or is part of one's."""
        heading = self._headings[at]
        if not (number := heading.number):
            return None
        numbered = [(place, each.title, own) for place, each in enumerate(above) if (own := each.title.number)]
        for place, other, own in reversed(numbered):
            if not (number.is_like(own) and _comes_after(number, own)):
                continue
            if len(own.parts) > 1:
                return place
            has_parts = any(is_parent(own, inner) for _, _, inner in numbered) and not self._goes_on(own, at)
            is_alike = (
                is_division(other) or has_parts or other.kind == heading.kind or by_style(other, heading) == ALIKE
            )
            is_next = number.follows(own) or (has_parts and number.parts in self._divided)
            if is_alike and is_next and by_author(other.stated, heading.stated) in (ALIKE, None):
                return place
        for place, other, own in reversed(numbered):
            if is_parent(own, number) and not (
                by_author(other.stated, heading.stated) == ALIKE and _is_inserted(heading, other)
            ):
                return place + 1
        return None

    def _goes_on(self, section: Number, at: int) -> bool:
        """Is the next decimal number a part of the section's?"""
        ahead = self._headings[following].number if (following := self._next_decimal[at]) else None
        return ahead is not None and _is_within(ahead, section)

    def _holds(self, section: Open, at: int, stated: Stated) -> bool:
        """Whatever the heading looks like: more of the section is yet to come, or the author says so."""
        heading, other = self._headings[at], section.title
        if other.office is Office.SLIDE:
            return heading.page == other.page
        if self._is_annex_to(other, heading):
            return False
        if heading.stated != UNSTATED:
            return by_author(other.stated, heading.stated) == ABOVE and by_number(other, heading) in (ABOVE, None)
        following = self._next_stated[at]
        if following and by_author(other.stated, self._headings[following].stated) == ABOVE:
            return other.kind != heading.kind or following not in self._after_gaps
        is_frame = (
            (other.stated.bookmarks or other.stated.tags) and other.office is Office.SECTION and not is_chapter(heading)
        )
        if is_frame and by_author(other.stated, stated) is None and by_number(other, heading) not in (ALIKE, BELOW):
            return True
        if other.number and (
            self._goes_on(other.number, at) or (heading.number and _is_within(heading.number, other.number))
        ):
            return True
        goes_on = self._next_in_series.get(other.place, 0) > at
        if not goes_on or heading.number:
            return False
        return depth(other) > 1 or (is_division(other) and by_page(other, heading) != BELOW)

    def _is_peer(self, section: Open, heading: Title, stated: Stated) -> bool:
        if (said := by_author(section.stated, stated)) is not None:
            return said == ALIKE and (
                _is_inserted(heading, section.title) or by_number(section.title, heading) in (ALIKE, None)
            )
        other = section.title
        is_alike = other.kind == heading.kind or (
            other.style == heading.style and is_chapter(other) and not heading.number
        )
        return is_alike and other.runs_in == heading.runs_in

    def _is_above(self, section: Open, at: int, stated: Stated) -> bool:
        heading, other = self._headings[at], section.title
        if other.office is Office.PREFACE or self._is_annex_to(other, heading):
            return False
        said = by_author(section.stated, stated)
        if said == ALIKE or (said is not None and depth(other) and depth(heading)):
            return by_number(other, heading) == ABOVE or (said == ABOVE and by_number(other, heading) is None)
        if said is not None:
            return said == ABOVE
        is_part = is_division(other) and (
            _starts_series(other) or other.place in self._next_in_series or self._members[other.kind] > 1
        )
        if not is_part and self._is_top(at, other) and not self._stands_among(other, at):
            return False
        place = by_page(other, heading)
        if place == ALIKE and (other.style.font, other.style.color) != (heading.style.font, heading.style.color):
            return self._is_between(other, at)
        return place in (ABOVE, None)

    def _is_annex_to(self, other: Title, heading: Title) -> bool:
        """A chapter or an annex is no part of a section that counts its own parts, unless the bookmarks say so."""
        if not (is_chapter(heading) and other.number and depth(other)) or heading.stated.bookmarks:
            return False
        return not is_division(other) and (depth(other) > 1 or other.number.parts in self._divided)

    def _is_between(self, other: Title, at: int) -> bool:
        """Do several of the heading's class stand under the other, whose class has several members too?"""
        kind = self._headings[at].kind
        following = (each.kind for each in self._headings[at + 1 : at + _RUN] if each.kind in (kind, other.kind))
        return self._members[other.kind] > 1 and next(following, None) == kind

    def _is_top(self, at: int, other: Title) -> bool:
        """Is it of the highest level that the author states, or of the series that runs through the document?"""
        headings, heading = self._headings, self._headings[at]
        if heading.stated != UNSTATED:
            return by_author(self._top, heading.stated) == ALIKE
        if not heading.number or len(heading.number.parts) > 1:
            return False
        if self._members[other.kind] > 1 and not self._divided:
            return False
        return headings[self._series_end(at)].page - heading.page > _SPINE * (headings[-1].page - headings[0].page)

    def _series_end(self, at: int) -> int:
        while following := self._next_in_series.get(self._headings[at].place):
            at = following
        return at

    def _stands_among(self, other: Title, at: int) -> bool:
        """Does its class come again before the heading's series ends, as parts do among chapters?"""
        is_stated = self._headings[at].stated != UNSTATED
        return not is_stated and any(each.kind == other.kind for each in self._headings[at : self._series_end(at)])


def _starts_series(heading: Title) -> bool:
    return heading.number is not None and 1 in values_of(heading.number.parts[-1])


def _is_inserted(heading: Title, other: Title) -> bool:
    """As a law's § 12.1 is, between § 12 and § 13."""
    schemes = [each.number.scheme for each in (heading, other) if each.number and is_division(each)]
    return len(schemes) == 2 and schemes[0] == schemes[1] and by_style(heading, other) == ALIKE


def usual_levels(headings: Sequence[Title]) -> dict[Kind, Stated]:
    """Of the classes to whose members the author gives one level."""
    given: dict[Kind, list[Stated]] = {}
    for each in headings:
        if each.stated != UNSTATED and each.office is not Office.DOCUMENT and not each.runs_in:
            given.setdefault(each.kind, []).append(each.stated)
    members = Counter([each.kind for each in headings])
    named = [(kind, stated) for kind, stated in given.items() if len(stated) >= _NAMED * members[kind]]
    return {kind: Stated(*map(_usual, zip(*stated, strict=True))) for kind, stated in named}


def stated_of(heading: Title, usual: Mapping[Kind, Stated]) -> Stated:
    """Its own levels, or else those of its class."""
    return usual.get(heading.kind, UNSTATED) if heading.stated == UNSTATED and not heading.runs_in else heading.stated


def _usual(levels: Sequence[int]) -> int:
    known = [level for level in levels if level]
    level = max(sorted(set(known)), key=known.count, default=0)
    return level if known.count(level) >= _AGREEING * len(known) else 0


def _next_of(chosen: list[bool]) -> list[int]:
    """For each place, the next that is chosen, or 0."""
    found, following = [], 0
    for at in reversed(range(len(chosen))):
        found.append(following)
        following = at if chosen[at] else following
    return found[::-1]


def _successors(headings: Sequence[Title]) -> dict[tuple[int, int], int]:
    """For a numbered heading, by its page and block, the place of the next in its series."""
    found: dict[tuple[int, int], int] = {}
    last: dict[object, Title] = {}
    for at, each in enumerate(headings):
        if number := each.number:
            series = number.scheme.replace("I", "A"), len(number.parts), each.style.size * (number.division is None)
            before = last.get(series)
            if before and before.number and _comes_after(number, before.number):
                found[before.place] = at
            last[series] = each
    return found


def _comes_after(number: Number, before: Number) -> bool:
    """Perhaps after a gap."""
    own, other = values_of(number.parts[-1]), values_of(before.parts[-1])
    is_counted = number.parts[-1][0].isdigit() == before.parts[-1][0].isdigit()
    return number.parts[:-1] == before.parts[:-1] and is_counted and (not (own and other) or max(own) > min(other))


def _is_within(number: Number, section: Number) -> bool:
    return len(section.parts) < len(number.parts) and number.parts[: len(section.parts)] == section.parts
