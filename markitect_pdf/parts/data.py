"""Tables and figures as data, each with the headings above it."""

from collections.abc import Iterable, Iterator

from ..model.blocks import header_rows_of
from ..model.elements import Element, Passage
from ..model.geometry import rounded, union
from ..model.parts import Figure, Table, TableCell, Titles
from ..render.inline import Dialect
from ..render.tables import cell_text
from .sections import in_sections


def tables(passages: Iterable[Passage], dialect: Dialect) -> Iterator[Table]:
    return (_table(each, place.path, dialect) for each, place in in_sections(passages) if each.block.kind == "table")


def _table(element: Element, section: Titles, dialect: Dialect) -> Table:
    block, cells = element.block, []
    height = max([cell.row + cell.rows for cell in block.cells])
    width = max([cell.column + cell.columns for cell in block.cells])
    rows = [[""] * width for _ in range(height)]
    for cell in sorted(block.cells, key=lambda cell: cell[:2]):
        row, column, lines, tall, wide, turns = cell
        text, boxes = cell_text(cell, dialect), [line.box for line in lines[: min(turns, default=None)] if line.box]
        box = rounded(union(boxes)) if boxes else None
        cells.append(TableCell(row, column, tall, wide, text, element.page_of(row), box))
        for covered in rows[row : row + tall]:
            covered[column : column + wide] = [text] * wide
    ends = [element.page_of(cell.row) + len(cell.turns) for cell in block.cells]
    pages = tuple(range(cells[0].page, max(ends) + 1))
    grid = tuple(map(tuple, rows))
    return Table(grid, header_rows_of(block), tuple(cells), block.caption or None, section, pages, block.doubts)


def figure_of(element: Element, section: Titles) -> Figure:
    block = element.block
    box = rounded(block.box or (0, 0, 0, 0))
    return Figure(element.page, box, block.caption or None, block.alt or None, element.text, section)


def figures(passages: Iterable[Passage]) -> Iterator[Figure]:
    return (figure_of(each, place.path) for each, place in in_sections(passages) if each.block.kind == "figure")
