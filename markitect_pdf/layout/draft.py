"""An element in the making: it has its role and the reason for it, and still knows its lines."""

from ..model.blocks import Block, Reason, Role
from ..model.decisions import Decision
from ..model.geometry import Box
from .tables import Table
from .text.frames import Frame
from .text.lines import Line

EXHIBITS = ("table", "figure", "caption")


class Draft:
    """A table or a figure has lines too, which stand for its top and its foot beside its neighbours."""

    __slots__ = (
        "alt",
        "block",
        "box",
        "frame",
        "labels",
        "level",
        "lines",
        "marker",
        "opens_foot",
        "reason",
        "role",
        "table",
    )

    def __init__(self, role: Role, reason: Decision | Reason, lines: list[Line], frame: Frame) -> None:
        self.role = role
        self.reason = reason
        self.lines = lines
        self.frame = frame
        self.level = 0
        self.marker = ""  # the start of a list item's first line, which is not its text
        self.table: Table | None = None
        self.box: Box | None = None  # of a figure
        self.labels: list[Line] = []  # printed in a figure
        self.alt = ""
        self.opens_foot = False  # it is the first small print at the foot of a column, where notes stand
        self.block: Block | None = None  # of a formula, which comes finished

    def become(self, role: Role, reason: Reason) -> None:
        self.role, self.reason = role, reason

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])

    @property
    def tagged_as(self) -> str:
        tag = self.lines[0].tag
        return tag.role if tag else ""
