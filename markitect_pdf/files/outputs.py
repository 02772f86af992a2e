"""What all writers of files share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from ..model.errors import OutputError


def numbered(stem: str, extension: str) -> Iterator[str]:
    """`a.txt`, `a-2.txt`, `a-3.txt` ..."""
    return (f"{stem}-{n}{extension}" if n > 1 else stem + extension for n in count(1))


@contextmanager
def writing(place: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise OutputError(f"cannot write {place}: {os.strerror(problem.errno or 0).lower()}") from problem
