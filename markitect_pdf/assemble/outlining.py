"""The outline of a long document, decided again among all the pages read.

A page knows only the sample, so that its segment is the same whichever are read. The continuous text can wait.
"""

from collections.abc import Sequence

from ..model.elements import Element
from ..outline.solver import Solver
from ..outline.titles import Judged, Title

PAGES_AHEAD = 20  # that are seen before a page's headings are settled; up to twice as many are held


class Outliner:
    def __init__(self, has_start: bool) -> None:
        """`has_start` of the document. Otherwise the outermost headings have others above them."""
        self._solver = Solver()
        self._has_start = has_start

    def settled(self, pages: Sequence[list[Element]], ahead: Sequence[list[Element]]) -> list[list[Element]]:
        own = [(title, each) for page in pages for each in page if isinstance(title := each.block.candidate, Title)]
        later = [title for page in ahead for each in page if isinstance(title := each.block.candidate, Title)]
        levels = {} if self._has_start else {title.place: each.block.level for title, each in own}
        verdicts = self._solver.solve([title for title, _ in own], later, levels)
        by_place = {each.title.place: each for each in verdicts}
        changed = {each: _as_judged(each, by_place[title.place]) for title, each in own if title.place in by_place}
        return [[changed.get(each, each) for each in page] for page in pages]


def _as_judged(element: Element, verdict: Judged) -> Element:
    block = element.block
    if block.kind == "heading" or (verdict.decision and not (block.unfinished or block.resumes)):
        return Element(verdict.applied_to(block), element.page)
    return element
