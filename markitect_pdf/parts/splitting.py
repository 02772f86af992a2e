"""Cut a unit that is too large for a chunk: between blocks, then sentences, rows or lines, then words, then letters.

It is the block that is cut, and each piece is written anew, so that no fence, link or formula is left open.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate

from ..lexicon.sentences import SENTENCE_BREAK
from ..model.blocks import (
    ASIDES,
    MATH,
    NOTE_MARK,
    Block,
    Cell,
    TextLine,
    copy_of_header,
    header_rows_of,
    height_of,
    new_cell,
    sliced,
)
from ..model.elements import Element
from ..model.errors import InvalidOptionError
from ..render import inline
from ..render.blocks import written
from ..render.inline import Dialect

Fits = Callable[[list[Element]], bool]

_WORD_END = re.compile(r"\S +")
_NAMING = ("heading", "caption")
_FAR, _SHORTEST_GUESS = 4, 16  # a cut so many guesses away seldom fits; a guess is in letters or rows


def split(unit: list[Element], fits: Fits, dialect: Dialect) -> Iterator[list[Element]]:
    """The headings and the caption before an element go with its first piece, and one after a table with its last."""
    lead: list[Element] = []
    for at, element in enumerate(unit):
        is_table = element.block.kind == "table"
        tail = unit[at + 1 : at + 2] if is_table else []
        if fits([*lead, element, *tail]):
            lead.append(element)
        elif element.text.strip():  # the mark of a figure is no text, and is left out if there is no room for it
            cutter = _TableCutter(element, tail, fits, dialect) if is_table else _TextCutter(element, fits, dialect)
            if lead and not (lead[0].block.kind in _NAMING and cutter.can_start_after(lead)):
                yield lead
                lead = []
            *pieces, lead = cutter.pieces(lead)
            yield from pieces
    if lead:
        yield lead


def ending(elements: list[Element], fits: Fits, dialect: Dialect) -> list[Element]:
    """As much of the last text as fits: whole blocks and sentences, or if there is room for none, words."""
    found: list[Element] = []
    for element in reversed([each for each in elements if each.block.kind not in (*ASIDES, "figure")]):
        if element.block.kind in ("table", *_NAMING):
            break
        if not fits([element, *found]):
            return _TextCutter(element, fits, dialect).ending(found) + found
        found.insert(0, element)
    return found


def _farthest(cuts: Sequence[int], start: int, guess: int, fits: Callable[[int], bool]) -> int | None:
    """The last cut after `start` up to which the piece fits. It gallops from the guess: what is left costs nothing."""
    first = bisect_right(cuts, start)
    good, bad = first - 1, len(cuts)
    at, step = max(first, bisect_right(cuts, guess) - 1), 1
    while bad - good > 1:
        at = at if good < at < bad else (good + bad) // 2
        good, bad, at = (at, bad, at + step) if _fits_up_to(cuts[at], start, guess, fits) else (good, at, at - step)
        step *= 2
    return cuts[good] if good >= first else None


def _fits_up_to(end: int, start: int, guess: int, fits: Callable[[int], bool]) -> bool:
    """A far cut is approached in steps. Where there is no nearer one, each piece would else write all that is left."""
    reach = _FAR * max(guess - start, _SHORTEST_GUESS)
    while start + 2 * reach < end:
        if not fits(start + reach):
            return False
        reach *= _FAR
    return fits(end)


def _turns_within(element: Element, first: int, last: int) -> Sequence[int]:
    """Those after the first line or row, up to the last."""
    return element.turns[bisect_right(element.turns, first) : bisect_right(element.turns, last)]


def _inside_atoms(lines: Sequence[TextLine]) -> set[int]:
    """The offsets at which a cut would part a formula or a note's mark, each of which is written as a whole."""
    inside: set[int] = set()
    at = 0
    for line in lines:
        for text, marks, _ in line.spans or [(line.text, 0, "")]:
            if marks & (MATH | NOTE_MARK):
                inside.update(range(at + 1, at + len(text.rstrip(" "))))
            at += len(text)
    return inside


