"""The colour spaces whose components are not simply grey, RGB or CMYK (ISO 32000, 8.6.5.4 and 8.6.6)."""

from collections.abc import Sequence

from ..syntax.file import PdfFile
from .colors import NO_COLOR, UNKNOWN_COLOR, Conversion, device_color, plain_components
from .functions import function

_DEEPEST = 3  # Indexed, over Separation, over a plain space
_XYZ_TO_RGB = ((3.080, -1.537, -0.543), (-0.921, 1.876, 0.045), (0.053, -0.204, 1.151))  # white is (1, 1, 1) in both


def conversion(pdf: PdfFile, source: object, depth: int = _DEEPEST) -> Conversion:
    items = [*pdf.as_list(source), None, None, None, None]
    family, details = pdf.as_name(items[0]) if depth else "", items[1:]
    if plain_components(pdf, source):
        return device_color
    if family == "Lab":
        return _lab
    if family == "ICCBased":
        return conversion(pdf, pdf.as_dict(details[0]).get("Alternate"), depth - 1)
    if family == "Indexed" and (count := plain_components(pdf, details[0]) or _colorants(pdf, details[0])):
        stream = pdf.as_stream(details[2])
        table = pdf.decode(stream) if stream else pdf.as_bytes(details[2])
        return _indexed(conversion(pdf, details[0], depth - 1), table, count)
    if count := _colorants(pdf, source):
        if all(pdf.as_name(name) == "None" for name in pdf.as_list(details[0])):
            return lambda _: NO_COLOR
        alternate, transform = conversion(pdf, details[1], depth - 1), function(pdf, details[2])
        return lambda tints: alternate(transform(tints or [1.0] * count))
    return lambda _: UNKNOWN_COLOR


def components(pdf: PdfFile, source: object) -> int:
    """0 if the space is not known."""
    family = pdf.as_name(next(iter(pdf.as_list(source)), None))
    return {"Indexed": 1, "Lab": 3}.get(family) or plain_components(pdf, source) or _colorants(pdf, source)


def _colorants(pdf: PdfFile, source: object) -> int:
    family, names, *_ = [*pdf.as_list(source), None, None]
    return len(pdf.as_list(names)) if pdf.as_name(family) in ("Separation", "DeviceN") else 0


def _indexed(base: Conversion, table: bytes, count: int) -> Conversion:
    def convert(parts: Sequence[float]) -> int:
        start = count * max(0, int(parts[0])) if parts else 0
        return base([table[at] / 255 for at in range(start, start + count)])

    return convert


def _lab(parts: Sequence[float]) -> int:
    lightness, a, b = parts or (0.0, 0.0, 0.0)
    middle = (lightness + 16) / 116
    x, y, z = (
        root * root * root if root >= 6 / 29 else 108 / 841 * (root - 4 / 29)
        for root in (middle + a / 500, middle, middle - b / 200)
    )
    linear = [p * x + q * y + r * z for p, q, r in _XYZ_TO_RGB]
    return device_color([12.92 * part if part <= 0.0031 else 1.055 * part ** (1 / 2.4) - 0.055 for part in linear])
