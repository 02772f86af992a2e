"""Pages of elements to continuous text.

The last paragraph, list, listing or table of a page is held until the next page shows whether it goes on. Notes,
captions, figures and margin lines that stand in between wait until it ends. Nothing else is held, so memory stays flat.
"""

from collections.abc import Iterable, Iterator, Sequence

from ..model.blocks import FLOATS
from ..model.elements import Element, Passage, Placed
from ..model.errors import PdfError
from ..model.options import Options
from ..render.passages import LISTED, passage
from .joins import as_one, at_its_depth
from .notes import Notes

_LONGEST = 200  # pages of one element or list, after which it starts again


def passages(pages: Iterable[Passage], options: Options) -> Iterator[Passage]:
    """Joined by `options.separator`, they are the document's text."""
    if not options.continuous:
        yield from pages
        return
    flow = _Flow(options.normalize_whitespace)
    try:
        for page in pages:
            if done := flow.take([each.element for each in page.placed], bool(page.markdown)):
                yield from done
    except PdfError:
        yield from flow.end()  # every finished page is given before the failure
        raise
    yield from flow.end()


class _Flow:
    def __init__(self, normalize: bool) -> None:
        self._normalize = normalize
        self._notes = Notes(normalize)
        self._done: list[Element] = []
        self._open: list[list[Element]] = []  # the parts of the element that may go on, after the items of its list
        self._waiting: list[Element] = []
        self._page = 0

    def take(self, elements: list[Element], has_markdown: bool) -> list[Passage]:
        if not has_markdown:  # its figures have no place in the text
            return [*self.end(), Passage("", "", [Placed(each, 0, 0, 0) for each in elements])]
        for element in self._notes.linked(elements):
            first = self._open[0][0].page if self._open else element.page
            if element.page > self._page + 1 or element.page - first >= _LONGEST:
                self._close()
            self._page = element.page
            self._add(element)
        done, self._done = self._done, []
        return [passage(done)] if done else []

    def _add(self, element: Element) -> None:
        block = element.block
        last = self._open[-1][-1] if self._open else None
        if last and block.continued and element.page > last.page and self._resume(last, element):
            return
        if block.kind in FLOATS and (block.kind != "table" or (last and last.block.kind != "table" and self._is_cut)):
            (self._waiting if last else self._done).append(element)
            return
        is_next_item = last and block.kind in LISTED and self._open[-1][0].block.kind == block.kind
        if last and is_next_item and (element.page > last.page or not self._has_own_floats(element)):
            self._open.append([at_its_depth(element, [parts[0] for parts in self._open[-_LONGEST:]])])
            return
        self._close()
        self._open = [[element]]

    @property
    def _is_cut(self) -> bool:
        return self._open[-1][-1].block.unfinished

    def _has_own_floats(self, element: Element) -> bool:
        """A figure between two items of a page keeps its place."""
        return any(each.page == element.page and each.block.kind != "margin" for each in self._waiting)

    def _resume(self, last: Element, element: Element) -> bool:
        kinds = last.block.kind, element.block.kind
        if kinds[0] == kinds[1] or kinds == ("list_item", "paragraph"):
            self._open[-1].append(element)
            return True
        return False

    def _close(self) -> None:
        self._done += [as_one(parts, self._normalize) for parts in self._open] + self._waiting
        self._open, self._waiting = [], []

    def end(self) -> Sequence[Passage]:
        self._close()
        done, self._done = self._done, []
        return [passage(done)] if done else []
