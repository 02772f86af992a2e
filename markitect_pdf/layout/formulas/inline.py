"""The stretches of a line that are mathematics.

Formulas take digits, brackets, function names and often their letters from the fonts of the text. So each grows from
a seed, which only a formula has, over the tokens that are bound to it, and then sheds the sentence's punctuation.
"""

import re
from math import inf
from typing import NamedTuple
from unicodedata import ucd_3_2_0 as unicode

from ...lexicon.amounts import PRICE
from ...lexicon.words import SMALL_WORDS
from ...model.content import Style
from ..text.phrases import Phrase
from .atoms import SMALLER
from .fonts import Fonts
from .stacks import Stacks
from .symbols import CLOSING, FUNCTIONS, OPENING, RELATIONS
from .tokens import (
    GREEK_CAPITALS,
    LETTER,
    MATHS,
    NEUTRAL,
    PROSE,
    PUNCTUATION,
    QUOTES,
    THIN,
    Lexemes,
    Token,
    has_operand,
    is_bound,
    is_infix,
)  # fmt: skip

_OFF_BASELINE, _STEP_BACK = 0.05, 0.1  # em
_MOST_WORDS = 30  # characters of text between a bracket and its partner
_MOST_TOKENS = 500  # more than a line has room for
_LONGEST_PRODUCT = 2  # letters
_LONGEST_ADDRESS = 20  # tokens
_MATHS_IN_TEXT = re.compile(f"[{GREEK_CAPITALS}\U0001d400-\U0001d7ff]")
_ADDRESS = re.compile(r"https?:|www\.|10\.[0-9]{4,5}/|@[\w-]+\.[a-z]{2}|[a-z]{2}\.(?:com|org|net|edu|gov)/")
_GREEK_WORD = re.compile("[α-ω][άέήίόύώ]|[άέήίόύώ][α-ω]")
_OF_TEXT = re.compile(r"[/@$€£¥άέήίόύώ]|www")  # most lines have none
_NO_REMARK = re.compile(r"^[^(]*\)|[,;](?![0-9]+$)")


class Stretches(NamedTuple):
    tokens: list[Token]
    spans: list[range]  # of the tokens, one for each formula
    is_wrapped: bool  # the first goes on from the line before
    wraps: bool  # the last goes on in the next line


def may_have_seed(line: Phrase, fonts: Fonts) -> bool:
    """A quick test of a line's runs, which spares prose its tokens."""
    has_lent = has_small = False
    for run in line.runs:
        font = fonts[run.style]
        if font.is_maths or (not run.text.isascii() and _MATHS_IN_TEXT.search(run.text)):
            return True
        if font.is_lent:
            if sum(map(str.isalpha, run.text)) <= _LONGEST_PRODUCT:
                return True
            has_lent = True
        if run.size < SMALLER * line.size:
            has_small = True
    return has_lent and has_small


def tokens_of(line: Phrase, lexemes: dict[Style, Lexemes], stacks: Stacks) -> list[Token]:
    """The gap before a run is the room between all that is drawn earlier and all the rest."""
    tokens: list[Token] = []
    size, y, small = line.size, line.y, SMALLER * line.size
    left = right = line.runs[0].x0
    is_tangled = stacks.reach_into(line.runs)
    for at, run in enumerate(line.runs):
        own, x0 = lexemes[run.style], run.x0
        is_script = run.size < small and abs(run.y - y) > _OFF_BASELINE * size
        first = len(tokens)
        for lexeme in own[run.text]:
            tokens.append(Token(lexeme, own.font, run, at, is_script))
        tokens[first].room = (x0 - right) / size
        if x0 < left - _STEP_BACK * size:
            is_tangled = True
        left = x0
        if run.x1 > right:
            right = run.x1
    if is_tangled:
        _untangle(tokens, stacks, size)
    return tokens


def _untangle(tokens: list[Token], stacks: Stacks, size: float) -> None:
    """A fraction is as wide as its bar, and what is drawn later may start further left, as a wide limit does."""
    firsts: list[tuple[Token, float]] = []  # of each run, with the right edge of all before it
    run, right, was_tagged = None, -inf, False
    for token in tokens:
        token.is_held = token.run in stacks.held
        if token.run is run:
            token.tie = token.is_held or None
            continue
        run, is_tagged = token.run, token.run in stacks.tagged
        token.tie = True if run in stacks.tied else False if is_tagged != was_tagged else None
        firsts.append((token, right))
        was_tagged = is_tagged
        if (x1 := stacks.rights.get(run, run.x1)) > right:
            right = x1
    left = inf
    for token, right in reversed(firsts):
        if (x0 := stacks.lefts.get(token.run, token.run.x0)) < left:
            left = x0
        token.room = (left - right) / size


