"""Measures of what a page shows in place of text: how much is under images, and whether shapes stand like letters."""

from contextlib import suppress
from itertools import pairwise

from ..model.geometry import IDENTITY, area
from ..pdf.content.images import Image, describe
from ..pdf.content.interpreter import Interpreter
from ..pdf.content.paths import STROKE, Paint, count_curves, may_be_letters
from ..pdf.content.tokens import batches
from .thresholds import PICTURE

_GRID = 64  # cells each way, in which the area of overlapping images is counted
_STROKE_POINTS = 12  # more than a frame or a circle has
_MOST_SHAPES = 20_000  # that are looked at: a page of small print has half as many
_FIGURE_SAMPLE, _MOST_FIGURES = 1 << 16, 4  # bytes, about three lines of outlined letters; and figures that are sampled
_STEP_BACK, _STEP_ON, _STEP_UP = 12, 30, 12  # points from the start of one letter's outline to that of the next
_LINE_SHAPES, _LINE_LENGTH = 25, 120  # at least so many, over so many points, make a line of prose; labels are shorter
_LINE_KINDS = 8  # of shapes in it: a plot's markers are all alike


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


def is_pen_stroke(paint: Paint) -> bool:
    return paint.kind == STROKE and paint.path.count(b"l") + 3 * paint.path.count(b"c") > _STROKE_POINTS


def outlines_in_lines(canvas: Interpreter) -> int:
    """How many filled shapes follow each other as the letters of a line of prose do, across the page or up it."""
    count = _in_lines_of(canvas.paints)
    if canvas.curves:  # in figures that were passed over, whose beginnings stand for them all
        toolbox, curves = canvas.toolbox, 0
        sampler = Interpreter(toolbox, None, IDENTITY, canvas.page, False, None)
        for state, stream in canvas.figures[:_MOST_FIGURES]:
            sample = toolbox.pdf.decode(stream, _FIGURE_SAMPLE)[:_FIGURE_SAMPLE]
            curves += count_curves(sample)
            sampler.begin_apart(state.copy())
            sampler.run(batches(sample, toolbox.pdf))
        sampler.finish()
        count += _in_lines_of(sampler.paints) * canvas.curves // max(curves, 1)
    return count


def _in_lines_of(paints: list[Paint]) -> int:
    starts = _starts(paints)
    return max(_in_lines(starts), _in_lines([(-y, x, kind) for x, y, kind in starts]))


def _starts(paints: list[Paint]) -> list[tuple[float, float, int]]:
    """Where each subpath begins on the page, and its number of words, which tells unlike shapes apart."""
    starts: list[tuple[float, float, int]] = []
    for paint in filter(may_be_letters, paints):
        a, b, c, d, e, f = paint.matrix
        for before, subpath in pairwise(paint.path.split(b"m", _MOST_SHAPES - len(starts))):
            with suppress(ValueError):
                x, y = map(float, before.rsplit(None, 2)[-2:])
                starts.append((a * x + c * y + e, b * x + d * y + f, len(subpath[:4096].split())))
        if len(starts) >= _MOST_SHAPES:
            break
    return starts


def _in_lines(starts: list[tuple[float, float, int]]) -> int:
    count = first = 0
    for at in range(1, len(starts) + 1):
        (left, baseline, _), (x, _, _) = starts[first], starts[at - 1]
        if at < len(starts) and -_STEP_BACK < starts[at][0] - x < _STEP_ON and abs(starts[at][1] - baseline) < _STEP_UP:
            continue
        is_line = at - first >= _LINE_SHAPES and x - left >= _LINE_LENGTH
        if is_line and len({kind for _, _, kind in starts[first:at]}) >= _LINE_KINDS:
            count += at - first
        first = at
    return count
