"""How many workers a job gets: as many as were asked for, or as many as pay and fit."""

from typing import Final, Literal

from ..model.errors import InvalidOptionError
from ..model.limits import MIB
from ..model.options import Options, demand

AUTO: Final = "auto"  # all cores if the job is long, and this process alone if no other can be started
Jobs = int | Literal["auto"] | None

_PAGES_FOR_A_WORKER = 8  # fewer are read in the time that it takes to start
_PAGES_FOR_A_SPARE = 12  # unasked, a worker must also make up for loading the fonts and patterns again
_PLAIN = 2  # pages without structure are read in the time of one with it
_SPAWNED = 3  # times as much work must wait for a worker that has to import the package first
_MOST_FOR_A_FILE = 12  # one process joins and writes what all of them read, and keeps up with no more
_WORKER_MEMORY = 128 * MIB  # twice what a long report takes
_OCR_WORKER_MEMORY = 1024 * MIB  # with a rendered page, PDFium and the engine


def demand_jobs(jobs: Jobs) -> None:
    if jobs not in (None, AUTO):
        demand(type(jobs) is int and jobs >= 1, "jobs", f"a whole number of at least 1, or {AUTO!r}")
        if obstacle := _obstacle():
            raise InvalidOptionError(f"jobs must be left out {obstacle}")


def _obstacle() -> str | None:
    try:
        import multiprocessing.connection
    except ImportError:
        return "on a platform without processes"
    return "in a daemon process, which can start no workers" if multiprocessing.current_process().daemon else None


def workers_for_file(jobs: Jobs, pages: int, options: Options) -> int:
    """One means none."""
    if jobs == AUTO:
        return spare_workers(pages if options.ocr else _MOST_FOR_A_FILE, pages, options)
    return min(jobs or 1, pages if options.ocr else pages // _PAGES_FOR_A_WORKER)


def spare_workers(most: int, pages: float, options: Options) -> int:
    """How many pay for about so many pages, and have a core and memory. One means none."""
    shares = most if options.ocr else int(pages // (_PAGES_FOR_A_SPARE * (1 if options.structure else _PLAIN)))
    if min(most, shares) < 2:
        return 1
    from .machine import usable_cores, usable_memory

    room = usable_memory() / (_OCR_WORKER_MEMORY if options.ocr else _WORKER_MEMORY)
    if (fitting := int(min(most, usable_cores(), room))) < 2 or _obstacle():
        return 1
    from .pool import inherits_memory

    return max(1, min(fitting, shares if options.ocr or inherits_memory() else shares // _SPAWNED))
