"""Is the text on a picture of a page only stamped on it, or is the picture the background of a cover or a slide?"""

from ..model.content import WHITE, Run
from ..model.geometry import Box, overlaps
from ..pdf.content.colors import are_alike
from ..pdf.content.images import Image

_MARGIN = 0.1  # of the page, where filing headers and Bates numbers stand
_TITLE_SIZE = 20  # points
_MARGIN_STAMPS = 2  # lines: with so many, even large words in the middle are a stamp
# Characters within the margins. Backgrounds are seldom grey, so a grey picture may also be a form that was typed on.
_MOST_ON_COLOR, _MOST_ON_GREY = 120, 400


def are_stamps(runs: list[Run], page: Box, images: list[Image]) -> bool:
    _, _, width, height = page
    is_grey = all(image.grey for image in images)
    if all(image.coarse for image in images) or (width > height and not is_grey):
        return False
    body = _MARGIN * width, _MARGIN * height, (1 - _MARGIN) * width, (1 - _MARGIN) * height
    inner = {run for run in runs if overlaps(run.box(), body)}
    if sum(len(run.text) for run in inner) > (_MOST_ON_GREY if is_grey else _MOST_ON_COLOR):
        return False
    if any(are_alike(run.style.color, WHITE) for run in inner):  # it would not show on paper
        return False
    large = [run.text for run in inner if run.size >= _TITLE_SIZE and not run.style.angle]
    in_margins = {round(run.y) for run in runs if run not in inner}
    return not large or len(in_margins) >= _MARGIN_STAMPS or (is_grey and "".join(large).isupper())
