"""The top of a page as the rest of a table: in its columns, and with a header only where it repeats that table's."""

from itertools import islice, takewhile

from ...model.blocks import Cell, Joint, copy_of_header, sliced
from ...model.geometry import union
from ..text.joining import Spellings
from .columns import Columns, Fitted, cells_of, lines_in
from .cut_rows import Habits
from .ends import TableEnds
from .part import IN_TABLE, Line, Part, Piece, are_titles, columns_over, lines_of, places_of

_FEWEST_FILLED = 0.6  # of a table's columns have text on each of its pages
_FEWEST_SHIFTED = 3  # cells of a lone row that shows the table on a facing page, where the margins differ


def first_rows(start: Part, last: Part, page: TableEnds, spellings: Spellings) -> Part | None:
    """`start` and `last` are the first and the latest part of the table."""
    part = page.opening and _in_columns_of(start, page.opening)
    if page.top.pieces:
        return _read_again(start, last, page, part, 0, spellings)
    if not part:
        return None
    repeated = _repeated_rows(part, start)
    is_all_repeated = repeated >= len(part.header)
    has_title = any(a == b != "" for a, b in zip(start.rows[0], part.rows[0], strict=True))
    is_plain_row = len(part.header) == 1 and all(row[0] for row in part.rows[:2]) and not has_title
    if _hides_rest(part, repeated) or not (is_all_repeated or is_plain_row):
        kept = repeated if is_all_repeated else 0
        if again := _read_again(start, last, page, part, kept, spellings):
            return again
    return part.but(header_rows=repeated)


def _hides_rest(part: Part, number: int) -> bool:
    """May the row start with the rest of a cell, which was taken for a section's title or for the start of its own?"""
    cells = part.row(number).values()
    lines = lines_of(_pieces([cell._replace(lines=cell.lines[:1]) for cell in cells], part))
    is_title = len(cells) == 1 and any(cell.columns > 1 for cell in cells)
    return is_title or (len(lines) > 1 and all(piece.line.text[0].islower() for piece in lines[0]))


def _pieces(cells: list[Cell], part: Part) -> list[Piece]:
    lines = [sliced(line, 0, len(line.text.rstrip(" "))) for cell in cells for line in cell.lines]
    return [Piece(line, part.frame.from_page(line.box), IN_TABLE) for line in lines if line.box and line.text]


def _in_columns_of(start: Part, part: Part) -> Part | None:
    """A column that is empty on one page was not found there, two sparse ones were found as one, or one as two."""
    titles, own_titles = _folded(start.rows[0]), _folded(part.rows[0])
    under = {own: _under(start, left, right) for own, (left, right) in part.extents.items()}
    is_repeated = list(filter(None, titles)) == list(filter(None, own_titles))
    is_aligned = all(own in under[own] for own in under.keys() & start.extents.keys())
    if start.width == part.width and (is_aligned or is_repeated):
        return part
    if is_repeated:
        named = iter([column for column, title in enumerate(titles) if title])
        under |= {own: [next(named)] for own, title in enumerate(own_titles) if title}
    moved: dict[tuple[int, int], Cell] = {}
    for cell in part.block.cells:
        columns = [column for own in range(cell.column, cell.column + cell.columns) for column in under.get(own, ())]
        if cell.columns == 1 < len(columns) and (boxes := [piece.box for piece in _pieces([cell], part)]):
            columns = _under(start, *union(boxes)[::2])
        place = cell.row, min(columns, default=0)
        if not columns or cell.columns == 1 < len(columns) or (place in moved and not is_repeated):
            return None
        moved[place] = _merged(moved.get(place), cell._replace(column=place[1], columns=max(columns) + 1 - place[1]))
    filled = {column for each in moved.values() for column in range(each.column, each.column + each.columns)}
    empty = set(range(start.width)) - filled
    if len(empty) > (1 - _FEWEST_FILLED) * start.width:
        return None
    moved |= {(0, column): Cell(0, column, ()) for column in empty}
    return part.but(cells=[moved[place] for place in sorted(moved)])


