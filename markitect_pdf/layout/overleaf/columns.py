"""Lines at a page's end, read as rows in the columns that a table has on the page beside it. Lengths are in em."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from ...lexicon.amounts import is_amount
from ...model.blocks import Cell, TextLine
from ...model.geometry import Box, gaps, union, uprights
from ..text.joining import Spellings, flowing
from .cut_rows import are_stacked, is_rest
from .ends import FRAME
from .part import Baseline, Part, Row, Snippet, are_titles, columns_over, extents_of, host_of, is_bold, text_of

_FLUSH = 0.15  # between the starts, middles or ends of lines of one column
_ASTRAY = 1 / 3  # of a row's cells may be flush with nothing
_SAME_SIZE = 0.12  # of a line's size
_ROW_GAP = 2.5  # of white between two lines, and twice as much if a rule parts them
_WRAP_GAP = 1.0  # of white between the lines of one cell


class Fitted(NamedTuple):
    """A row, and the lines that it was made from."""

    cells: Row
    lines: list[Baseline]
    is_flush: bool  # with the text of its columns, or between their rules
    is_boxed: bool


class Columns:
    def __init__(self, parts: Sequence[Part], shift: float = 0.0) -> None:
        """`shift` is how much further right the table stands on the other page."""
        self._parts = parts
        self._boxes: dict[int, list[Box]] = {}
        for part in dict.fromkeys(parts):
            for column, boxes in part.boxes.items():
                moved = [(x0 + shift, top, x1 + shift, bottom) for x0, top, x1, bottom in boxes] if shift else boxes
                self._boxes.setdefault(column, []).extend(moved)
        self._extents = extents_of(self._boxes)
        self._sizes = {box[3] - box[1] for boxes in self._boxes.values() for box in boxes}
        self.left = min(self._extents.values(), default=(0.0, 0.0))[0]

    def rows(self, lines: Sequence[Baseline], rules: Sequence[Box]) -> list[Fitted]:
        """Of the lines from the first, as far as they stand in the columns and near one another."""
        found: list[Fitted] = []
        for line in lines:
            first, walls = line[0], uprights(rules, line[0].y, line[0].size)
            if not (own := self._placed(line, walls)):
                break
            above = found[-1].lines[-1][0] if found else first
            white, is_ruled_off = gaps(above.box, first.box)[1] / first.size, _is_ruled(first, above.y, first.y, rules)
            is_in_cell = (own.is_boxed or len(walls) > FRAME) and _is_ruled(first, first.y, inf, rules)
            if white > _ROW_GAP * (1 + is_ruled_off) and not is_in_cell:
                break
            if found and not is_ruled_off and self._wraps(found[-1].cells, own.cells, white, is_in_cell):
                found[-1] = _with_line(found[-1], own)
            else:
                found.append(own)
        return found

    def _wraps(self, upper: Row, lower: Row, white: float, is_in_cell: bool) -> bool:
        """`is_in_cell` if the lower line has vertical rules beside it, and a horizontal one further down."""
        if are_stacked(upper, lower):
            return False
        is_header = all(is_bold(row) and are_titles(map(text_of, row.values())) for row in (upper, lower))
        return is_in_cell or (white < _WRAP_GAP and (is_header or bool(is_rest(upper, lower, self._parts))))

    def _placed(self, line: Baseline, walls: list[float]) -> Fitted | None:
        cells: Row = {}
        astray = boxed = 0
        for piece in line:
            if not any(abs(piece.size - size) < _SAME_SIZE * size for size in self._sizes):
                return None
            between = self._between(walls, piece.box)
            columns = between or self._under(piece.box)
            if len(columns) > 1 and len(line) == 1 and not between:
                return None
            boxed += bool(between)
            astray += not (between or any(self._is_flush(piece, column) for column in columns))
            cell = Cell(0, min(columns), [piece.line], columns=max(columns) + 1 - min(columns))
            if not (host := host_of(cells, cell)):
                cells[cell.column] = cell
            elif (host.column, host.columns) == (cell.column, cell.columns):
                cells[cell.column] = host._replace(lines=[_abreast(host.lines[0], piece.line)])
            else:
                return None
        # A total's label may stand anywhere before its amount.
        is_total = len(cells) == 2 and is_amount(line[-1].line.text) and self._is_flush(line[-1], cell.column)
        return Fitted(cells, [line], astray <= _ASTRAY * len(line) or is_total, boxed == len(line))

    def _between(self, walls: list[float], box: Box) -> list[int]:
        """The columns that stand between the same vertical rules, if those tell it more than its own place does."""
        middle = (box[0] + box[2]) / 2
        left = max([x for x in walls if x < middle], default=inf)
        right = min([x for x in walls if x > middle], default=-inf)
        slack = _FLUSH * (box[3] - box[1])
        inside = [column for column, (x0, x1) in self._extents.items() if left - slack < x0 and x1 < right + slack]
        is_merged = len(inside) < len(self._extents) and len(self._under(box)) > 1
        return inside if len(inside) == 1 or is_merged else []

    def _under(self, box: Box) -> list[int]:
        return columns_over(self._extents, box[0], box[2], or_nearest=True)

    def _is_flush(self, piece: Snippet, column: int) -> bool:
        slack, (x0, _, x1, _) = _FLUSH * piece.size, piece.box
        return any(
            abs(x0 - left) < slack or abs(x1 - right) < slack or abs(x0 + x1 - left - right) < 2 * slack
            for left, _, right, _ in self._boxes.get(column, ())
        )


def _is_ruled(piece: Snippet, top: float, bottom: float, rules: Sequence[Box]) -> bool:
    """Does a horizontal rule run over or under it, between those heights?"""
    middle = (piece.box[0] + piece.box[2]) / 2
    return any(top < y0 and y1 < bottom and x0 < middle < x1 and x1 - x0 > y1 - y0 for x0, y0, x1, y1 in rules)


def _abreast(first: TextLine, second: TextLine) -> TextLine:
    spans = [*(first.spans or [(first.text, 0, "")]), (" ", 0, ""), *(second.spans or [(second.text, 0, "")])]
    return TextLine(f"{first.text} {second.text}", union(filter(None, [first.box, second.box])), spans)


def _with_line(row: Fitted, line: Fitted) -> Fitted:
    cells = dict(row.cells)
    for cell in line.cells.values():
        host = host_of(cells, cell)
        cells[(host or cell).column] = host._replace(lines=[*host.lines, *cell.lines]) if host else cell
    return Fitted(cells, row.lines + line.lines, row.is_flush or (line.is_flush and len(line.cells) > 1), row.is_boxed)


def lines_in(rows: Sequence[Fitted]) -> list[Baseline]:
    return [line for row in rows for line in row.lines]


def cells_of(rows: Sequence[Fitted], first: int, spellings: Spellings) -> list[Cell]:
    """With the rows numbered from `first`."""
    return [
        cell._replace(row=number, lines=flowing(list(cell.lines), spellings))
        for number, row in enumerate(rows, first)
        for _, cell in sorted(row.cells.items())
    ]
