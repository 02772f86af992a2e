"""One picture to its words and graphics, in the page's points."""

from bisect import bisect
from typing import NamedTuple

from PIL import Image

from ...model.content import ASCENT, DESCENT, Drawing
from ...model.geometry import Box, Matrix, multiply, rotation, transform, union
from ...model.options import Ocr, OcrText
from .blobs import INKED, Grey, Rectangle, window
from .cleaning import ink_of, paper_of, skew_of, without_specks, without_streaks
from .engines import Answer, Engines
from .graphics import dashes, take_bars, take_rules, take_shapes
from .misreadings import EN_DASH
from .typography import SetWord, set_words
from .words import DOUBTFUL, confidence, has_middle_in, length, lines_from

_BORDER = 8  # points of paper around what is read: engines miss text at the very edge
_REACH = 3  # em from a word to its leader or its bullet
_LEADER_DOTS = "....."
_SIGN_RISE = 0.15, 0.5  # em over the baseline


class Recognition(NamedTuple):
    """Positions are those that things would have if the picture were not skewed."""

    words: list[SetWord]
    drawing: Drawing
    skew: Matrix | None  # from those positions to the true ones
    reader: str
    advice: str  # if some of the text is in a script or language that was not read, or not well
    sure_number: float  # confidence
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
        self.fills += [(bar, 0) for bar in take_bars(ink, unit, [box for box, _ in self.fills])]
        self.ink: Grey = without_specks(ink, unit)
        self.leaders, self.bullets, self.illustrations = take_shapes(self.ink, unit)
        self.image = Image.fromarray(~self.ink)
        self.image.info["dpi"] = (72 * unit,) * 2


def _worth(texts: list[OcrText]) -> float:
    return confidence(texts) ** 2 * length(texts)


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
    def __init__(self, picture: Image.Image, scale: float, unit: float, ocr: Ocr, engines: Engines) -> None:
        """`scale` is in pixels to a point, and `unit` would be if the text were of a usual size."""
        self._picture, self._scale, self._unit, self._ocr, self._engines = picture, scale, unit, ocr, engines

    def _upright(self, picture: Image.Image, may_be_skewed: bool) -> tuple[_Sheet, Answer]:
        engines, sheet = self._engines, _Sheet(picture, 0, self._unit, may_be_skewed)
        texts = engines.read(engines.first, sheet.image)
        angle, script = engines.angle_and_script(texts, sheet.image)
        if angle:
            turned = _Sheet(picture, angle, self._unit, may_be_skewed)
            answer = engines.in_their_language(engines.read(engines.first, turned.image), turned.image, script)
            if confidence(answer.texts) >= DOUBTFUL or _worth(answer.texts) > _worth(texts):
                return turned, answer
        return sheet, engines.in_their_language(texts, sheet.image, script)

    def read(self, areas: list[Box], may_be_skewed: bool) -> Recognition:
        scale, unit = self._scale, self._unit
        pixels = [(round(a * scale), round(b * scale), round(c * scale), round(d * scale)) for a, b, c, d in areas]
        whole = without_streaks(self._picture, unit)
        picture, (x, y) = _cut_out(whole, pixels, round(_BORDER * unit), self._ocr.max_pixels)
        sheet, answer = self._upright(picture, may_be_skewed)
        texts = answer.texts
        lines = lines_from([each for each in texts if each.text], sheet.ink)
        height, width = sheet.ink.shape
        turn = rotation(sheet.angle)
        to_page = multiply(multiply(_shift(-width / 2, -height / 2), turn), _shift(x, y))
        to_points = multiply(to_page, (1 / scale, 0, 0, 1 / scale, 0, 0))
        words = _with_leaders(set_words(lines, sheet.ink, unit), sheet.leaders)
        unread = [box for box in dashes(sheet.ink, unit) if not any(has_middle_in(box, each.box) for each in texts)]
        words += _signs_beside(words, unread, sheet.bullets)
        x, y = x / scale, y / scale
        skew = multiply(multiply(_shift(-x, -y), rotation(sheet.skew)), _shift(x, y)) if sheet.skew else None
        to_sheet = multiply(
            multiply(_shift(-x * scale, -y * scale), rotation(-sheet.angle)), _shift(width / 2, height / 2)
        )
        return Recognition(
            [_placed(word, sheet.angle, to_points, scale) for word in words],
            _drawing(sheet, to_points, scale),
            skew,
            answer.reader,
            answer.advice,
            answer.sure_number,
            _unread(sheet, texts, [transform(area, to_sheet) for area in pixels], round(unit)),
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
            if abs(word.y - bottom) < word.size / 2 and 0 < left - word.x1 + word.size / 2 < _REACH * word.size:
                last = at
                while words[last + 1 :] and words[last + 1].y == word.y and word.x0 < words[last + 1].x0 < left:
                    last += 1
                if words[last].text == _LEADER_DOTS:  # dirt has broken it in two
                    words[last] = words[last]._replace(x1=right)
                    break
                words.insert(last + 1, word._replace(text=_LEADER_DOTS, x0=max(left, words[last].x1), x1=right))
                break
    return words


def _signs_beside(words: list[SetWord], dashes: list[Rectangle], bullets: list[Rectangle]) -> list[SetWord]:
    """Engines pass over a sign that stands apart: a minus, an empty cell's dash, or an item's marker."""
    found = []
    for box in (*dashes, *bullets):
        left, top, right, bottom = box
        row = (w for w in words if not w.angle and _SIGN_RISE[0] < (w.y - (top + bottom) / 2) / w.size < _SIGN_RISE[1])
        if word := min(row, key=lambda word: abs(word.x0 - right), default=None):
            text = "•" if box in bullets else "-–—"[bisect(EN_DASH, (right - left) / word.size)]
            if text != "•" or 0 < word.x0 - right < _REACH * word.size:
                found.append(word._replace(text=text, x0=left, x1=right, glued=False))
    return found


def _drawing(sheet: _Sheet, to_points: Matrix, scale: float) -> Drawing:
    def axis(box: Rectangle) -> Box:
        left, top, right, bottom = box
        x, y = (left + right) / 2, (top + bottom) / 2
        return (left, y, right, y) if right - left > bottom - top else (x, top, x, bottom)

    return Drawing(
        [transform(axis(box), to_points) for box in sheet.rules],
        [(transform(box, to_points), 0x010101 * grey) for box, grey in sheet.fills],
        [],
        [transform(box, to_points) for box in sheet.illustrations],
    )


def _unread(sheet: _Sheet, texts: list[OcrText], areas: list[Box], margin: int) -> list[float]:
    inked = sheet.ink > INKED
    unread = inked.copy()
    for word in texts:
        if word.confidence >= DOUBTFUL / 2:
            unread[window(word.box, margin)] = False
    windows = [window((int(a), int(b), int(c), int(d))) for a, b, c, d in areas]
    return [int(unread[each].sum()) / (int(inked[each].sum()) or 1) for each in windows]
