"""Runs to printed lines, each with the fractions, limits and matrices that reach over and under it.

A formula is drawn in one go, so a line is a stretch of the drawing order. Lengths are in em.
"""

from itertools import accumulate

from ...model.blocks import maker
from ...model.content import PageContent, Run
from ...model.limits import Budget
from .atoms import SMALLER, STRETCHY
from .bars import Rules
from .faces import Faces
from .stacks import Stack, around, fenced, fractions
from .symbols import MARKS, OVERBRACE, UNDERBRACE
from .tagged import tagged

_LEVEL = 0.45  # between baselines that are one line's
_HANGING = 0.5, 1.95  # how far the line's baseline is under that of a sign that hangs
_NEAR = 3.0  # between neighbours at different heights
_BESIDE = 0.7  # between a script and what it follows
_REACH = 2.6  # of a script or a limit, from the line's baseline
_LONGEST_BASE = 12  # characters of text that may have a limit under them
_BRACES = OVERBRACE + UNDERBRACE
_FLOATING = frozenset([*STRETCHY, *MARKS, *_BRACES, " "])

_new_stack = maker(Stack)


class Line:
    """`runs[start:end]`. Until a run of plain glyphs sets its baseline, only the bounds of that are known."""

    __slots__ = ("end", "has_stack", "highest", "is_set", "lowest", "size", "start", "x0", "x1", "y")

    def __init__(self, start: int, run: Run) -> None:
        self.start = self.end = start
        self.x0, self.x1 = run.x0, run.x1
        self.y = self.highest = self.lowest = run.y
        self.size = 0.0
        self.is_set = self.has_stack = False


