"""Keep the garbage collector out of a page's work.

A page makes tens of thousands of containers that reference counts free when it ends. The collector would go through
them again and again, and through all of the host's objects too, to find next to nothing.
"""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

_pauses: list[None] = []  # under way, in any thread


@contextmanager
def collector_paused() -> Iterator[None]:
    """If the host or another thread has turned it off, it is theirs to turn on."""
    if not gc.isenabled():
        yield
        return
    _pauses.append(None)
    gc.disable()
    try:
        yield
    finally:
        _end_pause()


def _end_pause() -> None:
    if _pauses:
        gc.enable()
        _pauses.pop()


if hasattr(os, "register_at_fork"):  # the thread that would end the pause is not in the child
    os.register_at_fork(after_in_child=_end_pause)
