"""Does a font's text look like language? A wrong map gives valid characters that are the wrong ones."""

import re
from operator import ne
from zlib import adler32

from ..model.characters import UNKNOWN
from ..model.patterns import lazy

NOT_KNOWN = f"[{UNKNOWN}\ue000-\uf8ff\U000f0000-\U0010ffff]"
_ENOUGH = 30  # letters, below which nothing can be said
_SAMPLE, _SAMPLE_WITH_LEADERS = 600, 6000  # characters
# How much more usual than chance each of a to z is across the languages of Latin script: 50 + 10 × log2 of the ratio.
_WEIGHTS = (63, 36, 47, 52, 68, 36, 41, 45, 60, 23, 35, 53, 46, 59, 59, 43, 13, 57, 57, 59, 50, 35, 33, 11, 33, 25)
_WEIGHT_OF = bytes(20 if not 97 <= code <= 122 else _WEIGHTS[code - 97] for code in range(256))
_CLEARLY_LANGUAGE, _LANGUAGE = 52.5, 51  # mean weights
_FAR_BETTER = 4
_USUAL_VOWELS, _FEW_VOWELS = 0.28, 0.2
_SYLLABIC = 0.27  # of the letters are a vowel before a consonant
_VOWEL_OR_NOT = bytes(ord("v" if code in b"aeiouy" else "c") for code in range(256))
_ALPHABET = 12  # different characters: fewer make a gene or a number, not language
_ACCENTED = lazy("[\xa1-\u024f]")
_BROKEN_WORD = lazy(r"""[a-z][A-Z'";][a-z]|[a-z][A-Z]$|^[,;][a-z]""")
_KIND_OF = bytes(
    ord("a" if each.islower() else "A" if each.isupper() else "0" if each.isdigit() else "#")
    for each in map(chr, range(256))
)
_EACH_KIND, _CHANGES = 0.07, 0.58  # shares of the characters; a program's text changes kind half as often
_RARE_SIGNS, _KINDS_OF_RARE_SIGNS = b'!"#$&;<>?@[\\]^_`{|}~', 4  # that formulas and part numbers lack
_FIRST_CODES = "!\"#$%&'("
_ODD_SIGNS, _KINDS_OF_SIGNS, _MANY_SIGNS = "!\"#$%&'*", 6, 0.12  # the share is more than in a table of all characters
_PLAIN_WORD, _FEW_WORDS = lazy("[a-z]{3,}"), 0.15
_LEGACY_FONTS = re.compile(r"(?i)kruti|devlys|(?:walkman-?)?chanakya|shusha|preeti|nudi ?\d|bamini|sutonny|dv-?tt")
_LEADER_OR_SECTION = r"([^\w\s]|_)(?: ?\1){2,}|\b[A-Z]{0,3}\d{0,3}(?:\.\d{1,3})+"  # such as A.2.1
_FIGURES = "0123456789.,()%$-"
_LETTERS = bytes(range(97, 123))
_CODES = bytes(range(256))
_NOT_LETTERS = _CODES.translate(None, _LETTERS)


def unknown_characters(text: str) -> int:
    return 0 if text.isascii() else len(re.findall(NOT_KNOWN, text))


def _usualness(codes: bytes) -> float:
    """A sample's weights add up to less than the checksum's modulus, so its low half is their sum."""
    return (adler32(codes.translate(_WEIGHT_OF), 0) & 0xFFFF) / len(codes)


def is_legacy_font(name: str, text: str) -> bool:
    """Is it one of the well-known fonts that put an Indic script on Latin codes, and is it read as Latin?"""
    return _LEGACY_FONTS.match(name) is not None and max(text) < "\u0900" and any(map(str.isalpha, text))


def is_implausible(text: str) -> bool:
    """Leaders and section numbers can look like shifted letters, so a doubtful text is judged again without them."""
    return _is_no_language(text[:_SAMPLE]) and _is_no_language(
        re.sub(_LEADER_OR_SECTION, " ", text[:_SAMPLE_WITH_LEADERS])[:_SAMPLE]
    )


