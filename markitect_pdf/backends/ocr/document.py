"""Any backend's document, with what its text lacks read by OCR."""

import pickle
import zlib
from collections.abc import Iterable
from functools import cached_property
from io import BytesIO
from typing import NamedTuple

from PIL.PpmImagePlugin import PpmImageFile

from ...model.backend import BackendDocument, EmbeddedFile, Notice, Page
from ...model.content import PageContent
from ...model.errors import PdfError
from ...model.geometry import Box, area, intersection, padded
from ...model.limits import Budget
from ...model.options import Ocr, Options
from ...model.result import Metadata
from ...quality.summary import NEEDS_OCR
from . import tesseract
from .outcome import Reading, characters_of, noting, outcome
from .painter import Painter
from .pasted import pictures_of
from .recognition import Recogniser
from .rendering import Picture, RenderError
from .suspects import Suspects, suspects_of

_AROUND_TEXT = 0.15  # em beyond a run's box, for accents and tails


class _Task(NamedTuple):
    suspects: Suspects
    pictures: list[Box] | None  # None if the whole page is read


class OcrDocument:
    def __init__(self, native: BackendDocument, painter: Painter, ocr: Ocr, options: Options, budget: Budget) -> None:
        tesseract.require(ocr.language, budget)
        self._native = native
        self._painter = painter
        self._ocr = ocr
        self._options = options
        self._budget = budget
        self._readings: dict[int, bytes] = {}  # packed to a few kB each, so that no page is recognised twice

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
        self._readings.clear()
        self._painter.close()
        self._native.close()

    def preview(self, number: int, whole: bool) -> Page | None:
        preview = getattr(self._native, "preview", None)
        page: Page | None = preview(number, whole) if preview else self._native.page(number)
        return page if page is None or (page.heavy and not whole) else self._with_ocr(number, page)

    def page(self, number: int) -> Page:
        return self._with_ocr(number, self._native.page(number))

    def _task(self, page: Page) -> _Task | None:
        content = page.content or PageContent(page.width, page.height, [])
        sound = Suspects(content.runs, [], [])
        if self._ocr.mode == "always":
            return _Task(sound, None)
        if page.verdict == "garbled" and page.content:
            return _Task(suspects_of(content.runs), pictures_of(content))
        if page.verdict in NEEDS_OCR or characters_of(page) < self._ocr.min_text_length:
            return _Task(sound, None)
        pictures = [] if page.verdict == "ocr_layer" else pictures_of(content)
        return _Task(sound, pictures) if pictures else None

    @cached_property
    def _allowed(self) -> set[int]:
        """The pages that `max_pages` is spent on: of those selected, first the ones that need OCR, then the others."""
        needy: list[int] = []
        others: list[int] = []
        for number in self._options.select_pages(self._metadata.pages or 0):
            if len(needy) == self._ocr.max_pages:
                break
            if self._task(page := self._native.page(number)):
                (needy if self._ocr.mode == "always" or page.verdict in NEEDS_OCR else others).append(number)
        return set([*needy, *others][: self._ocr.max_pages])

    def _with_ocr(self, number: int, page: Page) -> Page:
        if (task := self._task(page)) is None:
            return page
        if self._ocr.max_pages and number not in self._allowed:
            return noting(page, "ocr_skipped", f"ocr.max_pages is {self._ocr.max_pages}")
        for run in page.content.runs if page.content else ():
            run.edges()  # which lets go of its font, so that the page can be sent to another process
        try:
            return self._recognised(number, page, task)
        except (PdfError, MemoryError):
            raise
        except Exception as problem:  # a fault here must not cost the page its own text
            return noting(page, "ocr_failed", f"a fault in the extractor ({type(problem).__name__}); please report it")

    def _recognised(self, number: int, page: Page, task: _Task) -> Page:
        if number not in self._readings:
            self._readings[number] = zlib.compress(pickle.dumps(self._read(number, page, task)))
        reading: Reading | Notice = pickle.loads(zlib.decompress(self._readings[number]))
        if isinstance(reading, Notice):
            return noting(page, *reading)
        return outcome(page, reading, task.suspects, task.pictures, self._ocr)

    def _read(self, number: int, page: Page, task: _Task) -> Reading | Notice:
        ocr = self._ocr
        try:
            picture: Picture = self._painter.call("render", number, self._metadata.pages, ocr.scale, ocr.max_pixels)
            # PDFium ignores UserUnit, so the backend's size is the true one.
            width, height = page.width or picture.width, page.height or picture.height
            scale, whole = picture.scale * picture.width / width, (0.0, 0.0, width, height)
            runs = [run for font in (*task.suspects.garbled, *task.suspects.unproven) for run in font]
            places = [intersection(padded(run.box(), _AROUND_TEXT * run.size), whole) for run in runs]
            areas = [*(task.pictures or ()), *filter(area, places)] or [whole]
            recogniser = Recogniser(PpmImageFile(BytesIO(picture.pgm)), scale, ocr, self._budget)
            found = recogniser.read(areas, may_be_skewed=len(areas) == 1 and not runs)
        except (RenderError, tesseract.TesseractError) as problem:
            return Notice("ocr_failed", str(problem))
        return Reading(found, width, height, scale, reduced=picture.scale < ocr.scale)
