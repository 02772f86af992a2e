"""A page's runs, with one run in the place of each formula."""

import re
from typing import NamedTuple

from ...model.backend import Notice
from ...model.blocks import DISPLAYED, MATH, Block, TextLine
from ...model.characters import has_right_to_left
from ...model.content import PageContent, Run, Style
from ...model.geometry import union
from ...model.limits import Budget
from ..text.maths import Formula
from .atoms import SMALLER, STRETCHY
from .bounds import bounds_of
from .displays import Display, displays
from .faces import faces_of
from .inline import Spans, may_have_seed, spans_of
from .latex import with_number
from .lines import Line, Lines
from .reading import Reader, Reading
from .reordering import in_order
from .substance import is_formula, is_worth_displaying
from .symbols import OPENING, RELATIONS
from .tokens import LETTER, PROSE, Pieces, Token, Tokens

_RUN_COST = 8  # in operators
_LONGEST_LABELS = 24  # characters
_NUMBER = re.compile(r"[-−+±0-9.,%×∗†‡()\[\] ]+")  # TeX takes its point and its signs from maths fonts


class Found(NamedTuple):
    runs: list[Run]
    content: PageContent  # without the rules that belong to formulas, which are no table's
    notices: list[Notice]


def with_formulas(runs: list[Run], content: PageContent, budget: Budget) -> Found:
    budget.spend(_RUN_COST * len(runs))
    horizontal = [run for run in runs if not run.style.angle and not run.text.isspace()]
    if not horizontal:
        return Found(runs, content, [])
    page = _Page(horizontal, content, budget)
    found = page.runs()
    if Formula not in set(map(type, found)):
        return Found(runs, content, [])
    rules = [box for box in content.drawing.rules if (box[0], box[2], (box[1] + box[3]) / 2) not in page.reader.used]
    sideways = [run for run in runs if run.style.angle]
    return Found(found + sideways, content._replace(drawing=content.drawing._replace(rules=rules)), page.notices)


