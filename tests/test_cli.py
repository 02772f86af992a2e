import dataclasses
import io
import json
import os
import pty
import subprocess
import sys
import types

import pikepdf
import pytest
from builder import lines, simple, text
from outside import COMMAND, ENVIRONMENT, JAPANESE, ROOT, SAMPLE, cli, output_of

import markitect_pdf as mp
from markitect_pdf.cli import console


@pytest.fixture
def locked(tmp_path):
    with pikepdf.open(io.BytesIO(simple(text("Behind the lock")))) as pdf:
        pdf.save(tmp_path / "locked.pdf", encryption=pikepdf.Encryption(user="sésame", owner="master", R=4))
    return tmp_path / "locked.pdf"


def test_formats(run):
    document = mp.read(SAMPLE)
    assert run(SAMPLE) == run("read", SAMPLE) == (0, document.markdown + "\n", "")
    assert run(SAMPLE, "--format", "text")[1] == mp.read(SAMPLE, structure=False).text + "\n"
    assert json.loads(run(SAMPLE, "--format", "json")[1]) == document.to_dict()
    *segments, last = map(json.loads, run(SAMPLE, "--format", "jsonl")[1].splitlines())
    assert [each["markdown"] for each in segments] == [each.markdown for each in document.segments]
    assert (last["type"], last["quality"]) == ("document", document.quality.to_dict())
    assert json.loads(run("inspect", SAMPLE)[1]) == mp.inspect(SAMPLE).to_dict()


@pytest.mark.parametrize(
    "flags, options",
    [
        (["--pages", "2-"], {"page_range": "2-"}),
        (["--no-structure"], {"structure": False}),
        (["--include-page-breaks"], {"include_page_breaks": True}),
        (["--no-normalize-whitespace"], {"normalize_whitespace": False}),
        (["--page-separator", r"\n\f"], {"page_separator": "\n\f"}),
        (["--include-hidden"], {"include_hidden": True}),
        (["--max-text-bytes", "50"], {"max_text_bytes": 50}),
        (["--max-segments", "1"], {"max_segments": 1}),
        (["--backend", "pypdf"], {"backend": "pypdf"}),
    ],
)
def test_a_flag_is_its_option(run, flags, options):
    assert json.loads(run(SAMPLE, "-f", "json", *flags)[1]) == mp.read(SAMPLE, **options).to_dict()


def test_view_writes_a_page(run, tmp_path):
    assert run("view", SAMPLE, "-o", "a.html") == (0, "", "")
    assert "<title>Harbour Tide Survey" in (tmp_path / "a.html").read_text()


def test_help_has_examples_exit_codes_and_a_flag_for_every_option(run):
    status, shown, _ = run("--help")
    assert status == 0 and "examples:" in shown and "exit codes:" in shown
    names = {each.name for each in dataclasses.fields(mp.Options)} - {"page_range", "limits", "cancel", "progress"}
    names |= {f"ocr_{each.name}" for each in dataclasses.fields(mp.Ocr)} - {"ocr_mode"}
    assert [name for name in names if "-" + name.replace("_", "-") not in shown] == []


