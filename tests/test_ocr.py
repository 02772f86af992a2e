import os
import threading
from types import SimpleNamespace

import pytest
from builder import lines, simple, text
from outside import LOCKED, SAMPLE, cli, require_tesseract
from PIL import Image
from scanner import (  # noqa: F401
    PRINTED,
    SENTENCE,
    SMALL,
    TYPED,
    either_engine,
    picture,
    scanned,
    verdicts,
    warned,
    watched_tesseract,
)

import markitect_pdf as mp


@pytest.mark.parametrize("backend", ["stdlib", "pypdf"])
def test_auto_reads_a_mixed_file_whole_and_sends_only_the_scan(tesseract, backend):
    data = scanned(TYPED, [PRINTED], text("The last page has some as well.", 20, 90))
    assert mp.read(data, backend=backend).quality.needs_ocr == (2,)
    assert tesseract.calls() == []
    document = mp.read(data, backend=backend, ocr=mp.Ocr(engine="tesseract"))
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
def test_boxes_are_where_the_text_is_printed(engine, entries):
    (native,) = mp.read(simple(PRINTED, entries=SMALL + entries), structure=False).segments
    (read,) = mp.read(scanned([PRINTED], entries=entries), structure=False, ocr=mp.Ocr(engine=engine)).segments
    assert read.text == native.text
    for box, expected in zip(read.blocks[0].boxes, native.blocks[0].boxes, strict=True):
        assert box == pytest.approx(expected, abs=5)


def test_always_finds_lists_and_tables(engine):
    document = mp.read(SAMPLE, page_range="1", ocr=mp.Ocr(engine=engine, mode="always"))
    assert verdicts(document) == ["ocr"]
    assert "- The tide is highest at the North Pier.\n- High water" in document.markdown
    assert "| Ferry Ramp | 4.5 | 0.9 |" in document.markdown


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_scan(engine, angle):
    document = mp.read(
        scanned([lines(SENTENCE * 3, 20, 160, 12, pitch=15)], entries=f"/Rotate {angle}"), ocr=mp.Ocr(engine=engine)
    )
    assert document.text.split() == " ".join(SENTENCE * 3).split()


def test_a_short_page_is_looked_at_but_keeps_its_exact_text(tesseract):
    data = scanned(text("Part Il", 20, 120, 14))
    document = mp.read(data, ocr=mp.Ocr(engine="tesseract"))
    assert (document.text, verdicts(document), len(tesseract.calls())) == ("Part Il", ["text"], 1)
    mp.read(data, ocr=mp.Ocr(engine="tesseract", min_text_length=0))
    assert len(tesseract.calls()) == 1


def test_a_picture_without_text_still_needs_ocr(engine):
    document = mp.read(scanned([""]), ocr=mp.Ocr(engine=engine))
    assert warned(document) == {"needs_ocr": (1,), "ocr_found_no_text": (1,)}


def test_an_encrypted_file(tesseract):
    assert (
        "opens without a password"
        in mp.read(LOCKED, password="unused", ocr=mp.Ocr(engine="tesseract", mode="always", scale=2)).text
    )


def test_the_flags_reach_tesseract(tesseract):
    require_tesseract("deu")
    data = scanned([text("Grüße aus der schönen Straße", 20, 120, 14)])
    flags = ["--ocr", "auto", "--ocr-engine", "tesseract", "--ocr-language", "deu+eng"]
    flags += ["--ocr-segmentation", "single_block", "--ocr-scale", "4"]
    assert cli("-", *flags, given=data, PATH=os.environ["PATH"]).stdout == "Grüße aus der schönen Straße\n"
    assert "-l deu+eng --psm 6 --dpi 288" in tesseract.calls()[0]


def test_max_pages(tesseract):
    document = mp.read(scanned([PRINTED], [PRINTED]), ocr=mp.Ocr(engine="tesseract", max_pages=1))
    assert (verdicts(document), warned(document)) == (["ocr", "scanned"], {"needs_ocr": (2,), "ocr_skipped": (2,)})


def test_max_pixels(tesseract):
    tesseract.first(f"cat >{tesseract.folder}/seen; exec <{tesseract.folder}/seen")
    document = mp.read(scanned([PRINTED]), ocr=mp.Ocr(engine="tesseract", max_pixels=300_000))
    width, height = Image.open(tesseract.folder / "seen").size
    assert 290_000 < width * height <= 300_000
    assert "harbour pilot" in document.text and warned(document) == {"ocr_scale_reduced": (1,)}


