"""What layout saw on the way to its blocks, kept only for the view."""

from typing import Literal, NamedTuple

from .decisions import Decision
from .geometry import Box


class Clue(NamedTuple):
    kind: Literal["phrase", "line", "gutter", "rule", "insert", "row", "margin", "overleaf", "rejected"]
    box: Box  # in page space
    note: Decision | str = ""


Clues = list[Clue]
