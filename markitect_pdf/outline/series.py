"""The series of numbers among the headings at hand: which goes on where, and which runs through them all."""

from collections.abc import Sequence

from ..lexicon.numbers import Number, values_of
from .ranks import depth, is_division, next_among
from .titles import Title

_SPINE = 0.5  # of the pages at hand, over which the main series runs


class Series:
    """Headings are given by their places among all."""

    def __init__(self, headings: Sequence[Title]) -> None:
        self._headings = headings
        self._next_decimal = next_among([depth(each) > 0 for each in headings])
        self._next: dict[tuple[int, int], int] = {}  # by page and block, which outlast the headings at hand
        last: dict[object, tuple[Title, Number]] = {}
        for at, each in enumerate(headings):
            if number := each.number:
                series = number.scheme.replace("I", "A"), len(number.parts), each.style.size * (not is_division(each))
                if series in last and comes_after(number, last[series][1]):
                    self._next[last[series][0].place] = at
                last[series] = each, number
        self.ends = list(range(len(headings)))  # the last of each one's series
        for at in reversed(range(len(headings))):
            self.ends[at] = self.ends[self._next.get(headings[at].place, at)]
        self.divided = {each.number.parts[:-1] for each in headings if each.number and depth(each) > 1}

    def goes_on(self, heading: Title, after: int = 0) -> bool:
        return self._next.get(heading.place, 0) > after

    def has_more_parts(self, section: Number, after: int) -> bool:
        """Is the next decimal number a part of the section's?"""
        following = self._next_decimal[after]
        return following > 0 and is_within(self._headings[following].number, section)

    def is_spine(self, at: int) -> bool:
        headings, number = self._headings, self._headings[at].number
        pages = headings[self.ends[at]].page - headings[at].page
        return number is not None and len(number.parts) == 1 and pages > _SPINE * (headings[-1].page - headings[0].page)


def comes_after(number: Number, before: Number) -> bool:
    """Perhaps after a gap. Chapter 5 and Appendix A are of one rank, but not of one series."""
    if number.parts[:-1] != before.parts[:-1] or number.parts[-1][0].isdigit() != before.parts[-1][0].isdigit():
        return False
    is_counted = values_of(number.parts[-1]) and values_of(before.parts[-1])  # and not spelt out
    return max(number.steps_from(before), default=0) > 0 if is_counted else True


def is_within(number: Number | None, section: Number) -> bool:
    count = len(section.parts)
    return number is not None and len(number.parts) > count and number.parts[:count] == section.parts


def is_first(heading: Title) -> bool:
    return heading.number is not None and 1 in values_of(heading.number.parts[-1])
