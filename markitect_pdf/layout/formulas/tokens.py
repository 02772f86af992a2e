"""A line's runs as tokens, each with what it may be to a formula, and the spacing that binds one to the next.

TeX's spaces tell: none between factors, a thin one after a comma or a function's name, and a wider one only around an
operator. Lengths are in em.
"""

import re

from ...lexicon.words import ORDINAL_ENDINGS, SMALL_WORDS
from ...model.content import RUN_GAP, WORD_GAP, Run
from .fonts import FontUse, styled
from .symbols import CLOSING, COMMANDS, FUNCTIONS, INFIX, LARGE, MARKS, OPENING

THIN = 0.205  # a thin space, with rounding; a word space is wider
PUNCTUATION, QUOTES = ".,;:", "'’"
GREEK_CAPITALS = "ΓΔ∆ΘΛΞΠΣΥΦΨΩ\u2126"
_BEFORE_COLON = 0.09  # the colon of a sentence has no space before it
_TIGHT_WORD_SPACE = 0.18
_AFTER_LETTER = 0.245  # a slanted letter may be followed by so much room for its overhang
_BETWEEN_SIGNS = 0.62
_AROUND_OPERATOR = 1.0  # at most, in a stretched line
_IN_BRACKETS = 1.2
_IN_LIST = 2.3  # after the comma of a maths font
_LONGEST_LIMITS = 8  # tokens
_SHORT_RUN = 14  # characters

_TOKEN = re.compile(
    r"([^\W\d_](?:(?<![ℎ\U0001d400-\U0001d7ff])[^\W\d_\u02b0-\u02ff\U0001d400-\U0001d7ff])*[\u0300-\u036f\u20d7]*)"
    r"|[0-9]+(?:\.[0-9]+)?|\S"
)
_PLAIN = r"[^\W\d_A-Z\u2e80-\U0010ffff]"  # a small letter of a script that has spaces between its words
_PLAIN_WORD = re.compile(rf"\w{_PLAIN}{{2,}}")
# From after a run's first plain word to before its last: no formula reaches so far into prose.
_MIDDLE = re.compile(rf"{_PLAIN}{{2}} ([^Γ-Ω∆\u2126\U0001d400-\U0001d7ff]*) (?=(?:[A-Z]|{_PLAIN}){{3}})")
# Some families keep their ligatures in a font with their signs, and Word falls back on its maths font for hyphens.
_OF_WORDS = ("ff", "fi", "fl", "ffi", "ffl", "\u2010", "\u2011")
_OF_PROSE = re.compile(r"[^\Wℎ\U0001d400-\U0001d7ff]|^[.,;:]$")  # in a font that serves both
_NEUTRAL = frozenset([*"0123456789.,;:!/'’", *COMMANDS, *MARKS]) - frozenset("$_§¶†‡–\u2010•\\")
_NESTING = dict.fromkeys(OPENING, 1) | dict.fromkeys(CLOSING, -1)

# What a token may be to a formula, from the least to the most.
PROSE = 0  # words, or a sign that formulas do not have
ITALIC = 1  # several letters in the italic that formulas borrow: a word or a product
NEUTRAL = 2  # a number, a bracket or a sign, as prose has them too
LETTER = 3  # a letter that stands out from the text, or a function's name
MATHS = 4  # in a maths font

Lexeme = tuple[int, str, int, int, float]  # the first fields of a `Token`, which only its run's text and font decide


