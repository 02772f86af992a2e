"""Runs to atoms, in drawing order, and where the words among them start. Lengths are in em."""

import math
import re
from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import accumulate, pairwise
from unicodedata import ucd_3_2_0 as unicode

from ...lexicon.sentences import has_word
from ...model.characters import UNKNOWN, is_mark
from ...model.content import WORD_GAP, Run
from ...model.edges import Edges
from .atoms import AXIS, SMALLER, STRETCHY, Atom
from .fonts import Fonts, FontUse
from .symbols import COMMANDS, FUNCTIONS, INFIX, LARGE, MARKS, NEGATION, UNPRINTED
from .tree import Accented, Sign, UnreadableError, Upright

_AS_LARGE = dict(zip("∪∩⊎⊔∧∨⊕⊗⊙", "⋃⋂⨄⨆⋀⋁⨁⨂⨀", strict=True))
_SPELLED_OUT = {"″": "′′", "‴": "′′′", "'": "′", "’": "′"} | dict.fromkeys(" " + UNPRINTED, "")
_LONG_ARROWS = "⟶⟵⟷⟹⟸⟺"
_SPECIAL = frozenset([*MARKS, *_LONG_ARROWS, "′"])
_SPACE = 0.22
_TOUCH = 0.05
# Under the baseline of a sign that hangs, its axis is at least so far, and at most.
_HIGHEST_AXIS, _LOWEST_OF_OPERATOR, _LOWEST_OF_DELIMITER = 0.3, 1.25, 1.65
_ENLARGED = 1.15  # times the size of the letters: an editor has stretched the sign by its font size
_OFF_AXIS = 0.75
_FIRST_HALF = 0.6  # of a long arrow that was drawn as two glyphs, of which only the second has kept its place
_PRIME_RISE, _PRIME_SIZE = 0.36, 0.7
_MOST_CHARACTERS = 4096  # remembered: several times what the maths fonts of TeX hold
TOUCHING = 0.06  # kerning is less, and the gap that LibreOffice leaves between two names is more
_ROOM = 0.12  # that TeX leaves beside a slanted letter, at most, but for those of `_OVERHANG`
_THIN_SPACE = 0.155
_OVERHANG = re.compile(r"(?<![A-Z])[VWY] |(?<!\w)f | f(?!\w)")  # the space stands for the gap
_OPERATORS = re.escape("".join(sorted(INFIX)))
_TELLING_SPACE = re.compile(f"[^ {_OPERATORS},;:{{|] +[^ {_OPERATORS}:}}|]")  # LaTeX makes the others by itself
_LONG_ARROW = re.compile("−[−→]|=⇒|←−|⇐=")  # if its parts overlap
_NAME = re.compile("|".join(sorted(FUNCTIONS, key=lambda name: (-len(name), name))))


@lru_cache(_MOST_CHARACTERS)
def _nodes(font: FontUse, character: str) -> list[tuple[Sign | Upright, str, bool]]:
    """Unicode's tables, filled in as needed. With each node's text, and whether it is sure to stay as it is."""
    if character == UNKNOWN or "\ue000" <= character <= "\uf8ff":
        raise UnreadableError("a glyph is unknown")
    if is_mark(character) and character not in MARKS and character != NEGATION:
        raise UnreadableError("an accent is unknown")
    signs = map(font.sign, _SPELLED_OUT.get(character, _decomposed(character)))
    nodes = [_as_word(sign) or sign for sign in signs]
    may_change = font.hangs or any(each.text in _SPECIAL or each.text.isdecimal() for each in nodes)
    return [(each, each.text, type(each) is Sign and not may_change) for each in nodes]


def has_telling_gaps(text: str, font: FontUse) -> bool:
    """Must a run's glyphs be placed, which is dear, to tell its words or its signs apart?"""
    if _LONG_ARROW.search(text) or (font.latin == "upright" and _TELLING_SPACE.search(text)):
        return True
    return has_word(text) and has_word(_NAME.sub(" ", text, 1))


def atoms_of(runs: list[Run], fonts: Fonts, exact: Container[Run]) -> list[Atom]:
    """The glyphs of the runs that are not in `exact` are spread evenly."""
    atoms: list[Atom] = []
    has_words = False
    for run in runs:
        font, ink = fonts[run.style], run.text.strip(" ")
        if len(ink) == 1:
            placed: Iterable[tuple[str, Edges]] = ((ink, (run.x0, run.x1)),)
        elif run in exact:
            placed, has_words = zip(run.text, run.edges(), strict=True), has_words or has_word(ink)
        else:
            placed = _evenly(ink, run)
        start, y, size = len(atoms), run.y, run.size
        for character, (x0, x1) in placed:
            for node, text, is_plain in _nodes(font, character):
                atom = Atom(node, text, x0, x1, y, size)
                if is_plain or _stands_alone(atom, atoms, start, font):
                    atoms.append(atom)
    if len(runs) > 1 and not STRETCHY.isdisjoint([atom.text for atom in atoms]):
        _loosen_grown(atoms, any(fonts[run.style].is_symbolic for run in runs))
    if has_words:
        _mark_words(atoms, fonts[runs[0].style].is_tight)
    return atoms


def _stands_alone(atom: Atom, atoms: list[Atom], start: int, font: FontUse) -> bool:
    """Put it in its true place, or make it part of the last of `atoms`. Those from `start` on are of its own run."""
    if font.hangs:
        _hang(atom)
    elif atom.text in _SPECIAL:
        if _is_combined(atom, atoms[start:][-1:]):
            return False
        _adjust(atom, atoms[-1:])
    return not (atoms and (type(atom.node) is Upright or atom.text.isdecimal()) and _absorbs(atoms[-1], atom))


