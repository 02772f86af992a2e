"""Does the first paragraph, listing or table of a page resume the last of an earlier one?"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..model.blocks import BOLD, FLOATS, Block, Cell, TextLine
from .draft import Draft
from .text import cues
from .text.joining import Spellings, joint_of
from .text.lines import Line, same_size

LONGEST_TABLE = 20  # pages over which a table's header is traced back
_MOST_FLOAT_PAGES = 3  # with only tables and figures, that a paragraph may go on past
_FULL, _FLUSH = 2, 0.5  # em between the ends, and between the starts, of lines that are alike
_SHORT_LINE = 20  # em: a lone line that is narrower ended by choice
_CONTINUED = re.compile(r"(?i)\bcont(?:inued|inuation|'?d|\.)|fortsetzung|\bsuite\b")
_TOTAL = re.compile(r"(?i)(?:grand )?total\b|summe\b|gesamt|closing balance")
_YEAR = re.compile(r"\b(?:19|20)[0-9]{2}\b")


class _End(NamedTuple):
    """Measures of a page's first or last line of text."""

    role: str
    size: float
    font: str
    printed: TextLine
    is_open: bool  # the last is full, or the first starts flush


class Ends(NamedTuple):
    """What a page's neighbours need to know of it."""

    first: _End | None = None
    last: _End | None = None
    opening_table: Block | None = None
    closing_table: Block | None = None
    has_floats: bool = False


def _end(draft: Draft, line: Line, is_open: bool) -> _End:
    return _End(draft.role, line.size, line.font, line.printed, is_open)


def _is_full(lines: list[Line]) -> bool:
    last = lines[-1]
    return last.x1 > lines[-2].x1 - _FULL * last.size if len(lines) > 1 else last.width > _SHORT_LINE * last.size


def ends_of(drafts: Sequence[Draft], blocks: Sequence[Block]) -> Ends:
    """`drafts` are those of the main direction, and `blocks` start with theirs."""
    text = [draft for draft in drafts if draft.role not in FLOATS]
    first = last = None
    if text:
        lines = text[0].lines
        flush = len(lines) == 1 or lines[0].x0 < lines[1].x0 + _FLUSH * lines[0].size
        first, last = _end(text[0], lines[0], flush), _end(text[-1], text[-1].lines[-1], _is_full(text[-1].lines))
    body = [block for block in blocks[: len(drafts)] if block.kind not in ("footnote", "margin")]
    opening = body[1:] if body and body[0].kind == "caption" and _CONTINUED.search(_text(body[0].lines)) else body
    tables = [each[0] if each and each[0].kind == "table" else None for each in (opening, body[-1:])]
    return Ends(first, last, tables[0], tables[1], has_floats=bool(drafts))


def is_unfinished(last: _End | None) -> bool:
    """Does it stop in mid-sentence, at the end of a full line?"""
    is_text = last is not None and last.role in ("paragraph", "list_item")
    return last is not None and is_text and last.is_open and not cues.ends_sentence(last.printed.text)


def with_continuation(blocks: list[Block], own: Ends, back: Callable[[int], Ends], spellings: Spellings) -> list[Block]:
    """`back(n)` gives the ends of the page n before."""
    blocks = list(blocks)
    text = [at for at, block in enumerate(blocks) if block.kind not in FLOATS]
    if own.opening_table and (resumed := _resumed_table(own.opening_table, back)):
        blocks[blocks.index(own.opening_table)] = resumed
    elif own.first and (last := _last_text(back)) and _goes_on(last, own.first):
        joint = joint_of(last.printed, own.first.printed, spellings)
        blocks[text[0]] = blocks[text[0]]._replace(continued=True, joint=joint)
    return blocks


def _last_text(back: Callable[[int], Ends]) -> _End | None:
    for pages in range(1, _MOST_FLOAT_PAGES + 2):
        if (ends := back(pages)).last or not ends.has_floats:
            return ends.last
    return None


