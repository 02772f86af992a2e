"""The life of a worker process: it answers its parent's calls until it gets an empty one, or its parent is gone."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
from contextlib import suppress
from math import ceil
from multiprocessing.connection import Connection
from multiprocessing.heap import Arena
from threading import Thread
from typing import Any, NamedTuple

from ..model.limits import ALLOCATIONS

_LOOK_FOR_PARENT = 0.5  # seconds
_LONGEST_ALARM = 10**8  # seconds: some systems refuse more


class Shared(NamedTuple):
    stop: Arena | None  # one byte. Unlike an Event, it has no lock for a dying worker to hold
    given: Any


_shared = Shared(None, None)


def given() -> Any:
    return _shared.given


class Stopped:
    """A worker's `cancel`."""

    def is_set(self) -> bool:
        return bool(_shared.stop and _shared.stop.buffer[0])


def serve(pipe: Connection, shared: Shared, patience: float) -> None:
    global _shared
    _shared = shared
    gc.freeze()  # the collector would write to, and so copy, all that a forked worker inherits
    gc.set_threshold(ALLOCATIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and stops us in good order
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a forked worker has its parent's handler
    multiprocessing.current_process().daemon = False  # the parent's exit still ends it, but a backend may have children
    with suppress(EOFError, OSError, RuntimeError):  # the last if the system refuses the thread
        Thread(target=_follow_parent, args=(os.getppid(),), daemon=True).start()
        pipe.send_bytes(b"")
        while message := pipe.recv_bytes():
            _set_alarm(ceil(min(patience + 1, _LONGEST_ALARM)))
            pipe.send_bytes(_answer(message))
            _set_alarm(0)


def _answer(message: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(message)(), None))
    except Exception as problem:
        return pickle.dumps((None, problem))


def _follow_parent(parent_id: int) -> None:
    """The parent's other forks keep its sentinel open, so its id is watched too."""
    while (parent := multiprocessing.parent_process()) and parent.is_alive() and os.getppid() == parent_id:
        parent.join(_LOOK_FOR_PARENT)
    os._exit(1)


def _set_alarm(seconds: int) -> None:
    """For when the parent is not looking, or is gone: the system ends us even while C code holds the interpreter."""
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(seconds)
