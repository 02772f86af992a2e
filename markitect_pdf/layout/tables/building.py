"""Phrases, and whatever rules they have, to a table's cells."""

from bisect import bisect_left, bisect_right

from ...model.limits import Budget
from ..text.phrases import Phrase, by_y, make_rows
from ..text.splitting import phrase_of, split_at
from .columns import column_edges, first_full, placed
from .gaps import with_tight_cells_parted
from .grid import Grid
from .header import header_cells, header_length
from .rows import body_rows
from .rules import Boundaries, Rule, between
from .signs import with_signs_joined
from .spans import with_spans
from .table import FLUSH, MOST_COLUMNS, GridCell, Rows, Table, box_of

_UNDERLINE_DEPTH = 0.3  # below the baseline, at most
_UNDERLINE_EXCESS = 0.6  # by which it is longer than its words: a space may be underlined too
_DOT_GAP = 1.3  # between the dots of a leader, at most
_NEAR_PHRASES = 24  # among which the underlined one is sought


def build(
    phrases: list[Phrase], horizontal: list[Rule], vertical: list[Rule], em: float, budget: Budget
) -> tuple[Table, Grid] | None:
    """`phrases` are sorted by baseline. None if they have one line, one column or too many."""
    left, _, right, _ = box = box_of(phrases)
    top, bottom, slack = phrases[0].middle, phrases[-1].middle, FLUSH * em
    across = [rule for rule in between(horizontal, top, bottom) if rule.start < right and rule.end > left]
    horizontals = Boundaries([rule for rule in across if not _underlines(rule, phrases)], top, bottom, em)
    verticals = Boundaries(vertical, left + slack, right - slack, em)
    rows = _rows(_cut_by_rules(phrases, verticals, slack) if verticals.at else phrases, horizontals)
    rows = list(map(_without_leaders, rows)) if verticals.at else rows
    if len(rows) < 2:
        return None
    rows = with_tight_cells_parted(with_signs_joined(rows), verticals.at, em)
    first, lines = first_full(rows), [list(map(GridCell, row)) for row in budget.paced(rows, len(phrases))]
    edges = column_edges(lines, first, verticals.at)
    if not 0 < len(edges) < MOST_COLUMNS:
        return None
    lines = [placed(line, edges) for line in lines]
    grid = Grid(lines[first:], [left, *edges, right], horizontals, verticals)
    length = header_length(lines, grid)
    has_ruled_header = length > 0 and grid.is_ruled_off(lines[length - 1], lines[length])
    header = header_cells(lines[:length], grid)
    height = max([cell.row_end for cell in header], default=0)
    table = Table(header + with_spans(*body_rows(lines[length:], grid), height, grid), height, box)
    table.has_ruled_header = has_ruled_header
    return table, grid


def _rows(phrases: list[Phrase], horizontals: Boundaries) -> Rows:
    """No line reaches over a rule."""
    bands: Rows = [[] for _ in range(len(horizontals.at) + 1)]
    for phrase in phrases:
        bands[bisect_right(horizontals.at, phrase.middle)].append(phrase)
    return [row for band in bands for row in make_rows(band)]


def _without_leaders(row: list[Phrase]) -> list[Phrase]:
    """On forms, their dots stand as far apart as cells. The text before them reaches as far as they do."""
    found = row[:1]
    for each in row[1:]:
        if each.text == "." and each.x0 - found[-1].x1 < _DOT_GAP * each.size:
            found[-1] = phrase_of(found[-1].runs, found[-1])
            found[-1].x1 = each.x1
        else:
            found.append(each)
    return found


def _cut_by_rules(phrases: list[Phrase], verticals: Boundaries, slack: float) -> list[Phrase]:
    found, xs = [], verticals.at
    for phrase in phrases:
        first = bisect_right(xs, phrase.x0 + slack)
        if first < len(xs) and xs[first] < phrase.x1:
            for index in range(first, bisect_left(xs, phrase.x1 - slack)):
                if verticals.reaching(index, phrase.middle):
                    *before, phrase = split_at(phrase, xs[index])
                    found += before
        found.append(phrase)
    return found


def _underlines(rule: Rule, phrases: list[Phrase]) -> bool:
    """Is it the underline of some words, and no boundary?"""
    last = bisect_right(phrases, rule.at, key=by_y)
    for phrase in reversed(phrases[max(0, last - _NEAR_PHRASES) : last]):
        if rule.at - phrase.y > _UNDERLINE_DEPTH * phrase.size:
            break
        if phrase.x0 - rule.start < _UNDERLINE_EXCESS * phrase.size > rule.end - phrase.x1:
            return True
    return False
