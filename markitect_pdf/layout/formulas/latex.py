"""A tree to LaTeX. Commands come from `symbols` and from this module; the PDF's own characters are always escaped.

The result is one line, and does no harm where Markdown is read without maths: it has no tag, link or code span.
"""

import re
from string import ascii_letters, digits

from .symbols import ACCENTS, ALPHABETS, BEFORE_OPERAND, BRACES, COMMANDS, FUNCTIONS, INFIX, LARGE, NEGATION, RELATIONS
from .tree import Accented, Array, Fenced, Fraction, Node, Root, Row, Scripted, Sign, Space, Upright

_MATRICES = {"()": "pmatrix", "[]": "bmatrix", "{}": "Bmatrix", "||": "vmatrix", "‖‖": "Vmatrix", "{": "cases"}
_SPACES = "\\,", "\\quad", "\\qquad"
_ITSELF = re.compile(r"[0-9A-Za-z.,;:!?/@]+")
_NEVER_TEXT = "‼↤∯∰∷∹≘≙≚≛≝≞≟⌜⌝⌞⌟⟦⟧⦃⦄⦵⩴"  # LaTeX has no command for these, and KaTeX refuses them in \text
_PLAIN = {sign: sign for sign in ascii_letters + digits + ".," + _NEVER_TEXT} | COMMANDS
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+\Z")
_LONGEST_COMMAND = 24
_IN_TEXT = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    | {"\\": "\\textbackslash{}", "^": "\\textasciicircum{}", "~": "\\textasciitilde{}", "`": "‘", "*": "∗"}
    | {"<": "\\textless{}", ">": "\\textgreater{}", "|": "\\textbar{}", "]": "]{}"}
)


def latex(row: Row) -> str:
    return _row(row, spaced=True)


def with_number(written: str, number: str) -> str:
    """`number` is the equation's, without its parentheses."""
    return f"{written} \\tag{{{number.translate(_IN_TEXT)}}}" if number else written


def _row(row: Row, spaced: bool = False) -> str:
    """With `spaced`, operators get spaces around them, which only make the source easier to read."""
    if len(row) == 1:
        return _sign(row[0]) if type(row[0]) is Sign else _node(row[0], spaced)
    written = part = open_alphabet = ""
    is_apart = has_operand = False
    for node in row:
        before, sign, alphabet = part, "", ""
        if type(node) is Sign:
            sign, alphabet, _ = node
            if not alphabet:
                part = _PLAIN.get(sign) or _sign(node)
            elif not _is_latin(sign):
                part, alphabet = _sign(node), ""
            elif alphabet == open_alphabet:  # neighbouring letters share its command
                written = f"{written[:-1]}{sign}}}"
                continue
            else:
                part = _sign(node)
        else:
            part = _node(node, spaced)
        is_infix = sign in INFIX and (
            sign == "<" or (spaced and (has_operand or sign in RELATIONS) and before[-1:] != ":")
        )
        if before and (is_apart or is_infix or ((len(before) > 1 or before == "]") and _would_merge(before, part))):
            written += " "
        written += part
        is_apart = is_infix or (spaced and (sign in (",", ";", "=") or type(node) is Space))
        has_operand, open_alphabet = sign not in BEFORE_OPERAND, alphabet
    return written


def _would_merge(before: str, part: str) -> bool:
    if before[-1].isalpha():
        return part[:1].isalnum() and _ENDS_IN_COMMAND.search(before[-_LONGEST_COMMAND:]) is not None
    return before[-1] == "]" and part[:1] == "("


def _is_latin(text: str) -> bool:
    return text.isascii() and text.isalnum()


def _node(node: Node, spaced: bool) -> str:
    match node:
        case Scripted():
            return _scripted(node)
        case Sign():
            return _sign(node)
        case Upright():
            return _word(node)
        case Space(quads):
            return _SPACES[min(quads, 2)]
        case Fraction(numerator, denominator):
            return f"\\frac{{{_row(numerator, spaced)}}}{{{_row(denominator, spaced)}}}"
        case Root(body, degree):
            index = _row(degree)
            index = f"{{{index}}}" if "]" in index else index
            return f"\\sqrt{f'[{index}]' if index else ''}{{{_row(body, spaced)}}}"
        case Accented(body, mark, is_wide):
            return f"{ACCENTS[mark][is_wide]}{{{_row(body, spaced)}}}"
        case Fenced():
            return _fenced(node, spaced)
        case Array():
            return _grid(node, "matrix" if node.kind == "binomial" else node.kind)


