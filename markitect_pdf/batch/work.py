"""The work that a batch does on one source, and what may run it."""

from collections.abc import Callable
from typing import TypeVar

from ..model.options import Keywords
from ..reading.sources import Source

T = TypeVar("T")
Work = Callable[[Source, Keywords], T]
EXECUTOR = "a concurrent.futures.Executor or a Dask Client"
