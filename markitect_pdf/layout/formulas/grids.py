"""Rows and columns, as of matrices, cases and aligned equations, and the delimiters that grow around them.

A glyph's height is not known here. But the two delimiters of a pair are drawn at one height. Lengths are in em.
"""

from bisect import bisect
from typing import NamedTuple

from .atoms import SMALLER, Atom, Read, built, find_axes
from .symbols import CLOSING, FUNCTIONS, INFIX, OPENING, RELATIONS
from .tree import Array, Fenced, Fraction, Row, Sign

_ROW_PITCH = 0.72  # between the axes of two rows, at least
_COLUMN_GAP, _NARROW_COLUMN_GAP = 0.6, 0.2  # the second where no operator explains the gap
_SPACED = INFIX | FUNCTIONS | {","}
_ALIGNED = 0.12
_BINOMIAL_PITCH = 1.3, 1.42  # TeX sets a matrix closer, or with wider line spacing further apart
_SAME_HEIGHT = 0.1
_OFF_AXIS = 0.35
_BARS = {**dict.fromkeys("|∣", "|"), **dict.fromkeys("‖∥", "‖")}
DELIMITERS = frozenset([*OPENING, *CLOSING, *_BARS])


class Tier(NamedTuple):
    """A row of atoms."""

    atoms: list[Atom]
    axis: float


def rows_of(atoms: list[Atom]) -> list[Tier]:
    """Rows are drawn one after the other. Each new one starts lower, and back to the left or in full size."""
    if not atoms:
        return []
    size, axes = max([atom.size for atom in atoms]), [atom.axis for atom in atoms]
    if max(axes) - min(axes) <= _ROW_PITCH * size:
        return [Tier(atoms, axes[0])]
    rows: list[Tier] = []
    own: list[Atom] = []
    lead: Atom | None = None  # sets the row's axis
    last: Atom | None = None  # of full size
    for atom in atoms:
        is_full = atom.size > SMALLER * size
        is_lower = lead is not None and atom.axis - atom.slack * atom.is_loose - lead.axis > _ROW_PITCH * size
        if lead and last and is_lower and (is_full or atom.x0 < last.x0):
            rows.append(Tier(own, lead.axis))
            own, lead, last = [], None, None
        own.append(atom)
        if (is_full or type(atom.node) is Fraction) and not (lead and (lead.size > SMALLER * size > atom.size)):
            last = atom
            if not lead or lead.is_loose or lead.size < SMALLER * atom.size:
                lead = atom
    return [*rows, Tier(own, (lead or own[0]).axis)]


def grid_of(rows: list[Tier], read: Read, fence: Atom | None = None) -> tuple[Array, Atom]:
    """With an atom that stands for it on the line, which goes through its middle."""
    atoms = [atom for row in rows for atom in row.atoms]
    size = max([atom.size for atom in atoms])
    cuts = _column_edges(rows, size, _COLUMN_GAP)
    if fence and fence.text != "{" and not cuts:
        cuts = [x for x in _column_edges(rows, size, _NARROW_COLUMN_GAP) if all(_parts(row, x) for row in rows)]
    if not fence and (x := _aligned_at(rows, size)) is not None:
        grid = Array(_cells(rows, [x], read), "aligned")
    elif cuts:
        grid = Array(_cells(rows, cuts, read), "matrix")
    elif fence:
        pitch = (rows[-1].axis - rows[0].axis) / size
        is_binomial = len(rows) == 2 and (
            size < SMALLER * fence.size or _BINOMIAL_PITCH[0] < pitch < _BINOMIAL_PITCH[1]
        )
        grid = Array(_cells(rows, [], read), "binomial" if is_binomial else "matrix")
    elif max([row.atoms[0].x0 for row in rows]) - min([row.atoms[0].x0 for row in rows]) < _ALIGNED * size:
        grid = Array(_cells(rows, [atoms[0].x0 - size], read), "aligned")
    else:
        grid = Array(_cells(rows, [], read), "gathered")
    lead = built(grid, atoms, max(atoms, key=lambda atom: atom.size))
    middle = (rows[0].axis + rows[-1].axis) / 2
    lead.is_tall = True
    lead.y += middle - lead.axis
    lead.loosen(middle - 0.6 * size, middle + 0.6 * size)
    return grid, lead


def substack(atoms: list[Atom], read: Read) -> Row:
    """A limit, which may have several rows."""
    rows = rows_of(atoms)
    return (Array(_cells(rows, [], read), "substack"),) if len(rows) > 1 else read(atoms)[0]


