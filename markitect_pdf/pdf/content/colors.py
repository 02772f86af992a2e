"""Colours as 0xRRGGBB, exact enough to tell whether a reader can tell two of them apart."""

from collections.abc import Callable, Sequence

from ..fonts.font import Memo
from ..syntax.file import PdfFile

UNKNOWN_COLOR, PATTERN = -1, -2
NO_COLOR = -3  # of the colorant None, which never marks the page (ISO 32000, 8.6.6.4)
THROUGH_CLIP = -4  # of letters that only clip: they show whatever is painted next
OF_THE_FILL = -5  # of a stencil image
BLACK = 0
# Levels of 255 in each channel. Letters that differ by no more from their background pass unnoticed on a screen.
_ALIKE = 6
FAINT_ALPHA = _ALIKE / 255  # even black on white is then alike
_NAME_START = ord("/")
MOST_COLORS = 4096  # remembered for one space
_COMPONENTS = {"DeviceGray": 1, "CalGray": 1, "DeviceRGB": 3, "CalRGB": 3, "DeviceCMYK": 4}

ColorSpace = Memo[bytes, int]  # from the operands of `sc`; no operands give the initial colour
Conversion = Callable[[Sequence[float]], int]


def plain_components(pdf: PdfFile, space: object) -> int:
    """How many a space has that reads as grey, RGB or CMYK. 0 for any other."""
    family, detail, *_ = [*pdf.as_list(space), None, None]
    if pdf.as_name(family) != "ICCBased":
        return _COMPONENTS.get(pdf.as_name(family), 0)
    profile = pdf.as_dict(detail)
    return pdf.as_int(profile.get("N")) if max(pdf.as_numbers(profile.get("Range")), default=1) <= 1 else 0


def device_color(parts: Sequence[float]) -> int:
    """Grey, RGB or CMYK, by the number of components."""
    parts = [1.0 if part > 1.0 else part if part > 0.0 else 0.0 for part in parts or [0.0]]
    if len(parts) == 4:
        parts = [(1 - part) * (1 - parts[3]) for part in parts[:3]]
    if len(parts) not in (1, 3):
        return UNKNOWN_COLOR
    red, green, blue = (parts * 3)[:3]
    return round(255 * red) << 16 | round(255 * green) << 8 | round(255 * blue)


def color_space(convert: Conversion) -> ColorSpace:
    def color(operands: bytes) -> int:
        if _NAME_START in operands:
            return PATTERN
        try:
            return convert([float(word) for word in operands.split()])
        except (ValueError, LookupError, ArithmeticError):  # bad operands, or a broken space
            return UNKNOWN_COLOR

    return Memo(color, MOST_COLORS)


def are_alike(one: int, other: int) -> bool:
    if one < 0 or other < 0:
        return False
    return one == other or (
        -_ALIKE <= (one >> 16) - (other >> 16) <= _ALIKE
        and -_ALIKE <= (one >> 8 & 255) - (other >> 8 & 255) <= _ALIKE
        and -_ALIKE <= (one & 255) - (other & 255) <= _ALIKE
    )
