"""Small shapes and images that stand close together are one graphic: a box with its tick, an icon, a word in outlines.

So the cells of a comb, the dots of a rating and the shades of a table make one that is too large to be an insert.
Lengths are in em of the page.
"""

from collections.abc import Iterator
from itertools import chain, pairwise, product
from typing import NamedTuple

from ...model.content import LARGEST_SHAPE, UNTICKED, Contour, PageContent, Shape
from ...model.geometry import Box, sides
from ..text.nearby import clustered
from .lines import TOUCH, OpenLines

BOX_GLYPHS = *"☐□◻❏❐❑❒○◯❍◉", UNTICKED
_CLOSE = 0.55  # along a word or a formula in outlines
_SPECK, _FLAT = 0.4, 0.15  # a graphic is longer than the first, and higher than the second
_SMALLEST_BOX, _LARGEST_BOX = 0.45, 3.5
_OUT_OF_SQUARE = 0.25  # of its longer side
_MOST_IMAGES = 1000
_AROUND = list(product((0, -1, 1), repeat=2))  # a rounded place and its neighbours


class Graphic(NamedTuple):
    box: Box
    shapes: list[Shape]  # that are not white. An image has none


def graphics_of(lines: OpenLines) -> list[Graphic]:
    """Those that are about as high as a line."""
    content, em, budget = lines.content, lines.em, lines.budget
    largest, touch = LARGEST_SHAPE * em, TOUCH * em
    shapes = [*_squares(content, em), *content.shapes]
    found = clustered([(each.box, each) for each in shapes if not each.is_white], _CLOSE * em, touch, budget)
    if images := [box for box in content.drawing.images if box[3] - box[1] < largest][:_MOST_IMAGES]:
        together = clustered([*found, *((box, []) for box in images)], touch, touch, budget)
        found = [(box, [*chain(*parts)] if all(parts) else []) for box, parts in together]
    return [
        Graphic(box, own)
        for box, own in found
        if _FLAT * em < box[3] - box[1] < largest and max(sides(box)) > _SPECK * em
    ]


def is_box_sized(box: Box, em: float) -> bool:
    width, height = sides(box)
    short, long = (width, height) if width < height else (height, width)
    return short >= _SMALLEST_BOX * em and long <= _LARGEST_BOX * em and long - short <= _OUT_OF_SQUARE * long


def _squares(content: PageContent, em: float) -> Iterator[Shape]:
    """Two short uprights side by side, with a rule over them and one under."""
    rules = content.drawing.rules
    step, longest = TOUCH * em, _LARGEST_BOX * em
    flat = [rule for rule in rules if longest > rule[2] - rule[0] > rule[3] - rule[1]]
    if len(flat) < 2:
        return
    flat.sort(key=lambda rule: ((rule[0] + rule[2]) // (2 * step), rule[1]))
    boxes = [(top[0], top[1], top[2], foot[3]) for top, foot in pairwise(flat) if abs(top[0] - foot[0]) < 2 * step]
    if not (boxes := [box for box in boxes if is_box_sized(box, em)]):
        return
    paths = {each.box: each for each in content.shapes}
    uprights = [rule for rule in rules if rule[2] - rule[0] < rule[3] - rule[1] < longest]
    middles = {((x0 + x1) // (2 * step), (y0 + y1) // (2 * step)) for x0, y0, x1, y1 in uprights}
    for box in boxes:
        y = (box[1] + box[3]) // (2 * step)
        if all(any((x // step + across, y + down) in middles for across, down in _AROUND) for x in box[::2]):
            yield _RuledSquare(box, step, paths.get(box))


class _RuledSquare:
    is_white = False

    def __init__(self, box: Box, width: float, path: Shape | None) -> None:
        """If one path draws all its sides, that tells whether it is covered."""
        self.box, self._width, self._path = box, width, path

    def trace(self) -> list[Contour]:
        x0, y0, x1, y1 = self.box
        corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]
        return [] if self._path and not self._path.trace() else [Contour(corners, self.box, 0, self._width)]
