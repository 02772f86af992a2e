"""The place of each heading among those that are open before it.

What comes later decides too: a section stays open while its subsections or its series go on.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .frame import StatedLevels
from .headings import is_right_before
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
from .series import Series, comes_after, is_first, is_within
from .titles import UNSTATED, Kind, Office, Stated, Title

DEEPEST = 6  # of Markdown's levels
_MOST_OPEN = 12
_RUN = 12  # headings, within which a class must come again to be a level of its own


class _Open(NamedTuple):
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
        self._open: list[_Open] = []

    def place(self, headings: Sequence[Title], start: int, stop: int, roots: Sequence[int] = ()) -> Iterator[Place]:
        """Those of `headings[start:stop]`. One with nothing above it has its level in `roots`, or else 1."""
        parents, above = _Parents(headings), self._open
        for at in range(start, stop):
            stated = parents.frame.levels(headings[at])
            kept = min(parents.kept(above, at, stated), _MOST_OPEN)
            level = above[kept - 1].level + 1 if kept else roots[at - start] if roots else 1
            yield Place(level, above[kept - 1].title if kept else None, above[kept].title if above[kept:] else None)
            above[kept:] = [_Open(headings[at], stated, level)]


class _Parents:
    def __init__(self, headings: Sequence[Title]) -> None:
        self._headings = headings
        self.frame, self._series = StatedLevels(headings), Series(headings)
        self._members: dict[Kind, list[int]] = {}
        for at, each in enumerate(headings):
            self._members.setdefault(each.kind, []).append(at)

    def kept(self, above: list[_Open], at: int, stated: Stated) -> int:
        """How many of the open headings hold the one at this place."""
        heading = self._headings[at]
        title = above[0].title if above and above[0].title.office is Office.DOCUMENT else None
        if heading.office in (Office.DOCUMENT, Office.SLIDE):
            return int(title is not None)
        if (place := self._by_number(above, at)) is not None:
            return place
        if (place := self._as_back_matter(above, at)) is not None:
            return place
        least = int(title is not None and by_author(title.stated, heading.stated) in (ABOVE, None))
        for place in reversed(range(least, len(above))):
            if self._holds(above[place].title, at, stated):
                least = place + 1
                if levels_between(above[place].title.stated, heading.stated) == 1:
                    return least
                break
        places = range(len(above) - 1, least - 1, -1)
        for place in places:
            if _is_peer(above[place], heading, stated):
                return place
        return next((place + 1 for place in places if self._is_above(above[place], at, stated)), least)

    def _by_number(self, above: list[_Open], at: int) -> int | None:
        """If it goes on from an open heading's, or is a part of one's."""
        heading = self._headings[at]
        if not (number := heading.number):
            return None
        numbered = [(place, each.title, own) for place, each in enumerate(above) if (own := each.title.number)]
        for place, other, own in reversed(numbered):
            if not (number.is_like(own) and comes_after(number, own)):
                continue
            if len(own.parts) > 1:
                return place
            # A plain 2 may count the items of a list, unless it follows the last part of 1 or looks like 1.
            is_done = any(is_parent(own, inner) for *_, inner in numbered) and not self._series.has_more_parts(own, at)
            is_alike = (
                is_done or is_division(other) or _is_set_alike(other, heading) or by_style(other, heading) == ALIKE
            )
            is_next = number.follows(own) or (is_done and number.parts in self._series.divided)
            said = by_author(other.stated._replace(contents=0), heading.stated)  # indents say less than numbers
            if is_alike and is_next and said in (ALIKE, None):
                return place
        for place, other, own in reversed(numbered):
            is_sibling = by_author(other.stated, heading.stated) == ALIKE and _is_inserted(heading, other)
            if is_parent(own, number) and not is_sibling:
                return place + 1
        return None

    def _as_back_matter(self, above: list[_Open], at: int) -> int | None:
        """It stands beside the last of the numbered sections, however small it is set. Unless each has its own."""
        heading = self._headings[at]
        if heading.office is not Office.BACK_MATTER or heading.number or heading.stated != UNSTATED:
            return None
        if sum([each.text == heading.text for each in self._headings]) > 1:
            return None
        for place, (other, *_) in enumerate(above):
            if other.office is Office.BACK_MATTER or (other.number and depth(other) <= 1):
                goes_on = self._series.goes_on(other, at) or (
                    other.number and self._series.has_more_parts(other.number, at)
                )
                is_outermost = not place or not above[place - 1].title.is_section
                return place if is_outermost and not goes_on else None
        return None

    def _holds(self, section: Title, at: int, stated: Stated) -> bool:
        """Whatever the heading looks like: the author says so, or more of the section is yet to come."""
        heading, series = self._headings[at], self._series
        if section.office is Office.SLIDE:
            return heading.page == section.page
        if self._is_annex_to(section, heading):
            return False
        if heading.stated != UNSTATED:
            return by_author(section.stated, heading.stated) == ABOVE and by_number(section, heading) in (ABOVE, None)
        if self.frame.has_more_parts(section, at) or _is_framed(section, heading, stated):
            return True
        if not section.number:
            return False
        if series.has_more_parts(section.number, at) or is_within(heading.number, section.number):
            return True
        is_lower = depth(section) > 1 or (is_division(section) and by_page(section, heading) != BELOW)
        return is_lower and not heading.number and series.goes_on(section, at)

    def _is_above(self, section: _Open, at: int, stated: Stated) -> bool:
        heading, other = self._headings[at], section.title
        if other.office is Office.PREFACE or self._is_annex_to(other, heading):
            return False
        if (said := by_author(section.stated, stated)) is not None:
            is_numbers_turn = said == ALIKE or (depth(other) and depth(heading))
            number = by_number(other, heading) if is_numbers_turn else None
            return (said if number is None else number) == ABOVE
        is_part = is_division(other) and (is_first(other) or self._series.goes_on(other) or self._recurs(other))
        if not is_part and self._is_outermost(at, other):
            return False
        rank = by_page(other, heading)
        if rank == ALIKE and (other.style.font, other.style.color) != (heading.style.font, heading.style.color):
            again = self._next(heading.kind, at + 1)
            return is_right_before(other, heading) or (
                self._recurs(other) and again < min(at + _RUN, self._next(other.kind, at))
            )
        return rank in (ABOVE, None)

    def _is_outermost(self, at: int, other: Title) -> bool:
        """Of the highest level that the author states; or of the main series, with no parts like `other` in it."""
        if self._headings[at].stated != UNSTATED:
            return self.frame.is_top(self._headings[at])
        is_spine = self._series.is_spine(at) and (bool(self._series.divided) or not self._recurs(other))
        return is_spine and self._next(other.kind, at) >= self._series.ends[at]

    def _is_annex_to(self, section: Title, heading: Title) -> bool:
        """A chapter or an annex is no part of a section that counts its own parts, unless the bookmarks say so."""
        if not (section.number and is_chapter(heading) and depth(section)) or heading.stated.bookmarks:
            return False
        return not is_division(section) and (depth(section) > 1 or section.number.parts in self._series.divided)

    def _recurs(self, heading: Title) -> bool:
        return len(self._members.get(heading.kind, ())) > 1

    def _next(self, kind: Kind, start: int) -> int:
        """The place of a class's next member, or the end."""
        members = self._members.get(kind, [])
        return next(iter(members[(at := bisect_left(members, start)) : at + 1]), len(self._headings) + _RUN)


