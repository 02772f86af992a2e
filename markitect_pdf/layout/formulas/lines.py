"""Phrases to printed lines. Fractions, limits and matrices break a line into many phrases, which are joined here.

A formula is drawn in one go, so the phrases of a line follow each other. Lengths are in em.
"""

from bisect import bisect
from itertools import pairwise

from ...model.content import Run
from ...model.limits import Budget
from ..text.phrases import PROSE, Phrase, by_x
from .atoms import SMALLER, STRETCHY
from .fonts import Fonts
from .stacks import Baseline, Stacks
from .symbols import BRACES, LARGE, MARKS

_LEVEL = 0.45  # between baselines that are one line's
_HANGING = 0.5, 1.95  # how far the line's baseline is under that of a sign that hangs
_NEAR = 3.0  # between neighbours at different heights
_BESIDE = 0.7  # between a script and what it follows
_REACH = 2.6  # of a script or a limit, from the line's baseline
_WIDEST_LIMIT = 8.0
_SAME_BASELINE = 0.2
_TOUCH = 0.1
_LONGEST_PART = 12  # characters of a run that is part of a formula
_FLOATING = frozenset([*STRETCHY, *MARKS, *BRACES, " "])

_ACROSS, _FEWEST_ROWS = 0.2, 3  # the share of lines of prose that follow one beside them, and their number
_RAISED, _LOWERED = 0.5, 0.35  # scripts are within these of their line, and limits beyond
_LIMIT_REACH = 1.8
_FARTHEST = 60  # runs by which one is drawn late


def by_columns(phrases: list[Phrase]) -> list[Phrase]:
    """If the page is drawn line by line across its columns, take those in turn, so that no formula joins two."""
    prose = [phrase for phrase in phrases if phrase.is_prose]
    beside = [b for a, b in pairwise(prose) if b.x0 > a.x1 and abs(b.y - a.y) < b.size]
    if len(beside) <= _ACROSS * len(prose) or len(beside) < _FEWEST_ROWS:
        return phrases
    edges: list[float] = []
    for phrase in sorted(beside, key=by_x):
        if not edges or phrase.x0 > edges[-1] + PROSE * phrase.size:
            edges.append(phrase.x0 - phrase.size / 2)
    return sorted(phrases, key=lambda phrase: bisect(edges, phrase.x0))


def lines_of(phrases: list[Phrase], stacks: Stacks, fonts: Fonts, budget: Budget) -> dict[Phrase, list[Phrase]]:
    """Each line as one phrase, with those that it is made of. All are in drawing order."""
    lines: dict[Phrase, list[Phrase]] = {}
    line = phrases[0]
    base = Baseline(line.y, line.y, line.size, True)
    for phrase in budget.paced(phrases):
        first = phrase.runs[0]
        own = _baseline(first, stacks, fonts)
        if lines and (first in stacks.tied or _goes_on(line, base, first, own, stacks, fonts)):
            lines[line].append(phrase)
        else:
            line, base = Phrase(first, phrase.order), own
            line.runs, lines[line] = [], [phrase]
        if not base.is_exact or phrase.size * SMALLER > base.size:
            for run in phrase.runs:
                if not base.is_exact or run.size * SMALLER > base.size:
                    base = base if run in stacks.tied else _led(line, base, run, _baseline(run, stacks, fonts))
        line.runs += phrase.runs
        line.y, line.size = (base.highest + base.lowest) / 2, base.size
        if phrase.x0 < line.x0:
            line.x0 = phrase.x0
        if (x1 := stacks.rights.get(phrase.runs[-1], phrase.x1)) > line.x1 or phrase.x1 > line.x1:
            line.x1 = x1 if x1 > phrase.x1 else phrase.x1
    return lines


def _baseline(run: Run, stacks: Stacks, fonts: Fonts) -> Baseline:
    """Of what starts with the run."""
    if run in stacks.baselines:
        return stacks.baselines[run]
    font, y, size = fonts[run.style], run.y, run.size
    if (font.hangs and run.text.strip(" ")[0] in STRETCHY) or run.text[0] == "√":
        return Baseline(y + _HANGING[0] * size * font.hangs, y + _HANGING[1] * size, size, False)
    return Baseline(y, y, size, not (font.is_maths and _FLOATING.issuperset(run.text)))


def _led(line: Phrase, base: Baseline, run: Run, own: Baseline) -> Baseline:
    """The line's baseline, once it has the run. A large sign that starts it may be in a larger font than the rest."""
    if own.size * SMALLER > base.size:
        is_under_limit = run.x0 < line.x1 - own.size / 2 and own.highest > base.lowest + own.size / 2
        return own if own.is_exact or not base.is_exact or is_under_limit else base
    is_level = base.highest == base.lowest and abs(run.y - base.lowest) < _SAME_BASELINE * base.size
    return (
        own if own.is_exact and (own.size > SMALLER * base.size or is_level or len(run.text) > _LONGEST_PART) else base
    )


