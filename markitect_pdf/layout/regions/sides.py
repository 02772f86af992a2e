"""What are the two sides of a white strip: columns or cards, read one after the other, or rows that are read across?

Rows are those of a table, of labels with their values, or of a list of contents. Geometry and words decide on a page
that is drawn line by line, as a scan is read; any other order of drawing is more evidence. Lengths are in em.
"""

from bisect import bisect_left
from itertools import pairwise
from math import inf
from operator import attrgetter
from typing import NamedTuple

from ...lexicon.amounts import YEAR, is_amount, is_year
from ...lexicon.numbers import BULLETS, LEADER, is_marker
from ...lexicon.sentences import continues, has_no_case, has_word
from ...model.content import BOXES
from ...model.decisions import CERTAIN, NO, Decision, Reason, because, weigh
from ..text.phrases import PROSE, WRAP_PITCH, Phrase, between_baselines, by_y, is_bold, make_rows
from .gutters import LEVEL, MARKER, NARROW_COLUMN, is_text

LINE_PITCH = 1.9  # between the baselines of running text, at most
_CARD_PITCH, _STACK_PITCH = 1.65, 2.3  # the same in an address, and in a list
_TYPED_IN = 0.4  # between the baselines of a form's label and of its answer, at most
_NARROW_GUTTER = 0.7
_CLIMB = 0.6  # by which drawing goes back up the page: more than within a row
_MOST, _THIRD = 0.6, 1 / 3  # of a side's lines
_RUNNING = 0.4  # of the lines of running text show that their sentence goes on, at least
_FULL, _ONE_MEASURE = 0.8, 0.05  # of a column's width: a line that wraps, and by which the columns of a page differ
HEADING = 1.15  # times the size of the text
_FEW_LINES, _MANY_LINES = 3, 6  # which the cells of a table may have too, and which a card has at most
_LINES_TO_A_TURN = 4  # a header, a footer or a float may be drawn apart from the rest of its side
_TURNS_TO_A_CLIMB = 12  # at most, in a table whose cells wrap
_LONG_TABLE = 9  # rows: more than the addresses of a letter's head have
_DATED_ROWS = 2  # so few at the right are an entry's place and date

Rows = list[list[Phrase]]
by_order = attrgetter("order")


class Sides(Reason):
    PLAIN_COLUMNS = CERTAIN, "each side has lines of prose, and was drawn in one go"
    PLAIN_ROWS = -CERTAIN, "they are one row, or short cells row by row"
    MARKERS = -CERTAIN, "one side has only the markers of the other's items"
    ABREAST = -10, "they stand on the same lines"
    TEXT = 3, "each side has lines of text"
    FILLED = 4, "close lines of text fill each side"
    ONE_MEASURE = 5, "the lines of both sides wrap at one width"
    RUNS_ON = 7, "sentences run on down each side"
    OWN_BASELINES = 5, "the sides share few baselines"
    HEADINGS = 5, "one side has headings of its own"
    STACKS = 4, "each side is a stack of lines"
    NO_TABLE = 11, "they are stacks of lines that make no table"
    LISTS = 8, "each side has a list"
    CARDS = 7, "they are short blocks, as addresses and cards are"
    BESIDE_VALUES = 8, "text stands beside labels with their values"
    VALUES = -12, "the right side has the values, pages or dates of the left"
    AMOUNTS = -6, "several lines at the right open with an amount, each level with a label"
    FILLED_IN = -26, "the right side has short answers in a font of their own, each on the line of a label"
    SIDE_HEADINGS = -14, "the left side has the headings of the right"
    CELLS = -2, "one side has cells of its own"
    NO_WORDS = -4, "one side has no words"
    NARROW = -5, "the strip is no wider than a loose line's space"
    DRAWN_APART = 6, "each side was drawn in one go"
    TEXT_DRAWN_APART = 5, "each side has text, and was drawn in one go"
    DRAWN_IN_TURNS = -2, "the sides were drawn in turns"
    DRAWN_BY_CELLS = -14, "they were drawn cell by cell"


class _Side(NamedTuple):
    rows: Rows
    lines: list[Phrase]  # the widest phrase of each row
    measure: float  # the width of its full lines
    # So many of its lines:
    worded: int
    wide: int  # worded too
    close: int  # to the next
    wrapped: int  # close and full
    running: int  # close, and in mid-sentence
    is_stack: bool


class _Drawing(NamedTuple):
    """Lines that are painted across both sides are none of these."""

    apart: bool
    in_turns: bool = False
    by_cells: bool = False


