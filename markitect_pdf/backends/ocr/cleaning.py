"""A picture of a page to level ink on clean paper. Ink is 0 for paper and 255 for black; lengths are in points."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PIL import Image, ImageFilter

from ...model.geometry import area
from .blobs import INKED, Grey, Mask, Rectangle, blobs, long_runs, stretches, window

_MOST_SKEW, _LEAST_SKEW = 10, 0.06  # degrees: less moves a line's end by half a point
# The searches, each with its step in degrees. Across the whole page, a wrong slope can line up two columns' rows.
_SKEW_STEPS_AND_STRIPS = ((0.5, 5), (0.1, 5), (0.02, 1))
_NARROWEST_STRIP = 120  # in less, a slope hardly shows
_SKEW_SAMPLE = 60_000  # pixels
_CLEARLY_LEVEL = 1.02  # times as sharp as the rows were before: a word or two say nothing of skew
_WIDEST_STROKE = 11  # what is wider and dark is background
_DARK = 0.68  # of the paper's brightness: text on a darker panel may be the lighter of the two
_TINT = 7  # grey levels below the paper, from which an area is shaded
_THINNEST_PANEL, _SMALLEST_PANEL = 3, (24, 9)
_FULL_PANEL, _WHOLE_EDGE = 0.6, 0.88  # of its box, and of each of its edges
_MOST_OF_PANEL = 0.95  # of its box, that is left without a mark on its edge
_FAINTEST_PRINT = 70  # ink; a page with nothing darker has only noise
_SPECK = 0.3  # square points of black: a full stop in small print has more
_SPECK_REACH = 2  # within which a dot has its letter
_WIDEST_STREAK, _STREAKED = 1.5, 97  # and the percent of the rows that it darkens: a page's margins have more
_UNDER_STREAK = 0.8  # of its usual brightness: what is darker is print
_CROSSED = 8  # of a streak's length, with letters on one side of it
_SMALLEST_LETTER, _LONGEST_WORD, _SOLID = 4, 8, 0.7  # pixels; times its height; of its box, which dots fill
_USUAL_LETTER, _FEWEST_LETTERS = 0.6, 30  # em, between a small letter and a tall one


def _spread(grey: Grey, reach: int, pick: Callable[[Grey, Grey], Grey]) -> Grey:
    """The lightest or darkest value within a square around each pixel."""
    for _ in range(2):
        padded, rows = np.pad(grey, ((reach, reach), (0, 0)), "edge"), len(grey)
        for step in range(2 * reach + 1):
            grey = pick(grey, padded[step : step + rows])
        grey = grey.T
    return grey


def _background(small: Grey) -> Grey:
    """Of a picture at about a pixel to the point: what is left when dark strokes are closed."""
    smooth = np.asarray(Image.fromarray(small).filter(ImageFilter.BoxBlur(1)))
    return _spread(_spread(smooth, _WIDEST_STROKE // 2, np.maximum), _WIDEST_STROKE // 2, np.minimum)


def _small(picture: Image.Image, unit: float) -> Grey:
    return np.asarray(picture.reduce(max(1, round(unit))))


def skew_of(picture: Image.Image, unit: float) -> float:
    """Degrees clockwise: the slope along which the ink piles up into the sharpest rows."""
    small = _small(picture, unit / 1.5)
    rows, columns = np.nonzero(_background(small).astype(np.int16) - small > INKED // 2)
    if not len(rows):
        return 0.0
    sample = np.random.default_rng(0).integers(0, len(rows), _SKEW_SAMPLE)
    # Spread within their pixels, or no skew at all would always look sharpest.
    y, x = rows[sample] + np.linspace(0, 1, _SKEW_SAMPLE), columns[sample]

    def sharpness(degrees: float, strips: int = 1) -> float:
        heights = y - x * np.tan(np.radians(degrees))
        counts = np.bincount((heights - heights.min()).astype(np.int64) * strips + x * strips // small.shape[1])
        return float(counts @ counts)

    best, reach = 0.0, float(_MOST_SKEW)
    for step, most_strips in _SKEW_STEPS_AND_STRIPS:
        strips = min(most_strips, int(picture.width / unit / _NARROWEST_STRIP) or 1)
        count = round(reach / step)
        tried = [best + step * at for at in range(-count, count + 1)]
        best, reach = max(tried, key=partial(sharpness, strips=strips)), step
    return round(best, 2) if abs(best) >= _LEAST_SKEW and sharpness(best) > _CLEARLY_LEVEL * sharpness(0) else 0.0


def text_size(picture: Image.Image) -> float | None:
    """The em of most of its text, in pixels. None if it has too few shapes like letters."""
    found = blobs(abs(np.asarray(picture).astype(np.int16) - paper_of(picture)) > _FAINTEST_PRINT)
    slender = (found.width < _LONGEST_WORD * found.height) & (found.height < _LONGEST_WORD * found.width)
    heights = found.height[slender & (found.height >= _SMALLEST_LETTER) & (found.fullness < _SOLID)]
    return float(np.percentile(heights, 60)) / _USUAL_LETTER if len(heights) >= _FEWEST_LETTERS else None


def paper_of(picture: Image.Image) -> int:
    """The commonest grey."""
    return int(np.convolve(picture.histogram(), np.ones(5, np.int64)).argmax().clip(2, 257)) - 2


def _trimmed(box: Rectangle, mask: Mask) -> Rectangle:
    """Without a mark that touches it and sticks out."""
    rows, columns = (np.flatnonzero(mask[window(box)].mean(axis=axis) > _FULL_PANEL).tolist() for axis in (1, 0))
    left, top, _, _ = box
    is_left = len(rows) * len(columns) > _MOST_OF_PANEL * area(box)  # a large round letter is no panel
    return (left + columns[0], top + rows[0], left + columns[-1] + 1, top + rows[-1] + 1) if is_left else box


def _panels(mask: Mask) -> list[Rectangle]:
    """The rectangles in a mask of about a pixel to the point, with or without letters cut out of them."""
    found = blobs(long_runs(long_runs(mask, _THINNEST_PANEL).T, _THINNEST_PANEL - 1).T)
    width, height = _SMALLEST_PANEL
    boxes = found.where((found.width >= width) & (found.height >= height) & (found.fullness > _FULL_PANEL))
    inner = ((box, mask[window(box, -1)]) for box in (_trimmed(each, mask) for each in boxes))
    return [box for box, part in inner if min(part[[0, -1]].mean(), part[:, [0, -1]].mean()) > _WHOLE_EDGE]


def _darken_light_text(grey: Grey, panel: Rectangle, paper: int, rim: int) -> None:
    inside = grey[window(panel, -rim)].astype(np.int16)
    darkest, ground, lightest = np.percentile(inside, (0.5, 50, 99.5))
    contrast = inside - ground if lightest - ground > ground - darkest else ground - inside
    strongest = max(lightest - ground, ground - darkest, 2 * _FAINTEST_PRINT)
    grey[window(panel, rim)] = paper
    grey[window(panel, -rim)] = paper * (1 - contrast / strongest).clip(0, 1)


def ink_of(picture: Image.Image, unit: float) -> tuple[Grey, list[tuple[Rectangle, int]]]:
    """Without shading and uneven light, and with light text made dark. Also the shaded areas, each with its grey."""
    step, grey, small = max(1, round(unit)), np.array(picture), _small(picture, unit)
    paper = int(np.percentile(small, 90))
    if paper_of(picture) < 255 / 3 and np.percentile(small, 99.5) > 2 * np.median(small) and paper < 255 / 2:
        grey, small, paper = ~grey, ~small, 255 - paper_of(picture)

    def panels(shades: Grey, lightest: float) -> list[tuple[Rectangle, int]]:
        boxes = [(step * x0, step * y0, step * x1, step * y1) for x0, y0, x1, y1 in _panels(shades < lightest)]
        # Dense letters darken an area too, but leave paper between them.
        return [(box, round(shade)) for box in boxes if (shade := np.percentile(grey[window(box)], 60)) < lightest]

    fills = panels(small, _DARK * paper)
    for panel, _ in fills:
        _darken_light_text(grey, panel, paper, step)
    ground = _background(_small(Image.fromarray(grey), unit))
    tints, white = panels(ground, float(np.percentile(ground, 90)) - _TINT), np.percentile(grey[::step, ::step], 90)
    fills += [(box, shade) for box, shade in tints if np.percentile(grey[window(box)], 90) < white - _TINT]
    # Shading is let reach a little further than it does, so that its edges leave no lines.
    ground = np.maximum(_spread(ground, 1, np.minimum), round(_DARK * paper) or 1)
    lit = ground.repeat(step, 0).repeat(step, 1)[: grey.shape[0], : grey.shape[1]]
    ink = 1 - grey.astype(np.float32) / lit
    strong = ink[ink > _FAINTEST_PRINT / 255]
    black = float(np.percentile(strong, 90)) if len(strong) else 1.0
    return (255 / black * ink).clip(0, 255).astype(np.uint8), fills


def without_specks(ink: Grey, unit: float) -> Grey:
    """Dirt falls anywhere. Specks that nearly all lie beside letters are the dots of faint print, and stay there."""
    found, clean = blobs(ink > INKED // 2), ink.copy()
    specks = [box for box in found.where(found.pixels < unit**2) if ink[window(box)].sum() < 255 * _SPECK * unit**2]
    for box in specks:
        clean[window(box)] = 0
    near = _spread(clean, round(_SPECK_REACH * unit), np.maximum) > INKED // 2
    are_dots = sum(near[top, left] for left, top, _, _ in specks) > len(specks) * (1 + near.mean()) / 2
    return (ink if are_dots else clean) * near


def without_streaks(picture: Image.Image, unit: float) -> Image.Image:
    """Dust on a scanner's glass darkens a thin column from edge to edge. Unlike a rule, that runs through letters."""
    grey, reach = np.array(picture), round(_WIDEST_STREAK * unit)
    usual, lightest = np.percentile(grey[:: max(1, round(unit))], (50, _STREAKED), axis=0).astype(np.uint8)
    paper = _spread(_spread(usual[None], reach, np.maximum), reach, np.minimum)[0]
    for start, end in stretches(lightest < paper.astype(np.int16) - _TINT):
        beside = grey[:, [max(0, start - 2), min(grey.shape[1] - 1, end + 1)]] < int(paper[start]) - INKED
        if (beside[:, 0] != beside[:, 1]).sum() > _CROSSED * unit and min(start, grey.shape[1] - end) > reach:
            lit = (grey[:, start:end] + 1.0) / (usual[start:end] + 1.0)
            grey[:, start:end] = paper[start:end] * np.where(lit < _UNDER_STREAK, lit, 1)
    return Image.fromarray(grey)
