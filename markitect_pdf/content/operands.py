"""The operand of a text operator, cut into its strings and the kerning around them."""

import re
from binascii import unhexlify
from typing import Any

from ..fonts.font import exact
from ..syntax.file import PdfFile
from ..syntax.parser import number

# Kerning, string, kerning ... kerning. A kerning is a number, or the bytes that spell it, which are cheap to look up.
Parts = list[Any]

_NOT_PARENTHESES = bytes(set(range(256)) - set(b"()"))
_OPEN_BOTH = bytes.maketrans(b")", b"(")
_CUT = b"\xff\xfe\xfd"
_ODD_ESCAPE = re.compile(rb"\\[^0-3nrtbf]")  # one that Python reads otherwise than PDF does


def kerning(between: bytes | float) -> float:
    """In thousandths of an em. Raises `ValueError` if the bytes hold anything but numbers and brackets."""
    if not isinstance(between, bytes):
        return exact(between)
    if len(between) > 64 or between.strip(b"[]+-.0123456789 \t\r\n"):
        raise ValueError
    try:
        return round(16 * float(between.strip(b"[] \t\r\n") or 0)) / 16
    except ValueError:
        return sum([exact(number(word)) for word in between.translate(None, b"[]").split()])


def split(operands: bytes) -> Parts:
    """The quick way. Raises `ValueError` for nested parentheses and odd escapes, here or in `kerning`."""
    if 40 not in operands:
        parts = operands.replace(b">", b"<").split(b"<")
        parts[1::2] = map(unhexlify, parts[1::2])
        return parts if len(parts) & 1 else [*parts, b"?"]
    escaped = 92 in operands
    if escaped:
        operands = operands.replace(b"\\\\", b"\\134").replace(b"\\(", b"\\050").replace(b"\\)", b"\\051")
    parentheses = operands.translate(None, _NOT_PARENTHESES)
    if parentheses != b"()" * (len(parentheses) >> 1):
        raise ValueError
    if not escaped:
        return operands.replace(b")(", b"").translate(_OPEN_BOTH).split(b"(")
    if _ODD_ESCAPE.search(operands):
        raise ValueError
    cut = operands.translate(_OPEN_BOTH).replace(b"(", _CUT)
    parts = cut.decode("unicode_escape").encode("latin-1").split(_CUT)
    if len(parts) != len(parentheses) + 1:
        raise ValueError
    return parts


def parsed(operands: bytes, pdf: PdfFile) -> Parts:
    """The same by way of the object parser, which takes anything."""
    parts: Parts = [0]
    for value in pdf.parser.parse(operands):
        for item in value if isinstance(value, list) else [value] if isinstance(value, bytes) else ():
            if isinstance(item, bytes):
                parts += item, 0
            elif type(item) is int or type(item) is float:
                parts[-1] += item
    return parts
