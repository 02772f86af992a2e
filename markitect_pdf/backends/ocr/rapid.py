"""RapidOCR with the PP-OCRv6 models in its wheel. It runs in a child process.

Lines are found in a smaller copy of the picture, and then read one by one: a batch would be padded to its longest.
"""

import os
from collections.abc import Iterator
from importlib.resources import files
from importlib.util import find_spec
from itertools import chain, groupby, pairwise
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...model.characters import is_east_asian, is_unspaced
from ...model.geometry import Box, padded, sides
from ...model.limits import Budget
from ...model.options import OcrText
from .. import needs
from .blobs import INKED, Grey, blobs, stretches, window
from .processes import Child
from .second_pass import unread_boxes
from .words import confidence, joined

Corners = NDArray[np.float64]  # of a line, clockwise from the top left of its text
_Word = list[OcrText]  # its characters

_FINDING_DPI = 108  # at which lines are found as well as at twice that, in a quarter of the time
_BAND, _OVERLAP = 1_500_000, 96  # pixels searched at once, which bounds the memory, and rows that two bands share
_HEIGHT, _STEP = 48, 8  # pixels: the model reads lines so high, and looks for a character at each such step
_MARGIN = 10  # pixels above and below a line: no accent of its own reaches so far
_TALL = 2  # times as high as wide: no upright word is, but for a single character
_NARROW, _WHOLE = 0.85, 0.8  # a figure's width to its height, and its height to the tallest's
_PROBES, _PROBE_WIDTH, _CLEAR = 3, 12 * _HEIGHT, 0.9  # lines that tell which way is up, and the score that settles it
_CELL_GAP = 0.5 * _HEIGHT  # parts two words even if the model sees no space
_WORD_GAP = 0.14 * _HEIGHT  # wider than between two letters
_LIKELY_SPACE, _POSSIBLE_SPACE = 0.4, 0.01  # within a word its likelihood is far less
_SURE_LETTER, _LIKELY_ACCENT = 0.95, 0.6  # confidence: below the second, the plain letter is about as likely
_WEAK, _GOOD, _WIDER = 0.75, 0.85, 1.5  # confidence of a character and of its line, and times
_LONGEST_CHARACTER = 2  # steps: a longer one may be two alike
_REACH = _HEIGHT // 2  # from a character's middle, within which it accounts for ink
_MOSTLY_READ = 0.75  # of a line's ink: the model passes over letters that it lacks


class RapidOcr(Child):
    name = "RapidOCR"

    def __init__(self, budget: Budget) -> None:
        with needs("OCR", "rapidocr~=3.10.0", "onnxruntime"):
            if not (find_spec("onnxruntime") and all(map(os.path.exists, _model_paths()))):
                raise ImportError
        super().__init__(Models, budget, "runs RapidOCR")

    def read(self, image: Image.Image) -> list[OcrText]:
        texts: list[OcrText] = self.call("read", image)
        return texts


def _model_paths() -> list[str]:
    """A model that is named by its path is never downloaded."""
    return [str(files("rapidocr") / "models" / f"PP-OCRv6_{task}_small.onnx") for task in ("det", "rec")]


class _Character(NamedTuple):
    text: str
    x: int  # somewhere in its ink
    confidence: float
    space: float  # the likelihood of one before it


class _Line(NamedTuple):
    words: list[_Word]
    share_read: float

    @property
    def score(self) -> float:
        return confidence(chain(*self.words)) * self.share_read


def _sides(corners: Corners) -> tuple[float, float]:
    return float(np.hypot(*corners[1] - corners[0])), float(np.hypot(*corners[3] - corners[0]))


def _is_tall(corners: Corners) -> bool:
    width, height = _sides(corners)
    return height > _TALL * width


def _box(corners: Corners, start: float = 0, end: float = 1) -> tuple[int, int, int, int]:
    """Of the part between those shares of the line's length."""
    points = [corners[a] + share * (corners[b] - corners[a]) for a, b in ((0, 1), (3, 2)) for share in (start, end)]
    left, top, right, bottom = (max(0, round(side)) for side in (*np.min(points, 0), *np.max(points, 0)))
    return left, top, right, bottom


def _around(box: Box, rim: float) -> Corners:
    x0, y0, x1, y1 = padded(box, rim)
    return np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])


def _unstacked(corners: Corners, ink: Grey) -> list[Corners]:
    """Lone figures under each other are found as one line. Each is narrow, as no sideways letter or ideograph is."""
    left, top, right, bottom = box = _box(corners)
    if bottom - top < right - left:
        return [corners]
    inked = ink[window(box)] > INKED
    figures = []
    for start, end in stretches(inked.any(axis=1)):
        columns = np.flatnonzero(inked[start:end].any(axis=0)).tolist()
        figures.append((left + columns[0], top + start, left + columns[-1] + 1, top + end))
    tallest = max([sides(each)[1] for each in figures], default=0)
    whole = [each for each in figures if sides(each)[1] > _WHOLE * tallest or top < each[1] < each[3] < bottom]
    if len(whole) < 2 or tallest > _TALL * (right - left):  # that is a sideways word
        return [corners]
    if any(width > _NARROW * height or height < _WHOLE * tallest for width, height in map(sides, whole)):
        return [corners]
    return [_around(each, tallest / 4) for each in whole]


