"""Hebrew and Arabic lines from the order in which they stand to the order in which they are read."""

import re
from itertools import groupby
from unicodedata import ucd_3_2_0 as unicode

from ...model.blocks import Piece
from ...model.characters import has_right_to_left

# Over one letter for each character: R right-to-left, L left-to-right, N digit, S a sign within numbers,
# T one next to numbers, M mark, and space for the rest.
_FORWARD = re.compile(r"(?:T*N[NST]* *)?L(?:[^R]*[LN])?[MT]*|T*N(?:S?N)*T*")
_BACKWARD = re.compile(r"M*R(?:[^L]*R)?")
_LABEL = re.compile(r"[A-Za-z][A-Za-z ]*: ")  # before a right-to-left value on a left-to-right page
_CLASSES = {"L": "L", "EN": "N", "AN": "N", "CS": "S", "ES": "S", "ET": "T", "NSM": "M"}
_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"))


def _class(character: str) -> str:
    if character == "-":
        return "S"
    kind = unicode.bidirectional(character)
    return _CLASSES.get(kind, "R" if has_right_to_left(character) else " ") if character != "\u060c" else " "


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
    classes = "".join(map(_class, text))
    if classes.count("R") * (4 if page_is_right_to_left else 1) >= classes.count("L"):
        label = _LABEL.match(text)
        start = label.end() if label and not page_is_right_to_left else 0
        order = [*range(start), *_turned(classes, start, len(text))]
        text = _unmirrored(text, classes, order)
    else:
        order = list(range(len(text)))
        for found in _BACKWARD.finditer(classes):
            order[found.start() : found.end()] = _turned(classes, *found.span())
    looks = [span[1:] for span in spans for _ in span[0]]
    return [("".join(text[at] for at in group), *look) for look, group in groupby(order, looks.__getitem__)]
