"""The runs of one formula to its LaTeX and its plain text. Lengths are in em."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...model.content import Run
from ...model.limits import Budget
from .atoms import PIECES
from .bars import Bar, Rules
from .bounds import Bounds, bounds_of
from .characters import characters
from .faces import Faces
from .glyphs import atoms_of
from .latex import latex
from .shape import shape
from .symbols import LARGE, MARKS
from .tree import Row, UnreadableError

_ABOVE, _BELOW = 1.5, 0.6  # from a formula's baselines, within which its rules are
_OVERHANG = 0.5  # by which they reach beyond its glyphs
_MOST_GLYPHS, _MOST_BARS = 3000, 200  # more than a page of formulas has
# Signs that stand over or under others, and letters that have been composed with one.
_STACKED = re.compile(f"[{re.escape(''.join([*MARKS, *LARGE, *PIECES]))}À-ɏḀ-ỿ←→⟵-⟿⏞⏟√~/]")


class Reading(NamedTuple):
    text: str
    row: Row = ()
    latex: str = ""
    bars: Sequence[Bar] = ()
    doubt: str = ""  # why there is no row


class Reader:
    """Of one page."""

    def __init__(self, faces: Faces, rules: Rules, budget: Budget) -> None:
        self._faces = faces
        self._rules = rules
        self._budget = budget
        self._known: dict[object, Reading] = {}  # a page repeats its variables
        self.used: set[Bar] = set()

    def read(self, runs: list[Run], is_tall: bool) -> Reading:
        """`is_tall` if it may have rows or limits."""
        bars = self._bars(bounds_of(runs)) if self._rules else []
        if bars or is_tall:
            return self._from_glyphs(runs, bars, False)
        x, y = runs[0].x0, runs[0].y
        key = tuple([(run.text, run.style, run.size, round(run.x0 - x), round(10 * (run.y - y))) for run in runs])
        if key not in self._known:
            is_flat = not _STACKED.search("".join([run.text for run in runs]))
            self._known[key] = self._from_glyphs(runs, bars, is_flat)
        return self._known[key]

    def _bars(self, bounds: Bounds) -> list[Bar]:
        x0, x1, highest, lowest, size = bounds
        near = self._rules.between(highest - _ABOVE * size, lowest + _BELOW * size)
        x0, x1 = x0 - _OVERHANG * size, x1 + _OVERHANG * size
        return [bar for bar in near if x0 < bar.x0 and bar.x1 < x1 and bar not in self.used]

    def _from_glyphs(self, runs: list[Run], bars: list[Bar], is_flat: bool) -> Reading:
        try:
            if len(bars) > _MOST_BARS or sum([len(run.text) for run in runs]) > _MOST_GLYPHS:
                raise UnreadableError("it is too large")
            if not (atoms := atoms_of(runs, self._faces, is_flat)):
                return Reading("")
            row, own = shape(atoms, bars, self._budget)
        except UnreadableError as error:
            return Reading(" ".join(" ".join([run.text for run in runs]).split()), bars=bars, doubt=str(error))
        return Reading(characters(row), row, latex(row), own)
