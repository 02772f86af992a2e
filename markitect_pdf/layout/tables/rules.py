"""A page's rules as long horizontal and vertical lines."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from ...model.blocks import maker
from ...model.content import WHITE
from ...model.geometry import Box, contains

_SAME_LINE = 1.5  # points across
TOUCH = 3.0  # points along: rules that come so near are joined
_SPACER = 8  # points: the width of an empty cell between two columns
_MOST_SEGMENTS = 16  # of one rule
_DOUBLE_RULE = 3.5  # points: lines closer than this are one boundary


class Rule(NamedTuple):
    at: float
    start: float
    end: float


_new_rule = maker(Rule)


def merged(segments: Sequence[tuple[float, float, float]]) -> list[Rule]:
    """Join the segments, each `at`, `start` and `end`, of one line. The result is sorted by `at`."""
    lines: list[list[tuple[float, float, float]]] = []
    for segment in sorted(segments):
        if lines and segment[0] - lines[-1][0][0] <= _SAME_LINE:
            lines[-1].append(segment)
        else:
            lines.append([segment])
    found: list[Rule] = []
    for line in lines:
        line.sort(key=itemgetter(1))
        at, start, end = line[0]
        for segment in line:
            if segment[1] > end + TOUCH:
                found.append(_new_rule((at, start, end)))
                at, start, end = segment
            elif segment[2] > end:
                end = segment[2]
        found.append(_new_rule((at, start, end)))
    return sorted(found)


def lines_of(boxes: list[Box]) -> tuple[list[Rule], list[Rule]]:
    horizontal = [((y0 + y1) / 2, x0, x1) for x0, y0, x1, y1 in boxes if x1 - x0 > y1 - y0]
    vertical = [((x0 + x1) / 2, y0, y1) for x0, y0, x1, y1 in boxes if x1 - x0 <= y1 - y0]
    return merged(horizontal), merged(vertical)


def shading_edges(fills: list[tuple[Box, int]]) -> list[Box]:
    """The tops and bottoms of shaded cells and stripes, but for those where one colour goes on."""
    sides: dict[tuple[int, int, int, int], int] = {}
    outer, outer_color = (0.0, 0.0, 0.0, 0.0), WHITE
    for box, color in fills:
        # Writers shade each line inside a cell again.
        if color != WHITE and not (color == outer_color and contains(outer, box, 0.5)):
            outer, outer_color = box, color
            x0, y0, x1, y1 = map(round, box)
            for side in ((x0, x1, y0, color), (x0, x1, y1, color)):
                sides[side] = sides.get(side, 0) + 1
    return [(x0, y, x1, y) for (x0, x1, y, _), count in sides.items() if count == 1]


def between(rules: list[Rule], low: float, high: float) -> list[Rule]:
    return rules[bisect_left(rules, (low,)) : bisect_right(rules, (high,))]


def _chained(segments: list[Rule], indexes: range) -> Iterator[int]:
    """The first of the indexes, and those that follow it with no wide gap."""
    yield indexes[0]
    for a, b in pairwise(indexes[:_MOST_SEGMENTS]):
        if segments[max(a, b)].start - segments[min(a, b)].end > _SPACER:
            return
        yield b


class Boundaries:
    """The places of the rules of one direction."""

    def __init__(self, rules: list[Rule], low: float, high: float) -> None:
        self.at: list[float] = []
        self._segments: list[list[Rule]] = []
        for rule in rules:
            if low < rule.at < high:
                if not self.at or rule.at - self.at[-1] > _DOUBLE_RULE:
                    self.at.append(rule.at)
                    self._segments.append([])
                self._segments[-1].append(rule)

    def spans(self, index: int, low: float, high: float) -> bool:
        return any(rule.start < low and high < rule.end for rule in self._segments[index])

    def covers(self, index: int, along: float) -> bool:
        for _, start, end in self._segments[index]:  # noqa: SIM110 (a generator costs more than the test)
            if start - 1 <= along <= end + 1:
                return True
        return False

    def centred_under(self, rule: Rule, middle: float, reach: float) -> list[Rule]:
        """The rule with such neighbours as centre it, the shortest first. Browsers leave gaps in a border."""
        segments = sorted(self._segments[bisect_right(self.at, rule.at) - 1], key=itemgetter(1))
        own = segments.index(rule)
        starts = [segments[at].start for at in _chained(segments, range(own, -1, -1))]
        ends = [segments[at].end for at in _chained(segments, range(own, len(segments)))]
        fitting = [
            (end - start, start, end) for start in starts for end in ends if abs((start + end) / 2 - middle) < reach
        ]
        return [Rule(rule.at, start, end) for _, start, end in sorted(fitting)]

    def crossing(self, low: float, high: float, along: float) -> Rule | None:
        """The first rule that lies between two places and reaches `along`."""
        for index in range(bisect_right(self.at, low), bisect_left(self.at, high)):
            for rule in self._segments[index]:
                if rule.start - 1 <= along <= rule.end + 1:
                    return rule
        return None
