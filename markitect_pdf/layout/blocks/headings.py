"""Which paragraphs are headings, and of what level. Most of the work is vetoes."""

import re
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from ..text import cues
from .paragraphs import Row, same_size

_WORD = re.compile(r"[^\W\d_]{3}|^[A-Z]{2}$")  # a formula or a label has none
_DATE = re.compile(r"(?:[0-9]{1,2}\.? )?[^\W\d]+\.? (?:[0-9]{1,2},? )?(?:19|20)[0-9]{2}")
_SMALLEST, _LARGE, _HUGE = 0.84, 1.15, 1.4  # times the body's size
_MOST_LINES, _MOST_CHARACTERS = 3, 160


class Body(NamedTuple):
    """The look of the document's ordinary text."""

    size: float
    font: str
    bold: bool
    mono: bool
    color: int


class Look(NamedTuple):
    """What ranks a heading: the smaller the tuple, the higher the heading."""

    smallness: float
    depth: int  # of its section number
    plain: bool
    lower_case: bool
    italic: bool


def text_of(rows: list[Row]) -> str:
    return " ".join([row.text for row in rows])


def folded(title: str) -> str:
    """A title's letters, without its section number."""
    number = cues.SECTION_NUMBER.match(title)
    return "".join(filter(str.isalnum, title[number.end() if number else 0 :].lower()))


def look_of(rows: list[Row]) -> Look:
    first = rows[0]
    number = cues.SECTION_NUMBER.match(first.text)
    depth = number[1].count(".") if number and number[1] else 0
    return Look(-round(2 * first.size) / 2, depth, not first.bold, not first.text.isupper(), first.italic)


def tagged_level(rows: list[Row]) -> int:
    role = rows[0].tag.role if rows[0].tag else ""
    return 1 if role == "Title" else int(role[1]) if len(role) == 2 and role[0] == "H" and role[1] in "123456" else 0


def could_be_heading(rows: list[Row]) -> bool:
    if len(rows) > _MOST_LINES + 2 or (rows[0].marker and rows[0].marker[1]):
        return False
    text = text_of(rows)
    if (
        len(text) > 2 * _MOST_CHARACTERS
        or not (_WORD.search(text) or (text[-1] >= "\u2e80" and text[-2:].isalpha()))
        or 3 * sum(map(str.isalpha, text)) < len(text) - 6
    ):
        return False
    return not (cues.CAPTION.match(text) or cues.is_contents_entry(text) or "@" in text or "://" in text)


def looks_like_body(rows: list[Row], body: Body) -> bool:
    """A quick way out for most paragraphs: several lines, or a long one, in the body's own type."""
    first = rows[0]
    ordinary = first.font == body.font and first.size < 1.06 * body.size and not first.tag and not first.bold
    return ordinary and (len(rows) > 2 or len(first.text) > 90 or rows[-1].text[-1] in ",;")


def is_heading(rows: list[Row], above: Row | None, below: Row | None, body: Body) -> bool:
    """`above` and `below` are the neighbouring lines in reading order."""
    first, text = rows[0], text_of(rows)
    ratio = first.size / body.size
    number = cues.SECTION_NUMBER.match(text)
    if any(row.is_spread for row in rows) and not (number and len(first.phrases) == 2):
        return False
    if (text[0].islower() and not first.marker and ratio < _HUGE) or text[-1] in ",;" or "=" in text:
        return False
    if above and above.size > 0.95 * first.size and not first.bold and _DATE.fullmatch(text):
        return False  # under a title
    sentence = text[-1] == "." and text.count(" ") > (8 if number else 4)
    if ratio >= _HUGE:
        return not (sentence and len(rows) > 1) and not _is_kicker(rows, below)
    if len(rows) > _MOST_LINES or sentence or _is_kicker(rows, below):
        return False
    if ratio >= _LARGE:
        return below is None or first.bold or not same_size(first.size, below.size)
    lead_in = (text[0] == "(" and not first.marker) or (text[-1] == ":" and len(text) > 40)
    if below is None or lead_in or len(text) > _MOST_CHARACTERS or ratio < _SMALLEST:
        return False
    if first.size < 0.9 * below.size < 0.9 * _LARGE * body.size:
        return False
    before = (first.y - above.y) / first.size if above and above.y < first.y else inf
    after = (below.y - rows[-1].y) / first.size
    if all(row.bold for row in rows) and not body.bold:
        return before > 1.25 and (not below.bold or after > 1.4 or bool(number))
    folio = above is None and number is not None and "." not in number[0] and ratio < 1.06  # with a running title
    return before > 1.5 and before > after - 0.3 and not folio and _signs(rows, below, body) >= 2


def _is_kicker(rows: list[Row], below: Row | None) -> bool:
    """A label just above a larger title heads nothing, unless it is the chapter's number."""
    last = rows[-1]
    close = below is not None and below.size > 1.25 * last.size and 0 < below.y - last.y < 2 * below.size
    return close and not any(map(str.isdigit, last.text)) and not last.bold


def _signs(rows: list[Row], below: Row, body: Body) -> int:
    """How much sets a line of ordinary size and weight apart."""
    first, text = rows[0], text_of(rows)
    if (text[-1] in ".:" and not (text.isupper() and text[-2].isdigit())) or len(text) > 90:
        return 0
    number = cues.SECTION_NUMBER.match(text)
    capitals = text.isupper() and len(text) > 5
    # Another script needs another font, which then says nothing.
    own_font = (
        first.font not in (body.font, below.font)
        and (text[-1] < "\u0370") == (below.text[0] < "\u0370")
        and not first.mono
        and len(first.line.spans) < 2
    )
    own_color = first.color not in (body.color, below.color)
    numbered = 0 if not number else 2 if "." in (number[1] or "") else 1
    words = [word for word in text.split() if len(word) > 3]
    titled = (
        len(words) > 1 and text.replace(".", "").replace(" ", "").isalpha() and all(word.istitle() for word in words)
    )
    titled = titled and first.size >= 0.98 * body.size and abs(first.x0 - below.x0) < 1
    over_prose = len(rows) == 1 and len(below.text) > 50 and text.count(" ") < 8 and (capitals or own_font or titled)
    return capitals + own_font + own_color + titled + (first.size > 1.06 * body.size) + numbered + over_prose


class Levels:
    """One level for each look, over the whole document."""

    def __init__(self, found: Iterable[tuple[Look, int]]) -> None:
        """`found` are the sample's headings, each with the level that tags or bookmarks give it, or 0."""
        votes: dict[Look, list[int]] = {}
        for look, stated in found:
            votes.setdefault(look, []).extend([stated] if stated else [])
        self._levels: dict[Look, int] = {}
        level, previous = 0, None
        for look in sorted(votes):
            if votes[look]:
                level = sorted(votes[look])[len(votes[look]) // 2]
            elif previous is None or not _alike(look, previous):
                level += 1
            self._levels[look], previous = min(level, 6), look

    def of(self, look: Look) -> int:
        if look in self._levels:
            return self._levels[look]
        higher = [known for known in self._levels if known < look]
        return min(6, self._levels[higher[-1]] + (not _alike(look, higher[-1]))) if higher else 1


def _alike(a: Look, b: Look) -> bool:
    """Capitals and italics rank headings of the body's size, but say little beside a larger size."""
    return abs(a.smallness - b.smallness) <= 0.5 and a[1:3] == b[1:3] and (a[3:] == b[3:] or a.smallness < -12)
