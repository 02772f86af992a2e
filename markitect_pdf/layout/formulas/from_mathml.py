"""Presentation MathML to a tree. An element that the tree has no place for makes the whole source unreadable."""

from xml.etree.ElementTree import Element, ParseError, fromstring

from .alphabets import styled
from .symbols import ACCENTS, BARS, CLOSING, MARKS, OPENING, OVERLINE, UNDERLINE, UNPRINTED
from .tree import DEEPEST, Accented, Fenced, Fraction, Grid, Node, Root, Row, Scripted, Sign, UnreadableError, Word

_GROUPS = ("math", "mrow", "mstyle", "mpadded", "mtd", "semantics")
_UNSEEN = ("annotation", "annotation-xml", "mspace", "mphantom")
# For each, which children after the base are the lower and the upper script.
_SCRIPTS = {
    "msub": (1, 0), "msup": (0, 1), "msubsup": (1, 2), "munder": (1, 0), "mover": (0, 1), "munderover": (1, 2),
}  # fmt: skip
_ACCENTS = {mark: mark for mark in ACCENTS} | MARKS | {"→": "\u20d7", "~": "\u0303", "‾": OVERLINE, "_": UNDERLINE}


def from_mathml(source: str) -> Row:
    """Raises UnreadableError."""
    if "<!" in source:  # a declaration could define entities without end
        raise UnreadableError
    try:
        return _row(fromstring(source), 0)
    except (ParseError, ValueError, LookupError):
        raise UnreadableError from None


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _row(element: Element, depth: int) -> Row:
    name = _name(element)
    if depth > 2 * DEEPEST:  # each level of a formula takes two of MathML
        raise UnreadableError
    if name in _UNSEEN:
        return ()
    if name in ("mi", "mn", "mo", "mtext"):
        return _token(name, " ".join((element.text or "").split()))
    if name == "mtable":
        cells = tuple([tuple([_row(cell, depth + 1) for cell in row]) for row in element if len(row)])
        return (Grid(cells, "matrix"),) if cells else ()
    parts = [_row(child, depth + 1) for child in element]
    if name not in (*_GROUPS, "msqrt"):
        return (_built(element, parts),)
    row = _fenced(tuple([node for part in parts for node in part]))
    return (Root(row),) if name == "msqrt" else row


def _token(name: str, text: str) -> Row:
    if name == "mtext" or (len(text) > 1 and text.isascii() and text.isalpha()):
        return (Word(text, name == "mtext"),) if text else ()
    return tuple([styled(each) or Sign(each) for each in text if each not in UNPRINTED])


def _built(element: Element, parts: list[Row]) -> Node:
    name = _name(element)
    if name == "mfrac":
        upper, lower = parts
        has_bar = element.get("linethickness", "1").strip("0.ptxem") != ""
        return Fraction(upper, lower) if has_bar else Grid(((upper,), (lower,)), "binomial")
    if name == "mroot":
        body, degree = parts
        return Root(body, degree)
    below, above = (parts[at] if at else () for at in _SCRIPTS[name])
    is_beside = name.startswith("msu")
    match below + above:
        case (Sign(text, _, _),) if not is_beside and text in _ACCENTS:
            return Accented(parts[0], _ACCENTS[text], len(parts[0]) > 1)
    return Scripted(parts[0], below, above, not is_beside)


def _fenced(row: Row) -> Row:
    """Delimiters around something tall grow with it."""
    match row:
        case (Sign(left, _, _), *body, Sign(right, _, _)) if left in OPENING | BARS and right in CLOSING | BARS:
            if any(type(node) in (Fraction, Grid) for node in body):
                return (Fenced(left, tuple(body), right),)
        case (Sign("{", _, _), Grid() as grid):
            return (Fenced("{", (grid,), ""),)
    return row
