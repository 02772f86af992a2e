"""Tell a scan, whose hidden text is its own, from a picture that hides text."""

from collections import defaultdict

from ...model.content import Run
from ...model.geometry import area, overlaps
from .hiding import INVISIBLE, OCR_HIDING
from .images import describe
from .interpreter import Interpreter
from .paths import outlined_glyphs

_MOST_COMPARISONS = 2_000_000
_SMALLEST_SCAN = 0.1  # of a page that has visible text: less is a logo or a photograph
_WHOLE_PAGE = 0.6  # of the page
_FEWEST_OUTLINES = 10  # shapes that make a page without text a drawing of text


def patches(page: Interpreter, numbers: list[int]) -> list[int]:
    """Those of the images that are opaque, and too small or too coarse to be a scan of the text under them."""
    # A scan may come in strips or tiles, which share their sides.
    painted, lined_up = 0.0, defaultdict[tuple[bool, int, int], float](float)
    for number in page.images:
        box = page.paints[number].clip
        painted += area(box)
        for across in (False, True):
            lined_up[across, round(box[across]), round(box[across + 2])] += area(box)
    found, whole = [], area(page.page)
    for number in numbers:
        paint = page.paints[number]
        image, box = describe(page.toolbox.pdf, page.images[number], paint), paint.clip
        size = max(lined_up[across, round(box[across]), round(box[across + 2])] for across in (False, True))
        is_small = size < _SMALLEST_SCAN * whole and painted < _WHOLE_PAGE * whole
        if image.opaque and (is_small or (image.coarse and size < _WHOLE_PAGE * whole)):
            found.append(number)
    return found


def ocr_layer(page: Interpreter, hidden: dict[Run, str], covers: dict[Run, int]) -> list[Run]:
    """Hidden text is a scan's own if it lies where a picture shows, and outweighs the visible text there."""
    unseen = [run for run, reason in hidden.items() if reason in OCR_HIDING]
    visible = [run for run in page.runs if run not in hidden]
    pictures = [(number, page.paints[number].clip) for number in page.images]
    if len(pictures) * len(page.runs) > _MOST_COMPARISONS:
        pictures = [(pictures[-1][0], page.page)]
    elif not visible and not pictures and outlined_glyphs(page.paints, page.curves) >= _FEWEST_OUTLINES:
        pictures = [(len(page.paints), page.page)]
    painted = 0.0
    for _, box in pictures:
        painted += area(box)
    if not pictures or (visible and painted < _SMALLEST_SCAN * area(page.page)):
        return []

    def cover(run: Run) -> int:
        """With no other text on the page, even a small picture over the text may be its scan: a receipt's, say."""
        number = covers.get(run, -1)
        image = page.images.get(number) if not visible else None
        return number - 1 if image and not describe(page.toolbox.pdf, image, page.paints[number]).coarse else number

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
