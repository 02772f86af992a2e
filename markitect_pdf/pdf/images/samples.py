"""An image's samples to colours and alpha (ISO 32000, 8.9.5.2 and 8.9.6)."""

import sys
from collections.abc import Sequence
from functools import cache, partial

from ...model.content import WHITE
from ..content.color_spaces import components, conversion
from ..content.colors import BLACK, MOST_COLORS, Conversion, plain_components
from ..fonts.font import Memo
from ..syntax import streams
from ..syntax.predictors import FIRST_PNG_PREDICTOR, PNG_FILTERS
from .raster import Raster, in_bands, interleaved, joined, png
from .source import ImageSource, NeedsRenderingError

_GREYS = bytes(level for level in range(256) for _ in range(3))
_MOST_COMPONENTS = 8
_LARGEST_PROFILE = 1 << 20  # bytes: Pillow refuses a PNG with more
_COLOR_COST = 16  # in operators
_Levels = list[float]  # what each value of a sample stands for


def _count(image: ImageSource) -> int:
    count = 1 if image.is_stencil else components(image.pdf, image.space)
    if not 0 < count <= _MOST_COMPONENTS or image.bits not in (1, 2, 4, 8, 16):
        raise NeedsRenderingError("the image's colour space is not known")
    return count


def _row_bytes(image: ImageSource) -> int:
    return (image.width * _count(image) * image.bits + 7) // 8


