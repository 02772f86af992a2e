"""Tesseract's hOCR to lines of words, in pixels."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple, Protocol
from xml.etree import ElementTree

from ...model.characters import printable
from .blobs import Rectangle

CAPITAL = 0.69  # em: its height in usual fonts
_TALL = 2  # times as high as wide, which a line of more characters than that is not
_ROW_HEIGHT = 0.93  # em from the top of an ascender to the foot of a descender, which is Tesseract's `x_size`


class Word(NamedTuple):
    text: str  # in reading order
    box: Rectangle
    confidence: float
    baseline: float  # both as estimated for its line
    size: float
    angle: int  # clockwise in degrees; the baseline holds only for 0


@dataclass
class Phrase:
    """Words of one line with no wide gap between them, as measured in the ink."""

    words: list[Word]
    baseline: float
    size: float
    tolerance: float  # times: how far off the size may be


class Rated(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def confidence(self) -> float: ...


def length(words: Iterable[Rated]) -> int:
    return sum(len(word.text) for word in words)


def confidence(words: Iterable[Rated]) -> float:
    """The mean over their characters."""
    words = list(words)
    return fsum(word.confidence * len(word.text) for word in words) / (length(words) or 1)


def _facts(element: ElementTree.Element) -> dict[str, list[str]]:
    return {name: values for name, *values in map(str.split, element.get("title", "none").split(";"))}


def _words(line: ElementTree.Element) -> Iterator[Word]:
    facts = _facts(line)
    start, top, end, bottom = map(int, facts["bbox"])
    angle = -round(float(facts.get("textangle", ["0"])[0])) % 360
    if not angle and bottom - top > _TALL * (end - start) and len("".join("".join(line.itertext()).split())) > _TALL:
        angle = 90  # Tesseract takes a line that runs down for upright vertical writing
    size = max(3.0, float(facts["x_size"][0]) if "x_size" in facts else bottom - top) / _ROW_HEIGHT
    slope, offset = map(float, facts.get("baseline", [0, 0]))
    for word in line:
        if text := "".join(printable("".join(word.itertext())).split()).replace("\u200e", "").replace("\u200f", ""):
            own = _facts(word)
            x0, y0, x1, y1 = map(int, own["bbox"])
            baseline = bottom + offset + slope * ((x0 + x1) / 2 - start)
            yield Word(text, (x0, y0, x1, y1), float(own["x_wconf"][0]) / 100, baseline, size, angle)


def pages_of(hocr: bytes) -> list[list[list[Word]]]:
    return [_lines(page) for page in ElementTree.fromstring(hocr).iterfind(".//*[@class='ocr_page']")]


def _lines(page: ElementTree.Element) -> list[list[Word]]:
    """The words of each line, from left to right."""
    lines = page.iterfind(".//*[@class='ocrx_word']/..")
    return [words for line in lines if (words := sorted(_words(line), key=lambda word: word.box))]
