"""Which runs a reader of the page cannot see. Text is hidden only on certain evidence: to lose it is worse."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from ...model.content import WHITE, Run
from ...model.geometry import Box, area, contains, intersection, overlaps
from . import paths
from .interpreter import Interpreter
from .paths import CURVE, FILL, IMAGE, Paint
from .pen import INVISIBLE, TRANSPARENT
from .state import PATTERN

COVERED, UNSEEN_COLOR = "under an opaque box", "same colour as its background"
_OCR_LAYER = (INVISIBLE, TRANSPARENT, COVERED, UNSEEN_COLOR)  # the ways in which scanners hide their text
_MOST_COMPARISONS = 2_000_000
_SMALLEST_COVER = 2  # points each way: anything thinner is a rule
_SMALLEST_SCAN = 0.1  # of a page that has visible text: less is a logo or a photograph
_FEWEST_OUTLINES = 10  # shapes that make a page without text a drawing of text


class Visibility(NamedTuple):
    hidden: dict[Run, str]  # with the reason
    ocr_layer: int  # characters that were kept as a scan's own text
    partial_covers: list[Box]  # opaque boxes over part of a run


def _ink(run: Run) -> Box:
    """The part of a run's box that its letters certainly fill."""
    x0, y0, x1, y1 = run.box()
    inset = 0 if run.style.angle else 0.1 * run.size
    return x0, y0 + inset, x1, y1 - inset


def visibility(page: Interpreter) -> Visibility:
    runs = page.runs
    hidden = {run: run.style.hidden for run in runs if run.style.hidden} if page.has_hidden_styles() else {}
    covered: dict[Run, int] = {}
    partial: dict[Box, None] = {}
    if runs and not page.crowded:
        colors = page.text_colors()
        suspects = [at for at, run in enumerate(runs) if run.style.color == WHITE] if WHITE in colors else []
        suspects += _sweep_boxes(page, colors - {WHITE}, covered, partial)
        hidden = dict.fromkeys(covered, COVERED) | hidden
        if suspects and len(suspects) * len(page.paints) < _MOST_COMPARISONS:
            extents = list(map(paths.extent, page.paints))
            for at in suspects:
                page.toolbox.pdf.budget.spend(len(extents) >> 3)
                if _blends_in(runs[at], at, page.paints, extents):
                    hidden.setdefault(runs[at], UNSEEN_COLOR)
    if not hidden:
        return Visibility(hidden, 0, list(partial))
    layer = set(_ocr_layer(page, hidden, covered))
    kept = {run: hidden[run] for run in runs if run in hidden and run not in layer}
    return Visibility(kept, sum(len(run.text) for run in layer), list(partial))


def _sweep_boxes(page: Interpreter, colors: set[int], covered: dict[Run, int], partial: dict[Box, None]) -> list[int]:
    """Find the last opaque rectangle over each run. Returns the runs that stand on one of their own colour."""
    runs = page.runs
    suspects: dict[int, None] = {}
    order: list[int] = []
    levels: list[float] = []
    work = 0
    for number, (kind, path, matrix, clip, color, ink, _, drawn) in enumerate(page.paints):
        if not kind & FILL or len(path) > 200 or CURVE in path or color == PATTERN or not (drawn or color in colors):
            continue
        box = paths.rectangle(path, matrix)
        if not box or box[3] - box[1] < _SMALLEST_COVER or box[2] - box[0] < _SMALLEST_COVER or not ink.is_opaque():
            continue
        if not order:
            heights = [run.box()[3] if run.style.angle else run.y for run in runs]
            order = sorted(range(len(runs)), key=heights.__getitem__)
            levels = sorted(heights)
        box = intersection(box, clip)
        near = order[bisect_left(levels, box[1]) : bisect_right(levels, box[3])]
        work += len(near)
        if work > _MOST_COMPARISONS:
            break
        if len(near) > 100:
            page.toolbox.pdf.budget.spend(len(near) >> 3)
        for at in near:
            run = runs[at]
            if at >= drawn:
                if run.style.color == color >= 0 and color != WHITE and contains(box, _ink(run)):
                    suspects[at] = None
            elif run.style.angle or (box[0] < run.x1 and run.x0 < box[2]):
                letters, slack = _ink(run), 0.05 * run.size
                if contains(box, letters, slack):
                    covered[run] = number
                elif not run.style.angle and _hides_letters(box, letters, slack, run.size):
                    partial[box] = None
    return list(suspects)


def _hides_letters(box: Box, letters: Box, slack: float, size: float) -> bool:
    width = min(box[2], letters[2]) - max(box[0], letters[0])
    return width > size and box[1] - slack <= letters[1] and letters[3] <= box[3] + slack


def _blends_in(run: Run, at: int, paints: list[Paint], extents: list[Box]) -> bool:
    """Is all that lies under the run, down to the paper or an opaque box, of the run's own colour?"""
    box, own = _ink(run), run.style.color
    for paint, extent in zip(reversed(paints), reversed(extents), strict=True):
        if overlaps(extent, box):
            kind, path, matrix, _, color, ink, _, drawn = paint
            if drawn > at:
                if ink.blended or ink.group_alpha < 1:  # blending can tell white ink from bare paper
                    return False
            elif kind != FILL or color != own or ink.blended:
                return False
            elif ink.is_opaque() and paths.rectangle(path, matrix) and contains(extent, box):
                return True
    return own == WHITE


def _ocr_layer(page: Interpreter, hidden: dict[Run, str], covered: dict[Run, int]) -> list[Run]:
    """Hidden text is a scan's own if it lies where a picture shows, and outweighs the visible text there."""
    unseen = [run for run, reason in hidden.items() if reason in _OCR_LAYER]
    if not unseen:
        return []
    visible = [run for run in page.runs if run not in hidden]
    pictures = [(number, paint.clip) for number, paint in enumerate(page.paints) if paint.kind == IMAGE]
    if len(pictures) * len(page.runs) > _MOST_COMPARISONS:
        pictures = [(pictures[-1][0], page.page)]
    elif not visible and not pictures and outlined_glyphs(page) >= _FEWEST_OUTLINES:
        pictures = [(len(page.paints), page.page)]
    painted = 0.0
    for _, box in pictures:
        painted += area(box)
    if not pictures or (visible and painted < _SMALLEST_SCAN * area(page.page)):
        return []

    def on_pictures(runs: list[Run]) -> list[Run]:
        page.toolbox.pdf.budget.spend(len(runs) * len(pictures) >> 3)
        boxes = ((run, _ink(run), covered.get(run, -1)) for run in runs)
        return [run for run, box, cover in boxes if any(at > cover and overlaps(each, box) for at, each in pictures)]

    layer = on_pictures(unseen)
    if sum(len(run.text) for run in layer) <= sum(len(run.text) for run in on_pictures(visible)):
        return []
    if visible or 2 * len(layer) < len(unseen):
        return layer
    # Compressors keep only patches of a scan as images, and draw the rest as shapes.
    return list(dict.fromkeys(layer + [run for run in unseen if hidden[run] == INVISIBLE and run not in covered]))


def outlined_glyphs(page: Interpreter) -> int:
    """About how many letters the page could be drawing as filled outlines."""
    shapes = (
        paint.path for paint in page.paints if paint.kind & FILL and (CURVE in paint.path or paint.path.count(b"l") > 5)
    )
    return sum(path.count(b"m") for path in shapes) + page.curves // 10
