"""The runs of one formula to its LaTeX and its plain text, and whether it is a formula at all.

Rules are read first, then accents, limits and delimiters. What is left is rows, each a line with scripts. Lengths are
in em.
"""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ...model.blocks import maker
from ...model.content import Run
from ...model.decisions import NO, Decision
from ...model.limits import Budget
from .atoms import PIECES, SMALLER, Atom, Bounds, bounds_of, find_axes
from .bars import Bar, Bars
from .fonts import Fonts, FontUse
from .glyphs import atoms_of, has_telling_gaps
from .grids import DELIMITERS, grid_of, rows_of, with_fences
from .latex import latex
from .plain import PlainRuns, plain_row
from .prose import is_equation, is_formula
from .rules import with_rules
from .scripts import line_of, with_limits
from .signs import ACCENT_SIGNS, joined, with_accents
from .symbols import BRACES, LARGE, MARKS, RELATIONS
from .tokens import Lexemes
from .tree import Row, UnreadableError, characters

_ABOVE, _BELOW = 1.5, 0.6  # from a formula's baselines, within which its rules are
_OVERHANG = 0.5  # by which they reach beyond its glyphs
_KERNING = 0.2  # by which a script reaches back under its base, at most
_MOST_GLYPHS, _MOST_BARS = 3000, 200  # more than a page of formulas has
_DEEPEST = 24  # levels of nesting; printed formulas have a third of that at most
_STEP_COST = 4  # operators, for each atom on each level
_MOST_SEEN = 20_000  # entries, so that memory stays flat over a long document
_MOST_PLAIN = 64  # runs
# Signs that stand over or under others, and letters that have been composed with one.
_STACKED = re.compile(f"[{re.escape(''.join([*MARKS, *LARGE, *PIECES, *BRACES]))}À-ɏḀ-ỿ√∣]")


class Transcript(NamedTuple):
    text: str
    is_formula: Decision
    latex: str = ""
    bars: Sequence[Bar] = ()
    doubt: str = ""  # why there is no LaTeX


_new_transcript = maker(Transcript)


class Seen:
    """What one read has worked out about formulas: a document repeats its fonts, its signs and its variables."""

    def __init__(self) -> None:
        self.fonts: dict[tuple[str, bool, bool, bool], FontUse] = {}
        self.lexemes: dict[FontUse, Lexemes] = {}
        self.signs: dict[FontUse, PlainRuns] = {}
        self.transcripts: dict[object, Transcript] = {}

    def make_room(self) -> None:
        runs = sum(map(len, self.lexemes.values())) + sum(map(len, self.signs.values()))
        if len(self.fonts) + runs + len(self.transcripts) > _MOST_SEEN:
            self.fonts, self.lexemes, self.signs, self.transcripts = {}, {}, {}, {}


