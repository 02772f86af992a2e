"""What are the two sides of a white strip: columns or cards, read one after the other, or rows that are read across?

Rows are those of a table, of labels with their values, or of a list of contents. Lengths are in em.
"""

from bisect import bisect_left
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from ...lexicon.amounts import YEAR, is_amount
from ...lexicon.numbers import BULLETS, LEADER, is_marker
from ...lexicon.sentences import ends_open, has_word
from ...model.decisions import CERTAIN, Decision, Reason, because, weigh
from ..text.phrases import Phrase, make_rows

NARROW_COLUMN = 9  # a phrase so wide may be a line of text in a newspaper or on a card
_NARROW_GUTTER = 0.7
LEVEL = 0.17  # between baselines or edges that are meant to be one
_MOST = 0.6  # of a side's lines
_RUNNING = 0.4  # of the lines of running text show that their sentence goes on, at least
LINE_PITCH, _STACKED = 1.9, 2.3  # between the baselines of running text, and of a card or an address
_FULL, _ONE_MEASURE = 0.8, 0.05  # of a column's width: a line that wraps, and by which columns of one page differ
_FEW_LINES = 3  # which the cells of a table may have too
_MANY_LINES = 6
_LINES_TO_A_TURN = 4  # a header, a footer or a float may be drawn apart from the rest of its side
_CLIMB = 0.6  # by which drawing goes back up the page: more than within a row
_TURNS_TO_A_CLIMB = 12
_DATED_ROWS = 2  # so few at the right are an entry's place and date

Rows = list[list[Phrase]]
by_order = attrgetter("order")


class Sides(Reason):
    PLAIN_COLUMNS = CERTAIN, "each side has lines of prose, and was drawn in one go"
    ONE_ROW = -CERTAIN, "they are one row"
    ABREAST = -8, "they stand on the same lines"
    TEXT = 3, "each side has lines of text"
    PROSE = 2, "each side has lines of prose"
    FULL = 3, "most lines of each side are full"
    ONE_MEASURE = 4, "the lines of both sides wrap at one width"
    RUNS_ON = 6, "sentences run on down each side"
    OWN_BASELINES = 5, "the sides share few baselines"
    STACKS = 3, "each side is a stack of lines"
    LISTS = 5, "each side has a list"
    BESIDE_VALUES = 2, "text stands beside labels with their values"
    NO_TABLE = 10, "they are stacks of lines that make no table"
    DRAWN_APART = 4, "each side was drawn in one go"
    TEXT_DRAWN_APART = 5, "each side has text, and was drawn in one go"
    DRAWN_BY_CELLS = -8, "they were drawn cell by cell"
    LABELS = -9, "the left side labels the right"
    VALUES = -10, "the right side has amounts or page numbers"
    DATES = -5, "the right side dates the entries"
    CELLS = -2, "one side has cells of its own"
    DRAWN_IN_TURNS = -5, "they were drawn in turns"
    NO_WORDS = -5, "one side has no words"
    CODE = -9, "they are code"
    NARROW = -4, "the strip is as narrow as a wide space"


class _Side(NamedTuple):
    """The numbers count its rows."""

    rows: Rows
    lines: list[Phrase]  # the widest phrase of each row
    measure: float  # the width of its full lines
    wide: int
    wrapped: int  # full, with the next close under it
    running: int  # in mid-sentence
    worded: int
    is_stack: bool


class _Drawing(NamedTuple):
    """Neither holds where the page is drawn line by line."""

    is_apart: bool
    is_by_cells: bool
    climbs: int


def are_columns(left: list[Phrase], right: list[Phrase], is_no_table: bool = False) -> Decision:
    """Each side is sorted by baseline. `is_no_table` if they have been tried as one."""
    drawing = _drawing(left, right)
    prose = min(sum([each.is_prose for each in side]) for side in (left, right))
    if drawing.is_apart and prose > _FEW_LINES:
        return because(Sides.PLAIN_COLUMNS)
    both = first, second = _side(left), _side(right)
    fewer, more = both if len(first.rows) < len(second.rows) else (second, first)
    if len(more.rows) == 1:
        return because(Sides.ONE_ROW)
    shared = _shared_baselines(*sorted((left, right), key=len))
    in_step = shared >= _MOST
    is_label = len(fewer.rows) == 1 and more.lines[0].top < fewer.lines[0].y < more.lines[-1].y
    wide = min(first.wide, second.wide)
    is_index = len(fewer.rows) >= _MANY_LINES and all(side.worded > _MOST * len(side.rows) for side in both)
    stacks = first.is_stack and second.is_stack
    gap = min([each.x0 for each in right]) - max([each.x1 for each in left])
    return weigh(
        {
            Sides.ABREAST: True,
            Sides.TEXT: wide > 1,
            Sides.PROSE: prose > 1,
            Sides.FULL: all(2 * side.wrapped >= max(len(side.rows), _FEW_LINES) for side in both),
            Sides.ONE_MEASURE: min(first.wrapped, second.wrapped) > 1
            and abs(first.measure - second.measure) < _ONE_MEASURE * first.measure,
            Sides.RUNS_ON: all(side.running >= max(2, _RUNNING * len(side.rows)) for side in both),
            Sides.OWN_BASELINES: not in_step and len(more.rows) > 2 and not is_label,
            Sides.STACKS: stacks,
            Sides.LISTS: all(any(row[0].text[0] in BULLETS for row in side.rows) for side in both),
            Sides.BESIDE_VALUES: first.is_stack and _are_labelled_values(second.rows, shared == 1),
            Sides.NO_TABLE: is_no_table and stacks,
            Sides.DRAWN_APART: drawing.is_apart,
            Sides.TEXT_DRAWN_APART: drawing.is_apart and (wide > 1 or (wide and more.wide > _FEW_LINES) or is_index),
            Sides.DRAWN_BY_CELLS: drawing.is_by_cells and not is_no_table,
            Sides.LABELS: 2 * sum([row[-1].text.endswith(":") for row in first.rows]) > len(first.rows),
            Sides.VALUES: (in_step or is_no_table) and 2 * sum(map(_is_value, second.rows)) > len(second.rows),
            Sides.DATES: _are_dates(second.rows),
            Sides.CELLS: any(3 * sum([sum([not is_text(p) and not is_marker(p.text) for p in row])>1 for row in side.rows]) > len(side.rows) for side in both),
            Sides.DRAWN_IN_TURNS: not drawing.is_apart and drawing.climbs>1 and not is_no_table,
            Sides.NO_WORDS: in_step and any(2 * side.worded < len(side.rows) for side in both),
            Sides.CODE: any(side.lines[0].runs[0].style.mono for side in both),
            Sides.NARROW: gap < _NARROW_GUTTER * fewer.lines[0].size and in_step,
        }
    )


