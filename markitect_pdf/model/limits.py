"""Bounds on work. They are counted rather than timed, so that a file passes or fails on every machine alike."""

from collections.abc import Iterable, Iterator, Sequence
from time import monotonic
from typing import NamedTuple, Protocol, TypeVar

from .errors import InvalidOptionError, LimitExceededError, PdfCancelledError, PdfTimeoutError
from .frozen import Frozen

MIB = 2**20
ALLOCATIONS = 50_000  # between collections of garbage, in a process of our own: a page makes few cycles
_STRIDE = 1024
Item = TypeVar("Item")


class Cancel(Protocol):
    def is_set(self) -> bool: ...


class Limits(Frozen, kw_only=True):
    """What one document may ask for, as docs/limits.md describes. The defaults admit a manual of 10,000 pages."""

    max_file_bytes: int = 2048 * MIB  # four times a scan of 500 MB
    max_pages: int = 100_000  # ten times that manual
    max_objects: int = 5_000_000  # 500 for each of its pages, enough for tags and links
    max_object_bytes: int = 16 * MIB  # an array of more than a million references
    max_stream_bytes: int = 128 * MIB  # a map with millions of path segments
    max_decoded_bytes: int = 8192 * MIB  # over 800 kB for each page; a read decodes no scans or photographs
    max_page_operators: int = 8_000_000  # a whole path counts as one, so this is millions of shapes
    max_operators: int = 500_000_000  # 50,000 for each page
    max_amplification: int = 200  # ordinary files need a few; this stops a small one that repeats its streams or forms
    max_page_runs: int = 500_000  # ten times a map with 50,000 labels
    max_nesting: int = 100  # far deeper than writers nest, and within Python's stack
    max_reference_chain: int = 32  # one step is the rule
    max_image_pixels: int = 40_000_000  # an A4 page at 600 dpi
    max_output_bytes: int = 512 * MIB  # 50 kB for each page

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) is not int or value < 1:
                raise InvalidOptionError(f"limits.{name} must be a whole number of at least 1")


class Spent(NamedTuple):
    operators: int
    decoded: int


class Budget:
    """The work that one document has left, and its clock."""

    __slots__ = ("_cancel", "_deadline", "_decoded", "_earned", "_operators", "_output", "_timeout", "limits")

    def __init__(self, limits: Limits, timeout: float | None = None, cancel: Cancel | None = None) -> None:
        self.limits = limits
        self._timeout = timeout
        self._deadline = None if timeout is None else monotonic() + timeout
        self._cancel = cancel
        self._operators = self._decoded = self._output = 0
        self._earned = limits.max_page_operators

    def admit(self, file_bytes: int) -> None:
        """Let the file earn work by its size: a small file that asks for much is reusing its own bytes."""
        self.require("max_file_bytes", file_bytes)
        self._earned = self.limits.max_page_operators + self.limits.max_amplification * file_bytes

    def exceeded(self, name: str) -> LimitExceededError:
        return LimitExceededError(
            f"the file exceeds the limit {name} ({getattr(self.limits, name):,}); "
            f"raise it with limits=Limits({name}=...) or --limit {name}=N"
        )

    def require(self, name: str, amount: int) -> None:
        if amount > getattr(self.limits, name):
            raise self.exceeded(name)

    def check_clock(self) -> None:
        if self._cancel is not None and self._cancel.is_set():
            raise PdfCancelledError("the read was cancelled")
        if self._deadline is not None and monotonic() > self._deadline:
            raise PdfTimeoutError(f"the read took longer than the timeout of {self._timeout:g} s")

    def paced(self, items: Sequence[Item], parts: int = 0) -> Iterable[Item]:
        """The items, with a look at the clock now and then if they are many, or have many `parts` in all."""
        if parts >= _STRIDE:
            return self._in_strides(items, 1)
        return items if len(items) < _STRIDE else self._in_strides(items, _STRIDE)

    def _in_strides(self, items: Sequence[Item], stride: int) -> Iterator[Item]:
        for at in range(0, len(items), stride):
            self.check_clock()
            yield from items[at : at + stride]

    def spend(self, operators: int) -> None:
        """Charge content operators, or other work in units of about the same cost."""
        self._operators += operators
        if self._operators > self.limits.max_operators:
            raise self.exceeded("max_operators")
        if self._operators > self._earned:
            raise self.exceeded("max_amplification")
        if self._deadline is not None or self._cancel is not None:
            self.check_clock()

    def spend_decoded(self, size: int) -> None:
        self._decoded += size
        self.require("max_decoded_bytes", self._decoded)
        self.spend(size >> 8)

    @property
    def spent(self) -> Spent:
        return Spent(self._operators, self._decoded)

    def spent_since(self, before: Spent) -> Spent:
        return Spent(self._operators - before.operators, self._decoded - before.decoded)

    def absorb(self, spent: Spent) -> None:
        """Charge what a worker process did."""
        self._decoded += spent.decoded
        self.require("max_decoded_bytes", self._decoded)
        self.spend(spent.operators)

    def spend_output(self, size: int) -> None:
        self._output += size
        self.require("max_output_bytes", self._output)
