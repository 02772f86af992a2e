"""Small images and drawings that stand in a sentence, as the keys in a manual do. Lengths are in em of the line."""

from collections.abc import Iterator

from ...lexicon.numbers import is_marker
from ...lexicon.sentences import ends_sentence, has_east_asian
from ...model.content import BOXES, LARGEST_SHAPE, WHITE, Shape
from ...model.geometry import Box, area, contains, intersection, sides, union
from ..bands import Bands
from ..text.phrases import Phrase
from .lines import CLOSERS, Beside, Lines, goes_on
from .outlines import box_of, frame_of

_SMALLEST, _THINNEST, _TALLEST, _WIDEST = 0.55, 0.3, 3.2, 20.0
_MOST_IMAGES = 1000
_SPACE, _STRETCHED = 0.9, 1.6  # from the words beside it; in a justified line, or where the sentence plainly goes on
_UNEVEN = 0.45  # between its two gaps: an icon that is nearer to the next words is theirs
_HANGS = 0.45  # of its height is under the baseline, at most
_TOUCH, _CLOSE = 1.0, 6.0  # points between the parts of one picture, and along a word or a formula in outlines
_RULE, _DASH = 1.5, 12  # points: a shape so thin and longer than this is a rule
_SPECK = 4  # points
_FLOATS = 8  # points
_SMALLEST_PRINT, _TITLE = 5.5, 16  # points
_SAME_SIZE = 0.2
_NEXT_LINE = 2.0
_LINE_OF_TEXT = 12
_LIST = 8  # above and below, where the next item's picture is sought
_BLANK = None, WHITE


def add_pictures(lines: Lines, shapes: list[Shape]) -> list[Box]:
    """Returns the boxes of those that have become a mark."""
    content = lines.content
    images = [box for box in content.drawing.images if box[3] - box[1] < LARGEST_SHAPE][:_MOST_IMAGES]
    parts: list[tuple[Box, Shape | None]] = [(each.box, each) for each in shapes if _shows(each)]
    pictures = dict(_together(parts + [(box, None) for box in images], lines))
    index = Bands(((box, box) for box in pictures), content.height, lines.budget)
    described = Bands(((each.box, each) for each in content.artwork if each.alt), content.height, lines.budget)
    taken = []
    for box in sorted(pictures):
        if not _is_by_text(box, lines) or (around := _around(box, lines)).on:
            continue
        index.remove(box, box)
        joined = _sentence(box, around, lines, index)
        if not joined or (_is_plain(pictures[box]) and not _is_in_mid_sentence(joined)):
            index.add(box, box)
            continue
        alts = [alt for place, alt in described.over(box) if 2 * area(intersection(place, box)) > area(place)]
        words = f"[figure: {' '.join(alts)}]" if alts else "[figure]"
        lines.put(words, box, around, joined, joined[-1])
        taken.append(box)
    return taken


def _is_by_text(box: Box, lines: Lines) -> bool:
    """A quick test, which logos and most parts of a diagram fail."""
    x0, top, x1, bottom = box
    row = lines.between(top - _TOUCH, bottom + _FLOATS)
    return any(max(each.x0 - x1, x0 - each.x1) <= _STRETCHED * each.size for each in row)


def _around(box: Box, lines: Lines) -> Beside:
    """An icon's ink may float over the middle of the letters."""
    x0, top, x1, bottom = box
    around = lines.beside((x0, top - _TOUCH, x1, bottom + _TOUCH))
    if around.on or min(_gap(box, around.left, lines), _gap(box, around.right, lines)) < _STRETCHED:
        return around
    return lines.beside((x0, top, x1, bottom + _FLOATS))


def _shows(shape: Shape) -> bool:
    width, height = sides(shape.box)
    return min(width, height) > _RULE or max(width, 2 * height) < _DASH


def _together(parts: list[tuple[Box, Shape | None]], lines: Lines) -> Iterator[tuple[Box, list[Shape | None]]]:
    """Those that touch make one picture."""
    pictures: dict[Box, list[Shape | None]] = {}
    index: Bands[Box] = Bands((), lines.content.height, lines.budget)
    for box, shape in parts:
        if shape and shape.fill in _BLANK and shape.stroke in _BLANK:  # it shows only on another
            for other in index.over(box):
                if contains(other, box):
                    pictures[other].append(shape)
            continue
        across = _CLOSE if shape else _TOUCH
        touched = index.over((box[0] - across, box[1] - _TOUCH, box[2] + across, box[3] + _TOUCH))
        if len(touched) == 1 and contains(touched[0], box):
            pictures[touched[0]].append(shape)
            continue
        own = [shape]
        for other in touched:
            own, more = sorted((own, pictures.pop(other)), key=len, reverse=True)
            own += more
            index.remove(other, other)
        box = union([box, *touched])
        if box in pictures:
            index.remove(box, box)
        pictures[box] = own
        index.add(box, box)
    return (
        (box, own)
        for box, own in pictures.items()
        if _RULE < box[3] - box[1] < LARGEST_SHAPE and max(sides(box)) > _SPECK
    )


def _is_plain(parts: list[Shape | None]) -> bool:
    """A bare square or disc is more often a swatch or a separator."""
    return all(
        shape is not None and all(frame_of(each, box_of(each), True) for each in shape.trace()) for shape in parts
    )


def _is_in_mid_sentence(joined: list[Phrase]) -> bool:
    return len(joined) == 2 and goes_on(joined[1]) and sum(each.text.count(" ") for each in joined) > 1


