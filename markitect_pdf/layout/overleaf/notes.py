"""Does the small print at a page's foot go on with the last footnote of the page before? Lengths are in em."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...model.blocks import MOST_PAGES_BACK, Block, Resumption
from ...model.decisions import Decision, Measures
from ..blocks.breaks import Break, break_elsewhere
from ..blocks.footnotes import has_level_mark
from ..text.joining import Spellings, joint_of
from ..text.lines import Line, same_size

_SAME_COLUMN = 4  # between the starts of two lines
_LONG_WORD = 6  # a line with no more room than this at its end may have been wrapped
_NEXT_NOTE = 2.5  # between baselines, at most


class _Rest(NamedTuple):
    """Small print with no raised mark, which opens the foot."""

    at: int  # among the page's blocks
    block: Block[Line]
    is_over_notes: bool


class _Last(NamedTuple):
    """The last paragraph of the last note, or of the page's `_Rest` if it has no marked note."""

    at: int
    block: Block[Line]
    is_full: bool
    is_marked: bool
    has_raised_mark: bool


class NoteEnds(NamedTuple):
    rest: _Rest | None = None
    last: _Last | None = None

    @property
    def blocks(self) -> list[Block[Line]]:
        return [each.block for each in self if each]


def note_ends(blocks: Sequence[Block[Line]]) -> NoteEnds:
    foot = [at for at, block in enumerate(blocks) if block.kind == "footnote" or block.lines[0].opens_foot]
    if not foot:
        return NoteEnds()
    first, rest = blocks[foot[0]].lines[0], None
    if first.opens_foot and not (first.has_note_mark or first.marker):
        rest = _Rest(foot[0], blocks[foot[0]], any(_is_under(blocks[at], blocks[foot[0]]) for at in foot))
    marked = [at for at in foot if blocks[at].kind == "footnote" and _is_marked(blocks[at].lines[0])]
    if not (marked or rest):
        return NoteEnds()
    at = marked[-1] if marked else foot[0]
    has_raised_mark = bool(marked) and blocks[at].lines[0].has_note_mark
    while marked and at + 1 < len(blocks) and _is_under(blocks[at + 1], blocks[at]):  # its later paragraphs
        at += 1
    end = blocks[at].lines[-1]
    right = max([line.x1 for each in blocks for line in each.lines if abs(line.x0 - end.x0) < _SAME_COLUMN * end.size])
    is_full = end.x1 > right - _LONG_WORD * end.size and end.is_prose
    return NoteEnds(rest, _Last(at, blocks[at], is_full, bool(marked), has_raised_mark))


def _is_marked(line: Line) -> bool:
    return line.has_note_mark or bool(line.marker) or has_level_mark(line.text)


def _is_under(note: Block[Line], above: Block[Line]) -> bool:
    first, last = note.lines[0], above.lines[-1]
    is_near = 0 < first.y - last.y < _NEXT_NOTE * last.size
    return note.kind == "footnote" and is_near and same_size(first.size, last.size)


def with_resumed_note(
    blocks: list[Block], own: NoteEnds, back: Callable[[int], NoteEnds], spellings: Spellings
) -> list[Block]:
    """`back(n)` gives the ends of the page n before."""
    rest, last = own
    decision = _break(own, back, 1)
    is_resumed = decision is not None and not decision
    if decision is not None and is_resumed and rest and (host := back(1).last):
        end, start = host.block.lines[-1].printed, rest.block.lines[0].printed
        resumes = Resumption(1, end.box, joint_of(end, start, spellings))
        blocks[rest.at] = blocks[rest.at]._replace(kind="footnote", reason=decision, resumes=resumes)
    if last and (last.is_marked or is_resumed):
        blocks[last.at] = blocks[last.at]._replace(unfinished=_may_go_on(last))
    return blocks


def _may_go_on(last: _Last) -> bool:
    return last.is_full or not last.block.lines[-1].ends_sentence


def _break(own: NoteEnds, back: Callable[[int], NoteEnds], pages: int) -> Decision | None:
    """None if no note is open. That one may be the rest of an earlier one itself."""
    if not own.rest or pages > MOST_PAGES_BACK:
        return None
    rest, last = own.rest, (before := back(pages)).last
    if not (last and _may_go_on(last) and same_size(last.block.lines[-1].size, rest.block.lines[0].size)):
        return None
    if not last.is_marked and ((earlier := _break(before, back, pages + 1)) is None or earlier):
        return None
    has_mark = has_level_mark(rest.block.lines[0].text)
    more: Measures = {
        Break.SHORT_END: not last.is_full,
        Break.OVER_NOTES: rest.is_over_notes,
        Break.NOTE_MARK: has_mark,
        Break.NEXT_NUMBER: has_mark and not last.has_raised_mark,
    }
    return break_elsewhere(last.block.lines, rest.block.lines, False, more)
