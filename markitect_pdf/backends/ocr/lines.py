"""Recognised words as runs for layout, or as plain lines for a backend that gives no positions. Lengths are in em."""

from collections.abc import Iterator
from itertools import chain
from operator import attrgetter

from ...lexicon.bidi import in_reading_order
from ...model.blocks import TextLine
from ...model.characters import has_right_to_left, is_unspaced
from ...model.content import Run
from ...model.geometry import union
from .recognition import box_of
from .typography import SetWord

_SAME_ROW = 0.5  # between baselines


def drawn_text(word: SetWord) -> str:
    return word.text + " " * (not (word.glued or is_unspaced(word.text[-1])))


def _rows(words: list[SetWord]) -> list[list[SetWord]]:
    """The stretches of words that share a baseline, each from left to right."""
    rows: list[list[SetWord]] = []
    for word in words:
        first = rows[-1][0] if rows else None
        if first and first.angle == word.angle and abs(word.y - first.y) < _SAME_ROW * min(word.size, first.size):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [sorted(row, key=attrgetter("x0")) for row in rows]


def runs_of(words: list[SetWord]) -> list[Run]:
    """Line by line across the page. Tesseract's own order goes down a table's columns."""
    styles = {(word.look, word.angle): word.look.style(word.angle) for word in words}
    ordered = chain(*_rows(sorted(words, key=attrgetter("angle", "y"))))
    return [Run(drawn_text(w), w.x0, w.x1, w.y, w.size, styles[w.look, w.angle]) for w in ordered]


def lines_of(words: list[SetWord]) -> Iterator[TextLine]:
    """In the engine's order."""
    for row in _rows(words):
        text = "".join(map(drawn_text, row)).rstrip()
        if has_right_to_left(text):
            text = "".join([piece for piece, _, _ in in_reading_order([(text, 0, "")], False)])
        yield TextLine(text, union(list(map(box_of, row))))
