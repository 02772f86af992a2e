"""The samples of images that pack very well, as covers and masks do. Scans and photographs are not decoded."""

import re
import zlib
from itertools import groupby

from ..syntax import streams
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary, MalformedError, Ref, Stream
from ..syntax.predictors import FIRST_PNG_PREDICTOR, unpredict
from . import inline_images
from .color_spaces import components, conversion
from .colors import OF_THE_FILL, UNKNOWN_COLOR
from .images import entries_of
from .paths import UNIT_SQUARE

_LOSSLESS = {"FlateDecode", "LZWDecode", "RunLengthDecode", "ASCII85Decode", "ASCIIHexDecode"}
_FLAT_PACKING, _JPEG_PACKING, _MASK_PACKING = 40, 20, 20  # times, at least
_HEADER, _JPEG_HEADER = 256, 8192  # bytes beyond that
_LARGEST = 1 << 25  # bytes of samples
_MOST_PREDICTED = 1 << 15  # bytes in unlike rows: predictors are slow to undo
_FLAT_ROWS = 3  # unlike ones that a predictor may make of one colour
_PROBED, _PROBE = 1 << 17, 6  # of an image of more bytes, this part is looked at first
_START_OF_SCAN = b"\xff\xda"
_BLANK_SCAN, _BLANK_PACKING = 100, 200  # a JPEG's blocks, if all alike, pack to so many bytes and by so many times
_MASK_ROWS = 256  # that are traced
_NARROWEST_SPAN = 16  # a mask's opaque stretch of less than this part of its width may be a letter's stroke
_OPAQUE = 249  # of 255
_AS_DIGITS = (b"0" * (256 - _OPAQUE)).ljust(_OPAQUE, b"-").ljust(256, b"1")


def flat_color(pdf: PdfFile, source: Stream | bytes) -> int | None:
    """None unless the image is all of one colour."""
    image = _Samples(pdf, source)
    if image.filters[-1:] == ["DCTDecode"]:
        _, _, scan = image.data(image.filters[:-1], _JPEG_HEADER + image.size // _JPEG_PACKING).partition(
            _START_OF_SCAN
        )
        most = _BLANK_SCAN + len(scan) // _BLANK_PACKING
        may_be_blank = scan and len(zlib.compress(scan[: 4 * most])) < 2 * most  # a photograph's start is enough
        return UNKNOWN_COLOR if may_be_blank and len(zlib.compress(scan)) < most else None
    if not (pixel := image.flat_pixel()):
        return None
    if image.is_stencil:
        return OF_THE_FILL
    space, top = image.entries.get("ColorSpace"), (1 << image.bits) - 1
    family = pdf.as_name(next(iter(pdf.as_list(space)), None))
    decode = image.decode or ([0, top] if family == "Indexed" else [0, 1] * len(pixel))
    parts = [low + at * (high - low) / top for at, low, high in zip(pixel, decode[::2], decode[1::2], strict=False)]
    try:
        return UNKNOWN_COLOR if family == "Lab" else conversion(pdf, space)(parts)
    except (ValueError, LookupError, ArithmeticError):
        return UNKNOWN_COLOR


def opaque_part(pdf: PdfFile, source: Stream | bytes) -> bytes:
    """A path in the unit square, around what the image certainly covers (ISO 32000, 8.9.6)."""
    image = _Samples(pdf, source)
    soft, hard = image.entries.get("SMask"), image.entries.get("Mask")
    if image.is_stencil:
        return image.traced()
    if mask := pdf.as_stream(soft) or pdf.as_stream(hard):
        return _Samples(pdf, mask).traced()
    if keys := pdf.as_numbers(hard):
        ranges = zip(image.flat_pixel(), keys[::2], keys[1::2], strict=False)
        return UNIT_SQUARE * any(not low <= sample <= high for sample, low, high in ranges)
    return b"" if pdf.resolve(soft) or pdf.resolve(image.entries.get("SMaskInData")) else UNIT_SQUARE


