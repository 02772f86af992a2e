"""Are the two sides of a gutter columns, to be read one after the other, or the cells of a table's rows?"""

from itertools import pairwise
from operator import attrgetter

from ...lexicon.amounts import is_amount
from ...model.blocks import Reason
from ..text.phrases import Phrase, make_rows
from .gutters import PROSE

_TWO_LINES = 1.5  # em of height
_IN_STEP = 0.6  # of the baselines are shared, as in a table's rows
_WORDED, _FEWEST_ENTRIES = 0.6, 6  # of the phrases have a word, on each side of an index of so many lines
_VALUES = 0.25  # of the phrases have a word, at most, in a column of dates or amounts
_MOSTLY_PROSE = 0.7  # of a side's text
_CLOSE = 1.9  # em between the baselines of running text
_FILLED, _MOST_LINES = 0.4, 0.6  # of the column's width, by this share of its lines
_HEADER_VISITS, _LINES_TO_A_VISIT = 3, 4  # a header or a footer may be drawn apart from the rest of its side
_FEW_LINES = 3  # of prose, which the cells of a table may have too
_LINE_BY_LINE = 4 / 3  # changes of sides for each line; two if every line is painted across
_ABREAST = 1 / 3  # of the changes of sides stay at one height, if they are a table's
_WORD = 4  # letters

by_order = attrgetter("order")


def prose_in(side: list[Phrase]) -> list[Phrase]:
    return [phrase for phrase in side if phrase.x1 - phrase.x0 >= PROSE * phrase.size]


def are_columns(left: list[Phrase], right: list[Phrase], middle: float) -> Reason | None:
    """Each side is sorted by baseline."""
    fewer, more = (left, right) if len(left) < len(right) else (right, left)
    if all(side[-1].y - side[0].top < _TWO_LINES * side[0].size for side in (left, right)):
        return None
    drawn = sorted(left + right, key=by_order)
    visits = drawn[:1] + [b for a, b in pairwise(drawn) if (a.x0 > middle) is not (b.x0 > middle)]
    if len(visits) <= max(_HEADER_VISITS if len(fewer) > 1 else 2, len(fewer) // _LINES_TO_A_VISIT):
        return _drawn_apart(fewer, more)
    return _drawn_in_turns(left, right, visits)


def stand_beside_values(left: list[Phrase], right: list[Phrase]) -> Reason | None:
    """An address beside an invoice's number and dates, or a note beside its totals."""
    orders = [phrase.order for phrase in left]
    if len(left) < 2 or any(min(orders) < phrase.order < max(orders) for phrase in right):
        return None
    rows = make_rows(right)
    labelled = [row for row in rows if len(row) == 2 and _worded(row[:1]) + row[0].text.isalpha()]
    named = sum(row[0].text.endswith(":") or is_amount(row[1].text) for row in labelled)
    own_pitch = _shared_baselines(left, right) < 1 or all(row[0].text.endswith(":") for row in labelled)
    is_block = named >= max(2, _IN_STEP * len(rows)) and own_pitch and _worded(left) > _WORDED
    return "text beside labels with their values, and drawn apart" if is_block else None


def _drawn_apart(fewer: list[Phrase], more: list[Phrase]) -> Reason | None:
    prose, shared = (len(prose_in(fewer)), len(prose_in(more))), _shared_baselines(fewer, more)
    if shared > _IN_STEP and len(fewer) >= _FEWEST_ENTRIES and _worded(fewer) < _VALUES:
        return None  # a table whose columns are drawn one at a time
    if min(prose) >= 2 or (min(prose) and prose[1] > _FEW_LINES):
        return "each side has lines of text, and was drawn in one go"
    if shared < _IN_STEP:
        is_label = len(fewer) == 1 and more[0].top < fewer[0].y < more[-1].y
        return "the sides share no baselines" if len(more) > 2 and not is_label else None
    if len(make_rows(fewer)) >= _FEWEST_ENTRIES and min(map(_worded, (fewer, more))) > _WORDED:
        return "each side is a list of words, and was drawn in one go"
    return None


def _drawn_in_turns(left: list[Phrase], right: list[Phrase], visits: list[Phrase]) -> Reason | None:
    """`visits` are the first phrases after each change of sides."""
    for side in (left, right):
        if len(prose := prose_in(side)) < _FEW_LINES or _length(prose) < _MOSTLY_PROSE * _length(side):
            return None
    if len(visits) > _LINE_BY_LINE * min(len(left), len(right)):
        return "painted line by line, but each side flows" if _flows(left) and _flows(right) else None
    abreast = sum(abs(a.y - b.y) < a.size for a, b in pairwise(visits) if a.x0 < b.x0)
    return "the sides' paragraphs start at heights of their own" if abreast < _ABREAST * len(visits) else None


def _shared_baselines(fewer: list[Phrase], more: list[Phrase]) -> float:
    baselines = {round(phrase.y) + step for phrase in more for step in (-1, 0, 1)}
    return sum(round(phrase.y) in baselines for phrase in fewer) / len(fewer)


def _worded(side: list[Phrase]) -> float:
    return sum(sum(map(str.isalpha, phrase.text)) >= _WORD for phrase in side) / len(side)


def _length(side: list[Phrase]) -> int:
    return sum([int(phrase.x1 - phrase.x0) for phrase in side])


def _flows(side: list[Phrase]) -> bool:
    """Are its lines full and close?"""
    width = min(max(each.x1 for each in side) - min(each.x0 for each in side), 2 * _length(side) / len(side))
    full = sum(phrase.x1 - phrase.x0 > _FILLED * width for phrase in side)
    close = sum(b.y - a.y < _CLOSE * a.size for a, b in pairwise(side))
    return full > _MOST_LINES * len(side) and close > _MOST_LINES * (len(side) - 1)
