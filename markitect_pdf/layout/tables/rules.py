"""A page's rules as long horizontal and vertical lines."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from operator import itemgetter
from typing import NamedTuple

from ...model.blocks import maker
from ...model.content import WHITE
from ...model.geometry import Box, contains
from .table import FLUSH

_SAME_LINE = 0.15  # across
TOUCH = 0.3  # along: rules that come so near are joined
SAME_END = 0.4  # between the ends of rules of one width, or a lattice's side and its frame
_SPACER = 0.8  # the width of an empty cell between two columns
_MOST_SEGMENTS = 16  # of one rule
_DOUBLE_RULE = 0.35  # lines closer than this are one boundary

_by_start = itemgetter(1)


class Rule(NamedTuple):
    at: float
    start: float
    end: float


_new_rule = maker(Rule)


def merged(segments: Sequence[tuple[float, float, float]], em: float) -> list[Rule]:
    """Join the segments, each `at`, `start` and `end`, of one line. The result is sorted by `at`."""
    segments, touch = sorted(segments), TOUCH * em
    found: list[Rule] = []
    last = 0
    while (first := last) < len(segments):
        last = bisect_right(segments, (segments[first][0] + _SAME_LINE * em, inf), first + 1)
        line = sorted(segments[first:last], key=_by_start)
        at, start, end = line[0]
        for segment in line:
            if segment[1] > end + touch:
                found.append(_new_rule((at, start, end)))
                at, start, end = segment
            elif segment[2] > end:
                end = segment[2]
        found.append(_new_rule((at, start, end)))
    return sorted(found)


def horizontal_of(boxes: list[Box], em: float) -> list[Rule]:
    return merged([((y0 + y1) / 2, x0, x1) for x0, y0, x1, y1 in boxes if x1 - x0 > y1 - y0], em)


def vertical_of(boxes: list[Box], em: float) -> list[Rule]:
    return merged([((x0 + x1) / 2, y0, y1) for x0, y0, x1, y1 in boxes if x1 - x0 <= y1 - y0], em)


def shading_edges(fills: list[tuple[Box, int]], em: float) -> list[Box]:
    """The tops and bottoms of shaded cells and stripes, but for those where one colour goes on."""
    sides: dict[tuple[float, float, float, int], int] = {}
    outer, outer_color, step = (0.0, 0.0, 0.0, 0.0), WHITE, FLUSH * em
    for box, color in fills:
        # Writers shade each line inside a cell again.
        if color != WHITE and not (color == outer_color and contains(outer, box, step / 2)):
            outer, outer_color = box, color
            x0, y0, x1, y1 = [round(side / step) * step for side in box]
            for side in ((x0, x1, y0, color), (x0, x1, y1, color)):
                sides[side] = sides.get(side, 0) + 1
    return [(x0, y, x1, y) for (x0, x1, y, _), count in sides.items() if count == 1]


def between(rules: list[Rule], low: float, high: float) -> list[Rule]:
    return rules[bisect_left(rules, (low,)) : bisect_right(rules, (high,))]


class Boundaries:
    """The places of the rules of one direction."""

    def __init__(self, rules: list[Rule], low: float, high: float, em: float) -> None:
        self.at: list[float] = []
        self._segments: list[list[Rule]] = []
        self._slack, self._spacer = FLUSH * em, _SPACER * em
        for rule in between(rules, low, high):
            if not self.at or rule.at - self.at[-1] > _DOUBLE_RULE * em:
                self.at.append(rule.at)
                self._segments.append([])
            self._segments[-1].append(rule)

    def all_span(self, low: float, high: float) -> bool:
        """Does each run unbroken from one place to the other?"""
        spanned = {at for at, line in enumerate(self._segments) for _, start, end in line if start < low and high < end}
        return len(spanned) == len(self.at)

    def reaching(self, index: int, along: float) -> Rule | None:
        for rule in self._segments[index]:
            if rule.start - self._slack <= along <= rule.end + self._slack:
                return rule
        return None

    def crossing(self, low: float, high: float, along: float) -> Rule | None:
        """The first rule that lies between two places and reaches `along`."""
        for index in range(bisect_right(self.at, low), bisect_left(self.at, high)):
            if rule := self.reaching(index, along):
                return rule
        return None

    def centred_under(self, rule: Rule, middle: float, reach: float) -> list[Rule]:
        """The rule with such neighbours as centre it, the shortest first. Browsers leave gaps in a border."""
        segments = sorted(self._segments[bisect_right(self.at, rule.at) - 1], key=_by_start)
        own = segments.index(rule)
        starts = [segments[at].start for at in self._chained(segments, range(own, -1, -1))]
        ends = [segments[at].end for at in self._chained(segments, range(own, len(segments)))]
        fitting = [
            (end - start, start, end) for start in starts for end in ends if abs((start + end) / 2 - middle) < reach
        ]
        return [Rule(rule.at, start, end) for _, start, end in sorted(fitting)]

    def _chained(self, segments: list[Rule], indexes: range) -> Iterator[int]:
        """The first of the indexes, and those that follow it with no wide gap."""
        yield indexes[0]
        for a, b in pairwise(indexes[:_MOST_SEGMENTS]):
            if segments[max(a, b)].start - segments[min(a, b)].end > self._spacer:
                return
            yield b
