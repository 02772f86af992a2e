"""A tree to its characters in reading order, for plain text."""

from ...model.blocks import SUBSCRIPT, SUPERSCRIPT
from ...model.scripts import HAS_SCRIPT_FORM, SCRIPT_FORMS
from .symbols import BEFORE_OPERAND, INFIX, LARGE, MARKS, OVERLINE, RELATIONS, UNDERLINE
from .tree import Accented, Compound, Fenced, Fraction, Grid, Root, Row, Scripted, Sign, Space, Word


def characters(row: Row) -> str:
    return " ".join(_row(row, spaced=True).split())


def _row(row: Row, spaced: bool) -> str:
    text, has_operand = "", False
    for node in row:
        if not isinstance(node, Sign):
            text, has_operand = text + _node(node, spaced), True
            continue
        sign, part = node.text, node.printed or node.text
        if spaced and sign in INFIX and (has_operand or sign in RELATIONS):
            part = f"{part} " if text.endswith(":") else f" {part} "
        text += part + " " if spaced and sign == "," else part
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
        case Word(text, _):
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
        case Grid(rows, _):
            return " ".join([_row(cell, spaced) for cells in rows for cell in cells])


def _script(row: Row, kind: int) -> str:
    text = _row(row, False)
    return text if text.strip(HAS_SCRIPT_FORM) else text.translate(SCRIPT_FORMS[kind])
