"""The cores and the memory that this process may use: the machine's, unless affinity or a container allows less."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from math import ceil, inf

_OWN_GROUPS, _MOUNTS = "/proc/self/cgroup", "/proc/self/mountinfo"
_UNIFIED = ""  # cgroup v2 names no controller


def usable_cores() -> int:
    count = getattr(os, "process_cpu_count", None)  # from Python 3.13 on, it heeds PYTHON_CPU_COUNT too
    cores = count() if count else len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = [_numbers(group, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us") for group in _groups("cpu")]
    return min([cores or 1, *(ceil(each[0] / each[1]) for each in quotas if len(each) == 2)])


def usable_memory() -> float:
    """In bytes, and without bound where the system does not say."""
    sizes = [size for group in _groups("memory") for size in _numbers(group, "memory.max", "memory.limit_in_bytes")]
    with suppress(AttributeError, ValueError, OSError):
        sizes.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    return min((size for size in sizes if size > 0), default=inf)


def _lines(path: str) -> list[str]:
    with suppress(OSError), open(path, "rb") as file:
        return os.fsdecode(file.read()).splitlines()
    return []


def _numbers(folder: str, *names: str) -> list[int]:
    """Of those files that are there. No limit is written as `max` or as -1, and gives no number."""
    words = [word for name in names for line in _lines(f"{folder}/{name}") for word in line.split()]
    return [int(word) for word in words if word.isdecimal() and int(word)]


def _groups(controller: str) -> Iterator[str]:
    """The folders of our control groups and of those above them, whose limits hold too."""
    rows = [line.split(":", 2) for line in _lines(_OWN_GROUPS)]
    own = {name: row[2] for row in rows if len(row) == 3 for name in row[1].split(",")}
    for name, root, folder in _mounts(controller):
        yield folder
        path = own.get(name, "") + "/"
        # A container may be shown only its own part of the tree, and a path that starts above it.
        if path.startswith(root := root.rstrip("/") + "/") and "/../" not in path:
            for step in filter(None, path[len(root) :].split("/")):
                yield (folder := f"{folder}/{step}")


def _mounts(controller: str) -> Iterator[tuple[str, str, str]]:
    """Each tree that may have the controller: its name among our groups, its topmost group, and that one's folder."""
    for line in _lines(_MOUNTS):
        mount, _, system = (part.split(" ") for part in line.partition(" - "))
        is_unified = system[0] == "cgroup2"
        if len(mount) > 4 and (is_unified or (system[0] == "cgroup" and controller in system[-1].split(","))):
            yield _UNIFIED if is_unified else controller, _unescaped(mount[3]), _unescaped(mount[4])


def _unescaped(path: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), path) if "\\" in path else path
