"""A block's lines to their finished text, which no longer knows of phrases and fonts."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from ...model.blocks import Block, Cell, Joint, TextLine, maker
from ...model.characters import SOFT_HYPHEN
from ..text.joining import Spellings, flowing
from ..text.lines import Line
from ..text.splitting import without
from .code import listing_lines
from .contents import without_leader

_new_block: Callable[[tuple[object, ...]], Block] = maker(Block)
_NEW_LINE = Joint(0, "\n")


def finished(block: Block[Line], spellings: Spellings) -> Block:
    kind, marker, cells = block.kind, block.marker, block.cells
    if kind == "code":
        lines = listing_lines(block.lines)
    elif kind == "figure":
        lines = _label_by_label(block.lines[1:-1], spellings)
    else:
        lines = [line.printed for line in (block.lines[1:-1] if block.box else block.lines)]
        if marker:
            lines[0] = without(lines[0], 0, len(marker))
        elif kind == "contents":
            lines[-1] = without_leader(lines[-1])
        lines = flowing(lines, spellings) if lines else lines
    if cells:
        cells = [cell if _is_plain(cell) else cell._replace(lines=flowing(cell.lines, spellings)) for cell in cells]
    marker = marker[0] if marker and block.lines[0].has_bullet else marker.strip()
    return _new_block((kind, lines, block.level, marker, cells, *block[5:]))


def _label_by_label(lines: Sequence[Line], spellings: Spellings) -> list[TextLine]:
    found: list[TextLine] = []
    for start, end in pairwise([*[at for at, line in enumerate(lines) if line.opens_region], len(lines)]):
        found[-1:] = map(_NEW_LINE.applied, found[-1:])
        found += flowing([line.printed for line in lines[start:end]], spellings)
    return found


def _is_plain(cell: Cell) -> bool:
    return len(cell.lines) == 1 and cell.lines[0].text[-1:] != SOFT_HYPHEN
