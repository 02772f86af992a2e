"""Other readings of a table whose total is no sum. One that the page allows is taken if it adds up.

Rows may stand just outside the table, as text or as a table of their own. A value between two columns may belong to
the other, and a cell with two amounts may be two cells. A value that stands in line with its column is never moved.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..lexicon.amounts import is_year
from ..lexicon.headers import row_label
from ..lexicon.quantities import quantity_of, trailing_amounts
from ..model.blocks import MISMATCH, Block, Cell, TextLine, header_rows_of, height_of, sliced, width_of
from ..model.geometry import Box, union
from .columns import sheet_of, text_of
from .totals import Audit, audit

_MOST_READINGS = 16
_MOST_LINES = 3  # outside a table
_NEAR = 3  # heights of a line, between it and the table
_FLUSH = 0.6  # heights of a line, between edges that are meant to be one: a closing bracket may hang out


class _Reading(NamedTuple):
    before: int  # how many blocks before the table it replaces
    blocks: list[Block]  # the table is the last


def checked(blocks: Sequence[Block]) -> list[Block]:
    """A page's blocks, with each table as it adds up, or else in doubt. One that resumes another waits for the join."""
    done: list[Block] = []
    rest = list(reversed(blocks))
    while rest:
        done.append(table := rest.pop())
        if table.kind != "table" or table.continued:
            continue
        found = audit(table)
        if rest and (whole := _with_total(table, rest[-1])) and _adds_up_better(whole[0], found):
            done[-1], rest[-1:] = whole[0], whole[1:]
        elif found.fault is not None and not _sums_up_both(done[-2:], found):
            readings = chain(
                _with_rows_above(table, done[-_MOST_LINES - 2 : -1]), _with_other_cells(table, found.fault)
            )
            better = (each for each in islice(readings, _MOST_READINGS) if _adds_up_better(each.blocks[-1], found))
            before, own = next(better, _Reading(0, [table._replace(doubts=(*table.doubts, MISMATCH))]))
            done[-before - 1 :] = own
    return done


def _adds_up_better(table: Block, before: Audit) -> bool:
    found = audit(table)
    return found.fault is None and found.sums > before.sums


def _sums_up_both(blocks: Sequence[Block], alone: Audit) -> bool:
    """As a grand total does, under the second of two tables. With a header of its own, that one stays apart."""
    first, second, header_rows = blocks[0], blocks[-1], header_rows_of(blocks[-1])
    if len(blocks) < 2 or first.kind != "table" or not header_rows or width_of(first.cells) != width_of(second.cells):
        return False
    body = [cell for cell in second.cells if cell.row >= header_rows]
    return _adds_up_better(_stacked(first, second._replace(cells=body)), Audit(alone.sums + audit(first).sums))


def _column_boxes(table: Block) -> dict[int, list[Box]]:
    """Of the values in each numeric column."""
    columns, first = sheet_of(table).columns, header_rows_of(table)
    boxes: dict[int, list[Box]] = {at: [] for at in columns}
    for row, at, lines, _, wide, _ in table.cells:
        if at in columns and row >= first and wide == 1 and lines and (box := lines[0].box):
            boxes[at].append(box)
    return {at: own for at, own in boxes.items() if own}


def _part(line: TextLine, start: int, end: int, column: Sequence[Box]) -> list[TextLine]:
    """Some of a line as a cell's. The line does not tell where its words stand, but the column does."""
    left, _, right, _ = union(list(column))
    return [sliced(line, start, end)._replace(box=line.box and (left, line.box[1], right, line.box[3]))]


def _as_row(line: TextLine, table: Block, row: int) -> list[Cell] | None:
    """Its last amount stands in the column with which it ends, and the others in those before."""
    if not line.box:
        return None
    columns, (left, top, right, bottom) = _column_boxes(table), line.box
    ends = [at for at, boxes in columns.items() if abs(max([box[2] for box in boxes]) - right) < _NEAR * (bottom - top)]
    own = [at for at in columns if ends and 0 < at <= ends[-1]]
    if not (spans := trailing_amounts(line.text, len(own))):
        return None
    cells = [Cell(row, at, _part(line, *span, columns[at])) for at, span in zip(own[-len(spans) :], spans, strict=True)]
    box = left, top, max(left, min([box[0] for box in columns[cells[0].column]])), bottom
    length = len(line.text[: spans[0][0]].rstrip())
    return [Cell(row, 0, _part(line, 0, length, [box])), *cells] if length else cells


