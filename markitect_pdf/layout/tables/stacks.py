"""Candidates from stacks: three or more horizontal rules of one width, with cells between them.

That is how books and papers set tables. Finding them by their rules keeps them whole where the search for columns
would cut them, and where the long title of a section crosses their gaps.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from ...lexicon.labels import label_of
from ...model.geometry import Box
from ..text.phrases import Phrase, make_rows
from .candidate import LARGER, Candidate, Evidence, Rows, between_heights, is_list_item, within
from .rules import Rule
from .table import MOST_HEADER_LINES

_SAME_END = 4  # points between the ends of rules of one width
_SHORTEST = 60  # points
_MOST_WIDTHS = 20  # that start at about one place
_MOST_STACKS = 64
_DOUBLE_RULE = 8  # points: a wider band with no text lies between two tables
_WIDEST_GAP = 4.5  # between two baselines in a band
_PADDING = 3.0  # between a rule and the nearest baseline, at most
_TALLEST_TITLE = 3.2  # of a band that holds only the title of a section
_TALLEST_ROW = 40  # lines
_PROSE_WIDTH, _PROSE_INDENT, _MOST_PROSE = 0.75, 3, 0.25  # of the rules' width; at most; of a band's lines
_NEAR = 2.2  # from a rule to a line outside it that may be the table's too
_OFF_CENTRE = 4  # more white left than right of a line: it is no centred caption
_SMALLER = 0.9  # times the size of the cells: a note


class _Band(NamedTuple):
    box: Box
    rows: Rows


def stacks(phrases: list[Phrase], horizontal: list[Rule], vertical: list[Rule]) -> Iterator[Candidate]:
    for rules in _of_one_width(horizontal):
        left, right = rules[0].start - _SAME_END, rules[0].end + _SAME_END
        bands = [_band(phrases, (left, a.at, right, b.at)) for a, b in pairwise(rules)]
        sizes = sorted([row[0].size for band in bands for row in band.rows if len(row) > 1])
        size = sizes[len(sizes) // 2] if sizes else 0.0
        for reason, group in groupby(bands if sizes else [], partial(_why_no_band, size=size)):
            filled = [band for band in group if band.rows]
            if not reason and len(filled) > 1 and len(filled[0].rows) <= MOST_HEADER_LINES:
                _, top, _, bottom = box = left, filled[0].box[1], right, _unclosed_end(phrases, filled[-1], size)
                inside = within(phrases, box)
                if inside and not _why_open(phrases, inside, box, size):
                    down = [rule for rule in vertical if top < rule.end and rule.start < bottom]
                    yield Candidate(Evidence.STACK, box, rules, down, inside)


def _of_one_width(horizontal: list[Rule]) -> list[list[Rule]]:
    groups: list[list[Rule]] = []
    for rule in sorted([rule for rule in horizontal if rule.end - rule.start > _SHORTEST], key=lambda rule: rule[1:]):
        for group in groups[: -_MOST_WIDTHS - 1 : -1]:
            if rule.start - group[0].start < _SAME_END and abs(rule.end - group[0].end) < _SAME_END:
                group.append(rule)
                break
        else:
            groups.append([rule])
    return [sorted(group) for group in groups if len(group) > 2][:_MOST_STACKS]


def _band(phrases: list[Phrase], box: Box) -> _Band:
    left, top, right, bottom = box
    return _Band(
        box, make_rows([each for each in between_heights(phrases, top, bottom) if each.x1 > left and each.x0 < right])
    )


def _why_no_band(band: _Band, size: float) -> str | None:
    """Why the text between two rules is no part of a table whose cells have this size."""
    (left, top, right, bottom), rows = band
    if not rows:
        return "it is empty" if bottom - top > _DOUBLE_RULE else None
    if any(row[0].x0 < left - size or row[-1].x1 > right + size for row in rows):
        return "text crosses its side"
    if any(label_of(row[0].text) for row in rows):
        return "it holds a caption"
    if max(rows[0][0].y - top, bottom - rows[-1][0].y) > _PADDING * size:
        return "its text is far from a rule"
    if any(b[0].y - a[0].y > _WIDEST_GAP * size for a, b in pairwise(rows)):
        return "it has a wide gap"
    lone = [row[0] for row in rows if len(row) == 1]
    if any(phrase.size > LARGER * size for phrase in lone):
        return "it holds a heading"
    if len(lone) == len(rows):
        return "it holds only text" if bottom - top > _TALLEST_TITLE * size or lone[0].text.endswith(".") else None
    if len(rows) > _TALLEST_ROW and _is_drawn_by_columns(rows, (left + right) / 2):
        return "it holds columns of text"
    starts, width = left + _PROSE_INDENT * size, _PROSE_WIDTH * (right - left)
    if sum([row[0].x0 < starts and is_list_item(row) for row in rows]) > 1:
        return "it holds a list"
    prose = sum([phrase.x0 < starts and phrase.x1 - phrase.x0 > width for phrase in lone])
    return "it holds prose" if prose > _MOST_PROSE * len(rows) else None


def _is_drawn_by_columns(rows: Rows, middle: float) -> bool:
    drawn = sorted([phrase for row in rows for phrase in row], key=lambda phrase: phrase.order)
    return not any(b.x0 < rows[0][0].x1 and middle < a.x0 for a, b in pairwise(drawn))


def _unclosed_end(phrases: list[Phrase], band: _Band, size: float) -> float:
    """Where the table ends. A row with no rule under it may follow its last band, flush with its cells."""
    left, _, right, end = band.box
    starts = sorted({round(phrase.x0) for phrase in max(band.rows, key=len)})
    rows = _band(phrases, (left, end, right, end + _TALLEST_ROW * size)).rows
    for row in rows if rows and len(rows[0]) >= max(2, len(starts) - 1) else ():
        columns = [(bisect_right(starts, phrase.x0 + 1), bisect_right(starts, phrase.x1)) for phrase in row]
        is_flush = all(
            first == last > 0 and phrase.x0 - starts[first - 1] < 1
            for phrase, (first, last) in zip(row, columns, strict=True)
        )
        if row[0].y - end > _NEAR * size or not is_flush:
            break
        end = row[0].y
    return end


def _why_open(phrases: list[Phrase], inside: list[Phrase], box: Box, size: float) -> str | None:
    """Why the table may be more than what its rules hold. It is then left to be found by its gaps."""
    left, top, right, bottom = box
    orders = [phrase.order for phrase in inside]
    first, last = min(orders), max(orders)
    if sum([first <= phrase.order <= last for phrase in between_heights(phrases, top, bottom)]) > len(inside):
        return "text beside the rules was drawn in turn with its cells"
    above = _band(phrases, (left, top - _NEAR * size, right, top)).rows[-1:]
    below = _band(phrases, (left, bottom, right, bottom + _NEAR * size)).rows[:1]
    for row in above + below:
        has_cells = any(b.x0 - a.x1 > size for a, b in pairwise(row)) and not label_of(row[0].text)
        if has_cells and row[0].size > _SMALLER * size and row[-1].x1 < right:
            return "a line of cells stands just outside"
    for row in above:
        if (
            row[0].x0 + row[-1].x1 > left + right + _OFF_CENTRE * size
            and row[-1].x1 < right
            and size * _SMALLER < row[0].size
        ):
            return "a heading of some columns stands just above"
    return None
