"""The formulas that stand on lines of their own: their rows, their numbers, and whether they stand apart from the text.

Lengths are in em.
"""

from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from ...model.content import ASCENT, DESCENT, Run
from ...model.decisions import CERTAIN, Decision, Reason, because, weigh
from ..text.phrases import CELL_GAP, Phrase
from .atoms import SMALLER, bounds_of
from .bars import Bars
from .inline import Stretches
from .stacks import number_in
from .symbols import INFIX, RELATIONS
from .tokens import PROSE, Token

_FEW_WORDS, _MOST_WORDS = 3, 8  # outside its formulas, in a line of a display
_PROSE_TO_MATHS, _BESIDE_NUMBER = 1.5, 20  # characters of such words to each of the formulas', and in addition
_COLUMN_GAP = 5.0  # it parts the cells of a table, as two narrower gaps do
_NUMBER_RUNS = 6  # at most
_GAP_BEFORE, _GAP_AFTER = 0.7, 2.25  # a number on the left is further off than the marker of a list item
# Between the ink of two rows: any two, two that are both centred, and two that are aligned.
_TIGHT, _CENTRED_GAP, _ALIGNED_GAP = 0.55, 1.0, 1.6
_STEP_RIGHT = 4.0  # by which a row may start beyond the end of those above it
_SAME_X = 0.12
_MOST_RELATIONS = 8
_MOST_ROWS = 100  # more than a page has room for

_FLUSH = 0.2
_OFF_CENTRE = 2.0  # by which its two margins differ, at most
_INDENT, _DEEP_INDENT = 2.0, 5.0  # a paragraph's is less than the first, and a list's than the second
_NEIGHBOURS, _SEARCHED = 3, 16  # lines of text to each side, and the lines among which they are sought
_LINE_OF_TEXT = 10  # wide
_SPACE, _FARTHEST = 0.7, 5.0  # between it and the baseline of the text
_SOLID, _SPACED = 1.2, 1.3  # the usual line pitch, and how many times that sets a line apart
_WIDEST_PITCH = 2.5
_TALLEST_TABLE = 25


class Displayed(Reason):
    NUMBERED = CERTAIN, "has an equation's number"
    TAGGED = CERTAIN, "is tagged as a formula, on a line of its own"
    CENTRED = 4, "is mathematics, centred in its column"
    WIDE_MARGINS = 3, "has wide margins on both sides"
    ALONE = 3, "is mathematics on a line of its own"
    FLUSH_AND_SPACED = 3, "is mathematics, flush left with space around it"
    INDENTED_AND_SPACED = 2, "is mathematics, indented with space around it"
    INDENTED = 1, "is indented"
    PAST_PARAGRAPH = 1, "is indented more than a paragraph"
    PAST_LIST = 1, "is mathematics, indented more than a list"
    USUALLY_INLINE = -2, "may be the end of a paragraph, a cell or a label"
    FAR_FROM_TEXT = -3, "is far from any text"
    WORDY = -6, "has words, or a list's marker"
    SMALL = -12, "is smaller than the text"
    IN_TABLE = -12, "is between the rules of a table"


class Equation(NamedTuple):
    """One line or more that are all mathematics, or nearly."""

    first: int  # with `last`, among the page's lines
    last: int
    runs: list[Run]  # without its number
    number: str
    x0: float
    x1: float
    top: float
    bottom: float
    size: float
    is_wordy: bool  # it starts with a word or a list's marker, or has several words


def displays(
    rows: dict[int, Equation], lines: list[Phrase], bars: Bars, tagged: set[Run]
) -> Iterator[tuple[Equation, Decision]]:
    """The rows that belong together, and whether they are displayed. `rows` are by the places of their lines."""
    groups: list[list[Equation]] = []
    for at, row in rows.items():
        if at - 1 in rows and len(groups[-1]) < _MOST_ROWS and _goes_on(groups[-1], row):
            groups[-1].append(row)
        else:
            groups.append([row])
    free = 0  # the first line that is no other formula's
    for group in groups:
        whole = _together(group)
        whole = whole if whole.number else _with_number_beside(whole, lines, free)
        if whole.number or tagged.issuperset(whole.runs):
            decision = because(Displayed.NUMBERED if whole.number else Displayed.TAGGED)
        else:
            decision = _stands_apart(whole, lines, rows, bars)
        free = whole.last + 1
        yield whole, decision


def _together(rows: list[Equation]) -> Equation:
    if len(rows) == 1:
        return rows[0]
    return rows[0]._replace(
        last=rows[-1].last,
        runs=[run for row in rows for run in row.runs],
        number=next((row.number for row in rows if row.number), ""),
        x0=min([row.x0 for row in rows]),
        x1=max([row.x1 for row in rows]),
        bottom=rows[-1].bottom,
    )