def _cells(rows: list[Tier], cuts: list[float], read: Read) -> tuple[tuple[Row, ...], ...]:
    found = []
    for row in rows:
        cells: list[list[Atom]] = [[] for _ in range(len(cuts) + 1)]
        for atom in row.atoms:
            cells[bisect(cuts, (atom.x0 + atom.x1) / 2)].append(atom)
        found.append(tuple([read(cell)[0] if cell else () for cell in cells]))
    return tuple(found)


def _column_edges(rows: list[Tier], size: float, narrowest: float) -> list[float]:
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


def _parts(row: Tier, x: float) -> bool:
    """Does the row have a gap there, with no operator to explain it?"""
    for a, b, after in zip(row.atoms, row.atoms[1:], [*row.atoms[2:], None], strict=False):
        if a.x1 < x < b.x0:
            is_sign = b.text == "−" and after is not None and after.x0 - b.x1 < _ALIGNED * b.size
            return a.text not in _SPACED and (b.text not in _SPACED or is_sign)
    return False


def _aligned_at(rows: list[Tier], size: float) -> float | None:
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


def with_fences(atoms: list[Atom], read: Read) -> list[Atom]:
    found: list[Atom] = []
    opened: list[int] = []  # places in `found`
    for atom in atoms:
        found.append(atom)
        if (start := _opening(found, opened, atom)) is not None:
            del opened[opened.index(start) :]
            if _has_grown(found[start], found[start + 1 : -1]):
                found[start:] = [_fenced(found[start], found[start + 1 : -1], atom, read)]
            elif atom.text == "∣" and atom.x0 - found[-2].x1 < _SAME_HEIGHT * atom.size:
                found[start].node = atom.node = Sign("|")
        elif atom.text in OPENING or atom.text in _BARS:
            opened.append(len(found) - 1)
    for start in reversed(opened):
        if found[start].text in OPENING and (end := _end_of_cases(found, start)):
            found[start:end] = [_fenced(found[start], found[start + 1 : end], None, read)]
    for atom in found:
        if atom.is_tall and atom.text in DELIMITERS:
            atom.node = Fenced(_BARS.get(atom.text, atom.text), (), "")
    return found


def _opening(found: list[Atom], opened: list[int], atom: Atom) -> int | None:
    """Of the pair that the atom closes."""
    if atom.text in _BARS:
        candidates = [at for at in opened[-1:] if _BARS.get(found[at].text) == _BARS[atom.text]]
    else:
        candidates = [at for at in opened if found[at].text in OPENING] if atom.text in CLOSING else []
    for at in reversed(candidates):
        other = found[at]
        if other.x0 < atom.x0 and abs(other.y - atom.y) < _SAME_HEIGHT * atom.size and other.hangs == atom.hangs:
            return at
    return None


def _has_grown(opening: Atom, body: list[Atom]) -> bool:
    """An OpenType font's larger forms stand on the baseline like the usual ones, so the content has to tell."""
    if not body:
        return False
    if opening.is_tall or len(rows_of(body)) > 1:
        return True
    return any(each.is_tall or (type(each.node) is Fraction and each.size > SMALLER * opening.size) for each in body)


def _fenced(opening: Atom, body: list[Atom], closing: Atom | None, read: Read) -> Atom:
    left, right = (_BARS.get(each.text, each.text) if each else "" for each in (opening, closing))
    parts = [opening, *body, *filter(None, [closing])]
    if len(rows := rows_of(body)) > 1:
        grid, lead = grid_of(rows, read, opening)
        atom = built(Fenced(left, (grid,), right), parts, lead)
    else:
        row, lead = read(body)
        atom = built(Fenced(left, row, right), parts, lead)
    atom.is_tall = True
    # Large signs keep the size of the text even in a script, and small content does not make them a script.
    if lead.size < SMALLER * opening.size and (len(rows) > 1 or type(lead.node) is Fraction):
        atom.size = min(opening.size, lead.size / 0.66)
    return atom


def _end_of_cases(atoms: list[Atom], start: int) -> int:
    """Where the rows end that a lone delimiter holds together, or 0 if it holds none."""
    brace, end = atoms[start], start + 1
    while end < len(atoms) and atoms[end].x0 > brace.x0 + brace.size / 4:
        end += 1
    if not brace.is_tall and brace.text != "{":
        return 0
    find_axes(atoms[start + 1 : end])
    rows = rows_of(atoms[start + 1 : end])
    before = [each for each in atoms[:start][-3:] if each.size > SMALLER * brace.size and not each.is_loose]
    if len(rows) < 2 or (before and before[-1].axis < rows[0].axis + _OFF_AXIS * brace.size):
        return 0
    last = rows[-1]
    for at, atom in enumerate(last.atoms):  # what follows the cases is back on the formula's own line
        if atom.size > SMALLER * brace.size and not atom.is_loose and atom.axis < last.axis - _OFF_AXIS * atom.size:
            return end - len(last.atoms) + at
    return end
