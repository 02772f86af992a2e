"""A PNG, JPEG or TIFF file as a document of scanned pages."""

from collections.abc import Iterable
from functools import cached_property
from io import BytesIO
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps

from ...model.backend import EmbeddedFile, Notice, Page
from ...model.content import Drawing, PageContent
from ...model.errors import CorruptPdfError
from ...model.limits import Budget
from ...model.result import Metadata
from .processes import Child, PageError
from .rendering import Picture, fitting_scale

_LEAST_TRUE_DPI, _MOST_TRUE_DPI = 97.0, 2400.0  # cameras and screens state 72 or 96, whatever they show
_SCREEN_DPI, _LONGEST_SHEET = 96, 11.7  # inches
_SIDEWAYS = (5, 6, 7, 8)  # Exif orientations
_REDUCED_OR_MASK, _OLD_REDUCED = 0b101, 2  # of a TIFF's NewSubfileType and SubfileType
_FRAMES_TO_A_PAGE = 16  # at most, with its copies of ever half the size


class Frame(NamedTuple):
    pixels: int
    width: float  # in points
    height: float
    place: int = 0  # in the file


class Decoder:
    """Runs in the child process."""

    def __init__(self, data: bytes, kind: str, most_pages: int) -> None:
        self._data, self._kind, self._most = data, kind, most_pages

    @cached_property
    def _image(self) -> Image.Image:
        Image.MAX_IMAGE_PIXELS = None  # `max_image_pixels` takes its place
        return Image.open(BytesIO(self._data), formats=[self._kind])

    def frames(self) -> list[Frame]:
        return self._pages

    @cached_property
    def _pages(self) -> list[Frame]:
        """From the headers alone. The further frames of a PNG or JPEG are an animation or previews."""
        pages: list[Frame] = []
        copies: list[Frame] = []
        try:
            for place in range(_FRAMES_TO_A_PAGE * self._most if self._kind == "TIFF" else 1):
                self._image.seek(place)
                (copies if self._is_copy() else pages).append(self._frame())
                if len(pages) == self._most:
                    break
        except EOFError:
            pass
        except Exception as problem:  # Pillow has many for a bad header
            if not (pages or copies):
                raise PageError(f"the {self._kind} image is damaged") from problem
            return [*(pages or copies), Frame(0, 0, 0)]  # so that the loss is reported
        return pages or copies

    def _is_copy(self) -> bool:
        """Is the frame a thumbnail or a mask of another?"""
        tags = getattr(self._image, "tag_v2", {})
        kind = tags.get(ExifTags.Base.NewSubfileType)
        return (
            bool(type(kind) is int and kind & _REDUCED_OR_MASK) or tags.get(ExifTags.Base.SubfileType) == _OLD_REDUCED
        )

    def _frame(self) -> Frame:
        image = self._image
        (width, height), (across, down) = image.size, map(float, image.info.get("dpi", (0, 0)))
        if not (_LEAST_TRUE_DPI <= across <= _MOST_TRUE_DPI and across / 3 < down < across * 3):
            across = down = max(_SCREEN_DPI, min(width, height) * 2**0.5 / _LONGEST_SHEET)
        size = 72 * width / across, 72 * height / down
        exif = Image.Exif()  # `getexif` would decode a PNG. A TIFF states its size as it is shown.
        exif.load(image.info.get("exif", b""))
        size = size[::-1] if exif.get(ExifTags.Base.Orientation) in _SIDEWAYS else size
        return Frame(width * height, *size, image.tell())

    def render(self, number: int, page_count: int, wanted: float, most_pixels: int) -> Picture:
        try:
            _, width, height, place = self._pages[number - 1]
            self._image.seek(place)
            grey = _grey(ImageOps.exif_transpose(self._image))
        except Exception as problem:
            raise PageError("the image cannot be decoded") from problem
        scale = min(wanted, fitting_scale(width, height, most_pixels))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        pixels = grey.resize(size, Image.Resampling.LANCZOS).tobytes()
        return Picture(b"P5 %d %d 255\n" % size + pixels, width, height, scale, scale < wanted and size[0] < grey.width)


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        return image.convert("I").point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("L")
    return image.convert("L")


class ImageDocument:
    def __init__(self, painter: Child, budget: Budget) -> None:
        self._painter = painter
        self._budget = budget
        try:
            self._frames: list[Frame] = painter.call("frames")
        except PageError as problem:
            raise CorruptPdfError(str(problem)) from problem

    def metadata(self) -> Metadata:
        return Metadata(pages=len(self._frames))

    def page(self, number: int) -> Page:
        pixels, width, height, _ = self._frames[number - 1]
        self._budget.require("max_image_pixels", pixels)
        if not pixels:
            return Page(verdict="unreadable", reason="the image's header is damaged", confidence=0.0)
        content = PageContent(width, height, [], Drawing([], [], [], [(0, 0, width, height)]))
        return Page((), "scanned", "the file is an image", 0.0, width=width, height=height, content=content)

    def unlock(self) -> None:
        """An image has no password."""

    def files(self, page: int | None) -> Iterable[EmbeddedFile]:
        return ()

    def notices(self) -> Iterable[Notice]:
        return ()

    def close(self) -> None:
        self._painter.close()
