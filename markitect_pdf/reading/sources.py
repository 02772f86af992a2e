"""A path, bytes or a binary file to the bytes that are parsed, with their digest."""

import hashlib
import io
import os
import stat
from contextlib import suppress
from typing import NamedTuple, Protocol

from ..model.characters import printable
from ..model.errors import DigestMismatchError, InvalidOptionError, SourceError
from ..model.limits import Budget

_PIECE = 1 << 24
_IMAGE_SIGNATURES = {
    "PNG": (b"\x89PNG\r\n",),
    "JPEG": (b"\xff\xd8\xff",),
    "TIFF": (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"),
}


class Readable(Protocol):
    def read(self, size: int = ..., /) -> bytes: ...


Source = str | os.PathLike[str] | bytes | bytearray | memoryview | Readable


class Loaded(NamedTuple):
    data: bytes
    path: str | None
    digest: str


def digest_of_file(path: str) -> str | None:
    """None unless it is a regular file that can be read."""
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            return "sha256:" + hashlib.file_digest(file, "sha256").hexdigest()
    return None


def size_of(source: object) -> int:
    """In bytes, or 0 if only reading would tell."""
    if isinstance(source, (str, os.PathLike)):
        with suppress(OSError, ValueError):
            return os.path.getsize(source)
    return len(source) if isinstance(source, (bytes, bytearray, memoryview)) else 0


def image_kind(data: bytes) -> str | None:
    return next((kind for kind, signatures in _IMAGE_SIGNATURES.items() if data.startswith(signatures)), None)


def path_of(source: object) -> str | None:
    """The source's path as results give it: as the caller wrote it, and safe to print."""
    return printable(os.fsdecode(source)).replace("\n", " ") if isinstance(source, (str, os.PathLike)) else None


def load(source: Source, budget: Budget, expected_digest: str | None) -> Loaded:
    path = path_of(source)
    try:
        if isinstance(source, (str, os.PathLike)):
            data = _read_path(source, budget)
        elif isinstance(source, (bytes, bytearray, memoryview)):
            data = bytes(source)
        elif hasattr(source, "read") and not isinstance(source, io.TextIOBase):
            data = _read_file(source, budget)
        else:
            raise InvalidOptionError("source must be a path, bytes or a file opened in binary mode")
    except (OSError, ValueError) as problem:
        cause = (
            os.strerror(problem.errno).lower()
            if isinstance(problem, OSError) and problem.errno
            else "it is not readable"
        )
        raise SourceError(f"cannot read the file: {cause}") from problem
    budget.admit(len(data))
    hasher, view = hashlib.sha256(), memoryview(data)
    for at in range(0, len(data), _PIECE):
        budget.check_clock()
        hasher.update(view[at : at + _PIECE])
    if expected_digest and expected_digest.lower().removeprefix("sha256:") != hasher.hexdigest():
        raise DigestMismatchError(f"the file's digest is sha256:{hasher.hexdigest()}, not the expected one")
    return Loaded(data, path, "sha256:" + hasher.hexdigest())


def _read_path(path: str | os.PathLike[str], budget: Budget) -> bytes:
    status = os.stat(path)  # before opening: opening a pipe would wait for a writer
    if stat.S_ISDIR(status.st_mode):
        raise SourceError("this is a folder, not a file")
    if not stat.S_ISREG(status.st_mode):
        raise SourceError("this is not a regular file")
    budget.require("max_file_bytes", status.st_size)
    with open(path, "rb") as file:
        return file.read(status.st_size) if status.st_size <= 4 * _PIECE else _read_file(file, budget)


def _read_file(file: Readable, budget: Budget) -> bytes:
    whole = io.BytesIO()
    while piece := file.read(_PIECE):
        if not isinstance(piece, (bytes, bytearray)):
            raise InvalidOptionError("source must be a file opened in binary mode")
        whole.write(piece)
        budget.require("max_file_bytes", whole.tell())
        budget.check_clock()
    return whole.getvalue()
