"""Child processes, in which `timeout` and `cancel` can end a hang, and a crash costs one page."""

import os
import pickle
import sys
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from typing import Any, TypeVar

from ...model.errors import MissingDependencyError
from ...model.limits import Budget

_POLL_INTERVAL = 0.05  # seconds between looks at the clock and at `cancel`
T = TypeVar("T")


class PageError(Exception):
    """A page cannot be drawn or read. It costs only that page's OCR."""


def start(command: list[str], environment: dict[str, str]) -> Popen[bytes]:
    return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)


def attend(process: Popen[bytes], exchange: Callable[[], T], budget: Budget) -> T:
    """Wait for an exchange with the process. If the wait is broken off, the process is ended and reaped."""
    with ThreadPoolExecutor(1) as helper:
        outcome = helper.submit(exchange)
        try:
            while not wait([outcome], _POLL_INTERVAL).done:
                budget.check_clock()
        except BaseException:
            process.kill()
            process.wait()
            raise
    return outcome.result()


class Child:
    """An object in a child process, which is started at the first call, and again after it has died."""

    def __init__(self, make: Callable[[], object], budget: Budget, job: str = "draws pages") -> None:
        self._make: Callable[[], object] | None = make
        self._budget, self._job = budget, job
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
            raise PageError(f"the process that {self._job} ended without an answer") from problem
        if isinstance(answer, ImportError):
            raise MissingDependencyError(f"OCR cannot load a package: {answer}")
        if isinstance(answer, PageError):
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
            result = getattr(subject(), method)(*arguments)
        except (PageError, ImportError) as problem:
            result = problem
        except BaseException:
            os._exit(1)
        pickle.dump(result, answers)
        answers.flush()

    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get among them
    try:
        subject = cache(pickle.load(sys.stdin.buffer))
        while True:
            Thread(target=answer, args=pickle.load(sys.stdin.buffer)).start()
    finally:
        os._exit(0)
