"""Which runs a reader of the page cannot see. Text is hidden only on certain evidence: to lose it is worse.

A quick sweep finds the few runs that a paint may cover or match in colour. Only those are looked at closely.
"""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate, chain
from typing import NamedTuple

from ...model.content import WHITE, Run
from ...model.geometry import Box, intersection, overlaps
from ..fonts.font import Memo
from . import paths
from .colors import THROUGH_CLIP, UNKNOWN_COLOR, are_alike
from .hiding import COVERED, OCR_HIDING
from .interpreter import Interpreter
from .paths import CURVE, FILL, IMAGE, LONG_PATH, STROKE, Paint

_SMALLEST_COVER = 2  # points each way: anything thinner is a rule
# Most fills are the rules of tables, which are told more quickly by a side that is written as less than 2.
_THIN_BOX = re.compile(rb"\s*+\S++ \S++ (?:\S++ -?[01]?(?:\.\d*+)?|-?[01]?(?:\.\d*+)? \S++) re\s*+")
_LONGEST_DISC = 5000  # bytes: browsers write a circle as some fifty curves
_FEW_SHAPES = 100  # other than boxes and bars; more make a figure, and take long to measure
_SWEEP_WORK = 50  # comparisons for each run and paint, after which it is quicker to look at all runs


class Visibility(NamedTuple):
    hidden: dict[Run, str]  # with the reason
    ocr_layer: int  # characters that were kept as a scan's own text


def visibility(page: Interpreter) -> Visibility:
    """Runs that are hidden in part are replaced, in `page.runs`, by their stretches."""
    hidden = {run: run.style.hidden for run in page.runs if run.style.hidden} if page.has_hidden_styles() else {}
    covers: dict[Run, int] = {}
    if page.runs and not page.crowded:
        colors = page.text_colors()
        solids = _solids(page, colors)
        suspects = _suspects(page, solids) if solids else {}
        if doubtful := {color for color in colors if color == THROUGH_CLIP or are_alike(color, WHITE)}:
            suspects.update({at: True for at, run in enumerate(page.runs) if run.style.color in doubtful})
        if suspects:
            _look_closely(page, solids, suspects, hidden, covers)
    layer: set[Run] = set()
    if any(reason in OCR_HIDING for reason in hidden.values()):
        from .scans import ocr_layer

        layer.update(ocr_layer(page, hidden, covers))
    kept = {run: hidden[run] for run in page.runs if run in hidden and run not in layer} if hidden else hidden
    return Visibility(kept, sum(len(run.text) for run in layer))


def _solids(page: Interpreter, colors: set[int]) -> dict[int, Box]:
    """The paints that are thick enough to hide text, and follow some or have its colour; by their places, in order."""
    has_text_color: Memo[int, bool] = Memo(lambda color: any(are_alike(color, each) for each in colors))
    boxes: dict[int, Box] = {}
    shapes: list[int] = []
    images: list[int] = []
    width = matrix = None
    is_thick = False
    for number, paint in enumerate(page.paints):
        kind = paint.kind
        if kind & STROKE:
            if paint.stroke.width != width or paint.matrix is not matrix:
                width, matrix = paint.stroke.width, paint.matrix
                is_thick = paths.stroke_width(paint) >= paths.THICK_STROKE
            if is_thick and (paint.runs_before or has_text_color[paint.stroke.color]):
                shapes.append(number)
                continue
        if kind & FILL:
            if not (paint.runs_before or has_text_color[paint.color]):
                continue
            if CURVE in paint.path:
                if len(paint.path) <= _LONGEST_DISC and paint.path.count(b"m") == 1:
                    shapes.append(number)
            elif _THIN_BOX.fullmatch(paint.path) and abs(paint.matrix[0]) <= 1 >= abs(paint.matrix[3]) > 0:
                continue
            elif not (box := paths.rectangle(paint.path, paint.matrix)):
                shapes.append(number)
            elif box[2] - box[0] >= _SMALLEST_COVER and box[3] - box[1] >= _SMALLEST_COVER:
                boxes[number] = intersection(box, paint.clip)
        elif kind == IMAGE and paint.runs_before:
            images.append(number)
    if len(shapes) > _FEW_SHAPES:
        shapes = [number for number in shapes if _is_boxes_or_bar(page.paints[number])]
    boxes.update({at: paths.extent(page.paints[at]) for at in shapes + images if len(page.paints[at].path) < LONG_PATH})
    return dict(sorted(boxes.items()))


