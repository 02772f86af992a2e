"""Running headers, footers and page numbers. A line is one only on the evidence of other pages, never by its place."""

import re
from itertools import compress
from typing import NamedTuple

from ..text.frames import Frame
from ..text.phrases import Phrase, make_rows

_MOST_ROWS, _LONGEST = 4, 70  # rows, and characters in one that other rows follow closely
_OUTER, _MARGIN = 0.11, 0.2  # of the page's height
_APART = 1.55  # em between baselines that set the margin's lines off from the body
_STEADY = 3.0  # points
_LARGEST = 1.3  # times the body's size: a larger line that recurs is a slide's or a form's title
_DIGITS = re.compile(r"[0-9]{1,9}")
_ROMAN = re.compile(r"(?=.)(x{0,3})(ix|iv|v?i{0,3})")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class Margin(NamedTuple):
    """A row at the top or the bottom of a page."""

    page: int
    top: bool
    distance: float  # from the page's edge
    outer: bool  # so near the edge that it needs no page number in it
    size: float
    pattern: str  # its text, with the digits masked
    numbers: list[int]
    offsets: list[int]  # from the page's place in the file, of the numbers at its ends
    phrases: list[Phrase]
    last: bool  # the body follows it, at a distance

    @property
    def keys(self) -> list[str | int]:
        return [self.pattern, *self.offsets]


def _value(word: str) -> int | None:
    if _DIGITS.fullmatch(word):
        return int(word)
    roman = _ROMAN.fullmatch(word)
    return 10 * len(roman[1]) + _UNITS.index(roman[2]) if roman else None


def _stands_apart(row: list[Phrase], size: float, inner: list[list[Phrase]]) -> bool:
    """Is the row set off from the next two? A table's repeated header is not, however airy the table is."""
    if not inner:
        return True
    gap = abs(inner[0][0].y - row[0].y)
    if len(inner) > 1 and max(map(len, inner)) > 1:
        pitch = abs(inner[1][0].y - inner[0][0].y)
        heads = 2 < len(row) == len(inner[0]) and all(
            a.x0 < b.x1 + size and b.x0 < a.x1 + size for a, b in zip(row, inner[0], strict=True)
        )
        if gap < (2.2 if heads else 1.15) * pitch and gap < 4 * size:
            return False
    return gap > _APART * max(size, min(inner[0][0].size, 1.3 * size))


def margins(number: int, frame: Frame, phrases: list[Phrase]) -> list[Margin]:
    """The outermost rows, from each edge inwards."""
    found = []
    height = frame.bottom - frame.top
    for top, rows in ((True, make_rows(phrases[:24])), (False, make_rows(phrases[-24:])[::-1])):
        for at, row in enumerate(rows[:_MOST_ROWS]):
            y, size = row[0].y, max([phrase.size for phrase in row])
            distance = y - frame.top if top else frame.bottom - y
            if distance > (_MARGIN if top or at else 1 - _MARGIN) * height:
                break
            text = " ".join([phrase.text for phrase in row])
            words = text.strip("-–—|·•[]() ").split() or [""]
            offsets = [value - number for word in (words[0], words[-1]) if (value := _value(word)) is not None]
            if distance > _MARGIN * height and not _DIGITS.search(text):
                break  # only a page number follows the end of a short page
            last = _stands_apart(row, size, rows[at + 1 : at + 3])
            pattern = "#" if len(words) == 1 and offsets else _DIGITS.sub("#", text)
            numbers = list(map(int, _DIGITS.findall(text)))
            found.append(
                Margin(number, top, distance, distance < _OUTER * height, size, pattern, numbers, offsets, row, last)
            )
            if len(text) > _LONGEST and not last:
                break  # this is the body
    return found


class Running:
    def __init__(self, sample: list[tuple[list[Margin], int]], body_size: float) -> None:
        """`sample` has each page's margins, and how many phrases the whole page has."""
        self._needed = 1 if len(sample) < 4 else 2  # other pages that must agree
        self._body_size = body_size
        self._slots: list[Margin] = []
        self._alike = _indexed([rows for rows, _ in sample])
        found = [[row for row, _ in self.find(rows)] for rows, _ in sample]
        # A line runs beside a body. Pages that would be left with nothing are no evidence.
        bodied = [sum(len(row.phrases) for row in rows) < count for rows, (_, count) in zip(found, sample, strict=True)]
        self._alike = _indexed([rows for rows, _ in compress(sample, bodied)])
        known = [row for rows in compress(found, bodied) for row in rows if row.pattern != "#"]
        self._slots = [
            row for row in known if sum(_in_place(row, other) for other in known) >= max(4, 0.6 * len(sample))
        ]

    def find(self, rows: list[Margin]) -> list[tuple[Margin, str]]:
        """The running rows of one page, each with its reason."""
        found: list[tuple[Margin, str]] = []
        for top in (True, False):
            pending = []
            for row in rows:
                if row.top == top and not any(row.phrases[0] is other.phrases[0] for other, _ in found):
                    if not self._runs(row):
                        break
                    pending.append(
                        (row, "page number" if row.pattern == "#" else "running header" if top else "running footer")
                    )
                    if row.last or row.pattern == "#":
                        found += pending
                        pending = []
        return found

    def _runs(self, row: Margin) -> bool:
        if row.size > _LARGEST * self._body_size and row.pattern != "#":
            return False
        agreeing = {row.page}
        for key in row.keys:
            for other in self._alike.get(key, ()):
                if other.page not in agreeing and _agree(row, other, row.outer or row.size < 0.95 * self._body_size):
                    agreeing.add(other.page)
                    if len(agreeing) > self._needed:
                        return True
        # A chapter's title changes, but its place is that of the running lines of most other pages.
        return row.last and any(_in_place(row, slot) for slot in self._slots)


def _indexed(pages: list[list[Margin]]) -> dict[str | int, list[Margin]]:
    """By pattern, and by offset."""
    alike: dict[str | int, list[Margin]] = {}
    for row in (row for rows in pages for row in rows):
        for key in row.keys:
            alike.setdefault(key, []).append(row)
    return alike


def _in_place(row: Margin, other: Margin) -> bool:
    return row.top == other.top and abs(row.distance - other.distance) < _STEADY and abs(row.size - other.size) < 0.5


def _agree(row: Margin, other: Margin, by_words_alone: bool) -> bool:
    counts = any(offset in other.offsets for offset in row.offsets)
    if row.pattern == "#":
        return counts
    if row.pattern == other.pattern and row.top == other.top:
        steps = [a - b for a, b in zip(row.numbers, other.numbers, strict=False)]
        in_step = all(step in (0, row.page - other.page) for step in steps)
        return in_step and (
            (_in_place(row, other) or not row.top) if any(steps) else by_words_alone and _in_place(row, other)
        )
    # A page number at the end of a line that changes, set off from it by a gap or a bar.
    parted = len(row.phrases) > 1 or "|" in row.pattern or row.pattern.isupper()
    return counts and parted and row.last and other.last and _in_place(row, other)