class Token:
    __slots__ = ("at", "font", "is_held", "is_script", "kind", "nesting", "room", "run", "start", "text", "tie")

    def __init__(self, lexeme: Lexeme, font: FontUse, run: Run, at: int, is_script: bool) -> None:
        # `start` is in the run's text, `nesting` is how many more brackets it opens than it closes, and `room` is the
        # gap before it. For a space within a run, which is dear to measure, that is RUN_GAP until `gap` is asked.
        self.kind, self.text, self.start, self.nesting, self.room = lexeme
        self.font = font
        self.run = run
        self.at = at  # the run's place in its line
        self.is_script = is_script
        self.is_held = False  # it is mathematics whatever its font, because it is in a fraction or tagged so
        self.tie: bool | None = None  # whether it goes with the token before it, if a stack or a tag says

    @property
    def gap(self) -> float:
        if self.room == RUN_GAP and (before := self.run.text[: self.start].rstrip(" ")):
            edges = self.run.edges()
            self.room = (edges[self.start][0] - edges[len(before) - 1][1]) / self.run.size
        return self.room

    @property
    def is_whole_run(self) -> bool:
        return self.text == self.run.text.strip(" ")

    @property
    def is_hyphen(self) -> bool:
        return self.text in "-–" and self.kind != MATHS


class Lexemes(dict[str, list[Lexeme]]):
    """Of the runs in one font, by their text. Short ones are kept: formulas, and the words beside them, are few."""

    def __init__(self, font: FontUse) -> None:
        self.font = font

    def __missing__(self, text: str) -> list[Lexeme]:
        font, ink = self.font, text.strip(" ")
        if font.is_maths and ink not in _OF_WORDS and not (font.has_prose and _OF_PROSE.search(ink)):
            found = [(MATHS, ink, text.index(ink[0]), sum([_NESTING.get(each, 0) for each in ink]), 0.0)]
        elif len(text) > _SHORT_RUN and (middle := _MIDDLE.search(text)):
            start, end = middle.span(1)
            head, tail = text[:start], text[end:]
            found = [*(self[head] if start <= _SHORT_RUN else self._split(head))]
            found.append((PROSE, text[start : end + 1], start, 0, RUN_GAP))
            for kind, word, at, nesting, room in self[tail] if len(tail) <= _SHORT_RUN else self._split(tail):
                found.append((kind, word, end + at, nesting, room))
        else:
            found = self._split(text)
        if len(text) <= _SHORT_RUN:
            self[text] = found
        return found

    def _split(self, text: str) -> list[Lexeme]:
        found, end = [], 0
        for token in _TOKEN.finditer(text):
            kind, start = _kind(word := token[0], self.font, token.lastindex is not None), token.start()
            found.append((kind, word, start, _NESTING.get(word, 0), RUN_GAP if start > end else 0.0))
            end = token.end()
        return found


def _kind(text: str, font: FontUse, is_word: bool) -> int:
    if font.latin == "mono":
        return PROSE
    if not is_word or text in MARKS:
        return NEUTRAL if text[0] in _NEUTRAL else PROSE
    if len(text) > 1 and text[1] not in MARKS:
        return LETTER if text in FUNCTIONS else ITALIC if font.is_lent else PROSE
    if text >= "\U0001d400" or (font.is_from_tex and text in GREEK_CAPITALS) or (font.has_prose and styled(text[0])):
        return MATHS
    return LETTER if font.is_lent or font.is_bold or text in COMMANDS else PROSE


def is_infix(tokens: list[Token], at: int, end: int) -> bool:
    """Does the token start, or with -1 end, in a sign that stands between two operands?"""
    token = tokens[at]
    sign = token.text[end]
    if sign == ":":
        return token.kind == MATHS or (at > 0 and token.room > _BEFORE_COLON)
    if sign == "/":  # drawn through a relation
        return at + 1 < len(tokens) and tokens[at + 1].room < -_BEFORE_COLON
    return (sign in INFIX or sign in "|∶") and not (token.is_script or token.is_hyphen)


def has_operand(tokens: list[Token], at: int) -> bool:
    """Does a part of a formula come before the sign that the token ends in?"""
    return len(tokens[at].text) > 1 or (at > 0 and (tokens[at - 1].kind >= LETTER or tokens[at - 1].is_script))


