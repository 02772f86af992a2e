"""Find where an inline image ends. Its data is binary and may itself contain `EI`."""

from ...model.patterns import lazy
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary

_DATA = lazy(rb"(?<![A-Za-z/])ID(?:\r\n|\s)?")
_END = lazy(rb"[\0\s]{0,8}EI(?![A-Za-z])")
# `EI`, followed by the end or by what looks like an operator and its operands.
_LIKELY_END = lazy(
    rb"EI(?=\s*+\Z|\s(?=[ -~\s]{12}|[ -~\s\0]{0,12}\Z)\s{0,64}+(?:[-+.\d/(<\[%]|(?:[Qq]|B[TIX]|E[TX]|EMC)(?![A-Za-z])))"
)
_COMPONENTS = {"G": 1, "DeviceGray": 1, "I": 1, "Indexed": 1, "RGB": 3, "DeviceRGB": 3, "CMYK": 4, "DeviceCMYK": 4}
_LONGEST_HEADER = 4096


def data_of(image: bytes) -> bytes:
    """`image` is all from after `BI` to the end of `EI`."""
    marker = _DATA.search(image, 0, _LONGEST_HEADER)
    return image[marker.end() : -len(b"EI")] if marker else b""


def entries(image: bytes, pdf: PdfFile) -> Dictionary:
    marker = _DATA.search(image, 0, _LONGEST_HEADER)
    values = pdf.parser.parse(image[: marker.start()] if marker else image)
    return {key: value for key, value in zip(values[::2], values[1::2], strict=False) if type(key) is str}


def end(data: bytes, start: int, pdf: PdfFile) -> int:
    """The offset after the image whose header begins at `start`, or -1 if it never ends."""
    marker = _DATA.search(data, start, start + _LONGEST_HEADER)
    if not marker:
        pdf.budget.spend(_LONGEST_HEADER >> 5)
        return start
    given = entries(data[start : marker.start()], pdf)

    def entry(short: str, long: str) -> object:
        return given.get(short, given.get(long))

    at = marker.end()
    filters = pdf.as_list(entry("F", "Filter"))
    length = pdf.as_int(entry("L", "Length"))
    if not filters:
        space = pdf.as_name(next(iter(pdf.as_list(entry("CS", "ColorSpace"))), "G"))
        bits = pdf.as_int(entry("W", "Width")) * pdf.as_int(entry("BPC", "BitsPerComponent"), 1)
        for components in [_COMPONENTS[space]] if space in _COMPONENTS else [1, 3, 4]:
            length = (bits * components + 7) // 8 * pdf.as_int(entry("H", "Height"))
            if 0 < length < len(data) and _END.match(data, at + length):
                break
    elif filters[0] in ("A85", "ASCII85Decode"):
        tilde = data.find(b"~", at) + 1 or len(data)
        pdf.budget.spend((tilde - at) >> 10)
        length = tilde - at + data.startswith(b">", tilde)
    closing = _END.match(data, at + length) if 0 < length < len(data) else None
    while not closing and (at := data.find(b"EI", at) + 1):
        pdf.budget.spend(1)
        closing = _LIKELY_END.match(data, at - 1)
    return closing.end() if closing else -1
