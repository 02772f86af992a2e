"""What a result makes only on request: chunks, tables, figures and the boxes of words."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..model.content import Run
from ..model.elements import Passage, joined
from ..model.errors import PdfError
from ..model.options import Options
from ..model.parts import Chunk, Figure, PageBox, Table
from .opening import open_source, typed_errors


class GlyphLocator:
    """A result keeps no glyph positions. To cut a line to its words, its page is read again.

    Where that fails, as it does once the file has changed, the positions are estimated from the letters.
    """

    def __init__(self, source: str | bytes, digest: str, options: Options) -> None:
        is_ours = options.backend == "stdlib"
        self._source = (os.path.abspath(source) if isinstance(source, str) else source) if is_ours else None
        self._options = Options(
            password=options.password,
            include_hidden=options.include_hidden,
            limits=options.limits,
            expected_digest=digest,
            structure=False,
        )
        self._last: tuple[int, Sequence[Run]] = 0, ()

    def __getstate__(self) -> dict[str, Any]:
        """A password does not travel with a result."""
        return {**vars(self), "_options": replace(self._options, password=""), "_last": (0, ())}

    def locate(self, passage: Passage, start: int, end: int, words: bool) -> tuple[PageBox, ...]:
        from ..assemble.locating import locate

        return tuple(locate(passage, start, end, self._runs_of if words else None))

    def _runs_of(self, number: int) -> Sequence[Run]:
        page, runs = self._last
        if page != number:
            runs = ()
            with suppress(PdfError), typed_errors():
                runs = self._read(number)
            self._last = number, runs
        return runs

    def _read(self, number: int) -> Sequence[Run]:
        if self._source is None:
            return ()
        with closing(open_source(self._source, self._options).document) as document:
            content = document.page(number).content
            for run in content.runs if content else ():
                run.edges()  # while the fonts can still be read
            return content.runs if content else ()


class DocumentViews:
    def __init__(self, passages: list[Passage], source_digest: str, options: Options, locator: GlyphLocator) -> None:
        self._passages = passages
        self._source_digest = source_digest
        self._separator = options.separator
        self._normalize = options.normalize_whitespace
        self._locator = locator

    @cached_property
    def _whole(self) -> Passage:
        return joined(self._passages, self._separator)

    def chunks(self, max_size: int, size: Callable[[str], int]) -> tuple[Chunk, ...]:
        from ..assemble.chunks import chunks

        return tuple(chunks(self._passages, self._source_digest, max_size, size, self._normalize))

    def tables(self) -> tuple[Table, ...]:
        from ..assemble.data import tables

        return tuple(tables(self._passages, self._normalize))

    def figures(self) -> tuple[Figure, ...]:
        from ..assemble.data import figures

        return tuple(figures(self._passages))

    def locate(self, start: int, end: int) -> tuple[PageBox, ...]:
        return self._locator.locate(self._whole, start, end, True)
