"""Labels that share a row by chance, as in a diagram or among key figures. Each is read with its own lines.

A label and its value stay on one line. Lengths are in em.
"""

from itertools import chain, groupby, pairwise

from ...lexicon.amounts import YEAR, is_amount, is_figure
from ...lexicon.labels import label_of
from ...lexicon.numbers import LEADER, is_item_number
from ...lexicon.sentences import has_word
from ...model.decisions import CERTAIN, Decision, Reason, weigh
from ...model.limits import Budget
from ..text.frames import Frame
from ..text.phrases import WRAP_PITCH, Phrase, by_size
from ..text.stacks import Rows, stacks_of
from .gutters import LEVEL
from .sides import answers

_GAP = 1.5
_KEY_FIGURE = 1.4  # times the size of its label
_KEY_REACH = 2  # rows from its label
MOST_CARDS = 12  # in a row


class Apart(Reason):
    """Are two neighbours in a row two labels?"""

    ONE_ROW = -3, "they stand in one row"
    MARKER = -CERTAIN, "one is a sign, or the number of the other"
    VALUE = -6, "the second is the value, the date or the page of the first"
    ANSWER = -6, "the second is in another font, as if filled in"
    NO_WORDS = -6, "they are a row of numbers"
    DRAWN_APART = 4, "other text was drawn between them"
    OFF_LINE = 4, "their baselines differ"
    KEY_FIGURES = 16, "each is a key figure, or stands over or under one"


def label_by_label(rows: Rows, frame: Frame, budget: Budget) -> list[Rows]:
    """The rows in parts, each to be read by itself."""
    lines = [_parted(rows, at) if 1 < len(row) <= MOST_CARDS else [row] for at, row in enumerate(rows)]
    if frame.right_to_left or not (cut := {line[0] for row in lines if len(row) > 1 for line in row}):
        return [rows]
    found: list[Rows] = []
    stacks = stacks_of([line for row in lines for line in row], budget)
    for are_cut, alike in groupby(stacks, lambda stack: any(line[0] in cut for line in stack)):
        own = list(alike)
        found += own if are_cut else [sorted(chain(*own), key=lambda line: line[0].y)]
    return found


def _parted(rows: Rows, at: int) -> Rows:
    row, near = rows[at], rows[max(0, at - _KEY_REACH) : at + _KEY_REACH + 1]
    found = [row[:1]]
    for a, b in pairwise(row):
        if b.x0 - a.x1 > _GAP * min(a.size, b.size) and _are_apart(a, b, near):
            found.append([])
        found[-1].append(b)
    return found


def _are_apart(a: Phrase, b: Phrase, near: Rows) -> Decision:
    is_level = abs(a.y - b.y) < LEVEL * a.size or a.size != b.size
    is_value = is_amount(b.text) or YEAR.search(b.text) or LEADER.search(a.text + b.text)
    figures = _key_figure(a, near), _key_figure(b, near)
    return weigh(
        {
            Apart.ONE_ROW: True,
            Apart.MARKER: not all(figures)
            and (is_item_number(a.text) or label_of(a.text) or 1 in (len(a.text), len(b.text))),
            Apart.VALUE: (is_value and is_level) or (a.text[-1] in ":：" and b.text[-1] not in ":："),
            Apart.ANSWER: answers(b, a) and not any(_is_wrapped(each, near) for each in (a, b)),
            Apart.NO_WORDS: is_level and not (has_word(a.text) or has_word(b.text)),
            Apart.DRAWN_APART: abs(b.order - a.order) > 1,
            Apart.OFF_LINE: not is_level,
            Apart.KEY_FIGURES: all(figures) and figures[0] is not figures[1],
        }
    )


def _key_figure(phrase: Phrase, near: Rows) -> Phrase | None:
    """A number in far larger type than the words over or under it."""
    column = [each for row in near for each in row[:MOST_CARDS] if each.x0 < phrase.x1 and phrase.x0 < each.x1]
    small, large = min(column or [phrase], key=by_size), max(column or [phrase], key=by_size)
    return large if large.size > _KEY_FIGURE * small.size and is_figure(large.text) else None


def _is_wrapped(phrase: Phrase, near: Rows) -> bool:
    """Does the next line of its own text follow, and no other answer?"""
    below = [row for row in near if 0 < row[0].y - phrase.y < WRAP_PITCH * phrase.size and phrase not in row]
    return any(each.order == phrase.order + 1 and len(row) == 1 for row in below for each in row)
