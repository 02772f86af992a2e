"""The reasons why text cannot be seen, and what the graphics state alone says about it."""

from ...model.content import WHITE
from ..fonts.font import Font
from .colors import BLACK, FAINT_ALPHA, NO_COLOR, THROUGH_CLIP, UNKNOWN_COLOR, are_alike
from .state import DARKENING, PLAIN_INK, Ink, State

INVISIBLE, TRANSPARENT, LAYER_OFF = "invisible render mode", "transparent", "layer is off"
TINY, CLIPPED, OFF_PAGE = "too small to see", "clipped away", "outside the crop box"
COVERED, UNSEEN_COLOR = "under an opaque box", "same colour as its background"
OCR_HIDING = (INVISIBLE, TRANSPARENT, COVERED, UNSEEN_COLOR)  # the ways in which scanners hide their text

# Text rendering modes (ISO 32000, 9.3.6).
FILLING_MODES, STROKING_MODES, CLIPPING_MODES = (0, 2, 4, 6), (1, 2, 5, 6), (4, 5, 6, 7)
_INVISIBLE_MODE = 3
_PALE, _NEARLY_WHITE = 0x80, 0xF8  # the mean of red, green and blue: white letters stand on a colour, and are plain
_SEE_THROUGH = 0.7  # alpha


def is_faint(color: int, ink: Ink) -> bool:
    is_pale = color > 0 and 3 * _PALE <= sum(color.to_bytes(3)) < 3 * _NEARLY_WHITE
    return is_pale or ink.fill_alpha * ink.group_alpha < _SEE_THROUGH


def letter_color(state: State, font: Font) -> tuple[int, str]:
    """The colour of letters that are shown now, and the reason if they leave no mark."""
    ink, mode = state.ink, state.ink.render_mode & 7
    if ink is PLAIN_INK and state.color >= 0 and not font.paints:
        return state.color, ""
    parts = (FILLING_MODES, state.color, ink.fill_alpha), (STROKING_MODES, ink.outline, ink.stroke_alpha)
    colors = [
        color
        for modes, color, alpha in parts
        if mode in modes and alpha * ink.group_alpha > FAINT_ALPHA and color != NO_COLOR
    ]
    if mode in CLIPPING_MODES:
        return UNKNOWN_COLOR if colors else THROUGH_CLIP, ""
    if not colors:
        return UNKNOWN_COLOR, INVISIBLE if mode == _INVISIBLE_MODE else TRANSPARENT
    is_plain = are_alike(colors[0], colors[-1]) and not font.paints
    if is_plain and ink.blending() == DARKENING and are_alike(colors[0], WHITE):
        return UNKNOWN_COLOR, TRANSPARENT
    is_plain &= not ink.blending() or (ink.blending() == DARKENING and are_alike(colors[0], BLACK))
    return colors[0] if is_plain else UNKNOWN_COLOR, ""
