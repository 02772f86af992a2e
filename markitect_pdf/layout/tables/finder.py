"""Claim the phrases of a page that form tables."""

from functools import cached_property

from ...model.content import Drawing, Run, Tag
from ...model.geometry import Box, contains
from ...model.limits import Budget
from ..text.frames import Frame
from ..text.phrases import Phrase, by_y, make_rows
from . import rules
from .candidate import Candidate, Evidence, Rows, within, without_notes
from .lattices import lattices
from .rules import Rule
from .stacks import stacks
from .table import Table
from .unruled import stretches

_MOST_PHRASES = 100_000  # on a page: a sheet of A0 in small print has half as many cells
_STEPS = 8  # of the budget, for each phrase of a candidate
_SLACK = 2  # points

Directions = list[tuple[Frame, list[Phrase]]]


class TableFinder:
    def __init__(self, frame: Frame, drawing: Drawing, tags: dict[int, Tag], budget: Budget) -> None:
        self.rejected: list[tuple[Box, str]] = []  # the candidates that were turned down, in page space, and why
        self._frame = frame
        self._drawing = drawing
        self._tags = tags
        self._budget = budget
        self._phrases: list[Phrase] = []

    def _turned(self, boxes: list[Box]) -> list[Box]:
        return list(map(self._frame.from_page, boxes)) if self._frame.angle else boxes

    @cached_property
    def _lines(self) -> tuple[list[Rule], list[Rule]]:
        return rules.lines_of(self._turned(self._drawing.rules))

    @cached_property
    def _horizontal(self) -> list[Rule]:
        """Horizontal rules, and the edges of shading."""
        shaded = rules.lines_of(self._turned(rules.shading_edges(self._drawing.fills)))[0]
        return rules.merged(self._lines[0] + shaded)

    @cached_property
    def _shapes(self) -> tuple[list[Box], list[Box]]:
        """Curves and fills, each sorted by their tops."""
        curves, fills = self._drawing.figures, [box for box, _ in self._drawing.fills]
        return sorted(self._turned(curves), key=lambda box: box[1]), sorted(self._turned(fills), key=lambda box: box[1])

    def claim(self, phrases: list[Phrase], others: Directions) -> tuple[list[Phrase], list[Table]]:
        """The phrases that are left, and the tagged and ruled tables. Sideways text in one is taken from `others`."""
        self._phrases = phrases
        if len(phrases) > _MOST_PHRASES:
            return phrases, []
        tables: list[Table] = []
        taken: set[Phrase] = set()
        if any(tag.slot for tag in self._tags.values()):
            from .tagged import tagged_tables, why_belied

            for tagged, inside in tagged_tables(phrases, self._tags):
                if self._accepts(tagged, Evidence.TAGS, inside, why_belied(tagged, phrases)):
                    tables.append(tagged)
                    taken.update(inside)
        for candidate in self._ruled_candidates(phrases):
            if taken.isdisjoint(candidate.phrases) and candidate.phrases:
                inside = without_notes(candidate.phrases, candidate.vertical)
                if table := self._ruled(candidate, inside, others):
                    tables.append(table)
                    taken.update(inside)
        return [phrase for phrase in phrases if phrase not in taken] if taken else phrases, tables

    def _ruled_candidates(self, phrases: list[Phrase]) -> list[Candidate]:
        """The whole comes before its parts. A stack takes no rule of a frame, for it could join two."""
        horizontal, vertical = self._lines
        found = [*lattices(phrases, horizontal, vertical)]
        framed = {rule for each in found if each.evidence is Evidence.FRAME for rule in each.horizontal}
        found += stacks(phrases, [rule for rule in horizontal if rule not in framed], vertical)
        return sorted(found, key=lambda each: (-len(each.phrases), each.evidence is Evidence.STACK))

    def _ruled(self, candidate: Candidate, inside: list[Phrase], others: Directions) -> Table | None:
        self._budget.spend(_STEPS * sum(len(source) for _, source in others))
        box = candidate.box
        sideways = {
            self._turned_upright(frame, each): (each, source)
            for frame, source in others
            for each in source
            if contains(box, self._frame.from_page(frame.to_page(each.box)), _SLACK)
        }
        table = self._built(sorted([*inside, *sideways], key=by_y), candidate.evidence, candidate.vertical)
        for each, source in sideways.values() if table else ():
            source.remove(each)
        return table

    def _turned_upright(self, frame: Frame, phrase: Phrase) -> Phrase:
        """Sideways text as a horizontal phrase in the middle of its box."""
        x0, y0, x1, y1 = self._frame.from_page(frame.to_page(phrase.box))
        run = Run(frame.compose([phrase]).text + " ", x0, x1, (y0 + y1) / 2, phrase.size, phrase.runs[0].style)
        return Phrase(run, phrase.order)

    def aligned(self, rows: Rows) -> list[Rows | Table]:
        """A region's rows, with those that form a borderless or partly ruled table taken together."""
        parts: list[Rows | Table] = []
        done = 0
        if len(self._phrases) <= _MOST_PHRASES and sum(map(len, rows)) > len(rows) + 1:
            for stretch in stretches(rows, self._horizontal):
                start, end = max(stretch.start, done), stretch.stop
                phrases = sorted([phrase for row in rows[start:end] for phrase in row], key=by_y)
                if table := self._built(phrases, Evidence.GAPS, []):
                    parts += [rows[done:start]] * (start > done) + self._side_by_side(table)
                    done = end
        return [*parts, rows[done:]] if done < len(rows) else parts

    def _side_by_side(self, table: Table) -> list[Rows | Table]:
        """The tables that it consists of, with their titles."""
        from .seams import seam

        if (x := seam(table, self._horizontal)) is None:
            return [table]
        phrases = sorted(table.phrases, key=by_y)
        sides = [self.aligned(make_rows([each for each in phrases if (each.x0 < x) == side])) for side in (True, False)]
        if not all(any(isinstance(part, Table) for part in side) for side in sides):
            return [table]
        return sides[1] + sides[0] if self._frame.right_to_left else sides[0] + sides[1]

    def _built(self, phrases: list[Phrase], evidence: Evidence, vertical: list[Rule]) -> Table | None:
        from .grid import build

        self._budget.spend(_STEPS * len(phrases))
        horizontal = rules.between(self._horizontal, phrases[0].top, phrases[-1].y)
        table = build(phrases, horizontal, vertical, self._budget)
        return table if table and self._accepts(table, evidence, phrases) else None

    def _accepts(self, table: Table, evidence: Evidence, phrases: list[Phrase], reason: str | None = None) -> bool:
        from .charts import why_chart
        from .validator import doubt_of, why_no_table

        self._budget.spend((len(self._drawing.figures) + len(self._drawing.fills)) >> 2)
        reason = (
            reason or why_no_table(table, evidence) or why_chart(table, evidence is not Evidence.GAPS, *self._shapes)
        )
        if reason:
            self.rejected.append((self._frame.to_page(table.box), reason))
            return False
        table.reason = evidence.value
        table.doubt = doubt_of(table, not set(phrases).issuperset(within(self._phrases, table.box)))
        return True
