"""Claim the phrases of a page that form tables."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from math import inf

from ...model.content import Drawing, Run, Slot, Tag
from ...model.geometry import Box, contains
from ...model.limits import Budget
from .. import cues
from ..lines import Frame
from ..phrases import Phrase, by_y, make_rows
from ..splitting import phrase_of
from . import aligned, rules
from .alignment import glued
from .grid import build
from .rules import Rule
from .table import Area, Table
from .validator import by_top, is_chart, is_table

_MOST_PHRASES = 10_000  # on a page; more are a map's labels


class TableFinder:
    def __init__(self, frame: Frame, drawing: Drawing, tags: dict[int, Tag], budget: Budget) -> None:
        self._frame = frame
        self._drawing = drawing
        self._tags = tags
        self._budget = budget
        self._crowded = False

    def _turned(self, boxes: list[Box]) -> list[Box]:
        return list(map(self._frame.from_page, boxes)) if self._frame.angle else boxes

    @cached_property
    def _lines(self) -> tuple[list[Rule], list[Rule]]:
        return rules.lines_of(self._turned(self._drawing.rules))

    @cached_property
    def _level(self) -> list[Rule]:
        """Level rules, and the edges of shading."""
        shaded = rules.lines_of(self._turned(rules.shading_edges(self._drawing.fills)))[0]
        return rules.merged(self._lines[0] + shaded)

    def _is_table(self, table: Table, ruled: bool) -> bool:
        if not is_table(table, ruled):
            return False
        self._budget.spend((len(self._drawing.figures) + len(self._drawing.fills)) >> 2)
        return not is_chart(table, ruled, *self._shapes)

    @cached_property
    def _shapes(self) -> tuple[list[Box], list[Box]]:
        """Figures and fills, each sorted by their tops."""
        figures, fills = self._drawing.figures, [box for box, _ in self._drawing.fills]
        return sorted(self._turned(figures), key=by_top), sorted(self._turned(fills), key=by_top)

    def claim(
        self, phrases: list[Phrase], others: list[tuple[Frame, list[Phrase]]]
    ) -> tuple[list[Phrase], list[Table]]:
        """The phrases that are left, and the tagged and ruled tables. Sideways text in one is taken from `others`."""
        self._crowded = len(phrases) > _MOST_PHRASES
        if self._crowded or len(phrases) < 3:
            return phrases, []
        phrases, tables = self._tagged(phrases) if self._tags else (phrases, [])
        grids = [(_box_of(level, upright), level, upright) for level, upright in rules.grids(*self._lines)]
        grids.sort(key=lambda grid: grid[0][0] - grid[0][2])
        taken: set[Phrase] = set()
        for box, level, upright in grids:
            is_frame = not any(box[0] + 4 < rule.at < box[2] - 4 for rule in upright)
            is_diagram = max(rule.end - rule.start for rule in level) < 0.8 * (box[2] - box[0])  # boxes joined by lines
            if not is_frame and not is_diagram:
                inside = _without_notes(_within(phrases, box), upright, box) + _open_header(phrases, upright, box)
                inside = [phrase for phrase in inside if phrase not in taken]
                if table := self._ruled(inside, box, upright, others):
                    tables.append(table)
                    taken.update(inside)
        return [phrase for phrase in phrases if phrase not in taken] if taken else phrases, tables

    def _ruled(
        self, inside: list[Phrase], box: Box, upright: list[Rule], others: list[tuple[Frame, list[Phrase]]]
    ) -> Table | None:
        self._budget.spend(8 * (len(inside) + sum(len(source) for _, source in others)))
        if len(inside) < 3:
            return None
        sideways = {
            self._upright(frame, each): (each, source)
            for frame, source in others
            for each in source
            if contains(box, self._frame.from_page(frame.to_page(each.box)), 2)
        }
        level = rules.between(self._level, box[1] - 2, box[3] + 2)
        table = build(sorted([*inside, *sideways], key=by_y), level, upright)
        if table is None or not self._is_table(table, True):
            return None
        for each, source in sideways.values():
            source.remove(each)
        return table

    def _upright(self, frame: Frame, phrase: Phrase) -> Phrase:
        """Sideways text as a level phrase in the middle of its box."""
        x0, y0, x1, y1 = self._frame.from_page(frame.to_page(phrase.box))
        run = Run(frame.compose([phrase]).text + " ", x0, x1, (y0 + y1) / 2, phrase.size, phrase.runs[0].style)
        return Phrase(run, phrase.order)

    def aligned(self, rows: aligned.Rows) -> list[aligned.Rows | Table]:
        """A region's rows, with those that form a borderless or partly ruled table taken together."""
        parts: list[aligned.Rows | Table] = []
        done = 0
        if not self._crowded and sum(map(len, rows)) > len(rows) + 1:
            for header, body, end in aligned.stretches(rows, self._level):
                start = min(max(header, done), body)
                phrases = sorted([phrase for row in rows[start:end] for phrase in row], key=by_y)
                self._budget.spend(8 * len(phrases))
                table = build(phrases, rules.between(self._level, phrases[0].top, phrases[-1].y), [])
                if table and self._is_table(table, False):
                    parts += [rows[done:start], table] if start > done else [table]
                    done = end
        return [*parts, rows[done:]] if done < len(rows) else parts

    def _tagged(self, phrases: list[Phrase]) -> tuple[list[Phrase], list[Table]]:
        cells: dict[int, dict[Slot, list[Phrase]]] = {}
        members: dict[int, set[Phrase]] = {}
        for phrase in phrases:
            by_slot: dict[Slot, list[Run]] = {}
            slot = next((tag.slot for run in phrase.runs if (tag := self._tags.get(run.mark)) and tag.slot), None)
            if slot is None:
                continue
            table = slot.table
            for run in phrase.runs:
                if (tag := self._tags.get(run.mark)) and tag.slot and tag.slot.table == table:
                    slot = tag.slot
                by_slot.setdefault(slot, []).append(run)
            members.setdefault(table, set()).add(phrase)
            for slot, runs in by_slot.items():
                cells.setdefault(table, {}).setdefault(slot, []).append(phrase_of(runs, phrase))
        tables = []
        for number, slots in cells.items():
            found = Table(
                [Area(s.row, s.row + s.rows, s.column, s.column + s.columns, each) for s, each in slots.items()], []
            )
            # Tables that only arrange a page, or keep signs in cells of their own, are better read from geometry.
            if self._is_table(found, True) and _columns_hold(found) and not _has_loose_signs(found):
                found.edges = sorted({area.column: area.phrases[0].x0 for area in found.areas}.values())[1:]
                tables.append(found)
                phrases = [phrase for phrase in phrases if phrase not in members[number]]
        return phrases, tables


