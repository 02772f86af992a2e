"""A result keeps no glyph positions. To cut a line to its words, its page is read again."""

from collections.abc import Sequence
from contextlib import closing, suppress
from threading import Lock

from ..model.content import Run
from ..model.elements import PrintedLine
from ..model.errors import PdfError
from ..model.geometry import Box, union
from ..model.options import Options
from ..parts.glyphs import character_boxes
from .opening import open_source, typed_errors

_MOST_PAGES, _MOST_LINES = 256, 4096  # that are remembered
_BYTES_LIKE_A_PAGE, _PAGES_LIKE_A_PAGE = 2**20, 32  # to open so much more of a file takes as long as to read one page


class WordBoxes:
    """Where the source cannot be read, as once the file has changed, the positions are estimated from the letters."""

    def __init__(self, source: str | bytes | None, options: Options) -> None:
        self._source = source
        self._options = options
        self._lock = Lock()  # threads may share a result, but not a document
        self._runs: dict[int, Sequence[Run]] = {}
        self._lines: dict[tuple[int, Box, str], list[Box | None]] = {}

    def box(self, line: PrintedLine, markdown: str, start: int, end: int) -> Box | None:
        """Of what `markdown[start:end]` has of the line. None if that is only markup or space."""
        written = markdown[line.start : line.end]
        low, high = max(0, start - line.start), end - line.start
        if not (written[:low] + written[high:]).strip():
            return line.box
        with self._lock, typed_errors():
            if (key := (line.page, line.box, written)) not in self._lines:
                if len(self._lines) >= _MOST_LINES:
                    self._lines.clear()
                self._lines[key] = character_boxes(written, line.text, line.box, self._runs_of(line.page))
            boxes = list(filter(None, self._lines[key][low:high]))
        return union(boxes) if boxes else None

    def _runs_of(self, number: int) -> Sequence[Run]:
        if number not in self._runs:
            if len(self._runs) >= _MOST_PAGES:
                self._runs.clear()
            self._runs[number] = ()
            with suppress(PdfError), typed_errors():
                self._read_from(number)
        return self._runs[number]

    def _read_from(self, first: int) -> None:
        """The file is not kept. So the more it costs to open, the more of the next pages are read on the way."""
        source, self._source = self._source, None  # one that cannot be opened is not tried again
        if source is None:
            return
        opened = open_source(source, self._options)
        with closing(opened.document) as document:
            document.unlock()
            self._source, count = source, document.metadata().pages or 0
            ahead = min(len(opened.data) // _BYTES_LIKE_A_PAGE + count // _PAGES_LIKE_A_PAGE, _MOST_PAGES // 2)
            for number in range(first, min(first + ahead, count) + 1):
                if not self._runs.get(number) and (content := document.page(number).content):
                    self._runs[number] = content.runs
