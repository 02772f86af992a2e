"""One document's pages on several processes.

Each worker opens the document, and takes a share of the sample through layout with the profile that it is sent. Then
the workers prepare the other pages, a few at a time. This process finishes each in order, so the bytes are
those of one.
"""

import mmap
import shutil
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from functools import cache, partial
from importlib import import_module
from multiprocessing.heap import Arena
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from ..backends import find_backend
from ..model.backend import Notice, Page
from ..model.clues import Clues
from ..model.errors import PdfError, WorkerError
from ..model.frozen import replace
from ..model.limits import Budget, Spent
from ..model.options import Options
from . import pool
from .opening import Opened, caught, open_document
from .pages import Pages, T
from .preparing import Prepared, Preparer
from .worker import Stopped, given

if TYPE_CHECKING:
    from ..layout.profile import Profile, Survey

_PAGES_IN_TASK = 3  # enough to hide the cost of a message
_TASKS_AHEAD = 4  # for each worker: this bounds the memory
_LARGE = 2**24  # bytes from which workers read the shared memory in place, not a copy of it


class _Mapped(mmap.mmap):
    """Memory that reads as `bytes` does, as far as our parser goes."""

    def startswith(self, prefix: bytes | tuple[bytes, ...], start: int = 0) -> bool:
        longest = len(prefix) if isinstance(prefix, bytes) else max(map(len, prefix))
        return self[start : start + longest].startswith(prefix)


def _shared(data: bytes) -> bytes | Arena:
    """For workers that inherit nothing. The file itself would not do: it may be rewritten after its digest is taken.

    An arena is the nameless memory behind `multiprocessing.RawArray`. It may be backed by the temporary folder.
    """
    with suppress(OSError):  # then each gets a copy
        if not pool.inherits_memory() and shutil.disk_usage(tempfile.gettempdir()).free > 2 * len(data):
            arena = Arena(len(data))
            arena.buffer[:] = data
            return arena
    return data


def _bytes_of(arena: Arena, options: Options) -> bytes:
    if options.backend != "stdlib" or options.ocr or arena.size < _LARGE:
        return arena.buffer[:]
    if sys.platform == "win32":
        return cast(bytes, _Mapped(-1, arena.size, tagname=arena.name))
    return cast(bytes, _Mapped(arena.fd, arena.size, access=mmap.ACCESS_READ))


class _Order(NamedTuple):
    """What every worker starts with."""

    source: bytes | Arena
    options: Options
    traced: bool


class _Report(NamedTuple):
    found: Any
    notices: list[Notice]
    spent: Spent


class _Worker:
    def __init__(self, order: _Order) -> None:
        source, options, traced = order
        data = _bytes_of(source, options) if isinstance(source, Arena) else source
        self.budget = Budget(options.limits, options.timeout, Stopped())
        self.budget.admit(len(data))
        self.document = open_document(find_backend(options.backend), data, options, self.budget)
        self.document.unlock()
        self.document.metadata()
        self.preparer = Preparer(self.document, options, self.budget, traced)

    def on_sample(self, step: Callable[..., object], *arguments: object) -> object:
        return step(self.preparer, *arguments)

    def prepare(self, numbers: list[int]) -> dict[int, Prepared | PdfError]:
        return {number: caught(self._prepared, number) for number in numbers}

    def _prepared(self, number: int) -> Prepared:
        return self.preparer.prepare(number, self.preparer.page(number))


@cache
def _worker() -> _Worker:
    return _Worker(given())


def _report(job: Callable[..., object], *arguments: object) -> _Report:
    worker = _worker()
    before = worker.budget.spent
    found = job(worker, *arguments)
    return _Report(found, list(worker.document.notices()), worker.budget.spent_since(before))


_task = partial(caught, _report)


class ParallelPages(Pages):
    def __init__(
        self, opened: Opened, options: Options, selected: list[int], jobs: int, clues: dict[int, Clues] | None
    ) -> None:
        super().__init__(opened.document, options, opened.budget, clues)
        travelling = replace(options, cancel=None, progress=None)
        pool.demand_picklable(travelling)
        if options.structure:
            import_module("..layout.sample", __package__)  # once, for all the workers that inherit it
        self._budget = opened.budget
        self._selected = selected
        self._pool = pool.Pool(jobs, _Order(_shared(opened.data), travelling, clues is not None), options.timeout)
        self._is_started = False
        self._unsent: deque[int] = deque()
        self._sent: deque[Future[Any]] = deque()
        self._taken: dict[int, Prepared | PdfError] = {}
        self._notices: dict[Notice, None] = {}

    def started(self) -> Pages:
        return (
            self if self._pool.starts(self._budget) else Pages(self._document, self._options, self._budget, self._clues)
        )

    def close(self) -> None:
        self._pool.stop()
        self._sent.clear()
        self._taken.clear()
        super().close()

    def notices(self) -> Iterable[Notice]:
        return [*super().notices(), *self._notices]

    def _prepared(self, number: int) -> Prepared:
        with self._watched():
            if not self._is_started:
                self._start()
            if number in self._ahead:
                return self._ahead.pop(number)
            if not self._taken:
                self._taken = self._found(self._sent.popleft())
                self._send()
        if isinstance(outcome := self._taken.pop(number), PdfError):
            raise outcome
        return outcome

    @contextmanager
    def _watched(self) -> Iterator[None]:
        try:
            yield
        except (BrokenExecutor, pool.OverrunError) as problem:
            self._budget.check_clock()
            raise WorkerError("a worker process died") from problem

    def _start(self) -> None:
        self._is_started = True
        if self._options.structure:
            self._learn({})
        self._unsent = deque([number for number in self._selected if number not in self._ahead])
        self._send()

    def _send(self) -> None:
        most = 1 if self._options.ocr else _PAGES_IN_TASK
        while self._unsent and len(self._sent) < _TASKS_AHEAD * self._pool.size:
            size = min(most, len(self._unsent) // (2 * self._pool.size)) or 1  # fewer at last, so that all end together
            numbers = [self._unsent.popleft() for _ in range(size)]
            self._sent.append(self._pool.run(_task, _Worker.prepare, numbers))

    def _found(self, future: Future[Any]) -> Any:
        while not self._pool.is_done(future):
            self._budget.check_clock()
        if isinstance(report := future.result(), PdfError):
            self._budget.check_clock()
            raise report
        self._budget.absorb(report.spent)
        self._notices.update(dict.fromkeys(report.notices))
        return report.found

    def _pooled(self, calls: list[tuple[Any, ...]]) -> dict[int, Any]:
        """What the workers find, each with one of the calls, in the order of the pages."""
        with self._watched():
            futures = self._pool.run_on_each(_task, calls)
            return dict(sorted(each for future in futures for each in self._found(future).items()))

    def _start_sample(self, numbers: list[int], known: dict[int, Page], profile: "Profile") -> "dict[int, Survey]":
        shares = [numbers[at :: self._pool.size] for at in range(self._pool.size)]
        return self._pooled([(_Worker.on_sample, Preparer.start_sample, each, {}, profile) for each in shares])

    def _on_sample(self, step: "Callable[[Preparer, Profile], dict[int, T]]", profile: "Profile") -> dict[int, T]:
        return self._pooled([(_Worker.on_sample, step, profile)] * self._pool.size)
