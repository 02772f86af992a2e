"""Link the marks in a page's text to its footnotes, where each has exactly one of the other."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..model.blocks import NOTE_MARK, SUPERSCRIPT, Block, TextLine, sliced
from ..model.elements import Element
from ..model.patterns import lazy
from ..render.elements import written

_MARK = lazy(r"([0-9]{1,3}(?![.,]?[0-9])|[*∗†‡§¶]{1,3})[.)]?\s*")
_LINKED_IN = ("paragraph", "list_item", "caption", "heading")


# What raised digits are, from what stands before them.
_POWER, _DOUBTFUL, _NOTE = range(3)
_UNIT = lazy(
    r"(?:\b(?:[cdkmnµμ]m|ft|yd|[дкмс]м|inch(?:es)?|sin|cos|tan)|[0-9] ?(?:sec|mol|rad|feet|miles?|met(?:re|er)s?)"
    r"|(?:(?<!\b(?:19|20)[0-9])[0-9] ?(?!st|nd|rd|th)|per |[/·])[^\W\d_]{1,2}|\(in|"
    r"/[a-z]{3}|(?<![\w’'])[A-Za-zΑ-ωа-я]|[+=−] ?\w{1,3}\)?)$"
)
_VARIABLE = lazy(r"(?<![\w’'.])[a-zα-ω]$")
_NUMBER = lazy(r"(?P<label>(?:[^\W\d_]|,) [^\W\d_][^\W\d_]+\.? |[§$€£] ?)?(?P<digits>[0-9]+(?:[.,][0-9]+)*)$")
_OPERATOR = lazy(r" ?[=×+−<>≈]")
_ELEMENT = lazy(r"[A-Z][a-z]?\b")
_ADDRESS = lazy(r"(?:://|\w\.[a-z]{2,}/)\S*$")
_CONTEXT = 100  # characters


class _Raised(NamedTuple):
    line: int
    span: int
    text: str
    odds: int  # that it is a note's mark


def _odds(before: str, raised: str, after: str) -> int:
    if _ADDRESS.search(before):
        return _NOTE
    if not raised.isdecimal():
        return _DOUBTFUL if _VARIABLE.search(before) else _NOTE
    is_low = raised in ("2", "3")  # as most powers are
    if number := _NUMBER.search(before):
        digits, words = number["digits"], (number["label"] or "").split()
        is_named = bool(words) and not words[-1][0].islower()  # as in "under Article 12", or an amount
        if _OPERATOR.match(after) or before[: number.start("digits")].endswith(("× ", "×", "= ")):
            return _POWER
        if digits in ("2", "10") or (is_low and len(digits) == 1):
            return _DOUBTFUL if is_named else _POWER
        return _NOTE if is_named or len(digits) > 3 else _DOUBTFUL
    if _VARIABLE.search(before) or (_UNIT.search(before) and (is_low or _OPERATOR.match(after))):
        return _POWER
    is_isotope = before[-1:] in (" ", "(") and _ELEMENT.match(after)
    return _DOUBTFUL if is_isotope or _UNIT.search(before) else _NOTE


def _raised(block: Block) -> Iterator[_Raised]:
    """Each raised stretch that is no power, nor a note's own mark."""
    last = ""  # a number and its unit may stand on two lines
    for number, line in enumerate(block.lines or [line for cell in block.cells for line in cell.lines]):
        before, end = last * (not block.cells), 0
        for at, (text, marks, _) in enumerate(line.spans):
            end += len(text)
            is_own = block.kind == "footnote" and number == at == 0
            if marks & SUPERSCRIPT and not is_own and (odds := _odds(before, text.strip(), line.text[end : end + 3])):
                yield _Raised(number, at, text.strip(), odds)
            before = (before + text)[-_CONTEXT:]
        last = line.text[-_CONTEXT:]


def _mark_of(note: Block) -> re.Match[str] | None:
    """A raised mark ends where its span does, even before a digit."""
    first = note.lines[0]
    raised = first.spans[0][0] if first.spans and first.spans[0][1] & SUPERSCRIPT else None
    found = _MARK.match(first.text, 0, len(raised or first.text))
    return found if found and not note.resumes and first.text[found.end() :].strip() else None


def _is_several(note: Block) -> bool:
    """As the authors' affiliations often are, one after the other."""
    return any(_MARK.fullmatch(each.text) and each.odds == _NOTE for each in _raised(note))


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
        marks: dict[str, list[tuple[int, _Raised]]] = {}
        for at, block in enumerate(blocks):
            for raised in _raised(block):
                marks.setdefault(raised.text, []).append((at, raised))
        counts = Counter([mark[1] for _, mark in notes])
        for count, (at, mark) in enumerate(notes, 1):
            found = marks.get(mark[1], []) if counts[mark[1]] == 1 else []
            # Beside the note and its one mark, any other that is as likely, in a cell too, leaves room for doubt.
            found = [each for each in found if each[1].odds == _NOTE] or found
            if len(found) == 1 and blocks[found[0][0]].kind in _LINKED_IN and not _is_several(blocks[at]):
                label, (host, raised) = self._label(mark[1], elements[at].page, count), found[0]
                blocks[host] = _with_reference(blocks[host], raised.line, raised.span, label)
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
