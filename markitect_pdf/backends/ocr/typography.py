"""The baseline, size and pitch of recognised words, measured in the ink. Lengths are in em.

Layout tells headings by a tenth of a size, and an engine's boxes scatter by twice that. So edges are measured to
a fraction of a pixel, and each stretch of text then takes the most used size near its own.
"""

import re
from functools import partial
from itertools import pairwise, takewhile
from statistics import median, multimode
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from ...model.characters import is_east_asian
from ...model.content import DESCENT
from ...model.geometry import rotation, transform
from ...model.options import OcrText
from .blobs import INKED, Grey, Rectangle, blobs, stretches, window
from .looks import CAPITAL, Look, Phrase, looks
from .misreadings import corrected
from .words import bounds, length

_PHRASE_GAP = 1.4  # times the height of the words
_BASELINE_REACH, _SAME_BASELINE = 0.22, 0.06
_ASCENDER, _LETTER_T, _SMALL_LETTER = 0.72, 0.62, 0.5  # their heights in usual fonts
_ROW_HEIGHT = 0.95  # from the top of an ascender to the foot of a descender
_STRAY = 0.02  # of the ink of ideographs, at their top and at their foot
_IDEOGRAPH, _IDEOGRAPH_FOOT = 0.82, 0.04  # the height of the rest, and how much of that is below the baseline
_UNEVEN = re.compile(r"[()\[\]{}/\\|$@§*\"'“”‘’¢£]|[^\0-\u052f€–—]")  # what reaches higher, and other scripts
_LETTERS = re.compile(r"[^\W\d]{2}")
_DESCENDS = re.compile(r"[^-–—.,:%A-PR-Z0-9a-fhik-or-xz]")
_SAME_SIZE, _SAME_SIZE_IF_SHORT, _SAME_SIZE_IF_GUESSED = 1.05, 1.08, 1.3  # times
_FIGURES_OFF = 1.15  # times, by which they may seem larger or smaller than the words around them
_SHORT = 2  # measured words
_BEARING = 0.055  # between a word's ink and its edge
_RAISED = 0.2  # over the baseline
_LOWEST_MARK, _HIGHEST_MARK = 0.3, 0.6  # a quote is lower, and a digit of the line's own size higher
_MARK_RISE, _MARK_SIZE = 0.35, 0.7  # as they are usually set
_FEW = 10  # characters
_NEXT_LINE = 0.75, 1.4  # between baselines: a heading has more room over it
_FULL_LINE, _MOST_COLUMNS = 50, 4  # characters; phrases back among which the line above is sought
_USUAL_PITCH = 0.57
_FEWEST_CELLS, _OFF_PITCH, _PITCHES = 14, 0.17, (0.45, 0.75)  # characters, and cells by which a word may be off


class SetWord(NamedTuple):
    """In pixels or in points, in the frame of its direction."""

    text: str
    confidence: float
    x0: float
    x1: float
    y: float
    size: float
    angle: int = 0
    look: Look = Look()
    glued: bool = False  # to the next, with no space


def _baseline(words: list[OcrText], ink: Grey) -> float:
    """Where the ink of the rows falls off most steeply."""
    left, top, right, bottom = bounds(words)
    top = (top + bottom) // 2 - 1
    falls = np.maximum(0, -np.diff(ink[window((left, top, right, bottom + 2))].sum(axis=1, dtype=np.int64)))
    if not falls.any():
        return bottom
    steepest = int(falls.argmax())
    if length(words) < _FEW and not any(_DESCENDS.search(word.text) for word in words):
        faintest = falls.max() / (4 if any("," in word.text for word in words) else 8)
        steepest = max(0, int(np.flatnonzero(falls > faintest)[-1]) - 1)  # not that of a dash, or of the bar of a 4
    around = np.arange(max(0, steepest - 1), min(len(falls), steepest + 2))
    return max(0, top) + 1 + float(np.average(around, weights=falls[around]))


