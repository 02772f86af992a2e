"""Blocks in their places: on their pages, and in the written text. Every view of a document is made from these."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import ClassVar, NamedTuple

from .blocks import Block, TextLine
from .geometry import Box

LISTED = ("list_item", "contents")
LinePlace = tuple[int, int, Box | None]  # start and end in the Markdown, and the line's box


class Element:
    """A block on its page. `render` fills in the rest once, for whichever view asks first.

    A list item is written without its marker and indent, which depend on the items around it.
    """

    __slots__ = ("block", "is_written", "lines", "markdown", "page", "text", "turns")

    def __init__(self, block: Block, page: int, turns: Sequence[int] = ()) -> None:
        self.block = block
        self.page = page  # on which it starts
        self.turns = turns  # each line, or row of a table, with which it enters the next page
        self.is_written = False
        self.markdown = self.text = ""
        self.lines: Sequence[LinePlace] = ()

    def at_level(self, level: int) -> "Element":
        return self if level == self.block.level else Element(self.block._replace(level=level), self.page, self.turns)

    def page_of(self, index: int) -> int:
        """Of a line, or of a table's row."""
        return self.page + bisect_right(self.turns, index)

    @property
    def pages(self) -> set[int]:
        """On which any of it is printed."""
        if self.turns or any(cell.turns for cell in self.block.cells):
            return {self.page, *[page for page, _ in self.printed]}
        return {self.page}

    @property
    def printed(self) -> list[tuple[int, TextLine]]:
        """The page and the line as it is printed, for each of `lines`."""
        if self.block.cells:
            cells = sorted(self.block.cells, key=itemgetter(0, 1))
            return [
                (self.page_of(cell.row) + bisect_right(cell.turns, at), line)
                for cell in cells
                for at, line in enumerate(cell.lines)
            ]
        return [(self.page_of(at), line) for at, line in enumerate(self.block.lines)]


class Fieldless:
    """It passes for a dataclass with no fields, so that `dataclasses.asdict` of a result does not copy it."""

    __dataclass_fields__: ClassVar[dict[str, object]] = {}


class Background:
    """What a chunk needs to know of its document. A stream adds to it as it reads."""

    def __init__(self, source_digest: str) -> None:
        self.source_digest = source_digest
        self.title = ""  # as it is printed
        self.bad_verdicts: dict[int, str] = {}  # by page


class Passage(NamedTuple):
    """Elements, written one after the other."""

    markdown: str
    text: str
    placed: Sequence[tuple[Element, int, int]]  # each with its start, before a list's marker, and its end


def placed_in(passages: Iterable[Passage], separator: str) -> Iterator[tuple[Element, int, int]]:
    """Each element, with its start and end in the Markdown of all the passages."""
    at = 0
    for passage in passages:
        for element, start, end in passage.placed:
            yield element, at + start, at + end
        at += len(passage.markdown) + len(separator) if passage.markdown else 0


def joined(passages: Sequence[Passage], separator: str) -> Passage:
    """Those with no text leave no trace in the strings."""
    placed = list(placed_in(passages, separator))
    markdown = separator.join([each.markdown for each in passages if each.markdown])
    return Passage(markdown, separator.join([each.text for each in passages if each.text]), placed)


class PrintedLine(NamedTuple):
    start: int  # in a passage's Markdown
    end: int
    page: int
    box: Box
    text: str


class PrintedLines:
    """From offsets in a passage's Markdown to the lines behind them."""

    def __init__(self, passage: Passage) -> None:
        self.markdown = passage.markdown
        self._lines = [
            PrintedLine(body + start, body + end, page, box, line.text)
            for element, first, last in passage.placed
            if first < last  # a blank page's are not written
            for body in [last - len(element.markdown)]
            for (start, end, box), (page, line) in zip(element.lines, element.printed, strict=True)
            if box and body + start < last
        ]

    def between(self, start: int, end: int) -> Iterator[PrintedLine]:
        at = bisect_right(self._lines, start, key=lambda line: line.end)
        while start < end and at < len(self._lines) and self._lines[at].start < end:
            yield self._lines[at]
            at += 1
