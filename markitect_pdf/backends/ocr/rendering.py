"""Whole pages as grey pictures, and figures in colour, from PDFium."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Lock
from typing import NamedTuple

import pypdfium2

from ...model.geometry import Box, area, sides
from .processes import PageError

_ONE_THREAD = Lock()  # PDFium must not be entered twice, even for different documents
_LONGEST_SIDE = 32_767  # pixels: Tesseract takes no more


class Colored(NamedTuple):
    width: int
    height: int
    planes: list[bytes]  # red, green and blue


class Picture(NamedTuple):
    pgm: bytes
    width: float  # of the page, in points
    height: float
    scale: float  # pixels to a point
    reduced: bool  # so that it fits, at the cost of detail


def fitting_scale(width: float, height: float, most_pixels: int) -> float:
    """The root of (width * s + 1) * (height * s + 1) = most_pixels, because PDFium rounds each side up."""
    both, area = width + height, width * height
    scale = (math.sqrt(both * both + 4 * area * (most_pixels - 1)) - both) / (2 * area)
    return min(scale, (_LONGEST_SIDE - 1) / max(width, height))


class Renderer:
    def __init__(self, data: bytes, password: str) -> None:
        self._data = data
        self._password = password
        self._pdf: pypdfium2.PdfDocument | None = None

    def _open(self) -> pypdfium2.PdfDocument:
        try:
            pdf = pypdfium2.PdfDocument(self._data, self._password)
        except pypdfium2.PdfiumError:  # a password that is not needed is no error for the backends
            pdf = pypdfium2.PdfDocument(self._data)
        pdf.init_forms()
        return pdf

    def render(self, number: int, page_count: int, scale: float, most_pixels: int) -> Picture:
        with self._page(number, page_count) as page:
            return _picture(page, scale, most_pixels)

    def part(self, number: int, page_count: int, whole: Box, box: Box, scale: float, most_pixels: int) -> Colored:
        """`whole` is the page's box in the units of `box`, which need not be PDFium's: it ignores UserUnit."""
        with self._page(number, page_count) as page:
            if not area(box) or (scale := min(scale, fitting_scale(*sides(box), most_pixels))) <= 0:
                raise PageError("the figure has no room within max_image_pixels")
            unit = page.get_width() / whole[2]
            margins = box[0], whole[3] - box[3], whole[2] - box[2], box[1]
            return _colored(page, scale / unit, [unit * each for each in margins])

    @contextmanager
    def _page(self, number: int, page_count: int) -> Iterator[pypdfium2.PdfPage]:
        with _ONE_THREAD:
            try:
                if self._pdf is None:
                    self._pdf = self._open()
                if len(self._pdf) != page_count:
                    raise PageError("PDFium finds another number of pages")
                with closing(self._pdf[number - 1]) as page:
                    yield page
            except pypdfium2.PdfiumError as problem:
                raise PageError("PDFium cannot render the page") from problem

    def close(self) -> None:
        with _ONE_THREAD:
            if self._pdf is not None:
                self._pdf.close()
            self._pdf, self._data = None, b""


def _colored(page: pypdfium2.PdfPage, scale: float, margins: list[float]) -> Colored:
    try:
        bitmap = page.render(scale, crop=margins, rev_byteorder=True, prefer_bgrx=True)
    except ValueError as problem:
        raise PageError("the figure has no room within max_image_pixels") from problem
    with closing(bitmap):
        pixels = bytes(bitmap.buffer)
        return Colored(bitmap.width, bitmap.height, [pixels[channel::4] for channel in range(3)])


def _picture(page: pypdfium2.PdfPage, wanted: float, most_pixels: int) -> Picture:
    width, height = page.get_size()
    if not width * height or (scale := min(wanted, fitting_scale(width, height, most_pixels))) <= 0:
        raise PageError("the page has no room within ocr.max_pixels")
    with closing(page.render(scale, grayscale=True)) as bitmap:
        pgm = b"P5 %d %d 255\n" % (bitmap.stride, bitmap.height) + bytes(bitmap.buffer)
    return Picture(pgm, width, height, scale, scale < wanted)
