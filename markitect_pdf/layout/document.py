"""The last step of layout, which needs the pages just before: what a page resumes, and which running lines stay."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..model.blocks import Block
from ..model.geometry import IDENTITY, Matrix
from ..model.result import SetAside
from .continuation import Ends, with_continuation
from .margins.running import Said
from .overleaf import LONGEST_TABLE, OpenTables
from .sheet import Arranged, Edge
from .text.joining import Spellings

_FACING = 1, 2  # pages back: left and right pages have headers of their own


class _Trace(NamedTuple):
    """What later pages need to know of one."""

    said: Said
    ends: Ends
    skew: Matrix | None = None


class LaidOut(NamedTuple):
    blocks: list[Block]
    set_aside: list[SetAside]


def _trace(page: Arranged | None) -> _Trace:
    return _Trace(page.said, page.ends, page.skew) if page else _Trace(Said(set(), set()), Ends())


class DocumentLayout:
    def __init__(
        self, sample: Mapping[int, Arranged], arranged: Callable[[int], Arranged | None], spellings: Spellings
    ) -> None:
        """`arranged` gives a page that is neither in the sample nor was read, for a look back."""
        self._sampled = {number: _trace(page) for number, page in sample.items()}
        self._recent: dict[int, _Trace] = {}
        self._arranged = arranged
        self._spellings = spellings
        self._tables = OpenTables(spellings)

    def lay_out(self, number: int, page: Arranged) -> LaidOut:
        self._recent = {other: trace for other, trace in self._recent.items() if other >= number - LONGEST_TABLE}
        self._recent[number] = _trace(page)
        blocks = with_continuation(
            page.blocks, page.ends, lambda back: self._of(number - back).ends, self._tables, self._spellings
        )
        top, *last = edges = [self._decided(edge, number) for edge in (page.top, page.foot, page.watermark)]
        level = LaidOut(
            [*top.blocks, *blocks, *(block for edge in last for block in edge.blocks)],
            [*page.set_aside, *(aside for edge in edges for aside in edge.set_aside)],
        )
        return self._skewed(number, level) if any(trace.skew for trace in self._recent.values()) else level

    def _skewed(self, number: int, level: LaidOut) -> LaidOut:
        from .skew import skewed_aside, skewed_block

        def skew_back(pages: int) -> Matrix:
            return self._of(number - pages).skew or IDENTITY

        blocks = [skewed_block(block, skew_back) for block in level.blocks]
        return LaidOut(blocks, [skewed_aside(aside, skew_back(0)) for aside in level.set_aside])

    def _decided(self, edge: Edge, number: int) -> LaidOut:
        stays = any(news.is_new_after(self._of(number - back).said for back in _FACING) for news in edge.news)
        return LaidOut(edge.kept, edge.aside_if_kept) if stays else LaidOut([], edge.aside)

    def _of(self, number: int) -> _Trace:
        if number not in self._sampled and number not in self._recent:
            self._recent[number] = _trace(self._arranged(number) if number > 0 else None)
        return self._sampled.get(number) or self._recent[number]
