"""Link the marks in a page's text to its footnotes, where each has exactly one of the other."""

import re
from collections import Counter
from collections.abc import Iterator

from ..model.blocks import NOTE_MARK, SUPERSCRIPT, Block, TextLine, sliced
from ..model.elements import Element
from ..model.patterns import lazy
from ..render.elements import written

_MARK = lazy(r"([0-9]{1,3}(?![.,]?[0-9])|[*∗†‡§¶]{1,3})[.)]?\s*")
_POWER_BASE = lazy(r"(?:(?<![0-9]{3})[0-9]|\b(?:[a-zA-Z]|[ckm]m|ft))$")  # a number that is no year, or a unit
_LINKED_IN = ("paragraph", "list_item", "caption", "heading")


def _raised(block: Block) -> Iterator[tuple[int, int, str]]:
    """The line, the span and the text of each raised stretch that is no power, nor a note's own mark."""
    for number, line in enumerate(block.lines or [line for cell in block.cells for line in cell.lines]):
        before = ""
        for at, (text, marks, _) in enumerate(line.spans):
            is_own = block.kind == "footnote" and number == at == 0
            if marks & SUPERSCRIPT and not is_own and not _POWER_BASE.search(before[-8:]):
                yield number, at, text.strip()
            before = text


def _mark_of(note: Block) -> re.Match[str] | None:
    """A raised mark ends where its span does, even before a digit."""
    first = note.lines[0]
    raised = first.spans[0][0] if first.spans and first.spans[0][1] & SUPERSCRIPT else None
    found = _MARK.match(first.text, 0, len(raised or first.text))
    return found if found and first.text[found.end() :].strip() else None


def _is_several(note: Block) -> bool:
    """As the authors' affiliations often are, one after the other."""
    return any(_MARK.fullmatch(text) for _, _, text in _raised(note))


class Notes:
    def __init__(self, normalize: bool) -> None:
        self._normalize = normalize
        self._numbers: set[str] = set()  # that are labels already

    def linked(self, elements: list[Element]) -> list[Element]:
        """Of one page."""
        if not any(each.block.kind == "footnote" for each in elements):
            return elements
        blocks = [each.block for each in elements]
        notes = [
            (at, mark) for at, block in enumerate(blocks) if block.kind == "footnote" and (mark := _mark_of(block))
        ]
        marks = [(at, *found) for at, block in enumerate(blocks) for found in _raised(block)]
        # Beside the note and its one mark, any other, in a cell too, leaves room for doubt.
        counts = Counter([mark[1] for _, mark in notes] + [text for *_, text in marks])
        places = {text: (at, line, span) for at, line, span, text in marks if blocks[at].kind in _LINKED_IN}
        for count, (at, mark) in enumerate(notes, 1):
            if counts[mark[1]] == 2 and mark[1] in places and not _is_several(blocks[at]):
                label, (host, line, span) = self._label(mark[1], elements[at].page, count), places[mark[1]]
                blocks[host] = _with_reference(blocks[host], line, span, label)
                blocks[at] = _as_definition(blocks[at], mark.end(), label, elements[at].text)
        return [
            each if block is each.block else written(block, each.page, self._normalize)
            for each, block in zip(elements, blocks, strict=True)
        ]

    def _label(self, mark: str, page: int, count: int) -> str:
        """The note's own number, unless another has it: many documents count afresh in each chapter."""
        if mark.isdigit() and mark not in self._numbers:
            self._numbers.add(mark)
            return mark
        return f"p{page}-{mark if mark.isdigit() else f'n{count}'}"


def _with_reference(block: Block, number: int, at: int, label: str) -> Block:
    lines = list(block.lines)
    spans = list(lines[number].spans)
    spans[at] = spans[at][0], SUPERSCRIPT | NOTE_MARK, label
    lines[number] = TextLine(lines[number].text, lines[number].box, spans)
    return block._replace(lines=lines)


def _as_definition(note: Block, length: int, label: str, text: str) -> Block:
    """`text` is the note's plain text, which keeps the mark as it is printed."""
    first = note.lines[0]
    length = len(first.text) - len(first.text[length:].lstrip(" "))
    return note._replace(
        lines=[sliced(first, length, len(first.text)), *note.lines[1:]], marker=text[:length], target=label
    )