def _merged(left: Cell | None, cell: Cell) -> Cell:
    if not (left and left.lines):
        return cell
    return left._replace(lines=[*left.lines[:-1], Joint(0, " ").applied(left.lines[-1]), *cell.lines])


def _folded(row: list[str]) -> list[str]:
    return [text.casefold().replace(" ", "") for text in row]


def _under(table: Part, left: float, right: float) -> list[int]:
    """The columns over a stretch. A header with no rows may stand beside its values."""
    return columns_over(table.extents, left, right, or_nearest=not table.body)


def _repeated_rows(part: Part, start: Part) -> int:
    """A plain row is data if it stands in the body too, or if the table has no header."""
    is_set_off = start.opens_in_bold or any(cell.columns > 1 for cell in start.row(0).values())
    titles = start.rows[:1] if is_set_off and are_titles(start.rows[0]) else []
    header = list(map(_folded, start.header or titles))
    repeated = list(takewhile(lambda row: _folded(row) in header, part.rows[: len(header)]))
    if repeated and not is_set_off and repeated[0] in start.body + part.rows[len(repeated) :]:
        return 0
    if not start.header or len(repeated) < len(start.header):
        return len(repeated)
    # A line of units, or the header's last line, may have been taken for a row.
    more = zip(part.rows[len(repeated) : -1], start.body, strict=False)
    return len(repeated) + any(a == b and not all(a) and are_titles(a) for a, b in islice(more, 1))


def _read_again(
    start: Part, last: Part, page: TableEnds, part: Part | None, kept: int, spellings: Spellings
) -> Part | None:
    """The fringe, and the part's rows after the `kept` ones as far as the first under its header."""
    assert page.frame
    cells = part.block.cells if part else []
    end = max(kept, len(part.header)) if part else 0
    if part and (end or _hides_rest(part, 0)):
        end += 1
    while any(cell.row < end < cell.row + cell.rows for cell in cells):
        end += 1
    pieces = _pieces([cell for cell in cells if kept <= cell.row < end], part) if part else []
    lines = lines_of([*page.top.pieces, *pieces])
    taken = 0 if kept else start.header_lines(lines)
    header = copy_of_header(start.block) if taken else [cell for cell in cells if cell.row < kept]
    height = len(start.header) if taken else kept
    rows = _rows([start, last, *filter(None, [part])], lines[taken:], page)
    if not (part and len(lines_in(rows)) == len(lines) - taken):
        rows = _without_stray_rows(rows, lines[taken:], [start, last])
        made = [*header, *cells_of(rows, height, spellings)]
        return Part.of(made, start.width, height, lines[:taken] + lines_in(rows), page.frame) if rows else None
    rest = [cell._replace(row=cell.row - end + height + len(rows)) for cell in cells if cell.row >= end]
    above = Part.of([*header, *cells_of(rows, height, spellings), *rest], start.width, height, lines, page.frame)
    box = union(filter(None, [above.block.box, part.block.box]))
    return Part(
        part.block._replace(cells=above.block.cells, header_rows=height, box=box),
        part.frame,
        above.places | part.places,
    )


def _rows(parts: list[Part], lines: list[Line], page: TableEnds) -> list[Fitted]:
    def flush(columns: Columns) -> list[Fitted]:
        return list(takewhile(lambda row: row.is_flush, columns.rows(lines, page.top.rules)))

    if not lines:
        return []
    rows = flush(columns := Columns(parts))
    if not rows and len(lines[0]) >= _FEWEST_SHIFTED:
        return flush(Columns(parts, lines[0][0].box[0] - columns.left))
    return rows


def _without_stray_rows(rows: list[Fitted], lines: list[Line], parts: list[Part]) -> list[Fitted]:
    """A block is taken whole or not at all, and a last row of one cell only as the rest of the row overleaf."""
    while rows:
        own = lines_in(rows)
        is_whole = places_of(own).isdisjoint({IN_TABLE, *places_of(lines[len(own) :])})
        cells = rows[-1].cells
        if is_whole and (len(cells) != 1 or (len(rows) == 1 and Habits(parts).is_rest(parts[-1].row(-1), cells))):
            break
        rows = rows[:-1]
    return rows
