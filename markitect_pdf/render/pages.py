"""A page's blocks to its Markdown and its text."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..model.blocks import BOLD, CODE, ITALIC, Block, Span, TextLine
from ..model.limits import Budget
from ..model.options import Options
from ..model.result import Placed
from . import inline
from .inline import Flow, LinePlace

_ANSWERS = "*☐☑☒✓✔✕✖✗✘"  # like the letters of a lettered list, which Markdown lacks, they stay as text
_NUMBERED = re.compile(r"[0-9]{1,9}[.)]")
_LISTED = ("list_item", "contents")
_ESCAPE_COST = 16  # in operators
_PLAIN_COST = 5  # as a shift: one operator for 32 characters


class Rendered(NamedTuple):
    markdown: str
    text: str
    placed: list[Placed]


def render_page(blocks: Sequence[Block], number: int, options: Options, budget: Budget) -> Rendered:
    _charge(blocks, budget)
    markdown = [f"<!-- page: {number} -->"] if options.include_page_breaks else []
    texts: list[str] = []
    placed: list[Placed] = []
    indents: list[int] = []  # where the text of each open list item starts
    at = len("".join(markdown))
    for block, counted in zip(budget.paced(blocks), _counted(blocks), strict=True):
        in_list = bool(indents) and block.kind in _LISTED
        nested = block.level >= len(indents)
        source, text, lines = _block(block, indents, counted, options.normalize_whitespace)
        if not text.strip():
            continue
        if texts:
            texts.append("\n" if in_list else "\n\n")
        if markdown:
            # A list that starts with another number than 1 cannot follow a line of text directly.
            tight = in_list and not (nested and counted and block.marker[:-1] != "1")
            markdown.append("\n" if tight else "\n\n")
            at += len(markdown[-1])
        level = block.level if block.kind in ("heading", *_LISTED) else None
        placed.append(Placed(block.kind, number, at, at + len(source), lines, level, block.continued, block.header))
        markdown.append(source)
        texts.append(text)
        at += len(source)
    return Rendered("".join(markdown), "".join(texts), placed)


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
            depth = block.level + is_numbered if block.kind in _LISTED else 0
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


def _prefixed(prefix: str, source: str, lines: list[LinePlace]) -> tuple[str, list[LinePlace]]:
    return prefix + source, [(start + len(prefix), end + len(prefix), box) for start, end, box in lines]


def _block(block: Block, indents: list[int], counted: bool, normalize: bool) -> tuple[str, str, list[LinePlace]]:
    if block.kind in _LISTED:
        return _list_item(block, indents, counted, normalize)
    indents.clear()
    if block.kind == "table":
        from .tables import table

        return table(block.cells, normalize) if block.cells else ("", "", [])
    if block.kind == "code":
        flow = inline.join([TextLine(line.text, line.box) for line in block.lines], "\n", False)
        source, lines = _code(flow)
    elif block.kind == "heading":
        flow = inline.join(block.lines, "", normalize, BOLD | ITALIC | CODE)
        source, lines = _prefixed("#" * min(6, max(1, block.level)) + " ", *inline.markdown(flow, "heading"))
    else:
        flow = inline.join(block.lines, "\n" if block.kind == "lines" else "", normalize)
        source, lines = inline.markdown(flow)
    return source, inline.plain(flow), lines


def _code(flow: Flow) -> tuple[str, list[LinePlace]]:
    if "<!--" in flow.text:  # hosts obey some comments wherever they stand, even in a fence
        source, lines = _prefixed("<pre><code>", *inline.html(flow))
        return source + "</code></pre>", lines
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", flow.text)), default=0))
    return _prefixed(fence + "\n", f"{flow.text}\n{fence}", flow.lines)


def _list_item(block: Block, indents: list[int], counted: bool, normalize: bool) -> tuple[str, str, list[LinePlace]]:
    del indents[max(0, block.level) :]
    indent, lines, printed = indents[-1] if indents else 0, list(block.lines), block.marker + " "
    marker = printed if counted else "- "
    if marker != printed and (len(block.marker) > 1 or block.marker in _ANSWERS) and block.marker and lines:
        first = lines[0]
        lines[0] = TextLine(printed + first.text, first.box, [Span(printed), *first.spans] if first.spans else ())
        printed = ""
    flow = inline.join(lines, "", normalize)
    source, places = _prefixed(" " * indent + marker, *inline.markdown(flow))
    text = "  " * len(indents) + printed.lstrip() + inline.plain(flow) if flow.text else ""
    indents.append(indent + len(marker))
    return source, text, places