def _is_boxes_or_bar(paint: Paint) -> bool:
    return CURVE not in paint.path and paint.path.count(b"l") <= 1


def _suspects(page: Interpreter, solids: dict[int, Box]) -> dict[int, bool]:
    """The places of the runs that a solid may hide, each with whether that may be by its colour."""
    runs = page.runs
    heights = [run.y for run in runs]
    order = sorted(range(len(runs)), key=heights.__getitem__)
    heights.sort()
    turned = {}  # their heights are in other frames
    if any(style.angle for style in page.fonts):
        turned = {at: run.box() for at, run in enumerate(runs) if run.style.angle}
    suspects: dict[int, bool] = {}
    work = _SWEEP_WORK * (len(runs) + len(page.paints))
    for number, box in solids.items():
        paint = page.paints[number]
        near = order[bisect_left(heights, box[1]) : bisect_right(heights, box[3] + _SMALLEST_COVER)]
        work -= len(near) + len(turned)
        if turned:
            near += [at for at, place in turned.items() if overlaps(place, box)]
        if work < 0:
            return dict.fromkeys(range(len(runs)), True)
        fill = paint.color if paint.kind & FILL else UNKNOWN_COLOR
        stroke = paint.stroke.color if paint.kind & STROKE else fill
        color = UNKNOWN_COLOR
        is_alike = False
        for at in near:
            run = runs[at]
            if at >= paint.runs_before:
                if run.style.color != color:
                    color = run.style.color
                    is_alike = are_alike(color, fill) or are_alike(color, stroke)
                if not is_alike:
                    continue
            if overlaps(turned[at], box) if at in turned else box[0] < run.x1 and run.x0 < box[2]:
                suspects[at] = at >= paint.runs_before or suspects.get(at, False)
    return suspects


def _look_closely(
    page: Interpreter, solids: dict[int, Box], suspects: dict[int, bool], hidden: dict[Run, str], covers: dict[Run, int]
) -> None:
    """Add to `hidden`, and note in `covers` which paint covers a run."""
    from .scene import Scene
    from .unseen import stretches

    if images := [number for number in solids if number in page.images]:
        from .scans import patches

        scans = set(images).difference(patches(page, images))
        solids = {number: box for number, box in solids.items() if number not in scans}
    scene = Scene(page, solids)
    cut: dict[Run, list[Run]] = {}
    for at, may_blend in suspects.items():
        run = page.runs[at]
        if run.style.hidden and run.style.hidden not in OCR_HIDING:
            continue
        may_blend = may_blend and not run.style.hidden and run not in page.two_colored
        sight, font = scene.look(at, may_blend), page.fonts.get(run.style)
        parts = stretches(run, sight, can_cut=font is not None and font.measured and not font.vertical)
        if len(parts) > 1:
            cut[run] = [part for part, _ in parts]
            hidden.pop(run, None)
        for part, reason in parts:
            if run.style.hidden or reason:
                hidden[part] = run.style.hidden or reason
            if reason == COVERED:
                covers[part] = sight.cover
    if cut:
        _put_in(page, cut)


def _put_in(page: Interpreter, cut: dict[Run, list[Run]]) -> None:
    parts = [cut.get(run) or [run] for run in page.runs]
    places = list(accumulate(map(len, parts), initial=0))
    page.runs[:] = chain.from_iterable(parts)
    page.paints[:] = [paint._replace(runs_before=places[min(paint.runs_before, len(parts))]) for paint in page.paints]