def _height(word: OcrText, baseline: float, ink: Grey) -> float | None:
    """Of its tallest letter. Accents do not stand on the baseline."""
    top = max(0, word.box[1] - 2)
    part = ink[window((word.box[0], top, word.box[2], round(baseline)))]
    found = blobs(part > INKED)
    letters = found.where((found.bottom > len(part) * (1 - _BASELINE_REACH)) & (found.top > 0))
    if not letters:
        return None
    left, row, right, _ = min(letters, key=lambda letter: letter[1])
    peaks = part[row - 1 : row + 3, left:right].max(axis=1)
    return baseline - top - (row - 1 + len(peaks)) + float(peaks.sum() / peaks.max())


def _tallest(text: str) -> float | None:
    if _UNEVEN.search(text):
        return None
    text = normalize("NFD", text)
    if re.search("[bdfhklß]", text):
        return _ASCENDER
    if any(each.isupper() or each.isdigit() for each in text):
        return CAPITAL
    if re.search("[^acemnorsuvwxzgpqyijt.,\u0300-\u036f]", text):
        return None
    return _LETTER_T if "t" in text else _SMALL_LETTER


def _of_ideographs(words: list[OcrText], longest: OcrText, ink: Grey) -> Phrase:
    """Measured between the rows that hold nearly all the ink: the longer a line, the further some stroke sticks out."""
    piled = np.append(0, ink[window(longest.box)].sum(axis=1, dtype=np.int64).cumsum())
    top, bottom = np.interp([_STRAY * piled[-1], (1 - _STRAY) * piled[-1]], piled, range(len(piled))).tolist()
    size, count = max(1.0, bottom - top) / _IDEOGRAPH, len(longest.text)
    tolerance = _SAME_SIZE if count > _FEW else _SAME_SIZE_IF_SHORT if count > _SHORT else _SAME_SIZE_IF_GUESSED
    return Phrase(words, longest.box[1] + bottom - _IDEOGRAPH_FOOT * size, size, tolerance)


def _phrase(words: list[OcrText], ink: Grey) -> Phrase:
    if ideographs := [word for word in words if any(each.isalpha() and is_east_asian(each) for each in word.text)]:
        return _of_ideographs(words, max(ideographs, key=lambda word: len(word.text)), ink)
    baseline = _baseline(words, ink)
    kinds = {word: tallest for word in words if (tallest := _tallest(word.text))}
    best = max(kinds.values(), default=0.0)  # the higher the letters, the less fonts differ
    heights = [_height(word, baseline, ink) for word, tallest in kinds.items() if tallest == best]
    sizes = [height / best for height in heights if height and height > 1]
    if not sizes:
        size = max((w.box[3] - w.box[1]) / (_ROW_HEIGHT if _DESCENDS.search(w.text) else CAPITAL) for w in words)
        return Phrase(words, baseline, size, _SAME_SIZE_IF_GUESSED)
    if best < CAPITAL or not any(_LETTERS.search(word.text) for word in words):
        return Phrase(words, baseline, median(sizes), _SAME_SIZE_IF_GUESSED)
    return Phrase(words, baseline, median(sizes), _SAME_SIZE if len(sizes) > _SHORT else _SAME_SIZE_IF_SHORT)


def _phrases(words: list[OcrText], ink: Grey) -> list[Phrase]:
    gap = _PHRASE_GAP * median(word.box[3] - word.box[1] for word in words)
    cuts = [at for at, (a, b) in enumerate(pairwise(words), 1) if b.box[0] - a.box[2] > gap]
    phrases = [_phrase(words[start:end], ink) for start, end in pairwise([0, *cuts, len(words)])]
    main = max(phrases, key=lambda each: length(each.words))
    for each in phrases:
        if abs(each.baseline - main.baseline) < _SAME_BASELINE * main.size:
            each.baseline = main.baseline
        if not any(character.isalnum() for word in each.words for character in word.text):
            each.baseline, each.size = main.baseline, main.size
    return phrases


