"""Does a page's opening paragraph or listing resume one that an earlier page left unfinished?

Floats may stand between the two, and so may paragraphs in smaller type: a figure's labels, or a note not seen as one.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..model.blocks import FLOATS, MOST_PAGES_BACK, Block, Reason, Resumption, TextLine
from ..model.geometry import Box
from .overleaf import NoteEnds, OpenTables, TableEnds, note_ends, table_ends, with_resumed_note
from .text.joining import Spellings, joint_of
from .text.lines import Line, ends_full, same_size, wraps_into

_FLUSH = 0.5  # em between the starts of lines that are alike
_JUSTIFIED = 0.02  # em between the ends of lines that were stretched to one measure
_JUSTIFIED_LINES = 4  # fewer may end together by chance
_PROSE = ("paragraph", "list_item")


class _Start(NamedTuple):
    at: int  # among the page's blocks
    role: str
    size: float
    font: str
    printed: TextLine
    is_flush: bool


class _Stop(NamedTuple):
    at: int
    block: Block
    size: float
    font: str
    printed: TextLine
    is_full: bool
    is_justified: bool
    ends_sentence: bool

    @property
    def is_cut(self) -> bool:
        """In mid-sentence, at the end of a full line."""
        return self.is_full and not self.ends_sentence

    @property
    def may_go_on(self) -> bool:
        return self.block.kind == "code" or (self.block.kind in _PROSE and (self.is_full or not self.ends_sentence))


class Ends(NamedTuple):
    """What a page's neighbours need to know of it."""

    starts: Sequence[_Start] = ()  # of its first text, and of each that has only smaller type before it
    stops: Sequence[_Stop] = ()  # the same from its end
    largest: float = math.inf  # larger type may pass over the page, unless it is empty or has more than paragraphs
    tables: TableEnds = TableEnds()
    notes: NoteEnds = NoteEnds()


def _is_smaller(size: float, other: float) -> bool:
    return size < other and not same_size(size, other)


def _outermost(text: Iterable[tuple[int, Block[Line]]]) -> Iterator[tuple[int, Block[Line]]]:
    largest = 0.0
    for at, draft in text:
        if _is_smaller(largest, draft.lines[0].size):
            largest = draft.lines[0].size
            yield at, draft
        if draft.kind != "paragraph":  # a heading, a listing, a list or a formula keeps its place in the text
            return


def _start(at: int, draft: Block[Line]) -> _Start:
    first, *others = draft.lines
    is_flush = not others or abs(first.x0 - others[0].x0) < _FLUSH * first.size
    return _Start(at, draft.kind, first.size, first.font, first.printed, is_flush)


def _stop(at: int, lines: Sequence[Line], block: Block) -> _Stop:
    last = lines[-1]
    aligned = [line for line in lines[-_JUSTIFIED_LINES:] if abs(line.x1 - last.x1) < _JUSTIFIED * last.size]
    is_justified = len({len(line.text) for line in aligned}) > 1 and len(aligned) == _JUSTIFIED_LINES
    ends_sentence = last.ends_sentence and not (block.kind == "paragraph" and last.text.endswith(";"))
    return _Stop(at, block, last.size, last.font, last.printed, ends_full(lines), is_justified, ends_sentence)


def ends_of(drafts: Sequence[Block[Line]], blocks: Sequence[Block], rules: list[Box]) -> Ends:
    """`drafts` are those of the main direction, and `blocks` start with theirs."""
    text = [(at, draft) for at, draft in enumerate(drafts) if draft.kind not in FLOATS]
    sizes = [draft.lines[0].size if draft.kind == "paragraph" else math.inf for _, draft in text]
    return Ends(
        [_start(at, draft) for at, draft in _outermost(text)],
        [_stop(at, draft.lines, blocks[at]) for at, draft in _outermost(reversed(text))],
        max(sizes, default=0.0 if drafts else math.inf),
        table_ends(drafts, blocks, rules),
        note_ends(drafts, blocks),
    )


def looks_past(own: Ends, before: Ends, pages_back: int) -> bool:
    """May what opens a page have begun before that earlier page?"""
    if before.tables.is_filled and (own.tables.opening or own.tables.top.pieces):
        return True
    may_be_note = own.notes.rest is not None and before.notes.rest is not None
    return pages_back < MOST_PAGES_BACK and (
        may_be_note or any(_is_smaller(before.largest, start.size) for start in own.starts)
    )


def with_continuation(
    blocks: list[Block], own: Ends, back: Callable[[int], Ends], tables: OpenTables, spellings: Spellings
) -> list[Block]:
    """`back(n)` gives the ends of the page n before."""
    blocks = list(blocks)
    for stop in own.stops:
        blocks[stop.at] = blocks[stop.at]._replace(unfinished=stop.may_go_on)
    for at in {piece.at for piece in own.tables.foot.pieces}:
        blocks[at] = blocks[at]._replace(unfinished=True)
    blocks = with_resumed_note(blocks, own.notes, lambda pages: back(pages).notes, spellings)
    if resumed := tables.with_resumed(blocks, own.tables, lambda pages: back(pages).tables):
        return resumed  # a table that breaks over pages is no float, so no paragraph goes round it
    for start in own.starts:
        if resumes := _resumption(start, start is own.starts[0], back, spellings):
            blocks[start.at] = blocks[start.at]._replace(resumes=resumes)
    return blocks


def _resumption(start: _Start, is_first: bool, back: Callable[[int], Ends], spellings: Spellings) -> Resumption | None:
    for pages in range(1, MOST_PAGES_BACK + 1):
        ends = back(pages)
        for stop in ends.stops:
            if same_size(stop.size, start.size) and _goes_on(stop, start, is_first and stop is ends.stops[0]):
                return Resumption(pages, stop.block.lines[-1].box, joint_of(stop.printed, start.printed, spellings))
        if not _is_smaller(ends.largest, start.size):
            break
        is_first = is_first and not ends.stops
    return None


def _goes_on(stop: _Stop, start: _Start, are_neighbours: bool) -> Reason | None:
    """Past other text it takes a cut sentence."""
    if not (stop.may_go_on and (are_neighbours or stop.is_cut)):
        return None
    if stop.block.kind == "code":
        return "a listing on both sides" if start.role == "code" else None
    if start.role != "paragraph" or not start.is_flush:
        return None
    if start.printed.text[0].islower() and (stop.is_full or stop.font == start.font):
        return "starts with a small letter"
    if stop.font != start.font:
        return None
    if stop.is_cut or (
        not stop.ends_sentence and len(stop.block.lines) == 1 and wraps_into(stop.printed, start.printed)
    ):
        return "the line before is full, and ends no sentence"
    return "the line before is stretched to the margin, as no last line is" if stop.is_justified else None
