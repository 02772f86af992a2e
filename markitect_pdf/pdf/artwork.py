"""What a page itself gives as one picture, with the author's description of it."""

from typing import TYPE_CHECKING

from ..model.content import Artwork, Container
from ..model.geometry import Box, sides, union
from .content.paths import blots_out, extent
from .drawn import Drawn

if TYPE_CHECKING:
    from .document.tags import Tags

_MEASURED = 100  # paints of one mark: spread evenly, they tell its extent
_UNCOVERED = 0.02  # of a picture's side, that a cover may leave bare


def artwork(drawn: Drawn, tags: "Tags") -> list[Artwork]:
    canvas = drawn.canvas
    forms = [Artwork(state.clip) for state, _ in canvas.figures]
    if not canvas.painted:
        return forms
    marks: dict[Container, list[int]] = {}
    for mark, tag in tags.of_page(drawn.page.entries, canvas.painted).items():
        if (figure := tag.within("Figure")) and canvas.paints[canvas.painted[mark]]:
            marks.setdefault(figure, []).append(mark)
    return forms + [_tagged(drawn, own, figure.alt) for figure, own in marks.items()]


def _tagged(drawn: Drawn, marks: list[int], alt: str) -> Artwork:
    canvas = drawn.canvas
    spans = [canvas.painted[mark] for mark in marks]
    paints = [paint for span in spans for paint in canvas.paints[span]]
    box = union([extent(paint, 0.0) for paint in paints[:: 1 + len(paints) // _MEASURED]])
    is_told = alt and not _is_covered(drawn, box, max([span.stop for span in spans]))
    canvas.toolbox.pdf.budget.spend(len(alt))
    return Artwork(box, " ".join(alt.split()) if is_told else "")


def _is_covered(drawn: Drawn, box: Box, start: int) -> bool:
    """The description of a picture that was blacked out would give it away."""
    later = drawn.canvas.paints[start:]
    drawn.canvas.toolbox.pdf.budget.spend(len(later))
    return any(blots_out(each, box, _UNCOVERED * max(sides(box))) for each in later)
