"""One page as it is drawn: its content and annotations interpreted, and what is hidden told from what is seen."""

import re
from typing import NamedTuple

from ..model.characters import has_right_to_left
from ..model.content import Run
from ..model.geometry import Box
from ..model.patterns import lazy
from .content import letter_spacing
from .content.interpreter import Interpreter
from .content.paths import Paint
from .content.resources import Toolbox
from .content.tokens import batches
from .content.visibility import visibility
from .document.annotations import Annotations, read_annotations
from .document.pages import PageObject, page_content
from .syntax.objects import Stream

_UNREADABLE = lazy("[\ue000-\uf8ff\ufffd]")
_INDIC = "[\u0900-\u0d7f]"


class Drawn(NamedTuple):
    page: PageObject
    canvas: Interpreter
    annotations: Annotations
    visible: list[Run]
    hidden: dict[Run, str]
    ocr_layer: int  # characters of a scan's own text layer among the visible runs
    graphics: list[Paint]  # without the marks that annotations put on the page

    def image_boxes(self) -> list[Box]:
        return [self.canvas.paints[number].clip for number in self.canvas.images]

    def image_ids(self) -> list[str | None]:
        """None stands for inline images."""
        images = self.canvas.images.values()
        return list(dict.fromkeys(str(image.ref) if isinstance(image, Stream) else None for image in images))


def draw(
    toolbox: Toolbox, page: PageObject, number: int, structure: bool, tagged: bool, most_operators: int | None = None
) -> Drawn:
    annotations = read_annotations(toolbox.pdf, page, number, structure)
    canvas = Interpreter(toolbox, page.entries.get("Resources"), page.matrix, page.box, tagged, most_operators)
    graphics = _paint(canvas, page, annotations)
    letter_spacing.close_up(canvas.runs)
    hidden, ocr_layer = visibility(canvas)
    visible = [run for run in canvas.runs if run not in hidden] if hidden else canvas.runs
    visible = letter_spacing.join_wide(visible)
    if any(font.beyond_latin for font in canvas.fonts.values()):
        from .content import spacing

        text = "".join([run.text for run in canvas.runs])
        if re.search(_INDIC, text):
            from .content.indic import restore_order

            restore_order([run for run in canvas.runs if run not in canvas.replacements])
        if has_right_to_left(text):
            from .content.right_to_left import as_words

            visible = as_words(visible)
        visible = spacing.join_columns(visible)
    return Drawn(page, canvas, annotations, visible, hidden, ocr_layer, graphics)


def has_unreadable_text(drawn: Drawn) -> bool:
    fonts = drawn.canvas.fonts
    return any(font.has_unknown for font in fonts.values()) and any(
        _UNREADABLE.search(run.text) for run in drawn.visible
    )


def _paint(canvas: Interpreter, page: PageObject, annotations: Annotations) -> list[Paint]:
    toolbox = canvas.toolbox
    data, flaw = page_content(toolbox.pdf, page)
    if flaw:
        canvas.damage[flaw] = None
    canvas.run(batches(data, toolbox.pdf))
    graphics = canvas.paints
    if annotations.overlays:
        from .overlays import draw_overlays

        graphics = draw_overlays(canvas, page.matrix, annotations.overlays)
    if canvas.has_stencils:
        from .content.stencils import draw_stencils

        draw_stencils(canvas)
    canvas.finish()
    return graphics
