"""What an image's dictionary tells about it (ISO 32000, 8.9)."""

from math import hypot
from typing import NamedTuple

from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary, Stream
from . import inline_images
from .colors import plain_components
from .paths import Paint

_COARSE = 0.25  # samples to a point, 18 to an inch: too few to show print
FULL_NAMES = {
    "BPC": "BitsPerComponent", "CS": "ColorSpace", "D": "Decode", "DP": "DecodeParms", "F": "Filter", "H": "Height",
    "IM": "ImageMask", "W": "Width", "G": "DeviceGray", "RGB": "DeviceRGB", "CMYK": "DeviceCMYK", "I": "Indexed",
    "Fl": "FlateDecode", "DCT": "DCTDecode", "CCF": "CCITTFaxDecode", "LZW": "LZWDecode", "RL": "RunLengthDecode",
    "A85": "ASCII85Decode", "AHx": "ASCIIHexDecode",
}  # fmt: skip


class Image(NamedTuple):
    opaque: bool
    grey: bool  # or black and white, as most scans are
    density: float  # samples to a point, along the side that has fewer; 0 if not known

    @property
    def coarse(self) -> bool:
        """A flat patch or a gradient, which cannot be a picture of text."""
        return 0 < self.density < _COARSE


def entries_of(pdf: PdfFile, source: Stream | bytes) -> Dictionary:
    """With an inline image's short names (ISO 32000, 8.9.7) written out."""
    if isinstance(source, Stream):
        return source.entries

    def full(value: object) -> object:
        return FULL_NAMES.get(value, value) if type(value) is str else value

    entries = {FULL_NAMES.get(key, key): full(value) for key, value in inline_images.entries(source, pdf).items()}
    for key in ("ColorSpace", "Filter"):
        if type(names := entries.get(key)) is list:
            entries[key] = list(map(full, names))
    return entries


def describe(pdf: PdfFile, source: Stream | bytes, paint: Paint) -> Image:
    entries = entries_of(pdf, source)
    is_mask = pdf.resolve(entries.get("ImageMask")) is True
    has_mask = any(pdf.resolve(entries.get(key)) for key in ("SMask", "Mask", "SMaskInData"))
    one_bit = is_mask or pdf.as_int(entries.get("BitsPerComponent")) == 1
    width, height = pdf.as_number(entries.get("Width")), pdf.as_number(entries.get("Height"))
    a, b, c, d, _, _ = paint.matrix
    return Image(
        opaque=paint.ink.is_solid(paint.ink.fill_alpha) and not (paint.ink.blending() or is_mask or has_mask),
        grey=one_bit or plain_components(pdf, entries.get("ColorSpace")) == 1,
        density=min(width / (hypot(a, b) or 1), height / (hypot(c, d) or 1)),
    )
