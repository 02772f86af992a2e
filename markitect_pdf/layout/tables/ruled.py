"""Grids of rules, and the phrases that belong to each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ...model.geometry import Box
from ..text import cues
from ..text.phrases import Phrase, by_y, make_rows
from .rules import Rule, grids

_BORDER = 4  # points from the grid's side within which a rule is its frame


def ruled_areas(
    phrases: list[Phrase], level: list[Rule], upright: list[Rule]
) -> Iterator[tuple[Box, list[Rule], list[Phrase]]]:
    """Each grid's box, upright rules and phrases, the widest first."""
    found = [(_box_of(*grid), *grid) for grid in grids(level, upright)]
    for box, floors, walls in sorted(found, key=lambda grid: grid[0][0] - grid[0][2]):
        inner = [rule for rule in walls if box[0] + _BORDER < rule.at < box[2] - _BORDER]
        is_diagram = max(rule.end - rule.start for rule in floors) < 0.8 * (box[2] - box[0])  # boxes joined by lines
        if inner and not is_diagram:
            yield box, walls, _without_notes(_within(phrases, box), inner) + _open_header(phrases, inner, box)


def _box_of(level: list[Rule], upright: list[Rule]) -> Box:
    xs = [x for rule in level for x in rule[1:]] + [rule.at for rule in upright]
    ys = [y for rule in upright for y in rule[1:]] + [rule.at for rule in level]
    return min(xs), min(ys), max(xs), max(ys)


def _within(phrases: list[Phrase], box: Box) -> list[Phrase]:
    level = phrases[bisect_left(phrases, box[1] + 2, key=by_y) : bisect_right(phrases, box[3] + 1, key=by_y)]
    return [phrase for phrase in level if box[0] < (phrase.x0 + phrase.x1) / 2 < box[2]]


def _without_notes(phrases: list[Phrase], inner: list[Rule]) -> list[Phrase]:
    """A frame often holds the caption and the notes as well, above and below the inner rules."""
    top, bottom = min(rule.start for rule in inner), max(rule.end for rule in inner)
    above, below = [p for p in phrases if p.y < top], [p for p in phrases if p.top > bottom]
    notes = set()
    for part in (above, below):
        rows = make_rows(part)
        if rows and (
            cues.CAPTION.match(rows[0][0].text) or (len(rows) == len(part) and sum(len(p.text) for p in part) > 100)
        ):
            notes.update(part)
    return [phrase for phrase in phrases if phrase not in notes]


def _open_header(phrases: list[Phrase], inner: list[Rule], box: Box) -> list[Phrase]:
    """A row just above the top rule with a phrase over nearly every column."""
    above = make_rows(_within(phrases, (box[0], box[1] - 30, box[2], box[1] - 1)))
    row = above[-1] if above else []
    walls = sorted({round(rule.at) for rule in inner})
    columns = {bisect_left(walls, p.x0) for p in row if bisect_left(walls, p.x0) == bisect_left(walls, p.x1)}
    fits = len(row) == len(columns) >= max(2, len(walls)) and box[1] - row[0].y < 1.5 * row[0].size
    return row if fits and not cues.CAPTION.match(row[0].text) else []
