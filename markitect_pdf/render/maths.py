"""Formulas between dollar signs, and the dollar signs of the text that a renderer would take for such."""

import re
from collections.abc import Iterator, Sequence

from ..model.blocks import DISPLAYED, MATH
from ..model.patterns import lazy

# As in Pandoc and on GitHub, a formula has no space inside its signs and no digit after them.
_MAY_OPEN, _MAY_CLOSE = lazy(r"\$(?=\S)"), lazy(r"(?<=\S)\$(?![0-9])")
_OPENS_BLOCK = lazy(r">|(?:[-+:=]+|[0-9]+[.)])(?!\S)")  # to a reader that finds blocks before it finds formulas
_IN_CELL = lazy(r"\\\\|\\?\|")


def formulas(text: str, spans: Sequence[tuple[int, int, int, str]], in_cell: bool) -> Iterator[tuple[int, int, str]]:
    """Where each stands in the text, and its Markdown. One that wraps has a space at the end of its first part."""
    own = [span for span in spans if span[2] & MATH]
    is_open = False
    for at, (start, end, marks, source) in enumerate(own):
        piece = text[start:end]
        start, end = end - len(piece.lstrip()), start + len(piece.rstrip())
        if marks & DISPLAYED and not in_cell:  # on one line with its signs, remark-math takes it for an inline one
            yield start, end, f"$$\n{'{}' * bool(_OPENS_BLOCK.match(source))}{source}\n$$"
            continue
        is_next = at + 1 < len(own) and not text[end : own[at + 1][0]].strip()
        written = "" if is_open else "$"
        is_open = is_next and source.endswith(" ")
        written += (_IN_CELL.sub(_bar, source) if in_cell else source).rstrip() + "$" * (not is_open)
        is_touched = text[end : end + 1].isdecimal() or (is_next and end == own[at + 1][0])
        yield start, end, written + " " * is_touched


def _bar(found: re.Match[str]) -> str:
    """A bar would end the cell."""
    return {"|": "\\vert ", "\\|": "\\Vert "}.get(found[0], found[0])


def has_pair(markdown: str) -> bool:
    """Of dollar signs that enclose a formula, or could be taken to."""
    opening = _MAY_OPEN.search(markdown)
    return (opening is not None and _MAY_CLOSE.search(markdown, opening.end()) is not None) or "$$" in markdown
