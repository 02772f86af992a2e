"""Numbers in the margin that count lines or paragraphs. They never enter a sentence, and make no table."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import NamedTuple

from ...lexicon.amounts import is_amount
from ...lexicon.sentences import SENTENCE_BREAK, ends_sentence
from ...model.decisions import NO, Decision, Reason, because, weigh
from ..text.phrases import Phrase, by_y
from ..text.splitting import phrase_of

_FEWEST = 3  # in a column
_ALIGNED = 0.25  # em between the edges of numbers in one column
_SAME_ROW, _SAME_BASELINE = 0.5, 0.1  # em
_NEARLY_ALL = 0.8  # of the steps, since numbering may start again with each listing, or of the lines
_NUMBERED_STEPS = (1, 5, 10)
_WRAPPED = 0.25  # of the lines start with a small letter, if they are running text
_FULL = 0.85  # of the widest line's width
_TINY = 0.8  # of the size of the text: no table sets its first column so
_WIDEST_NUMBER = 3  # em
_BESIDE = 5  # em from the end of a line to the number of its paragraph, at most
_LINE_BETWEEN = 2  # em between two numbers
_DOUBLE_SPACED = 2.6  # em between the lines of a manuscript, at most
_MOST_NUMBERS = 400  # on a page; more are a table's


class Counts(Reason):
    CODE = 10, "they stand before lines of code"
    TINY = 10, "they are tiny, and stand before their lines"
    IN_FIVES = 5, "they rise by five or ten"
    SMALL_LETTERS = 4, "many of their lines start with a small letter"
    FILLED_LINES = 3, "their lines are full, and sentences end within them"
    END_PARAGRAPHS = 4, "they stand at the right, with lines between them"
    COULD_BE_ITEMS = -2, "they could number items or rows"
    CAPITALS = -1, "nearly all of their lines start with a capital"
    SHORT_LINES = -10, "most of their lines are too short for prose"
    CELLS = -10, "most of their rows have cells"


class MarginNumbers(NamedTuple):
    of_lines: list[Phrase]
    of_paragraphs: list[Phrase]
    decisions: list[tuple[list[Phrase], Decision]]  # on each column of numbers that rise evenly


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
    found = MarginNumbers([], [], [])
    numbers = [each for each in phrases if each.x1 - each.x0 < _WIDEST_NUMBER * each.size and each.text.isdecimal()]
    for column in _columns(numbers) if _FEWEST <= len(numbers) <= _MOST_NUMBERS else ():
        steps = [int(b.text) - int(a.text) for a, b in pairwise(column)]
        step = max(_NUMBERED_STEPS, key=steps.count)
        if steps.count(step) < _NEARLY_ALL * len(steps):
            continue
        rows = [[other for other in _row_of(each, phrases) if other is not each] for each in column]
        pairs = [(each, _nearest(each, row)) for each, row in zip(column, rows, strict=True) if row]
        of_paragraphs = step == 1 and _end_paragraphs(column, pairs)
        found.decisions.append((column, decision := _counts(pairs, rows, step, of_paragraphs)))
        if decision:
            (found.of_paragraphs if of_paragraphs else found.of_lines).extend(column)
    return found


def _columns(numbers: list[Phrase]) -> list[list[Phrase]]:
    columns: list[list[Phrase]] = []
    for number in numbers:
        for column in columns:
            if min(abs(number.x0 - column[-1].x0), abs(number.x1 - column[-1].x1)) < _ALIGNED * number.size:
                column.append(number)
                break
        else:
            columns.append([number])
    return [column for column in columns if len(column) >= _FEWEST]


def _counts(pairs: list[tuple[Phrase, Phrase]], rows: list[list[Phrase]], step: int, of_paragraphs: bool) -> Decision:
    """Do the numbers count the text beside them? `pairs` are each with its line, and `rows` all that is beside each."""
    if len(pairs) < _FEWEST - 1:
        return NO
    lines, nearly_all = [line for _, line in pairs], _NEARLY_ALL * len(pairs)
    if 2 * sum([line.x0 > number.x1 for number, line in pairs]) > len(pairs):
        if sum([row[-1].runs[-1].style.mono and not is_amount(row[-1].text) for row in rows if row]) > nearly_all:
            return because(Counts.CODE)
        # The marks of notes are tiny too, but raised.
        if sum([a.size < _TINY * b.size and abs(a.y - b.y) < _SAME_BASELINE * a.size for a, b in pairs]) > nearly_all:
            return because(Counts.TINY)
    full = _FULL * max([line.x1 - line.x0 for line in lines])
    wrapped = sum([line.x1 - line.x0 > full and not ends_sentence(line.text) for line in lines])
    is_every_line = all(b.y - a.y < _DOUBLE_SPACED * b.size for a, b in pairwise(lines))
    return weigh(
        {
            Counts.IN_FIVES: step > 1,
            Counts.SMALL_LETTERS: _start_small(lines),
            Counts.FILLED_LINES: 2 * wrapped > len(lines)
            and is_every_line
            and any(SENTENCE_BREAK.search(line.text) for line in lines),
            Counts.END_PARAGRAPHS: of_paragraphs,
            Counts.COULD_BE_ITEMS: True,
            Counts.CAPITALS: sum([line.text[0].isupper() for line in lines]) > nearly_all,
            Counts.SHORT_LINES: 2 * sum([line.is_prose for line in lines]) <= len(lines),
            Counts.CELLS: 2 * sum([len(row) > 1 and not all(each.is_prose for each in row) for row in rows])
            > len(rows),
        }
    )


def _start_small(lines: list[Phrase]) -> bool:
    return sum([line.text[0].islower() for line in lines]) > _WRAPPED * len(lines)


def _end_paragraphs(column: list[Phrase], pairs: list[tuple[Phrase, Phrase]]) -> bool:
    are_beside = all(0 < number.x0 - line.x1 < _BESIDE * line.size for number, line in pairs)
    are_apart = all(b.y - a.y > _LINE_BETWEEN * a.size for a, b in pairwise(column))
    return are_beside and are_apart and not _start_small([line for _, line in pairs])


def _nearest(number: Phrase, row: list[Phrase]) -> Phrase:
    return min(row, key=lambda other: max(other.x0 - number.x1, number.x0 - other.x1))


def _row_of(phrase: Phrase, phrases: list[Phrase]) -> list[Phrase]:
    reach = _SAME_ROW * phrase.size
    return phrases[bisect_left(phrases, phrase.y - reach, key=by_y) : bisect_right(phrases, phrase.y + reach, key=by_y)]
