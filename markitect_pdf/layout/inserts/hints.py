"""What the text and the graphics that are already measured show of inserts, before any shape is."""

from itertools import pairwise, product

from ...model.content import FIELD_VALUE, LARGEST_SHAPE, UNTICKED, Drawing
from ...model.geometry import Box, sides
from ..text.phrases import Phrase

BOX_GLYPHS = *"☐□◻❏❐❑❒○◯❍◉", UNTICKED
SMALLEST_BOX, LARGEST_BOX = 5.0, 30.0  # points
THIN = 3.0  # points
_OUT_OF_SQUARE = 0.3  # of its longer side
_OFF_LINE = 4  # points between the baselines of a value and its label
_AROUND = list(product((0, -1, 1), repeat=2))  # a rounded place and its neighbours


def is_box_sized(box: Box) -> bool:
    width, height = sides(box)
    short, long = (width, height) if width < height else (height, width)
    return short >= SMALLEST_BOX and long <= LARGEST_BOX and long - short <= _OUT_OF_SQUARE * long


def is_typed(value: Phrase, label: Phrase) -> bool:
    own, printed = value.runs[0], label.runs[-1]
    if own.mark == FIELD_VALUE:
        return True
    return abs(value.order - label.order) > 1 and (own.size, own.style.font) != (printed.size, printed.style.font)


def has_typed_value(phrases: list[Phrase]) -> bool:
    return any(b.y - a.y < _OFF_LINE and is_typed(a, b) for a, b in pairwise(phrases))


def has_small_shapes(drawing: Drawing) -> bool:
    return any(box[2] - box[0] < LARGEST_SHAPE > box[3] - box[1] for box in drawing.figures) or any(
        box[2] - box[0] < LARGEST_BOX and is_box_sized(box) for box, _ in drawing.fills
    )


def squares_of_rules(rules: list[Box]) -> list[Box]:
    """Two short uprights side by side, with a rule over them and one under."""
    flat = [rule for rule in rules if SMALLEST_BOX - 2 < rule[2] - rule[0] < LARGEST_BOX and rule[3] - rule[1] <= THIN]
    if len(flat) < 2:
        return []
    uprights = [rule for rule in rules if THIN < rule[3] - rule[1] < LARGEST_BOX and rule[2] - rule[0] <= THIN]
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
    flat = [rule for rule in rules if rule[2] - rule[0] > THIN]
    starts, ends = {(round(x), round(y)) for x, y, _, _ in flat}, {(round(x), round(y)) for _, y, x, _ in flat}

    def runs_on(box: Box) -> bool:
        x0, y, x1, _ = map(round, box)
        return any((x1 + step, y) in starts or (x0 + step, y) in ends for step in (-1, 0, 1))

    return [box for box in squares if not runs_on(box)]
