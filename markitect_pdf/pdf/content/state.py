"""The graphics state, as far as it decides where text stands and whether it can be seen."""

from typing import Any, NamedTuple

from ...model.blocks import maker
from ...model.geometry import Box, Matrix
from ..fonts.font import Font
from ..syntax.objects import Stream
from .colors import BLACK, FAINT_ALPHA, ColorSpace

# Blend modes. Multiply and Darken never bring out what could not be seen; the others may.
NORMAL, DARKENING, OTHER_BLEND = 0, 1, 2


class Stencil(NamedTuple):
    """A tiling pattern or a soft mask that may have text in it, which shows where something is painted."""

    stream: Stream
    matrix: Matrix  # from the space that its own Matrix leads to


class ClipPath:
    """A clip that is no upright rectangle. Compared by identity, since a chain of them may be long."""

    __slots__ = ("even_odd", "matrix", "outer", "path")

    def __init__(self, path: bytes, matrix: Matrix, even_odd: bool, outer: "ClipPath | None") -> None:
        self.path = path
        self.matrix = matrix
        self.even_odd = even_odd
        self.outer = outer  # what was clipped to before


class Ink(NamedTuple):
    """The parts of the state that seldom change."""

    render_mode: int = 0
    fill_alpha: float = 1
    stroke_alpha: float = 1
    blend: int = NORMAL
    masked: bool = False  # by a soft mask
    group_alpha: float = 1  # of the transparency groups around it
    group_blend: int = NORMAL
    odd_clip: bool = False  # less shows than the clip says, as through letters
    outline: int = BLACK  # the stroke's colour, while the render mode strokes letters
    tile: Stencil | None = None  # counts while the colour is PATTERN
    mask: Stencil | None = None
    clip_path: ClipPath | None = None  # within the state's box

    def is_opaque(self, alpha: float) -> bool:
        """Is it solid throughout the clip's box?"""
        return self.is_solid(alpha) and not self.clip_path

    def is_solid(self, alpha: float) -> bool:
        """Does a paint with this alpha, the fill's or the stroke's, put down its whole colour? Blending aside."""
        return alpha * self.group_alpha >= 1 - FAINT_ALPHA and not (self.masked or self.odd_clip)

    def blending(self) -> int:
        return max(self.blend, self.group_blend)


class Stroke(NamedTuple):
    width: bytes = b"1"  # unparsed: it is seldom needed
    color: int = BLACK
    color_space: ColorSpace | None = None
    dashed: bool = False


new_stroke = maker(Stroke)
PLAIN_INK, _PLAIN_STROKE = Ink(), Stroke()


Values = tuple[Any, ...]  # of a state: far quicker than a copy to make and to compare


class State:
    __slots__ = (
        "char_space", "clip", "color", "color_space", "ctm", "font", "ink",
        "leading", "rise", "scale", "size", "stroke", "word_space",
    )  # fmt: skip

    def __init__(self, ctm: Matrix, clip: Box, ink: Ink) -> None:
        self.ctm = ctm  # to page space
        self.clip = clip
        self.ink = ink
        self.font: Font | None = None
        self.size, self.scale = 10.0, 1.0
        self.char_space = self.word_space = self.leading = self.rise = 0.0
        self.color = BLACK  # of fills: 0xRRGGBB, or one of the negative values in `colors`
        self.color_space: ColorSpace | None = None  # None for grey, RGB and CMYK
        self.stroke = _PLAIN_STROKE

    def values(self) -> Values:
        return (
            self.char_space, self.clip, self.color, self.color_space, self.ctm, self.font, self.ink,
            self.leading, self.rise, self.scale, self.size, self.stroke, self.word_space,
        )  # fmt: skip

    def load(self, values: Values) -> None:
        (
            self.char_space, self.clip, self.color, self.color_space, self.ctm, self.font, self.ink,
            self.leading, self.rise, self.scale, self.size, self.stroke, self.word_space,
        ) = values  # fmt: skip

    def copy(self) -> "State":
        new = object.__new__(State)
        new.load(self.values())
        return new
