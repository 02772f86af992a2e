"""Elements to a passage of Markdown and text: the space between them, and the markers and indents of lists."""

from collections.abc import Sequence
from itertools import pairwise

from ..lexicon.numbers import number_of
from ..model.blocks import Block, TextLine, maker
from ..model.characters import is_unspaced
from ..model.elements import Element, Passage, Placed
from ..model.limits import Budget
from ..model.options import Options
from ..model.patterns import lazy
from . import inline
from .elements import written

LISTED = ("list_item", "contents")
_ANSWERS = "*☐☑☒✓✔✕✖✗✘"  # like the letters of a lettered list, which Markdown lacks, they stay as text
_NUMBERED = lazy(r"[0-9]{1,9}[.)]")
_ESCAPE_COST = 16  # in operators
_PLAIN_COST = 5  # as a shift: one operator for 32 characters

_new_placed = maker(Placed)


def render_page(blocks: Sequence[Block], number: int, options: Options, budget: Budget) -> Passage:
    """A page with no text has no Markdown either, but its figures keep their elements."""
    _charge(blocks, budget)
    if not (options.formulas and options.structure):
        blocks = [block._replace(keeps_dollars=True) for block in blocks]
    every = [written(block, number, options.normalize_whitespace) for block in budget.paced(blocks)]
    elements = [each for each in every if each.text.strip() or each.block.kind == "figure"]
    if not any(each.text or each.block.target for each in elements):
        return Passage("", "", [Placed(each, 0, 0, 0) for each in elements])
    return passage(elements, f"<!-- page: {number} -->" if options.include_page_breaks else "")


def passage(elements: Sequence[Element], opening: str = "") -> Passage:
    markdown = [opening] if opening else []
    texts: list[str] = []
    placed: list[Placed] = []
    indents: list[int] = []  # where the text of each open list item starts
    at = len(opening)
    blocks = _nested([each.block for each in elements])
    for element, block, counted in zip(elements, blocks, _counted(blocks), strict=True):
        gap, text_gap, prefix, text = "\n\n", "\n\n", "", element.text
        if block.kind in LISTED:
            if indents:
                # A list that starts with another number than 1 cannot follow a line of text directly.
                opens_list = counted and block.level >= len(indents) and block.marker[:-1] != "1"
                gap, text_gap = gap if opens_list else "\n", "\n"
            prefix, text = _item(block, text, counted, indents)
        else:
            indents.clear()
        if markdown:
            markdown.append(gap)
            at += len(gap)
        if text:
            texts += (text_gap, text) if texts else (text,)
        markdown.append(prefix + element.markdown)
        placed.append(_new_placed((element, at, at + len(prefix), at := at + len(markdown[-1]))))
    return Passage("".join(markdown), "".join(texts), placed)


def _nested(blocks: list[Block]) -> list[Block]:
    """An item is as deep as there are items open above it: a chunk may start in an inner list."""
    levels: list[int] = []
    for at, block in enumerate(blocks):
        if block.kind in LISTED:
            levels = [*(level for level in levels if level < block.level), block.level]
            if block.level != len(levels) - 1:
                blocks[at] = block._replace(level=len(levels) - 1)
        elif levels:
            levels = []
    return blocks


def _item(block: Block, text: str, counted: bool, indents: list[int]) -> tuple[str, str]:
    """What stands before a list item's Markdown, and its plain text."""
    del indents[block.level :]
    marker, printed = block.marker, block.marker + " " * (bool(block.marker) and not is_unspaced(block.marker[-1]))
    prefix = " " * (indents[-1] if indents else 0) + (printed if counted else "- ")
    text = "  " * len(indents) + printed + text
    indents.append(len(prefix))
    if marker and not counted and (len(marker) > 1 or marker in _ANSWERS or number_of(marker)):
        prefix += "\\* " if marker == "*" else inline.markdown(inline.join([TextLine(printed)], "", False))[0]
    return prefix, text


def _charge(blocks: Sequence[Block], budget: Budget) -> None:
    lines = [line.text for block in blocks for line in block.lines]
    text = "".join(lines + [line.text for block in blocks for cell in block.cells for line in cell.lines])
    budget.spend((len(text) >> _PLAIN_COST) + _ESCAPE_COST * sum(map(text.count, "\\`*_]<>&~|")))


def _counted(blocks: Sequence[Block]) -> list[bool]:
    """Which blocks can be Markdown's numbered items. It counts those itself, so their numbers must rise by one."""
    counted = [False] * len(blocks)
    lists: list[list[int]] = []
    open_lists: dict[int, list[int]] = {}  # by level
    for at, block in enumerate(blocks):
        is_numbered = block.kind == "list_item" and _NUMBERED.fullmatch(block.marker) is not None
        if open_lists:
            depth = block.level + is_numbered if block.kind in LISTED else 0
            open_lists = {level: items for level, items in open_lists.items() if level < depth}
        if is_numbered:
            if block.level not in open_lists:
                lists.append(open_lists.setdefault(block.level, []))
            open_lists[block.level].append(at)
    for items in lists:
        rises = all(int(blocks[b].marker[:-1]) - int(blocks[a].marker[:-1]) == 1 for a, b in pairwise(items))
        for at in items:
            counted[at] = rises
    return counted
