"""Is a grid of text a table? It needs a table's shape, and must read better as one than in any other way."""

from typing import NamedTuple

from ...lexicon.amounts import holds_several_amounts
from .candidate import Evidence
from .rivals import RIVALS, blocks_side_by_side, has_word
from .table import MOST_COLUMNS, Lines, Table

_LONGEST_CELL = 1200  # characters, in a frame of two rows
_FILLED_LATTICE, _FILLED, _FILLED_WITHOUT_WORDS = 0.3, 0.45, 0.8  # of the places, at least
_DIVIDED = 0.4  # of the rows have several cells, at least
_FEWEST_ROWS = 3  # with several cells, unless two are plainly a table
_ASTRAY = 0.15  # of the cells may reach over the columns of a table that only horizontal rules mark
# Rules around the cells and tags outweigh every rival. These others score so much, and more with a header.
_SCORES, _HEADER = {Evidence.STACK: 0.75, Evidence.GAPS: 0.55}, 0.3


class _Shape(NamedTuple):
    divided: int  # rows with several cells
    filled: float  # the share of the places that a cell covers
    has_words: bool


def why_no_table(table: Table, evidence: Evidence) -> str | None:
    rows, areas = table.rows(), table.areas
    covered = sum([(area.row_end - area.row) * (area.column_end - area.column) for area in areas])
    has_words = any(has_word(area.text) for area in areas)
    shape = _Shape(sum([len(row) > 1 for row in rows]), covered / (table.height * table.width), has_words)
    if table.height < 2 or not shape.divided:
        return "it has one row or one column"
    if table.width > MOST_COLUMNS:
        return "it has too many columns"
    if shape.filled < _FILLED_WITHOUT_WORDS and not has_words:
        return "its scattered numbers and letters are the labels of a drawing"
    if evidence not in _SCORES:
        return _why_no_drawn_table(table, rows, shape)
    if reason := _why_misshapen(table, rows, shape, evidence):
        return reason
    score = _SCORES[evidence] + _HEADER * _header_stands_out(table)
    if score >= 1:
        return None
    share, rival = max((explains(rows), name) for name, explains in RIVALS.items())
    return f"it reads better as {rival}" if share > score else None


def _why_no_drawn_table(table: Table, rows: Lines, shape: _Shape) -> str | None:
    if shape.filled < _FILLED_LATTICE and len(rows[0]) < table.width - 1:  # a blank form has its header
        return "it is nearly empty"
    if table.height >= _FEWEST_ROWS:
        return None
    if max([len(area.text) for area in table.areas]) > _LONGEST_CELL:
        return "it frames prose"
    return "it reads better as cards" if blocks_side_by_side(rows) == 1 else None


def _why_misshapen(table: Table, rows: Lines, shape: _Shape, evidence: Evidence) -> str | None:
    if shape.filled < _FILLED or shape.divided < _DIVIDED * table.height:
        return "it is nearly empty"
    is_full = len(table.areas) >= table.height * table.width - 1
    is_plain = table.width > 2 and shape.has_words and (is_full or table.has_ruled_header)
    if shape.divided < (_FEWEST_ROWS if evidence is Evidence.GAPS and not is_plain else 2):
        return "too few lines show its columns"
    body = [area for row in rows[table.header_rows :] if len(row) > 1 for area in row]
    if evidence is Evidence.STACK and sum([area.is_wide for area in body]) > _ASTRAY * len(body):
        return "its bands have different columns"
    return None


def _header_stands_out(table: Table) -> bool:
    """Bold over plain text, or a word over a column of amounts."""
    headings = [area for area in table.areas if area.row < table.header_rows]
    values = [area for area in table.areas if area.row >= table.header_rows and area.column]
    if len(headings) < 2 or headings[0].amount:
        return False
    if all(area.bold for area in headings) and not any(area.bold for area in values[: table.width]):
        return True
    amounts = [area.column for area in values if area.amount]
    return any(2 * amounts.count(area.column) > table.height and not area.amount for area in headings)


def doubt_of(table: Table, left_over: bool) -> str:
    """What suggests that the cells are wrong, if anything does."""
    if left_over:
        return "text inside the table's box is in none of its cells"
    several = any(holds_several_amounts(area.text) for area in table.areas if area.amount)
    return "a cell holds several amounts" if several else ""
