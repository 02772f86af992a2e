"""A table as layout finds it: cells of phrases."""

from ...model.blocks import Block, Cell
from ...model.content import Run
from ...model.geometry import Box, union
from ..hyphens import Spellings, flowing
from ..lines import Frame
from ..phrases import Phrase, by_y, make_rows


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
        return " ".join([phrase.text for phrase in self.phrases])


class Table:
    def __init__(self, areas: list[Area], edges: list[float]) -> None:
        """Rows and columns in which no cell starts are dropped."""
        rows, columns = (sorted(set(starts)) for starts in zip(*[(a.row, a.column) for a in areas], strict=True))
        row_at, column_at = (
            _counts(rows, max(a.row_end for a in areas)),
            _counts(columns, max(a.column_end for a in areas)),
        )
        self.areas = sorted(
            (
                Area(row_at[a.row], row_at[a.row_end], column_at[a.column], column_at[a.column_end], a.phrases)
                for a in areas
            ),
            key=lambda area: (area.row, area.column),
        )
        self.height, self.width = len(rows), len(columns)
        self.edges = edges  # between its columns
        self.phrases = [phrase for area in areas for phrase in area.phrases]
        self.box: Box = union([phrase.box for phrase in self.phrases])

    def stand_in(self) -> Phrase:
        """A phrase as wide as the table, which holds its place in the reading order."""
        first = min(self.phrases, key=by_y)
        run = Run("table", self.box[0], self.box[2], first.y, first.size, first.runs[0].style)
        return Phrase(run, first.order)

    def block(self, frame: Frame, spellings: Spellings) -> Block:
        cells = []
        for area in self.areas:
            rows = make_rows(sorted(area.phrases, key=by_y)) if len(area.phrases) > 1 else [area.phrases]
            lines = flowing([frame.compose(row) for row in rows], spellings)
            column = self.width - area.column_end if frame.right_to_left else area.column
            cells.append(Cell(area.row, column, lines, area.row_end - area.row, area.column_end - area.column))
        return Block("table", cells=cells)


def _counts(kept: list[int], end: int) -> list[int]:
    """For each old index, how many kept ones come before it."""
    counts, present = [0], set(kept)
    for index in range(end):
        counts.append(counts[-1] + (index in present))
    return counts