def _sign(sign: Sign) -> str:
    text, alphabet, _ = sign
    if not alphabet and text in _PLAIN:
        return _PLAIN[text]
    if text[-1] == NEGATION and len(text) > 1:
        return _row((Sign(NEGATION), Sign(text[:-1], alphabet)))
    written = COMMANDS.get(text) or ("\\not" if text == NEGATION else text if _ITSELF.fullmatch(text) else "")
    if not written:
        return _word(Upright(text, is_prose=True))
    if _is_latin(text):
        return f"{ALPHABETS[alphabet]}{{{written}}}" if alphabet else written
    return f"\\boldsymbol{{{written}}}" if alphabet.startswith("bold") and text.isalpha() else written


def _word(word: Upright) -> str:
    if word.is_prose or not _is_latin(word.text):
        return f"\\text{{{word.text.translate(_IN_TEXT)}}}"
    if word == Upright("mod"):
        return "\\bmod"
    is_function = word.text in FUNCTIONS and word.alphabet == "upright"
    return "\\" + word.text if is_function else f"{ALPHABETS[word.alphabet]}{{{word.text}}}"


def _scripted(node: Scripted) -> str:
    base, below, above, as_limits = node
    only = base[0] if len(base) == 1 else None
    written = _row(base)
    if as_limits and not _takes_limits(only):
        if type(only) is Upright and _is_latin(only.text):
            written = f"\\operatorname*{{{only.text}}}"
        elif type(only) is Sign and only.text in "⟶⟵":
            arrow = "\\xrightarrow" if only.text == "⟶" else "\\xleftarrow"
            return arrow + (f"[{{{_row(below)}}}]" if below else "") + f"{{{_row(above)}}}"
        else:
            written = f"\\underset{{{_row(below)}}}{{{written}}}" if below else written
            return f"\\overset{{{_row(above)}}}{{{written}}}" if above else written
    elif only is None or type(only) in (Scripted, Space) or (type(only) is Sign and only.text[-1] in "°" + NEGATION):
        written = f"{{{written}}}"
    lower, upper = f"_{{{_row(below)}}}" if below else "", _row(above) if above else ""
    if upper == COMMANDS["′"] * len(above):  # none, or only primes
        return written + "'" * len(above) + lower
    return f"{written}{lower}^{{{upper}}}"


def _takes_limits(base: Node | None) -> bool:
    if type(base) is Accented:
        return base.mark in BRACES
    return (type(base) is Sign and base.text in LARGE) or (type(base) is Upright and base.text in FUNCTIONS)


def _fenced(node: Fenced, spaced: bool) -> str:
    left, body, right = node
    if not body and not (left and right):
        return "\\Big" + COMMANDS[left or right]
    if len(body) == 1 and type(grid := body[0]) is Array:
        if grid.kind == "binomial" and left + right == "()":
            return "\\binom" + "".join([f"{{{_row(cell, spaced)}}}" for (cell,) in grid.rows])
        if left + right in _MATRICES and (right or max(map(len, grid.rows)) <= 2):
            return _grid(grid, _MATRICES[left + right])
    return f"\\left{COMMANDS.get(left, '.')} {_row(body, spaced)} \\right{COMMANDS.get(right, '.')}"


def _grid(grid: Array, environment: str) -> str:
    rows = [" & ".join([_row(cell, grid.kind != "substack") for cell in cells]).strip() for cells in grid.rows]
    # After a row's end, a bracket would be read as its option.
    body = " \\\\ ".join(["{}" + row if row.startswith("[") else row for row in rows])
    if grid.kind == "substack":
        return f"\\substack{{{body}}}"
    return f"\\begin{{{environment}}} {body} \\end{{{environment}}}"
