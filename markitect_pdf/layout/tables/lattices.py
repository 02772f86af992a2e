"""One lattice is not always one table. A note without borders may part two halves, and a frame may hold several."""

from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from ...lexicon.amounts import is_amount, is_year
from ...lexicon.labels import label_of
from ..text.phrases import Phrase, between_baselines, is_bold, rows_across
from .rules import SAME_END, Rule
from .table import LARGER, Rows, are_headings, is_note

_PADDING = 1.0  # of white over and under the text of a row, at most
_MOST_NOTE_LINES = 4
_FEWEST_ROWS = 3  # with the same rules show a table of its own, and no lines of a form
_MOST_RULES = 20_000  # horizontal times vertical ones, among which tables are told apart

_Places = frozenset[float]  # of the inner vertical rules of a band


class Lattice(NamedTuple):
    across: list[Rule]
    down: list[Rule]

    @property
    def top(self) -> float:
        return self.across[0].at

    @property
    def bottom(self) -> float:
        return self.across[-1].at

    @property
    def sides(self) -> tuple[float, float]:
        return min([rule.start for rule in self.across]), max([rule.end for rule in self.across])

    def inner(self, em: float) -> list[Rule]:
        left, right = self.sides
        return [rule for rule in self.down if left + SAME_END * em < rule.at < right - SAME_END * em]

    def rows(self, phrases: list[Phrase], top: float, bottom: float) -> Rows:
        """The lines between two heights, as far as they reach between its sides."""
        return rows_across(between_baselines(phrases, top, bottom), *self.sides)


def of_tables(lattices: list[Lattice], phrases: list[Phrase], em: float) -> list[Lattice]:
    """One for each table. `phrases` are sorted by baseline."""
    whole: list[Lattice] = []
    for each in sorted(lattices):
        if whole and _goes_on(whole[-1], each, phrases, em):
            whole[-1] = Lattice(whole[-1].across + each.across, sorted(whole[-1].down + each.down))
        else:
            whole.append(each)
    return [part for each in whole for part in _parts(each, phrases, em)]


def _goes_on(upper: Lattice, lower: Lattice, phrases: list[Phrase], em: float) -> bool:
    """They have the same columns, a note fills the room between them as a row would, and no new header follows."""
    if not 0 < lower.top - upper.bottom < 2 * _MOST_NOTE_LINES * em:
        return False
    note = upper.rows(phrases, upper.bottom, lower.top)
    if not 0 < len(note) <= _MOST_NOTE_LINES or label_of(note[0][0].text) or note[0][0].size > LARGER * em:
        return False
    if max(note[0][0].top - upper.bottom, lower.top - note[-1][0].box[3]) > _PADDING * em:
        return False
    own, other = ([*each.sides, *[rule.at for rule in each.inner(em)]] for each in (upper, lower))
    if not all(any(abs(x - y) < SAME_END * em for y in b) for a, b in ((own, other), (other, own)) for x in a):
        return False
    header, rows = upper.rows(phrases, upper.top, upper.bottom), lower.rows(phrases, lower.top, lower.bottom)
    if not (header and rows) or is_bold(rows[0]):
        return False
    end = next((rule.at for rule in lower.across if rule.at > rows[0][0].y), lower.bottom)
    has_amounts = any(is_amount(each.text) and not is_year(each.text) for row in rows for each in row if each.y < end)
    if are_headings(header[0]) and (is_bold(header[0]) or has_amounts):
        return True
    return has_amounts and is_note(" ".join([each.text for row in note for each in row]))  # the header is overleaf


def _parts(lattice: Lattice, phrases: list[Phrase], em: float) -> list[Lattice]:
    """It is cut at rows of full width, if the columns under them do not fit those above."""
    heights = sorted({rule.at for rule in lattice.across})
    if len(heights) < 2 * _FEWEST_ROWS or len(heights) * len(lattice.down) > _MOST_RULES:
        return [lattice]
    inner = lattice.inner(em)
    if all(rule.start < heights[1] and heights[-2] < rule.end for rule in inner):
        return [lattice]
    bands = [
        (top, bottom, frozenset([rule.at for rule in inner if rule.start < (top + bottom) / 2 < rule.end]))
        for top, bottom in pairwise(heights)
        if bottom - top > SAME_END * em
    ]
    groups = [list(group) for _, group in groupby(bands, lambda band: not band[2])]
    cuts = []
    for above, wide, below in zip(groups, groups[1:], groups[2:], strict=False):
        if not wide[0][2] and _differ([band[2] for band in above], [band[2] for band in below], em):
            top, bottom, _ = wide[-1]
            text = " ".join([each.text for row in lattice.rows(phrases, top, bottom) for each in row])
            cuts.append(top if text and not is_note(text) else bottom)  # a title belongs to what follows
    return (
        [_between(lattice, *ends, em) for ends in pairwise([lattice.top, *cuts, lattice.bottom])] if cuts else [lattice]
    )


def _differ(above: list[_Places], below: list[_Places], em: float) -> bool:
    """Each side has a rule that the other lacks, and one side is plainly a table."""
    upper, lower = frozenset().union(*above), frozenset().union(*below)
    return max([*Counter(above).values(), *Counter(below).values()]) >= _FEWEST_ROWS and all(
        any(all(abs(x - y) > SAME_END * em for y in b) for x in a) for a, b in ((upper, lower), (lower, upper))
    )


def _between(lattice: Lattice, top: float, bottom: float, em: float) -> Lattice:
    cut = [Rule(at, max(start, top), min(end, bottom)) for at, start, end in lattice.down]
    across = [rule for rule in lattice.across if top <= rule.at <= bottom]
    return Lattice(across, [rule for rule in cut if rule.end - rule.start > SAME_END * em])
