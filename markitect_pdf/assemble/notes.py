"""Link the marks in a page's text to its footnotes, where each has exactly one of the other."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..lexicon import numbers
from ..lexicon.powers import NOTE, odds_of_note
from ..model.blocks import NOTE_MARK, SUPERSCRIPT, Block, TextLine, sliced
from ..model.elements import Element
from ..model.scripts import SCRIPT_FORMS

_LINKED_IN = ("paragraph", "list_item", "caption", "heading")
_CONTEXT = 100  # characters


class _Raised(NamedTuple):
    line: int
    span: int
    text: str
    odds: int  # that it is a note's mark


def _raised(block: Block) -> Iterator[_Raised]:
    """Each raised stretch that is no power, nor a note's own mark."""
    lines = block.lines or [line for cell in block.cells for line in cell.lines]
    for number, line in enumerate(lines):
        start = 0
        for at, (text, marks, _) in enumerate(line.spans):
            if marks & SUPERSCRIPT and not (block.kind == "footnote" and number == at == 0):
                above = lines[number - 1].text if number and not block.cells else ""  # a number, over its unit
                before = (above[-_CONTEXT:] + line.text[max(0, start - _CONTEXT) : start])[-_CONTEXT:]
                end = start + len(text)
                if odds := odds_of_note(before, text.strip(), line.text[end : end + 3]):
                    yield _Raised(number, at, text.strip(), odds)
            start += len(text)


def _mark_of(note: Block) -> re.Match[str] | None:
    """A raised mark ends where its span does, even before a digit."""
    first = note.lines[0]
    raised = first.spans[0][0] if first.spans and first.spans[0][1] & SUPERSCRIPT else None
    found = numbers.NOTE_MARK.match(first.text, 0, len(raised or first.text))
    return found if found and not note.resumes and first.text[found.end() :].strip() else None


def _is_several(note: Block) -> bool:
    """As the authors' affiliations often are, one after the other."""
    return any(numbers.NOTE_MARK.fullmatch(each.text) and each.odds == NOTE for each in _raised(note))


def linked(elements: list[Element], labels: set[str]) -> list[Element]:
    """Of one page. `labels` are the numbers that earlier notes have taken, and are brought up to date."""
    blocks = [each.block for each in elements]
    notes = [(at, mark) for at, block in enumerate(blocks) if block.kind == "footnote" and (mark := _mark_of(block))]
    if not notes:
        return elements
    marks: dict[str, list[tuple[int, _Raised]]] = {}
    for at, block in enumerate(blocks):
        for raised in _raised(block):
            marks.setdefault(raised.text, []).append((at, raised))
    counts = Counter([mark[1] for _, mark in notes])
    for count, (at, mark) in enumerate(notes, 1):
        found = marks.get(mark[1], []) if counts[mark[1]] == 1 else []
        # Beside the note and its one mark, any other that is as likely, in a cell too, leaves room for doubt.
        found = [each for each in found if each[1].odds == NOTE] or found
        if len(found) == 1 and blocks[found[0][0]].kind in _LINKED_IN and not _is_several(blocks[at]):
            label, (host, raised) = _label(mark[1], elements[at].page, count, labels), found[0]
            blocks[host] = _with_reference(blocks[host], raised.line, raised.span, label)
            blocks[at] = _as_definition(blocks[at], mark.end(), label)
    pairs = zip(elements, blocks, strict=True)
    return [each if block is each.block else Element(block, each.page) for each, block in pairs]


def _label(mark: str, page: int, count: int, labels: set[str]) -> str:
    """The note's own number, unless another has it: many documents count afresh in each chapter."""
    if mark.isdigit() and mark not in labels:
        labels.add(mark)
        return mark
    return f"p{page}-{mark if mark.isdigit() else f'n{count}'}"


def _with_reference(block: Block, number: int, at: int, label: str) -> Block:
    lines = list(block.lines)
    spans = list(lines[number].spans)
    spans[at] = spans[at][0], SUPERSCRIPT | NOTE_MARK, label
    lines[number] = TextLine(lines[number].text, lines[number].box, spans)
    return block._replace(lines=lines)


def _as_definition(note: Block, length: int, label: str) -> Block:
    """The plain text keeps the mark as it is printed."""
    first = note.lines[0]
    length = len(first.text) - len(first.text[length:].lstrip(" "))
    printed = re.sub(" +", " ", first.text[:length])
    if first.spans and first.spans[0][1] & SUPERSCRIPT and printed.strip(" )").isdigit():
        printed = printed.translate(SCRIPT_FORMS[SUPERSCRIPT])
    return note._replace(lines=[sliced(first, length, len(first.text)), *note.lines[1:]], marker=printed, target=label)
