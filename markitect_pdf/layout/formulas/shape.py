"""The shape of one formula, from its atoms and rules.

Rules are taken first, then accents, limits and delimiters. What is left is rows, each a line with scripts.
"""

from functools import partial

from ...model.limits import Budget
from .accents import ACCENT_SIGNS, with_accents
from .atoms import SMALLER, Atom
from .bars import Bar
from .bounds import bounds_of
from .fences import DELIMITERS, with_fences
from .grids import grid_of, rows_of
from .limits import with_limits
from .rules import BRACES, with_rules
from .scripts import line_of
from .settling import settle
from .signs import joined
from .tree import Row, UnreadableError

_DEEPEST = 24  # levels of nesting; printed formulas have a third of that at most
_STEP_COST = 4  # operators, for each atom on each level


def shape(atoms: list[Atom], bars: list[Bar], budget: Budget) -> tuple[Row, list[Bar]]:
    """With those of the bars that are part of it. Raises UnreadableError."""
    bounds = bounds_of(atoms)
    reader = _Reader(bounds.size, budget)
    row, _ = reader.read(0, joined(atoms), bars)
    if not reader.strays:
        return row, bars
    if any(bounds.highest < bar.y < bounds.lowest for bar in reader.strays):
        raise UnreadableError("a rule in it has no known meaning")
    return row, [bar for bar in bars if bar not in reader.strays]


class _Reader:
    def __init__(self, size: float, budget: Budget) -> None:
        self._size = size
        self._budget = budget
        self.strays: list[Bar] = []

    def read(self, depth: int, atoms: list[Atom], bars: list[Bar] | None = None) -> tuple[Row, Atom]:
        if depth > _DEEPEST:
            raise UnreadableError("it is nested too deeply")
        if len(atoms) == 1 and not bars and not atoms[0].is_tall:
            return (atoms[0].node,), atoms[0]
        self._budget.spend(len(atoms) * (_STEP_COST + len(bars or ())))
        read, texts = partial(self.read, depth + 1), {atom.text for atom in atoms}
        if bars or not texts.isdisjoint(BRACES):
            atoms = with_rules(atoms, bars or [], read, self.strays)
        if not texts.isdisjoint(ACCENT_SIGNS):
            atoms = with_accents(atoms, read)
        if len({atom.axis for atom in atoms}) > 1 or atoms[0].is_tall:
            settle(atoms)
            atoms = with_limits(atoms, read)
            if not texts.isdisjoint(DELIMITERS):
                atoms = with_fences(atoms, read)
                settle(atoms)
            if len(rows := rows_of(atoms)) > 1 and max([each.size for each in rows[0].atoms]) > SMALLER * self._size:
                grid, lead = grid_of(rows, read)
                return (grid,), lead
        return line_of(atoms, read, self._size)
