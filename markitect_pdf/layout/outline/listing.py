"""The printed contents as an outline: their indents, numbers and styles give levels."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from ...lexicon.labels import caption_of
from ...lexicon.numbers import title_key
from ...lexicon.words import PREFATORY
from ...model.blocks import Block
from ...outline.ranks import ABOVE, ALIKE, by_number, by_page
from ...outline.titles import Title, kind_of
from ..blocks import contents
from ..styles import style_of
from ..text.lines import Line, text_of

_INDENTED, _RAGGED = 0.45, 2  # em


class Entry(NamedTuple):
    title: Title
    page: int  # as printed; 0 in the front matter, and for the title of a group
    start: float  # in front of the column's page numbers, so that margins and columns do not matter
    level: int = 0  # 0 if the contents show none


def titles_group(blocks: Sequence[Block[Line]], at: int) -> bool:
    """Is the block over an entry a part of the contents too? Their own title is not, nor that of a list of figures."""
    if at < 1 or blocks[at].kind != "paragraph" or caption_of(blocks[at + 1].lines[0].text):
        return False
    is_first = blocks[at - 1].kind != "contents" and title_key(blocks[at - 1].lines[0].text) not in PREFATORY
    return not is_first and title_key(blocks[at].lines[0].text) not in PREFATORY


def entries_of(number: int, blocks: Sequence[Block[Line]]) -> list[Entry]:
    found, right = [], 0.0
    listed = [at for at, block in enumerate(blocks) if block.kind == "contents"]
    ends = sorted([blocks[at].lines[-1].x1 for at in listed])
    for at in sorted({*listed, *[at - 1 for at in listed if titles_group(blocks, at - 1)]}, reverse=True):
        lines = blocks[at].lines
        first, page = lines[0], contents.page_of(lines[-1].phrases)
        text = text_of(lines) if page is None else contents.title_of(lines)
        if page is not None:  # typed leaders leave the numbers a little ragged
            right = ends[bisect_left(ends, lines[-1].x1 + _RAGGED * first.size) - 1]
        if text and not caption_of(text):
            style = style_of(first, text)
            title = Title(number, at, text, first.number, style, kind_of(style, first.number), (), 0)
            found.append(Entry(title, page or 0, first.x0 - right))
    return found[::-1]


def with_levels(entries: Sequence[Entry]) -> list[Entry]:
    found: list[Entry] = []
    above: list[Entry] = []
    for entry in entries:
        while above and not _holds(above[-1], entry):
            above.pop()
        above.append(entry)
        found.append(entry._replace(level=len(above)))
    return found if any(each.level > 1 for each in found) else list(entries)


def _holds(entry: Entry, other: Entry) -> bool:
    if (place := by_number(entry.title, other.title)) is not None and (
        place != ALIKE or entry.title.kind == other.title.kind
    ):
        return place == ABOVE
    if (
        entry.title.number
        and entry.title.kind == other.title.kind
        and other.title.number
        and other.title.number.follows(entry.title.number)
    ):
        return False
    shift = (other.start - entry.start) / other.title.style.size
    return shift > 0 if abs(shift) > _INDENTED else by_page(entry.title, other.title) == ABOVE
