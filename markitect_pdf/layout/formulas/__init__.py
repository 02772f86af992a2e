"""Formulas, from the text layer alone. Only a page with mathematics loads this package.

lines      phrases to printed lines, with all that is stacked on them
inline     the stretches of a line that are mathematics
displays   the lines that stand apart, with their numbers
reading    a formula's runs to a tree: by `plain` if it is one line with scripts, and otherwise glyph by glyph
prose      whether that is a formula, or reads better without markup
latex      the tree to LaTeX
"""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from ...model.backend import Notice
from ...model.blocks import DISPLAYED, MATH, Block, TextLine
from ...model.characters import has_right_to_left
from ...model.clues import Clue, Clues
from ...model.content import ASCENT, DESCENT, PageContent, Run, Style
from ...model.decisions import Decision, because
from ...model.edges import Glyph
from ...model.limits import Budget
from ..text.directions import Direction
from ..text.maths import Formula
from ..text.phrases import Phrase, by_y, make_phrases
from .atoms import SMALLER, STRETCHY, bounds_of
from .bars import Bars
from .displays import Equation, as_equation, displays
from .fonts import fonts_of
from .inline import Stretches, may_have_seed, stretches_of, tokens_of
from .latex import with_number
from .lines import by_columns, in_order, lines_of
from .prose import Mathematical
from .reading import Seen, Transcriber, Transcript
from .stacks import Stacks
from .tokens import PROSE, Lexemes, Token

_by_order = attrgetter("order")
_RUN_COST = 8  # in operators
_OF_NUMBERS = "-−+±0123456789.,%×∗†‡()[] "  # TeX takes a number's point and its signs from maths fonts


def with_formulas(
    directions: list[Direction], content: PageContent, seen: Seen, budget: Budget, clues: Clues | None
) -> tuple[list[Direction], PageContent, list[Notice]]:
    """The page with one run in the place of each formula, and without the formulas' rules, which are no table's."""
    for at, (frame, phrases) in enumerate(directions):
        if phrases and not frame.angle:
            page = _MathsPage(Direction(frame, phrases), content, seen, budget, clues)
            if (found := page.phrases()) is None:
                break
            rules = [box for box in content.drawing.rules if not page.bars.is_used(box)]
            content = content._replace(drawing=content.drawing._replace(rules=rules))
            return [*directions[:at], Direction(frame, found), *directions[at + 1 :]], content, page.notices
    return directions, content, []


