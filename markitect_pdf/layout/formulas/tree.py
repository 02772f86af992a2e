"""A formula as a tree, and its characters for plain text. It says what is printed, and nothing of LaTeX."""

from typing import Literal, NamedTuple

from ...model.blocks import SUBSCRIPT, SUPERSCRIPT
from ...model.scripts import HAS_SCRIPT_FORM, SCRIPT_FORMS
from .symbols import BEFORE_OPERAND, INFIX, LARGE, MARKS, OVERLINE, RELATIONS, UNDERLINE, Alphabet


class UnreadableError(Exception):
    """The shape of a formula cannot be worked out. The message says why."""


class Sign(NamedTuple):
    """A letter, a number or a symbol."""

    text: str
    alphabet: Alphabet = ""
    printed: str = ""  # where the text layer has another character, such as 𝑥 for x


class Upright(NamedTuple):
    """Upright letters: a function's name, a label, or prose."""

    text: str
    is_prose: bool = False
    alphabet: Alphabet = "upright"  # or bold


class Space(NamedTuple):
    quads: int  # 0 for a thin one


class Fraction(NamedTuple):
    numerator: "Row"
    denominator: "Row"


class Root(NamedTuple):
    body: "Row"
    degree: "Row" = ()


class Scripted(NamedTuple):
    base: "Row"
    below: "Row"
    above: "Row"
    as_limits: bool = False  # under and over the base, not beside it


class Accented(NamedTuple):
    """An accent, or a line or brace along the body."""

    body: "Row"
    mark: str  # a key of `symbols.ACCENTS`
    is_wide: bool = False


class Fenced(NamedTuple):
    """Between delimiters that grow with it. Either may be missing."""

    left: str
    body: "Row"
    right: str


class Array(NamedTuple):
    rows: "tuple[tuple[Row, ...], ...]"
    kind: Literal["matrix", "binomial", "aligned", "gathered", "substack"]


Compound = Upright | Space | Fraction | Root | Scripted | Accented | Fenced | Array
Node = Sign | Compound
Row = tuple[Node, ...]


def characters(row: Row) -> str:
    """In reading order."""
    return " ".join(_row(row, spaced=True).split())


def _row(row: Row, spaced: bool) -> str:
    text, has_operand = "", False
    for node in row:
        if not isinstance(node, Sign):
            text, has_operand = text + _node(node, spaced), True
            continue
        sign, _, printed = node
        if spaced and sign in INFIX and (has_operand or sign in RELATIONS):
            text += f"{printed or sign} " if text.endswith(":") else f" {printed or sign} "
        else:
            text += ", " if spaced and sign == "," else printed or sign
        has_operand = sign not in BEFORE_OPERAND
    return text


def _node(node: Compound, spaced: bool) -> str:
    match node:
        case Scripted():
            base, below, above, as_limits = node
            text = _row(base, False).strip()
            if as_limits or text in LARGE:
                return f" {text} {_row(below, False)} {_row(above, False)} "
            text += _script(below, SUBSCRIPT) if below else ""
            if not above:
                return text
            power = _script(above, SUPERSCRIPT)
            # As in prose, a power that has no Unicode form must not run into the number before it.
            return text + "^" * (text[-1:].isdecimal() and power[:1] in tuple("0123456789+-−")) + power
        case Upright(text, _):
            return f" {text} " if spaced and len(text) > 1 else text
        case Space():
            return " "
        case Fraction(numerator, denominator):
            return f" {_row(numerator, spaced)} {_row(denominator, spaced)} "
        case Root(body, degree):
            return f"{_script(degree, SUPERSCRIPT)}√{_row(body, spaced)} "
        case Accented(body, mark, _):
            return _row(body, spaced) + mark * (mark in MARKS and mark not in (OVERLINE, UNDERLINE))
        case Fenced(left, body, right):
            return left + _row(body, spaced).strip() + right
        case Array(rows, _):
            return " ".join([_row(cell, spaced) for cells in rows for cell in cells])


def _script(row: Row, kind: int) -> str:
    text = _row(row, False)
    return text if text.strip(HAS_SCRIPT_FORM) else text.translate(SCRIPT_FORMS[kind])
