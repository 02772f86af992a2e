"""The depths of a list that runs over pages.

A page counts depths from its own first item. So each item that a later page has at its top level looks for its peer
among the items still open: by its marker first, because margins may differ from page to page, and then by its indent.
"""

from collections.abc import Sequence
from itertools import groupby

from ..lexicon.numbers import number_of
from ..model.elements import Element
from ..model.geometry import Box

_SAME_INDENT = 0.7  # em: numbers that are set flush right differ by less, and an inner list by more


def at_their_depths(items: list[Element]) -> list[Element]:
    if items[0].page == items[-1].page:
        return items
    found: list[Element] = []
    path: list[Element] = []  # the items that are open, outermost first
    for page, of_page in groupby(items, lambda item: item.page):
        own, base = list(of_page), 0
        margin = min([_box(item)[0] for item in own])
        for item in own:
            if page > items[0].page and not item.block.level:
                base = _depth(item, path, margin)
            path[base + item.block.level :] = [item]
            found.append(item.at_level(len(path) - 1))
    return found


def _depth(item: Element, path: Sequence[Element], margin: float) -> int:
    """`margin` is where the outermost item of its page starts."""
    left, top, _, bottom = _box(item)
    slack, shifts = _SAME_INDENT * (bottom - top), [left - _box(each)[0] for each in path]
    is_inner = left > margin + slack
    depths = range(is_inner, len(path))
    if peers := [depth for depth in depths if _follows(item.block.marker, path[depth].block.marker)]:
        return min(peers, key=lambda depth: abs(shifts[depth]))
    if peers := [depth for depth in depths if abs(shifts[depth]) <= slack]:
        return peers[0]
    return len(path) if shifts[-1] > 0 else int(is_inner)


def _follows(marker: str, before: str) -> bool:
    """As `4.` does `3.`, and a bullet does itself."""
    if not (marker and (own := number_of(marker + " "))):
        return marker == before != ""
    other = number_of(before + " ")
    return other is not None and own.follows(other)


def _box(item: Element) -> Box:
    return item.block.lines[0].box or (0, 0, 0, 0)
