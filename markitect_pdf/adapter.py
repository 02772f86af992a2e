"""The `source.pdf` adapter for Markitect. Listing it imports no parser, and its failures are diagnostics."""

import os
from typing import TYPE_CHECKING, Unpack

from .model.errors import PdfError
from .model.options import Keywords
from .model.outcomes import InspectResult, ReadResult
from .model.record import Record

if TYPE_CHECKING:
    from .reading.sources import Source


class PdfAdapter(Record):
    id: str = "source.pdf"
    operations: tuple[str, ...] = ("read",)
    media_types: tuple[str, ...] = ("application/pdf",)
    extensions: tuple[str, ...] = (".pdf",)

    def matches(self, path: str | os.PathLike[str] | None = None, media_type: str | None = None) -> bool:
        by_type = (media_type or "").partition(";")[0].strip().lower() in self.media_types
        return by_type or os.fspath(path or "").lower().endswith(self.extensions)

    def inspect(self, source: "Source", **options: Unpack[Keywords]) -> InspectResult:
        from .quality.diagnostics import failure
        from .reading.inspection import inspect
        from .reading.sources import path_of

        try:
            found = inspect(source, **options)
        except PdfError as error:
            return InspectResult(path_of(source), None, (failure(error),))
        return InspectResult(found.source_path, found, found.diagnostics)

    def read(self, source: "Source", **options: Unpack[Keywords]) -> ReadResult:
        from .quality.diagnostics import failure
        from .reading.reader import read
        from .reading.sources import path_of

        try:
            document = read(source, **options)
        except PdfError as error:
            return ReadResult(path_of(source), None, (failure(error),))
        return ReadResult(document.source_path, document, document.diagnostics)


def pdf_adapter_descriptor() -> PdfAdapter:
    return PdfAdapter()
