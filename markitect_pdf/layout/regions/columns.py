"""Reading order: cut the page at gutters into regions that are each read from top to bottom.

The tallest gutter that parts columns, and not the cells of a table, gives four parts: above, left, right and below.
Each is then cut in the same way. Lengths are in em.
"""

from itertools import pairwise
from math import inf

from ...lexicon.sentences import ends_sentence
from ...model.clues import Clue, Clues
from ...model.limits import Budget
from ..text.frames import Frame
from ..text.lines import same_size
from ..text.phrases import Phrase
from .gutters import Gutter, find_gutters
from .sides import are_columns, by_order, prose_in, stand_beside_values

_NARROW = 0.7  # a gutter that only prose on both sides makes credible
_SECTION_GAP = 1.2  # of white across both columns that may end them
_ONE_ROW = 1.5  # of height
_LINE_PITCH = 1.8  # in a paragraph, at most
_MARGIN = 0.12  # of the page's height, where headers and footers stand
_MOST_SECTIONS = 200
_LOOK_AHEAD = 40  # phrases below a gap, among which each side's first is sought
_TEXT_BESIDE_VALUES = b"\0\0\1\1\1\1"  # in drawing order: two lines on the left, then two labels and values
# A turn is a change from the left side to the right, in drawing order.
_FEW_TURNS = 4  # that columns take, with their headers, footers and floats
_LONGEST_TURN, _LINE_TURN = 16, 3  # phrases to a turn: of one side of a table's row, and of a line painted across
_NEXT_LINE = 3  # below a region's last, at most
# Steps for each of so many phrases at most. That keeps the search linear on pages of scattered words.
_STEPS, _CROWD = 40, 10_000


def regions(phrases: list[Phrase], frame: Frame, budget: Budget, clues: Clues | None = None) -> list[list[Phrase]]:
    """`phrases` are sorted by baseline, and so is each region."""
    found: list[list[Phrase]] = []
    stack, steps = [phrases], _STEPS * min(len(phrases), _CROWD)
    while stack:
        region, parts = stack.pop(), None
        if len(region) < steps:
            gutters, used = find_gutters(region, steps, budget)
            steps -= used
            for gutter in sorted(gutters, key=lambda g: (region[g.start].y - region[g.end - 1].y, g.x0)):
                budget.check_clock()
                if parts := _cut(region, gutter, frame, clues):
                    break
        if parts:
            stack += reversed(parts)
        elif region:
            found.append(region)
    return _following_the_flow(found, frame.right_to_left) if len(found) > 2 else found


def _cut(region: list[Phrase], gutter: Gutter, frame: Frame, clues: Clues | None) -> list[list[Phrase]] | None:
    middle = (gutter.x0 + gutter.x1) / 2
    band = region[gutter.start : gutter.end]
    on_right = bytes([phrase.x0 > middle for phrase in sorted(band, key=by_order)])
    turns = on_right.count(b"\0\1")
    # A table is drawn row by row, and has no prose on one side: the usual case, settled early.
    by_row = turns > _FEW_TURNS and _LONGEST_TURN * turns > min(on_right.count(1), on_right.count(0))
    is_table = (by_row or gutter.width < _NARROW * band[0].size) and not _has_prose_on_both_sides(band, middle)
    if is_table and _TEXT_BESIDE_VALUES not in on_right:
        return None
    for start, end in _sections(band, middle, frame, by_line=_LINE_TURN * turns > len(band)):
        start += _ends_paragraph_above(region, gutter.start + start)
        section = band[start:end]
        left, right = [each for each in section if each.x0 < middle], [each for each in section if each.x0 > middle]
        if not (left and right):
            continue
        if reason := (not is_table and are_columns(left, right, middle)) or stand_beside_values(left, right):
            if clues is not None:
                box = gutter.x0, section[0].top, gutter.x1, section[-1].y
                clues.append(Clue("gutter", frame.to_page(box), reason))
            columns = [right, left] if frame.right_to_left else [left, right]
            return [region[: gutter.start + start], *columns, region[gutter.start + end :]]
    return None


