"""Runs to phrases: stretches of one line with no wide gap in them. Columns and cells are made of whole phrases."""

from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter

from ...model.content import ASCENT, DESCENT, RUN_GAP, WORD_GAP, Run
from ...model.geometry import Box
from ...model.limits import Budget

_SCRIPT_REACH = 0.6  # em above or below the baseline at which a run still belongs to the line
STEP_BACK = 1.2  # em: a subscript starts back under the superscript before it
_SAME_ROW = 0.5  # em between baselines
_REPRINT = 0.15  # em by which a second printing is shifted, at most
_DROP_CAP = 1.8  # times the size of the text

by_x = attrgetter("x0")
by_y = attrgetter("y")


class Phrase:
    __slots__ = ("_text", "order", "runs", "size", "x0", "x1", "y")

    def __init__(self, run: Run, order: int) -> None:
        self.runs = [run]
        self.x0 = run.x0
        self.x1 = run.x1
        self.y = run.y  # with `size`, of the main text and not of its scripts
        self.size = run.size
        self.order = order  # in which it was drawn
        self._text = ""

    @property
    def text(self) -> str:
        """For judging the finished phrase. `Frame.compose` makes the text that is put out."""
        if not self._text:
            text, x1 = "", self.x1
            for run in self.runs:
                text += " " + run.text if run.x0 - x1 > WORD_GAP * self.size else run.text
                x1 = run.x1
            self._text = text.strip()
        return self._text

    @property
    def top(self) -> float:
        return self.y - ASCENT * self.size

    @property
    def middle(self) -> float:
        """The height of the middle of its small letters."""
        return self.y - 0.3 * self.size

    @property
    def box(self) -> Box:
        return self.x0, self.y - ASCENT * self.size, self.x1, self.y + DESCENT * self.size


def make_phrases(runs: list[Run], budget: Budget) -> list[Phrase]:
    """Chain the runs that were drawn one after the other along a line."""
    if not runs:
        return []
    phrase = Phrase(runs[0], 0)
    phrases = [phrase]
    for run in budget.paced(runs[1:]):
        size = phrase.size if phrase.size > run.size else run.size
        gap, drop = (run.x0 - phrase.x1) / size, (run.y - phrase.y) / size
        if -STEP_BACK < gap < RUN_GAP and (
            (gap > -0.3 and -0.1 < drop < 0.1 and run.size == phrase.size) or _goes_on(phrase, run, gap, drop)
        ):
            phrase.runs.append(run)
            if run.x1 > phrase.x1:
                phrase.x1 = run.x1
        else:
            phrase = Phrase(run, len(phrases))
            phrases.append(phrase)
    return phrases


def _goes_on(phrase: Phrase, run: Run, gap: float, drop: float) -> bool:
    """Does a near run of another size or height belong to the phrase? If it leads, the phrase takes its measure."""
    ratio = run.size / phrase.size
    if ratio * _DROP_CAP < 1.0 and -1.0 < drop < 0.0 and _is_capital(phrase):
        phrase.runs = [Run(phrase.runs[0].text.strip(), phrase.x0, run.x0, run.y, run.size, run.style, run.mark)]
        phrase.y, phrase.size = run.y, run.size
        return True
    if not -_SCRIPT_REACH < drop < _SCRIPT_REACH or not 1 / 3 < ratio < 3.0:
        return -0.9 < drop < 0 and 1 / 3 < ratio < 0.8 and abs(gap) < 0.2 and len(run.text) < 5  # a note's high mark
    if gap <= -0.3 and (run.x0 <= phrase.x0 or abs(run.y - phrase.runs[-1].y) < 0.1 * phrase.size):
        return False
    if (ratio > 1.0 or (ratio < 1.0 and -0.05 < drop < 0.05)) and _leads(run, phrase):
        phrase.y, phrase.size = run.y, run.size
    return True


def _is_capital(phrase: Phrase) -> bool:
    return len(phrase.runs) == 1 and len(text := phrase.runs[0].text.strip()) == 1 and text.isupper()


def _leads(run: Run, phrase: Phrase) -> bool:
    """Does the run, rather than what came before it, set the line's size and baseline?"""
    if run.size > phrase.size:
        return run.x1 - run.x0 > phrase.x1 - phrase.x0 or (run.y != phrase.y and run.text[0].isalnum())
    small_capitals = run.text.isupper() and phrase.runs[-1].text.isupper()
    return not small_capitals and run.x1 - run.x0 > 3 * (phrase.x1 - phrase.x0)


def make_rows(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """Group phrases, which are sorted by baseline, into rows that run left to right."""
    rows: list[list[Phrase]] = []
    y, size = -1e30, 0.0
    for phrase in phrases:
        drop = phrase.y - y
        if drop < size and (drop == 0.0 or drop < _reach(size, phrase.size)):
            rows[-1].append(phrase)
            if phrase.size > size:
                y, size = phrase.y, phrase.size
        else:
            rows.append([phrase])
            y, size = phrase.y, phrase.size
    for row in rows:
        if len(row) > 1:
            row.sort(key=by_x)
    return rows


def _reach(upper: float, lower: float) -> float:
    """How far apart the baselines of two sizes may be in one row. A superscript stands higher than a subscript low."""
    if lower > 1.15 * upper:
        return _SCRIPT_REACH * lower
    return _SAME_ROW * upper if lower > 0.77 * upper else 0.65 * lower


def drop_reprints(phrases: list[Phrase], budget: Budget) -> list[Phrase]:
    """A phrase that is printed again in nearly the same place is a shadow or a fake bold. Sorted by baseline."""
    latest: dict[str, Phrase] = {}
    reprints = set()
    for at, phrase in enumerate(budget.paced(phrases)):
        before = latest.get(start := phrase.runs[0].text)
        latest[start] = phrase
        if before and phrase.y - before.y < (reach := _REPRINT * phrase.size):
            left, right = phrase.x0 - reach, phrase.x0 + reach
            for other in phrases[at - 24 if at > 24 else 0 : at]:
                if left < other.x0 < right and phrase.y - other.y < reach and _is_reprint(phrase, other):
                    reprints.add(phrase)
    return [phrase for phrase in phrases if phrase not in reprints] if reprints else phrases


def _is_reprint(phrase: Phrase, other: Phrase) -> bool:
    return phrase.text == other.text and abs(phrase.x0 - other.x0) < 0.4 * (phrase.x1 - phrase.x0)


def is_justified(rows: list[list[Phrase]], at: int) -> bool:
    """Are a row's wide gaps only those of a stretched line? They are equal then, and it fills its column."""
    row = rows[at]
    if row[-1].text[:1].isdigit() and row[1].text[:1].isdigit():
        return False
    gaps = [b.x0 - a.x1 for a, b in pairwise(row)]
    if max(gaps) - min(gaps) > 0.1 * row[0].size + 0.05 * max(gaps) or max(gaps) > 8 * row[0].size:
        return False
    flush = [
        other
        for other in rows[max(0, at - 3) : at + 4]
        if abs(other[-1].x1 - row[-1].x1) < 1.5 and abs(other[0].x0 - row[0].x0) < 3 * row[0].size
    ]
    return any(len(other) == 1 for other in flush) and 2 * sum(phrase.text[:1].isdigit() for phrase in row) < len(row)
