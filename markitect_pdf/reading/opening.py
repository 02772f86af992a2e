"""Options and a source to an open document: what `read`, `stream` and `inspect` start with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from ..backends import find_backend, needs
from ..model.backend import BackendDocument
from ..model.digests import digest_of
from ..model.errors import InternalError, InvalidOptionError, LimitExceededError, PdfError
from ..model.limits import Budget
from ..model.options import Backend, Options, demand, demand_count
from ..quality.summary import NEEDS_OCR
from .sources import Source, load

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


def demand_jobs(jobs: int) -> None:
    demand_count(jobs, "jobs")
    try:
        import multiprocessing.synchronize
    except ImportError as problem:
        raise InvalidOptionError("jobs must be left out on a platform without semaphores") from problem
    is_daemon = multiprocessing.current_process().daemon
    demand(not is_daemon, "jobs", "left out in a daemon process, which can start no workers")


def open_source(source: Source, options: Options) -> Opened:
    with typed_errors():
        backend = find_backend(options.backend)
    budget = Budget(options.limits, options.timeout, options.cancel)
    data, path, digest = load(source, budget, options.expected_digest)
    return Opened(open_document(backend, data, options, budget), backend.name, budget, path, digest, data)


def open_document(backend: Backend, data: bytes, options: Options, budget: Budget) -> BackendDocument:
    with typed_errors():
        document = backend.open(data, options, budget)
        if options.ocr:
            with needs("OCR", "pypdfium2"):
                from ..backends.ocr.document import OcrDocument

            document = OcrDocument(document, data, options.ocr, options, budget, NEEDS_OCR)
        return document


def fingerprint(options: Options, backend: str, selected: list[int]) -> str:
    """Equal for two reads of one file whose options ask for the same result."""
    telling = {name: value for name, value in vars(options).items() if name not in _NOT_IN_FINGERPRINT}
    telling["page_range"] = selected if options.page_range else None
    return digest_of(ascii([backend, *telling.items()]).encode())
