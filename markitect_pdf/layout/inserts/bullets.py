"""Bullets that are drawn as shapes, as browsers draw them, or as pictures. Lengths are in em of the line."""

from collections import Counter

from ...model.content import WHITE, Run
from ...model.geometry import Box, contains, padded
from .lines import TOUCH, OpenLines

_SMALLEST, _LARGEST = 0.15, 0.55  # across
_LARGEST_PICTURE = 1.0  # or key of a legend, of which several stand under each other
_LARGEST_DOT = 1.2  # in em of the page, before the line is known
_OUT_OF_SQUARE, _OBLONG = 0.2, 1.0  # of the width of a shape, and of a picture, which may show an arrowhead
_OFF_MIDDLE = 0.2  # from the middle of the line's small letters; twice that for a picture
_FARTHEST = 1.5  # from the text
_MOST_DOTS = 300  # more are a plot's points


def add_bullets(lines: OpenLines) -> None:
    """A small round or square shape before a line of words is a bullet, if nothing else stands close to it."""
    drawing, em, step = lines.content.drawing, lines.em, TOUCH * lines.em
    dots = _dots([*drawing.figures, *lines.content.dashes, *[box for box, _ in drawing.fills]], em, _OUT_OF_SQUARE)
    images = _dots(drawing.images, em, _OBLONG)
    if not 0 < len(dots) + len(images) <= _MOST_DOTS:
        return
    for box in dots:
        _add(box, _LARGEST, _OFF_MIDDLE, lines)
    keys = _dots([box for box, color in drawing.fills if color != WHITE], em, _OUT_OF_SQUARE)
    for boxes in (images, keys):
        columns = Counter([round(box[0] / step) for box in boxes])
        for box in boxes:
            if columns[round(box[0] / step)] > 1:
                _add(box, _LARGEST_PICTURE, 2 * _OFF_MIDDLE, lines)


def _dots(boxes: list[Box], em: float, out_of_square: float) -> list[Box]:
    least, most = TOUCH * em, _LARGEST_DOT * em
    return [
        box
        for box in boxes
        if least < (width := box[2] - box[0]) < most and abs(box[3] - box[1] - width) < out_of_square * width
    ]


def _add(box: Box, largest: float, off_middle: float, lines: OpenLines) -> None:
    x0, top, x1, bottom = box
    y = (top + bottom) / 2
    near = [
        each
        for each in lines.between(y - lines.em, y + lines.em)
        if x0 - each.size < each.x1 and each.x0 < x1 + _FARTHEST * each.size
        if abs(each.middle - y) < off_middle * each.size
    ]
    if len(near) == 1 and (phrase := near[0]).x0 > x1 and _SMALLEST < (x1 - x0) / phrase.size < largest:
        first = phrase.runs[0]
        if any(map(str.isalpha, phrase.text)) and _stands_free(box, lines):
            phrase.prepend(Run("• ", x0, x1, phrase.y, phrase.size, first.style, first.mark))


def _stands_free(box: Box, lines: OpenLines) -> bool:
    """The head of an arrow and the parts of an icon touch something."""
    near = padded(box, TOUCH * lines.em)
    touched = [*lines.rules.over(near), *(lines.content.shapes[at].box for at in lines.shapes.over(near))]
    return all(contains(near, each) for each in touched)