class _TextCutter:
    """Where not even a word fits with its markup, a piece is bare: plain text, with no link, style or LaTeX."""

    def __init__(self, element: Element, fits: Fits, dialect: Dialect) -> None:
        self._element = element
        self._fits = fits
        self._dialect = dialect
        lines = element.block.lines
        self._keeps_lines = element.block.kind in ("code", "lines")
        self._text = text = "".join([line.text for line in lines])
        self._end = len(text.rstrip(" "))
        self._line_ends = list(accumulate([len(line.text) for line in lines]))
        sentences = self._line_ends if self._keeps_lines else [found.end() for found in SENTENCE_BREAK.finditer(text)]
        inside = _inside_atoms(lines)
        self._words = [*(found.end() for found in _WORD_END.finditer(text, 0, self._end)), len(text)]
        self._whole_words = [cut for cut in self._words if cut not in inside]
        self._sentences = [*(cut for cut in sentences if cut not in inside), len(text)]

    def _piece(self, start: int, end: int, bare: bool) -> Element:
        element, block = self._element, self._element.block
        first, last = bisect_right(self._line_ends, start), bisect_left(self._line_ends, end)
        lines = []
        for line, line_end in zip(block.lines[first : last + 1], self._line_ends[first : last + 1], strict=True):
            offset = line_end - len(line.text)
            part = sliced(line, max(0, start - offset), end - offset)
            lines.append(TextLine(inline.plain(inline.join([part], "", inline.VERBATIM)), part.box) if bare else part)
        lines[-1] = sliced(lines[-1], 0, len(lines[-1].text.rstrip(" ")))
        if block.kind != "code" or bare:
            lines[0] = sliced(lines[0], len(lines[0].text) - len(lines[0].text.lstrip(" ")), len(lines[0].text))
        if bare or (start and not self._keeps_lines):
            block = Block("lines" if self._keeps_lines else "paragraph")
        turns = [turn - first for turn in _turns_within(element, first, last)]
        return written(Element(block._replace(lines=lines), element.page_of(first), turns), self._dialect)

    def _fits_after(self, lead: list[Element], start: int, bare: bool, end: int) -> bool:
        return self._fits([*lead, self._piece(start, end, bare)])

    def can_start_after(self, lead: list[Element]) -> bool:
        return self._fits_after(lead, 0, False, self._whole_words[0])

    def pieces(self, lead: list[Element]) -> Iterator[list[Element]]:
        start, length, marker = 0, 0, self._element.block.marker
        if marker and not self.can_start_after(lead):  # a bare piece has no place for an item's number
            alone = Element(Block("paragraph", [TextLine(marker.strip())]), self._element.page)
            yield from split([written(alone, self._dialect)], self._fits, self._dialect)
        while start < self._end:
            end, bare = self._next_cut(start, start + length, lead)
            yield [*lead, self._piece(start, end, bare)]
            start, length, lead = end, end - start, []

    def ending(self, after: list[Element]) -> list[Element]:
        def fits(start: int) -> bool:
            return self._fits([self._piece(start, len(self._text), False), *after])

        for cuts in (self._sentences, [] if after else self._whole_words):
            starts = [cut for cut in cuts if cut < self._end]
            if (at := bisect_left(starts, True, key=fits)) < len(starts):
                return [self._piece(starts[at], len(self._text), False)]
        return []

    def _next_cut(self, start: int, guess: int, lead: list[Element]) -> tuple[int, bool]:
        letters = range(len(self._text) + 1)
        for cuts, bare in ((self._sentences, False), (self._whole_words, False), (self._words, True), (letters, True)):
            if end := _farthest(cuts, start, guess, partial(self._fits_after, lead, start, bare)):
                return end, bare
        raise InvalidOptionError("the chunk size is too small for the Markdown of one character")


class _TableCutter:
    """Each piece repeats the header, and any cell that spans into it from above."""

    def __init__(self, element: Element, tail: list[Element], fits: Fits, dialect: Dialect) -> None:
        self._element = element
        self._fits = fits
        self._dialect = dialect
        self._header, self._copy = header_rows_of(element.block), copy_of_header(element.block)
        self._cells = cells = sorted(element.block.cells, key=lambda cell: cell[:2])
        self._rows = [cell.row for cell in cells]
        self._height = height = height_of(cells)
        self._spanning: dict[int, list[Cell]] = {}  # into each row
        for cell in cells:
            for row in range(cell.row + 1, cell.row + cell.rows):
                self._spanning.setdefault(row, []).append(cell)
        self._cuts = [row for row in range(height + 1) if row not in self._spanning], range(height + 1)
        self._tail = tail if height > self._header and fits([self._piece(height - 1, height), *tail]) else []

    def _between(self, start: int, end: int) -> list[Cell]:
        return self._cells[bisect_left(self._rows, start) : bisect_left(self._rows, end)]

    def _piece(self, start: int, end: int) -> Element:
        element, header = self._element, self._header
        own_header = [cell._replace(rows=min(cell.rows, header - cell.row)) for cell in self._between(0, header)]
        cells = list(self._copy) if start > header else own_header
        for row, column, lines, tall, wide, cut in (*self._spanning.get(start, ()), *self._between(start, end)):
            top = max(row, start)
            cells.append(new_cell((top - start + header, column, lines, min(row + tall, end) - top, wide, cut)))
        turns = [turn - start + header for turn in _turns_within(element, start, end - 1)]
        block = element.block._replace(cells=cells, header_rows=header)
        return written(Element(block, element.page_of(start), turns), self._dialect)

    def _fits_after(self, lead: list[Element], start: int, end: int) -> bool:
        return self._fits([*lead, self._piece(start, end), *(self._tail if end == self._height else ())])

    def can_start_after(self, lead: list[Element]) -> bool:
        return self._height > self._header and self._fits_after(lead, self._header, self._header + 1)

    def pieces(self, lead: list[Element]) -> Iterator[list[Element]]:
        start, length = self._header, min(self._height // 2, _SHORTEST_GUESS)
        if not self.can_start_after(lead):
            yield from self._as_text(0, start)
        while start < self._height:
            ends = (
                _farthest(cuts, start, start + length, partial(self._fits_after, lead, start)) for cuts in self._cuts
            )
            if end := next(filter(None, ends), None):
                yield [*lead, self._piece(start, end)]
            else:
                yield from self._as_text(start, end := start + 1)
            start, length, lead = end, end - start, []

    def _as_text(self, start: int, end: int) -> Iterator[list[Element]]:
        """Rows that do not fit even alone under the header: each cell is a paragraph."""
        cells = [
            written(Element(Block("paragraph", cell.lines), self._element.page_of(cell.row), cell.turns), self._dialect)
            for cell in self._between(start, end)
        ]
        return split([each for each in cells if each.text], self._fits, self._dialect)
