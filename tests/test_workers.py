"""Whatever becomes of a worker or of its parent, a call ends and leaves no process behind."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest
from builder import Pdf, simple, stream, text
from outside import ROOT

METHODS = ["fork", "forkserver", "spawn"]
HUNG = 60  # seconds
START = """
import faulthandler, multiprocessing, signal, sys, markitect_pdf as mp
from troubled import Faltering
multiprocessing.set_start_method(sys.argv[1])
signal.signal(signal.SIGINT, signal.default_int_handler)

def one(**options):
    try:
        return len(mp.read("long.pdf", jobs=2, **options).segments)
    except mp.PdfError as error:
        return error.code[11:]

def many(**options):
    results = mp.read_many(["short.pdf", "long.pdf", "short.pdf"], jobs=2, **options)
    return [len(each.document.segments) if each.is_valid else each.diagnostics[0].code[11:] for each in results]
"""


@pytest.fixture
def host(tmp_path):
    """Workers share its output, so that the output ends only when all of them have."""
    (tmp_path / "short.pdf").write_bytes(simple(text("Ebb")))
    (tmp_path / "long.pdf").write_bytes(simple(*[text(f"Gauge {n}", y=400 - 9 * n) for n in range(40)]))
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "tests")])}

    @contextmanager
    def host(method, script):
        command = [sys.executable, "-c", START + script, method]
        settings = {"cwd": tmp_path, "env": environment, "text": True, "start_new_session": True}
        with subprocess.Popen(command, stdout=subprocess.PIPE, **settings) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    return host


def output(process):
    return process.communicate(timeout=HUNG)[0].strip()


@pytest.mark.parametrize("method", METHODS)
def test_a_worker_is_killed_halfway_through_its_answer(host, method):
    with host(method, "killed = Faltering(signal.SIGKILL); print(one(backend=killed), many(backend=killed))") as run:
        assert output(run) == "worker_failed [1, 'worker_failed', 1]"


def test_a_worker_is_frozen_halfway_through_its_answer(host):
    script = "options = dict(backend=Faltering(signal.SIGSTOP), timeout=1); print(one(**options), many(**options))"
    with host("fork", script) as run:
        assert output(run) == "timeout [1, 'timeout', 1]"


def test_the_host_has_a_watchdog_of_its_own(host):
    with host("fork", "faulthandler.dump_traceback_later(600); print(one(timeout=50), many(timeout=50))") as run:
        assert output(run) == "40 [1, 40, 1]"


@pytest.mark.parametrize("call", ["one", "many"])
def test_an_interrupt_ends_a_stalled_worker(host, call):
    script = f"try: {call}(backend=Faltering())\nexcept KeyboardInterrupt: print(multiprocessing.active_children())"
    with host("fork", script) as run:
        assert run.stdout.readline() == "stalled\n"
        os.killpg(run.pid, signal.SIGINT)
        assert output(run) == "[]"


@pytest.mark.parametrize("method", METHODS)
def test_no_worker_outlives_its_parent(host, method):
    with host(method, "many(backend=Faltering())") as run:
        assert run.stdout.readline() == "stalled\n"
        run.kill()
        assert output(run) == ""


def test_a_program_may_end_in_the_middle_of_a_stream(host):
    with host("fork", "pages = mp.stream('long.pdf', jobs=2); print(next(pages).text)") as run:
        assert output(run) == "Gauge 0"


@pytest.mark.parametrize("method", METHODS[1:])
def test_workers_read_the_bytes_whose_digest_was_taken(host, tmp_path, method):
    pdf = Pdf()
    pdf.add(stream(bytes(2**24)))
    for number in range(100):
        pdf.page(text(f"Low water {number}", y=400))
    (tmp_path / "large.pdf").write_bytes(pdf.build())
    script = """
def rewrite(done, _):
    if done == 1:
        with open("large.pdf", "r+b") as file:
            file.write(open("large.pdf", "rb").read().replace(b"Low", b"Top"))

print(mp.read("large.pdf", jobs=2, structure=False, progress=rewrite).text.count("Low"))
"""
    with host(method, script) as run:
        assert output(run) == "100"
