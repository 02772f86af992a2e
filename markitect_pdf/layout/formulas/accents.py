"""Accents take the atoms that they stand over. Lengths are in em."""

from .atoms import SMALLER, Atom, Read, built
from .symbols import INFIX, MARKS
from .tree import Accented, UnreadableError

# These are accents only where they are raised over other atoms.
_RAISED = {"→": "\u20d7", "⟶": "\u20d7", "←": "\u20d6", "⟵": "\u20d6", "~": "\u0303"}
ACCENT_SIGNS = MARKS | _RAISED
_DROP, _DROP_UNDER_RAISED = (-0.4, 1.0), (0.3, 1.0)  # from an accent's baseline to its letter's
_WIDE = 0.6  # a hat or a tilde that is wider is the form for several letters
_SKEW = 0.2  # by which an accent is shifted to the right over a slanted letter
_STEP_BACK = 0.15  # after a mark that has no width, to the start of its letter


def with_accents(atoms: list[Atom], read: Read) -> list[Atom]:
    """From the right, so that of two accents on one letter the inner is first."""
    atoms = atoms.copy()
    at = len(atoms)
    while (at := at - 1) >= 0:
        accent = atoms[at]
        if (mark := ACCENT_SIGNS.get(accent.text)) and (place := _under(atoms, at)):
            parts = atoms[place.start : place.stop]
            row, lead = read(parts)
            is_wide = len(parts) > 1 or (accent.x1 - accent.x0 > _WIDE * accent.size and mark in "\u0302\u0303")
            start, stop = min(at, place.start), max(at + 1, place.stop)
            atoms[start:stop], at = [built(Accented(row, mark, is_wide), parts, lead)], start
        elif accent.text in MARKS and not accent.text.isascii():
            raise UnreadableError("an accent stands over nothing")
    return atoms


def _under(atoms: list[Atom], at: int) -> range:
    """TeX draws an accent before its letters, and editors after them."""
    accent, size = atoms[at], atoms[at].size
    if MARKS.get(accent.text) == accent.text and accent.x1 - accent.x0 < _STEP_BACK * size:
        steps_back = [
            each.x0 < accent.x0 - _STEP_BACK * size and each.size > SMALLER * size for each in atoms[at + 1 : at + 2]
        ]
        return range(at + 1, at + 2) if any(steps_back) else range(max(0, at - 1), at)
    for step in (1, -1):
        end = at + step
        while 0 <= end < len(atoms) and _is_under(atoms[end], accent, is_first=end == at + step, is_after=step > 0):
            end += step
        if place := range(at + 1, end) if step > 0 else range(end + 1, at):
            return place
    return range(0)


def _is_under(atom: Atom, accent: Atom, is_first: bool, is_after: bool) -> bool:
    least, most = _DROP_UNDER_RAISED if accent.text in _RAISED else _DROP
    is_limit = accent.text in _RAISED and is_first and (atom.size < SMALLER * accent.size or atom.text in INFIX)
    if is_limit or not least < (atom.y - accent.y) / atom.size < most:
        return False
    if is_first and (atom.x0 < accent.x1 and accent.x0 < atom.x1 if is_after else atom.text in INFIX):
        return is_after
    left = accent.x0 - _SKEW * accent.size * is_first
    return left <= (atom.x0 + atom.x1) / 2 <= accent.x1 or atom.x0 < (accent.x0 + accent.x1) / 2 < atom.x1
