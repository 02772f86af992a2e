"""A table as layout finds it: cells of phrases."""

from bisect import bisect_left
from operator import attrgetter

from ...model.blocks import Block, new_cell
from ...model.characters import SOFT_HYPHEN
from ...model.content import Run
from ...model.geometry import Box
from ..text.frames import Frame
from ..text.joining import Spellings, flowing
from ..text.phrases import Phrase, by_y, make_rows

MOST_COLUMNS = 64


class Area:
    """A cell: the rows and columns that it covers, ends excluded, and its text."""

    __slots__ = ("column", "column_end", "phrases", "row", "row_end")

    def __init__(self, row: int, row_end: int, column: int, column_end: int, phrases: list[Phrase]) -> None:
        self.row = row
        self.row_end = row_end
        self.column = column
        self.column_end = column_end
        self.phrases = phrases

    @property
    def text(self) -> str:
        return " ".join([phrase.text for phrase in self.phrases]) if len(self.phrases) > 1 else self.phrases[0].text


class Table:
    def __init__(self, areas: list[Area], edges: list[float]) -> None:
        """Rows and columns in which no cell starts are dropped."""
        rows, columns = sorted({area.row for area in areas}), sorted({area.column for area in areas})
        for area in areas:
            area.row, area.row_end = bisect_left(rows, area.row), bisect_left(rows, area.row_end)
            area.column, area.column_end = bisect_left(columns, area.column), bisect_left(columns, area.column_end)
        self.areas = sorted(areas, key=attrgetter("row", "column"))
        self.height, self.width = len(rows), len(columns)
        self.edges = edges  # between its columns
        self.phrases = phrases = [phrase for area in areas for phrase in area.phrases]
        left, right = min([phrase.x0 for phrase in phrases]), max([phrase.x1 for phrase in phrases])
        self.box: Box = left, min(phrases, key=by_y).top, right, max(phrases, key=by_y).box[3]

    def stand_in(self) -> Phrase:
        """A phrase as wide as the table, which holds its place in the reading order."""
        first = min(self.phrases, key=by_y)
        run = Run("table", self.box[0], self.box[2], first.y, first.size, first.runs[0].style)
        return Phrase(run, first.order)

    def block(self, frame: Frame, spellings: Spellings) -> Block:
        cells = []
        for area in self.areas:
            if len(area.phrases) > 1:
                lines = [frame.compose(row) for row in make_rows(sorted(area.phrases, key=by_y))]
            else:
                lines = [frame.compose(area.phrases)]
            if len(lines) > 1 or lines[0].text[-1:] == SOFT_HYPHEN:
                lines = flowing(lines, spellings)
            column = self.width - area.column_end if frame.right_to_left else area.column
            cells.append(new_cell((area.row, column, lines, area.row_end - area.row, area.column_end - area.column)))
        return Block("table", cells=cells)
