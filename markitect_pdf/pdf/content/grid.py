"""A coarse raster over one run. A set of its cells is an integer, so that laying paint on paint is bit arithmetic."""

from bisect import bisect_left, bisect_right
from math import ceil

from ...model.content import Run
from ...model.geometry import Box, area, multiply, rotation, transform
from .shapes import Edge, boxed
from .shown import Shown

# Em above the baseline, from the tops of the capitals to their feet.
_ROWS = (0.62, 0.475, 0.33, 0.185, 0.04)
_COLUMNS_PER_EM, _MOST_COLUMNS = 8, 1 << 15


def baseline(run: Run) -> tuple[float, float]:
    """The x at which it has the run's y, and its slope."""
    return run.source.baseline(run.first) if type(run.source) is Shown else (0.0, 0.0)


class Grid:
    """In a frame where the baseline is level. Cells are numbered row by row; a set of columns is like the first row."""

    def __init__(self, run: Run) -> None:
        width = max(run.x1 - run.x0, run.size / _COLUMNS_PER_EM)
        self.count = min(ceil(width / run.size * _COLUMNS_PER_EM), _MOST_COLUMNS)
        self._left, self._right, self._per_point = run.x0, run.x0 + width, self.count / width
        x, slope = baseline(run)
        self._heights = [run.y - slope * x - height * run.size for height in _ROWS]
        self._shifts = range(0, len(_ROWS) * self.count, self.count)
        self.all_columns, self.all_cells = (1 << self.count) - 1, (1 << len(_ROWS) * self.count) - 1
        box = run.x0, self._heights[0], self._right, self._heights[-1]
        self.box, self.frame = box, rotation(-run.style.angle)  # in page space, and the way from there
        if slope or run.style.angle:
            self.box = transform(box, multiply((1.0, slope, 0.0, 1.0, 0.0, 0.0), rotation(run.style.angle)))
            self.frame = multiply(self.frame, (1.0, -slope, 0.0, 1.0, 0.0, 0.0))
        self.is_upright = not (slope or run.style.angle % 90)

    def span(self, left: float, right: float) -> tuple[int, int]:
        """The first column whose middle lies between the two, and the one after the last."""
        first, last = (left - self._left) * self._per_point, (right - self._left) * self._per_point
        count = self.count
        return (
            0 if not first > 0 else count if first > count else round(first),
            0 if not last > 0 else count if last > count else round(last),
        )

    def columns(self, left: float, right: float) -> int:
        first, last = self.span(left, right)
        return (1 << last) - (1 << first) if first < last else 0

    def in_box(self, box: Box) -> int:
        """The box is in page space."""
        if not area(box):
            return 0
        if not self.is_upright:
            return self.in_polygon(boxed(box, self.frame), False)
        box = transform(box, self.frame)
        columns, cells = self.columns(box[0], box[2]), 0
        for shift in self._shifts[bisect_left(self._heights, box[1]) : bisect_right(self._heights, box[3])]:
            cells |= columns << shift
        return cells

    def crossing(self, edges: list[Edge]) -> list[Edge]:
        top, bottom = self._heights[0], self._heights[-1]
        return [edge for edge in edges if (edge[1] > top or edge[3] > top) and (edge[1] <= bottom or edge[3] <= bottom)]

    def in_polygon(self, edges: list[Edge], even_odd: bool) -> int:
        """ISO 32000, 8.5.3.3."""
        cells = 0
        for y, shift in zip(self._heights, self._shifts, strict=True):
            crossings = [
                (x0 + (y - y0) / (y1 - y0) * (x1 - x0), 1 if y0 < y1 else -1)
                for x0, y0, x1, y1 in edges
                if (y0 <= y) != (y1 <= y)
            ]
            winding, start, columns = 0, 0.0, 0
            for x, turn in sorted(crossings):
                start = start if winding else x
                winding = winding ^ 1 if even_odd else winding + turn
                if not (winding or x < self._left or start > self._right):
                    columns |= self.columns(start, x)
            cells |= columns << shift
        return cells

    def columns_in(self, cells: int) -> tuple[int, int]:
        """The columns that are wholly among the cells, and those that lack at most one below the top."""
        whole = nearly = self.all_columns
        for shift in self._shifts:
            row = cells >> shift
            whole, nearly = whole & row, nearly & row | whole
        return whole, nearly & cells
