"""Draw what an annotation shows, in its place on the page."""

from ...model.characters import UNKNOWN
from ...model.content import ASCENT, Run, Style
from ...model.geometry import Box, Matrix, overlaps, transform
from ..fonts.unicode import readable
from ..syntax.objects import Stream
from .interpreter import Interpreter
from .pen import CLIPPED, LAYER_OFF, OFF_PAGE
from .state import UNKNOWN_COLOR, Ink, State

_USUAL_SIZE, _USUAL_WIDTH, _LEADING = 10.0, 0.5, 1.2
_UNCERTAIN = Ink(odd_clip=True)


def draw_appearance(
    page: Interpreter, matrix: Matrix, stream: Stream, rectangle: Box, layer_off: bool, value: str
) -> bool:
    """Fit the appearance into its rectangle. Returns False if it has no text, or `value` tells its text better."""
    pdf = page.toolbox.pdf
    box = pdf.as_box(stream.entries.get("BBox")) or (0, 0, rectangle[2] - rectangle[0], rectangle[3] - rectangle[1])
    x0, y0, x1, y1 = transform(box, pdf.as_matrix(stream.entries.get("Matrix")))
    if x1 <= x0 or y1 <= y0:
        return False
    across, up = (rectangle[2] - rectangle[0]) / (x1 - x0), (rectangle[3] - rectangle[1]) / (y1 - y0)
    runs, paints = len(page.runs), len(page.paints)
    page.close_run()
    page.state, page.layers_off = State(matrix, page.page, Ink()), layer_off
    page.draw_form(stream, (across, 0.0, 0.0, up, rectangle[0] - across * x0, rectangle[1] - up * y0))
    page.close_run()
    shown = page.runs[runs:]
    if shown and not (value and any(run.style.hidden == CLIPPED or UNKNOWN in run.text for run in shown)):
        return True
    # Viewers redraw an empty field as they see fit, so its background is no certain cover.
    page.paints[paints:] = [paint._replace(ink=_UNCERTAIN, runs_before=runs) for paint in page.paints[paints:]]
    del page.runs[runs:]
    return False


def write_text(page: Interpreter, text: str, box: Box, size: float, layer_off: bool) -> None:
    """Set text that has no appearance, roughly as a viewer would."""
    x0, y0, x1, y1 = box
    page.toolbox.pdf.budget.spend(len(text))
    lines = text.split("\n")
    size = max(1.0, min(size or _USUAL_SIZE, (y1 - y0) / len(lines)))
    hidden = LAYER_OFF if layer_off else "" if overlaps(box, page.page) else OFF_PAGE
    style = Style(color=UNKNOWN_COLOR, hidden=hidden)
    y = (y0 + y1) / 2 + 0.3 * size if len(lines) == 1 and y1 - y0 < 3 * size else y0 + ASCENT * size
    for line in lines:
        if line := readable(line.strip()):
            page.runs.append(Run(line, x0, min(x1, x0 + _USUAL_WIDTH * size * len(line)), y, size, style))
        y += _LEADING * size
