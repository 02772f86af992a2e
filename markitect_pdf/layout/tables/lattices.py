"""Candidates from lattices: horizontal and vertical rules that touch."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ...lexicon.labels import label_of
from ...model.geometry import Box
from ..text.phrases import Phrase, by_y, make_rows
from .candidate import Candidate, Evidence, within
from .rules import TOUCH, Rule

_BORDER = 4  # points from the lattice's side within which a rule is its frame
_FULL_RULE = 0.8  # of its width: boxes that are joined by lines have no rule so long
_HEADER_REACH = 1.5  # from an open header's baseline to the top rule
_HEADER_ROOM = 30  # points above it in which one is sought
_MOST_CROSSINGS = 200_000


def lattices(phrases: list[Phrase], horizontal: list[Rule], vertical: list[Rule]) -> Iterator[Candidate]:
    for across, down in _touching(horizontal, vertical) if horizontal and vertical else ():
        xs = [x for rule in across for x in rule[1:]] + [rule.at for rule in down]
        ys = [y for rule in down for y in rule[1:]] + [rule.at for rule in across]
        left, _, right, _ = box = min(xs), min(ys), max(xs), max(ys)
        inner = [rule for rule in down if left + _BORDER < rule.at < right - _BORDER]
        if inner and max(rule.end - rule.start for rule in across) >= _FULL_RULE * (right - left):
            inside = _open_header(phrases, inner, box) + _without_form_head(within(phrases, box), inner)
            evidence = Evidence.FRAME if len(inner) < len(down) else Evidence.LATTICE
            yield Candidate(evidence, box, across, down, sorted(inside, key=by_y))


def _touching(horizontal: list[Rule], vertical: list[Rule]) -> list[tuple[list[Rule], list[Rule]]]:
    """The sets of three or more rules that touch."""
    parent = list(range(len(horizontal) + len(vertical)))

    def root(at: int) -> int:
        while parent[at] != at:
            parent[at] = parent[parent[at]]
            at = parent[at]
        return at

    work = 0
    for at, rule in enumerate(vertical, len(horizontal)):
        first, last = bisect_left(horizontal, (rule.start - TOUCH,)), bisect_right(horizontal, (rule.end + TOUCH,))
        work += last - first
        if work > _MOST_CROSSINGS:
            return []
        for other in range(first, last):
            if horizontal[other].start - TOUCH <= rule.at <= horizontal[other].end + TOUCH:
                parent[root(other)] = at  # which is still a root
    groups: dict[int, tuple[list[Rule], list[Rule]]] = {}
    for at, rule in enumerate(horizontal + vertical):
        groups.setdefault(root(at), ([], []))[at >= len(horizontal)].append(rule)
    return [(across, down) for across, down in groups.values() if len(across) + len(down) > 2]


def _without_form_head(phrases: list[Phrase], inner: list[Rule]) -> list[Phrase]:
    """A form's frame holds other text too. What stands above the inner rules is such, if a title closes it."""
    top = min(rule.start for rule in inner)
    rows = make_rows([phrase for phrase in phrases if phrase.y < top])
    is_head = any(len(row) > 1 for row in rows) and len(rows[-1]) == 1
    return [phrase for phrase in phrases if phrase.y >= top] if is_head else phrases


def _open_header(phrases: list[Phrase], inner: list[Rule], box: Box) -> list[Phrase]:
    """A line just above the top rule with a phrase over nearly every column."""
    above = make_rows(within(phrases, (box[0], box[1] - _HEADER_ROOM, box[2], box[1] - 1)))
    row = above[-1] if above else []
    edges = sorted({round(rule.at) for rule in inner})
    columns = {bisect_left(edges, p.x0) for p in row if bisect_left(edges, p.x0) == bisect_left(edges, p.x1)}
    fits = len(row) == len(columns) >= max(2, len(edges)) and box[1] - row[0].y < _HEADER_REACH * row[0].size
    return row if fits and not label_of(row[0].text) else []
