"""Rows and columns: matrices, cases, binomials and aligned equations. Lengths are in em."""

from bisect import bisect
from typing import NamedTuple

from .atoms import SMALLER, Atom, Read, built
from .symbols import FUNCTIONS, INFIX, RELATIONS
from .tree import Fraction, Grid, Row

_ROW_PITCH = 0.72  # between the axes of two rows, at least
_COLUMN_GAP, _NARROW_COLUMN_GAP = 0.6, 0.2  # the second where no operator explains the gap
_SPACED = INFIX | FUNCTIONS | {","}
_ALIGNED = 0.12
_BINOMIAL_PITCH = 1.3, 1.42  # TeX sets a matrix closer, or with wider line spacing further apart


class Line(NamedTuple):
    atoms: list[Atom]
    axis: float


def rows_of(atoms: list[Atom]) -> list[Line]:
    """Rows are drawn one after the other. Each new one starts lower, and back to the left or in full size."""
    size = max([atom.size for atom in atoms]) if atoms else 0.0
    rows: list[Line] = []
    own: list[Atom] = []
    lead: Atom | None = None  # sets the row's axis
    last: Atom | None = None  # of full size
    for atom in atoms:
        is_full = atom.size > SMALLER * size
        is_lower = lead is not None and atom.axis - atom.slack * atom.is_loose - lead.axis > _ROW_PITCH * size
        if lead and last and is_lower and (is_full or atom.x0 < last.x0):
            rows.append(Line(own, lead.axis))
            own, lead, last = [], None, None
        own.append(atom)
        if (is_full or type(atom.node) is Fraction) and not (lead and (lead.size > SMALLER * size > atom.size)):
            last = atom
            if not lead or lead.is_loose or lead.size < SMALLER * atom.size:
                lead = atom
    return [*rows, Line(own, (lead or own[0]).axis)] if own else rows


def grid_of(rows: list[Line], read: Read, fence: Atom | None = None) -> tuple[Grid, Atom]:
    """With an atom that stands for it on the line, which goes through its middle."""
    atoms = [atom for row in rows for atom in row.atoms]
    size = max([atom.size for atom in atoms])
    cuts = _column_edges(rows, size, _COLUMN_GAP)
    if fence and fence.text != "{" and not cuts:
        cuts = [x for x in _column_edges(rows, size, _NARROW_COLUMN_GAP) if all(_parts(row, x) for row in rows)]
    if not fence and (x := _aligned_at(rows, size)) is not None:
        grid = Grid(_cells(rows, [x], read), "aligned")
    elif cuts:
        grid = Grid(_cells(rows, cuts, read), "matrix")
    elif fence:
        pitch = (rows[-1].axis - rows[0].axis) / size
        is_binomial = len(rows) == 2 and (
            size < SMALLER * fence.size or _BINOMIAL_PITCH[0] < pitch < _BINOMIAL_PITCH[1]
        )
        grid = Grid(_cells(rows, [], read), "binomial" if is_binomial else "matrix")
    elif max([row.atoms[0].x0 for row in rows]) - min([row.atoms[0].x0 for row in rows]) < _ALIGNED * size:
        grid = Grid(_cells(rows, [atoms[0].x0 - size], read), "aligned")
    else:
        grid = Grid(_cells(rows, [], read), "gathered")
    lead = built(grid, atoms, max(atoms, key=lambda atom: atom.size))
    middle = (rows[0].axis + rows[-1].axis) / 2
    lead.is_tall = True
    lead.y += middle - lead.axis
    lead.loosen(middle - 0.6 * size, middle + 0.6 * size)
    return grid, lead


def substack(atoms: list[Atom], read: Read) -> Row:
    """A limit, which may have several rows."""
    rows = rows_of(atoms)
    return (Grid(_cells(rows, [], read), "substack"),) if len(rows) > 1 else read(atoms)[0]


def _cells(rows: list[Line], cuts: list[float], read: Read) -> tuple[tuple[Row, ...], ...]:
    found = []
    for row in rows:
        cells: list[list[Atom]] = [[] for _ in range(len(cuts) + 1)]
        for atom in row.atoms:
            cells[bisect(cuts, (atom.x0 + atom.x1) / 2)].append(atom)
        found.append(tuple([read(cell)[0] if cell else () for cell in cells]))
    return tuple(found)


def _column_edges(rows: list[Line], size: float, narrowest: float) -> list[float]:
    """The middles of the gaps that run through all rows."""
    edges = []
    ordered = sorted([atom for row in rows for atom in row.atoms], key=lambda atom: atom.x0)
    last = ordered[0]
    for atom in ordered[1:]:
        if atom.x0 - last.x1 > narrowest * size:
            edges.append((atom.x0 + last.x1) / 2)
        if atom.x1 > last.x1:
            last = atom
    return edges


def _parts(row: Line, x: float) -> bool:
    """Does the row have a gap there, with no operator to explain it?"""
    for a, b, after in zip(row.atoms, row.atoms[1:], [*row.atoms[2:], None], strict=False):
        if a.x1 < x < b.x0:
            is_sign = b.text == "−" and after is not None and after.x0 - b.x1 < _ALIGNED * b.size
            return a.text not in _SPACED and (b.text not in _SPACED or is_sign)
    return False


def _aligned_at(rows: list[Line], size: float) -> float | None:
    """The x before a relation that each row has in the same place, or starts after."""
    for first in [atom for row in rows[:2] for atom in row.atoms if _is_relation(atom, size)]:
        x = first.x0 - _ALIGNED * size
        has_it = [
            any(
                abs(each.x0 - first.x0) < _ALIGNED * size and (each.text in INFIX or each.text == ":")
                for each in row.atoms
            )
            for row in rows
        ]
        is_clear = all(
            has or row.atoms[0].x0 > x or row.atoms[-1].x1 < x for has, row in zip(has_it, rows, strict=True)
        )
        if is_clear:
            return x
    return None


def _is_relation(atom: Atom, size: float) -> bool:
    return (atom.text in RELATIONS or atom.text == ":") and atom.size > SMALLER * size
