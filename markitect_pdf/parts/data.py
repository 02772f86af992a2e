"""Tables and figures as data, each with the headings above it."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain

from ..lexicon.quantities import decimal_marks_in
from ..model.blocks import header_rows_of, height_of, width_of
from ..model.elements import Element, Passage
from ..model.geometry import rounded, union
from ..model.parts import Figure, Table, TableCell, Titles
from ..numeric.columns import Sheet, decimal_marks_of, sheet_of
from ..numeric.records import Numbers, decimal_mark_of, needs_decimal_mark
from ..render.inline import Dialect
from ..render.tables import cell_text
from .context import Placed, in_context
from .sections import in_sections

_MOST_PAGES_AHEAD = 100  # for which a table waits to learn the decimal mark: a stream's memory must stay flat
_CLEAR = 4  # times as many witnesses for one mark as for the other
_ENOUGH = 40  # witnesses, after which the prose is searched no more


def tables(passages: Iterable[Passage], dialect: Dialect) -> Iterator[Table]:
    return (each for each in chain.from_iterable(exhibits(passages, dialect)) if isinstance(each, Table))


def exhibits(passages: Iterable[Passage], dialect: Dialect) -> Iterator[list[Table | Figure]]:
    """What each passage finishes, and last the rest. A table that needs the document's decimal mark waits for it."""
    waiting: deque[tuple[Placed, Sheet, str | None]] = deque()
    witnesses: Counter[str] = Counter()

    def finished(page: float) -> Iterator[Table]:
        (mark, most), (_, fewer), *_ = [*witnesses.most_common(), ("", 0), ("", 0)]
        mark = mark if most >= _CLEAR * fewer else ""
        while waiting and (waiting[0][2] is not None or mark or page > waiting[0][0].element.page + _MOST_PAGES_AHEAD):
            placed, sheet, own = waiting.popleft()
            yield _table(placed, sheet, mark if own is None else own, dialect)

    for own in in_context(passages):
        for each in own:
            block = each.element.block
            if block.kind == "table":
                sheet = sheet_of(block)
                mark = decimal_mark_of(sheet)
                witnesses.update(mark or decimal_marks_of(sheet.columns))
                waiting.append((each, sheet, None if not mark and needs_decimal_mark(sheet) else mark))
            elif witnesses.total() < _ENOUGH and block.kind != "code":
                witnesses.update(decimal_marks_in(each.element.text))
        shown = [_figure(element, place.path) for element, place, _ in own if element.block.kind == "figure"]
        yield [*finished(own[-1].element.page if own else 0), *shown]
    yield [*finished(float("inf"))]


def _table(placed: Placed, sheet: Sheet, decimal_mark: str, dialect: Dialect) -> Table:
    element, place, context = placed
    block, cells = element.block, []
    height = height_of(block.cells)
    width = width_of(block.cells)
    rows = [[""] * width for _ in range(height)]
    for cell in sorted(block.cells, key=lambda cell: cell[:2]):
        row, column, lines, tall, wide, turns = cell
        text, boxes = cell_text(cell, dialect), [line.box for line in lines[: min(turns, default=None)] if line.box]
        box = rounded(union(boxes)) if boxes else None
        cells.append(TableCell(row, column, tall, wide, text, element.page_of(row), box))
        for covered in rows[row : row + tall]:
            covered[column : column + wide] = [text] * wide
    ends = [element.page_of(cell.row) + len(cell.turns) for cell in block.cells]
    is_open = not decimal_mark and needs_decimal_mark(sheet)
    return Table(
        tuple(map(tuple, rows)),
        header_rows_of(block),
        tuple(cells),
        block.caption or None,
        place.path,
        tuple(range(cells[0].page, max(ends) + 1)),
        "\n".join(context),
        block.doubts + ("ambiguous_numbers",) * is_open,
        Numbers(block, decimal_mark),
    )


def _figure(element: Element, section: Titles) -> Figure:
    block = element.block
    box = rounded(block.box or (0, 0, 0, 0))
    return Figure(element.page, box, block.caption or None, block.alt or None, element.text, section)


def figures(passages: Iterable[Passage]) -> Iterator[Figure]:
    return (_figure(each, place.path) for each, place in in_sections(passages) if each.block.kind == "figure")
