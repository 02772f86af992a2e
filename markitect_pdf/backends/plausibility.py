"""Does a font's text look like language? A wrong map gives valid characters that are the wrong ones."""

import re

from ..model.characters import UNKNOWN

_ENOUGH = 30  # letters, below which nothing can be said
_SAMPLE = 600
# These make two thirds of the letters of every language that is written in Latin script.
_COMMON = b"aeinorstlud"
_LETTERS = bytes(range(97, 123))
_NOT_LETTERS = bytes(set(range(256)) - set(_LETTERS))
_PRIVATE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")


def unknown_characters(text: str) -> int:
    return 0 if text.isascii() else text.count(UNKNOWN) + len(_PRIVATE.findall(text))


def _common_share(letters: bytes) -> float:
    return 1 - len(letters.translate(None, _COMMON)) / len(letters)


def is_implausible(text: str) -> bool:
    sample = text[:_SAMPLE]
    letters = sample.encode("ascii", "ignore").lower().translate(None, _NOT_LETTERS)
    if len(sample) < _ENOUGH or (5 * len(letters) > 2 * len(sample) and _common_share(letters) > 0.55):
        return False
    return _is_shifted(sample) or _is_mojibake(sample)


def _is_shifted(sample: str) -> bool:
    """Would moving every code by one amount turn the text into far better language than it is?"""
    codes = "".join(word for word in sample.split() if len(word) > 3 and any(map(str.isalpha, word))).encode(
        "latin-1", "ignore"
    )
    if len(codes) < _ENOUGH or len(set(codes)) < 12 or 3 * len(codes) < len(sample):
        return False
    as_it_is = 1 - len(codes.lower().translate(None, _COMMON)) / len(codes)
    if as_it_is > 0.45:
        return False
    tables = [bytes.maketrans(_LETTERS, _LETTERS[step:] + _LETTERS[:step]) for step in range(1, 26)]
    readings = [codes.lower().translate(table) for table in tables]
    # The most frequent code stands for a space or for one of the most frequent letters.
    frequent = sorted(set(codes), key=lambda code: (-codes.count(code), code))[:3]
    for step in {(target - code) % 256 for code in frequent for target in b" etaniETA"}:
        readings.append(codes.translate(bytes(range(step, 256)) + bytes(range(step))).lower().replace(b" ", b""))
    words = sum(len(word) for word in sample.split() if len(word) > 3 and word.isalpha() and word[1:].islower())
    scrambled = words > 0.6 * len(codes) > 60 and as_it_is < 0.35
    return scrambled or any(
        _common_share(each) > max(0.6, as_it_is + 0.2) and len(set(each) & set(_COMMON)) >= 8 and sum(map(each.count, b"aeiou")) > 0.28 * len(each)
        for each in readings if each
    )  # fmt: skip


def _is_mojibake(sample: str) -> bool:
    """Legacy fonts put other scripts on Latin codes: words come out full of accents and signs."""
    words = [word for word in sample.split() if len(word) > 3]
    odd = sum(
        len(word) for word in words if 5 * len(re.findall("[\xa1-\xff]", word)) > 3 * len(word) and len(set(word)) > 2
    )
    return odd >= _ENOUGH and 2 * odd > sum(map(len, words))
