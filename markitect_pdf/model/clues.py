"""What layout saw on the way to its blocks, kept only for the view."""

from typing import NamedTuple

from .decisions import Decision
from .geometry import Box


class Clue(NamedTuple):
    kind: str  # phrase, gutter, rule, row, margin, overleaf or rejected
    box: Box  # in page space
    note: Decision | str = ""


Clues = list[Clue]
