"""One source's share of a batch, wherever it runs."""

from collections.abc import Callable
from typing import TypeVar

from ..model.options import Keywords
from ..reading.sources import Source

T = TypeVar("T")
Work = Callable[[Source, Keywords], T]
EXECUTOR = "a concurrent.futures.Executor or a Dask Client"
