"""Pixels as planes of bytes, and the PNG file of them. Slices and translations do the work, not loops over pixels."""

import struct
import zlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

_COLOR_TYPES = {1: 0, 2: 4, 3: 2, 4: 6}  # by the number of planes
_PALETTED = 3
_AFTER_HEADER = 33  # bytes
_BEST_FOR_TIME = 4  # of zlib's levels: higher ones take twice as long, and save a few percent


class Raster(NamedTuple):
    """Grey, or red, green and blue, each perhaps with alpha; or one plane of indices into `palette`."""

    width: int
    height: int
    planes: Sequence[bytes]
    palette: bytes = b""

    def _remade(self, width: int, height: int, row: Callable[[bytes, int], bytes]) -> "Raster":
        planes = [b"".join([row(plane, y) for y in range(height)]) for plane in self.planes]
        return Raster(width, height, planes, self.palette)

    def cropped(self, left: int, top: int, right: int, bottom: int) -> "Raster":
        def row(plane: bytes, y: int) -> bytes:
            start = (top + y) * self.width
            return plane[start + left : start + right]

        return self._remade(right - left, bottom - top, row)

    def transposed(self) -> "Raster":
        return self._remade(self.height, self.width, lambda plane, y: plane[y :: self.width])

    def flipped(self, across: bool, down: bool) -> "Raster":
        def row(plane: bytes, y: int) -> bytes:
            start = self.width * (self.height - 1 - y if down else y)
            return plane[start : start + self.width][:: -1 if across else 1]

        return self._remade(self.width, self.height, row) if across or down else self

    def resized(self, width: int, height: int) -> "Raster":
        """By the nearest pixel."""
        columns = [x * self.width // width for x in range(width)]

        def row(plane: bytes, y: int) -> bytes:
            start = y * self.height // height * self.width
            return bytes(map(plane[start : start + self.width].__getitem__, columns))

        return self if (width, height) == self[:2] else self._remade(width, height, row)

    def without_palette(self) -> "Raster":
        tables = [self.palette[channel::3].ljust(256, b"\0") for channel in range(3)]
        return Raster(*self[:2], [self.planes[0].translate(each) for each in tables]) if self.palette else self

    def with_alpha(self, alpha: bytes) -> "Raster":
        """What is wholly transparent is made white, or the file would still hold what the mask hides."""
        hidden = int.from_bytes(alpha.translate(b"\xff" + bytes(255)))
        planes = [(int.from_bytes(each) | hidden).to_bytes(len(each)) for each in self.without_palette().planes]
        return Raster(self.width, self.height, [*planes, alpha])

    def blacked_out(self, left: int, top: int, right: int, bottom: int) -> "Raster":
        def row(plane: bytes, y: int) -> bytes:
            own = plane[y * self.width : (y + 1) * self.width]
            return own[:left] + bytes(len(own[left:right])) + own[right:] if top <= y < bottom else own

        return self._remade(self.width, self.height, row)

    def png(self) -> bytes:
        count = len(self.planes)
        samples, step = interleaved(self.planes), count * self.width
        rows = b"".join([b"\0" + samples[at : at + step] for at in range(0, len(samples), step)])
        return png(self.width, self.height, 8, count, self.palette, rows)


def interleaved(planes: Sequence[bytes]) -> bytearray:
    samples = bytearray(len(planes) * len(planes[0]))
    for at, plane in enumerate(planes):
        samples[at :: len(planes)] = plane
    return samples


def png(width: int, height: int, bits: int, channels: int, palette: bytes, rows: bytes) -> bytes:
    """Each of `rows` starts with its filter type."""
    header = struct.pack(">IIBB3x", width, height, bits, _PALETTED if palette else _COLOR_TYPES[channels])
    chunks = [b"IHDR" + header, *[b"PLTE" + palette] * bool(palette), b"IDAT" + zlib.compress(rows, _BEST_FOR_TIME)]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(_chunk, (*chunks, b"IEND")))


def with_profile(file: bytes, profile: bytes) -> bytes:
    if not profile:
        return file
    return file[:_AFTER_HEADER] + _chunk(b"iCCP" + b"ICC\0\0" + zlib.compress(profile)) + file[_AFTER_HEADER:]


def _chunk(named: bytes) -> bytes:
    return (len(named) - 4).to_bytes(4) + named + zlib.crc32(named).to_bytes(4)