def _goes_on(line: Phrase, base: Baseline, run: Run, own: Baseline, stacks: Stacks, fonts: Fonts) -> bool:
    last, size = line.runs[-1], own.size if own.size > base.size else base.size
    drop, rise = (own.highest - base.lowest) / size, (base.highest - own.lowest) / size
    is_forward = run.x0 > line.x1 - size
    if drop < _LEVEL and rise < _LEVEL and (is_forward or run.x1 > last.x0):
        return base.is_exact or run.x0 - line.x1 < _NEAR * size or not is_forward or run.text.startswith("(")
    if (run.text[0] in BRACES or last.text[-1] in BRACES) and abs(drop) < 2 * _REACH and run.x1 > line.x0:
        return True
    if run.x1 < last.x0 - _NEAR * size or stacks.lefts.get(run, run.x0) - line.x1 > _NEAR * size:
        return run.y == line.y
    if abs(run.x1 - last.x1) < _TOUCH * run.size and last.text[-1] in STRETCHY and run.text.strip(" ") in STRETCHY:
        return True  # pieces of one tall sign
    if drop < _LEVEL:
        return rise < _REACH + 1
    if own.size < SMALLER * base.size:  # a low script, or a limit
        is_after_label = last.size < SMALLER * size and abs(run.y - last.y) < size
        is_near = drop < _REACH and run.x0 - line.x1 < _BESIDE * size and run.x0 > last.x0 - _NEAR * size
        is_name = len(last.text) == 1 or (len(last.text) < _LONGEST_PART and last.text.islower())
        may_be_limit = is_near and (is_name or fonts[last.style].is_maths)
        return len(run.text) <= 2 * _LONGEST_PART and (is_after_label or may_be_limit)
    # A sign under its limit, or what follows a script that the line starts with.
    return base.size < SMALLER * own.size and drop < _REACH and line.x1 - line.x0 <= _WIDEST_LIMIT * size


def in_order(runs: list[Run], fonts: Fonts) -> list[Run]:
    """Put runs that were drawn late back where they stand.

    Word draws the limits of a sum after its operand, and equation editors draw one font at a time.
    """
    found = runs[:1]
    limits: set[Run] = set()
    pending = runs[:0:-1]
    while pending:
        run = pending.pop()
        if run.x0 >= found[-1].x0 or not _is_movable(run, fonts):
            found.append(run)
            continue
        if parts := _around_others(run, found[-_FARTHEST:]):
            pending += reversed(parts)
            continue
        at, stop, right = len(found), max(0, len(found) - _FARTHEST), run.x1 - _TOUCH * run.size
        while (
            at > stop
            and found[at - 1].x0 > right
            and len(found[at - 1].text) <= _LONGEST_PART
            and found[at - 1] not in limits
        ):
            at -= 1
        passed = [each for each in found[at:] if _is_movable(each, fonts)]
        if at and _is_limit(run, found[at - 1], passed, limits):
            limits.add(run)
        else:
            level = next((each for each in passed if _is_level(each, run)), None)
            at = found.index(level, at) if level else len(found)
        found.insert(at, run)
    return found


def _around_others(run: Run, earlier: list[Run]) -> list[Run]:
    """The run's two parts, if it has left room for one that was drawn before."""
    space = run.text.rstrip(" ").rfind(" ")
    if space > 0 and any(
        run.x0 < each.x0 and each.x1 < run.x1 and _is_level(each, run) and each.text[0] not in MARKS for each in earlier
    ):
        parts = list(filter(None, [run.cut(0, space), run.cut(space + 1, len(run.text))]))
        return parts if len(parts) > 1 else []
    return []


def _is_level(a: Run, b: Run) -> bool:
    small, large = (a, b) if a.size < b.size else (b, a)
    return -_RAISED < (small.y - large.y) / large.size < _LOWERED


def _is_movable(run: Run, fonts: Fonts) -> bool:
    """Accents, radicals and signs that hang stand where their letters do not."""
    return (
        len(run.text) <= _LONGEST_PART
        and not fonts[run.style].hangs
        and run.text[0] not in MARKS
        and "√" not in run.text
    )


def _is_limit(run: Run, before: Run, passed: list[Run], limits: set[Run]) -> bool:
    follows_sign = before in limits or before.text.rstrip(" ")[-1] in LARGE
    is_near = abs(run.y - before.y) < 2 * _LIMIT_REACH * run.size and run.x0 < before.x1 + before.size
    return follows_sign and is_near and any(run.size < SMALLER * each.size for each in passed)
