"""A table as layout finds it: cells of phrases."""

from bisect import bisect_left
from itertools import groupby
from operator import attrgetter

from ...lexicon.amounts import is_amount, is_year
from ...lexicon.labels import label_of
from ...lexicon.numbers import BULLETS
from ...model.blocks import Block, new_cell
from ...model.content import Style
from ...model.decisions import NO
from ...model.geometry import Box
from ..text.frames import Frame
from ..text.phrases import MIDDLE, Phrase, by_x, by_y, is_bold, make_rows

MOST_COLUMNS = 512  # a year of days fits
MOST_HEADER_LINES = 10
FIELDS_IN_A_ROW = 4  # cells: two labels with their values, which make a table of one row if they are framed
LARGER = 1.15  # times the size of the cells: a heading
_SECTION_TITLE = (
    1.35  # times the size of the cells, at most: the title of some rows, if they have no header of their own
)
FLUSH = 0.1  # between edges that are meant to be one
LOOSEST_WRAP = 2.1  # between the lines of one cell, where the words or the order of drawing show that they go on
EMPTY_LINE = 1.7  # between baselines
CLOSE = 1.35  # between the lines of one cell, where nothing else shows that they are: rows may be nearly as close
_MOST_WRAPPED = 7  # lines of a row whose short cell is centred
BESIDE = 0.85  # between baselines: lines that are closer stand beside each other, not one under the other
TIGHT = 0.88  # of the pitch of rows: lines that are closer wrap
_LONGEST_TITLE = 100  # characters that span a table, and are still its own

by_place = attrgetter("row", "column")
by_order = attrgetter("order")


class GridCell:
    """A cell, or one line of it: the rows and columns that it covers, ends excluded, and its text."""

    __slots__ = (
        "amount",
        "column",
        "column_end",
        "order",
        "phrases",
        "row",
        "row_end",
        "size",
        "text",
        "x0",
        "x1",
        "y",
    )

    def __init__(self, phrase: Phrase) -> None:
        self.row = self.column = 0
        self.row_end = self.column_end = 1
        self.phrases = [phrase]
        self.x0, self.y, self.size = phrase.x0, phrase.y, phrase.size  # of its first phrase
        self.x1 = phrase.x1  # of its last
        self.order = phrase.order
        self.text = text = phrase.text
        self.amount = is_amount(text)

    def absorb(self, other: "GridCell") -> None:
        if other.column < self.column:
            self.column = other.column
        if other.column_end > self.column_end:
            self.column_end = other.column_end
        self.phrases += other.phrases
        self.x1 = other.x1
        self.text += " " + other.text
        self.amount = self.amount and other.amount

    @property
    def middle(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def level(self) -> float:
        """The height of the middle of its first line's small letters."""
        return self.y - MIDDLE * self.size

    @property
    def style(self) -> Style:
        return self.phrases[0].runs[0].style

    @property
    def bold(self) -> bool:
        return self.phrases[0].runs[0].style.bold

    @property
    def columns(self) -> tuple[int, int]:
        return self.column, self.column_end

    @columns.setter
    def columns(self, span: tuple[int, int]) -> None:
        self.column, self.column_end = span

    @property
    def is_wide(self) -> bool:
        return self.column_end - self.column > 1

    def follows(self, other: "GridCell") -> bool:
        """Was it drawn right after the other, or after its own bullet?"""
        step = self.order - other.phrases[-1].order
        return step == 1 or (step == 2 and self.text[0] in BULLETS)


Rows = list[list[Phrase]]
Lines = list[list[GridCell]]
Span = tuple[int, int]  # of rows or columns, the end excluded


def box_of(phrases: list[Phrase]) -> Box:
    left, right = min([phrase.x0 for phrase in phrases]), max([phrase.x1 for phrase in phrases])
    return left, min(phrases, key=by_y).top, right, max(phrases, key=by_y).box[3]


def has_centred_cell(rows: Rows) -> bool:
    """A tick or a value that stands halfway down, right of a few long lines."""
    if not 2 < len(rows) <= _MOST_WRAPPED:
        return False
    *others, cell = sorted([each for row in rows for each in row], key=by_x)
    offset = (rows[0][0].y + rows[-1][0].y) / 2 - cell.y
    return abs(offset) < FLUSH * cell.size and not cell.is_prose and all(each.x1 < cell.x0 for each in others)


def is_entry(row: list[Phrase]) -> bool:
    """A plain line of several cells that ends with an amount. No header does."""
    last = row[-1]
    return len(row) > 2 and is_amount(last.text) and not is_year(last.text) and not last.runs[0].style.bold


def are_headings(row: list[Phrase]) -> bool:
    """Could they name columns?"""
    return len(row) > 1 and all(is_year(each.text) or not is_amount(each.text) for each in row)


def titles_entries(title: list[Phrase], row: list[Phrase]) -> bool:
    """May the line be the title of a section that opens with the row?"""
    size = title[0].size
    is_set_off = is_bold(title) or size > LARGER * row[0].size or title[0].text.isupper()
    return is_set_off and size < _SECTION_TITLE * row[0].size and is_entry(row)


def is_note(text: str) -> bool:
    """Is text that spans a table its caption or a note, rather than a title or a section's?"""
    return bool(label_of(text)) or len(text) > _LONGEST_TITLE or (text.endswith(".") and text.count(" ") > 2)


class Table:
    def __init__(self, cells: list[GridCell], header_rows: int, box: Box) -> None:
        """Rows and columns in which no cell starts are dropped."""
        rows, columns = sorted({cell.row for cell in cells}), sorted({cell.column for cell in cells})
        self.height, self.width = len(rows), len(columns)
        for cell in cells:
            if rows[-1] >= self.height or cell.row_end > self.height:
                cell.row, cell.row_end = bisect_left(rows, cell.row), bisect_left(rows, cell.row_end)
            if columns[-1] >= self.width or cell.column_end > self.width:
                cell.columns = bisect_left(columns, cell.column), bisect_left(columns, cell.column_end)
        self.cells = sorted(cells, key=by_place)
        self.header_rows = bisect_left(rows, header_rows)
        self.phrases = [phrase for cell in cells for phrase in cell.phrases]
        self.box = box
        self.has_ruled_header = False
        self.reason = NO
        self.doubts: tuple[str, ...] = ()

    def rows(self) -> Lines:
        """The cells that start in each row."""
        return [list(row) for _, row in groupby(self.cells, attrgetter("row"))]

    def block(self, frame: Frame) -> Block:
        cells = []
        for cell in self.cells:
            if len(cell.phrases) > 1:
                lines = [frame.compose(row) for row in make_rows(sorted(cell.phrases, key=by_y))]
            else:
                lines = [frame.compose(cell.phrases)]
            column = self.width - cell.column_end if frame.right_to_left else cell.column
            tall, wide = cell.row_end - cell.row, cell.column_end - cell.column
            cells.append(new_cell((cell.row, column, lines, tall, wide, ())))
        box = frame.to_page(self.box)
        return Block(
            "table", cells=cells, reason=self.reason, box=box, header_rows=self.header_rows, doubts=self.doubts
        )
