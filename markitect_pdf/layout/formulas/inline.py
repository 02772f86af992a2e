"""The stretches of a line that are mathematics.

Formulas take digits, brackets, function names and often their letters from the fonts of the text. So each grows from
a seed, which only a formula has, over the tokens that are bound to it, and then sheds the sentence's punctuation.
"""

import re
from typing import NamedTuple
from unicodedata import ucd_3_2_0 as unicode

from ...model.content import Run
from .atoms import SMALLER
from .bonds import PUNCTUATION, QUOTES, SMALL_WORDS, THIN, is_bound
from .faces import Faces
from .symbols import CLOSING, FUNCTIONS, OPENING, RELATIONS
from .tokens import LETTER, MATHS, NEUTRAL, PROSE, Tokens

_MOST_WORDS = 30  # characters of text between a bracket and its partner
_MOST_TOKENS = 500  # more than a line has room for
_LONGEST_PRODUCT = 2  # letters
_LONGEST_ADDRESS = 20  # tokens
_ADDRESS = re.compile(r"https?:|www\.|10\.[0-9]{4,5}/|@[\w-]+\.[a-z]{2}|[a-z]{2}\.(?:com|org|net|edu|gov)/")
_PRICE_OR_GREEK = re.compile(r"[$€£¥] ?[0-9]|[0-9] ?[$€£¥]|[α-ω][άέήίόύώ]|[άέήίόύώ][α-ω]")
_OF_TEXT = re.compile(r"[/@$€£¥άέήίόύώ]|www")  # most lines have none
_NO_REMARK = re.compile(r"^[^(]*\)|[,;](?![0-9]+$)")


class Spans(NamedTuple):
    tokens: Tokens
    ranges: list[range]  # of the tokens, one for each formula
    is_wrapped: bool  # the first goes on from the line before
    wraps: bool  # the last goes on in the next line


def may_have_seed(runs: list[Run], size: float, faces: Faces) -> bool:
    """A quick test of a line's runs, which spares prose its tokens. It lets pass all that `_is_seed` does."""
    has_lent = has_small = False
    for run in runs:
        face = faces[run.style]
        if face.is_maths or (face.shows_maths and not run.text.isascii()):
            return True
        if face.is_lent and sum(map(str.isalpha, run.text)) <= _LONGEST_PRODUCT:
            return True
        has_lent |= face.is_lent
        has_small |= run.size < SMALLER * size
    return has_lent and has_small


def spans_of(tokens: Tokens, is_wrapped: bool) -> Spans:
    ranges: list[range] = []
    may_be_text = _OF_TEXT.search("".join([each.text for each in tokens])) is not None
    done = floor = 1 if tokens[0].text == "•" else 0
    for at, token in enumerate(tokens):
        if at >= done and (token.kind == MATHS or _is_seed(tokens, at, is_wrapped)):
            grown = _grown(tokens, at, done)
            done = grown.stop
            if (span := _trimmed(tokens, grown)) and not (may_be_text and _is_text(tokens, span)):
                start = ranges.pop().start if ranges and _closes(tokens, ranges[-1], span) else span.start
                ranges.append(range(start, span.stop))
    end = len(tokens) - 1
    is_after_text = bool(ranges) and (ranges[-1].start > floor or is_wrapped)
    wraps = is_after_text and end in ranges[-1] and tokens.is_infix(end, -1) and tokens.has_operand(end)
    return Spans(tokens, ranges, is_wrapped, wraps)


def _is_seed(tokens: Tokens, at: int, is_wrapped: bool) -> bool:
    token = tokens[at]
    if tokens.is_held(at) or (is_wrapped and not at and token.kind > PROSE):
        return True
    if token.kind in (PROSE, NEUTRAL) or not tokens.faces[token.run.style].is_lent or token.text in FUNCTIONS:
        return False
    # A borrowed letter is a variable if it stands alone in upright text, or has a script.
    if token.kind == LETTER and token.is_whole_run:
        return True
    has_script = any(each.is_script for each in tokens[at + 1 : at + 2]) and tokens.gap(at + 1) < THIN
    return has_script and len(token.text) <= _LONGEST_PRODUCT and token.text.lower() not in SMALL_WORDS


