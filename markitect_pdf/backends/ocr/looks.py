"""Which recognised words are bold, italic or pale, measured against most of the page's."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

from ...model.content import SCANNED, Style
from ...model.options import OcrText
from .blobs import Grey, Numbers, window

CAPITAL = 0.69  # em: its height in usual fonts
_BLUR = 0.4  # points that a scan adds to each stroke
_USUAL = 35  # the percentile of the characters' strokes that is regular even on a page with much bold
_BOLD, _CLEARLY_BOLD = 1.2, 1.35  # times the usual stroke; a single word, figures and small print must show it clearly
_JUDGED = 4  # characters, from which a word has a weight of its own
_SLANT, _LEANING = 0.22, 1.25
_PALE, _GREY = 0.86, 0x606060  # of the usual ink; such text was printed in a colour
_LARGE = 1.15  # times the usual size: such lines are titles
_BOLD_IF_LARGE, _UNDECIDED = 1.15, 0.08  # a title so near that stroke goes with the others of its size


@dataclass
class Phrase:
    """Words of one line with no wide gap between them, as measured in the ink."""

    words: list[OcrText]
    baseline: float
    size: float
    tolerance: float  # times: how far off the size may be


class Look(NamedTuple):
    bold: bool = False
    italic: bool = False
    pale: bool = False
    mono: bool = False

    def style(self, angle: int) -> Style:
        font = SCANNED + "-bold" * self.bold + "-italic" * self.italic + "-mono" * self.mono
        return Style(font, self.bold, self.italic, self.mono, angle, _GREY * self.pale)


def _letters(word: OcrText, phrase: Phrase, ink: Grey) -> Numbers:
    band = word.box[0] - 2, round(phrase.baseline - CAPITAL * phrase.size), word.box[2] + 2, round(phrase.baseline)
    return ink[window(band)].astype(np.int64)


def _lean(part: Numbers) -> float:
    """How many times more sharply the ink piles up along the slant of italics than along the upright."""

    def sharpness(slant: float) -> float:
        rows, columns = np.indices(part.shape)
        piles = np.bincount((columns + (rows * slant).round().astype(np.int64)).ravel(), part.ravel())
        return float((np.diff(piles) ** 2).sum())

    return sharpness(_SLANT) / (sharpness(0) or 1)


def _italics(phrase: Phrase, ink: Grey) -> list[bool]:
    """A short word, whose few strokes may lean by chance, goes with its neighbours."""
    leans = [_lean(_letters(word, phrase, ink)) for word in phrase.words]
    judged = {at: leans[at] for at, word in enumerate(phrase.words) if sum(map(str.isalpha, word.text)) >= _JUDGED}
    found = []
    for at, lean in enumerate(leans):
        near = [judged[each] > _LEANING for each in (at - 2, at - 1, at + 1, at + 2) if each in judged]
        found.append(lean > (1 if any(near) else _LEANING if at in judged else inf) or (len(near) > 1 and all(near)))
    return found


def _darkness(phrase: Phrase, ink: Grey) -> float:
    return float(np.median([_letters(word, phrase, ink).max(initial=0) for word in phrase.words]))


def _stroke(word: OcrText, phrase: Phrase, ink: Grey, unit: float) -> float:
    """In em: twice the area of the strokes over the length of their outlines."""
    part = _letters(word, phrase, ink)
    outline = np.hypot(np.diff(part, axis=1)[1:], np.diff(part, axis=0)[:, 1:]).sum()
    return float(2 * part.sum() / outline - _BLUR * unit) / phrase.size if outline else 0.0


def _mean(words: list[OcrText], strokes: dict[OcrText, float]) -> float:
    return float(np.average([strokes[word] for word in words], weights=[len(word.text) for word in words]))


def _of_phrase(words: list[OcrText], strokes: dict[OcrText, float], least: float) -> list[bool]:
    """Where only some are bold, a short word goes with its neighbours."""
    judged = {at: strokes[word] for at, word in enumerate(words) if len(word.text) >= _JUDGED}
    if not judged or max(judged.values()) < _CLEARLY_BOLD or min(judged.values()) > (1 + _BOLD) / 2:
        return [_mean(words, strokes) > least] * len(words)
    bold = [strokes[word] > _CLEARLY_BOLD for word in words]
    sides = [[bold[near] for near in (at - 1, at + 1) if near in judged] for at in range(len(words))]
    return [
        bold[at] if at in judged else near == [True, True] or (any(near) and strokes[words[at]] > _BOLD)
        for at, near in enumerate(sides)
    ]


def _weights(phrases: list[Phrase], ink: Grey, unit: float) -> list[list[bool]]:
    strokes = {word: _stroke(word, phrase, ink, unit) for phrase in phrases for word in phrase.words}
    usual = float(np.percentile([stroke for word, stroke in strokes.items() for _ in word.text], _USUAL))
    strokes = {word: stroke / usual if usual > 0 else 1.0 for word, stroke in strokes.items()}
    usual_size = float(np.median([phrase.size for phrase in phrases for _ in phrase.words]))
    found = []
    for phrase in phrases:
        if phrase.size > _LARGE * usual_size:
            alike = [word for other in phrases if other.size == phrase.size for word in other.words]
            own = _mean(phrase.words, strokes)
            stroke = _mean(alike, strokes) if abs(own - _BOLD_IF_LARGE) < _UNDECIDED else own
            found.append([stroke > _BOLD_IF_LARGE] * len(phrase.words))
        else:
            is_plain = phrase.size >= usual_size and any(word.text[:2].isalpha() for word in phrase.words)
            found.append(_of_phrase(phrase.words, strokes, _BOLD if is_plain else _CLEARLY_BOLD))
    return found


def looks(phrases: list[Phrase], ink: Grey, unit: float) -> list[list[Look]]:
    if not phrases:
        return []
    darkness = [_darkness(phrase, ink) for phrase in phrases]
    usual = float(np.median(np.repeat(darkness, [len(phrase.words) for phrase in phrases])))
    return [
        [Look(bold, italic, dark < _PALE * usual) for bold, italic in zip(bolds, _italics(phrase, ink), strict=True)]
        for phrase, bolds, dark in zip(phrases, _weights(phrases, ink, unit), darkness, strict=True)
    ]
