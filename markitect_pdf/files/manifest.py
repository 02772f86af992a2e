"""The list of what batches wrote into a folder: a header line, then a line of JSON for each output.

A line is appended before its output appears, and any of an output's lines can vouch for it. So a batch may be killed
at any moment, and a damaged line costs only itself. Nothing is written or removed at a path that a line names.
"""

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypedDict

from .outputs import is_plain_file, replacing

NAME = ".markitect-pdf-manifest"  # without an extension, so that no output has this name
_HEADER = {"format": "markitect-pdf manifest", "version": 1}
_LONGEST_HEADER = 1024


class Findings(TypedDict):
    """What a conversion found, for the runs that skip it."""

    verdicts: dict[str, list[int]]  # the pages with each
    diagnostics: list[dict[str, Any]]
    tables: list[dict[str, Any]]  # for the index


class Entry(NamedTuple):
    output: str  # both paths start at the folder, and have forward slashes
    output_digest: str
    source: str
    source_digest: str
    settings: str  # a digest of the format and the options
    extractor_version: str
    findings: Findings | None = None  # with a source's first output


def json_line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"


def parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _entries(lines: Iterable[bytes]) -> Iterator[Entry]:
    for found in map(parsed, lines):
        if isinstance(found, dict) and all(isinstance(found.get(name), str) for name in Entry._fields[:-1]):
            yield Entry._make([*(found[name] for name in Entry._fields[:-1]), _findings(found.get("findings"))])


def _findings(found: object) -> Findings | None:
    match found:
        case {"verdicts": dict(verdicts), "diagnostics": list(diagnostics), "tables": list(tables)}:
            if all(isinstance(each, dict) for each in diagnostics + tables):
                return Findings(verdicts=verdicts, diagnostics=diagnostics, tables=tables)
    return None


def load(path: str) -> list[Entry] | None:
    """None if something is there that is not a manifest of this version, or that we may not add to."""
    if not os.path.lexists(path):
        return []
    if not is_plain_file(path):
        return None
    try:
        with open(path, "r+b") as file:
            header = file.readline(_LONGEST_HEADER)
            return list(_entries(file)) if not header or parsed(header) == _HEADER else None
    except OSError:
        return None


def append(path: str, entry: Entry) -> None:
    with open(path, "a+b") as file:
        if size := file.seek(0, os.SEEK_END):
            file.seek(size - 1)
            before = b"" if file.read(1) == b"\n" else b"\n"  # a full disk leaves half a line
        else:
            before = json_line(_HEADER)
        file.write(before + json_line(entry._asdict()))


def rewrite(path: str, entries: Iterable[Entry]) -> None:
    with replacing(path) as file:
        file.write(json_line(_HEADER))
        file.writelines(json_line(entry._asdict()) for entry in entries)
