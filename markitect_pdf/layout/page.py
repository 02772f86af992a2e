"""One page's body to drafts in reading order, before the decisions that need other pages."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from ..model.clues import Clue, Clues
from ..model.content import PageContent, Tag
from ..model.limits import Budget
from .blocks import contents
from .blocks.captions import mark_captions
from .blocks.code import listings
from .blocks.lists import nested
from .blocks.paragraphs import Pitches, paragraphs, usual_pitches
from .blocks.titles import join_titles
from .body import Body
from .draft import Draft
from .figures.finder import find_figures
from .floats import Floats, in_frame, table_draft
from .regions.columns import regions
from .regions.groups import side_by_side
from .tables import Table, TableFinder
from .text.directions import Direction
from .text.frames import Frame
from .text.lines import Line
from .text.phrases import Phrase, make_rows

_CROWD = 2000  # phrases in a region: more are a map's labels, and no groups
Item = TypeVar("Item")
_Part = list[Line] | Draft  # lines that are yet to be grouped, or a finished table or figure


class Setting(NamedTuple):
    """What the layout of a page draws on."""

    body: Body
    content: PageContent
    tags: dict[int, Tag]
    budget: Budget
    clues: Clues | None
    has_figures: bool = True  # they are sought once, with the text of the main direction


def draft_direction(direction: Direction, others: list[Direction], setting: Setting) -> list[Draft]:
    """Tables and figures take the sideways text in them out of `others`."""
    frame = direction.frame
    parts = _parts(direction, others, setting)
    pitches = usual_pitches([line for part in parts if isinstance(part, list) for line in part])
    drafts: list[Draft] = []
    for part in parts:
        drafts += [part] if isinstance(part, Draft) else _text_drafts(part, frame, pitches, setting.body)
    mark_captions(drafts, setting.body)
    return join_titles(drafts, setting.body)


def _parts(direction: Direction, others: list[Direction], setting: Setting) -> list[_Part]:
    (frame, phrases), content, budget = direction, setting.content, setting.budget
    finder = TableFinder(frame, content.drawing, setting.tags, budget)
    free, tables = finder.claim(phrases, list(others))
    floats = Floats(frame)
    for table in tables:
        floats.add_table(table)
    free = floats.add_formulas(free)
    if setting.has_figures and not frame.angle % 90 and any(content.drawing):
        boxes = [table.box for table in tables]
        figures = find_figures(free, in_frame(content, frame), frame, boxes, setting.body, budget, setting.clues)
        free = floats.add_figures(figures, free, others, setting.body.size)
    parts: list[_Part] = []
    for region in regions(floats.among(free), frame, budget, setting.clues):
        budget.spend(len(region))
        for found in floats.parted(region):
            parts += [found] if isinstance(found, Draft) else _text_parts(found, finder, frame, setting)
    if setting.clues is not None:
        setting.clues.extend(Clue("rejected", box, reason) for box, reason in finder.rejected)
    return parts


def _parted(items: list[Item], stretches: list[range]) -> Iterator[tuple[list[Item], bool]]:
    """The items in order, in parts, each with whether it is one of the stretches."""
    start = 0
    for stretch in stretches:
        yield from ((items[start : stretch.start], False), (items[stretch.start : stretch.stop], True))
        start = stretch.stop
    yield items[start:], False


def _text_parts(phrases: list[Phrase], finder: TableFinder, frame: Frame, setting: Setting) -> Iterator[_Part]:
    """Readings are tried from the most certain: contents with leaders, tables, other contents, groups, plain lines."""

    def lines(rows: list[list[Phrase]]) -> list[Line]:
        return [Line(row, frame, setting.tags) for row in setting.budget.paced(rows, len(phrases))]

    def untabled(rows: list[list[Phrase]]) -> Iterator[_Part]:
        for part, is_contents in _parted(rows, contents.contents(rows, pages, with_leaders=False)):
            if is_contents:
                yield from _entries(lines(part), frame)
            else:
                yield from map(lines, side_by_side(part, frame.right_to_left) if len(phrases) < _CROWD else [part])

    every = make_rows(setting.budget.paced(phrases))
    pages = contents.page_numbers(every)
    for rows, is_contents in _parted(every, contents.contents(every, pages, with_leaders=True)):
        for found in [rows] if is_contents else finder.aligned(rows):
            yield from [table_draft(found, frame)] if isinstance(found, Table) else untabled(found)


def _text_drafts(lines: list[Line], frame: Frame, pitches: Pitches, body: Body) -> Iterator[Draft]:
    for part, is_code in _parted(lines, [] if body.mono else listings(lines, body)):
        if is_code:
            yield Draft("code", "in a fixed-width font", part, frame)
        else:
            yield from (Draft("paragraph", reason, each, frame) for each, reason in paragraphs(part, pitches, body))


def _entries(lines: list[Line], frame: Frame) -> list[Draft]:
    drafts = [
        Draft("contents", "ends in a page number, in rising order", each, frame) for each in contents.entries(lines)
    ]
    indents: list[float] = []
    for draft in drafts:
        draft.level = nested(indents, draft.lines[0])
    return drafts
