"""Tell a scan, whose hidden text is its own, from a picture that hides text."""

from collections import defaultdict
from functools import cached_property

from ...model.content import WHITE, Run
from ...model.geometry import area, contains, intersection, overlaps, sides, union
from .box_index import RunIndex
from .colors import OF_THE_FILL, UNKNOWN_COLOR, are_alike
from .hiding import INVISIBLE, OCR_HIDING, UNSEEN_COLOR
from .images import describe
from .interpreter import Interpreter
from .paths import AREA, FILL, SMALLEST_COVER, UNIT_SQUARE, Paint, outlined_glyphs

_MOST_COMPARISONS = 2_000_000
_SMALLEST_SCAN = 0.1  # of a page that has visible text: less is a logo or a photograph
_WHOLE_PAGE = 0.6  # of the page
_FILLED = 0.1  # of a picture within a page: the text of a scan spreads over more
_PALE = 96  # of 255, in each channel
_FEWEST_OUTLINES = 10  # shapes that make a page without text a drawing of text


def with_images_as_fills(page: Interpreter, index: RunIndex) -> list[Paint]:
    """The page's paints, with a fill for each image that is of one colour, or is no scan of the text under it."""
    paints, pictures, toolbox = page.paints[:], _Pictures(page), page.toolbox
    for number, source in page.images.items():
        paint = paints[number]
        if min(sides(paint.clip)) < SMALLEST_COVER or (near := index.under(paint.clip)) == []:
            continue
        color, is_over = toolbox.flat_colors[source], min(near or [0]) < paint.runs_before
        opaque = toolbox.opaque_parts[source] if is_over or color is not None else b""
        if opaque and (_is_blank(page, number) or opaque != UNIT_SQUARE or not pictures.may_be_scan(number)):
            color = UNKNOWN_COLOR if color is None else paint.color if color == OF_THE_FILL else color
            kind = FILL if opaque == UNIT_SQUARE else FILL | AREA
            paints[number] = paint._replace(kind=kind, path=opaque, color=color)
    return paints


class _Pictures:
    """A scan may come in strips or tiles, which share their sides."""

    def __init__(self, page: Interpreter) -> None:
        self._page = page

    @cached_property
    def _sizes(self) -> tuple[float, dict[tuple[bool, int, int], float]]:
        painted, lined_up = 0.0, defaultdict[tuple[bool, int, int], float](float)
        for number in self._page.images:
            paint = self._page.paints[number]
            (a, b, c, d, _, _), box = paint.matrix, paint.clip
            painted += (size := min(area(box), abs(a * d - b * c)))  # a tilted one fills less than its box
            for across in (False, True):
                lined_up[across, round(box[across]), round(box[across + 2])] += size
        return painted, lined_up

    def may_be_scan(self, number: int) -> bool:
        page, (painted, lined_up) = self._page, self._sizes
        paint, whole = page.paints[number], area(page.page)
        box = paint.clip
        size = max(lined_up[across, round(box[across]), round(box[across + 2])] for across in (False, True))
        if size >= _WHOLE_PAGE * whole:
            return True
        if describe(page.toolbox.pdf, page.images[number], paint).coarse:
            return False
        if painted >= _WHOLE_PAGE * whole:
            return True
        return size >= _SMALLEST_SCAN * whole and (size > area(box) or not _is_laid_over_text(page, paint))


def _is_laid_over_text(page: Interpreter, picture: Paint) -> bool:
    """Does it hide text like that around it, and either cut through lines or have only a little under it?"""
    page.toolbox.pdf.budget.spend(len(page.runs))
    box, drawn = picture.clip, [run for run in page.runs[: picture.runs_before] if not run.style.hidden]
    under = [run for run in drawn if overlaps(run.box(), box)]
    fonts = {run.style.font for run in page.runs if not (run.style.hidden or contains(box, run.box(), run.size))}
    if not any(run.style.font in fonts for run in under):
        return False
    cuts = any(not contains(box, run.box(), 2 * run.size) for run in under)
    return cuts or area(intersection(union(map(Run.box, under)), box)) < _FILLED * area(box)


def _is_blank(page: Interpreter, number: int) -> bool:
    """Of one colour. A pale one of the page's size blacks nothing out, and may stand in for a scan that was removed."""
    color = page.toolbox.flat_colors[page.images[number]]
    if color is None or color < 0:
        return color is not None
    return min(color.to_bytes(3)) < _PALE or area(page.paints[number].clip) < _WHOLE_PAGE * area(page.page)


def ocr_layer(page: Interpreter, hidden: dict[Run, str], covers: dict[Run, int]) -> list[Run]:
    """Hidden text is a scan's own if it lies where a picture shows, and outweighs the visible text there."""
    unseen = [run for run, reason in hidden.items() if reason in OCR_HIDING]
    visible = [run for run in page.runs if run not in hidden]
    pictures = [(number, page.paints[number].clip) for number in page.images]
    if len(pictures) * len(page.runs) > _MOST_COMPARISONS:
        pictures = [(pictures[-1][0], page.page)]
    elif not visible and not pictures and outlined_glyphs(page.paints, page.curves) >= _FEWEST_OUTLINES:
        pictures = [(len(page.paints), page.page)]
        unseen = [run for run in unseen if run not in covers or are_alike(page.paints[covers[run]].color, WHITE)]
    painted = 0.0
    for _, box in pictures:
        painted += area(box)
    if not pictures or (visible and painted < _SMALLEST_SCAN * area(page.page)):
        return []

    blends = UNSEEN_COLOR in hidden.values()  # then into a picture of one colour, perhaps, which shows no text
    flat = [(at, box) for at, box in pictures if blends and at in page.images and _is_blank(page, at)]

    def cover(run: Run) -> int:
        """With no other text on the page, even a small picture over the text may be its scan: a receipt's, say."""
        number = covers.get(run, -1)
        if hidden.get(run) == UNSEEN_COLOR:
            return max([number, *(at for at, box in flat if contains(box, run.box(), run.size))])
        if visible or number not in page.images or _is_blank(page, number):
            return number
        return number if describe(page.toolbox.pdf, page.images[number], page.paints[number]).coarse else number - 1

    def on_pictures(runs: list[Run]) -> list[Run]:
        page.toolbox.pdf.budget.spend(len(runs) * len(pictures) >> 3)
        boxes = ((run, run.box(), cover(run)) for run in runs)
        return [run for run, box, over in boxes if any(at > over and overlaps(each, box) for at, each in pictures)]

    layer = on_pictures(unseen)
    if sum(len(run.text) for run in layer) <= sum(len(run.text) for run in on_pictures(visible)):
        return []
    if visible or 2 * len(layer) < len(unseen):
        return layer
    # Compressors keep only patches of a scan as images, and draw the rest as shapes.
    return list(dict.fromkeys(layer + [run for run in unseen if hidden[run] == INVISIBLE and run not in covers]))
