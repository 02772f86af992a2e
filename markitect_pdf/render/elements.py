"""A block to its element: its Markdown and its text, as far as they do not depend on its neighbours."""

import re
from collections.abc import Sequence

from ..model.blocks import BOLD, CODE, ITALIC, MATH, Block, TextLine
from ..model.elements import Element, LinePlace
from . import inline
from .inline import Flow

_FIGURE_MARK = "<!-- figure -->"
_STYLES = BOLD | ITALIC | CODE


def written(block: Block, page: int, normalize: bool, turns: Sequence[int] = ()) -> Element:
    kind, unmarked = block.kind, MATH * block.keeps_dollars
    if kind == "table":
        from .tables import table

        source, text, lines = table(block, normalize) if block.cells else ("", "", [])
        return Element(block, page, source, text, lines, turns)
    if kind == "code":
        flow = inline.join([TextLine(line.text, line.box) for line in block.lines], "\n", False)
        source, lines = _code(flow)
    elif kind == "heading":
        flow = inline.join(block.lines, "", normalize, unmarked | _STYLES)
        source, lines = _prefixed("#" * min(6, max(1, block.level)) + " ", *inline.markdown(flow, "heading"))
    elif kind == "figure":
        flow = inline.join(block.lines, "", normalize, unmarked | _STYLES)
        source, lines = _prefixed(_figure(block) + "\n\n" * bool(flow.text), *inline.markdown(flow))
    elif kind == "footnote" and block.target:
        flow = inline.join(block.lines, "", normalize, unmarked)
        source, lines = _prefixed(f"[^{block.target}]: ", *inline.markdown(flow))
        return Element(block, page, source, block.marker + inline.plain(flow), lines, turns)
    else:
        flow = inline.join(block.lines, "\n" if kind == "lines" else "", normalize, unmarked)
        source, lines = inline.markdown(flow)
    return Element(block, page, source, inline.plain(flow), lines, turns)


def _prefixed(prefix: str, source: str, lines: list[LinePlace]) -> tuple[str, list[LinePlace]]:
    return prefix + source, [(start + len(prefix), end + len(prefix), box) for start, end, box in lines]


def _code(flow: Flow) -> tuple[str, list[LinePlace]]:
    if "<!--" in flow.text:  # hosts obey some comments wherever they stand, even in a fence
        source, lines = _prefixed("<pre><code>", *inline.html(flow))
        return source + "</code></pre>", lines
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", flow.text)), default=0))
    return _prefixed(fence + "\n", f"{flow.text}\n{fence}", flow.lines)


def _figure(block: Block) -> str:
    return inline.image(block.caption or block.alt, block.target) if block.target else _FIGURE_MARK
