"""A line's runs as tokens, each with what it may be to a formula, and the measures between them. Lengths are in em."""

import re
from typing import NamedTuple

from ...model.blocks import maker
from ...model.content import Run, Style
from .alphabets import styled
from .atoms import SMALLER
from .faces import Face, Faces
from .lines import Line, Lines
from .symbols import CLOSING, COMMANDS, FUNCTIONS, GREEK, INFIX, MARKS, OPENING

_OFF_BASELINE = 0.05
_BEFORE_COLON = 0.09  # the colon of a sentence has no space before it
_SHORT_RUN = 14  # characters
_TOKEN = re.compile(
    r"([^\W\d_](?:(?<![ℎ\U0001d400-\U0001d7ff])[^\W\d_\u02b0-\u02ff\U0001d400-\U0001d7ff])*[\u0300-\u036f\u20d7]*)"
    r"|[0-9]+(?:\.[0-9]+)?|\S"
)
# From after a run's first plain word to before its last: no formula reaches so far into prose.
_MIDDLE = re.compile(r"[a-z]{2} ([^Γ-Ω∆\u2126\U0001d400-\U0001d7ff]*) (?=[A-Za-z]{3})")
# Some families keep their ligatures in a font with their signs, and Word falls back on its maths font for hyphens.
_OF_WORDS = ("ff", "fi", "fl", "ffi", "ffl", "\u2010", "\u2011")
_OF_PROSE = re.compile(r"[^\Wℎ\U0001d400-\U0001d7ff]|^[.,;:]$")  # in a font that serves both
_NEUTRAL = frozenset([*"0123456789.,;:!/'’", *COMMANDS, *MARKS]) - frozenset("$_§¶†‡–\u2010•\\")
_NESTING = dict.fromkeys(OPENING, 1) | dict.fromkeys(CLOSING, -1)
_BRACKET = re.compile(f"[{re.escape(''.join(_NESTING))}]")


# What a token may be to a formula, from the least to the most.
PROSE = 0  # words, or a sign that formulas do not have
ITALIC = 1  # several letters in the italic that formulas borrow: a word or a product
NEUTRAL = 2  # a number, a bracket or a sign, as prose has them too
LETTER = 3  # a letter that stands out from the text, or a function's name
MATHS = 4  # in a maths font


class Piece(NamedTuple):
    """A token as the text of a run and its font give it."""

    kind: int
    text: str
    start: int  # in the run's text
    end: int
    nesting: int  # how many more brackets it opens than it closes


class Token:
    __slots__ = ("at", "end", "is_script", "kind", "nesting", "run", "start", "text")

    def __init__(self, piece: Piece, run: Run, at: int, is_script: bool) -> None:
        self.kind, self.text, self.start, self.end, self.nesting = piece
        self.run = run
        self.at = at  # the run's place among the page's
        self.is_script = is_script

    @property
    def is_whole_run(self) -> bool:
        return self.text == self.run.text.strip(" ")

    @property
    def is_hyphen(self) -> bool:
        return self.text in "-–" and self.kind != MATHS


_new_piece = maker(Piece)


class Pieces(dict[str, list[Piece]]):
    """Of the runs in one font, by their text: formulas are made of few."""

    def __init__(self, face: Face) -> None:
        self._face = face

    def __missing__(self, text: str) -> list[Piece]:
        ink = text.strip(" ")
        if self._face.is_maths and ink not in _OF_WORDS and not (self._face.has_prose and _OF_PROSE.search(ink)):
            found = [_piece(MATHS, ink, text.index(ink[0]))]
        elif len(text) > _SHORT_RUN and (middle := _MIDDLE.search(text)):
            start, end = middle.span(1)
            prose = _new_piece((PROSE, words := text[start : end + 1], start, end, _nesting(words)))
            found = [*self._split(text, 0, start), prose, *self._split(text, end, len(text))]
        else:
            found = self._split(text, 0, len(text))
        self[text] = found
        return found

    def _split(self, text: str, start: int, end: int) -> list[Piece]:
        return [
            _piece(_kind(found[0], self._face, found.lastindex is not None), found[0], found.start())
            for found in _TOKEN.finditer(text, start, end)
        ]


def _piece(kind: int, text: str, start: int) -> Piece:
    return _new_piece((kind, text, start, start + len(text), _nesting(text)))


def _nesting(text: str) -> int:
    if len(text) == 1 or text.isalnum():
        return _NESTING.get(text, 0)
    return sum(map(_NESTING.__getitem__, _BRACKET.findall(text)))


class Tokens(list[Token]):
    __slots__ = ("faces", "gaps", "line", "page")

    def __init__(self, line: Line, page: Lines, faces: Faces, pieces: dict[Style, Pieces]) -> None:
        self.line, self.page, self.faces = line, page, faces
        self.gaps = page.gaps(line)
        small, off = SMALLER * line.size, _OFF_BASELINE * line.size
        for at, run in enumerate(page.runs[line.start : line.end], line.start):
            is_script = run.size < small and abs(run.y - line.y) > off
            for piece in pieces[run.style][run.text]:
                self.append(Token(piece, run, at, is_script))

    def gap(self, at: int) -> float:
        """Before the token at that place."""
        a, b = self[at - 1], self[at]
        if a.run is not b.run:
            return self.gaps[a.at - self.line.start]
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


def _kind(text: str, face: Face, is_word: bool) -> int:
    if face.lettering.latin == "mono":
        return PROSE
    if not is_word or text in MARKS:
        return NEUTRAL if text[0] in _NEUTRAL else PROSE
    if len(text) > 1 and text[1] not in MARKS:
        return LETTER if text in FUNCTIONS else ITALIC if face.is_lent else PROSE
    if text >= "\U0001d400" or (face.has_greek and text in GREEK) or (face.has_prose and styled(text[0])):
        return MATHS
    return LETTER if face.is_lent or face.lettering.is_bold or text in COMMANDS else PROSE
