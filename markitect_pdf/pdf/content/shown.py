"""What a page's text operators showed, kept so that a run's glyphs can be placed if anyone asks.

Most reads never do. So the record is one flat list of values that exist anyway, with no object for the garbage
collector to count.
"""

from typing import Any, NamedTuple

from ...model.content import Run
from ...model.edges import Glyph
from ..fonts.font import Font
from .operands import split
from .overprints import REPRINT
from .shaping import Shaper


class Show(NamedTuple):
    """One text-showing operator (ISO 32000-2, 9.4.3), with the text state that places its glyphs."""

    font: Font
    operands: bytes
    chain: bytes  # the `Td` and `Tj` operators that follow, if they were read with it
    x: float  # of the pen, in the run's frame
    em: float  # in the frame's units
    font_size: float
    char_space: float
    word_space: float


_FIELDS = len(Show._fields)
MOST_VALUES = 200_000 * _FIELDS  # many times the glyphs of a dense page
_SLACK = 0.05  # em by which a glyph without width may stand outside its run


class Shown:
    """The glyph source of runs. `Run.first` and `Run.last` are the lengths that `values` had when they were written."""

    __slots__ = ("_shaper", "slopes", "values")

    def __init__(self, shaper: Shaper) -> None:
        self._shaper = shaper
        self.values: list[Any] = []  # the fields of each `Show` in turn
        self.slopes: dict[int, float] = {}  # of baselines that are askew in their frame, by where their `Show` starts

    def baseline(self, end: int) -> tuple[float, float]:
        """The x at which an operator's baseline has the y of its runs, and its slope."""
        slope = self.slopes.get(end - _FIELDS, 0.0) if end <= len(self.values) else 0.0
        return self._show(end).x if slope else 0.0, slope

    def latest_glyphs(self) -> list[Glyph]:
        """Of the operator that is being shown, in em from the pen."""
        return self._placed(self._show(len(self.values)))

    def latest_x(self) -> float:
        return self._show(len(self.values)).x

    def _show(self, end: int) -> Show:
        return Show(*self.values[end - _FIELDS : end])

    def _placed(self, show: Show) -> list[Glyph]:
        font, size, shaper = show.font, show.font_size, self._shaper
        font.pdf.budget.spend(len(show.operands) + (len(show.chain) >> 3))  # each of its runs may ask
        parts = shaper.chained(font, size, show.operands, show.chain) if show.chain else split(show.operands, font.pdf)
        return shaper.glyphs(font, *parts, show.char_space / size, show.word_space / size)[0]

    def glyphs(self, run: Run) -> list[Glyph]:
        found: list[Glyph] = []
        latest: dict[str, float] = {}  # where each glyph was last drawn: a run only goes back to print it again
        x0, x1 = run.x0 - _SLACK * run.size, run.x1 + _SLACK * run.size
        for end in range(run.first, min(run.last, len(self.values)) + 1, _FIELDS):
            show = self._show(end)
            x, em = show.x, show.em
            for text, start, stop in self._placed(show):
                left, right = x + start * em, x + stop * em
                is_reprint = text in latest and left < latest[text] + REPRINT * (right - left)
                if x0 <= (left + right) / 2 <= x1 and not is_reprint:
                    latest[text] = left
                    found.append((text, left, right if right > left else left))
        return found
