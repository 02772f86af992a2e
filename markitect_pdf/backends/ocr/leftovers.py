"""A second reading of what the first passed over or doubted.

Tesseract's own layout drops lone figures, takes parts of tables for pictures and joins lines that do not belong
together. Such scraps are cut out and pasted below each other on a sheet, which it then reads line by line.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from .blobs import Grey, Rectangle, blobs, bridged, window
from .cleaning import INKED
from .hocr import Word, confidence, length

_SURE, _SURE_IF_SHORT, _SHORT = 0.7, 0.85, 2  # confidence from which a word is not read again, and characters
_NARROW, _COPIES = 3, 3  # times as wide as it is high
_CREDIBLE = 0.5  # below which a scrap that the first reading passed over is taken for dirt
_WORD_GAP, _LOWEST, _HIGHEST, _MARGIN = 7, 4, 60, 8  # points
_ACCENT = 1.5  # points above the letters
_MOST_SCRAPS, _LONGEST_SHEET = 400, 30_000  # pixels: Tesseract takes little more


def _is_sure(word: Word) -> bool:
    return word.confidence >= (_SURE if len(word.text) > _SHORT else _SURE_IF_SHORT)


def _is_sideways_text(line: list[Word]) -> bool:
    """A column of figures passes for a sideways line too."""
    return length(line) > (_SHORT + 1) * len(line) and confidence(line) >= _SURE


def _scraps(ink: Grey, words: list[Word], unit: float) -> list[Rectangle]:
    """Stretches of a line with ink in them that no sure word accounts for."""
    inked = ink > INKED
    unread = inked.copy()
    for word in filter(_is_sure, words):
        unread[window(word.box, round(unit))] = False
    found = blobs(bridged(inked, _WORD_GAP * unit))
    boxes = found.where((found.height >= _LOWEST * unit) & (found.height <= _HIGHEST * unit))
    wanted = [box for box in boxes if unread[window(box)].any(axis=1).sum() >= _LOWEST * unit][:_MOST_SCRAPS]
    return [(left, max(0, top - round(_ACCENT * unit)), right, bottom) for left, top, right, bottom in wanted]


class _Pasted(NamedTuple):
    scrap: Rectangle
    top: int
    lefts: range  # of its copies

    def reading(self, words: list[Word]) -> list[Word]:
        """The best of its copies' readings, moved to where the scrap is from."""
        left, top, _, bottom = self.scrap
        copies: dict[int, list[Word]] = {}
        for word in words:
            x0, y0, x1, y1 = word.box
            if word.text == (once := word.text[: len(word.text) // _COPIES]) * _COPIES and x1 - x0 > self.lefts.step:
                word, x1 = word._replace(text=once), x0 + self.scrap[2] - left
            at = min(len(self.lefts) - 1, (x0 + x1) // 2 // self.lefts.step)
            dx, dy = left - self.lefts[at], top - self.top
            box = max(left, x0 + dx), max(top, y0 + dy), x1 + dx, min(bottom, y1 + dy)
            if x1 - x0 < self.lefts.step and box[0] < box[2]:
                copies.setdefault(at, []).append(word._replace(box=box, baseline=word.baseline + dy))
        return max(copies.values(), key=confidence, default=[])


def _pasted(scraps: list[Rectangle], margin: int) -> Iterator[_Pasted]:
    """A lone figure is lost or misread, so a narrow scrap is repeated to make a line."""
    top = margin
    for scrap in scraps:
        width, height = scrap[2] - scrap[0], scrap[3] - scrap[1]
        step, copies = width + height, _COPIES if width < _NARROW * height else 1
        if top < _LONGEST_SHEET:
            yield _Pasted(scrap, top, range(height // 2, copies * step, step))
        top += height + margin


def with_leftovers(
    lines: list[list[Word]], ink: Grey, unit: float, read: Callable[[Grey], list[list[Word]]]
) -> list[list[Word]]:
    lines = [line for line in lines if not line[0].angle or _is_sideways_text(line)]
    first, margin = [word for line in lines for word in line], round(_MARGIN * unit)
    pasted = list(_pasted(_scraps(ink, first, unit), margin))
    if not pasted:
        return lines
    _, top, _, bottom = pasted[-1].scrap
    sheet = np.zeros((pasted[-1].top + bottom - top + margin, max(each.lefts.stop for each in pasted)), np.uint8)
    for scrap, top, lefts in pasted:
        part = ink[window(scrap)]
        for left in lefts:
            sheet[top : top + len(part), left : left + part.shape[1]] = part
    again: dict[_Pasted, list[Word]] = {}
    for word in (word for line in read(sheet) for word in line):
        at = bisect_right(pasted, (word.box[1] + word.box[3]) / 2, key=lambda each: each.top)
        again.setdefault(pasted[max(0, at - 1)], []).append(word)
    outdone: set[Word] = set()
    better = []
    for each, words in again.items():
        new, old = each.reading(words), [word for word in first if _lies_in(word, each.scrap)]
        if _is_better(new, old):
            outdone.update(old)
            better.append(new)
    return [kept for line in lines if (kept := [word for word in line if word not in outdone])] + better


def _lies_in(word: Word, scrap: Rectangle) -> bool:
    left, top, right, bottom = word.box
    y = (top + bottom) / 2 if word.angle else word.baseline - word.size / 4
    return scrap[0] <= (left + right) / 2 <= scrap[2] and scrap[1] <= y <= scrap[3]


def _is_better(new: list[Word], old: list[Word]) -> bool:
    """It is surer, or has as much more text as it is less sure."""
    if not old:
        return confidence(new) >= _CREDIBLE
    return confidence(new) > confidence(old) or confidence(new) ** 2 * length(new) > confidence(old) ** 2 * length(old)
