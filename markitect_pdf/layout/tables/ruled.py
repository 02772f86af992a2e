"""Candidates from rules. In a lattice, horizontal and vertical rules touch. A stack is three or more of one width.

Stacks are how books and papers set tables. Finding them by their rules keeps them whole where the search for columns
would cut them, and where the long title of a section crosses their gaps.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ...lexicon.labels import label_of
from ...lexicon.numbers import BULLETS, is_item_number
from ...model.geometry import Box, contains, padded
from ..text.phrases import WRAP_PITCH, Phrase, by_y, make_rows
from .lattices import Lattice, of_tables
from .readings import FEWEST_ROWS, Reading
from .rules import SAME_END, TOUCH, Rule
from .table import (
    CLOSE,
    FLUSH,
    LARGER,
    MOST_HEADER_LINES,
    Rows,
    are_headings,
    by_order,
    has_centred_cell,
    is_entry,
    is_note,
    titles_entries,
)

_BELOW_TOP, _BELOW_BOTTOM = 0.2, 0.1  # by which the baselines inside a box lie below its edges

_FULL_RULE = 0.8  # of a lattice's width: boxes that are joined by lines have no rule so long
_HEADER_REACH = 1.5  # from an open header's baseline to the top rule
_MOST_CROSSINGS = 200_000

_SHORTEST = 6  # rule of a stack
_MOST_WIDTHS = 20  # that start at about one place
_MOST_STACKS = 64
_DOUBLE_RULE = 0.8  # a wider band with no text lies between two tables
_WIDEST_GAP = 4.5  # between two baselines in a band
_PADDING = 3.0  # between a rule and the nearest baseline, at most
_TALLEST_TITLE = 3.2  # of a band that holds only the title of a section
_TALLEST_ROW = 40  # lines
_PROSE_WIDTH, _PROSE_INDENT, _MOST_PROSE = 0.75, 3, 0.25  # of the rules' width; at most; of a band's lines
_NEAR = 2.2  # from a rule to a line outside it that may be the table's too
_IN_STEP = 0.6  # of the phrases beside a table share its baselines, if they are its own
_OFF_CENTRE = 4  # more white left than right of a line: it is no centred caption
_SMALLER = 0.9  # times the size of the cells: a note


class Candidate(NamedTuple):
    evidence: Reading
    box: Box
    vertical: list[Rule]
    phrases: list[Phrase]


class _Band(NamedTuple):
    box: Box
    rows: Rows


def candidates(phrases: list[Phrase], horizontal: list[Rule], vertical: list[Rule], em: float) -> list[Candidate]:
    """The whole comes before its parts. A stack takes no rule of a frame, for it could join two."""
    found: list[Candidate] = []
    lone_rows: list[Candidate] = []
    framed: set[Rule] = set()
    for across, down in of_tables(_touching(horizontal, vertical, TOUCH * em), phrases, em):
        if down and (lattice := _lattice(phrases, across, down, em)):
            found.append(lattice)
            if lattice.evidence is Reading.FRAME:
                framed.update(across)
                if len(across) == 2:
                    lone_rows.append(lattice)
    for rules in _of_one_width([rule for rule in horizontal if rule not in framed], em):
        found += _stacks(phrases, rules, vertical, em)
    panels = [each for each in lone_rows if any(_is_in_cell(other, each, em) for other in found)]
    return sorted([each for each in found if each not in panels], key=lambda each: -len(each.phrases))


def _is_in_cell(table: Candidate, row: Candidate, em: float) -> bool:
    """A frame of one row with a table in one of its cells only lays the page out."""
    left, _, right, _ = padded(table.box, -2 * SAME_END * em)
    if not contains(row.box, table.box, SAME_END * em) or any(left < rule.at < right for rule in row.vertical):
        return False
    return sum([len(each) > 1 for each in make_rows(table.phrases)]) >= FEWEST_ROWS


def _between_heights(phrases: list[Phrase], top: float, bottom: float, em: float) -> list[Phrase]:
    """`phrases` are sorted by baseline."""
    first = bisect_left(phrases, top + _BELOW_TOP * em, key=by_y)
    return phrases[first : bisect_right(phrases, bottom + _BELOW_BOTTOM * em, first, key=by_y)]


def within(phrases: list[Phrase], box: Box, em: float) -> list[Phrase]:
    left, top, right, bottom = box
    return [each for each in _between_heights(phrases, top, bottom, em) if left < (each.x0 + each.x1) / 2 < right]


def is_list_item(row: list[Phrase]) -> bool:
    """A bullet and its text, with no other cell beside them."""
    return row[0].text[0] in BULLETS and len(row) <= 1 + (len(row[0].text) == 1)


def without_notes(phrases: list[Phrase], vertical: list[Rule]) -> list[Phrase]:
    """A frame often holds the caption and the notes as well, above and below the lines that are divided."""
    left, right = min([each.x0 for each in phrases]), max([each.x1 for each in phrases])
    inner = [rule for rule in vertical if left < rule.at < right]

    def is_ruled(phrase: Phrase) -> bool:
        return any(rule.start < phrase.middle < rule.end for rule in inner)

    if is_ruled(phrases[0]) and is_ruled(phrases[-1]):
        return phrases
    rows = make_rows(phrases)

    def divided(indexes: range) -> int:
        has_cells = (
            at for at in indexes if (len(rows[at]) > 1 and not label_of(rows[at][0].text)) or is_ruled(rows[at][0])
        )
        return next(has_cells, indexes[0])

    first, last = divided(range(len(rows))), divided(range(len(rows))[::-1])
    last_cell = rows[last][-1]

    def may_be_note(row: list[Phrase]) -> bool:
        """The last cells may wrap. With no vertical rule, a note starts at the left and runs across the columns."""
        if any(abs(row[0].x0 - cell.x0) < FLUSH * cell.size for cell in rows[last][1:]):
            return False
        return bool(inner) or row[0].x0 < last_cell.x0 - last_cell.size < row[-1].x1

    ends = (at for at in range(last + 1, len(rows)) if may_be_note(rows[at]))
    notes: set[Phrase] = set()
    for part in (rows[:first], rows[next(ends, len(rows)) :]):
        own = [phrase for row in part for phrase in row]
        if own and (is_note(" ".join([phrase.text for phrase in own])) or own[0].size > LARGER * last_cell.size):
            notes.update(own)
    return [phrase for phrase in phrases if phrase not in notes]


def _touching(horizontal: list[Rule], vertical: list[Rule], touch: float) -> list[Lattice]:
    """The sets of three or more rules that touch."""
    owner = list(range(len(horizontal)))  # each horizontal rule's set
    sets: dict[int, tuple[list[int], list[Rule]]] = {at: ([at], []) for at in owner}
    work = 0
    for rule in vertical:
        near = range(bisect_left(horizontal, (rule.start - touch,)), bisect_right(horizontal, (rule.end + touch,)))
        work += len(near)
        if work > _MOST_CROSSINGS:
            return []
        left, right = rule.at - touch, rule.at + touch
        if met := {owner[at] for at in near if horizontal[at].start <= right and left <= horizontal[at].end}:
            *others, largest = sorted(met, key=lambda each: (len(sets[each][0]), each))
            across, down = sets[largest]
            down.append(rule)
            for own_across, own_down in map(sets.pop, others):
                across += own_across
                down += own_down
                for at in own_across:
                    owner[at] = largest
    large = sorted([(sorted(across), sorted(down)) for across, down in sets.values() if len(across) + len(down) > 2])
    return [Lattice([horizontal[at] for at in across], down) for across, down in large]


def _lattice(phrases: list[Phrase], across: list[Rule], down: list[Rule], em: float) -> Candidate | None:
    (ys, lefts, rights), (xs, tops, bottoms) = zip(*across, strict=True), zip(*down, strict=True)
    left, _, right, _ = box = min(lefts + xs), min(tops + ys), max(rights + xs), max(bottoms + ys)
    inner = [rule for rule in down if left + SAME_END * em < rule.at < right - SAME_END * em]
    if not inner or max([rule.end - rule.start for rule in across]) < _FULL_RULE * (right - left):
        return None
    inside = _open_header(phrases, inner, box, em) + _without_form_head(within(phrases, box, em), inner)
    return Candidate(Reading.FRAME if len(inner) < len(down) else Reading.LATTICE, box, down, inside)


def _without_form_head(phrases: list[Phrase], inner: list[Rule]) -> list[Phrase]:
    """A form's frame holds other text too. What stands above the inner rules is such, if a title closes it."""
    above = bisect_left(phrases, min([rule.start for rule in inner]), key=by_y)
    rows = make_rows(phrases[:above])
    return phrases[above:] if len(rows) < above and len(rows[-1]) == 1 else phrases


