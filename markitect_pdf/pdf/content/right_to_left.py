"""Hebrew and Arabic as writers draw them, to runs in which each word is whole and in visual order.

A line may be drawn from either end, a vowel point by itself, and a word stretched with tatweels. Lengths are in em.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from ...model.characters import ARABIC_LETTERS, POINTS, TATWEEL, UNKNOWN, has_right_to_left
from ...model.content import RUN_GAP, Measured, Run, makes_space
from .actual_text import Parts

_INK = 0.15  # from a point's origin to about the middle of its ink
_REACH = 0.5  # from a point to the side of its letter, at most
_HIGHEST_POINT = 1.0  # above or below the baseline
_LEVEL, _KERNING = 0.1, 0.3  # between the baselines of neighbours, and by which they overlap
_SPACE = 0.4  # a wider gap may part cells, or hold a bracket that is drawn later
_LONGEST_STRETCH = 20  # tatweels between a letter and its point
_LOOSE = re.compile(f" *[{POINTS}{UNKNOWN}]+ *")
# One that ends a word belongs to it, as in the sign for a year of the Hijra.
_STRETCH = re.compile(
    f"(?<=[{ARABIC_LETTERS}{POINTS}{TATWEEL}]){TATWEEL}{{1,200}}+(?=[{POINTS}{TATWEEL}]{{0,20}}[{ARABIC_LETTERS}])"
)


def as_words(runs: list[Run]) -> list[Run]:
    joined = [run for chain in _chains(_with_points_seated(runs)) for run in _merged(chain)]
    for run in joined:
        if TATWEEL in run.text:
            _drop_tatweels(run)
    return joined


class _Seat(NamedTuple):
    """A letter that a point may belong to."""

    distance: float  # from its middle
    run: Run
    offset: int


def _drawn_next(runs: Iterable[Run], backward: bool) -> Iterator[tuple[Run, int]]:
    """The places of the characters from there on, as far as the first that is no tatweel."""
    for run in runs:
        for offset in range(len(run.text))[:: -1 if backward else 1]:
            if run.text[offset] != " ":
                yield run, offset
                if run.text[offset] != TATWEEL:
                    return


def _seat(point: Run, places: Iterable[tuple[Run, int]]) -> _Seat | None:
    """The nearest, if the point stands near any."""
    seats = []
    for run, offset in islice(places, _LONGEST_STRETCH):
        if run.style.angle == point.style.angle and abs(run.y - point.y) < _HIGHEST_POINT * run.size:
            left, right = run.edges()[offset]
            distance = abs(point.x0 + _INK * run.size - (left + right) / 2)
            if distance < (right - left) / 2 + _REACH * run.size:
                seats.append(_Seat(distance / run.size, run, offset))
    return min(seats, key=lambda seat: seat.distance, default=None)


def _is_loose(run: Run) -> bool:
    """A glyph that is unknown and has no width is a point too."""
    return _LOOSE.fullmatch(run.text) is not None and (run.x0 == run.x1 or UNKNOWN not in run.text)


def _with_points_seated(runs: list[Run]) -> list[Run]:
    """A writer draws all its points before their letters, or all after them. Their places tell which."""
    letters: list[Run] = []
    loose: dict[Run, int] = {}  # with the number of runs of letters that were drawn before
    for run in runs:
        if _is_loose(run):
            loose[run] = len(letters)
        else:
            letters.append(run)
    choices = {
        point: (
            _seat(point, _drawn_next(letters[max(0, at - _LONGEST_STRETCH) : at][::-1], True)),
            _seat(point, _drawn_next(letters[at : at + _LONGEST_STRETCH], False)),
        )
        for point, at in loose.items()
    }
    votes = [1 if not b or (a and a.distance < b.distance) else -1 for a, b in choices.values() if a or b]
    follow_letters = sum(votes) > 0
    seated: dict[tuple[Run, int], list[Run]] = {}
    for point, (earlier, later) in choices.items():
        if seat := (earlier or later) if follow_letters else (later or earlier):
            seated.setdefault((seat.run, seat.offset), []).append(point)
    for (run, offset), points in sorted(seated.items(), key=lambda each: -each[0][1]):
        _put(points[::-1] if follow_letters else points, run, offset)
    taken = {point for points in seated.values() for point in points}
    return [run for run in runs if run not in taken]


def _put(points: list[Run], run: Run, offset: int) -> None:
    """Left of their letter: the line is turned round later, which brings them behind it."""
    text = "".join(dict.fromkeys("".join([point.text for point in points])))  # fake bold prints them twice
    text = " " * (text[0] == " " and not offset) + text.replace(" ", "")
    edges = run.edges()
    run.text = run.text[:offset] + text + run.text[offset:]
    run.source = Measured(run.text, edges[:offset] + [edges[offset]] * len(text) + edges[offset:])


@dataclass
class _Chain:
    """Runs side by side, from the leftmost to the rightmost."""

    first: Run
    last: Run
    is_right_to_left: bool


def _touches(left: Run, right: Run) -> bool:
    size = max(left.size, right.size)
    in_line = abs(left.y - right.y) < _LEVEL * size and left.style.angle == right.style.angle
    return in_line and -_KERNING < (right.x0 - left.x1) / size < RUN_GAP and left.x0 + left.x1 < right.x0 + right.x1


def _chains(runs: list[Run]) -> Iterator[list[Run]]:
    """Where a line was drawn from the right, its numbers and Latin words were still drawn from the left."""
    forward: list[_Chain] = []
    following: dict[Run, Run] = {}
    for run in runs:
        if forward and _touches(forward[-1].last, run):
            following[forward[-1].last] = run
            forward[-1].last = run
            forward[-1].is_right_to_left |= has_right_to_left(run.text)
        else:
            forward.append(_Chain(run, run, has_right_to_left(run.text)))
    chains: list[_Chain] = []
    for chain in forward:
        while chains and (chain.is_right_to_left or chains[-1].is_right_to_left):
            if not _touches(chain.last, chains[-1].first):
                break
            following[chain.last] = chains[-1].first
            chain = _Chain(chain.first, chains.pop().last, True)
        chains.append(chain)
    for chain in chains:
        found = [chain.first]
        while found[-1] in following:
            found.append(following[found[-1]])
        yield from [found] if chain.is_right_to_left else [[run] for run in found]


def _merged(chain: list[Run]) -> Iterator[Run]:
    groups = [chain[:1]]
    for left, run in pairwise(chain):
        is_alike = run.style is left.style and (run.size, run.mark) == (left.size, left.mark)
        gap = (run.x0 - left.x1) / run.size
        if is_alike and gap < _SPACE and not makes_space(left.text[-1], gap, run.text[0]):
            groups[-1].append(run)
        else:
            groups.append([run])
    for parts in groups:
        whole = first = parts[0]
        if len(parts) > 1:
            text, x1 = re.sub("  +", " ", "".join([run.text for run in parts])), max([run.x1 for run in parts])
            whole = Run(text, first.x0, x1, first.y, first.size, first.style, first.mark)
            whole.source = Parts(parts)
        yield whole


def _drop_tatweels(run: Run) -> None:
    if dropped := {at for found in _STRETCH.finditer(run.text) for at in range(*found.span())}:
        edges = [each for at, each in enumerate(run.edges()) if at not in dropped]
        run.text = _STRETCH.sub("", run.text)
        run.source = Measured(run.text, edges)
