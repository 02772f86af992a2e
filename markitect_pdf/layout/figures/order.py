"""The order of a figure's labels. Each stays by itself, and a value stays with its name. Lengths are in em."""

from bisect import bisect_right
from itertools import chain, groupby, pairwise, takewhile

from ...lexicon.amounts import is_amount
from ...lexicon.numbers import BULLETS
from ...lexicon.sentences import continues, has_word
from ...model.limits import Budget
from ..text.phrases import Phrase, by_y, make_rows
from ..text.splitting import phrase_of
from ..text.stacks import Rows, stacks_of

_FLUSH = 0.1
_UNEVEN = 1.3  # times by which the steps between categories differ, at most
_FEWEST_BARS = 3
_MOST_VALUES = 4  # over one category: more are a scale
_CALLOUT = 3  # lines
_MOST_LABELS = 300  # more are a map's, and are read by rows

Values = dict[Phrase, list[Phrase]]  # by category


def in_order(phrases: list[Phrase], budget: Budget) -> list[Rows]:
    rows = make_rows(sorted(chain(*map(_values_apart, phrases)), key=by_y))
    if len(phrases) > _MOST_LABELS:
        return [[row] for row in rows]
    bars = _bars(rows)
    values = set(chain(*bars.values()))
    found: list[Rows] = []
    is_open = False  # the last label may take numbers
    for stack in stacks_of([[each] for row in rows for each in row if each not in values], budget):
        if own := [[value] for (name,) in stack for value in bars.get(name, ())]:
            found.append(stack + own)
        elif is_open and _follows(found[-1], stack):
            found[-1] += stack
        elif _is_worded(stack):
            found += _entries(stack)
        else:  # ticks, or the values round a pie, are not those of the legend that they stand level with
            at = len(found) - len(list(takewhile(_has_key, reversed(found))))
            found[at:at] = _entries(stack)
        is_open = not own
    return found


def _values_apart(phrase: Phrase) -> list[Phrase]:
    """Those of neighbouring bars may have been chained into one phrase."""
    if len(phrase.runs) == 1 or not all(is_amount(run.text.strip()) for run in phrase.runs):
        return [phrase]
    if any(run.size != phrase.size for run in phrase.runs):
        return [phrase]
    parts = [phrase_of(list(runs), phrase) for _, runs in groupby(phrase.runs, by_y)]
    for each in parts:
        each.y = each.runs[0].y
    return parts


def _bars(rows: Rows) -> Values:
    """The categories along a chart's foot, with the values that stand over them at the heights of their bars."""
    found: Values = {}
    above: list[Phrase] = []
    for row in rows:
        if len(row) >= _FEWEST_BARS <= len(above) and (own := _over(row, above)):
            found |= own
            above = []
        else:
            above += [each for each in row if is_amount(each.text)]
    return found


def _over(row: list[Phrase], values: list[Phrase]) -> Values:
    """Empty unless most have values, and these stand at several heights, as the ticks of another panel do not."""
    middles = list(map(_middle, row))
    steps = [b - a for a, b in pairwise(middles)]
    if max(steps) > _UNEVEN * min(steps) or max(map(by_y, row)) - min(map(by_y, row)) > _FLUSH / 2 * row[0].size:
        return {}
    found, reach = dict[Phrase, list[Phrase]](), min(steps) / 2
    for each in sorted(values, key=lambda each: round(_middle(each) / each.size)):
        at = bisect_right(middles, _middle(each) + reach) - 1
        if at >= 0 and _middle(each) < middles[at] + reach:
            found.setdefault(row[at], []).append(each)
    found = {name: own for name, own in found.items() if len(own) <= _MOST_VALUES}
    heights = {round(own[0].y / own[0].size / _FLUSH) for own in found.values()}
    return found if len(found) >= len(row) - 1 and 2 * len(heights) > len(found) >= _FEWEST_BARS else {}


def _middle(phrase: Phrase) -> float:
    return (phrase.x0 + phrase.x1) / 2


def _is_worded(label: Rows) -> bool:
    return any(has_word(line[0].text) for line in label)


def _has_key(label: Rows) -> bool:
    return label[0][0].text[0] in BULLETS and len(label) == 1


def _follows(label: Rows, stack: Rows) -> bool:
    """Numbers go on the line of the name at their left, or of other numbers."""
    last, first = label[-1][0], stack[0][0]
    is_value = len(stack) == 1 and abs(first.y - last.y) < last.size / 2 and is_amount(first.text)
    return not _is_worded(stack) and ((is_value and has_word(last.text)) or not _is_worded(label))


def _entries(stack: Rows) -> list[Rows]:
    """Lines that start flush and anew are the entries of a legend. Those of one label are centred, or run on."""
    if len(stack) <= _CALLOUT and [line for line in stack if is_amount(line[0].text)] == stack[:1]:
        return [stack]  # a value over its name
    found = [stack[:1]]
    for (upper,), (lower,) in pairwise(stack):
        is_flush = abs(upper.x0 - lower.x0) < _FLUSH * lower.size
        is_entry = is_flush and not continues(upper.text, lower.text) and has_word(upper.text)
        has_value = _is_worded(found[-1]) and not has_word(upper.text)
        if has_word(lower.text) and (is_entry or has_value):
            found.append([])
        found[-1].append([lower])
    return found
