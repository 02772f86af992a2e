"""The worker processes behind `jobs=N`: they end when told to, when they overrun, and when their parent is gone."""

import faulthandler
import gc
import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from ctypes import c_bool, c_int
from threading import Thread
from time import sleep
from typing import Any, NamedTuple

from ..model.errors import InvalidOptionError
from ..model.limits import ALLOCATIONS

GRACE = 2.0  # seconds for a worker to notice its timeout by itself
POLL_INTERVAL = 0.1  # seconds between looks at `cancel`
_ROLL_CALL = 0.001  # seconds between looks at whether the other workers have begun
_MOST_ON_WINDOWS = 61  # it can wait for 63 handles at once, and the pool needs two


class _Shared(NamedTuple):
    """Unlike an Event or a Barrier, these have no lock for a dying worker to hold."""

    stop: c_bool
    begun: Any  # for each task of `run_on_each`, the number of the last round in which a worker took it
    given: list[Any]  # one thing, until the pool stops and lets go of it


_shared = _Shared(c_bool(), (), [])  # in a worker, what it shares with its parent


class Pool(ProcessPoolExecutor):
    def __init__(self, jobs: int, given: object = None, timeout: float | None = None) -> None:
        """Workers find `given` through the function of that name. One that overruns `timeout` in a task is ended."""
        self.size = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._shared = _Shared(multiprocessing.RawValue(c_bool), multiprocessing.RawArray(c_int, self.size), [given])
        self._patience = timeout and timeout + GRACE
        self._round = 0
        super().__init__(self.size, initializer=_start, initargs=(self._shared,))

    def run(self, task: Callable[..., object], *arguments: object) -> Future[Any]:
        return self.submit(_guarded, self._patience, task, *arguments)

    def run_on_each(self, task: Callable[..., object], arguments: Sequence[Sequence[object]]) -> list[Future[Any]]:
        """Each worker takes exactly one of `arguments`."""
        self._round += 1
        return [self.run(_one_each, at, self._round, task, *each) for at, each in enumerate(arguments)]

    def stop(self) -> None:
        self._shared.stop.value = True
        self.shutdown(cancel_futures=True)
        self._shared.given.clear()


def inherits_memory() -> bool:
    """Do workers see this process's data without a copy?"""
    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    return method == "fork"


def demand_picklable(options: object) -> None:
    try:
        pickle.dumps(options)
    except (pickle.PicklingError, AttributeError, TypeError) as problem:
        raise InvalidOptionError("backend must be picklable to be used with jobs") from problem


def given() -> Any:
    return _shared.given[0]


class Stopped:
    """A worker's `cancel`."""

    def is_set(self) -> bool:
        return _shared.stop.value


def _start(shared: _Shared) -> None:
    global _shared
    _shared = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and stops us in good order
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a forked worker has its parent's handler
    gc.freeze()  # the collector would write to, and so copy, all that a forked worker inherits
    gc.set_threshold(ALLOCATIONS)
    Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _one_each(at: int, number: int, task: Callable[..., object], *arguments: object) -> object:
    _shared.begun[at] = number
    outcome = task(*arguments)
    while min(_shared.begun) < number and not _shared.stop.value:
        sleep(_ROLL_CALL)
    return outcome


def _guarded(patience: float | None, task: Callable[..., object], *arguments: object) -> object:
    """faulthandler's watchdog ends the process even while C code holds the interpreter."""
    if patience is None:
        return task(*arguments)
    with open(os.devnull, "w") as nowhere:
        faulthandler.dump_traceback_later(patience, exit=True, file=nowhere)
        try:
            return task(*arguments)
        finally:
            faulthandler.cancel_dump_traceback_later()
