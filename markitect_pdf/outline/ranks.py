"""Where one heading stands to another: by their numbers, by the author's word, or by their looks."""

from ..lexicon.numbers import DECIMAL, LETTER, ROMAN, Number
from ..lexicon.words import ARTICLE, CHAPTER, DIVISIONS
from ..model.content import SCANNED
from .titles import Stated, Title

_SAME_SIZE, _SAME_SIZE_IF_SCANNED = 0.045, 0.075  # of the size
_CHAPTER, _ARTICLE = DIVISIONS.index(CHAPTER), DIVISIONS.index(ARTICLE)
ABOVE, ALIKE, BELOW = -1, 0, 1


def order(a: float, b: float) -> int:
    return (a > b) - (a < b)


def next_among(chosen: list[bool]) -> list[int]:
    """For each place, the next that is chosen, or 0."""
    found, following = [], 0
    for at in reversed(range(len(chosen))):
        found.append(following)
        following = at if chosen[at] else following
    return found[::-1]


def depth(heading: Title) -> int:
    """Of a number such as 9.1 or Section 9.1; 0 if it has none."""
    number = heading.number
    return len(number.parts) if number and (number.scheme == DECIMAL or len(number.parts) > 1) else 0


def is_division(heading: Title) -> bool:
    return heading.number is not None and heading.number.division is not None


def is_chapter(heading: Title, lowest: int = _CHAPTER) -> bool:
    """Or a higher division."""
    return heading.number is not None and heading.number.division is not None and heading.number.division <= lowest


def is_parent(number: Number, other: Number) -> bool:
    """As 9 is of 9.1."""
    return other.parts[:-1] == number.parts


def by_number(a: Title, b: Title) -> int | None:
    if not (a.number and b.number) or (a.number[:2] == b.number[:2] and a.style != b.style):
        return None
    if a.number.division is not None and b.number.division is not None:
        return order(a.number.division, b.number.division) or order(depth(a), depth(b))
    if max(depth(a), depth(b)) > 1 and all(depth(each) or is_division(each) for each in (a, b)):
        return order(depth(a), depth(b))
    if {a.number.scheme, b.number.scheme} == {ROMAN, LETTER} and a.style != b.style:
        return order(a.number.scheme == LETTER, b.number.scheme == LETTER)
    return None


def by_author(a: Stated, b: Stated) -> int | None:
    """By the best account that names both."""
    steps = levels_between(a, b)
    return None if steps is None else order(0, steps)


def levels_between(a: Stated, b: Stated) -> int | None:
    if a.bookmarks and b.bookmarks:
        return b.bookmarks - a.bookmarks
    if a.tags and b.tags:
        return b.tags - a.tags
    return b.contents - a.contents if a.contents and b.contents else None


def by_style(a: Title, b: Title) -> int | None:
    """None if the signs disagree."""
    first, second = a.style, b.style
    if a.runs_in != b.runs_in:
        return order(a.runs_in, b.runs_in)
    is_scanned = first.font.startswith(SCANNED) or second.font.startswith(SCANNED)
    if abs(first.size - second.size) > (_SAME_SIZE_IF_SCANNED if is_scanned else _SAME_SIZE) * first.size:
        return order(second.size, first.size)
    if first != second and (place := order(is_chapter(b, _ARTICLE), is_chapter(a, _ARTICLE))):
        return place
    signs = {
        order(second.bold, first.bold),
        order(second.capitals, first.capitals),
        order(first.italic, second.italic),
    } - {ALIKE}
    return None if len(signs) > 1 else signs.pop() if signs else ALIKE


def by_page(a: Title, b: Title) -> int | None:
    """By what is printed. None if only their order can tell."""
    style, number = by_style(a, b), by_number(a, b)
    # A number such as 6 in a small or plain style counts a list's items, not sections.
    if number is not None and (number * (style or ALIKE) >= 0 or min(depth(a), depth(b)) != 1):
        return number
    if style != ALIKE or not (a.number and b.number) or a.number.scheme == b.number.scheme:
        return style
    return ALIKE if a.number.scheme.isalpha() and b.number.scheme.isalpha() else None  # Definition 1 and Example 1
