"""Footnotes: marked small print at the foot of a column. They are read after the text of all columns."""

import re

from ...lexicon.sentences import ends_sentence
from ...model.blocks import Block
from ..styles import SMALL_PRINT, TextStyle
from ..text.lines import Line

NOTE_MARK = re.compile(r"(?:[0-9]{1,3}(?![0-9.,])|[*∗†‡⋆§¶]).*[^\W\d]{3}")
_OWNERS = ("table", "figure", "caption", "heading")
_MOST_UNMARKED = 12  # blocks, such as the authors' addresses
_APART = 3  # em between baselines
_MAY_BE_NOTES = ("paragraph", "list_item")


def notes_last(blocks: list[Block[Line]], body: TextStyle) -> list[Block[Line]]:
    text: list[Block[Line]] = []
    notes: list[Block[Line]] = []
    small = 0  # blocks in small print at the end of `text`
    for at, block in enumerate(blocks, 1):
        first = block.lines[0]
        is_small = first.size < SMALL_PRINT * body.size or first.has_note_mark or block.lines[0].tagged_as == "Note"
        small = small + 1 if is_small and block.kind in _MAY_BE_NOTES else 0
        text.append(block)
        if small and (at == len(blocks) or blocks[at].lines[0].y < text[-small].lines[0].y):
            text[-small].lines[0].opens_foot = small < len(text) and not _is_owned(text[-small - 1], text[-small])
            start = _first_note(text, len(text) - small)
            notes += map(_as_note, text[start:])
            text[start:], small = [], 0
    return text + notes


def _is_marked(block: Block[Line]) -> bool:
    first = block.lines[0]
    return first.has_note_mark or block.lines[0].tagged_as == "Note" or NOTE_MARK.match(first.text) is not None


def _is_owned(before: Block[Line], small: Block[Line]) -> bool:
    """Small print right under a table, a figure or a heading is theirs, and a column that it starts has no foot."""
    drop = small.lines[0].y - before.lines[-1].y
    return drop < (_APART * small.lines[0].size if before.kind in _OWNERS else 0)


def _first_note(column: list[Block[Line]], start: int) -> int:
    """Where the notes begin in the small print from `start` on; the column's end if it holds none."""
    marked = next((at for at in range(start, len(column)) if _is_marked(column[at])), len(column))
    if not start:
        return len(column)
    before, first = column[start - 1], column[start].lines[0]
    is_cut = before.kind == "paragraph" and len(before.lines) > 1 and not ends_sentence(before.lines[-1].text)
    if is_cut and len(column) - start <= _MOST_UNMARKED:
        return start  # the text goes on elsewhere, so this is no part of it
    if _is_owned(before, column[start]):
        return len(column)
    runs_over = marked == start + 1 and first.text[0].islower()  # the rest of the last page's note
    return start if runs_over else marked


def _as_note(block: Block[Line]) -> Block[Line]:
    reason = "marked small print at the foot of a column" if _is_marked(block) else "small print at the foot"
    return block._replace(kind="footnote", reason=reason, marker="", level=0)
