"""Footnotes: marked small print at the foot of a column. They are read after the text of all columns."""

from collections.abc import Iterator

from ...lexicon.numbers import NOTE_MARK
from ...lexicon.sentences import has_word
from ...model.blocks import Block
from ...model.content import TextStyle
from ...model.decisions import Measures, Reason, weigh
from ..styles import SMALL_PRINT
from ..text.lines import Line

_OWNERS = ("table", "figure", "caption", "heading")
_MOST_UNMARKED = 12  # blocks, such as the authors' addresses
_APART = 3  # em between baselines
_KEY_FIGURE = 2  # times the size of the small print
_MAY_BE_NOTES = ("paragraph", "list_item")


class Note(Reason):
    MARKED = 1, "marked small print at the foot of a column"
    UNDER_NOTE = 1, "small print under a note"
    RUNS_OVER = 1, "goes on in mid-sentence, over a marked note"
    TEXT_IS_CUT = 3, "small print under text that goes on elsewhere"
    OWNED = -2, "belongs to the table, figure, heading or large number above it"


def notes_last(blocks: list[Block[Line]], body: TextStyle) -> list[Block[Line]]:
    text: list[Block[Line]] = []
    notes: list[Block[Line]] = []
    small = 0  # blocks in small print at the end of `text`
    for at, block in enumerate(blocks, 1):
        first = block.lines[0]
        is_small = first.size < SMALL_PRINT * body.size or first.has_note_mark or first.tagged_as == "Note"
        small = small + 1 if is_small and block.kind in _MAY_BE_NOTES else 0
        text.append(block)
        if small and (at == len(blocks) or blocks[at].lines[0].y < text[-small].lines[0].y):
            if small < len(text):  # a page of small print has no foot
                foot = list(_judged(text[-small - 1], text[-small:]))
                text[-small:] = [each for each in foot if each.kind != "footnote"]
                notes += [each for each in foot if each.kind == "footnote"]
            small = 0
    return text + notes


def _judged(before: Block[Line], foot: list[Block[Line]]) -> Iterator[Block[Line]]:
    """The small print at the foot of a column, with its notes as such."""
    first = foot[0].lines[0]
    is_owner = before.kind in _OWNERS or before.lines[-1].size > _KEY_FIGURE * first.size
    is_owned = first.y - before.lines[-1].y < (_APART * first.size if is_owner else 0)
    first.opens_foot = not is_owned
    is_cut = before.kind == "paragraph" and len(before.lines) > 1 and not before.lines[-1].ends_sentence
    marked = [_is_marked(each.lines[0]) for each in foot]
    first_marked = marked.index(True) if any(marked) else len(foot)
    for at, block in enumerate(foot):
        measures: Measures = {
            Note.MARKED: marked[at],
            Note.UNDER_NOTE: at > first_marked and not marked[at],
            Note.RUNS_OVER: not at and first_marked == 1 < len(foot) and first.text[0].islower(),
            Note.TEXT_IS_CUT: is_cut and len(foot) <= _MOST_UNMARKED,
            Note.OWNED: is_owned,
        }
        decision = weigh(measures)
        yield block._replace(kind="footnote", reason=decision, marker="", level=0) if decision else block


def has_level_mark(text: str) -> bool:
    """One that is not raised. With a stop it is more likely a list's, and before a per cent sign an amount."""
    mark = NOTE_MARK.match(text)
    rest = text[mark.end() :].lstrip() if mark and "." not in mark[0] else ""
    return has_word(rest) and rest[0] != "%"


def _is_marked(line: Line) -> bool:
    return line.has_note_mark or line.tagged_as == "Note" or has_level_mark(line.text)
