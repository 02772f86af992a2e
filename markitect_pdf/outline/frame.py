"""The levels that the author states among the headings at hand, and what they say of the others."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .ranks import ABOVE, ALIKE, by_author, next_among
from .titles import UNSTATED, Kind, Office, Stated, Title

_NAMED = 0.25  # of a class's members have a stated level, at least
_AGREEING = 0.7  # of those levels are one, for the others of the class to have it too


class StatedLevels:
    """Headings are given by their places among all."""

    def __init__(self, headings: Sequence[Title]) -> None:
        self._headings = headings
        self._next = next_among([each.stated != UNSTATED for each in headings])
        sections = [each for each in headings if each.stated != UNSTATED and each.office is not Office.DOCUMENT]
        accounts = zip(*[each.stated for each in sections], strict=True)
        self._top = Stated(*[min(filter(None, levels), default=0) for levels in accounts])
        entries = [(at, each.entry) for at, each in enumerate(headings) if each.entry]
        self._after_gaps = {at for (_, before), (at, entry) in pairwise(entries) if entry > before + 1}
        given: dict[Kind, list[Stated]] = {}
        for each in sections:
            if not each.runs_in:
                given.setdefault(each.kind, []).append(each.stated)
        members = Counter([each.kind for each in headings] if given else ())
        named = [(kind, stated) for kind, stated in given.items() if len(stated) >= _NAMED * members[kind]]
        self._usual = {kind: Stated(*map(_usual, zip(*stated, strict=True))) for kind, stated in named}

    def levels(self, heading: Title) -> Stated:
        """Its own, or else those of its class."""
        is_own = heading.stated != UNSTATED or heading.runs_in
        return heading.stated if is_own else self._usual.get(heading.kind, UNSTATED)

    def is_top(self, heading: Title) -> bool:
        return by_author(self._top, heading.stated) == ALIKE

    def has_more_parts(self, section: Title, after: int) -> bool:
        """Is the next stated heading under the section? Not if the one between may be a title that was not found."""
        following = self._next[after]
        if not following or by_author(section.stated, self._headings[following].stated) != ABOVE:
            return False
        return section.kind != self._headings[after].kind or following not in self._after_gaps


def _usual(levels: Sequence[int]) -> int:
    known = Counter(filter(None, levels))
    return next((level for level, count in known.items() if count >= _AGREEING * known.total()), 0)
