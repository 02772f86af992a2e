"""The picture of a figure: its image as the PDF holds it, or else that part of the page, rendered by PDFium."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from ..model.backend import ImageFile
from ..model.errors import PdfError
from ..model.frozen import replace
from ..model.geometry import Box, intersection, padded
from ..model.limits import Budget
from ..model.options import Options
from ..pdf.content.resources import Toolbox
from ..pdf.document.pages import Leaf, find_pages, open_page
from ..pdf.drawn import Drawn, draw
from ..pdf.images.extraction import extracted, images_in, pixels_of, redactions
from ..pdf.images.raster import Raster
from ..pdf.images.source import NeedsRenderingError
from ..pdf.syntax.file import PdfFile

if TYPE_CHECKING:
    from .ocr.processes import Child

_SCALE = 3  # pixels to a point: 216 dpi keeps the smallest labels legible
_BLEED = 1.0  # point around a drawing, for the outer half of its lines
_DENSER = 10  # times: a flat image packs so much better than text


class NoPictureError(PdfError):
    """It costs only this figure. The message says why."""


class Pictures:
    """It opens the file for itself, so that what images cost is never taken from the text."""

    def __init__(self, data: bytes, options: Options) -> None:
        limits = replace(options.limits, max_amplification=_DENSER * options.limits.max_amplification)
        self._budget = Budget(limits, options.timeout, options.cancel)
        self._budget.admit(len(data))
        self._data = data
        self._password = options.password
        self._last: tuple[int, Drawn] | None = None
        self._renderer: Child | None = None

    @cached_property
    def _toolbox(self) -> Toolbox:
        return Toolbox(PdfFile(self._data, self._budget, self._password))

    @cached_property
    def _leaves(self) -> list[Leaf]:
        return find_pages(self._toolbox.pdf)

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()
        vars(self).pop("_toolbox", None)
        self._data, self._last = b"", None

    def _drawn(self, number: int) -> Drawn:
        if not self._last or self._last[0] != number:
            page = open_page(self._toolbox.pdf, self._leaves[number - 1])
            self._last = number, draw(self._toolbox, page, number, structure=False, tagged=False)
        return self._last[1]

    def of(self, number: int, box: Box) -> ImageFile:
        drawn = self._drawn(number)
        images = images_in(drawn, box)
        try:
            return extracted(drawn, box, images)
        except NeedsRenderingError as reason:
            box = box if images else padded(box, _BLEED)
            return ImageFile(".png", self._rendered(number, drawn, box, str(reason)).png())

    def _rendered(self, number: int, drawn: Drawn, box: Box, reason: str) -> Raster:
        try:
            from .ocr.processes import Child, PageError
            from .ocr.rendering import Renderer
        except ImportError as problem:
            raise NoPictureError(f"{reason}, and rendering needs a package: pip install pypdfium2") from problem
        self._renderer = self._renderer or Child(partial(Renderer, self._data, self._password), self._budget)
        page, most = drawn.page, self._budget.limits.max_image_pixels
        box = intersection(box, page.box)
        try:
            width, height, planes = self._renderer.call("part", number, len(self._leaves), page.box, box, _SCALE, most)
        except PageError as problem:
            raise NoPictureError(str(problem)) from problem
        raster = Raster(width, height, planes, self._budget)
        self._budget.spend(width * height >> 4)
        for hidden in redactions(drawn, box):
            self._budget.spend(raster.height)
            raster = raster.blacked_out(*pixels_of(hidden, box, raster))
        return raster