def _planes(image: ImageSource) -> list[bytes]:
    """A byte for each sample. Of 16 bits, the upper 8."""
    if image.codec:
        raise NeedsRenderingError(f"the image or its mask needs the filter {image.codec}")
    budget, bits, count, size = image.pdf.budget, image.bits, _count(image), _row_bytes(image) * image.height
    data = image.data(size + image.height)[:size]
    if len(data) < size:
        raise NeedsRenderingError("the image is cut off")
    if bits < 8:
        shifts = range(8 - bits, -1, -bits)[: image.width * count]  # a row may fill less than its one byte
        tables = [bytes([byte >> shift & (1 << bits) - 1 for byte in range(256)]) for shift in shifts]
        spread = in_bands(budget, lambda band: interleaved([band.translate(table) for table in tables]), data)
        starts = range(0, len(spread), len(spread) // image.height)
        data = joined(budget, starts, lambda at: spread[at : at + image.width * count])
    step = 2 if bits == 16 else 1
    return [data[at * step :: count * step] for at in budget.paced(range(count), size)]


def _levels(image: ImageSource) -> list[_Levels]:
    """For each component, by the Decode array."""
    pdf, count, top = image.pdf, _count(image), (1 << min(image.bits, 8)) - 1
    family, details, *_ = [*pdf.as_list(image.space), None, None]
    usual: Sequence[float] = [0, top] if pdf.as_name(family) == "Indexed" else [0, 1] * count
    if pdf.as_name(family) == "Lab":
        usual = [0, 100, *(pdf.as_numbers(pdf.as_dict(details).get("Range")) + [-100, 100] * 2)[:4]]
    decode = image.decode if len(image.decode) >= 2 * count else usual
    ends = zip(decode[: 2 * count : 2], decode[1::2], strict=False)
    return [[low + value * (high - low) / top for value in range(top + 1)] for low, high in ends]


def _table(levels: _Levels) -> bytes:
    return bytes([round(255 * min(1, max(0, level))) for level in levels]).ljust(256, b"\0")


def _rgb(convert: Conversion, parts: Sequence[float]) -> bytes:
    try:
        color = convert(parts)
    except IndexError:  # a palette may be shorter than its samples allow
        color = BLACK
    except (ValueError, LookupError, ArithmeticError):
        color = -1
    if color < 0:
        raise NeedsRenderingError("the image's colours are not known")
    return color.to_bytes(3)


def palette(image: ImageSource, fill: int) -> bytes:
    """Of an image with one component. A stencil is painted in `fill`, on white."""
    convert = (lambda on: WHITE if on[0] else fill) if image.is_stencil else conversion(image.pdf, image.space)
    return b"".join([_rgb(convert, [level]) for level in _levels(image)[0]])


def profile(image: ImageSource) -> bytes:
    """The ICC profile of an RGB image. It is passed on, not applied."""
    stream = image.pdf.as_stream([*image.pdf.as_list(image.space), None, None][1])
    data = image.pdf.decode(stream) if stream and _count(image) == 3 else b""
    return data if data[16:20] == b"RGB " and len(data) < _LARGEST_PROFILE else b""


@cache
def _lightness() -> bytes:
    """Of an ink and black, by the two as one number."""
    return bytes([(255 - ink) * (255 - black) // 255 for ink in range(256) for black in range(256)])


@cache
def _unblending(matte: int) -> bytes:
    """Of a level that was blended with `matte` and its alpha, by the two as one number (ISO 32000, 11.6.5.3)."""
    levels = (matte + (level - matte) * 255 / (alpha or 1) for level in range(256) for alpha in range(256))
    return bytes([round(min(255, max(0, level))) for level in levels])


def _looked_up(table: bytes, high: bytes, low: bytes) -> bytes:
    pairs = interleaved([low, high] if sys.byteorder == "little" else [high, low])
    return bytes(map(table.__getitem__, memoryview(pairs).cast("H")))


def _colors(image: ImageSource, planes: list[bytes], fill: int) -> Raster:
    pdf, budget, size, levels = image.pdf, image.pdf.budget, (image.width, image.height), _levels(image)
    if len(planes) == 1:
        colors = palette(image, fill)
        return Raster(*size, planes, budget, b"" if colors == _GREYS else colors)
    if plain_components(pdf, image.space):
        planes = [plane.translate(_table(own)) for plane, own in zip(planes, levels, strict=True)]
        if len(planes) == 4:
            budget.spend(len(planes[0]) >> 2)
            planes = [in_bands(budget, partial(_looked_up, _lightness()), ink, planes[3]) for ink in planes[:3]]
        return Raster(*size, planes, budget)
    convert = partial(_rgb, conversion(pdf, image.space))

    def color(samples: tuple[int, ...]) -> bytes:
        budget.spend(_COLOR_COST)
        return convert([own[sample] for own, sample in zip(levels, samples, strict=True)])

    budget.spend(len(planes[0]))
    known = Memo(color, 16 * MOST_COLORS)
    rgb = in_bands(budget, lambda *bands: b"".join(map(known.__getitem__, zip(*bands, strict=True))), *planes)
    return Raster(*size, [rgb[at::3] for at in range(3)], budget)


def _unblended(image: ImageSource, colors: Raster, alpha: bytes) -> Raster:
    """A soft mask may name a matte: a colour with which the image was mixed, by the mask's own alpha."""
    pdf, mask = image.pdf, image.mask("SMask")
    family, base, *_ = [*pdf.as_list(image.space), None, None]
    space = base if pdf.as_name(family) == "Indexed" else image.space
    matte = pdf.as_numbers(mask.entries.get("Matte")) if mask else []
    if not matte or len(matte) != components(pdf, space):
        return colors
    colors = colors.without_palette()
    pdf.budget.spend(len(alpha) >> 2)
    pairs = zip(_rgb(conversion(pdf, space), matte), colors.planes, strict=False)  # grey has one plane
    planes = [in_bands(pdf.budget, partial(_looked_up, _unblending(level)), plane, alpha) for level, plane in pairs]
    return colors._replace(planes=planes)


def _opacity(mask: ImageSource, plane: bytes) -> Raster:
    """A soft mask's samples are alpha. A stencil paints where its samples are 0."""
    table = _table([1 - level if mask.is_stencil else level for level in _levels(mask)[0]])
    return Raster(mask.width, mask.height, [plane.translate(table)], mask.pdf.budget)


def mask_of(image: ImageSource) -> Raster | None:
    """The alpha from a mask that is an image of its own. None if there is none, or if it hides nothing."""
    if not (mask := image.mask("SMask") or image.mask("Mask")):
        return None
    if min(mask.width, mask.height) < 1:
        raise NeedsRenderingError("the image's mask has no size")
    alpha = _opacity(mask, _planes(mask)[0])
    return alpha if alpha.planes[0].strip(b"\xff") else None


def color_key(image: ImageSource) -> list[float]:
    return [] if image.mask("SMask") else image.pdf.as_numbers(image.entries.get("Mask"))


def _keyed(image: ImageSource, planes: list[bytes], ranges: list[float]) -> Raster:
    """A pixel is left out if each of its samples is in its range."""
    shown, scale = 0, 256 if image.bits == 16 else 1
    for plane, low, high in zip(planes, ranges[::2], ranges[1::2], strict=False):
        table = bytes([0 if low // scale <= value <= high // scale else 255 for value in range(256)])
        image.pdf.budget.check_clock()
        shown |= int.from_bytes(plane.translate(table))
    return Raster(image.width, image.height, [shown.to_bytes(len(planes[0]))], image.pdf.budget)


def raster(image: ImageSource, alpha: Raster | None, fill: int) -> Raster:
    planes = _planes(image)
    colors = _colors(image, planes, fill)
    if image.is_stencil:
        alpha = _opacity(image, planes[0])
    elif ranges := color_key(image):
        alpha = _keyed(image, planes, ranges)
    if not alpha:
        return colors
    size = max(colors.width, alpha.width), max(colors.height, alpha.height)
    image.pdf.budget.require("max_image_pixels", size[0] * size[1])
    image.pdf.budget.spend(size[0] * size[1] >> 3)
    opacity = alpha.resized(*size).planes[0]
    return _unblended(image, colors.resized(*size), opacity).with_alpha(opacity)


def as_png_already(image: ImageSource) -> bytes | None:
    """Rows with PNG predictors are a PNG's own rows. To undo the predictors would take seconds."""
    pdf, count = image.pdf, _count(image)
    shape = list(streams.predictor_shape(pdf, image.parameters))
    if pdf.as_int(image.parameters.get("Predictor")) < FIRST_PNG_PREDICTOR or shape != [count, image.bits, image.width]:
        return None
    is_rgb = plain_components(pdf, image.space) == 3 and image.bits >= 8 and image.decode in ([], [0, 1] * 3)
    if image.is_stencil or not (is_rgb or (count == 1 and image.bits <= 8)):
        return None
    step = _row_bytes(image) + 1
    rows = image.data(step * image.height, predicted=True)[: step * image.height]
    if len(rows) < step * image.height or rows[::step].translate(None, PNG_FILTERS):
        return None
    colors = b"" if is_rgb else palette(image, BLACK)
    return png(image.width, image.height, image.bits, count, b"" if colors == _GREYS else colors, rows, pdf.budget)