class Transcriber:
    """Of one page."""

    def __init__(self, fonts: Fonts, bars: Bars, seen: Seen, budget: Budget) -> None:
        self._fonts = fonts
        self._signs = {
            style: seen.signs.get(font) or seen.signs.setdefault(font, PlainRuns(font)) for style, font in fonts.items()
        }
        # Their Greek letters are variables. Those of a symbol font may be a part of a word, as in α-helix.
        self._certain = {style for style, f in fonts.items() if f.is_from_tex or (f.is_maths and not f.is_symbolic)}
        self._bars = bars
        self._known = seen.transcripts
        self._budget = budget
        self._size = 0.0  # with `_strays`, the bars that belong to nothing: of the formula at hand
        self._strays: list[Bar] = []

    def read(self, runs: list[Run], bounds: Bounds, is_displayed: bool) -> Transcript:
        x0, x1, highest, lowest, size = bounds
        if bars := self._bars.between(highest - _ABOVE * size, lowest + _BELOW * size):
            left, right = x0 - _OVERHANG * size, x1 + _OVERHANG * size
            bars = [bar for bar in bars if left < bar.x0 and bar.x1 < right and bar not in self._bars.used]
        is_certain = is_displayed or runs[0].style in self._certain or any(run.style in self._certain for run in runs)
        if not bars and len(runs) <= _MOST_PLAIN and (row := plain_row(runs, self._signs)):
            key = row, is_certain, is_displayed
            return self._known.get(key) or self._known.setdefault(key, _written(row, (), is_certain, is_displayed))
        try:
            row, own = self._from_glyphs(runs, bars, size, is_displayed)
        except UnreadableError as error:
            text = " ".join(" ".join([run.text for run in runs]).split())
            letters = sum([self._fonts[run.style].is_maths or self._fonts[run.style].is_lent for run in runs])
            return Transcript(text, is_equation(text, is_displayed or letters > 1, bool(bars)), "", bars, str(error))
        return _written(row, own, is_certain, is_displayed) if row else Transcript("", NO)

    def _exact(self, runs: list[Run], bars: list[Bar], small: float, is_displayed: bool) -> set[Run]:
        """The runs whose glyphs need their true places: something stands over a part of them, or lines up with one."""
        found = set()
        over: list[Run | Bar] = [*bars, *[run for run in runs if run.text[0] in BRACES][:_MOST_BARS]]
        for at, run in enumerate(runs):
            if len(run.text) > 1 and len(ink := run.text.strip(" ")) > 1:
                x0, x1 = run.x0 + _KERNING * run.size, run.x1 - _KERNING * run.size
                near = [*over, *runs[max(0, at - 1) : at + 2]]
                if (
                    _STACKED.search(ink)
                    or has_telling_gaps(ink, self._fonts[run.style])
                    or (" " in ink and run.size < small)  # the cells of a matrix in a line of text
                    or (is_displayed and not RELATIONS.keys().isdisjoint(ink[1:]))
                    or (not ink.isdecimal() and any(x0 < each.x0 < x1 or x0 < each.x1 < x1 for each in near))
                ):
                    found.add(run)
        return found

    def _from_glyphs(self, runs: list[Run], bars: list[Bar], size: float, is_displayed: bool) -> tuple[Row, list[Bar]]:
        """With those of the bars that are part of it."""
        if len(bars) > _MOST_BARS or sum([len(run.text) for run in runs]) > _MOST_GLYPHS:
            raise UnreadableError("it is too large")
        exact = self._exact(runs, bars, SMALLER * size, is_displayed)
        if not (atoms := atoms_of(runs, self._fonts, exact)):
            return (), []
        _, _, highest, lowest, self._size = bounds_of(atoms)
        self._strays = []
        row, _ = self._row(0, joined(atoms), bars)
        if any(highest < bar.y < lowest for bar in self._strays):
            raise UnreadableError("a rule in it has no known meaning")
        return row, [bar for bar in bars if bar not in self._strays]

    def _row(self, depth: int, atoms: list[Atom], bars: list[Bar] | None = None) -> tuple[Row, Atom]:
        if depth > _DEEPEST:
            raise UnreadableError("it is nested too deeply")
        if len(atoms) == 1 and not bars and not atoms[0].is_tall:
            return (atoms[0].node,), atoms[0]
        self._budget.spend(len(atoms) * (_STEP_COST + len(bars or ())))
        read, texts = partial(self._row, depth + 1), {atom.text for atom in atoms}
        if bars or not texts.isdisjoint(BRACES):
            atoms = with_rules(atoms, bars or [], read, self._strays)
        if not texts.isdisjoint(ACCENT_SIGNS):
            atoms = with_accents(atoms, read)
        if len({atom.axis for atom in atoms}) > 1 or atoms[0].is_tall:
            find_axes(atoms)
            atoms = with_limits(atoms, read)
            if not texts.isdisjoint(DELIMITERS):
                atoms = with_fences(atoms, read)
                find_axes(atoms)
            if len(rows := rows_of(atoms)) > 1 and max([each.size for each in rows[0].atoms]) > SMALLER * self._size:
                grid, lead = grid_of(rows, read)
                return (grid,), lead
        return line_of(atoms, read, self._size)


def _written(row: Row, bars: Sequence[Bar], in_maths_font: bool, is_displayed: bool) -> Transcript:
    text = characters(row)
    return _new_transcript((text, is_formula(row, text, in_maths_font, is_displayed), latex(row), bars, ""))
