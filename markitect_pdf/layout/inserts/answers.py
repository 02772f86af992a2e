"""Which small graphics are a form's check boxes, and not bullets, a legend's swatches or a plot's markers.

A wrong answer is worse than none, so each is judged with the others of its form and size. Lengths are in em.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from ...lexicon.amounts import is_amount
from ...model.characters import UNKNOWN
from ...model.content import BOXES, FIELD_VALUE, TICKED, UNTICKED, WHITE, Contour
from ...model.decisions import Reason, weigh
from ...model.geometry import Box, area, contains, distance, overlaps, padded, sides, union
from ...model.patterns import lazy
from ..text.nearby import index_of
from ..text.phrases import WRAP_PITCH, Phrase
from .contours import CROSS, DOT, EMPTY, RIM, ROUND, SOLID, SQUARE, TICK, form_of, held_in, keeps_to_rim, mark_of
from .graphics import BOX_GLYPHS, Graphic, is_box_sized
from .lines import TOUCH, Beside, OpenLines, goes_on

_SMALLEST, _LARGEST = 0.52, 2.6  # a bullet is smaller
_TO_LABEL, _FROM_LABEL = 2.6, 1.5  # to a label after it, which may be a tab away, and from one before it
_IN_PHRASE = 0.7
_IN_LINE = 0.15
_GLYPH = 0.75  # the height of a box that is a character
_MOST_PARTS, _MOST_STROKES = 12, 3  # of a box with its mark, and of a tick or a cross
# These are in sides of the box.
_OVERSHOOT = 0.6  # by which a tick may stick out
_ROW = 1.2  # above and below a box in a table, where the lines of its question may stand
_FARTHEST = 4  # to the lines of a label
_SAME_SIZE = 1.15
_CHART, _CHART_REACH = 4, 8  # the least size of a curve in a swatch's chart, and how far that is

_BOX_GLYPH = lazy("|".join(map(re.escape, BOX_GLYPHS)))
_ICON_FONT = lazy("Awesome|icons")
_TYPED = {**dict.fromkeys("✓✔√🗸", TICK), **dict.fromkeys("xX×✕✖✗✘☓Хх", CROSS), **dict.fromkeys("●•⬤⚫∙■▪◼◆♦★", DOT)}
_MARKS = TICK, CROSS


class AsAnswer(Reason):
    LABELLED = 3, "has a label beside it"
    ASKED = 3, "stands in a table, in the row of a question"
    MIXED = 3, "some of its kind are marked, and some are empty"
    MARKED = 2, "is a tick or a cross"
    CHOICE = 2, "its line offers a choice"
    ON_FORM = 2, "the page has other check boxes"
    ALONE = -5, "has neither a label nor a question"
    LIKE_BULLET = -3, "is round, or has a dot, as bullets do"
    ALL_SOLID = -6, "is solid, and none of its kind is empty"
    ONLY_CROSSES = -8, "is a bare cross with no ticks about, as in a plot"
    LEANS = -5, "most of its kind lean on a rule, as the pins of a chip do"
    IN_SENTENCE = -5, "stands in mid-sentence, as a key does"
    STRAY = -8, "most of its kind are something else"
    SWATCH = -8, "its colour is the key to a chart"


class _CheckBox(NamedTuple):
    """A graphic that looks like one."""

    whole: Box  # with a tick that sticks out
    box: Box
    form: str  # SQUARE, ROUND, or nothing for a bare tick or cross
    holds: str  # nothing if it is no mark that a form has
    color: int = WHITE
    leans: bool = False

    @property
    def side(self) -> float:
        return max(sides(self.box))


def add_answers(graphics: list[Graphic], lines: OpenLines, has_box_glyphs: bool) -> dict[Box, str]:
    """Returns the boxes that have become text, with that text."""
    answers = dict(_typed_boxes(lines)) if has_box_glyphs else {}
    frames, typed = {box: box for box in answers}, index_of([*answers], lines.budget)
    found = [box for each in graphics if (box := _check_box(each, lines)) and not typed.over(box.box)]
    for group in _alike(found):
        for each, words in _answers(group, lines, bool(answers)):
            answers[each.whole], frames[each.whole] = words, each.box
    return {box: answers[box] for box in sorted(answers) if _write(answers[box], frames[box], lines)}


def _check_box(graphic: Graphic, lines: OpenLines) -> _CheckBox | None:
    whole, shapes = graphic
    width, height = sides(whole)
    if not (0 < len(shapes) <= _MOST_PARTS and height < 2 * width < 4 * height):
        return None
    frames = [each for each in shapes if is_box_sized(each.box, lines.em)]
    frames = [each for each in frames if contains(each.box, whole, _OVERSHOOT * max(sides(each.box)))]
    if not (frames or len(shapes) <= _MOST_STROKES):
        return None
    other = _CheckBox(whole, whole, SQUARE, "") if frames else None  # it speaks against the others of its size
    if lines.is_written_over(whole):
        return other
    text = _nearest(whole, lines)
    if not text or not _SMALLEST < max(width, height) / text.size < _LARGEST:
        return None
    met = _rules_met(whole, lines)
    # A rule leads to a plot's marker or through it, and two run on from the sides of a table's cell.
    if any((is_flat, 0) in met or {(is_flat, -1), (is_flat, 1)} <= met for is_flat in (0, 1)):
        return other
    typed = "".join([each.text for each in lines.beside(whole).on])
    for shape in sorted(frames, key=lambda each: -area(each.box)):
        outer = next(iter(contours := shape.trace()), None)
        if not outer or not contains(outer.box, shape.box, RIM * height):
            continue
        if (form := form_of(outer)) or keeps_to_rim(outer.points, outer.box):  # a tick may break through its box
            holds, color = held_in(shape.box, [contours, *_drawn_in(shape.box, lines)])
            if form or holds == TICK:
                holds = _typed_mark(typed) if typed else holds
                return _CheckBox(whole, shape.box, form or SQUARE, holds, color, not met.isdisjoint([(0, -1), (0, 1)]))
    strokes = [] if typed or len(shapes) > _MOST_STROKES else [each for shape in shapes for each in shape.trace()]
    mark = mark_of(strokes) if 0 < len({each.box for each in strokes}) <= _MOST_STROKES else ""
    return _CheckBox(whole, whole, "", mark) if mark else None


def _drawn_in(box: Box, lines: OpenLines) -> list[list[Contour]]:
    """The white shapes too, in drawing order."""
    side = max(sides(box))
    shapes = [lines.content.shapes[at] for at in sorted(lines.shapes.over(padded(box, -RIM * side)))]
    return [each.trace() for each in shapes[: 2 * _MOST_PARTS] if contains(box, each.box, _OVERSHOOT * side)]


def _typed_mark(text: str) -> str:
    is_unknown = len(text) == 1 and ("\ue000" <= text <= "\uf8ff" or text == UNKNOWN)
    return DOT if is_unknown else _TYPED.get(text, "")


def _rules_met(box: Box, lines: OpenLines) -> set[tuple[int, int]]:
    """For those that touch it: 1 if it is flat; and -1, 0 or 1 as it runs before, through or behind the middle."""
    touch, inner, met = _IN_LINE * lines.em, padded(box, -RIM * sides(box)[0]), set()
    for rule in lines.rules.over(padded(box, touch)):
        if not contains(box, rule, 2 * touch):
            at = int(rule[2] - rule[0] > rule[3] - rule[1])
            met.add((at, (rule[at] > inner[at + 2]) - (rule[at + 2] < inner[at])))
    return met


def _alike(found: list[_CheckBox]) -> list[list[_CheckBox]]:
    """Squares first, which are the surest."""
    groups: list[list[_CheckBox]] = []
    for each in sorted(found, key=lambda each: ((SQUARE, ROUND, "").index(each.form), each.side)):
        last = groups[-1][-1] if groups else None
        if not last or each.form != last.form or (each.form and each.side > _SAME_SIZE * last.side):
            groups.append([])
        groups[-1].append(each)
    return groups


def _answers(group: list[_CheckBox], lines: OpenLines, on_form: bool) -> Iterator[tuple[_CheckBox, str]]:
    boxes = [each for each in group if each.holds]
    around = {each: _around(each.box, lines) for each in boxes}
    labels = {each: _label(each.box, around[each], lines) for each in boxes}
    rows = _in_line(boxes, 1, lines.em)
    aligned = {each for pair in rows + _in_line(boxes, 0, lines.em) for each in pair}
    asked = {each for each in boxes if not labels[each] and _is_asked(each, each in aligned, around[each], lines)}
    placed = [each for each in boxes if labels[each] or each in asked]
    held = {each.holds for each in placed}
    has_marks = not held.isdisjoint([*_MARKS, DOT])
    choices = {each for pair in rows if _is_choice(*pair) and all(map(labels.get, pair)) for each in pair}
    swatches = set(boxes) if EMPTY in held and _is_legend(placed, lines) else set()
    if swatches and has_marks:
        swatches = {each for pair in [*rows, *zip(boxes, boxes, strict=True)] if _has_solid(*pair) for each in pair}
    leans = 2 * sum([each.leans for each in placed]) > len(placed)
    for each in boxes:
        measures: dict[Reason, object] = {
            AsAnswer.LABELLED: labels[each],
            AsAnswer.ASKED: each in asked,
            AsAnswer.MIXED: EMPTY in held and len(held) > 1,
            AsAnswer.MARKED: each.holds in _MARKS,
            AsAnswer.CHOICE: each in choices,
            AsAnswer.ON_FORM: on_form and each.form,
            AsAnswer.ALONE: not (labels[each] or each in asked),
            AsAnswer.LIKE_BULLET: each.form == ROUND or each.holds == DOT,
            AsAnswer.ALL_SOLID: each.holds == SOLID and EMPTY not in held,
            AsAnswer.ONLY_CROSSES: not each.form and TICK not in held,
            AsAnswer.LEANS: leans,
            AsAnswer.IN_SENTENCE: each.form and len(labels[each]) > 1 and goes_on(around[each].right),
            AsAnswer.STRAY: each.form and 2 * len(placed) <= len(group),
            AsAnswer.SWATCH: each in swatches and each.holds in (EMPTY, SOLID),
        }
        if lines.noted(each.box, weigh(measures)):
            # With no empty box among them, ticks and crosses say yes and no.
            are_signs = EMPTY not in held and (held.issuperset(_MARKS) or (each.form == ROUND and not on_form))
            is_sign = each.holds in _MARKS and (are_signs or not each.form)
            yield each, each.holds if is_sign else UNTICKED if each.holds == EMPTY else TICKED


def _has_solid(a: _CheckBox, b: _CheckBox) -> bool:
    return SOLID in (a.holds, b.holds)


def _is_choice(a: _CheckBox, b: _CheckBox) -> bool:
    return EMPTY in (a.holds, b.holds) and not _has_solid(a, b)


def _is_asked(box: _CheckBox, is_aligned: bool, around: Beside, lines: OpenLines) -> bool:
    """Has it text in its row, and others in line with it? A tick needs only a box or a cell."""
    (x0, top, x1, bottom), left = box.box, around.left
    if not box.form and _label(box.box, lines.beside((x0, top, x1, bottom + box.side / 2)), lines):
        return False  # an icon that floats over the middle of its words
    is_held = box.holds == TICK and (box.form == SQUARE or (left and lines.is_ruled_off(left.x1, x0, left.middle)))
    row = lines.between(top - _ROW * box.side, bottom + _ROW * box.side) if is_aligned or is_held else []
    return any(each.x1 < x0 or each.x0 > x1 for each in row)


def _in_line(group: list[_CheckBox], axis: int, em: float) -> list[tuple[_CheckBox, _CheckBox]]:
    """Neighbours in a column, or with 1 in a row."""

    def middle(each: _CheckBox) -> float:
        return (each.box[axis] + each.box[axis + 2]) / 2

    lines: list[list[_CheckBox]] = []
    for each in sorted(group, key=middle):
        if not lines or middle(each) - middle(lines[-1][0]) > _IN_LINE * em:
            lines.append([])
        lines[-1].append(each)
    return [pair for line in lines for pair in pairwise(sorted(line, key=lambda each: each.box[1 - axis]))]


def _is_legend(group: list[_CheckBox], lines: OpenLines) -> bool:
    """Swatches differ in colour, and a chart has larger shapes in these colours."""
    solid, empty = ({each.color for each in group if each.holds == holds} for holds in (SOLID, EMPTY))
    if len(solid) > 1 or len(empty) > 1:
        return True
    side, drawing = group[0].side, lines.content.drawing
    lines.budget.spend(len(drawing.fills) + len(drawing.figures))
    bars = [box for box, color in drawing.fills if color in solid and area(box) > 2 * side * side]
    near = padded(union([each.box for each in group]), _CHART_REACH * side)
    curves = [box for box in drawing.figures if min(sides(box)) > _CHART * side and overlaps(box, near)]
    return any(all(is_amount(each.text) for each in lines.within(box)) for box in bars + curves)


def _nearest(box: Box, lines: OpenLines) -> Phrase | None:
    """The text that a box takes its size from: in its line if there is any."""
    for reach in (0.0, _ROW * (box[3] - box[1])):
        row = lines.between(box[1] - reach, box[3] + reach)
        if near := [each for each in row if each.x0 < box[0] - each.size or each.x1 > box[2] + each.size]:
            return min(near, key=lambda each: distance(each.box, box))
    return None


def _around(box: Box, lines: OpenLines) -> Beside:
    """A box may be centred on a label of several lines. It goes with the first."""
    around, (_, top, x1, bottom) = lines.beside(box), box
    right, side, middle = around.right, bottom - top, (top + bottom) / 2
    is_abreast = right is not None and right.x0 - x1 < _TO_LABEL * right.size
    if is_abreast and not goes_on(right):
        return around
    near = lines.between(top - _FARTHEST * side, bottom + _FARTHEST * side)
    near = [each for each in near if 0 < each.x0 - x1 < 2 * side]
    for at in reversed(range(len(near))):
        first, below = near[at], near[at + 1 :]
        wrapped = [each for each in below[:1] if not is_abreast and each.y - first.y < WRAP_PITCH * first.size]
        rest = list(takewhile(goes_on, below)) or wrapped
        is_flush = all(abs(each.x0 - first.x0) < _IN_LINE * first.size for each in rest) and not goes_on(first)
        if rest and is_flush and abs((first.middle + rest[-1].middle) / 2 - middle) < side / 3:
            return around._replace(right=first)
    return around


def _label(box: Box, around: Beside, lines: OpenLines) -> list[Phrase]:
    """The words that it goes with, and those on its other side if they are as close as in a sentence."""
    found: list[tuple[float, Phrase]] = []
    left, right, rim = around.left, around.right, 2 * TOUCH * lines.em
    if left and not lines.is_ruled_off(left.x1, box[0] - rim, left.middle):
        gap = (box[0] - left.x1) / left.size
        if gap < _FROM_LABEL and left.text not in BOXES:
            found.append((2 * gap, left))
    if right and not lines.is_ruled_off(box[2] + rim, right.x0, right.middle):
        gap = (right.x0 - box[2]) / right.size
        if gap < (_FROM_LABEL if left and left.text in BOXES else _TO_LABEL):
            found.append((gap, right))
    found.sort(key=lambda each: each[0])
    return [each for at, (gap, each) in enumerate(found) if not at or gap < _IN_PHRASE * (2 if each is left else 1)]


def _write(words: str, box: Box, lines: OpenLines) -> bool:
    around = _around(box, lines)
    joined = _label(box, around, lines)
    like = joined[0] if joined else _nearest(box, lines)
    if like:
        lines.put(words, box, around, joined, like)
    return like is not None


def _typed_boxes(lines: OpenLines) -> Iterator[tuple[Box, str]]:
    """Boxes that are characters stay so, unless one has a mark printed over it, or they are icons."""
    found = {}
    for run in [run for phrase in lines.every for run in phrase.runs if _BOX_GLYPH.search(run.text)]:
        for glyph in _BOX_GLYPH.finditer(run.text) if run.mark != FIELD_VALUE else ():
            x0, x1 = run.edges()[glyph.start()][0], run.edges()[glyph.end() - 1][1]
            box = x0, run.y - _GLYPH * run.size, x1, run.y + (1 - _GLYPH) * run.size / 2
            typed = "".join([each.text for each in lines.beside(box).on]).replace(glyph[0], "").strip()
            if typed and typed not in _TYPED:
                continue
            drawn = [each for contours in _drawn_in(box, lines) for each in contours]
            if glyph[0] != "◉":
                found[box] = glyph[0], bool(typed or (drawn and mark_of(drawn)))
            elif _ICON_FONT.search(run.style.font):
                found[box] = "○", True
    marked = {glyph for glyph, is_marked in found.values() if is_marked}
    marked &= {glyph for glyph, is_marked in found.values() if not is_marked or glyph != "○"}  # or they are bullets
    return ((box, TICKED if is_marked else UNTICKED) for box, (glyph, is_marked) in found.items() if glyph in marked)
