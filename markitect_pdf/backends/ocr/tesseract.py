"""The `tesseract` program as an engine. Pictures and results go through pipes, so no file is written."""

import os
import re
from io import BytesIO
from itertools import groupby

from PIL import Image

from ...model.characters import has_right_to_left, is_east_asian
from ...model.limits import Budget
from ...model.options import OcrText
from .processes import PageError, attend, start
from .second_pass import with_second_pass
from .words import bounds, joined, length

_SEGMENTATION_MODES = {"auto": 3, "single_column": 4, "single_block": 6, "sparse": 11}
_ONE_LINE = 7
_FEWEST_CHARACTERS = 15  # from which it is asked which way up they are
_UNWANTED = dict.fromkeys(map(ord, "\r\u200e\u200f"))  # the last two are marks of direction
_THAI_AM = "\u0e4d\u0e32", "\u0e33"  # Tesseract writes this vowel as its two parts
_TALL = 2  # times as high as wide, which an upright line of more characters than that is not
# In its table a page has level 1, and a word level 5, with the numbers of its block, paragraph and line.
_PAGE = re.compile(r"^1\t\d+\t0\t.*$", re.MULTILINE)
_WORD = re.compile(r"^5\t\d+\t(\d+\t\d+\t\d+)\t\d+\t(\d+)\t(\d+)\t(\d+)\t(\d+)\t([\d.]+)\t *(.*\S) *$", re.MULTILINE)


class Tesseract:
    def __init__(self, language: str, segmentation: str, budget: Budget) -> None:
        self.name = f"Tesseract ({language})"
        self.language, self._segmentation, self._budget = language, segmentation, budget

    def read(self, image: Image.Image) -> list[OcrText]:
        dpi = image.info["dpi"][0]
        lines = [line for page in self._pages([image], dpi, _SEGMENTATION_MODES[self._segmentation]) for line in page]
        if self._segmentation == "auto":
            lines = with_second_pass(lines, image, lambda strips: self._pages(strips, dpi, _ONE_LINE))
        return [word for line in lines for word in line]

    def _pages(self, images: list[Image.Image], dpi: float, mode: int) -> list[list[list[OcrText]]]:
        """The lines of each picture. As the pages of one TIFF, they take one process."""
        flags = ["-l", self.language, "--psm", str(mode), "--dpi", str(round(dpi))]
        settings = "create_tsv=1", "create_txt=1", "do_invert=0"  # light text has been made dark
        flags += [part for each in settings for part in ("-c", "tessedit_" + each)]
        output = _run(["stdin", "stdout", *flags, "-c", "preserve_interword_spaces=1"], images, self._budget)
        if not output.startswith("level\t"):
            raise PageError("Tesseract's output is no table of words")
        return [_lines(page) for page in _PAGE.split(output)[1:]]


def _lines(page: str) -> list[list[OcrText]]:
    """The table has the boxes, but cuts Thai, Korean and the like into pieces. The plain text has the spaces."""
    plain, end = "\n".join(row for row in page.split("\n") if "\t" not in row), 0
    lines, is_backward = [], has_right_to_left(plain)  # there the plain text loses spaces
    for _, rows in groupby(_WORD.findall(page), lambda row: row[0]):
        words: list[list[OcrText]] = []
        for _, *numbers, sure, text in rows:
            left, top, width, height = map(int, numbers)
            if not (words and plain.startswith(text, end)) or is_backward:
                words.append([])
            words[-1].append(OcrText(text, (left, top, left + width, top + height), float(sure) / 100))
            end = max(end, plain.find(text, end) + len(text))
        lines.append(_directed([word._replace(text=word.text.replace(*_THAI_AM)) for word in map(joined, words)]))
    return lines


def _directed(line: list[OcrText]) -> list[OcrText]:
    left, top, right, bottom = bounds(line)
    if bottom - top <= _TALL * (right - left) or length(line) <= _TALL:
        return line
    runs_down = line[0].box[1] < line[-1].box[1] or is_east_asian(line[0].text[0])
    return [word._replace(angle=90 if runs_down else 270) for word in line]


def installed_languages(budget: Budget) -> list[str]:
    """Empty if the program is missing."""
    try:
        return _run(["--list-langs"], [], budget).splitlines()[1:]
    except (OSError, PageError):
        return []


def orientation_and_script(image: Image.Image, budget: Budget) -> tuple[int, str] | None:
    """The angle by which the text is turned clockwise."""
    flags = f"stdin stdout --psm 0 --dpi {image.info['dpi'][0]:.0f} -c min_characters_to_try={_FEWEST_CHARACTERS}"
    try:
        report = _run(flags.split(), [image], budget)
    except (OSError, PageError):  # it has too few characters or no data for this, or is not installed
        report = ""
    found = re.search(r"Orientation in degrees: (\d+).*Script: (\w+)", report, re.DOTALL)
    return (int(found[1]), found[2]) if found else None


def _run(arguments: list[str], images: list[Image.Image], budget: Budget) -> str:
    tiff = BytesIO()
    if images:
        images[0].save(tiff, "TIFF", save_all=True, append_images=images[1:])
    # Its threads spin, and slow a batch many times over.
    with start(["tesseract", *arguments], {"OMP_THREAD_LIMIT": "1", **os.environ}) as process:
        output, _ = attend(process, lambda: process.communicate(tiff.getvalue()), budget)
    if process.returncode:
        raise PageError(f"Tesseract ended with status {process.returncode}")
    return output.decode(errors="replace").translate(_UNWANTED)
