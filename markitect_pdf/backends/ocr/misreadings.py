"""Dashes, points and Roman numerals, which engines drop or confuse, and on which values and headings depend.

Lengths are in em.
"""

import re

from ...model.content import DESCENT
from ...model.options import OcrText as Word
from .blobs import INKED, Blobs, Grey, blobs, window
from .looks import CAPITAL, Phrase

_TAIL = 0.07  # below the baseline, where a comma has ink and a point has none
_NUMERAL = re.compile(r"[IVX|l]{2,4}[.:]|[VX][IVX|l]{1,3}|\|\.")  # alone, "l." may be a letter and "Il" a word
_NUMERAL_AFTER_LABEL = re.compile(r"[IVX|l]{1,5}[.:]?")
_LABELS = re.compile(r"(?i)(?:part|partie|chapter|chapitre|section|article|annex|appendix|schedule|table|book|teil)")
_STROKES = str.maketrans("l|", "II")
EN_DASH = 0.35, 0.75  # between the widths of a hyphen and an em dash
_BAR, _SLIM = 0.7, 3.5  # of its box that an I without serifs fills, and times as high as wide
_SMALLEST_POINT, _HIGHEST_POINT, _ROOM_FOR_POINT = 0.09, 0.22, 0.18  # a speck between two digits has no room of its own


def _glyphs(word: Word, phrase: Phrase, ink: Grey) -> Blobs:
    """Rows are counted from the baseline."""
    baseline = round(phrase.baseline)
    top = max(0, baseline - round(CAPITAL * phrase.size))
    found = blobs(ink[window((word.box[0], top, word.box[2], baseline + round(DESCENT * phrase.size)))] > INKED)
    return found._replace(top=found.top + top - baseline, bottom=found.bottom + top - baseline)


def _with_point(word: Word, phrase: Phrase, ink: Grey) -> str:
    """4.1 is easily read as 41."""
    if not (word.text.isascii() and word.text.isdigit()):
        return word.text
    found, size = _glyphs(word, phrase, ink), phrase.size
    glyphs = sorted(found.where((found.width >= _SMALLEST_POINT * size) & (found.top < -_TAIL * size)))
    low = [at for at, (_, top, _, _) in enumerate(glyphs) if top > -_HIGHEST_POINT * size]
    if len(glyphs) != len(word.text) + 1 or len(low) != 1 or not 0 < (at := low[0]) < len(word.text):
        return word.text
    if glyphs[at + 1][0] - glyphs[at - 1][2] < _ROOM_FOR_POINT * size:
        return word.text
    return word.text[:at] + ("," if glyphs[at][3] > _TAIL * size else ".") + word.text[at:]


def _dash(word: Word, size: float) -> str | None:
    """Engines seldom write an en dash."""
    return "–" if word.text in ("-", "—") and EN_DASH[0] < (word.box[2] - word.box[0]) / size < EN_DASH[1] else None


def _numeral(word: Word, phrase: Phrase, ink: Grey) -> str:
    """The word after a label such as Part. Without serifs, III is three bars, which pass for anything."""
    if _NUMERAL_AFTER_LABEL.fullmatch(word.text):
        return word.text.translate(_STROKES)
    found = _glyphs(word, phrase, ink)
    tall = found.height > _HIGHEST_POINT * phrase.size
    bars = tall & (found.fullness > _BAR) & (found.height > _SLIM * found.width)
    points = int((~tall & (found.width >= _SMALLEST_POINT * phrase.size / 2)).sum())
    is_numeral = 1 < bars.sum() == tall.sum() <= len("III") and points <= 2
    return "I" * int(bars.sum()) + ("", ".", ":")[points] if is_numeral else word.text


def corrected(phrase: Phrase, ink: Grey) -> list[str]:
    """The texts of its words."""
    words, size = phrase.words, phrase.size
    texts = [_dash(word, size) or _with_point(word, phrase, ink) for word in words]
    first = texts[0]
    if _NUMERAL.fullmatch(first):
        texts[0] = first.translate(_STROKES)
    if len(words) == 1:
        return texts
    if _LABELS.fullmatch(first) and texts[1] == words[1].text:
        texts[1] = _numeral(words[1], phrase, ink)
    elif first.isupper() and first.isalpha() and _NUMERAL_AFTER_LABEL.fullmatch(texts[1]):
        texts[1] = texts[1].translate(_STROKES)
    return texts
