"""Pages are drawn and images decoded in a child process, where a hang can be ended and a crash costs one page."""

import os
import pickle
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from subprocess import Popen
from threading import Thread
from typing import Any

from ...model.limits import Budget
from .processes import attend, start
from .rendering import RenderError


class Painter:
    """An object in a child process, which is started at the first call, and again after it has died."""

    def __init__(self, make: Callable[[], object], budget: Budget) -> None:
        self._make: Callable[[], object] | None = make
        self._budget = budget
        self._process: Popen[bytes] | None = None
        self._end: Callable[[], object] = lambda: None

    def call(self, method: str, *arguments: object) -> Any:
        messages: list[object] = [(method, arguments)]
        try:
            if self._process is None:
                messages.insert(0, self._make)
                command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
                self._process = start(command, {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))})
                self._end = weakref.finalize(self, _end, self._process)
            process = self._process
            answer = attend(process, lambda: _ask(process, messages), self._budget)
        except (OSError, EOFError, pickle.UnpicklingError) as problem:
            self._stop()
            raise RenderError("the process that draws pages ended without an answer") from problem
        if isinstance(answer, RenderError):
            raise answer
        return answer

    def _stop(self) -> None:
        self._end()
        self._process = None

    def close(self) -> None:
        self._stop()
        self._make = None


def _ask(process: Popen[bytes], messages: list[object]) -> object:
    assert process.stdin and process.stdout
    for message in messages:
        pickle.dump(message, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _end(process: Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


def serve() -> None:
    """The child. It keeps listening while it works, so that it ends with its parent even if the work hangs."""

    def answer(method: str, arguments: tuple[object, ...]) -> None:
        try:
            result = getattr(subject, method)(*arguments)
        except RenderError as problem:
            result = problem
        except BaseException:
            os._exit(1)
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()

    try:
        subject = pickle.load(sys.stdin.buffer)()
        while True:
            Thread(target=answer, args=pickle.load(sys.stdin.buffer)).start()
    finally:
        os._exit(0)
