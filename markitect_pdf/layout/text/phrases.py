"""Runs to phrases, stretches of one line with no wide gap in them, and phrases to rows, which share a baseline.

Columns and cells are made of whole phrases. Lengths are in em.
"""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise
from math import inf
from operator import attrgetter

from ...model.content import ASCENT, DESCENT, RUN_GAP, WORD_GAP, Run, Tag, makes_space
from ...model.geometry import Box
from ...model.limits import Budget

MIDDLE = 0.3  # above the baseline: half the height of small letters
PROSE = 14  # wide at least: a line of running text. A cell or a label seldom is
WRAP_PITCH = 1.5  # between the baselines of text that wraps, at most, unless it is double-spaced
CELL_GAP = 0.9  # between cells or columns: more than the space of a loose line, as a rule
STEP_BACK = 1.2  # a subscript starts back under the superscript before it
_KERNING = 0.3  # that neighbours overlap at most; more is one script under another
_JITTER = 0.1  # between baselines that are meant to be one
_SCRIPT_REACH = 0.6  # above or below the baseline at which a run still belongs to the line
_NOTE_MARK_REACH, _NOTE_MARK_LENGTH = 0.9, 4  # a note's mark may stand higher, and has so many characters at most
_MOST_UNEQUAL = 3.0  # times: sizes that differ more are not of one line
DROP_CAP = 1.8  # times the size of the text
_OUTWEIGHS = 3  # times as wide as what came before it, smaller text sets the line's size
_SAME_ROW = 0.5  # between the baselines of one size
_LARGER, _SMALLER = 1.15, 0.77  # times: sizes beyond these are a line and its script
_SUBSCRIPT_REACH = 0.65  # of the subscript's own size
_REPRINT = 0.15  # by which a second printing is shifted, at most
_REPRINT_SHARE = 0.4  # of its width: a narrow letter that is shifted more is a double letter
_LOOK_BACK = 24  # phrases among which the first printing is sought
_WIDEST_STRETCH = 8  # of a justified line's gap
_STRETCHED_STOP = 3  # times the other gaps: TeX stretches more after a stop, and an item's number has its tab
_EVEN_GAPS = 0.1  # by which such gaps differ at most, and a twentieth of their width
_FLUSH = 0.15  # between the ends of justified lines
_DEEPEST_INDENT = 3
_NEAR_ROWS = 3

by_x = attrgetter("x0")
by_y = attrgetter("y")
by_size = attrgetter("size")


