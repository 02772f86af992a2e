"""`read_many`: one result for each source, in order. `run_each` does the same for any work on a source."""

from collections.abc import Callable, Collection, Generator, Iterable, Sized
from contextlib import closing
from sys import maxsize
from typing import TYPE_CHECKING, Unpack

from ..backends import find_backend
from ..model.errors import PdfError
from ..model.limits import Budget
from ..model.options import Keywords, Options, demand, demand_count
from ..model.outcomes import ReadResult
from ..quality.diagnostics import failure
from ..reading.jobs import AUTO, Jobs, demand_jobs, spare_workers
from ..reading.opening import caught, typed_errors
from ..reading.reader import read
from ..reading.sources import Source, path_of, size_of
from .work import EXECUTOR, T, Work

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from .workers import Client

_IN_FLIGHT = 32  # enough to keep the other workers busy while one long file holds up the order
_IN_FLIGHT_EACH = 16  # for each worker: a long file takes as long as so many usual ones
_PAGE_BYTES = 25_000  # of a usual file, with its share of the fonts and images


def check_batch(options: Keywords, jobs: Jobs) -> Options:
    checked = Options.of(options)
    with typed_errors():
        find_backend(checked.backend)
    demand_jobs(jobs)
    return checked


def run_each(
    work: Work[T],
    sources: Iterable[Source],
    options: Keywords,
    jobs: Jobs = None,
    executor: "Executor | Client | None" = None,
    in_flight: int | None = None,
) -> Generator[tuple[str | None, T | PdfError], None, None]:
    """Each source's path and outcome. The arguments are checked now, and the work starts with the iteration."""
    checked = check_batch(options, jobs)
    several = isinstance(sources, Iterable) and not isinstance(sources, (str, bytes, bytearray, memoryview))
    demand(several and not hasattr(sources, "read"), "sources", "a list or an iterator of sources")
    if in_flight is not None:
        demand_count(in_flight, "in_flight")
    submits = hasattr(executor, "submit") and not isinstance(executor, type)
    demand(executor is None or submits, "executor", EXECUTOR)
    demand(executor is None or jobs is None, "jobs", "left out when an executor is given")
    total = len(sources) if isinstance(sources, Sized) else 0
    each: Keywords = {**options, "progress": None}
    count = (_spare(sources, checked) if jobs == AUTO else jobs) or 0
    here = ((path_of(source), caught(work, source, each)) for source in sources)
    if executor is None and not count:
        return _watched(here, checked, total)
    from .workers import Workers

    workers = Workers(work, each, min(count, total or count), executor)
    outcomes = workers.run(sources, in_flight or max(_IN_FLIGHT, _IN_FLIGHT_EACH * count))
    return _watched(_either(workers.start, outcomes, here) if jobs == AUTO else outcomes, checked, total)


def _spare(sources: Iterable[Source], options: Options) -> int | None:
    most = pages = maxsize  # an iterator may be of any length
    if isinstance(sources, Collection):
        most, pages = len(sources), sum([1 + size_of(each) // _PAGE_BYTES for each in sources])
    return count if (count := spare_workers(most, pages, options)) > 1 else None


def _either(holds: Callable[[], bool], first: Iterable[T], second: Iterable[T]) -> Generator[T, None, None]:
    yield from first if holds() else second


def _watched(outcomes: Generator[T, None, None], options: Options, total: int) -> Generator[T, None, None]:
    watch = Budget(options.limits, cancel=options.cancel)
    with closing(outcomes):
        for done, outcome in enumerate(outcomes, 1):
            watch.check_clock()
            if options.progress:
                options.progress(done, total)
            yield outcome


def _read(source: Source, options: Keywords) -> ReadResult:
    document = read(source, **options)
    return ReadResult(document.source_path, document, document.diagnostics)


def read_many(
    sources: Iterable[Source],
    *,
    jobs: Jobs = None,
    executor: "Executor | Client | None" = None,
    in_flight: int | None = None,
    **options: Unpack[Keywords],
) -> Generator[ReadResult, None, None]:
    """Read in this process, in `jobs` worker processes, or on an executor. A bad file costs only itself."""
    outcomes = run_each(_read, sources, options, jobs, executor, in_flight)
    return (ReadResult(path, None, (failure(each),)) if isinstance(each, PdfError) else each for path, each in outcomes)
