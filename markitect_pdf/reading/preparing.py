"""The work on a page that needs no other page but the sample, so that any process can do it."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ..model.backend import BackendDocument, Notice, Page
from ..model.blocks import Block
from ..model.errors import InternalError, LimitExceededError
from ..model.geometry import area
from ..model.limits import Budget
from ..model.options import Options
from ..quality.thresholds import PICTURE
from .opening import typed_errors

if TYPE_CHECKING:
    from ..layout.sample import Conventions
    from ..layout.sheet import Arranged

_WHOLE = 30  # a document of at most so many pages is its own sample
_IF_NO_STRUCTURE = 0.7  # what is left of the confidence
FIGURE_SIGNAL = Notice("image_resource_signal")


class Prepared(NamedTuple):
    page: Page  # without its content
    arranged: "Arranged | None" = None  # None if the page has its blocks already


class Preparer:
    """With structure, `read_sample` and each step of `learn` come before the first page that has content."""

    def __init__(self, document: BackendDocument, options: Options, budget: Budget, traced: bool = False) -> None:
        self._document = document
        self._options = options
        self._budget = budget
        self._traced = traced
        self._sampled: dict[int, Page] = {}

    @cached_property
    def _count(self) -> int:
        return self._document.metadata().pages or 0

    @cached_property
    def conventions(self) -> "Conventions":
        from ..layout.sample import Conventions

        outline = self._document.metadata().outline
        return Conventions(self._count, outline, self._budget, self._traced, self._options.formulas)

    def sample_pages(self) -> list[int]:
        from ..layout.sample import sample_pages

        return sample_pages(self._count, _WHOLE)

    def read_sample(self, numbers: list[int], known: dict[int, Page]) -> dict[int, Any]:
        """The input of the first step."""
        pages = {number: known.get(number) or self._preview(number, whole=False) for number in numbers}
        self._sampled = {n: page for n, page in pages.items() if page and not (page.heavy and self._count > 1)}
        return {number: page.content for number, page in self._sampled.items() if page.content}

    def learn(self, step: int, found: dict[int, Any]) -> dict[int, Any]:
        """The last step gives the pages of the sample that were read here, prepared."""
        steps = self.conventions.steps
        found = steps[step](found)
        if step < len(steps) - 1:
            return found
        pages, self._sampled = self._sampled, {}
        return {
            number: Prepared(page._replace(content=None), found.get(number))
            for number, page in pages.items()
            if number in found or not page.content
        }

    def learn_nothing(self) -> None:
        """If learning fails, each page still gets the structure that it shows by itself."""
        self._sampled = {}
        for step in self.conventions.steps:
            step({})

    def prepare(self, number: int, page: Page) -> Prepared:
        if not (page.content and self._options.structure):
            return Prepared(self._as_lines(page))
        try:
            with typed_errors():
                return Prepared(page._replace(content=None), self.conventions.arrange(number, page.content))
        except InternalError as fault:
            return Prepared(self.without_structure(page, fault))

    def without_structure(self, page: Page, fault: InternalError) -> Page:
        notices = [*page.notices, Notice("structure_lost", str(fault))]
        return self._as_lines(page._replace(notices=notices, confidence=_IF_NO_STRUCTURE * page.confidence))

    def look_back(self, number: int) -> "Arranged | None":
        page = self._preview(number, whole=True)
        return self.prepare(number, page).arranged if page and page.content else None

    def _as_lines(self, page: Page) -> Page:
        if not (content := page.content):
            return page._replace(notices=[*page.notices, FIGURE_SIGNAL]) if page.images else page
        from ..layout.plain import plain_lines

        lines = Block("lines", plain_lines(content.runs, (0, 0, content.width, content.height), self._budget))
        if content.skew:
            from ..layout.skew import skewed_lines

            lines = lines._replace(lines=skewed_lines(lines.lines, content.skew))
        has_figure = any(area(box) > PICTURE * page.width * page.height for box in content.drawing.images)
        return page._replace(blocks=[lines], content=None, notices=[*page.notices, *[FIGURE_SIGNAL] * has_figure])

    def _preview(self, number: int, whole: bool) -> Page | None:
        """Another page than the one asked for. What is wrong with it must not cost that one."""
        preview = getattr(self._document, "preview", None)
        try:
            with typed_errors():
                page: Page | None = preview(number, whole) if preview else self._document.page(number)
                return page
        except (InternalError, LimitExceededError):
            self._budget.spend_decoded(0)  # a spent budget still ends the read
            return None
