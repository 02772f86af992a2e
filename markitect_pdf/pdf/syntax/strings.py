"""Literal and hexadecimal strings, names, and the three encodings of text strings."""

import re
from binascii import unhexlify
from codecs import charmap_decode, escape_decode
from collections.abc import Callable

from ...model.characters import printable

WHITESPACE = b"\0\t\n\f\r "
# A literal string with one level of parentheses inside. `literal_end` finds the end of a deeper or longer one.
# Each round of a possessive group either fails on its first byte or is atomic: Python before 3.11.5 needs that.
LITERAL = rb"\([^()\\]*+(?:\)|(?>(?:\\.[^()\\]*+|\((?:[^()\\]++|\\.){0,256}\)[^()\\]*+){0,4096})\))"

ODD_ESCAPE = re.compile(rb"\\(?:[^0-3nrtbf]|\Z)")  # one that Python reads otherwise than PDF does

_NOT_HEX = bytes(set(range(256)) - set(b"0123456789abcdefABCDEF"))
_DELIMITER = re.compile(rb"\\.|\(+|\)", re.DOTALL)
_ESCAPE = re.compile(rb"\\([0-7]{1,3}|\r\n|.)", re.DOTALL)
_ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f", b"\r\n": b"", b"\r": b"", b"\n": b""}
_LATIN_1 = bytes(range(256)).decode("latin-1")
PDF_DOC_ENCODING = (
    _LATIN_1[:0x18] + "˘ˇˆ˙˝˛˚˜" + _LATIN_1[0x20:0x80] + "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€" + _LATIN_1[0xA1:]
)


def literal_end(data: bytes, start: int, limit: int, spend: Callable[[int], None]) -> int:
    """The offset after the string that opens at `start`, or -1 if it is not closed before `limit`."""
    depth = 0
    for count, match in enumerate(_DELIMITER.finditer(data, start, limit)):
        if not count & 63:
            spend(64)
        found = match[0]
        if found == b")":
            depth -= 1
            if not depth:
                return match.end()
        elif found[0] == 40:
            depth += len(found)
    return -1


def _unescaped(match: re.Match[bytes]) -> bytes:
    found = match[1]
    return bytes([int(found, 8) & 255]) if 48 <= found[0] < 56 else _ESCAPED.get(found, found)


def unescape(body: bytes) -> bytes:
    if 92 not in body:
        return body
    return _ESCAPE.sub(_unescaped, body) if ODD_ESCAPE.search(body) else escape_decode(body)[0]


def unescape_long(body: bytes, pace: Callable[[], None]) -> bytes:
    def paced(match: re.Match[bytes]) -> bytes:
        pace()
        return _unescaped(match)

    return _ESCAPE.sub(paced, body)


def unhex(body: bytes) -> bytes:
    digits = body.translate(None, _NOT_HEX)
    return unhexlify(digits + b"0" if len(digits) & 1 else digits)


def name(body: bytes) -> str:
    """Latin-1 keeps names with different bytes different. `name_text` is for showing one."""
    if 35 in body:
        body = re.sub(rb"#([0-9a-fA-F]{2})", lambda match: unhexlify(match[1]), body)
    return body.decode("latin-1")


def name_text(value: str) -> str:
    """A name should be UTF-8, but form editors write it as they do a text string."""
    return text_string(value.encode("latin-1"))


def text_string(data: bytes) -> str:
    """Decode PDFDocEncoding, UTF-16 or UTF-8, as the byte order mark says."""
    if data.startswith((b"\xfe\xff", b"\xff\xfe")):
        text = data[: len(data) & ~1].decode("utf-16", "replace")
    elif data.startswith(b"\xef\xbb\xbf"):
        text = data.decode("utf-8-sig", "replace")
    else:
        try:  # some writers leave out UTF-8's mark; other accented text is hardly ever valid UTF-8
            text = "" if data.isascii() else data.decode()
        except UnicodeDecodeError:
            text = ""
        return printable(text or charmap_decode(data, "strict", PDF_DOC_ENCODING)[0])
    if "\x1b" in text:  # a language code between two escapes
        text = re.sub("\x1b[^\x1b]{1,4}\x1b", "", text)
    return printable(text)
