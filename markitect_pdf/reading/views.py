"""What a result makes only on request: a segment's text, sections, chunks, tables, figures and the boxes of words."""

import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..model.elements import Background, Element, Fieldless, Passage, PrintedLines, joined
from ..model.frozen import replace
from ..model.geometry import Box, rounded
from ..model.options import Options
from ..model.parts import Chunk, Figure, PageBox, Section, Table, in_reading_order
from ..model.result import SegmentBlock, segment_block
from ..render.inline import Dialect
from ..render.passages import is_blank, passage
from .opening import typed_errors

if TYPE_CHECKING:
    from .word_boxes import WordBoxes


def dialect_of(options: Options) -> Dialect:
    return Dialect(options.normalize_whitespace, options.formulas and options.structure)


class GlyphLocator:
    """Knows how to open a result's source again."""

    def __init__(self, source: str | bytes | None, digest: str, options: Options) -> None:
        is_ours = options.backend == "stdlib"
        self._source = (os.path.abspath(source) if isinstance(source, str) else source) if is_ours else None
        self._options = Options(
            password=options.password,
            include_hidden=options.include_hidden,
            limits=options.limits,
            expected_digest=digest,
            structure=False,
        )

    def __getstate__(self) -> dict[str, Any]:
        """Neither a password nor the file's bytes travel with a result."""
        path = self._source if isinstance(self._source, str) else None
        return {"_source": path, "_options": replace(self._options, password="")}

    @cached_property
    def _words(self) -> "WordBoxes":
        from .word_boxes import WordBoxes

        return WordBoxes(self._source, self._options)

    def locate(self, lines: PrintedLines, start: int, end: int) -> tuple[PageBox, ...]:
        boxes = ((line.page, self._words.box(line, lines.markdown, start, end)) for line in lines.between(start, end))
        return tuple([(page, rounded(box)) for page, box in boxes if box])


class PageViews(Fieldless):
    """What a segment makes from its page's elements when it is asked."""

    def __init__(self, elements: list[Element], options: Options, locator: GlyphLocator) -> None:
        self.elements = elements
        self.is_blank = is_blank(elements)
        self._dialect = dialect_of(options)
        self._is_numbered = options.include_page_breaks
        self._locator = locator

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PageViews) and self.blocks == other.blocks

    @cached_property
    def passage(self) -> Passage:
        if self.is_blank:
            return Passage("", "", [(each, 0, 0) for each in self.elements])
        with typed_errors():
            return passage(self.elements, self._dialect, f"<!-- page: {self.elements[0].page} -->" * self._is_numbered)

    @cached_property
    def blocks(self) -> tuple[SegmentBlock, ...]:
        return tuple([segment_block(each, start, end) for each, start, end in self.passage.placed if start < end])

    @cached_property
    def _lines(self) -> PrintedLines:
        return PrintedLines(self.passage)

    def locate(self, start: int, end: int, words: bool) -> tuple[Box, ...]:
        if words:
            return tuple([box for _, box in self._locator.locate(self._lines, start, end)])
        return tuple([rounded(line.box) for line in self._lines.between(start, end)])


class DocumentViews(Fieldless):
    """What a document makes from its passages when it is asked."""

    def __init__(
        self, passages: list[Passage], background: Background, options: Options, locator: GlyphLocator
    ) -> None:
        self._passages = passages
        self._background = background
        self._separator = options.separator
        self._dialect = dialect_of(options)
        self._locator = locator

    @cached_property
    def _lines(self) -> PrintedLines:
        return PrintedLines(joined(self._passages, self._separator))

    def chunks(self, max_size: int, size: Callable[[str], int], overlap: int) -> tuple[Chunk, ...]:
        from ..parts.chunks import Chunker

        return tuple(Chunker(self._background, max_size, size, overlap, self._dialect).chunks(self._passages))

    def sections(self) -> tuple[Section, ...]:
        from ..parts.sections import sections

        return in_reading_order(sections(self._passages, self._separator))

    def tables(self) -> tuple[Table, ...]:
        from ..parts.data import tables

        return tuple(tables(self._passages, self._dialect))

    def figures(self) -> tuple[Figure, ...]:
        from ..parts.data import figures

        return tuple(figures(self._passages))

    def locate(self, start: int, end: int) -> tuple[PageBox, ...]:
        return self._locator.locate(self._lines, start, end)
