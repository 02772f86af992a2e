"""A figure's file from its one image, where that shows what the page shows: no more, and the same way up."""

from math import ceil, floor

from ...model.backend import ImageFile
from ...model.geometry import Box, contains, overlaps, padded, sides, transform
from ..content.paths import STROKE, Paint, extent, rectangle, stroke_width
from ..drawn import Drawn
from . import samples
from .codecs import in_own_format
from .raster import Raster, with_profile
from .source import ImageSource, NeedsRenderingError

_UNIT = (0.0, 0.0, 1.0, 1.0)
_FRAME = 3.0  # points by which a border reaches beyond an image, or into it
_UNCUT = 1.0  # point that a clip may take off an image's edge, by rounding
_STRAIGHT = 0.01  # points by which an image's side leans, at most


def images_in(drawn: Drawn, box: Box) -> dict[int, ImageSource]:
    """By their place among the page's paints. Raises if one is larger than the limit."""
    canvas, budget = drawn.canvas, drawn.canvas.toolbox.pdf.budget
    budget.spend(len(canvas.paints) + len(canvas.runs))
    inside = (number for number in canvas.images if overlaps(canvas.paints[number].clip, box))
    found = {number: ImageSource(canvas, canvas.images[number]) for number in inside}
    for image in found.values():
        for each in filter(None, (image, image.mask("SMask"), image.mask("Mask"))):
            budget.require("max_image_pixels", each.width * each.height)
    return found


def redactions(drawn: Drawn, box: Box) -> list[Box]:
    """What annotations are meant to hide, and PDFium would show: it draws neither of these kinds by itself."""
    overlays = drawn.annotations.overlays
    hiding = (each for each in overlays if each.kind == "Redact" or (each.kind == "Polygon" and each.content))
    return [area for each in hiding if overlaps(area := transform(each.rectangle, drawn.page.matrix), box)]


def extracted(drawn: Drawn, box: Box, images: dict[int, ImageSource]) -> ImageFile:
    paints = drawn.canvas.paints
    # A backdrop is under the figure, and larger.
    own = [number for number in images if contains(box, paints[number].clip, _FRAME)]
    if not own or not contains(paints[own[-1]].clip, box, _FRAME):
        raise NeedsRenderingError("it is a drawing, or has several parts")
    image, paint = images[own[-1]], paints[own[-1]]
    if _is_marked(drawn, own[-1]) or redactions(drawn, box):
        raise NeedsRenderingError("something is drawn over the image")
    if not paint.ink.is_opaque(paint.ink.fill_alpha) or paint.ink.blending():
        raise NeedsRenderingError("the image is blended, or clipped to a shape")
    if _has_transfer_function(drawn):
        raise NeedsRenderingError("the page changes the image's colours")
    if min(image.width, image.height) < 1:
        raise NeedsRenderingError("the image has no size")
    alpha = samples.mask_of(image)
    is_masked = alpha or samples.color_key(image)
    if len(own) > 1 and (is_masked or image.is_stencil):
        raise NeedsRenderingError("it has several layers")
    is_whole = contains(paint.clip, transform(_UNIT, paint.matrix), _UNCUT)
    turn = _turn(paint)
    is_plain = is_whole and not is_masked and not any(turn)
    if image.codec and is_plain:
        return in_own_format(image, paint.color)
    if image.codec:
        raise NeedsRenderingError("the image is turned, cropped or masked")
    if is_plain and (ready := samples.as_png_already(image)):
        return ImageFile(".png", with_profile(ready, samples.profile(image)))
    raster = samples.raster(image, alpha, paint.color)
    raster = (raster.transposed() if turn[0] else raster).flipped(*turn[1:])
    raster = raster if is_whole else _clipped(raster, paint)
    return ImageFile(".png", with_profile(raster.png(), samples.profile(image)))


def _is_marked(drawn: Drawn, number: int) -> bool:
    canvas = drawn.canvas
    image = canvas.paints[number]
    inner = padded(image.clip, -_UNCUT)
    text = (run for run in canvas.runs[image.runs_before :] if not run.style.hidden)
    return (
        canvas.crowded  # then not every paint is known
        or any(
            overlaps(extent(each), inner) and not _is_border(each, image.clip) for each in canvas.paints[number + 1 :]
        )
        or any(overlaps(run.box(), padded(inner, -run.size / 4)) for run in text)
    )


def _has_transfer_function(drawn: Drawn) -> bool:
    """ISO 32000, 10.5. They are too rare to follow in the graphics state, so any on the page counts."""
    pdf = drawn.canvas.toolbox.pdf
    states = pdf.as_dict(pdf.as_dict(drawn.page.entries.get("Resources")).get("ExtGState")).values()
    pdf.budget.spend(len(states))
    given = (pdf.as_list(pdf.as_dict(state).get(key)) for state in states for key in ("TR", "TR2"))
    return any(pdf.as_dict(function) for functions in given for function in functions)


def _is_border(paint: Paint, image: Box) -> bool:
    around = rectangle(paint.path, paint.matrix) if paint.kind == STROKE else None
    return around is not None and contains(around, image, _UNCUT) and stroke_width(paint) <= _FRAME


def _turn(paint: Paint) -> tuple[bool, bool, bool]:
    """Whether its rows become columns, and whether it is then flipped across and down. Its first row is at y = 1."""
    a, b, c, d, _, _ = paint.matrix
    if abs(b) + abs(c) < _STRAIGHT:
        return False, a < 0, d > 0
    if abs(a) + abs(d) < _STRAIGHT:
        return True, c > 0, b < 0
    raise NeedsRenderingError("the image is tilted")


def pixels_of(part: Box, whole: Box, raster: Raster) -> tuple[int, int, int, int]:
    """Those that show in a part of the box that the raster fills."""
    width, height = sides(whole)
    left, right = (max(0, (x - whole[0]) / width) * raster.width for x in part[::2])
    top, bottom = (max(0, (y - whole[1]) / height) * raster.height for y in part[1::2])
    left, top, right, bottom = (round(side, 3) for side in (left, top, right, bottom))
    return floor(left), floor(top), min(raster.width, ceil(right)), min(raster.height, ceil(bottom))


def _clipped(raster: Raster, paint: Paint) -> Raster:
    left, top, right, bottom = pixels_of(paint.clip, transform(_UNIT, paint.matrix), raster)
    if left >= right or top >= bottom:
        raise NeedsRenderingError("the image has no size")
    return raster.cropped(left, top, right, bottom)
