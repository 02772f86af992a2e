"""What a page's neighbours need to know of the tables at its top and foot, and of the lines that may be rows there."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...lexicon.labels import CONTINUED, label_of
from ...model.blocks import ASIDES, Block, TextLine
from ...model.geometry import Box
from ..text.frames import Frame
from ..text.lines import Line
from ..text.splitting import split_at
from .part import Part, Piece

_MOST_AT_TOP, _MOST_AT_FOOT = 100, 16  # lines: the rest of one cell may fill a page
_PROSE = 20  # em: a lone line so wide, at the margin and between no rules of a table, is no cell
_REACH = 3  # em from a line within which rules are its own, and from the margin within which it starts there
_THIN = 3  # points: the thickness of a rule, at most
FRAME = 2  # vertical rules, which any text may have around it
_NEVER_ROWS = ("table", "figure", "formula", "contents")


class Fringe(NamedTuple):
    """The text between one end of a page and its first table or prose."""

    pieces: Sequence[Piece] = ()
    rules: Sequence[Box] = ()


class TableEnds(NamedTuple):
    frame: Frame | None = None
    top: Fringe = Fringe()
    opening: Part | None = None  # has only the top fringe above it
    closing: Part | None = None  # and this only the foot fringe below
    foot: Fringe = Fringe()
    says_continued: bool = False  # above its first table
    is_filled: bool = False  # by one table, or by ruled text that may be the middle of one row


def uprights(rules: Iterable[Box], y: float) -> list[float]:
    """Where vertical rules cross that height."""
    return sorted({round(x0) for x0, top, x1, bottom in rules if top < y < bottom and x1 - x0 < _THIN})


def _says_continued(draft: Block[Line]) -> bool:
    """A heading that does opens a section, which must not lose its table."""
    return draft.kind != "heading" and CONTINUED.search(draft.lines[-1].text) is not None


def table_ends(drafts: Sequence[Block[Line]], blocks: Sequence[Block], rules: list[Box]) -> TableEnds:
    """Under a closing table may stand notes, and beside either a line such as "Continued overleaf"."""
    above = below = body = [at for at, draft in enumerate(drafts) if draft.kind not in ASIDES]
    if not body:
        return TableEnds()
    frame, margin = drafts[0].lines[0].frame, min([drafts[at].lines[0].x0 for at in body])
    rules = list(map(frame.from_page, rules)) if frame.angle else rules
    parts = {at: Part(blocks[at], frame, {at}) for at in body if drafts[at].kind == "table"}
    continued: set[int] = set()
    if parts:
        continued = {at for at in body if at not in parts and _says_continued(drafts[at])}
        text = [at for at in body if at not in parts and at not in continued]
        first, last = drafts[min(parts)], drafts[max(parts)]
        above = [at for at in text if _side(drafts[at], first, at > min(parts)) < 0]
        below = [at for at in text if _side(drafts[at], last, at > max(parts)) > 0]
        below = [at for at in below if not drafts[at].lines[0].has_note_mark]
    top = _outermost(sorted(above, key=lambda at: drafts[at].lines[0].y), drafts, _MOST_AT_TOP, margin, rules)
    foot = _outermost(sorted(below, key=lambda at: -drafts[at].lines[-1].y), drafts, _MOST_AT_FOOT, margin, rules)
    opening = parts[min(parts)] if parts and len(top) == len(above) else None
    closing = parts[max(parts)] if parts and len(foot) == len(below) else None
    if not (closing or _has_cells([line for at in foot for line in drafts[at].lines])):
        foot = []
    if parts:
        says_continued = any(at < min(parts) for at in continued)
        is_filled = opening is not None and opening is closing
    else:
        says_continued, is_filled = False, len(top) == len(body) and bool(rules)
    top_fringe, foot_fringe = _fringe(top, drafts, rules, opening), _fringe(foot, drafts, rules)
    return TableEnds(frame, top_fringe, opening, closing, foot_fringe, says_continued, is_filled)


def _side(draft: Block[Line], table: Block[Line], is_read_later: bool) -> int:
    """-1 above it and 1 below. The cells of a stray row may have been read as columns, before it and after."""
    assert table.box
    left, top, right, bottom = table.lines[0].frame.from_page(table.box)
    phrase = draft.lines[0].phrases[0]
    if left < phrase.x1 and phrase.x0 < right and not top < phrase.y < bottom:
        return 1 if phrase.y > top else -1
    return 1 if is_read_later else -1


def _outermost(
    places: list[int], drafts: Sequence[Block[Line]], most: int, margin: float, rules: list[Box]
) -> list[int]:
    found = []
    for number, at in enumerate(places):
        draft, line = drafts[at], drafts[at].lines[0]
        most -= len(draft.lines)
        if most < 0 or draft.kind in _NEVER_ROWS or (draft.kind == "caption" and label_of(line.text)):
            break
        if _is_text(draft, margin) and len(uprights(rules, line.y)) <= FRAME:
            neighbours = [drafts[other].lines[0] for other in places[max(0, number - 1) : number + 2] if other != at]
            if line.width > _PROSE * line.size or not any(abs(each.y - line.y) < line.size for each in neighbours):
                break
        found.append(at)
    return found


def _is_text(draft: Block[Line], margin: float) -> bool:
    """Unless rules or a neighbour show it to be a cell."""
    line = draft.lines[0]
    if len(line.phrases) > 1 + bool(line.marker):
        return False
    is_at_margin = line.x0 < margin + _REACH * line.size
    is_heading = draft.kind == "heading" and line.bold
    return is_heading or (is_at_margin and (line.has_bullet or line.width > _PROSE * line.size))


def _has_cells(lines: Sequence[Line]) -> bool:
    return any(len(line.phrases) > 1 for line in lines) or len({round(line.y) for line in lines}) < len(lines)


def _fringe(places: list[int], drafts: Sequence[Block[Line]], rules: list[Box], table: Part | None = None) -> Fringe:
    """It has the rules of the table after it too, whose first rows may be read again."""
    frame, lines = drafts[0].lines[0].frame, [(at, line) for at in places for line in drafts[at].lines]
    heights = [line.y + side * _REACH * line.size for _, line in lines for side in (-1, 1)]
    heights += frame.from_page(table.block.box)[1::2] if table and table.block.box else ()
    if not heights:
        return Fringe()
    top, bottom = min(heights) - _THIN, max(heights) + _THIN
    near = [box for box in rules if box[1] < bottom and box[3] > top]
    cells = [(at, each) for at, line in lines for each in _parted(line, frame, near)]
    return Fringe([Piece(each, frame.from_page(each.box), at) for at, each in cells if each.box and each.text], near)


def _parted(line: Line, frame: Frame, rules: list[Box]) -> list[TextLine]:
    phrases = line.phrases
    for x in uprights(rules, phrases[0].middle) if rules else ():
        phrases = [part for each in phrases for part in (split_at(each, x) if each.x0 < x < each.x1 else [each])]
    if len(phrases) == 1:
        return [line.printed]
    from ..tables.signs import with_signs_joined

    return [frame.compose([phrase]) for phrase in with_signs_joined([phrases])[0]]
