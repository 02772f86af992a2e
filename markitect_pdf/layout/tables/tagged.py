"""Tables that the author's tags describe."""

from collections.abc import Iterator
from math import inf

from ...model.content import Run, Slot, Tag
from ..text.phrases import Phrase, by_y, make_rows
from ..text.splitting import phrase_of
from .alignment import glued
from .table import Area, Table


def tagged_tables(phrases: list[Phrase], tags: dict[int, Tag]) -> Iterator[tuple[Table, list[Phrase]]]:
    """Each table with the phrases that it takes. One whose tags the page belies is left to geometry."""
    tables: dict[int, tuple[dict[Slot, list[Phrase]], list[Phrase]]] = {}
    for phrase in phrases:
        slots = [tag.slot if (tag := tags.get(run.mark)) else None for run in phrase.runs]
        slot = next(filter(None, slots), None)
        if slot is None:
            continue
        cells, taken = tables.setdefault(slot.table, ({}, []))
        by_slot: dict[Slot, list[Run]] = {}
        for run, own in zip(phrase.runs, slots, strict=True):
            slot = own if own and own.table == slot.table else slot
            by_slot.setdefault(slot, []).append(run)
        taken.append(phrase)
        for slot, runs in by_slot.items():
            cells.setdefault(slot, []).append(phrase_of(runs, phrase) if len(by_slot) > 1 else phrase)
    for cells, taken in tables.values():
        table = Table(
            [Area(s.row, s.row + s.rows, s.column, s.column + s.columns, each) for s, each in cells.items()], []
        )
        if _columns_hold(table) and not _has_loose_signs(table):
            table.edges = sorted({area.column: area.phrases[0].x0 for area in table.areas}.values())[1:]
            yield table, taken


def _columns_hold(table: Table) -> bool:
    """Writers leave empty cells out of the tags, which moves the rest of the row. The page then shows it."""
    lefts, rights = [inf] * table.width, [-inf] * table.width
    for area in table.areas:
        lefts[area.column] = min(lefts[area.column], *(phrase.x0 for phrase in area.phrases))
        rights[area.column_end - 1] = max(rights[area.column_end - 1], *(phrase.x1 for phrase in area.phrases))
    return all(right < left + 2 for right, left in zip(rights, lefts[1:], strict=False))


def _has_loose_signs(table: Table) -> bool:
    """Does it keep `$` or `)` in cells of their own?"""
    if not any(len(area.text) == 1 and not area.text.isalnum() for area in table.areas):
        return False
    return any(len(glued(row)) < len(row) for row in make_rows(sorted(table.phrases, key=by_y)))
