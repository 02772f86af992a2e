"""Hebrew and Arabic lines from the order in which they stand to the order in which they are read.

This undoes the bidirectional algorithm (UAX 9). Each character gets one letter for its class, and patterns over those
letters find what stays forward when a stretch is turned: Latin words, and numbers as the weak-type rules bind them.
"""

import re
from itertools import groupby
from unicodedata import ucd_3_2_0 as unicode

from ..model.blocks import Piece
from ..model.characters import has_right_to_left

# L Latin, R Hebrew, A Arabic letter; E European and N Arabic digit; P plus or minus, C a separator such as the comma,
# T a terminator such as a currency sign, % a percent sign; M a mark; a space for the rest.
_LETTERS = {"L": "L", "AL": "A", "EN": "E", "AN": "N", "CS": "C", "ET": "T", "NSM": "M"}
# Unicode 3.2 is the same in every Python, but these classes have changed since.
_TODAY = {**dict.fromkeys("+-\u2212", "P"), **dict.fromkeys("/\u2044", "C"), **dict.fromkeys("%\u066a‰", "%")}
_LATIN = r"(?:T*E[EPCT%]* *)?L(?:[^RA]*[LE])?[MT%]*"
_NUMBER = r"T*E(?:[PC]?E)*[T%]*|N(?:C?N)*"  # W4 and W5: only European digits bind signs and terminators
_FORWARD = re.compile(f"{_LATIN}|{_NUMBER}")
_BACKWARD = re.compile(r"M*[RA](?:[^L]*[RA])?")
# W2: digits that are read after an Arabic letter count as Arabic. On the page they stand left of it.
_AFTER_ARABIC = re.compile(r"(?<![^RA])[^LRA]++(?=A)")
_LABEL = re.compile(r"[A-Za-z][A-Za-z ]*: ")  # before a right-to-left value on a left-to-right page
_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"))
_PAGE_WEIGHT = 4  # on a right-to-left page, a line is too unless it has so many times more Latin letters


def _class(character: str) -> str:
    kind = _TODAY.get(character) or _LETTERS.get(unicode.bidirectional(character))
    return kind or ("R" if has_right_to_left(character) else " ")


def _with_arabic_digits(classes: str) -> str:
    return _AFTER_ARABIC.sub(lambda found: found[0].replace("E", "N"), classes)


def _turned(classes: str, start: int, end: int) -> list[int]:
    """The stretch from right to left, with the numbers and Latin words in it kept forward."""
    order = list(range(start, end))
    for found in _FORWARD.finditer(classes, start, end):
        order[found.start() - start : found.end() - start] = reversed(range(*found.span()))
    return order[::-1]


def _unmirrored(text: str, classes: str, order: list[int]) -> str:
    """Writers differ on whether a mirrored bracket is mapped by its meaning or by its shape, which closes first."""
    forward = {at for found in _FORWARD.finditer(classes) for at in range(*found.span())}
    for opening, closing in _BRACKETS:
        brackets = [text[at] for at in order if text[at] in (opening, closing) and at not in forward]
        if brackets[:1] == [closing] and brackets[-1] == opening:
            swap = {opening: closing, closing: opening}
            text = "".join([c if at in forward else swap.get(c, c) for at, c in enumerate(text)])
    return text


def in_reading_order(spans: list[Piece], page_is_right_to_left: bool) -> list[Piece]:
    text = "".join([span[0] for span in spans])
    classes = _with_arabic_digits("".join(map(_class, text)))
    backward = classes.count("R") + classes.count("A")
    if backward * (_PAGE_WEIGHT if page_is_right_to_left else 1) >= classes.count("L"):
        label = None if page_is_right_to_left else _LABEL.match(text)
        start = label.end() if label else 0
        order = [*range(start), *_turned(classes, start, len(text))]
        text = _unmirrored(text, classes, order)
    else:
        order = list(range(len(text)))
        for found in _BACKWARD.finditer(classes):
            order[found.start() : found.end()] = _turned(classes, *found.span())
    looks = [span[1:] for span in spans for _ in span[0]]
    return [("".join(text[at] for at in group), *look) for look, group in groupby(order, looks.__getitem__)]


def as_drawn(word: str) -> str:
    """A right-to-left word, given in reading order, as it stands on the page."""
    classes = _with_arabic_digits("".join(map(_class, reversed(word))))[::-1]
    return "".join([word[at] for at in _turned(classes, 0, len(word))])
