"""Recognised words in the order in which an author's program would have drawn them.

Layout takes that order as evidence: columns are drawn one after the other, and tables row by row and cell by cell.
Tesseract's own order goes down a table's columns. Lengths are in em.
"""

from collections.abc import Iterator
from itertools import pairwise

from ...layout.regions.gutters import find_gutters
from ...layout.regions.sides import prose_in
from ...layout.text.phrases import Phrase, by_y, make_phrases, make_rows
from ...lexicon.amounts import is_amount
from ...model.content import Run
from ...model.geometry import Box
from ...model.limits import Budget

_STEPS = 40  # for each phrase, in the search for gutters
_MOST_CUTS = 12  # inside each other
_MOSTLY_PROSE = 0.6  # of a side's text
_IN_STEP, _SAME_BASELINE = 0.6, 0.15  # so many of the baselines are shared in a table
_SECTION_GAP = 2.1  # between baselines
_NEXT_LINE = 1.5  # between the baselines of one cell
_SIGNATURE = 3  # lines: a name, a role and a date
_ADDRESS_LINE = 1.65
_LEVEL = 0.08  # by which the baselines of one row scatter


def _width(phrases: list[Phrase]) -> float:
    return sum(phrase.x1 - phrase.x0 for phrase in phrases)


def _rules_between(rules: list[Box], x: float, top: float, bottom: float) -> int:
    return sum(left < x < right and top < y < bottom for left, y, right, _ in rules)


def _are_columns(band: list[Phrase], middle: float, rules: list[Box], is_section: bool) -> bool:
    sides = [each for each in band if each.x0 < middle], [each for each in band if each.x0 > middle]
    if not all(sides) or _rules_between(rules, middle, band[0].y, band[-1].y) > 1:
        return False
    if len(prose_in(band)) > 2 and all(_width(prose_in(side)) > _MOSTLY_PROSE * _width(side) for side in sides):
        return True
    fewer, more = sorted(map(make_rows, sides), key=len)
    shared = sum(any(abs(a.y - b.y) < _SAME_BASELINE * a.size for b, *_ in more) for a, *_ in fewer)
    if shared < _IN_STEP * len(fewer):
        starts = [row[0] for row in fewer]
        return len(starts) > 1 and bool(prose_in(starts) or is_section) and not all(map(_is_value, starts))
    left, right = sides
    gap = min(each.x0 for each in right) - max(each.x1 for each in left)
    is_apart = all(map(prose_in, sides)) or gap > max(each.x1 - each.x0 for each in band)
    is_apart |= len(left) == len(right) <= _SIGNATURE and not left[0].text.endswith(":")
    return is_section and is_apart and _is_address(left) and (_is_address(right) or right[0].text.endswith(":"))


def _is_value(phrase: Phrase) -> bool:
    return is_amount(phrase.text)


def _is_address(side: list[Phrase]) -> bool:
    """Close lines of words, one to a row. The first may be a label, and further off."""
    pitches = [(b.y - a.y) / a.size for a, b in pairwise(side[1:])]
    return bool(pitches) and all(1 < pitch < _ADDRESS_LINE for pitch in pitches) and not any(map(_is_value, side))


def _sections(region: list[Phrase], start: int, end: int) -> Iterator[tuple[int, int]]:
    cuts = [at for at in range(start + 1, end) if region[at].y - region[at - 1].y > _SECTION_GAP * region[at].size]
    return pairwise([start, *cuts, end])


def _parts(region: list[Phrase], rules: list[Box], budget: Budget) -> list[list[Phrase]] | None:
    """What is above two columns, the columns, and what is below."""
    gutters, _ = find_gutters(region, _STEPS * len(region), budget)
    gutters.sort(key=lambda each: (region[each.start].y - region[each.end - 1].y, each.x0))
    for is_section in (False, True):
        for gutter in gutters:
            middle = (gutter.x0 + gutter.x1) / 2
            sections = list(_sections(region, gutter.start, gutter.end))
            last = sections[-1][0]
            ends_with_title = len(sections) > 1 and gutter.end - last == 1  # of what follows both columns
            for start, end in sections if is_section else [(gutter.start, last if ends_with_title else gutter.end)]:
                if _are_columns(band := region[start:end], middle, rules, is_section):
                    left, right = [each for each in band if each.x0 < middle], [e for e in band if e.x0 > middle]
                    return [region[:start], left, right, region[end:]]
    return None


def _cell_above(phrase: Phrase, cells: list[list[Phrase]], rules: list[Box]) -> list[Phrase] | None:
    over = [cell for cell in cells if cell[-1].x0 < phrase.x1 and phrase.x0 < cell[-1].x1]
    if len(over) != 1 or _is_value(phrase) or phrase.y - (y := over[0][-1].y) > _NEXT_LINE * phrase.size:
        return None
    return None if _rules_between(rules, (phrase.x0 + phrase.x1) / 2, y, phrase.y) else over[0]


def _by_rows(region: list[Phrase], rules: list[Box]) -> list[Phrase]:
    """A line that has words under only a few of the cells above it goes on with those cells."""
    rows: list[list[list[Phrase]]] = []
    for line in make_rows(region):
        _level(line)
        above = [_cell_above(each, rows[-1], rules) for each in line] if rows and len(line) < len(rows[-1]) else [None]
        if all(above) and (above[0] is not rows[-1][0] or line[0].text[0].islower()):
            for cell, phrase in zip(filter(None, above), line, strict=True):
                cell.append(phrase)
        else:
            rows.append([[phrase] for phrase in line])
    return [phrase for row in rows for cell in row for phrase in cell]


def _level(line: list[Phrase]) -> None:
    y = max(line, key=lambda phrase: phrase.x1 - phrase.x0).y
    for run in (run for phrase in line for run in phrase.runs):
        run.y = y if abs(run.y - y) < _LEVEL * run.size else run.y


def _ordered(region: list[Phrase], rules: list[Box], budget: Budget, depth: int = 0) -> list[Phrase]:
    if depth < _MOST_CUTS and (parts := _parts(region, rules, budget)):
        return [phrase for part in parts for phrase in _ordered(part, rules, budget, depth + 1)]
    return _by_rows(region, rules)


def in_drawing_order(runs: list[Run], rules: list[Box], budget: Budget) -> list[Run]:
    """`runs` are line by line, and from left to right within one. `rules` count only for upright text."""
    found: list[Run] = []
    for angle in dict.fromkeys(run.style.angle for run in runs):
        phrases = sorted(make_phrases([run for run in runs if run.style.angle == angle], budget), key=by_y)
        for at, phrase in enumerate(phrases):
            phrase.order = 2 * at  # so that none seems to have been drawn right after another
        found += [run for phrase in _ordered(phrases, [] if angle else rules, budget) for run in phrase.runs]
    return found
