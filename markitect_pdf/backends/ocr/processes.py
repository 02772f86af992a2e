"""Child processes that `timeout` and `cancel` can end."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from subprocess import DEVNULL, PIPE, Popen
from typing import TypeVar

from ...model.limits import Budget

_POLL_INTERVAL = 0.05  # seconds between looks at the clock and at `cancel`
T = TypeVar("T")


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
