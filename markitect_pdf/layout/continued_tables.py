"""Does the table that opens a page resume the one that closed the page before?

Its columns must stand under that table's, and it must have no header but the one that it repeats.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from ..model.blocks import ASIDES, BOLD, SUPERSCRIPT, Block, Cell, Reason, TextLine, copy_of_header, header_rows_of
from ..model.patterns import lazy
from .text import cues

LONGEST_TABLE = 20  # pages over which a table's header is traced back
_MOST_ABOVE = 4  # blocks into which a repeated header may have fallen
_FEWEST_FILLED = 0.6  # of a table's columns have text on each of its pages
_CONTINUED = lazy(r"(?i)(?:^|[-–—(,:.] ?)(?:cont(?:inued|inuation|['’]?d|\.)|fortsetzung|suite)(?!\w).{0,25}$")
_TOTAL = lazy(r"(?i)(?:(?:grand )?totals?(?: due)?|(?:gesamt)?summe|gesamt(?:betrag)?|closing balance) ?(?::|\(.\))?")
_YEAR = lazy(r"\b(?:19|20)[0-9]{2}\b")


def _text(lines: Sequence[TextLine]) -> str:
    return "".join([line.text for line in lines])


def _says_continued(block: Block) -> bool:
    """A heading that does opens a section, which must not lose its table."""
    return block.kind != "heading" and _CONTINUED.search(_text(block.lines)) is not None


def _is_note(block: Block) -> bool:
    return any(line.spans and line.spans[0][1] & SUPERSCRIPT for line in block.lines[:1])


def _is_bold(cell: Cell) -> bool:
    return all(line.spans and all(marks & BOLD for _, marks, _ in line.spans) for line in cell.lines)


class Part:
    """A table at a page's edge. It is measured when a neighbour asks, and once."""

    def __init__(self, at: int, block: Block, above: dict[int, Block]) -> None:
        """`above` are the blocks between the page's top and the table, by their places among the page's."""
        self.at = at
        self.block = block
        self.above = above

    def with_cells(self, cells: list[Cell]) -> "Part":
        return Part(self.at, self.block._replace(cells=cells), self.above)

    @cached_property
    def text_above(self) -> dict[int, str]:
        return {at: _text(block.lines) for at, block in self.above.items() if not _says_continued(block)}

    @cached_property
    def rows(self) -> list[list[str]]:
        """With a string for each column, empty ones too."""
        cells = self.block.cells
        width = max([cell.column + cell.columns for cell in cells])
        rows = [[""] * width for _ in range(max([cell.row + cell.rows for cell in cells]))]
        for cell in cells:
            rows[cell.row][cell.column] = _text(cell.lines)
        return rows

    @cached_property
    def header(self) -> list[list[str]]:
        return self.rows[: header_rows_of(self.block)]

    @cached_property
    def extents(self) -> dict[int, tuple[float, float]]:
        """Of each column's text."""
        found: dict[int, tuple[float, float]] = {}
        for cell in self.block.cells:
            for box in filter(None, [line.box for line in cell.lines]) if cell.columns == 1 else ():
                left, right = found.get(cell.column, (box[0], box[2]))
                found[cell.column] = min(left, box[0]), max(right, box[2])
        return found

    @cached_property
    def opens_in_bold(self) -> bool:
        top, below = ([_is_bold(cell) for cell in self.block.cells if cell.row == row] for row in (0, 1))
        return all(top) and not all(below)


class TableEnds(NamedTuple):
    opening: Part | None = None
    closing: Part | None = None


def table_ends(blocks: Sequence[Block]) -> TableEnds:
    """Under a closing table may stand notes, or a line such as "Continued overleaf"."""
    body = [at for at, block in enumerate(blocks) if block.kind not in ASIDES]
    tables = [at for at in body if blocks[at].kind == "table"]
    if not tables:
        return TableEnds()
    first, last = tables[0], tables[-1]
    above, below = body[: body.index(first)], body[body.index(last) + 1 :]
    opening = closing = None
    if len(above) <= _MOST_ABOVE:
        opening = Part(first, blocks[first], {at: blocks[at] for at in above})
    if all(_says_continued(blocks[at]) or _is_note(blocks[at]) for at in below):
        closing = opening if opening and first == last else Part(last, blocks[last], {})
    return TableEnds(opening, closing)


