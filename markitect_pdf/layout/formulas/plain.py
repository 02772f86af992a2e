"""Plain formulas: one line of signs with their scripts and accents, evenly spaced. Lengths are in em.

Most formulas are plain, and are put together here from whole runs, in a fraction of the time that their glyphs would
take. Whatever needs a closer look gives None.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from ...model.blocks import maker
from ...model.content import Run, Style
from .atoms import PIECES, SMALLER, Atom
from .fonts import FontUse
from .glyphs import atoms_of, has_telling_gaps
from .scripts import QUAD, THIN, WIDE, WORD_SPACE, line_of
from .signs import joined
from .symbols import BRACES, FUNCTIONS, INFIX, LARGE, MARKS, NEGATION, OPENING
from .tree import Node, Row, Scripted, Space, UnreadableError, Upright

_KERNING = 0.08  # by which neighbours overlap, at most
_TUCKED = 0.3  # by which a script starts under its base, at most
_SHIFT = 0.1  # of a script from the baseline, at least
_LONGEST_RUN = 14  # characters
# Signs that stand over or under others, or are parts of others. Primes must be raised, and so a run of their own.
_OF_STACKS = re.escape("".join([*LARGE, *PIECES, *BRACES, NEGATION]))
_NEVER_PLAIN = re.compile(f"[{_OF_STACKS}√∣←⇐↪⟵-⟿'’″‴]|[^′]′|′[^′]")
_DOTS = frozenset(".·⋅")

_new_scripted = maker(Scripted)


class PlainRun(NamedTuple):
    nodes: Row
    first: Atom
    last: Atom


class PlainRuns(dict[str, PlainRun | None]):
    """Of one font, by their text."""

    def __init__(self, font: FontUse) -> None:
        self._font = font

    def __missing__(self, text: str) -> PlainRun | None:
        if len(text) > _LONGEST_RUN:
            return None
        font, self[text] = self._font, None
        # Where a font has upright letters too, an accent may be drawn before its letter.
        has_loose_accent = font.latin == "upright" and not MARKS.keys().isdisjoint(text)
        if not (font.hangs or has_loose_accent or _NEVER_PLAIN.search(text) or has_telling_gaps(text, font)):
            run = Run(text, 0.0, len(text) / 2, 0.0, 1.0, Style())
            with suppress(UnreadableError):
                atoms = joined(atoms_of([run], {run.style: font}, ()))
                if atoms and MARKS.keys().isdisjoint([atom.text for atom in atoms]):
                    self[text] = PlainRun(_in_line(atoms)[0], atoms[0], atoms[-1])
        return self[text]


def _in_line(atoms: list[Atom]) -> tuple[Row, Atom]:
    return line_of(atoms, _in_line, 1.0) if len(atoms) > 1 else ((atoms[0].node,), atoms[0])


def plain_row(runs: list[Run], known: dict[Style, PlainRuns]) -> Row | None:
    nodes: list[Node] = []
    y, size, right, last = runs[0].y, runs[0].size, 0.0, None
    at, count = 0, len(runs)
    while at < count:
        run = runs[at]
        if run.size == size and run.y == y:
            own = known[run.style][run.text]
            if not own:
                return None
            more, first, final = own
            if last and not (-_KERNING < (gap := (run.x0 - right) / size) <= QUAD and _adjoin(last, first, gap)):
                if gap <= QUAD:
                    return None
                nodes.append(Space(round(gap)))
            nodes += more
            at, last, right = at + 1, final, run.x1
            continue
        is_script = run.size < SMALLER * size and run.x0 < right + THIN * size
        if not (is_script and last) or last.text in OPENING or type(nodes[-1]) is Scripted:
            return None
        below: list[Run] = []
        above: list[Run] = []
        side, small, left = above, run.size, right - _TUCKED * size
        while at < count and (run := runs[at]).size <= small:
            if run.size == small:  # a smaller one is a script of the one before it
                side = below if run.y > y else above
                if run.x0 < left or abs(run.y - y) < _SHIFT * size:
                    return None
            side.append(run)
            at, right = at + 1, run.x1 if run.x1 > right else right
        lower, upper = plain_row(below, known) if below else (), plain_row(above, known) if above else ()
        if lower is None or upper is None:
            return None
        nodes[-1] = _new_scripted(((nodes[-1],), lower, upper, False))
    return tuple(nodes)


def _adjoin(a: Atom, b: Atom, gap: float) -> bool:
    """Are they two signs, with no more room between them than LaTeX makes by itself?"""
    before, after = a.text, b.text
    if (before in _DOTS and after in _DOTS) or before == "↦" or after == "′":
        return False
    if before in INFIX or after in INFIX:
        return True
    if after.isdecimal() and (before.isdecimal() or (before == "," and gap < THIN)):
        return False
    if type(a.node) is Upright or type(b.node) is Upright:
        is_one_word = type(a.node) is type(b.node)
        return not is_one_word and gap <= (
            WORD_SPACE if before in FUNCTIONS or after in FUNCTIONS or before == "," else THIN
        )
    return gap <= WIDE or before in (",", ";", ":", "|") or after in (":", "|")
