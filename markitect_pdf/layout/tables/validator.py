"""Is a grid of text a table? It needs a table's shape, and must read better as one than in any other way."""

from collections import Counter

from .amounts import holds_several_amounts
from .candidate import Evidence
from .rivals import RIVALS, WORD, blocks_side_by_side
from .table import MOST_COLUMNS, Lines, Table

_LONGEST_CELL = 1200  # characters
_FILLED_LATTICE, _FILLED = 0.3, 0.45  # of the cells, at least
_FILLED_WITHOUT_WORDS = 0.8
_DIVIDED = 0.4  # of the rows have several cells, at least
_HEADER = 0.25  # what a header that stands out adds to a table's score
_ASTRAY = 0.15  # of the cells may reach over the columns of a table that only horizontal rules mark
_SCORES = {Evidence.STACK: 0.75, Evidence.GAPS: 0.55}  # against a rival's share


def why_no_table(table: Table, evidence: Evidence) -> str | None:
    rows = table.rows()
    if reason := _why_misshapen(table, rows, evidence):
        return reason
    if evidence not in _SCORES:
        return "it reads better as cards" if len(rows) < 3 and blocks_side_by_side(rows) == 1 else None
    score = _SCORES[evidence] + _HEADER * _header_stands_out(table, rows)
    share, rival = max((explains(rows), name) for name, explains in RIVALS.items())
    return f"it reads better as {rival}" if share > score else None


def _why_misshapen(table: Table, rows: Lines, evidence: Evidence) -> str | None:
    areas, places = table.areas, table.height * table.width
    divided = sum([len(row) > 1 for row in rows])
    filled = sum([(area.row_end - area.row) * (area.column_end - area.column) for area in areas]) / places
    if table.height < 2 or not divided or table.width > MOST_COLUMNS:
        return "it has one row or one column, or too many columns"
    if max([len(area.text) for area in areas]) > _LONGEST_CELL and table.height < 3:
        return "it frames prose"
    if filled < _FILLED_WITHOUT_WORDS and not any(WORD.search(area.text) for area in areas):
        return "its scattered numbers and letters are the labels of a drawing"
    if evidence not in _SCORES:
        return "it is nearly empty" if filled < _FILLED_LATTICE and len(rows[0]) < table.width - 1 else None
    if filled < _FILLED or divided < _DIVIDED * table.height:
        return "it is nearly empty"
    is_plain = table.width > 2 and len(rows[-1]) >= table.width - 1 and not any(area.is_wide for area in areas)
    if divided < (2 if is_plain or evidence is Evidence.STACK else 3):
        return "too few lines show its columns"
    body = [area for row in rows[table.header_rows :] if len(row) > 1 for area in row]
    if evidence is Evidence.STACK and sum([area.is_wide for area in body]) > _ASTRAY * len(body):
        return "its bands have different columns"
    return None


def _header_stands_out(table: Table, rows: Lines) -> bool:
    """Words over columns of amounts, or bold over plain text."""
    if not table.header_rows or table.header_rows == len(rows):
        return False
    headings = [area for row in rows[: table.header_rows] for area in row]
    body = [area for row in rows[table.header_rows :] for area in row]
    if len(headings) < 2 or any(area.amount for area in headings[:1]):
        return False
    if all(area.bold for area in headings) and 2 * sum([area.bold for area in body if area.column]) < table.height - 2:
        return True
    kinds = Counter([(area.column, area.amount) for area in body])
    return any(
        area.text[:2].isalpha() and kinds[area.column, True] > 2 * kinds[area.column, False] + 1 for area in headings
    )


def doubt_of(table: Table, left_over: bool) -> str:
    """What suggests that the cells are wrong, if anything does."""
    if left_over:
        return "text inside the table's box is in none of its cells"
    body = [area for area in table.areas if area.row >= table.header_rows]
    if any(" " in area.text and holds_several_amounts(area.text) for area in body):
        return "a cell holds several amounts"
    return ""
