"""Any backend's document, with some or all of its pages read by OCR."""

from collections.abc import Collection, Iterable
from functools import cached_property
from xml.etree.ElementTree import ParseError

from ...model.backend import BackendDocument, EmbeddedFile, Notice, Page
from ...model.limits import Budget
from ...model.options import Ocr, Options
from ...model.result import Metadata
from . import tesseract
from .hocr import Recognised
from .rendering import Renderer, RenderError

_DOUBTFUL = 0.7  # Tesseract gives clean print over 0.9
_OF_NATIVE_TEXT = ("unmapped_glyphs", "guessed_text", "annotations_not_read", "hidden_text_in_body")


def _length(page: Page) -> int:
    texts = [line.text for block in page.blocks for line in block.lines]
    texts += [line.text for block in page.blocks for cell in block.cells for line in cell.lines]
    texts += [run.text for run in page.content.runs] if page.content else []
    return len("".join("".join(texts).split()))


def _noting(page: Page, kind: str, detail: str) -> Page:
    return page._replace(notices=[*page.notices, Notice(kind, detail)])


class OcrDocument:
    def __init__(
        self, native: BackendDocument, data: bytes, ocr: Ocr, options: Options, budget: Budget, lost: Collection[str]
    ) -> None:
        """`lost` are the verdicts that say that a page needs OCR."""
        tesseract.require(ocr.language, budget)
        self._native = native
        self._ocr = ocr
        self._budget = budget
        self._lost = lost
        self._renderer = Renderer(data, options.password)
        self._sent = 0

    @cached_property
    def _metadata(self) -> Metadata:
        return self._native.metadata()

    def metadata(self) -> Metadata:
        return self._metadata

    def unlock(self) -> None:
        self._native.unlock()

    def files(self, page: int | None) -> Iterable[EmbeddedFile]:
        return self._native.files(page)

    def notices(self) -> Iterable[Notice]:
        return self._native.notices()

    def close(self) -> None:
        self._renderer.close()
        self._native.close()

    def preview(self, number: int, whole: bool) -> Page | None:
        """`max_pages` is spent only on pages that were asked for."""
        if self._ocr.max_pages is None:
            return self.page(number)
        page = self._native.page(number)
        return None if self._may_gain(page) else page

    def _is_wanted(self, page: Page) -> bool:
        return self._ocr.mode == "always" or page.verdict in self._lost

    def _may_gain(self, page: Page) -> bool:
        return self._is_wanted(page) or _length(page) < self._ocr.min_text_length

    def page(self, number: int) -> Page:
        page, ocr = self._native.page(number), self._ocr
        if not self._may_gain(page):
            return page
        if self._sent == ocr.max_pages:
            return _noting(page, "ocr_skipped", f"ocr.max_pages is {ocr.max_pages}")
        self._sent += 1
        try:
            picture = self._renderer.render(number, self._metadata.pages or 0, ocr.scale, ocr.max_pixels)
            # PDFium ignores UserUnit, so the backend's size is the true one.
            width, height = page.width or picture.width, page.height or picture.height
            scale = picture.scale * picture.width / width
            found = Recognised(tesseract.recognise(picture.pgm, picture.scale, ocr, self._budget), scale)
        except (RenderError, tesseract.TesseractError) as problem:
            return _noting(page, "ocr_failed", str(problem))
        except ParseError:
            return _noting(page, "ocr_failed", "Tesseract's output is not hOCR")
        if not found.length and page.verdict in self._lost:
            return _noting(page, "ocr_found_no_text", "")
        if found.length <= (0 if self._is_wanted(page) else _length(page)):
            return page  # a short page that OCR adds nothing to keeps its exact text
        notices = [notice for notice in page.notices if notice.kind not in _OF_NATIVE_TEXT]
        if picture.scale < ocr.scale:
            notices.append(Notice("ocr_scale_reduced", f"ocr.max_pixels is {ocr.max_pixels}"))
        if found.confidence < _DOUBTFUL:
            notices.append(Notice("ocr_doubtful", f"Tesseract's confidence is below {_DOUBTFUL}"))
        return page._replace(
            blocks=(),
            content=found.content(width, height),
            verdict="ocr",
            reason=f"read by Tesseract ({ocr.language}) at {72 * scale:.0f} dpi",
            confidence=found.confidence,
            width=width,
            height=height,
            notices=notices,
        )