def _is_near(above: Box | None, below: Box | None, line: Box | None) -> bool:
    if not (above and below and line):
        return False
    overlap = min(above[2], below[2]) > max(above[0], below[0])
    return overlap and -_FLUSH < (below[1] - above[3]) / (line[3] - line[1] or 1) < _NEAR


def _stacked(top: Block, below: Block) -> Block:
    """One table, with the header of the upper."""
    height = height_of(top.cells)
    cells = [*top.cells, *[cell._replace(row=cell.row + height) for cell in below.cells]]
    box = union([each for each in (top.box, below.box) if each])
    return top._replace(cells=cells, box=box, header_rows=header_rows_of(top), caption=top.caption or below.caption)


def _rest_of(block: Block, lines: Sequence[TextLine]) -> list[Block]:
    return [block._replace(lines=[*lines[:-1], sliced(lines[-1], 0, len(lines[-1].text.rstrip()))])] if lines else []


def _with_total(table: Block, after: Block) -> list[Block]:
    """With the line under it, if that reads as a total; and what is left of that line's block."""
    if after.kind != "paragraph" or after.resumes or not _is_near(table.box, box := after.lines[0].box, box):
        return []
    line = after.lines[0]
    if not (row_label(line.text).is_total and (cells := _as_row(line, table, 0))):
        return []
    return [_stacked(table, Block("table", cells=cells, box=box)), *_rest_of(after, after.lines[1:])]


def _with_rows_above(table: Block, before: Sequence[Block]) -> Iterator[_Reading]:
    """Ever more of them: those that were taken for its header, then lines, and last a table in the same columns."""
    last = header_rows_of(table) - 1
    header = [text_of(cell) for cell in table.cells if cell.column and cell.row == last]
    if header and not any(quantity_of(text) and not is_year(text) for text in header):
        return
    if header:
        table = table._replace(header_rows=last)
        yield _Reading(0, [table])
    for count, block in enumerate(reversed(before) if not header_rows_of(table) else (), 1):
        line = next((line.box for cell in table.cells for line in cell.lines), None)
        if block.kind == "table":
            if (
                width_of(block.cells) == width_of(table.cells)
                and not block.continued
                and _is_near(block.box, table.box, line)
            ):
                yield _Reading(count, [_stacked(block, table)._replace(doubts=table.doubts)])
            return
        if block.kind != "paragraph" or block.resumes:
            return
        for at in reversed(range(len(block.lines))):
            own = block.lines[at]
            if len(block.lines) - at > _MOST_LINES or not _is_near(own.box, table.box, line):
                return
            cells = _as_row(own, table, 0) or [Cell(0, 0, [sliced(own, 0, len(own.text.rstrip()))])]
            table = _stacked(table._replace(cells=cells, box=own.box), table)
            yield _Reading(count, [*_rest_of(block, block.lines[:at]), table])


def _is_in_line(box: Box, column: Sequence[Box]) -> bool:
    """With either edge or with the middle of one of the first other values."""
    slack = _FLUSH * (box[3] - box[1])
    offsets = [(box[0] - other[0], box[2] - other[2]) for other in column[:_MOST_READINGS] if other != box]
    return not offsets or any(min(abs(left), abs(right), abs(left + right) / 2) < slack for left, right in offsets)


def _with_other_cells(table: Block, total: int) -> Iterator[_Reading]:
    """From the total upwards, each cell that might reach into an empty one beside it."""
    columns, first = _column_boxes(table), header_rows_of(table)
    taken = {(cell.row, cell.column) for cell in table.cells if cell.lines}
    beside = dict(zip(columns, list(columns)[1:], strict=False))
    pairs = {at: [pair for pair in beside.items() if at in pair] for at in columns}
    for cell in sorted(table.cells, key=lambda cell: -cell.row):
        if not (first <= cell.row <= total and len(cell.lines) == 1 and (box := cell.lines[0].box)):
            continue
        line, row = cell.lines[0], cell.row
        for pair in pairs.get(cell.column, ()):
            if (row, other := sum(pair) - cell.column) in taken:
                continue
            if len(spans := trailing_amounts(line.text, 2)) == 2 and not spans[0][0]:
                own = [Cell(row, at, _part(line, *span, columns[at])) for at, span in zip(pair, spans, strict=True)]
            elif spans and (cell.columns > 1 or not _is_in_line(box, columns[cell.column])):
                own = [cell._replace(column=other, columns=1)]
            else:
                continue
            cells = [each for each in table.cells if each.row != row or each.column not in pair] + own
            doubts = tuple([code for code in table.doubts if code != "several_amounts" or len(own) < 2])
            yield _Reading(0, [table._replace(cells=sorted(cells, key=lambda cell: cell[:2]), doubts=doubts)])
