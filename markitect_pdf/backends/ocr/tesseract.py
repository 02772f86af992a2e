"""Run the `tesseract` program. Pictures and results go through pipes, so no file is written."""

import os
import re
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

from PIL import Image

from ...model.errors import MissingDependencyError
from ...model.limits import Budget
from .blobs import Grey
from .hocr import Word, pages_of
from .processes import attend, start

_SEGMENTATION_MODES = {"auto": 3, "single_column": 4, "single_block": 6, "sparse": 11}
_ONE_LINE = 7
_FEWEST_CHARACTERS = 15  # from which it is asked which way up they are


class Orientation(NamedTuple):
    angle: int  # by which the text is turned, clockwise in degrees
    script: str


class TesseractError(Exception):
    """Tesseract failed on one page."""


def require(language: str, budget: Budget) -> None:
    """Tesseract itself would go on with only some of the languages."""
    try:
        installed = _run(["--list-langs"], b"", budget).decode(errors="replace").splitlines()[1:]
    except (OSError, TesseractError) as problem:
        raise MissingDependencyError(
            "OCR needs the program tesseract on PATH: apt-get install tesseract-ocr"
        ) from problem
    for name in language.split("+"):
        if name not in installed:
            package = "tesseract-ocr-" + name.lower().replace("_", "-").replace("/", "-")
            raise MissingDependencyError(f"Tesseract lacks the language {name}: apt-get install {package}")


def recognise(ink: Grey, scale: float, language: str, segmentation: str, budget: Budget) -> list[list[Word]]:
    pages = _pages(_pgm(ink), scale, language, _SEGMENTATION_MODES[segmentation], budget)
    return [line for page in pages for line in page]


def recognise_lines(inks: list[Grey], scale: float, language: str, budget: Budget) -> list[list[Word]]:
    """The words of each picture. As the pages of one TIFF, they take one process."""
    first, *others = (Image.fromarray(~ink) for ink in inks)
    first.save(tiff := BytesIO(), "TIFF", save_all=True, append_images=others)
    pages = _pages(tiff.getvalue(), scale, language, _ONE_LINE, budget)
    return [[word for line in page for word in line] for page in pages]


def _pages(image: bytes, scale: float, language: str, mode: int, budget: Budget) -> list[list[list[Word]]]:
    """By way of hOCR, which unlike TSV has baselines and sizes."""
    flags = ["-l", language, "--psm", str(mode), "--dpi", _dpi(scale)]
    settings = ["-c", "tessedit_create_hocr=1", "-c", "tessedit_do_invert=0"]  # light text has been made dark
    try:
        return pages_of(_run(["stdin", "stdout", *flags, *settings], image, budget))
    except (ParseError, KeyError, ValueError) as problem:
        raise TesseractError("Tesseract's output is not hOCR") from problem


def orientation(ink: Grey, scale: float, budget: Budget) -> Orientation:
    flags = ["--psm", "0", "--dpi", _dpi(scale), "-c", f"min_characters_to_try={_FEWEST_CHARACTERS}"]
    try:
        report = _run(["stdin", "stdout", *flags], _pgm(ink), budget).decode(errors="replace")
    except TesseractError:  # it has too few characters, or no data for this
        report = ""
    found = re.search(r"Orientation in degrees: (\d+).*Script: (\w+)", report, re.DOTALL)
    return Orientation(int(found[1]), found[2]) if found else Orientation(0, "")


def _dpi(scale: float) -> str:
    return str(max(70, round(72 * scale)))


def _pgm(ink: Grey) -> bytes:
    return b"P5 %d %d 255\n" % ink.shape[::-1] + (~ink).tobytes()


def _run(arguments: list[str], given: bytes, budget: Budget) -> bytes:
    # Its threads spin, and slow a batch many times over.
    with start(["tesseract", *arguments], {"OMP_THREAD_LIMIT": "1", **os.environ}) as process:
        output, _ = attend(process, lambda: process.communicate(given), budget)
    if process.returncode:
        raise TesseractError(f"Tesseract ended with status {process.returncode}")
    return output
