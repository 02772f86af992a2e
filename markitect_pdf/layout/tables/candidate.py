"""Text that may be a table, and how captions and notes are taken off it."""

from bisect import bisect_left, bisect_right
from enum import Enum
from typing import NamedTuple

from ...lexicon.labels import label_of
from ...lexicon.numbers import BULLETS
from ...model.geometry import Box
from ..text.phrases import Phrase, by_y, make_rows
from .rules import Rule

LARGER = 1.15  # times the size of the cells: a heading
_LONGEST_TITLE = 100  # characters that span a table, and are still its own
_FLUSH = 1  # points
_BELOW_TOP, _BELOW_BOTTOM = 2, 1  # points by which the baselines inside a box lie below its edges

Rows = list[list[Phrase]]
Gaps = list[tuple[float, float]]  # between the cells of a line


class Evidence(Enum):
    """What made a candidate."""

    TAGS = "the author's tags"
    FRAME = "a frame with rules inside"
    LATTICE = "rules that cross"
    STACK = "horizontal rules of one width"
    GAPS = "gaps that line up"


class Candidate(NamedTuple):
    evidence: Evidence
    box: Box
    horizontal: list[Rule]
    vertical: list[Rule]
    phrases: list[Phrase]


def between_heights(phrases: list[Phrase], top: float, bottom: float) -> list[Phrase]:
    """`phrases` are sorted by baseline."""
    first = bisect_left(phrases, top + _BELOW_TOP, key=by_y)
    return phrases[first : bisect_right(phrases, bottom + _BELOW_BOTTOM, first, key=by_y)]


def within(phrases: list[Phrase], box: Box) -> list[Phrase]:
    left, top, right, bottom = box
    return [phrase for phrase in between_heights(phrases, top, bottom) if left < (phrase.x0 + phrase.x1) / 2 < right]


def is_list_item(row: list[Phrase]) -> bool:
    """A bullet and its text, with no other cell beside them."""
    return row[0].text[0] in BULLETS and len(row) <= 1 + (len(row[0].text) == 1)


def is_note(text: str) -> bool:
    """Is text that spans a table its caption or a note, rather than a title or a section's?"""
    return bool(label_of(text)) or len(text) > _LONGEST_TITLE or (text.endswith(".") and text.count(" ") > 2)


def without_notes(phrases: list[Phrase], vertical: list[Rule]) -> list[Phrase]:
    """A frame often holds the caption and the notes as well, above and below the lines that are divided."""
    rows = make_rows(phrases)
    left, right = min([row[0].x0 for row in rows]), max([row[-1].x1 for row in rows])
    inner = [rule for rule in vertical if left < rule.at < right]

    def is_divided(row: list[Phrase]) -> bool:
        has_cells = len(row) > 1 and not label_of(row[0].text)
        return has_cells or any(rule.start < row[0].middle < rule.end for rule in inner)

    first = next((at for at, row in enumerate(rows) if is_divided(row)), 0)
    last = next((at for at in reversed(range(len(rows))) if is_divided(rows[at])), len(rows) - 1)
    last_cell = rows[last][-1]

    def may_be_note(row: list[Phrase]) -> bool:
        """The last cells may wrap. With no vertical rule, a note starts at the left and runs across the columns."""
        if any(abs(row[0].x0 - cell.x0) < _FLUSH for cell in rows[last][1:]):
            return False
        return bool(inner) or row[0].x0 < last_cell.x0 - last_cell.size < row[-1].x1

    ends = (at for at in range(last + 1, len(rows)) if may_be_note(rows[at]))
    notes: set[Phrase] = set()
    for part in (rows[:first], rows[next(ends, len(rows)) :]):
        own = [phrase for row in part for phrase in row]
        if own and (is_note(" ".join([phrase.text for phrase in own])) or own[0].size > LARGER * last_cell.size):
            notes.update(own)
    return [phrase for phrase in phrases if phrase not in notes]
