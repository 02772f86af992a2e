"""Pages of elements to continuous text.

What may go on is held until later pages show whether it does. A part that resumes it goes to its place, so notes,
captions, figures and margin lines that stood in between come after it. Nothing is held for long: memory stays flat.
"""

from collections import deque

from ..model.blocks import ASIDES, MOST_PAGES_BACK, Block
from ..model.elements import LISTED, Element
from ..model.geometry import contains, union
from .joins import as_one, under_header_of
from .nesting import at_their_depths
from .notes import linked

_LONGEST = 200  # pages of one element or list, after which it starts again
_MAY_GO_ON = ("table", *LISTED)  # on the next page, with no sign of it on their own
_SLACK = 0.1  # of a line's height, by which it may stick out of its table

Items = list[list[Element]]  # of one list, or one other element; each as the parts that page ends made of it


class Assembler:
    """Give it each page in turn, and call `end` wherever the text must not run on."""

    def __init__(self) -> None:
        self._held: deque[Items] = deque()
        self._list: Items | None = None  # that the next item would join
        self._follows_aside = False
        self._labels: set[str] = set()  # of the notes so far

    def take(self, elements: list[Element], number: int) -> list[Element]:
        """What this page finishes."""
        for element in linked(elements, self._labels):
            block = element.block
            if not ((block.resumes or block.continued) and self._resume(element)):
                self._add(element)
            self._follows_aside = block.kind in ASIDES
        return self._release(number)

    def end(self) -> list[Element]:
        return self._release(None)

    def _release(self, number: int | None) -> list[Element]:
        """Up to the first that may go on after this page."""
        done: list[Element] = []
        while self._held and not (number and _may_go_on(self._held[0], number)):
            items = self._held.popleft()
            done += at_their_depths(list(map(as_one, items))) if len(items) > 1 else [as_one(items[0])]
            if items is self._list:
                self._list = None
        return done

    def _add(self, element: Element) -> None:
        kind, items = element.block.kind, self._list
        # Notes and margin lines wait only for a list that goes on overleaf.
        is_next = items and (element.page > items[-1][-1].page or not self._follows_aside)
        if items and is_next and kind == items[0][0].block.kind and _has_room(items, element):
            items.append([element])
            return
        self._held.append([[element]])
        if kind not in ASIDES:
            self._list = self._held[-1] if kind in LISTED else None

    def _resume(self, element: Element) -> bool:
        if element.block.begun:
            self._begin(element.block.begun, element.page - 1)
        host = next((items for items in reversed(self._held) if _resumes(element, items[-1][-1])), None)
        if host and _has_room(host, element):
            host[-1].append(element)
        elif host:
            self._held.append([under_header_of(host[0][0], element)])
        return host is not None

    def _begin(self, rows: Block, page: int) -> None:
        """Put a table's rows in the place of the text that their own page took them for."""
        rest = [[parts for parts in items if not _is_among(parts[0], rows, page)] for items in self._held]
        if rest == list(self._held):
            return
        taken = [parts[0].block for items in self._held for parts in items if _is_among(parts[0], rows, page)]
        rows = rows._replace(doubts=tuple(dict.fromkeys([code for each in (rows, *taken) for code in each.doubts])))
        self._held, self._list = deque(filter(None, rest)), None
        ends = [items[-1] for items in self._held]
        tables = [parts for parts in ends if parts[-1].page == page and parts[-1].block.kind == "table"]
        if rows.continued and tables:
            tables[-1].append(Element(rows, page))
        else:
            self._held.append([[Element(rows, page)]])


def _may_go_on(items: Items, number: int) -> bool:
    """After the page of this number."""
    last = items[-1][-1]
    if last.block.unfinished:
        return number < last.page + MOST_PAGES_BACK
    return number == last.page and items[0][0].block.kind in _MAY_GO_ON


def _has_room(items: Items, element: Element) -> bool:
    return element.page - items[0][0].page < _LONGEST


def _resumes(element: Element, last: Element) -> bool:
    block, pages = last.block, element.page - last.page
    if resumes := element.block.resumes:
        return block.unfinished and (pages, block.lines[-1].box) == (resumes.pages_back, resumes.box)
    return pages == 1 and block.kind == "table"


def _is_among(element: Element, rows: Block, page: int) -> bool:
    boxes = [line.box for line in element.block.lines if line.box]
    if not (element.page == page and element.block.unfinished and boxes and rows.box):
        return False
    return contains(rows.box, union(boxes), _SLACK * (boxes[0][3] - boxes[0][1]))