def _ratio(a: float, b: float) -> float:
    return max(a / b, b / a)


def _usual_sizes(phrases: list[Phrase]) -> list[float]:
    """From the most used down. Each stands for the sizes near it."""
    sizes, counts = np.array([each.size for each in phrases]), np.array([length(each.words) for each in phrases])
    tolerances, found = np.array([each.tolerance for each in phrases]), []
    while len(sizes):
        tried = np.unique(sizes.round(1))[:, None]
        near = abs(sizes - tried) <= 0.1 + tried * (_SAME_SIZE - 1) / 2
        members = near[(near @ counts).argmax()]
        found.append(size := float(np.average(sizes[members], weights=counts[members])))
        rest = ~members & (np.maximum(sizes / size, size / sizes) > tolerances)
        sizes, counts, tolerances = sizes[rest], counts[rest], tolerances[rest]
    return found


def _steady(phrases: list[Phrase]) -> None:
    """Figures differ in height from font to font, and one word is a poor measure, so they go with their row."""
    worded = [each for each in phrases if each.tolerance < _SAME_SIZE_IF_GUESSED]
    others = [each for each in phrases if each.tolerance == _SAME_SIZE_IF_GUESSED]
    usual = _usual_sizes(worded)
    usual += _usual_sizes([each for each in others if all(_ratio(each.size, size) > _FIGURES_OFF for size in usual)])
    for each in worded:
        each.size = min(usual, key=partial(_ratio, each.size))
    for each in (*(each for each in worded if each.tolerance > _SAME_SIZE), *others):
        row = (other for other in worded if abs(other.baseline - each.baseline) < _BASELINE_REACH * each.size)
        sizes = [other.size for other in row if _ratio(other.size, each.size) < max(each.tolerance, _FIGURES_OFF)]
        each.size = min(multimode(sizes) or usual, key=partial(_ratio, each.size))


def _steady_paragraphs(phrases: list[Phrase]) -> None:
    """A line right under a long one, and flush with it, is of its paragraph if it is measured only a little off."""
    ordered = sorted(phrases, key=lambda each: each.baseline)
    for at, each in enumerate(ordered):
        for above in ordered[max(0, at - _MOST_COLUMNS) : at]:
            is_next = _NEXT_LINE[0] < (each.baseline - above.baseline) / above.size < _NEXT_LINE[1]
            is_flush = abs(each.words[0].box[0] - above.words[0].box[0]) < above.size / 2
            if (
                is_next
                and is_flush
                and length(above.words) > _FULL_LINE
                and _ratio(each.size, above.size) < _FIGURES_OFF
            ):
                each.size = above.size


def _pitch(phrase: Phrase, known: float | None = None) -> float | None:
    """The width of a character, if all have the same: the edges of the words then lie on one lattice."""
    words = phrase.words
    counts = np.array([len(word.text) for word in words])
    is_short = len(words) < 2 if known else len(words) < 3 or counts.sum() < _FEWEST_CELLS
    if is_short or not any(_LETTERS.search(word.text) for word in words):  # figures have one width in any font
        return None
    cells = np.concatenate([(counts + 1).cumsum() - counts - 1, (counts + 1).cumsum() - 1.25])
    edges = np.array([word.box[0] for word in words] + [word.box[2] for word in words])
    pitch = known or float(np.polyfit(cells, edges, 1)[0])
    fits = _PITCHES[0] < pitch / phrase.size < _PITCHES[1] and np.std(edges - pitch * cells) < _OFF_PITCH * pitch
    return pitch if fits and all(b.box[0] - a.box[2] > pitch for a, b in pairwise(words)) else None


