"""Small squares and circles, and what a reader sees in each. Lengths are shares of the box's side."""

from collections.abc import Iterator
from typing import NamedTuple

from ...model.characters import UNKNOWN
from ...model.content import WHITE, Shape
from ...model.geometry import Box, area, contains, padded, sides
from ..bands import Bands
from .hints import is_box_sized
from .lines import Lines
from .outlines import CROSS, SQUARE, TICK, Point, along, box_of, mark_of
from .shapes import RIM, Shapes, Subpath

EMPTY, DOT, SOLID, OTHER = "empty", "dot", "solid", "other"  # with TICK and CROSS, what a box may hold

_WHOLE = 0.86  # a fill this large colours the box; a smaller one is a dot in it
_INSIDE = 0.62  # a light fill or a ring this large only makes a rim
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


def frames(lines: Lines, shapes: Shapes, squares: list[Box]) -> Iterator[Frame]:
    """`squares` are made of rules. Of frames within each other, the outermost counts."""
    found: Bands[Box] = Bands((), lines.content.height, lines.budget)
    tried: list[tuple[Box, Shape | None]] = [(each.box, each) for each in shapes.every if is_box_sized(each.box)]
    tried += [(box, None) for box in squares]
    for box, shape in sorted(tried, key=lambda each: -area(each[0])):
        if any(contains(other, box, _TOUCH) for other in found.over(box)) or len(shapes.drawn_in(box)) > _MOST_PARTS:
            continue
        if frame := _drawn_frame(shape, lines, shapes) if shape else _frame(box, SQUARE, True, lines, shapes):
            found.add(box, box)
            yield frame


def _drawn_frame(shape: Shape, lines: Lines, shapes: Shapes) -> Frame | None:
    if not (outer := next(_outlines(shape, shapes.subpaths(shape)), None)):
        return None
    if outer.form and contains(padded(outer.box, outer.width), shape.box, _TOUCH):
        return _frame(shape.box, outer.form, False, lines, shapes)
    # A tick may break through its box.
    frame = _frame(shape.box, SQUARE, True, lines, shapes) if _keeps_to_rim(outer.points, outer.box) else None
    return frame if frame and frame.holds == TICK else None


def _outlines(shape: Shape, parts: list[Subpath]) -> Iterator[_Outline]:
    """Its fills and then its strokes. One that lies in another of the same fill is a hole in it."""
    if shape.fill is not None:
        for at, part in enumerate(parts):
            is_hole = sum([contains(outer.box, part.box) and outer.box != part.box for outer in parts[:at]]) % 2
            yield _Outline(part.points, part.box, part.form(True), None if is_hole else shape.fill, 0.0)
    if shape.stroke is not None:
        for part in parts:
            yield _Outline(part.points, part.box, part.form(False), shape.stroke, shape.stroke_width or _TOUCH)


def _frame(box: Box, form: str, is_ruled: bool, lines: Lines, shapes: Shapes) -> Frame | None:
    """None if it cannot be seen."""
    met = _rules_met(box, lines)
    # A rule leads to a plot's marker or through it, and two run on from the sides of a table's cell.
    is_tied = any((is_flat, 0) in met or {(is_flat, -1), (is_flat, 1)} <= met for is_flat in (0, 1))
    if is_tied or (mark := _printed_on(box, lines)) == OTHER:
        return Frame(box, form, OTHER, WHITE, False)
    holds, color = _painted(box, is_ruled, shapes)
    if not holds:
        return None
    near, side = padded(box, _TOUCH), max(sides(box))
    others = [max(sides(each.box)) for each in shapes.over(near) if not contains(near, each.box)]
    leans = not met.isdisjoint([(0, -1), (0, 1)]) or any(abs(other - side) > RIM * side for other in others)
    return Frame(box, form, mark or holds, color, leans)


def _printed_on(box: Box, lines: Lines) -> str:
    typed = "".join([phrase.text for phrase in lines.beside(box).on])
    if len(typed) == 1 and _is_unknown(typed):
        return DOT
    return _TYPED.get(typed, OTHER) if typed else ""


def _is_unknown(character: str) -> bool:
    return "\ue000" <= character <= "\uf8ff" or character == UNKNOWN


def _painted(box: Box, has_rim: bool, shapes: Shapes) -> tuple[str, int]:
    """What its shapes leave to see, one over the other, and the colour inside it."""
    side = max(sides(box))
    ground, has_dot, strokes = WHITE, False, []
    for shape in shapes.drawn_in(box):
        under = ground
        for outline in _outlines(shape, shapes.subpaths(shape)):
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
    if has_dot:
        return DOT, ground
    if not _is_light(ground):
        return SOLID, ground
    return EMPTY if has_rim else OTHER, ground


def _is_scribble(strokes: list[list[Point]], side: float) -> bool:
    """Such as a slash, but not the dash of a box that is neither on nor off."""
    around = box_of([point for each in strokes for point in each])
    return len(strokes) <= _FEW_STROKES and min(sides(around)) > RIM * side


def typed_mark(text: str) -> str:
    return _TYPED.get(text, "")


def _keeps_to_rim(points: list[Point], box: Box) -> bool:
    return all(max(abs(x - 0.5), abs(y - 0.5)) > 0.5 - RIM for x, y in along(points, box))


def _rules_met(box: Box, lines: Lines) -> set[tuple[int, int]]:
    """For those that touch it: 1 if it is flat; and -1, 0 or 1 as it runs before, through or behind the middle."""
    near, own, inner = padded(box, _TOUCH), padded(box, 3 * _TOUCH), padded(box, -RIM * sides(box)[0])
    met = set()
    for rule in lines.rules.over(near):
        if not contains(own, rule):
            at = int(rule[2] - rule[0] > rule[3] - rule[1])
            met.add((at, (rule[at] > inner[at + 2]) - (rule[at + 2] < inner[at])))
    return met


def _level(color: int) -> float:
    return (3 * (color >> 16) + 6 * (color >> 8 & 255) + (color & 255)) / 10 if color >= 0 else 0


def _is_light(color: int) -> bool:
    return _level(color) > _LIGHT


def _stands_out(color: int, ground: int) -> bool:
    return abs(_level(color) - _level(ground)) > _CONTRAST
