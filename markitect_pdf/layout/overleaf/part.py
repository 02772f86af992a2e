"""One page's part of a table, and the pieces of text that may become its cells."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ...lexicon.amounts import YEAR, is_amount
from ...lexicon.sentences import folded
from ...model.blocks import BOLD, Block, Cell, TextLine, header_rows_of
from ...model.geometry import Box, union
from ..text.frames import Frame

IN_TABLE = -1  # the place of a piece that was in a cell already

Row = dict[int, Cell]  # by the column in which each starts
Extents = dict[int, tuple[float, float]]  # from left to right of each column's text


class Piece(NamedTuple):
    """What may be one line of a cell."""

    line: TextLine
    box: Box  # in the frame of the page's text
    at: int  # its block's place on the page

    @property
    def y(self) -> float:
        return (self.box[1] + self.box[3]) / 2

    @property
    def size(self) -> float:
        return self.box[3] - self.box[1]


Line = list[Piece]  # on one baseline, from the left


def lines_of(pieces: Iterable[Piece]) -> list[Line]:
    lines: list[Line] = []
    for piece in sorted(pieces, key=lambda piece: piece.box[1]):
        if lines and piece.box[1] < lines[-1][0].y:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return [sorted(line, key=lambda piece: piece.box) for line in lines]


def places_of(lines: Iterable[Line]) -> set[int]:
    return {piece.at for line in lines for piece in line}


def text_of(cell: Cell) -> str:
    return "".join([line.text for line in cell.lines])


def is_bold(row: Row) -> bool:
    lines = [line for cell in row.values() for line in cell.lines]
    return all(line.spans and all(marks & BOLD for _, marks, _ in line.spans) for line in lines)


def host_of(row: Row, cell: Cell) -> Cell | None:
    """The row's cell that has one of its columns."""
    end = cell.column + cell.columns
    return next((each for each in row.values() if each.column < end and cell.column < each.column + each.columns), None)


def extents_of(boxes: dict[int, list[Box]]) -> Extents:
    return {column: union(lines)[::2] for column, lines in boxes.items()}


def columns_over(extents: Extents, left: float, right: float, or_nearest: bool) -> list[int]:
    apart = {column: max(x0 - right, left - x1, 0) for column, (x0, x1) in extents.items()}
    least = min(apart.values(), default=0) if or_nearest else 0
    return [column for column, gap in apart.items() if gap == least]


def are_titles(texts: Iterable[str]) -> bool:
    """Could they name columns? A year can, but no other number."""
    return all(YEAR.fullmatch(text) or not is_amount(text) for text in texts)


class Part:
    """It is measured when a neighbour asks, and once."""

    def __init__(self, block: Block, frame: Frame, places: set[int]) -> None:
        """`places` are those of the page's blocks that it was made from."""
        self.block = block
        self.frame = frame
        self.places = places

    @staticmethod
    def of(cells: list[Cell], width: int, header_rows: int, lines: Sequence[Line], frame: Frame) -> "Part":
        """Its cells were made from these lines."""
        if max([cell.column + cell.columns for cell in cells]) < width:
            cells = [*cells, Cell(cells[-1].row, width - 1, ())]
        box = frame.to_page(union([piece.box for line in lines for piece in line]))
        reason = "its lines stand in the columns of the table overleaf"
        block = Block("table", cells=cells, reason=reason, box=box, header_rows=header_rows)
        return Part(block, frame, places_of(lines) - {IN_TABLE})

    def but(self, **fields: Any) -> "Part":
        return Part(self.block._replace(**fields), self.frame, self.places)

    @cached_property
    def rows(self) -> list[list[str]]:
        """With a string for each column, empty ones too."""
        cells = self.block.cells
        width = max([cell.column + cell.columns for cell in cells])
        rows = [[""] * width for _ in range(max([cell.row + cell.rows for cell in cells]))]
        for cell in cells:
            rows[cell.row][cell.column] = text_of(cell)
        return rows

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def header(self) -> list[list[str]]:
        return self.rows[: header_rows_of(self.block)]

    @property
    def body(self) -> list[list[str]]:
        return self.rows[len(self.header) :]

    def row(self, number: int) -> Row:
        """With the cells that reach down into it."""
        if number < 0:
            number += len(self.rows)
        return {cell.column: cell for cell in self.block.cells if cell.lines and 0 <= number - cell.row < cell.rows}

    @cached_property
    def opens_in_bold(self) -> bool:
        return is_bold(self.row(0)) and not (len(self.rows) > 1 and is_bold(self.row(1)))

    @cached_property
    def boxes(self) -> dict[int, list[Box]]:
        """Of the lines in each column."""
        found: dict[int, list[Box]] = {}
        for cell in self.block.cells:
            for line in cell.lines if cell.columns == 1 else ():
                if line.box:
                    found.setdefault(cell.column, []).append(self.frame.from_page(line.box))
        return found

    @cached_property
    def extents(self) -> Extents:
        return extents_of(self.boxes)

    def header_lines(self, lines: Sequence[Line]) -> int:
        """How many of the first lines spell its header, however they wrap. 0 if none do."""
        if not self.opens_in_bold and self.rows[0] in self.body:
            return 0
        wanted, letters = sorted(folded("".join([text for row in self.header for text in row]))), ""
        for count, line in enumerate(lines if wanted else (), 1):
            letters += folded("".join([piece.line.text for piece in line]))
            if len(letters) >= len(wanted):
                return count if sorted(letters) == wanted else 0
        return 0
