"""The blanks of a flattened form: `Date __17__ / __04__` is one phrase, and its rules are no table's.

A value gives itself away by being drawn apart from its label, in another font or size. Lengths are in em.
"""

from copy import copy

from ...model.content import FIELD_VALUE
from ...model.geometry import Box, overlaps, padded
from ..text.phrases import Phrase, by_x
from .lines import Lines

_ABOVE = 1.1  # from a blank to the middle of the letters on it, at most
_HIGHEST = 14  # the same in points, before the text's size is known
_NEAR = 1.0  # from a blank to its label, and to what follows it
_INTO = 0.3  # that they may reach over it
_TOUCH = 1.5  # points
_MOST_RULES = 1000


def join_blanks(lines: Lines, on_form: bool) -> list[Box]:
    """Returns their rules. Empty blanks count only on a page that has check boxes, or filled ones."""
    rules = lines.content.drawing.rules
    flat = sorted([rule for rule in rules if rule[3] - rule[1] < _TOUCH < rule[2] - rule[0]][:_MOST_RULES])
    if not (on_form or any(_blank(rule, lines, filled=True) for rule in flat)):
        return []
    taken = []
    for rule in flat:
        if parts := _blank(rule, lines, filled=False):
            label = parts[0]
            moved = [each if each is label else _on_line(each, label) for each in parts]
            joined = lines.join(moved, label, parts)
            joined.x1 = max(joined.x1, rule[2]) if joined.x1 > rule[0] else joined.x1
            taken.append(rule)
    return taken


def _blank(rule: Box, lines: Lines, filled: bool) -> list[Phrase]:
    """Its label, its value and what follows at once, if the rule is a blank."""
    x0, y, x1, _ = rule
    row = sorted([each for each in lines.between(y - _HIGHEST, y) if y - each.middle < _ABOVE * each.size], key=by_x)
    labels = [each for each in row if -_INTO < (x0 - each.x1) / each.size < _NEAR and each.x0 < x0]
    if not labels:
        return []
    label, em = labels[-1], labels[-1].size
    values = [each for each in row if each is not label and each.x1 > x0 and each.x0 < x1 - _INTO * em]
    if (filled and not values) or not all(_is_typed(each, label) and each.x1 < x1 + em for each in values):
        return []
    reach = padded(rule, _TOUCH)
    if any(overlaps(each, reach) and each[3] - each[1] > 2 * _TOUCH for each in lines.rules.near(reach)):
        return []  # a cell's border
    after = [each for each in row if -_INTO <= (each.x0 - x1) / em < _NEAR and not each.text[0].isupper()]
    return [label, *values, *after[:1]]


def _is_typed(value: Phrase, label: Phrase) -> bool:
    own, printed = value.runs[0], label.runs[-1]
    if own.mark == FIELD_VALUE:
        return True
    return abs(value.order - label.order) > 1 and (own.size, own.style.font) != (printed.size, printed.style.font)


def _on_line(phrase: Phrase, label: Phrase) -> Phrase:
    """A value that is smaller and a little higher than its label is no superscript."""
    moved = copy(phrase)
    moved.runs = list(map(copy, phrase.runs))
    for run in moved.runs:
        run.y += label.y - phrase.y
    return moved
