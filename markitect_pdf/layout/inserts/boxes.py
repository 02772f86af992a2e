"""Small squares and circles, and what a reader sees in each. Lengths are shares of the box's side."""

from collections.abc import Iterator
from typing import NamedTuple

from ...model.characters import UNKNOWN
from ...model.content import WHITE, Shape
from ...model.geometry import Box, area, contains, overlaps, padded, sides
from ..bands import Bands
from .lines import Lines
from .outlines import CROSS, SQUARE, TICK, Point, along, box_of, frame_of, is_box_sized, mark_of, scaled

EMPTY, DOT, SOLID, OTHER = "empty", "dot", "solid", "other"  # with TICK and CROSS, what a box may hold

_OVERSHOOT = 0.6  # by which a tick may stick out of its box
_WHOLE = 0.86  # a fill this large colours the box; a smaller one is a dot in it
_INSIDE = 0.62  # a light fill or a ring this large only makes a rim
_RIM = 0.24  # deep: what keeps to it is a border, a bevel or a shadow
_SPECK, _EYE = 0.2, 0.52  # across: less is no dot; a ring with a smaller hole is one
_MOST_PARTS = 12  # of a box with its mark; more are a crowd of markers, or a picture
_FEW_STROKES = 2  # more are a hatching
_LIGHT, _CONTRAST = 205, 40  # levels of 255
_TOUCH = 1.0  # points
_TYPED = {**dict.fromkeys("✓✔√🗸", TICK), **dict.fromkeys("xX×✕✖✗✘☓Хх", CROSS), **dict.fromkeys("●•⬤⚫∙■▪◼◆♦★", DOT)}


class Frame(NamedTuple):
    box: Box
    form: str  # SQUARE or ROUND
    holds: str
    color: int  # inside it
    leans: bool  # on an upright rule or another shape, as the pin of a chip does


class _Outline(NamedTuple):
    points: list[Point]
    box: Box
    form: str
    color: int | None  # None for a hole
    width: float  # of its stroke; 0 if it is filled


def frames(lines: Lines, shapes: Bands[Shape], every: list[Shape], squares: list[Box]) -> Iterator[Frame]:
    """`squares` are made of rules. Of frames within each other, the outermost counts."""
    found: Bands[Box] = Bands((), lines.content.height, lines.budget)
    tried: list[tuple[Box, Shape | None]] = [(each.box, each) for each in every if is_box_sized(each.box)]
    for box, shape in sorted([*tried, *((box, None) for box in squares)], key=lambda each: -area(each[0])):
        if any(contains(other, box, _TOUCH) for other in found.near(box)) or len(drawn_in(box, shapes)) > _MOST_PARTS:
            continue
        if shape is None:
            frame = _frame(box, SQUARE, True, lines, shapes)
        elif not (outer := next(_outlines(shape, lines), None)):
            continue
        elif outer.form and contains(padded(outer.box, outer.width), box, _TOUCH):
            frame = _frame(box, outer.form, False, lines, shapes)
        else:  # a tick may break through its box
            frame = _frame(box, SQUARE, True, lines, shapes) if _keeps_to_rim(outer.points, outer.box) else None
            frame = frame if frame and frame.holds == TICK else None
        if frame:
            found.add(box, box)
            yield frame


def _outlines(shape: Shape, lines: Lines) -> Iterator[_Outline]:
    """The larger first. One that lies in another of the same fill is a hole in it."""
    parts = sorted([(box_of(points), points) for points in shape.trace()], key=lambda each: -area(each[0]))
    lines.budget.spend(len(parts) * len(parts) + sum([len(points) for _, points in parts]))
    for color, width in ((shape.fill, 0.0), (shape.stroke, shape.stroke_width or _TOUCH)):
        for at, (box, points) in enumerate(parts if color is not None else ()):
            is_hole = not width and sum(contains(outer, box) and outer != box for outer, _ in parts[:at]) % 2
            form = frame_of(points, not width) if min(sides(box)) > max(sides(box)) / 2 else ""
            yield _Outline(points, box, form, None if is_hole else color, width)


