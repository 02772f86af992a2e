"""Runs to atoms, in drawing order. Lengths are in em."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, pairwise
from unicodedata import ucd_3_2_0 as unicode

from ...model.characters import UNKNOWN, is_mark
from ...model.content import WORD_GAP, Run
from ...model.edges import Edges
from .atoms import AXIS, SMALLER, STRETCHY, Atom
from .faces import Faces, Lettering
from .symbols import COMMANDS, LARGE, MARKS, NEGATION, UNPRINTED
from .tree import Accented, Sign, UnreadableError, Word
from .words import MAY_HAVE_WORDS, TOUCHING, mark_words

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


@lru_cache(_MOST_CHARACTERS)
def _nodes(lettering: Lettering, character: str) -> tuple[Sign | Word, ...]:
    """Unicode's tables, filled in as they are needed."""
    if character == UNKNOWN or "\ue000" <= character <= "\uf8ff":
        raise UnreadableError("a glyph is unknown")
    if is_mark(character) and character not in MARKS and character != NEGATION:
        raise UnreadableError("an accent is unknown")
    signs = map(lettering.sign, _SPELLED_OUT.get(character, _decomposed(character)))
    return tuple([_as_word(sign) or sign for sign in signs])


def atoms_of(runs: list[Run], faces: Faces, is_flat: bool) -> list[Atom]:
    """`is_flat` if nothing stands over or under a part of a run, so that only its ends need their true places."""
    atoms: list[Atom] = []
    may_have_grown = has_words = False
    for run in runs:
        face, start = faces[run.style], len(atoms)
        is_wordy = len(run.text) > 2 and MAY_HAVE_WORDS.search(run.text) is not None
        may_be_words = is_wordy or (" " in run.text and face.lettering.latin == "upright")
        has_words |= is_wordy
        for character, (x0, x1) in _placed(run, is_flat and not may_be_words):
            for node in _nodes(face.lettering, character):
                atom = Atom(node, node.text, x0, x1, run.y, run.size)
                if face.hangs:
                    _hang(atom)
                elif atom.text in _SPECIAL:
                    if _is_combined(atom, atoms[start:][-1:]):
                        continue
                    _adjust(atom, atoms[-1:])
                if atom.text in STRETCHY:
                    may_have_grown = True
                elif atoms and (type(node) is Word or atom.text.isdecimal()) and _absorbs(atoms[-1], atom):
                    continue
                atoms.append(atom)
    if may_have_grown:
        _loosen_grown(atoms, any(faces[run.style].is_symbolic for run in runs))
    if has_words:
        mark_words(atoms, faces[runs[0].style].is_tight)
    return atoms


def _placed(run: Run, roughly: bool) -> Iterable[tuple[str, Edges]]:
    ink = run.text.strip(" ")
    if len(ink) == 1:
        return [(ink, (run.x0, run.x1))]
    if not roughly:
        return zip(run.text, run.edges(), strict=True)
    spaces, space = ink.count(" "), _SPACE * run.size
    step = (run.x1 - run.x0 - spaces * space) / (len(ink) - spaces)
    return zip(ink, pairwise(accumulate([space if each == " " else step for each in ink], initial=run.x0)), strict=True)


def _decomposed(character: str) -> str:
    """An accent that is drawn over a variable, or a stroke through a sign, has been composed with it as in prose."""
    parts = unicode.normalize("NFD", character)
    is_composed = character not in COMMANDS and all(each in MARKS or each == NEGATION for each in parts[1:])
    return parts if is_composed else character


def _as_word(sign: Sign) -> Word | None:
    """Upright letters make words, and so do those of other scripts than Latin and Greek."""
    text, alphabet, _ = sign
    is_upright = alphabet in ("upright", "bold") if text.isascii() else text not in COMMANDS and text not in MARKS
    return Word(text, False, alphabet or "upright") if is_upright and text.isalpha() else None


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
            if type(atom.node) is Word and len(atom.text) > 1:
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
    is_next = abs(atom.x0 - last.x1) < WORD_GAP * atom.size and abs(last.y - atom.y) < _TOUCH * atom.size
    if not is_next or last.size != atom.size:
        return False
    if type(before) is Word and type(node) is Word and before.alphabet == node.alphabet:
        if len(last.text) > 1 and atom.x0 - last.x1 > TOUCHING * atom.size:
            return False
        last.node = Word(text := before.text + node.text, False, node.alphabet)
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