def _is_framed(section: Title, heading: Title, stated: Stated) -> bool:
    """Only what the author names, or its like, closes a section that is bookmarked or tagged. Contents may be stale."""
    if not (section.stated.bookmarks or section.stated.tags) or not section.is_section:
        return False
    is_own_rank = is_chapter(heading) or by_number(section, heading) in (ALIKE, BELOW)
    return by_author(section.stated, stated) is None and not is_own_rank


def _is_peer(section: _Open, heading: Title, stated: Stated) -> bool:
    other = section.title
    if (said := by_author(section.stated, stated)) is not None:
        return said == ALIKE and (_is_inserted(heading, other) or by_number(other, heading) in (ALIKE, None))
    is_like_chapter = other.style == heading.style and is_chapter(other) and not heading.number
    return (other.kind == heading.kind or is_like_chapter) and other.runs_in == heading.runs_in


def _is_set_alike(a: Title, b: Title) -> bool:
    """Capitals apart, which may be an acronym's."""
    return a.style._replace(capitals=False) == b.style._replace(capitals=False)


def _is_inserted(heading: Title, other: Title) -> bool:
    """As a law's § 12.1 is, between § 12 and § 13."""
    return is_division(heading) and heading.kind.scheme == other.kind.scheme and by_style(heading, other) == ALIKE
