"""Does a page's opening paragraph or listing resume one that an earlier page left unfinished?

Floats may stand between the two, and so may paragraphs in smaller type: a figure's labels, or a note not seen as one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from ..model.blocks import FLOATS, MOST_PAGES_BACK, Block, Resumption
from ..model.decisions import Measures
from ..model.geometry import Box
from .blocks.breaks import Break, break_elsewhere, ends_full
from .blocks.flow import PROSE_ROLES
from .overleaf import OpenTables, TableEnds, table_ends
from .overleaf.notes import NoteEnds, note_ends, with_resumed_note
from .text.joining import Spellings, joint_of
from .text.lines import Line, same_size

_Placed = dict[int, Block[Line]]  # by their places among the page's blocks


class Ends(NamedTuple):
    """What a page's neighbours need to know of it."""

    starts: _Placed = {}  # noqa: RUF012 (its first text, and each that has only smaller type before it)
    stops: _Placed = {}  # noqa: RUF012 (the same from its end)
    largest: float = inf  # larger type may pass over the page, unless it is empty or has more than paragraphs
    tables: TableEnds = TableEnds()
    notes: NoteEnds = NoteEnds()


def _is_smaller(size: float, other: float) -> bool:
    return size < other and not same_size(size, other)


def _outermost(text: Iterable[tuple[int, Block[Line]]]) -> Iterator[tuple[int, Block[Line]]]:
    largest = 0.0
    for at, block in text:
        if _is_smaller(largest, block.lines[0].size):
            largest = block.lines[0].size
            yield at, block
        if block.kind != "paragraph":  # a heading, a listing, a list or a formula keeps its place in the text
            return


def ends_of(blocks: Sequence[Block[Line]], finished: Sequence[Block], rules: list[Box]) -> Ends:
    """`blocks` are those of the main direction, and `finished` start with theirs."""
    text = [(at, block) for at, block in enumerate(blocks) if block.kind not in FLOATS]
    sizes = [block.lines[0].size if block.kind == "paragraph" else inf for _, block in text]
    largest, tables = max(sizes, default=0.0 if blocks else inf), table_ends(blocks, finished, rules)
    ends = Ends(dict(_outermost(text)), dict(_outermost(reversed(text))), largest, tables, note_ends(blocks))
    for block in (*ends.starts.values(), *ends.stops.values(), *ends.notes.blocks):
        for line in block.lines:
            line.phrases = []  # they would keep the page's fonts and glyphs
    return ends


def looks_past(own: Ends, before: Ends, pages_back: int) -> bool:
    """May what opens a page have begun before that earlier page?"""
    if before.tables.is_filled and (own.tables.opening or own.tables.top.pieces):
        return True
    may_be_note = own.notes.rest is not None and before.notes.rest is not None
    may_pass = any(_is_smaller(before.largest, start.lines[0].size) for start in own.starts.values())
    return pages_back < MOST_PAGES_BACK and (may_be_note or may_pass)


def _may_go_on(block: Block[Line]) -> bool:
    last = block.lines[-1]
    is_open = not last.ends_sentence or last.text[-1] == ";" or (len(block.lines) > 1 and ends_full(block.lines))
    return block.kind == "code" or (block.kind in PROSE_ROLES and is_open)


def with_continuation(
    blocks: list[Block], own: Ends, back: Callable[[int], Ends], tables: OpenTables, spellings: Spellings
) -> list[Block]:
    """`back(n)` gives the ends of the page n before."""
    blocks = list(blocks)
    for at in {piece.at for piece in own.tables.foot.pieces}.union(at for at in own.stops if _may_go_on(own.stops[at])):
        blocks[at] = blocks[at]._replace(unfinished=True)
    blocks = with_resumed_note(blocks, own.notes, lambda pages: back(pages).notes, spellings)
    if resumed := tables.with_resumed(blocks, own.tables, lambda pages: back(pages).tables):
        return resumed  # a table that breaks over pages is no float, so no paragraph goes round it
    for count, (at, start) in enumerate(own.starts.items()):
        if start.kind in ("paragraph", "code"):
            blocks[at] = _resumed(blocks[at], start, count > 0, back, spellings)
    return blocks


def _resumed(
    block: Block, start: Block[Line], is_past_text: bool, back: Callable[[int], Ends], spellings: Spellings
) -> Block:
    first = start.lines[0]
    for pages in range(1, MOST_PAGES_BACK + 1):
        ends = back(pages)
        for stop in ends.stops.values():
            last, is_code = stop.lines[-1], start.kind == "code"
            if same_size(stop.lines[-1].size, first.size) and _may_go_on(stop) and is_code == (stop.kind == "code"):
                more: Measures = {Break.LISTING: is_code and not is_past_text}
                if not (decision := break_elsewhere(stop.lines, start.lines, is_past_text, more)):
                    joint = joint_of(last.printed, first.printed, spellings)
                    return block._replace(reason=decision, resumes=Resumption(pages, last.printed.box, joint))
            is_past_text = True
        if not _is_smaller(ends.largest, first.size):
            break
    return block
