"""LaTeX to a tree. A command that is not in our table makes the whole source unreadable."""

import re

from .latex import MATRICES
from .symbols import ACCENTS, ALPHABETS, BARS, CLOSING, COMMANDS, FUNCTIONS, OPENING
from .tree import (
    DEEPEST,
    Accented,
    Alphabet,
    Fenced,
    Fraction,
    Grid,
    Node,
    Root,
    Row,
    Scripted,
    Sign,
    Space,
    UnreadableError,
    Word,
)  # fmt: skip

_TOKEN = re.compile(r"\\(?:begin|end)\{[A-Za-z*]+\}|\\(?:text|operatorname|mbox)\{[^{}\\$]*\}|\\[A-Za-z]+|\\.|\S")
_WRAPPED = re.compile(r"(?:LaTeX formula starts)?\s*(?:\$\$?|\\[\[(]|\\begin\{(?:equation|math)\*?\})?(.*)", re.DOTALL)
_END = re.compile(r"(?:\$\$?|\\[\])]|\\end\{(?:equation|math)\*?\}|\s|LaTeX formula ends){1,9}\Z")
_SIGNS = {command: sign for sign, command in reversed(COMMANDS.items()) if command[0] == "\\"} | {
    "\\" + name: sign
    for name, sign in zip(
        ["le", "ge", "ne", "rightarrow", "dots", "vert", "Vert", "land", "lor", "varnothing"], "≤≥≠→…|‖∧∨∅", strict=True
    )
}
_MARKS = {command: (mark, bool(wide)) for mark, pair in ACCENTS.items() for wide, command in enumerate(pair)}
_ALPHABETS: dict[str, Alphabet] = {command: alphabet for alphabet, command in ALPHABETS.items()}
_SPACES = {"\\,": 0, "\\;": 0, "\\:": 0, "\\ ": 0, "~": 0, "\\quad": 1, "\\qquad": 2}
_UNSEEN = re.compile(r"\\(?:displaystyle|textstyle|limits|nolimits|!|[Bb]igg?[lrm]?)")
_FENCES = {name: (pair[0], pair[1:]) for pair, name in MATRICES.items()}
_DELIMITERS = {*OPENING, *CLOSING, *BARS, "."}
_ENDS = ("}", "&", "\\\\", "\\right", "")


def from_latex(source: str) -> Row:
    """Raises UnreadableError. Words that only describe a formula have no markup, and are no source."""
    unwrapped = _WRAPPED.match(source)
    assert unwrapped is not None
    body = unwrapped[1][:-80] + _END.sub("", unwrapped[1][-80:])
    if not re.search(r"[\\^_]", body):
        raise UnreadableError
    reader = _Reader([token for token in _TOKEN.findall(body) if not _UNSEEN.fullmatch(token)])
    return reader.row_until("", 0)


class _Reader:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens = ["", *reversed(tokens)]

    def _take(self) -> str:
        if len(self._tokens) == 1:
            raise UnreadableError
        return self._tokens.pop()

    def _skips(self, token: str) -> bool:
        is_next = self._tokens[-1] == token
        del self._tokens[len(self._tokens) - is_next :]
        return is_next

    def row_until(self, end: str, depth: int) -> Row:
        row = self._row(depth, end)
        if self._tokens[-1] != end:
            raise UnreadableError
        self._tokens[-1:] = [] if end else [""]
        return row

    def _row(self, depth: int, end: str = "") -> Row:
        nodes: list[Node] = []
        while (token := self._tokens[-1]) != end and token not in _ENDS and not token.startswith("\\end{"):
            base = () if token in ("^", "_") else self._atom(depth)
            scripts: dict[str, Row] = {"_": (), "^": ()}
            while self._tokens[-1] in ("^", "_", "'"):
                side = self._take()
                scripts[side.replace("'", "^")] += (Sign("′"),) if side == "'" else self._atom(depth)
            nodes += [Scripted(base, scripts["_"], scripts["^"])] if any(scripts.values()) else base
        return tuple(nodes)

    def _atom(self, depth: int) -> Row:
        token, depth = self._take(), depth + 1
        if depth > DEEPEST or token in _ENDS:
            raise UnreadableError
        if token == "{":
            return self.row_until("}", depth)
        if token in _ALPHABETS:
            return tuple(
                [Sign(each.text, _ALPHABETS[token]) if type(each) is Sign else each for each in self._atom(depth)]
            )
        return (_leaf(token) or self._built(token, depth),)

    def _built(self, command: str, depth: int) -> Node:
        if command in ("\\frac", "\\dfrac", "\\tfrac"):
            return Fraction(self._atom(depth), self._atom(depth))
        if command == "\\binom":
            return Fenced("(", (Grid(((self._atom(depth),), (self._atom(depth),)), "binomial"),), ")")
        if command == "\\sqrt":
            degree = self.row_until("]", depth) if self._skips("[") else ()
            return Root(self._atom(depth), degree)
        if command in _MARKS:
            return Accented(self._atom(depth), *_MARKS[command])
        if command == "\\left":
            return Fenced(self._delimiter(), self.row_until("\\right", depth), self._delimiter())
        if command.startswith("\\begin{"):
            return self._environment(command[len("\\begin{") : -1], depth)
        raise UnreadableError

    def _delimiter(self) -> str:
        token = self._take()
        if (sign := _SIGNS.get(token, token)) not in _DELIMITERS:
            raise UnreadableError
        return sign.strip(".")

    def _environment(self, name: str, depth: int) -> Node:
        rows = [[self._row(depth)]]
        while not self._skips(f"\\end{{{name}}}"):
            if self._skips("\\\\"):
                rows.append([])
            elif not self._skips("&"):
                raise UnreadableError
            rows[-1].append(self._row(depth))
        cells = tuple([tuple(row) for row in rows if any(row)])
        if not cells or name not in (*_FENCES, "matrix", "aligned", "align", "align*", "split"):
            raise UnreadableError
        grid = Grid(cells, "matrix" if name in _FENCES or name == "matrix" else "aligned")
        return Fenced(_FENCES[name][0], (grid,), _FENCES[name][1]) if name in _FENCES else grid


def _leaf(token: str) -> Node | None:
    if token in _SPACES:
        return Space(_SPACES[token])
    if len(token) == 1 or token in _SIGNS:
        return Sign(_SIGNS.get(token, token))
    if token[1:] in FUNCTIONS:
        return Word(token[1:])
    name, brace, text = token[1:-1].partition("{")
    return Word(text, name != "operatorname") if brace and name not in ("begin", "end") else None
