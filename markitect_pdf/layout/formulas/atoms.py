"""An atom is a glyph, a number or a word with its place. Each step of reading puts one in the place of several."""

from collections.abc import Callable

from .bounds import bounds_of
from .symbols import BARS, CLOSING, LARGE, OPENING
from .tree import Node, Row

AXIS = 0.26  # em above the baseline: the height of a fraction's bar, about which large signs are centred
SMALLER = 0.87  # times the size of the line: a script
# The delimiter that each piece of a tall one is part of. An extender alone does not say.
PIECES = {
    piece: whole
    for pieces, whole in zip(["⎛⎜⎝", "⎞⎟⎠", "⎡⎢⎣", "⎤⎥⎦", "⎧⎨⎩", "⎫⎬⎭", "⌠⌡", "⎷", "⎪⎮⏐"], "()[]{}∫√|", strict=True)
    for piece in pieces
}
STRETCHY = frozenset([*OPENING, *CLOSING, *BARS, *LARGE, *PIECES, "√"])


class Atom:
    __slots__ = (
        "axis",
        "hangs",
        "is_loose",
        "is_tall",
        "node",
        "size",
        "slack",
        "starts_word",
        "text",
        "x0",
        "x1",
        "y",
    )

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
