"""A line's runs as tokens, each with what it may be to a formula, and the measures between them. Lengths are in em."""

import re
from enum import IntEnum
from typing import NamedTuple

from ...model.blocks import maker
from ...model.content import Run
from .atoms import SMALLER
from .faces import Face, Faces
from .lines import Line, Lines
from .symbols import CLOSING, COMMANDS, FUNCTIONS, GREEK, INFIX, MARKS, OPENING

_OFF_BASELINE = 0.05
_BEFORE_COLON = 0.09  # the colon of a sentence has no space before it
_SHORT_RUN = 14  # characters
_TOKEN = re.compile(r"([^\W\d_][^\W\d_\u02b0-\u02ff]*+[\u0300-\u036f\u20d7]*)|[0-9]+(?:\.[0-9]+)?|\S")
# From after a run's first plain word to before its last: no formula reaches so far into prose.
_MIDDLE = re.compile(r"[a-z]{2} ([^Γ-Ω∆\u2126\U0001d400-\U0001d7ff]*) (?=[A-Za-z]{3})")
_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")  # some families keep them in a font with their signs
_NEUTRAL = frozenset([*"0123456789.,;:!/'’", *COMMANDS, *MARKS]) - frozenset("$_§¶†‡–•\\")
_NESTING = dict.fromkeys(OPENING, 1) | dict.fromkeys(CLOSING, -1)
_BRACKET = re.compile(f"[{re.escape(''.join(_NESTING))}]")


class Kind(IntEnum):
    PROSE = 0  # words, or a sign that formulas do not have
    ITALIC = 1  # several letters in the italic that formulas borrow: a word or a product
    NEUTRAL = 2  # a number, a bracket or a sign, as prose has them too
    LETTER = 3  # a letter that stands out from the text, or a function's name
    MATHS = 4  # in a maths font


PROSE, ITALIC, NEUTRAL, LETTER, MATHS = Kind


class Token(NamedTuple):
    kind: Kind
    text: str
    run: Run
    at: int  # the run's place among the page's
    start: int  # in the run's text
    end: int
    is_script: bool

    @property
    def nesting(self) -> int:
        """How many more brackets it opens than it closes."""
        if len(self.text) == 1:
            return _NESTING.get(self.text, 0)
        return sum(map(_NESTING.__getitem__, _BRACKET.findall(self.text)))

    @property
    def is_whole_run(self) -> bool:
        return self.text == self.run.text.strip(" ")

    @property
    def is_hyphen(self) -> bool:
        return self.text in "-–" and self.kind != MATHS


_new_token = maker(Token)


class Tokens(list[Token]):
    def __init__(self, line: Line, page: Lines, faces: Faces) -> None:
        self.line, self.page, self.faces = line, page, faces
        self._gaps = page.gaps(line)
        small, off = SMALLER * line.size, _OFF_BASELINE * line.size
        for at in range(line.start, line.end):
            run = page.runs[at]
            face, text, is_script = faces[run.style], run.text, run.size < small and abs(run.y - line.y) > off
            ink = text.strip(" ")
            if face.is_maths and ink not in _LIGATURES:
                start = text.index(ink[0])
                self.append(_new_token((MATHS, ink, run, at, start, start + len(ink), is_script)))
            elif len(text) > _SHORT_RUN and (middle := _MIDDLE.search(text)):
                start, end = middle.span(1)
                self._split(run, at, face, is_script, 0, start)
                self.append(_new_token((PROSE, text[start : end + 1], run, at, start, end, is_script)))
                self._split(run, at, face, is_script, end, len(text))
            else:
                self._split(run, at, face, is_script, 0, len(text))

    def _split(self, run: Run, at: int, face: Face, is_script: bool, start: int, end: int) -> None:
        for found in _TOKEN.finditer(run.text, start, end):
            kind = _kind(text := found[0], face, is_word=found.lastindex is not None)
            self.append(_new_token((kind, text, run, at, found.start(), found.end(), is_script)))

    def gap(self, at: int) -> float:
        """Before the token at that place."""
        a, b = self[at - 1], self[at]
        if a.run is not b.run:
            return self._gaps[a.at - self.line.start]
        if a.end == b.start:
            return 0.0
        edges = a.run.edges()
        return (edges[b.start][0] - edges[a.end - 1][1]) / self.line.size

    def is_infix(self, at: int, end: int) -> bool:
        """Does the token start, or with -1 end, in a sign that stands between two operands?"""
        token = self[at]
        sign = token.text[end]
        if sign == ":":
            return token.kind == MATHS or (at > 0 and self.gap(at) > _BEFORE_COLON)
        if sign == "/":  # drawn through a relation
            return at + 1 < len(self) and self.gap(at + 1) < -_BEFORE_COLON
        return (sign in INFIX or sign in "|∶") and not (token.is_hyphen or token.is_script)

    def has_operand(self, at: int) -> bool:
        """Does a part of a formula come before the sign that the token ends in?"""
        return len(self[at].text) > 1 or (at > 0 and (self[at - 1].kind >= LETTER or self[at - 1].is_script))

    def is_held(self, at: int) -> bool:
        """Is the token mathematics whatever its font, because it is in a fraction or tagged so?"""
        place = self[at].at
        return self.page.in_fraction[place] or place in self.page.tagged


def _kind(text: str, face: Face, is_word: bool) -> Kind:
    if face.latin == "mono":
        return PROSE
    if not is_word or text in MARKS:
        return NEUTRAL if text[0] in _NEUTRAL else PROSE
    if len(text) > 1 and text[1] not in MARKS:
        return LETTER if text in FUNCTIONS else ITALIC if face.is_lent else PROSE
    if text >= "\U0001d400" or (face.has_greek and text in GREEK):
        return MATHS
    return LETTER if face.is_lent or face.is_bold or text in COMMANDS else PROSE
