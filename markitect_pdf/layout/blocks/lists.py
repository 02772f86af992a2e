"""Which paragraphs are list items, how deep, and whether their mark says more than a bullet does."""

from collections.abc import Sequence

from ...model.blocks import Block, Reason
from ...model.content import BOXES
from ...model.patterns import lazy
from ..text.lines import Line

_NEIGHBOURS, _INNER_ITEMS = 3, 12  # marked paragraphs each way among which a second item is sought; at the same indent
_HANGING = 0.5  # em
_NESTED = 0.7  # em by which an inner list is indented, at least
_WRAPPED = 20  # em: a shorter line was not wrapped
_DASHES = "-–−"
_OPENERS = frozenset("1ai*∗" + _DASHES)  # of the markers with which a list starts
_AMOUNT = lazy(r"[$€£¥]? ?[.,]?[0-9]")
_DECIMAL = lazy(r"[$€£¥] ?[0-9]|[0-9][0-9.,' ]*[.,][0-9]")
# Like the letters of a lettered list, which Markdown lacks, these say something wherever they stand.
ANSWERS = "*□◻☐☑☒✓✔✕✖✗✘◉"
# These are bullets, unless filled and hollow ones stand side by side.
_FILLED, _HOLLOW = "■◼▪●•◆◉☑☒", "□◻▫○◦◯◇❍☐"
_SECOND_MARK = lazy(" [■◼●□◻○◯◉☐☑☒]")


def with_lists(blocks: list[Block[Line]]) -> list[Block[Line]]:
    marked = [at for at, block in enumerate(blocks) if block.kind == "paragraph" and block.lines[0].marker]
    if not marked:
        return blocks
    shapes = {blocks[at].lines[0]: _shape(blocks[at].lines[0]) for at in marked}
    firsts = list(shapes)
    for at, own in enumerate(marked):
        block = blocks[own]
        first, start = block.lines[0], max(0, at - _INNER_ITEMS)
        near = [
            each
            for place, each in enumerate(firsts[start : at + _INNER_ITEMS + 1], start)
            if 0 < abs(place - at) <= (_INNER_ITEMS if abs(each.x0 - first.x0) < 1 else _NEIGHBOURS)
        ]
        alike = [each for each in near if shapes[each] == shapes[first]]
        if reason := _is_item(block.lines, shapes[first], alike) or _is_inner_item(
            first, blocks[own - 1] if own else None
        ):
            marker = "" if _is_answer(first, near) else first.marker
            blocks[own] = block._replace(kind="list_item", reason=reason, marker=marker)
    _nest(blocks)
    return blocks


def parts_options(line: Line, paragraph: Sequence[Line]) -> bool:
    """Does the line start with a check box, or follow a finished option?"""
    above = paragraph[-1]
    if "[" not in above.text:
        return line.text.startswith(BOXES)
    if line.text.startswith(BOXES) or line.text[0].islower():
        return line.text[0] == "["
    if above.text.startswith(BOXES) and line.x0 < above.x0 + line.size and above.width < _WRAPPED * above.size:
        return True
    return any(box in above.text for box in BOXES) and (
        above.text.endswith(BOXES) or any(box in line.text for box in BOXES)
    )


def _mark(line: Line) -> str:
    return line.marker.strip()


def _rest(line: Line) -> str:
    return line.text.removeprefix(line.marker)


def _shape(line: Line) -> str:
    """`(b)` and `(c)` are both `(a)`, and `2.1` and `3.4` both `1`."""
    mark = _mark(line)
    core = mark.strip("().[]")
    return mark.replace(core, "1" if core[0].isdigit() else "a" if core.islower() else "A" if core.isupper() else core)


def _is_item(lines: Sequence[Line], shape: str, alike: Sequence[Line]) -> Reason | None:
    """`alike` are the lines near it whose markers have the same shape."""
    first = lines[0]
    if not _rest(first) or (shape in _DASHES and _is_minus(first, alike)):
        return None
    if first.has_bullet:
        return "starts with a bullet"
    if alike:
        return "marked like an item near it"
    if len(lines) > 1 and lines[1].x0 > first.x0 + _HANGING * first.size and shape != "A.":  # not a name's initial
        return "hangs from its marker"
    return None


def _is_inner_item(first: Line, before: Block[Line] | None) -> Reason | None:
    if not before or before.kind != "list_item" or not _rest(first) or _is_minus(first, []):
        return None
    is_first = _mark(first).strip("().") in _OPENERS
    return "is indented under an item" if is_first and first.x0 > before.lines[0].x0 + _NESTED * first.size else None


def _is_minus(line: Line, alike: Sequence[Line]) -> bool:
    """A dash before an amount is its sign, and so is one before any number if no item near it starts with a word."""
    return bool(_DECIMAL.match(_rest(line))) or all(_AMOUNT.match(_rest(each)) for each in (line, *alike))


def _is_answer(line: Line, near: Sequence[Line]) -> bool:
    mark = _mark(line)
    if mark in ANSWERS or (mark in _FILLED + _HOLLOW and _SECOND_MARK.search(line.text)):
        return True
    beside = [_mark(each) for each in near if each.has_bullet and abs(each.x0 - line.x0) < _NESTED * line.size] + [mark]
    return any(each in _FILLED for each in beside) and any(each in _HOLLOW for each in beside)


def _nest(blocks: list[Block[Line]]) -> None:
    indents: list[float] = []
    for at, block in enumerate(blocks):
        if block.kind != "list_item":
            indents.clear()
            continue
        first = block.lines[0]
        if blocks[at - 1].lines[-1].y > first.y:  # it goes on in the next column
            indents = [x + first.x0 - indents[-1] for x in indents]
        if level := nested(indents, first):
            blocks[at] = block._replace(level=level)


def nested(indents: list[float], line: Line) -> int:
    """The line's depth. `indents` are the starts of the items that are open, and are brought up to date."""
    while indents and indents[-1] > line.x0 - _NESTED * line.size:
        indents.pop()
    indents.append(line.x0)
    return len(indents) - 1
