"""The filters that carry text. Image codecs, such as JPEG, are not here.

Each filter is a generator of pieces that raises `MalformedError` where the data breaks off, so the caller keeps
what came before, and can stop a stream that grows too large.
"""

import re
import zlib
from collections.abc import Iterator

from . import strings
from .objects import MalformedError

_PIECE = 1 << 22
_SLOW_PIECE = 1 << 15  # of input, for filters that loop in Python


class UnknownFilterError(MalformedError):
    """The data may be sound, but its filter, such as BrotliDecode, is not here."""


def pieces(name: str, data: bytes, early_change: bool, piece: int = _PIECE) -> Iterator[bytes]:
    if name in ("FlateDecode", "Fl"):
        return _flate(data, piece)
    if name in ("LZWDecode", "LZW"):
        return _lzw(data, early_change)
    if name in ("ASCII85Decode", "A85"):
        return _ascii85(data)
    if name in ("ASCIIHexDecode", "AHx"):
        return iter([strings.unhex(data.partition(b">")[0])])
    if name in ("RunLengthDecode", "RL"):
        return _run_length(data)
    if re.fullmatch("[A-Za-z][A-Za-z0-9]{1,39}", name):
        raise UnknownFilterError(name)
    raise MalformedError("the filter's name is damaged")


def _has_zlib_header(data: bytes) -> bool:
    return len(data) > 1 and data[0] & 0x8F == 8 and (data[0] << 8 | data[1]) % 31 == 0


def _flate(data: bytes, piece: int) -> Iterator[bytes]:
    """Inflate without zlib's wrapper, which would drop everything for a cut stream or a bad checksum."""
    data = data.lstrip(b"\r\n ") if not _has_zlib_header(data) else data
    if not data:
        return
    wrapped = _has_zlib_header(data) or data[0] == 0x78
    inflater = zlib.decompressobj(-15)
    checksum, delivered, rest = 1, 0, data[2:] if wrapped else data
    try:
        while out := inflater.decompress(rest, piece):
            checksum = zlib.adler32(out, checksum)
            delivered += len(out)
            yield out
            rest = inflater.unconsumed_tail
            if inflater.eof:
                break
    except zlib.error:
        yield from _before_damage(data[2:] if wrapped else data, delivered)
        raise MalformedError("damaged Flate data") from None
    if not inflater.eof and not data.rstrip(b"\r\n").endswith(b"\0\0\xff\xff"):  # a flush, but no last block
        raise MalformedError("Flate data is cut off")
    stated = inflater.unused_data[:4]
    if wrapped and len(stated) == 4 and int.from_bytes(stated) not in (0, checksum):
        raise MalformedError("Flate data does not match its checksum")


def _before_damage(data: bytes, skip: int) -> Iterator[bytes]:
    """zlib discards the output of a call that fails, so feed it again in sips, and the last sip byte by byte."""
    inflater, start = zlib.decompressobj(-15), 0
    for sip in (1024, 1):
        for at in range(start, len(data), sip):
            before = inflater.copy()
            try:
                out = inflater.decompress(data[at : at + sip])
            except zlib.error:
                inflater, start = before, at
                break
            yield out[skip:]
            skip = max(0, skip - len(out))


def _lzw(data: bytes, early_change: bool) -> Iterator[bytes]:
    table = [bytes([byte]) for byte in range(256)] + [b"", b""]
    out: list[bytes] = []
    previous, bits, held, width = b"", 0, 0, 9
    for byte in data:
        bits, held = bits << 8 | byte, held + 8
        if held < width:
            continue
        held -= width
        code, bits = bits >> held, bits & ((1 << held) - 1)
        if code == 257:
            break
        if code == 256:
            del table[258:]
            yield b"".join(out)
            out, previous, width = [], b"", 9
            continue
        if code > len(table) or (code == len(table) and not previous):
            yield b"".join(out)
            raise MalformedError("damaged LZW data")
        entry = table[code] if code < len(table) else previous + previous[:1]
        if previous and len(table) < 4096:
            table.append(previous + entry[:1])
            width = min(12, (len(table) + early_change).bit_length())
        out.append(previous := entry)
        if len(out) == 2048:
            yield b"".join(out)
            out.clear()
    yield b"".join(out)


def _ascii85(data: bytes) -> Iterator[bytes]:
    from base64 import a85decode

    digits = data.translate(None, strings.WHITESPACE).removeprefix(b"<~").partition(b"~")[0]
    rest = b""
    for at in range(0, len(digits), _SLOW_PIECE):
        batch = rest + digits[at : at + _SLOW_PIECE].replace(b"z", b"!!!!!")
        stray = re.search(rb"[^!-u]", batch)
        last = at + _SLOW_PIECE >= len(digits)
        end = stray.start() if stray else len(batch) if last else len(batch) // 5 * 5
        try:
            yield a85decode(batch[:end])
        except ValueError:
            raise MalformedError("damaged ASCII85 data") from None
        if stray:
            raise MalformedError("damaged ASCII85 data")
        rest = batch[end:]


def _run_length(data: bytes) -> Iterator[bytes]:
    out, at = bytearray(), 0
    while at < len(data) and (length := data[at]) != 128:
        if length < 128:
            out += data[at + 1 : at + length + 2]
            at += length + 2
        else:
            out += data[at + 1 : at + 2] * (257 - length)
            at += 2
        if len(out) > _SLOW_PIECE:
            yield bytes(out)
            out.clear()
    yield bytes(out)
    if at > len(data):
        raise MalformedError("RunLength data is cut off")