def _is_no_language(sample: str) -> bool:
    if len(sample) < _ENOUGH:
        return False
    letters = sample.encode("ascii", "ignore").lower().translate(None, _NOT_LETTERS)
    is_usual = 5 * len(letters) > 2 * len(sample) and _usualness(letters) > _CLEARLY_LANGUAGE
    if is_usual and letters.translate(_VOWEL_OR_NOT).count(b"vc") > _SYLLABIC * len(letters):
        return False
    from .spelling import is_misspelt

    if is_misspelt(sample) or _is_numbered(sample.replace(" ", "")):
        return True
    if is_usual:
        return False
    # Figures, variables and blanked-out words such as XXXX say nothing either way.
    words = [
        word
        for word in sample.split()
        if len(word) > 3 and word.strip(_FIGURES) and len(set(word)) > 2 and any(map(str.isalpha, word))
    ]
    length = sum(map(len, words))
    if length < _ENOUGH:
        return False
    if _is_mojibake(words, length):
        return True
    codes = "".join(words).encode("latin-1", "ignore")
    if len(codes) < _ENOUGH or len(set(codes)) < _ALPHABET or 3 * len(codes) < len(sample):
        return False
    return _is_scrambled(words, codes) or _is_shifted(codes)


def _vowel_share(codes: bytes) -> float:
    return 1 - len(codes.translate(None, b"aeiou")) / len(codes)


def _is_scrambled(words: list[str], codes: bytes) -> bool:
    """Words with capitals and signs inside: with hardly a vowel, or with no stretch of one kind of character."""
    if len(codes) < 3 * _ENOUGH or len(set(words)) <= _ALPHABET:
        return False
    if 3 * len(codes.translate(None, _NOT_LETTERS)) > 2 * len(codes):
        broken = sum(_BROKEN_WORD.search(word) is not None for word in words)
        return _vowel_share(codes.lower()) < _FEW_VOWELS and 5 * broken > len(words)
    kinds = codes.translate(_KIND_OF)
    is_mixed = all(kinds.count(kind) > _EACH_KIND * len(kinds) for kind in b"aA#")
    has_signs = len(set(codes) & set(_RARE_SIGNS)) >= _KINDS_OF_RARE_SIGNS
    has_letters = len(set(codes.lower()) & set(_LETTERS)) >= _ALPHABET
    return is_mixed and has_signs and has_letters and sum(map(ne, kinds, kinds[1:])) > _CHANGES * len(kinds)


def _is_numbered(text: str) -> bool:
    """A subset may number its glyphs from `!` as they are first used, so that the first signs stand for letters."""
    if len(text) < _ENOUGH or '"' not in text or sum(map(len, _PLAIN_WORD.findall(text))) > _FEW_WORDS * len(text):
        return False
    different = "".join(dict.fromkeys(text))
    if different.startswith(_FIRST_CODES):
        return not text.startswith(different)  # that is a specimen of the font
    counts = [count for sign in _ODD_SIGNS if (count := text.count(sign))]
    return len(counts) >= _KINDS_OF_SIGNS and sum(counts) - max(counts) > _MANY_SIGNS * len(text)


def _is_shifted(codes: bytes) -> bool:
    """Would moving every code by one amount turn the text into far better language than it is?"""
    wanted = max(_LANGUAGE, _usualness(codes.lower()) + _FAR_BETTER)
    tables = [bytes.maketrans(_LETTERS, _LETTERS[step:] + _LETTERS[:step]) for step in range(1, 26)]
    readings = [codes.lower().translate(table) for table in tables]
    # The most frequent code stands for a space or for one of the most frequent letters.
    frequent = sorted(set(codes), key=lambda code: (-codes.count(code), code))[:3]
    for step in {(target - code) % 256 for code in frequent for target in b" etaniETA"}:
        readings.append(codes.translate(_CODES[step:] + _CODES[:step]).lower().replace(b" ", b""))
    return any(
        _usualness(each) > wanted and len(set(each) & set(_LETTERS)) >= _ALPHABET and _vowel_share(each) > _USUAL_VOWELS
        for each in readings
        if each
    )


def _is_mojibake(words: list[str], length: int) -> bool:
    """Other scripts on Latin codes, and glyph ids taken for characters, give words of little but accents and signs."""
    odd = sum(len(word) for word in words if not word.isascii() and 5 * len(_ACCENTED.findall(word)) > 3 * len(word))
    return odd >= _ENOUGH and 2 * odd > length