@pytest.mark.parametrize("command", ["exit 1", "echo nonsense; exit"])
def test_a_failure_costs_only_the_page(tesseract, command):
    tesseract.first(command)
    document = mp.read(scanned([PRINTED], TYPED), ocr=mp.Ocr(engine="tesseract"))
    assert (verdicts(document), warned(document)["ocr_failed"]) == (["scanned", "text"], (1,))


@pytest.mark.parametrize("error", [mp.PdfTimeoutError, mp.PdfCancelledError])
def test_timeout_and_cancel_end_and_reap_the_process(tesseract, error):
    tesseract.first("exec sleep 600")
    threads = threading.active_count()
    stop = {"timeout": 2} if error is mp.PdfTimeoutError else {"cancel": SimpleNamespace(is_set=tesseract.calls)}
    with pytest.raises(error):
        mp.read(scanned([PRINTED]), ocr=mp.Ocr(engine="tesseract"), **stop)
    with pytest.raises(ProcessLookupError):
        os.kill(int(tesseract.calls()[0].split()[0]), 0)
    assert threading.active_count() <= threads


@pytest.mark.parametrize(
    ("language", "hint"),
    [("aze_cyrl", "apt-get install tesseract-ocr-aze-cyrl$"), ("de", "its names are such as eng, deu and chi_sim")],
)
def test_a_missing_language_is_named_with_a_package_that_exists(tesseract, engine, language, hint):
    with pytest.raises(mp.MissingDependencyError, match=f"language {language}: {hint}"):
        mp.read(SAMPLE, ocr=mp.Ocr(engine=engine, language=f"eng+{language}"))


def test_a_missing_program_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(mp.MissingDependencyError, match="apt-get install tesseract-ocr"):
        mp.read(SAMPLE, ocr=mp.Ocr(engine="tesseract"))


def test_timeout_ends_a_render_that_hangs(tesseract, tmp_path, monkeypatch):
    """The child finds a PDFium that never returns; this process has the real one loaded."""
    data = scanned([PRINTED])
    (tmp_path / "pypdfium2.py").write_text(
        "import os, time\nPdfiumError = PdfPage = KeyError\nclass PdfDocument:\n    def __init__(self, *_):\n"
        f"        open({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid()))\n        time.sleep(600)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(mp.PdfTimeoutError):
        mp.read(data, ocr=mp.Ocr(engine="tesseract"), timeout=4)
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_a_render_that_crashes_costs_only_its_page(tesseract, tmp_path, monkeypatch):
    data = scanned([PRINTED], TYPED)
    (tmp_path / "pypdfium2.py").write_text("import os\nos._exit(1)\n")
    monkeypatch.syspath_prepend(tmp_path)
    document = mp.read(data, ocr=mp.Ocr(engine="tesseract"))
    assert (verdicts(document), warned(document)["ocr_failed"]) == (["scanned", "text"], (1,))


@pytest.mark.parametrize("most", [None, 2])
def test_jobs_give_the_same_result_and_recognise_each_page_once(tesseract, most):
    data, seen = scanned([PRINTED], [TYPED], [lines(SENTENCE, 20, 120, 12, pitch=15)]), []
    ocr = mp.Ocr(engine="tesseract", max_pages=most, segmentation="single_block")
    document = mp.read(data, ocr=ocr, jobs=2, progress=lambda *step: seen.append(step))
    assert (len(tesseract.calls()), seen) == (most or 3, [(1, 3), (2, 3), (3, 3)])
    assert document.to_dict() == mp.read(data, ocr=ocr).to_dict()


def test_a_batch_counts_scans_apart_and_reads_them_when_asked(tesseract, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/scan.pdf").write_bytes(scanned([PRINTED]))
    (tmp_path / "in/typed.pdf").write_bytes(scanned(TYPED))
    picture(PRINTED).save(tmp_path / "in/photo.PNG", dpi=(216, 216))
    said = cli("in", "-o", "out", cwd=tmp_path).stderr
    assert "1 of 2 converted" in said and "1 scan gave no text; to read scans, add --ocr auto" in said
    said = cli("in", "-o", "out", "--ocr", "auto", cwd=tmp_path, PATH=os.environ["PATH"]).stderr
    assert "3 of 3 converted" in said and "gave no text" not in said
    assert all("harbour pilot" in (tmp_path / f"out/{name}.md").read_text() for name in ("scan", "photo"))
