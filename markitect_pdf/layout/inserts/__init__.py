"""What is drawn but reads as part of a line: bullets, check boxes, blanks with their values, and small pictures.

Most pages have none. So shapes are first gathered into graphics by their boxes alone, then held against the text, and
only the few that stand in a line are traced.
"""

from ...model.clues import Clues
from ...model.content import BOXES, Drawing, PageContent
from ...model.geometry import Box, contains, padded
from ...model.limits import Budget
from ..text.nearby import index_of
from ..text.phrases import Phrase
from .blanks import has_typed_value, join_blanks
from .bullets import add_bullets
from .graphics import BOX_GLYPHS, graphics_of
from .lines import OpenLines

_RIM = 0.3  # em by which the parts of an insert may stick out of it


def with_inserts(
    phrases: list[Phrase], content: PageContent, text: str, em: float, budget: Budget, clues: Clues | None
) -> PageContent:
    """Set them into the phrases, which stay sorted by baseline. Returns the content without what has become text."""
    has_box_glyphs = any(glyph in text for glyph in BOX_GLYPHS)
    if not (phrases and (any(content.drawing) or content.dashes or has_box_glyphs)):
        return content
    lines = OpenLines(phrases, content, em, budget, clues)
    graphics, on_form = graphics_of(lines), False
    if graphics or has_box_glyphs:
        from .answers import add_answers
        from .pictures import add_pictures

        answers = add_answers(graphics, lines, has_box_glyphs)
        on_form = any(words in BOXES for words in answers.values())
        if taken := [*answers, *add_pictures([each for each in graphics if each.box not in answers], lines)]:
            lines = OpenLines(phrases, _without(taken, lines), em, budget, clues)
    content = lines.content
    if content.drawing.rules and (on_form or has_typed_value(phrases, em)) and (blanks := join_blanks(lines, on_form)):
        rules = [rule for rule in content.drawing.rules if rule not in blanks]
        content = content._replace(drawing=content.drawing._replace(rules=rules))
    add_bullets(lines)
    return content


def _without(boxes: list[Box], lines: OpenLines) -> PageContent:
    taken, content = index_of([padded(box, _RIM * lines.em) for box in boxes], lines.budget), lines.content

    def is_left(part: Box) -> bool:
        return not any(contains(box, part) for box in taken.over(part))

    rules, fills, figures, images = content.drawing
    fills = [each for each in fills if is_left(each[0])]
    drawing = Drawing([*filter(is_left, rules)], fills, [*filter(is_left, figures)], [*filter(is_left, images)])
    return content._replace(drawing=drawing, dashes=[*filter(is_left, content.dashes)])