def _evenly(ink: str, run: Run) -> Iterable[tuple[str, Edges]]:
    spaces, space = ink.count(" "), _SPACE * run.size
    step = (run.x1 - run.x0 - spaces * space) / (len(ink) - spaces)
    return zip(ink, pairwise(accumulate([space if each == " " else step for each in ink], initial=run.x0)), strict=True)


def _decomposed(character: str) -> str:
    """An accent that is drawn over a variable, or a stroke through a sign, has been composed with it as in prose."""
    parts = unicode.normalize("NFD", character)
    is_composed = character not in COMMANDS and all(each in MARKS or each == NEGATION for each in parts[1:])
    return parts if is_composed else character


def _as_word(sign: Sign) -> Upright | None:
    """Upright letters make words, and so do those of other scripts than Latin and Greek."""
    text, alphabet, _ = sign
    is_upright = alphabet in ("upright", "bold") if text.isascii() else text not in COMMANDS and text not in MARKS
    return Upright(text, False, alphabet or "upright") if is_upright and text.isalpha() else None


def _hang(atom: Atom) -> None:
    """How far a sign hangs down differs from font to font."""
    text = atom.text = _AS_LARGE.get(atom.text, atom.text)
    if text in STRETCHY or text == "/":
        atom.node, atom.hangs, atom.is_tall = Sign(text), True, True
        lowest = _LOWEST_OF_OPERATOR if text in LARGE else _LOWEST_OF_DELIMITER
        atom.loosen(atom.y + _HIGHEST_AXIS * atom.size, atom.y + lowest * atom.size)


def _is_combined(mark: Atom, before: list[Atom]) -> bool:
    """Put a combining mark on the letter before it in its run, if it follows that at once."""
    for atom in before:
        if atom.text == mark.text and mark.text in "\u20d6\u20d7":  # a long arrow is made of many
            atom.x1 = mark.x1
            return True
        if atom.text in MARKS:  # the inner of two accents
            mark.x0, mark.x1 = atom.x0, atom.x1
            return False
        if MARKS.get(mark.text) == mark.text and mark.x0 < atom.x1 + _TOUCH * mark.size:
            if type(atom.node) is Upright and len(atom.text) > 1:
                atom.node = atom.node._replace(text=unicode.normalize("NFC", atom.node.text + mark.text))
            else:
                atom.node, atom.text = Accented((atom.node,), mark.text), ""
            return True
    return False


def _adjust(atom: Atom, before: list[Atom]) -> None:
    if atom.text in _LONG_ARROWS and atom.x1 - atom.x0 < 2 * _FIRST_HALF * atom.size:
        atom.x0 -= _FIRST_HALF * atom.size
    for last in before if atom.text == "′" else ():
        # TeX's prime is a superscript. Other fonts have one that is small and raised already.
        if last.text == "′":
            atom.y, atom.size = last.y, last.size
        elif atom.size > SMALLER * last.size and abs(atom.y - last.y) < last.size / 2:
            atom.y, atom.size = last.y - _PRIME_RISE * last.size, _PRIME_SIZE * last.size
        atom.axis = atom.y - AXIS * atom.size


def _absorbs(last: Atom, atom: Atom) -> bool:
    """Letters make a word, and digits a number."""
    before, node = last.node, atom.node
    if last.size != atom.size or not last.text.isalnum() or abs(atom.x0 - last.x1) >= WORD_GAP * atom.size:
        return False
    if abs(last.y - atom.y) >= _TOUCH * atom.size:
        return False
    if type(before) is Upright and type(node) is Upright and before.alphabet == node.alphabet:
        if len(last.text) > 1 and atom.x0 - last.x1 > TOUCHING * atom.size:
            return False
        last.node = Upright(text := before.text + node.text, False, node.alphabet)
    elif type(before) is Sign and type(node) is Sign and before.alphabet == node.alphabet and last.text.isdecimal():
        last.node = Sign(text := before.text + node.text, node.alphabet)
    else:
        return False
    last.text, last.x1 = text, atom.x1
    return True


def _loosen_grown(atoms: list[Atom], is_from_editor: bool) -> None:
    """The larger forms of an OpenType font are centred on the axis, and so off the baseline. An editor makes them
    from a larger font size.
    """
    size = max([atom.size for atom in atoms if atom.text not in STRETCHY and atom.text not in MARKS], default=0.0)
    for at, atom in enumerate(atoms):
        if (is_from_editor or atom.text in LARGE) and not atom.hangs and atom.size > _ENLARGED * size > 0:
            atom.size, atom.is_tall = size, atom.text in STRETCHY
        if atom.text in STRETCHY and not atom.hangs:
            is_alone = [each.y for each in atoms[max(0, at - 1) : at + 2]].count(atom.y) == 1
            if atom.is_tall or is_alone:
                atom.loosen(atom.axis - _OFF_AXIS * atom.size, atom.axis + _OFF_AXIS * atom.size)


def _mark_words(atoms: list[Atom], is_tight: bool) -> None:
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
            b.starts_word = is_apart and (type(a.node) is type(b.node) is Upright or has_word(pair))


def _is_letter(atom: Atom) -> bool:
    return atom.text.isalpha() or type(atom.node) is Accented


def _gap(a: Atom, b: Atom) -> float:
    """A script, or what stands in another row, is beyond comparison: it is neither near nor apart."""
    return (b.x0 - a.x1) / a.size if a.size == b.size and abs(a.y - b.y) < TOUCHING * a.size else math.nan


def _least(a: Atom, b: Atom, is_tight: bool, otherwise: float) -> float:
    """Upright letters touch in any writer's words."""
    return TOUCHING if is_tight or type(a.node) is type(b.node) is Upright else otherwise
