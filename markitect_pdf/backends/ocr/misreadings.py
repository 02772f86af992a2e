"""The signs that Tesseract's models lack, drop or confuse, and on which values, lists and headings depend."""

import re

from ...model.content import DESCENT
from .blobs import Grey, blobs, window
from .cleaning import INKED
from .hocr import CAPITAL, Word

_FOR_BULLET = ("¢", "«", "©", "®", "°", "e", "o")
_DOT, _TAB = 0.35, 0.7  # em: the most that a bullet is wide, and the least that sets it off by itself
_FOR_SECTION, _TAIL = ("8", "&"), 0.07  # em below the baseline, where these have no ink
_NUMERAL = re.compile(r"[IVX|l]{2,4}[.:]|[VX][IVX|l]{1,3}|\|\.")  # alone, "l." may be a letter and "Il" a word
_NUMERAL_AFTER_LABEL = re.compile(r"[IVX|l]{1,5}[.:]?")
_LABELS = re.compile(r"(?i)(?:part|chapter|section|article|annex|appendix|schedule|table|title|book|teil|chapitre)e?")
_NUMBER, _POINT = re.compile(r"[0-9]+(?:[.,][0-9]+)*[.,]?"), 0.22  # em above the baseline, that a point reaches at most
_STROKES = str.maketrans("l|", "II")


def _with_points(word: Word, baseline: float, size: float, ink: Grey) -> str:
    """A number with the points and commas that the ink has between its digits: 4.1 is easily read as 41."""
    if not _NUMBER.fullmatch(word.text):
        return word.text
    top = max(0, round(baseline - CAPITAL * size))
    found = blobs(ink[window((word.box[0], top, word.box[2], round(baseline + DESCENT * size)))] > INKED)
    signs = []
    for _, upper, _, lower in sorted(found.where(top + found.bottom > baseline - _TAIL * size)):
        is_low = top + upper > baseline - _POINT * size
        signs.append("{}" if not is_low else "," if top + lower > baseline + _TAIL * size else ".")
    digits = re.findall("[0-9]", word.text)
    is_fuller = signs.count("{}") == len(digits) and len(signs) > len(word.text)
    return (
        "".join(signs).format(*digits) if is_fuller and _NUMBER.fullmatch("".join(signs).format(*digits)) else word.text
    )


def corrected(words: list[Word], baseline: float, size: float, ink: Grey) -> list[str]:
    """The texts of a phrase's words."""
    texts = [_with_points(word, baseline, size, ink) for word in words]
    first, (left, _, right, _) = texts[0], words[0].box
    if _NUMERAL.fullmatch(first):
        texts[0] = first.translate(_STROKES)
    if len(words) == 1:
        return texts
    if (first.isupper() or _LABELS.fullmatch(first)) and first.isalpha() and _NUMERAL_AFTER_LABEL.fullmatch(texts[1]):
        texts[1] = texts[1].translate(_STROKES)
    elif first in _FOR_SECTION and texts[1][0].isdigit():
        below = round(baseline + _TAIL * size)
        texts[0] = "§" if (ink[window((left, below, right, below + 1))] > INKED).any() else first
    elif first in _FOR_BULLET:
        is_dot = first not in "«°o" and right - left < _DOT * size
        texts[0] = "•" if is_dot or words[1].box[0] - right > _TAB * size else first
    return texts
