"""Small images and drawings that stand in a sentence, as the keys in a manual do. Lengths are in em of the line."""

from collections.abc import Iterator

from ...model.content import BOXES, WHITE, Shape
from ...model.geometry import Box, area, intersection, overlaps, padded, sides, union
from ..bands import Bands
from ..text import cues
from ..text.phrases import Phrase
from .lines import CLOSERS, Beside, Lines
from .outlines import frame_of

_SMALLEST, _THINNEST, _TALLEST, _WIDEST = 0.55, 0.3, 3.2, 12.0
_MOST_POINTS = 48  # high, before the text's size is known
_SPACE, _STRETCHED = 0.9, 1.6  # from the words beside it; in a justified line, or where the sentence plainly goes on
_UNEVEN = 0.45  # between its two gaps: an icon that is nearer to the next words is theirs
_HANGS = 0.45  # of its height is under the baseline, at most
_TOUCH = 1.0  # points between the parts of one picture
_NEXT_LINE = 2.0
_LINE_OF_TEXT = 12
_LIST = 8  # above and below, where the next item's picture is sought


def add_pictures(lines: Lines, shapes: list[Shape]) -> list[Box]:
    """Returns the boxes of those that have become a mark."""
    content = lines.content
    images = [box for box in content.drawing.images if box[3] - box[1] < _MOST_POINTS]
    parts: list[tuple[Box, Shape | None]] = [(each.box, each) for each in shapes if _shows(each)]
    pictures = dict(_together(parts + [(box, None) for box in images], lines))
    index = Bands(((box, box) for box in pictures), content.height, lines.budget)
    described = Bands(((each.box, each) for each in content.artwork if each.alt), content.height, lines.budget)
    taken = []
    for box in sorted(pictures):
        around = lines.beside((box[0], box[1] - _TOUCH, box[2], box[3] + _TOUCH))
        index.remove(box, box)
        joined = [] if around.on else _sentence(box, around, lines, index)
        if not joined or (_is_plain(pictures[box]) and not _is_in_mid_sentence(joined)):
            index.add(box, box)
            continue
        alts = [alt for place, alt in described.near(box) if 2 * area(intersection(place, box)) > area(place)]
        words = f"[figure: {' '.join(alts)}]" if alts else "[figure]"
        lines.put(words, box, around, joined, joined[-1])
        taken.append(box)
    return taken


def _shows(shape: Shape) -> bool:
    return min(sides(shape.box)) > 2 * _TOUCH and not {shape.fill, shape.stroke} <= {None, WHITE}


def _together(parts: list[tuple[Box, Shape | None]], lines: Lines) -> Iterator[tuple[Box, list[Shape | None]]]:
    """Those that touch make one picture."""
    pictures: dict[Box, list[Shape | None]] = {}
    index: Bands[Box] = Bands((), lines.content.height, lines.budget)
    for box, shape in parts:
        reach, own = padded(box, _TOUCH), [shape]
        for other in index.near(reach):
            if overlaps(other, reach) and other in pictures:
                own, more = sorted((own, pictures.pop(other)), key=len, reverse=True)
                own += more
                box = union((box, other))
                index.remove(other, other)
        pictures[box] = own
        index.add(box, box)
    return ((box, own) for box, own in pictures.items() if 0 < box[3] - box[1] < _MOST_POINTS)


def _is_plain(parts: list[Shape | None]) -> bool:
    """A bare square or disc is more often a swatch or a separator."""
    return all(shape is not None and all(frame_of(each, True) for each in shape.trace()) for shape in parts)


def _is_in_mid_sentence(joined: list[Phrase]) -> bool:
    return len(joined) == 2 and _goes_on(joined[1]) and all(" " in each.text for each in joined)