def _pitches(phrases: list[Phrase]) -> list[float | None]:
    """A short phrase can only be compared with the long ones. Those of one pitch have one size."""
    found = [_pitch(each) for each in phrases]
    if not any(found):
        return found
    usual = median(filter(None, found))
    found = [pitch or _pitch(each, usual) for each, pitch in zip(phrases, found, strict=True)]
    judged = [(length(each.words), pitch) for each, pitch in zip(phrases, found, strict=True) if len(each.words) > 2]
    if sum(count if pitch else -count for count, pitch in judged) > 0:  # a typewriter's page or a till's, and no code
        return [None] * len(phrases)
    for each, pitch in zip(phrases, found, strict=True):
        if pitch:
            each.size = (usual if _ratio(pitch, usual) < _SAME_SIZE else pitch) / _USUAL_PITCH
    return found


def _with_raised_digits(word: SetWord, box: Rectangle, ink: Grey) -> list[SetWord]:
    """A note's mark at either end becomes a word of its own. Left in the line, it would change a number."""
    text = word.text
    if not (text[0].isdigit() or text[-1].isdigit()):
        return [word]
    inked = ink[window(box)] > INKED
    glyphs = [
        (start, end, box[1] + np.flatnonzero(inked[:, start:end].any(axis=1)))
        for start, end in stretches(inked.sum(axis=0) > 0)
    ]
    raised = [
        rows[-1] < word.y - _RAISED * word.size and _LOWEST_MARK < len(rows) / word.size < _HIGHEST_MARK
        for _, _, rows in glyphs
    ]
    head, tail = (sum(takewhile(bool, each)) for each in (raised, raised[::-1]))
    mark = word._replace(y=word.y - _MARK_RISE * word.size, size=_MARK_SIZE * word.size, look=Look())
    if raised and all(raised):
        return [mark._replace(text=normalize("NFKC", text)) if text.isdigit() else word]
    if 0 < tail < len(text) and text[-tail:].isdigit():
        x = box[0] + glyphs[-tail][0]
        return [
            word._replace(text=text[:-tail], x1=x, glued=True),
            mark._replace(text=normalize("NFKC", text[-tail:]), x0=x),
        ]
    if 0 < head < len(text) and text[:head].isdigit():
        x = box[0] + glyphs[head][0]
        return [
            mark._replace(text=normalize("NFKC", text[:head]), x1=x, glued=True),
            word._replace(text=text[head:], x0=x),
        ]
    return [word]


def _turned(line: list[OcrText]) -> list[SetWord]:
    """A line across the page's direction, as the engine has it."""
    boxes = [transform(word.box, rotation(-word.angle)) for word in line]
    size = median(box[3] - box[1] for box in boxes)
    y = max(box[3] for box in boxes) - DESCENT * size
    words = (SetWord(w.text, w.confidence, b[0], b[2], y, size, w.angle) for w, b in zip(line, boxes, strict=True))
    return sorted(words, key=lambda word: word.x0)


def set_words(lines: list[list[OcrText]], ink: Grey, unit: float) -> list[SetWord]:
    phrases = [phrase for line in lines if not line[0].angle for phrase in _phrases(line, ink)]
    pitches = _pitches(phrases)
    _steady(phrases)
    _steady_paragraphs(phrases)
    found: list[SetWord] = []
    for phrase, pitch, own in zip(phrases, pitches, looks(phrases, ink, unit), strict=True):
        texts = corrected(phrase, ink)
        bearing = _BEARING * phrase.size
        for word, text, look in zip(phrase.words, texts, own, strict=True):
            x0, x1 = word.box[0] - bearing, word.box[2] + bearing
            if pitch:
                x0, x1 = ((x0 + x1 + side * pitch * len(word.text)) / 2 for side in (-1, 1))
            whole = SetWord(
                text, word.confidence, x0, x1, phrase.baseline, phrase.size, 0, look._replace(mono=bool(pitch))
            )
            found += _with_raised_digits(whole, word.box, ink)
    return found + [word for line in lines if line[0].angle for word in _turned(line)]
