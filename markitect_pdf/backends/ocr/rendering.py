"""Whole pages as grey pictures, from PDFium."""

import math
from threading import Lock
from typing import NamedTuple

import pypdfium2

_ONE_THREAD = Lock()  # PDFium must not be entered twice, even for different documents
_LONGEST_SIDE = 32_767  # pixels: Tesseract takes no more


class RenderError(Exception):
    """PDFium cannot draw the page. It costs only that page's OCR."""


class Picture(NamedTuple):
    pgm: bytes
    width: float  # of the page, in points
    height: float
    scale: float  # pixels to a point


def _fitting_scale(width: float, height: float, most_pixels: int) -> float:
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
        with _ONE_THREAD:
            try:
                if self._pdf is None:
                    self._pdf = self._open()
                if len(self._pdf) != page_count:
                    raise RenderError("PDFium finds another number of pages")
                page = self._pdf[number - 1]
                try:
                    return _picture(page, scale, most_pixels)
                finally:
                    page.close()
            except pypdfium2.PdfiumError as problem:
                raise RenderError("PDFium cannot render the page") from problem

    def close(self) -> None:
        with _ONE_THREAD:
            if self._pdf is not None:
                self._pdf.close()
            self._pdf, self._data = None, b""


def _picture(page: pypdfium2.PdfPage, scale: float, most_pixels: int) -> Picture:
    width, height = page.get_size()
    if not width * height or (scale := min(scale, _fitting_scale(width, height, most_pixels))) <= 0:
        raise RenderError("the page has no room within ocr.max_pixels")
    bitmap = page.render(scale, grayscale=True)
    try:
        return Picture(b"P5 %d %d 255\n" % (bitmap.stride, bitmap.height) + bytes(bitmap.buffer), width, height, scale)
    finally:
        bitmap.close()
