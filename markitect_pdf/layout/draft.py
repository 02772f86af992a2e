"""A block in the making."""

from .blocks.paragraphs import Row
from .tables import Table
from .text.frames import Frame


class Draft:
    """A block that still knows its rows."""

    __slots__ = ("frame", "kind", "level", "rows", "table")

    def __init__(self, kind: str, rows: list[Row], frame: Frame, table: Table | None = None) -> None:
        self.kind = kind
        self.rows = rows
        self.frame = frame
        self.table = table
        self.level = 0
