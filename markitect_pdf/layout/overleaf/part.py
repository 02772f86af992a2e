"""One page's part of a table, and the pieces of text that may become its cells."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

from ...lexicon.amounts import is_amount, is_year
from ...lexicon.sentences import folded
from ...model.blocks import BOLD, Block, Cell, TextLine, header_rows_of, height_of, width_of
from ...model.decisions import Reason, because
from ...model.geometry import Box, union
from ..text.frames import Frame

IN_TABLE = -1  # the place of a piece that was in a cell already
_MOST_ROWS = 60  # which are enough to show what its rows are like

Row = dict[int, Cell]  # by the column in which each starts
Extents = dict[int, tuple[float, float]]  # from left to right of each column's text


class Reread(Reason):
    IN_COLUMNS = 1, "its lines stand in the columns of the table overleaf"


class Snippet(NamedTuple):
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


Baseline = list[Snippet]  # on one baseline, from the left


def lines_of(pieces: Iterable[Snippet]) -> list[Baseline]:
    lines: list[Baseline] = []
    for piece in sorted(pieces, key=lambda piece: piece.box[1]):
        if lines and piece.box[1] < lines[-1][0].y:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return [sorted(line, key=lambda piece: piece.box) for line in lines]


def places_of(lines: Iterable[Baseline]) -> set[int]:
    return {piece.at for line in lines for piece in line}


def texts_of(lines: Iterable[Baseline]) -> list[str]:
    return ["".join([piece.line.text for piece in line]) for line in lines]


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
    return all(is_year(text) or not is_amount(text) for text in texts)


class Part:
    """It is measured when a neighbour asks, and once."""

    def __init__(self, block: Block, frame: Frame, places: set[int]) -> None:
        """`places` are those of the page's blocks that it was made from."""
        self.block = block
        self.frame = frame
        self.places = places

    @staticmethod
    def of(cells: list[Cell], width: int, header_rows: int, lines: Sequence[Baseline], frame: Frame) -> "Part":
        """Its cells were made from these lines."""
        if width_of(cells) < width:
            cells = [*cells, Cell(cells[-1].row, width - 1, ())]
        box = frame.to_page(union([piece.box for line in lines for piece in line]))
        block = Block("table", cells=cells, reason=because(Reread.IN_COLUMNS), box=box, header_rows=header_rows)
        return Part(block, frame, places_of(lines) - {IN_TABLE})

    def but(self, **fields: Any) -> "Part":
        return Part(self.block._replace(**fields), self.frame, self.places)

    @cached_property
    def rows(self) -> list[list[str]]:
        """With a string for each column, empty ones too."""
        cells = self.block.cells
        width = width_of(cells)
        rows = [[""] * width for _ in range(height_of(cells))]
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

    @cached_property
    def filled(self) -> list[dict[int, str]]:
        """The texts of its last rows, by column."""
        return [{c: text for c, text in enumerate(row) if text} for row in self.body[-_MOST_ROWS:]]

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

    def repeated_in(self, texts: Sequence[str], whole: bool = False) -> int:
        """How many of these rows or lines, from the first, repeat its header.

        They spell all of it, however they wrap. Unless `whole`, some of its rows will do.
        """
        is_set_off = self.opens_in_bold or any(cell.columns > 1 for cell in self.row(0).values())
        if not is_set_off and (self.rows[0] in self.body or (texts and texts[0] in texts[1:] and not whole)):
            return 0  # a plain row that stands in the body too is data
        titles = self.rows[:1] if is_set_off and not whole and are_titles(self.rows[0]) else []
        header = [folded("".join(row)) for row in self.header or titles]
        wanted, letters = sorted("".join(header)), ""
        for count, text in enumerate(texts if wanted else (), 1):
            letters += folded(text)
            if len(letters) >= len(wanted):
                if sorted(letters) == wanted:
                    return count if whole else count + self._has_units(texts[count:-1])
                break
        return 0 if whole else len(list(takewhile(lambda text: folded(text) in header, texts[: len(header)])))

    def _has_units(self, texts: Sequence[str]) -> bool:
        """A line of units, or the header's last line, may have been taken for a row on both pages."""
        row = self.body[0] if self.header and self.body else []
        return "".join(row) in texts[:1] and not all(row) and are_titles(row)