class _MathsPage:
    def __init__(self, text: Direction, content: PageContent, seen: Seen, budget: Budget, clues: Clues | None) -> None:
        phrases = by_columns(sorted(text.phrases, key=_by_order))
        runs = [run for phrase in phrases for run in phrase.runs]
        budget.spend(_RUN_COST * len(runs))
        seen.make_room()
        self._fonts = fonts = fonts_of(runs, seen.fonts)
        is_from_tex = any(font.is_maths and font.is_from_tex for font in fonts.values())  # which draws in order
        if not is_from_tex and (ordered := in_order(runs, fonts)) != runs:
            orders = {run: phrase.order for phrase in phrases for run in phrase.runs}
            runs, phrases = ordered, make_phrases(ordered, budget)
            order = 0
            for phrase in phrases:  # a run that was cut is new
                phrase.order = order = orders.get(phrase.runs[0], order)
        self._frame, self._budget, self._clues = text.frame, budget, clues
        self.bars = Bars(content, text.frame.em, budget)
        self._stacks = Stacks(runs, content.tags, self.bars, fonts, budget)
        self._parts = lines_of(phrases, self._stacks, fonts, budget)
        self._lines = list(self._parts)
        self._lexemes = {
            style: seen.lexemes.get(font) or seen.lexemes.setdefault(font, Lexemes(font))
            for style, font in fonts.items()
        }
        self._transcriber = Transcriber(fonts, self.bars, seen, budget)
        self._styles: dict[tuple[Style, int], Style] = {}  # of the formulas, by that of their text and their marks
        self.notices: list[Notice] = []

    def phrases(self) -> list[Phrase] | None:
        """Sorted by baseline. None if the page has no formula."""
        rows: dict[int, Equation] = {}
        waiting: dict[int, Stretches] = {}  # to be set in their lines, unless they are displayed
        for at, maths in self._maths():
            if (not maths.is_wrapped or at - 1 in rows) and (row := as_equation(at, self._lines[at], maths)):
                rows[at], waiting[at] = row, maths
            else:
                self._set_in_line(self._lines[at], maths)
        for equation, decision in displays(rows, self._lines, self.bars, self._stacks.tagged):
            if self._noted(decision, equation.runs) and self._display(equation, decision):
                for at in range(equation.first, equation.last + 1):
                    waiting.pop(at, None)
        for at, maths in waiting.items():
            self._set_in_line(self._lines[at], maths)
        if not self._styles:
            return None
        found = [phrase for line in sorted(self._lines, key=_by_order) for phrase in self._parts[line]]
        for order, phrase in enumerate(found):
            phrase.order = order
        return sorted(found, key=by_y)

    def _maths(self) -> Iterator[tuple[int, Stretches]]:
        """Of the lines that have any. A line with Hebrew or Arabic is turned round, which would cut a formula up."""
        is_wrapped = False
        for at, line in enumerate(self._budget.paced(self._lines)):
            if is_wrapped or may_have_seed(line, self._fonts) or self._stacks.reach_into(line.runs):
                own = stretches_of(tokens_of(line, self._lexemes, self._stacks), is_wrapped)
                is_wrapped = False
                if own.spans and not (self._frame.bidirectional and has_right_to_left(line.text)):
                    is_wrapped = own.wraps
                    yield at, own

    def _noted(self, decision: Decision, runs: list[Run]) -> Decision:
        if self._clues is not None and not decision:
            x0, x1, highest, lowest, size = bounds_of(runs)
            self._clues.append(Clue("rejected", (x0, highest - ASCENT * size, x1, lowest + DESCENT * size), decision))
        return decision

    def _display(self, equation: Equation, reason: Decision) -> bool:
        """Put one phrase in the place of its lines, if it is a formula."""
        runs, number, lines = equation.runs, equation.number, self._lines[equation.first : equation.last + 1]
        read = self._transcriber.read(runs, bounds_of(runs), is_displayed=True)
        if not (number or self._noted(read.is_formula, runs)):
            return False
        whole = [run for line in lines for run in line.runs]
        x0, x1, *_ = bounds_of(lines)
        formula = self._formula(read, whole, x0, x1, lines[0].y, lines[0].size, runs[0].style)
        formula.text += f" ({number})" if number else ""
        spans = [(formula.text, MATH | DISPLAYED, with_number(read.latex, number))] if read.latex else []
        box = formula.x0, formula.top, formula.x1, formula.bottom
        formula.block = Block("formula", [TextLine(formula.text, box, spans)], reason=reason)
        self._parts |= {line: [] for line in lines} | {lines[0]: [Phrase(formula, 0)]}
        return True

    def _set_in_line(self, line: Phrase, maths: Stretches) -> None:
        """From the right, so that the places of the other runs stay as they are."""
        tokens, spans, is_wrapped, wraps = maths
        runs, host, has_stack = line.runs.copy(), None, self._stacks.reach_into(line.runs)
        for span in reversed(spans):
            own = tokens[span.start : span.stop]
            first, last, goes_on = own[0], own[-1], wraps and span.stop == len(tokens)
            is_part = goes_on or (is_wrapped and not span.start)
            is_stack = has_stack and any(each.is_held or each.tie for each in own)
            if first.text[0] in _OF_NUMBERS and not (is_part or is_stack) and _is_number(own):
                continue
            parts, before, after = _cut(runs, first, last)
            read = self._transcriber.read(parts, bounds := bounds_of(parts), is_displayed=False)
            decision = read.is_formula
            if is_part and read.text:
                decision = because(Mathematical.WRAPS)
            elif first.run in self._stacks.tagged and read.latex:
                decision = because(Mathematical.TAGGED)
            elif first.is_script and not read.bars and all(each.is_script for each in own):
                decision = because(Mathematical.NOTE_MARK)
            if self._noted(decision, parts):
                host = host or _host(tokens)
                y = line.y if has_stack else _baseline(parts, line)
                formula = self._formula(read, parts, bounds[0], bounds[1], y, line.size, host)
                if goes_on and read.latex:
                    formula.latex += " "
                if parts[-1].text[-1] == " ":
                    formula.text += " "
                runs[first.at : last.at + 1] = *before, formula, *after
        if host:
            self._parts[line] = make_phrases(runs, self._budget)

    def _formula(
        self, read: Transcript, runs: list[Run], x0: float, x1: float, y: float, size: float, host: Style
    ) -> Formula:
        """It takes on the look of the text around it, so that it does not set its line apart."""
        if read.doubt:
            self.notices.append(Notice("unreadable_formula", read.doubt))
        marks = MATH if read.latex else 0
        if not (style := self._styles.get((host, marks))):
            style = self._styles[host, marks] = host.copy()
            style.marks, style.link = style.marks | marks, ""
        for bar in read.bars:
            self.bars.used.add(bar)
            x0, x1 = min(x0, bar.x0), max(x1, bar.x1)
        formula = Formula(read.text, x0, x1, y, size, style, runs[0].mark)
        formula.latex, formula.block, formula.parts = read.latex, None, runs
        return formula


