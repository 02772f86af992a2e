"""Regions to blocks in reading order. Headings, list items and notes are still paragraphs."""

from collections.abc import Iterator
from typing import TypeVar

from ...model.blocks import Block
from ...model.clues import Clues
from ...model.content import Tag, TextStyle
from ...model.limits import Budget
from ..floats import Anchor, table_block
from ..regions.groups import side_by_side
from ..regions.labels import label_by_label
from ..regions.side_headings import sections
from ..tables import Table, TableFinder
from ..text.frames import Frame
from ..text.lines import Line
from ..text.phrases import Phrase, make_rows
from . import contents
from .captions import with_caption_roles
from .code import as_code, listings
from .elements import forget_line_tags, with_whole_elements
from .markers import learn_bullets
from .paragraphs import paragraphs, usual_pitches
from .titles import join_titles

_CROWD = 2000  # phrases in a region: more are a map's labels, and no groups

Item = TypeVar("Item")
Part = list[Line] | Block[Line]  # lines that are yet to be grouped, or what is a block already


def parts_of(
    regions: list[list[Phrase]],
    tables: TableFinder,
    frame: Frame,
    tags: dict[int, Tag],
    budget: Budget,
    clues: Clues | None,
) -> list[Part]:
    parts: list[Part] = []
    for region in regions:
        budget.spend(len(region))
        start = 0
        for at, anchor in enumerate(region):
            if type(anchor) is Anchor and anchor.block:
                parts += _text_parts(region[start:at], tables, frame, tags, budget, clues)
                parts.append(anchor.block)
                start = at + 1
        parts += _text_parts(region[start:], tables, frame, tags, budget, clues)
    return parts


def _text_parts(
    phrases: list[Phrase], tables: TableFinder, frame: Frame, tags: dict[int, Tag], budget: Budget, clues: Clues | None
) -> Iterator[Part]:
    """Readings are tried from the most certain: contents with leaders, tables, other contents, groups, plain lines."""

    def lines(rows: list[list[Phrase]]) -> list[Line]:
        return [Line(row, frame, tags) for row in budget.paced(rows, len(phrases))]

    def untabled(rows: list[list[Phrase]]) -> Iterator[Part]:
        for part, is_contents in _parted(rows, contents.contents(rows, pages, with_leaders=False)):
            if is_contents:
                yield from contents.entries(lines(part))
            elif len(phrases) >= _CROWD or len(phrases) == len(every):
                yield lines(part)
            else:
                for group in side_by_side(part, frame, clues):
                    yield from map(lines, label_by_label(group, frame, budget))

    every = make_rows(budget.paced([each for each in phrases if type(each) is not Anchor]))
    pages = contents.page_numbers(every)
    for rows, is_contents in _parted(every, contents.contents(every, pages, with_leaders=True)):
        for section in [rows] if is_contents else sections(rows, frame, tags):
            for found in [section] if is_contents else tables.aligned(section):
                yield from [table_block(found, frame)] if isinstance(found, Table) else untabled(found)


def _parted(items: list[Item], stretches: list[range]) -> Iterator[tuple[list[Item], bool]]:
    """The items in order, in parts that are not empty, each with whether it is one of the stretches."""
    start = 0
    for stretch in stretches:
        if start < stretch.start:
            yield items[start : stretch.start], False
        yield items[stretch.start : stretch.stop], True
        start = stretch.stop
    if start < len(items):
        yield items[start:], False


def grouped(parts: list[Part], body: TextStyle) -> list[Block[Line]]:
    every = [line for part in parts if isinstance(part, list) for line in part]
    pitches = usual_pitches(every)
    forget_line_tags(every)
    learn_bullets(every)
    blocks: list[Block[Line]] = []
    for part in parts:
        if not isinstance(part, list):
            blocks.append(part)
            continue
        for lines, is_code in _parted(part, [] if body.mono else listings(part, body)):
            if is_code:
                blocks.append(as_code(lines))
            else:
                blocks += paragraphs(lines, pitches, body)
    return join_titles(with_caption_roles(with_whole_elements(blocks), body), body)
