"""The engine that the options ask for, and the one that reads what it cannot."""

from collections.abc import Iterator
from functools import cached_property
from importlib.util import find_spec
from typing import NamedTuple

from PIL import Image

from ...model.characters import printable
from ...model.errors import MissingDependencyError, PdfError
from ...model.limits import Budget
from ...model.options import Ocr, OcrEngine, OcrText
from .. import needs
from . import languages
from .processes import Child, PageError
from .rapid import Models
from .tesseract import Tesseract, installed_languages, orientation_and_script
from .words import confidence

_UNDOUBTED = 0.85  # Tesseract's confidence in a wrong script stays below this
_UNREAD_LENGTH = 12  # times their height: shorter lines that cannot be read are a signature or a logo
_MOST_LANGUAGES = 3  # each costs Tesseract time
_INVISIBLE = dict.fromkeys([0x200E, 0x200F])  # marks of direction


class Remedy(NamedTuple):
    """What might read a page better."""

    engine: OcrEngine | None = None
    angle: int = 0
    advice: str = ""  # for the user, if that does not


class RapidOcr:
    name = "RapidOCR"

    def __init__(self, budget: Budget) -> None:
        with needs("OCR", "rapidocr~=3.10.0", "onnxruntime"):
            if not (find_spec("rapidocr") and find_spec("onnxruntime")):
                raise ImportError
        self.child = Child(Models, budget, "runs RapidOCR")

    def read(self, image: Image.Image) -> list[OcrText]:
        texts: list[OcrText] = self.child.call("read", image)
        return texts


class Engines:
    def __init__(self, ocr: Ocr, budget: Budget) -> None:
        self._ocr, self._budget = ocr, budget
        self._named = ocr.language.split("+") if ocr.language else []
        self.first: OcrEngine
        if not isinstance(ocr.engine, str):
            self.first = ocr.engine
        elif ocr.engine == "rapidocr" and languages.READ_BY_RAPIDOCR.issuperset(self._named):
            self.first = RapidOcr(budget)
        else:
            for name in self._named or ["eng"]:  # Tesseract itself would go on with only some of them
                if name not in (self._installed or ()):
                    lack = "OCR needs the program tesseract on PATH" if self._installed is None else "Tesseract lacks the language " + name
                    raise MissingDependencyError(f"{lack}: {languages.how_to_install(name, self._installed)}")
            self.first = Tesseract(ocr.language or "eng", ocr.segmentation, budget)

    @cached_property
    def _installed(self) -> list[str] | None:
        return installed_languages(self._budget)

    def close(self) -> None:
        if isinstance(self.first, RapidOcr):
            self.first.child.close()

    def read(self, engine: OcrEngine, image: Image.Image) -> list[OcrText]:
        try:
            texts = list(_checked(engine, image))
        except (PdfError, PageError, MemoryError):
            raise
        except Exception as problem:
            raise PageError(f"{engine.name} failed: {type(problem).__name__}: {problem}") from problem
        self._budget.check_clock()
        return texts

    def remedy(self, texts: list[OcrText], image: Image.Image) -> Remedy:
        """For a reading in the wrong script or language. Asking for the script is slow, so only a poor one does."""
        words = [each.text for each in texts if each.text]
        if isinstance(self.first, RapidOcr):
            unread = [each.box for each in texts if not each.text]
            if script := languages.half_known_script(words):
                return self._reading(languages.of_script(script), script, 0)
            if sum(max(x1 - x0, y1 - y0) / min(x1 - x0, y1 - y0) for x0, y0, x1, y1 in unread) < _UNREAD_LENGTH:
                return Remedy()
            angle, script = orientation_and_script(only(image, unread), self._budget)
            if names := [name for name in languages.of_script(script) if name not in languages.READ_BY_RAPIDOCR]:
                return self._reading(names, script, angle)
            example = "--ocr-language rus" + (f", after {languages.how_to_install('rus', None)}" * (self._installed is None))
            return Remedy(advice=f"some lines could not be read; if their script is not Latin, Chinese or Japanese, name the language, as in {example}")
        if not isinstance(self.first, Tesseract) or not texts:
            return Remedy()
        asked = {name.removeprefix("script/").removesuffix("_vert") for name in self._named or ["eng"]}
        angle, script = orientation_and_script(image, self._budget) if confidence(texts) < _UNDOUBTED else (0, "")
        if (names := languages.of_script(script)) and not asked & {script, *names}:
            return self._reading(names, script, angle)
        if "Latin" not in asked and (names := [name for name in languages.told_by_words(words) if name not in asked]):
            return self._reading(names, names[0], angle)
        return Remedy(self.first if angle else None, angle)

    def _reading(self, names: list[str], looks: str, angle: int) -> Remedy:
        """By Tesseract, in those of the languages that it has. A user who has named both engine and language is only told."""
        present = [name for name in names if name in (self._installed or ())][:_MOST_LANGUAGES]
        advice = f"the text looks like {looks}: "
        if not present:
            return Remedy(advice=advice + f"install its language, as in {languages.how_to_install(names[0], self._installed)}")
        advice += f"name its language, as in --ocr-language {present[0]}"
        if self._named and isinstance(self.first, Tesseract):
            return Remedy(advice=advice)
        english = ["eng"] * ("eng" in (self._installed or ()))
        return Remedy(Tesseract("+".join(present + english), self._ocr.segmentation, self._budget), angle, advice)


def only(image: Image.Image, boxes: list[tuple[int, int, int, int]]) -> Image.Image:
    """With all else made white."""
    blank = image.point(lambda _: 255)
    for box in boxes:
        blank.paste(image.crop(box), box)
    return blank


def _checked(engine: OcrEngine, image: Image.Image) -> Iterator[OcrText]:
    for each in engine.read(image):
        text, box, sure, angle = OcrText(*each)
        if not 0 <= sure <= 1 or angle not in (0, 90, 180, 270):
            raise ValueError("a confidence must be from 0 to 1, and an angle 0, 90, 180 or 270")
        left, top, right, bottom = (min(max(0, round(side)), most) for side, most in zip(box, image.size * 2, strict=True))
        text = " ".join(printable(text).translate(_INVISIBLE).split()).replace("\u0e4d\u0e32", "\u0e33")  # Thai's "am"
        if left < right and top < bottom:
            yield OcrText(text, (left, top, right, bottom), float(sure), int(angle))