class _Samples:
    def __init__(self, pdf: PdfFile, source: Stream | bytes) -> None:
        self._pdf = pdf
        self._source = source
        self.entries = entries = entries_of(pdf, source)
        self.is_stencil = pdf.resolve(entries.get("ImageMask")) is True
        self.bits = min(max(pdf.as_int(entries.get("BitsPerComponent"), 1), 1), 16)
        self.decode = pdf.as_numbers(entries.get("Decode"))
        self.filters = list(map(pdf.as_name, pdf.as_list(entries.get("Filter"))))
        self._count = 1 if self.is_stencil else components(pdf, entries.get("ColorSpace"))
        self._width, self._height = (max(0, pdf.as_int(entries.get(key))) for key in ("Width", "Height"))
        self._row_bytes = (self._width * self._count * self.bits + 7) // 8
        self.size = self._row_bytes * self._height

    def flat_pixel(self) -> list[int]:
        """Empty unless all are the same."""
        for height in (self._height // _PROBE, self._height) if self.size > _PROBED else (self._height,):
            rows = self._rows(_FLAT_PACKING, _FLAT_ROWS, height or 1)
            if not rows or rows.count(rows[0]) < len(rows):
                return []
        digits, bits = _digits(rows[0]), self.bits
        pixel = digits[: self._count * bits]
        is_flat = digits.startswith(pixel * self._width)
        return [int(pixel[at : at + bits], 2) for at in range(0, len(pixel), bits)] if is_flat else []

    def traced(self) -> bytes:
        """Rectangles where a mask is opaque. A soft mask's samples are alpha; a stencil paints where they are 0."""
        is_plain = self.bits in (1, 8) and self._count == 1
        rows = self._rows(_MASK_PACKING, self._height, self._height) if is_plain else []
        if not rows:
            return b""
        rows, width = rows[:: 1 + len(rows) // _MASK_ROWS], self._width
        opaque = b"0" if self.is_stencil != (self.decode == [1, 0]) else b"1"
        spans = re.compile(b"%b(?<!%b.)%b{%d,}" % (opaque, opaque, opaque, (width - 1) // _NARROWEST_SPAN))
        path, bottom = [], len(rows)
        for row, alike in groupby(rows):
            height = len(list(alike))
            bottom -= height
            self._pdf.budget.spend(_NARROWEST_SPAN + (width >> 5))
            digits = _digits(row)[:width] if self.bits == 1 else row.translate(_AS_DIGITS)
            for start, end in map(re.Match.span, spans.finditer(digits)):
                box = start / width, bottom / len(rows), (end - start) / width, height / len(rows)
                path.append(b"%g %g %g %g re" % box)
        return b" ".join(path)

    def data(self, filters: list[str], longest: int, wanted: int = 0) -> bytes:
        """Through those filters, with no predictor undone. Empty if it takes more bytes in the file."""
        pdf, source, size = self._pdf, self._source, self.size + self._height
        length = pdf.as_int(self.entries.get("Length")) if isinstance(source, Stream) else len(source)
        is_packed = any(not name.startswith("ASCII") for name in self.filters)
        fits = self.size and size < min(_LARGEST, pdf.budget.limits.max_stream_bytes // 2)
        if (is_packed and length > longest) or not fits or not _LOSSLESS.issuperset(filters):
            return b""
        plain: Dictionary = {**self.entries, "Filter": filters, "DecodeParms": None}
        enough = wanted or size + _JPEG_HEADER
        if isinstance(source, Stream):
            return pdf.decode(Stream(plain, source.start, source.ref), enough)
        return streams.decode(pdf, Stream(plain, 0, Ref(0)), enough, inline_images.data_of(source))

    def _rows(self, packing: int, most_unlike: int, height: int) -> list[bytes]:
        """The first so many, or none."""
        pdf, width = self._pdf, self._row_bytes
        data = self.data(self.filters, _HEADER + self.size // packing, (width + 1) * height)
        parameters = pdf.as_dict([None, *pdf.as_list(self.entries.get("DecodeParms"))][-1])
        predictor = pdf.as_int(parameters.get("Predictor"), 1)
        step = width + (predictor >= FIRST_PNG_PREDICTOR)
        if not data or len(data) < step * height:
            return []
        pdf.budget.spend(height + (width >> 2))
        rows = [data[at : at + step] for at in range(0, step * height, step)]
        if predictor <= 1:
            return rows
        if (unlike := len(set(rows))) > most_unlike or unlike * width > _MOST_PREDICTED:
            return []
        # A row follows from its own bytes and the row above, and a simple image has few such pairs.
        known: dict[tuple[bytes, bytes], bytes] = {}
        above, shape = bytes(width), streams.predictor_shape(pdf, parameters)
        for at, row in enumerate(rows):
            if (above, row) not in known:
                if len(known) * width > _MOST_PREDICTED:
                    return []
                try:
                    known[above, row] = unpredict(above.rjust(step, b"\0") + row, predictor, *shape, pdf.budget)[width:]
                except MalformedError:
                    return []
            rows[at] = above = known[above, row]
        return rows if set(map(len, rows)) == {width} else []


def _digits(row: bytes) -> bytes:
    return f"{int.from_bytes(row):0{8 * len(row)}b}".encode()
