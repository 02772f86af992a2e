"""Where the command line writes: results to standard output or a file, all else to standard error."""

import os
import sys
from collections.abc import Iterable
from time import monotonic

from ..files.outputs import writing
from ..model.characters import printable
from .arguments import PROGRAM

_PATIENCE, _REFRESH = 0.5, 0.1  # seconds before progress is shown, and between updates


def say(message: str) -> None:
    line = printable(f"{PROGRAM}: {message}").replace("\n", " ")
    print("\r\x1b[K" * sys.stderr.isatty() + line, file=sys.stderr)


def report(severity: str, file: str | None, message: str) -> None:
    name = "standard input" if file == "-" else file
    say(": ".join(filter(None, (severity, name, message))))


class ProgressLine:
    """A `progress` callback that shows only on a terminal, and only once the work proves long."""

    def __init__(self, unit: str, wanted: bool) -> None:
        self._unit = unit
        self._wanted = wanted and sys.stderr.isatty()
        self._due = monotonic() + _PATIENCE
        self._shown = False

    def __call__(self, done: int, total: int) -> None:
        if done == total:
            self.clear()
        elif self._wanted and monotonic() > self._due:
            self._due, self._shown = monotonic() + _REFRESH, True
            print(f"\r{self._unit} {done} of {total}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            self._shown = False
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def write(pieces: Iterable[str], path: str | None, progress: ProgressLine | None = None) -> None:
    """Write UTF-8 as the pieces come. A file appears whole or not at all."""
    with writing(path or "the output"):
        if path is None or path == "-":
            for piece in pieces:
                if progress and sys.stdout.isatty():
                    progress.clear()
                sys.stdout.buffer.write(piece.encode())
                sys.stdout.buffer.flush()
        else:
            _write_file(pieces, path)


def _write_file(pieces: Iterable[str], path: str) -> None:
    is_device = os.path.exists(path) and not os.path.isfile(path)  # such as /dev/null, which must not be replaced
    target = path if is_device else os.path.realpath(path)
    draft = target if is_device else os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.part")
    try:
        with open(draft, "wb") as file:
            if not is_device and os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode & 0o777)  # a private file stays private
            file.writelines(map(str.encode, pieces))
        if not is_device:
            os.replace(draft, target)
    finally:
        if not is_device and os.path.exists(draft):
            os.remove(draft)
