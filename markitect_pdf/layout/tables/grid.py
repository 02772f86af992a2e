"""The grid builder: phrases, and whatever rules they have, to cells."""

from bisect import bisect_left, bisect_right
from itertools import chain

from ...model.limits import Budget
from ..text.phrases import Phrase, by_y, make_rows
from ..text.splitting import split_at
from .columns import Extents, column_edges, first_full, placed
from .gaps import with_tight_cells_parted
from .groups import with_row_spans
from .header import header_length, is_ruled_off
from .headings import header_cells
from .rows import body_rows
from .rules import Boundaries, Rule
from .ruling import Ruling
from .signs import with_signs_joined
from .spans import widen_section_title, widen_to_rules
from .table import MOST_COLUMNS, Lines, Table

_UNDERLINE_DEPTH = 0.3  # below the baseline, at most
_UNDERLINE_EXCESS = 0.6  # by which it is longer than its words: a space may be underlined too
_NEAR_PHRASES = 24  # among which the underlined one is sought


def build(phrases: list[Phrase], horizontal: list[Rule], vertical: list[Rule], budget: Budget) -> Table | None:
    """`phrases` are sorted by baseline. None if they have one line, one column or too many."""
    left, right = min([phrase.x0 for phrase in phrases]), max([phrase.x1 for phrase in phrases])
    across = [rule for rule in horizontal if rule.start < right and rule.end > left and not _underlines(rule, phrases)]
    horizontals = Boundaries(across, phrases[0].middle, phrases[-1].middle)
    verticals = Boundaries(vertical, left + 1, right - 1)
    rows = _rows(_cut_by_rules(phrases, verticals) if verticals.at else phrases, horizontals)
    if len(rows) < 2:
        return None
    rows = with_tight_cells_parted(with_signs_joined(rows))
    edges = column_edges(rows, verticals.at)
    if not 0 < len(edges) < MOST_COLUMNS:
        return None
    lines = [placed(row, edges) for row in budget.paced(rows, len(phrases))]
    extents = Extents(lines[first_full(rows) :], [left, *edges, right])
    return _table(lines, Ruling(horizontals, verticals, edges, extents), edges)


def _table(lines: Lines, ruling: Ruling, edges: list[float]) -> Table:
    length = header_length(lines, ruling)
    header = header_cells(lines[:length], ruling)
    height = max([area.row_end for area in header], default=0)
    body, labels = body_rows(lines[length:], ruling)
    for number, row in enumerate(body, height):
        for area in row:
            area.row, area.row_end = number, number + 1
        if len(row) == 1:
            widen_section_title(row[0], ruling)
    if ruling.ruled_columns:
        widen_to_rules(body, ruling)
    table = Table(header + with_row_spans(body, labels, ruling), edges, height)
    table.has_ruled_header = 0 < length < len(lines) and is_ruled_off(lines[length - 1], lines[length], ruling)
    return table


def _rows(phrases: list[Phrase], horizontals: Boundaries) -> list[list[Phrase]]:
    """No line reaches over a rule."""
    bands: list[list[Phrase]] = [[] for _ in range(len(horizontals.at) + 1)]
    for phrase in phrases:
        bands[bisect_right(horizontals.at, phrase.middle)].append(phrase)
    return list(chain.from_iterable(map(make_rows, bands)))


def _cut_by_rules(phrases: list[Phrase], verticals: Boundaries) -> list[Phrase]:
    found = []
    for phrase in phrases:
        for index in range(bisect_right(verticals.at, phrase.x0 + 1), bisect_left(verticals.at, phrase.x1 - 1)):
            if verticals.covers(index, phrase.middle):
                *before, phrase = split_at(phrase, verticals.at[index])
                found += before
        found.append(phrase)
    return found


def _underlines(rule: Rule, phrases: list[Phrase]) -> bool:
    """Is it the underline of some words, and no boundary?"""
    last = bisect_right(phrases, rule.at, key=by_y)
    for phrase in reversed(phrases[max(0, last - _NEAR_PHRASES) : last]):
        if rule.at - phrase.y > _UNDERLINE_DEPTH * phrase.size:
            break
        if max(phrase.x0 - rule.start, rule.end - phrase.x1) < _UNDERLINE_EXCESS * phrase.size:
            return True
    return False
