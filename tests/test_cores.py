"""The command uses the cores that it may, if the job is long, and one process if it can start no other."""

import os
import subprocess
import sys

import pytest
from outside import ENVIRONMENT
from test_jobs import Watched, processes, report

import markitect_pdf as mp

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the machine is made up from Linux's parts")

# The command on a machine with 4 cores, whose /proc/self is the working folder. Its last words count its workers.
HOST = """
import builtins, errno, multiprocessing, os, sys, threading
from markitect_pdf.cli import main

multiprocessing.set_start_method("fork")
os.sched_getaffinity, os.process_cpu_count = lambda _: range(4), lambda: 4
own_open, own_fork, forks = open, os.fork, []
builtins.open = lambda path, *a, **k: own_open(path[11:] if str(path).startswith("/proc/self/") else path, *a, **k)
os.fork = lambda: forks.append(1) or own_fork()

def refuse(*_, **__):
    raise OSError(errno.EAGAIN, "refused")

def no_thread(_):
    raise RuntimeError("can't start new thread")

exec(sys.argv[1])
status = main(sys.argv[2:])
print(status, len(forks), len(multiprocessing.active_children()), end="", file=sys.stderr)
"""
OBSTACLES = {
    "no fork": "os.fork = refuse",
    "one more process": "os.fork = lambda: refuse() if forks else forks.append(1) or own_fork()",
    "no thread": "threading.Thread.start = no_thread",
    "none in a worker": "os.register_at_fork(after_in_child=lambda: setattr(threading.Thread, 'start', no_thread))",
    "no shared memory": "import tempfile; tempfile.mkstemp = refuse",
    "no processes at all": "sys.modules['multiprocessing.connection'] = None",
}


@pytest.fixture
def command(tmp_path):
    (tmp_path / "long.pdf").write_bytes(report(50))
    (tmp_path / "short.pdf").write_bytes(report(23))
    for name, count in (("few", 3), ("many", 56)):
        (tmp_path / name).mkdir()
        for number in range(count):
            (tmp_path / name / f"{number:02}.pdf").write_bytes(report(1 + number % 2))

    def command(*arguments, before="", status=0):
        """The output, the messages, and the number of workers."""
        line = [sys.executable, "-c", HOST, before, *arguments]
        done = subprocess.run(line, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True, timeout=120)
        *messages, last = done.stderr.split("\n")
        ended, workers, left = map(int, last.split())
        assert (ended, left) == (status, 0)
        return done.stdout, messages, workers

    return command


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("arguments", "workers"),
    [([], 4), (["view"], 4), (["view", "--explain"], 4), (["fields"], 2), (["-f", "text"], 2), (["-f", "json"], 4)],
    ids=str,
)
def test_a_long_file_is_shared_and_gives_the_same_bytes(command, arguments, workers):
    output, messages, none = command(*arguments, "long.pdf", "--jobs", "1")
    assert (command(*arguments, "long.pdf"), none) == ((output, messages, workers), 0)


def test_the_tables_of_a_long_file(command, tmp_path):
    assert command("tables", "long.pdf", "-o", "all")[2] == 4
    assert command("tables", "long.pdf", "-o", "one", "-j", "1")[2] == 0
    assert contents(tmp_path / "all") == contents(tmp_path / "one") != {}


@pytest.mark.parametrize("arguments", [["short.pdf"], ["long.pdf", "-p", "1-9"], ["few", "-o", "out"]], ids=str)
def test_a_short_job_starts_no_worker(command, arguments):
    assert command(*arguments)[2] == 0


