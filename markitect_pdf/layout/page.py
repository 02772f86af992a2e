"""One page's body to drafts in reading order, before the decisions that need other pages."""

from typing import NamedTuple

from ..model.content import Drawing, Tag
from ..model.limits import Budget
from .blocks import contents
from .blocks.captions import mark_captions
from .blocks.code import listings
from .blocks.lists import nested
from .blocks.paragraphs import Pitches, paragraphs, usual_pitches
from .blocks.titles import join_titles, part_run_in_titles
from .body import Body
from .clues import Clues
from .draft import Draft
from .order.columns import regions
from .tables import Table, TableFinder
from .text.directions import Direction
from .text.frames import Frame
from .text.lines import Line
from .text.phrases import Phrase, by_y, make_rows

_Part = list[Line] | Draft  # lines that are yet to be grouped, or a finished table or figure


class Setting(NamedTuple):
    """What the layout of a page draws on."""

    body: Body
    drawing: Drawing
    tags: dict[int, Tag]
    bookmarks: dict[str, int]  # the keys of the titles that point to this page, with their levels
    budget: Budget
    clues: Clues | None


def draft_direction(direction: Direction, others: list[Direction], setting: Setting) -> list[Draft]:
    """A ruled table takes the sideways text in its cells out of `others`."""
    frame = direction.frame
    parts = _parts(direction, others, setting)
    pitches = usual_pitches([line for part in parts if isinstance(part, list) for line in part])
    drafts: list[Draft] = []
    for part in parts:
        drafts += [part] if isinstance(part, Draft) else _text_drafts(part, frame, pitches, setting.body)
    mark_captions(drafts)
    return part_run_in_titles(join_titles(drafts, setting.body), setting.bookmarks)


def _parts(direction: Direction, others: list[Direction], setting: Setting) -> list[_Part]:
    (frame, phrases), budget = direction, setting.budget
    finder = TableFinder(frame, setting.drawing, setting.tags, budget)
    free, tables = finder.claim(phrases, list(others))
    floats = {table.stand_in(): _table_draft(table, frame) for table in tables}
    parts: list[_Part] = []
    for region in regions(sorted([*free, *floats], key=by_y) if floats else free, frame, budget, setting.clues):
        budget.spend(len(region))
        start = 0
        for end in [*(at for at, phrase in enumerate(region) if phrase in floats), len(region)] if floats else [None]:
            for found in finder.aligned(make_rows(budget.paced(region[start:end]))):
                if isinstance(found, Table):
                    parts.append(_table_draft(found, frame))
                else:
                    parts.append([Line(row, frame, setting.tags) for row in budget.paced(found, len(region))])
            if end is not None and end < len(region):
                parts.append(floats[region[end]])
                start = end + 1
    return parts


def _table_draft(table: Table, frame: Frame) -> Draft:
    ends: list[Phrase] = [min(table.phrases, key=by_y), max(table.phrases, key=by_y)]
    draft = Draft("table", "", [Line([phrase], frame, {}) for phrase in ends], frame)
    draft.table = table
    return draft


def _text_drafts(lines: list[Line], frame: Frame, pitches: Pitches, body: Body) -> list[Draft]:
    entries = contents.contents(lines)
    code = [] if body.mono or entries else listings(lines)
    drafts: list[Draft] = []
    start = 0
    for stretch in [*entries, *code, range(len(lines), len(lines))]:
        before, own, start = lines[start : stretch.start], lines[stretch.start : stretch.stop], stretch.stop
        drafts += [Draft("paragraph", reason, each, frame) for each, reason in paragraphs(before, pitches)]
        if own:
            drafts += _entries(own, frame) if entries else [Draft("code", "in a fixed-width font", own, frame)]
    return drafts


def _entries(lines: list[Line], frame: Frame) -> list[Draft]:
    drafts = [
        Draft("contents", "ends in a page number, in rising order", each, frame) for each in contents.entries(lines)
    ]
    indents: list[float] = []
    for draft in drafts:
        draft.level = nested(indents, draft.lines[0])
    return drafts
