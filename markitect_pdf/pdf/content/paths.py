"""Paths stay unparsed bytes until something asks where they are: a clip, a cover, or a table's rules."""

from math import sqrt
from typing import NamedTuple

from ...model.blocks import maker
from ...model.geometry import Box, Matrix, contains, intersection, transform
from .colors import BLACK, PATTERN, UNKNOWN_COLOR, are_alike
from .state import DARKENING, NORMAL, Ink, Stroke

FILL, STROKE, IMAGE, AREA = 1, 2, 4, 8  # AREA: a shading, or a figure that was not interpreted
EVEN_ODD = 16  # beside FILL: by that rule
FLOOD = 32  # beside AREA: a shading that colours all of its clip
UNIT_SQUARE = b"0 0 1 1 re"
CURVE = ord("c")  # `CURVE in path` is several times faster than a search for b"c"
MOVE, _RECTANGLE = b"mr"
_AS_ZEROS = bytes(ord("0" if code in b"0123456789" else "." if code == ord(".") else " ") for code in range(256))


class Paint(NamedTuple):
    """One painting operator (ISO 32000, 8.5.3), with the state that it ran in."""

    kind: int
    path: bytes
    matrix: Matrix
    clip: Box
    color: int  # of the fill
    ink: Ink
    stroke: Stroke
    runs_before: int  # how many runs were drawn before it


new_paint = maker(Paint)

LONG_PATH = 1 << 16  # bytes; a longer one is not measured
THICK_STROKE = 3  # points: a thinner one is a line, too narrow to hide letters or to be their background
SMALLEST_COVER = 2  # points each way: anything thinner is a rule
_CURVES_PER_GLYPH, _LINES_PER_GLYPH = 10, 5


def rectangle(path: bytes, matrix: Matrix) -> Box | None:
    """The path's box, if it is exactly one upright rectangle."""
    if len(path) > 200 or ((matrix[1] or matrix[2]) and (matrix[0] or matrix[3])):
        return None
    words = path.split()
    try:
        if 5 <= len(words) <= 6 and words[4] == b"re":
            x, y = float(words[0]), float(words[1])
            return transform((x, y, x + float(words[2]), y + float(words[3])), matrix)
        if 12 <= len(words) <= 16 and words[2:12:3] == [b"m", b"l", b"l", b"l"]:
            x0, y0, _, x1, y1, _, x2, y2, _, x3, y3, _, *rest = words
            upright = (x0, y1, x2, y3) == (x1, y2, x3, y0) or (y0, x1, y2, x3) == (y1, x2, y3, x0)
            if upright and (len(rest) < 2 or rest[:2] == [x0, y0]):
                return transform((float(x0), float(y0), float(x2), float(y2)), matrix)
    except ValueError:
        pass
    return None


def bounds(path: bytes, matrix: Matrix) -> Box | None:
    """The box around a path's points, or None if they cannot be told."""
    if len(path) > LONG_PATH:
        return None
    try:
        numbers: list[float] = []
        if _RECTANGLE in path:
            *pieces, path = path.split(b"re")
            others = []
            for piece in pieces:
                *before, left, bottom, width, height = piece.rsplit(None, 4)
                x, y = float(left), float(bottom)
                numbers += x, y, x + float(width), y + float(height)
                others += before
            path = b" ".join([*others, path])
        numbers += map(float, path.translate(None, b"mlchvy").split())
    except ValueError:
        return None
    if not numbers or len(numbers) & 1:
        return None
    xs, ys = numbers[::2], numbers[1::2]
    return transform((min(xs), min(ys), max(xs), max(ys)), matrix)


def reach_from_origin(path: bytes) -> int:
    """A number that no coordinate of a small shape exceeds, told by how many digits they have. Otherwise 0."""
    if not path.startswith(b"0 0 m", path.find(b"0")) or _RECTANGLE in path:
        return 0
    digits = b" " + path.translate(_AS_ZEROS)
    return 10 if b" 00" not in digits else 100 if b" 000" not in digits else 0


def line_width(paint: Paint) -> float:
    """In user space."""
    try:
        return abs(float(paint.stroke.width))
    except ValueError:
        return 1.0


def stroke_width(paint: Paint) -> float:
    """In points, where it is widest."""
    a, b, c, d, _, _ = paint.matrix
    across, up = a * a + c * c, b * b + d * d
    return line_width(paint) * sqrt(across if across > up else up)


def extent(paint: Paint, bleed: float = 0.1) -> Box:
    """A box that holds everything that the paint can have coloured. Even a stroke of no width bleeds a little."""
    path, matrix, clip = paint.path, paint.matrix, paint.clip
    box = None if paint.kind & AREA else rectangle(path, matrix) or bounds(path, matrix)
    if box is None:
        return clip
    if paint.kind & STROKE:
        reach = stroke_width(paint) / 2 + bleed
        box = box[0] - reach, box[1] - reach, box[2] + reach, box[3] + reach
    return intersection(box, clip)


def solid_parts(paint: Paint) -> list[int]:
    """Those that leave nothing to see of what was there, within their clip. Black does so even as a highlighter."""
    ink, stroke, blend = paint.ink, paint.stroke, paint.ink.blending()
    parts = (
        (FILL, paint.color, ink.fill_alpha),
        (STROKE, stroke.color, 0 if stroke.dashed else ink.stroke_alpha),
        (FLOOD, UNKNOWN_COLOR, ink.fill_alpha),
    )
    return [
        part
        for part, color, alpha in parts
        if paint.kind & part
        and color != PATTERN
        and ink.is_solid(alpha)
        and (blend == NORMAL or (blend == DARKENING and are_alike(color, BLACK)))
    ]


def blots_out(paint: Paint, box: Box, slack: float = 0.0) -> bool:
    """Is it a solid rectangle over all of the box?"""
    is_rectangle = paint.kind & FILL and not paint.ink.clip_path and rectangle(paint.path, paint.matrix)
    return bool(is_rectangle) and contains(extent(paint), box, slack) and FILL in solid_parts(paint)


def count_curves(content: bytes) -> int:
    return content.count(b" c")


def may_be_letters(paint: Paint) -> bool:
    return bool(paint.kind & FILL) and (CURVE in paint.path or paint.path.count(b"l") > _LINES_PER_GLYPH)


def outlined_glyphs(paints: list[Paint], curves: int) -> int:
    """About how many letters could be drawn as filled outlines, by the paints and by `curves` more in figures."""
    shapes = [paint.path for paint in paints if MOVE in paint.path and may_be_letters(paint)]
    return b"".join(shapes).count(b"m") + curves // _CURVES_PER_GLYPH