def are_columns(left: list[Phrase], right: list[Phrase], is_no_table: bool = False) -> Decision:
    """Each side is sorted by baseline. `is_no_table` if they have been tried as one, so that less will do."""
    if left[-1].y - left[0].y < left[0].size / 2 and right[-1].y - right[0].y < right[0].size / 2:
        return because(Sides.PLAIN_ROWS)
    if _are_markers(left) or _are_markers(right):
        return because(Sides.MARKERS)
    drawn, prose = _drawing(left, right), min(_wider(left, PROSE), _wider(right, PROSE))
    if drawn.apart and prose > 1:
        return because(Sides.PLAIN_COLUMNS)
    shared = _shared_baselines(left, right) if len(left) < len(right) else _shared_baselines(right, left)
    in_step = shared >= _MOST
    if (in_step or drawn.by_cells) and not is_no_table and _are_cells(left, right, drawn):
        return because(Sides.PLAIN_ROWS)
    both = first, second = _side(left), _side(right)
    fewer, more = both if len(first.rows) < len(second.rows) else (second, first)
    wide, stacks = min(first.wide, second.wide), first.is_stack and second.is_stack
    if is_no_table and not stacks:
        return NO
    gap = min([each.x0 for each in right]) - max([each.x1 for each in left])
    is_index = len(fewer.rows) >= _MANY_LINES and all(side.worded > _MOST * len(side.rows) for side in both)
    filled = all(min(side.wide, side.close + 1) >= max(_FEW_LINES, _MOST * len(side.rows)) for side in both)
    wraps = all(side.wrapped >= max(2, _THIRD * len(side.rows)) for side in both)
    return weigh(
        {
            Sides.ABREAST: True,
            Sides.TEXT: wide > 1,
            Sides.FILLED: filled,
            Sides.ONE_MEASURE: wraps and abs(first.measure - second.measure) < _ONE_MEASURE * first.measure,
            Sides.RUNS_ON: all(side.running >= max(2, _RUNNING * len(side.rows)) for side in both),
            Sides.OWN_BASELINES: not in_step and len(more.rows) > 2 and not _is_centred(fewer.lines, more.lines),
            Sides.HEADINGS: _has_heading(first) or _has_heading(second),
            Sides.STACKS: stacks,
            Sides.NO_TABLE: is_no_table and not any(side.rows[0][0].runs[0].style.mono for side in both),
            Sides.LISTS: all(any(row[0].text[0] in BULLETS for row in side.rows) for side in both),
            Sides.CARDS: all(map(_is_card, both)) and (wide > 1 or 2 * gap > max(first.measure, second.measure)),
            Sides.BESIDE_VALUES: first.worded == len(left) > 1 and _are_labelled_values(second.rows, shared == 1),
            Sides.VALUES: _are_values(first.rows, second.rows, in_step or is_no_table),
            Sides.AMOUNTS: _open_with_amounts(first.rows, second.rows),
            Sides.FILLED_IN: not first.running and _are_filled_in(left, right),
            Sides.SIDE_HEADINGS: _are_side_headings(first.lines, second.lines),
            Sides.CELLS: _has_cells(first) or _has_cells(second),
            Sides.NO_WORDS: in_step and any(2 * side.worded < len(side.rows) for side in both),
            Sides.NARROW: in_step and gap < _NARROW_GUTTER * fewer.lines[0].size,
            Sides.DRAWN_APART: drawn.apart,
            Sides.TEXT_DRAWN_APART: drawn.apart and (wide > 1 or (wide and more.wide > _FEW_LINES) or is_index),
            Sides.DRAWN_IN_TURNS: drawn.in_turns and not is_no_table,
            Sides.DRAWN_BY_CELLS: drawn.by_cells and not is_no_table,
        }
    )


def is_plain_table(band: list[Phrase], middle: float) -> bool:
    """No text on one side of the strip, and many rows across it: the usual case, which need not be weighed."""
    texts = [each.x0 > middle for each in band if each.x1 - each.x0 > NARROW_COLUMN * each.size]
    if 1 < sum(texts) < len(texts) - 1:
        return False
    drawn = pairwise(sorted(band, key=by_order))
    rows = [a for a, b in drawn if a.x0 < middle < b.x0 and (a.y == b.y or a.y - b.y > _CLIMB * a.size)]
    return len(rows) > _LONG_TABLE


def _are_markers(side: list[Phrase]) -> bool:
    return all(each.x1 - each.x0 < MARKER * each.size and (each.text in BULLETS or each.text in BOXES) for each in side)


