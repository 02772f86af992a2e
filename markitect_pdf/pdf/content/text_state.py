"""The operators that set the text state, and the frame that it gives to what is shown next."""

import math

from ...model.content import Style
from ...model.geometry import IDENTITY, Matrix, area, multiply, rotation, transform
from ..fonts.font import Font
from .resources import Resources
from .state import State

_SKEW = 0.05  # the slope of a skewed scan's text, which still counts as horizontal
_MOST_LINEARS = 64
_SNAP = 3  # degrees from a right angle that count as that angle
_NOWHERE = (0.0, 0.0, -1e9, -1e9)


class TextFrame:
    """From text space to the frame of the writing direction. A pen has one, and rewrites it in place."""

    __slots__ = (
        "bottom", "height", "left", "right", "scale", "slanted", "top",
        "x", "x_per_advance", "x_per_x", "x_per_y", "y", "y_per_advance", "y_per_x", "y_per_y",
    )  # fmt: skip

    # The origin of text space, and how far a unit of its x, of its y and of the pen's advance moves in the frame.
    x: float
    y: float
    x_per_x: float
    y_per_y: float
    x_per_advance: float
    slanted: bool  # the next three are not all 0
    x_per_y: float
    y_per_x: float
    y_per_advance: float
    scale: float  # of advances: the horizontal scaling, which leaves vertical writing alone (ISO 32000-2, 9.3.4)
    height: float  # of a unit of font size
    # The clip.
    left: float
    top: float
    right: float
    bottom: float


