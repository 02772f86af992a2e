"""The outline of some pages, or of a long document's pages in turn."""

from collections.abc import Mapping, Sequence

from .doubts import with_doubts
from .headings import judged
from .nesting import DEEPEST, Nesting
from .titles import Judged, Title

_REMEMBERED = 150  # candidates of the pages that are settled


class Solver:
    def __init__(self) -> None:
        self._before: list[Title] = []
        self._nesting = Nesting()

    def solve(
        self, titles: Sequence[Title], ahead: Sequence[Title] = (), roots: Mapping[tuple[int, int], int] | None = None
    ) -> list[Judged]:
        """`roots` has, by page and block, the level of a heading if none of those at hand holds it."""
        if not titles:
            return []
        first, last = titles[0].page, titles[-1].page
        verdicts = judged([*self._before, *titles, *ahead])
        self._before = [*self._before, *titles][-_REMEMBERED:]
        headings = [each.title for each in verdicts if each.decision]
        start, stop = (sum([each.page < page for each in headings]) for page in (first, last + 1))
        outermost = [roots[each.place] or 1 for each in headings[start:stop]] if roots else []
        places = list(self._nesting.place(headings, start, stop, outermost))
        own = [each for each in verdicts if first <= each.title.page <= last]
        levels = iter([min(DEEPEST, each.level) for each in places])
        return with_doubts(
            [each._replace(level=next(levels)) if each.decision else each for each in own], places, headings
        )
