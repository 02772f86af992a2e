"""A backend's pages, laid out: one that comes as content leaves as blocks."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from ..model.backend import BackendDocument, Notice, Page
from ..model.blocks import Block
from ..model.clues import Clues
from ..model.content import PageContent
from ..model.errors import InternalError, LimitExceededError
from ..model.geometry import area
from ..model.limits import Budget
from ..model.options import Options
from ..quality.thresholds import PICTURE
from .opening import typed_errors

if TYPE_CHECKING:
    from ..layout.document import DocumentLayout

# A document of at most so many pages is its own sample. With OCR each costs seconds, so the least is taken.
_WHOLE, _WHOLE_WITH_OCR = 30, 0
_IF_NO_STRUCTURE, _IF_DOUBTFUL_TABLE = 0.7, 0.8  # what is left of the confidence


class Pages:
    def __init__(
        self, document: BackendDocument, options: Options, budget: Budget, clues: dict[int, Clues] | None = None
    ) -> None:
        """`clues` is filled with what layout saw on each page."""
        self._document = document
        self._options = options
        self._budget = budget
        self._clues = clues
        self._ahead: dict[int, Page] = {}  # read for the sample, and kept until they are asked for

    def close(self) -> None:
        self._ahead.clear()
        self.__dict__.pop("_layout", None)
        self._document.close()

    def page(self, number: int) -> Page:
        page = self._ahead.pop(number, None) or self._document.page(number)
        clues: Clues = []
        has_figure = bool(page.images)
        if page.content and self._options.structure:
            self._ahead[number] = page
            try:
                with typed_errors():
                    blocks, set_aside, clues = self._layout.lay_out(number, page.content)
                page = _doubting(page._replace(blocks=blocks, set_aside=[*page.set_aside, *set_aside], content=None))
                has_figure = any(block.kind == "figure" for block in blocks)
            except InternalError as fault:
                notices = [*page.notices, Notice("structure_lost", str(fault))]
                page = page._replace(notices=notices, confidence=_IF_NO_STRUCTURE * page.confidence)
            del self._ahead[number]
        if page.content:
            has_figure = any(area(box) > PICTURE * page.width * page.height for box in page.content.drawing.images)
            page = page._replace(blocks=[self._lines(page.content)], content=None)
        if has_figure:
            page = page._replace(notices=[*page.notices, Notice("image_resource_signal")])
        if self._clues is not None:
            self._clues[number] = clues
        return page

    def _lines(self, content: PageContent) -> Block:
        from ..layout.plain import plain_lines

        return Block("lines", plain_lines(content.runs, (0, 0, content.width, content.height), self._budget))

    @cached_property
    def _layout(self) -> "DocumentLayout":
        from ..layout.document import DocumentLayout, sample_pages

        metadata = self._document.metadata()
        count = metadata.pages or 0
        numbers = sample_pages(count, _WHOLE_WITH_OCR if self._options.ocr else _WHOLE)
        sample = {number: content for number in numbers if (content := self._sampled(number, count))}

        def layout(pages: dict[int, PageContent]) -> DocumentLayout | None:
            with suppress(InternalError), typed_errors():
                traced = self._clues is not None
                return DocumentLayout(count, pages, self._content, metadata.outline, self._budget, traced)
            return None

        # A page that breaks layout must not cost the others their structure.
        found = layout(sample) or layout({number: each for number, each in sample.items() if layout({number: each})})
        return found or DocumentLayout(count, {}, self._content, (), self._budget)

    def _sampled(self, number: int, count: int) -> PageContent | None:
        own = self._ahead.get(number)
        page = own or self._glanced(number)
        if page is None or (page.heavy and count > 1):
            return None
        self._ahead[number] = page
        return page.content

    def _content(self, number: int) -> PageContent | None:
        page = self._glanced(number, whole=True)
        return page and page.content

    def _glanced(self, number: int, whole: bool = False) -> Page | None:
        """Another page than the one asked for. What is wrong with it must not cost that one."""
        preview = getattr(self._document, "preview", None)
        try:
            with typed_errors():
                page: Page | None = preview(number, whole) if preview else self._document.page(number)
                return page
        except (InternalError, LimitExceededError):
            self._budget.spend_decoded(0)  # a spent budget still ends the read
            return None


def _doubting(page: Page) -> Page:
    doubts = [Notice("doubtful_table", block.doubt) for block in page.blocks if block.doubt]
    if not doubts:
        return page
    return page._replace(notices=[*page.notices, *doubts], confidence=_IF_DOUBTFUL_TABLE * page.confidence)
