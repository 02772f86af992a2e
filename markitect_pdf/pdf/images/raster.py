"""Pixels as planes of bytes, and the PNG file of them. Slices and translations do the work, not loops over pixels."""

import struct
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from typing import NamedTuple

from ...model.limits import Budget

_COLOR_TYPES = {1: 0, 2: 4, 3: 2, 4: 6}  # by the number of planes
_PALETTED = 3
_AFTER_HEADER = 33  # bytes
_BEST_FOR_TIME = 4  # of zlib's levels: higher ones take twice as long, and save a few percent
_BAND = 1 << 18  # pixels or bytes between two looks at the clock


class Raster(NamedTuple):
    """Grey, or red, green and blue, each perhaps with alpha; or one plane of indices into `palette`."""

    width: int
    height: int
    planes: Sequence[bytes]
    budget: Budget
    palette: bytes = b""

    def _remade(self, width: int, height: int, row: Callable[[bytes, int], bytes]) -> "Raster":
        planes = [joined(self.budget, range(height), partial(row, plane)) for plane in self.planes]
        return self._replace(width=width, height=height, planes=planes)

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
        wide = self if width == self.width else self.transposed()._stretched(width).transposed()
        return wide if height == self.height else wide._stretched(height)

    def _stretched(self, height: int) -> "Raster":
        def row(plane: bytes, y: int) -> bytes:
            start = y * self.height // height * self.width
            return plane[start : start + self.width]

        return self._remade(self.width, height, row)

    def without_palette(self) -> "Raster":
        if not self.palette:
            return self
        tables = [self.palette[channel::3].ljust(256, b"\0") for channel in range(3)]
        return self._replace(planes=[self.planes[0].translate(each) for each in tables], palette=b"")

    def with_alpha(self, alpha: bytes) -> "Raster":
        """What is wholly transparent is made white, or the file would still hold what the mask hides."""

        def whitened(color: bytes, opacity: bytes) -> bytes:
            hidden = int.from_bytes(opacity.translate(b"\xff" + bytes(255)))
            return (int.from_bytes(color) | hidden).to_bytes(len(color))

        planes = [in_bands(self.budget, whitened, each, alpha) for each in self.without_palette().planes]
        return self._replace(planes=[*planes, alpha], palette=b"")

    def blacked_out(self, left: int, top: int, right: int, bottom: int) -> "Raster":
        def row(plane: bytes, y: int) -> bytes:
            own = plane[y * self.width : (y + 1) * self.width]
            return own[:left] + bytes(len(own[left:right])) + own[right:] if top <= y < bottom else own

        return self._remade(self.width, self.height, row)

    def png(self) -> bytes:
        count = len(self.planes)
        samples, step = in_bands(self.budget, lambda *planes: interleaved(planes), *self.planes), count * self.width
        rows = joined(self.budget, range(0, len(samples), step), lambda at: b"\0" + samples[at : at + step])
        return png(self.width, self.height, 8, count, self.palette, rows, self.budget)


def joined(budget: Budget, places: range, piece: Callable[[int], bytes | bytearray]) -> bytes:
    """It keeps the timeout. And it makes no list of the pieces, which for a thin image is many times its size."""
    whole = BytesIO()
    for at in places:
        budget.check_clock()
        whole.write(piece(at))
    return whole.getvalue()


def in_bands(budget: Budget, convert: Callable[..., bytes | bytearray], *planes: bytes) -> bytes:
    """`convert` gets the same stretch of each plane."""
    starts = range(0, len(planes[0]), _BAND)
    return joined(budget, starts, lambda at: convert(*[plane[at : at + _BAND] for plane in planes]))


def interleaved(planes: Sequence[bytes]) -> bytearray:
    samples = bytearray(len(planes) * len(planes[0]))
    for at, plane in enumerate(planes):
        samples[at :: len(planes)] = plane
    return samples


def png(width: int, height: int, bits: int, channels: int, palette: bytes, rows: bytes, budget: Budget) -> bytes:
    """Each of `rows` starts with its filter type."""
    header = struct.pack(">IIBB3x", width, height, bits, _PALETTED if palette else _COLOR_TYPES[channels])
    packer = zlib.compressobj(_BEST_FOR_TIME)
    packed = in_bands(budget, packer.compress, rows) + packer.flush()
    chunks = [b"IHDR" + header, *[b"PLTE" + palette] * bool(palette), b"IDAT" + packed]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(_chunk, (*chunks, b"IEND")))


def with_profile(file: bytes, profile: bytes) -> bytes:
    if not profile:
        return file
    return file[:_AFTER_HEADER] + _chunk(b"iCCP" + b"ICC\0\0" + zlib.compress(profile)) + file[_AFTER_HEADER:]


def _chunk(named: bytes) -> bytes:
    return (len(named) - 4).to_bytes(4) + named + zlib.crc32(named).to_bytes(4)
