"""What all writers of files share. A file appears whole or not at all."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import BinaryIO

from ..model.errors import OutputError

_unfinished: set[str] = set()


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


@contextmanager
def locked(folder: str) -> Iterator[None]:
    """Make other runs that write into this folder wait, where the system can lock one."""
    handle = None
    if sys.platform != "win32":
        with suppress(ImportError, OSError):
            import fcntl

            handle = os.open(folder, os.O_RDONLY)
            fcntl.flock(handle, fcntl.LOCK_EX)
    try:
        yield
    finally:
        if handle is not None:
            os.close(handle)


def is_plain_file(path: str) -> bool:
    return os.path.isfile(path) and not os.path.islink(path)


@contextmanager
def _removed_on_failure(path: str) -> Iterator[None]:
    _unfinished.add(path)
    try:
        yield
    except FileExistsError:
        raise  # then it is someone else's
    except BaseException:
        with suppress(OSError):
            os.remove(path)
        raise
    finally:
        _unfinished.discard(path)


def remove_unfinished() -> None:
    """For a process that is about to end without unwinding."""
    for path in list(_unfinished):
        with suppress(OSError):
            os.remove(path)


def _draft_of(path: str) -> str:
    return os.path.join(os.path.dirname(path), f".{os.urandom(8).hex()}.part")


def _write_new(path: str, data: bytes) -> None:
    with _removed_on_failure(path), open(path, "xb") as file:  # "x" neither replaces a file nor follows a link
        file.write(data)


def create(path: str, data: bytes) -> bool:
    """False if the name is taken. Another process that comes for the same name never sees half of the file."""
    if os.path.lexists(path):
        return False
    with suppress(FileExistsError), _removed_on_failure(draft := _draft_of(path)):
        _write_new(draft, data)
        try:
            os.link(draft, path)  # unlike a rename, it replaces nothing
        except (OSError, AttributeError):  # the name is taken, or the file system has no links
            _write_new(path, data)
        finally:
            os.remove(draft)
        return True
    return False


@contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """A draft that takes the place of `path` once it is finished. A link there is replaced, not followed."""
    with _removed_on_failure(draft := _draft_of(path)):
        with open(draft, "xb") as file:
            if is_plain_file(path):
                os.chmod(draft, os.stat(path).st_mode & 0o777)  # a private file stays private
            yield file
        os.replace(draft, path)