@pytest.mark.parametrize(
    "arguments, status, cause",
    [
        (["missing.pdf"], 3, "missing.pdf: cannot read the file: no such file"),
        (["\x1b[31m\n.pdf"], 3, "no such file"),
        (["--", "-a.pdf"], 3, "-a.pdf: cannot read"),
        (["folder"], 3, "this is a folder"),
        (["folder", "-o", "out"], 3, "no .pdf file"),
        (["empty.pdf"], 4, "the file is empty"),
        (["page.pdf"], 4, "web page"),
        ([SAMPLE, "--pages", "3-1"], 2, "rising order"),
        ([SAMPLE, "--pages", "9"], 2, "the last page is 3"),
        ([SAMPLE, "--colour"], 2, "--colour"),
        ([SAMPLE, "--limit", "pages=1"], 2, "max_pages"),
        ([SAMPLE, "--ocr-scale", "2"], 2, "needs --ocr"),
        ([SAMPLE, "--ocr", "auto", "--ocr-scale", "9"], 2, "from 1 to 4"),
        ([SAMPLE, JAPANESE], 2, "-o FOLDER"),
        ([SAMPLE, JAPANESE, "-o", "out", "--jobs", "0"], 2, "jobs must be"),
        (["inspect", SAMPLE, "--jobs", "2"], 2, "takes no --jobs"),
        (["tables", SAMPLE, "-o", "out", "--no-structure"], 2, "tables writes CSV"),
        (["tables", SAMPLE, "-o", "out", "--format", "json"], 2, "tables writes CSV"),
        ([SAMPLE, "--explain"], 2, "is for view"),
        ([SAMPLE, JAPANESE, "-o", "empty.pdf"], 3, "cannot write empty.pdf"),
        (["view", SAMPLE, JAPANESE], 2, "takes one file"),
        (["attachments", SAMPLE], 2, "-o FOLDER"),
        (["page.pdf", "-o", "./page.pdf"], 2, "overwrite the input"),
        ([SAMPLE, "-o", "nowhere/a.md"], 3, "cannot write nowhere/a.md"),
        ([SAMPLE, "--expected-digest", "0" * 64], 4, "not the expected one"),
        ([SAMPLE, "--strict", "--max-text-bytes", "1"], 6, "strict refuses"),
        ([SAMPLE, "--limit", "max_pages=1"], 6, "--limit max_pages=N"),
        ([SAMPLE, "--timeout", "0.000001"], 6, "timeout"),
    ],
)
def test_a_failure_is_one_line_that_names_the_cause(run, tmp_path, arguments, status, cause):
    (tmp_path / "folder").mkdir()
    (tmp_path / "empty.pdf").touch()
    (tmp_path / "page.pdf").write_text("<!DOCTYPE html><html><body>Sign in</body></html>")
    found, printed, error = run(*arguments)
    assert (found, printed) == (status, "")
    assert error.startswith("markitect-pdf: error: ") and cause in error and error[:-1].isprintable()


def test_an_output_file_appears_whole_or_not_at_all(run, tmp_path):
    (output := tmp_path / "a.md").write_text("before")
    output.chmod(0o600)
    room = len(mp.read(SAMPLE).markdown) - 50
    assert run(SAMPLE, "-o", output, "--limit", f"max_output_bytes={room}")[0] == 6
    assert (os.listdir(tmp_path), output.read_text()) == (["a.md"], "before")
    assert run(SAMPLE, "-o", output) == (0, "", "")
    assert (output.read_text(), output.stat().st_mode & 0o777) == (mp.read(SAMPLE).markdown + "\n", 0o600)


def test_warnings_go_to_standard_error(run, tmp_path):
    (tmp_path / "a.pdf").write_bytes(simple(text("Body"), ""))
    assert run("a.pdf") == (0, "Body\n", "markitect-pdf: warning: a.pdf: pages have no text (page 2)\n")
    assert run("a.pdf", "--quiet") == (0, "Body\n", "")


def test_standard_input_and_utf_8_in_any_locale():
    done = cli("-", given=JAPANESE.read_bytes(), LC_ALL="C", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout) == (0, "日本語のPDFを読みます。\n")


def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "a.pdf").write_bytes(simple(*[lines(["Some words"] * 9)] * 3))
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, tmp_path / "a.pdf"], stdout=writing, stderr=subprocess.PIPE, env=ENVIRONMENT)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("files, shown", [([SAMPLE], "\rpage 1 of 3"), ([SAMPLE, JAPANESE], "\rfile 1 of 2")])
def test_long_work_shows_progress_only_on_a_terminal(run, monkeypatch, files, shown):
    monkeypatch.setattr(console, "monotonic", iter(range(1000)).__next__)  # each look at the clock takes a second
    assert "\r" not in run(*files, "-o", "out")[2]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert shown in run(*files, "-o", "again")[2]


def test_password_by_variable_or_flag(run, locked, monkeypatch):
    assert run(locked)[::2] == (5, f"markitect-pdf: error: {locked}: the file is encrypted and needs a password\n")
    assert json.loads(run("inspect", locked)[1])["needs_password"] is True
    monkeypatch.setenv("MARKITECT_PDF_PASSWORD", "sésame")
    assert run(locked) == (0, "Behind the lock\n", "")
    status, _, error = run(locked, "--password", "guess")
    assert status == 5 and "guess" not in error


def test_a_mistyped_flag_does_not_show_the_password(run):
    for flags in (["--pasword=hunter2"], ["--pasword", "hunter2"]):
        status, _, error = run(SAMPLE, *flags)
        assert status == 2 and "--pasword" in error and "hunter2" not in error