class Lines:
    """Of one page."""

    def __init__(self, runs: list[Run], content: PageContent, faces: Faces, budget: Budget) -> None:
        self.runs = runs
        self.rules = Rules(content, budget)
        self._faces = faces
        self.bound = [False] * len(runs)  # is each run of one formula with the one before it?
        self.in_fraction = [False] * len(runs)
        self.tagged: set[int] = set()  # the places of the runs in a Formula element
        self._stacks: dict[int, Stack] = {}  # the outermost, by its first run
        self._lefts, self._rights = [run.x0 for run in runs], [run.x1 for run in runs]
        stacks = [*fractions(runs, self.rules, faces, budget), *fenced(runs, faces, budget)]
        for place in tagged(runs, content):
            self.tagged.update(place)
            stacks.append(around(runs, place))
        for stack in stacks:
            start, stop = stack.place.start, stack.place.stop
            budget.spend(stop - start)
            self.bound[start + 1 : stop] = [True] * (stop - start - 1)
            if stack.bar:
                self._lefts[start] = min(self._lefts[start], stack.bar.x0)
                self._rights[stop - 1] = max(self._rights[stop - 1], stack.bar.x1)
                self.in_fraction[start:stop] = [True] * (stop - start)
            if start not in self._stacks or self._stacks[start].place.stop < stop:
                self._stacks[start] = stack
        self.lines = self._lines()

    def gaps(self, line: Line) -> list[float]:
        """Before each of the line's runs but the first: the room between all that is drawn earlier and all the rest."""
        rights = accumulate(self._rights[line.start : line.end - 1], _greater)
        lefts = list(accumulate(reversed(self._lefts[line.start + 1 : line.end]), _lesser))
        return [(left - right) / line.size for right, left in zip(rights, reversed(lefts), strict=True)]

    def _lines(self) -> list[Line]:
        lines = [line := Line(0, self.runs[0])]
        for at, run in enumerate(self.runs):
            if not (self.bound[at] or (run.y == line.y and line.is_set and run.x0 > line.x0)):
                stack, is_plain = self._stack(at)
                size = max([self.runs[each].size for each in stack.place]) if len(stack.place) > 1 else run.size
                if at and not self._goes_on(line, stack, size):
                    lines.append(line := Line(at, run))
                is_under_limit = run.x0 < line.x1 - size / 2 and stack.highest > line.y + size / 2
                if size * SMALLER > line.size and (is_plain or not line.is_set or is_under_limit):
                    line.highest, line.lowest, line.size = stack.highest, stack.lowest, size
                    line.y, line.is_set = (stack.highest + stack.lowest) / 2, is_plain
                elif is_plain and not line.is_set and (size > SMALLER * line.size or self._is_text(run, line)):
                    line.y = line.highest = line.lowest = run.y
                    line.size, line.is_set = size, True
            line.end = at + 1
            if at in self._stacks:
                line.has_stack = True
            if self._rights[at] > line.x1:
                line.x1 = self._rights[at]
            if run.x0 < line.x0:
                line.x0 = run.x0
        return lines

    def _is_text(self, run: Run, line: Line) -> bool:
        """A large sign that starts a line may be in a larger font than the line."""
        return len(run.text) > _LONGEST_BASE or (line.highest == line.lowest and abs(run.y - line.y) < 0.2 * line.size)

    def _stack(self, at: int) -> tuple[Stack, bool]:
        """What starts with the run, and whether that is only glyphs that stand on their baseline."""
        run = self.runs[at]
        if at in self._stacks:
            return self._stacks[at], False
        face, place = self._faces[run.style], range(at, at + 1)
        if (face.hangs and run.text.strip(" ")[0] in STRETCHY) or run.text.startswith("√"):
            return Stack(place, run.y + _HANGING[0] * run.size * face.hangs, run.y + _HANGING[1] * run.size), False
        return _new_stack((place, run.y, run.y, None)), not (face.is_maths and _FLOATING.issuperset(run.text))

    def _goes_on(self, line: Line, stack: Stack, own_size: float) -> bool:
        run, last = self.runs[stack.place.start], self.runs[stack.place.start - 1]
        size = own_size if own_size > line.size else line.size
        drop, rise = (stack.highest - line.lowest) / size, (line.highest - stack.lowest) / size
        is_forward = run.x0 > line.x1 - size
        if drop < _LEVEL and rise < _LEVEL and (is_forward or run.x1 > last.x0):
            return line.is_set or run.x0 - line.x1 < _NEAR * size or not is_forward or run.text.startswith("(")
        if (run.text[0] in _BRACES or last.text[-1] in _BRACES) and abs(drop) < 2 * _REACH and run.x1 > line.x0:
            return True
        if self._lefts[stack.place.start] - line.x1 > _NEAR * size or run.x1 < last.x0 - _NEAR * size:
            return run.y == line.y
        if _is_piled(run, last):
            return True
        if drop < _LEVEL:
            return rise < _REACH + 1
        if own_size < SMALLER * line.size:  # a low script, or a limit
            is_after_label = last.size < SMALLER * size and abs(run.y - last.y) < size
            is_near = drop < _REACH and run.x0 - line.x1 < _BESIDE * size and run.x0 > last.x0 - _NEAR * size
            return len(run.text) <= 2 * _LONGEST_BASE and (is_after_label or (is_near and self._may_have_limit(last)))
        # A sign under its limit, or what follows a script that the line starts with.
        return line.size < SMALLER * own_size and drop < _REACH and not line.x1 - line.x0 > 8 * size

    def _may_have_limit(self, run: Run) -> bool:
        is_name = len(run.text) == 1 or (len(run.text) < _LONGEST_BASE and run.text.islower())
        return is_name or self._faces[run.style].is_maths


def _greater(a: float, b: float) -> float:
    """`max` takes twice as long."""
    return a if a > b else b


def _lesser(a: float, b: float) -> float:
    return a if a < b else b


def _is_piled(run: Run, last: Run) -> bool:
    """Are they pieces of one tall sign?"""
    return abs(run.x1 - last.x1) < run.size / 10 and run.text.strip(" ") in STRETCHY and last.text[-1] in STRETCHY
