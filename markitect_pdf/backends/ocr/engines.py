"""The engine that the options ask for, and Tesseract for the scripts and languages that it cannot read."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from PIL import Image

from ...model.characters import printable
from ...model.errors import MissingDependencyError, PdfError
from ...model.geometry import sides
from ...model.limits import Budget
from ...model.options import Ocr, OcrEngine, OcrText
from . import languages
from .processes import PageError
from .rapid import RapidOcr
from .tesseract import Tesseract, installed_languages, orientation_and_script
from .words import DOUBTFUL, as_lines, confidence, outside

_UNDOUBTED = 0.85  # Tesseract's confidence in a wrong script stays below this
_SURELY_LATIN = 0.9  # confidence, which a lookalike of four Latin letters lacks
_UNREAD_LENGTH = 12  # times their height: shorter lines that cannot be read are a signature or a logo
_MOSTLY_UNREAD = 2  # times as much as was read: the rest is then letters that only look Latin
_MOST_LANGUAGES = 3  # each costs Tesseract time
# Confidence from which a number is seldom wrong. RapidOCR gives nearly every right one more than 0.99.
_SURE_NUMBER, _SURE_NUMBER_OF_RAPIDOCR = 0.9, 0.98
_UNKNOWN = "a script that RapidOCR lacks"


class Answer(NamedTuple):
    texts: list[OcrText]
    reader: str
    advice: str = ""  # if some of the text is in a script or language that was not read, or not well

    @property
    def sure_number(self) -> float:
        return _SURE_NUMBER_OF_RAPIDOCR if self.reader == RapidOcr.name else _SURE_NUMBER


class Engines:
    def __init__(self, ocr: Ocr, budget: Budget) -> None:
        self._ocr, self._budget = ocr, budget
        self._named = ocr.language.split("+") if ocr.language else []
        self.first: OcrEngine
        if not isinstance(ocr.engine, str):
            self.first = ocr.engine
        elif ocr.engine == "rapidocr" and not self._asks_for_tesseract():
            self.first = RapidOcr(budget)
        else:
            for name in self._named or ["eng"]:  # Tesseract itself would go on with only some of them
                if name not in self._installed:
                    remedy = languages.how_to_install(name, self._installed)
                    raise MissingDependencyError(f"OCR needs Tesseract with the language {name}: {remedy}")
            self.first = Tesseract(ocr.language or "eng", ocr.segmentation, budget)

    @cached_property
    def _installed(self) -> list[str]:
        return installed_languages(self._budget)

    def _asks_for_tesseract(self) -> bool:
        """By a language that only it reads, or by a segmentation, which only it follows."""
        if not languages.READ_BY_RAPIDOCR.issuperset(self._named):
            return True
        return self._ocr.segmentation != "auto" and set(self._named or ["eng"]) <= set(self._installed)

    def close(self) -> None:
        if isinstance(self.first, RapidOcr):
            self.first.close()

    def read(self, engine: OcrEngine, image: Image.Image) -> list[OcrText]:
        try:
            texts = list(_checked(engine, image))
        except (PdfError, PageError, MemoryError):
            raise
        except Exception as problem:
            raise PageError(f"{engine.name} failed: {type(problem).__name__}: {problem}") from problem
        self._budget.check_clock()
        return texts

    def angle_and_script(self, texts: list[OcrText], image: Image.Image) -> tuple[int, str]:
        """Of most of the text, and of what was not read well. Tesseract is slow to tell, so is seldom asked."""
        angles = Counter(each.angle for each in texts for _ in each.text or " ")
        angle = max(angles, key=angles.__getitem__, default=0)
        if isinstance(self.first, Tesseract) and texts and confidence(texts) < _UNDOUBTED:
            return orientation_and_script(image, self._budget) or (angle, "")
        if not isinstance(self.first, RapidOcr):
            return angle, ""
        unread = [each for each in texts if not each.text]
        if (script := languages.half_known_script(_words(texts))) or _extent(unread) < _UNREAD_LENGTH:
            return angle, script
        rest = image.point(lambda _: 255)
        for each in unread:
            rest.paste(image.crop(each.box), each.box)
        turned, script = orientation_and_script(rest, self._budget) or (angle, "")
        is_foreign = set(languages.of_script(script)) - languages.READ_BY_RAPIDOCR
        return turned if _is_mostly_unread(texts) else angle, script if is_foreign else _UNKNOWN

    def in_their_language(self, texts: list[OcrText], image: Image.Image, script: str) -> Answer:
        """Read again by Tesseract if that has the language. Who has given it a language is only advised."""
        # English as a second language spoils words of the first, so it is added only where it is seen.
        has_latin = any(each.confidence >= _SURELY_LATIN and languages.is_latin(each.text) for each in texts)
        english = ["eng"] if has_latin and "eng" in self._installed else []
        names, kept, reader = languages.of_script(script), texts, self.first.name
        if isinstance(self.first, Tesseract):
            names, kept = languages.lacking(self._named or ["eng"], script, _words(texts)), []
        elif script and (_is_mostly_unread(texts) or languages.half_known_script(_words(texts))):
            texts = kept = []
        if not names and script != _UNKNOWN:
            return Answer(texts, reader)
        present = [name for name in names if name in self._installed][:_MOST_LANGUAGES]
        advice = languages.advice(script, present or names, self._installed)
        if not present or (self._named and isinstance(self.first, Tesseract)):
            return Answer(texts, reader, advice)
        second = Tesseract("+".join(present + english), self._ocr.segmentation, self._budget)
        found = self.read(second, image)
        foreign = [word for line in as_lines(found) if any(map(_is_foreign, line)) for word in line]
        kept = outside([each for each in kept if each.text], foreign)
        if confidence(found := outside(found, kept)) < DOUBTFUL:
            return Answer(texts, reader, advice)
        return Answer(kept + found, f"{reader} and {second.name}" if kept else second.name)


def _words(texts: list[OcrText]) -> list[str]:
    return [each.text for each in texts if each.text]


def _is_foreign(word: OcrText) -> bool:
    return word.confidence >= _UNDOUBTED and bool(languages.is_foreign(word.text))


def _extent(texts: list[OcrText]) -> float:
    """Their lengths, each measured by its height."""
    return sum(max(sides(each.box)) / min(sides(each.box)) for each in texts)


def _is_mostly_unread(texts: list[OcrText]) -> bool:
    unread = _extent([each for each in texts if not each.text])
    return unread > _MOSTLY_UNREAD * (_extent(texts) - unread)


def _checked(engine: OcrEngine, image: Image.Image) -> Iterator[OcrText]:
    for each in engine.read(image):
        text, box, sure, angle = OcrText(*each)
        if not 0 <= sure <= 1 or angle not in (0, 90, 180, 270):
            raise ValueError("a confidence must be from 0 to 1, and an angle 0, 90, 180 or 270")
        x0, y0, x1, y1 = (min(max(0, round(side)), most) for side, most in zip(box, image.size * 2, strict=True))
        if x0 < x1 and y0 < y1:
            yield OcrText(" ".join(printable(text).split()), (x0, y0, x1, y1), float(sure), int(angle))
