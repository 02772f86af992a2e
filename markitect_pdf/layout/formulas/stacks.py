"""The stretches of a page's runs that are one piece of a formula whatever their fonts: fractions, and what stands
between tall delimiters. Lengths are in em.
"""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

from ...model.content import Run
from ...model.limits import Budget
from .atoms import AXIS, PIECES, SMALLER
from .bars import Bar, Rules, covers, stretch
from .faces import Faces
from .symbols import BARS, CLOSING, OPENING

_FIT = 0.42  # between the end of a fraction's bar and that of its wider part
_OFF_CENTRE = 0.6  # by which the margins of a numerator differ
_SHORT = 8  # characters
_BESIDE = 0.6
_CELL_GAP = 0.68  # wider than any in a numerator
_NEAREST_ROW = 1.8  # from a bar to the nearest baseline, at most
_TALLEST = 6.0  # of a fraction
_RAISED = 0.25  # the first row of a matrix, over the line
_SAME_PLACE = 0.1
_LONGEST = 600  # runs between two delimiters
_OPENS = frozenset([*OPENING, *BARS, *"⎛⎜⎝⎡⎢⎣⎧⎨⎩"])
_CLOSES = frozenset([*CLOSING, *BARS, *"⎞⎟⎠⎤⎥⎦⎫⎬⎭"])


class Stack(NamedTuple):
    place: range
    highest: float  # with `lowest`, the bounds of the baseline that it stands on
    lowest: float
    bar: Bar | None = None  # of a fraction


def around(runs: list[Run], place: range) -> Stack:
    """It stands on one of its own baselines, or between them."""
    baselines = [runs[at].y for at in place]
    return Stack(place, min(baselines), max(baselines))


def fractions(runs: list[Run], rules: Rules, faces: Faces, budget: Budget) -> Iterator[Stack]:
    for at, (upper, lower) in enumerate(pairwise(runs) if rules else ()):
        if lower.y > upper.y and lower.x0 < upper.x1 and lower.y - upper.y < _TALLEST * lower.size:
            bars = [bar for bar in rules.between(upper.y, lower.y) if covers(bar, upper) and covers(bar, lower)]
            found = _fraction(runs, at, max(bars, key=lambda bar: bar.x1 - bar.x0), rules, budget) if bars else None
            if found and _is_among_maths(runs, found, faces):
                yield found


def _is_among_maths(runs: list[Run], fraction: Stack, faces: Faces) -> bool:
    """Words over a rule and under it, with nothing of a formula in or beside them, are the headings of a table."""
    place, bar = fraction.place, fraction.bar
    assert bar is not None
    own = runs[place.start : place.stop]
    if sum([len(run.text) for run in own]) <= _SHORT or any(
        faces[run.style].lettering.latin not in ("upright", "bold") for run in own
    ):
        return True
    beside = runs[max(0, place.start - 1) : place.start] + runs[place.stop : place.stop + 1]
    return any(
        min(abs(run.x1 - bar.x0), abs(run.x0 - bar.x1)) < _BESIDE * run.size and abs(run.y - bar.y) < 2 * run.size
        for run in beside
    )


def _fraction(runs: list[Run], at: int, bar: Bar, rules: Rules, budget: Budget) -> Stack | None:
    """Unlike a table's rule or an underline, its bar is just as wide as the two parts, which are centred on it."""
    near = rules.between(bar.y - _TALLEST * runs[at].size, bar.y + _TALLEST * runs[at].size)
    over, under = stretch(runs, at, bar, near), stretch(runs, at + 1, bar, near)
    budget.spend((under.stop - over.start) * len(near))
    size = max([run.size for run in runs[over.start : under.stop]])
    margins = []
    for side in (runs[over.start : over.stop], runs[under.start : under.stop]):
        top, bottom = sorted((bar.y, max(side, key=lambda run: abs(run.y - bar.y)).y))
        parts: list[Run | Bar] = [
            *side,
            *(each for each in near if top < each.y < bottom and bar.x0 < each.x0 < bar.x1),
        ]
        left, right = min([each.x0 for each in parts]) - bar.x0, bar.x1 - max([each.x1 for each in parts])
        if min([abs(run.y - bar.y) for run in side]) > _NEAREST_ROW * size or abs(left - right) > _OFF_CENTRE * size:
            return None
        if _has_cells(parts, size):
            return None
        margins.append(left)
    baseline = bar.y + AXIS * size
    return Stack(range(over.start, under.stop), baseline, baseline, bar) if min(margins) < _FIT * size else None


