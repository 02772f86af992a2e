"""Groups that stand side by side, such as cards, addresses and lists on a slide.

They are sought last, in rows that are neither columns of the page nor a table. Lengths are in em.
"""

from itertools import pairwise

from ...lexicon.numbers import is_marker
from ...model.clues import Clue, Clues
from ..text.frames import Frame
from ..text.phrases import Phrase, by_y, is_bold, is_justified, make_rows
from .sides import Rows, are_columns

_GUTTER = 1.0
_WHITE_BAND = 2.6  # between baselines, across all groups, that ends them
_TITLE_GAP = 1.6  # between baselines: more than the lines of an address have
_MOST_ROWS = 80  # of one band
_MOST_GROUPS = 4  # among which the first gutter is sought


def side_by_side(rows: Rows, frame: Frame, clues: Clues | None) -> list[Rows]:
    """The rows in parts, each to be read by itself."""
    parts: list[Rows] = []
    done = 0
    for at, row in enumerate(rows[:-1]):
        if len(row) > 1 and at >= done and (found := _groups(rows, at, frame, clues)):
            parts.append(rows[done:at])
            done, *sides = found
            for side in reversed(sides) if frame.right_to_left else sides:
                parts += side_by_side(make_rows(side), frame, clues)
    return [*parts, rows[done:]]


def _groups(rows: Rows, start: int, frame: Frame, clues: Clues | None) -> tuple[int, list[Phrase], list[Phrase]] | None:
    """Where the groups that start in this row end, and the phrases of the first and of the rest."""
    for a, b in pairwise(rows[start][:_MOST_GROUPS]):
        if b.x0 - a.x1 < _GUTTER * b.size or is_marker(a.text):
            continue
        end, x0, x1 = _strip(rows, start, a.x1, b.x0, _GUTTER * b.size)
        if end == start + 1 or is_justified(rows, start):
            continue
        phrases = sorted([each for row in rows[start:end] for each in row], key=by_y)
        left, right = [each for each in phrases if each.x0 < x1], [each for each in phrases if each.x0 >= x1]
        if len(left) > 1 and len(right) > 1 and (decision := are_columns(left, right, is_no_table=True)):
            if clues is not None:
                clues.append(Clue("gutter", frame.to_page((x0, phrases[0].top, x1, phrases[-1].y)), decision))
            return end, left, right
    return None


def _strip(rows: Rows, start: int, x0: float, x1: float, narrowest: float) -> tuple[int, float, float]:
    """Follow a gap down. Returns the row at which it ends, and its edges."""
    end = start + 1
    for above, row in pairwise(rows[start : start + _MOST_ROWS]):
        left = max([x0, *[each.x1 for each in row if each.x0 < x0]])
        right = min([x1, *[each.x0 for each in row if each.x0 >= left]])
        if right - left < narrowest or _ends_groups(above, row):
            break
        end, x0, x1 = end + 1, left, right
    return end, x0, x1


def _ends_groups(above: list[Phrase], row: list[Phrase]) -> bool:
    """White across them all does. Less of it will do over bold titles, as "Bill to" under the seller's address."""
    drop = row[0].y - above[0].y
    if drop > _WHITE_BAND * max(row[0].size, above[0].size):
        return True
    return drop > _TITLE_GAP * row[0].size and is_bold(row) and not is_bold(above[-1:])
