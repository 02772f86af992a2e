"""The notes that a stretch of text cites: linked footnotes, and those that only share a mark with it."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping

from ..lexicon.powers import NOTE, odds_of_note
from ..model.blocks import NOTE_MARK, SUPERSCRIPT, Block
from ..model.elements import Element
from ..model.patterns import lazy
from .context import Placed, clipped

_MARK = r"[0-9]{1,3}|[a-z]|[*∗†‡§¶#]{1,3}"
_MARKS = lazy(_MARK)
_RAISED_MARKS = lazy(rf"(?:[ ,(\[]*(?:{_MARK})(?![a-z0-9])[ ,)\]]*)+")
_LEVEL_MARKS = lazy(r"(?<=[^\W\d]|[).%])(?: ?\([0-9a-z]\))+\s*$|(?<=\w)[*†‡]{1,3}\s*$")  # at the end of a cell
_OPENING = lazy(rf"\(({_MARK})\)|([*∗†‡]{{1,3}})")
_OPENING_OF_NOTE = lazy(rf"[(\[]?({_MARK})(?![a-z0-9])")
_LONGEST_NOTE = 1000  # characters
_MOST_WAITING = 2000  # elements

Notes = Mapping[str, str]  # each one's text, by its label if it is linked, and else by its mark


def cited_marks(block: Block) -> list[str]:
    """As keys of `Notes`."""
    marks = []
    for line in [line for cell in block.cells for line in cell.lines] or block.lines:
        at = 0
        for text, style, link in line.spans:
            if style & NOTE_MARK:
                marks.append(f"^{link}")
            elif style & SUPERSCRIPT and at and _RAISED_MARKS.fullmatch(text):
                odds = odds_of_note(line.text[:at], text.strip(), line.text[at + len(text) :])
                marks += _MARKS.findall(text) if odds == NOTE or "(" in text else []
            at += len(text)
        if block.cells and line.text.rstrip()[-1:] in ")*†‡" and (found := _LEVEL_MARKS.search(line.text)):
            marks += _MARKS.findall(found[0])
    return marks


def _as_note(element: Element) -> tuple[str, str] | None:
    """Its key and its text."""
    block = element.block
    if block.kind == "footnote" and block.target:
        return f"^{block.target}", element.text
    if block.kind not in ("footnote", "paragraph", "list_item", "caption") or not block.lines:
        return None
    first = block.lines[0]
    is_raised = first.spans and first.spans[0][1] & SUPERSCRIPT
    opening = block.marker or (first.spans[0][0] if is_raised else first.text)
    found = (_OPENING_OF_NOTE if is_raised or block.kind == "footnote" else _OPENING).match(opening)
    return (found[found.lastindex or 0], f"{block.marker} {element.text}") if found else None


def with_notes(elements: Iterable[Placed]) -> Iterator[tuple[Placed, Notes]]:
    """One with marks waits for the first note of each, to the end of its page: for a table, of the page after."""
    waiting: deque[tuple[Placed, dict[str, str], int]] = deque()
    sought: dict[str, list[tuple[dict[str, str], int]]] = {}
    for each in elements:
        element = each.element
        if sought and (note := _as_note(element)):
            for notes, last_page in sought.pop(note[0], ()):
                if element.page <= last_page:
                    notes[note[0]] = clipped(note[1], _LONGEST_NOTE)
        notes = dict.fromkeys(cited_marks(element.block), "")
        last_page = max(element.pages) + bool(element.block.cells) if notes else 0
        for mark in notes:
            sought.setdefault(mark, []).append((notes, last_page))
        waiting.append((each, notes, last_page))
        while waiting and (element.page > waiting[0][2] or all(waiting[0][1].values()) or len(waiting) > _MOST_WAITING):
            yield waiting.popleft()[:2]
        if not waiting:
            sought.clear()
    yield from ((each, notes) for each, notes, _ in waiting)
