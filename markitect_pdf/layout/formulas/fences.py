"""Delimiters that grow, and what is between them. Lengths are in em.

A glyph's height is not known here. But the two delimiters of a pair are drawn at one height, around their content.
"""

from .atoms import SMALLER, Atom, Read, built
from .grids import grid_of, rows_of
from .settling import settle
from .symbols import CLOSING, OPENING
from .tree import Fenced, Fraction, Sign

_SAME_HEIGHT = 0.1
_OFF_AXIS = 0.35
_BARS = {**dict.fromkeys("|∣", "|"), **dict.fromkeys("‖∥", "‖")}
DELIMITERS = frozenset([*OPENING, *CLOSING, *_BARS])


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
    settle(atoms[start + 1 : end])
    rows = rows_of(atoms[start + 1 : end])
    before = [each for each in atoms[:start][-3:] if each.size > SMALLER * brace.size and not each.is_loose]
    if len(rows) < 2 or (before and before[-1].axis < rows[0].axis + _OFF_AXIS * brace.size):
        return 0
    last = rows[-1]
    for at, atom in enumerate(last.atoms):  # what follows the cases is back on the formula's own line
        if atom.size > SMALLER * brace.size and not atom.is_loose and atom.axis < last.axis - _OFF_AXIS * atom.size:
            return end - len(last.atoms) + at
    return end
