"""A PDF or an image, opened for OCR."""

from functools import partial

from ...model.backend import BackendDocument
from ...model.limits import Budget
from ...model.options import Backend, Ocr, Options
from .document import OcrDocument
from .images import Decoder, ImageDocument
from .painter import Painter
from .rendering import Renderer


def open_with_ocr(
    data: bytes, image_kind: str | None, backend: Backend, ocr: Ocr, options: Options, budget: Budget, recognise: bool
) -> BackendDocument:
    if image_kind:
        painter = Painter(partial(Decoder, data, image_kind, budget.limits.max_pages + 1), budget)
        image = ImageDocument(painter, budget)
        return OcrDocument(image, painter, ocr, options, budget) if recognise else image
    painter = Painter(partial(Renderer, data, options.password), budget)
    return OcrDocument(backend.open(data, options, budget), painter, ocr, options, budget)
