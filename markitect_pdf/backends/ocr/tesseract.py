"""Run the `tesseract` program. Pictures and results go through pipes, so no file is written."""

import os
import re
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

from ...model.errors import MissingDependencyError
from ...model.limits import Budget
from .blobs import Grey
from .hocr import Word, lines_of
from .processes import attend, start

_SEGMENTATION_MODES = {"auto": 3, "single_column": 4, "single_block": 6, "sparse": 11}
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
    """By way of hOCR, which unlike TSV has baselines and sizes."""
    flags = ["-l", language, "--psm", str(_SEGMENTATION_MODES[segmentation]), "--dpi", _dpi(scale)]
    settings = ["-c", "tessedit_create_hocr=1", "-c", "tessedit_do_invert=0"]  # light text has been made dark
    try:
        return lines_of(_run(["stdin", "stdout", *flags, *settings], _pgm(ink), budget))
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