def with_resumed_table(blocks: list[Block], table: Part, back: Callable[[int], TableEnds]) -> list[Block] | None:
    """The page's blocks if its table is a continuation, whose header rows are then only those that it repeats."""
    parts = [table]
    while len(parts) <= LONGEST_TABLE and (ends := back(len(parts))).closing:
        parts.append(ends.closing)
        if ends.opening is not ends.closing:
            break
    # Further back than we look, a first row is a header only if it is repeated.
    has_start = len(parts) <= LONGEST_TABLE
    start = before = parts.pop()
    resumed = None
    for part in reversed(parts):
        aligned = _in_columns_of(start, part)
        if aligned and part.text_above:
            aligned = _with_header_of(start, aligned)
        repeated = _repeated_rows(aligned, start) if aligned else 0
        if aligned and not _is_another_table(aligned, before, start.header if has_start else [], repeated):
            header = start.rows[0] if has_start or repeated else ()
            resumed = aligned.block._replace(continued=True, header=header, header_rows=repeated)
        else:
            start, has_start, resumed = part, True, None
        before = part
    if resumed is None:
        return None
    return [resumed if at == table.at else block for at, block in enumerate(blocks) if at not in table.text_above]


def _in_columns_of(start: Part, part: Part) -> Part | None:
    """A column that is empty on one page was not found there, and is put back."""
    width, own_width = len(start.rows[0]), len(part.rows[0])
    under = {
        own: [column for column, (x0, x1) in start.extents.items() if x0 < right and left < x1]
        for own, (left, right) in part.extents.items()
    }
    if width == own_width:
        is_aligned = all(own in under[own] for own in under.keys() & start.extents.keys())
        return part if is_aligned or part.rows[0] == start.rows[0] else None
    places = [under[own][0] for own in range(own_width) if len(under.get(own, ())) == 1]
    if not _FEWEST_FILLED * width <= own_width == len(set(places)):
        return None
    cells = [cell._replace(column=places[cell.column]) for cell in part.block.cells]
    cells += [Cell(0, column, ()) for column in range(width) if column not in places]
    return part.with_cells(sorted(cells, key=lambda cell: cell[:2]))


def _with_header_of(start: Part, part: Part) -> Part | None:
    """A writer leaves a repeated header out of the table's tags, so it is found as the text above the table."""
    words = " ".join([text for row in start.header for text in row]).split()
    above = part.text_above.values()
    if not all(above) or sorted(words) != sorted(" ".join(above).split()):
        return None
    body = [cell._replace(row=cell.row + len(start.header)) for cell in part.block.cells]
    return part.with_cells(copy_of_header(start.block) + body)


def _repeated_rows(part: Part, start: Part) -> int:
    """A row that the next one equals is data, like that one."""
    header = start.header or start.rows[:1]
    repeated = list(takewhile(header.__contains__, part.rows[: len(header)]))
    return 0 if part.rows[:1] == part.rows[1:2] else len(repeated)


def _is_another_table(part: Part, before: Part, header: list[list[str]], repeated: int) -> Reason | None:
    if any(map(_says_continued, part.above.values())):
        return None
    if any(map(_TOTAL.fullmatch, before.rows[-1][:-1])):
        return "the one before came to its total"
    for titles, row in zip(header[repeated:], part.rows[repeated:], strict=False):
        if any(_is_another_year(title, text) for title, text in zip(titles, row, strict=True)):
            return "a column's title for another year"
        if any(title and title == text for title, text in zip(titles, row, strict=True)) and _names(row):
            return "shares a column's title with the header"
    if repeated:
        return None
    own, below = [*part.rows[:2], []][:2]
    if part.opens_in_bold and not own[0].lower().startswith("total"):
        return "its first row alone is bold"
    over_numbers = [a for a, b in zip(own, below, strict=False) if a and cues.is_number(b) and not _YEAR.fullmatch(b)]
    return "its first row names columns of numbers" if over_numbers and _names(over_numbers) else None


def _is_another_year(title: str, text: str) -> bool:
    years = _YEAR.search(title), _YEAR.search(text)
    return len({found[0] for found in years if found}) > 1


def _names(texts: list[str]) -> bool:
    """Could they be the titles of columns? A year can, but no other number."""
    return all(_YEAR.fullmatch(text) or not cues.is_number(text) for text in texts)
