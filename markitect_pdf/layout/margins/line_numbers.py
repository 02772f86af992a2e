"""Numbers in the margin that count lines or paragraphs. They never enter a sentence, and make no table."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import NamedTuple

from ...lexicon.amounts import is_amount
from ..text.phrases import Phrase, by_y
from ..text.splitting import phrase_of

_FEWEST = 3  # in a column
_ALIGNED = 2  # points between the edges of numbers in one column
_SAME_ROW = 0.5  # em
_IN_STEP = 0.8  # of the steps: numbering may start again with each listing
_NUMBERED_STEPS = (1, 5, 10)
_PROSE = 15  # em: the width of a line of text, which a cell seldom has
_WRAPPED = 0.25  # of the lines start with a small letter, if they are running text
_TINY = 0.8  # of the size of the text: no table sets its first column so
_WIDEST_NUMBER = 3  # em
_BESIDE = 5  # em from the end of a line to the number of its paragraph, at most
_LINE_BETWEEN = 2  # em between two numbers
_MOST_NUMBERS = 400  # on a page; more are a table's


class MarginNumbers(NamedTuple):
    of_lines: list[Phrase]
    of_paragraphs: list[Phrase]


def with_numbers_apart(phrases: list[Phrase]) -> list[Phrase]:
    """The tiny number of a line of code may stand so close to it that the two are one phrase."""
    glued = {each for each in phrases if each.runs[-1].style.mono and _starts_with_tiny_number(each)}
    if not glued:
        return phrases
    parts = ([each.runs[:1], each.runs[1:]] if each in glued else [] for each in phrases)
    return [
        part
        for phrase, halves in zip(phrases, parts, strict=True)
        for part in [phrase_of(runs, phrase) for runs in halves] or [phrase]
    ]


def _starts_with_tiny_number(phrase: Phrase) -> bool:
    first, last = phrase.runs[0], phrase.runs[-1]
    return first.size < _TINY * last.size and first.y == last.y and first.text.strip().isdecimal()


def margin_numbers(phrases: list[Phrase]) -> MarginNumbers:
    """`phrases` are sorted by baseline."""
    found = MarginNumbers([], [])
    numbers = [each for each in phrases if each.x1 - each.x0 < _WIDEST_NUMBER * each.size and each.text.isdecimal()]
    if not _FEWEST <= len(numbers) <= _MOST_NUMBERS:
        return found
    for column in _columns(numbers):
        steps = [int(b.text) - int(a.text) for a, b in pairwise(column)]
        step = max(_NUMBERED_STEPS, key=steps.count)
        if steps.count(step) >= _IN_STEP * len(steps):
            _judge(column, step, phrases, found)
    return found


def _columns(numbers: list[Phrase]) -> list[list[Phrase]]:
    columns: list[list[Phrase]] = []
    for number in numbers:
        for column in columns:
            if min(abs(number.x0 - column[-1].x0), abs(number.x1 - column[-1].x1)) < _ALIGNED:
                column.append(number)
                break
        else:
            columns.append([number])
    return [column for column in columns if len(column) >= _FEWEST]


def _judge(column: list[Phrase], step: int, phrases: list[Phrase], found: MarginNumbers) -> None:
    x0, x1 = min(each.x0 for each in column), max(each.x1 for each in column)
    rows = [[other for other in _row_of(each, phrases) if other is not each] for each in column]
    lines = [min(row, key=lambda other: max(other.x0 - x1, x0 - other.x1)) for row in rows if row]
    if len(lines) < _FEWEST - 1:
        return
    on_left = 2 * sum(line.x0 > x1 for line in lines) > len(lines)
    code = sum(row[-1].runs[-1].style.mono and not is_amount(row[-1].text) for row in rows if row)
    baselines = {round(each.y) for each in column}  # the marks of notes are tiny too, but raised
    tiny = sum(column[0].size < _TINY * line.size and round(line.y) in baselines for line in lines)
    if on_left and max(code, tiny) > _IN_STEP * len(lines):
        found.of_lines.extend(column)
        return
    if 2 * sum(line.x1 - line.x0 > _PROSE * line.size for line in lines) <= len(lines):
        return
    if 2 * sum(map(_has_cells, rows)) > len(rows):
        return  # the first column of a table
    if step > 1 or sum(line.text[0].islower() for line in lines) > _WRAPPED * len(lines):
        found.of_lines.extend(column)
    elif not on_left and all(x0 - line.x1 < _BESIDE * line.size for line in lines) and _have_lines_between(column):
        found.of_paragraphs.extend(column)


def _has_cells(row: list[Phrase]) -> bool:
    return len(row) > 1 and min(each.x1 - each.x0 for each in row) < _PROSE * row[0].size


def _have_lines_between(column: list[Phrase]) -> bool:
    return all(b.y - a.y > _LINE_BETWEEN * a.size for a, b in pairwise(column))


def _row_of(phrase: Phrase, phrases: list[Phrase]) -> list[Phrase]:
    reach = _SAME_ROW * phrase.size
    return phrases[bisect_left(phrases, phrase.y - reach, key=by_y) : bisect_right(phrases, phrase.y + reach, key=by_y)]
