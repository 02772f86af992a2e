"""Stacks: the stretches of a page's runs that are one piece of a formula whatever their fonts.

They are fractions, what stands between tall delimiters, and what the author has tagged. Lengths are in em.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

from ...lexicon.numbers import equation_number
from ...model.content import Container, Run, Tag
from ...model.limits import Budget
from .atoms import AXIS, PIECES, SMALLER, bounds_of
from .bars import Bar, Bars, covers, stretch
from .fonts import Fonts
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
_MOST_UNTAGGED = 4  # runs inside a formula: some writers leave out the signs that they build
_WORD, _MOST_WORDS = re.compile(r"[a-z]{5,}|[0-9]{4,}"), 4  # some writers call any text box a formula


class Baseline:
    """Of a line or a part of one. Until plain glyphs stand on it, only its bounds are known."""

    __slots__ = ("highest", "is_exact", "lowest", "size")

    def __init__(self, highest: float, lowest: float, size: float, is_exact: bool) -> None:
        self.highest = highest
        self.lowest = lowest
        self.size = size
        self.is_exact = is_exact


class _Stack(NamedTuple):
    place: range
    content: range  # without its opening delimiter
    bar: Bar | None = None  # of a fraction


class Stacks:
    """Of one page."""

    def __init__(self, runs: list[Run], tags: dict[int, Tag], bars: Bars, fonts: Fonts, budget: Budget) -> None:
        tagged = [*_tagged(runs, tags)]
        self.tagged = {runs[at] for stack in tagged for at in stack.place}
        self.held = self.tagged.copy()  # and those of fractions
        self.tied: set[Run] = set()  # to the run before
        self.baselines: dict[Run, Baseline] = {}  # of the outermost stack that each starts
        self.lefts: dict[Run, float] = {}  # with `rights`, where a fraction's bar ends, by its first run and its last
        self.rights: dict[Run, float] = {}
        stacks = [*_fractions(runs, bars, fonts, budget), *_fenced(runs, fonts, budget), *tagged]
        stacks.sort(key=lambda stack: -len(stack.place))
        for place, content, bar in reversed(stacks):  # the outermost last
            budget.spend(len(place))
            own = runs[place.start : place.stop]
            self.tied.update(own[1:])
            _, _, highest, lowest, size = bounds_of(runs[content.start : content.stop])
            if bar:
                highest = lowest = bar.y + AXIS * size
                self.held.update(own)
                self.lefts[own[0]], self.rights[own[-1]] = min(bar.x0, own[0].x0), max(bar.x1, own[-1].x1)
            self.baselines[own[0]] = Baseline(highest, lowest, max(size, own[0].size), False)

    def reach_into(self, runs: list[Run]) -> bool:
        return bool(self.baselines) and not self.baselines.keys().isdisjoint(runs)


def _tagged(runs: list[Run], tags: dict[int, Tag]) -> Iterator[_Stack]:
    """An equation's number ends a formula, even if the tag goes on."""
    formulas = {mark: formula for mark, tag in tags.items() if tag.containers and (formula := tag.within("Formula"))}
    found: list[tuple[range, Container]] = []
    for at, run in enumerate(runs if formulas else ()):
        if formula := formulas.get(run.mark):
            place, last = found[-1] if found else (range(0), None)
            is_near = last == formula and at - place.stop <= _MOST_UNTAGGED
            goes_on = is_near and not any(number_in(runs[at - n : at]) for n in (1, 3))
            found.append((range(found.pop()[0].start if goes_on else at, at + 1), formula))
    for place, _ in found:
        text = " ".join([runs[at].text for at in place])
        if len(_WORD.findall(text)) <= _MOST_WORDS + text.count("="):
            yield _Stack(place, place)


def number_in(runs: list[Run]) -> str:
    """An equation's, without its parentheses; empty unless the runs are just that."""
    return equation_number("".join([run.text for run in runs]).replace(" ", ""))


def _fractions(runs: list[Run], bars: Bars, fonts: Fonts, budget: Budget) -> Iterator[_Stack]:
    pairs = enumerate(pairwise(runs) if bars else ())
    for at in [at for at, (a, b) in pairs if b.x0 < a.x1 and 0 < b.y - a.y < _TALLEST * b.size]:
        upper, lower = runs[at], runs[at + 1]
        between = bars.between(upper.y, lower.y)
        if between and (own := [bar for bar in between if covers(bar, upper) and covers(bar, lower)]):
            bar = max(own, key=lambda bar: bar.x1 - bar.x0)
            if (place := _fraction(runs, at, bar, bars, budget)) and _is_among_maths(runs, place, bar, fonts):
                yield _Stack(place, place, bar)


def _is_among_maths(runs: list[Run], place: range, bar: Bar, fonts: Fonts) -> bool:
    """Words over a rule and under it, with nothing of a formula in or beside them, are the headings of a table."""
    own = runs[place.start : place.stop]
    is_short = sum([len(run.text) for run in own]) <= _SHORT
    if is_short or any(fonts[run.style].latin not in ("upright", "bold") for run in own):
        return True
    beside = runs[max(0, place.start - 1) : place.start] + runs[place.stop : place.stop + 1]
    return any(
        min(abs(run.x1 - bar.x0), abs(run.x0 - bar.x1)) < _BESIDE * run.size and abs(run.y - bar.y) < 2 * run.size
        for run in beside
    )


def _fraction(runs: list[Run], at: int, bar: Bar, bars: Bars, budget: Budget) -> range | None:
    """Unlike a table's rule or an underline, its bar is just as wide as the two parts, which are centred on it."""
    near = bars.between(bar.y - _TALLEST * runs[at].size, bar.y + _TALLEST * runs[at].size)
    over, under = stretch(runs, at, bar, near), stretch(runs, at + 1, bar, near)
    budget.spend((under.stop - over.start) * len(near))
    size = max([run.size for run in runs[over.start : under.stop]])
    inner = [each for each in near if bar.x0 < each.x0 < bar.x1]
    margins = []
    for side in (runs[over.start : over.stop], runs[under.start : under.stop]):
        _, _, highest, lowest, _ = bounds_of(side)
        parts: list[Run | Bar] = [
            *side,
            *[each for each in inner if highest < each.y < bar.y or bar.y < each.y < lowest],
        ]
        parts.sort(key=attrgetter("x0"))
        rights = list(accumulate([each.x1 for each in parts], max))
        left, right = parts[0].x0 - bar.x0, bar.x1 - rights[-1]
        is_far = max(highest - bar.y, bar.y - lowest) > _NEAREST_ROW * size
        has_cells = any(each.x0 - x1 > _CELL_GAP * size for x1, each in zip(rights, parts[1:], strict=False))
        if is_far or has_cells or abs(left - right) > _OFF_CENTRE * size:
            return None
        margins.append(left)
    return range(over.start, under.stop) if min(margins) < _FIT * size else None


def _fenced(runs: list[Run], fonts: Fonts, budget: Budget) -> Iterator[_Stack]:
    done, maths = 0, {style for style, font in fonts.items() if font.is_maths}
    for at in [at for at, run in enumerate(runs) if run.style in maths and run.text.rstrip(" ")[-1] in _OPENS]:
        if at < done:
            continue
        opening, first = runs[at], _after_pieces(runs, at)
        hangs = fonts[opening.style].hangs
        if first == len(runs) or not (hangs or first > at + 1 or _is_raised(runs[first], opening)):
            continue
        end, is_closed = _end(runs, at, first)
        budget.spend(end - at)
        if not is_closed:
            end = _end_of_cases(runs, at, first, end, hangs)
        if end > first:
            yield _Stack(range(at, end), range(first, end))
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
