"""A second reading of what the first passed over or doubted.

Tesseract's own layout drops lone figures, takes parts of tables for pictures and joins lines that do not belong
together. Such scraps are cut out and each is read as a line by itself.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PIL import Image

from ...model.geometry import overlaps, sides
from ...model.options import OcrText
from .blobs import INKED, Grey, Rectangle, blobs, bridged, window
from .words import confidence, has_middle_in, length

_SURE, _SURE_IF_SHORT, _SHORT = 0.7, 0.85, 2  # confidence from which a word is not read again, and characters
_NARROW, _COPIES = 3, 3  # times as wide as it is high
_CREDIBLE = 0.5  # below which a scrap that the first reading passed over is taken for dirt
_WORD_GAP, _LOWEST, _HIGHEST = 7, 3.3, 60  # points
_ACCENT = 1.5  # points above the letters
_MOST_SCRAPS = 400
Lines = list[list[OcrText]]


def _is_sure(word: OcrText) -> bool:
    return word.confidence >= (_SURE if len(word.text) > _SHORT else _SURE_IF_SHORT)


def _is_sideways_text(line: list[OcrText]) -> bool:
    """A column of figures passes for a sideways line too."""
    return length(line) > (_SHORT + 1) * len(line) and confidence(line) >= _SURE


def unread_boxes(ink: Grey, read: list[Rectangle], unit: float) -> list[Rectangle]:
    """Stretches of a line with ink in them outside what has been read."""
    inked = ink > INKED
    unread = inked.copy()
    for box in read:
        unread[window(box, round(unit))] = False
    found = blobs(bridged(inked, _WORD_GAP * unit))
    boxes = found.where((found.height >= _LOWEST * unit) & (found.height <= _HIGHEST * unit))
    wanted = [box for box in boxes if unread[window(box)].any(axis=1).sum() >= _LOWEST * unit][:_MOST_SCRAPS]
    return [(left, max(0, top - round(_ACCENT * unit)), right, bottom) for left, top, right, bottom in wanted]


class _Strip(NamedTuple):
    """A scrap on paper of its own. A lone figure is often lost, so a narrow one is also repeated to make a line."""

    scrap: Rectangle
    margin: int
    lefts: range  # of the copies

    @classmethod
    def of(cls, scrap: Rectangle) -> list["_Strip"]:
        width, height = map(int, sides(scrap))
        step, counts = width + height, (1, _COPIES) if width < _NARROW * height else (1,)
        return [cls(scrap, height // 2, range(height // 2, copies * step, step)) for copies in counts]

    def picture(self, ink: Grey) -> Grey:
        part = ink[window(self.scrap)]
        width, margin = part.shape[1], self.margin
        return np.tile(np.pad(part, ((margin, margin), (margin, self.lefts.step - width - margin))), len(self.lefts))

    def reading(self, words: list[OcrText]) -> list[OcrText]:
        """The best of its copies' readings, moved to where the scrap is from."""
        left, top, right, bottom = self.scrap
        copies: dict[int, list[OcrText]] = {}
        for word in words:
            x0, y0, x1, y1 = word.box
            if word.text == (once := word.text[: len(word.text) // _COPIES]) * _COPIES and x1 - x0 > self.lefts.step:
                word, x1 = word._replace(text=once), x0 + right - left
            at = min(len(self.lefts) - 1, (x0 + x1) // 2 // self.lefts.step)
            dx, dy = left - self.lefts[at], top - self.margin
            box = max(left, x0 + dx), max(top, y0 + dy), min(right, x1 + dx), min(bottom, y1 + dy)
            if x1 - x0 < self.lefts.step and box[0] < box[2]:
                copies.setdefault(at, []).append(word._replace(box=box))
        best = max(copies.values(), key=confidence, default=[])
        is_whole = len(best) == 1 and right - left < _NARROW * (bottom - top)  # a lone figure's box is often off
        return [best[0]._replace(box=self.scrap)] if is_whole else best


def with_second_pass(lines: Lines, image: Image.Image, read: Callable[[list[Image.Image]], list[Lines]]) -> Lines:
    """`read` takes pictures of one line each."""
    ink, unit = ~np.asarray(image), image.info["dpi"][0] / 72
    lines = [line for line in lines if not line[0].angle or _is_sideways_text(line)]
    first = [word for line in lines for word in line]
    whole = [word for word in first if word.confidence >= _CREDIBLE]
    scraps = unread_boxes(ink, [word.box for word in first if _is_sure(word)], unit)
    strips = [strip for scrap in scraps if not any(_cuts(scrap, word) for word in whole) for strip in _Strip.of(scrap)]
    pages = read([Image.fromarray(~each.picture(ink)) for each in strips]) if strips else []
    readings: dict[Rectangle, Lines] = {}
    for strip, page in zip(strips, pages, strict=False):
        readings.setdefault(strip.scrap, []).append(strip.reading([word for line in page for word in line]))
    outdone: set[OcrText] = set()
    better = []
    for scrap, tried in readings.items():
        new, old = max(tried, key=confidence), [word for word in first if has_middle_in(word.box, scrap)]
        if _is_better(new, old):
            outdone.update(old)
            better.append(new)
    return [[word for word in line if word not in outdone] for line in lines] + better


def _cuts(scrap: Rectangle, word: OcrText) -> bool:
    """In large type, the gap between two letters can pass for one between words."""
    left, top, right, bottom = word.box
    beyond = max(scrap[0] - left, right - scrap[2]) > (bottom - top) / 2
    return beyond and overlaps(scrap, word.box) and scrap[1] < (top + bottom) / 2 < scrap[3]


def _is_better(new: list[OcrText], old: list[OcrText]) -> bool:
    """It is surer, or has as much more text as it is less sure."""
    if not old:
        return confidence(new) >= _CREDIBLE
    return confidence(new) > confidence(old) or confidence(new) ** 2 * length(new) > confidence(old) ** 2 * length(old)
