"""Formulas between dollar signs, and the dollar signs of the text that a renderer would take for such."""

import re
from collections.abc import Iterator, Sequence

from ..model.blocks import DISPLAYED, MATH
from ..model.patterns import lazy

# As in Pandoc and on GitHub, a formula has no space inside its signs and no digit after them.
_MAY_OPEN, _MAY_CLOSE = lazy(r"\$(?=\S)"), lazy(r"(?<=\S)\$(?![0-9])")
_IN_CELL = lazy(r"\\\\|\\?\|")


def formulas(text: str, spans: Sequence[tuple[int, int, int, str]], in_cell: bool) -> Iterator[tuple[int, int, str]]:
    """Where each stands in the text, and its Markdown. One that wraps has a space at the end of its first part."""
    own = [span for span in spans if span[2] & MATH]
    is_open = False
    for at, (start, end, marks, source) in enumerate(own):
        piece, sign = text[start:end], "$$" if marks & DISPLAYED else "$"
        start, end = end - len(piece.lstrip()), start + len(piece.rstrip())
        is_next = at + 1 < len(own) and not text[end : own[at + 1][0]].strip()
        written = "" if is_open else sign
        is_open = is_next and source.endswith(" ")
        written += (_IN_CELL.sub(_bar, source) if in_cell else source).rstrip() + sign * (not is_open)
        is_touched = text[end : end + 1].isdecimal() or (is_next and end == own[at + 1][0])
        yield start, end, written + " " * is_touched


def _bar(found: re.Match[str]) -> str:
    """A bar would end the cell."""
    return {"|": "\\vert ", "\\|": "\\Vert "}.get(found[0], found[0])


def dollars(text: str, has_formulas: bool) -> list[int]:
    """The offsets of those to escape: all, if any two could enclose a formula."""
    opening = _MAY_OPEN.search(text)
    if has_formulas or "$$" in text or (opening and _MAY_CLOSE.search(text, opening.end())):
        return [found.start() for found in re.finditer(r"\$", text)]
    return []
