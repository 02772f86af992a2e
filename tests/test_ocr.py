import os
import shutil
import threading
from types import SimpleNamespace

import pypdfium2
import pytest
from builder import Pdf, deflated, lines, simple, text
from outside import LOCKED, SAMPLE, cli, require_tesseract

import markitect_pdf as mp

SMALL = "/MediaBox[0 0 300 200]"
SENTENCE = ["The harbour pilot boarded at dawn and", "brought the heavy ship safely home."]
PRINTED = text("Morning Report", 20, 160, 24, "F2") + lines(SENTENCE, 20, 120, 12, pitch=15)
TYPED = text("This page has text of its own.", 20, 120)


def scanned(*pages, entries=""):
    """A page for each content stream. One that is given in a list becomes a picture of itself."""
    pdf = Pdf()
    for page in pages:
        if isinstance(page, str):
            pdf.page(page, entries=SMALL)
            continue
        picture = pypdfium2.PdfDocument(simple(*page, entries=SMALL))[0].render(3).to_pil().convert("L")
        grey = f"/Subtype/Image/Width {picture.width}/Height {picture.height}/ColorSpace/DeviceGray/BitsPerComponent 8"
        image = pdf.add(deflated(picture.tobytes(), grey))
        pdf.page("300 0 0 200 0 0 cm /I Do", resources=f"/XObject<</I {image}>>", entries=SMALL + entries)
    return pdf.build()


def verdicts(document):
    return [each.verdict for each in document.quality.verdicts]


def warned(document):
    return {each.code[11:]: each.pages for each in document.diagnostics if "ocr" in each.code}


@pytest.fixture
def tesseract(tmp_path, monkeypatch):
    """The real program behind a script that logs each page it is given, and can be made to do something else."""
    require_tesseract()
    real, script, log = shutil.which("tesseract"), tmp_path / "tesseract", tmp_path / "log"

    def first(command=":"):
        script.write_text(f'#!/bin/sh\n[ "$1" = stdin ] && {{ echo $$ "$@" >>{log}; {command}; }}\nexec {real} "$@"\n')
        script.chmod(0o755)

    first()
    log.touch()
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return SimpleNamespace(first=first, calls=lambda: log.read_text().splitlines(), folder=tmp_path)


@pytest.mark.parametrize("backend", ["stdlib", "pypdf"])
def test_auto_reads_a_mixed_file_whole_and_sends_only_the_scan(tesseract, backend):
    data = scanned(TYPED, [PRINTED], text("The last page has some as well.", 20, 90))
    assert mp.read(data, backend=backend).quality.needs_ocr == (2,)
    assert tesseract.calls() == []
    document = mp.read(data, backend=backend, ocr=mp.Ocr())
    assert document.markdown.split("\n\n") == [
        "This page has text of its own.",
        "# Morning Report",
        " ".join(SENTENCE),
        "The last page has some as well.",
    ]
    assert len(tesseract.calls()) == 1
    assert (verdicts(document), document.quality.needs_ocr) == (["text", "ocr", "text"], ())
    assert 0.85 < document.quality.verdicts[1].confidence < 1


@pytest.mark.parametrize("entries", ["", "/UserUnit 2"])
def test_boxes_are_where_the_text_is_printed(tesseract, entries):
    (native,) = mp.read(simple(PRINTED, entries=SMALL + entries), structure=False).segments
    (read,) = mp.read(scanned([PRINTED], entries=entries), structure=False, ocr=mp.Ocr()).segments
    assert read.text == native.text
    for box, expected in zip(read.blocks[0].boxes, native.blocks[0].boxes, strict=True):
        assert box == pytest.approx(expected, abs=5)


def test_always_finds_lists_and_tables(tesseract):
    document = mp.read(SAMPLE, page_range="1", ocr=mp.Ocr(mode="always"))
    assert verdicts(document) == ["ocr"]
    assert "- The tide is highest at the North Pier.\n- High water" in document.markdown
    assert "| Ferry Ramp | 4.5 | 0.9 |" in document.markdown


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_scan(tesseract, angle):
    document = mp.read(scanned([lines(SENTENCE * 3, 20, 160, 12, pitch=15)], entries=f"/Rotate {angle}"), ocr=mp.Ocr())
    assert document.text.split() == " ".join(SENTENCE * 3).split()


