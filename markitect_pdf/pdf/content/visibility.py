"""Which runs a reader of the page cannot see. Text is hidden only on certain evidence: to lose it is worse.

A quick sweep finds the few runs that a paint may cover or match in colour. Only those are looked at closely.
"""

import re
from functools import cached_property
from itertools import accumulate, chain
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from ...model.content import WHITE, Run
from ...model.geometry import Box, overlaps, padded, transform
from ..fonts.font import Memo
from . import paths
from .colors import THROUGH_CLIP, UNKNOWN_COLOR, are_alike
from .hiding import CLIPPED, COVERED, OCR_HIDING
from .interpreter import Interpreter
from .paths import CURVE, FILL, FLOOD, SMALLEST_COVER, STROKE, Paint

if TYPE_CHECKING:
    from .box_index import RunIndex
    from .scene import Scene

# Most fills are the rules of tables, which are told more quickly by a side that is written as less than 2.
_THIN_BOX = re.compile(rb"\s*+\S++ \S++ (?:\S++ -?[01]?(?:\.\d*+)?|-?[01]?(?:\.\d*+)? \S++) re\s*+")
_ONE_BOX = 50  # bytes
_MANY_PAINTS = 1000  # make a plot, or a page of outlined letters
_GROUP = 32  # paints in a row that are measured as one
_MOST_BLOTS = 8  # curved shapes in one path; more are outlined letters, which are no background
_SWEEP_WORK = 50  # comparisons for each run and paint, after which it is quicker to look at all runs


class Visibility(NamedTuple):
    hidden: dict[Run, str]  # with the reason
    ocr_layer: int  # characters that were kept as a scan's own text


def visibility(page: Interpreter) -> Visibility:
    """Runs that are hidden in part are replaced, in `page.runs`, by their stretches."""
    hidden = {run: run.style.hidden for run in page.runs if run.style.hidden} if page.has_hidden_styles() else {}
    covers: dict[Run, int] = {}
    if page.runs:
        colors, clips = page.text_colors(), page.clip_paths()
        paints, text = page.paints, _Text(page)
        if page.images:
            from .scans import with_images_as_fills

            paints = with_images_as_fills(page, text.index)
        solids = _solids(paints, colors, text)
        suspects = _suspects(page.runs, text.index, paints, solids) if solids else {}
        if doubtful := {color for color in colors if color == THROUGH_CLIP or are_alike(color, WHITE)}:
            suspects.update({at: True for at, run in enumerate(page.runs) if run.style.color in doubtful})
        if clips:
            suspects = {at: False for at, run in enumerate(page.runs) if run.style in clips} | suspects
        if suspects:
            from .scene import Scene

            _look_closely(page, Scene(page, paints, solids), suspects, hidden, covers)
    layer: set[Run] = set()
    if any(reason in OCR_HIDING for reason in hidden.values()):
        from .scans import ocr_layer

        layer.update(ocr_layer(page, hidden, covers))
    kept = {run: hidden[run] for run in page.runs if run in hidden and run not in layer} if hidden else hidden
    return Visibility(kept, sum(len(run.text) for run in layer))