def _drawing(left: list[Phrase], right: list[Phrase]) -> _Drawing:
    """A turn is a change of sides, and a climb is one that goes back up the page. Cells start abreast."""
    on_left, fewest = set(left), min(len(left), len(right))
    drawn = sorted(left + right, key=by_order)
    turns = [(a, b) for a, b in pairwise(drawn) if (a in on_left) is not (b in on_left)]
    climbs = sum([a.y - b.y > _CLIMB * max(a.size, b.size) for a, b in turns if a.y > b.y])
    if len(turns) < max(_FEW_LINES if fewest > 1 else 2, fewest // _LINES_TO_A_TURN):
        return _Drawing(climbs > 0 or fewest > _FEW_LINES)
    starts = [drawn[0], *[b for _, b in turns]] if _TURNS_TO_A_CLIMB * climbs >= len(turns) else []
    abreast = sum([a in on_left and abs(a.y - b.y) < a.size for a, b in pairwise(starts)])
    return _Drawing(False, climbs > 1, abreast >= _THIRD * len(starts) > 0)


def _shared_baselines(fewer: list[Phrase], more: list[Phrase]) -> float:
    baselines = [*[each.y for each in more], inf]
    nearest = [baselines[bisect_left(baselines, each.y - LEVEL * each.size)] for each in fewer]
    return sum([y - each.y < LEVEL * each.size for each, y in zip(fewer, nearest, strict=True)]) / len(fewer)


def _wider(side: list[Phrase], width: float) -> int:
    return len([each for each in side if each.x1 - each.x0 > width * each.size])


def _are_cells(left: list[Phrase], right: list[Phrase], drawn: _Drawing) -> bool:
    """One side has no text, and is neither an index nor as long as a card. That settles most tables early."""
    if 1 < _wider(left, MARKER) <= len(left) <= _MANY_LINES and _FEW_LINES <= len(right) <= 2 * _MANY_LINES:
        return False
    wide = min(_wider(left, NARROW_COLUMN), _wider(right, NARROW_COLUMN))
    return (not wide and min(len(left), len(right)) < _MANY_LINES) if drawn.apart else wide < 2


def _side(phrases: list[Phrase]) -> _Side:
    rows = make_rows(phrases)
    lines = [max(row, key=lambda each: each.x1 - each.x0) if len(row) > 1 else row[0] for row in rows]
    measure = sorted([line.x1 - line.x0 for line in lines])[len(lines) * 3 // 4]
    stacked = close = wrapped = running = 0
    for line, below in pairwise(lines):
        pitch = (below.y - line.y) / max(line.size, below.size)
        stacked += pitch < _STACK_PITCH
        if pitch < LINE_PITCH:
            close += 1
            wrapped += line.x1 - line.x0 >= max(NARROW_COLUMN * line.size, _FULL * measure)
            running += line.text.count(" ") > 1 and continues(line.text, below.text)
    worded = [line for line in lines if line.is_anchor or has_word(line.text)]
    is_stack = stacked > 0 and 2 * stacked >= len(rows) - 1 and 2 * len(worded) >= len(rows)
    return _Side(rows, lines, measure, len(worded), _wider(worded, NARROW_COLUMN), close, wrapped, running, is_stack)


def _is_centred(fewer: list[Phrase], more: list[Phrase]) -> bool:
    """A short cell may stand in the middle of its row's height, between the baselines of the others."""
    if len(fewer) == 1:
        return more[0].top < fewer[0].y < more[-1].y
    offset = (fewer[0].y + fewer[-1].y - more[0].y - more[-1].y) / 2
    return len(fewer) < min(len(more), _MANY_LINES) and abs(offset) < LEVEL * fewer[0].size


def _has_heading(side: _Side) -> bool:
    """Under its first line, which may be a table's header."""
    sizes = [line.size for line in side.lines]
    return max(sizes[1:], default=0) > HEADING * sorted(sizes)[len(sizes) // 2]


def _are_side_headings(left: list[Phrase], right: list[Phrase]) -> bool:
    """They all stand out, and each starts level with a paragraph."""
    size, is_plain = right[0].size, not is_bold(right[:1])
    if not all(each.size > HEADING * size or (is_plain and is_bold([each])) for each in left):
        return False
    titles, texts = [
        side[:1] + [b for a, b in pairwise(side) if b.y - a.y > WRAP_PITCH * b.size] for side in (left, right)
    ]
    is_level = all(any(abs(each.y - text.y) < size / 2 for text in texts) for each in titles[:_MANY_LINES])
    return is_level and len(titles) > 1 and len(left) < len(right)


def _has_cells(side: _Side) -> bool:
    divided = [row for row in side.rows if len(row) > 1 and not all(map(is_text, row))]
    items = [a for a, b, *more in divided if not more and b.x0 - a.x1 < MARKER * a.size and is_marker(a.text)]
    return 2 * (len(divided) - len(items)) > len(side.rows)


def _is_card(side: _Side) -> bool:
    """A few close lines of several words, which are not alike as a column's values are. The first may be a title."""
    if not (side.is_stack and _FEW_LINES <= len(side.rows) == sum(map(len, side.rows)) <= _MANY_LINES):
        return False
    starts = {line.text.partition(" ")[0] for line in side.lines if " " in line.text}
    is_close = all(b.y - a.y < _CARD_PITCH * a.size for a, b in pairwise(side.lines[1:]))
    return is_close and len(starts) > _MOST * len(side.lines)


def _are_values(left: Rows, right: Rows, in_step: bool) -> bool:
    """Out of step, a few amounts are rather the labels of a chart beside the text."""
    if 2 * sum([row[-1].text.endswith(":") for row in left]) > len(left) or _are_dates(right):
        return True
    if _are_named_numbers(left, right):
        return True
    in_step = in_step or _shared_baselines([row[0] for row in right], [row[-1] for row in left]) == 1
    return 2 * sum(map(_is_value, right)) > (len(right) if in_step else max(len(left), len(right)))


def _are_named_numbers(left: Rows, right: Rows) -> bool:
    """Most lines at the right have digits, and each has words with none level with it. An address would have some."""
    if len(right) > _MANY_LINES or 2 * sum([_has_digit(row[0]) for row in right]) <= len(right):
        return False
    return _have_labels([row[0] for row in right], left)


def _open_with_amounts(left: Rows, right: Rows) -> bool:
    amounts = [row[0] for row in right if is_amount(row[0].text) and not is_marker(row[0].text)]
    return len(amounts) >= _FEW_LINES and _have_labels(amounts, left)


def _have_labels(values: list[Phrase], left: Rows) -> bool:
    """Is each level with a few words that have no digit?"""
    ends = sorted([row[-1] for row in left], key=by_y)
    level = (between_baselines(ends, each.y - LEVEL * each.size, each.y + LEVEL * each.size) for each in values)
    return all(own and not own[0].is_prose and not _has_digit(own[0]) for own in level)


def _has_digit(phrase: Phrase) -> bool:
    return any(map(str.isdecimal, phrase.text))


def _are_filled_in(left: list[Phrase], right: list[Phrase]) -> bool:
    if len(right) > len(left) or left[0].runs[0].style.font == right[0].runs[0].style.font:
        return False
    near = (between_baselines(left, each.y - each.size, each.y + each.size) for each in right)
    return all(any(answers(each, label) for label in labels) for each, labels in zip(right, near, strict=True))


def answers(value: Phrase, label: Phrase) -> bool:
    """What is filled into a form is drawn after it, in plain type of another family, and only roughly on the line."""
    own, other = value.runs[0].style, label.runs[0].style
    if (
        own.bold
        or label.is_prose
        or value.is_prose
        or value.order <= label.order + 1
        or has_no_case(value.text) != has_no_case(label.text)
    ):
        return False
    return (
        own.font.partition("-")[0] != other.font.partition("-")[0] and abs(value.y - label.y) < _TYPED_IN * label.size
    )


def _is_value(row: list[Phrase]) -> bool:
    if row[-1].text.isdecimal() or LEADER.search(row[-1].text):
        return True
    return is_amount(row[0].text) and (len(row) == 1 or not is_marker(row[0].text))


def _are_dates(rows: Rows) -> bool:
    """They are set flush right, as in a résumé, with no label before them."""
    top, slack = rows[0], LEVEL * rows[0][0].size
    dated = [YEAR.search(row[0].text.partition(":")[0]) is not None for row in rows]
    if len(rows) > _DATED_ROWS and not (dated[0] or 2 * sum(dated) >= len(rows)):
        return False
    is_ragged = any(abs(row[0].x0 - top[0].x0) > slack for row in rows)
    return is_ragged and all(abs(row[-1].x1 - top[-1].x1) < slack for row in rows)


def _are_labelled_values(rows: Rows, in_step: bool) -> bool:
    """An invoice's number and dates, or its totals. Under a header or in step, they may be a table's last columns."""

    def is_labelled(row: list[Phrase]) -> bool:
        label, value = row[0].text, row[-1].text
        is_sum = not in_step and is_amount(value) and not is_year(value)
        return len(row) == 2 and has_word(label) and (is_sum or label.endswith(":"))

    return is_labelled(rows[0]) and sum(map(is_labelled, rows)) >= max(2, _MOST * len(rows))
