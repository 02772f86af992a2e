"""Bullets that are drawn as shapes, as browsers draw them, and not set as text."""

from bisect import bisect_left, bisect_right

from ...model.content import Drawing, Run
from ...model.geometry import Box
from .phrases import Phrase, by_y

_SMALLEST, _LARGEST = 0.15, 0.55  # em across; a chart's key is larger
_FARTHEST = 1.5  # em from the text
_MOST_SHAPES = 300  # more are a plot's points


def add_drawn_bullets(phrases: list[Phrase], drawing: Drawing) -> None:
    """A small round or square shape before a line is a bullet, if nothing else stands left of it."""
    shapes = [box for box in (*drawing.figures, *(box for box, _ in drawing.fills)) if _is_dot(box)]
    for x0, y0, x1, y1 in shapes if len(shapes) <= _MOST_SHAPES else ():
        y = (y0 + y1) / 2
        row = phrases[bisect_left(phrases, y, key=by_y) : bisect_right(phrases, y + 3 * (y1 - y0), key=by_y)][:50]
        near = [
            p for p in row if abs(p.middle - y) < 0.2 * p.size and p.x1 > x0 - p.size and p.x0 < x1 + _FARTHEST * p.size
        ]
        if len(near) == 1 and near[0].x0 > x1 and _SMALLEST < (x1 - x0) / near[0].size < _LARGEST:
            phrase, first = near[0], near[0].runs[0]
            if any(map(str.isalpha, first.text)) or len(phrase.runs) > 1:
                phrase.runs.insert(0, Run("• ", x0, x1, phrase.y, phrase.size, first.style, first.mark))
                phrase.x0 = x0


def _is_dot(box: Box) -> bool:
    width, height = box[2] - box[0], box[3] - box[1]
    return 1.5 < width < 12 and abs(width - height) < 0.2 * width
