"""Draw what an annotation shows, in its place on the page."""

from ..model.characters import UNKNOWN
from ..model.content import ASCENT, FIELD_VALUE, Run, Style
from ..model.geometry import Box, Matrix, overlaps, transform
from .content.colors import UNKNOWN_COLOR
from .content.hiding import CLIPPED, LAYER_OFF, OFF_PAGE
from .content.interpreter import Interpreter
from .content.paths import Paint
from .content.state import DARKENING, NORMAL, Ink, State
from .content.tokens import batches
from .document.annotations import Overlay
from .fonts.unicode import readable
from .syntax.objects import Stream

_USUAL_SIZE, _USUAL_WIDTH, _LEADING = 10.0, 0.5, 1.2
_UNCERTAIN = Ink(odd_clip=True)


def draw_overlays(page: Interpreter, matrix: Matrix, overlays: list[Overlay]) -> list[Paint]:
    """Returns the paints that belong to the page's layout."""
    graphics = page.paints[:]
    for overlay in overlays:
        start, layer_off = len(page.paints), page.toolbox.layers.is_off(overlay.layer)
        # Viewers differ on whether an appearance takes the annotation's alpha, and a highlight's blend mode.
        ink = Ink(odd_clip=overlay.alpha < 1, group_blend=DARKENING if overlay.kind == "Highlight" else NORMAL)
        state = State(matrix, page.page, ink)
        runs = len(page.runs)
        if overlay.content:
            page.begin_apart(state, layer_off)
            page.run(batches(overlay.content, page.toolbox.pdf))
        elif not (overlay.appearance and _draw_appearance(page, state, overlay.appearance, overlay, layer_off)):
            _write_text(page, overlay.text, transform(overlay.rectangle, matrix), overlay.size, layer_off)
        for run in page.runs[runs:] if overlay.kind == "Widget" else ():
            run.mark = FIELD_VALUE
        if not (overlay.is_mark or overlay.content):
            graphics += page.paints[start:]
    return graphics


def _draw_appearance(page: Interpreter, state: State, stream: Stream, overlay: Overlay, layer_off: bool) -> bool:
    """Fit it into its rectangle (ISO 32000, 12.5.5). Returns False if the overlay's `text` should be set instead."""
    pdf, rectangle = page.toolbox.pdf, overlay.rectangle
    box = pdf.as_box(stream.entries.get("BBox")) or (0, 0, rectangle[2] - rectangle[0], rectangle[3] - rectangle[1])
    x0, y0, x1, y1 = transform(box, pdf.as_matrix(stream.entries.get("Matrix")))
    if x1 <= x0 or y1 <= y0:
        return False
    across, up = (rectangle[2] - rectangle[0]) / (x1 - x0), (rectangle[3] - rectangle[1]) / (y1 - y0)
    runs, paints = len(page.runs), len(page.paints)
    page.begin_apart(state, layer_off)
    page.draw_form(stream, (across, 0.0, 0.0, up, rectangle[0] - across * x0, rectangle[1] - up * y0))
    shown = page.runs[runs:]
    if shown and not (overlay.text and any(run.style.hidden == CLIPPED or UNKNOWN in run.text for run in shown)):
        return True
    if shown or overlay.kind == "Widget":
        # Viewers redraw an empty field as they see fit, so its background is no certain cover.
        page.paints[paints:] = [paint._replace(ink=_UNCERTAIN, runs_before=runs) for paint in page.paints[paints:]]
    del page.runs[runs:]
    return False


def _write_text(page: Interpreter, text: str, box: Box, size: float, layer_off: bool) -> None:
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
