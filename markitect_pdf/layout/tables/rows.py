"""Which lines of a table's body make one row.

Each line is measured against the row above it. Rules rank first, then amounts, which do not wrap, then the order of
drawing, since most writers finish a cell before they start the next, and last the spacing and the words.
"""

import re
from collections import Counter
from itertools import pairwise

from ...model.content import BOXES
from .habits import Habits, habits_of
from .ruling import Ruling
from .table import BESIDE, LOOSEST_WRAP, Area, Lines

_WRAP_PITCH = 1.5  # between the lines of one cell
_EMPTY_LINE = 1.7  # between baselines
_TIGHT = 0.88  # of the pitch of rows
_BETWEEN = 1.4  # times the pitch of a column: two of its lines that are closer have no row between them
NARROWEST_WRAP = 7  # a narrower column is full with any two words
_FLUSH = 1  # points
_LETTER = 0.5  # an average letter's width
_WORD = re.compile(r"[^\W\d]{2}|. [^\W\d]")  # and not a symbol
_OPEN_ENDS = ("-", "\xad", ",", "/", "&", " and", " of", " or", " the", " in", " to", " for", " with", " on", " from")


class _Step:
    """A line, measured against the row so far."""

    __slots__ = ("drop", "last", "line", "pairs", "row", "ruling", "stacked")

    def __init__(self, line: list[Area], above: list[Area], row: dict[int, Area], ruling: Ruling) -> None:
        self.line, self.ruling = line, ruling
        self.row = row  # the latest line of each column
        self.last = row[max(row)]
        self.drop = (line[0].y - above[0].y) / line[0].size
        self.pairs = [(row[area.column], area) for area in line if area.column in row]
        self.stacked = [area for upper, area in self.pairs if upper.amount and area.amount]

    @property
    def chained(self) -> bool:
        """Was some of it drawn right after the line above in its column?"""
        return any(area.follows(upper) for upper, area in self.pairs)

    @property
    def interleaved(self) -> bool:
        """Was some of it drawn before the row's last cell? A label that is centred on several rows is, by itself."""
        return any(area.order < self.last.order for area in self.line) and (self.chained or not self.pairs)

    @property
    def going_on(self) -> int:
        """In how many columns the words show that the text goes on."""
        return sum([goes_on(upper.text, area.text) for upper, area in self.pairs])

    @property
    def wrapped(self) -> int:
        """In how many columns its first word would not have fitted on the line above."""
        return sum([self._is_full(upper, area) for upper, area in self.pairs])

    def _is_full(self, upper: Area, area: Area) -> bool:
        width = self.ruling.extents.rights[upper.column_end - 1] - self.ruling.extents.lefts[upper.column]
        word = (len(area.text.partition(" ")[0]) + 1) * _LETTER * area.size
        return NARROWEST_WRAP * area.size < width < upper.x1 - upper.x0 + word and " " in upper.text

    @property
    def follows_title(self) -> bool:
        """Is the row so far only the title of a section, which a colon ends or its style sets off?"""
        upper = self.last
        return len(self.row) == 1 and (upper.text.endswith(":") or upper.style is not self.line[0].style)

    @property
    def is_indented_under_colon(self) -> bool:
        upper, first = self.last, self.line[0]
        return upper.text.endswith(":") and not first.column and first.x0 > upper.x0 + _LETTER * first.size


def goes_on(above: str, text: str) -> bool:
    if len(above) > 1 and above.endswith(_OPEN_ENDS):
        return True
    if text[0].islower() and _WORD.match(text):
        return " " in above or not above[0].islower()  # single small words are a column's values
    return text[0] in "(&" and above[0] != "("


def body_rows(lines: Lines, ruling: Ruling) -> tuple[Lines, list[Area]]:
    """The rows' cells, and the labels that stand between rows and so belong to several."""
    lines, labels = _without_labels(lines, ruling)
    bands = [ruling.band(line[0]) for line in lines]
    if len(set(bands)) == len(bands):
        return lines, labels
    habits = habits_of(lines, bands, bool(ruling.ruled_columns))
    groups: list[Lines] = []
    row: dict[int, Area] = {}
    for at, line in enumerate(lines):
        if not at or bands[at] != bands[at - 1] or _why_new_row(_Step(line, lines[at - 1], row, ruling), habits):
            groups.append([])
            row = {}
        groups[-1].append(line)
        for area in line:
            row[area.column] = area
    return [group[0] if len(group) == 1 else _cells(group) for group in groups], labels


def _cells(lines: Lines) -> list[Area]:
    cells: list[Area] = []
    for area in sorted([area for line in lines for area in line], key=lambda area: area.column):
        if cells and area.column < cells[-1].column_end:
            cells[-1].absorb(area)
        else:
            cells.append(area)
    return cells


