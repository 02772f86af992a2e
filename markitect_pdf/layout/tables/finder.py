"""Claim the phrases of a page that form tables."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Literal

from ...lexicon.sentences import has_word
from ...model.clues import Clue, Clues
from ...model.content import Drawing, Run, Tag
from ...model.decisions import Decision, because
from ...model.geometry import Box, contains
from ...model.limits import Budget
from ..text.frames import Frame
from ..text.phrases import Phrase, by_y, heading_of, is_bold, make_rows
from . import rules
from .headed import rows_at, rules_under_headers
from .readings import FEWEST_ROWS, Reading, by_top, doubts_of, is_table
from .ruled import Candidate, candidates, within, without_notes
from .rules import Rule
from .table import FLUSH, Rows, Table, box_of
from .unruled import stretches

_MOST_PHRASES = 100_000  # on a page: a sheet of A0 in small print has half as many cells
_PAGE_HEIGHT, _SMALL_PRINT = 80, 1.5  # in em of ordinary text, which is so many times as large as small print
_FEWEST_CELLS = 3  # with text, as of a header over one value
_TITLE = 1.25  # times the size of the cells
_STEPS = 8  # of the budget, for each phrase of a candidate

Directions = list[tuple[Frame, list[Phrase]]]


class TableFinder:
    def __init__(
        self, frame: Frame, drawing: Drawing, tags: dict[int, Tag], budget: Budget, clues: Clues | None = None
    ) -> None:
        self._frame = frame
        # Rules are measured in this. Those around small print are drawn no finer than others.
        self._em = min(max(frame.em, (frame.bottom - frame.top) / _PAGE_HEIGHT), _SMALL_PRINT * frame.em)
        self._drawing = drawing
        self._tags = tags
        self._budget = budget
        self._clues = clues
        self._phrases: list[Phrase] = []

    def _turned(self, boxes: list[Box]) -> list[Box]:
        return list(map(self._frame.from_page, boxes)) if self._frame.angle else boxes

    @cached_property
    def _rules(self) -> list[Box]:
        return self._turned(self._drawing.rules)

    @cached_property
    def _drawn(self) -> list[Rule]:
        return rules.horizontal_of(self._rules, self._em)

    @cached_property
    def _horizontal(self) -> list[Rule]:
        """Horizontal rules, and the edges of shading."""
        shaded = rules.horizontal_of(self._turned(rules.shading_edges(self._drawing.fills, self._em)), self._em)
        return rules.merged(self._drawn + shaded, self._em) if shaded else self._drawn

    @cached_property
    def _shapes(self) -> tuple[list[Box], list[Box]]:
        """Curves and fills, each sorted by their tops."""
        curves, fills = self._drawing.figures, [box for box, _ in self._drawing.fills]
        return sorted(self._turned(curves), key=by_top), sorted(self._turned(fills), key=by_top)

    def claim(self, phrases: list[Phrase], others: Directions) -> tuple[list[Phrase], list[Table]]:
        """The phrases that are left, and the tagged and ruled tables. Sideways text in one is taken from `others`."""
        self._phrases = phrases
        if len(phrases) > _MOST_PHRASES:
            return phrases, []
        tables: list[Table] = []
        taken: set[Phrase] = set()
        if any(tag.slot for tag in self._tags.values()):
            from .tagged import conflict, tagged_tables

            for tagged, inside in tagged_tables(phrases, self._tags):
                if found := conflict(tagged, within(phrases, tagged.box, self._em), self._em):
                    self._note("rejected", tagged.box, because(found))
                elif self._accepts(tagged, Reading.TAGS, inside):
                    tables.append(tagged)
                    taken.update(inside)
        for candidate in self._ruled_candidates(phrases, taken):
            if candidate.phrases and taken.isdisjoint(candidate.phrases):
                inside = without_notes(self._under_title(candidate.phrases), candidate.vertical)
                if table := self._ruled(candidate, inside, others):
                    tables.append(table)
                    taken.update(inside)
        free = [phrase for phrase in phrases if phrase not in taken] if taken else phrases
        for rule in rules_under_headers(free, self._horizontal, self._em) if len(free) > 2 * _FEWEST_CELLS else ():
            if not (rows := rows_at(rule, free, self._horizontal, self._em)):
                continue
            inside = sorted([phrase for row in rows for phrase in row], key=by_y)
            is_free = taken.isdisjoint(within(phrases, box_of(inside), self._em))
            if is_free and (table := self._built(inside, Reading.GAPS, [])) and self._side_by_side(table) == [table]:
                tables.append(table)
                taken.update(inside)
        return [phrase for phrase in free if phrase not in taken] if taken else free, tables

    def _ruled_candidates(self, phrases: list[Phrase], taken: set[Phrase]) -> list[Candidate]:
        """They need three rules, and text that is still free between the highest and the lowest."""
        if len(phrases) < _FEWEST_CELLS or len(boxes := self._rules) < 3:
            return []
        if taken:
            top, bottom = min([box[1] for box in boxes]), max([box[3] for box in boxes])
            if taken.issuperset([phrase for phrase in phrases if top < phrase.y < bottom]):
                return []
        return candidates(phrases, self._drawn, rules.vertical_of(boxes, self._em), self._em)

    def _under_title(self, phrases: list[Phrase]) -> list[Phrase]:
        """A frame may hold the heading of its section."""
        rows = make_rows(phrases) if heading_of(phrases[0], self._tags) else []
        title = sum(map(len, takewhile(self._is_title, rows)))
        return phrases[title:] or phrases

    def _is_title(self, row: list[Phrase]) -> bool:
        element = heading_of(row[-1], self._tags)
        return element > 0 and element == heading_of(row[0], self._tags)

    def _is_display(self, row: list[Phrase], below: list[Phrase]) -> bool:
        """A name and its description in bold, much larger than what follows. No header is set so."""
        least = _TITLE * max(below[0].size, self._frame.em)
        return (
            row[0].size > least and len(row) <= 2 and row[-1].size > least and is_bold(row) and has_word(row[-1].text)
        )

    def _stretches(self, rows: Rows) -> Iterator[tuple[range, Decision | None]]:
        """None reaches over a title."""
        pairs, large = enumerate(pairwise([*rows, rows[-1]])), _TITLE * self._frame.em
        titles = [
            at
            for at, (row, below) in pairs
            if (row[0].size > large and self._is_display(row, below)) or (self._tags and self._is_title(row))
        ]
        for above, end in pairwise([-1, *titles, len(rows)]):
            for stretch, ending in stretches(rows[above + 1 : end], self._horizontal):
                yield range(above + 1 + stretch.start, above + 1 + stretch.stop), ending

    def _ruled(self, candidate: Candidate, inside: list[Phrase], others: Directions) -> Table | None:
        self._budget.spend(_STEPS * sum([len(source) for _, source in others]))
        sideways = {
            self._turned_upright(frame, each): (each, source)
            for frame, source in others
            for each in source
            if contains(candidate.box, self._frame.from_page(frame.to_page(each.box)), 2 * FLUSH * self._em)
        }
        phrases = sorted([*inside, *sideways], key=by_y) if sideways else inside
        table = self._built(phrases, candidate.evidence, candidate.vertical)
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
            for stretch, ending in self._stretches(rows):
                start, end = max(stretch.start, done), stretch.stop
                phrases = sorted([phrase for row in rows[start:end] for phrase in row], key=by_y)
                if end - start < FEWEST_ROWS and all(len(row) <= 2 for row in rows[start:end]):
                    self._note("rejected", box_of(phrases), because(Reading.NO_GRID))
                elif table := self._built(phrases, Reading.GAPS, []):
                    parts += [rows[done:start]] * (start > done) + self._side_by_side(table)
                    done = end
                    if ending and end < len(rows):
                        self._note("row", rows[end][0].box, ending)
        return [*parts, rows[done:]] if done < len(rows) else parts

    def _side_by_side(self, table: Table) -> list[Rows | Table]:
        """The tables that it consists of, with their titles."""
        from .seams import seam

        if not (found := seam(table, self._horizontal)):
            return [table]
        (x, decision), phrases = found, sorted(table.phrases, key=by_y)
        sides = [self.aligned(make_rows([each for each in phrases if (each.x0 < x) == side])) for side in (True, False)]
        if not all(any(isinstance(part, Table) for part in side) for side in sides):
            return [table]
        self._note("gutter", (x, table.box[1], x, table.box[3]), decision)
        return sides[1] + sides[0] if self._frame.right_to_left else sides[0] + sides[1]

    def _built(self, phrases: list[Phrase], evidence: Reading, vertical: list[Rule]) -> Table | None:
        from .building import build

        self._budget.spend(_STEPS * len(phrases))
        if not (built := build(phrases, self._horizontal, vertical, self._em, self._budget)):
            return None
        table, grid = built
        if not self._accepts(table, evidence, phrases):
            return None
        for phrase, decision in grid.decisions if self._clues is not None else ():
            self._note("row", phrase.box, decision)
        return table

    def _accepts(self, table: Table, evidence: Reading, phrases: list[Phrase]) -> bool:
        self._budget.spend((len(self._drawing.figures) + len(self._drawing.fills)) >> 2)
        table.reason = is_table(table, evidence, *self._shapes, self._tags)
        if table.reason:
            table.doubts = doubts_of(table, not set(phrases).issuperset(within(self._phrases, table.box, self._em)))
        else:
            self._note("rejected", table.box, table.reason)
        return bool(table.reason)

    def _note(self, kind: Literal["row", "gutter", "rejected"], box: Box, decision: Decision) -> None:
        if self._clues is not None:
            self._clues.append(Clue(kind, self._frame.to_page(box), decision))
