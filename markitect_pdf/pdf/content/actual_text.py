"""Runs for ActualText (ISO 32000-2, 14.9.4), which stands in for glyphs or for a picture."""

from collections.abc import Sequence
from typing import NamedTuple

from ...model.content import DESCENT, Measured, Run, Style
from ...model.edges import Glyph
from ...model.geometry import Box, page_unit, union
from ..fonts.icons import answers_of
from . import paths
from .colors import UNKNOWN_COLOR

_SAME_LINE = 0.6  # em between baselines
_BESIDE = 1.0  # em between a picture and the text that it is set in
_SMALLEST, _LARGEST = 1.0, 12.0  # page units: the size of a picture's text, where no line gives one


class Parts(NamedTuple):
    """The glyph source of a run that stands for others. ActualText often spells much the same as they do."""

    runs: list[Run]

    def glyphs(self, run: Run) -> list[Glyph]:
        found: list[Glyph] = []
        for each in self.runs:
            if len(letter := each.text.strip(" ")) == 1:  # the usual case, which needs no shaping
                found.append((letter, each.x0, each.x1))
            else:
                found += Measured(each.text, each.edges()).glyphs(each)
        return found


def in_one_line(run: Run, other: Run) -> bool:
    return abs(other.y - run.y) < _SAME_LINE * run.size


def for_runs(text: str, replaced: list[Run]) -> Run:
    """It takes the place of their first line. A mark has no width, and may stand off its letter in any direction."""
    letters = [run for run in replaced if run.x1 > run.x0] or replaced
    first = next((run for run in letters if not run.style.hidden), letters[0])
    line = [each for each in letters if in_one_line(first, each)]
    x0, x1 = min(each.x0 for each in line), max(each.x1 for each in line)
    if text >= "\ue000" or first.style.font.startswith("Material"):  # an icon, or the name that its ligature spells
        text = answers_of(first.style.font).get(text, text)
    run = Run(text, x0, x1, first.y, first.size, first.style, first.mark)
    run.source = Parts(line)
    return run


def for_picture(text: str, paints: Sequence[paths.Paint], mark: int, page: Box) -> tuple[Run, Box]:
    x0, y0, x1, y1 = box = union([paths.extent(paint, 0.0) for paint in paints])
    size = min(max(y1 - y0, _SMALLEST * page_unit(page)), _LARGEST * page_unit(page))
    return Run(text, x0, max(x0, x1), y1 - DESCENT * size, size, Style(color=UNKNOWN_COLOR), mark), box


def set_in_line(run: Run, picture: Box, before: Sequence[Run], after: Sequence[Run]) -> None:
    """Give a picture's text the baseline of the run drawn just after it or before it, if that stands beside it."""
    for other in (*after, *before):
        gap = max(other.x0 - run.x1, run.x0 - other.x1)
        is_abreast = picture[1] < other.y < picture[3] + _SAME_LINE * other.size and not other.style.angle
        if is_abreast and abs(gap) < _BESIDE * other.size:
            run.y, run.size = other.y, other.size
            if len(run.text) == 1 and run.text.isupper() and other in after and other.text[0].islower():
                run.x1 = max(run.x1, other.x0)  # an ornamental initial: the margin around it is no space
            return
