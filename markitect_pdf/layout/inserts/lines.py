"""A page's phrases while things are set into its lines."""

from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ...lexicon.sentences import cling, starts_mid_sentence
from ...model.blocks import MATH
from ...model.clues import Clue, Clues
from ...model.content import FIELD_VALUE, PageContent, Run, Style
from ...model.decisions import Decision
from ...model.geometry import Box
from ...model.limits import Budget
from ..text.nearby import AreaIndex, TextIndex, index_of
from ..text.phrases import Phrase
from ..text.splitting import phrase_of

TOUCH = 0.1  # em between things that are meant to touch, or to be in line
_SPACE = 0.25  # em


class Beside(NamedTuple):
    """The text at the height of a box: the nearest on each side, and what is printed on it."""

    left: Phrase | None
    on: list[Phrase]
    right: Phrase | None
    cuts: dict[Phrase, list[Phrase]]  # the phrases of which these are only parts


class OpenLines(TextIndex[Phrase]):
    def __init__(self, phrases: list[Phrase], content: PageContent, em: float, budget: Budget, clues: Clues | None):
        super().__init__(phrases, budget)
        self.content = content
        self.em = em
        self.budget = budget
        self._clues = clues

    @cached_property
    def rules(self) -> AreaIndex[Box]:
        return index_of(self.content.drawing.rules, self.budget)

    @cached_property
    def shapes(self) -> AreaIndex[int]:
        """Their numbers in `content.shapes`."""
        return AreaIndex([(each.box, at) for at, each in enumerate(self.content.shapes)], self.budget)

    def noted(self, box: Box, decision: Decision) -> Decision:
        if self._clues is not None:
            self._clues.append(Clue("insert" if decision else "rejected", box, decision))
        return decision

    def is_written_over(self, box: Box) -> bool:
        """A quick test: do words run through the box, or stand in it? A row of spaces may leave room for it."""
        x0, _, x1, _ = box
        return any(
            (run.x0 < x0 and x1 < run.x1 and "  " not in run.text)
            or (x0 < run.x0 < run.x1 < x1 and run.text[1:].strip())
            for phrase in self.over(box)
            for run in phrase.runs
        )

    def beside(self, box: Box) -> Beside:
        x0, top, x1, bottom = box
        sides: tuple[list[Phrase], ...] = [], [], []
        cuts = {}
        for phrase in self.between(top, bottom):
            if phrase.x1 <= x0 or phrase.x0 >= x1:
                sides[0 if phrase.x1 <= x0 else 2].append(phrase)
                continue
            parts = {side: phrase_of(runs, phrase) for side, runs in enumerate(_parted(phrase, x0, x1)) if runs}
            cuts[phrase] = list(parts.values())
            for side, part in parts.items():
                sides[side].append(part)
        middle = (top + bottom) / 2
        left = min(sides[0], key=lambda each: abs(each.middle - middle) - each.x1, default=None)
        right = min(sides[2], key=lambda each: abs(each.middle - middle) + each.x0, default=None)
        return Beside(left, sides[1], right, cuts)

    def is_ruled_off(self, x0: float, x1: float, y: float) -> bool:
        """Does an upright rule run between two places on a line?"""
        return x0 < x1 and bool(self.rules.over((x0, y, x1, y)))

    def put(self, words: str, box: Box, around: Beside, joined: list[Phrase], like: Phrase) -> None:
        """Write words in the place of a box and of the text on it, in one phrase with those that are `joined`."""
        for whole, parts in around.cuts.items():
            self.replace([whole], [part for part in parts if part not in around.on])
        near = like.runs[0] if like.x0 > box[0] else like.runs[-1]
        style = near.style if joined and not near.style.marks & MATH else Style(near.style.font)
        y = like.y if joined or box[1] < like.middle < box[3] else (box[1] + box[3]) / 2 + like.y - like.middle
        before, after = [each for each in joined if each.x0 < box[0]], [each for each in joined if each.x0 >= box[0]]
        run = Run(words, box[0], box[2], y, like.size, style, near.mark if joined else FIELD_VALUE)
        self.join([*before, Phrase(run, like.order), *after], like if joined else None, joined)

    def join(self, parts: list[Phrase], like: Phrase | None, instead_of: list[Phrase]) -> Phrase:
        """What is left of each gap is a word space, at which no table is cut."""
        runs = parts[0].runs[:]
        for before, part in pairwise(parts):
            last = runs[-1] = copy(runs[-1])
            is_closed = cling(before.text, part.text)
            if not (is_closed or last.text.endswith(" ") or part.runs[0].text.startswith(" ")):
                last.text += " "
            last.x1 = max(last.x0, part.x0 - _SPACE * last.size * (not is_closed))
            runs += part.runs
        phrase = phrase_of(runs, like or parts[0])
        self.budget.spend(len(phrase.runs) >> 2)
        self.replace(instead_of, [phrase])
        return phrase


def goes_on(phrase: Phrase | None) -> bool:
    return phrase is not None and starts_mid_sentence(phrase.text)


def _parted(phrase: Phrase, x0: float, x1: float) -> tuple[list[Run], ...]:
    """Its runs left of a stretch, in it, and right of it. A character is where its middle is."""
    sides: tuple[list[Run], ...] = [], [], []
    for run in phrase.runs:
        if run.x1 <= x0 or run.x0 >= x1 or (x0 <= run.x0 and run.x1 <= x1):
            sides[0 if run.x1 <= x0 else 2 if run.x0 >= x1 else 1].append(run)
            continue
        middles = [(left + right) / 2 for left, right in run.edges()]
        ends = 0, sum([x < x0 for x in middles]), sum([x < x1 for x in middles]), len(middles)
        for side, start, end in zip(sides, ends, ends[1:], strict=False):
            side.extend(filter(None, [run if end - start == len(middles) else run.cut(start, end)]))
    return sides
