"""One source's share of a batch, wherever it runs."""

from collections.abc import Callable
from typing import TypeVar

from ..model.errors import PdfError
from ..model.options import Keywords
from ..reading.opening import typed_errors
from ..reading.sources import Source

T = TypeVar("T")
Work = Callable[[Source, Keywords], T]
EXECUTOR = "a concurrent.futures.Executor or a Dask Client"


def attempt(work: Work[T], source: Source, options: Keywords) -> T | PdfError:
    try:
        with typed_errors():
            return work(source, options)
    except PdfError as error:
        return type(error)(*error.args)  # without the traceback, which holds on to the document