def _open_header(phrases: list[Phrase], inner: list[Rule], box: Box, em: float) -> list[Phrase]:
    """A line just above the top rule with a phrase over nearly every column."""
    left, top, right, _ = box
    above = make_rows(within(phrases, (left, top - 2 * _HEADER_REACH * em, right, top - _BELOW_BOTTOM * em), em))
    if not above or len(row := above[-1]) < 2 or top - row[0].y >= _HEADER_REACH * row[0].size or label_of(row[0].text):
        return []
    edges = [b.at for a, b in pairwise(inner) if b.at - a.at > FLUSH * em]
    edges.insert(0, inner[0].at)
    columns = {bisect_left(edges, p.x0) for p in row if bisect_left(edges, p.x0) == bisect_left(edges, p.x1)}
    return sorted(row, key=by_y) if len(row) == len(columns) >= len(edges) else []


def _of_one_width(horizontal: list[Rule], em: float) -> list[list[Rule]]:
    groups: list[list[Rule]] = []
    for start, end, rule in sorted(
        [(*rule[1:], rule) for rule in horizontal if rule.end - rule.start > _SHORTEST * em]
    ):
        for group in groups[: -_MOST_WIDTHS - 1 : -1]:
            if start - group[0].start < SAME_END * em > abs(end - group[0].end):
                group.append(rule)
                break
        else:
            groups.append([rule])
    return [sorted(group) for group in groups if len(group) > 2][:_MOST_STACKS]


