"""The blanks of a flattened form: `Date __17__ / __04__` is one phrase, and its rules are no table's.

A value gives itself away by being drawn apart from its label, in another font or size. Lengths are in em.
"""

from copy import copy

from ...model.content import BOXES, FIELD_VALUE, Run
from ...model.geometry import Box, padded
from ..text.phrases import Phrase, by_x
from .hints import is_typed
from .lines import Lines

_ABOVE = 1.1  # from a blank to the middle of the letters on it, at most
_HIGHEST = 14  # the same in points, before the text's size is known
_NEAR = 1.0  # from a blank to its label, and to what follows it
_INTO = 0.3  # that they may reach over it
_STACKED = 2.0  # from a value to a label over it
_LONGEST_LABEL = 80  # characters
_TOUCH = 1.5  # points
_MOST_RULES = 1000


def join_blanks(lines: Lines, on_form: bool) -> list[Box]:
    """Returns their rules. Empty blanks count only on a page that has check boxes, or filled ones."""
    rules = lines.content.drawing.rules
    flat = sorted([rule for rule in rules if rule[3] - rule[1] < _TOUCH < rule[2] - rule[0]][:_MOST_RULES])
    if not (on_form or _is_filled_in(flat, lines)):
        return []
    taken, typed = [], set()
    for rule in flat:
        if parts := _blank(rule, lines, filled=False):
            label = parts[0]
            typed.update([_look(each) for each in parts[1:] if each.x0 < rule[2] - _INTO * label.size])
            joined = lines.join([label, *(_on_line(each, label) for each in parts[1:])], label, parts)
            joined.x1 = max(joined.x1, rule[2]) if len(parts) > 1 else joined.x1
            taken.append(rule)
    for value in [each for each in lines.phrases if _look(each) in typed and each.runs[0].mark != FIELD_VALUE]:
        if over := _label_over(value, lines):
            run = Run(f" {value.text}", over.x1, max(over.x1, value.x1), over.y, over.size, value.runs[0].style)
            run.mark = FIELD_VALUE
            lines.join([over, Phrase(run, over.order)], over, [over, value])
    return taken


def _is_filled_in(rules: list[Box], lines: Lines) -> bool:
    """Values were added after the labels were printed, on rules that are more than their underlines."""
    labels, values = [], []
    for rule in rules:
        if parts := _blank(rule, lines, filled=True):
            label, value = parts[:2]
            ends_in_word = label.text.rstrip(":?.#$ ").rpartition(" ")[2].isalpha()
            if ends_in_word and rule[2] - rule[0] > value.x1 - value.x0 + value.size:
                labels.append(label.order)
                values.append(value.order)
    return len(labels) > 1 and max(labels) < min(values)


def _look(phrase: Phrase) -> tuple[str, float]:
    return phrase.runs[0].style.font, phrase.size


def _label_over(value: Phrase, lines: Lines) -> Phrase | None:
    """Of a single value that is drawn after it. More of them in a column, or one under a rule, are a table's."""
    reach = _STACKED * value.size
    near = lines.between(value.middle - reach, value.middle + reach)
    column = [each for each in near if each is not value and each.x0 < value.x1 and value.x0 < each.x1]
    over = [each for each in column if each.y < value.top]
    if len(over) != 1 or any(_look(each) == _look(value) for each in column):
        return None
    label = over[0]
    between = value.x0, label.y, value.x1, value.top
    is_label = abs(value.x0 - label.x0) < _NEAR * label.size and label.order + 1 < value.order
    is_filled = any(run.mark == FIELD_VALUE for run in label.runs) or len(label.text) > _LONGEST_LABEL
    return label if is_label and not (is_filled or lines.rules.over(between) or label.text.startswith(BOXES)) else None


def _blank(rule: Box, lines: Lines, filled: bool) -> list[Phrase]:
    """Its label, its value and what follows at once, if the rule is a blank."""
    x0, y, x1, _ = rule
    row = lines.between(y - _HIGHEST, y)
    if len(row) < 1 + filled:
        return []
    row = sorted([each for each in row if y - each.middle < _ABOVE * each.size], key=by_x)
    labels = [each for each in row if -_INTO * each.size < x0 - each.x1 < _NEAR * each.size and each.x0 < x0]
    if not (labels or filled):  # the first blank of `__ / __` has no label
        labels = [each for each in row if x0 <= each.x0 < each.x1 <= x1][:1]
    if not labels:
        return []
    label, em = labels[-1], labels[-1].size
    values = [each for each in row if each is not label and each.x1 > x0 and each.x0 < x1 - _INTO * em]
    if (filled and not values) or not all(is_typed(each, label) and each.x1 < x1 + em for each in values):
        return []
    if any(each[3] - each[1] > 2 * _TOUCH for each in lines.rules.over(padded(rule, _TOUCH))):
        return []  # a cell's border
    after = [each for each in row if -_INTO <= (each.x0 - x1) / em < _NEAR and not each.text[0].isupper()]
    if label.x0 >= x0 and not (after and is_typed(label, after[0])):
        return []
    return [label, *values, *after[:1]]


def _on_line(phrase: Phrase, label: Phrase) -> Phrase:
    """A value that is smaller and a little higher than its label is no superscript."""
    moved = copy(phrase)
    moved.runs = list(map(copy, phrase.runs))
    for run in moved.runs:
        run.y += label.y - phrase.y
    return moved