def _grown(tokens: Tokens, seed: int, floor: int) -> range:
    start, end = seed, seed + 1
    while start > floor and is_bound(tokens, start, False):
        start -= 1
    depth = _depth(tokens, range(start, end))
    while end < len(tokens) and is_bound(tokens, end, True, depth > 0):
        depth = (depth if depth > 0 else 0) + tokens[end].nesting
        end += 1
    return range(start, end)


def _depth(tokens: Tokens, span: range, least: int = PROSE) -> int:
    return sum([each.nesting for each in tokens[span.start : span.stop] if each.kind >= least])


def _closes(tokens: Tokens, last: range, span: range) -> bool:
    """Words between a bracket of a maths font and its partner belong to the formula."""
    is_short = sum([len(each.text) for each in tokens[last.stop : span.start]]) < _MOST_WORDS
    return is_short and len(last) < _MOST_TOKENS and _depth(tokens, span, MATHS) < 0 < _depth(tokens, last, MATHS)


def _trimmed(tokens: Tokens, span: range) -> range:
    start, end = span.start, span.stop
    if (
        end - start > 2
        and tokens[end - 1].is_script
        and tokens[end - 2].text in ".,;:"
        and tokens[end - 1].text.isdecimal()
    ):
        end -= _is_stray(tokens, end - 2, CLOSING, False)  # the mark of a note, after the sentence's punctuation
    if tokens[start].kind != NEUTRAL and tokens[end - 1].kind != NEUTRAL:
        return span
    depth = _depth(tokens, span)
    while start < end:
        if _is_stray(tokens, end - 1, CLOSING, depth < 0) and not _ends_dots(tokens, end):
            end, depth = end - 1, depth - tokens[end - 1].nesting
        elif _is_stray(tokens, start, OPENING, depth > 0):
            start, depth = start + 1, depth - tokens[start].nesting
        else:
            break
    return range(start + 1, end - 1) if end - start > 2 and _is_remark(tokens, start, end) else range(start, end)


def _is_text(tokens: Tokens, span: range) -> bool:
    """Is it an address, a price or a Greek word, or a part of one?"""
    start, end = span.start, span.stop
    while start > max(0, span.start - _LONGEST_ADDRESS) and tokens.gap(start) < THIN:
        start -= 1
    while end < min(len(tokens), span.stop + _LONGEST_ADDRESS) and tokens.gap(end) < THIN:
        end += 1
    text = unicode.normalize("NFKC", "".join([each.text for each in tokens[start:end]]))
    is_text = _ADDRESS.search(text) or (_PRICE_OR_GREEK.search(text) and RELATIONS.keys().isdisjoint(text))
    return bool(is_text) and not any(map(tokens.is_held, span))


def _is_stray(tokens: Tokens, at: int, fitting: dict[str, str], has_no_partner: bool) -> bool:
    """At an end of the formula, where brackets of the `fitting` kind may be its own."""
    token = tokens[at]
    if token.kind != NEUTRAL or token.is_script or tokens.is_held(at):
        return False
    return has_no_partner if token.text in fitting else token.nesting != 0 or token.text in PUNCTUATION + QUOTES


def _ends_dots(tokens: Tokens, end: int) -> bool:
    return [each.text for each in tokens[max(0, end - 3) : end]] == ["."] * 3


def _is_remark(tokens: Tokens, start: int, end: int) -> bool:
    """Is it all in one pair of parentheses? They are the sentence's then, unless they hold a list."""
    first, *inner, last = tokens[start:end]
    if first.text + last.text != "()" or tokens.is_held(start) or tokens.page.bound[last.at]:
        return False
    text = "".join([each.text for each in inner if not each.is_script])
    return bool(text) and not _NO_REMARK.search(text)
