"""A second reading, for the rare page on which a box is painted over part of a line.

Runs do not know where their letters are, so the text is shown again glyph by glyph and cut at the boxes' edges.
"""

from collections.abc import Sequence

from ...model.content import Style
from ...model.geometry import Box
from ..fonts.font import Font, Fragment
from .interpreter import Interpreter

_MARGIN = 0.05  # em that a glyph's width may reach beyond its ink


class CuttingInterpreter(Interpreter):
    __slots__ = ("_was_under", "covers")

    covers: list[Box]
    _was_under: Box | None

    def cut_at(self, covers: list[Box]) -> None:
        self.covers, self._was_under = covers, None

    def _write(
        self, fragments: Sequence[Fragment], x: float, y: float, em: float, size: float, style: Style, font: Font
    ) -> None:
        self.toolbox.pdf.budget.spend(len(self.covers) >> 3)
        if len(fragments) > 1 or len(fragments[0][0]) > 1:
            fragments = fragments if style.hidden or font.vertical else self._shown.latest_glyphs()
        near = [box for box in self.covers if box[1] < y < box[3] and font.measured and not style.angle]
        self.toolbox.pdf.budget.spend(len(near) * len(fragments) >> 3)
        for fragment in fragments:
            x0, x1 = x + fragment[1] * em + _MARGIN * size, x + fragment[2] * em - _MARGIN * size
            under = next((box for box in near if box[0] <= x0 and x1 <= box[2]), None)
            if under != self._was_under and not fragment[0].isspace():
                self._was_under = under
                self.close_run()
            super()._write([fragment], x, y, em, size, style, font)
