"""Cut a unit that is too large for a chunk: between blocks, then sentences, rows or lines, then words, then letters."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate

from ..model.blocks import Block, Cell, TextLine, sliced
from ..model.elements import Element
from ..model.errors import InvalidOptionError
from ..render.elements import written
from ..render.tables import header_rows_of

Fits = Callable[[list[Element]], bool]

_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\bal)(?<!\bFig)[.!?][\"'”’)\]0-9]* +(?=[^a-z])|[。！？]")
_WORD_END = re.compile(r"\S +")
_CUT_AS_THEY_ARE = ("heading", "list_item", "contents", "footnote", "figure", "code", "lines")
_NAMING = ("heading", "caption")


def split(unit: list[Element], fits: Fits, normalize: bool) -> Iterator[list[Element]]:
    """The headings and the caption before an element go with its first piece, and one after it with its last."""
    lead: list[Element] = []
    for element in unit:
        if fits([*lead, element]):
            lead.append(element)
            continue
        cutter = (_TableCutter if element.block.kind == "table" else _TextCutter)(element, normalize)
        if lead and not (lead[-1].block.kind in _NAMING and cutter.can_start_after(lead, fits)):
            yield lead
            lead = []
        *pieces, lead = cutter.pieces(lead, fits)
        yield from pieces
    yield lead


def _last_fitting(
    cuts: Sequence[int], start: int, piece: Callable[[int], Element], lead: list[Element], fits: Fits
) -> int | None:
    """The farthest cut after `start` whose piece fits. It gallops, so the work does not depend on how much is left."""

    def is_too_far(at: int) -> bool:
        return not fits([*lead, piece(cuts[at])])

    first = bisect_right(cuts, start)
    good, step = first - 1, 1
    while good + step < len(cuts) and not is_too_far(good + step):
        good, step = good + step, 2 * step
    good += bisect_left(range(good + 1, min(good + step, len(cuts))), True, key=is_too_far)
    return cuts[good] if good >= first else None


class _TextCutter:
    def __init__(self, element: Element, normalize: bool) -> None:
        self._element = element
        self._normalize = normalize
        block = element.block
        self._keeps_lines = block.kind in ("code", "lines")
        self._text = text = "".join([line.text for line in block.lines])
        self._ends = list(accumulate([len(line.text) for line in block.lines]))
        sentences = self._ends if self._keeps_lines else [found.end() for found in _SENTENCE_END.finditer(text)]
        words = [found.end() for found in _WORD_END.finditer(text)]
        self._cuts = [*sentences, len(text)], words, range(len(text) + 1)

    def _piece(self, start: int, end: int, bare: bool) -> Element:
        element, block = self._element, self._element.block
        first, last = bisect_right(self._ends, start), bisect_left(self._ends, end)
        lines = []
        for line, line_end in zip(block.lines[first : last + 1], self._ends[first : last + 1], strict=True):
            offset = line_end - len(line.text)
            part = sliced(line, max(0, start - offset), end - offset)
            lines.append(TextLine(part.text, part.box) if bare else part)
        lines[-1] = sliced(lines[-1], 0, len(lines[-1].text.rstrip(" ")))
        if block.kind != "code" or bare:
            lines[0] = sliced(lines[0], len(lines[0].text) - len(lines[0].text.lstrip(" ")), len(lines[0].text))
        goes_on = start > 0 and not self._keeps_lines
        if bare or goes_on or block.kind not in _CUT_AS_THEY_ARE:
            block = Block("lines" if self._keeps_lines else "paragraph")
        turns = [turn - first for turn in element.turns if first < turn <= last]
        return written(block._replace(lines=lines), element.page_of(first), self._normalize, turns)

    def can_start_after(self, lead: list[Element], fits: Fits) -> bool:
        end = min(self._cuts[1][:1] or [len(self._text)])
        return bool(self._text) and fits([*lead, self._piece(0, end, False)])

    def pieces(self, lead: list[Element], fits: Fits) -> Iterator[list[Element]]:
        start = 0
        if not self._text.strip():  # the mark of a figure is no text, and is left out if there is no room for it
            yield [*lead, self._element] if fits([*lead, self._element]) else lead
        while self._text[start : start + 1] and not self._text[start:].isspace():
            end, bare = self._next_cut(start, lead, fits)
            yield [*lead, self._piece(start, end, bare)]
            start, lead = end, []

    def _next_cut(self, start: int, lead: list[Element], fits: Fits) -> tuple[int, bool]:
        """Markup is given up last, where even one letter does not fit with it."""
        for bare in (False, True):
            for cuts in self._cuts:
                if end := _last_fitting(cuts, start, partial(self._piece, start, bare=bare), lead, fits):
                    return end, bare
        raise InvalidOptionError("max_size is too small for one character, as `size` measures it")


class _TableCutter:
    """Each piece repeats the header."""

    def __init__(self, element: Element, normalize: bool) -> None:
        self._element = element
        self._normalize = normalize
        self._header = header_rows_of(element.block)
        self._cells = cells = sorted(element.block.cells, key=lambda cell: cell[:2])
        self._rows = [cell.row for cell in cells]
        self._height = max([cell.row + cell.rows for cell in cells])
        merged = {row for cell in cells for row in range(cell.row + 1, cell.row + cell.rows)}
        self._cuts = [row for row in range(self._header + 1, self._height + 1) if row not in merged]

    def _between(self, start: int, end: int) -> list[Cell]:
        return self._cells[bisect_left(self._rows, start) : bisect_left(self._rows, end)]

    def _piece(self, start: int, end: int) -> Element:
        element, header = self._element, self._header
        body = [cell._replace(row=cell.row - start + header) for cell in self._between(start, end)]
        head = [cell._replace(rows=min(cell.rows, header - cell.row)) for cell in self._between(0, header)]
        if start > header:  # the header stands elsewhere, so it gets no boxes here
            head = [cell._replace(lines=[line._replace(box=None) for line in cell.lines]) for cell in head]
        turns = [turn - start + header for turn in element.turns if start < turn < end]
        block = element.block._replace(cells=head + body, header_rows=header)
        return written(block, element.page_of(start), self._normalize, turns)

    def can_start_after(self, lead: list[Element], fits: Fits) -> bool:
        return bool(self._cuts) and fits([*lead, self._piece(self._header, self._cuts[0])])

    def pieces(self, lead: list[Element], fits: Fits) -> Iterator[list[Element]]:
        start = self._header
        if not self.can_start_after(lead, fits):
            yield from self._as_text(0, start, fits)
        while start < self._height:
            if end := _last_fitting(self._cuts, start, partial(self._piece, start), lead, fits):
                yield [*lead, self._piece(start, end)]
            else:
                end = self._cuts[bisect_right(self._cuts, start)]
                yield from self._as_text(start, end, fits)
            start, lead = end, []

    def _as_text(self, start: int, end: int, fits: Fits) -> Iterator[list[Element]]:
        """Rows that do not fit even alone under the header: each cell is a paragraph."""
        cells = [
            written(Block("paragraph", cell.lines), self._element.page_of(cell.row), self._normalize)
            for cell in self._between(start, end)
        ]
        yield from filter(None, split([each for each in cells if each.text], fits, self._normalize))
