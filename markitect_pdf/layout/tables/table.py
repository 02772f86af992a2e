"""A table as layout finds it: cells of phrases."""

from bisect import bisect_left
from itertools import groupby
from operator import attrgetter

from ...lexicon.amounts import is_amount
from ...lexicon.numbers import BULLETS
from ...model.blocks import Block, new_cell
from ...model.content import Run, Style
from ...model.geometry import Box
from ..text.frames import Frame
from ..text.phrases import Phrase, by_y, make_rows

MOST_COLUMNS = 512  # a year of days fits
MOST_HEADER_LINES = 10
LOOSEST_WRAP = 2.1  # between the lines of one cell, where the words or the order of drawing show that they go on
BESIDE = 0.85  # between baselines: lines that are closer stand beside each other, not one under the other


class Area:
    """A cell, or one line of it: the rows and columns that it covers, ends excluded, and its text."""

    __slots__ = ("amount", "column", "column_end", "order", "phrases", "row", "row_end", "size", "text", "y")

    def __init__(self, phrase: Phrase, column: int, column_end: int) -> None:
        self.row, self.row_end = 0, 1
        self.column = column
        self.column_end = column_end
        self.phrases = [phrase]
        self.y, self.size, self.order = phrase.y, phrase.size, phrase.order  # of its first line
        self.text = phrase.text
        self.amount = is_amount(self.text)

    def absorb(self, other: "Area") -> None:
        self.column, self.column_end = min(self.column, other.column), max(self.column_end, other.column_end)
        self.phrases += other.phrases
        self.text += " " + other.text
        self.amount = self.amount and other.amount

    @property
    def x0(self) -> float:
        return self.phrases[0].x0

    @property
    def x1(self) -> float:
        return self.phrases[-1].x1

    @property
    def middle(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def style(self) -> Style:
        return self.phrases[0].runs[0].style

    @property
    def bold(self) -> bool:
        return self.style.bold

    @property
    def columns(self) -> tuple[int, int]:
        return self.column, self.column_end

    @columns.setter
    def columns(self, span: tuple[int, int]) -> None:
        self.column, self.column_end = span

    @property
    def is_wide(self) -> bool:
        return self.column_end - self.column > 1

    def follows(self, other: "Area") -> bool:
        """Was it drawn right after the other, or after its own bullet?"""
        step = self.order - other.phrases[-1].order
        return step == 1 or (step == 2 and self.text[0] in BULLETS)


Lines = list[list[Area]]


class Table:
    def __init__(self, areas: list[Area], edges: list[float], header_rows: int) -> None:
        """Rows and columns in which no cell starts are dropped."""
        rows, columns = sorted({area.row for area in areas}), sorted({area.column for area in areas})
        for area in areas:
            area.row, area.row_end = bisect_left(rows, area.row), bisect_left(rows, area.row_end)
            area.column, area.column_end = bisect_left(columns, area.column), bisect_left(columns, area.column_end)
        self.areas = sorted(areas, key=attrgetter("row", "column"))
        self.height, self.width = len(rows), len(columns)
        self.header_rows = bisect_left(rows, header_rows)
        self.edges = edges  # between its columns
        self.phrases = phrases = [phrase for area in areas for phrase in area.phrases]
        left, right = min([phrase.x0 for phrase in phrases]), max([phrase.x1 for phrase in phrases])
        self.box: Box = left, min(phrases, key=by_y).top, right, max(phrases, key=by_y).box[3]
        self.reason = self.doubt = ""
        self.has_ruled_header = False

    def rows(self) -> Lines:
        """The cells that start in each row."""
        return [list(row) for _, row in groupby(self.areas, attrgetter("row"))]

    def stand_in(self) -> Phrase:
        """A phrase as wide as the table, which holds its place in the reading order."""
        first = min(self.phrases, key=by_y)
        run = Run("table", self.box[0], self.box[2], first.y, first.size, first.runs[0].style)
        return Phrase(run, first.order)

    def block(self, frame: Frame) -> Block:
        cells = []
        for area in self.areas:
            if len(area.phrases) > 1:
                lines = [frame.compose(row) for row in make_rows(sorted(area.phrases, key=by_y))]
            else:
                lines = [frame.compose(area.phrases)]
            column = self.width - area.column_end if frame.right_to_left else area.column
            tall, wide = area.row_end - area.row, area.column_end - area.column
            cells.append(new_cell((area.row, column, lines, tall, wide, ())))
        box = frame.to_page(self.box)
        return Block("table", cells=cells, reason=self.reason, box=box, header_rows=self.header_rows, doubt=self.doubt)
