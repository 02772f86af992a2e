"""Which files a batch reads, and the name of each one's output."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..files.outputs import numbered
from ..model.errors import InvalidOptionError

_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff")
_APPLE_DOUBLE = b"\0\x05\x16\x07"


class Plan(NamedTuple):
    outputs: dict[str, str]  # by input
    unfollowed: list[str]  # links to folders that are not searched


def _is_apple_double(path: str) -> bool:
    """macOS keeps a file's attributes in `._name` beside it, in archives and on other systems' disks."""
    if os.path.basename(path).startswith("._") and os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            return file.read(len(_APPLE_DOUBLE)) == _APPLE_DOUBLE
    return False


def _sources(given: str, suffixes: tuple[str, ...], links: list[str]) -> Iterator[str]:
    if not os.path.isdir(given):
        yield given
        return
    # A folder that cannot be listed is passed on as an input, so that it is reported as a failure.
    closed: list[OSError] = []
    for folder, folders, names in os.walk(given, onerror=closed.append):
        folders.sort()
        links += filter(os.path.islink, (os.path.join(folder, name) for name in folders))
        paths = (os.path.join(folder, name) for name in sorted(names) if name.lower().endswith(suffixes))
        yield from (path for path in paths if not _is_apple_double(path))
    yield from (problem.filename for problem in closed)


def plan(given: list[str], folder: str, extension: str, with_images: bool) -> Plan:
    """An output for each input: its path below what all inputs have in common, numbered if that is taken."""
    links: list[str] = []
    suffixes = (".pdf", *_IMAGE_SUFFIXES * with_images)
    inputs = {os.path.abspath(path): path for each in given for path in _sources(each, suffixes, links)}
    roots = [os.path.abspath(each if os.path.isdir(each) else os.path.dirname(each)) for each in given]
    try:
        root, real_folder = os.path.commonpath(roots), os.path.realpath(folder)
    except ValueError:
        raise InvalidOptionError("the inputs of a batch must be on one drive") from None
    stems = {path: os.path.splitext(os.path.relpath(full, root))[0] for full, path in inputs.items()}
    # Compared without case, as macOS and Windows do, and through links.
    taken = {os.path.realpath(path).casefold() for path in inputs}
    taken |= {os.path.join(real_folder, os.path.dirname(stem)).casefold() for stem in stems.values()}
    outputs = {}
    for path, stem in stems.items():
        for output in numbered(os.path.join(folder, stem), extension):
            if (key := os.path.realpath(output).casefold()) not in taken:
                taken.add(key)
                outputs[path] = output
                break
    searched = {Path(each).resolve() for each in given if os.path.isdir(each)}
    return Plan(outputs, [link for link in links if not any(map(Path(link).resolve().is_relative_to, searched))])
