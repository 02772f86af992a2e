"""Small images and drawings that stand in a sentence, as the keys in a manual do. Lengths are in em of the line."""

from math import inf

from ...lexicon.numbers import is_marker
from ...lexicon.sentences import ends_sentence, has_east_asian, has_plain_word, has_word
from ...model.content import BOXES
from ...model.decisions import Decision, Reason, weigh
from ...model.geometry import Box, contains, sides
from ..figures.finder import description
from ..text.nearby import AreaIndex, index_of
from ..text.phrases import Phrase
from .contours import form_of
from .graphics import Graphic
from .lines import TOUCH, Beside, OpenLines, goes_on

_SMALLEST, _THINNEST, _TALLEST, _WIDEST = 0.55, 0.3, 3.2, 20.0
_SPACE, _STRETCHED = 0.9, 1.6  # from the words beside it; in a justified line, or where the sentence plainly goes on
_UNEVEN = 0.45  # between its two gaps: an icon that is nearer to the next words is theirs
_HANGS = 0.45  # of its height is under the baseline, at most
_FLOATS = 0.8  # by which an icon's ink may float over the middle of the letters
_SMALLEST_PRINT, _TITLE = 0.55, 1.6  # times the page's text
_SAME_SIZE = 0.2
_NEXT_LINE = 2.0
_FULL_LINE = 12
_LIST = 8  # above and below, where the next item's picture is sought


class AsPicture(Reason):
    GOES_ON = 4, "the sentence goes on after it"
    SPACED = 2, "is spaced as a word is"
    NO_LEAD = -3, "no open sentence leads to it"
    IN_COLUMN = -3, "opens its line, as others above or below it do"
    NEXT_ITEM = -3, "opens its line, and hangs in the margin or has another in the next line"
    ICON_ROW = -4, "the words before it have a picture of their own"
    AFTER_BOLD = -2, "ends a line in bold"
    ORNAMENT = -6, "ends a title, or is higher than the line that it ends"
    NO_PROSE = -6, "the words beside it are labels"
    BARE = -6, "is a bare square or disc, as a swatch or a separator is"
    AFTER_LINK = -6, "follows a link or a check box"


def add_pictures(graphics: list[Graphic], lines: OpenLines) -> list[Box]:
    """Returns the boxes of those that have become a mark."""
    unread, taken = index_of([each.box for each in graphics], lines.budget), set[Box]()
    for graphic in sorted([each for each in graphics if _is_by_words(each.box, lines)], key=lambda each: each.box):
        box, around = graphic.box, _around(graphic.box, lines)
        left, right = (each if _gap(box, each, lines) < _STRETCHED else None for each in (around.left, around.right))
        if left and right and abs(left.size - right.size) > _SAME_SIZE * right.size:
            left, right = (None, right) if _gap(box, right, lines) < _SPACE else (left, None)
        if around.on or not (left or (right and _gap(box, right, lines) < _SPACE)):
            continue
        if lines.noted(box, _in_sentence(graphic, left, right, lines, unread, taken)):
            joined, alt = [each for each in (left, right) if each], description(box, lines.content)
            lines.put(f"[figure: {alt}]" if alt else "[figure]", box, around, joined, joined[-1])
            taken.add(box)
    return sorted(taken)


def _is_by_words(box: Box, lines: OpenLines) -> bool:
    """A quick test, which logos and most parts of a diagram fail."""
    x0, top, x1, bottom = box
    row = lines.between(top - TOUCH * lines.em, bottom + _FLOATS * lines.em)
    near = [each for each in row if each.x0 - x1 < _STRETCHED * each.size > x0 - each.x1]
    return any(has_word(each.text) or goes_on(each) for each in near) and not lines.is_written_over(box)


def _around(box: Box, lines: OpenLines) -> Beside:
    x0, top, x1, bottom = box
    around = lines.beside((x0, top - TOUCH * lines.em, x1, bottom + TOUCH * lines.em))
    if around.on or min(_gap(box, around.left, lines), _gap(box, around.right, lines)) < _STRETCHED:
        return around
    return lines.beside((x0, top, x1, bottom + _FLOATS * lines.em))


