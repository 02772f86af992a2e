"""The work on a page that needs no other page but the sample, so that any process can do it."""

from functools import cache, cached_property
from typing import TYPE_CHECKING

from ..model.backend import BackendDocument, Notice, Page
from ..model.blocks import Block
from ..model.content import PageContent
from ..model.errors import InternalError, LimitExceededError
from ..model.geometry import area
from ..model.limits import Budget
from ..model.options import Options
from ..quality.thresholds import PICTURE
from .opening import typed_errors

if TYPE_CHECKING:
    from ..layout.formulas.reading import Seen
    from ..layout.page import Job, PageLayout
    from ..layout.profile import Profile, Survey

_IF_NO_STRUCTURE = 0.7  # what is left of the confidence
FIGURE_SIGNAL = Notice("image_resource_signal")

Prepared = tuple[Page, "PageLayout | None"]  # the page has no content any more; without a layout it has its blocks


def _nothing_seen() -> "Seen":
    from ..layout.formulas.reading import Seen

    return Seen()


class Preparer:
    """With structure, the sample is read and taken through its passes before any other page that has content."""

    def __init__(self, document: BackendDocument, options: Options, budget: Budget, traced: bool = False) -> None:
        self._document = document
        self._options = options
        self._budget = budget
        self._traced = traced
        self._formulas = cache(_nothing_seen) if options.formulas else None
        self.profile: Profile | None = None

    @cached_property
    def _count(self) -> int:
        return self._document.metadata().pages or 0

    def page(self, number: int) -> Page:
        return self._with_side_texts(number, self._document.page(number))

    def start_sample(self, numbers: list[int], known: dict[int, Page], profile: "Profile") -> "dict[int, Survey]":
        from ..layout.sample import Sample

        pages = {number: known.get(number) or self._preview(number, whole=False) for number in numbers}
        self._sampled = {n: page for n, page in pages.items() if page and not (page.heavy and self._count > 1)}
        self._sample = Sample(
            [self._job(n, page.content) for n, page in self._sampled.items() if page.content], profile
        )
        return self.advance_sample(profile)

    def advance_sample(self, profile: "Profile") -> "dict[int, Survey]":
        return self._sample.advance(profile)

    def end_sample(self, profile: "Profile") -> dict[int, Prepared]:
        """The pages of the sample that were read here."""
        self.profile, pages, layouts = profile, self._sampled, self._sample.finished
        del self._sampled, self._sample
        return {
            number: (page._replace(content=None), layouts.get(number))
            for number, page in pages.items()
            if number in layouts or not page.content
        }

    def contents_on(self, number: int, profile: "Profile") -> "Survey":
        """Of a page outside the sample."""
        from ..layout.profile import contents_only
        from ..layout.sample import Sample

        page = self._preview(number, whole=False)
        sample = Sample([self._job(number, page.content)] if page and page.content else [], profile)
        sample.advance(profile)
        return contents_only(sample.advance(profile).get(number))

    def _job(self, number: int, content: PageContent) -> "Job":
        from ..layout.page import Job

        return Job(number, content, self._budget, self._formulas, [] if self._traced else None)

    def prepare(self, number: int, page: Page) -> Prepared:
        if not (page.content and self.profile):
            return self._as_lines(page), None
        from ..layout.sample import laid_out

        try:
            with typed_errors():
                return page._replace(content=None), laid_out(self._job(number, page.content), self.profile)
        except InternalError as fault:
            return self.without_structure(page, fault), None

    def without_structure(self, page: Page, fault: InternalError) -> Page:
        notices = [*page.notices, Notice("structure_lost", str(fault))]
        return self._as_lines(page._replace(notices=notices, confidence=_IF_NO_STRUCTURE * page.confidence))

    def look_back(self, number: int) -> "PageLayout | None":
        page = self._preview(number, whole=True)
        return self.prepare(number, page)[1] if page and page.content else None

    def _with_side_texts(self, number: int, page: Page) -> Page:
        """Its fields have their labels, and its hidden text is set aside, with or without structure."""
        if page.widgets and (content := page.content):
            from ..layout.fields import with_fields, without_values

            widgets = without_values(page.widgets, page.hidden, self._budget)
            fields, runs = with_fields(content, widgets, self._budget)
            content = content._replace(runs=runs) if self._options.structure else content
            page = page._replace(content=content, fields=fields, widgets=())
        if page.hidden:
            from ..layout.plain import set_aside

            hidden = set_aside(page.hidden, number, (0, 0, page.width, page.height), self._budget)
            notices = [*page.notices, *[Notice("hidden_text")] * bool(hidden)]
            page = page._replace(set_aside=[*hidden, *page.set_aside], notices=notices, hidden={})
        return page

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
                return page and self._with_side_texts(number, page)
        except (InternalError, LimitExceededError):
            self._budget.spend_decoded(0)  # a spent budget still ends the read
            return None
