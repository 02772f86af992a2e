"""Where the command line writes: results to standard output or a file, all else to standard error."""

import argparse
import sys
from collections.abc import Iterable
from time import monotonic

from ..files.outputs import writing
from ..files.targets import open_named
from ..model.characters import printable
from ..model.result import Diagnostic
from .arguments import PROGRAM
from .process import discard

_PATIENCE, _REFRESH = 0.5, 0.1  # seconds before progress is shown, and between updates


def _show(text: str) -> None:
    """The work goes on when nobody listens."""
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def say(message: str) -> None:
    line = printable(f"{PROGRAM}: {message}").replace("\n", " ")
    _show("\r\x1b[K" * sys.stderr.isatty() + line + "\n")


def report(severity: str, file: str | None, message: str) -> None:
    name = "standard input" if file == "-" else file
    say(": ".join(filter(None, (severity, name, message))))


def wanted(diagnostics: Iterable[Diagnostic], args: argparse.Namespace) -> list[Diagnostic]:
    return [each for each in diagnostics if not args.quiet and (args.verbose or not each._is_routine)]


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
            _show(f"\r{self._unit} {done} of {total}")

    def clear(self) -> None:
        if self._shown:
            self._shown = False
            _show("\r\x1b[K")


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
            with open_named(path) as file:
                file.writelines(map(str.encode, pieces))
