"""Other readings of text that lines up. Each gives the share of a candidate's rows that it explains."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ...lexicon.amounts import YEAR
from ...lexicon.labels import is_page_column, is_page_list
from ...lexicon.numbers import BULLETS, LEADER, is_item_number
from ...lexicon.sentences import continues, has_word
from ...model.content import BOXES
from ...model.patterns import lazy
from ..text.phrases import WRAP_PITCH, by_y, make_rows
from .table import FLUSH, GridCell, Lines, by_order

_MOSTLY = 0.8
_TYPICAL_LINES = 0.75  # of formulas have an operator, and of running text go on in the next, at most
_SHORT_CELLS = 2  # to a row, at most, beside columns of prose: the numbers of their items
_UNEVEN = 3  # times the lines of the column of prose beside it: a longer one holds the texts of a table
_LONG = 25  # characters of a cell that is more than a name
_RISING = 0.9  # of a contents list's page numbers
_FEWEST_ENTRIES = 3  # of such a list
_ENTRY_CELLS = 3
_DATED_SHARE = 1 / 3  # of a résumé's lines with text at the right; the others name places
_STRETCHED, _MOST_STRETCHED = 1.6, 2.2  # the widest usual gap of a justified line, and that in a narrow column
_NARROW_TABLES = 0.2  # what narrow gaps explain less, as tables in papers have them too
_SMALL_STARTS = 0.15  # of the words of running text start with no capital, at least
_ROWS_OF_A_BLOCK = 1.5  # at least, on average
_LONGEST_LABEL = 30  # characters

_OPERATORS = frozenset("=∑∫∂√≡≈∈→⇒⇔∇∏⊂⊆∀∃≤≥")
_SYMBOLS = lazy(r"[=+−(){}|\[\]\u2190-\u23ff\ufffd]")
_ITEM_MARKS = frozenset(BULLETS + "-–") - frozenset("☐□■●○✓✔✗")  # those others can be answers


def _share(items: Sequence[object]) -> float:
    return sum(map(bool, items)) / len(items) if items else 0.0


def _divided(rows: Lines) -> Lines:
    return [row for row in rows if len(row) > 1]


def numbered_text(rows: Lines) -> float:
    """Clauses, list items, references and numbered lines: markers, then one text."""
    rows = _divided(rows)
    if rows[0][0].bold and not is_item_number(rows[0][0].text):
        return 0.0  # a header names the markers' column
    return _share([not row[-1].amount and is_item_number(row[0].text) and _has_one_text(row) for row in rows])


def _has_one_text(row: list[GridCell]) -> bool:
    """It may be several cells, if a stretched line's gaps were taken for those of columns."""
    texts = [cell for cell in row[1:-1] if not is_item_number(cell.text)] + row[-1:]
    long = [cell for cell in texts if len(cell.text) > _LONG]
    return len(texts) == 1 or any(cell.is_wide or row[-1].text[0].islower() for cell in long)


def code(rows: Lines) -> float:
    """Fixed-width text, perhaps with the numbers of its lines."""
    cells = [cell for row in rows for cell in row if cell.column or not cell.amount]
    if _share([cell.style.mono for cell in cells]) < _MOSTLY:
        return 0.0
    return _share([not cell.text[-1].isdigit() for cell in cells]) - _NARROW_TABLES / 2


def contents(rows: Lines) -> float:
    """Entries with a leader to their pages, or titles with pages that rise and no header but the word for page."""
    rows = _divided(rows)
    index = _share([LEADER.search(row[-2].text) and is_page_list(row[-1].text) for row in rows])
    paged = [row for row in rows if is_page_column(row[-1].text)] if is_page_column(rows[0][-1].text) else []
    pages = [int(row[-1].text) for row in paged if row[-1].text.isdecimal()]
    if len(pages) < _FEWEST_ENTRIES or pages[0] >= pages[-1] or _share([a <= b for a, b in pairwise(pages)]) < _RISING:
        return index
    return max(index, sum([len(row) <= _ENTRY_CELLS and not row[-2].amount for row in paged]) / len(rows))


def formulas(rows: Lines) -> float:
    if not _SYMBOLS.search("".join([cell.text for row in rows for cell in row])):
        return 0.0
    return _share(list(map(_is_formula, rows))) / _TYPICAL_LINES


def _is_formula(row: list[GridCell]) -> bool:
    """Does an operator hold it together across a gap, is it numbered as an equation, or is it all symbols?"""
    others = [cell.text for cell in row if not (cell.amount or cell.text.startswith(BOXES))]
    if 2 * len(others) < len(row):
        return False
    is_numbered = row[-1].text[0] == "(" and is_item_number(row[-1].text.strip("()"))
    if not _OPERATORS.isdisjoint("".join(others if is_numbered else [text[0] + text[-1] for text in others])):
        return True
    return any(map(_SYMBOLS.search, others)) and not any(map(has_word, others))


def dated_entries(rows: Lines) -> float:
    """A résumé: titles with a date or a place at the right margin, and bullets between them."""
    ends = [row[-1] for row in _divided(rows)]
    if max(map(len, rows)) > 2 or not any(YEAR.search(cell.text) for cell in ends[: 1 + (not ends[0].bold)]):
        return 0.0
    if _share([YEAR.search(cell.text) for cell in ends]) < _DATED_SHARE:
        return 0.0
    margin = max([cell.x1 for cell in ends]) - FLUSH * ends[0].size
    return _share([cell.x1 > margin and (YEAR.search(cell.text) or not cell.amount) for cell in ends])