def _without_labels(lines: Lines, ruling: Ruling) -> tuple[Lines, list[Area]]:
    """A line that stands between two rows, in columns that they leave empty, is centred on a group of rows."""
    fullest = Counter([area.column for line in lines for area in line]).most_common(1)[0][0]
    heights = [area.y for line in lines for area in line if area.column == fullest]
    pitches = sorted([b - a for a, b in pairwise(heights)]) or [0.0]
    reach = _BETWEEN * pitches[len(pitches) // 2]
    kept, labels = lines[:1], []
    for line, below in pairwise(lines[1:]):
        above = kept[-1]
        if below[0].y - above[0].y < reach and _is_clear_of(line, above + below) and _are_rows(above, below, ruling):
            labels += line
        else:
            kept.append(line)
    return kept + lines[1:][-1:], labels


def _is_clear_of(line: list[Area], others: list[Area]) -> bool:
    return not any(a.column < b.column_end and b.column < a.column_end for a in line for b in others)


def _are_rows(above: list[Area], below: list[Area], ruling: Ruling) -> bool:
    """Or are they the lines of a wrapped cell, on which the line between them is centred?"""
    step = _Step(below, above, {area.column: area for area in above}, ruling)
    is_ruled_off = ruling.band(above[0]) != ruling.band(below[0])
    return is_ruled_off or bool(step.stacked) or (len(step.pairs) > 1 and not step.chained)


def _why_new_row(step: _Step, habits: Habits) -> str | None:
    line, label = step.line, step.row.get(0)
    if step.stacked and not _may_stack(step):
        return "amounts stand under amounts"
    boxes = [area for upper, area in step.pairs if area.column and upper.text[:3] in BOXES and area.text[:3] in BOXES]
    if boxes and not (habits.ruled or line[0].column or step.going_on or line[0].text.startswith(BOXES)):
        return "a question has check boxes of its own"
    if step.drop > _EMPTY_LINE and label and not (line[0].column or goes_on(label.text, line[0].text)):
        return "a new label follows an empty line"
    if step.drop < BESIDE or (habits.by_rows and step.interleaved):
        return None
    if habits.by_cells and not step.chained:
        return "it was drawn after the row above was complete"
    if habits.by_cells and line[0].column:
        return None
    if (
        step.follows_title
        and not step.going_on
        and (len(line) > 1 or line[0].text.endswith(":") or step.is_indented_under_colon)
    ):
        return "it follows the title of a section"
    if step.last.amount and line[-1].text.endswith(":") and not line[-1].column:
        return "it is the title of a section"
    if habits.ruled:
        is_fresh = len(step.pairs) > max(1, step.wrapped) and not step.going_on
        return "several cells start anew" if is_fresh else None
    if habits.amounts_last:
        return "the entry above is complete" if step.last.amount or not line[0].column else None
    return _why_new_row_by_spacing(step, habits.row_pitch / line[0].size)


def _may_stack(step: _Step) -> bool:
    """A cell may hold an amount over its margin of error or another amount, and its text may wrap before a number."""
    upper, first = step.pairs[0]
    is_labelled = not goes_on(upper.text, first.text)
    plain = [area for area in step.stacked if is_labelled or area.text[0] not in "(["]
    if len(plain) != 1:
        return not plain
    return len(step.line) == 1 or (step.interleaved and step.going_on > 0)


def _why_new_row_by_spacing(step: _Step, row_pitch: float) -> str | None:
    line = step.line
    goes_on, is_tight = step.going_on == len(step.pairs), step.drop < _TIGHT * row_pitch
    if step.drop > (LOOSEST_WRAP if goes_on and step.drop * _TIGHT < row_pitch else _WRAP_PITCH):
        return "it stands too far below"
    if not step.pairs:
        return None if is_tight else "it shares no column with the row above"
    if len(step.row) == 1 < len(line):
        upper, area = step.pairs[0]
        is_one_text = not upper.column or abs(upper.x0 - area.x0) < _FLUSH
        return None if is_one_text and (goes_on or is_tight or step.wrapped) else "the text above is complete"
    if any(area.amount and area.column for area in line) and not (is_tight and goes_on):
        return "it has amounts of its own"
    if is_tight:
        return None
    if len(line) >= len(step.row) > 1:
        return None if goes_on and step.wrapped else "it is as full as the row above"
    if line[0].column:
        return None if len(line) == 1 or step.going_on or step.wrapped else "several cells start anew"
    return None if goes_on or (step.going_on and step.wrapped == len(step.pairs)) else "it has a label of its own"