class Phrase:
    __slots__ = ("_text", "order", "runs", "size", "x0", "x1", "y")
    is_anchor = False  # which keeps the place of a table, a figure or a formula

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
            text, x1, word_gap = "", inf, WORD_GAP * self.size
            for run in self.runs:
                spaced = run.x0 - x1 > word_gap and makes_space(text[-1], (run.x0 - x1) / self.size, run.text[0])
                text += " " + run.text if spaced else run.text
                x1 = run.x1
            self._text = text.strip()
        return self._text

    @property
    def is_prose(self) -> bool:
        return self.x1 - self.x0 > PROSE * self.size

    @property
    def top(self) -> float:
        return self.y - ASCENT * self.size

    @property
    def middle(self) -> float:
        """The height of the middle of its small letters."""
        return self.y - MIDDLE * self.size

    @property
    def box(self) -> Box:
        return self.x0, self.y - ASCENT * self.size, self.x1, self.y + DESCENT * self.size

    @property
    def mark(self) -> int:
        """By which its tag is found. A bullet or a number may have none, and a note's mark another."""
        return self.runs[len(self.runs) // 2].mark

    def prepend(self, run: Run) -> None:
        self.runs.insert(0, run)
        self.x0, self._text = run.x0, ""

    def extend(self, other: "Phrase") -> None:
        self.runs += other.runs
        self.x1, self._text = other.x1, ""


def make_phrases(runs: list[Run], budget: Budget) -> list[Phrase]:
    """Chain the runs that were drawn one after the other along a line. A run of white space is only a gap."""
    phrases: list[Phrase] = []
    phrase = None
    for run in budget.paced(runs):
        if run.text.isspace():
            continue
        if phrase:
            size = phrase.size if phrase.size > run.size else run.size
            gap, drop = (run.x0 - phrase.x1) / size, (run.y - phrase.y) / size
            if -STEP_BACK < gap < RUN_GAP and (
                (gap > -_KERNING and -_JITTER < drop < _JITTER and run.size == phrase.size)
                or _goes_on(phrase, run, gap, drop)
            ):
                phrase.runs.append(run)
                if run.x1 > phrase.x1:
                    phrase.x1 = run.x1
                continue
        phrase = Phrase(run, len(phrases))
        phrases.append(phrase)
    return phrases


def _goes_on(phrase: Phrase, run: Run, gap: float, drop: float) -> bool:
    """Does a near run of another size or height belong to the phrase? If it leads, the phrase takes its measure."""
    ratio = run.size / phrase.size
    if not 1 / _MOST_UNEQUAL < ratio < _MOST_UNEQUAL or (ratio * DROP_CAP < 1.0 and is_initial(phrase)):
        return False
    if not -_SCRIPT_REACH < drop < _SCRIPT_REACH:
        is_note_mark = ratio < _SMALLER and len(run.text) <= _NOTE_MARK_LENGTH and gap < _KERNING
        return is_note_mark and -_NOTE_MARK_REACH < drop < 0
    if gap <= -_KERNING and (run.x0 <= phrase.x0 or abs(run.y - phrase.runs[-1].y) < _JITTER * phrase.size):
        return False  # printed over the phrase, and no script of it
    if _leads(run, phrase, drop):
        phrase.y, phrase.size = run.y, run.size
    return True


def is_initial(phrase: Phrase) -> bool:
    """Is it one capital, perhaps after an opening quote?"""
    text = "".join([run.text for run in phrase.runs[:3]]).strip(" \"'“‘„«")
    return len(text) == 1 and text.isupper()


def _leads(run: Run, phrase: Phrase, drop: float) -> bool:
    """Does the run, rather than what came before it, set the line's size and baseline?"""
    width, before = run.x1 - run.x0, phrase.x1 - phrase.x0
    if run.size > phrase.size:
        return width > before or (run.y != phrase.y and run.text[0].isalnum())
    if width <= _OUTWEIGHS * before or abs(drop) > _JITTER / 2:
        return False
    return not (run.text.isupper() and phrase.runs[-1].text.isupper())  # small capitals


def make_rows(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """Group phrases, which are sorted by baseline, into rows that run left to right."""
    rows: list[list[Phrase]] = []
    y, size = -inf, 0.0
    for phrase in phrases:
        drop = phrase.y - y
        if drop == 0.0 or (drop < size and drop < _reach(size, phrase.size)):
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
    if lower > _LARGER * upper:
        return _SCRIPT_REACH * lower
    return _SAME_ROW * upper if lower > _SMALLER * upper else _SUBSCRIPT_REACH * lower


def drop_reprints(phrases: list[Phrase], budget: Budget) -> list[Phrase]:
    """A phrase that is printed again in nearly the same place is a shadow or a fake bold. Sorted by baseline."""
    latest: dict[str, Phrase] = {}
    reprints = set()
    for at, phrase in enumerate(budget.paced(phrases)):
        before = latest.get(start := phrase.runs[0].text)
        latest[start] = phrase
        if before and phrase.y - before.y < (reach := _REPRINT * phrase.size):
            shift = min(reach, _REPRINT_SHARE * (phrase.x1 - phrase.x0))
            left, right = phrase.x0 - shift, phrase.x0 + shift
            for other in phrases[max(0, at - _LOOK_BACK) : at]:
                if left < other.x0 < right and phrase.y - other.y < reach and phrase.text == other.text:
                    reprints.add(phrase)
    return [phrase for phrase in phrases if phrase not in reprints] if reprints else phrases


def is_bold(row: list[Phrase]) -> bool:
    return all(phrase.runs[0].style.bold for phrase in row)


def heading_of(phrase: Phrase, tags: dict[int, Tag]) -> int:
    """The element, or 0 if it is tagged as no heading."""
    tag = tags.get(phrase.mark)
    return tag.element if tag and tag.is_heading else 0


def is_justified(rows: list[list[Phrase]], at: int) -> bool:
    """Are a row's wide gaps only those of a stretched line? They are equal then, and it fills its column."""
    row, size = rows[at], rows[at][0].size
    if row[-1].text[:1].isdigit() and row[1].text[:1].isdigit():
        return False
    gaps = [b.x0 - a.x1 for a, b in pairwise(row)]
    after_words = [gap for gap, a in zip(gaps, row, strict=False) if a.text[-1].isalpha()]
    if len(after_words) > 1 and max(gaps) < _STRETCHED_STOP * max(after_words):
        gaps = after_words
    if max(gaps) - min(gaps) > _EVEN_GAPS * (size + max(gaps) / 2) or max(gaps) > _WIDEST_STRETCH * size:
        return False
    return any(
        (len(other) == 1 or (len(other) == 2 and other[1].is_prose and other is not row))
        and abs(other[-1].x1 - row[-1].x1) < _FLUSH * size
        and abs(other[-1].x0 - row[0].x0) < _DEEPEST_INDENT * size
        for other in rows[max(0, at - _NEAR_ROWS) : at + _NEAR_ROWS + 1]
    )


def between_baselines(phrases: list[Phrase], top: float, bottom: float) -> list[Phrase]:
    """`phrases` are sorted by baseline."""
    return phrases[bisect_left(phrases, top, key=by_y) : bisect_left(phrases, bottom, key=by_y)]


def rows_across(phrases: list[Phrase], left: float, right: float) -> list[list[Phrase]]:
    """The rows of those that reach in between two sides."""
    return make_rows([each for each in phrases if left < each.x1 and each.x0 < right])
