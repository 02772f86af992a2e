"""Text that shows through a paint: in the tile of its pattern (ISO 32000, 8.7.3), or in its soft mask (11.6.5)."""

import re

from ...model.content import Run
from ...model.geometry import Box, Matrix, area, multiply, transform, union
from . import paths
from .colors import PATTERN
from .interpreter import Interpreter
from .paths import FILL
from .state import OTHER_BLEND, Ink, State, Stencil

_SEEN_THROUGH = Ink(group_blend=OTHER_BLEND)  # so that its colours count as unknown
_WORD = re.compile(r"(\w)(?!\1)\w")  # without one, the glyphs are a hatching


def draw_stencils(page: Interpreter) -> None:
    """Add the text of each, once. It comes after all paints, so none of them hides it."""
    tiles: dict[Stencil, list[Box]] = {}
    masks: dict[Stencil, list[Box]] = {}
    for paint in page.paints:
        if paint.ink.tile and paint.color == PATTERN and paint.kind & FILL:
            tiles.setdefault(paint.ink.tile, []).append(paths.extent(paint))
        if paint.ink.mask:
            masks.setdefault(paint.ink.mask, []).append(paths.extent(paint))
    said = "".join([run.text for run in page.runs if not run.style.hidden]).replace(" ", "")
    for stencil, boxes in (*masks.items(), *tiles.items()):
        painted = [box for box in boxes if area(box)]
        if not painted:
            continue
        clip = union(painted)
        matrix = _fullest_tile(page, stencil, max(painted, key=area)) if stencil in tiles else stencil.matrix
        runs = _text_of(page, stencil, State(matrix, clip, _SEEN_THROUGH))
        page.toolbox.pdf.budget.spend(len(said) >> 8)
        words = "".join([run.text for run in runs]).replace(" ", "")
        if _WORD.search(words) and words not in said:  # a shadow or a glow repeats the text that it lies behind
            page.runs += runs
            said += words


def _text_of(page: Interpreter, stencil: Stencil, state: State) -> list[Run]:
    runs, paints = len(page.runs), len(page.paints)
    page.begin_apart(state)
    page.draw_form(stencil.stream)
    shown = [run for run in page.runs[runs:] if not run.style.hidden]
    del page.runs[runs:]
    page.forget_paints(paints)
    return shown


def _fullest_tile(page: Interpreter, tile: Stencil, box: Box) -> Matrix:
    """The matrix that moves the pattern's cell to its copy nearest the middle of the box."""
    pdf, entries = page.toolbox.pdf, tile.stream.entries
    own, cell = pdf.as_matrix(entries.get("Matrix")), pdf.as_box(entries.get("BBox"))
    a, b, c, d, e, f = multiply(own, tile.matrix)
    if not (cell and (scale := a * d - b * c)):
        return tile.matrix
    to_cell = multiply((1.0, 0.0, 0.0, 1.0, -e, -f), (d / scale, -b / scale, -c / scale, a / scale, 0.0, 0.0))
    box = transform(box, to_cell)
    offsets = [(box[at] + box[at + 2] - cell[at] - cell[at + 2]) / 2 for at in (0, 1)]
    steps = [pdf.as_number(entries.get(key)) for key in ("XStep", "YStep")]
    x, y = (round(offset / step, 0) * step if step else 0.0 for offset, step in zip(offsets, steps, strict=True))
    return multiply((1.0, 0.0, 0.0, 1.0, own[0] * x + own[2] * y, own[1] * x + own[3] * y), tile.matrix)
