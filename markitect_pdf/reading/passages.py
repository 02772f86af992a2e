"""The pages of a read as the passages of its text, from which every view but the segments is made."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from ..assemble.flow import Flow
from ..model.elements import Passage
from ..model.errors import PdfError
from ..model.options import Options
from ..model.result import PageVerdict, Segment
from ..quality.summary import LOST
from .opening import typed_errors

T = TypeVar("T")


class PageRead(NamedTuple):
    verdict: PageVerdict
    passage: Passage
    segment: Segment | None  # a page with nothing to show has none


def passages_of(pages: Iterable[PageRead], options: Options) -> Iterator[Passage]:
    """Joined by `options.separator`, they are the text. It runs on only between neighbours that were read whole."""
    if not options.continuous:
        yield from (page.passage for page in pages)
        return
    flow, following = Flow(options.normalize_whitespace), 0
    for verdict, passage, _ in pages:
        is_whole = bool(passage.markdown) and verdict.verdict not in LOST
        with typed_errors():
            done = [] if is_whole and verdict.page == following else flow.end()
            done += flow.take(passage, verdict.page) if passage.markdown else [passage]
        following = verdict.page + 1 if is_whole else 0
        yield from done
    with typed_errors():
        done = flow.end()
    yield from done


def failing_last(pages: Iterable[PageRead], view: Callable[[Iterable[PageRead]], Iterator[T]]) -> Iterator[T]:
    """If a page fails, the view still gives what it held of the pages before."""
    failures: list[PdfError] = []

    def until_failure() -> Iterator[PageRead]:
        try:
            yield from pages
        except PdfError as error:
            failures.append(error)

    yield from view(until_failure())
    if failures:
        raise failures[0]


def separated(pieces: Iterable[str], separator: str) -> Iterator[str]:
    for at, piece in enumerate(filter(None, pieces)):
        yield separator + piece if at else piece