def _goes_on(last: _End, first: _End) -> bool:
    if not same_size(last.size, first.size):
        return False
    if last.role == "code" or first.role != "paragraph":
        return last.role == first.role == "code"
    start = first.printed.text[0]
    if last.role not in ("paragraph", "list_item") or not first.is_open:
        return False
    if start.islower() and (last.is_open or not cues.ends_sentence(last.printed.text)):
        return True
    return is_unfinished(last) and last.font == first.font


def _text(lines: Sequence[TextLine]) -> str:
    return "".join([line.text for line in lines])


def _row(table: Block, row: int) -> list[str]:
    """With a string for each column, empty ones too."""
    texts = [""] * max([cell.column + cell.columns for cell in table.cells])
    for cell in table.cells:
        if cell.row == row:
            texts[cell.column] = _text(cell.lines)
    return texts


def _resumed_table(table: Block, back: Callable[[int], Ends]) -> Block | None:
    """The table as the continuation of one before, with a header only if it repeats that one's."""
    parts = [table]
    for pages in range(1, LONGEST_TABLE + 1):
        ends = back(pages)
        if not (ends.closing_table and _has_same_columns(ends.closing_table, parts[-1])):
            break
        parts.append(ends.closing_table)
        if ends.opening_table is not ends.closing_table:
            break
    start, repeated = parts.pop(), 0
    before = start
    for part in reversed(parts):
        repeated = _repeated_rows(part, start)
        if _is_another_table(part, before, start, repeated):
            start = part
        before = part
    return None if start is table else table._replace(continued=True, header=_row(start, 0), header_rows=repeated)


def _repeated_rows(table: Block, start: Block) -> int:
    rows = range(max(1, start.header_rows or 0))
    return len(rows) if all(_row(table, row) == _row(start, row) for row in rows) else 0


def _extents(table: Block) -> dict[int, tuple[float, float]]:
    found: dict[int, tuple[float, float]] = {}
    for cell in table.cells:
        if cell.columns == 1 and cell.lines and (box := cell.lines[0].box):
            left, right = found.get(cell.column, (box[0], box[2]))
            found[cell.column] = min(left, box[0]), max(right, box[2])
    return found


def _has_same_columns(a: Block, b: Block) -> bool:
    """They have one header, or each column's text stands under the other's."""
    if len(first := _row(a, 0)) != len(second := _row(b, 0)):
        return False
    upper, lower = _extents(a), _extents(b)
    under = (upper[at][0] < right and left < upper[at][1] for at, (left, right) in lower.items() if at in upper)
    return first == second or all(under)


def _is_bold(cell: Cell) -> bool:
    return all(line.spans and all(marks & BOLD for _, marks, _ in line.spans) for line in cell.lines)


def _is_another_table(table: Block, before: Block, start: Block, repeated: int) -> bool:
    """The one before came to its total, or this has a header of its own."""
    if repeated:
        return _TOTAL.match(_row(before, before.cells[-1].row)[0]) is not None
    own, header, below = _row(table, 0), _row(start, 0), _row(table, 1)
    if _YEAR.search(" ".join(header)) and [_YEAR.sub("", text) for text in own] == [_YEAR.sub("", t) for t in header]:
        return True
    top = [cell for cell in table.cells if cell.row == 0]
    is_bold = len(top) > 1 and all(map(_is_bold, top)) and not all(_is_bold(c) for c in table.cells if c.row == 1)
    shares_a_title = start.header_rows != 0 and any(a and a == b for a, b in zip(own, header, strict=True))
    over_numbers = [a for a, b in zip(own, below, strict=True) if a and cues.is_number(b)]
    names_numbers = bool(over_numbers) and all(_YEAR.fullmatch(a) or not cues.is_number(a) for a in over_numbers)
    has_years_below = any(_YEAR.fullmatch(text) for text in below)
    return (is_bold and not _TOTAL.match(own[0])) or shares_a_title or (names_numbers and not has_years_below)