def stretches_of(tokens: list[Token], is_wrapped: bool) -> Stretches:
    spans: list[range] = []
    may_be_text = _OF_TEXT.search("".join([each.text for each in tokens])) is not None
    done = floor = 1 if tokens[0].text == "•" else 0
    for at, token in enumerate(tokens):
        if at >= done and (
            token.kind == MATHS
            or token.is_held
            or (token.kind > PROSE and ((is_wrapped and not at) or (token.font.is_lent and _is_variable(tokens, at))))
        ):
            span = _grown(tokens, at, done)
            done = span.stop
            if tokens[span.start].kind == NEUTRAL or tokens[done - 1].kind == NEUTRAL:
                span = _trimmed(tokens, span)
            if span and not (may_be_text and _is_text(tokens, span)):
                if spans and _closes(tokens, spans[-1], span):
                    span = range(spans.pop().start, span.stop)
                spans.append(span)
    end = len(tokens) - 1
    ends_line = bool(spans) and spans[-1].stop > end and (spans[-1].start > floor or is_wrapped)
    wraps = ends_line and is_infix(tokens, end, -1) and has_operand(tokens, end)
    return Stretches(tokens, spans, is_wrapped, wraps)


def _is_variable(tokens: list[Token], at: int) -> bool:
    """A borrowed letter is one if it stands alone in upright text, or has a script."""
    token = tokens[at]
    if token.kind == NEUTRAL or len(token.text) > _LONGEST_PRODUCT or token.text in FUNCTIONS:
        return False
    if token.kind == LETTER and token.is_whole_run:
        return True
    has_script = any(each.is_script and each.room < THIN for each in tokens[at + 1 : at + 2])
    return has_script and token.text.lower() not in SMALL_WORDS


def _grown(tokens: list[Token], seed: int, floor: int) -> range:
    start, end, count, depth = seed, seed + 1, len(tokens), tokens[seed].nesting
    while start > floor and is_bound(tokens, start, False):
        start -= 1
        depth += tokens[start].nesting
    while end < count:
        token = tokens[end]
        is_factor = token.kind == MATHS and token.room < THIN and token.tie is None  # the usual case
        if not (is_factor or is_bound(tokens, end, True, depth > 0)):
            break
        depth, end = (depth if depth > 0 else 0) + token.nesting, end + 1
    return range(start, end)


def _depth(tokens: list[Token], span: range, least: int = PROSE) -> int:
    return sum([each.nesting for each in tokens[span.start : span.stop] if each.kind >= least])


def _closes(tokens: list[Token], last: range, span: range) -> bool:
    """Words between a bracket of a maths font and its partner belong to the formula."""
    if len(last) > _MOST_TOKENS or not _depth(tokens, span, MATHS) < 0 < _depth(tokens, last, MATHS):
        return False
    return sum([len(each.text) for each in tokens[last.stop : span.start]]) < _MOST_WORDS


def _trimmed(tokens: list[Token], span: range) -> range:
    start, end, last = span.start, span.stop, tokens[span[-1]]
    if len(span) > 2 and last.is_script and last.text.isdecimal() and tokens[end - 2].text in PUNCTUATION:
        end -= _is_stray(tokens[end - 2], CLOSING, False)  # the mark of a note, after the sentence's punctuation
    depth = _depth(tokens, span)
    while start < end:
        if _is_stray(tokens[end - 1], CLOSING, depth < 0) and not _ends_dots(tokens, end):
            end, depth = end - 1, depth - tokens[end - 1].nesting
        elif _is_stray(tokens[start], OPENING, depth > 0):
            start, depth = start + 1, depth - tokens[start].nesting
        else:
            break
    return range(start + 1, end - 1) if end - start > 2 and _is_remark(tokens[start:end]) else range(start, end)


def _is_text(tokens: list[Token], span: range) -> bool:
    """Is it an address, a price or a Greek word, or a part of one?"""
    start, end = span.start, span.stop
    while start > max(0, span.start - _LONGEST_ADDRESS) and tokens[start].room < THIN:
        start -= 1
    while end < min(len(tokens), span.stop + _LONGEST_ADDRESS) and tokens[end].room < THIN:
        end += 1
    text = unicode.normalize("NFKC", "".join([each.text for each in tokens[start:end]]))
    is_word = (PRICE.search(text) or _GREEK_WORD.search(text)) and RELATIONS.keys().isdisjoint(text)
    return bool(is_word or _ADDRESS.search(text)) and not any(tokens[at].is_held for at in span)


def _is_stray(token: Token, fitting: dict[str, str], has_no_partner: bool) -> bool:
    """At an end of the formula, where brackets of the `fitting` kind may be its own."""
    if token.kind != NEUTRAL or token.is_script or token.is_held:
        return False
    return has_no_partner if token.text in fitting else token.nesting != 0 or token.text in PUNCTUATION + QUOTES


def _ends_dots(tokens: list[Token], end: int) -> bool:
    return end > 2 and tokens[end - 1].text == tokens[end - 2].text == tokens[end - 3].text == "."


def _is_remark(tokens: list[Token]) -> bool:
    """Is it all in one pair of parentheses? They are the sentence's then, unless they hold a list."""
    first, last = tokens[0], tokens[-1]
    if first.text != "(" or last.text != ")" or first.is_held or last.tie:
        return False
    text = "".join([each.text for each in tokens[1:-1] if not each.is_script])
    return bool(text) and not _NO_REMARK.search(text)
