"""Which candidates are headings: by their own measures, their class, their series and what they head."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ..lexicon.numbers import Number, values_of
from ..model.decisions import Reason, weigh_held
from .ranks import BELOW, by_style, is_parent
from .titles import UNSTATED, Heading, Judged, Kind, Office, Title, Votes

HOPELESS = -25  # a margin that nothing among the other candidates makes up for
_FEWEST_PEERS = 2  # headings that can speak for their class
_MOSTLY, _SELDOM = 0.5, 0.3  # of a class's members
_MANY_PAGES, _CROWD = 3, 6  # that a class heads text on; and its members on one page
_FULL_CONTENTS = 6  # headings that they name
_REPEATS = 100  # of one title, that are compared
_FEWEST_CLOSERS, _MOSTLY_CLOSING = 3, 0.7  # members of a class that head nothing, and their share

Signs = list[tuple[int, Reason]]  # for the candidates at these places


def votes_of(titles: Iterable[Title]) -> dict[Kind, Votes]:
    margins: dict[Kind, list[bool]] = {}
    for each in titles:
        if not each.runs_in and (each.margin > HOPELESS or not each.style.bold):
            margins.setdefault(each.kind, []).append(each.margin > 0)
    return {kind: Votes(len(own), sum(own)) for kind, own in margins.items()}


def judged(titles: Sequence[Title]) -> list[Judged]:
    margins, added = [each.margin for each in titles], [list[Reason]() for _ in titles]
    for find in (_of_class, _in_series, _recurring, _closers):
        for at, sign in find(titles, margins):
            added[at].append(sign)
            margins[at] += sign.weight
    found: list[Judged] = []
    for title, signs in zip(titles, added, strict=True):
        verdict = Judged(title, weigh_held((*title.signs, *signs)))
        if found and found[-1].title.runs_in and found[-1].title.place == title.place:
            opening = found.pop()  # the block's first words may be a heading, or all of them
            verdict = opening if opening.decision.margin > max(0, verdict.decision.margin) else verdict
        found.append(verdict)
    return found


def _of_class(titles: Sequence[Title], margins: list[int]) -> Signs:
    votes, crowds = votes_of(titles), Counter([(each.page, each.kind) for each in titles])
    pages = Counter([kind for _, kind in {(each.page, each.kind) for each in titles if each.margin > 0}])
    has_contents = sum([each.stated.contents > 0 for each in titles]) >= _FULL_CONTENTS
    found: Signs = []
    for at, title in enumerate(titles):
        if title.runs_in or title.margin <= HOPELESS:
            continue
        own, sampled = votes[title.kind], title.sampled
        members, likely = own.members + sampled.members, own.likely + sampled.likely
        if title.stands_out and likely >= _FEWEST_PEERS and likely >= _MOSTLY * members:
            found.append((at, Heading.LIKE_HEADINGS))
        elif (title.stands_out or title.number) and likely < _SELDOM * members:
            found.append((at, Heading.LIKE_TEXT))
        if pages[title.kind] >= _MANY_PAGES:
            found.append((at, Heading.RECURRING_STYLE))
        if crowds[title.page, title.kind] >= _CROWD:
            found.append((at, Heading.CROWDED))
        if has_contents and title.stated == UNSTATED:
            found.append((at, Heading.UNLISTED))
    return found


def _in_series(titles: Sequence[Title], margins: list[int]) -> Signs:
    """A number that the headings around it call for: the next in their series, or the section of their subsections."""
    numbered = [
        (at, each.number)
        for at, each in enumerate(titles)
        if each.number and (margins[at] > 0 or (each.is_titled if each.runs_in else not _is_a_sentence(each)))
    ]
    # Where some clauses have their titles on lines of their own, the others' run in.
    own_lines = {_series(titles[at]) for at, number in numbered if margins[at] > 0 and len(number.parts) > 1}
    found: dict[int, Reason] = {
        at: Heading.IN_SERIES for at, _ in numbered if titles[at].runs_in and _series(titles[at]) in own_lines
    }
    for is_forward in (False, True):
        nearest: dict[object, Number] = {}
        last: Number | None = None
        for at, number in numbered if is_forward else reversed(numbered):
            title, series = titles[at], _series(titles[at])
            if margins[at] <= 0 and at not in found:
                peer = nearest.get(series)
                opens = last and not is_forward and last.parts[-1] == "1" and is_parent(number, last)
                if opens and Heading.ITEM not in title.signs:
                    found[at] = Heading.HAS_SUBSECTIONS
                elif peer and (number.follows(peer) if is_forward else peer.follows(number)):
                    found[at] = Heading.IN_SERIES
                elif last and is_forward and is_parent(last, number) and len(last.parts) > 1 and not title.runs_in:
                    found[at] = Heading.UNDER_SECTION
            if margins[at] + (found[at].weight if at in found else 0) > 0:
                nearest[series] = last = number
    return list(found.items())


def _series(title: Title) -> object:
    """Its font may change with its script."""
    return title.style.size, title.style.bold, title.kind.scheme, title.kind.depth


def _is_a_sentence(title: Title) -> bool:
    """A numbered paragraph, which its number makes no heading."""
    return not title.style.bold and not {Heading.SENTENCE, Heading.OPEN_END, Heading.LEADS_IN}.isdisjoint(title.signs)


def _recurring(titles: Sequence[Title], margins: list[int]) -> Signs:
    """A page's first line that only repeats that of the page before, or names a section that has its own heading.

    A very large one may title each of a bundle of forms.
    """
    likely = [at for at, margin in enumerate(margins) if margin > 0]
    alike: dict[str, list[Title]] = {}
    for title, margin in zip(titles, margins, strict=True):
        if margin > 0 or title.at == 0:
            alike.setdefault(title.text, []).append(title)

    def repeats(title: Title, other: Title) -> bool:
        is_header = other.at == 0 and (other.page == title.page - 1 or Heading.BY_TITLE in other.signs)
        is_lesser = other.page <= title.page and other.style.size > title.style.size
        return is_lesser or (is_header and Heading.HUGE not in title.signs)

    def recurs(title: Title) -> bool:
        return any(repeats(title, other) for other in alike[title.text][:_REPEATS])

    firsts = [at for at in likely if titles[at].at == 0 and titles[at].office is not Office.SLIDE]
    return [(at, Heading.RECURS) for at in firsts if recurs(titles[at])]


def _closers(titles: Sequence[Title], margins: list[int]) -> Signs:
    """Classes whose members have the next section or record right under them, as the ruling that closes a case has."""
    places = [at for at, margin in enumerate(margins) if margin > 0]
    members, empty = Counter[Kind](), Counter[Kind]()
    records: dict[Kind, list[Number]] = {}
    for title, after in pairwise([titles[at] for at in places]):
        members[title.kind] += 1
        if is_right_before(title, after) and title.kind != after.kind and by_style(after, title) != BELOW:
            empty[title.kind] += 1
        if title.over:
            records.setdefault(title.kind, []).append(title.over)
    for kind, numbers in records.items():
        # One after each record, but none before the first.
        if values_of(numbers[0].parts[-1]) == [2] and _count_up(numbers):
            empty[kind] += len(numbers) + 1
    closing = {kind for kind, n in empty.items() if n >= _FEWEST_CLOSERS and n >= _MOSTLY_CLOSING * members[kind]}
    return [(at, Heading.HEADS_NOTHING) for at in places if titles[at].kind in closing and not titles[at].number]


def _count_up(numbers: list[Number]) -> bool:
    """One by one, for the most part: a page's end may hide a number."""
    return sum([number.follows(before) for before, number in pairwise(numbers)]) >= _MOSTLY * len(numbers)


def is_right_before(title: Title, after: Title) -> bool:
    if title.runs_in or title.office is Office.SLIDE:
        return False
    return after.place == ((title.page + 1, 0) if title.ends_page else (title.page, title.end))
