"""The list of what batches wrote into a folder: a header line, then a line of JSON for each output.

A line is appended before its output appears, and any of an output's lines can vouch for it. So a batch may be killed
at any moment, and a damaged line costs only itself. Nothing is written or removed at a path that a line names.
"""

import json
import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .outputs import is_plain_file, replacing

NAME = ".markitect-pdf-manifest"  # without an extension, so that no output has this name
_HEADER = {"format": "markitect-pdf manifest", "version": 1}
_LONGEST_HEADER = 1024


class Entry(NamedTuple):
    output: str  # both paths start at the folder, and have forward slashes
    output_digest: str
    source: str
    source_digest: str
    settings: str  # a digest of the format and the options
    extractor_version: str


def _line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _parsed(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _entries(lines: Iterable[bytes]) -> Iterator[Entry]:
    for found in map(_parsed, lines):
        if isinstance(found, dict) and all(isinstance(found.get(name), str) for name in Entry._fields):
            yield Entry(*(found[name] for name in Entry._fields))


def load(path: str) -> list[Entry] | None:
    """None if something is there that is not a manifest of this version, or that we may not add to."""
    if not os.path.lexists(path):
        return []
    if not is_plain_file(path):
        return None
    try:
        with open(path, "r+b") as file:
            header = file.readline(_LONGEST_HEADER)
            return list(_entries(file)) if not header or _parsed(header) == _HEADER else None
    except OSError:
        return None


def append(path: str, entry: Entry) -> None:
    with open(path, "a+b") as file:
        if size := file.seek(0, os.SEEK_END):
            file.seek(size - 1)
            before = b"" if file.read(1) == b"\n" else b"\n"  # a full disk leaves half a line
        else:
            before = _line(_HEADER)
        file.write(before + _line(entry._asdict()))


def rewrite(path: str, entries: Iterable[Entry]) -> None:
    with replacing(path) as file:
        file.write(_line(_HEADER))
        file.writelines(_line(entry._asdict()) for entry in entries)
