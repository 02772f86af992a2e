"""The lines at the foot of a page as rows of the table that goes on overleaf."""

from ...lexicon.amounts import is_amount
from ...model.blocks import Cell, copy_of_header
from ..text.frames import Frame
from ..text.joining import Spellings
from .columns import Columns, Fitted, cells_of, lines_in
from .ends import TableEnds
from .part import Line, Part, are_titles, is_bold, lines_of, places_of, text_of

_FEW_ROWS = 3  # more would have been a table by themselves
_NEAR = 1.5  # em of white under a table's last line


def rows_under(start: Part, last: Part, page: TableEnds, spellings: Spellings) -> Part | None:
    """The lines under the part that closes the page, if all are rows of it."""
    lines = lines_of(page.foot.pieces)
    bottom = max([box[3] for boxes in last.boxes.values() for box in boxes], default=0.0)
    if lines[0][0].box[1] - bottom > _NEAR * lines[0][0].size:
        return None
    rows = [row for row in Columns([start, last]).rows(lines, page.foot.rules) if row.is_flush]
    if len(lines_in(rows)) < len(lines):
        return None
    return Part.of(cells_of(rows, 0, spellings), start.width, 0, lines, last.frame).but(continued=True)


def beginning(page: TableEnds, overleaf: TableEnds, spellings: Spellings) -> Part | None:
    """As many of the page's last lines as are the header or the first rows of what opens the next."""
    assert page.frame
    lines, following, table = lines_of(page.foot.pieces), lines_of(overleaf.top.pieces), overleaf.opening
    fullest = max([*following[:_FEW_ROWS], *lines[-_FEW_ROWS:]], key=len)
    models = [table] if table else []
    may_be_rows = table or (following and (overleaf.top.rules or len(following[0]) > 1))
    if may_be_rows and len(fullest) > (table.width if table else 1):
        models.append(_one_row(fullest, page.frame))
    for model in reversed(models):
        columns = Columns([model])
        for first in range(len(lines)):
            own = lines[first:]
            taken = model.header_lines(own)
            rows = columns.rows(own[taken:], page.foot.rules)
            is_whole = len(lines_in(rows)) == len(own) - taken and places_of(own).isdisjoint(places_of(lines[:first]))
            if not (is_whole and all(row.is_flush for row in (rows if taken else rows[1:]))):
                continue
            height = len(model.header) if taken else int(_is_header(rows[0], model.width))
            is_row = height > 0 or (rows[0].is_flush and len(rows[0].cells) > 1)
            if is_row and (table or _is_plainly_table(rows, following)):
                header = copy_of_header(model.block) if taken else []
                cells = header + cells_of(rows, height if taken else 0, spellings)
                return Part.of(cells, model.width, height, own, page.frame)
    return None


def _one_row(line: Line, frame: Frame) -> Part:
    pieces = line[::-1] if frame.right_to_left else line
    return Part.of([Cell(0, column, [piece.line]) for column, piece in enumerate(pieces)], 0, 0, [line], frame)


def _is_header(row: Fitted, width: int) -> bool:
    """Titles need not be flush with their columns, if they name nearly all of them."""
    is_set_off = row.is_flush or width > 2 or is_bold(row.cells)
    return len(row.cells) >= max(2, width - 1) and is_set_off and are_titles(map(text_of, row.cells.values()))


def _is_plainly_table(rows: list[Fitted], following: list[Line]) -> bool:
    """With no table on either page, it takes rules or amounts: the items of a list line up too."""
    lines = [*lines_in(rows), *following[:_FEW_ROWS]]
    has_amounts = any(len(line) > 1 and is_amount(line[-1].line.text) for line in lines)
    return len(rows) <= _FEW_ROWS and (has_amounts or all(row.is_boxed for row in rows))
