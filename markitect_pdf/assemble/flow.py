"""Pages of elements to continuous text.

What may go on is held until later pages show whether it does. A part that resumes it goes to its place, so notes,
captions, figures and margin lines that stood in between come after it. Nothing is held for long: memory stays flat.
"""

from collections import deque

from ..model.blocks import ASIDES, MOST_PAGES_BACK, Block
from ..model.elements import Element, Passage
from ..model.geometry import contains, union
from ..render.elements import written
from ..render.passages import LISTED, passage
from .joins import as_one, under_header_of
from .levels import Levels
from .nesting import at_their_depths
from .notes import Notes

_LONGEST = 200  # pages of one element or list, after which it starts again


class _Held:
    """The items of a list, or one other element; each as the parts that page ends made of it."""

    def __init__(self, *parts: Element) -> None:
        self.items = [list(parts)]
        self.first = parts[0]

    @property
    def last(self) -> Element:
        return self.items[-1][-1]

    @property
    def until(self) -> int:
        """The last page on which it may go on."""
        if self.last.block.unfinished:
            return self.last.page + MOST_PAGES_BACK
        return self.last.page + (self.first.block.kind in ("table", *LISTED))

    def has_room_for(self, element: Element) -> bool:
        return element.page - self.first.page < _LONGEST

    def takes_item(self, element: Element, follows_aside: bool) -> bool:
        """Notes and margin lines wait only for a list that goes on overleaf."""
        is_next = element.page > self.last.page or not follows_aside
        return element.block.kind == self.first.block.kind and is_next and self.has_room_for(element)

    def is_resumed_by(self, element: Element) -> bool:
        block, pages = self.last.block, element.page - self.last.page
        if resumes := element.block.resumes:
            return block.unfinished and (pages, block.lines[-1].box) == (resumes.pages_back, resumes.box)
        return pages == 1 and block.kind == "table"


class Flow:
    """Give it each page in turn, and call `end` wherever the text must not run on."""

    def __init__(self, normalize: bool) -> None:
        self._normalize = normalize
        self._notes = Notes(normalize)
        self._levels = Levels(normalize)
        self._held: deque[_Held] = deque()
        self._list: _Held | None = None  # that the next item would join
        self._follows_aside = False

    def take(self, page: Passage, number: int) -> list[Passage]:
        """What this page finishes."""
        elements = self._levels.unskipped([each.element for each in page.placed], number)
        for element in self._notes.linked(elements):
            if not self._resume(element):
                self._add(element)
            self._follows_aside = element.block.kind in ASIDES
        done = []
        while self._held and self._held[0].until <= number:
            done.append(self._held.popleft())
        return self._written(done)

    def end(self) -> list[Passage]:
        done, self._held = list(self._held), deque()
        return self._written(done)

    def _resume(self, element: Element) -> bool:
        if not (element.block.resumes or element.block.continued):
            return False
        if element.block.begun:
            self._begin(element.block.begun, element.page - 1)
        host = next((each for each in reversed(self._held) if each.is_resumed_by(element)), None)
        if host and host.has_room_for(element):
            host.items[-1].append(element)
        elif host:
            self._held.append(_Held(*under_header_of(host.first, element)))
        return host is not None

    def _begin(self, rows: Block, page: int) -> None:
        """Put a table's rows in the place of the text that their own page took them for."""

        def is_row(element: Element) -> bool:
            boxes = [line.box for line in element.block.lines if line.box]
            is_there = element.page == page and element.block.unfinished and bool(boxes)
            return is_there and rows.box is not None and contains(rows.box, union(boxes), 1)

        places = [at for at, held in enumerate(self._held) if any(is_row(item[0]) for item in held.items)]
        if not places:
            return
        for at in reversed(places):
            held = self._held[at]
            held.items = [item for item in held.items if not is_row(item[0])]
            if not held.items:
                del self._held[at]
        self._list = None
        part = written(rows, page, self._normalize)
        tables = [held for held in self._held if held.last.page == page and held.last.block.kind == "table"]
        if rows.continued and tables:
            tables[-1].items[-1].append(part)
        else:
            self._held.append(_Held(part))

    def _add(self, element: Element) -> None:
        kind = element.block.kind
        if self._list and self._list.takes_item(element, self._follows_aside):
            self._list.items.append([element])
            return
        self._held.append(_Held(element))
        if kind not in ASIDES:
            self._list = self._held[-1] if kind in LISTED else None

    def _written(self, done: list[_Held]) -> list[Passage]:
        if self._list in done:
            self._list = None
        elements = []
        for held in done:
            elements += at_their_depths([as_one(parts, self._normalize) for parts in held.items])
        return [passage(elements)] if elements else []
