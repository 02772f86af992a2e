"""The parts that page ends made of one element, put together again."""

from collections.abc import Sequence

from ..model.blocks import Cell
from ..model.elements import Element
from ..render.elements import written

_SAME_INDENT = 2  # points


def as_one(parts: Sequence[Element], normalize: bool) -> Element:
    if len(parts) == 1:
        return parts[0]
    return (_table if parts[0].block.kind == "table" else _text)(parts, normalize)


def _text(parts: Sequence[Element], normalize: bool) -> Element:
    first = parts[0]
    lines, turns = list(first.block.lines), list[int]()
    for part in parts[1:]:
        if first.block.kind != "code":
            lines[-1] = part.block.joint.applied(lines[-1])
        turns += [len(lines)] * (part.page - first.page - len(turns))
        lines += part.block.lines
    return written(first.block._replace(lines=lines), first.page, normalize, turns)


def _table(parts: Sequence[Element], normalize: bool) -> Element:
    """A later part has a header only where it repeats the first one's."""
    first = parts[0]
    cells: list[Cell] = list(first.block.cells)
    turns: list[int] = []
    height = max([cell.row + cell.rows for cell in cells])
    for part in parts[1:]:
        repeated = part.block.header_rows or 0
        turns += [height] * (part.page - first.page - len(turns))
        own = [cell._replace(row=cell.row - repeated + height) for cell in part.block.cells if cell.row >= repeated]
        cells += own
        height = max([height, *(cell.row + cell.rows for cell in own)])
    return written(first.block._replace(cells=cells), first.page, normalize, turns)


def at_its_depth(item: Element, above: Sequence[Element]) -> Element:
    """A page counts a list's depths from its own first item, so after a page's end they are taken from the items above.

    Margins may differ from page to page. Only an item at the very same indent is certain to be a peer.
    """
    if above[0].page == item.page or (left := _left(item)) is None:
        return item
    peers = (
        each for each in reversed(above) if (other := _left(each)) is not None and abs(other - left) < _SAME_INDENT
    )
    peer, last = next(peers, None), above[-1]
    is_inner = left > (_left(last) or left) and (
        last.page == item.page or last.block.marker[-1:] != item.block.marker[-1:]
    )
    level = peer.block.level if peer else last.block.level + 1 if is_inner else item.block.level
    return item._replace(block=item.block._replace(level=level))


def _left(item: Element) -> float | None:
    box = item.block.lines[0].box
    return box[0] if box else None
