"""Run the `tesseract` program. Pictures and results go through pipes, so no file is written."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait

from ...model.errors import MissingDependencyError
from ...model.limits import Budget
from ...model.options import Ocr

_SEGMENTATION_MODES = {"auto": 1, "single_column": 4, "single_block": 6, "sparse": 11}  # 1 also turns the page
_GLANCE = 0.05  # seconds between looks at the clock and at `cancel`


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


def recognise(pgm: bytes, scale: float, ocr: Ocr, budget: Budget) -> bytes:
    """The picture's text as hOCR, which unlike TSV has baselines, sizes and rules."""
    mode, dpi = _SEGMENTATION_MODES[ocr.segmentation], max(70, round(72 * scale))
    flags = ["-l", ocr.language, "--psm", str(mode), "--dpi", str(dpi), "-c", "tessedit_create_hocr=1"]
    return _run(["stdin", "stdout", *flags], pgm, budget)


def _run(arguments: list[str], given: bytes, budget: Budget) -> bytes:
    with (
        subprocess.Popen(
            ["tesseract", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={"OMP_THREAD_LIMIT": "1", **os.environ},  # its threads spin, and slow a batch many times over
        ) as process,
        ThreadPoolExecutor(1) as helper,
    ):
        try:
            exchange = helper.submit(process.communicate, given)
            while not wait([exchange], _GLANCE).done:
                budget.check_clock()
        finally:
            process.kill()  # leaving the block reaps it
    if process.returncode:
        raise TesseractError(f"Tesseract ended with status {process.returncode}")
    return exchange.result()[0]
