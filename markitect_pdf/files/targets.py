"""What stands at the path where an output is to go."""

import os
from contextlib import AbstractContextManager
from typing import BinaryIO

from .outputs import replacing

_SLACK = 1024  # bytes that readers allow before a PDF's header and after its end marker
_MOST_LINKS = 40  # in a chain, as on Linux


def is_pdf(path: str) -> bool:
    """By its name or by its bytes. A text that merely mentions the header is none."""
    if not os.path.isfile(path) or not (size := os.path.getsize(path)):
        return False
    if os.path.realpath(path).lower().endswith(".pdf"):
        return True
    try:
        with open(path, "rb") as file:
            head = file.read(_SLACK)
            file.seek(max(0, size - _SLACK))
            return head.startswith(b"%PDF-") or (b"%PDF-" in head and file.read().rstrip(b"\0\r\n ").endswith(b"%%EOF"))
    except OSError:
        return False


def _descriptor(path: str) -> int | None:
    """The open file that a name such as /dev/stdout or /dev/fd/3 stands for."""
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd") and os.path.exists(path):
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def open_named(path: str) -> AbstractContextManager[BinaryIO]:
    """An output that the user named, so that links to it are followed."""
    if (descriptor := _descriptor(path)) is not None:
        return open(descriptor, "wb", closefd=False)  # to open it anew would empty what the shell appends to
    if os.path.exists(path) and not os.path.isfile(path):
        return open(path, "wb")  # such as /dev/null or a pipe, which must not be replaced
    return replacing(os.path.realpath(path))
