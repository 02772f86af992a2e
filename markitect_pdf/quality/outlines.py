"""Do filled shapes stand as the letters of prose do? In any script, size and direction."""

from collections.abc import Iterator
from typing import NamedTuple

from ..model.geometry import IDENTITY, Box, Matrix
from ..model.patterns import lazy
from ..pdf.content.interpreter import Interpreter
from ..pdf.content.paths import MOVE, Paint, bounds, count_curves, may_be_letters
from ..pdf.content.tokens import batches

_MOST_SHAPES = 4000  # that are measured, and stand for the rest
_FIGURE_SAMPLE, _MOST_FIGURES = 1 << 17, 4  # bytes, several lines of outlined letters; and figures that are sampled
_SUBPATH = lazy(rb"[^m]*+m[^m]*[lchvy]|[^m]*+m|[^m]++")  # the last: what is left is not searched again
_LONGEST_LETTER = 1 << 14  # bytes, of a joined word
_SMALLEST, _LARGEST = 3, 60  # points: the height of a line
_WIDEST_GAP, _TALLEST_LINE = 2.0, 2.2  # times the tallest shape: letters with their marks above and below
_LINE_SHAPES, _LINE_LENGTH = 20, 10  # at least so many, over so many times the tallest, make prose; labels are shorter
_LINE_KINDS = 8  # of shapes in it: a plot's markers are all alike
_SQUARE = 0.15  # the part by which the sides of a marker may differ


class Outlines(NamedTuple):
    """Numbers of shapes."""

    varied: int  # in lines of many kinds of them
    oblong: int  # also in lines of one kind, unless that is a dot, a disc or a square


class _Letter(NamedTuple):
    box: Box
    kind: int  # its number of words, which tells unlike shapes apart


def outlines_in_lines(canvas: Interpreter, wants_oblong: bool) -> Outlines:
    found = _in_lines_of(canvas.paints, wants_oblong)
    if not canvas.curves:
        return found
    toolbox, curves = canvas.toolbox, 0  # in figures that were passed over, whose beginnings stand for them all
    sampler = Interpreter(toolbox, None, IDENTITY, canvas.page, False, None)
    for state, stream in canvas.figures[:_MOST_FIGURES]:
        sample = toolbox.pdf.decode(stream, _FIGURE_SAMPLE)[:_FIGURE_SAMPLE]
        curves += count_curves(sample)
        sampler.begin_apart(state.copy())
        sampler.run(batches(sample, toolbox.pdf))
    sampler.finish()
    sampled = _in_lines_of(sampler.paints, wants_oblong)
    return Outlines(*(own + more * canvas.curves // max(curves, 1) for own, more in zip(found, sampled, strict=True)))


def _in_lines_of(paints: list[Paint], wants_oblong: bool) -> Outlines:
    paints = list(filter(may_be_letters, paints))
    parts: list[tuple[bytes, Matrix]] = []
    measured = 0
    for part, matrix in _subpaths(paints):
        if (measured := measured + (MOVE in part)) > _MOST_SHAPES:
            break
        if len(part) < _LONGEST_LETTER:
            parts.append((part, matrix))
    kinds = {part: len(part.split()) for part in {part for part, _ in parts}}
    if not wants_oblong and len(set(kinds.values())) < _LINE_KINDS:  # a plot, which need not be measured
        return Outlines(0, 0)
    shapes = [_Letter(box, kinds[part]) for part, matrix in parts if (box := bounds(part, matrix))]
    turned = [_Letter((y0, x0, y1, x1), kind) for (x0, y0, x1, y1), kind in shapes]
    total = sum([paint.path.count(b"m") for paint in paints])
    return Outlines(*(count * total // max(measured, 1) for count in max(_in_lines(shapes), _in_lines(turned))))


def _subpaths(paints: list[Paint]) -> Iterator[tuple[bytes, Matrix]]:
    return ((found[0], paint.matrix) for paint in paints for found in _SUBPATH.finditer(paint.path))


def _in_lines(shapes: list[_Letter]) -> Outlines:
    """A line is shapes that were drawn one after the other, each beside or within what came before."""
    varied = oblong = first = 0
    while first < len(shapes):
        left, top, right, bottom = shapes[first].box
        tallest, end = bottom - top, first + 1
        while end < len(shapes):
            x0, y0, x1, y1 = shapes[end].box
            size = max(tallest, y1 - y0, _SMALLEST)
            if max(x0 - right, left - x1) > _WIDEST_GAP * size or max(y1, bottom) - min(y0, top) > _TALLEST_LINE * size:
                break
            if not (y0 - size / 2 < bottom and top < y1 + size / 2):
                break
            left, top, right, bottom = min(left, x0), min(top, y0), max(right, x1), max(bottom, y1)
            tallest, end = size, end + 1
        line, first = shapes[first:end], end
        if len(line) >= _LINE_SHAPES and tallest <= _LARGEST and right - left >= _LINE_LENGTH * tallest:
            is_varied = len({shape.kind for shape in line}) >= _LINE_KINDS
            varied += len(line) * is_varied
            oblong += len(line) * (is_varied or not any(map(_is_square, line)))
    return Outlines(varied, oblong)


def _is_square(shape: _Letter) -> bool:
    x0, y0, x1, y1 = shape.box
    return abs(x1 - x0 - y1 + y0) <= _SQUARE * (y1 - y0)
