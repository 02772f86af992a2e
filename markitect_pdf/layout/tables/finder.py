"""Claim the phrases of a page that form tables."""

from functools import cached_property

from ...model.content import Drawing, Run, Tag
from ...model.geometry import Box, contains
from ...model.limits import Budget
from ..text.frames import Frame
from ..text.phrases import Phrase, by_y
from . import aligned, rules
from .ruled import ruled_areas
from .rules import Rule
from .table import Table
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
        tables: list[Table] = []
        taken: set[Phrase] = set()
        if any(tag.slot for tag in self._tags.values()):
            from .tagged import tagged_tables

            for tagged, inside in tagged_tables(phrases, self._tags):
                if self._is_table(tagged, True):
                    tables.append(tagged)
                    taken.update(inside)
        for box, upright, inside in ruled_areas(phrases, *self._lines):
            inside = [phrase for phrase in inside if phrase not in taken]
            if table := self._ruled(inside, box, upright, others):
                tables.append(table)
                taken.update(inside)
        return [phrase for phrase in phrases if phrase not in taken] if taken else phrases, tables

    def _built(self, phrases: list[Phrase], level: list[Rule], upright: list[Rule]) -> Table | None:
        from .grid import build

        self._budget.spend(8 * len(phrases))
        table = build(phrases, level, upright)
        return table if table and self._is_table(table, bool(upright)) else None

    def _ruled(
        self, inside: list[Phrase], box: Box, upright: list[Rule], others: list[tuple[Frame, list[Phrase]]]
    ) -> Table | None:
        self._budget.spend(8 * sum(len(source) for _, source in others))
        if len(inside) < 3:
            return None
        sideways = {
            self._upright(frame, each): (each, source)
            for frame, source in others
            for each in source
            if contains(box, self._frame.from_page(frame.to_page(each.box)), 2)
        }
        level = rules.between(self._level, box[1] - 2, box[3] + 2)
        table = self._built(sorted([*inside, *sideways], key=by_y), level, upright)
        for each, source in sideways.values() if table else ():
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
                if table := self._built(phrases, rules.between(self._level, phrases[0].top, phrases[-1].y), []):
                    parts += [rows[done:start], table] if start > done else [table]
                    done = end
        return [*parts, rows[done:]] if done < len(rows) else parts