def _columns_hold(table: Table) -> bool:
    """Writers leave empty cells out of the tags, which moves the rest of the row. The page then shows it."""
    lefts, rights = [inf] * table.width, [-inf] * table.width
    for area in table.areas:
        lefts[area.column] = min(lefts[area.column], *(phrase.x0 for phrase in area.phrases))
        rights[area.column_end - 1] = max(rights[area.column_end - 1], *(phrase.x1 for phrase in area.phrases))
    return all(right < left + 2 for right, left in zip(rights, lefts[1:], strict=False))


def _has_loose_signs(table: Table) -> bool:
    rows = make_rows(sorted(table.phrases, key=by_y))
    return sum(len(row) - len(glued(row)) for row in rows) > 0 and any(
        len(area.text) == 1 and not area.text.isalnum() for area in table.areas
    )


def _box_of(level: list[Rule], upright: list[Rule]) -> Box:
    xs = [x for rule in level for x in rule[1:]] + [rule.at for rule in upright]
    ys = [y for rule in upright for y in rule[1:]] + [rule.at for rule in level]
    return min(xs), min(ys), max(xs), max(ys)


def _within(phrases: list[Phrase], box: Box) -> list[Phrase]:
    level = phrases[bisect_left(phrases, box[1] + 2, key=by_y) : bisect_right(phrases, box[3] + 1, key=by_y)]
    return [phrase for phrase in level if box[0] < (phrase.x0 + phrase.x1) / 2 < box[2]]


def _without_notes(phrases: list[Phrase], upright: list[Rule], box: Box) -> list[Phrase]:
    """A frame often holds the caption and the notes as well, above and below the inner rules."""
    inner = [rule for rule in upright if box[0] + 4 < rule.at < box[2] - 4]
    top, bottom = min(rule.start for rule in inner), max(rule.end for rule in inner)
    above, below = [p for p in phrases if p.y < top], [p for p in phrases if p.top > bottom]
    notes = set()
    for part in (above, below):
        if part and (
            cues.CAPTION.match(make_rows(part)[0][0].text)
            or (len(make_rows(part)) == len(part) and sum(len(p.text) for p in part) > 100)
        ):
            notes.update(part)
    return [phrase for phrase in phrases if phrase not in notes]


def _open_header(phrases: list[Phrase], upright: list[Rule], box: Box) -> list[Phrase]:
    """A row just above the top rule with a phrase over nearly every column."""
    above = make_rows(_within(phrases, (box[0], box[1] - 30, box[2], box[1] - 1)))
    row = above[-1] if above else []
    walls = sorted({round(rule.at) for rule in upright if box[0] + 4 < rule.at < box[2] - 4})
    columns = {bisect_left(walls, p.x0) for p in row if bisect_left(walls, p.x0) == bisect_left(walls, p.x1)}
    fits = len(row) == len(columns) >= max(2, len(walls)) and box[1] - row[0].y < 1.5 * row[0].size
    return row if fits and not cues.CAPTION.match(row[0].text) else []
