import os

import pytest
from builder import Pdf, stream, text
from outside import cli

import markitect_pdf as mp


def carrying(*names, entries=""):
    pdf = Pdf()
    pdf.page(text("Body"))
    files = [
        f"({n})<</UF<FEFF{name.encode('utf-16-be').hex()}>/EF<</F {pdf.add(stream(f'file {n}', entries))}>>>>"
        for n, name in enumerate(names)
    ]
    return pdf.build(f"/Names<</EmbeddedFiles<</Names[{''.join(files)}]>>>>")


@pytest.mark.parametrize(
    "name, saved_as",
    [
        ("Größe 1.CSV", "Größe_1.csv"),
        ("../../up.txt", "up.txt"),
        ("/top/down.txt", "down.txt"),
        ("C:\\folder\\win.txt", "win.txt"),
        ("C:drive.txt", "C_drive.txt"),
        ("..", "attachment"),
        ("folder/", "attachment"),
        (".profile", "profile"),
        ("-rf", "rf"),
        ("NUL.tar.gz", "_NUL.tar.gz"),
        ("a\u202e\0\x1b$(b);.txt", "a_b_.txt"),
        ("語" * 200 + ".txt", "語" * 66 + ".txt"),
    ],
)
def test_a_name_stays_in_the_folder(tmp_path, name, saved_as):
    (saved,) = mp.save_attachments(carrying(name), tmp_path / "a/b")
    assert saved.path == str(tmp_path / "a/b" / saved_as)
    assert {str(path): path.read_text() for path in tmp_path.rglob("*") if path.is_file()} == {saved.path: "file 0"}


@pytest.mark.parametrize("backend", ["stdlib", "pypdf"])
def test_nothing_is_replaced_and_no_link_is_followed(tmp_path, backend):
    (tmp_path / "a.txt").write_text("mine")
    (tmp_path / "a-2.txt").symlink_to(tmp_path / "elsewhere")
    data = carrying("a.txt", "a.txt")
    saved = mp.save_attachments(data, tmp_path, backend=backend)
    assert [os.path.basename(each.path) for each in saved] == ["a-3.txt", "a-4.txt"]
    assert tuple(each.attachment for each in saved) == mp.read(data).attachments
    assert (tmp_path / "a.txt").read_text() == "mine" and not (tmp_path / "elsewhere").exists()


def test_a_damaged_file_is_not_saved(tmp_path):
    data = carrying("a.txt", entries="/Filter/FlateDecode")
    assert [each.path for each in mp.save_attachments(data, tmp_path)] == [None]
    assert "could not be decoded: a.txt" in cli("attachments", "-", "-o", tmp_path, given=data).stderr
    with pytest.raises(mp.CorruptPdfError):
        mp.save_attachments(data, tmp_path, strict=True)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(mp.OutputError):
        mp.save_attachments(carrying("a.txt"), tmp_path / "file")


def test_the_command_lists_what_it_saved(tmp_path):
    done = cli("attachments", "-", "-o", "files", given=carrying("a.txt", "b.txt"), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "files/a.txt\nfiles/b.txt\n")
    assert (tmp_path / "files/b.txt").read_text() == "file 1"
