"""Options and a source to an open document: what `read`, `stream` and `inspect` start with."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..backends import find_backend, needs
from ..model.backend import BackendDocument
from ..model.digests import digest_of
from ..model.errors import InternalError, LimitExceededError, PdfError
from ..model.limits import Budget
from ..model.options import Options
from ..quality.summary import NEEDS_OCR
from .sources import Source, load

# Options that cannot change the text of a result that is returned. The password must not be guessable from one.
_NOT_IN_FINGERPRINT = ("password", "strict", "expected_digest", "limits", "timeout", "cancel", "progress", "backend")


class Opened(NamedTuple):
    document: BackendDocument
    backend: str
    budget: Budget
    path: str | None
    digest: str
    data: bytes


@contextmanager
def typed_errors() -> Iterator[None]:
    """Whatever goes wrong inside a backend reaches the caller as a `PdfError`."""
    try:
        yield
    except PdfError:
        raise
    except (MemoryError, RecursionError) as problem:
        raise LimitExceededError("the file needs more memory or stack than this process has") from problem
    except Exception as problem:
        raise InternalError(f"a fault in the extractor ({type(problem).__name__}); please report it") from problem


def open_source(source: Source, options: Options) -> Opened:
    with typed_errors():
        backend = find_backend(options.backend)
    budget = Budget(options.limits, options.timeout, options.cancel)
    data, path, digest = load(source, budget, options.expected_digest)
    with typed_errors():
        document = backend.open(data, options, budget)
        if options.ocr:
            with needs("OCR", "pypdfium2"):
                from ..backends.ocr.document import OcrDocument

            document = OcrDocument(document, data, options.ocr, options, budget, NEEDS_OCR)
        return Opened(document, backend.name, budget, path, digest, data)


def fingerprint(options: Options, backend: str, selected: list[int]) -> str:
    """Equal for two reads of one file whose options ask for the same result."""
    telling = {name: value for name, value in vars(options).items() if name not in _NOT_IN_FINGERPRINT}
    telling["page_range"] = selected if options.page_range else None
    return digest_of(ascii([backend, *telling.items()]).encode())
