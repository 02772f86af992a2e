"""What holds for the default engine, and for an engine of the caller's."""

import os
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from builder import lines, text
from outside import ENVIRONMENT
from PIL import Image, ImageDraw, ImageFont, ImageOps
from scanner import PRINTED, SENTENCE, TYPED, dejavu, either_engine, picture, png, scanned, verdicts, warned  # noqa: F401

import markitect_pdf as mp

LINE = text(SENTENCE[0], 20, 120, 12)


class Dictation:
    """It gives its text the box of all the ink, as a model that gives whole lines would."""

    def __init__(self, says=SENTENCE[0], name="dictation", **others):
        self.says, self.name, self.others = says, name, others

    def read(self, image):
        box = ImageOps.invert(image).point(lambda ink: 255 * (ink > 128)).getbbox()
        return [mp.OcrText(self.says, **{"box": box, **self.others})]


def test_an_engine_may_give_whole_lines_and_their_words_get_boxes():
    document = mp.read(scanned([LINE]), ocr=mp.Ocr(engine=Dictation(confidence=0.9)))
    page = document.quality.verdicts[0]
    assert (document.text, page.confidence, page.reason) == (SENTENCE[0], 0.9, "read by dictation at 216 dpi")
    ((_, box),) = document.locate(0, len(SENTENCE[0]))
    assert box == pytest.approx((20, 70, 228, 82), abs=3)


def test_its_name_is_in_the_fingerprint_and_it_may_work_in_jobs():
    data = scanned([LINE], [LINE])
    first, again, other = (mp.read(data, ocr=mp.Ocr(engine=Dictation(name=name)), jobs=2) for name in "aab")
    assert first.to_dict() == again.to_dict() and verdicts(first) == ["ocr", "ocr"]
    assert first.options_fingerprint != other.options_fingerprint


@pytest.mark.parametrize(
    "engine",
    [
        Dictation(confidence=93),
        Dictation(box=(1, 2)),
        Dictation(says=None),
        SimpleNamespace(name="broken", read=lambda image: 1 / 0),
        SimpleNamespace(name="mute", read=lambda image: None),
    ],
)
def test_a_faulty_engine_costs_only_the_page(engine):
    document = mp.read(scanned([LINE], TYPED), ocr=mp.Ocr(engine=engine))
    assert (verdicts(document), warned(document)["ocr_failed"]) == (["scanned", "text"], (1,))
    assert any(f"{engine.name} failed" in each.message for each in document.diagnostics)


@pytest.mark.parametrize("engine", ["paddle", None, SimpleNamespace(name="no method")])
def test_what_is_no_engine_is_refused(engine):
    with pytest.raises(mp.InvalidOptionError, match=r"ocr\.engine"):
        mp.Ocr(engine=engine)


def test_the_default_writes_no_file_and_opens_no_socket(tmp_path):
    """Python's audit hook is set in the children too."""
    home, hooks = tmp_path / "home", tmp_path / "hooks"
    home.mkdir(), hooks.mkdir()
    (hooks / "sitecustomize.py").write_text(
        "import os, sys\n"
        "sys.addaudithook(lambda event, _: event in ('socket.connect', 'socket.getaddrinfo') and os._exit(9))\n"
    )
    variables = {
        "HOME": str(home),
        "TMPDIR": str(home),
        "PYTHONPATH": f"{hooks}{os.pathsep}{ENVIRONMENT['PYTHONPATH']}",
    }
    command = [sys.executable, "-m", "markitect_pdf", "-", "--ocr", "auto"]
    done = subprocess.run(command, input=scanned([LINE]), capture_output=True, cwd=home, env=variables, timeout=120)
    assert (done.stdout.decode().strip(), done.stderr, list(home.iterdir())) == (SENTENCE[0], b"", [])


@pytest.fixture
def hanging_models(tmp_path, monkeypatch):
    """The child finds an ONNX Runtime that never loads. The file gets its process id."""
    (tmp_path / "onnxruntime.py").write_text(
        f"import os, time\nopen({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid()))\ntime.sleep(600)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    return Path(tmp_path / "pid")


def test_cancel_ends_and_reaps_the_default_engine(hanging_models):
    threads = threading.active_count()
    cancel = SimpleNamespace(is_set=lambda: hanging_models.exists() and hanging_models.read_text())
    with pytest.raises(mp.PdfCancelledError):
        mp.read(scanned([LINE]), ocr=mp.Ocr(), cancel=cancel)
    with pytest.raises(ProcessLookupError):
        os.kill(int(hanging_models.read_text()), 0)
    assert threading.active_count() <= threads


def test_timeout_ends_the_default_engine(hanging_models):
    with pytest.raises(mp.PdfTimeoutError):
        mp.read(scanned([LINE]), ocr=mp.Ocr(), timeout=4)


def test_a_crash_of_the_default_engine_costs_only_the_page(tmp_path, monkeypatch):
    (tmp_path / "onnxruntime.py").write_text("import os\nos._exit(1)\n")
    monkeypatch.syspath_prepend(tmp_path)
    document = mp.read(scanned([LINE], TYPED), ocr=mp.Ocr())
    assert (verdicts(document), warned(document)["ocr_failed"]) == (["scanned", "text"], (1,))


def test_a_library_that_cannot_be_loaded_is_named(tmp_path, monkeypatch):
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL.so.1: cannot open shared object file')\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(mp.MissingDependencyError, match="cannot load a package: libGL"):
        mp.read(scanned([LINE]), ocr=mp.Ocr())


def test_jobs_give_the_same_result_with_the_default_engine():
    data = scanned([PRINTED], [LINE])
    document = mp.read(data, ocr=mp.Ocr(), jobs=2)
    assert verdicts(document) == ["ocr", "ocr"] and document.to_dict() == mp.read(data, ocr=mp.Ocr()).to_dict()


def test_small_print_is_drawn_larger(engine):
    rows = ["Net pay for the week is 291.90 and", "the holiday pay to date is 4,160.00"]
    image = picture(lines(rows * 2, 10, 50, 3, pitch=4), "/MediaBox[0 0 100 60]", 9)
    assert mp.read(png(image, 648), ocr=mp.Ocr(engine=engine)).text.split() == " ".join(rows * 2).split()


def test_a_long_screenshot_is_read_from_top_to_bottom(engine):
    image, font = Image.new("L", (1280, 12_000), 255), ImageFont.truetype(dejavu(), 16)
    rows = [f"The pilot brought ship number {100 + at} safely home." for at in range(12)]
    for at, row in enumerate(rows):
        ImageDraw.Draw(image).text((40, 200 + 1040 * at), row, 0, font)
    assert mp.read(png(image, 96), ocr=mp.Ocr(engine=engine), structure=False).text.split() == " ".join(rows).split()


def test_a_title_in_a_light_colour_is_read(engine):
    data = scanned(["0.45 0.8 0.3 rg " + text("Morning Report", 20, 160, 24, "F2") + " 0 g " + LINE])
    assert mp.read(data, ocr=mp.Ocr(engine=engine)).markdown == f"# Morning Report\n\n{SENTENCE[0]}"


def test_the_round_letters_of_a_large_title_are_no_dark_panels():
    data = scanned([text("Good 2030", 15, 140, 50, "F2") + text(SENTENCE[0], 20, 90, 12)])
    assert mp.read(data, ocr=mp.Ocr()).text.split() == ["Good", "2030", *SENTENCE[0].split()]
