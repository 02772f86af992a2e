"""Headings' levels in continuous text. A page of a long document cannot know which levels are open above it."""

from typing import NamedTuple

from ..model.elements import Element
from ..render.elements import written


class _Open(NamedTuple):
    on_page: int
    in_text: int


class Levels:
    """Give it each page's elements in turn."""

    def __init__(self, normalize: bool) -> None:
        self._normalize = normalize
        self._open: list[_Open] = []
        self._has_start = False  # of the document: otherwise the outermost heading has others above it

    def unskipped(self, elements: list[Element], page: int) -> list[Element]:
        self._has_start |= page == 1
        return [self._heading(each) if each.block.kind == "heading" else each for each in elements]

    def _heading(self, element: Element) -> Element:
        own = element.block.level
        self._open = [each for each in self._open if each.on_page < own]
        level = self._open[-1].in_text + 1 if self._open else 1 if self._has_start else own
        self._open.append(_Open(own, level))
        return element if level == own else written(element.block._replace(level=level), element.page, self._normalize)
