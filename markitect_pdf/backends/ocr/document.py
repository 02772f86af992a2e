"""Any backend's document, with what its text lacks read by OCR."""

import pickle
import zlib
from collections.abc import Iterable
from functools import cached_property, partial
from io import BytesIO
from typing import NamedTuple

from PIL import Image
from PIL.PpmImagePlugin import PpmImageFile

from ...model.backend import BackendDocument, EmbeddedFile, Notice, Page
from ...model.content import PageContent
from ...model.errors import PdfError
from ...model.geometry import Box, area, intersection, padded, union
from ...model.limits import Budget
from ...model.options import Backend, Ocr, Options
from ...model.result import Metadata
from ...quality.summary import NEEDS_OCR
from .cleaning import text_size
from .embedded import pictures_of
from .engines import Engines
from .garbled import GarbledRuns, garbled_runs
from .images import Decoder, ImageDocument
from .outcome import Reading, characters_of, noting, outcome
from .processes import Child, PageError
from .recognition import Recogniser
from .rendering import Picture, Renderer

_AROUND_TEXT = 0.15  # em beyond a run's box, for accents and tails
_USUAL_SCALE = 3  # pixels to a point, at which engines read text of a usual size best
_SMALL_TEXT, _LARGE_TEXT = 8, 14  # points: smaller text is drawn as if it had the one size, and larger may be the other
_LONGEST_PAGE = 1000  # points: a longer one with large text is a poster, or a photograph at 72 dpi
_MOST_ENLARGED = 4  # times


class _Task(NamedTuple):
    own_runs: GarbledRuns
    pictures: list[Box] | None  # None if the whole page is read


class _Drawn(NamedTuple):
    image: Image.Image
    width: float  # of the page, in points
    height: float
    scale: float  # pixels to a point
    reduced: bool


class OcrDocument:
    def __init__(self, native: BackendDocument, painter: Child, ocr: Ocr, options: Options, budget: Budget) -> None:
        self._engines = Engines(ocr, budget)
        self._native = native
        self._painter = painter
        self._ocr = ocr
        self._options = options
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
        self._engines.close()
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
        sound = GarbledRuns(content.runs, [], [])
        if self._ocr.mode == "always":
            return _Task(sound, None)
        if page.verdict == "garbled" and page.content:
            return _Task(garbled_runs(content.runs), pictures_of(content))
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
        return outcome(page, reading, task.own_runs, task.pictures, self._ocr)

    def _drawn(self, number: int, page: Page, wanted: float) -> _Drawn:
        picture: Picture = self._painter.call("render", number, self._metadata.pages, wanted, self._ocr.max_pixels)
        # PDFium ignores UserUnit, so the backend's size is the true one.
        width, height = page.width or picture.width, page.height or picture.height
        scale = picture.scale * picture.width / width
        return _Drawn(PpmImageFile(BytesIO(picture.pgm)), width, height, scale, picture.reduced)

    def _read(self, number: int, page: Page, task: _Task) -> Reading | Notice:
        try:
            drawn = self._drawn(number, page, self._ocr.scale or _USUAL_SCALE)
            whole = 0.0, 0.0, drawn.width, drawn.height
            runs = [run for font in (*task.own_runs.garbled, *task.own_runs.unproven) for run in font]
            places = [intersection(padded(run.box(), _AROUND_TEXT * run.size), whole) for run in runs]
            areas = [*(task.pictures or ()), *filter(area, places)] or [whole]
            size = _relative_size(drawn, union(areas))
            if size < 1 and not self._ocr.scale:
                drawn = self._drawn(number, page, _USUAL_SCALE / size)
            recogniser = Recogniser(drawn.image, drawn.scale, drawn.scale * size, self._ocr, self._engines)
            found = recogniser.read(areas, may_be_skewed=len(areas) == 1 and not runs)
        except PageError as problem:
            return Notice("ocr_failed", str(problem))
        return Reading(found, drawn.width, drawn.height, drawn.scale, drawn.reduced)


def _relative_size(drawn: _Drawn, part: Box) -> float:
    """How many times as large as on a usual page things are there."""
    left, top, right, bottom = (side * drawn.scale for side in part)
    page = max(1.0, max(drawn.width, drawn.height) / _LONGEST_PAGE)
    if (em := text_size(drawn.image.crop((left, top, right, bottom)))) is None:
        return page
    points = em / drawn.scale
    return (
        max(1 / _MOST_ENLARGED, points / _SMALL_TEXT)
        if points < _SMALL_TEXT
        else min(page, max(1.0, points / _LARGE_TEXT))
    )


def open_with_ocr(
    data: bytes, image_kind: str | None, backend: Backend, ocr: Ocr, options: Options, budget: Budget, recognise: bool
) -> BackendDocument:
    if image_kind:
        painter = Child(partial(Decoder, data, image_kind, budget.limits.max_pages + 1), budget)
        image = ImageDocument(painter, budget)
        return OcrDocument(image, painter, ocr, options, budget) if recognise else image
    painter = Child(partial(Renderer, data, options.password), budget)
    return OcrDocument(backend.open(data, options, budget), painter, ocr, options, budget)