def test_password_by_prompt_is_not_echoed(locked):
    ours, theirs = pty.openpty()
    command, streams = [*COMMAND, locked, "--ask-password"], {"stdin": theirs, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, stderr=theirs, env=ENVIRONMENT, start_new_session=True, **streams) as process:
        assert os.read(ours, 99) == b"Password: "
        os.write(ours, b"master\n")
        assert process.stdout.read() == b"Behind the lock\n"
    assert os.read(ours, 99).strip() == b""
    os.close(ours)
    os.close(theirs)


def test_one_file_loads_nothing_that_it_does_not_need():
    script = f"import sys, markitect_pdf.cli as c; c.main([{str(SAMPLE)!r}, '-o', '/dev/null']); print(*sys.modules)"
    loaded = set(output_of(sys.executable, "-S", "-c", script, cwd=ROOT).split())
    assert "markitect_pdf.reading.reader" in loaded
    assert not loaded & {"multiprocessing", "concurrent", "subprocess", "socket", "importlib.metadata", "logging"}
    assert not loaded & {"dataclasses", "inspect", "datetime", "pathlib", "shutil"}
    assert not loaded & {f"markitect_pdf.layout.{name}" for name in ("inserts.answers", "overleaf.columns", "formulas")}


def test_chunks_as_json_lines_alone_and_in_a_batch(run, tmp_path):
    status, out, _ = run(SAMPLE, "--format", "chunks", "--chunk-size", 300)
    shared = {"schema_version": 1, "type": "chunk", "source_path": str(SAMPLE)}
    doc = mp.read(SAMPLE)
    records = [shared | {"source_digest": doc.source_digest} | each.to_dict() for each in doc.chunks(300)]
    assert (status, list(map(json.loads, out.splitlines()))) == (0, records)
    for size in (2000, 300):  # another size is another output
        assert run(SAMPLE, "-f", "chunks", "--chunk-size", size, "-o", "out/")[0] == 0
    assert (tmp_path / "out/sample.chunks.jsonl").read_text(encoding="utf-8") == out
    assert run(SAMPLE, "--chunk-size", 300)[0] == run(SAMPLE, "-f", "chunks", "--chunk-size", 0)[0] == 2


def test_tables_are_saved_under_safe_names_and_replace_nothing(run, tmp_path):
    (tmp_path / "-a b;.pdf").write_bytes(SAMPLE.read_bytes())
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a_b_-table-001.csv").write_text("mine")
    status, out, _ = run("tables", "./-a b;.pdf", "-o", "out")
    assert (status, out) == (0, os.path.join("out", "a_b_-table-001-2.csv") + "\n")
    assert (tmp_path / out.strip()).read_bytes()[3:].startswith(b"Station,High (m),Low (m)\r\nNorth Pier,4.8,0.6\r\n")
    assert (tmp_path / "out/a_b_-table-001.csv").read_text() == "mine"
    status, out, err = run("tables", SAMPLE, "-p", 2, "-o", "none")
    assert (status, out, "no tables" in err, (tmp_path / "none").exists()) == (0, "", True, False)
    assert run("tables", SAMPLE)[0] == 2


def test_a_batch_passes_over_the_attribute_files_of_macos(run, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/._a.pdf").write_bytes(b"\0\x05\x16\x07" + bytes(80))
    for name in ("a.pdf", "._b.pdf"):
        (tmp_path / "in" / name).write_bytes(simple(text("Ebb")))
    assert run("in", "-o", "out")[0] == 0
    assert sorted(each.name for each in (tmp_path / "out").glob("*.md")) == ["._b.md", "a.md"]


def test_wildcards_are_expanded_on_windows(run, tmp_path, monkeypatch):
    for name in ("a[1].pdf", "b[1].pdf", "c1.pdf"):
        (tmp_path / name).write_bytes(simple(text(name[0])))
    assert run("c?.pdf")[0] != 0
    monkeypatch.setattr("markitect_pdf.cli.commands.sys", types.SimpleNamespace(platform="win32"))
    assert run("c?.pdf")[:2] == (0, "c\n")
    assert run("*[1].pdf", "-o", "out")[0] == 0
    assert sorted(each.name for each in (tmp_path / "out").glob("*.md")) == ["a[1].md", "b[1].md"]
    assert "d*.pdf: cannot read" in run("d*.pdf")[2]
