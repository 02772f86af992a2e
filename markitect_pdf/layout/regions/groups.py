"""Groups that stand side by side, such as cards, addresses and lists on a slide.

They are sought last, in rows that are neither columns of the page nor a table, so less evidence will do.
"""

import re
from itertools import pairwise

from ...lexicon.amounts import is_amount
from ...lexicon.numbers import BULLETS, LEADER, is_marker
from ...model.blocks import Reason
from ..text.phrases import Phrase, by_y, is_bold, is_justified, make_rows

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
            if _are_groups(make_rows(left), make_rows(right)):
                return end, left, right
    return None


def _opens_groups(row: list[Phrase], above: list[Phrase]) -> bool:
    """Bold titles under white across all groups, as "Bill to" and "Ship to" under the seller's address."""
    is_set_off = row[0].y - above[0].y > _TITLE_GAP * row[0].size
    return is_set_off and is_bold(row) and not is_bold(above[-1:])


def _are_groups(left: Rows, right: Rows) -> Reason | None:
    if not (_is_stack(left) and _is_stack(right)) or _is_contents(right):
        return None
    if all(any(row[0].text[0] in BULLETS for row in side) for side in (left, right)):
        return "each has a list"
    labels = sum(row[-1].text.endswith(":") for row in left)
    numbers = sum(is_amount(row[0].text) for row in right if len(row) == 1 or not is_marker(row[0].text))
    flush_right = all(abs(row[-1].x1 - right[0][-1].x1) < _FLUSH for row in right) and any(
        abs(row[0].x0 - right[0][0].x0) > _FLUSH for row in right
    )
    is_dated = len(right) <= _DATED_ROWS or _YEARS.search(right[0][0].text) is not None
    if labels > _VALUES * len(left) or numbers > _VALUES * len(right) or (flush_right and is_dated):
        return None  # labels and their values, or entries with a date at the right
    is_code = any(side[0][0].runs[0].style.mono for side in (left, right))
    return None if is_code else "each is a stack of lines"


def _is_stack(rows: Rows) -> bool:
    close = sum(b[0].y - a[0].y < _STACKED * max(a[0].size, b[0].size) for a, b in pairwise(rows))
    worded = sum(any(sum(map(str.isalpha, each.text)) >= _WORD for each in row) for row in rows)
    return close > 0 and 2 * close >= len(rows) - 1 and 2 * worded >= len(rows)


def _is_contents(rows: Rows) -> bool:
    return 2 * sum(row[-1].text.isdecimal() or LEADER.search(row[-1].text) is not None for row in rows) > len(rows)