def _is_number(tokens: list[Token]) -> bool:
    return not "".join([each.text for each in tokens]).strip(_OF_NUMBERS)


def _host(tokens: list[Token]) -> Style:
    """That of the line's last words."""
    for token in reversed(tokens):
        if token.kind == PROSE:
            return token.run.style
    return tokens[0].run.style


def _baseline(runs: list[Run], line: Phrase) -> float:
    """The cells of a table's row may stand at slightly different heights."""
    for run in runs:
        if run.size > SMALLER * line.size and run.text.strip(" ") not in STRETCHY:
            return run.y
    return line.y


def _cut(runs: list[Run], first: Token, last: Token) -> tuple[list[Run], list[Run], list[Run]]:
    """The runs from one token to another, and what is left of those at either end."""
    own, end = runs[first.at : last.at + 1], last.start + len(last.text)
    if last.text[-1] in ".,;" and last.text[:-1].rstrip(" ")[-1:] not in ".":
        end -= 1  # the sentence's punctuation, in the formula's font
    before: list[Run] = []
    after: list[Run] = []
    if end < len(own[-1].text) and own[-1].text[end:].strip(" "):
        own[-1], *after = _halves(own[-1], end)
    if first.start and own[0].text[: first.start].strip(" "):
        *before, own[0] = _halves(own[0], first.start)
    return own, before, after


class _Excerpt(NamedTuple):
    """The glyph source of a part of a run."""

    whole: Run
    start: int

    def glyphs(self, run: Run) -> list[Glyph]:
        return [(each, *edges) for each, edges in zip(run.text, self.whole.edges()[self.start :], strict=False)]


def _halves(run: Run, at: int) -> tuple[Run, Run]:
    """Their edge is estimated: to place a line's glyphs takes longer than to read its formulas."""
    text = run.text
    start = len(text) - len(text.lstrip(" "))
    x = run.x0 + (run.x1 - run.x0) * (at - start) / (len(text.rstrip(" ")) - start)
    left = Run(text[:at], run.x0, x, run.y, run.size, run.style, run.mark)
    right = Run(text[at:], x, run.x1, run.y, run.size, run.style, run.mark)
    left.source, right.source = _Excerpt(run, 0), _Excerpt(run, at)
    return left, right
