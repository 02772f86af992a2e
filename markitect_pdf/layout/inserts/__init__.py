"""What is drawn but reads as part of a line: check boxes, blanks with their values, and small pictures.

Most pages have none, which `hints` shows quickly.
"""

from ...model.content import LARGEST_SHAPE, PageContent
from ...model.limits import Budget
from ..text.phrases import Phrase
from .hints import BOX_GLYPHS, has_small_shapes, has_typed_value, squares_of_rules


def with_inserts(phrases: list[Phrase], content: PageContent, text: str, budget: Budget) -> PageContent:
    """Set them into the phrases, which stay sorted by baseline. Returns the content without what has become text."""
    if not phrases:
        return content
    drawing = content.drawing
    squares = squares_of_rules(drawing.rules)
    shapes = content.shapes() if squares or has_small_shapes(drawing) else []
    has_box_glyphs = any(glyph in text for glyph in BOX_GLYPHS)
    has_small_images = any(bottom - top < LARGEST_SHAPE for _, top, _, bottom in drawing.images)
    if not (shapes or has_box_glyphs or has_small_images or (drawing.rules and has_typed_value(phrases))):
        return content
    from .setting import set_inserts

    return set_inserts(phrases, content, shapes, squares, has_box_glyphs, budget)
