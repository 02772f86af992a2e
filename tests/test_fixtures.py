import runpy
from pathlib import Path

import pikepdf

from markitect_pdf import read

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"


def test_the_committed_files_are_what_the_script_writes():
    makers = runpy.run_path(str(ROOT / "tools" / "make_fixtures.py"))["FIXTURES"]
    committed = {path.name: path.read_bytes() for path in FIXTURES.glob("*.pdf")}
    assert committed == {name: make() for name, make in makers.items()}


def test_qpdf_finds_no_fault_in_them():
    for path in FIXTURES.glob("*.pdf"):
        with pikepdf.open(path, attempt_recovery=False) as pdf:
            assert pdf.check_pdf_syntax() == []


def test_sample():
    doc = read(FIXTURES / "sample.pdf", strict=True)
    assert doc.text.startswith("Harbour Tide Survey\n")
    assert (doc.metadata.title, doc.metadata.pages) == ("Harbour Tide Survey", 3)
    assert [(item.title, item.page) for item in doc.metadata.outline] == [("Findings", 1), ("Method", 2), ("Data", 3)]
    assert [(file.name, file.media_type) for file in doc.attachments] == [("heights.csv", "text/csv")]
    assert doc.diagnostics == ()


def test_locked():
    doc = read(FIXTURES / "locked.pdf", strict=True)
    assert doc.text == "This file is encrypted, and opens without a password."
    assert (doc.metadata.title, doc.metadata.encryption) == ("Locked", "AES-256")


def test_japanese():
    assert read(FIXTURES / "japanese.pdf", strict=True).text == "日本語のPDFを読みます。"


def test_form():
    fields = read(FIXTURES / "form.pdf", strict=True).fields
    expected = [("Vessel", "Petrel"), ("Length (m)", "9.5"), ("Shore power", "Yes")]
    assert [(each.label, each.value) for each in fields] == expected
