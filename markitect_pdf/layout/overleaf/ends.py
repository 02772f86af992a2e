"""What a page's neighbours need to know of the tables at its top and foot, and of the lines that may be rows there.

It looks inwards from each end, and stops at the first prose. Most pages have that at both ends.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ...lexicon.labels import CONTINUED, label_of
from ...model.blocks import ASIDES, Block, TextLine
from ...model.geometry import Box, uprights
from ..text.frames import Frame
from ..text.lines import Line
from ..text.splitting import split_at
from .part import Part, Snippet

_MOST_AT_TOP, _MOST_AT_FOOT = 100, 16  # lines: the rest of one cell may fill a page
_WIDEST_CELL = 20  # em: a lone line so wide, at the margin and between no rules of a table, is no cell
_REACH = 3  # em from a line within which rules are its own, and from the margin within which it starts there
_LARGER = 1.3  # times the size of the page's text: no cell is
_JITTER = 0.1  # em between the baselines of one row
FRAME = 2  # vertical rules, which any text may have around it
_NEVER_ROWS = ("figure", "formula", "contents")


class Fringe(NamedTuple):
    """The text between one end of a page and its first table or prose."""

    pieces: Sequence[Snippet] = ()
    rules: Sequence[Box] = ()


_NO_FRINGE = Fringe()


class TableEnds(NamedTuple):
    frame: Frame | None = None
    top: Fringe = _NO_FRINGE
    opening: Part | None = None  # has only the top fringe above it
    closing: Part | None = None  # and this only the foot fringe below
    foot: Fringe = _NO_FRINGE
    says_continued: bool = False  # above its first table
    is_filled: bool = False  # by one table, or by ruled text that may be the middle of one row


def table_ends(blocks: Sequence[Block[Line]], finished: Sequence[Block], rules: list[Box]) -> TableEnds:
    tables = [at for at, block in enumerate(blocks) if block.kind == "table"]
    text = [at for at, block in enumerate(blocks) if block.kind != "table" and block.kind not in ASIDES]
    if not (tables or text):
        return TableEnds()
    frame, margin = blocks[0].lines[0].frame, min([blocks[at].lines[0].x0 for at in tables + text])
    rules = list(map(frame.from_page, rules)) if frame.angle else rules
    top, is_open = _inwards(blocks, text, tables[0] if tables else None, True, margin, rules)
    foot, is_closed = _inwards(blocks, text, tables[-1] if tables else None, False, margin, rules)
    if foot and not (is_closed or _has_cells([line for at in foot for line in blocks[at].lines])):
        foot = []
    if not (top or foot or is_open or is_closed):
        return TableEnds(frame)
    parts = {at: Part(finished[at], frame, {at}) for at in tables[:1] + tables[-1:]}
    opening, closing = parts[tables[0]] if is_open else None, parts[tables[-1]] if is_closed else None
    says_continued = bool(tables) and any(_says_continued(blocks[at]) for at in text if at < tables[0])
    is_filled = opening is not None and opening is closing if tables else len(top) == len(text) and bool(rules)
    top_fringe, foot_fringe = _fringe(top, blocks, rules, opening), _fringe(foot, blocks, rules)
    return TableEnds(frame, top_fringe, opening, closing, foot_fringe, says_continued, is_filled)


def _inwards(
    blocks: Sequence[Block[Line]], text: list[int], table: int | None, is_top: bool, margin: float, rules: list[Box]
) -> tuple[list[int], bool]:
    """The blocks at one end that may be rows, and whether only they stand between that end and the table."""
    order = [
        at for _, at in sorted([(blocks[at].lines[0].y if is_top else -blocks[at].lines[-1].y, at) for at in text])
    ]
    found: list[int] = []
    room = _MOST_AT_TOP if is_top else _MOST_AT_FOOT
    for number, at in enumerate(order):
        block, line = blocks[at], blocks[at].lines[0]
        if table is not None:
            # Under a closing table may stand notes, and beside either a line such as "Continued overleaf".
            is_outside = _is_above(line, blocks[table], at < table) == is_top
            if not is_outside or _says_continued(block) or (line.has_note_mark and not is_top):
                continue
        room -= len(block.lines)
        if room < 0 or block.kind in _NEVER_ROWS or (block.kind == "caption" and label_of(line.text)):
            return found, False
        if _is_text(block, margin) and not (rules and len(uprights(rules, line.y, line.size)) > FRAME):
            beside = [blocks[other].lines[0] for other in order[max(0, number - 1) : number + 2] if other != at]
            if line.width > _WIDEST_CELL * line.size or not any(abs(each.y - line.y) < line.size for each in beside):
                return found, False
        found.append(at)
    return found, table is not None


def _says_continued(block: Block[Line]) -> bool:
    """A heading that does opens a section, which must not lose its table."""
    return block.kind != "heading" and CONTINUED.search(block.lines[-1].text) is not None


def _is_above(line: Line, table: Block[Line], is_read_before: bool) -> bool:
    """The cells of a stray row may have been read as columns, before the table and after."""
    assert table.box
    left, top, right, bottom = line.frame.from_page(table.box)
    phrase = line.phrases[0]
    return phrase.y <= top if left < phrase.x1 and phrase.x0 < right and not top < phrase.y < bottom else is_read_before


def _is_text(block: Block[Line], margin: float) -> bool:
    """Unless rules or a neighbour show it to be a cell."""
    line = block.lines[0]
    if len(line.phrases) > 1 + bool(line.marker):
        return False
    is_at_margin = line.x0 < margin + _REACH * line.size
    is_heading = block.kind == "heading" and (line.bold or line.size > _LARGER * line.frame.em)
    return is_heading or (is_at_margin and (line.has_bullet or line.width > _WIDEST_CELL * line.size))


def _has_cells(lines: Sequence[Line]) -> bool:
    pairs = pairwise(sorted([(line.y, line.size) for line in lines]))
    return any(len(line.phrases) > 1 for line in lines) or any(b - a < _JITTER * size for (a, size), (b, _) in pairs)


def _fringe(places: list[int], blocks: Sequence[Block[Line]], rules: list[Box], table: Part | None = None) -> Fringe:
    """It has the rules of the table after it too, whose first rows may be read again."""
    if not (places or table):
        return _NO_FRINGE
    frame, lines = blocks[0].lines[0].frame, [(at, line) for at in places for line in blocks[at].lines]
    if rules:
        reach = _REACH * (lines[0][1].size if lines else frame.em)
        heights = [line.y for _, line in lines]
        heights += frame.from_page(table.block.box)[1::2] if table and table.block.box else ()
        top, bottom = min(heights) - reach, max(heights) + reach
        rules = [box for box in rules if box[1] < bottom and box[3] > top]
    vertical = [box for box in rules if box[3] - box[1] > box[2] - box[0]] if lines else []
    cells = [(at, each) for at, line in lines for each in _parted(line, vertical)]
    return Fringe([Snippet(each, frame.from_page(each.box), at) for at, each in cells if each.box and each.text], rules)


def _parted(line: Line, rules: list[Box]) -> list[TextLine]:
    phrases = line.phrases
    for x in uprights(rules, phrases[0].middle, line.size) if rules else ():
        phrases = [part for each in phrases for part in (split_at(each, x) if each.x0 < x < each.x1 else [each])]
    if len(phrases) == 1:
        return [line.printed]
    from ..tables.signs import with_signs_joined

    return [line.frame.compose([phrase]) for phrase in with_signs_joined([phrases])[0]]
