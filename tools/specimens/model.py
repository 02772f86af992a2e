"""A document as its author means it. Every producer prints this, and the truth is read off it. Lengths are points."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from .style import Look, Style

HAN_DIGITS = "一二三四五六七八九十"


class Span(NamedTuple):
    text: str  # a line feed in it is a break that the author made
    mark: str = ""  # bold, italic, code, run-in (a heading in its paragraph's line) note (a footnote's mark) or ruby
    note: str = ""  # the footnote, or the reading that stands over the text


@dataclass
class Text:
    role: str  # title, heading, label, value, remark, paragraph, lines, caption or contents
    spans: list[Span]
    look: Look
    level: int = 0
    marker: str = ""  # a clause's number, which hangs in the indent
    tail: str = ""  # stands at the right edge: a date, a page number
    label: str = ""  # the text that it must stay with
    floats: bool = False

    @property
    def rank(self) -> int:
        """For `Style.layer`."""
        return 2 if self.role == "value" else int(self.role == "label" or self.level == 2)

    @property
    def plain(self) -> str:
        return "".join(span.text for span in self.spans if span.mark != "note")


class Item(NamedTuple):
    spans: list[Span]
    below: "Items | None" = None


@dataclass
class Items:
    numbering: str  # a bullet, or the first item's marker: "1.", "a)", "(i)"
    items: list[Item]
    look: Look

    @property
    def counter(self) -> str:
        """1, a, i, ① or 一. A bullet has none."""
        return next(filter(str.isalnum, self.numbering), "")

    @property
    def hang(self) -> float:
        """Room for the markers, in em."""
        return 3.2 if self.numbering.startswith("（") else 1.9

    def marked(self) -> Iterator[tuple[str, Item]]:
        for index, item in enumerate(self.items):
            values = {"": "", "1": str(index + 1), "a": chr(ord("a") + index), "i": roman(index + 1).lower()}
            values |= {"①": chr(ord("①") + index), "一": HAN_DIGITS[index % 10]}
            yield self.numbering.replace(self.counter, values[self.counter]), item


@dataclass
class Code:
    lines: list[str]
    look: Look
    numbered: bool = False

    def printed(self) -> list[str]:
        return [f"{number:2}  {line}" if self.numbered else line for number, line in enumerate(self.lines, 1)]


class Cell(NamedTuple):
    text: str
    rows: int = 1
    columns: int = 1
    bold: bool = False
    rule_above: bool = False
    rule_below: bool = False
    fill: str = ""
    runs_on: bool = False  # it has a row of its own, but continues the cell above


class PlacedCell(NamedTuple):
    row: int
    column: int
    cell: Cell
    look: Look
    borders: tuple[str, ...]  # of top, bottom, left and right
    fill: str


@dataclass
class Table:
    rows: list[list[Cell]]  # as in HTML: a place that another cell covers has no entry
    widths: list[float]  # shares of the room that it stands in
    aligns: list[str]
    look: Look
    rules: str  # grid, rows, frame, booktabs, stripes, head or none
    header_rows: int = 1
    valign: str = "top"
    caption: Text | None = None
    pairs: bool = False  # it only lines up labels, each with a value to its right

    def placed(self) -> Iterator[PlacedCell]:
        taken: set[tuple[int, int]] = set()
        for row, cells in enumerate(self.rows):
            for cell in cells:
                column = next(each for each in count() if (row, each) not in taken)
                taken |= {(row + down, column + right) for down in range(cell.rows) for right in range(cell.columns)}
                heads = row < self.header_rows
                align = "center" if heads and cell.columns > 1 else self.aligns[column]
                look = self.look._replace(align=align, bold=cell.bold or (heads and self.rules != "booktabs"))
                fill = cell.fill or self._fill(row)
                yield PlacedCell(row, column, cell, look, self._borders(row, column, cell), fill)

    def _borders(self, row: int, column: int, cell: Cell) -> tuple[str, ...]:
        end = row + cell.rows
        closed = self.rules in ("frame", "booktabs")
        ends_head = end == self.header_rows or (end < self.header_rows and cell.columns > 1)
        ruled = (closed or self.rules == "head") and ends_head
        sides = {
            "top": cell.rule_above or (closed and row == 0),
            "bottom": cell.rule_below or ruled or self.rules == "rows" or (closed and end == len(self.rows)),
            "left": self.rules == "frame" and column == 0,
            "right": self.rules == "frame" and column + cell.columns == len(self.widths),
        }
        return tuple(side for side, drawn in sides.items() if drawn or self.rules == "grid")

    def _fill(self, row: int) -> str:
        if row < self.header_rows:
            return "DDE3EA" if self.rules in ("grid", "stripes") else ""
        return "F2F2F2" if self.rules == "stripes" and (row - self.header_rows) % 2 else ""

    def valign_of(self, cell: Cell) -> str:
        return "middle" if cell.rows > 1 else self.valign


class Shape(NamedTuple):
    kind: str  # box, polygon, line (to x + width, y + height), label (centred in its box) or legend (at its left)
    x: float
    y: float  # from the top
    width: float
    height: float
    colour: str = "000000"
    text: str = ""
    points: tuple[tuple[float, float], ...] = ()  # a polygon's corners, from x and y


@dataclass
class Figure:
    width: float
    height: float
    look: Look
    caption: Text | None = None
    shapes: list[Shape] = field(default_factory=list)
    png: bytes = b""
    apart: bool = False  # each label names a thing of its own


class Panel(NamedTuple):
    share: float
    blocks: "list[Block]"
    fill: str = ""
    border: str = ""


@dataclass
class Panels:
    """Groups side by side, read one by one: cards, a sidebar, two addresses. A single one is a call-out."""

    panels: list[Panel]
    side: str = ""  # left or right: the first of two panels stands there, and the second flows round it


@dataclass
class PageBreak:
    pass


Block = Text | Items | Code | Table | Figure | Panels | PageBreak


@dataclass
class Document:
    kind: str
    style: Style
    front: list[Block]  # across all columns
    body: list[Block]
    header: str = ""
    footer: str = ""
    page_number: str = ""  # with {page} and perhaps {pages}

    def walk(self) -> Iterator[Block]:
        return flattened(self.front + self.body)

    def texts(self, role: str) -> list[Text]:
        return [block for block in self.walk() if isinstance(block, Text) and block.role == role]

    def slides(self) -> list[list[Block]]:
        slides: list[list[Block]] = [[]]
        for block in self.body:
            slides.append([]) if isinstance(block, PageBreak) else slides[-1].append(block)
        return slides


def flattened(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Panels):
            yield from flattened([each for panel in block.panels for each in panel.blocks])
        else:
            yield block


def roman(number: int) -> str:
    return "X" * (number // 10) + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[number % 10]
