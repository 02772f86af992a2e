"""Does a line of mathematics stand apart from the text, or is it the end of a paragraph, a cell or a label?

Lengths are in em.
"""

from collections.abc import Container
from itertools import pairwise
from typing import NamedTuple

from ...model.blocks import Reason
from .atoms import SMALLER
from .lines import Line, Lines

_FLUSH = 0.2
_OFF_CENTRE = 2.0  # by which its two margins differ, at most
_INDENT = 2.0  # a paragraph's is less
_NEIGHBOURS, _SEARCHED = 3, 16  # lines of text to each side, and the lines among which they are sought
_LINE_OF_TEXT = 10  # wide
_DEEP_INDENT = 5.0  # a list's is less
_SPACE, _FARTHEST = 0.7, 5.0  # between it and the baseline of the text
_SOLID, _SPACED = 1.2, 1.3  # the usual line pitch, and how many times that sets a line apart
_WIDEST_PITCH = 2.5
_TALLEST_TABLE = 25
_PROSE = 45  # characters in a run


class Extent(NamedTuple):
    first: int  # among the page's lines
    last: int
    x0: float
    x1: float
    top: float
    bottom: float
    size: float
    is_wordy: bool  # it starts with a word or a list's marker, or has several words


def stands_apart(extent: Extent, page: Lines, formulas: Container[int]) -> Reason | None:
    """`formulas` are the places of the lines that are no text."""
    first, last, x0, x1, top, bottom, size, is_wordy = extent
    if all(at in page.tagged for at in range(page.lines[first].start, page.lines[last].end)):
        return "tagged as a formula, on a line of its own"
    if _is_in_table(extent, page):
        return None
    above, below = _text_beside(extent, page, formulas, -1), _text_beside(extent, page, formulas, 1)
    if not (text := above + below):
        return None if is_wordy else "mathematics on a line of its own"
    if size < SMALLER * min([line.size for line in text]):
        return None
    left, right = min([line.x0 for line in text]), max([line.x1 for line in text])
    is_flush = any(abs(line.x0 - x0) < _FLUSH * size for line in text)
    is_centred = not is_flush and abs(x0 - left - (right - x1)) < _OFF_CENTRE * size
    if is_centred and (x0 - left > _INDENT * size or not is_wordy):
        return "centred in its column"
    if is_wordy:
        return None
    if is_flush:
        return "flush left, with space around it" if _is_spaced_out(extent, page, above, below) else None
    gap = min([top - line.y for line in above[:1]] + [line.y - bottom for line in below[:1]]) / size
    is_apart = x0 - left > _DEEP_INDENT * size or (x0 > left and gap > _SPACE)
    return "indented, with space around it" if is_apart and gap < _FARTHEST else None


def _is_in_table(extent: Extent, page: Lines) -> bool:
    """Is it between two rules of one length, with no line of text near it? In a frame there would be one."""
    first, last, x0, x1, top, bottom, size, _ = extent
    near = page.rules.between(top - _TALLEST_TABLE * size, bottom + _TALLEST_TABLE * size)
    spanning = [bar for bar in near if bar.x0 < (x0 + x1) / 2 < bar.x1 and bar.x1 - bar.x0 > x1 - x0 + size]
    above = next((bar for bar in reversed(spanning) if bar.y < top), None)
    below = next((bar for bar in spanning if bar.y > bottom), None)
    if not (above and below) or abs(above.x1 - below.x1) > size:
        return False
    lines = [
        line for line in page.lines[max(0, first - _NEIGHBOURS) : last + _NEIGHBOURS + 1] if above.y < line.y < below.y
    ]
    return not any(len(run.text) > _PROSE for line in lines for run in page.runs[line.start : line.end])


def _is_spaced_out(extent: Extent, page: Lines, above: list[Line], below: list[Line]) -> bool:
    """Is it further from the lines next to it than the lines of the text are from each other?"""
    pitches = [abs(a.y - b.y) for side in (above, below) for a, b in pairwise(side)]
    pitch = min([each for each in pitches if each < _WIDEST_PITCH * extent.size], default=_SOLID * extent.size)
    pairs = page.lines[max(0, extent.first - 1) : extent.first + 1], page.lines[extent.last : extent.last + 2]
    return not any(0 <= b.y - a.y < _SPACED * pitch for pair in pairs for a, b in pairwise(pair))


def _text_beside(extent: Extent, page: Lines, formulas: Container[int], step: int) -> list[Line]:
    """The nearest lines of text in the same column, before or after."""
    start = extent.last if step > 0 else extent.first
    found: list[Line] = []
    for at in range(start + step, min(max(start + _SEARCHED * step, -1), len(page.lines)), step):
        line = page.lines[at]
        is_in_column = line.x0 < extent.x1 and line.x1 > extent.x0 and step * (line.y - page.lines[start].y) > 0
        if is_in_column and at not in formulas and line.x1 - line.x0 > _LINE_OF_TEXT * line.size:
            found.append(line)
    return found[:_NEIGHBOURS]