def _strip(image: Image.Image, corners: Corners, length: int) -> Grey:
    """The line, level and at the model's height. What reaches in from other lines would be read as accents."""
    outward = (corners - corners[::-1]) * _MARGIN / _HEIGHT
    quad = (corners + outward)[[0, 3, 2, 1]].ravel().tolist()
    size = length, _HEIGHT + 2 * _MARGIN
    strip = np.array(image.transform(size, Image.Transform.QUAD, quad, Image.Resampling.BICUBIC, fillcolor=255))
    found, core = blobs(strip < 255 - INKED), _MARGIN + _HEIGHT // 3
    above, below = (found.top == 0) & (found.bottom < core), (found.bottom == size[1]) & (found.top > size[1] - core)
    for box in found.where(above | below):
        strip[window(box, 1)] = 255
    return strip[_MARGIN:-_MARGIN]


def _weakest(characters: list[_Character]) -> float:
    return min((each.confidence for each in characters if each.text.isalnum() or each.text in ".,"), default=1.0)


def _is_space(before: _Character, after: _Character, gap: int) -> bool:
    """The model is slow to write a space, so a slight likelihood is enough where the ink has a gap too."""
    if after.space > _LIKELY_SPACE:
        return True
    if is_unspaced(before.text) or is_unspaced(after.text):
        return gap > (2 * _WORD_GAP if before.text.isdigit() else 2 * _CELL_GAP)
    is_number = after.text.isdigit() and (before.text.isdigit() or before.text in ".,")  # a 1 has room around it
    is_possible = after.space > _POSSIBLE_SPACE and after.text not in ".,:)"  # in fixed pitch, so have these
    return gap > (_WORD_GAP * (1 + is_number) if is_possible else _CELL_GAP)


def _without_strays(words: list[_Word]) -> list[_Word]:
    """A speck passes for an accent, and a shape for an ideograph. Doubtful ones count only where the page has more."""
    sure = {each.text for word in words for each in word if each.confidence >= _SURE_LETTER}
    has_ideographs = any(map(is_east_asian, sure - {"一"}))  # which may be any dash

    def plain(character: OcrText) -> OcrText:
        base = normalize("NFD", character.text)[:1]
        is_speck = base.isascii() and character.confidence < _LIKELY_ACCENT and character.text not in sure
        return character._replace(text=base) if is_speck else character

    kept = ([plain(each) for each in word if has_ideographs or not is_east_asian(each.text)] for word in words)
    return list(filter(None, kept))


