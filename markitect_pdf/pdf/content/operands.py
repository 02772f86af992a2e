"""The operand of a text operator, cut into its strings and the kerning before, between and after them."""

import re
from binascii import unhexlify
from codecs import escape_decode

from ..syntax.file import PdfFile
from ..syntax.strings import ODD_ESCAPE

Kerned = tuple[list[bytes], list[float]]  # kerning is in thousandths of an em

_LONE = re.compile(rb"[\s\[]*+(?:\(([^()\\]++)\)|<((?:[0-9A-Fa-f]{2})+)>)[\s\]]*+")
_PARENTHESES, _ANGLES = bytes.maketrans(b")", b"("), bytes.maketrans(b">", b"<")
# Rare bytes, one of which stands in for parentheses while escapes are undone.
_MARKS = [(mark, bytes.maketrans(b"()", 2 * mark)) for mark in (b"\xfd", b"\xde", b"\x9d")]
_AROUND = b"[] \t\r\n"


def lone_string(operands: bytes) -> bytes:
    """The operand if it is one string with no escape and no kerning, as half of all are. Otherwise empty."""
    found = _LONE.fullmatch(operands)
    return b"" if found is None else found[1] or unhexlify(found[2])


def split(operands: bytes, pdf: PdfFile) -> Kerned:
    try:
        parts = _literals(operands) if 40 in operands else _hexadecimals(operands)
        if 60 in operands and 40 in operands and 60 in b"".join(parts[::2]):  # both kinds
            parts = [each for at, part in enumerate(parts) for each in ([part] if at & 1 else _hexadecimals(part))]
        if len(parts) & 1:
            parts[0], parts[-1] = parts[0].strip(_AROUND) or b"0", parts[-1].strip(_AROUND) or b"0"
            return parts[1::2], _numbers(parts[::2])
    except ValueError:
        pass
    return _parsed(operands, pdf)


def _numbers(words: list[bytes]) -> list[float]:
    try:
        return list(map(float, words))
    except ValueError:
        return [float(word) if word.strip() else 0.0 for word in words]


def _hexadecimals(operands: bytes) -> list[bytes]:
    """What stands between the strings, and the strings, in turn."""
    parts = operands.translate(_ANGLES).split(b"<")
    if not len(parts) & 1:
        raise ValueError
    parts[1::2] = map(unhexlify, parts[1::2])
    return parts


def _literals(operands: bytes) -> list[bytes]:
    """Likewise. The tokenizer marks nested strings with a comment."""
    if 92 not in operands:
        return operands.replace(b")(", b"").translate(_PARENTHESES).split(b"(")
    if ODD_ESCAPE.search(operands):
        operands = operands.replace(b"\\\\", b"\\134").replace(b"\\(", b"\\050").replace(b"\\)", b"\\051")
        if ODD_ESCAPE.search(operands):
            raise ValueError
    operands = operands.replace(b")(", b"\\\n")  # an escaped line end is nothing, but ends an octal number
    for mark, marking in _MARKS:
        parts = escape_decode(operands.translate(marking))[0].split(mark)
        if len(parts) == 2 * operands.count(40) + 1:  # no string holds the mark
            return parts
    raise ValueError


def _parsed(operands: bytes, pdf: PdfFile) -> Kerned:
    """By way of the object parser, which takes anything."""
    strings: list[bytes] = []
    kerns: list[float] = [0]
    for value in pdf.parser.parse(operands):
        for item in value if isinstance(value, list) else [value] if isinstance(value, bytes) else ():
            if isinstance(item, bytes):
                strings.append(item)
                kerns.append(0)
            elif type(item) is int or type(item) is float:
                kerns[-1] += item
    return strings, kerns
