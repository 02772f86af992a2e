"""The printed contents as an outline: their indents, numbers and styles give levels."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ...lexicon.labels import caption_of
from ...lexicon.numbers import title_key
from ...lexicon.words import PREFATORY
from ...model.blocks import Block
from ...outline.ranks import ABOVE, ALIKE, by_number, by_page, by_style
from ...outline.titles import Heading, Title, kind_of
from ..blocks import contents
from ..styles import style_of
from ..text.lines import Line, text_of

_INDENTED, _RAGGED = 0.45, 2  # em
_FEWEST_ENTRIES, _PAGE_DIGITS, _RISING = 6, 3, 0.9


class Entry(NamedTuple):
    title: Title
    page: int  # as printed; 0 in the front matter, and for the title of a group
    start: float  # in front of the column's page numbers, so that margins and columns do not matter
    level: int = 0  # 0 if the contents show none


def titles_group(blocks: Sequence[Block[Line]], at: int) -> bool:
    """Is the block over an entry a part of the contents too? Their own title is not, nor that of a list of figures."""
    if at < 0 or blocks[at].kind != "paragraph" or caption_of(blocks[at + 1].lines[0].text):
        return False
    is_first = not at or (
        blocks[at - 1].kind != "contents" and title_key(blocks[at - 1].lines[0].text) not in PREFATORY
    )
    return (not is_first or blocks[at].lines[0].number is not None) and title_key(
        blocks[at].lines[0].text
    ) not in PREFATORY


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
    upper, lower = entry.title, other.title
    if (place := by_number(upper, lower)) is not None and (place != ALIKE or upper.kind == lower.kind):
        return place == ABOVE
    if upper.number and lower.number and lower.number.follows(upper.number) and by_style(upper, lower) == ALIKE:
        return False
    shift = (other.start - entry.start) / lower.style.size
    return shift > 0 if abs(shift) > _INDENTED else by_page(upper, lower) == ABOVE


def with_unread_entries(titles: list[Title]) -> list[Title]:
    """Contents in large type with no leaders look like headings, but these too end in rising page numbers."""
    ends = {
        at: each.text[each.number.length if each.number else 0 :].rpartition(" ")
        for at, each in enumerate(titles)
        if each.text[-1].isdigit()
    }
    pages = {
        at: int(page)
        for at, (words, _, page) in ends.items()
        if words and page.isdecimal() and len(page) <= _PAGE_DIGITS
    }
    rises = sum([a <= b for a, b in pairwise(pages.values())])
    if len({ends[at][0] for at in pages}) < _FEWEST_ENTRIES or rises < _RISING * (len(pages) - 1):
        return titles
    first, last = min(pages), max(pages)
    return [
        each.with_sign(Heading.IN_CONTENTS)._replace(may_be_named=False) if first <= at <= last else each
        for at, each in enumerate(titles)
    ]
