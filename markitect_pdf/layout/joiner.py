"""The last pass, which needs the pages just before: what a page resumes, and which of its running lines stay."""

from collections.abc import Mapping
from typing import NamedTuple

from ..model.geometry import IDENTITY, Matrix
from .ends import Ends, looks_past, with_continuation
from .margins.furniture import FACING, Furniture
from .overleaf import LONGEST_TABLE, OpenTables
from .page import PageLayout
from .text.joining import Spellings


class _Trace(NamedTuple):
    """What later pages need to know of one."""

    furniture: Furniture = Furniture()
    ends: Ends = Ends()
    skew: Matrix | None = None


_BLANK = _Trace()


def _trace(page: PageLayout | None) -> _Trace:
    return _Trace(page.furniture, page.ends, page.skew) if page else _BLANK


class Joiner:
    """Before a page is `joined`, `add` each page that it still `needs`."""

    def __init__(self, sample: Mapping[int, PageLayout], spellings: Spellings) -> None:
        self._sample = {number: _trace(page) for number, page in sample.items()}
        self._recent: dict[int, _Trace] = {}
        self._spellings = spellings
        self._tables = OpenTables(spellings)

    def needs(self, number: int, page: PageLayout) -> int | None:
        """An earlier page that was not read, as at the start of a range."""
        is_reached = True
        for back in range(1, min(number, LONGEST_TABLE + 1)):
            if not (is_reached or (back <= FACING and page.furniture.may_stay)):
                break
            if not (before := self._known(number - back)):
                return number - back
            is_reached = is_reached and looks_past(page.ends, before.ends, back)
        return None

    def add(self, number: int, page: PageLayout | None) -> None:
        """None if it has no layout."""
        self._recent[number] = _trace(page)

    def _known(self, number: int) -> _Trace | None:
        return self._sample.get(number) or self._recent.get(number)

    def joined(self, number: int, page: PageLayout) -> PageLayout:
        def back(pages: int) -> _Trace:
            return self._known(number - pages) or _BLANK

        self._recent = {other: trace for other, trace in self._recent.items() if other >= number - LONGEST_TABLE}
        self.add(number, page)
        blocks = with_continuation(page.blocks, page.ends, lambda n: back(n).ends, self._tables, self._spellings)
        blocks, set_aside = page.furniture.around(blocks, [back(n).furniture for n in range(1, FACING + 1)])
        set_aside = page.set_aside + set_aside
        if any(trace.skew for trace in self._recent.values()):
            from .skew import skewed_aside, skewed_block

            blocks = [skewed_block(block, lambda n: back(n).skew or IDENTITY) for block in blocks]
            set_aside = [skewed_aside(aside, page.skew or IDENTITY) for aside in set_aside]
        clues = page.clues and page.clues + self._tables.clues(page.ends.tables)
        return page._replace(blocks=blocks, set_aside=set_aside, clues=clues)