def justified_text(rows: Lines) -> float:
    """The gaps of stretched lines are narrow beside a table's, or their words do not line up with other lines'."""
    gaps = [b.x0 - a.phrases[0].x1 < _STRETCHED * a.size and not b.amount for row in rows for a, b in pairwise(row)]
    narrow = _share(gaps) - _NARROW_TABLES
    inner, cells = [cell for row in rows for cell in row[1:-1]], [cell for row in rows for cell in row]
    if (
        not inner
        or (small := _share([each.text[0].isalpha() and not each.text[0].isupper() for each in cells])) < _SMALL_STARTS
    ):
        return narrow
    step = FLUSH / 2 * cells[0].size
    places = Counter([place for cell in cells for place in _places(cell, step)])
    stray = [
        all(places[side, x - 1] + places[side, x] + places[side, x + 1] < 2 for side, x in _places(cell, step))
        for cell in inner
    ]
    return max(narrow, _share(stray) + min(small, _NARROW_TABLES))


def stretched_lines(rows: Lines) -> float:
    """Each line that is in parts is words with small gaps, and ends at one margin. An item's number may hang out."""
    lines = make_rows(sorted([phrase for row in rows for cell in row for phrase in cell.phrases], key=by_y))
    parted = [own for line in lines if len(own := line[is_item_number(line[0].text) :]) > 1]
    size, margin = lines[0][0].size, max([line[-1].x1 for line in lines])
    if not parted or not any(phrase.is_prose for line in lines for phrase in line):
        return 0.0
    return all(
        margin - line[-1].x1 < FLUSH / 2 * size
        and has_word(line[-1].text)
        and all(b.x0 - a.x1 < _MOST_STRETCHED * size for a, b in pairwise(line))
        for line in parted
    )


def _places(cell: GridCell, step: float) -> list[tuple[int, int]]:
    """Where its first line starts, has its middle and ends."""
    x0, x1 = cell.x0 / step, cell.phrases[0].x1 / step
    return [(0, round(x0)), (1, round((x0 + x1) / 2)), (2, round(x1))]


def columns_of_prose(rows: Lines) -> float:
    """Two columns are mostly full lines that go on in the next, or the sentences of one go on from row to row."""
    columns: dict[int, list[GridCell]] = {}
    for row in rows:
        for cell in row:
            columns.setdefault(cell.column, []).append(cell)
    texts = [column for column in columns.values() if any(len(cell.text) > _LONG for cell in column)]
    if not texts or sum(map(len, columns.values())) - sum(map(len, texts)) > _SHORT_CELLS * len(rows):
        return 0.0
    pairs = [(a.text, b.text) for column in texts for a, b in pairwise(column) if len(a.text) > _LONG]
    cut = sum([text[0].isalpha() and continues(above, text) for above, text in pairs])
    share = cut / sum(map(len, rows[1:]))
    labels = [cell for column in columns.values() if column not in texts for cell in column if has_word(cell.text)]
    if len(texts) > 1 and len(labels) < _FEWEST_ENTRIES:
        *_, fewer, more = sorted(map(_flowing, texts))
        length = sum([len(cell.text) for column in columns.values() for cell in column])
        share = max(share, (fewer + min(more, _UNEVEN * fewer)) / length * _TYPICAL_LINES)
    return share / _TYPICAL_LINES


def _flowing(column: list[GridCell]) -> int:
    """The characters of those lines that fill the column, and have the next close under them."""
    lines = make_rows(sorted([phrase for cell in column for phrase in cell.phrases], key=by_y))
    full = _MOSTLY * max([line[-1].x1 - line[0].x0 for line in lines])
    flowing = [
        line
        for line, below in pairwise(lines)
        if line[-1].x1 - line[0].x0 > full and below[0].y - line[0].y < WRAP_PITCH * line[0].size
    ]
    return sum([len(phrase.text) for line in flowing for phrase in line]) if len(flowing) > 1 else 0


def bulleted_lists(rows: Lines) -> float:
    """Lists side by side, perhaps each under a title."""
    return _share([row[0].text[0] in _ITEM_MARKS and _are_items(row) for row in rows[1:]])


def _are_items(row: list[GridCell]) -> bool:
    """Has each text a mark, in it or in a cell before it?"""
    texts = [cell for cell in row if cell.text not in _ITEM_MARKS]
    return sum([cell.text[0] in _ITEM_MARKS for cell in row]) == len(texts) and not any(cell.amount for cell in texts)


def blocks_side_by_side(rows: Lines) -> float:
    """Cards, addresses and signatures are drawn one after the other, each from its title down."""
    under = [[cell for row in rows[1:] for cell in row if cell.column == top.column] for top in rows[0]]
    chained = _share([column and column[0].follows(top) for top, column in zip(rows[0], under, strict=True)])
    has_labels = all(len(row) == 2 and row[0].bold > row[1].bold for row in rows[:2])
    if (
        has_labels
        or not chained
        or len(under) < 2
        or any(_share([cell.amount for cell in each]) > _MOSTLY for each in under)
    ):
        return 0.0
    drawn = sorted([cell for row in rows for cell in row], key=by_order)
    blocks = 1 + sum([b.column < a.column for a, b in pairwise(drawn)])
    return chained if len(rows) >= _ROWS_OF_A_BLOCK * blocks else 0.0


def address_and_details(rows: Lines) -> float:
    """A letter's head has an address on one side, and lines such as `Date: 3 May` on the other."""
    return all(1 < row[-1].text.find(": ") <= _LONGEST_LABEL for row in rows[:2])