def as_equation(at: int, line: Phrase, maths: Stretches) -> Equation | None:
    """None if the line has too many words, or the gaps of a table's row."""
    tokens, spans, _, _ = maths
    words: list[str] = []
    done = spaces = 0
    for span in (*spans, range(len(tokens), 0)):
        for token in tokens[done : span.start]:
            if token.kind == PROSE:
                words.append(token.text)
                if (spaces := spaces + token.text.count(" ")) + len(words) > _MOST_WORDS:
                    return None
        done = span.stop
    text = " ".join(words)
    place, number = _without_number(line)
    signs = sum([len(each.text) for span in spans for each in tokens[span.start : span.stop]]) if text else 0
    if len(text) > _PROSE_TO_MATHS * signs + _BESIDE_NUMBER * bool(number) or (not number and _has_cells(tokens)):
        return None
    runs = line.runs[place.start : place.stop]
    x0, x1 = bounds_of(runs)[:2] if number else (line.x0, line.x1)
    top = min([each.run.y - (0 if each.font.hangs else ASCENT * each.run.size) for each in tokens])
    bottom = max([run.y + DESCENT * run.size for run in runs])
    opening = [each.text for each in tokens[: spans[0].start] if each.at in place]
    is_wordy = text.count(" ") >= _FEW_WORDS or any(each[0].isalnum() or each == "•" for each in opening)
    return Equation(at, at, runs, number, x0, x1, top, bottom, line.size, is_wordy)


def _without_number(line: Phrase) -> tuple[range, str]:
    """The places of the line's other runs, and its number."""
    runs, end = line.runs, len(line.runs)
    for at in range(max(1, end - _NUMBER_RUNS), end) if ")" in runs[-1].text else ():
        if runs[at].x0 - runs[at - 1].x1 > _GAP_BEFORE * line.size and (number := number_in(runs[at:])):
            return range(at), number
    for at in range(1, min(end, _NUMBER_RUNS + 1)) if "(" in runs[0].text else ():
        if runs[at].x0 - runs[at - 1].x1 > _GAP_AFTER * line.size and (number := number_in(runs[:at])):
            return range(at, end), number
    return range(end), ""


def _with_number_beside(equation: Equation, lines: list[Phrase], free: int) -> Equation:
    """A number on a line of its own is drawn after the formula and right of it, or before and left of it."""
    first, last, _, _, x0, x1, top, bottom, size, _ = equation
    for at in (last + 1, first - 1):
        if free <= at < len(lines) and len((line := lines[at]).runs) <= _NUMBER_RUNS:
            is_in_place = top - size < line.y < bottom + 2 * size and (line.x0 > (x0 + x1) / 2) == (at > last)
            if is_in_place and (number := number_in(line.runs)):
                return equation._replace(first=min(first, at), last=max(last, at), number=number)
    return equation


def _has_cells(tokens: list[Token]) -> bool:
    """Are there wide gaps that no comma, word, relation or matrix explains?"""
    count = 0
    for a, b in pairwise(tokens):
        if b.room > CELL_GAP and not b.tie:
            before, after = a.run.text.rstrip(" "), b.run.text.lstrip(" ")
            has_sign = before[-1] in ",;:." or before[-1] in RELATIONS or after[0] in RELATIONS
            count += 2 if b.room > _COLUMN_GAP else not (has_sign or _is_word(before) or _is_word(after))
    return count > 1


def _is_word(text: str) -> bool:
    return len(text) > 1 and text.isascii() and text[:2].isalpha() and text[:2].islower()


def _goes_on(group: list[Equation], row: Equation) -> bool:
    """Rows are one formula if they are close or aligned, unless each has a number."""
    first, above, size = group[0], group[-1], row.size
    gap = (row.top - above.bottom) / size
    is_under = min(first.x0, above.x0) < row.x1 and row.x0 < max(first.x1, above.x1) + _STEP_RIGHT * size
    if not is_under or abs(gap) >= _ALIGNED_GAP or row.is_wordy or first.is_wordy:
        return False
    opening = row.runs[0].text.lstrip(" ")[0]
    if any(each.number for each in group) and (row.number or opening not in INFIX):
        return False
    if gap < _TIGHT or (opening in INFIX and opening not in "−-"):
        return True
    if gap >= _CENTRED_GAP and abs(row.x0 + row.x1 - above.x0 - above.x1) < _SAME_X * size:
        return False
    theirs = _alignments(above)
    return any(abs(x - other) < _SAME_X * size for x in _alignments(row) for other in theirs)


