"""A page's rules as long level and upright lines, and the grids that they form."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from ...model.blocks import maker
from ...model.content import WHITE
from ...model.geometry import Box, contains

_SAME_LINE = 1.5  # points across
_TOUCH = 3.0  # points along
_DOUBLE_RULE = 3.5  # points: lines closer than this are one boundary
_MOST_CROSSINGS = 200_000


class Rule(NamedTuple):
    at: float
    start: float
    end: float


_new_rule = maker(Rule)


def merged(pieces: Sequence[tuple[float, float, float]]) -> list[Rule]:
    """Join the pieces, each `at`, `start` and `end`, of one line. The result is sorted by `at`."""
    lines: list[list[tuple[float, float, float]]] = []
    for piece in sorted(pieces):
        if lines and piece[0] - lines[-1][0][0] <= _SAME_LINE:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    found: list[Rule] = []
    for line in lines:
        line.sort(key=itemgetter(1))
        at, start, end = line[0]
        for piece in line:
            if piece[1] > end + _TOUCH:
                found.append(_new_rule((at, start, end)))
                at, start, end = piece
            elif piece[2] > end:
                end = piece[2]
        found.append(_new_rule((at, start, end)))
    return sorted(found)


def lines_of(boxes: list[Box]) -> tuple[list[Rule], list[Rule]]:
    level = [((y0 + y1) / 2, x0, x1) for x0, y0, x1, y1 in boxes if x1 - x0 > y1 - y0]
    upright = [((x0 + x1) / 2, y0, y1) for x0, y0, x1, y1 in boxes if x1 - x0 <= y1 - y0]
    return merged(level), merged(upright)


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


def grids(level: list[Rule], upright: list[Rule]) -> list[tuple[list[Rule], list[Rule]]]:
    """The sets of lines that touch, each with at least two of either direction or a cross."""
    parent = list(range(len(level) + len(upright)))

    def root(at: int) -> int:
        while parent[at] != at:
            parent[at] = parent[parent[at]]
            at = parent[at]
        return at

    work = 0
    for at, rule in enumerate(upright, len(level)):
        first, last = bisect_left(level, (rule.start - _TOUCH,)), bisect_right(level, (rule.end + _TOUCH,))
        work += last - first
        if work > _MOST_CROSSINGS:
            return []
        for other in range(first, last):
            if level[other].start - _TOUCH <= rule.at <= level[other].end + _TOUCH:
                parent[root(other)] = root(at)
    groups: dict[int, tuple[list[Rule], list[Rule]]] = {}
    for at, rule in enumerate(level + upright):
        groups.setdefault(root(at), ([], []))[at >= len(level)].append(rule)
    return [group for group in groups.values() if group[0] and group[1] and len(group[0]) + len(group[1]) > 2]


class Boundaries:
    """The places of the rules of one direction."""

    def __init__(self, rules: list[Rule], low: float, high: float) -> None:
        self.at: list[float] = []
        self._pieces: list[list[Rule]] = []
        for rule in rules:
            if low < rule.at < high:
                if not self.at or rule.at - self.at[-1] > _DOUBLE_RULE:
                    self.at.append(rule.at)
                    self._pieces.append([])
                self._pieces[-1].append(rule)

    def covers(self, index: int, along: float) -> bool:
        for _, start, end in self._pieces[index]:  # noqa: SIM110 (a generator costs more than the test)
            if start - 1 <= along <= end + 1:
                return True
        return False

    def under(self, index: int, along: float) -> Rule | None:
        return next((rule for rule in self._pieces[index] if rule.start <= along <= rule.end), None)
