"""A page's rules as long level and upright lines, and the grids that they form."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from ...model.geometry import Box, contains

_SAME_LINE = 1.5  # points across
_TOUCH = 3.0  # points along
_DOUBLE_RULE = 3.5  # points: lines closer than this are one boundary
_WHITE = 0xFFFFFF
_MOST_CROSSINGS = 200_000


class Rule(NamedTuple):
    at: float
    start: float
    end: float


def merged(rules: list[Rule]) -> list[Rule]:
    """Join the pieces of one line. The result is sorted by `at`."""
    lines: list[list[Rule]] = []
    for rule in sorted(rules):
        if lines and rule.at - lines[-1][0].at <= _SAME_LINE:
            lines[-1].append(rule)
        else:
            lines.append([rule])
    found: list[Rule] = []
    for pieces in lines:
        pieces.sort(key=lambda rule: rule.start)
        at, start, end = pieces[0]
        for piece in pieces:
            if piece.start > end + _TOUCH:
                found.append(Rule(at, start, end))
                at, start, end = piece
            elif piece.end > end:
                end = piece.end
        found.append(Rule(at, start, end))
    return sorted(found)


def lines_of(boxes: list[Box]) -> tuple[list[Rule], list[Rule]]:
    level = [Rule((y0 + y1) / 2, x0, x1) for x0, y0, x1, y1 in boxes if x1 - x0 > y1 - y0]
    upright = [Rule((x0 + x1) / 2, y0, y1) for x0, y0, x1, y1 in boxes if x1 - x0 <= y1 - y0]
    return merged(level), merged(upright)


def shading_edges(fills: list[tuple[Box, int]]) -> list[Box]:
    """The sides of shaded cells and stripes. Writers shade each line inside a cell again: those do not count."""
    sides: dict[tuple[Box, int], int] = {}
    recent: list[tuple[Box, int]] = []
    for box, color in fills:
        if color == _WHITE or any(color == outer_color and contains(outer, box, 0.5) for outer, outer_color in recent):
            continue
        recent = [(box, color), *recent[:11]]
        x0, y0, x1, y1 = map(round, box)
        for side in ((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)):
            sides[side, color] = sides.get((side, color), 0) + 1
    return [side for (side, _), count in sides.items() if count == 1]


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
        return any(rule.start - 1 <= along <= rule.end + 1 for rule in self._pieces[index])

    def under(self, index: int, along: float) -> Rule | None:
        return next((rule for rule in self._pieces[index] if rule.start <= along <= rule.end), None)
