"""The blanks of a flattened form: `Date __17__ / __04__` is one phrase, and its rules are no table's.

A value gives itself away by its font or size, and by being set apart from its label. Lengths are in em.
"""

from copy import copy
from itertools import pairwise

from ...lexicon.sentences import has_word
from ...model.content import BOXES, FIELD_VALUE, Run
from ...model.geometry import Box, padded
from ..text.phrases import Phrase, by_x
from .lines import OpenLines

_THIN = 0.15
_OFF_LINE = 0.05, 0.4  # between the baselines of a label and a value that was typed in
_ABOVE, _HIGHEST = 1.1, 1.4  # from a blank to the middle of the letters on it; and in em of the page
_NEAR = 1.0  # from a blank to its label, and to what follows it
_INTO = 0.3  # that they may reach over it
_STACKED = 2.0  # from a value to a label over it
_LONGEST_LABEL = 80  # characters
_MOST_RULES = 1000


def has_typed_value(phrases: list[Phrase], em: float) -> bool:
    """A quick test, which most pages fail."""
    reach = _OFF_LINE[1] * em
    return any(b.y - a.y < reach and _is_typed(a, b) for a, b in pairwise(phrases))


def _is_typed(value: Phrase, label: Phrase) -> bool:
    own, printed = value.runs[0], label.runs[-1]
    if (own.size, own.style.font) == (printed.size, printed.style.font):
        return own.mark == FIELD_VALUE
    return own.mark == FIELD_VALUE or abs(value.order - label.order) > 1 or _is_off_line(value, label)


def _is_off_line(value: Phrase, label: Phrase) -> bool:
    return abs(value.y - label.y) > _OFF_LINE[0] * label.size


def join_blanks(lines: OpenLines, on_form: bool) -> set[Box]:
    """Returns their rules. Empty blanks count only on a page that has check boxes, or filled ones."""
    thin = _THIN * lines.em
    flat = [rule for rule in lines.content.drawing.rules if rule[3] - rule[1] < thin < rule[2] - rule[0]][:_MOST_RULES]
    if not (on_form or _is_filled_in(flat, lines)):
        return set()
    taken, typed = set(), set()
    for rule in sorted(flat):
        if parts := _blank(rule, _row_on(rule[1], lines), lines):
            label = parts[0]
            typed.update([_look(each) for each in parts[1:] if each.x0 < rule[2] - _INTO * label.size])
            joined = lines.join([label, *(_on_line(each, label) for each in parts[1:])], label, parts)
            joined.x1 = max(joined.x1, rule[2]) if len(parts) > 1 else joined.x1
            taken.add(rule)
    for value in [each for each in lines.every if _look(each) in typed and each.runs[0].mark != FIELD_VALUE]:
        if over := _label_over(value, lines):
            run = Run(f" {value.text}", over.x1, max(over.x1, value.x1), over.y, over.size, value.runs[0].style)
            run.mark = FIELD_VALUE
            lines.join([over, Phrase(run, over.order)], over, [over, value])
    return taken


def _is_filled_in(rules: list[Box], lines: OpenLines) -> bool:
    """Values stand on rules that are more than their underlines: off their labels' lines, or drawn after them all."""
    rows = {y: row for y in {rule[1] for rule in rules} if has_typed_value(row := _row_on(y, lines), lines.em)}
    filled = []
    for rule in rules:
        if rule[1] in rows and len(parts := _blank(rule, rows[rule[1]], lines)) > 1:
            label, value = parts[:2]
            is_longer = label.x0 < rule[0] and value.x0 < rule[2] > rule[0] + value.x1 - value.x0 + value.size
            is_named = is_longer and has_word(label.text.rstrip(":?.#$ ").rpartition(" ")[2])
            if is_named and len(lines.rules.over(padded(rule, _THIN * label.size))) == 1:  # a table's rules go on
                filled.append((value, label))
    if len(filled) < 2:
        return False
    are_drawn_last = max([label.order for _, label in filled]) < min([value.order for value, _ in filled])
    return are_drawn_last or (len(filled) > 2 and all(_is_off_line(*each) for each in filled))


def _look(phrase: Phrase) -> tuple[str, float]:
    return phrase.runs[0].style.font, phrase.size


def _row_on(y: float, lines: OpenLines) -> list[Phrase]:
    return [each for each in lines.between(y - _HIGHEST * lines.em, y) if y - each.middle < _ABOVE * each.size]


def _blank(rule: Box, row: list[Phrase], lines: OpenLines) -> list[Phrase]:
    """Its label, its value and what follows at once, if the rule is a blank."""
    x0, _, x1, _ = rule
    labels = [each for each in row if -_INTO * each.size < x0 - each.x1 < _NEAR * each.size and each.x0 < x0]
    # The first blank of `__ / __` has no label, so its value stands for one.
    inside = (each for each in row if x0 <= each.x0 < each.x1 <= x1)
    if not (label := max(labels, key=by_x) if labels else min(inside, key=by_x, default=None)):
        return []
    row, em = sorted(row, key=by_x), label.size
    values = [each for each in row if each is not label and each.x1 > x0 and each.x0 < x1 - _INTO * em]
    after = [each for each in row if -_INTO <= (each.x0 - x1) / em < _NEAR and not each.text[0].isupper()]
    if not all(_is_typed(each, label) and each.x1 < x1 + em for each in values):
        return []
    if not (labels or (after and _is_typed(label, after[0]))):
        return []
    is_border = any(each[3] - each[1] > 2 * _THIN * em for each in lines.rules.over(padded(rule, _THIN * em)))
    return [] if is_border else [label, *values, *after[:1]]


def _label_over(value: Phrase, lines: OpenLines) -> Phrase | None:
    """Of a single value. More of them in a column, or one under a rule, are a table's."""
    reach = _STACKED * value.size
    near = lines.over((value.x0, value.middle - reach, value.x1, value.middle + reach))
    over = [each for each in near if each.y < value.top]
    if len(over) != 1 or any(each is not value and _look(each) == _look(value) for each in near):
        return None
    label = over[0]
    is_label = abs(value.x0 - label.x0) < _NEAR * label.size and len(label.text) <= _LONGEST_LABEL
    is_filled = any(run.mark == FIELD_VALUE for run in label.runs) or label.text.startswith(BOXES)
    return label if is_label and not (is_filled or lines.rules.over((value.x0, label.y, value.x1, value.top))) else None


def _on_line(phrase: Phrase, label: Phrase) -> Phrase:
    """A value that is smaller and a little higher than its label is no superscript."""
    moved = copy(phrase)
    moved.runs = list(map(copy, phrase.runs))
    for run in moved.runs:
        run.y += label.y - phrase.y
    return moved
