"""Cut blocks, and not their Markdown, so that no fence or link is left open."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

from ..model.blocks import Block, TextLine
from ..model.elements import Passage


def size(page: Passage) -> int:
    return max(len(page.markdown.encode()), len(page.text.encode()))


def _first_of_lines(lines: Sequence[TextLine], count: int) -> tuple[list[TextLine], int]:
    kept = []
    for line in lines:
        if count > 0 and (len(line.text) < count or line.text[:count].strip()):
            kept.append(line if len(line.text) < count else TextLine(line.text[:count].rstrip(), line.box))
        count -= len(line.text)
    return kept, count


def _first(blocks: Sequence[Block], count: int) -> list[Block]:
    """The blocks up to their first `count` characters."""
    kept = []
    for block in blocks:
        lines, count = _first_of_lines(block.lines, count)
        cells = []
        for cell in block.cells:
            cell_lines, count = _first_of_lines(cell.lines, count)
            cells += [cell._replace(lines=cell_lines)] if cell_lines else []
        if lines or cells:
            kept.append(block._replace(lines=lines, cells=cells))
    return kept


def cut_to(blocks: Sequence[Block], room: int, write: Callable[[list[Block]], Passage]) -> list[Block]:
    """As much of them as can be written in so many bytes."""
    count = bisect_right(range(room + 1), room, key=lambda count: size(write(_first(blocks, count))))
    return _first(blocks, max(0, count - 1))
