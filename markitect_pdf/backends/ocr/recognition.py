"""One picture to its words and graphics, in the page's points."""

from statistics import mode
from typing import NamedTuple

from PIL import Image

from ...model.characters import is_unspaced
from ...model.content import ASCENT, DESCENT, Drawing
from ...model.geometry import Box, Matrix, multiply, rotation, transform, union
from ...model.limits import Budget
from ...model.options import Ocr
from . import tesseract
from .blobs import Grey, Rectangle, window
from .cleaning import INKED, ink_of, paper_of, skew_of, without_specks
from .graphics import take_rules, take_shapes
from .hocr import Word, confidence, length
from .leftovers import with_leftovers
from .typography import SetWord, set_words

DOUBTFUL = 0.7  # Tesseract gives clean print over 0.9
_LONGEST_PAGE = 1000  # points: a longer one is a poster, or a photograph at 72 dpi, and all on it is larger
_BORDER = 8  # points of paper around what is read: Tesseract misses text at the very edge
_LEADER_REACH = 3  # em from the word before it
_LEADER_DOTS = "....."


class Recognition(NamedTuple):
    """Positions are those that things would have if the picture were not skewed."""

    words: list[SetWord]
    drawing: Drawing
    skew: Matrix | None  # from those positions to the true ones
    script: str  # only if the words are doubtful
    unread: list[float]  # for each area, the share of its ink that is no word and no rule


def box_of(word: SetWord) -> Box:
    box = word.x0, word.y - ASCENT * word.size, word.x1, word.y + DESCENT * word.size
    return transform(box, rotation(word.angle))


class _Sheet:
    """The areas of a picture, turned upright, cleaned and read."""

    def __init__(self, picture: Image.Image, angle: int, unit: float, may_be_skewed: bool) -> None:
        self.angle = angle
        picture = picture.rotate(angle, expand=True)
        self.skew = skew_of(picture, unit) if may_be_skewed else 0.0
        if self.skew:
            picture = picture.rotate(self.skew, Image.Resampling.BICUBIC, True, fillcolor=paper_of(picture))
        ink, self.fills = ink_of(picture, unit)
        self.rules = take_rules(ink, unit)
        self.ink: Grey = without_specks(ink, unit)
        self.leaders, self.bullets, self.illustrations = take_shapes(self.ink, unit)
        self.lines: list[list[Word]] = []

    @property
    def words(self) -> list[Word]:
        return [word for line in self.lines for word in line]

    @property
    def worth(self) -> float:
        return confidence(self.words) ** 2 * length(self.words)


def _cut_out(
    picture: Image.Image, areas: list[Rectangle], border: int, most_pixels: int
) -> tuple[Image.Image, tuple[float, float]]:
    """The areas on blank paper, and where its middle is in the picture."""
    left, top, right, bottom = map(int, union(areas))
    border *= (right - left + 2 * border) * (bottom - top + 2 * border) <= most_pixels
    parts = [picture.crop(area) for area in areas]
    paper = paper_of(max(parts, key=lambda part: part.width * part.height))
    sheet = Image.new("L", (right - left + 2 * border, bottom - top + 2 * border), paper)
    for area, part in zip(areas, parts, strict=True):
        sheet.paste(part, (area[0] - left + border, area[1] - top + border))
    return sheet, ((left + right) / 2, (top + bottom) / 2)


def _shift(x: float, y: float) -> Matrix:
    return 1, 0, 0, 1, x, y


