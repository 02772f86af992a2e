"""Candidates from the author's tags."""

from collections.abc import Iterator
from math import inf

from ...model.content import BOXES, FIELD_VALUE, Run, Slot, Tag
from ..text.phrases import Phrase, by_y, make_rows
from ..text.splitting import phrase_of
from .header import has_header
from .readings import Reading
from .signs import with_signs_joined
from .table import GridCell, Lines, Table, box_of, is_note

_ANSWERS = *BOXES, "✓", "✗"
_OVERLAP = 0.2  # by which the text of neighbouring columns may overlap


def tagged_tables(phrases: list[Phrase], tags: dict[int, Tag]) -> Iterator[tuple[Table, list[Phrase]]]:
    """Each table with the phrases that it takes."""
    slots = {mark: tag.slot for mark, tag in tags.items() if tag.slot}
    tables: dict[int, dict[Slot, GridCell]] = {}
    wholes: dict[Phrase, Phrase] = {}  # of the parts
    for phrase in phrases:
        for slot, part in _parts(phrase, slots):
            cells, cell = tables.setdefault(slot.table, {}), GridCell(part)
            wholes[part] = phrase
            cell.row, cell.row_end = slot.row, slot.row + slot.rows
            cell.column, cell.column_end = slot.column, slot.column + slot.columns
            if cells.setdefault(slot, cell) is not cell:
                cells[slot].absorb(cell)
    for cells in tables.values():
        table = _table(list(cells.values()))
        if len(kept := _without_notes(rows := table.rows())) < len(rows):
            table = _table([cell for row in kept for cell in row])
        if has_header(kept, None):
            # The header goes on where a cell reaches down, or a heading spans columns that the next row names.
            table.header_rows = min(max([cell.row_end + cell.is_wide for cell in kept[0]]), table.height - 1)
        yield table, [wholes[part] for part in table.phrases]


def _table(cells: list[GridCell]) -> Table:
    return Table(cells, 0, box_of([phrase for cell in cells for phrase in cell.phrases]))


def _parts(phrase: Phrase, slots: dict[int, Slot]) -> list[tuple[Slot, Phrase]]:
    """A phrase may run through several cells. A run that has none goes with the run before it."""
    own = [slots[run.mark] for run in phrase.runs if run.mark in slots]
    if not own or own.count(slot := own[0]) == len(own):
        return [(own[0], phrase)] if own else []
    by_slot: dict[Slot, list[Run]] = {}
    for run in phrase.runs:
        slot = slots.get(run.mark, slot)
        by_slot.setdefault(slot, []).append(run)
    return [(slot, phrase_of(runs, phrase)) for slot, runs in by_slot.items()]


def _without_notes(rows: Lines) -> Lines:
    """Authors put the caption and the notes in rows of their own."""
    kept = [at for at, row in enumerate(rows) if not (len(row) == 1 and row[0].is_wide and is_note(row[0].text))]
    return rows[kept[0] : kept[-1] + 1] if kept else rows


def conflict(table: Table, inside: list[Phrase], em: float) -> Reading | None:
    """Where the tags disagree with the page. The table is then left to its geometry. `inside` are in its box."""
    boxes = [each for each in inside if each.runs[0].mark == FIELD_VALUE and each.text in _ANSWERS]
    if boxes and not set(table.phrases).issuperset(boxes):
        return Reading.UNTAGGED_BOXES
    lefts, rights = [inf] * table.width, [-inf] * table.width
    for cell in table.cells:
        first, last = cell.column, cell.column_end - 1
        for phrase in cell.phrases:
            if phrase.x0 < lefts[first]:
                lefts[first] = phrase.x0
            if phrase.x1 > rights[last]:
                rights[last] = phrase.x1
    if any(right > left + _OVERLAP * em for right, left in zip(rights, lefts[1:], strict=False)):
        return Reading.UNTAGGED_BLANKS
    signs = {cell.phrases[0] for cell in table.cells if len(cell.text) == 1 and not cell.text.isalnum()}
    rows = with_signs_joined(make_rows(sorted(table.phrases, key=by_y))) if signs else []
    return Reading.TAGGED_SIGNS if signs.difference(*rows) else None
