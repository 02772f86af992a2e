"""Is it a formula? Prose has powers, units, signs and Greek letters too, and reads better without markup."""

import re
from itertools import zip_longest

from ...model.decisions import CERTAIN, Decision, Reason, because, weigh
from .symbols import FUNCTIONS, GREEK, INFIX, LARGE, OPENING, RELATIONS
from .tree import Accented, Array, Fenced, Fraction, Node, Root, Row, Scripted, Sign, Space, Upright

_P_VALUE = re.compile(r"[pP][<>=≤≥]0?[.,][0-9]+")
_WORD = re.compile(r"(?=.*[aeiou])[A-Za-z][a-z]{3,}")
_UNIT = re.compile(r"[0-9.,]*[kM]?[μµΩΩ]")  # as a whole, or before upright letters
_MAY_BE_PROSE = re.compile(r"[\W\d]*(?:[pP𝑝𝑃] [<>=≤≥] [0.]|[^\W\d]{4}|[kM]?[μµ𝜇ΩΩ])")  # one of those three
_CODE = re.compile(r"^[0-9]+(?:−[0-9]+){2,}$|[−=]0[0-9]")  # a date, or the number of a book or an article
_SIGNS = INFIX - frozenset("-–‐‒")  # ranges, dates and telephone numbers have these
_NOTE_MARKS = frozenset("0123456789,∗*†‡§¶⋆")
_STACKED = frozenset([Fraction, Root, Array])
_LONGEST_LABEL = 4  # nodes
_NAMES = "∂∇∞ℓ∅"  # these stand for something, as letters do
_LONGEST_LABELS = 24  # characters


class Mathematical(Reason):
    TAGGED = CERTAIN, "is tagged as a formula"
    WRAPS = CERTAIN, "is a part of a formula that goes on over a line's end"
    STACKED = 8, "has a fraction, a root, a matrix or a large operator"
    VARIABLE = 4, "has a variable"
    ARITHMETIC = 4, "is numbers with signs between them, on a line of its own"
    FENCED = 4, "is in tall delimiters"
    UNREAD_EQUATION = 4, "has an operator or is long, though it cannot be read"
    GREEK_LETTER = 2, "has a Greek letter from a symbol font"
    RELATION = 2, "has a relation between two sides"
    EQUALS = 1, "has an equals sign"
    CALCULATION = 1, "has an operation, a script or a function"
    CODE = -1, "is written as a date or the number of a publication is"
    USUALLY_PROSE = -3, "has nothing that prose does not"
    WORD_OR_UNIT = -4, "is a word or a unit"
    P_VALUE = -6, "is a p-value"
    NOTED = -6, "is a word or a number with the mark of a note"
    LABEL = -12, "is one letter on a line of its own"
    LOOSE_ROWS = -20, "is rows that nothing holds together"
    NOTE_MARK = -CERTAIN, "is all raised or lowered, as the mark of a note is"


_PLAINLY = because(Mathematical.VARIABLE)


def is_equation(text: str, has_letters: bool, has_bars: bool) -> Decision:
    """Of what could not be read. Without an operator it is more likely a bullet, or the labels of a figure."""
    has_operator = any(each in RELATIONS or each in "+\ufffd" for each in text[1:-1])
    is_large = len(text) > _LONGEST_LABELS or (has_bars and text[:1] in OPENING)
    return weigh(
        {Mathematical.USUALLY_PROSE: True, Mathematical.UNREAD_EQUATION: has_letters and (has_operator or is_large)}
    )


