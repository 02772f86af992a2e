"""The parts that page ends made of one element, put together again."""

from collections.abc import Sequence

from ..model.blocks import Block, Cell, Joint, TextLine, copy_of_header, header_rows_of
from ..model.elements import Element

_ON_GRID = 0.1  # of a character's width: code that stands further off is beside another margin
_DEEPEST_SHIFT = 16  # characters: code that stands further off is in another column


def as_one(parts: Sequence[Element]) -> Element:
    first = parts[0]
    if len(parts) == 1:
        return first
    block, starts = _table(parts) if first.block.kind == "table" else _text([part.block for part in parts])
    turns: list[int] = []
    for part, start in zip(parts, starts, strict=True):
        turns += [start] * (part.page - first.page - len(turns))
    doubts = dict.fromkeys([code for part in parts for code in part.block.doubts])
    return Element(block._replace(doubts=tuple(doubts)), first.page, turns)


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


def _table(parts: Sequence[Element]) -> tuple[Block, list[int]]:
    """The block, and the row with which each part starts. A later part has a header only where it repeats one."""
    cells: list[Cell] = []
    last: dict[int, int] = {}  # the lowest cell of each column, by its place in `cells`
    starts: list[int] = []
    pages: list[int] = []  # on which each row starts
    for page, part in [(each.page, each.block) for each in parts]:
        height, joints = len(pages), dict(part.joints or ())
        repeated, is_cut = header_rows_of(part) if starts else 0, bool(starts) and part.joints is not None
        starts.append(height)
        own = [cell._replace(row=cell.row - repeated + height - is_cut) for cell in part.cells if cell.row >= repeated]
        for cell in own:
            at = last.get(cell.column, -1)
            if cell.row < height and cell.column in joints and at >= 0:
                cells[at] = _with_rest(cells[at], cell, joints[cell.column], page - pages[cells[at].row])
            elif cell.lines or cell.row >= height:
                last[cell.column] = len(cells)
                cells.append(cell._replace(turns=[0] * (page - pages[-1])) if cell.row < height else cell)
        pages += [page] * (max([height, *(cell.row + cell.rows for cell in own)]) - height)
    blocks = [each.block for each in parts]
    caption = next((part.caption for part in blocks if part.caption), "")
    return blocks[0]._replace(cells=cells, header_rows=max(map(header_rows_of, blocks)), caption=caption), starts


def _with_rest(cell: Cell, rest: Cell, joint: Joint, pages_on: int) -> Cell:
    lines = [*cell.lines[:-1], joint.applied(cell.lines[-1]), *rest.lines]
    turns = [*cell.turns, *[len(cell.lines)] * (pages_on - len(cell.turns))]
    return cell._replace(lines=lines, rows=rest.row + rest.rows - cell.row, turns=turns)


def under_header_of(first: Element, part: Element) -> list[Element]:
    """The parts with which an element starts again."""
    header = copy_of_header(first.block) if first.block.cells else []
    return (
        [Element(first.block._replace(cells=header, continued=True, doubts=()), part.page), part] if header else [part]
    )
