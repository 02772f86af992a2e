"""A page's small shapes, by where they are. Tracing one costs most, so that is done when asked, and once."""

from typing import NamedTuple

from ...model.content import Shape
from ...model.geometry import Box, area, contains, padded, sides
from ..bands import Bands
from .lines import Lines
from .outlines import Point, box_of, frame_of

RIM = 0.24  # of a box's side deep: what keeps to it is a border, a bevel or a shadow
_OVERSHOOT = 0.6  # of its side, by which a tick may stick out of its box


class Subpath(NamedTuple):
    points: list[Point]
    box: Box

    def form(self, is_filled: bool) -> str:
        """SQUARE, ROUND or nothing."""
        width, height = sides(self.box)
        return frame_of(self.points, self.box, is_filled) if width / 2 < height < 2 * width else ""


class Shapes(Bands[Shape]):
    def __init__(self, every: list[Shape], lines: Lines) -> None:
        super().__init__([(each.box, each) for each in every], lines.content.height, lines.budget)
        self.every = every
        self._traced: dict[Shape, list[Subpath]] = {}

    def subpaths(self, shape: Shape) -> list[Subpath]:
        """The larger first."""
        if shape not in self._traced:
            parts = [Subpath(points, box_of(points)) for points in shape.trace()]
            self._budget.spend(len(parts) * len(parts) + sum([len(part.points) for part in parts]))
            self._traced[shape] = sorted(parts, key=lambda part: -area(part.box))
        return self._traced[shape]

    def strokes(self, shapes: list[Shape]) -> list[list[Point]]:
        return [part.points for shape in shapes for part in self.subpaths(shape)]

    def drawn_in(self, box: Box) -> list[Shape]:
        side = max(sides(box))
        reach = padded(box, _OVERSHOOT * side)
        return [each for each in self.over(padded(box, -RIM * side)) if contains(reach, each.box)]
