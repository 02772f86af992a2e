"""The worker processes behind `jobs=N`: they end when told to, when they overrun, and when their parent is gone."""

import faulthandler
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from ctypes import c_bool
from threading import Thread

from ..model.options import Keywords
from ..reading.sources import Source

_MOST_ON_WINDOWS = 61  # it can wait for 63 handles at once, and the pool needs two
_stop = c_bool()  # in a worker, the flag that it shares with its parent


class Pool(ProcessPoolExecutor):
    def __init__(self, jobs: int) -> None:
        self._stop = multiprocessing.RawValue(c_bool)  # unlike an Event, it has no lock for a dying worker to hold
        if sys.platform == "win32":
            jobs = min(jobs, _MOST_ON_WINDOWS)
        super().__init__(jobs, initializer=_start, initargs=(self._stop,))

    def stop(self) -> None:
        self._stop.value = True
        self.shutdown(cancel_futures=True)


def _start(stop: c_bool) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and stops us in good order
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a forked worker has its parent's handler
    Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class _Stopped:
    def is_set(self) -> bool:
        return _stop.value


def guarded(
    task: Callable[[Source, Keywords], object], patience: float | None, source: Source, options: Keywords
) -> object:
    """Run a task in a worker. faulthandler's watchdog ends the process even while C code holds the interpreter."""
    options = {**options, "cancel": _Stopped()}
    if patience is None:
        return task(source, options)
    with open(os.devnull, "w") as nowhere:
        faulthandler.dump_traceback_later(patience, exit=True, file=nowhere)
        try:
            return task(source, options)
        finally:
            faulthandler.cancel_dump_traceback_later()