def test_a_batch_gives_the_same_files_and_its_messages_in_input_order(command, tmp_path):
    (tmp_path / "many/03.pdf").write_bytes(b"no PDF")
    (tmp_path / "many/30.pdf").write_bytes(b"no PDF either" * 20_000)
    (tmp_path / "many/31.pdf").write_bytes(b"nor this" * 20_000)
    _, shared, workers = command("many", "-o", "all", status=7)
    _, alone, none = command("many", "-o", "one", "--jobs", "1", status=7)
    assert (workers, none) == (4, 0)
    assert contents(tmp_path / "all") == contents(tmp_path / "one")
    assert shared[:-1] == alone[:-1]
    assert [line.split(": ")[2] for line in shared[:-1]] == ["many/03.pdf", "many/30.pdf", "many/31.pdf"]
    assert command("many", "-o", "all", status=7)[2] == 0  # little is left to do


def test_a_file_that_outweighs_its_batch_is_shared_by_pages(command, tmp_path):
    (tmp_path / "few/long.pdf").write_bytes(report(50) + b" " * 300_000)
    assert command("few", "-o", "out")[2] == command("long.pdf", "-o", "single/")[2] == 4


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_one_process_does_the_work_if_no_other_can_be_started(command, tmp_path, obstacle):
    output, messages, _ = command("long.pdf", before=OBSTACLES[obstacle])
    assert (output, messages) == command("long.pdf", "-j", "1")[:2]
    assert output == mp.read(report(50)).markdown + "\n"
    (summary,) = command("many", "-o", "out", before=OBSTACLES[obstacle])[1]
    assert "56 of 56 converted" in summary


def test_workers_that_were_asked_for_are_not_silently_left_out(command):
    assert "worker" in command("long.pdf", "-j", "2", before=OBSTACLES["no fork"], status=1)[1][0]


V2 = "30 20 0:26 {root} tree rw - cgroup2 cgroup2 rw"
V1 = r"31 20 0:27 {root} the\040tree rw shared:9 - cgroup cgroup rw,cpu,cpuacct"
V1_QUOTA = {"the tree/a/cpu.cfs_quota_us": "200000", "the tree/a/cpu.cfs_period_us": "100000"}


@pytest.mark.parametrize(
    ("groups", "mount", "root", "files", "workers"),
    [
        ("0::/", V2, "/", {"tree/cpu.max": "max 100000", "tree/memory.max": "max"}, 4),
        ("0::/", V2, "/", {"tree/cpu.max": "250000 100000"}, 3),
        ("0::/", V2, "/", {"tree/cpu.max": "50000 100000"}, 0),
        ("0::/", V2, "/", {"tree/cpu.max": "what 0"}, 4),
        ("0::/a/b", V2, "/", {"tree/a/cpu.max": "200000 100000", "tree/a/b/cpu.max": "300000 100000"}, 2),
        ("0::/a/b", V2, "/", {"tree/a/b/cpu.max": "200000 100000", "tree/c/cpu.max": "100000 100000"}, 2),
        ("0::/../a", V2, "/", {"tree/cpu.max": "200000 100000"}, 2),
        ("0::/a", V2, "/", {"tree/a/memory.max": str(300 * 2**20)}, 2),
        ("3:cpuset:/c\n2:cpu,cpuacct:/a/b", V1, "/", V1_QUOTA, 2),
        ("2:cpu,cpuacct:/docker/7/a", V1, "/docker/7", V1_QUOTA, 2),
        ("2:cpu,cpuacct:/a", V1, "/", V1_QUOTA | {"the tree/a/cpu.cfs_quota_us": "-1"}, 4),
    ],
)
def test_a_container_s_limits_are_kept(command, tmp_path, groups, mount, root, files, workers):
    for name, text in {"cgroup": groups, "mountinfo": mount.format(root=root), **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert command("long.pdf")[2] == workers


def test_the_library_does_the_same_on_request_and_keeps_to_its_affinity():
    allowed = os.sched_getaffinity(0)
    assert mp.read(report(50), jobs="auto") == mp.read(report(50))
    assert [each.is_valid for each in mp.read_many(iter([report(1), b""]), jobs="auto")] == [True, False]
    os.sched_setaffinity(0, [min(allowed)])
    try:
        assert processes(mp.read(report(60), jobs="auto", backend=Watched())) == {os.getpid()}
    finally:
        os.sched_setaffinity(0, allowed)
