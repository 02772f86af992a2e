"""Batches on the command line: names, the manifest, resuming, and files that are not ours."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from builder import simple, text
from outside import COMMAND, ENVIRONMENT, cli

import markitect_pdf as mp
from markitect_pdf.cli import main

MANIFEST = ".markitect-pdf-manifest"
OUT = Path("out")


def pdf(words):
    return simple(text(words))


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def lay(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(pdf(name))


@pytest.mark.parametrize("flags", [[], ["--jobs", "2"]])
def test_the_command_mirrors_folders_and_sums_up(tmp_path, flags):
    lay(tmp_path, "in/a/x.pdf", "in/b/x.pdf", "in/b/X.PDF", "in/b/y.pdf", "in/b/y.md/z.pdf", "in/b/skipped.txt")
    (tmp_path / "in/a/bad.pdf").write_bytes(b"junk")
    done = cli("in/a", *flags, "in/b", "in/a/x.pdf", "-o", "out", cwd=tmp_path)
    assert tree(tmp_path / "out") == {
        "a/x.md": "in/a/x.pdf\n",
        "b/X.md": "in/b/X.PDF\n",
        "b/x-2.md": "in/b/x.pdf\n",
        "b/y-2.md": "in/b/y.pdf\n",
        "b/y.md/z.md": "in/b/y.md/z.pdf\n",
    }
    error, summary = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (7, "")
    assert error.startswith("markitect-pdf: error: in/a/bad.pdf: not a PDF")
    assert "5 of 6 converted into out" in summary and summary.endswith("0 with warnings, 1 failed")


def test_the_command_overwrites_no_input(tmp_path):
    lay(tmp_path, "a.txt", "b.pdf")
    (tmp_path / "b.txt").symlink_to("b.pdf")
    assert cli("a.txt", "b.pdf", "-o", ".", "-f", "text", cwd=tmp_path).returncode == 0
    assert [(tmp_path / name).read_bytes() for name in ("a.txt", "b.pdf")] == [pdf("a.txt"), pdf("b.pdf")]
    assert [(tmp_path / name).read_text() for name in ("a-2.txt", "b-2.txt")] == ["a.txt\n", "b.pdf\n"]


def test_an_output_that_cannot_be_written_costs_only_its_file(tmp_path):
    lay(tmp_path, "a.pdf", "b.pdf")
    (tmp_path / "out/a.md").mkdir(parents=True)
    done = cli("a.pdf", "b.pdf", "-o", "out", cwd=tmp_path)
    assert (done.returncode, tree(tmp_path / "out")) == (7, {"b.md": "b.pdf\n"})
    assert "a.pdf: cannot write out/a.md" in done.stderr


@pytest.fixture
def batch(tmp_path, monkeypatch, capsys):
    """Converts `in`, which holds a.pdf and b.pdf, into `out`. Gives the exit code and the messages."""
    monkeypatch.chdir(tmp_path)
    lay(tmp_path, "in/a.pdf", "in/b.pdf")
    OUT.mkdir()
    return lambda *flags, given="in", into="out": (main([given, "-o", into, *flags]), capsys.readouterr().err)


BOTH = {"a.md": "in/a.pdf\n", "b.md": "in/b.pdf\n"}


def recorded():
    return [json.loads(line)["output"] for line in (OUT / MANIFEST).read_text().splitlines()[1:]]


@pytest.mark.parametrize("flags", [[], ["--jobs", "2"]])
def test_a_persons_own_file_is_replaced_only_on_request(batch, flags):
    (own := Path("in/a.md")).write_text("mine")
    for _ in range(2):
        status, said = batch(*flags, into="in")
        assert (status, own.read_text(), Path("in/b.md").read_text()) == (7, "mine", "in/b.pdf\n")
        assert "in/a.md is not from an earlier batch; --overwrite replaces it" in said
    assert (batch("--overwrite", *flags, into="in")[0], own.read_text()) == (0, "in/a.pdf\n")


@pytest.mark.parametrize("source", ["in/a.pdf", "changed"])
def test_an_edited_output_is_kept(batch, source):
    batch()
    Path("in/a.pdf").write_bytes(pdf(source))
    before = (OUT / "a.md").stat()
    (OUT / "a.md").write_text("IN/A.PDF\n")
    os.utime(OUT / "a.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    status, said = batch()
    assert (status, tree(OUT)["a.md"]) == (7, "IN/A.PDF\n") and "was changed since it was written; --overwrite" in said
    assert (batch("--overwrite")[0], tree(OUT)["a.md"]) == (0, source + "\n")


@pytest.mark.parametrize("flags", [[], ["--jobs", "2"], ["--timeout", "9"], ["--password", "x"], ["--overwrite"]])
def test_unchanged_outputs_are_skipped(batch, flags):
    batch()
    files = {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in OUT.iterdir()}
    status, said = batch(*flags)
    assert status == 0 and "0 of 2 converted" in said and "2 unchanged" in said
    assert files == {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in OUT.iterdir()}


def test_a_changed_source_and_a_missing_output_are_made_again(batch):
    batch()
    Path("in/a.pdf").write_bytes(pdf("in/A.pdf"))
    assert "1 of 2 converted" in batch()[1]
    (OUT / "b.md").unlink()
    assert "1 of 2 converted" in batch()[1]
    assert (tree(OUT), recorded()) == ({**BOTH, "a.md": "in/A.pdf\n"}, ["a.md", "b.md"])


@pytest.mark.parametrize(
    "flags", [["--include-page-breaks"], ["--pages", "1"], ["--strict"], ["--limit", "max_pages=9"], ["-f", "text"]]
)
def test_other_options_convert_again(batch, flags):
    batch()
    assert "2 of 2 converted" in batch(*flags)[1] and "2 unchanged" in batch(*flags)[1]


def test_another_version_converts_again(batch):
    batch()
    (OUT / MANIFEST).write_text((OUT / MANIFEST).read_text().replace(f'"{mp.__version__}"', '"0.0.1"'))
    assert "2 of 2 converted" in batch()[1]


def test_moved_sources_are_skipped_unless_the_output_names_them(batch):
    batch(), batch("-f", "json")
    os.rename("in", "moved")
    assert "2 unchanged" in batch(given="moved")[1]
    assert batch("-f", "json", given="moved")[0] == 0
    assert json.loads(tree(OUT)["a.json"])["source_path"] == "moved/a.pdf"
    Path("moved/a.pdf").write_bytes(pdf("changed"))
    assert (batch(given="moved")[0], tree(OUT)["a.md"]) == (0, "changed\n")


def test_a_second_batch_does_not_take_the_output_of_another_pdf(batch, tmp_path):
    lay(tmp_path, "more/a.pdf", "more/c.pdf")
    batch()
    status, said = batch(given="more")
    assert (status, tree(OUT)) == (7, {**BOTH, "c.md": "more/c.pdf\n"})
    assert f"out/a.md is the output of {tmp_path / 'in/a.pdf'}; --overwrite" in said
    assert "2 unchanged" in batch()[1]
    assert (batch("--overwrite", given="more")[0], tree(OUT)["a.md"]) == (0, "more/a.pdf\n")


def test_a_source_is_the_same_through_another_path_or_a_changed_link(batch):
    Path("alias").symlink_to("in")
    Path("in/latest.pdf").symlink_to("a.pdf")
    batch()
    Path("in/b.pdf").write_bytes(pdf("changed"))
    Path("in/latest.pdf").unlink()
    Path("in/latest.pdf").symlink_to("b.pdf")
    assert (batch(given="alias")[0], tree(OUT)) == (0, {**BOTH, "b.md": "changed\n", "latest.md": "changed\n"})


def test_a_file_that_is_already_right_is_left_as_it_is(batch):
    (OUT / "a.md").write_text(BOTH["a.md"])
    before = (OUT / "a.md").stat().st_ino
    assert (batch()[0], (OUT / "a.md").stat().st_ino, recorded()) == (0, before, ["a.md", "b.md"])


def test_batches_at_the_same_time_keep_each_others_records(batch, tmp_path):
    for group in "xyz":
        lay(tmp_path, *(f"{group}/{group}{n}.pdf" for n in range(20)))
    for flags in ([], ["--include-page-breaks"]):
        running = [subprocess.Popen([*COMMAND, group, "-qo", "out", *flags], env=ENVIRONMENT) for group in "xyz"]
        assert [each.wait() for each in running] == [0, 0, 0]
        assert sorted(recorded()) == sorted(tree(OUT)) and len(recorded()) == 60


@pytest.mark.parametrize("exists", [True, False])
def test_a_link_in_an_outputs_place_is_never_followed(batch, exists):
    if exists:
        Path("outside").write_text("mine")
    (OUT / "a.md").symlink_to("../outside")
    status, said = batch()
    assert status == 7 and "out/a.md is a symbolic link; --overwrite" in said and (OUT / "a.md").is_symlink()
    assert (batch("--overwrite")[0], tree(OUT)) == (0, BOTH)
    assert Path("outside").read_text() == "mine" if exists else not Path("outside").exists()


def test_no_linked_folder_leads_out_but_the_named_one_is_followed(batch, tmp_path):
    lay(tmp_path, "in/sub/deep/c.pdf")
    Path("outside").mkdir()
    (OUT / "sub").symlink_to("../outside")
    Path("named").symlink_to("out")
    status, said = batch("--overwrite", into="named")
    assert (status, os.listdir("outside"), tree(OUT)) == (7, [], BOTH) and "leads out of the output folder" in said


def test_not_even_overwrite_replaces_a_pdf(batch):
    (OUT / "a.md").write_bytes(pdf("misnamed"))
    status, said = batch("--overwrite")
    assert (status, (OUT / "a.md").read_bytes()) == (7, pdf("misnamed")) and "it is a PDF" in said


def test_linked_input_folders_are_named_unless_they_are_searched_anyway(batch, tmp_path):
    lay(tmp_path, "elsewhere/c.pdf")
    Path("in/linked").symlink_to("../elsewhere")
    Path("in/loop").symlink_to(".")
    status, said = batch()
    assert (status, tree(OUT)) == (0, BOTH) and "warning: in/linked: this link to a folder" in said
    assert "loop" not in said
    assert "warning:" not in batch("in/linked")[1] and tree(OUT)["linked/c.md"] == "elsewhere/c.pdf\n"


def test_the_manifest_has_a_version_and_no_trace_of_the_password(batch):
    batch("--password", "hunter2"), batch(into="other")
    header, first, _ = map(json.loads, (OUT / MANIFEST).read_text().splitlines())
    assert header == {"format": "markitect-pdf manifest", "version": 1}
    assert (first["output"], first["source"]) == ("a.md", "../in/a.pdf")
    assert first["source_digest"] == mp.read("in/a.pdf").source_digest
    assert (OUT / MANIFEST).read_bytes() == Path("other", MANIFEST).read_bytes()


@pytest.mark.parametrize(
    "damage", [b'{"output": "b.md", "outp', b"\xff\0\n", b'{"output": []}\n', b"[" * 10**5], ids=len
)
def test_a_damaged_line_costs_only_itself(batch, damage):
    batch()
    header, first, _ = (OUT / MANIFEST).read_bytes().splitlines(keepends=True)
    (OUT / MANIFEST).write_bytes(header + first + damage)
    status, said = batch()
    assert status == 0 and "1 unchanged" in said and "2 unchanged" in batch()[1]


@pytest.mark.parametrize("foreign", ["My notes", '{"format": "markitect-pdf manifest", "version": 2}\n', "link"])
def test_a_foreign_manifest_is_neither_trusted_nor_changed(batch, foreign):
    batch()
    if foreign == "link":
        shutil.move(OUT / MANIFEST, "outside")
        (OUT / MANIFEST).symlink_to("../outside")
    else:
        (OUT / MANIFEST).write_text(foreign + (OUT / MANIFEST).read_text().partition("\n")[2])
    before = (OUT / MANIFEST).read_bytes()
    Path("in/a.pdf").write_bytes(pdf("changed"))
    (OUT / "b.md").unlink()
    status, said = batch()
    assert (status, tree(OUT), (OUT / MANIFEST).read_bytes()) == (7, BOTH, before)
    assert "cannot be used as a manifest" in said
    assert (batch("--overwrite")[0], recorded()) == (0, ["a.md", "b.md"])
    assert foreign != "link" or Path("outside").read_bytes() == before


def test_a_stop_between_the_record_and_the_output_loses_nothing(batch, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    batch()
    Path("in/a.pdf").write_bytes(pdf("changed"))
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", interrupt)
        assert (batch()[0], tree(OUT)) == (130, BOTH)
    assert (batch()[0], tree(OUT)["a.md"], recorded()) == (0, "changed\n", ["b.md", "a.md"])


@pytest.mark.parametrize("flags", [[], ["--jobs", "2"]])
@pytest.mark.parametrize("stop, status", [(signal.SIGINT, 130), (signal.SIGTERM, -15), (signal.SIGKILL, -9)])
def test_an_interrupted_batch_resumes(batch, flags, stop, status):
    Path("in/c.pdf").write_bytes(simple(text("Warns"), ""))
    Path("in/d.pdf").write_bytes(simple(*[text("Long")] * 3000))
    for name in "abc":  # large files go first
        Path(f"in/{name}.pdf").write_bytes(Path(f"in/{name}.pdf").read_bytes() + b" " * 2**20)
    with subprocess.Popen([*COMMAND, "in", "-o", "out", *flags], stderr=subprocess.PIPE, env=ENVIRONMENT) as process:
        assert b"c.pdf" in process.stderr.readline()
        process.send_signal(stop)
        assert b"Traceback" not in process.stderr.read()  # it ends only when the workers have ended too
    assert (process.returncode, tree(OUT)) == (status, {**BOTH, "c.md": "Warns\n"})
    Path("in/d.pdf").write_bytes(pdf("Short"))
    assert "1 of 4 converted" in batch()[1]


def test_a_bad_option_makes_no_folder(batch):
    assert batch("--jobs", "0", into="new")[0] == 2 and not Path("new").exists()