def _gap(box: Box, phrase: Phrase | None, lines: Lines) -> float:
    """To words that it could stand in line with."""
    if phrase is None:
        return _WIDEST
    (width, height), em = sides(box), phrase.size
    fits = _RULE < height < _TALLEST * em and _THINNEST * em < width < _WIDEST * em
    fits = fits and em > _SMALLEST_PRINT and max(width, height) > _SMALLEST * em and box[3] - phrase.y < _HANGS * height
    x0, x1 = (phrase.x1, box[0]) if phrase.x0 < box[0] else (box[2], phrase.x0)
    if not fits or not -_TOUCH / 2 < x1 - x0 <= _STRETCHED * em or _meets_rule(box, phrase, lines):
        return _WIDEST
    return (x1 - x0) / em


def _meets_rule(box: Box, words: Phrase, lines: Lines) -> bool:
    """One that parts it from the words, or that ties it into a diagram."""
    x0, x1 = min(words.x1, box[0] - _TOUCH), max(words.x0, box[2] + _TOUCH)
    line = x0, words.middle, x1, words.middle
    return any(not contains(box, rule, _TOUCH) for rule in lines.rules.over(line))


def _sentence(box: Box, around: Beside, lines: Lines, pictures: Bands[Box]) -> list[Phrase]:
    """The words before and after it, if it is part of their sentence."""
    left, right = around.left, around.right
    before, after = _gap(box, left, lines), _gap(box, right, lines)
    if left and before < _STRETCHED and (left.text.endswith(BOXES) or left.runs[-1].style.link):
        return []  # after a link, it shows that this is one
    if left and right and before < _STRETCHED > after and abs(left.size - right.size) < _SAME_SIZE * right.size:
        is_even = abs(before - after) < _UNEVEN
        if _has_own_picture(left, pictures) and not (goes_on(right) and is_even):
            return []
        if is_marker(left.text) or not _is_open(left):
            return [left, right] if goes_on(right) and (_is_prose(right.text) or _is_prose(left.text)) else []
        is_set = goes_on(right) or (max(before, after) < _SPACE and before - after < _UNEVEN)
        return [left, right] if is_set and (_leads_in(left) or _is_prose(right.text[:_LINE_OF_TEXT])) else []
    if right and after < _SPACE:
        return [right] if _opens_line(box, right, lines, pictures) else []
    return [left] if left and before < _STRETCHED and _leads_in(left) and _ends_line(box, left, before, lines) else []


def _is_prose(text: str) -> bool:
    """Has it a word in small letters, or in a script without capitals? Names and a diagram's labels have none."""
    words = [word.strip(CLOSERS) for word in text.split()]
    return any(len(word) > 1 and word.isalpha() and word == word.lower() for word in words) or (
        has_east_asian(text or " ", 2)
    )


def _leads_in(words: Phrase) -> bool:
    """Prose does, and so does one word such as "Press"."""
    word = words.text.rpartition(" ")[2]
    is_alone = word == words.text or is_marker(words.text.removesuffix(word).rstrip())
    return _is_prose(words.text) or (
        is_alone and word[2:].isalpha() and word.istitle() and not words.runs[-1].style.bold
    )


def _has_own_picture(phrase: Phrase, pictures: Bands[Box]) -> bool:
    """Is a picture left unread before it, as in a row of icons with their labels?"""
    place = phrase.x0 - _SPACE * phrase.size, phrase.middle, phrase.x0, phrase.middle
    return bool(pictures.over(place))


def _opens_line(box: Box, words: Phrase, lines: Lines, pictures: Bands[Box]) -> bool:
    """It does if the line above wraps into it, or it is a sentence's subject. One of a column is a bullet."""
    em = words.size
    near = lines.between(words.middle - _NEXT_LINE * em - (box[3] - box[1]) / 2, words.top)
    above = [each for each in near if each.x0 < words.x1 and each.x1 > box[0] and each.size == em]
    if any(abs(each.x0 - words.x0) < _TOUCH for each in above[-1:]):
        return False  # it hangs in the margin
    if _in_column(box, _NEXT_LINE * em, pictures):
        return False
    is_alone = not _in_column(box, _LIST * em, pictures)
    if above and not ends_sentence(above[-1].text):
        x0, x1 = above[-1].x0, above[-1].x1
        is_full = x0 < box[0] + em / 2 and x1 > max(box[0] + _LINE_OF_TEXT * em, words.x1 - _STRETCHED * em)
        if is_full and (goes_on(words) or (is_alone and _is_prose(words.text))):
            return True
    return is_alone and goes_on(words) and words.text.count(" ") > 1


def _is_open(words: Phrase) -> bool:
    return not ends_sentence(words.text.removesuffix(":"))


def _in_column(box: Box, reach: float, pictures: Bands[Box]) -> bool:
    column, width = (box[0], box[1] - reach, box[2], box[3] + reach), box[2] - box[0]
    return any(abs(each[0] - box[0]) < width for each in pictures.over(column))


def _ends_line(box: Box, words: Phrase, gap: float, lines: Lines) -> bool:
    """It does if the sentence goes on below, or would be left open. After a title it is an ornament."""
    em, style = words.size, words.runs[-1].style
    is_label = words.text.count(" ") < 2 and _is_prose(words.text) and not has_east_asian(words.text, 2)
    if em > _TITLE or is_label or box[3] - box[1] > _NEXT_LINE * em:
        return False
    below = lines.between(box[3], box[3] + _NEXT_LINE * em)
    if any(abs(each.x0 - words.x0) < _NEXT_LINE * em and each.size == em and goes_on(each) for each in below):
        return True
    return gap < _SPACE and _is_open(words) and not style.bold
