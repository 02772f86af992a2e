"""The parts that page ends made of one element, put together again."""

from collections.abc import Sequence

from ..model.blocks import Block, Cell, TextLine, copy_of_header, header_rows_of
from ..model.elements import Element
from ..render.elements import written

_ON_GRID = 0.1  # of a character's width: code that stands further off is beside another margin
_DEEPEST_SHIFT = 16  # characters: code that stands further off is in another column


def as_one(parts: Sequence[Element], normalize: bool) -> Element:
    first = parts[0]
    if len(parts) == 1:
        return first
    block, starts = (_table if first.block.kind == "table" else _text)([part.block for part in parts])
    turns: list[int] = []
    for part, start in zip(parts, starts, strict=True):
        turns += [start] * (part.page - first.page - len(turns))
    return written(block, first.page, normalize, turns)


def _text(parts: list[Block]) -> tuple[Block, list[int]]:
    """The block, and the line with which each part starts."""
    is_code = parts[0].kind == "code"
    lines: list[TextLine] = []
    starts = []
    for part in _indented(parts) if is_code else parts:
        if lines and not is_code:
            assert part.resumes
            lines[-1] = part.resumes.joint.applied(lines[-1])
        starts.append(len(lines))
        lines += part.lines
    return parts[0]._replace(lines=lines), starts


def _indented(parts: list[Block]) -> list[Block]:
    """A page counts a listing's indents from its own leftmost line, which may be inside a function."""
    boxes = [[(line.box, len(line.text.strip(" "))) for line in part.lines if line.box] for part in parts]
    box, length = max(boxes[0], key=lambda each: each[1])
    lefts = [min([box[0] for box, _ in each]) for each in boxes]
    shifts = [(left - min(lefts)) * length / ((box[2] - box[0]) or 1) for left in lefts]
    if any(abs(shift - round(shift)) > _ON_GRID or shift > _DEEPEST_SHIFT for shift in shifts):
        return parts
    return [
        part._replace(lines=[TextLine(text and " " * round(shift) + text, box) for text, box, _ in part.lines])
        for part, shift in zip(parts, shifts, strict=True)
    ]


def _table(parts: list[Block]) -> tuple[Block, list[int]]:
    """The block, and the row with which each part starts. A later part has a header only where it repeats one."""
    cells: list[Cell] = []
    starts: list[int] = []
    height = 0
    for part in parts:
        repeated = header_rows_of(part) if starts else 0
        starts.append(height)
        own = [cell._replace(row=cell.row - repeated + height) for cell in part.cells if cell.row >= repeated]
        cells += own
        height = max([height, *(cell.row + cell.rows for cell in own)])
    caption = next((part.caption for part in parts if part.caption), "")
    return parts[0]._replace(cells=cells, header_rows=max(map(header_rows_of, parts)), caption=caption), starts


def under_header_of(first: Element, part: Element) -> list[Element]:
    """The parts with which an element starts again."""
    header = copy_of_header(first.block) if first.block.cells else []
    return [first._replace(block=first.block._replace(cells=header), page=part.page), part] if header else [part]
