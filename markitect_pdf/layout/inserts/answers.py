"""Which drawn boxes are a form's, and not bullets, a legend's swatches, a plot's markers or the cells of a comb.

A wrong answer is worse than none, so boxes of one form and size are judged together. Lengths are in em.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile

from ...lexicon.amounts import is_amount
from ...model.content import BOXES, FIELD_VALUE, TICKED, UNTICKED, Shape
from ...model.geometry import Box, area, contains, gaps, overlaps, padded, sides, union
from ...model.patterns import lazy
from ..text.phrases import Phrase
from .boxes import DOT, EMPTY, OTHER, SOLID, Frame, frames, typed_mark
from .hints import BOX_GLYPHS, LARGEST_BOX, SMALLEST_BOX
from .lines import Beside, Lines, goes_on
from .outlines import CROSS, ROUND, SQUARE, TICK, mark_of
from .shapes import Shapes

_SMALLEST, _LARGEST = 0.58, 2.6  # a bullet is smaller
_TO_LABEL, _FROM_LABEL = 2.6, 1.5  # to a label after it, which may be a tab away, and from one before it
_IN_PHRASE = 0.7
_ROW = 1.2  # above and below a box in a table, where the lines of its question may stand
_SAME_SIZE = 1.15  # times
_COMB = 0.5  # of their side, between the cells of a comb or the dots of a rating
_IN_LINE = 1.5  # points
_PLACED = 0.75  # of a form's boxes have a label, or stand in line with another
_GLYPH = 0.75  # the height of a box that is a character
_BOX_GLYPH = lazy("|".join(map(re.escape, BOX_GLYPHS)))
_ICON_FONT = lazy("Awesome|icons")
_MOST_STROKES = 3  # of a tick or a cross
_FARTHEST = 4  # sides of a box, to any text
_CHART, _CHART_REACH = 4, 8  # sides of a swatch: the least size of a curve in its chart, and how far that is


def add_answers(lines: Lines, every: list[Shape], squares: list[Box], has_box_glyphs: bool) -> list[Box]:
    """Returns the boxes that have become text."""
    shapes = Shapes(every, lines)
    found = list(frames(lines, shapes, squares))
    answers = dict(_typed_boxes(lines, shapes)) if has_box_glyphs else {}
    for group in sorted(_alike(found), key=lambda group: group[0].form == ROUND):
        answers |= _answers(group, lines, bool(answers))
    answers |= _bare_marks(lines, shapes, [*answers, *(each.box for each in found)])
    return [box for box in sorted(answers) if _write(answers[box], box, lines)]


def _alike(found: list[Frame]) -> Iterator[list[Frame]]:
    group: list[Frame] = []
    for frame in sorted(found, key=lambda each: (each.form, _side(each))):
        if group and (frame.form != group[0].form or _side(frame) > _SAME_SIZE * _side(group[-1])):
            yield group
            group = []
        group.append(frame)
    if group:
        yield group


def _side(frame: Frame) -> float:
    return max(sides(frame.box))


def _answers(group: list[Frame], lines: Lines, on_form: bool) -> dict[Box, str]:
    """`on_form` tells that the page has other boxes."""
    rows = _in_line(group, 1)
    combs = {each for a, b in rows if gaps(a.box, b.box)[0] < _COMB * _side(a) for each in (a, b)}
    group = [each for each in group if each not in combs]
    aligned = {each for pair in rows + _in_line(group, 0) for each in pair}
    around = {each: _around(each.box, lines) for each in group if each.holds != OTHER}
    fitting = [each for each in around if _fits(each.box, _nearest(each.box, lines))]
    labels = {each: _label(each.box, around[each], lines) for each in fitting}
    labelled = {each for each in fitting if labels[each]}
    # In mid-sentence it is a key or an icon, unless the line offers a choice.
    choices = {
        each for a, b in rows if EMPTY in (a.holds, b.holds) and SOLID not in (a.holds, b.holds) for each in (a, b)
    }
    fitting = [each for each in fitting if each in choices or len(labels[each]) < 2 or not goes_on(around[each].right)]
    placed = [
        each for each in fitting if each in labelled or each in aligned or (len(group) == 1 and around[each].left)
    ]
    count = Counter(each.holds for each in placed)
    has_marks = count[TICK] or count[CROSS]
    if len(placed) < _PLACED * len(fitting) or 2 * len(placed) <= len(group):
        return {}
    if not count[EMPTY]:
        is_square = group[0].form == SQUARE
        if (count[TICK] and count[CROSS]) or not (is_square or on_form):  # they say yes and no, or are bullets
            placed = [each for each in placed if each in labelled or each in aligned]
            return {each.box: each.holds for each in placed if each.holds in (TICK, CROSS)}
        marks = (TICK, CROSS, DOT) if on_form else (TICK, CROSS)
        placed = [each for each in placed if each in labelled or (each.holds == TICK and _question(each.box, lines))]
        return {each.box: TICKED for each in placed if each.holds in marks}
    is_legend = _is_legend(placed, lines)
    if has_marks or count[DOT]:
        solid = {each for each in placed if each.holds == SOLID and is_legend}
        swatches = {each for pair in rows if not solid.isdisjoint(pair) for each in pair if each.holds == EMPTY} | solid
        return {each.box: UNTICKED if each.holds == EMPTY else TICKED for each in placed if each not in swatches}
    if is_legend or 2 * sum(each.leans for each in placed) > len(placed):
        return {}
    is_choice = on_form or count[SOLID] or any(a in labelled and b in labelled for a, b in rows)
    if group[0].form == ROUND and not is_choice:
        return {}
    in_rows = [each for each in placed if each in labelled or (len(placed) > 1 and _question(each.box, lines))]
    return {each.box: UNTICKED if each.holds == EMPTY else TICKED for each in in_rows}


def _in_line(group: list[Frame], axis: int) -> list[tuple[Frame, Frame]]:
    """Neighbours in a column, or with 1 in a row."""

    def middle(frame: Frame) -> float:
        return (frame.box[axis] + frame.box[axis + 2]) / 2

    lines: list[list[Frame]] = []
    for frame in sorted(group, key=middle):
        if not lines or middle(frame) - middle(lines[-1][0]) > _IN_LINE:
            lines.append([])
        lines[-1].append(frame)
    return [pair for line in lines for pair in pairwise(sorted(line, key=lambda each: each.box[1 - axis]))]


def _is_legend(group: list[Frame], lines: Lines) -> bool:
    """Swatches differ in colour, and a chart has larger shapes in these colours."""
    solid, empty = ({each.color for each in group if each.holds == holds} for holds in (SOLID, EMPTY))
    if len(solid) > 1 or len(empty) > 1:
        return True
    own, drawing = 2 * area(group[0].box), lines.content.drawing
    lines.budget.spend(len(drawing.fills) + len(drawing.figures))
    bars = [box for box, color in drawing.fills if color in solid and area(box) > own]
    near = padded(union([each.box for each in group]), _CHART_REACH * _side(group[0]))
    curves = [box for box in drawing.figures if min(sides(box)) > _CHART * _side(group[0]) and overlaps(box, near)]
    return any(all(is_amount(each.text) for each in lines.beside(box).on) for box in bars + curves)


def _nearest(box: Box, lines: Lines) -> Phrase | None:
    """The text that a box takes its size from: in its line if there is any."""
    for reach in (0.0, _ROW * sides(box)[1], _FARTHEST * sides(box)[1]):
        near = [
            each for each in lines.between(box[1] - reach, box[3] + reach) if not contains(box, each.box, each.size)
        ]
        if near:
            return min(near, key=lambda each: sum(gaps(each.box, box)))
    return None


def _question(box: Box, lines: Lines) -> bool:
    reach = _ROW * sides(box)[1]
    return any(each.x1 < box[0] or each.x0 > box[2] for each in lines.between(box[1] - reach, box[3] + reach))


def _fits(box: Box, text: Phrase | None) -> bool:
    return text is not None and _SMALLEST < max(sides(box)) / text.size < _LARGEST


def _around(box: Box, lines: Lines) -> Beside:
    """A box may be centred on a label of several lines. It goes with the first."""
    around, (_, top, x1, bottom) = lines.beside(box), box
    right, side, middle = around.right, bottom - top, (top + bottom) / 2
    is_abreast = right is not None and right.x0 - x1 < _TO_LABEL * right.size
    if is_abreast and not goes_on(right):
        return around
    near = [
        each for each in lines.between(top - _FARTHEST * side, bottom + _FARTHEST * side) if 0 < each.x0 - x1 < 2 * side
    ]
    for at in reversed(range(len(near))):
        first, *rest = near[at : at + 1] + list(takewhile(goes_on, near[at + 1 :]))
        is_flush = all(abs(each.x0 - first.x0) < _IN_LINE for each in rest) and not goes_on(first)
        if rest and is_flush and abs((first.middle + rest[-1].middle) / 2 - middle) < side / 3:
            return around._replace(right=first)
    return around


def _label(box: Box, around: Beside, lines: Lines) -> list[Phrase]:
    """The words that it goes with, and those on its other side if they are as close as in a sentence."""
    found: list[tuple[float, Phrase]] = []
    left, right = around.left, around.right
    if left and not lines.is_ruled_off(left.x1, box[0] - _IN_LINE, left.middle):
        gap = (box[0] - left.x1) / left.size
        if gap < _FROM_LABEL and left.text not in BOXES:
            found.append((2 * gap, left))
    if right and not lines.is_ruled_off(box[2] + _IN_LINE, right.x0, right.middle):
        gap = (right.x0 - box[2]) / right.size
        if gap < (_FROM_LABEL if left and left.text in BOXES else _TO_LABEL):
            found.append((gap, right))
    found.sort(key=lambda each: each[0])
    return [each for at, (gap, each) in enumerate(found) if not at or gap < _IN_PHRASE * (2 if each is left else 1)]


def _write(words: str, box: Box, lines: Lines) -> bool:
    around = _around(box, lines)
    joined = _label(box, around, lines)
    like = joined[0] if joined else _nearest(box, lines)
    if like:
        lines.put(words, box, around, joined, like)
    return like is not None


def _typed_boxes(lines: Lines, shapes: Shapes) -> Iterator[tuple[Box, str]]:
    """Boxes that are characters stay so, unless one has a mark printed over it, or they are icons."""
    found = {}
    for run in [run for phrase in lines.phrases for run in phrase.runs if _BOX_GLYPH.search(run.text)]:
        for glyph in _BOX_GLYPH.finditer(run.text) if run.mark != FIELD_VALUE else ():
            x0, x1 = run.edges()[glyph.start()][0], run.edges()[glyph.end() - 1][1]
            box = x0, run.y - _GLYPH * run.size, x1, run.y + (1 - _GLYPH) * run.size / 2
            typed = "".join([each.text for each in lines.beside(box).on]).replace(glyph[0], "").strip()
            if typed and not typed_mark(typed):
                continue
            drawn = shapes.strokes(shapes.drawn_in(box))
            if glyph[0] != "◉":
                found[box] = glyph[0], bool(typed_mark(typed) or (drawn and mark_of(drawn)))
            elif _ICON_FONT.search(run.style.font):
                found[box] = "○", True
    marked = {glyph for glyph, is_marked in found.values() if is_marked}
    marked &= {glyph for glyph, is_marked in found.values() if not is_marked or glyph != "○"}  # or they are bullets
    return ((box, TICKED if is_marked else UNTICKED) for box, (glyph, is_marked) in found.items() if glyph in marked)


def _bare_marks(lines: Lines, shapes: Shapes, boxes: list[Box]) -> dict[Box, str]:
    """Ticks and crosses with no box, by words or in a table. A cross may be a plot's, unless there are ticks too."""
    seen = {each for box in boxes for each in shapes.drawn_in(box)}
    found: dict[Box, str] = {}
    for shape in shapes.every:
        width, height = sides(shape.box)
        if not (SMALLEST_BOX < height < LARGEST_BOX and height < 2 * width < 4 * height) or shape in seen:
            continue
        parts = shapes.over(padded(shape.box, _IN_LINE))
        seen.update(parts)
        if len(parts) > _MOST_STROKES:
            continue
        box = union([each.box for each in parts])
        if _question(box, lines) and _fits(box, _nearest(box, lines)) and not lines.beside(box).on:
            strokes = shapes.strokes(parts)
            if 0 < len(strokes) <= _MOST_STROKES and (mark := mark_of(strokes)):
                found[box] = mark
    if TICK not in found.values():
        return {}
    labelled = [box for box in found if _label(box, lines.beside(box), lines)]
    alone = [box for box in found if not _label(box, lines.beside((*box[:3], box[3] + sides(box)[1] / 2)), lines)]
    marks = [Frame(box, "", found[box], 0, False) for box in alone]
    aligned = {each.box for axis in (0, 1) for pair in _in_line(marks, axis) for each in pair}
    return {box: found[box] for box in labelled + [box for box in alone if box in aligned or _is_in_cell(box, lines)]}


def _is_in_cell(box: Box, lines: Lines) -> bool:
    left = lines.beside(box).left
    return left is not None and lines.is_ruled_off(left.x1, box[0], left.middle)
