"""Scans to read, and Tesseract behind a script that watches it."""

import io
import os
import shutil
from types import SimpleNamespace

import pypdfium2
import pytest
from builder import Pdf, deflated, lines, simple, text
from outside import require, require_tesseract

DEJAVU = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
SMALL = "/MediaBox[0 0 300 200]"
SENTENCE = ["The harbour pilot boarded at dawn and", "brought the heavy ship safely home."]
PRINTED = text("Morning Report", 20, 160, 24, "F2") + lines(SENTENCE, 20, 120, 12, pitch=15)
TYPED = text("This page has text of its own.", 20, 120)


def dejavu():
    require(os.path.exists(DEJAVU), "the font DejaVu Sans")
    return DEJAVU


def picture(content, entries=SMALL, scale=3):
    return pypdfium2.PdfDocument(simple(content, entries=entries))[0].render(scale).to_pil().convert("L")


def png(image, dpi=216):
    image.save(file := io.BytesIO(), "PNG", dpi=(dpi, dpi))
    return file.getvalue()


def embedded(pdf, image):
    grey = f"/Subtype/Image/Width {image.width}/Height {image.height}/ColorSpace/DeviceGray/BitsPerComponent 8"
    return f"/XObject<</I {pdf.add(deflated(image.tobytes(), grey))}>>"


def scanned(*pages, entries=""):
    """A page for each content stream. One that is given in a list becomes a picture of itself, under any others."""
    pdf = Pdf()
    for page in pages:
        if isinstance(page, str):
            pdf.page(page, entries=SMALL)
        else:
            content = "q 300 0 0 200 0 0 cm /I Do Q " + " ".join(page[1:])
            pdf.page(content, resources=embedded(pdf, picture(page[0])), entries=SMALL + entries)
    return pdf.build()


def verdicts(document):
    return [each.verdict for each in document.quality.verdicts]


def warned(document):
    return {each.code[11:]: each.pages for each in document.diagnostics if "ocr" in each.code}


@pytest.fixture(name="engine", params=["rapidocr", "tesseract"])
def either_engine(request):
    if request.param == "tesseract":
        require_tesseract()
    return request.param


@pytest.fixture(name="tesseract")
def watched_tesseract(tmp_path, monkeypatch):
    """The real program behind a script that logs each page it is given, and can be made to do something else."""
    require_tesseract()
    real, script, log = shutil.which("tesseract"), tmp_path / "tesseract", tmp_path / "log"

    def first(command=":"):
        script.write_text(f'#!/bin/sh\n[ "$1" = stdin ] && {{ echo $$ "$@" >>{log}; {command}; }}\nexec {real} "$@"\n')
        script.chmod(0o755)

    first()
    log.touch()
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return SimpleNamespace(
        first=first, needs=require_tesseract, calls=lambda: log.read_text().splitlines(), folder=tmp_path
    )