class Models:
    def __init__(self) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or ONNX Runtime writes files and calls its maker
        import onnxruntime
        import rapidocr

        finding, reading = _model_paths()
        settings = {
            "Det.model_path": finding,
            "Global.use_cls": False,
            "Global.use_rec": False,
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "Det.limit_type": "max",
            "Det.limit_side_len": _BAND,
            "Det.max_candidates": 10_000,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # `jobs` spends the cores
        }
        self._finder = rapidocr.RapidOCR(params=settings)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
        self._reader = onnxruntime.InferenceSession(reading, options, ["CPUExecutionProvider"])
        self._alphabet = ["", *self._reader.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]

    def read(self, image: Image.Image) -> list[OcrText]:
        """A line in a script that the model lacks has its box, but no text."""
        dpi = image.info["dpi"][0]
        ink = ~np.asarray(image)
        found = [part for each in self._found(image, min(1.0, _FINDING_DPI / dpi)) for part in _unstacked(each, ink)]
        wide, tall = [each for each in found if not _is_tall(each)], [each for each in found if _is_tall(each)]
        usual = float(np.median([min(_sides(each)) for each in found])) if found else 0
        long = [each for each in tall if _sides(each)[1] > _TALL * usual]
        angles = self._way_up(image, wide, 0), self._way_up(image, long, 90)
        words: list[_Word] = []
        for corners in found:
            angle = angles[_is_tall(corners) and _sides(corners)[1] > _TALL * usual]
            line = self._line(image, corners, angle)
            is_unread = line.share_read < _MOSTLY_READ and max(_sides(corners)) > _TALL * min(_sides(corners))
            words += [[OcrText("", _box(corners), 0.0, angle)]] if is_unread else line.words
        for left, top, right, bottom in unread_boxes(ink, [_box(each) for each in found], dpi / 72):
            rim = max(bottom - top, dpi / 12) / 3
            line = self._line(image, _around((left, top, right, bottom), rim), angles[0])
            words += line.words if line.score > _CLEAR else []
        return list(map(joined, _without_strays(words)))

    def _found(self, image: Image.Image, scale: float) -> Iterator[Corners]:
        small = image.resize((round(image.width * scale) or 1, round(image.height * scale) or 1), Image.Resampling.BOX)
        rows = max(_BAND // small.width, 2 * _OVERLAP)
        for start in range(0, small.height, rows):
            top = max(0, start - _OVERLAP)
            band = np.asarray(small)[top : start + rows + _OVERLAP]
            # The model takes multiples of 32, and RapidOCR would stretch the picture to them.
            band = np.pad(band, [(0, -side % 32) for side in band.shape], constant_values=255)
            boxes = getattr(self._finder(band), "boxes", None)
            for corners in () if boxes is None else boxes + np.array([0.0, top]):
                if start <= corners[:, 1].mean() < start + rows:
                    yield corners / scale

    def _way_up(self, image: Image.Image, lines: list[Corners], angle: int) -> int:
        """That angle or its opposite."""
        longest = sorted(lines, key=lambda corners: -max(_sides(corners)))[:_PROBES]

        def score(tried: int) -> float:
            return sum(self._line(image, each, tried, _PROBE_WIDTH).score for each in longest) / (len(longest) or 1)

        first = score(angle)
        return angle + 180 if first < _CLEAR and score(angle + 180) > max(first, _MOSTLY_READ) else angle

    def _line(self, image: Image.Image, corners: Corners, angle: int, most_width: int | None = None) -> _Line:
        corners = np.roll(corners, -angle // 90, axis=0)
        width, height = _sides(corners)
        length = _STEP * max(1, round(_HEIGHT * width / height / _STEP))
        pixels = _strip(image, corners, length)[:, :most_width]
        inked = pixels[_HEIGHT // 6 : -_HEIGHT // 6].min(axis=0) < 255 - INKED
        unread, cuts, spaces = inked.copy(), [0.0], [True]
        characters = self._characters(pixels)
        for before, each in pairwise(characters):
            gaps = stretches(~inked[before.x : each.x])
            start, end = max(gaps, key=lambda gap: gap[1] - gap[0], default=((each.x - before.x) // 2,) * 2)
            cuts.append((before.x + (start + end) / 2) / length)
            spaces.append(_is_space(before, each, end - start))
        words: list[_Word] = []
        for each, shares, starts_word in zip(characters, pairwise([*cuts, 1.0]), spaces, strict=False):
            unread[max(0, each.x - _REACH) : each.x + _REACH] = False
            if starts_word:
                words.append([])
            words[-1].append(OcrText(each.text, _box(corners, *shares), each.confidence, angle))
        return _Line(words, 1 - int(unread.sum()) / (int(inked.sum()) or 1))

    def _characters(self, strip: Grey) -> list[_Character]:
        """Narrow letters, as in III, run into one another. So a good line with a weak spot is read again, wider."""
        first = self._decoded(strip)
        if _weakest(first) > _WEAK or confidence(first) < _GOOD:
            return first
        size = _STEP * round(strip.shape[1] * _WIDER / _STEP), _HEIGHT
        second = self._decoded(np.asarray(Image.fromarray(strip).resize(size, Image.Resampling.BICUBIC)))
        if len(second) < len(first) or _weakest(second) <= _weakest(first):
            return first
        if len(second) == len(first):
            return [new._replace(x=old.x, space=old.space) for old, new in zip(first, second, strict=True)]
        second = [each._replace(x=each.x * strip.shape[1] // size[0]) for each in second]
        for each in first:  # the wider reading has fewer spaces
            at = min(range(len(second)), key=lambda at: abs(second[at].x - each.x))
            if second[at].text == each.text:
                second[at] = second[at]._replace(space=max(each.space, second[at].space))
        return second

    def _decoded(self, strip: Grey) -> list[_Character]:
        """At each step the model gives every character a likelihood. One that lasts several steps counts once."""
        pixels = np.repeat(strip[None, None].astype(np.float32) / 127.5 - 1, 3, axis=1)
        likelihoods = self._reader.run(None, {"x": pixels})[0][0]
        characters, space = [], 0.0
        for best, group in groupby(range(len(likelihoods)), likelihoods.argmax(axis=1).tolist().__getitem__):
            steps = list(group)
            if (text := self._alphabet[best]).strip():
                own = likelihoods[steps, best]
                sure = min(1.0, float(own.max() if len(steps) <= _LONGEST_CHARACTER else own.min()))
                characters.append(_Character(text, _STEP * steps[0] + _STEP // 2, sure, space))
                space = 0.0
            else:
                space = max(space, 1.0 if text else float(likelihoods[steps, -1].max()))
        return characters