def _ends_paragraph_above(region: list[Phrase], at: int) -> bool:
    """A short last line leaves the gutter free, but belongs to the text that crosses it."""
    if not 0 < at < len(region) - 1:
        return False
    above, line, after = region[at - 1 : at + 2]
    follows = line.order == above.order + 1 and same_size(line.size, above.size) and abs(line.x0 - above.x0) < line.size
    return follows and line.y - above.y < min(_LINE_PITCH * line.size, after.y - line.y)


def _has_prose_on_both_sides(band: list[Phrase], middle: float) -> bool:
    on_right = [phrase.x0 > middle for phrase in prose_in(band)]
    return 2 <= sum(on_right) <= len(on_right) - 2


def _sections(band: list[Phrase], middle: float, frame: Frame, by_line: bool) -> list[tuple[int, int]]:
    """Part the band at white across both columns that ends them. The longest section comes first."""
    cuts, margin = [0], _MARGIN * (frame.bottom - frame.top)
    gaps = [at for at, (a, b) in enumerate(pairwise(band), 1) if b.y - a.y > _ONE_ROW * a.size]
    for at in gaps[:_MOST_SECTIONS]:
        above, below = band[at - 1], band[at]
        white = (below.top - above.y) / min(below.size, above.size)
        header = above.y < frame.top + margin and above.y - band[0].y < _ONE_ROW * below.size
        footer = below.y > frame.bottom - margin and band[-1].y - below.y < _ONE_ROW * below.size
        # Where lines are painted across both columns, the order of drawing says nothing, so it takes more white.
        wide = white > _SECTION_GAP * (2 if by_line and not (header or footer) else 1)
        if wide and (footer or _ends_columns(band, cuts[-1], at, header, middle, frame.right_to_left)):
            cuts.append(at)
    return sorted(pairwise([*cuts, len(band)]), key=lambda section: section[0] - section[1])


def _ends_columns(band: list[Phrase], start: int, at: int, header: bool, middle: float, right_first: bool) -> bool:
    """Does the order of drawing show that the text does not flow past the white before `at`?"""
    second_above = [each.order for each in band[start:at] if (each.x0 > middle) != right_first]
    firsts = {(each.x0 > middle) != right_first: each.order for each in reversed(band[at : at + _LOOK_AHEAD])}
    first_below, second_below = firsts.get(False), firsts.get(True, inf)
    if not second_above:
        return header
    if first_below is not None and max(second_above) < first_below < second_below:
        return True  # drawn in rows
    heads_second_column = second_below == max(second_above) + 1
    alone = len(second_above) == at and first_below is not None  # such as the caption of a wide figure
    return (header or alone) and not heads_second_column


def _following_the_flow(found: list[list[Phrase]], right_first: bool) -> list[list[Phrase]]:
    """Text that wraps around a figure or a box is cut in parts. Where it was drawn in one go, it is read so."""
    starting = {region[0].order: at for at, region in enumerate(found)}
    following: dict[int, int] = {}
    for at, region in enumerate(found):
        after = starting.get(region[-1].order + 1)
        if after is not None and len(region) > 1 and _flows_into(region, found[after][0], right_first):
            following[at] = after
    order: dict[int, None] = {}
    for start in sorted(range(len(found)), key=set(following.values()).__contains__):
        while start not in order:
            order[start] = None
            start = following.get(start, start)
    return [found[at] for at in order]


def _flows_into(region: list[Phrase], first: Phrase, right_first: bool) -> bool:
    last = region[-1]
    below = 0 < first.y - last.y < _NEXT_LINE * last.size and max(first.x0, last.x0) < min(first.x1, last.x1)
    next_column = first.y < last.y and (first.x1 < last.x0 if right_first else first.x0 > last.x1)
    wraps = bool(prose_in([first, region[-2]])) or (below and first.text[0].islower())
    return (below or next_column) and same_size(first.size, last.size) and wraps and not ends_sentence(last.text)
