"""Bullets that are drawn as shapes, as browsers draw them, or as pictures, and not set as text."""

from bisect import bisect_left, bisect_right
from collections import Counter

from ...model.content import PageContent, Run
from ...model.geometry import Box
from .phrases import Phrase, by_y

_SMALLEST, _LARGEST = 0.15, 0.55  # em across; a chart's key is larger
_LARGEST_PICTURE = 1.0  # em across
_LARGEST_DOT = 12  # points, before the text's size is known
_OUT_OF_SQUARE = 0.2  # of its width
_OFF_MIDDLE = 0.2  # em from the middle of the line's small letters
_FARTHEST = 1.5  # em from the text
_MOST_SHAPES = 300  # more are a plot's points
_MOST_NEAR = 50  # phrases at one height


def add_drawn_bullets(phrases: list[Phrase], content: PageContent) -> None:
    """A small round or square shape before a line of words is a bullet, if nothing else stands close to it."""
    drawing = content.drawing
    dots = [box for box in (*drawing.figures, *content.dashes, *(box for box, _ in drawing.fills)) if _is_dot(box)]
    pictures = _repeated([box for box in drawing.images if _is_dot(box)])
    for box in [*dots, *pictures] if len(dots) + len(pictures) <= _MOST_SHAPES else ():
        x0, y0, x1, y1 = box
        largest, off_middle = (_LARGEST_PICTURE, 2 * _OFF_MIDDLE) if box in pictures else (_LARGEST, _OFF_MIDDLE)
        y = (y0 + y1) / 2
        row = phrases[bisect_left(phrases, y, key=by_y) : bisect_right(phrases, y + _LARGEST_DOT, key=by_y)]
        near = [
            phrase
            for phrase in row[:_MOST_NEAR]
            if abs(phrase.middle - y) < off_middle * phrase.size
            and x0 - phrase.size < phrase.x1
            and phrase.x0 < x1 + _FARTHEST * phrase.size
        ]
        if len(near) == 1 and (phrase := near[0]).x0 > x1 and _SMALLEST < (x1 - x0) / phrase.size < largest:
            first = phrase.runs[0]
            if any(map(str.isalpha, phrase.text)):
                phrase.prepend(Run("• ", x0, x1, phrase.y, phrase.size, first.style, first.mark))


def _repeated(boxes: list[Box]) -> list[Box]:
    """Those that have another of their width above or below."""
    columns = Counter([(round(box[0]), round(box[2])) for box in boxes])
    return [box for box in boxes if columns[round(box[0]), round(box[2])] > 1]


def _is_dot(box: Box) -> bool:
    width, height = box[2] - box[0], box[3] - box[1]
    return width < _LARGEST_DOT and abs(width - height) < _OUT_OF_SQUARE * width
