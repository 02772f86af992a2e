"""One document on several processes."""

import json
import multiprocessing
import os
import subprocess
import sys
import threading
import time

import pytest
from builder import lines, simple, text
from pages import PROSE, cells, grid, prose

import markitect_pdf as mp
from markitect_pdf.backends.stdlib import StdlibBackend


def page(number):
    """Running lines, headings of two levels, and paragraphs and tables that go on over page ends."""
    content = text("Annual report of the river board", 72, 765, 8) + text(str(number), 300, 30, 8)
    rows = [["Station", "Level"], *([f"Gauge {number}{row}", f"{number}.{row}"] for row in "12")]
    if number % 7 in (4, 5, 6):
        return content + cells(rows, [80, 280], 686) + grid([72, 272, 472], [700, 680, 660, 640])
    content += lines(PROSE[1:], y=720) + text(f"Reach {number}", 72, 660, 18 if number % 3 else 14)
    return content + prose(y=630) + lines(PROSE[:2], y=570)


def report(count):
    return simple(*map(page, range(1, count + 1)))


class Watched(StdlibBackend):
    """Says which process read each page, and can go wrong on one."""

    def __init__(self, number=0, trouble=None):
        self.number, self.trouble = number, trouble

    def open(self, data, options, budget):
        document = super().open(data, options, budget)
        own = document.page

        def read(number, whole=True):
            if number == self.number:
                self.trouble()
            return own(number)._replace(label=str(os.getpid()))

        document.page = document.preview = read
        return document


def die():
    os._exit(1)


def hang():
    time.sleep(60)


def fail():
    raise KeyError


def processes(document):
    return {int(each.provenance.page_label) for each in document.segments}


@pytest.mark.parametrize("count", [24, 50])
@pytest.mark.parametrize(
    "options",
    [{}, {"structure": False}, {"page_range": "3,6-12,14-"}, {"max_text_bytes": 3000}, {"max_segments": 5}],
    ids=str,
)
def test_the_result_is_that_of_one_process(count, options):
    alone, shared = (mp.read(report(count), jobs=jobs, **options) for jobs in (None, 3))
    assert shared.to_dict() == alone.to_dict()
    assert (shared.tables, shared.chunks()) == (alone.tables, alone.chunks())


def test_repairs_that_workers_find_are_reported():
    damaged = report(40).replace(b"endstream", b"         ", 22).replace(b"         ", b"endstream", 21)
    alone = mp.read(damaged).diagnostics
    assert "source.pdf.repaired" in [each.code for each in alone]
    assert mp.read(damaged, jobs=2).diagnostics == alone


def test_workers_read_a_long_file_and_none_starts_for_a_short_one_or_by_default():
    workers = processes(mp.read(report(40), jobs=2, backend=Watched()))
    assert len(workers - {os.getpid()}) == len(workers) == 2
    assert processes(mp.read(report(15), jobs=2, backend=Watched())) == {os.getpid()}
    assert processes(mp.read(report(40), backend=Watched())) == {os.getpid()}


def test_progress_counts_in_order_and_closing_ends_the_workers():
    seen = []
    with mp.stream(report(200), jobs=2, progress=lambda *counts: seen.append(counts)) as pages:
        assert [next(pages).provenance.page for _ in range(9)] == list(range(1, 10))
    assert seen == [(done, 200) for done in range(1, 10)]
    assert multiprocessing.active_children() == []


def test_cancel_ends_the_read_and_its_workers():
    cancel = threading.Event()
    with pytest.raises(mp.PdfCancelledError):
        mp.read(report(60), jobs=2, cancel=cancel, progress=lambda done, _: done == 5 and cancel.set())
    assert multiprocessing.active_children() == []


def test_the_work_of_all_workers_counts_against_one_limit():
    heavy = simple(*["1 w 2 w " * 2000 + prose()] * 40)
    assert len(mp.read(heavy, jobs=4, limits=mp.Limits(max_operators=250_000)).segments) == 40
    with pytest.raises(mp.LimitExceededError, match="max_operators"):
        mp.read(heavy, jobs=4, limits=mp.Limits(max_operators=120_000))


@pytest.mark.parametrize("number", [2, 7], ids=["in the sample", "outside it"])
def test_a_bad_page_costs_only_itself(number):
    alone, shared = (mp.read(report(40), jobs=jobs, backend=Watched(number, fail)) for jobs in (None, 2))
    assert [each.page for each in shared.quality.verdicts if each.verdict == "unreadable"] == [number]
    assert shared.markdown == alone.markdown


@pytest.mark.parametrize("number", [2, 7], ids=["in the sample", "outside it"])
def test_a_worker_that_dies_gives_a_typed_error(number):
    with pytest.raises(mp.WorkerError):
        mp.read(report(40), jobs=2, backend=Watched(number, die))
    assert multiprocessing.active_children() == []


def test_timeout_ends_a_worker_that_hangs():
    with pytest.raises(mp.PdfTimeoutError):
        mp.read(report(40), jobs=2, timeout=0.5, backend=Watched(7, hang))
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("jobs", [0, "2", True])
def test_a_wrong_count_is_refused(jobs):
    with pytest.raises(mp.InvalidOptionError, match="jobs"):
        mp.read(report(1), jobs=jobs)


SPAWNING = """
import json, multiprocessing, sys, markitect_pdf
multiprocessing.set_start_method("spawn")
print(json.dumps(markitect_pdf.read(sys.argv[1], jobs=2).to_dict()))
"""


@pytest.mark.parametrize("padding", [0, 2**24], ids=["copied", "mapped"])
def test_workers_that_inherit_nothing_give_the_same_result(tmp_path, padding):
    path = tmp_path / "a.pdf"
    path.write_bytes(simple(*map(page, range(1, 41)), "%" + "x" * padding))
    output = subprocess.run([sys.executable, "-c", SPAWNING, path], check=True, capture_output=True).stdout
    assert json.loads(output) == json.loads(json.dumps(mp.read(path).to_dict()))


def test_the_command_shares_one_file_among_jobs():
    command = [sys.executable, "-m", "markitect_pdf", "-", "--jobs", "2"]
    output = subprocess.run(command, input=report(40), check=True, capture_output=True).stdout
    assert output.decode() == mp.read(report(40)).markdown + "\n"