def is_text(phrase: Phrase) -> bool:
    return phrase.x1 - phrase.x0 >= NARROW_COLUMN * phrase.size


def _width(phrase: Phrase) -> float:
    return phrase.x1 - phrase.x0


def _side(phrases: list[Phrase]) -> _Side:
    rows = make_rows(phrases)
    lines = [max(row, key=_width) if len(row) > 1 else row[0] for row in rows]
    measure = sorted(map(_width, lines))[len(lines) * 3 // 4]
    stacked = wrapped = running = 0
    for line, below in pairwise(lines):
        pitch = (below.y - line.y) / max(line.size, below.size)
        stacked += pitch < _STACKED
        if pitch < LINE_PITCH:
            wrapped += is_text(line) and _width(line) >= _FULL * measure
            running += line.text.count(" ") > 1 and (below.text[0].islower() or ends_open(line.text))
    texts = [line for line in lines if has_word(line.text)]
    wide, worded = sum(map(is_text, texts)), len(texts)
    is_stack = stacked > 0 and 2 * stacked >= len(rows) - 1 and 2 * worded >= len(rows)
    return _Side(rows, lines, measure, wide, wrapped, running, worded, is_stack)


def _drawing(left: list[Phrase], right: list[Phrase]) -> _Drawing:
    on_left, fewest = set(left), min(len(left), len(right))
    drawn = sorted(left + right, key=by_order)
    turns = [(a, b) for a, b in pairwise(drawn) if (a in on_left) is not (b in on_left)]
    climbs = sum([a.y - b.y > _CLIMB * max(a.size, b.size) for a, b in turns])
    if len(turns) < max(_FEW_LINES if fewest > 1 else 2, fewest // _LINES_TO_A_TURN):
        return _Drawing(climbs > 0 or fewest > _FEW_LINES, False, climbs)
    starts = [drawn[0], *[b for _, b in turns]]
    abreast = sum([a in on_left and abs(a.y - b.y) < a.size for a, b in pairwise(starts)])
    return _Drawing(False, _TURNS_TO_A_CLIMB * climbs >= len(turns) and 3 * abreast >= len(starts), climbs)


def _shared_baselines(fewer: list[Phrase], more: list[Phrase]) -> float:
    baselines = [line.y for line in more]
    shared = sum(
        bisect_left(baselines, line.y - LEVEL * line.size) < bisect_left(baselines, line.y + LEVEL * line.size)
        for line in fewer
    )
    return shared / len(fewer)


def _is_value(row: list[Phrase]) -> bool:
    if row[-1].text.isdecimal() or LEADER.search(row[-1].text):
        return True
    return is_amount(row[0].text) and (len(row) == 1 or not is_marker(row[0].text))


def _are_dates(rows: Rows) -> bool:
    """They are set flush right, as in a résumé."""
    top, slack = rows[0], LEVEL * rows[0][0].size
    if len(rows) > _DATED_ROWS and not YEAR.search(top[0].text.partition(":")[0]):
        return False
    is_ragged = any(abs(row[0].x0 - top[0].x0) > slack for row in rows)
    return is_ragged and all(abs(row[-1].x1 - top[-1].x1) < slack for row in rows)


def _are_labelled_values(rows: Rows, in_step: bool) -> bool:
    """An invoice's number and dates, or its totals. In step with the other side, they may be a table's last columns."""
    pairs = [row for row in rows if len(row) == 2 and has_word(row[0].text)]
    named = sum([label.text.endswith(":") or (not in_step and is_amount(value.text)) for label, value in pairs])
    return named >= max(2, _MOST * len(rows))
