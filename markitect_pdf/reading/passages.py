"""The pages of a read as the passages of its text, from which every view but the segments is made."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple, TypeVar

from ..assemble.assembler import Assembler
from ..model.elements import Element, Passage
from ..model.errors import InternalError, PdfError
from ..model.limits import Budget
from ..model.result import PageVerdict, Segment
from ..quality.summary import LOST
from ..render.blocks import write_all
from ..render.inline import Dialect
from ..render.passages import passage
from .opening import caught, typed_errors
from .views import PageViews

T = TypeVar("T")
U = TypeVar("U")


class PageRead(NamedTuple):
    verdict: PageVerdict
    views: PageViews
    segment: Segment | None  # a page with nothing to show has none


class ContinuousText:
    """Joins pages, and then writes what they finish. `lose` hears of each page that cannot be written."""

    def __init__(self, dialect: Dialect, budget: Budget, lose: Callable[[int, InternalError], None]) -> None:
        self._dialect = dialect
        self._budget = budget
        self._lose = lose
        self._lost: set[int] = set()

    def passages(self, pages: Iterable[PageRead]) -> Iterator[Passage]:
        """The text runs on only between neighbours that were read whole."""
        assembler, following = Assembler(), 0
        for (verdict, views, _), elements in _outlined(pages):
            is_whole = not views.is_blank and verdict.verdict not in LOST
            with typed_errors():
                before = [] if is_whole and verdict.page == following else assembler.end()
                done = [] if views.is_blank else assembler.take(elements, verdict.page)
            clock = self._budget if elements is views.elements else None
            following = verdict.page + 1 if is_whole else 0
            yield from self._written(before)
            yield from [views.passage] if views.is_blank else self._written(done, clock)
        with typed_errors():
            done = assembler.end()
        yield from self._written(done)

    def _written(self, elements: list[Element], clock: Budget | None = None) -> Iterator[Passage]:
        """What was held back is written with no look at the clock: after a timeout, finished pages still come out."""
        for page, own in groupby(clock.paced(elements) if clock else elements, lambda each: each.page):
            fault = None if page in self._lost else caught(write_all, own, self._dialect)
            if isinstance(fault, InternalError):
                self._lost.add(page)
                self._lose(page, fault)
            elif fault:
                raise fault
        if kept := [each for each in elements if each.page not in self._lost]:
            with typed_errors():
                whole = passage(kept, self._dialect)
            self._budget.spend_output(len(whole.markdown.encode()))
            yield whole


def _outlined(pages: Iterable[PageRead]) -> Iterator[tuple[PageRead, list[Element]]]:
    """Each with its elements. From the first whose headings are not final, pages wait for those after them."""
    rest, has_start = iter(pages), False
    for page in rest:
        has_start |= page.verdict.page == 1
        if any(each.block.candidate for each in page.views.elements):
            break
        yield page, page.views.elements
    else:
        return
    from ..assemble.outlining import PAGES_AHEAD, Outliner

    outliner, held = Outliner(has_start), [page]
    while held := held + list(islice(rest, 2 * PAGES_AHEAD - len(held))):
        count = PAGES_AHEAD if len(held) == 2 * PAGES_AHEAD else len(held)
        elements = [each.views.elements for each in held]
        with typed_errors():
            settled = outliner.settled(elements[:count], elements[count:])
        yield from zip(held, settled, strict=False)
        del held[:count]


def failing_last(items: Iterable[T], view: Callable[[Iterable[T]], Iterator[U]]) -> Iterator[U]:
    """If an item fails, the view still gives what it held of those before."""
    failures: list[PdfError] = []

    def until_failure() -> Iterator[T]:
        try:
            yield from items
        except PdfError as error:
            failures.append(error)

    yield from view(until_failure())
    if failures:
        raise failures[0]


def separated(pieces: Iterable[str], separator: str) -> Iterator[str]:
    for at, piece in enumerate(filter(None, pieces)):
        yield separator + piece if at else piece
