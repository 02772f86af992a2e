"""What layout saw on the way to its blocks, kept only for the view."""

from typing import NamedTuple

from .geometry import Box


class Clue(NamedTuple):
    kind: str  # phrase, gutter, rule or rejected
    box: Box  # in page space
    note: str = ""


Clues = list[Clue]