def _solids(paints: list[Paint], colors: set[int], text: "_Text") -> dict[int, Box]:
    """The paints that are thick enough to hide text, and follow some or have its colour; by their places, in order."""
    has_text_color: Memo[int, bool] = Memo(lambda color: any(are_alike(color, each) for each in colors))
    # A plot's many shapes take long to measure one by one, and seldom have text in their clip or among them.
    first_within: Memo[Box, float] = Memo(text.first_within)
    first_among: Memo[int, float] = Memo(lambda group: text.first_among(paints[group * _GROUP : (group + 1) * _GROUP]))
    boxes: dict[int, Box] = {}
    width = scale = None
    is_thick = False
    for number, paint in enumerate(paints):
        kind, path, matrix, clip, color, _, stroke, runs_before = paint
        if kind & STROKE:
            if stroke.width != width or matrix is not scale:
                width, scale = stroke.width, matrix
                is_thick = paths.stroke_width(paint) >= paths.THICK_STROKE
            if is_thick and (runs_before or has_text_color[stroke.color]):
                boxes[number] = paths.extent(paint)
                continue
        if kind & (FILL | FLOOD) and (runs_before or has_text_color[color]):
            if _THIN_BOX.fullmatch(path) and -1 <= matrix[0] <= 1 and 0 < abs(matrix[3]) <= 1:
                continue
            if len(path) > _ONE_BOX:
                end = inf if has_text_color[color] else runs_before
                if first_within[clip] >= end or first_among[number // _GROUP] >= end:
                    continue
                reach = len(paints) > _MANY_PAINTS and paths.reach_from_origin(path)
                if reach and text.first_near(transform((-reach, -reach, reach, reach), matrix)) >= end:
                    continue
            box = paths.extent(paint)
            if box[2] - box[0] >= SMALLEST_COVER and box[3] - box[1] >= SMALLEST_COVER:
                boxes[number] = box
    return boxes


class _Text:
    """Where a page's runs are. The first of some is given by its place: `inf` for none, and 0 if in doubt."""

    def __init__(self, page: Interpreter) -> None:
        self._page = page

    @cached_property
    def index(self) -> "RunIndex":
        from .box_index import RunIndex

        page, runs, turned = self._page, self._page.runs, {}
        if page.has_slopes():
            from .grid import Grid, baseline

            turned = {at: Grid(run).box for at, run in enumerate(runs) if run.style.angle or baseline(run)[1]}
        elif any(style.angle for style in page.fonts):
            turned = {at: run.box() for at, run in enumerate(runs) if run.style.angle}
        return RunIndex(runs, turned, _SWEEP_WORK * (len(runs) + len(page.paints)))

    @cached_property
    def _tallest(self) -> float:
        return max([run.size for run in self._page.runs])

    def first_within(self, box: Box) -> float:
        return 0 if (near := self.index.under(box)) is None else min([inf, *near])

    def first_near(self, box: Box | None) -> float:
        """That a path within the box may touch, with its fill or a thin outline."""
        if box is None or (near := self.index.under(padded(box, self._tallest + paths.THICK_STROKE))) is None:
            return 0
        if not near:
            return inf
        box, runs = padded(box, paths.THICK_STROKE), self._page.runs
        return min([inf, *[at for at in near if overlaps(runs[at].box(), box)]])

    def first_among(self, paints: list[Paint]) -> float:
        matrix = paints[0].matrix
        if len(paints) < _GROUP or any(paint.matrix is not matrix for paint in paints):
            return 0
        return self.first_near(paths.bounds(b" ".join([paint.path for paint in paints]), matrix))


def _suspects(runs: list[Run], index: "RunIndex", paints: list[Paint], solids: dict[int, Box]) -> dict[int, bool]:
    """The places of the runs that a solid may hide, each with whether that may be by its colour."""
    suspects: dict[int, bool] = {}
    for number, box in solids.items():
        if (near := index.under(box)) is None:
            return dict.fromkeys(range(len(runs)), True)
        paint = paints[number]
        fill = paint.color if paint.kind & FILL else UNKNOWN_COLOR
        stroke = paint.stroke.color if paint.kind & STROKE else fill
        color = UNKNOWN_COLOR
        is_alike = False
        for at in near:
            if at < paint.runs_before:
                suspects.setdefault(at, False)
                continue
            if runs[at].style.color != color:
                color = runs[at].style.color
                is_alike = (are_alike(color, fill) or are_alike(color, stroke)) and not _is_lettering(paint)
            if is_alike:
                suspects[at] = True
    return suspects


def _is_lettering(paint: Paint) -> bool:
    return CURVE in paint.path and paint.path.count(b"m") > _MOST_BLOTS


def _look_closely(
    page: Interpreter, scene: "Scene", suspects: dict[int, bool], hidden: dict[Run, str], covers: dict[Run, int]
) -> None:
    """Add to `hidden`, and note in `covers` which paint covers a run."""
    from .unseen import stretches

    clips = page.clip_paths()
    cut: dict[Run, list[Run]] = {}
    for at, may_blend in suspects.items():
        run = page.runs[at]
        if run.style.hidden and run.style.hidden not in OCR_HIDING:
            continue
        may_blend = (
            may_blend and at < page.runs_with_backgrounds and not run.style.hidden and run not in page.two_colored
        )
        sight, font = scene.look(at, may_blend, clips.get(run.style)), page.fonts.get(run.style)
        parts = stretches(run, sight, can_cut=font is not None and font.measured and not font.vertical)
        if len(parts) > 1:
            cut[run] = [part for part, _ in parts]
            hidden.pop(run, None)
        for part, reason in parts:
            if run.style.hidden or reason:
                hidden[part] = reason if reason == CLIPPED else run.style.hidden or reason
            if reason == COVERED:
                covers[part] = sight.cover
    if cut:
        _put_in(page, cut)


def _put_in(page: Interpreter, cut: dict[Run, list[Run]]) -> None:
    parts = [cut.get(run) or [run] for run in page.runs]
    places = list(accumulate(map(len, parts), initial=0))
    page.runs[:] = chain.from_iterable(parts)
    page.paints[:] = [paint._replace(runs_before=places[min(paint.runs_before, len(parts))]) for paint in page.paints]
