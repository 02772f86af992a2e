"""Where the words in a formula start. LaTeX drops the spaces between letters. Lengths are in em."""

import math
import re
from itertools import pairwise

from .atoms import Atom
from .tree import Accented, Word

MAY_HAVE_WORDS = re.compile(r"[^\W\d_]{3}")
TOUCHING = 0.06  # kerning is less, and the gap that LibreOffice leaves between two names is more
_ROOM = 0.12  # that TeX leaves beside a slanted letter, at most, but for those of `_OVERHANG`
_THIN_SPACE = 0.155
_OVERHANG = re.compile(r"(?<![A-Z])[VWY] |(?<!\w)f | f(?!\w)")  # the space stands for the gap


def mark_words(atoms: list[Atom], is_tight: bool) -> None:
    """`is_tight` if the letters of a name touch, so that any gap parts two."""
    groups: list[list[Atom]] = []
    last = None
    for atom in atoms:
        if last and _is_letter(atom) and _is_letter(last) and _gap(last, atom) < _least(last, atom, is_tight, _ROOM):
            groups[-1].append(atom)
        else:
            groups.append([atom])
        last = atom
    for before, after in pairwise(groups):
        a, b = before[-1], after[0]
        if (_is_letter(a) or a.text.isdecimal()) and (_is_letter(b) or b.text.isdecimal()):
            pair = " ".join(["".join([each.text or "e" for each in group]) for group in (before, after)])
            is_apart = _gap(a, b) > _least(a, b, is_tight, _THIN_SPACE) and (is_tight or not _OVERHANG.search(pair))
            b.starts_word = is_apart and (type(a.node) is type(b.node) is Word or bool(MAY_HAVE_WORDS.search(pair)))


def _is_letter(atom: Atom) -> bool:
    return atom.text.isalpha() or type(atom.node) is Accented


def _gap(a: Atom, b: Atom) -> float:
    """A script, or what stands in another row, is beyond comparison: it is neither near nor apart."""
    return (b.x0 - a.x1) / a.size if a.size == b.size and abs(a.y - b.y) < TOUCHING * a.size else math.nan


def _least(a: Atom, b: Atom, is_tight: bool, otherwise: float) -> float:
    """Upright letters touch in any writer's words."""
    return TOUCHING if is_tight or type(a.node) is type(b.node) is Word else otherwise
