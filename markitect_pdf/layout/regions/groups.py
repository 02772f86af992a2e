"""Groups that stand side by side, such as cards, addresses and lists on a slide.

They are sought last, in rows that are neither columns of the page nor a table, so less evidence will do.
"""

import re
from itertools import pairwise

from ...lexicon.amounts import is_amount
from ...lexicon.numbers import BULLETS, LEADER, is_marker
from ...model.blocks import Reason
from ..text.phrases import Phrase, by_y, is_bold, is_justified, make_rows
from .sides import are_columns

Rows = list[list[Phrase]]

_GUTTER = 1.0  # em
_WHITE_BAND = 2.6  # em between baselines, across all groups, that ends them
_TITLE_GAP = 1.6  # em between baselines: more than the lines of an address have
_STACKED = 2.3  # em between the baselines of one group
_FLUSH = 1.5  # points
_VALUES = 0.5  # of a side's lines
_MOST_ROWS = 80  # of one band
_MOST_GROUPS = 4  # among which the first gutter is sought
_DATED_ROWS = 2  # so few at the right are an entry's place and date
_WORD = 3  # letters
_YEARS = re.compile(r"^[^:]*(?:19|20)[0-9]{2}")  # with no label before them


def side_by_side(rows: Rows, right_first: bool) -> list[Rows]:
    """The rows in parts, each to be read by itself."""
    parts: list[Rows] = []
    done = at = 0
    while at < len(rows):
        found = _band(rows, at) if len(rows[at]) > 1 and not is_justified(rows, at) else None
        if found is None:
            at += 1
            continue
        end, *sides = found
        parts.append(rows[done:at])
        for side in reversed(sides) if right_first else sides:
            parts += side_by_side(make_rows(side), right_first)
        done = at = end
    return [*parts, rows[done:]]


def _band(rows: Rows, start: int) -> tuple[int, list[Phrase], list[Phrase]] | None:
    """Where the groups that start in this row end, and the phrases of the first and of the rest."""
    for a, b in pairwise(rows[start][:_MOST_GROUPS]):
        if is_marker(a.text):
            continue
        x0, x1, end = a.x1, b.x0, start + 1
        for above, row in pairwise(rows[start : start + _MOST_ROWS]):
            x0 = max([x0, *(each.x1 for each in row if each.x0 < x0)])
            x1 = min([x1, *(each.x0 for each in row if each.x0 >= x0)])
            if x1 - x0 < _GUTTER * b.size or row[0].y - above[0].y > _WHITE_BAND * max(row[0].size, above[0].size):
                break
            if _opens_groups(row, above):
                break
            end, middle = end + 1, (x0 + x1) / 2
        if end > start + 1:
            phrases = sorted([each for row in rows[start:end] for each in row], key=by_y)
            left, right = [each for each in phrases if each.x0 < middle], [each for each in phrases if each.x0 > middle]
            if left and right and are_columns(left, right, is_no_table=True):
                return end, left, right
    return None


def _opens_groups(row: list[Phrase], above: list[Phrase]) -> bool:
    """Bold titles under white across all groups, as "Bill to" and "Ship to" under the seller's address."""
    is_set_off = row[0].y - above[0].y > _TITLE_GAP * row[0].size
    return is_set_off and is_bold(row) and not is_bold(above[-1:])
