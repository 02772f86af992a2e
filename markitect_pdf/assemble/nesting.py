"""The depths of a list that runs over pages.

A page counts depths from its own first item. So each item that a later page has at its top level looks for its peer
among the items still open: by its marker first, because margins may differ from page to page, and then by its indent.
"""

from collections.abc import Sequence
from itertools import groupby

from ..model.elements import Element

_SAME_INDENT = 7  # points: numbers that are set flush right differ by less, and an inner list by more


def at_their_depths(items: list[Element]) -> list[Element]:
    if items[0].page == items[-1].page:
        return items
    found: list[Element] = []
    path: list[Element] = []  # the items that are open, outermost first
    for _, of_page in groupby(items, lambda item: item.page):
        own, base = list(of_page), 0
        margin = min(map(_left, own))
        for item in own:
            if item.page > items[0].page and not item.block.level:
                base = _depth(item, path, margin)
            path[base + item.block.level :] = [item]
            found.append(item._replace(block=item.block._replace(level=len(path) - 1)))
    return found


def _depth(item: Element, path: Sequence[Element], margin: float) -> int:
    """`margin` is where the outermost item of its page starts."""
    left = _left(item)
    is_inner = left > margin + _SAME_INDENT
    depths = range(is_inner, len(path))
    if peers := [depth for depth in depths if _follows(item.block.marker, path[depth].block.marker)]:
        return min(peers, key=lambda depth: abs(_left(path[depth]) - left))
    if peers := [depth for depth in depths if abs(_left(path[depth]) - left) < _SAME_INDENT]:
        return peers[0]
    return len(path) if left > _left(path[-1]) else int(is_inner)


def _follows(marker: str, before: str) -> bool:
    """As `4.` does `3.`, `(c)` does `(b)`, and a bullet does itself."""
    own, other = marker.strip("().[]"), before.strip("().[]")
    if marker.replace(own, "") != before.replace(other, ""):
        return False
    if own.isdecimal() and other.isdecimal():
        return int(own) == int(other) + 1
    if own.isalpha() and len(own) == len(other) == 1:
        return ord(own) == ord(other) + 1
    return own == other != ""


def _left(item: Element) -> float:
    box = item.block.lines[0].box
    return box[0] if box else 0.0
