"""Images that stay in their own compression: JPEG, JPEG 2000, and CCITT in a TIFF's wrapping."""

import re
import struct

from ...model.backend import ImageFile
from ..content.colors import plain_components
from .samples import palette
from .source import ImageSource, NeedsRenderingError

_FRAMES = frozenset(b"\xc0\xc1\xc2")  # the Huffman-coded kinds, which every program reads
_EXIF, _PHOTOSHOP, _SCAN = 0xE1, 0xED, 0xDA
# A thumbnail, which may be of the picture before it was edited, or an orientation, which PDF viewers do not apply.
_UNSHOWN = re.compile(rb"\xff\xd8\xff|\x01\x12\0\x03\0\0\0\x01\0[\x02-\x08]|\x12\x01\x03\0\x01\0\0\0[\x02-\x08]")
_SEGMENT = re.compile(rb"\xff+([^\xff])(..)", re.DOTALL)
_JPEG_2000 = {b"\0\0\0\x0cjP  ": ".jp2", b"\xff\x4f\xff\x51": ".j2k"}
_BLACK, _WHITE = bytes(3), b"\xff" * 3
_RUN_LENGTH, _GROUP_3, _GROUP_4 = 2, 3, 4  # TIFF's compressions
_TIFF_HEADER, _LONG = 8, 4
_OTHER_COLORS = "the image is shown in other colours than its own"


def in_own_format(image: ImageSource, fill: int) -> ImageFile:
    if image.codec == "DCTDecode":
        return ImageFile(".jpg", _jpeg(image))
    if image.codec == "JPXDecode":
        return _jpeg_2000(image)
    if image.codec == "CCITTFaxDecode":
        return ImageFile(".tif", _tiff(image, fill))
    raise NeedsRenderingError(f"the image needs the filter {image.codec}")


def _jpeg(image: ImageSource) -> bytes:
    pdf, data = image.pdf, image.data()
    kept, at, count = [data[:2]], 2, 0
    while data.startswith(b"\xff\xd8") and (found := _SEGMENT.match(data, at)) and found[1][0] != _SCAN:
        pdf.budget.spend(1)
        marker, body, end = found[1][0], found.end(), found.start(2) + max(2, int.from_bytes(found[2]))
        if marker in _FRAMES and body + 6 <= len(data):
            height, width, count = struct.unpack_from(">xHHB", data, body)
            count *= (width, height) == (image.width, image.height)  # viewers show no more than the dictionary says
        if marker not in (_EXIF, _PHOTOSHOP) or not _UNSHOWN.search(data, body, end):
            kept.append(data[at:end])
        at = end
    if not count or not data.startswith(b"\xff", at):
        raise NeedsRenderingError("the JPEG image is damaged or unusual")
    # Programs take the inks of a CMYK JPEG to be inverted, as Adobe's write them.
    usual = [[1, 0] * 4] if count == 4 else [[], [0, 1] * count]
    is_untransformed = count == 3 and pdf.as_int(image.parameters.get("ColorTransform"), 1) == 0
    if plain_components(pdf, image.space) != count or image.decode not in usual or is_untransformed:
        raise NeedsRenderingError(_OTHER_COLORS)
    return b"".join([*kept, data[at:]])


def _jpeg_2000(image: ImageSource) -> ImageFile:
    data, count = image.data(), plain_components(image.pdf, image.space)
    if image.is_stencil or (image.space and (count not in (1, 3) or image.decode not in ([], [0, 1] * count))):
        raise NeedsRenderingError(_OTHER_COLORS)
    for signature, extension in _JPEG_2000.items():
        if data.startswith(signature):
            return ImageFile(extension, data)
    raise NeedsRenderingError("the JPEG 2000 image is damaged")


def _compression(image: ImageSource, data: bytes) -> dict[int, int]:
    """The TIFF tags for the filter's parameters (ISO 32000, 7.4.6). Not every kind has its like."""
    pdf = image.pdf
    k, is_aligned = pdf.as_int(image.parameters.get("K")), pdf.resolve(image.parameters.get("EncodedByteAlign")) is True
    has_line_ends = int.from_bytes(data[:2]) < 0x20  # their code starts with 11 zeros
    if k < 0 and not is_aligned:
        return {259: _GROUP_4}
    if k >= 0 and has_line_ends:
        return {259: _GROUP_3, 292: (k > 0) | 4 * is_aligned}
    if k == 0 and is_aligned:
        return {259: _RUN_LENGTH}
    raise NeedsRenderingError("the fax image is of a kind that TIFF lacks")


def _tiff(image: ImageSource, fill: int) -> bytes:
    pdf, colors, data = image.pdf, palette(image, fill), image.data()
    if colors not in (_BLACK + _WHITE, _WHITE + _BLACK):
        raise NeedsRenderingError(_OTHER_COLORS)
    columns = pdf.as_int(image.parameters.get("Columns"), 1728)
    if not data or not 0 <= columns - image.width < 8:
        raise NeedsRenderingError("the fax image is damaged or unusual")
    is_negative = colors.startswith(_BLACK) == (pdf.resolve(image.parameters.get("BlackIs1")) is True)
    size = {256: columns, 257: image.height, 258: 1, 262: int(is_negative)}
    strip = {273: _TIFF_HEADER, 277: 1, 278: image.height, 279: len(data)}
    tags = sorted((size | strip | _compression(image, data)).items())
    data += bytes(len(data) & 1)
    directory = [struct.pack("<H", len(tags)), *(struct.pack("<HHII", tag, _LONG, 1, value) for tag, value in tags)]
    return b"".join([b"II*\0", struct.pack("<I", _TIFF_HEADER + len(data)), data, *directory, bytes(4)])
