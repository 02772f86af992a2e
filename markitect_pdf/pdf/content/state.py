"""The graphics state, as far as it decides where text stands and whether it can be seen."""

from typing import NamedTuple

from ...model.geometry import Box, Matrix
from ..fonts.font import Font

UNKNOWN_COLOR, PATTERN = -1, -2


class Ink(NamedTuple):
    """The parts of the state that seldom change."""

    render_mode: int = 0
    fill_alpha: float = 1
    stroke_alpha: float = 1
    blended: bool = False  # by a blend mode other than Normal
    masked: bool = False  # by a soft mask
    group_alpha: float = 1  # of the transparency groups around it; just under 1 if they blend
    odd_clip: bool = False  # the clip is not the rectangle that stands for it

    def is_opaque(self) -> bool:
        return self.fill_alpha >= 1 and self.group_alpha >= 1 and not (self.blended or self.masked or self.odd_clip)


class State:
    __slots__ = (
        "char_space", "clip", "color", "color_space", "ctm", "font", "ink",
        "leading", "line_width", "rise", "scale", "size", "word_space",
    )  # fmt: skip

    def __init__(
        self,
        ctm: Matrix,
        clip: Box,
        ink: Ink,
        font: Font | None = None,
        size: float = 10.0,
        char_space: float = 0.0,
        word_space: float = 0.0,
        scale: float = 1.0,
        leading: float = 0.0,
        rise: float = 0.0,
        color: int = 0,
        color_space: int = 1,
        line_width: bytes = b"1",
    ) -> None:
        self.ctm = ctm  # to page space
        self.clip = clip
        self.ink = ink
        self.font = font
        self.size = size
        self.char_space = char_space
        self.word_space = word_space
        self.scale = scale
        self.leading = leading
        self.rise = rise
        self.color = color  # of fills: 0xRRGGBB, UNKNOWN_COLOR or PATTERN
        self.color_space = color_space  # the number of components of a plain one, UNKNOWN_COLOR or PATTERN
        self.line_width = line_width  # unparsed: it is seldom needed

    def copy(self) -> "State":
        return State(
            self.ctm, self.clip, self.ink, self.font, self.size, self.char_space, self.word_space,
            self.scale, self.leading, self.rise, self.color, self.color_space, self.line_width,
        )  # fmt: skip


def color_of(operands: bytes) -> int:
    """Grey, RGB or CMYK, by the number of operands."""
    try:
        parts = [min(1.0, max(0.0, float(word))) for word in operands.split()]
    except ValueError:
        return UNKNOWN_COLOR
    if len(parts) == 4:
        parts = [(1 - part) * (1 - parts[3]) for part in parts[:3]]
    if len(parts) not in (1, 3):
        return UNKNOWN_COLOR
    red, green, blue = (round(255 * part) for part in (parts * 3)[:3])
    return red << 16 | green << 8 | blue