class _Page:
    def __init__(self, runs: list[Run], content: PageContent, budget: Budget) -> None:
        self._budget = budget
        self._faces = faces_of(runs)
        self._runs = in_order(runs, self._faces)
        self._lines = Lines(self._runs, content, self._faces, budget)
        self.reader = Reader(self._faces, self._lines.rules, budget)
        self.notices: list[Notice] = []

    def runs(self) -> list[Run]:
        spans = self._spans()
        shown = {each.runs.start: each for each in displays(self._lines, spans)}
        found: list[Run] = []
        done = 0
        for at, line in enumerate(self._budget.paced(self._lines.lines)):
            if line.start in shown and (formula := self._displayed(shown[line.start], line)):
                found.append(formula)
                done = shown[line.start].runs.stop
            elif line.start >= done:
                found += self._in_line(spans[at]) if at in spans else self._runs[line.start : line.end]
        return found

    def _spans(self) -> dict[int, Spans]:
        """Of the lines that have any. A line with Hebrew or Arabic is turned round, which would cut a formula up."""
        page, spans = self._lines, dict[int, Spans]()
        pieces = {style: Pieces(face) for style, face in self._faces.items()}
        for at, line in enumerate(self._budget.paced(page.lines)):
            runs, is_wrapped = self._runs[line.start : line.end], at - 1 in spans and spans[at - 1].wraps
            if is_wrapped or line.has_stack or may_have_seed(runs, line.size, self._faces):
                found = spans_of(Tokens(line, page, self._faces, pieces), is_wrapped)
                if found.ranges and not has_right_to_left("".join([run.text for run in runs])):
                    spans[at] = found
        return spans

    def _displayed(self, display: Display, line: Line) -> Formula | None:
        runs, whole = [self._runs[at] for at in display.body], self._runs[display.runs.start : display.runs.stop]
        reading = self.reader.read(runs, is_tall=True)
        if not (display.number or (is_worth_displaying(reading.row) if reading.row else _is_equation(reading))):
            return None
        formula = self._formula(reading, whole, line, runs[0].style)
        formula.text += f" ({display.number})" if display.number else ""
        spans = [(formula.text, MATH | DISPLAYED, with_number(reading.latex, display.number))] if reading.row else []
        printed = TextLine(formula.text, union([run.box() for run in whole]), spans)
        formula.block = Block("formula", [printed], reason=display.reason)
        return formula

    def _in_line(self, spans: Spans) -> list[Run]:
        tokens, line = spans.tokens, spans.tokens.line
        found: list[Run] = []
        at, offset = line.start, 0  # of the first character that is not yet placed
        host = next((each for each in reversed(tokens) if each.kind == PROSE), tokens[0]).run.style
        for span in spans.ranges:
            own = tokens[span.start : span.stop]
            first, last, wraps = own[0], own[-1], spans.wraps and span.stop == len(tokens)
            is_part = wraps or (spans.is_wrapped and not span.start)
            is_stack = line.has_stack and (
                tokens.is_held(span.start) or any(self._lines.bound[first.at + 1 : last.at + 1])
            )
            if not (is_part or is_stack) and _NUMBER.fullmatch("".join([each.text for each in own])):
                continue
            end = last.end - (len(last.text) > 1 and last.text[-1] in ".,;" and last.text[-2] != ".")
            runs = self._between(first.at, first.start, last.at, end)
            reading = self.reader.read(runs, line.has_stack)
            if (is_part and reading.text) or self._is_worth_it(reading, own):
                formula = self._formula(reading, runs, line, host)
                formula.style.link += " " * bool(wraps and reading.row)
                formula.text += " " * (last.run.text[end:] == " ")
                found += [*self._between(at, offset, first.at, first.start), formula]
                at, offset = last.at, end
        return found + self._between(at, offset, line.end - 1, len(self._runs[line.end - 1].text))

    def _is_worth_it(self, reading: Reading, tokens: list[Token]) -> bool:
        faces = [self._faces[each.run.style] for each in tokens if each.kind >= LETTER]
        if not reading.row:
            return len(faces) > 1 and _is_equation(reading)
        if tokens[0].at in self._lines.tagged:
            return True
        if not reading.bars and all(each.is_script for each in tokens):  # the mark of a note
            return False
        return is_formula(reading.row, any(face.is_certain for face in faces))

    def _between(self, first: int, start: int, last: int, end: int) -> list[Run]:
        """From an offset in one run to an offset in another."""
        runs = self._runs
        if first == last:
            return _part(runs[first], start, end)
        return [*_part(runs[first], start, len(runs[first].text)), *runs[first + 1 : last], *_part(runs[last], 0, end)]

    def _formula(self, reading: Reading, runs: list[Run], line: Line, host: Style) -> Formula:
        """It takes on the look of the text around it, so that it does not set its line apart."""
        self.reader.used.update(reading.bars)
        self.notices += [Notice("unreadable_formula", reading.doubt)] if reading.doubt else []
        style = host.copy()
        style.marks, style.link = style.marks | MATH * bool(reading.row), reading.latex
        x0, x1, *_ = bounds_of(runs)
        for bar in reading.bars:
            x0, x1 = min(x0, bar.x0), max(x1, bar.x1)
        y = line.y if line.has_stack else _baseline(runs, line)
        formula = Formula(reading.text, x0, x1, y, line.size, style, runs[0].mark)
        formula.block, formula.parts = None, runs
        return formula


def _baseline(runs: list[Run], line: Line) -> float:
    """The cells of a table's row may stand at slightly different heights."""
    for run in runs:
        if run.size > SMALLER * line.size and run.text.strip(" ") not in STRETCHY:
            return run.y
    return line.y


def _is_equation(reading: Reading) -> bool:
    """Of what could not be read. Without an operator it is more likely a bullet, or the labels of a figure."""
    if len(reading.text) > _LONGEST_LABELS or (reading.bars and reading.text[:1] in OPENING):
        return True
    return any(each in RELATIONS or each in "+\ufffd" for each in reading.text[1:-1])


def _part(run: Run, start: int, end: int) -> list[Run]:
    if not start and end == len(run.text):
        return [run]
    if not run.text[start:end].strip(" "):
        return []
    is_cut = run.text[:start].strip(" ") or run.text[end:].strip(" ")
    return [(is_cut and run.cut(start, end)) or run]
