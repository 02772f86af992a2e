"""Every failure is a `PdfError` whose `code` a program can act on."""


class PdfError(Exception):
    """Base of all errors of this package. The message is one line that names the cause."""

    code = "source.pdf.error"


class InvalidOptionError(PdfError):
    """An option has the wrong name, type or range."""

    code = "source.pdf.invalid_option"


class SourceError(PdfError):
    """The source cannot be opened, or is not a regular file."""

    code = "source.pdf.unreadable_source"


class DigestMismatchError(PdfError):
    """The source is not the one that `expected_digest` names."""

    code = "source.pdf.digest_mismatch"


class CorruptPdfError(PdfError):
    """The source is not a PDF, is damaged beyond repair, or needs a repair that `strict` forbids."""

    code = "source.pdf.corrupt_pdf"


class NotPdfError(CorruptPdfError):
    """The source is empty, or of another format."""


class UnsupportedFilterError(CorruptPdfError):
    """The file may be sound, but its pages are packed with a filter that is not supported, such as Brotli."""


class EncryptedPdfError(PdfError):
    """The password is missing or wrong."""

    code = "source.pdf.encrypted_pdf"


class UnsupportedEncryptionError(EncryptedPdfError):
    """The file is locked by something other than a password, such as a certificate."""


class LimitExceededError(PdfError):
    """The file asks for more work than `Limits` allows."""

    code = "source.pdf.limit_exceeded"


class PdfTimeoutError(PdfError):
    """The read took longer than `timeout`."""

    code = "source.pdf.timeout"


class PdfCancelledError(PdfError):
    """`cancel` was set."""

    code = "source.pdf.cancelled"


class MissingDependencyError(PdfError, ImportError):
    """An optional package, program or language is not installed. Frameworks let an `ImportError` through."""

    code = "source.pdf.missing_dependency"


class OutputError(PdfError):
    """A result cannot be written where it was asked for."""

    code = "source.pdf.unwritable_output"


class InternalError(PdfError):
    """A fault in this package or in a backend, not in the file."""

    code = "source.pdf.internal_error"


class WorkerError(PdfError):
    """The worker that was reading the file for a batch died, or could not be reached."""

    code = "source.pdf.worker_failed"
