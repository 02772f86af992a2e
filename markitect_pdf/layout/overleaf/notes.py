"""Does the small print at a page's foot go on with the last footnote of the page before? Lengths are in em."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...lexicon.sentences import ends_sentence
from ...model.blocks import MOST_PAGES_BACK, Block, Resumption, TextLine
from ...model.geometry import Box
from ..blocks.footnotes import NOTE_MARK
from ..text.joining import Spellings, joint_of
from ..text.lines import Line, same_size

_SAME_COLUMN = 4  # between the starts of two lines
_LONG_WORD = 6  # a line with no more room than this at its end may have been wrapped
_SHORT_LINE = 15  # no column is narrower
_NEXT_NOTE = 2.5  # between baselines, at most


class _Rest(NamedTuple):
    """Small print with no raised mark, which opens the foot."""

    at: int  # among the page's blocks
    size: float
    font: str
    printed: TextLine
    is_over_notes: bool


class _Last(NamedTuple):
    """The end of the last note."""

    at: int
    size: float
    font: str
    printed: TextLine
    box: Box | None  # of its last line
    is_full: bool
    is_open: bool  # it ends no sentence
    mark: str  # "raised" or "level"; empty if the page has no marked note, and this is the end of its `_Rest`


class NoteEnds(NamedTuple):
    rest: _Rest | None = None
    last: _Last | None = None


def note_ends(drafts: Sequence[Block[Line]], blocks: Sequence[Block]) -> NoteEnds:
    foot = [at for at, draft in enumerate(drafts) if draft.kind == "footnote" or draft.lines[0].opens_foot]
    if not foot:
        return NoteEnds()
    first, rest = drafts[foot[0]].lines[0], None
    if drafts[foot[0]].lines[0].opens_foot and not (first.has_note_mark or first.marker):
        is_over_notes = any(_is_under(drafts[at], drafts[foot[0]]) for at in foot)
        rest = _Rest(foot[0], first.size, first.font, first.printed, is_over_notes)
    marks = {at: mark for at in foot if (mark := _mark(drafts[at]))}
    if not (marks or rest):
        return NoteEnds()
    at = max(marks, default=foot[0])
    mark = marks.get(at, "")
    while mark and at + 1 < len(drafts) and _is_under(drafts[at + 1], drafts[at]):  # its later paragraphs
        at += 1
    end = drafts[at].lines[-1]
    right = max([line.x1 for each in drafts for line in each.lines if abs(line.x0 - end.x0) < _SAME_COLUMN * end.size])
    is_full = end.x1 > right - _LONG_WORD * end.size and end.width > _SHORT_LINE * end.size
    box, is_open = blocks[at].lines[-1].box, not ends_sentence(end.text)
    return NoteEnds(rest, _Last(at, end.size, end.font, end.printed, box, is_full, is_open, mark))


def _mark(draft: Block[Line]) -> str:
    first = draft.lines[0]
    if draft.kind != "footnote":
        return ""
    return "raised" if first.has_note_mark else "level" if first.marker or NOTE_MARK.match(first.text) else ""


def _is_under(note: Block[Line], above: Block[Line]) -> bool:
    first, last = note.lines[0], above.lines[-1]
    return (
        note.kind == "footnote" and same_size(first.size, last.size) and 0 < first.y - last.y < _NEXT_NOTE * last.size
    )


def with_resumed_note(
    blocks: list[Block], own: NoteEnds, back: Callable[[int], NoteEnds], spellings: Spellings
) -> list[Block]:
    """`back(n)` gives the ends of the page n before."""
    blocks, (rest, last) = list(blocks), own
    if host := _host(own, back, 1):
        assert rest
        resumes = Resumption(1, host.box, joint_of(host.printed, rest.printed, spellings))
        blocks[rest.at] = blocks[rest.at]._replace(kind="footnote", reason="the rest of a note", resumes=resumes)
    if last and (last.mark or host):
        blocks[last.at] = blocks[last.at]._replace(unfinished=last.is_full or last.is_open)
    return blocks


def _host(own: NoteEnds, back: Callable[[int], NoteEnds], pages: int) -> _Last | None:
    """The note that a page goes on with. It may be the rest of an earlier one itself."""
    if not own.rest or pages > MOST_PAGES_BACK:
        return None
    last = (before := back(pages)).last
    return last if last and _goes_on(last, own.rest) and (last.mark or _host(before, back, pages + 1)) else None


def _goes_on(last: _Last, rest: _Rest) -> bool:
    text = rest.printed.text
    if not same_size(last.size, rest.size) or (last.mark != "raised" and NOTE_MARK.match(text)):
        return False
    if text[0].islower():
        return last.is_full or (last.is_open and rest.is_over_notes)
    is_cut = last.is_open and last.font == rest.font and not NOTE_MARK.match(text)
    return last.is_full and (is_cut or rest.is_over_notes)
