"""Runs to phrases: stretches of one line with no wide gap in them. Columns and cells are made of whole phrases."""

from operator import attrgetter

from ..model.content import ASCENT, DESCENT, RUN_GAP, Run
from ..model.geometry import Box

_SCRIPT_REACH = 0.55  # em above or below the baseline at which a run still belongs to the line
_STEP_BACK = 1.2  # em: a subscript starts back under the superscript before it
_SAME_ROW = 0.5  # em between baselines
_DROP_CAP = 1.8  # times the size of the text

by_x = attrgetter("x0")
by_y = attrgetter("y")


class Phrase:
    __slots__ = ("order", "runs", "size", "x0", "x1", "y")

    def __init__(self, run: Run, order: int) -> None:
        self.runs = [run]
        self.x0 = run.x0
        self.x1 = run.x1
        self.y = run.y  # with `size`, of the main text and not of its scripts
        self.size = run.size
        self.order = order  # in which it was drawn

    @property
    def text(self) -> str:
        """For judging the phrase. `lines.compose` makes the text that is put out."""
        runs = self.runs
        if len(runs) == 1:
            return runs[0].text.strip()
        text = runs[0].text
        for before, run in zip(runs, runs[1:], strict=False):
            text += " " + run.text if run.x0 - before.x1 > 0.13 * self.size else run.text
        return text.strip()

    @property
    def top(self) -> float:
        return self.y - ASCENT * self.size

    @property
    def box(self) -> Box:
        return self.x0, self.top, self.x1, self.y + DESCENT * self.size


def make_phrases(runs: list[Run]) -> list[Phrase]:
    """Chain the runs that were drawn one after the other along a line."""
    if not runs:
        return []
    phrase = Phrase(runs[0], 0)
    phrases = [phrase]
    for run in runs[1:]:
        size = phrase.size if phrase.size > run.size else run.size
        gap, drop = run.x0 - phrase.x1, run.y - phrase.y
        if (
            gap < RUN_GAP * size
            and -_SCRIPT_REACH * size < drop < _SCRIPT_REACH * size
            and size < 3 * min(run.size, phrase.size)
        ):
            if gap > -0.3 * size or (
                gap > -_STEP_BACK * size and run.x0 > phrase.x0 and abs(run.y - phrase.runs[-1].y) > 0.1 * size
            ):
                if run.size != phrase.size and _leads(run, phrase):
                    phrase.y, phrase.size = run.y, run.size
                phrase.runs.append(run)
                if run.x1 > phrase.x1:
                    phrase.x1 = run.x1
                continue
        if phrase.size > _DROP_CAP * run.size and -size < drop < 0 and abs(gap) < run.size and _is_capital(phrase):
            cap = phrase.runs[0]
            phrase.runs = [Run(cap.text, cap.x0, run.x0, run.y, run.size, run.style, run.mark), run]
            phrase.x1, phrase.y, phrase.size = run.x1, run.y, run.size
            continue
        phrase = Phrase(run, len(phrases))
        phrases.append(phrase)
    return phrases


def _is_capital(phrase: Phrase) -> bool:
    return len(text := phrase.text) == 1 and text.isupper()


def _leads(run: Run, phrase: Phrase) -> bool:
    """Does the run, rather than what came before it, set the line's size and baseline?"""
    if run.size > phrase.size:
        return run.x1 - run.x0 > phrase.x1 - phrase.x0 or (run.y != phrase.y and run.text[0].isalnum())
    return abs(run.y - phrase.y) < 0.05 * run.size and run.x1 - run.x0 > 3 * (phrase.x1 - phrase.x0)


def make_rows(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Group phrases, which are sorted by baseline, into rows that run left to right."""
    rows: list[list[Phrase]] = []
    y, size = -1e30, 0.0
    for phrase in phrases:
        if (phrase.y - y < _SAME_ROW * size and phrase.y - y < 1.3 * _SAME_ROW * phrase.size) or (
            phrase.y - y < 1.3 * _SAME_ROW * size and phrase.size > 1.15 * size
        ):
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


def drop_reprints(phrases: list[Phrase]) -> list[Phrase]:
    """A phrase that is printed again in nearly the same place is a shadow or a fake bold."""
    first_texts = {phrase.runs[0].text for phrase in phrases}
    if len(first_texts) == len(phrases):
        return phrases
    kept: list[Phrase] = []
    seen: dict[str, list[Phrase]] = {}
    for phrase in phrases:  # sorted by baseline
        same = seen.setdefault(phrase.runs[0].text, [])
        for other in reversed(same[-8:]):
            reach = 0.15 * phrase.size
            if phrase.y - other.y > reach:
                continue
            if abs(phrase.x0 - other.x0) < min(reach, 0.4 * (phrase.x1 - phrase.x0)) and phrase.text == other.text:
                break
        else:
            same.append(phrase)
            kept.append(phrase)
    return kept
