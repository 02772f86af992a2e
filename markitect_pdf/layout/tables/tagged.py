"""Candidates from the author's tags."""

from collections.abc import Iterator
from math import inf

from ...model.content import BOXES, FIELD_VALUE, Run, Slot, Tag
from ..text.phrases import Phrase, by_y, make_rows
from ..text.splitting import phrase_of
from .candidate import is_note, within
from .header import why_no_header
from .signs import with_signs_joined
from .table import Area, Lines, Table

_ANSWERS = *BOXES, "✓", "✗"
_OVERLAP = 2  # points by which the text of neighbouring columns may overlap


def tagged_tables(phrases: list[Phrase], tags: dict[int, Tag]) -> Iterator[tuple[Table, list[Phrase]]]:
    """Each table with the phrases that it takes."""
    tables: dict[int, dict[Slot, tuple[Area, list[Phrase]]]] = {}
    for phrase in phrases:
        for slot, part in _parts(phrase, tags):
            cells, area = tables.setdefault(slot.table, {}), Area(part, slot.column, slot.column + slot.columns)
            area.row, area.row_end = slot.row, slot.row + slot.rows
            if slot in cells:
                cells[slot][0].absorb(area)
                cells[slot][1].append(phrase)
            else:
                cells[slot] = area, [phrase]
    for cells in tables.values():
        rows = _without_notes(Table([area for area, _ in cells.values()], [], 0).rows())
        areas = [area for row in rows for area in row]
        table = Table(areas, [], _header_end(rows))
        table.edges = sorted({area.column: area.x0 for area in table.areas}.values())[1:]
        kept = set(areas)
        yield table, [phrase for area, whole in cells.values() if area in kept for phrase in whole]


def _parts(phrase: Phrase, tags: dict[int, Tag]) -> list[tuple[Slot, Phrase]]:
    """A phrase may run through several cells. A run that has none goes with the run before it."""
    slots = [tag.slot if (tag := tags.get(run.mark)) else None for run in phrase.runs]
    slot = next(filter(None, slots), None)
    if slot is None:
        return []
    by_slot: dict[Slot, list[Run]] = {}
    for run, own in zip(phrase.runs, slots, strict=True):
        slot = own or slot
        by_slot.setdefault(slot, []).append(run)
    return [(slot, phrase_of(runs, phrase) if len(by_slot) > 1 else phrase) for slot, runs in by_slot.items()]


def _without_notes(rows: Lines) -> Lines:
    """Authors put the caption and the notes in rows of their own."""
    kept = [at for at, row in enumerate(rows) if not (len(row) == 1 and row[0].is_wide and is_note(row[0].text))]
    return rows[kept[0] : kept[-1] + 1] if kept else rows


def _header_end(rows: Lines) -> int:
    """The header goes on where a cell reaches down, or a heading spans columns that the next row names."""
    if why_no_header(rows, None):
        return 0
    end = max([area.row_end + area.is_wide for area in rows[0]])
    return min(end, rows[-1][0].row)


def why_belied(table: Table, phrases: list[Phrase]) -> str | None:
    """Why the tags cannot be trusted. The table is then left to its geometry."""
    boxes = [each for each in within(phrases, table.box) if each.runs[0].mark == FIELD_VALUE and each.text in _ANSWERS]
    if not set(table.phrases).issuperset(boxes):
        return "its tags leave out its check boxes"
    lefts, rights = [inf] * table.width, [-inf] * table.width
    for area in table.areas:
        first, last = area.column, area.column_end - 1
        for phrase in area.phrases:
            lefts[first], rights[last] = min(lefts[first], phrase.x0), max(rights[last], phrase.x1)
    if any(right > left + _OVERLAP for right, left in zip(rights, lefts[1:], strict=False)):
        return "its tags leave out empty cells, which moves the rest of their rows"
    signs = {area.phrases[0] for area in table.areas if len(area.text) == 1 and not area.text.isalnum()}
    rows = with_signs_joined(make_rows(sorted(table.phrases, key=by_y))) if signs else []
    return "its tags keep signs in cells of their own" if signs.difference(*rows) else None