def is_formula(row: Row, text: str, in_maths_font: bool, is_displayed: bool) -> Decision:
    """`text` is its characters. `in_maths_font` is false where the only evidence is a symbol font."""
    first = row[0]
    may_be_label = is_displayed and len(row) == 1
    if in_maths_font and not may_be_label and _has_variable(row) and not _MAY_BE_PROSE.match(text):
        return _PLAINLY
    has_loose_rows = type(first) is Array and first.kind != "matrix"
    if type(first) is Array and has_loose_rows and may_be_label:  # perhaps lines of text
        row = tuple([node for cells in first.rows for cell in cells for node in cell])
    nodes = _nodes(row)
    signs = [node.text for node in nodes if type(node) is Sign]
    letters = [node for node, after in zip_longest(nodes, nodes[1:]) if _is_variable(node, after)]
    has_variable = letters and (in_maths_font or not all(type(each) is Sign and each.text in GREEK for each in letters))
    plain = "".join(map(_plain, row))
    is_code = not letters and _CODE.search("".join(signs))
    has_large = len(nodes) > 1 and not LARGE.keys().isdisjoint(signs)
    is_label = may_be_label and type(first) in (Sign, Scripted, Accented) and len(nodes) <= _LONGEST_LABEL
    measures: dict[Reason, object] = {
        Mathematical.USUALLY_PROSE: True,
        Mathematical.STACKED: has_large or not _STACKED.isdisjoint(map(type, nodes)),
        Mathematical.VARIABLE: has_variable,
        Mathematical.ARITHMETIC: is_displayed and not is_code and _is_arithmetic(nodes, signs),
        Mathematical.FENCED: is_displayed and type(row[0]) is Fenced,
        Mathematical.GREEK_LETTER: letters and not has_variable,
        Mathematical.RELATION: any(type(node) is Sign and node.text in RELATIONS for node in row[1:-1]),
        Mathematical.EQUALS: "=" in signs,
        Mathematical.CALCULATION: not has_variable and any(map(_is_calculation, row)),
        Mathematical.CODE: is_code,
        Mathematical.WORD_OR_UNIT: _WORD.fullmatch(plain) or (nodes[1:] and _UNIT.fullmatch(plain)),
        Mathematical.P_VALUE: _P_VALUE.fullmatch(plain),
        Mathematical.NOTED: _is_noted(row),
        Mathematical.LABEL: is_label,
        Mathematical.LOOSE_ROWS: has_loose_rows and not is_displayed,
    }
    return weigh(measures)


def _has_variable(row: Row) -> bool:
    """On its own line, and not only in a script."""
    for node, after in zip_longest(row, row[1:]):
        base = node.base[0] if type(node) is Scripted and node.base else node
        if _is_variable(base.body[0] if type(base) is Accented else base, after):
            return True
    return False


def _is_arithmetic(nodes: list[Node], signs: list[str]) -> bool:
    return not _SIGNS.isdisjoint(signs[1:-1]) and any(map(str.isdecimal, signs)) and not any(map(_is_prose, nodes))


def _is_prose(node: Node) -> bool:
    return (
        type(node) is Upright
        and len(node.text) > 2
        and node.text not in FUNCTIONS
        and any(map(str.islower, node.text[2:]))
    )


def _is_noted(row: Row) -> bool:
    """Is it a word or a decimal with a raised letter, as the notes of a table have?"""
    match row:
        case (Scripted((), (), (Sign(),), _), Upright()) | (Scripted((Upright(),), (), (Sign(),), False),):
            return all(
                len(node.text) > 2 and node.text not in FUNCTIONS for node in _nodes(row) if type(node) is Upright
            )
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
        case Upright():
            return "?" if node.text in FUNCTIONS else node.text
        case Scripted() if node.below:
            return "?"
        case Scripted((), (), above, False) if _NOTE_MARKS.issuperset("".join(map(_plain, above))):
            return ""
        case Scripted((Sign() as base,), (), above, False) if _NOTE_MARKS.issuperset("".join(map(_plain, above))):
            return base.text if base.text.isascii() else "?"
    return "" if node == Space(0) else "?"


def _is_variable(node: Node, after: Node | None) -> bool:
    if type(node) is Upright:
        return node.alphabet == "bold" and len(node.text) == 1
    if type(node) is not Sign or node.alphabet == "mono" or not (node.text.isalpha() or node.text in _NAMES):
        return False
    return not (node.text in "μµ" and type(after) is Upright)


def _is_calculation(node: Node) -> bool:
    if type(node) is Sign:
        return node.text == "(" or (node.text in INFIX and node.text not in RELATIONS)
    return type(node) is Scripted or (type(node) is Upright and node.text in FUNCTIONS)
