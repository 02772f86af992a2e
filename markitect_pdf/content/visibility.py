"""Which runs a reader of the page cannot see. Text is hidden only on certain evidence: to lose it is worse."""

from bisect import bisect_left, bisect_right

from ..model.content import Run
from ..model.geometry import Box, contains, intersection, overlaps
from ..model.limits import Budget
from . import paths
from .interpreter import Interpreter
from .paths import FILL, IMAGE, Paint
from .pen import INVISIBLE, TRANSPARENT
from .state import PATTERN, WHITE

COVERED, UNSEEN_COLOR = "under an opaque box", "same colour as its background"
_OCR_LAYER = (INVISIBLE, TRANSPARENT, COVERED, UNSEEN_COLOR)  # the ways in which scanners hide their text
_MOST_COMPARISONS = 2_000_000


def _ink(run: Run) -> Box:
    """The part of a run's box that its letters certainly fill."""
    x0, y0, x1, y1 = run.box()
    inset = 0 if run.style.angle else 0.1 * run.size
    return x0, y0 + inset, x1, y1 - inset


def hidden_runs(page: Interpreter) -> tuple[dict[Run, str], int]:
    """Each hidden run with its reason, and how many characters were kept as a scan's OCR layer."""
    runs = page.runs
    hidden = {run: run.style.hidden for run in runs if run.style.hidden} if page.has_hidden_styles() else {}
    if runs and not page.crowded:
        colors = page.text_colors()
        suspects = [at for at, run in enumerate(runs) if run.style.color == WHITE] if WHITE in colors else []
        suspects += _sweep_boxes(runs, page.paints, colors - {WHITE}, hidden, page.toolbox.pdf.budget)
        if suspects and len(suspects) * len(page.paints) < _MOST_COMPARISONS:
            extents = list(map(paths.extent, page.paints))
            for at in suspects:
                page.toolbox.pdf.budget.spend(len(extents) >> 3)
                if _blends_in(runs[at], at, page.paints, extents):
                    hidden.setdefault(runs[at], UNSEEN_COLOR)
    return hidden, _restore_ocr_layer(page, hidden) if hidden else 0


def _sweep_boxes(
    runs: list[Run], paints: list[Paint], colors: set[int], hidden: dict[Run, str], budget: Budget
) -> list[int]:
    """Hide the runs under opaque rectangles. Returns those that stand on a rectangle of their own colour."""
    suspects: dict[int, None] = {}
    order: list[int] = []
    levels: list[float] = []
    work = 0
    for kind, path, matrix, clip, color, ink, _, drawn in paints:
        if not kind & FILL or 99 in path or color == PATTERN or not (drawn or color in colors):
            continue
        box = paths.rectangle(path, matrix)
        if not box or box[3] - box[1] < 2 or box[2] - box[0] < 2 or not ink.is_opaque():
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
            budget.spend(len(near) >> 3)
        for at in near:
            run = runs[at]
            if at < drawn:
                if (run.style.angle or box[0] < run.x0 + 0.5) and contains(box, _ink(run), 0.05 * run.size):
                    hidden.setdefault(run, COVERED)
            elif run.style.color == color >= 0 and color != WHITE and contains(box, _ink(run)):
                suspects[at] = None
    return list(suspects)


def _blends_in(run: Run, at: int, paints: list[Paint], extents: list[Box]) -> bool:
    """Is all that lies under the run, down to the paper or an opaque box, of the run's own colour?"""
    box, own = _ink(run), run.style.color
    for paint, extent in zip(reversed(paints), reversed(extents), strict=True):
        if overlaps(extent, box):
            kind, path, matrix, _, color, ink, _, drawn = paint
            if drawn > at:
                if ink.blended:
                    return False
            elif kind != FILL or color != own or ink.blended:
                return False
            elif ink.is_opaque() and paths.rectangle(path, matrix) and contains(extent, box):
                return True
    return own == WHITE


def _restore_ocr_layer(page: Interpreter, hidden: dict[Run, str]) -> int:
    """Hidden text is a scan's own if it lies where a picture is, and outweighs the visible text there."""
    unseen = [run for run, reason in hidden.items() if reason in _OCR_LAYER]
    visible = [run for run in page.runs if run not in hidden]
    pictures = [paint[3] for paint in page.paints if paint[0] == IMAGE]
    if len(pictures) * len(page.runs) > _MOST_COMPARISONS or (not visible and outlined_glyphs(page) >= 10):
        pictures = [page.page]
    if not pictures or not unseen:
        return 0

    def on_pictures(runs: list[Run]) -> list[Run]:
        page.toolbox.pdf.budget.spend(len(runs) * len(pictures) >> 3)
        return [run for run in runs if (box := _ink(run)) and any(overlaps(picture, box) for picture in pictures)]

    layer = on_pictures(unseen)
    length = sum(len(run.text) for run in layer)
    if length <= sum(len(run.text) for run in on_pictures(visible)):
        return 0
    for run in layer if 2 * len(layer) < len(unseen) else [run for run in unseen if hidden[run] == INVISIBLE] + layer:
        hidden.pop(run, None)
    return length


def outlined_glyphs(page: Interpreter) -> int:
    """About how many letters the page could be drawing as filled outlines."""
    shapes = (paint[1] for paint in page.paints if paint[0] & FILL and (99 in paint[1] or paint[1].count(b"l") > 5))
    return sum(path.count(b"m") for path in shapes) + page.curves // 10
