"""An atom is a glyph, a number or a word with its place. Each step of reading puts one in the place of several.

Lengths are in em.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

from .symbols import BARS, CLOSING, LARGE, OPENING
from .tree import Fraction, Node, Row

AXIS = 0.26  # em above the baseline: the height of a fraction's bar, about which large signs are centred
SMALLER = 0.87  # times the size of the line: a script
# The delimiter that each piece of a tall one is part of. An extender alone does not say.
PIECES = {
    piece: whole
    for pieces, whole in zip(["⎛⎜⎝", "⎞⎟⎠", "⎡⎢⎣", "⎤⎥⎦", "⎧⎨⎩", "⎫⎬⎭", "⌠⌡", "⎷", "⎪⎮⏐"], "()[]{}∫√|", strict=True)
    for piece in pieces
}
STRETCHY = frozenset([*OPENING, *CLOSING, *BARS, *LARGE, *PIECES, "√"])
_NEIGHBOURS = 24  # atoms to each side
_SAME_HEIGHT = 0.1
_SCALED = 0.72  # times the size of its line: some families scale their large signs down


class Positioned(Protocol):
    """A run, a phrase or an atom."""

    x0: float
    x1: float
    y: float
    size: float

    @property
    def text(self) -> str: ...


Bounds = tuple[float, float, float, float, float]  # left, right, highest and lowest baseline, and largest size


def bounds_of(items: Sequence[Positioned]) -> Bounds:
    """In one pass, which is several times faster than `min` and `max` for the few items of a formula."""
    first = items[0]
    x0, x1, highest, lowest, size = first.x0, first.x1, first.y, first.y, first.size
    for item in items:
        if item.x0 < x0:
            x0 = item.x0
        if item.x1 > x1:
            x1 = item.x1
        if item.y < highest:
            highest = item.y
        elif item.y > lowest:
            lowest = item.y
        if item.size > size:
            size = item.size
    return x0, x1, highest, lowest, size


class Atom:
    __slots__ = (
        "axis", "hangs", "is_loose", "is_tall", "node", "size", "slack", "starts_word", "text", "x0", "x1", "y",
    )  # fmt: skip

    def __init__(self, node: Node, text: str, x0: float, x1: float, y: float, size: float) -> None:
        self.node = node
        self.text = text  # of a sign or a word, and empty for what is built from several
        self.x0 = x0
        self.x1 = x1
        self.y = y
        self.size = size
        self.axis = y - AXIS * size
        self.hangs = False  # from its baseline
        self.is_tall = False  # than a line of letters
        self.is_loose = False  # its place does not tell its axis, which is within `slack` of `axis`
        self.slack = 0.0
        self.starts_word = False  # after another

    def loosen(self, highest: float, lowest: float) -> None:
        self.is_loose = True
        self.axis, self.slack = (highest + lowest) / 2, (lowest - highest) / 2


Read = Callable[[list[Atom]], tuple[Row, Atom]]  # atoms to their row, and to the atom that sets its axis and size


def built(node: Node, parts: list[Atom], like: Atom) -> Atom:
    """One atom for several, on the line of `like`."""
    x0, x1, *_ = bounds_of(parts)
    atom = Atom(node, "", x0, x1, like.y, like.size)
    atom.axis, atom.is_loose, atom.slack = like.axis, like.is_loose, like.slack
    atom.is_tall = True in [part.is_tall for part in parts]
    return atom


def find_axes(atoms: list[Atom]) -> None:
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
