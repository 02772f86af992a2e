"""Feed an executor a bounded window of sources, and hand back the outcomes in order. The executor schedules.

A worker that dies takes the whole pool down, and the memory that another file took may be to blame. So each file that
was lost is tried again alone, and only one that fails alone is given up.
"""

import os
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any, Generic, Protocol, runtime_checkable

from ..model.errors import PdfError, PdfTimeoutError, WorkerError
from ..model.limits import Budget, Limits
from ..model.options import Keywords, demand
from ..reading.opening import caught
from ..reading.pool import GRACE, POLL_INTERVAL, OverrunError, Pool, demand_picklable
from ..reading.sources import Source, load, path_of
from ..reading.worker import Stopped
from .work import EXECUTOR, T, Work


@runtime_checkable
class Client(Protocol):
    """Dask's. It has `submit` too, but with futures of its own kind."""

    def get_executor(self, *, pure: bool) -> Executor: ...


@dataclass
class _Task:
    source: Source
    future: Future[Any]


def _finished(outcome: object) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_result(outcome)
    return future


def _failed(problem: Exception) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_exception(problem)
    return future


class Workers(Generic[T]):
    def __init__(self, work: Work[T], options: Keywords, jobs: int | None, executor: Executor | Client | None) -> None:
        if isinstance(executor, Client):
            executor = executor.get_executor(pure=False)  # the file behind a path may have changed since it was read
        timeout = options.get("timeout")
        self._patience = timeout and timeout + GRACE
        self._call = partial(caught, work)
        self._options: Keywords = {**options, "cancel": None if executor else Stopped()}  # the caller's stays here
        self._watch = Budget(options.get("limits") or Limits(), cancel=options.get("cancel"))
        self._jobs = jobs or 1
        self._given = executor
        self._pool: Pool | None = None
        self._window: deque[_Task] = deque()
        if not executor:
            demand_picklable(self._options)

    def start(self) -> bool:
        """Can our workers be started?"""
        try:
            return self._running_pool().starts(self._watch)
        except BaseException:
            self._stop_pool()
            raise

    def run(self, sources: Iterable[Source], in_flight: int) -> Generator[tuple[str | None, T | PdfError], None, None]:
        try:
            for source in sources:
                self._window.append(self._task(source))
                if len(self._window) >= in_flight:
                    yield self._take()
            while self._window:
                yield self._take()
        finally:
            self._stop_pool()
            for task in self._window:
                task.future.cancel()

    def _task(self, source: Source) -> _Task:
        try:
            if not isinstance(source, (str, os.PathLike, bytes)):  # an open file cannot travel to a worker
                source = load(source, self._watch, None).data
        except PdfError as error:
            return _Task(b"", _finished(error))
        return _Task(source, self._submit(source))

    def _submit(self, source: Source) -> Future[Any]:
        if self._given:
            return self._submit_to(self._given, source)
        try:
            return self._running_pool().run(self._call, source, self._options)
        except BrokenExecutor:
            return _failed(BrokenExecutor())

    def _running_pool(self) -> Pool:
        if not self._pool or self._pool.is_stopped:
            self._pool = Pool(self._jobs, timeout=self._options.get("timeout"))
        return self._pool

    def _submit_to(self, executor: Executor, source: Source) -> Future[Any]:
        try:
            future = executor.submit(self._call, source, self._options)
        except Exception as problem:  # it is shut down or out of reach, and each has its own errors for that
            return _failed(problem)
        demand(isinstance(future, Future), "executor", EXECUTOR)
        return future

    def _stop_pool(self) -> None:
        if self._pool:
            self._pool.stop()

    def _take(self) -> tuple[str | None, T | PdfError]:
        task = self._window[0]
        self._await(task)
        if self._is_lost(task):
            self._recover()
        self._window.popleft()
        return path_of(task.source), self._outcome(task)

    def _await(self, task: _Task) -> None:
        if self._given:
            self._await_given(task)
        while self._pool and not self._pool.is_done(task.future):
            self._watch.check_clock()

    def _await_given(self, task: _Task) -> None:
        """A stuck worker of someone else's executor cannot be ended. It is left once nothing at all moves."""
        since = monotonic()
        while not task.future.done():
            self._watch.check_clock()
            others = [each.future for each in self._window if not each.future.done()]
            if wait([task.future, *others], POLL_INTERVAL, FIRST_COMPLETED).done:
                since = monotonic()
            elif self._patience and monotonic() - since > self._patience:
                task.future.cancel()
                task.future = _failed(OverrunError())

    def _is_lost(self, task: _Task) -> bool:
        return not self._given and isinstance(task.future.exception(), BrokenExecutor)  # only ours can be replaced

    def _recover(self) -> None:
        self._stop_pool()
        for task in filter(self._is_lost, self._window):
            task.future = self._submit(task.source)
            self._await(task)
            if self._is_lost(task):
                task.future = _finished(WorkerError("the worker process died"))

    def _outcome(self, task: _Task) -> T | PdfError:
        try:
            outcome: T | PdfError = task.future.result()
        except OverrunError:
            return PdfTimeoutError(f"the worker overran the timeout of {self._options['timeout']:g} s")
        except Exception as problem:  # each executor has its own errors for a lost worker
            return WorkerError(f"the worker failed ({type(problem).__name__})")
        return outcome
