"""A page's top and foot, read again in the columns that a table has on the page beside it."""

from itertools import takewhile

from ...lexicon.amounts import is_amount
from ...lexicon.sentences import folded
from ...model.blocks import Cell, Joint, copy_of_header, sliced
from ...model.geometry import union
from ..text.frames import Frame
from ..text.joining import Spellings
from .columns import Columns, Fitted, cells_of, lines_in
from .cut_rows import is_rest
from .ends import TableEnds
from .part import (
    IN_TABLE,
    Baseline,
    Part,
    Snippet,
    are_titles,
    columns_over,
    is_bold,
    lines_of,
    places_of,
    text_of,
    texts_of,
)

_FEWEST_FILLED = 0.6  # of a table's columns have text on each of its pages
_FEWEST_SHIFTED = 3  # cells of a lone row that shows the table on a facing page, where the margins differ
_FEW_ROWS = 3  # more would have been a table by themselves
_NEAR = 1.5  # em of white under a table's last line


def first_rows(start: Part, last: Part, page: TableEnds, spellings: Spellings) -> Part | None:
    """The rest of the table whose first and latest parts those are. It has a header only where it repeats one."""
    part = page.opening and _in_columns_of(start, page.opening)
    if page.top.pieces:
        return _read_again(start, last, page, part, 0, spellings)
    if not part:
        return None
    repeated = start.repeated_in(["".join(row) for row in part.rows])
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


def _pieces(cells: list[Cell], part: Part) -> list[Snippet]:
    lines = [sliced(line, 0, len(line.text.rstrip(" "))) for cell in cells for line in cell.lines]
    return [Snippet(line, part.frame.from_page(line.box), IN_TABLE) for line in lines if line.box and line.text]


def _in_columns_of(start: Part, part: Part) -> Part | None:
    """A column that is empty on one page was not found there, two sparse ones were found as one, or one as two."""
    titles, own_titles = (list(map(folded, each.rows[0])) for each in (start, part))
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


def _under(table: Part, left: float, right: float) -> list[int]:
    """The columns over a stretch. A header with no rows may stand beside its values."""
    return columns_over(table.extents, left, right, or_nearest=not table.body)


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
    taken = 0 if kept else start.repeated_in(texts_of(lines), whole=True)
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


def _rows(parts: list[Part], lines: list[Baseline], page: TableEnds) -> list[Fitted]:
    def flush(columns: Columns) -> list[Fitted]:
        return list(takewhile(lambda row: row.is_flush, columns.rows(lines, page.top.rules)))

    if not lines:
        return []
    rows = flush(columns := Columns(parts))
    if not rows and len(lines[0]) >= _FEWEST_SHIFTED:
        return flush(Columns(parts, lines[0][0].box[0] - columns.left))
    return rows


def _without_stray_rows(rows: list[Fitted], lines: list[Baseline], parts: list[Part]) -> list[Fitted]:
    """A block is taken whole or not at all, and a last row of one cell only as the rest of the row overleaf."""
    while rows:
        own = lines_in(rows)
        is_whole = places_of(own).isdisjoint({IN_TABLE, *places_of(lines[len(own) :])})
        cells = rows[-1].cells
        if is_whole and (len(cells) != 1 or (len(rows) == 1 and is_rest(parts[-1].row(-1), cells, parts))):
            break
        rows = rows[:-1]
    return rows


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
            taken = model.repeated_in(texts_of(own), whole=True)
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


def _one_row(line: Baseline, frame: Frame) -> Part:
    pieces = line[::-1] if frame.right_to_left else line
    return Part.of([Cell(0, column, [piece.line]) for column, piece in enumerate(pieces)], 0, 0, [line], frame)


def _is_header(row: Fitted, width: int) -> bool:
    """Titles need not be flush with their columns, if they name nearly all of them."""
    is_set_off = row.is_flush or width > 2 or is_bold(row.cells)
    return len(row.cells) >= max(2, width - 1) and is_set_off and are_titles(map(text_of, row.cells.values()))


def _is_plainly_table(rows: list[Fitted], following: list[Baseline]) -> bool:
    """With no table on either page, it takes rules or amounts: the items of a list line up too."""
    lines = [*lines_in(rows), *following[:_FEW_ROWS]]
    has_amounts = any(len(line) > 1 and is_amount(line[-1].line.text) for line in lines)
    return len(rows) <= _FEW_ROWS and (has_amounts or all(row.is_boxed for row in rows))
