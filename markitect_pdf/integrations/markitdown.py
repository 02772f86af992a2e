"""The MarkItDown plug-in: `markitdown -p file.pdf`."""

from typing import Any, BinaryIO, Unpack

from .. import (
    InvalidOptionError,
    Keywords,
    MissingDependencyError,
    NotPdfError,
    PdfCancelledError,
    PdfError,
    pdf_adapter_descriptor,
    read,
)
from .shared import LOG, log, missing

try:
    import markitdown
except ImportError as problem:
    raise missing("markitdown") from problem

__plugin_interface_version__ = 1
_PRIORITY = 0.0  # ahead of the built-in PDF converter, which was registered earlier, and behind markitdown-ocr


class RefusedPdfError(markitdown.ResourceLimitExceeded, markitdown.FileConversionException):
    """The first base keeps the file from pdfminer, which has none of our limits. The second lets an archive go on."""


class PdfConverter(markitdown.DocumentConverter):
    def __init__(self, *, jobs: int | None = None, **options: Unpack[Keywords]) -> None:
        self._options = {"jobs": jobs, **options}

    def accepts(self, file_stream: BinaryIO, stream_info: markitdown.StreamInfo, **kwargs: Any) -> bool:
        media_type = (stream_info.mimetype or "").replace("/x-pdf", "/pdf")
        return pdf_adapter_descriptor().matches(stream_info.extension, media_type)

    def convert(
        self, file_stream: BinaryIO, stream_info: markitdown.StreamInfo, **kwargs: Any
    ) -> markitdown.DocumentConverterResult:
        name = stream_info.filename or "PDF"
        try:
            document = read(file_stream, **{**self._options, **kwargs.get("markitect_pdf", {})})
        except NotPdfError:
            raise  # misnamed: another converter may know the format
        except (InvalidOptionError, MissingDependencyError, PdfCancelledError) as error:
            raise markitdown.ResourceLimitExceeded(str(error)) from error  # no fault of the file: an archive stops too
        except PdfError as error:
            LOG.warning("%r was not converted: %s", name, error)  # an archive leaves it out without a word
            raise RefusedPdfError(str(error)) from error
        log(name, document.diagnostics)
        return markitdown.DocumentConverterResult(document.markdown, title=document.metadata.title)


def register_converters(host: markitdown.MarkItDown, /, **kwargs: Any) -> None:
    host.register_converter(PdfConverter(**kwargs.get("markitect_pdf", {})), priority=_PRIORITY)