def is_bound(tokens: list[Token], at: int, forward: bool, in_brackets: bool = False) -> bool:
    """Does the token at `at` belong with the one before it? `forward` if that one is in the formula already."""
    b = tokens[at]
    if b.tie is not None:
        return b.tie
    new = b if forward else tokens[at - 1]
    if new.is_script and (b.room < (_BETWEEN_SIGNS if b.is_script else THIN) or tokens[at - 1].run is b.run):
        return True
    if new.kind <= ITALIC:
        return " " not in new.text and _takes_word(tokens, at, forward)
    if new.kind != MATHS and new.is_hyphen:
        return False
    return b.room < THIN or b.room < (widest := _widest_gap(tokens, at, forward, in_brackets)) or b.gap < widest


def _widest_gap(tokens: list[Token], at: int, forward: bool, in_brackets: bool) -> float:
    a, b = tokens[at - 1], tokens[at]
    if is_infix(tokens, at - 1, -1):
        return _AROUND_OPERATOR
    if a.text[-1] in PUNCTUATION:
        return _IN_LIST if a.kind == MATHS and a.text[-1] != "." else _IN_BRACKETS if in_brackets else THIN
    if in_brackets:
        return _IN_BRACKETS
    if is_infix(tokens, at, 0):
        return _AROUND_OPERATOR
    follows_factor = a.kind >= LETTER or a.is_script or (forward and a.text in CLOSING and b.kind == MATHS)
    if (follows_factor and b.kind >= LETTER) or a.is_held or b.is_held or _follows_operator(tokens, at):
        return _BETWEEN_SIGNS
    return _AFTER_LETTER if a.kind >= LETTER and b.text[0] in OPENING else THIN


def _follows_operator(tokens: list[Token], at: int) -> bool:
    """Is it after a large sign or a function's name, and their limits?"""
    before = tokens[max(0, at - _LONGEST_LIMITS) : at]
    base = next((each for each in reversed(before) if not each.is_script), before[0])
    return base.text[-1] in LARGE or (base.font.hangs and base.text[-1] not in CLOSING) or base.text[-3:] in FUNCTIONS


def _takes_word(tokens: list[Token], at: int, forward: bool) -> bool:
    a, b = tokens[at - 1], tokens[at]
    word, own, sign = (b, a, a.text[-1]) if forward else (a, b, b.text[0])
    if b.room >= THIN and word.kind == PROSE and sign not in INFIX and a.run is not b.run:
        return False  # the usual end of a formula
    if not word.text[0].isalpha() or own.is_hyphen:
        return False
    if own.kind == NEUTRAL and own.text in PUNCTUATION + QUOTES:
        return word.kind == ITALIC and b.gap < THIN
    is_plain = word.kind == PROSE and _PLAIN_WORD.fullmatch(word.text) is not None
    is_product = word.kind == ITALIC and word.is_whole_run
    is_small = word.text.lower() in SMALL_WORDS and not is_product
    if a.run is b.run and (is_small or (is_plain and sign not in INFIX)) and _is_of_sentence(a, b, word.text):
        return False
    if b.room < WORD_GAP:
        return not (forward and word.text in ORDINAL_ENDINGS)
    if is_small:
        return False
    is_name = not is_plain or (forward and _has_argument(tokens, at))
    if b.gap < THIN:
        return is_name or (b.gap < _TIGHT_WORD_SPACE and own.kind >= LETTER)
    if sign not in INFIX or own.is_script:
        return is_product and b.gap < _BETWEEN_SIGNS and (own.kind >= LETTER or own.is_script)
    # An operator that has an operand on one side needs one on the other.
    return b.gap < _AROUND_OPERATOR and (is_name or (has_operand(tokens, at - 1) if forward else sign == "="))


def _is_of_sentence(a: Token, b: Token, word: str) -> bool:
    """Within one run: is the word spaced from its neighbour, or inside its bracket as in "(see" and "above)"?"""
    return b.room > 0 or (word == word.lower() and (a.text in OPENING or b.text in CLOSING))


def _has_argument(tokens: list[Token], at: int) -> bool:
    return any((each.text[0] in OPENING or each.is_script) and each.gap < THIN for each in tokens[at + 1 : at + 2])
