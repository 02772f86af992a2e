"""Measures of the images that a page shows in place of text."""

from collections.abc import Iterator
from itertools import islice

from ..model.geometry import Box, area, overlaps, padded, page_unit, sides, union
from ..pdf.content.images import Image, describe
from ..pdf.content.interpreter import Interpreter
from ..pdf.content.paths import STROKE, Paint
from ..pdf.drawn import Drawn
from .thresholds import PICTURE

_GRID = 64  # cells each way, in which the area of overlapping images is counted
_STROKE_POINTS = 12  # more than a frame or a circle has
_LOWEST_LINE = 6  # page units
_LINE_WIDTH, _LINE_SHAPE = 40, 2.5  # units, and times its height: a word or two. Icons and bullets are squarer
_BLOCK = 100  # units each way that hold a few lines; a portrait or a seal is narrower
_WIDEST_LOGO, _BANNER_SHAPE = 210, 7  # units, and times its height, that a picture in a margin must exceed one of
_MARGIN = 0.12  # of the page's height
_LEGIBLE = 0.7  # samples to a unit
_MOST_PICTURES = 200  # that are looked at


def painted_share(canvas: Interpreter) -> float:
    """The share of the page under images. Where they overlap, it counts once."""
    boxes, page = [canvas.paints[number].clip for number in canvas.images], canvas.page
    share = 0.0
    for box in boxes:
        share += area(box) / (area(page) or 1)
    if len(boxes) < 2 or not share >= PICTURE or not area(page):
        return share
    rows = [0] * _GRID
    for box in dict.fromkeys(boxes):
        left, top, right, bottom = (round(_GRID * side / page[2 + at % 2]) for at, side in enumerate(box))
        for row in range(top, bottom):
            rows[row] |= (1 << right) - (1 << left)
    return min(share, max(PICTURE, sum(map(int.bit_count, rows)) / _GRID**2))


def images_over(canvas: Interpreter, smallest: float) -> list[tuple[Paint, Image]]:
    """Those that each cover at least that share of the page."""
    paints = ((canvas.paints[number], source) for number, source in canvas.images.items())
    return [
        (paint, describe(canvas.toolbox.pdf, source, paint))
        for paint, source in paints
        if area(paint.clip) >= smallest * area(canvas.page)
    ]


def may_picture_text(drawn: Drawn) -> bool:
    """Has an image the shape and the detail of a line or a block of print, with no text on it?"""
    canvas, height = drawn.canvas, drawn.page.box[3]
    unit = page_unit(drawn.page.box)
    for number, box in islice(_pictures(canvas, unit), _MOST_PICTURES):
        across, down = (side / unit for side in sides(box))
        long, short = max(across, down), min(across, down)
        if not _MARGIN * height < (box[1] + box[3]) / 2 < (1 - _MARGIN) * height:
            is_shaped = across >= _WIDEST_LOGO or across >= max(_BLOCK, _BANNER_SHAPE * down)
        else:
            is_shaped = across >= _BLOCK or (long >= _LINE_WIDTH and long >= _LINE_SHAPE * short)
        if is_shaped and short >= _LOWEST_LINE and _is_detailed(canvas, number, unit):
            inner = padded(box, -short * unit / 4)
            if not any(overlaps(run.box(), inner) for run in drawn.visible):
                return True
    return False


def _pictures(canvas: Interpreter, unit: float) -> Iterator[tuple[int, Box]]:
    """Each image, joined to the strips just before it. The number is the last one's."""
    last: tuple[int, Box] | None = None
    for number in canvas.images:
        box = canvas.paints[number].clip
        if last and abs(box[0] - last[1][0]) + abs(box[2] - last[1][2]) < unit and overlaps(padded(box, unit), last[1]):
            box = union([box, last[1]])
        elif last:
            yield last
        last = number, box
    if last:
        yield last


def _is_detailed(canvas: Interpreter, number: int, unit: float) -> bool:
    source, paint = canvas.images[number], canvas.paints[number]
    image = describe(canvas.toolbox.pdf, source, paint)
    is_figure = area(paint.clip) >= PICTURE * area(canvas.page)  # and not worth decoding
    return image.density * unit >= _LEGIBLE and (is_figure or canvas.toolbox.flat_colors[source] is None)


def is_pen_stroke(paint: Paint) -> bool:
    return paint.kind == STROKE and paint.path.count(b"l") + 3 * paint.path.count(b"c") > _STROKE_POINTS
