"""A backend's pages, laid out: one that comes as content leaves as blocks."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

from ..lexicon.amounts import is_amount
from ..model.backend import BackendDocument, Notice, Page
from ..model.blocks import DOUBTS, MISMATCH, UNSURE_NUMBER, Block, TextLine
from ..model.clues import Clues
from ..model.errors import InternalError
from ..model.geometry import overlaps
from ..model.limits import Budget
from ..model.options import Options
from .opening import Opened, typed_errors
from .preparing import FIGURE_SIGNAL, Prepared, Preparer

if TYPE_CHECKING:
    from ..layout.joiner import Joiner
    from ..layout.profile import Profile, Survey

IF_DOUBTFUL_TABLE = 0.8  # what is left of the confidence

T = TypeVar("T")


def _with_totals_checked(blocks: Sequence[Block]) -> Sequence[Block]:
    """Only a table with some figures is worth the import."""
    for block in blocks:
        if any(cell.column and cell.lines and is_amount(cell.lines[0].text) for cell in reversed(block.cells)):
            from ..numeric.readings import checked

            return checked(blocks)
    return blocks


def _with_unsure_numbers(block: Block, numbers: Sequence[TextLine]) -> Block:
    """The box of a skewed line reaches over its neighbours, so the digits must be in its text too."""
    for text, box, _ in (*block.lines, *[line for cell in block.cells for line in cell.lines]):
        if any(each.text in text and box and each.box and overlaps(box, each.box) for each in numbers):
            return block._replace(doubts=(*block.doubts, UNSURE_NUMBER))
    return block


def _printed_title(profile: "Profile", stated: str) -> str:
    from ..outline.titles import printed_title

    verdicts = [each for page in profile.sample for each in profile.outline.verdicts(page, ())]
    return printed_title(profile.outline.title, [each.title for each in verdicts if each.decision], stated)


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
        self._faults: list[Notice] = []
        self._ahead: dict[int, Prepared] = {}  # of the sample, until they are asked for
        self._joiner: Joiner | None = None
        self.title = ""  # known with the first page that is laid out, whichever that is

    def started(self) -> "Pages":
        """These pages, or the same from this process if their workers cannot be started."""
        return self

    def close(self) -> None:
        self._ahead.clear()
        self._joiner = None
        self._document.close()

    def notices(self) -> Iterable[Notice]:
        return [*self._document.notices(), *self._faults]

    def page(self, number: int) -> Page:
        page = self._laid_out(number)
        if not page.unsure_numbers:
            return page
        return page._replace(blocks=[_with_unsure_numbers(block, page.unsure_numbers) for block in page.blocks])

    def _laid_out(self, number: int) -> Page:
        page, layout = self._prepared(number)
        if not (layout and self._joiner):
            return page
        try:
            with typed_errors():
                while earlier := self._joiner.needs(number, layout):
                    self._joiner.add(earlier, self._preparer.look_back(earlier))
                layout = self._joiner.joined(number, layout)
                blocks = _with_totals_checked(layout.blocks)
        except InternalError as fault:
            return self._preparer.without_structure(self._preparer.page(number), fault)
        if self._clues is not None:
            self._clues[number] = layout.clues
        codes = [code for block in blocks if block.cells for code in block.doubts]
        doubts = [Notice("doubtful_table", DOUBTS[code]) for code in codes if code != MISMATCH]  # a join may lift that
        has_figure = any(block.kind == "figure" for block in layout.blocks)
        return page._replace(
            blocks=blocks,
            set_aside=[*page.set_aside, *layout.set_aside],
            notices=[*page.notices, *layout.notices, *doubts, *[FIGURE_SIGNAL] * has_figure],
            confidence=IF_DOUBTFUL_TABLE * page.confidence if doubts else page.confidence,
        )

    def _prepared(self, number: int) -> Prepared:
        if number in self._ahead:
            return self._ahead.pop(number)
        page = self._preparer.page(number)
        if page.content and self._options.structure and not self._joiner:
            self._learn({number: page})
        return self._ahead.pop(number, None) or self._preparer.prepare(number, page)

    def _learn(self, known: dict[int, Page]) -> None:
        """Take the sample through its passes. If that fails, each of its pages is laid out by itself."""
        from ..layout.joiner import Joiner
        from ..layout.profile import Profile, contents_overleaf, sample_pages

        metadata = self._document.metadata()
        profile = unlearnt = Profile.of(metadata.pages or 0, metadata.outline)
        surveys = self._start_sample(sample_pages(profile.page_count), known, profile)
        try:
            with typed_errors():
                while surveys:
                    while number := contents_overleaf(surveys, profile.page_count):
                        surveys[number] = self._preparer.contents_on(number, profile)
                    profile = profile.learnt(surveys)
                    surveys = self._on_sample(Preparer.advance_sample, profile)
        except InternalError as fault:
            profile, self._faults = unlearnt, [Notice("structure_lost", str(fault))]
        self._ahead = self._on_sample(Preparer.end_sample, profile)
        self._preparer.profile, self.title = profile, _printed_title(profile, metadata.title or "")
        self._joiner = Joiner({number: each for number, (_, each) in self._ahead.items() if each}, profile.spellings)

    def _start_sample(self, numbers: list[int], known: dict[int, Page], profile: "Profile") -> "dict[int, Survey]":
        return self._preparer.start_sample(numbers, known, profile)

    def _on_sample(self, step: "Callable[[Preparer, Profile], dict[int, T]]", profile: "Profile") -> dict[int, T]:
        """Wherever its pages are."""
        return step(self._preparer, profile)
