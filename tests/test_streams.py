"""The command in a shell: redirections, closed streams and signals."""

import os
import shlex
import signal
import subprocess
import time

import pytest
from builder import simple, text
from outside import COMMAND, ENVIRONMENT

A, B = simple(text("First")), simple(text("Second"), "")


@pytest.fixture
def shell(tmp_path):
    """Runs a line in a folder with a.pdf and b.pdf, of which the second warns. `pdf` is the command."""
    (tmp_path / "a.pdf").write_bytes(A)
    (tmp_path / "b.pdf").write_bytes(B)

    def shell(line, stderr=subprocess.PIPE):
        command = ["bash", "-c", line.replace("pdf", shlex.join(COMMAND), 1)]
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=ENVIRONMENT,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            start_new_session=True,
        )
        return done.returncode, done.stdout, done.stderr

    return shell


@pytest.mark.parametrize(
    "line",
    [
        "pdf -o *.pdf",
        "pdf -o a.pdf b.pdf b.pdf",
        "pdf - -o a.pdf < a.pdf",
        "pdf - -o a.pdf < b.pdf",
        "pdf b.pdf -o a.pdf --overwrite",
        "pdf view b.pdf -o a.pdf",
        "pdf inspect b.pdf -o link",
        "pdf b.pdf -o unnamed",
        "pdf b.pdf -o prefixed",
        "pdf b.pdf -o damaged.PDF",
        "pdf - -o headless < headless",
        "pdf a.pdf >> a.pdf",
        "pdf b.pdf -o /dev/stdout 1<> a.pdf",
    ],
)
def test_a_pdf_is_never_written_over(shell, tmp_path, line):
    (tmp_path / "link").symlink_to("a.pdf")
    for name, data in {"unnamed": A[:-99], "prefixed": b"junk" + A, "damaged.PDF": b"junk", "headless": A[9:]}.items():
        (tmp_path / name).write_bytes(data)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, _, said = shell(line)
    assert status == 2 and ("is a PDF" in said or "overwrite the input" in said)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_named_text_is_replaced_though_it_speaks_of_pdf(shell, tmp_path):
    (tmp_path / "a.md").write_text("A file starts with %PDF-1.7 and ends with %%EOF.\n")
    (tmp_path / "link").symlink_to("a.md")
    assert shell("pdf a.pdf -o link") == (0, "", "")
    assert (tmp_path / "a.md").read_text() == "First\n"


@pytest.mark.parametrize("output", ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/7 7>>", "link >>", "- >>"])
def test_a_descriptor_is_appended_to(shell, tmp_path, output):
    (tmp_path / "log").write_text("Before\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    assert shell(f"pdf a.pdf -o {output} log") == (0, "", "")
    assert (tmp_path / "log").read_text() == "Before\nFirst\n"


def test_a_descriptor_keeps_its_place(shell):
    assert shell("{ echo Before; pdf a.pdf -o /dev/stdout; echo After; } > log; cat log")[1] == "Before\nFirst\nAfter\n"


@pytest.mark.parametrize(
    "line, status, printed, cause",
    [
        ("pdf - <&-", 3, "", "cannot read"),
        ("pdf a.pdf --ask-password <&-", 2, "", "no answer"),
        ("pdf a.pdf >&-", 3, "", "cannot write"),
        ("pdf inspect a.pdf -o /dev/stdout >&-", 3, "", "cannot write"),
        ("pdf a.pdf -o /dev/fd/77", 3, "", "cannot write"),
        ("pdf a.pdf > /dev/full", 3, "", "no space left"),
        ("mkdir gone; cd gone; rmdir ../gone; pdf ../a.pdf -o out/", 3, "", "cannot write out/"),
        ("pdf b.pdf 2>&-", 0, "Second\n", ""),
        ("pdf b.pdf 2> /dev/full", 0, "Second\n", ""),
        ("pdf missing.pdf 2>&-", 3, "", ""),
        ("pdf --colour 2> /dev/full", 2, "", ""),
        ("pdf --help >&- 2>&-", 0, "", ""),
        ("pdf b.pdf -o b.md <&- >&- 2>&- && cat b.md", 0, "Second\n", ""),
        ("pdf . -o out -j 2 <&- >&- 2>&- && cat out/*", 0, "First\nSecond\n", ""),
    ],
)
def test_a_closed_or_full_stream_fails_only_what_needs_it(shell, line, status, printed, cause):
    found, out, said = shell(line)
    assert (found, out) == (status, printed) and cause in said and "Traceback" not in said and "ignored" not in said


@pytest.mark.parametrize("flags", ["", "--jobs 2"])
def test_a_batch_goes_on_when_nobody_reads_its_messages(shell, tmp_path, flags):
    (tmp_path / "0.pdf").write_bytes(b"junk")
    reading, writing = os.pipe()
    os.close(reading)
    assert shell(f"pdf . -o out {flags}; echo $?; cat out/*", writing)[1] == "7\nFirst\nSecond\n"
    assert shell("pdf 0.pdf", writing)[0] == 4
    os.close(writing)


@pytest.mark.parametrize(
    "launcher, stop, status",
    [([], signal.SIGTERM, -15), ([], signal.SIGHUP, -1), ([], signal.SIGINT, 130), (["nohup"], signal.SIGHUP, 0)],
)
def test_a_signal_leaves_no_draft(tmp_path, launcher, stop, status):
    (tmp_path / "a.pdf").write_bytes(simple(*[text("Long")] * 3000))
    (tmp_path / "a.md").write_text("before")
    with subprocess.Popen(
        [*launcher, *COMMAND, "a.pdf", "-o", "a.md"], cwd=tmp_path, stdout=subprocess.DEVNULL, env=ENVIRONMENT
    ) as process:
        while process.poll() is None and not any(tmp_path.glob(".*.part")):
            time.sleep(0.002)
        process.send_signal(stop)
    assert (process.returncode, sorted(os.listdir(tmp_path))) == (status, ["a.md", "a.pdf"])
    assert ((tmp_path / "a.md").read_text() == "before") == (status != 0)
