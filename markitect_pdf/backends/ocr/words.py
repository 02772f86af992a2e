"""What an engine has read, as lines of words whose boxes hug their ink. Lengths are in pixels."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import fsum
from typing import Protocol

import numpy as np

from ...lexicon.bidi import as_drawn
from ...model.characters import has_right_to_left, is_east_asian
from ...model.geometry import Box, union
from ...model.options import OcrText
from .blobs import INKED, Grey, Rectangle, stretches, window

DOUBTFUL = 0.7  # confidence: clean print has over 0.9
_OF_NUMBER = re.compile(r"[-.,]?\d")
_LATIN = re.compile("[A-Za-z]")


class Rated(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def confidence(self) -> float: ...


def length(words: Iterable[Rated]) -> int:
    return sum(len(word.text) for word in words)


def confidence(words: Iterable[Rated]) -> float:
    """The mean over their characters."""
    words = list(words)
    return fsum(word.confidence * len(word.text) for word in words) / (length(words) or 1)


def bounds(words: Iterable[OcrText]) -> Rectangle:
    left, top, right, bottom = map(round, union([word.box for word in words]))
    return left, top, right, bottom


def outside(words: list[OcrText], others: list[OcrText]) -> list[OcrText]:
    """Those that are no reading of the same ink."""
    return [a for a in words if not any(has_middle_in(a.box, b.box) or has_middle_in(b.box, a.box) for b in others)]


def has_middle_in(box: Box, outer: Box) -> bool:
    return outer[0] <= (box[0] + box[2]) / 2 <= outer[2] and outer[1] <= (box[1] + box[3]) / 2 <= outer[3]


def joined(pieces: Sequence[OcrText]) -> OcrText:
    """One word. A number is no surer than its least sure digit or point."""
    texts = [piece.text for piece in pieces]
    rests = zip(pieces, [*texts[1:], ""], strict=True)
    digits = [piece.confidence for piece, after in rests if _OF_NUMBER.match(piece.text + after)]
    text = "".join(texts)
    return OcrText(text, bounds(pieces), min([confidence(pieces), *digits]), pieces[0].angle)


def _split(line: OcrText, ink: Grey) -> list[OcrText]:
    """Its words, parted at the widest gaps in the ink, or else by their lengths."""
    texts, (left, top, right, bottom) = line.text.split(), line.box
    if len(texts) == 1 or line.angle:
        return [line]
    step = -1 if _is_right_to_left([line]) else 1
    rim = (bottom - top) // 4  # which the lines above and below may reach into
    inked = stretches(ink[top + rim : bottom - rim, left:right].max(axis=0) > INKED)
    gaps = sorted(((start - end, (start + end) // 2) for (_, end), (start, _) in pairwise(inked)), reverse=True)
    cuts = sorted(middle for _, middle in gaps[: len(texts) - 1])
    if len(cuts) < len(texts) - 1:
        cuts = (np.cumsum([len(text) + 1 for text in texts[::step]])[:-1] * (right - left) // len(line.text)).tolist()
    boxes = [(left + start, top, left + end, bottom) for start, end in pairwise([0, *cuts, right - left])]
    return [line._replace(text=text, box=box) for text, box in zip(texts, boxes[::step], strict=True)]


def _tight(word: OcrText, ink: Grey) -> OcrText:
    """Without the tails of the line above, and the heads of the line below."""
    left, top, _, _ = word.box
    inked = ink[window(word.box)] > INKED
    if word.angle or not (bands := stretches(inked.sum(axis=1) > 0)):
        return word
    start, end = max(bands, key=lambda band: inked[slice(*band)].sum())
    if any(map(is_east_asian, word.text)):  # whose strokes need not touch
        whole = [(start, end), *(band for band in bands if band[0] > 0 and band[1] < len(inked))]
        start, end = min(whole)[0], max(whole)[1]
    columns = np.flatnonzero(inked[start:end].any(axis=0)).tolist()
    return word._replace(box=(left + columns[0], top + start, left + columns[-1] + 1, top + end))


def _is_right_to_left(words: list[OcrText]) -> bool:
    text = "".join(word.text for word in words)
    return sum(map(has_right_to_left, text)) > len(_LATIN.findall(text))


def _as_drawn(line: list[OcrText]) -> list[OcrText]:
    """In a right-to-left line the signs around a number change sides too, but not those within a Latin phrase."""
    backward = _is_right_to_left(line)
    drawn = []
    for word, following in zip(line, [*(word.text for word in line[1:]), ""], strict=True):
        turns = has_right_to_left(word.text) or (
            backward and not (_LATIN.search(word.text) and _LATIN.search(following))
        )
        drawn.append(word._replace(text=as_drawn(word.text)) if turns else word)
    return sorted(drawn, key=lambda word: word.box)


def _shares_line(first: OcrText, second: OcrText) -> bool:
    if first.angle != second.angle:
        return False
    axis = 0 if first.angle % 180 else 1
    start, end, other_start, other_end = first.box[axis], first.box[axis + 2], second.box[axis], second.box[axis + 2]
    return 2 * (min(end, other_end) - max(start, other_start)) > min(end - start, other_end - other_start)


def as_lines(texts: Iterable[OcrText]) -> list[list[OcrText]]:
    lines: list[list[OcrText]] = []
    for text in texts:
        # A cell that spans two rows shares a line with both, so the last word alone cannot tell.
        if not (lines and all(_shares_line(other, text) for other in lines[-1])):
            lines.append([])
        lines[-1].append(text)
    return lines


def lines_from(texts: Iterable[OcrText], ink: Grey) -> list[list[OcrText]]:
    """Each from left to right, with its characters in the order in which they stand."""
    return [_as_drawn([_tight(word, ink) for text in line for word in _split(text, ink)]) for line in as_lines(texts)]
