"""One page's text to blocks in reading order, before the decisions that need other pages."""

from typing import NamedTuple

from ..model.blocks import Block
from ..model.content import Drawing, Tag
from ..model.limits import Budget
from .blocks import headings
from .blocks.code import listing_lines, listings
from .blocks.headings import Body
from .blocks.lists import mark_lists, without_start
from .blocks.paragraphs import Row, paragraphs, usual_pitches
from .draft import Draft
from .order.columns import regions
from .order.flow import notes_last, rejoined
from .tables import Table, TableFinder
from .text.frames import Frame
from .text.hyphens import Spellings, flowing
from .text.phrases import Phrase, by_y, make_rows


class Setting(NamedTuple):
    """What the layout of a page draws on."""

    body: Body
    drawing: Drawing
    tags: dict[int, Tag]
    bookmarks: dict[str, int]  # the folded titles that point to this page, with their levels
    budget: Budget


def draft_page(directions: list[tuple[Frame, list[Phrase]]], setting: Setting) -> list[Draft]:
    drafts: list[Draft] = []
    for at, (frame, phrases) in enumerate(directions):
        finder = TableFinder(frame, setting.drawing, setting.tags, setting.budget)
        free, tables = finder.claim(phrases, directions[1:] if not at else [])
        stand_ins = {table.stand_in(): table for table in tables}
        parts: list[list[Row] | Table] = []
        for region in regions(sorted([*free, *stand_ins], key=by_y) if tables else free, frame, setting.budget):
            setting.budget.spend(len(region))
            for part in _around_tables(region, stand_ins, finder, setting.budget):
                parts.append(
                    part
                    if isinstance(part, Table)
                    else [Row(row, frame, setting.tags) for row in setting.budget.paced(part, len(region))]
                )
        pitches = usual_pitches([row for part in parts if isinstance(part, list) for row in part])
        own: list[Draft] = []
        for found in parts:
            own += (
                [Draft("table", [], frame, found)]
                if isinstance(found, Table)
                else _text_drafts(found, frame, pitches, setting.body)
            )
        if not at:
            _mark_headings(own, setting)
        drafts += rejoined(notes_last(mark_lists(own), setting.body))
    return drafts


def _around_tables(
    region: list[Phrase], stand_ins: dict[Phrase, Table], finder: TableFinder, budget: Budget
) -> list[list[list[Phrase]] | Table]:
    parts: list[list[list[Phrase]] | Table] = []
    start = 0
    for at in [at for at, phrase in enumerate(region) if phrase in stand_ins] if stand_ins else []:
        parts += *finder.aligned(make_rows(region[start:at])), stand_ins[region[at]]
        start = at + 1
    return parts + finder.aligned(make_rows(budget.paced(region[start:])))


def _text_drafts(rows: list[Row], frame: Frame, pitches: dict[int, float], body: Body) -> list[Draft]:
    drafts: list[Draft] = []
    start = 0
    for first, end in () if body.mono else listings(rows):
        drafts += [Draft("paragraph", each, frame) for each in paragraphs(rows[start:first], pitches)]
        drafts.append(Draft("code", rows[first:end], frame))
        start = end
    return drafts + [Draft("paragraph", each, frame) for each in paragraphs(rows[start:], pitches)]


def _mark_headings(drafts: list[Draft], setting: Setting) -> None:
    for at, draft in enumerate(setting.budget.paced(drafts)):
        rows = draft.rows
        if (
            draft.kind != "paragraph"
            or headings.looks_like_body(rows, setting.body)
            or not headings.could_be_heading(rows)
        ):
            continue
        draft.level = headings.tagged_level(rows)
        if not draft.level and setting.bookmarks:
            draft.level = -setting.bookmarks.get(headings.folded(headings.text_of(rows)), 0)
        above = drafts[at - 1].rows[-1] if at and drafts[at - 1].rows else None
        below = next((each.rows[0] for each in drafts[at + 1 : at + 3] if each.rows), None)
        role = rows[0].tag.role if rows[0].tag else ""
        if (
            draft.level
            or role == "H"
            or (role in ("", "P", "LI") and headings.is_heading(rows, above, below, setting.body))
        ):
            draft.kind = "heading"


def finished(draft: Draft, spellings: Spellings) -> Block:
    if draft.table:
        return draft.table.block(draft.frame, spellings)
    if draft.kind == "code":
        return Block("code", listing_lines(draft))
    lines, marker = [row.line for row in draft.rows], ""
    if draft.kind == "list_item" and (found := draft.rows[0].marker):
        lines[0], marker = without_start(lines[0], found.end()), found[0].strip()
    return Block(draft.kind, flowing(lines, spellings), draft.level, marker)
