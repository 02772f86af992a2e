"""What the steps of the grid builder know of a table before it has rows: its columns, and where its rules run."""

from bisect import bisect_right

from .columns import Extents
from .rules import Boundaries, Rule
from .table import Area


class Ruling:
    def __init__(self, horizontals: Boundaries, verticals: Boundaries, edges: list[float], extents: Extents) -> None:
        self.horizontals = horizontals
        self.extents = extents
        self.width = len(edges) + 1
        self._verticals = verticals
        self._vertical_at = {edges.index(x) + 1: index for index, x in enumerate(verticals.at)}
        self.ruled_columns = set(self._vertical_at)  # those with a rule on their left, in some rows at least

    def band(self, area: Area) -> int:
        return bisect_right(self.horizontals.at, area.phrases[0].middle)

    def rule_between(self, above: Area, below: Area, column: int) -> Rule | None:
        """The horizontal rule between the heights of two areas, in any one column."""
        return self.horizontals.crossing(
            above.phrases[-1].middle, below.phrases[0].middle, self.extents.middles[column]
        )

    def has_partial_rules(self) -> bool:
        """Does a horizontal rule leave out a column?"""
        first, last = self.extents.middles[0], self.extents.middles[-1]
        return not all(self.horizontals.spans(index, first, last) for index in range(len(self.horizontals.at)))

    def has_rule_before(self, column: int, area: Area) -> bool:
        """Is there a vertical rule left of the column, at the height of the area?"""
        index = self._vertical_at.get(column)
        return index is not None and self._verticals.covers(index, area.phrases[0].middle)

    def between_rules(self, area: Area) -> tuple[int, int]:
        """The columns from the vertical rule left of the area to the one right of it, or to the table's sides."""
        column, end = area.column, area.column_end
        while column and not self.has_rule_before(column, area):
            column -= 1
        while end < self.width and not self.has_rule_before(end, area):
            end += 1
        return column, end
