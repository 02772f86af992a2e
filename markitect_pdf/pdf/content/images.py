"""What an image's dictionary tells about it (ISO 32000, 8.9). A read never decodes its samples."""

from typing import NamedTuple

from ...model.geometry import area
from ..syntax.file import PdfFile
from ..syntax.objects import Stream
from . import inline_images
from .colors import plain_components
from .paths import Paint

_COARSE = 0.25  # samples to a point, 18 to an inch: too few to show print


class Image(NamedTuple):
    opaque: bool
    grey: bool  # or black and white, as most scans are
    coarse: bool  # a flat patch or a gradient, which cannot be a picture of text


def describe(pdf: PdfFile, source: Stream | bytes, paint: Paint) -> Image:
    entries = source.entries if isinstance(source, Stream) else inline_images.entries(source, pdf)

    def entry(short: str, long: str) -> object:
        return pdf.resolve(entries.get(long, entries.get(short)))

    is_mask = entry("IM", "ImageMask") is True
    has_mask = any(pdf.resolve(entries.get(key)) for key in ("SMask", "Mask", "SMaskInData"))
    space = entry("CS", "ColorSpace")
    one_bit = is_mask or pdf.as_int(entry("BPC", "BitsPerComponent")) == 1
    width, height = pdf.as_number(entry("W", "Width")), pdf.as_number(entry("H", "Height"))
    return Image(
        opaque=paint.ink.is_opaque(paint.ink.fill_alpha) and not (paint.ink.blending() or is_mask or has_mask),
        grey=one_bit or space == "G" or plain_components(pdf, space) == 1,
        coarse=0 < width * height < _COARSE * _COARSE * area(paint.clip),
    )
