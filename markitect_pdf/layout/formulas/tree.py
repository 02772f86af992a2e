"""A formula as a tree. It says what is printed, and nothing of how LaTeX spells it."""

from typing import Literal, NamedTuple

Alphabet = Literal[
    "", "upright", "bold", "bold italic", "calligraphic", "script", "blackboard", "fraktur", "sans", "mono"
]  # fmt: skip


class UnreadableError(Exception):
    """The shape of a formula cannot be worked out. The message says why."""


class Sign(NamedTuple):
    """A letter, a number or a symbol."""

    text: str
    alphabet: Alphabet = ""
    printed: str = ""  # where the text layer has another character, such as 𝑥 for x


class Word(NamedTuple):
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


class Grid(NamedTuple):
    rows: "tuple[tuple[Row, ...], ...]"
    kind: Literal["matrix", "binomial", "aligned", "gathered", "substack"]


Compound = Word | Space | Fraction | Root | Scripted | Accented | Fenced | Grid
Node = Sign | Compound
Row = tuple[Node, ...]
