"""A block's Markdown and its text, as far as they do not depend on its neighbours."""

import re
from collections.abc import Iterable

from ..model.blocks import BOLD, CODE, ITALIC, Block, TextLine
from ..model.elements import Element, LinePlace
from . import inline
from .inline import Dialect, Stretch
from .tables import table

_FIGURE_MARK = "<!-- figure -->"
_STYLES = BOLD | ITALIC | CODE


def written(element: Element, dialect: Dialect) -> Element:
    """The same element, with its written form."""
    if not element.is_written:
        write = table if element.block.kind == "table" else _text
        element.markdown, element.text, element.lines = write(element.block, dialect)
        element.is_written = True
    return element


def write_all(elements: Iterable[Element], dialect: Dialect) -> None:
    for each in elements:
        written(each, dialect)


def heading_level(block: Block) -> int:
    """As it is written: Markdown has six."""
    return min(6, max(1, block.level))


def _text(block: Block, dialect: Dialect) -> tuple[str, str, list[LinePlace]]:
    kind, opening = block.kind, ""
    if kind == "code":
        return _code(inline.join([TextLine(line.text, line.box) for line in block.lines], "\n", inline.VERBATIM))
    is_unstyled = kind == "heading" or kind == "figure"
    stretch = inline.join(block.lines, "\n" if kind == "lines" else "", dialect, _STYLES if is_unstyled else 0)
    source, lines = inline.markdown(stretch, dialect, "heading" if kind == "heading" else "")
    text = inline.plain(stretch)
    if kind == "heading":
        opening = "#" * heading_level(block) + " "
    elif kind == "figure":
        mark = inline.image(block.caption or block.alt, block.target) if block.target else _FIGURE_MARK
        opening = mark + "\n\n" * bool(text)
    elif block.target and kind == "footnote":
        opening, text = f"[^{block.target}]: ", block.marker + text
    return (opening + source, text, _after(opening, lines)) if opening else (source, text, lines)


def _after(opening: str, lines: list[LinePlace]) -> list[LinePlace]:
    return [(start + len(opening), end + len(opening), box) for start, end, box in lines]


def _code(code: Stretch) -> tuple[str, str, list[LinePlace]]:
    if "<!--" in code.text:  # hosts obey some comments wherever they stand, even in a fence
        source, lines = inline.html(code)
        return f"<pre><code>{source}</code></pre>", code.text, _after("<pre><code>", lines)
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code.text)), default=0))
    return f"{fence}\n{code.text}\n{fence}", code.text, _after(fence + "\n", code.lines)
