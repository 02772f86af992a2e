"""Options and a source to an open document: what `read`, `stream` and `inspect` start with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from ..backends import find_backend, needs
from ..model.backend import BackendDocument
from ..model.digests import digest_of
from ..model.errors import CorruptPdfError, InternalError, LimitExceededError, NotPdfError, PdfError
from ..model.frozen import replace
from ..model.limits import Budget
from ..model.options import Backend, Ocr, Options
from .sources import Source, image_kind, load

# Options that cannot change the text of a result that is returned. The password must not be guessable from one.
_NOT_IN_FINGERPRINT = ("password", "strict", "expected_digest", "limits", "timeout", "cancel", "progress", "backend")

T = TypeVar("T")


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


def caught(work: Callable[..., T], *arguments: object) -> T | PdfError:
    try:
        with typed_errors():
            return work(*arguments)
    except PdfError as error:
        return type(error)(*error.args)  # without the traceback, which holds on to the document


def open_source(source: Source, options: Options, recognise: bool = True) -> Opened:
    """Without `recognise`, `options.ocr` only admits image files."""
    with typed_errors():
        backend = find_backend(options.backend)
    budget = Budget(options.limits, options.timeout, options.cancel)
    data, path, digest = load(source, budget, options.expected_digest)
    return Opened(open_document(backend, data, options, budget, recognise), backend.name, budget, path, digest, data)


def open_document(
    backend: Backend, data: bytes, options: Options, budget: Budget, recognise: bool = True
) -> BackendDocument:
    with typed_errors():
        kind = image_kind(data)
        if options.ocr and (recognise or kind):
            with needs("OCR", "pypdfium2", "pillow", "numpy", "rapidocr~=3.10.0", "onnxruntime"):
                from ..backends.ocr.document import open_with_ocr

            return open_with_ocr(data, kind, backend, options.ocr, options, budget, recognise)
        try:
            return backend.open(data, options, budget)
        except CorruptPdfError:
            if kind:
                raise NotPdfError(f"not a PDF: this is a {kind} image; read it with ocr=Ocr() or --ocr auto") from None
            raise


def fingerprint(options: Options, backend: str, selected: list[int]) -> str:
    """Equal for two reads of one file whose options ask for the same result."""
    decisive = {name: value for name, value in vars(options).items() if name not in _NOT_IN_FINGERPRINT}
    decisive["page_range"] = selected if options.page_range else None
    if options.ocr and not isinstance(options.ocr.engine, str):
        decisive["ocr"] = options.ocr.engine.name, replace(options.ocr, engine=Ocr.engine)
    return digest_of(ascii([backend, *decisive.items()]).encode())