def _frame(box: Box, form: str, is_ruled: bool, lines: Lines, shapes: Bands[Shape]) -> Frame | None:
    """None if it cannot be seen."""
    typed, met = "".join([phrase.text for phrase in lines.beside(box).on]), _rules_met(box, lines)
    # A rule leads to a plot's marker or through it, and two run on from the sides of a table's cell.
    is_tied = any((is_flat, 0) in met or {(is_flat, -1), (is_flat, 1)} <= met for is_flat in (0, 1))
    mark = _TYPED.get(typed, DOT if len(typed) == 1 and _is_unknown(typed) else OTHER) if typed else ""
    if is_tied or mark == OTHER:
        return Frame(box, form, OTHER, WHITE, False)
    holds, color = _painted(box, is_ruled, lines, shapes)
    near, side = padded(box, _TOUCH), max(sides(box))
    others = [each.box for each in shapes.near(near) if overlaps(each.box, near) and not contains(near, each.box)]
    leans = not met.isdisjoint([(0, -1), (0, 1)]) or any(abs(max(sides(each)) - side) > _RIM * side for each in others)
    return Frame(box, form, mark or holds, color, leans) if holds else None


def _is_unknown(character: str) -> bool:
    return "\ue000" <= character <= "\uf8ff" or character == UNKNOWN


def _painted(box: Box, has_rim: bool, lines: Lines, shapes: Bands[Shape]) -> tuple[str, int]:
    """What its shapes leave to see, one over the other, and the colour inside it."""
    side = max(sides(box))
    ground, has_dot, strokes = WHITE, False, []
    for shape in drawn_in(box, shapes):
        under = ground
        for outline in _outlines(shape, lines):
            color = under if outline.color is None else outline.color
            size, stands_out = max(sides(outline.box)) / side, _stands_out(color, ground)
            if not outline.form:
                strokes += [outline.points] if stands_out and not _keeps_to_rim(outline.points, box) else []
            elif outline.width:
                has_rim |= color != WHITE
                has_dot |= stands_out and size - outline.width / side < _EYE
            elif size > (_INSIDE if _is_light(color) else _WHOLE):
                has_rim |= ground not in (WHITE, color)
                ground, has_dot, strokes = color, False, []
            else:
                has_dot |= stands_out and size > _SPECK
    if ground == WHITE and not has_rim:
        return "", ground
    if strokes:
        return mark_of(strokes) or (SOLID if _is_scribble(strokes, side) else OTHER), ground
    return DOT if has_dot else SOLID if not _is_light(ground) else EMPTY if has_rim else OTHER, ground


def _is_scribble(strokes: list[list[Point]], side: float) -> bool:
    """Such as a slash, but not the dash of a box that is neither on nor off."""
    around = box_of([point for each in strokes for point in each])
    return len(strokes) <= _FEW_STROKES and min(sides(around)) > _RIM * side


def drawn_in(box: Box, shapes: Bands[Shape]) -> list[Shape]:
    side = max(sides(box))
    reach, inner = padded(box, _OVERSHOOT * side), padded(box, -_RIM * side)
    return [each for each in shapes.near(box) if overlaps(inner, each.box) and contains(reach, each.box)]


def typed_mark(text: str) -> str:
    return _TYPED.get(text, "")


def _keeps_to_rim(points: list[Point], box: Box) -> bool:
    return all(max(abs(x - 0.5), abs(y - 0.5)) > 0.5 - _RIM for x, y in along(scaled(points, box)))


def _rules_met(box: Box, lines: Lines) -> set[tuple[int, int]]:
    """For those that touch it: 1 if it is flat; and -1, 0 or 1 as it runs before, through or behind the middle."""
    near, own, inner = padded(box, _TOUCH), padded(box, 3 * _TOUCH), padded(box, -_RIM * sides(box)[0])
    met = set()
    for rule in lines.rules.near(near):
        if overlaps(rule, near) and not contains(own, rule):
            at = int(rule[2] - rule[0] > rule[3] - rule[1])
            met.add((at, (rule[at] > inner[at + 2]) - (rule[at + 2] < inner[at])))
    return met


def _level(color: int) -> float:
    return (3 * (color >> 16) + 6 * (color >> 8 & 255) + (color & 255)) / 10 if color >= 0 else 0


def _is_light(color: int) -> bool:
    return _level(color) > _LIGHT


def _stands_out(color: int, ground: int) -> bool:
    return abs(_level(color) - _level(ground)) > _CONTRAST