def _stacks(phrases: list[Phrase], rules: list[Rule], vertical: list[Rule], em: float) -> Iterator[Candidate]:
    left, right = rules[0].start - SAME_END * em, rules[0].end + SAME_END * em
    bands = [_band(phrases, (left, a.at, right, b.at), em) for a, b in pairwise(rules)]
    if not (sizes := sorted([row[0].size for band in bands for row in band.rows if len(row) > 1])):
        return
    size = sizes[len(sizes) // 2]
    lines = [row for band in bands for row in band.rows]
    titles = {row[0] for row, below in pairwise(lines) if len(row) == 1 and titles_entries(row, below)}
    for is_table, group in groupby(bands, lambda band: _holds_cells(band, size, titles)):
        filled = [band for band in group if band.rows]
        if is_table and len(filled) > 1 and len(filled[0].rows) <= MOST_HEADER_LINES:
            _, top, _, bottom = box = left, filled[0].box[1], right, _unclosed_end(phrases, filled[-1], size)
            inside = within(phrases, box, em)
            if inside and not (_goes_on_beside(phrases, inside, box, size) or _goes_on_outside(phrases, box, size)):
                yield Candidate(
                    Reading.STACK, box, [rule for rule in vertical if top < rule.end and rule.start < bottom], inside
                )


def _band(phrases: list[Phrase], box: Box, em: float) -> _Band:
    left, top, right, bottom = box
    own = [each for each in _between_heights(phrases, top, bottom, em) if each.x1 > left and each.x0 < right]
    return _Band(box, make_rows(own))


def _holds_cells(band: _Band, size: float, titles: set[Phrase]) -> bool:
    """May the text between two rules be part of a table whose cells have this size? `titles` head its sections."""
    (left, top, right, bottom), rows = band
    if not rows:
        return bottom - top <= _DOUBLE_RULE * size
    air = _WIDEST_GAP if any(map(is_entry, rows[:2])) or rows[0][0] in titles else _PADDING  # under a header
    if rows[0][0].y - top > air * size or bottom - rows[-1][0].y > _PADDING * size:
        return False
    y = rows[0][0].y
    for row in rows:
        crosses_side = row[0].x0 < left - size or row[-1].x1 > right + size
        is_heading = row[0].size > LARGER * size and len(row) == 1 + (len(row) > 1 and is_item_number(row[0].text))
        if (
            crosses_side
            or (is_heading and row[0] not in titles)
            or row[0].y - y > _WIDEST_GAP * size
            or label_of(row[0].text)
        ):
            return False
        y = row[0].y
    if has_centred_cell(rows):
        return True
    lone = [row[0] for row in rows if len(row) == 1]
    if len(lone) == len(rows):  # the title of a section, or other text
        return (lone[0] in titles or bottom - top <= _TALLEST_TITLE * size) and not lone[0].text.endswith(".")
    if len(rows) > _TALLEST_ROW and _is_drawn_by_columns(rows, (left + right) / 2):
        return False
    starts, width = left + _PROSE_INDENT * size, _PROSE_WIDTH * (right - left)
    items = sum([row[0].x0 < starts and is_list_item(row) for row in rows])
    return items < 2 and sum([each.x0 < starts and each.x1 - each.x0 > width for each in lone]) <= _MOST_PROSE * len(
        rows
    )


def _is_drawn_by_columns(rows: Rows, middle: float) -> bool:
    drawn = sorted([phrase for row in rows for phrase in row], key=by_order)
    return not any(b.x0 < rows[0][0].x1 and middle < a.x0 for a, b in pairwise(drawn))


def _unclosed_end(phrases: list[Phrase], band: _Band, size: float) -> float:
    """Where the table ends. A row with no rule under it may follow its last band, flush with its cells."""
    left, _, right, end = band.box
    starts = [phrase.x0 for phrase in max(band.rows, key=len)]
    rows = _band(phrases, (left, end, right, end + _TALLEST_ROW * size), size).rows
    for row in rows if rows and len(rows[0]) >= max(2, len(starts) - 1) else ():
        columns = [(bisect_right(starts, each.x0 + FLUSH * size), bisect_right(starts, each.x1)) for each in row]
        is_flush = all(
            first == last > 0 and phrase.x0 - starts[first - 1] < FLUSH * size
            for phrase, (first, last) in zip(row, columns, strict=True)
        )
        if row[0].y - end > _NEAR * size or not is_flush:
            break
        end = row[0].y
    return end


def _goes_on_beside(phrases: list[Phrase], inside: list[Phrase], box: Box, size: float) -> bool:
    """Do labels or values stand beside the rules? The table is then left to be found by its gaps.

    They were drawn in turn with its cells. On a page that is drawn line by line the next column is too, but that is
    prose, or has baselines of its own.
    """
    left, top, right, bottom = box
    level = _between_heights(phrases, top, bottom, size)
    if len(level) == len(inside):
        return False
    first, last = min(inside, key=by_order).order, max(inside, key=by_order).order
    in_turn = sorted([each for each in level if first <= each.order <= last], key=by_order)
    beside = [each for each in in_turn if not left < (each.x0 + each.x1) / 2 < right]
    if any(b.y < a.y - size for a, b in pairwise(in_turn)):
        return bool(beside)
    ys, slack = [phrase.y for phrase in inside], FLUSH * size
    for side in ([each for each in beside if each.x0 < left], [each for each in beside if each.x0 >= left]):
        heights = [each.y for each in side if not each.is_prose]
        if sum([bisect_left(ys, y - slack) < bisect_left(ys, y + slack) for y in heights]) > _IN_STEP * len(side):
            return True
    return False


def _goes_on_outside(phrases: list[Phrase], box: Box, size: float) -> bool:
    """Does a line of cells stand just above or below the rules, or a heading of some columns above?"""
    left, top, right, bottom = box
    above = _band(phrases, (left, top - (_NEAR + WRAP_PITCH) * size, right, top), size).rows[-2:]
    is_wrapped = len(above) > 1 and len(above[1]) == 1 and _ends_heading(above[1][0], above[0])
    above = above[:1] if is_wrapped else [row for row in above[-1:] if top - row[0].y < _NEAR * size]
    below = _band(phrases, (left, bottom, right, bottom + _NEAR * size), size).rows[:1]
    for row in above + below:
        has_cells = any(b.x0 - a.x1 > size for a, b in pairwise(row)) and not label_of(row[0].text)
        is_heading = row in above and row[0].x0 + row[-1].x1 > left + right + _OFF_CENTRE * size
        if (has_cells or is_heading) and row[0].size > _SMALLER * size and row[-1].x1 < right + size:
            return True
    return False


def _ends_heading(line: Phrase, header: list[Phrase]) -> bool:
    """Is it the second line of the only heading that wraps?"""
    is_close = line.y - header[0].y < CLOSE * line.size and len(header) > 2 and are_headings(header)
    return is_close and any(each.order + 1 == line.order and each.x0 < line.x1 for each in header[:-1])
