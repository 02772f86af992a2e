"""Does a formula go on over the next token? TeX's spaces tell: none between factors, a thin one after a comma or a
function's name, and a wider one only around an operator. Lengths are in em.
"""

from ...model.content import WORD_GAP
from .symbols import CLOSING, FUNCTIONS, INFIX, LARGE, OPENING
from .tokens import ITALIC, LETTER, MATHS, NEUTRAL, PROSE, Token, Tokens

THIN = 0.205  # a thin space, with rounding; a word space is wider
PUNCTUATION, QUOTES = ".,;:", "'’"
SMALL_WORDS = frozenset("a an and are as at be by for if in is it of on or so the to we".split())  # noqa: SIM905
_TIGHT_WORD_SPACE = 0.18
_AFTER_LETTER = 0.245  # a slanted letter may be followed by so much room for its overhang
_BETWEEN_SIGNS = 0.62
_AROUND_OPERATOR = 1.0  # at most, in a stretched line
_IN_BRACKETS = 1.2
_IN_LIST = 2.3  # after the comma of a maths font
_ENDINGS = ("th", "s", "st", "nd")  # as in "the nth"
_LONGEST_LIMITS = 8  # tokens


def is_bound(tokens: Tokens, at: int, forward: bool, in_brackets: bool = False) -> bool:
    """Does the token at `at` belong with the one before it? `forward` if that one is in the formula already."""
    a, b, page = tokens[at - 1], tokens[at], tokens.page
    if page.bound[b.at] if a.run is not b.run else tokens.is_held(at):
        return True
    new = b if forward else a
    if (a.at in page.tagged) != (b.at in page.tagged) or (new.kind == PROSE and " " in new.text):
        return False
    if new.is_script and (a.run is b.run or tokens.gap(at) < (_BETWEEN_SIGNS if b.is_script else THIN)):
        return True
    if new.kind <= ITALIC:
        return _takes_word(tokens, at, forward)
    gap = tokens.gap(at)
    return not new.is_hyphen and (gap < THIN or gap < _widest_gap(tokens, at, forward, in_brackets))


def _widest_gap(tokens: Tokens, at: int, forward: bool, in_brackets: bool) -> float:
    a, b = tokens[at - 1], tokens[at]
    if tokens.is_infix(at - 1, -1):
        return _AROUND_OPERATOR
    if a.text[-1] in PUNCTUATION:
        return _IN_LIST if a.kind == MATHS and a.text[-1] != "." else _IN_BRACKETS if in_brackets else THIN
    if in_brackets:
        return _IN_BRACKETS
    if tokens.is_infix(at, 0):
        return _AROUND_OPERATOR
    follows_factor = a.kind >= LETTER or a.is_script or (forward and a.text in CLOSING and b.kind == MATHS)
    if (follows_factor and b.kind >= LETTER) or tokens.is_held(at - 1) or tokens.is_held(at):
        return _BETWEEN_SIGNS
    if _follows_operator(tokens, at):
        return _BETWEEN_SIGNS
    return _AFTER_LETTER if a.kind >= LETTER and b.text[0] in OPENING else THIN


def _follows_operator(tokens: Tokens, at: int) -> bool:
    """Is it after a large sign or a function's name, and their limits?"""
    before = tokens[max(0, at - _LONGEST_LIMITS) : at]
    base = next((each for each in reversed(before) if not each.is_script), before[0])
    is_large = base.text[-1] in LARGE or (tokens.faces[base.run.style].hangs and base.text[-1] not in CLOSING)
    return is_large or base.text[-3:] in FUNCTIONS


def _takes_word(tokens: Tokens, at: int, forward: bool) -> bool:
    a, b = tokens[at - 1], tokens[at]
    word, own = (b, a) if forward else (a, b)
    if not word.text[0].isalpha() or own.is_hyphen:
        return False
    if own.kind == NEUTRAL and own.text in PUNCTUATION + QUOTES:
        return word.kind == ITALIC and tokens.gap(at) < THIN
    is_plain = word.kind == PROSE and len(word.text) > 2 and word.text[1:].islower()
    is_product = word.kind == ITALIC and word.is_whole_run
    is_small, sign = word.text.lower() in SMALL_WORDS and not is_product, own.text[-1 if forward else 0]
    if a.run is b.run and _is_of_sentence(a, b, word.text, is_small or (is_plain and sign not in INFIX)):
        return False
    if (gap := tokens.gap(at)) < WORD_GAP:
        return not (forward and word.text in _ENDINGS)
    if is_small:
        return False
    is_name = not is_plain or (forward and _has_argument(tokens, at))
    if gap < THIN:
        return is_name or (gap < _TIGHT_WORD_SPACE and own.kind >= LETTER)
    if sign not in INFIX or own.is_script:
        return is_product and gap < _BETWEEN_SIGNS and (own.kind >= LETTER or own.is_script)
    # An operator that has an operand on one side needs one on the other.
    return gap < _AROUND_OPERATOR and (is_name or (tokens.has_operand(at - 1) if forward else sign == "="))


def _is_of_sentence(a: Token, b: Token, word: str, is_ordinary: bool) -> bool:
    """Within one run: is a word of prose spaced from its neighbour, or inside its bracket as in "(see" and "above)"?"""
    return is_ordinary and (a.end < b.start or (word.islower() and (a.text in OPENING or b.text in CLOSING)))


def _has_argument(tokens: Tokens, at: int) -> bool:
    after = tokens[at + 1 : at + 2]
    return any(each.text[0] in OPENING or each.is_script for each in after) and tokens.gap(at + 1) < THIN
