"""What is known of a table before it has rows: how far the text of its columns reaches, and where its rules run."""

from bisect import bisect_right
from math import inf

from ...model.decisions import Decision
from ..text.phrases import Phrase
from .rules import Boundaries, Rule
from .table import GridCell, Lines


class Grid:
    def __init__(self, lines: Lines, sides: list[float], horizontals: Boundaries, verticals: Boundaries) -> None:
        """`lines` are those that set the columns' widths, and `sides` are the edges of all columns."""
        self.width = len(sides) - 1
        lefts, rights = [inf] * self.width, [-inf] * self.width
        for line in lines:
            for cell in line:
                if cell.column_end - (column := cell.column) == 1:
                    if cell.x0 < lefts[column]:
                        lefts[column] = cell.x0
                    if cell.x1 > rights[column]:
                        rights[column] = cell.x1
        self.lefts = [x if x < inf else side for x, side in zip(lefts, sides, strict=False)]
        self.rights = [x if x > -inf else side for x, side in zip(rights, sides[1:], strict=True)]
        self.middles = [(left + right) / 2 for left, right in zip(self.lefts, self.rights, strict=True)]
        self.horizontals, self.verticals = horizontals, verticals
        # The columns with a rule on their left, in some rows at least, and which rule that is.
        self.ruled_columns = {sides.index(x): index for index, x in enumerate(verticals.at)}
        self.decisions: list[tuple[Phrase, Decision]] = []  # on its lines, for the view

    def off_centre(self, cell: GridCell, column: int, end: int) -> float:
        return abs(self.lefts[column] + self.rights[end - 1] - cell.x0 - cell.x1) / 2 / cell.size

    def band(self, cell: GridCell) -> int:
        return bisect_right(self.horizontals.at, cell.level)

    def rule_between(self, above: GridCell, below: GridCell, column: int) -> Rule | None:
        """The horizontal rule between the heights of two cells, in any one column."""
        return self.horizontals.crossing(above.phrases[-1].middle, below.level, self.middles[column])

    def is_ruled_off(self, above: list[GridCell], below: list[GridCell]) -> bool:
        """By a rule under all columns, but perhaps the stub."""
        low, high = above[-1].phrases[-1].middle, below[0].level
        return all(self.horizontals.crossing(low, high, x) for x in self.middles[1:])

    def has_rule_before(self, column: int, cell: GridCell) -> bool:
        """Is there a vertical rule left of the column, at the height of the cell?"""
        return column in self.ruled_columns and bool(self.verticals.reaching(self.ruled_columns[column], cell.level))

    def between_rules(self, cell: GridCell) -> tuple[int, int]:
        """The columns from the vertical rule left of the cell to the one right of it, or to the table's sides."""
        if not self.ruled_columns:
            return 0, self.width
        column, end = cell.column, cell.column_end
        while column and not self.has_rule_before(column, cell):
            column -= 1
        while end < self.width and not self.has_rule_before(end, cell):
            end += 1
        return column, end