def _gap(box: Box, phrase: Phrase | None, lines: Lines) -> float:
    """To words that it could stand in line with."""
    if phrase is None:
        return _WIDEST
    (width, height), em = sides(box), phrase.size
    fits = _THINNEST * em < height < _TALLEST * em and _THINNEST * em < width < _WIDEST * em
    fits = fits and max(width, height) > _SMALLEST * em and box[3] - phrase.y < _HANGS * height
    x0, x1 = (phrase.x1, box[0]) if phrase.x0 < box[0] else (box[2], phrase.x0)
    if not fits or x1 - x0 > _STRETCHED * em or lines.is_ruled_off(x0 - _TOUCH * (x0 < box[0]), x1, phrase.middle):
        return _WIDEST
    return (x1 - x0) / em


def _goes_on(phrase: Phrase) -> bool:
    word = phrase.text.partition(" ")[0]
    return word[:1] in CLOSERS or (word[:1].islower() and word.rstrip(CLOSERS).replace("-", "").isalpha())


def _sentence(box: Box, around: Beside, lines: Lines, pictures: Bands[Box]) -> list[Phrase]:
    """The words before and after it, if it is part of their sentence."""
    left, right = around.left, around.right
    before, after = _gap(box, left, lines), _gap(box, right, lines)
    if left and right and before < _STRETCHED > after and not left.text.endswith(BOXES):
        if _has_own_picture(left, pictures) and not (_goes_on(right) and abs(before - after) < _UNEVEN):
            return []
        if cues.is_marker(left.text):
            return [left, right] if _goes_on(right) else []
        is_even = max(before, after) < _SPACE and before - after < _UNEVEN
        return [left, right] if _is_worded(left, right) and (is_even or _goes_on(right)) else []
    if right and after < _SPACE:
        return [right] if _opens_line(box, right, lines, pictures) else []
    if left and before < _STRETCHED and _is_worded(left) and not cues.is_marker(left.text):
        return [left] if _ends_line(box, left, before, lines) else []
    return []


def _is_worded(*phrases: Phrase) -> bool:
    return sum(character.isalpha() for phrase in phrases for character in phrase.text[:_LINE_OF_TEXT]) > 1


def _has_own_picture(phrase: Phrase, pictures: Bands[Box]) -> bool:
    """Is a picture left unread before it, as in a row of icons with their labels?"""
    place = phrase.x0 - _SPACE * phrase.size, phrase.middle, phrase.x0, phrase.middle
    return any(overlaps(each, place) for each in pictures.near(place))


def _opens_line(box: Box, words: Phrase, lines: Lines, pictures: Bands[Box]) -> bool:
    """It does if the line above wraps into it, or it is a sentence's subject. One of a column is a bullet."""
    em = words.size
    above = [
        each
        for each in lines.between(box[1] - _NEXT_LINE * em, box[1])
        if each.x0 < box[0] + em / 2 and each.x1 > box[0] + _LINE_OF_TEXT * em and each.size == em
    ]
    if above and not cues.ends_sentence(above[-1].text) and above[-1].x1 > words.x1 - _STRETCHED * em:
        return _goes_on(words) or not _in_column(box, em, pictures)
    return _goes_on(words) and words.text.count(" ") > 1 and not _in_column(box, em, pictures)


def _in_column(box: Box, em: float, pictures: Bands[Box]) -> bool:
    column = box[0], box[1] - _LIST * em, box[2], box[3] + _LIST * em
    return any(overlaps(each, column) and abs(each[0] - box[0]) < em for each in pictures.near(column))


def _ends_line(box: Box, words: Phrase, gap: float, lines: Lines) -> bool:
    """It does if the sentence goes on below, or would be left open. After a title or a link it is an ornament."""
    em, style = words.size, words.runs[-1].style
    below = lines.between(box[3], box[3] + _NEXT_LINE * em)
    if any(abs(each.x0 - words.x0) < _NEXT_LINE * em and each.size == em and _goes_on(each) for each in below):
        return True
    is_open = not cues.ends_sentence(words.text) or words.text.endswith(":")
    return gap < _SPACE and is_open and not (style.bold or style.link)
