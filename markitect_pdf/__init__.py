"""PDF to Markdown in pure Python. Start with `read`; README.md and docs/ describe the rest.

Names are imported on first use, so that a host can list the adapter without loading a parser.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .version import __version__

if TYPE_CHECKING:
    from .adapter import PdfAdapter, pdf_adapter_descriptor
    from .batch.many import read_many
    from .files.figures import SavedFigure, save_figures
    from .files.saving import SavedAttachment, save_attachments
    from .model.backend import BackendDocument, EmbeddedFile, Notice, Page
    from .model.blocks import Block, Cell, Span, TextLine
    from .model.content import Drawing, PageContent, Run, Style
    from .model.errors import (
        CorruptPdfError,
        DigestMismatchError,
        EncryptedPdfError,
        InternalError,
        InvalidOptionError,
        LimitExceededError,
        MissingDependencyError,
        NotPdfError,
        OutputError,
        PdfCancelledError,
        PdfError,
        PdfTimeoutError,
        SourceError,
        UnsupportedEncryptionError,
        UnsupportedFilterError,
        WorkerError,
    )
    from .model.limits import Budget, Limits
    from .model.options import Backend, Keywords, Ocr, OcrEngine, OcrText, Options
    from .model.outcomes import InspectResult, ReadResult
    from .model.parts import Chunk, Field, Figure, Section, Table, TableCell
    from .model.result import (
        Comment,
        Diagnostic,
        Inspection,
        Metadata,
        NormalizedMarkdownDocument,
        OutlineItem,
        PageVerdict,
        Quality,
        Segment,
        SegmentBlock,
        SetAside,
        SourceAsset,
        SourceProvenance,
    )
    from .reading.inspection import inspect
    from .reading.reader import SegmentStream, read, stream

__all__ = [
    "Backend",
    "BackendDocument",
    "Block",
    "Budget",
    "Cell",
    "Chunk",
    "Comment",
    "CorruptPdfError",
    "Diagnostic",
    "DigestMismatchError",
    "Drawing",
    "EmbeddedFile",
    "EncryptedPdfError",
    "Field",
    "Figure",
    "InspectResult",
    "Inspection",
    "InternalError",
    "InvalidOptionError",
    "Keywords",
    "LimitExceededError",
    "Limits",
    "Metadata",
    "MissingDependencyError",
    "NormalizedMarkdownDocument",
    "NotPdfError",
    "Notice",
    "Ocr",
    "OcrEngine",
    "OcrText",
    "Options",
    "OutlineItem",
    "OutputError",
    "Page",
    "PageContent",
    "PageVerdict",
    "PdfAdapter",
    "PdfCancelledError",
    "PdfError",
    "PdfTimeoutError",
    "Quality",
    "ReadResult",
    "Run",
    "SavedAttachment",
    "SavedFigure",
    "Section",
    "Segment",
    "SegmentBlock",
    "SegmentStream",
    "SetAside",
    "SourceAsset",
    "SourceError",
    "SourceProvenance",
    "Span",
    "Style",
    "Table",
    "TableCell",
    "TextLine",
    "UnsupportedEncryptionError",
    "UnsupportedFilterError",
    "WorkerError",
    "__version__",
    "inspect",
    "pdf_adapter_descriptor",
    "read",
    "read_many",
    "save_attachments",
    "save_figures",
    "stream",
]
# Searched in this order: the cheapest to import come first.
_HOMES = (
    "model.errors", "model.limits", "model.options", "model.result", "model.blocks", "model.backend",
    "model.parts", "model.content",
    "adapter", "reading.reader", "reading.inspection", "batch.many", "files.saving", "files.figures",
)  # fmt: skip


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # type checkers would take it to allow any name

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if name in (found := vars(import_module(f".{home}", __name__))):
                globals()[name] = found[name]
                return found[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
