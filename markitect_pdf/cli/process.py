"""The process's standard streams and signals, in whatever state its parent left them."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TextIO

from ..files.outputs import remove_unfinished

# Input and output are opened the wrong way round, so that to use them still fails. Messages are simply dropped.
_STAND_INS = (("stdin", "r", os.O_WRONLY), ("stdout", "w", os.O_RDONLY), ("stderr", "w", os.O_WRONLY))
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]
SIGNALLED = 128  # a shell adds it to a signal's number


def discard(stream: TextIO) -> None:
    """Send a broken stream's output nowhere. Python would otherwise try again at exit, and complain."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def _end(number: int, _frame: object) -> NoReturn:
    """End at once, as without a handler: workers follow their parent, and the manifest is never behind."""
    remove_unfinished()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(SIGNALLED + number)  # a container's first process does not die of its own signal


@contextmanager
def prepared() -> Iterator[None]:
    for name, mode, flags in _STAND_INS:
        if getattr(sys, name) is None:  # closed: the next file that is opened would take its descriptor
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode, encoding="utf-8"))
    handled = []
    with suppress(ValueError):  # outside the main thread
        for number in _ENDING_SIGNALS:
            if signal.getsignal(number) == signal.SIG_DFL:  # under nohup it is not
                signal.signal(number, _end)
                handled.append(number)
    try:
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:
                discard(stream)
