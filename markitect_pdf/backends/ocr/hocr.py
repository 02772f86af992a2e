"""Tesseract's hOCR to the runs and rules that layout takes."""

from collections import Counter
from collections.abc import Iterator
from math import fsum
from typing import NamedTuple
from xml.etree import ElementTree

from ...layout.text.bidi import as_drawn
from ...model.characters import has_right_to_left, is_unspaced, printable
from ...model.content import DESCENT, Drawing, PageContent, Run, Style
from ...model.geometry import Box, rotation, transform

_ROW_HEIGHT = 0.93  # em from the top of an ascender to the foot of a descender, which is Tesseract's `x_size`
_SAME_SIZE = 1.25  # sizes are estimated line by line, and scatter this much in text of one size
_BULLET_MISREADINGS = ("¢", "«", "©", "®", "°", "e")  # Tesseract's English model has no bullet
_DOT, _TAB = 0.35, 0.7  # em: the most that a bullet is wide, and the least that sets it off by itself


class Word(NamedTuple):
    text: str
    left: float
    right: float
    confidence: float


class OcrLine(NamedTuple):
    """In points, in the frame of its direction."""

    words: list[Word]
    baseline: float
    size: float
    angle: int


def _facts(element: ElementTree.Element) -> dict[str, list[str]]:
    return {name: values for name, *values in map(str.split, element.get("title", "none").split(";"))}


def _box(facts: dict[str, list[str]], scale: float, angle: int = 0) -> Box:
    left, top, right, bottom = (float(side) / scale for side in facts["bbox"])
    return transform((left, top, right, bottom), rotation(-angle))


def _words(line: ElementTree.Element, scale: float, angle: int) -> Iterator[Word]:
    for word in line:
        if text := "".join(printable("".join(word.itertext())).split()).strip("\u200e\u200f"):
            left, _, right, _ = _box(facts := _facts(word), scale, angle)
            visual = as_drawn(text) if has_right_to_left(text) else text  # layout takes text as it is drawn
            yield Word(visual, left, right, float(facts["x_wconf"][0]) / 100)


def _is_bullet(first: Word, second: Word, size: float) -> bool:
    """Narrower than the sign that it was read as, or further from the text than a space."""
    return (
        first.text not in "«°" and first.right - first.left < _DOT * size
    ) or second.left - first.right > _TAB * size


def _line(element: ElementTree.Element, scale: float) -> OcrLine:
    facts = _facts(element)
    angle = -round(float(facts.get("textangle", ["0"])[0])) % 360
    left, top, right, bottom = _box(facts, scale, angle)
    size = max(1.0, (float(facts["x_size"][0]) / scale if "x_size" in facts else bottom - top) / _ROW_HEIGHT)
    slope, offset = map(float, facts.get("baseline", [0, -DESCENT * size * scale]))
    words = sorted(_words(element, scale, angle), key=lambda word: word.left)
    if len(words) > 1 and words[0].text in _BULLET_MISREADINGS and _is_bullet(words[0], words[1], size):
        words[0] = words[0]._replace(text="•")
    return OcrLine(words, bottom + offset / scale + slope * (right - left) / 2, size, angle)


class Recognised:
    def __init__(self, hocr: bytes, scale: float) -> None:
        root = ElementTree.fromstring(hocr)
        lines = [_line(each, scale) for each in root.iterfind(".//*[@class='ocrx_word']/..")]
        self._lines = [line for line in lines if line.words]
        self._rules = [_box(_facts(each), scale) for each in root.iterfind(".//*[@class='ocr_separator']")]
        words = [word for line in lines for word in line.words]
        self.length = sum(len(word.text) for word in words)
        self.confidence = fsum(word.confidence * len(word.text) for word in words) / (self.length or 1)

    def _sizes(self) -> dict[float, float]:
        """Each estimate to the most used size near it."""
        used: Counter[float] = Counter()
        for line in self._lines:
            used[line.size] += sum(len(word.text) for word in line.words)
        sizes: dict[float, float] = {}
        for size, _ in used.most_common():
            sizes[size] = next((each for each in sizes.values() if each / _SAME_SIZE < size < each * _SAME_SIZE), size)
        return sizes

    def content(self, width: float, height: float) -> PageContent:
        sizes, styles = self._sizes(), {line.angle: Style(angle=line.angle) for line in self._lines}
        runs = [
            Run(
                text + " " * (not is_unspaced(text[-1])),
                left,
                right,
                line.baseline,
                sizes[line.size],
                styles[line.angle],
            )
            for line in self._lines
            for text, left, right, _ in line.words
        ]
        return PageContent(width, height, runs, Drawing(list(self._rules), [], [], []))
