"""One line of atoms: those on its axis, and the scripts beside them. Lengths are in em."""

from .atoms import SMALLER, Atom, Read
from .bounds import bounds_of
from .symbols import FUNCTIONS, INFIX, LARGE
from .tree import Fraction, Node, Row, Scripted, Sign, Space, UnreadableError, Word
from .words import TOUCHING

_ON_AXIS = 0.13
_SAME_BASELINE = 0.03
_SMALL_CAPITALS = 0.72  # times the size of the line, at least
_STEP_BACK = 0.25  # of its size, by which a script starts back under the other
_THIN, _WORD_SPACE, _WIDE, _QUAD = 0.13, 0.19, 0.3, 0.85
_SPACED = frozenset([*INFIX, *LARGE, *",;:∶…⋯|"])
_LONGEST_PRESCRIPT = 8  # atoms
_DETACHED = 0.3  # from the atom before it: a script that is further belongs to the next


def line_of(atoms: list[Atom], read: Read, full_size: float) -> tuple[Row, Atom]:
    """`full_size` is that of the formula's own line."""
    size, lead = max([atom.size for atom in atoms]), atoms[0]
    if lead.is_loose or lead.size <= SMALLER * size:
        full = [atom for atom in atoms if atom.size > SMALLER * size]
        lead = next((atom for atom in full if not atom.is_loose), full[0])
    nodes: list[Node] = []
    scripts: list[Atom] = []
    last, right = None, 0.0
    for atom in [*atoms, None]:
        if atom and (atom.axis != lead.axis or atom.size != lead.size) and not _is_on_line(atom, lead, bool(scripts)):
            if atom.size > SMALLER * full_size:
                raise UnreadableError("its parts are on no common line")
            scripts.append(atom)
            continue
        if scripts:
            x0, x1, *_ = bounds_of(scripts)
            gap = (x0 - right) / size
            is_detached = not last or gap > (_THIN if last.text in INFIX else _DETACHED)
            if is_detached and len(scripts) > _LONGEST_PRESCRIPT:
                raise UnreadableError("its parts are on no common line")
            nodes.append(_scripted(() if is_detached else (nodes.pop(),), scripts, lead, read))
            right, scripts = x1 if x1 > right else right, []
        if atom:
            if last:
                _append(nodes, last, atom, (atom.x0 - right) / size)
            else:
                nodes.append(atom.node)
            last, right = atom, atom.x1
    return tuple(nodes), lead


def _is_on_line(atom: Atom, lead: Atom, in_script: bool) -> bool:
    if atom.size > SMALLER * lead.size or type(atom.node) is Fraction:
        slack = _ON_AXIS * lead.size + atom.slack * atom.is_loose + lead.slack * lead.is_loose
        return abs(atom.axis - lead.axis) < slack
    is_level = abs(atom.y - lead.y) < _SAME_BASELINE * lead.size and not lead.is_tall
    return is_level and (atom.size > _SMALL_CAPITALS * lead.size or not in_script)


def _scripted(base: Row, scripts: list[Atom], lead: Atom, read: Read) -> Scripted:
    """A smaller atom that does not start a script is a script of the one before it, at whatever height it ends up."""
    below: list[Atom] = []
    above: list[Atom] = []
    first, is_lower = scripts[0], False
    is_smallest = first.size > SMALLER * lead.size  # from the third level on, sizes tell nothing
    for atom in scripts:
        if atom.x0 < first.x0 + _STEP_BACK * atom.size or (atom.size > SMALLER * first.size and not is_smallest):
            is_lower = atom.axis > lead.axis
        (below if is_lower else above).append(atom)
    return Scripted(base, read(below)[0] if below else (), read(above)[0] if above else ())


def _append(nodes: list[Node], last: Atom, atom: Atom, gap: float) -> None:
    """With the gap before it, unless LaTeX makes that by itself. A word space beside a word makes it prose."""
    before, node = nodes[-1], atom.node
    match nodes[-2:] if atom.text.isdecimal() else ():
        case [Sign(digits), Sign(",")] if gap < _THIN and digits[-1].isdecimal():
            nodes[-2:] = [Sign(f"{digits},{atom.text}")]  # a decimal comma, or one between thousands
            return
    starts_word = atom.starts_word and gap > TOUCHING  # unless a rule has turned out to be an underscore between them
    is_close = gap <= _THIN or (gap <= _QUAD and (last.text in INFIX or atom.text in INFIX))
    if is_close and type(before) is not Word and not starts_word:
        nodes.append(node)  # the usual case
        return
    is_spaced = gap > _WORD_SPACE and last.text not in INFIX and atom.text not in INFIX
    if gap > _QUAD:
        nodes.append(Space(round(gap)))
    elif type(before) is Word and (before.is_prose or (is_spaced and (_is_word(last) or _is_word(atom)))):
        nodes[-1] = Word(before.text + " " * (is_spaced or starts_word), True)
    elif is_spaced and _is_word(atom):
        nodes.append(Word(" ", True))
    elif _needs_space(last, atom, gap, starts_word):
        nodes.append(Space(0))
    if type(node) is Word and type(before := nodes[-1]) is Word and before.is_prose:
        nodes[-1] = Word(before.text + node.text, True)
    else:
        nodes.append(node)


def _needs_space(last: Atom, atom: Atom, gap: float, starts_word: bool) -> bool:
    if starts_word:
        return last.text not in FUNCTIONS and atom.text not in FUNCTIONS
    return gap > (_THIN if _may_touch(last, atom) else _WIDE) and _is_unspaced(last) and _is_unspaced(atom)


def _may_touch(last: Atom, atom: Atom) -> bool:
    """Would they be read as one number or name without their space?"""
    return (_is_word(last) and atom.text.isalnum()) or (
        last.text.isdecimal() and (atom.text.isdecimal() or _is_word(atom))
    )


def _is_unspaced(atom: Atom) -> bool:
    """LaTeX puts no space of its own beside it."""
    return bool(atom.text) and not (atom.text[0] in _SPACED or atom.text in FUNCTIONS or atom.is_tall)


def _is_word(atom: Atom) -> bool:
    node = atom.node
    return type(node) is Word and node.alphabet == "upright" and len(node.text) > 1 and node.text not in FUNCTIONS
