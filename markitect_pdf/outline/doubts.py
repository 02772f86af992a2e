"""What speaks against a section's place in the outline, and whether the outline is likely wrong there."""

from collections import Counter
from collections.abc import Sequence

from ..model.decisions import Reason, weigh_held
from .headings import is_right_before
from .nesting import Place
from .ranks import ABOVE, ALIKE, BELOW, by_page, depth, is_parent
from .titles import UNSTATED, Judged, Title

_NARROW = 3  # a margin, either way
_LIKELY_WRONG, _LEAST_WEIGHT = 0.5, 8  # of the doubts, for each heading and in all: one doubt is in most outlines
_FEW = 8  # headings, among which a style may well have only one


class Doubt(Reason):
    MIXED = 4, "headings of one level differ in rank by their type"
    GAP = 3, "a number of the series is missing"
    ORPHAN = 2, "the section of a subsection's number is missing"
    NOT_FOUND = 2, "a title in the contents or the bookmarks was not found"
    EMPTY = 2, "a heading has no text"
    LONE = 2, "no other heading is in its style"
    CONFLICT = 1, "a heading is larger than the one above it"
    BY_ORDER = 1, "only the order of the headings gives their levels"
    NARROW = 1, "a heading is hardly set apart from the text"
    NEAR_MISS = 1, "a line of text is nearly set as a heading"


def with_doubts(verdicts: Sequence[Judged], places: Sequence[Place], around: Sequence[Title]) -> list[Judged]:
    """`places` are those of the headings among the verdicts, and `around` all the headings at hand."""
    styles = Counter([each.style for each in around])
    doubts: dict[int, list[Doubt]] = {}
    entry, rest, last = 0, iter(places), -1
    for at, (title, decision, *_) in enumerate(verdicts):
        if not decision:
            if doubts and decision.margin > -_NARROW and not title.runs_in and Doubt.NEAR_MISS not in doubts[last]:
                doubts[last].append(Doubt.NEAR_MISS)
            continue
        place = next(rest)
        if doubts:  # what is missing is a fault of the section before, which has its text
            doubts[last] += [Doubt.NOT_FOUND] * (0 < entry < title.entry - 1) + [Doubt.GAP] * _skips(title, place.peer)
            doubts[last] += [Doubt.EMPTY] * _is_empty(verdicts[last].title, title, place)
        entry, last = title.entry or entry, at
        is_lone = len(around) > _FEW and styles[title.style] == 1
        doubts[at] = _own(title, place, is_lone) + [Doubt.NARROW] * (decision.margin <= _NARROW)
    weighed = {at: weigh_held(own) for at, own in doubts.items() if own}
    misleads = sum([each.margin for each in weighed.values()]) >= max(_LEAST_WEIGHT, _LIKELY_WRONG * len(places))
    found = list(verdicts)
    for at, doubt in weighed.items():
        found[at] = found[at]._replace(doubt=doubt.reason.words, misleads=misleads)
    return found


def _skips(title: Title, peer: Title | None) -> bool:
    steps = title.number.steps_from(peer.number) if title.number and peer and peer.number else []
    return min(steps, default=0) > 1


def _is_empty(title: Title, following: Title, place: Place) -> bool:
    return place.parent is not title and title.is_section and is_right_before(title, following)


def _own(title: Title, place: Place, is_lone: bool) -> list[Doubt]:
    _, parent, peer = place
    found = []
    if title.number and depth(title) > 1 and not (parent and parent.number and is_parent(parent.number, title.number)):
        found += [Doubt.ORPHAN] * (peer is None or depth(peer) != depth(title))
    if title.stated != UNSTATED or not title.is_section:
        return found
    if parent and parent.is_section and (rank := by_page(parent, title)) != ABOVE:
        found += [Doubt.CONFLICT] if rank == BELOW else [Doubt.BY_ORDER] * (not (parent.number and title.number))
    if peer and peer.is_section and peer.style != title.style and by_page(peer, title) != ALIKE:
        found.append(Doubt.MIXED)
    return found + [Doubt.LONE] * is_lone
