"""The formulas that stand on lines of their own: their rows, and their numbers. Lengths are in em."""

from typing import NamedTuple

from ...model.blocks import Reason
from ...model.content import ASCENT, DESCENT
from .atoms import SMALLER
from .bounds import bounds_of
from .inline import Spans
from .lines import Lines
from .numbers import number_in, without_number
from .placement import Extent, stands_apart
from .symbols import INFIX, RELATIONS
from .tokens import PROSE, Tokens

_FEW_WORDS, _MOST_WORDS = 3, 8  # outside its formulas, in a line of a display
_PROSE_TO_MATHS, _BESIDE_NUMBER = 1.5, 20  # characters of such words to each of the formulas', and in addition
_CELL_GAP, _COLUMN_GAP = 0.95, 5.0  # two of the first, or one of the second, part the cells of a table
# Between the ink of two rows: any two, two that are both centred, and two that are aligned.
_TIGHT, _CENTRED_GAP, _ALIGNED_GAP = 0.55, 1.0, 1.6
_STEP_RIGHT = 4.0  # by which a row may start beyond the end of those above it
_SAME_X = 0.12
_MOST_RELATIONS = 8
_MOST_ROWS = 100  # more than a page has room for


class _Row(NamedTuple):
    """A line that is all mathematics, or nearly."""

    runs: range  # without its number
    number: str
    extent: Extent


class Display(NamedTuple):
    runs: range  # with its number
    body: list[int]
    number: str
    reason: Reason


def displays(page: Lines, spans: dict[int, Spans]) -> list[Display]:
    """`spans` are those of the lines, by their places."""
    rows: dict[int, _Row] = {}
    groups: list[list[_Row]] = []
    for at, each in spans.items():
        if (not each.is_wrapped or at - 1 in rows) and (row := _row(at, each)):
            if at - 1 in rows and len(groups[-1]) < _MOST_ROWS and _goes_on(groups[-1], row, page):
                groups[-1].append(row)
            else:
                groups.append([row])
            rows[at] = row
    found: list[Display] = []
    for group in groups:
        extent, body = _extent(group), [at for row in group for at in row.runs]
        number, first, last = next((row.number for row in group if row.number), ""), extent.first, extent.last
        if not number:
            number, first, last = _number_beside(extent, page, found[-1].runs.stop if found else 0)
        if reason := "has an equation's number" if number else stands_apart(extent, page, rows.keys()):
            found.append(Display(range(page.lines[first].start, page.lines[last].end), body, number, reason))
    return found


def _extent(group: list[_Row]) -> Extent:
    first, last = group[0].extent, group[-1].extent
    x0, x1 = min([row.extent.x0 for row in group]), max([row.extent.x1 for row in group])
    return first._replace(last=last.last, x0=x0, x1=x1, bottom=last.bottom)


def _row(at: int, spans: Spans) -> _Row | None:
    tokens, line, page = spans.tokens, spans.tokens.line, spans.tokens.page
    ends = [0, *(end for span in spans.ranges for end in (span.start, span.stop)), len(tokens)]
    words = [each for a, b in zip(ends[::2], ends[1::2], strict=True) for each in tokens[a:b] if each.kind == PROSE]
    text = " ".join([each.text for each in words])
    if text.count(" ") >= _MOST_WORDS:
        return None
    place, number = without_number(page.runs, range(line.start, line.end), line.size)
    signs = sum([len(each.text) for span in spans.ranges for each in tokens[span.start : span.stop]])
    if len(text) > _PROSE_TO_MATHS * signs + _BESIDE_NUMBER * bool(number) or (not number and _has_cells(tokens)):
        return None
    runs = page.runs[place.start : place.stop]
    x0, x1, *_ = bounds_of(runs)
    top = min([run.y - ASCENT * run.size * (not tokens.faces[run.style].hangs) for run in runs])
    bottom = max([run.y + DESCENT * run.size for run in runs])
    opening = [each for each in tokens[: spans.ranges[0].start] if each.at in place]
    is_wordy = text.count(" ") >= _FEW_WORDS or any(each.text[0].isalnum() or each.text == "•" for each in opening)
    return _Row(place, number, Extent(at, at, x0, x1, top, bottom, line.size, is_wordy))


def _has_cells(tokens: Tokens) -> bool:
    """Are there wide gaps that no comma, word, relation or matrix explains?"""
    count, page = 0, tokens.page
    for at, gap in enumerate(tokens.gaps, tokens.line.start + 1):
        if gap > _CELL_GAP and not page.bound[at]:
            before, after = page.runs[at - 1].text.rstrip(" "), page.runs[at].text.lstrip(" ")
            has_sign = before[-1] in ",;:." or before[-1] in RELATIONS or after[0] in RELATIONS
            count += 2 if gap > _COLUMN_GAP else not (has_sign or _is_word(before) or _is_word(after))
    return count > 1


def _is_word(text: str) -> bool:
    return len(text) > 1 and text.isascii() and text[:2].isalpha() and text[:2].islower()


def _goes_on(group: list[_Row], row: _Row, page: Lines) -> bool:
    """Rows are one formula if they are close or aligned, unless each has a number."""
    own, above, whole = row.extent, group[-1].extent, _extent([group[0], group[-1]])
    gap = (own.top - above.bottom) / own.size
    is_under = abs(gap) < _ALIGNED_GAP and whole.x0 < own.x1 and own.x0 < whole.x1 + _STEP_RIGHT * own.size
    if not is_under or own.is_wordy or whole.is_wordy:
        return False
    opening = page.runs[row.runs.start].text.lstrip(" ")[0]
    if any(each.number for each in group) and (row.number or opening not in INFIX):
        return False
    if gap < _TIGHT or (opening in INFIX and opening not in "−-"):
        return True
    ours, theirs = ([each.extent.x0, *_relations(each, page)] for each in (row, group[-1]))
    is_centred = abs(own.x0 + own.x1 - above.x0 - above.x1) < _SAME_X * own.size
    is_aligned = any(abs(x - other) < _SAME_X * own.size for x in ours for other in theirs)
    return is_aligned and (gap < _CENTRED_GAP or not is_centred)


def _relations(row: _Row, page: Lines) -> list[float]:
    runs = [run for run in page.runs[row.runs.start : row.runs.stop] if run.size > SMALLER * row.extent.size]
    places = [(run, at) for run in runs for at, sign in enumerate(run.text) if sign in RELATIONS]
    return [run.edges()[at][0] for run, at in places[:_MOST_RELATIONS]]


def _number_beside(extent: Extent, page: Lines, taken: int) -> tuple[str, int, int]:
    """A number on a line of its own, drawn after the formula and right of it or before and left of it.

    With the first and last lines of both together. The runs before `taken` are another formula's.
    """
    for at in (extent.last + 1, extent.first - 1):
        for line in page.lines[at : at + 1]:
            is_level = extent.top - extent.size < line.y < extent.bottom + 2 * extent.size
            is_in_place = (line.x0 > (extent.x0 + extent.x1) / 2) == (at > extent.last) and line.start >= taken
            if is_level and is_in_place and (number := number_in(page.runs[line.start : line.end])):
                return number, min(extent.first, at), max(extent.last, at)
    return "", extent.first, extent.last