class Recogniser:
    def __init__(self, picture: Image.Image, scale: float, ocr: Ocr, budget: Budget) -> None:
        """`scale` is in pixels to a point."""
        self._picture, self._scale, self._ocr, self._budget = picture, scale, ocr, budget
        self._unit = max(scale, max(picture.size) / _LONGEST_PAGE)

    def _lines(self, inks: list[Grey]) -> list[list[Word]]:
        return tesseract.recognise_lines(inks, self._unit, self._ocr.language, self._budget)

    def _sheet(self, picture: Image.Image, angle: int, may_be_skewed: bool) -> _Sheet:
        sheet = _Sheet(picture, angle, self._unit, may_be_skewed)
        sheet.lines = tesseract.recognise(
            sheet.ink, self._unit, self._ocr.language, self._ocr.segmentation, self._budget
        )
        return sheet

    def _upright(self, picture: Image.Image, may_be_skewed: bool) -> tuple[_Sheet, str]:
        """Asking which way up the text is takes as long as reading it, so only a poor reading leads to that."""
        sheet, script = self._sheet(picture, 0, may_be_skewed), ""
        angle = mode([word.angle * (not is_unspaced(word.text[0])) for word in sheet.words] or [0])
        if sheet.lines and confidence(sheet.words) < DOUBTFUL:
            angle, script = tesseract.orientation(sheet.ink, self._unit, self._budget)
        if angle and self._ocr.segmentation == "auto":
            turned = self._sheet(picture, angle, may_be_skewed)
            sheet = turned if confidence(turned.words) >= DOUBTFUL or turned.worth > sheet.worth else sheet
        return sheet, script

    def read(self, areas: list[Box], may_be_skewed: bool) -> Recognition:
        scale, unit = self._scale, self._unit
        pixels = [(round(a * scale), round(b * scale), round(c * scale), round(d * scale)) for a, b, c, d in areas]
        picture, (x, y) = _cut_out(self._picture, pixels, round(_BORDER * unit), self._ocr.max_pixels)
        sheet, script = self._upright(picture, may_be_skewed)
        if self._ocr.segmentation == "auto":
            sheet.lines = with_leftovers(sheet.lines, sheet.ink, unit, self._lines)
        height, width = sheet.ink.shape
        turn = rotation(sheet.angle)
        to_page = multiply(multiply(_shift(-width / 2, -height / 2), turn), _shift(x, y))
        to_points = multiply(to_page, (1 / scale, 0, 0, 1 / scale, 0, 0))
        words = _with_leaders(set_words(sheet.lines, sheet.ink, unit), sheet.leaders)
        x, y = x / scale, y / scale
        skew = multiply(multiply(_shift(-x, -y), rotation(sheet.skew)), _shift(x, y)) if sheet.skew else None
        to_sheet = multiply(
            multiply(_shift(-x * scale, -y * scale), rotation(-sheet.angle)), _shift(width / 2, height / 2)
        )
        return Recognition(
            [_placed(word, sheet.angle, to_points, scale) for word in words],
            _drawing(sheet, to_points, scale),
            skew,
            script,
            _unread(sheet, [transform(area, to_sheet) for area in pixels], round(unit)),
        )


def _placed(word: SetWord, turned: int, to_points: Matrix, scale: float) -> SetWord:
    angle = (word.angle + turned) % 360
    matrix = multiply(multiply(rotation(word.angle), to_points), rotation(-angle))
    x0, y, x1, _ = (round(side, 2) for side in transform((word.x0, word.y, word.x1, word.y), matrix))
    return word._replace(x0=x0, x1=x1, y=y, size=round(word.size / scale, 1), angle=angle)


def _with_leaders(words: list[SetWord], leaders: list[Rectangle]) -> list[SetWord]:
    """Dots that follow no word are a dotted line."""
    for left, _, right, bottom in leaders:
        for at, word in enumerate(words):
            if abs(word.y - bottom) < word.size / 2 and 0 < left - word.x1 + word.size / 2 < _LEADER_REACH * word.size:
                last = at
                while words[last + 1 :] and words[last + 1].y == word.y and word.x0 < words[last + 1].x0 < left:
                    last += 1
                if words[last].text == _LEADER_DOTS:  # dirt has broken it in two
                    words[last] = words[last]._replace(x1=right)
                    break
                words.insert(last + 1, word._replace(text=_LEADER_DOTS, x0=max(left, words[last].x1), x1=right))
                break
    return words


def _drawing(sheet: _Sheet, to_points: Matrix, scale: float) -> Drawing:
    def axis(box: Rectangle) -> Box:
        left, top, right, bottom = box
        x, y = (left + right) / 2, (top + bottom) / 2
        return (left, y, right, y) if right - left > bottom - top else (x, top, x, bottom)

    def square(box: Rectangle) -> Box:
        return box[0], box[1], box[2], box[1] + box[2] - box[0]

    return Drawing(
        [transform(axis(box), to_points) for box in sheet.rules],
        [(transform(box, to_points), 0x010101 * grey) for box, grey in sheet.fills],
        [transform(square(box), to_points) for box in sheet.bullets],
        [transform(box, to_points) for box in sheet.illustrations],
    )


def _unread(sheet: _Sheet, areas: list[Box], margin: int) -> list[float]:
    inked = sheet.ink > INKED
    unread = inked.copy()
    for word in sheet.words:
        if word.confidence >= DOUBTFUL / 2:
            unread[window(word.box, margin)] = False
    windows = [window((int(a), int(b), int(c), int(d))) for a, b, c, d in areas]
    return [int(unread[each].sum()) / (int(inked[each].sum()) or 1) for each in windows]