def _gap(box: Box, words: Phrase | None, lines: OpenLines) -> float:
    """To words that it could stand in line with. No rule parts it from them, or ties it into a diagram."""
    if words is None:
        return inf
    (width, height), em = sides(box), words.size
    gap = (box[0] - words.x1 if words.x0 < box[0] else words.x0 - box[2]) / em
    fits = height < _TALLEST * em and _THINNEST * em < width < _WIDEST * em and max(width, height) > _SMALLEST * em
    sits = em > _SMALLEST_PRINT * lines.em and box[3] - words.y < _HANGS * height
    if not (fits and sits and -TOUCH / 2 < gap < _STRETCHED):
        return inf
    line = min(words.x1, box[0] - TOUCH * em), words.middle, max(words.x0, box[2] + TOUCH * em), words.middle
    return gap if all(contains(box, rule, TOUCH * em) for rule in lines.rules.over(line)) else inf


def _in_sentence(
    graphic: Graphic, left: Phrase | None, right: Phrase | None, lines: OpenLines, every: AreaIndex[Box], read: set[Box]
) -> Decision:
    """Where it has no words on one side, the line above or below stands for them."""
    box, words = graphic.box, right or left
    assert words
    (x0, top, x1, bottom), em = box, words.size

    def has_other(place: Box) -> bool:
        return any(each != box and each not in read for each in every.over(place))

    before, after = _gap(box, left, lines), _gap(box, right, lines)
    above = None if left else _line_above(box, words, lines)
    lead = left or (above if above and _wraps_into(above, box, words) else None)
    is_led = lead is not None and not (is_marker(lead.text) or ends_sentence(lead.text.removesuffix(":")))
    below = [] if right else lines.between(bottom, bottom + _NEXT_LINE * em)
    rest = (
        [right] if right else [each for each in below if abs(each.x0 - words.x0) < _NEXT_LINE * em and each.size == em]
    )
    is_resumed, is_between = any(map(goes_on, rest)), bool(left and right)
    hangs = above is not None and abs(above.x0 - words.x0) < TOUCH * em
    measures: dict[Reason, object] = {
        AsPicture.GOES_ON: is_resumed,
        AsPicture.SPACED: max(before, after) < _SPACE and before - after < _UNEVEN
        if is_between
        else min(before, after) < _SPACE,
        AsPicture.NO_LEAD: not is_led,
        AsPicture.IN_COLUMN: not left and has_other((x0, top - _LIST * em, x1, bottom + _LIST * em)),
        AsPicture.NEXT_ITEM: hangs
        or (not left and has_other((x0, top - _NEXT_LINE * em, x1, bottom + _NEXT_LINE * em))),
        AsPicture.ICON_ROW: left and right and has_other((left.x0 - _SPACE * em, left.middle, left.x0, left.middle)),
        AsPicture.AFTER_BOLD: not right and words.runs[-1].style.bold,
        AsPicture.ORNAMENT: not right and (em > _TITLE * lines.em or bottom - top > _NEXT_LINE * em),
        AsPicture.NO_PROSE: not _is_prose(left, right, is_led),
        AsPicture.AFTER_LINK: left and (left.runs[-1].style.link or left.text.endswith(BOXES)),
    }
    if weigh(measures):  # only then is it worth tracing
        measures[AsPicture.BARE] = not (is_between and is_resumed) and _is_bare(graphic)
    return weigh(measures)


def _line_above(box: Box, words: Phrase, lines: OpenLines) -> Phrase | None:
    top = words.middle - _NEXT_LINE * words.size - (box[3] - box[1]) / 2
    near = [each for each in lines.over((box[0], top, words.x1, words.top)) if each.size == words.size]
    return near[-1] if near else None


def _wraps_into(above: Phrase, box: Box, words: Phrase) -> bool:
    em = words.size
    return above.x0 < box[0] + em / 2 and above.x1 > max(box[0] + _FULL_LINE * em, words.x1 - _STRETCHED * em)


def _is_prose(left: Phrase | None, right: Phrase | None, is_led: bool) -> bool:
    """One word such as "Press" may lead to it. Without a lead, or with nothing after it, a word or two are a label."""
    if not left:
        return right is not None and (has_plain_word(right.text) or goes_on(right)) and (is_led or _has_several(right))
    *first, word = left.text.split()
    if word.istitle() and word[2:].isalpha() and all(map(is_marker, first)) and not left.runs[-1].style.bold:
        return True
    if right:
        return has_plain_word(left.text) or has_plain_word(right.text[:_FULL_LINE])
    return has_plain_word(left.text) and _has_several(left)


def _has_several(words: Phrase) -> bool:
    return words.text.count(" ") > 1 or has_east_asian(words.text, 2)


def _is_bare(graphic: Graphic) -> bool:
    return bool(graphic.shapes) and all(
        form_of(each, oblong=True) for shape in graphic.shapes for each in shape.trace()
    )
