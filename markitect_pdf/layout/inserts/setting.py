"""Set each kind of insert into the lines in turn. What one has made text of is gone for the next."""

from collections.abc import Callable

from ...model.content import BOXES, Drawing, PageContent, Shape
from ...model.geometry import Box, contains, padded
from ...model.limits import Budget
from ..bands import Bands
from ..text.phrases import Phrase
from .hints import THIN, has_typed_value
from .lines import Lines


def set_inserts(
    phrases: list[Phrase],
    content: PageContent,
    shapes: list[Shape],
    squares: list[Box],
    has_box_glyphs: bool,
    budget: Budget,
) -> PageContent:
    lines = Lines(phrases, content, budget)
    boxes: list[Box] = []
    if shapes or has_box_glyphs:
        from .answers import add_answers

        boxes = add_answers(lines, shapes, squares, has_box_glyphs)
    if boxes:
        is_left = _outside(boxes, lines)
        shapes = [each for each in shapes if is_left(each.box)]
        lines = Lines(phrases, _only(is_left, lines.content), budget)
    if shapes or content.drawing.images:
        from .pictures import add_pictures

        if pictures := add_pictures(lines, shapes):
            lines = Lines(phrases, _only(_outside(pictures, lines), lines.content), budget)
    on_form = bool(boxes) and any(box in each.text for each in phrases for box in BOXES)
    if content.drawing.rules and (on_form or has_typed_value(phrases)):
        from .blanks import join_blanks

        if blanks := set(join_blanks(lines, on_form)):
            return _only(lambda box: box not in blanks, lines.content)
    return lines.content


def _outside(boxes: list[Box], lines: Lines) -> Callable[[Box], bool]:
    taken = Bands(((box, box) for box in boxes), lines.content.height, lines.budget)
    return lambda part: not any(contains(box, part, THIN) for box in taken.over(padded(part, 1)))


def _only(is_kept: Callable[[Box], bool], content: PageContent) -> PageContent:
    rules, fills, figures, images = content.drawing
    fills = [each for each in fills if is_kept(each[0])]
    drawing = Drawing([*filter(is_kept, rules)], fills, [*filter(is_kept, figures)], [*filter(is_kept, images)])
    return content._replace(drawing=drawing, dashes=[*filter(is_kept, content.dashes)])
