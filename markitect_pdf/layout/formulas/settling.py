"""The axis of a sign whose height is not known is that of its neighbours. Lengths are in em."""

from .atoms import SMALLER, Atom
from .tree import Fraction

_NEIGHBOURS = 24  # atoms to each side
_SAME_HEIGHT = 0.1
_SCALED = 0.72  # times the size of its line: some families scale their large signs down


def settle(atoms: list[Atom]) -> None:
    """Give each loose atom the axis of the nearest that may be on its line, if possible one of its own size."""
    for at in [at for at, atom in enumerate(atoms) if atom.is_loose]:
        atom, start = atoms[at], max(0, at - _NEIGHBOURS)
        fitting = [
            (-near.size if atom.hangs else abs(near.size - atom.size), abs(other - at - 0.1), other)
            for other, near in enumerate(atoms[start : at + _NEIGHBOURS], start)
            if not near.is_loose and abs(near.axis - atom.axis) < atom.slack and _may_lead(near, atom)
        ]
        if fitting:
            near = atoms[min(fitting)[2]]
            atom.is_tall |= abs(near.axis - atom.axis) > _SAME_HEIGHT * atom.size and bool(atom.text)
            atom.axis, atom.is_loose = near.axis, False
            atom.size = max(atom.size, near.size)


def _may_lead(near: Atom, atom: Atom) -> bool:
    if type(near.node) is Fraction:
        return near.x0 >= atom.x1 or near.x1 <= atom.x0
    return near.size > SMALLER * atom.size and near.size * (_SCALED if atom.hangs else SMALLER) < atom.size
