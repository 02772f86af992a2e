"""The characters that Unicode has raised and lowered forms of, for plain text."""

from .blocks import SUBSCRIPT, SUPERSCRIPT

SCRIPT_FORMS = {
    SUPERSCRIPT: str.maketrans("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾"),
    SUBSCRIPT: str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎"),
}
HAS_SCRIPT_FORM = "0123456789+-−–=() "
