"""Is it worth a formula? Prose has powers, units, signs and Greek letters too, and reads better without markup."""

import re

from .symbols import FUNCTIONS, GREEK, INFIX, LARGE, RELATIONS
from .tree import Accented, Fenced, Fraction, Grid, Node, Root, Row, Scripted, Sign, Space, Word

_P_VALUE = re.compile(r"[pP][<>=≤≥]0?[.,][0-9]+")
_WORD = re.compile(r"(?=.*[aeiou])[A-Za-z][a-z]{3,}")
_UNIT = re.compile(r"[0-9.,]*[kM]?[μµΩΩ]")  # as a whole, or before upright letters
_CODE = re.compile(r"^[0-9]+(?:−[0-9]+){2,}$|[−=]0[0-9]")  # a date, or the number of a book or an article
_SIGNS = INFIX - frozenset("-–‐‒")  # ranges, dates and telephone numbers have these
_NOTE_MARKS = frozenset("0123456789,∗*†‡§¶⋆")
_NEVER_PROSE = frozenset([Fraction, Root, Grid])
_LONGEST_LABEL = 4  # nodes
_NAMES = "∂∇∞ℓ∅"  # these stand for something, as letters do


def is_formula(row: Row, in_maths_font: bool, is_displayed: bool = False) -> bool:
    """`in_maths_font` is false where the only evidence is a symbol font, which prose uses as well."""
    first = row[0]
    if in_maths_font and len(row) == 1 and type(first) is Sign:
        return _is_variable(first, [])
    if type(first) is Grid and first.kind != "matrix" and not is_displayed:
        return False  # rows that nothing holds together are lines of text
    if _is_noted(row):
        return False
    nodes = _nodes(row)
    signs = [node.text for node in nodes if type(node) is Sign]
    if not _NEVER_PROSE.isdisjoint(map(type, nodes)) or (nodes[1:] and not LARGE.keys().isdisjoint(signs)):
        return True
    plain = "".join(map(_plain, row))
    if _P_VALUE.fullmatch(plain) or _WORD.fullmatch(plain) or (nodes[1:] and _UNIT.fullmatch(plain)):
        return False
    for at, node in enumerate(nodes):
        if _is_variable(node, nodes[at + 1 : at + 2]) and (in_maths_font or not _is_greek(node) or _is_equation(row)):
            return True
    return "=" in signs and _is_equation(row) and any(map(_is_calculation, row)) and not _CODE.search(plain)


def is_worth_displaying(row: Row) -> bool:
    """On a line of its own, numbers with signs between them are a formula too. A letter with a script is a label."""
    if len(row) == 1 and type(row[0]) in (Sign, Scripted, Accented) and len(_nodes(row)) <= _LONGEST_LABEL:
        return False
    if len(row) == 1 and type(row[0]) is Grid and row[0].kind in ("aligned", "gathered"):  # perhaps lines of text
        row = tuple([node for cells in row[0].rows for cell in cells for node in cell])
    nodes = _nodes(row)
    signs = [node.text for node in nodes if type(node) is Sign]
    has_sign = not _SIGNS.isdisjoint(signs[1:-1]) and any(map(str.isdecimal, signs))
    if has_sign and (any(map(_is_prose, nodes)) or _CODE.search("".join(signs))):
        has_sign = False
    return has_sign or type(row[0]) is Fenced or is_formula(row, True, True)


def _is_prose(node: Node) -> bool:
    return (
        type(node) is Word
        and len(node.text) > 2
        and node.text not in FUNCTIONS
        and any(map(str.islower, node.text[2:]))
    )


def _is_noted(row: Row) -> bool:
    """Is it a word or a decimal with a raised letter, as the notes of a table have?"""
    match row:
        case (Scripted((), (), (Sign(),), _), Word()) | (Scripted((Word(),), (), (Sign(),), False),):
            return all(len(node.text) > 2 and node.text not in FUNCTIONS for node in _nodes(row) if type(node) is Word)
        case (*_, Sign("."), Scripted((Sign(digits),), (), (Sign(letter),), False)):
            return digits.isdecimal() and letter in "abcdef" and _plain(row[0]).isdecimal()
    return False


def _nodes(row: Row) -> list[Node]:
    found: list[Node] = []
    for node in row:
        found.append(node)
        if type(node) is Scripted:
            found += _nodes(node.base + node.below + node.above)
        elif type(node) is Accented or type(node) is Fenced:
            found += _nodes(node.body)
    return found


def _plain(node: Node) -> str:
    """As prose would have it, without the mark of a note. A question mark stands for what prose does not have."""
    if type(node) is Sign:
        return node.text
    match node:
        case Word():
            return "?" if node.text in FUNCTIONS else node.text
        case Scripted() if node.below:
            return "?"
        case Scripted((), (), above, False) if _NOTE_MARKS.issuperset("".join(map(_plain, above))):
            return ""
        case Scripted((Sign() as base,), (), above, False) if _NOTE_MARKS.issuperset("".join(map(_plain, above))):
            return base.text if base.text.isascii() else "?"
    return "" if node == Space(0) else "?"


def _is_variable(node: Node, after: list[Node]) -> bool:
    if type(node) is Word:
        return node.alphabet == "bold" and len(node.text) == 1
    if type(node) is not Sign or node.alphabet == "mono" or not (node.text.isalpha() or node.text in _NAMES):
        return False
    return not (node.text in "μµ" and after and type(after[0]) is Word)


def _is_greek(node: Node) -> bool:
    return type(node) is Sign and node.text in GREEK


def _is_equation(row: Row) -> bool:
    return any(type(node) is Sign and node.text in RELATIONS for node in row[1:-1])


def _is_calculation(node: Node) -> bool:
    if type(node) is Sign:
        return node.text == "(" or (node.text in INFIX and node.text not in RELATIONS)
    return type(node) is Scripted or (type(node) is Word and node.text in FUNCTIONS)
