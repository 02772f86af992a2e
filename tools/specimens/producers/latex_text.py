"""Characters and fonts in LaTeX."""

import re

from ..model import Span
from ..style import MONO, SANS, Look

COMMANDS = {"bold": "textbf", "run-in": "textbf", "italic": "emph", "code": "texttt"}


def escape(text: str) -> str:
    return re.sub(r"[&%$#_{}]", r"\\\g<0>", text)


def font(look: Look) -> str:
    family = "tt" if look.font in MONO else "sf" if look.font in SANS else "rm"
    face = (r"\bfseries" if look.bold else r"\mdseries") + (r"\itshape" if look.italic else r"\upshape")
    colour = rf"\leavevmode\color[HTML]{{{look.colour}}}" if look.colour != "000000" else ""
    return rf"\fontsize{{{look.size}}}{{{look.size * look.leading:.1f}}}\{family}family{face}\selectfont{colour}{{}}"


def inline(spans: list[Span]) -> str:
    pieces = []
    for text, mark, note in spans:
        if note:
            pieces.append(rf"\footnote[{text}]{{{escape(note)}}}")
        else:
            pieces.append(rf"\{COMMANDS[mark]}{{{escape(text)}}}" if mark else escape(text))
    return "".join(pieces).replace("\n", r"\mbox{}\\{}")
