"""A backend's pages, laid out: one that comes as content leaves as blocks."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol

from ..model.backend import BackendDocument, Notice, Page
from ..model.clues import Clues
from ..model.errors import InternalError
from ..model.limits import Budget
from ..model.options import Options
from .opening import Opened, typed_errors
from .preparing import FIGURE_SIGNAL, Prepared, Preparer

if TYPE_CHECKING:
    from ..layout.document import DocumentLayout

_IF_DOUBTFUL_TABLE = 0.8  # what is left of the confidence


class FigureFiles(Protocol):
    """Saves figures as their pages are read."""

    def open(self, opened: Opened, options: Options) -> None: ...

    def with_files(self, number: int, page: Page) -> Page: ...

    def close(self) -> None: ...


class Pages:
    """Ask for them in rising order."""

    def __init__(
        self, document: BackendDocument, options: Options, budget: Budget, clues: dict[int, Clues] | None = None
    ) -> None:
        """`clues` is filled with what layout saw on each page."""
        self._document = document
        self._options = options
        self._preparer = Preparer(document, options, budget, clues is not None)
        self._clues = clues
        self._ahead: dict[int, Prepared] = {}  # of the sample, until they are asked for
        self._layout: DocumentLayout | None = None

    def close(self) -> None:
        self._ahead.clear()
        self._layout = None
        self._document.close()

    def notices(self) -> Iterable[Notice]:
        return self._document.notices()

    def page(self, number: int) -> Page:
        page, arranged = self._prepared(number)
        if not (arranged and self._layout):
            return page
        if self._clues is not None:
            self._clues[number] = arranged.clues
        try:
            with typed_errors():
                blocks, set_aside = self._layout.lay_out(number, arranged)
        except InternalError as fault:
            return self._preparer.without_structure(self._document.page(number), fault)
        doubts = [Notice("doubtful_table", block.doubt) for block in blocks if block.doubt]
        has_figure = any(block.kind == "figure" for block in blocks)
        return page._replace(
            blocks=blocks,
            set_aside=[*page.set_aside, *set_aside],
            notices=[*page.notices, *arranged.notices, *doubts, *[FIGURE_SIGNAL] * has_figure],
            confidence=_IF_DOUBTFUL_TABLE * page.confidence if doubts else page.confidence,
        )

    def _prepared(self, number: int) -> Prepared:
        if number in self._ahead:
            return self._ahead.pop(number)
        page = self._document.page(number)
        if page.content and self._options.structure and not self._layout:
            self._learn({number: page})
        return self._ahead.pop(number, None) or self._preparer.prepare(number, page)

    def _learn(self, known: dict[int, Page]) -> None:
        from ..layout.document import DocumentLayout

        preparer = self._preparer
        try:
            with typed_errors():
                self._ahead = self._sample(known)
        except InternalError:
            self._learn_nothing()
        sample = {number: each.arranged for number, each in self._ahead.items() if each.arranged}
        self._layout = DocumentLayout(sample, preparer.look_back, preparer.conventions.spellings)

    def _learn_nothing(self) -> None:
        self._preparer.learn_nothing()

    def _sample(self, known: dict[int, Page]) -> dict[int, Prepared]:
        found: dict[int, Any] = self._preparer.read_sample(self._preparer.sample_pages(), known)
        for step in range(len(self._preparer.conventions.steps)):
            found = self._preparer.learn(step, found)
        return found
