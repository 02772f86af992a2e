"""What is drawn but reads as part of a line: check boxes, blanks with their values, and small pictures.

Most pages have none, which the graphics that are already measured show quickly.
"""

from collections.abc import Callable
from itertools import pairwise, product

from ...model.content import BOXES, LARGEST_SHAPE, Drawing, PageContent
from ...model.geometry import Box, contains, padded
from ...model.limits import Budget
from ..bands import Bands
from ..text.phrases import Phrase
from .blanks import join_blanks
from .lines import Lines
from .outlines import BOX_GLYPHS, LARGEST_BOX, SMALLEST_BOX, is_box_sized

_THIN = 3.0  # points
_AROUND = list(product((0, -1, 1), repeat=2))  # a rounded place and its neighbours


def with_inserts(phrases: list[Phrase], content: PageContent, text: str, budget: Budget) -> PageContent:
    """Set them into the phrases, which stay sorted by baseline. Returns the content without what has become text."""
    drawing = content.drawing
    has_box_glyphs = any(glyph in text for glyph in BOX_GLYPHS)
    if not phrases or not (any(drawing) or has_box_glyphs):
        return content
    lines, squares = Lines(phrases, content, budget), _squares_of_rules(drawing.rules)
    shapes = content.shapes() if squares or _has_small_shapes(drawing) else []
    boxes: list[Box] = []
    if shapes or has_box_glyphs:
        from .answers import add_answers

        boxes = add_answers(lines, shapes, squares, has_box_glyphs)
    if boxes:
        is_left = _outside(boxes, lines)
        shapes = [each for each in shapes if is_left(each.box)]
        lines = Lines(phrases, _only(is_left, lines.content), budget)
    if shapes or drawing.images:
        from .pictures import add_pictures

        if pictures := add_pictures(lines, shapes):
            lines = Lines(phrases, _only(_outside(pictures, lines), lines.content), budget)
    on_form = bool(boxes) and any(box in each.text for each in phrases for box in BOXES)
    blanks = set(join_blanks(lines, on_form)) if drawing.rules else ()
    return _only(lambda box: box not in blanks, lines.content) if blanks else lines.content


def _has_small_shapes(drawing: Drawing) -> bool:
    return any(box[2] - box[0] < LARGEST_SHAPE > box[3] - box[1] for box in drawing.figures) or any(
        box[2] - box[0] < LARGEST_BOX and is_box_sized(box) for box, _ in drawing.fills
    )


def _outside(boxes: list[Box], lines: Lines) -> Callable[[Box], bool]:
    taken = Bands(((box, box) for box in boxes), lines.content.height, lines.budget)
    return lambda part: not any(contains(box, part, _THIN) for box in taken.over(padded(part, 1)))


def _only(is_kept: Callable[[Box], bool], content: PageContent) -> PageContent:
    rules, fills, figures, images = content.drawing
    fills = [each for each in fills if is_kept(each[0])]
    drawing = Drawing([*filter(is_kept, rules)], fills, [*filter(is_kept, figures)], [*filter(is_kept, images)])
    return content._replace(drawing=drawing, dashes=[*filter(is_kept, content.dashes)])


def _squares_of_rules(rules: list[Box]) -> list[Box]:
    """Two short uprights side by side, with a rule over them and one under."""
    flat = [rule for rule in rules if SMALLEST_BOX - 2 < rule[2] - rule[0] < LARGEST_BOX and rule[3] - rule[1] <= _THIN]
    if len(flat) < 2:
        return []
    uprights = [rule for rule in rules if _THIN < rule[3] - rule[1] < LARGEST_BOX and rule[2] - rule[0] <= _THIN]
    if len(uprights) < 2:
        return []
    middles = {(round((x0 + x1) / 2), round((y0 + y1) / 2)) for x0, y0, x1, y1 in uprights}

    def has_uprights(box: Box) -> bool:
        y = round((box[1] + box[3]) / 2)
        return all(any((round(x) + across, y + down) in middles for across, down in _AROUND) for x in box[::2])

    flat.sort(key=lambda rule: (round((rule[0] + rule[2]) / 2), rule[1]))
    boxes = [(top[0], top[1], top[2], foot[3]) for top, foot in pairwise(flat) if abs(top[0] - foot[0]) < 2]
    squares = [box for box in boxes if is_box_sized(box) and has_uprights(box)]
    return _outside_grids(squares, rules) if squares else []


def _outside_grids(squares: list[Box], rules: list[Box]) -> list[Box]:
    """The top of a grid's cell runs on into the next one, or from the one before."""
    flat = [rule for rule in rules if rule[2] - rule[0] > _THIN]
    starts, ends = {(round(x), round(y)) for x, y, _, _ in flat}, {(round(x), round(y)) for _, y, x, _ in flat}

    def runs_on(box: Box) -> bool:
        x0, y, x1, _ = map(round, box)
        return any((x1 + step, y) in starts or (x0 + step, y) in ends for step in (-1, 0, 1))

    return [box for box in squares if not runs_on(box)]