def _has_cells(parts: list[Run | Bar], size: float) -> bool:
    ordered = sorted(parts, key=attrgetter("x0"))
    rights = accumulate([each.x1 for each in ordered], max)
    return any(each.x0 - right > _CELL_GAP * size for right, each in zip(rights, ordered[1:], strict=False))


def fenced(runs: list[Run], faces: Faces, budget: Budget) -> Iterator[Stack]:
    done = 0
    for at in [at for at, run in enumerate(runs) if run.text.rstrip(" ")[-1] in _OPENS and faces[run.style].is_maths]:
        if at < done:
            continue
        opening, first = runs[at], _after_pieces(runs, at)
        hangs = faces[opening.style].hangs
        if first == len(runs) or not (hangs or first > at + 1 or _is_raised(runs[first], opening)):
            continue
        end, is_closed = _end(runs, at, first)
        budget.spend(end - at)
        if not is_closed:
            end = _end_of_cases(runs, at, first, end, hangs)
        if end > first:
            yield around(runs, range(first, end))._replace(place=range(at, end))
            done = end - 1  # the last run may go on to open another pair


def _is_raised(run: Run, opening: Run) -> bool:
    return (
        opening.y - run.y > _RAISED * run.size
        and run.x0 > opening.x1 - run.size / 2
        and run.x0 < opening.x1 + 3 * run.size
    )


def _after_pieces(runs: list[Run], at: int) -> int:
    """The place after the delimiter that starts at `at`."""
    x1, end = runs[at].x1, at + 1
    while (
        end < len(runs)
        and abs(runs[end].x1 - x1) < _SAME_PLACE * runs[end].size
        and _is_piece(runs[end].text.strip(" "))
    ):
        end += 1
    return end


def _is_piece(text: str) -> bool:
    return text in PIECES or text in BARS or text in "{}"


def _end(runs: list[Run], start: int, first: int) -> tuple[int, bool]:
    """After the partner of the delimiter, if it has one. Otherwise after the last run that is right of it."""
    opening = runs[start]
    is_bar = opening.text.rstrip(" ")[-1] in BARS
    for at in range(first, min(len(runs), first + _LONGEST)):
        run = runs[at]
        if run.x0 < opening.x1 - run.size / 2:
            return at, False
        sign = run.text.lstrip(" ")[0]
        if sign in _CLOSES and abs(run.y - opening.y) < _SAME_PLACE * run.size and run.style.font == opening.style.font:
            is_alike = (sign in BARS) == is_bar and (first == start + 1 or _is_piece(sign))
            if is_alike:
                return _after_pieces(runs, at), True
    return min(len(runs), first + _LONGEST), False


def _end_of_cases(runs: list[Run], start: int, first: int, end: int, hangs: bool) -> int:
    """The rows after a lone brace reach as far under the line as over it."""
    brace, size = runs[start], runs[start].size
    if PIECES.get(sign := brace.text.rstrip(" ")[-1], sign) != "{":
        return first
    if start and 0 <= brace.x0 - runs[start - 1].x1 < size and runs[start - 1].size > SMALLER * runs[first].size:
        floor = 2 * runs[start - 1].y - runs[first].y + size
    elif hangs:
        floor = runs[first - 1].y + (1.0 if first > start + 1 else 2.8) * size
    else:
        floor = 2 * runs[(start + first) // 2].y - runs[first].y + size
    return next((at for at in range(first, end) if runs[at].y > floor), end)
