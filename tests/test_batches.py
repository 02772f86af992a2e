import io
import multiprocessing
import sys
import threading
import types
from concurrent.futures import ThreadPoolExecutor

import pytest
from builder import simple, text
from outside import SAMPLE
from troubled import Troubled

import markitect_pdf as mp


def pdf(words):
    return simple(text(str(words)))


def outcomes(results):
    return [each.document.text if each.is_valid else each.diagnostics[0].code[11:] for each in results]


@pytest.fixture(params=["here", "jobs", "executor"])
def where(request):
    with ThreadPoolExecutor(2) as threads:
        yield {"here": {}, "jobs": {"jobs": 2}, "executor": {"executor": threads}}[request.param]


def test_results_come_in_order_and_a_bad_file_costs_only_itself(where, tmp_path):
    sources = [SAMPLE, b"junk", io.BytesIO(pdf("open file")), tmp_path / "gone.pdf", 7, *map(pdf, range(40))]
    seen = []
    results = list(mp.read_many(sources, progress=lambda *counts: seen.append(counts), **where))
    assert results[0].document == mp.read(SAMPLE)
    bad = ["corrupt_pdf", "open file", "unreadable_source", "invalid_option"]
    assert outcomes(results[1:]) == [*bad, *map(str, range(40))]
    assert results[3].source_path == str(tmp_path / "gone.pdf")
    assert seen == [(done, 45) for done in range(1, 46)]


def test_only_a_window_is_in_flight_and_closing_ends_the_workers(where):
    taken = []
    results = mp.read_many((taken.append(n) or pdf(n) for n in range(1000)), in_flight=3, **where)
    assert outcomes([next(results), next(results)]) == ["0", "1"]
    assert len(taken) <= 4
    results.close()
    assert multiprocessing.active_children() == []


def test_cancel_ends_the_batch(where):
    cancel = threading.Event()
    results = mp.read_many(map(pdf, range(99)), cancel=cancel, **where)
    assert next(results).is_valid
    cancel.set()
    with pytest.raises(mp.PdfCancelledError):
        next(results)


@pytest.mark.parametrize(
    "wrong",
    [
        {"jobs": 0},
        {"in_flight": "2"},
        {"executor": 1},
        {"executor": ThreadPoolExecutor},
        {"page_range": "x"},
        {"backend": "x"},
        {"sources": "a.pdf"},
    ],
)
def test_arguments_are_refused_at_the_call(wrong):
    with pytest.raises(mp.InvalidOptionError, match=next(iter(wrong))):
        mp.read_many(**{"sources": [], **wrong})


def test_a_backend_that_cannot_travel_is_refused_at_the_call():
    class Local(Troubled):
        pass

    with pytest.raises(mp.InvalidOptionError, match="picklable"):
        mp.read_many([SAMPLE], jobs=2, backend=Local())


def start_a_batch():
    mp.read_many([SAMPLE], jobs=2)


def test_jobs_in_a_daemon_process_are_refused_at_the_call():
    with multiprocessing.Pool(1) as daemons, pytest.raises(mp.InvalidOptionError, match="daemon"):
        daemons.apply(start_a_batch)


def test_jobs_without_processes_are_refused_at_the_call(monkeypatch):
    monkeypatch.setitem(sys.modules, "multiprocessing.connection", None)
    with pytest.raises(mp.InvalidOptionError, match="processes"):
        start_a_batch()


def test_an_executor_that_is_shut_down_or_has_other_futures():
    (threads := ThreadPoolExecutor()).shutdown()
    assert outcomes(mp.read_many([pdf(1)], executor=threads)) == ["worker_failed"]
    with pytest.raises(mp.InvalidOptionError, match="executor"):
        list(mp.read_many([pdf(1)], executor=types.SimpleNamespace(submit=lambda *_: "a ticket")))


def test_no_more_workers_start_than_there_are_files():
    results = mp.read_many([SAMPLE], jobs=4)
    assert next(results).is_valid and len(multiprocessing.active_children()) == 1
    results.close()


@pytest.mark.parametrize("in_flight", [1, 3, 32])
def test_a_worker_that_dies_costs_only_its_file(in_flight):
    sources = [pdf(1), b"die", pdf(2), b"die", b"die", *map(pdf, range(3, 9))]
    results = mp.read_many(sources, jobs=2, in_flight=in_flight, backend=Troubled())
    assert outcomes(results) == ["1", "worker_failed", "2", "worker_failed", "worker_failed", *"345678"]


def test_a_worker_that_overruns_is_ended_and_costs_only_its_file():
    results = mp.read_many([pdf(1), b"hang", pdf(2)], jobs=2, timeout=1, backend=Troubled())
    assert outcomes(results) == ["1", "timeout", "2"]
    assert multiprocessing.active_children() == []


def test_a_stuck_worker_of_a_given_executor_is_left_behind():
    release = threading.Event()

    class Stuck(Troubled):
        def open(self, data, options, budget):
            return release.wait() if data == b"stick" else super().open(data, options, budget)

    with ThreadPoolExecutor(2) as threads:
        found = outcomes(mp.read_many([b"stick", pdf(1)], executor=threads, timeout=1, backend=Stuck()))
        release.set()
    assert found == ["timeout", "1"]


def test_dask_finishes_a_batch_whose_worker_is_killed(tmp_path):
    from distributed import Client, LocalCluster

    marker = tmp_path / "killed"
    sources = [*map(pdf, range(10)), b"die once %s\n" % bytes(marker) + pdf(10), *map(pdf, range(11, 20))]
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster, Client(cluster) as client:
        results = mp.read_many(sources, executor=client.get_executor(pure=False), in_flight=6, backend=Troubled())
        assert outcomes(results) == list(map(str, range(20)))
        assert outcomes(mp.read_many([pdf(1), b"junk", pdf(1)], executor=client)) == ["1", "corrupt_pdf", "1"]
    assert marker.exists()
