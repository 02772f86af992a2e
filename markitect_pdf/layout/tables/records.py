"""Which lines of text between two rules make one row of a table, and which are a wrapped cell's."""

from itertools import pairwise

from ..text import cues
from ..text.phrases import Phrase

_WRAP_PITCH = 1.5  # em: lines of one cell are no further apart
_EMPTY_LINE = 1.7  # em between baselines
_OPEN_ENDS = ("-", ",", "/", "&", " and", " of", " or", " the", " in", " to", " for", " with")


class Placed:
    """A phrase, and the columns that it covers, the end excluded."""

    __slots__ = ("column", "end", "phrase", "text")

    def __init__(self, phrase: Phrase, column: int, end: int) -> None:
        self.phrase = phrase
        self.column = column
        self.end = end
        self.text = phrase.text or " "

    @property
    def figure(self) -> bool:
        return cues.is_number(self.text)


Line = list[Placed]


def _continues(above: str, text: str) -> bool:
    return text[0].islower() or text[0] == "(" or above.endswith(_OPEN_ENDS)


def _clashes(record: dict[int, Placed], line: Line) -> bool:
    """Numbers do not wrap, and a cell does not go on under one that spans other columns."""
    return any(
        (above := record.get(each.column))
        and ((each.figure and above.figure) or (above.column, above.end) != (each.column, each.end))
        for each in line
    )


def split_ruled(lines: list[Line]) -> bool:
    """Does a ruled band hold several rows? Only if several lines each have a label and figures."""
    with_figures = [line for line in lines if any(each.figure and each.text[0] != "(" for each in line[1:])]
    labelled = [line for line in with_figures if line[0].column == lines[0][0].column]
    return (
        len(labelled) > 1
        and 2 * sum(len(line) - 1 for line in with_figures) >= len(with_figures) * (max(map(len, lines)) - 1)
        and sum(not line[0].text[0].islower() for line in labelled) + 2 * (len(labelled) > 3) > 1
    )


def records(lines: list[Line], header: bool) -> list[list[Line]]:
    """In a `header`, stacked words are one cell, even if they are numbers."""
    pitches = sorted(b[0].phrase.y - a[0].phrase.y for a, b in pairwise(lines))
    loose = pitches[len(pitches) * 4 // 5] if pitches else 0.0
    width = max(map(len, lines))
    found: list[list[Line]] = []
    record: dict[int, Placed] = {}
    for line in lines:
        if found and _joins(line, found[-1][-1], record, loose, width, header):
            found[-1].append(line)
        else:
            found.append([line])
            record = {}
        record.update({column: each for each in line for column in range(each.column, each.end)})
    return found


def _joins(line: Line, above: Line, record: dict[int, Placed], loose: float, width: int, header: bool) -> bool:
    size, drop = line[0].phrase.size, line[0].phrase.y - above[0].phrase.y
    shared = [(record[each.column].text, each) for each in line if each.column in record]
    if drop < 0.85 * size and not _clashes(record, line):
        return True
    if header:
        return all(
            (record[each.column].column, record[each.column].end) == (each.column, each.end) for _, each in shared
        )
    if _clashes(record, line) or drop > max(
        _WRAP_PITCH * size, min(loose, 2.1 * size) * all(_continues(text, each.text) for text, each in shared)
    ):
        return False
    tight = drop < 0.88 * loose
    if not shared:
        return tight
    if len(line) >= width and len(record) >= width and not tight:  # a full line is a row, unless all of it goes on
        return all(_continues(text, each.text) and not text[0].islower() for text, each in shared)
    if line[0].column > 0 and not any(each.figure for each in line):
        return True
    if all(_continues(text, each.text) for text, each in shared):
        return True
    return tight and not any(each.figure for each in line) and (len(record) > 1 or len(line) == 1)


def split_at_white(lines: list[Line]) -> list[list[Line]]:
    """Part a ruled band where an empty line runs through all columns, and a new label follows."""
    found = [lines[:1]]
    for above, line in pairwise(lines):
        white = line[0].phrase.y - above[0].phrase.y > _EMPTY_LINE * line[0].phrase.size
        labels = [each[0] for each in found[-1] if each[0].column == 0]
        if white and line[0].column == 0 and labels and not _continues(labels[-1].text, line[0].text):
            found.append([])
        found[-1].append(line)
    return found
