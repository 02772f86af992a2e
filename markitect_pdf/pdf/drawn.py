"""One page as it is drawn: its content and annotations interpreted, and what is hidden told from what is seen."""

from typing import NamedTuple

from ..model.content import Run
from ..model.geometry import transform
from .content import letter_spacing, spacing
from .content.interpreter import Interpreter
from .content.resources import Toolbox
from .content.tokens import batches
from .content.visibility import Visibility, visibility
from .document.annotations import Annotations, read_annotations
from .document.pages import PageObject, page_content


class Drawn(NamedTuple):
    page: PageObject
    canvas: Interpreter
    annotations: Annotations
    visible: list[Run]
    hidden: dict[Run, str]
    ocr_layer: int  # characters of a scan's own text layer among the visible runs


def draw(
    toolbox: Toolbox, page: PageObject, number: int, structure: bool, tagged: bool, most_operators: int | None = None
) -> Drawn:
    arguments = toolbox, page.entries.get("Resources"), page.matrix, page.box, tagged, most_operators
    annotations = read_annotations(toolbox.pdf, page, number, structure)
    canvas = Interpreter(*arguments)
    hidden, ocr_layer, partial_covers = _paint(canvas, page, annotations)
    if partial_covers:
        from .content.covers import CuttingInterpreter

        canvas = CuttingInterpreter(*arguments)
        canvas.cut_at(partial_covers)
        hidden, ocr_layer, _ = _paint(canvas, page, annotations)
    visible = [run for run in canvas.runs if run not in hidden] if hidden else canvas.runs
    visible = letter_spacing.join_wide(visible)
    if any(font.beyond_latin for font in canvas.fonts.values()):
        from .content.indic import restore_order

        restore_order([run for run in canvas.runs if run not in canvas.replacements])
        spacing.seat_marks(visible)
        visible = spacing.join_columns(visible)
    return Drawn(page, canvas, annotations, visible, hidden, ocr_layer)


def _paint(canvas: Interpreter, page: PageObject, annotations: Annotations) -> Visibility:
    toolbox = canvas.toolbox
    data, flaw = page_content(toolbox.pdf, page)
    if flaw:
        canvas.damage[flaw] = None
    canvas.run(batches(data, toolbox.pdf))
    for rectangle, appearance, text, size, layer in annotations.overlays:
        from .content import overlays

        off = toolbox.layers.is_off(layer)
        if not (appearance and overlays.draw_appearance(canvas, page.matrix, appearance, rectangle, off, text)):
            overlays.write_text(canvas, text, transform(rectangle, page.matrix), size, off)
    canvas.finish()
    letter_spacing.close_up(canvas.runs)
    return visibility(canvas)