class TextState:
    """`_frame` and `_style` are worked out when text is shown, and dropped by whatever changes them."""

    __slots__ = (
        "_advance", "_angle", "_frame", "_line_x", "_line_y", "_linears", "_matrix", "_own_frame", "_style", "_turn",
        "resources", "state",
    )  # fmt: skip

    def __init__(self, resources: Resources, state: State) -> None:
        self.resources = resources
        self.state = state
        self._style: dict[Font, Style] | None = None  # of each font in the present colour and ink
        self._frame: TextFrame | None = None
        self._own_frame = TextFrame()
        self._matrix = IDENTITY
        self._line_x = self._line_y = self._advance = 0.0  # in text space
        self._linears: dict[bytes, tuple[float, float, float, float]] = {}
        self._angle = 0
        self._turn: tuple[object, float, float] | None = None  # the line, and how far the pen had come in it

    def begin_text(self, _: bytes) -> None:
        self._line_x = self._line_y = self._advance = 0.0
        if self._matrix is not IDENTITY:
            self._matrix, self._frame = IDENTITY, None

    def matrix(self, operands: bytes) -> Matrix:
        """Its first four numbers take few values on a page, and each is parsed once."""
        linear, e, f = operands.rsplit(None, 2)
        linears = self._linears
        if linear not in linears:
            if len(linears) > _MOST_LINEARS:
                linears.clear()
            a, b, c, d = map(float, linear.split())
            linears[linear] = a, b, c, d
        a, b, c, d = linears[linear]
        return a, b, c, d, float(e), float(f)

    def set_matrix(self, operands: bytes) -> None:
        self._matrix, self._frame = self.matrix(operands), None
        self._line_x = self._line_y = self._advance = 0.0

    def move(self, operands: bytes) -> None:
        x, y = operands.split()
        self._line_x, self._line_y = self._line_x + float(x), self._line_y + float(y)
        self._advance = 0.0

    def move_and_lead(self, operands: bytes) -> None:
        self.move(operands)
        self.state.leading = -float(operands.split()[1])

    def next_line(self, _: bytes) -> None:
        self._line_y -= self.state.leading
        self._advance = 0.0

    def set_leading(self, operands: bytes) -> None:
        self.state.leading = float(operands)

    def set_char_space(self, operands: bytes) -> None:
        self.state.char_space = float(operands)

    def set_word_space(self, operands: bytes) -> None:
        self.state.word_space = float(operands)

    def set_scale(self, operands: bytes) -> None:
        self.state.scale, self._frame = float(operands) / 100, None

    def set_rise(self, operands: bytes) -> None:
        self.state.rise, self._frame = float(operands), None

    def set_render_mode(self, operands: bytes) -> None:
        ink, mode = self.state.ink, int(operands)
        if mode != ink.render_mode:  # from 4 on, the letters become the clip
            self.state.ink, self._style = ink._replace(render_mode=mode, odd_clip=ink.odd_clip or mode >= 4), None

    def set_font(self, operands: bytes) -> None:
        state, (font, size) = self.state, self.resources.fonts[operands]
        if font.vertical or state.font is None or state.font.vertical or size * state.size < 0.0:
            self.use_font(font, size)
        else:
            state.font, state.size = font, size

    def use_font(self, font: Font, size: float) -> None:
        """It may change the direction of writing."""
        state = self.state
        if font is not state.font:
            self._turn_pen(font)
        state.font, state.size, self._frame = font, size, None

    def _turn_pen(self, font: Font) -> None:
        """`_advance` runs along one axis. When a line changes axis, what it has covered so far is set by."""
        self._frame, was_vertical = None, self.state.font is not None and self.state.font.vertical
        if font.vertical != was_vertical and self._advance:
            x, y = self._covered()
            x, y = (x, y - self._advance) if was_vertical else (x + self._advance, y)
            self._turn, self._advance = ((self._matrix, self._line_x, self._line_y), x, y), 0.0

    def _covered(self) -> tuple[float, float]:
        if self._turn and self._turn[0] != (self._matrix, self._line_x, self._line_y):
            self._turn = None
        return self._turn[1:] if self._turn else (0.0, 0.0)

    def _orient(self) -> TextFrame:
        state = self.state
        a, b, c, d, e, f = state.ctm
        if self._matrix is not IDENTITY:
            wide, rising, leaning, tall, x, y = self._matrix
            if b or c or rising or leaning:
                a, b, c, d, e, f = multiply(self._matrix, state.ctm)
            else:  # as nearly always
                a, d, e, f = wide * a, tall * d, x * a + e, y * d + f
        if state.rise or self._turn:
            x, y = self._covered()
            e, f = e + a * x + c * (y + state.rise), f + b * x + d * (y + state.rise)
        vertical = state.font is not None and state.font.vertical
        scale = 1.0 if vertical else state.scale
        along, drift = (-c, -d) if vertical else (a, b)
        angle, clip, forward = 0, state.clip, scale * state.size
        if along * forward <= 0.0 or (drift and abs(drift) > _SKEW * abs(along)):
            angle = _direction(along * forward, drift * forward)
            back = rotation(-angle)
            a, b, c, d, e, f = multiply((a, b, c, d, e, f), back)
            along, drift = (-c, -d) if vertical else (a, b)
            # No box stands for a slanted clip, so slanted text is always checked on the page itself.
            clip = transform(clip, back) if area(clip) and not angle % 90 else _NOWHERE
        if angle != self._angle:
            self._angle, self._style = angle, None
        frame = self._own_frame
        frame.x, frame.x_per_x, frame.x_per_advance = e, a, along
        frame.y, frame.y_per_y, frame.scale = f, d, scale
        frame.slanted = b != 0.0 or c != 0.0 or drift != 0.0
        if frame.slanted:
            frame.x_per_y, frame.y_per_x, frame.y_per_advance = c, b, drift
        height = b if vertical else d
        frame.height = height if height * state.size > 0.0 else -height
        frame.left, frame.top, frame.right, frame.bottom = clip
        self._frame = None if self._turn else frame  # a turn holds only until the next line
        return frame


def _direction(x: float, y: float) -> int:
    """Clockwise, in whole degrees."""
    turned = math.degrees(math.atan2(y, x))
    angle = round(turned) % 360 if abs(turned) <= 180 else 0  # NaN fails the test
    return (angle + _SNAP) // 90 % 4 * 90 if (angle + _SNAP) % 90 <= 2 * _SNAP else angle
