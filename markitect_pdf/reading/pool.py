"""The worker processes behind `jobs=N`: they end when told to, when they overrun, and when their parent is gone.

Each worker has a pipe of its own, and a thread here that does the talking. So the caller never blocks on a pipe or
on a lock that a worker holds, and can end them all whatever state they are in. `ProcessPoolExecutor` cannot: it waits
for ever for the rest of a dead worker's message.
"""

import multiprocessing
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, InvalidStateError, wait
from contextlib import closing, contextmanager, suppress
from functools import partial
from math import inf
from multiprocessing.heap import Arena
from queue import SimpleQueue
from threading import Barrier, BrokenBarrierError, Thread, current_thread
from time import monotonic
from typing import Any, NamedTuple

from ..model.errors import InvalidOptionError
from ..model.limits import Budget
from .worker import Shared, serve

GRACE = 2.0  # seconds for a worker to notice its timeout by itself
POLL_INTERVAL = 0.1  # seconds between looks at `cancel` and at the workers
_TO_START = 60.0  # seconds on top of the timeout: a spawned worker first imports its parent's main module
_TO_STOP = 0.5  # seconds for a worker to end its own children and remove a half-written file


class OverrunError(Exception):
    """The task's worker was ended, because it did not keep its timeout."""


class _Task(NamedTuple):
    call: Callable[[], object]
    future: Future[Any]
    is_one_each: bool


class _Worker:
    """As its parent sees it."""

    def __init__(self, shared: Shared, patience: float) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        self.process = multiprocessing.Process(target=serve, args=(far_end, shared, patience), daemon=True)
        with closing(far_end):
            self.process.start()
        self.deadline = monotonic() + patience + _TO_START
        self.future: Future[Any] | None = None
        self.is_cut_off = False

    def answer(self, message: bytes, patience: float) -> bytes:
        self.deadline = monotonic() + patience
        self.pipe.send_bytes(message)
        answer = self.pipe.recv_bytes()
        self.deadline = inf
        return answer


class Pool:
    """The loss of one worker stops them all, and each unfinished task then fails with `BrokenExecutor`."""

    def __init__(self, size: int, given: object = None, timeout: float | None = None) -> None:
        """Workers start with the first task, and find `given` through `worker.given`."""
        self.size = size
        self.is_stopped = False
        self._shared = Shared(None, given)
        self._patience = timeout + GRACE if timeout else inf
        self._tasks: SimpleQueue[_Task | None] = SimpleQueue()
        self._unfinished: set[Future[Any]] = set()
        self._all_have_one = Barrier(size)
        self._workers: list[_Worker] = []
        self._threads: list[Thread] = []

    def starts(self, watch: Budget) -> bool:
        """Start the workers now. False if the system refuses a process, a thread, a pipe or shared memory."""
        with suppress(BrokenExecutor):
            for future in (greetings := self.run_on_each(int, [()] * self.size)):
                while not self.is_done(future):
                    watch.check_clock()
            if not any(each.exception() for each in greetings):
                return True
        self.stop()
        return False

    def run(self, task: Callable[..., object], *arguments: object) -> Future[Any]:
        return self._submit(partial(task, *arguments), False)

    def run_on_each(self, task: Callable[..., object], arguments: Sequence[Sequence[object]]) -> list[Future[Any]]:
        """Each worker takes exactly one of `arguments`."""
        return [self._submit(partial(task, *each), True) for each in arguments]

    def is_done(self, future: Future[Any]) -> bool:
        """Wait a moment for a task, and see to it that it does not wait for a lost worker."""
        if not wait([future], POLL_INTERVAL).done:
            overdue = [each for each in self._workers if monotonic() > each.deadline]
            for worker in overdue:
                _settle(worker.future, None, OverrunError())
                worker.process.kill()
            if overdue or any(each.is_cut_off or not each.process.is_alive() for each in self._workers):
                self.stop()
        return future.done()

    def stop(self) -> None:
        workers, threads, self._workers, self._threads = self._workers, self._threads, [], []
        try:
            for future in list(self._unfinished):  # first, or one would end as cancelled by the flag
                _settle(future, None, BrokenExecutor())
            self.is_stopped = True
            if self._shared.stop:
                self._shared.stop.buffer[0] = True
            self._shared = Shared(None, None)
            self._all_have_one.abort()
            for _ in workers:
                self._tasks.put(None)
            _join([each.process for each in workers])
        finally:
            for worker in workers:
                worker.process.kill()
            for worker in workers:
                worker.process.join()
        _join([each for each in threads if each is not current_thread()])  # the collector may stop us from any thread

    def _submit(self, call: Callable[[], object], is_one_each: bool) -> Future[Any]:
        if self.is_stopped:
            raise BrokenExecutor
        if not self._workers:
            self._start()
        future: Future[Any] = Future()
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        self._tasks.put(_Task(call, future, is_one_each))
        return future

    def _start(self) -> None:
        try:
            self._shared = self._shared._replace(stop=Arena(1))
            with _interrupts_held():
                for _ in range(self.size):  # all before the first thread: a fork copies the locks that threads hold
                    self._workers.append(_Worker(self._shared, self._patience))
            for worker in self._workers:
                (thread := Thread(target=self._attend, args=(worker,), daemon=True)).start()
                self._threads.append(thread)
        except (OSError, EOFError, RuntimeError) as problem:  # the last for a thread
            self.stop()
            raise BrokenExecutor from problem
        except KeyboardInterrupt:
            self.stop()
            raise

    def _attend(self, worker: _Worker) -> None:
        with closing(worker.pipe), suppress(EOFError, OSError):
            worker.pipe.recv_bytes()  # it is ready
            worker.deadline = inf
            with suppress(BrokenBarrierError):
                while self._hand_over(worker, self._tasks.get()):
                    pass
            worker.pipe.send_bytes(b"")  # to close is not enough: forked workers hold this end too
        if monotonic() < worker.deadline:
            worker.deadline = inf  # it has not overrun, however late we look
        worker.is_cut_off = True

    def _hand_over(self, worker: _Worker, task: _Task | None) -> bool:
        if task is None or self.is_stopped:
            return False
        if task.is_one_each:
            self._all_have_one.wait()
        worker.future = task.future
        try:
            outcome = pickle.loads(worker.answer(pickle.dumps(task.call), self._patience))
        except (EOFError, OSError):
            raise
        except Exception as problem:  # the task or its result cannot travel
            outcome = None, problem
        worker.future = None
        _settle(task.future, *outcome)
        return True


def _settle(future: Future[Any] | None, result: object, problem: Exception | None) -> None:
    with suppress(InvalidStateError):  # the first outcome holds
        if future and problem:
            future.set_exception(problem)
        elif future:
            future.set_result(result)


def _join(ending: Sequence[Thread | multiprocessing.Process]) -> None:
    deadline = monotonic() + _TO_STOP
    for each in ending:
        each.join(max(0, deadline - monotonic()))


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Python runs its hooks around a fork, and drops a Ctrl-C that comes in one."""
    if sys.platform == "win32" or not inherits_memory():
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def inherits_memory() -> bool:
    """Do workers see this process's data without a copy?"""
    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    return method == "fork"


def demand_picklable(options: object) -> None:
    try:
        pickle.dumps(options)
    except (pickle.PicklingError, AttributeError, TypeError) as problem:
        raise InvalidOptionError("backend and ocr.engine must be picklable to be used with jobs") from problem