def _alignments(row: Equation) -> list[float]:
    """Where it starts, and where its relations do."""
    runs = [run for run in row.runs if run.size > SMALLER * row.size]
    places = [(run, at) for run in runs for at, sign in enumerate(run.text) if sign in RELATIONS]
    return [row.x0, *[run.edges()[at][0] if at else run.x0 for run, at in places[:_MOST_RELATIONS]]]


def _stands_apart(equation: Equation, lines: list[Phrase], formulas: Container[int], bars: Bars) -> Decision:
    """`formulas` are the places of the lines that are no text."""
    _, _, _, _, x0, x1, top, bottom, size, is_wordy = equation
    above, below = _text_beside(equation, lines, formulas, -1), _text_beside(equation, lines, formulas, 1)
    measures: dict[Reason, object] = {
        Displayed.USUALLY_INLINE: True,
        Displayed.WORDY: is_wordy,
        Displayed.ALONE: not (text := above + below),
    }
    if text:
        left, right, *_ = bounds_of(text)
        is_flush = any(abs(line.x0 - x0) < _FLUSH * size for line in text)
        is_centred = not is_flush and abs(x0 - left - (right - x1)) < _OFF_CENTRE * size
        indent = 0.0 if is_flush else (x0 - left) / size
        gap = min([top - line.y for line in above[:1]] + [line.y - bottom for line in below[:1]]) / size
        measures |= {
            Displayed.SMALL: size < SMALLER * min([line.size for line in text]),
            Displayed.CENTRED: is_centred,
            Displayed.WIDE_MARGINS: is_centred and indent > _INDENT,
            Displayed.FLUSH_AND_SPACED: is_flush and _is_spaced_out(equation, lines, above, below),
            Displayed.INDENTED_AND_SPACED: indent > 0 and gap > _SPACE,
            Displayed.INDENTED: indent > 0,
            Displayed.PAST_PARAGRAPH: indent > _INDENT,
            Displayed.PAST_LIST: indent > _DEEP_INDENT,
            Displayed.FAR_FROM_TEXT: not is_flush and gap > _FARTHEST,
        }
    if (decision := weigh(measures)) and bars and _is_in_table(equation, lines, bars):
        return weigh(measures | {Displayed.IN_TABLE: True})
    return decision


def _is_in_table(equation: Equation, lines: list[Phrase], bars: Bars) -> bool:
    """Is it between two rules of one length, with no line of text near it? In a frame there would be one."""
    first, last, _, _, x0, x1, top, bottom, size, _ = equation
    near = bars.between(top - _TALLEST_TABLE * size, bottom + _TALLEST_TABLE * size)
    spanning = [bar for bar in near if bar.x1 - bar.x0 > x1 - x0 + size and bar.x0 < (x0 + x1) / 2 < bar.x1]
    above = next((bar for bar in reversed(spanning) if bar.y < top), None)
    below = next((bar for bar in spanning if bar.y > bottom), None)
    if not (above and below) or abs(above.x1 - below.x1) > size:
        return False
    inside = [
        each for each in lines[max(0, first - _NEIGHBOURS) : last + _NEIGHBOURS + 1] if above.y < each.y < below.y
    ]
    return not any(Phrase(run, 0).is_prose for line in inside for run in line.runs)


def _is_spaced_out(equation: Equation, lines: list[Phrase], above: list[Phrase], below: list[Phrase]) -> bool:
    """Is it further from the lines next to it than the lines of the text are from each other?"""
    pitches = [abs(a.y - b.y) for side in (above, below) for a, b in pairwise(side)]
    pitch = min([each for each in pitches if each < _WIDEST_PITCH * equation.size], default=_SOLID * equation.size)
    pairs = lines[max(0, equation.first - 1) : equation.first + 1], lines[equation.last : equation.last + 2]
    return not any(0 <= b.y - a.y < _SPACED * pitch for pair in pairs for a, b in pairwise(pair))


def _text_beside(equation: Equation, lines: list[Phrase], formulas: Container[int], step: int) -> list[Phrase]:
    """The nearest lines of text in the same column, before or after."""
    start = equation.last if step > 0 else equation.first
    found: list[Phrase] = []
    for at in range(start + step, min(max(start + _SEARCHED * step, -1), len(lines)), step):
        line = lines[at]
        is_in_column = line.x0 < equation.x1 and line.x1 > equation.x0 and step * (line.y - lines[start].y) > 0
        if is_in_column and at not in formulas and line.x1 - line.x0 > _LINE_OF_TEXT * line.size:
            found.append(line)
            if len(found) == _NEIGHBOURS:
                break
    return found