def test_a_short_page_is_looked_at_but_keeps_its_exact_text(tesseract):
    data = scanned(text("Part Il", 20, 120, 14))
    document = mp.read(data, ocr=mp.Ocr())
    assert (document.text, verdicts(document), len(tesseract.calls())) == ("Part Il", ["text"], 1)
    mp.read(data, ocr=mp.Ocr(min_text_length=0))
    assert len(tesseract.calls()) == 1


def test_a_picture_without_text_still_needs_ocr(tesseract):
    document = mp.read(scanned([""]), ocr=mp.Ocr())
    assert warned(document) == {"needs_ocr": (1,), "ocr_found_no_text": (1,)}


def test_an_encrypted_file(tesseract):
    assert "opens without a password" in mp.read(LOCKED, password="unused", ocr=mp.Ocr(mode="always", scale=2)).text


def test_the_flags_reach_tesseract(tesseract):
    require_tesseract("deu")
    data = scanned([text("Grüße aus der schönen Straße", 20, 120, 14)])
    flags = ["--ocr", "auto", "--ocr-language", "deu+eng", "--ocr-segmentation", "single_block", "--ocr-scale", "4"]
    assert cli("-", *flags, given=data, PATH=os.environ["PATH"]).stdout == "Grüße aus der schönen Straße\n"
    assert "-l deu+eng --psm 6 --dpi 288" in tesseract.calls()[0]


def test_max_pages(tesseract):
    document = mp.read(scanned([PRINTED], [PRINTED]), ocr=mp.Ocr(max_pages=1))
    assert (verdicts(document), warned(document)) == (["ocr", "scanned"], {"needs_ocr": (2,), "ocr_skipped": (2,)})


def test_max_pixels(tesseract):
    tesseract.first(f"cat >{tesseract.folder}/seen; exec <{tesseract.folder}/seen")
    document = mp.read(scanned([PRINTED]), ocr=mp.Ocr(max_pixels=300_000))
    width, height = map(int, (tesseract.folder / "seen").read_bytes().split()[1:3])
    assert 290_000 < width * height <= 300_000
    assert "harbour pilot" in document.text and warned(document) == {"ocr_scale_reduced": (1,)}


@pytest.mark.parametrize("command", ["exit 1", "echo nonsense; exit"])
def test_a_failure_costs_only_the_page(tesseract, command):
    tesseract.first(command)
    document = mp.read(scanned([PRINTED], TYPED), ocr=mp.Ocr())
    assert (verdicts(document), warned(document)["ocr_failed"]) == (["scanned", "text"], (1,))


@pytest.mark.parametrize("error", [mp.PdfTimeoutError, mp.PdfCancelledError])
def test_timeout_and_cancel_end_and_reap_the_process(tesseract, error):
    tesseract.first("exec sleep 600")
    threads = threading.active_count()
    stop = {"timeout": 2} if error is mp.PdfTimeoutError else {"cancel": SimpleNamespace(is_set=tesseract.calls)}
    with pytest.raises(error):
        mp.read(scanned([PRINTED]), ocr=mp.Ocr(), **stop)
    with pytest.raises(ProcessLookupError):
        os.kill(int(tesseract.calls()[0].split()[0]), 0)
    assert threading.active_count() <= threads


def test_a_missing_language_is_named(tesseract):
    with pytest.raises(mp.MissingDependencyError, match="language zzz_old: apt-get install tesseract-ocr-zzz-old"):
        mp.read(SAMPLE, ocr=mp.Ocr(language="eng+zzz_old"))


def test_a_missing_program_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(mp.MissingDependencyError, match="apt-get install tesseract-ocr"):
        mp.read(SAMPLE, ocr=mp.Ocr())
