"""The MarkItDown plug-in: `markitdown -p file.pdf`."""

from typing import Any, BinaryIO, Unpack

from .. import CorruptPdfError, Keywords, PdfError, pdf_adapter_descriptor, read
from .shared import log, missing

try:
    import markitdown
except ImportError as problem:
    raise missing("markitdown") from problem

__plugin_interface_version__ = 1
_PRIORITY = 0.0  # ahead of the built-in PDF converter, which was registered earlier, and behind markitdown-ocr


class PdfConverter(markitdown.DocumentConverter):
    def __init__(self, **options: Unpack[Keywords]) -> None:
        self._options = options

    def accepts(self, file_stream: BinaryIO, stream_info: markitdown.StreamInfo, **kwargs: Any) -> bool:
        media_type = (stream_info.mimetype or "").replace("/x-pdf", "/pdf")
        return pdf_adapter_descriptor().matches(stream_info.extension, media_type)

    def convert(
        self, file_stream: BinaryIO, stream_info: markitdown.StreamInfo, **kwargs: Any
    ) -> markitdown.DocumentConverterResult:
        try:
            document = read(file_stream, **{**self._options, **kwargs.get("markitect_pdf", {})})
        except PdfError as error:
            if isinstance(error, CorruptPdfError) and str(error).startswith("not a PDF"):
                raise  # misnamed: another converter may know the format
            # Any other exception would hand the file to pdfminer, which has none of our limits.
            raise markitdown.ResourceLimitExceeded(str(error)) from error
        log(stream_info.filename or "PDF", document.diagnostics)
        return markitdown.DocumentConverterResult(document.markdown, title=document.metadata.title)


def register_converters(host: markitdown.MarkItDown, /, **kwargs: Any) -> None:
    host.register_converter(PdfConverter(**kwargs.get("markitect_pdf", {})), priority=_PRIORITY)
