"""One line of atoms: those on its axis, the scripts beside them, and the limits that are centred over or under one.

Lengths are in em.
"""

from math import inf
from typing import NamedTuple

from ...model.blocks import maker
from .atoms import SMALLER, Atom, Read, bounds_of, built
from .glyphs import TOUCHING
from .grids import substack
from .symbols import FUNCTIONS, INFIX, INTEGRALS, LARGE
from .tree import Fraction, Node, Row, Scripted, Sign, Space, UnreadableError, Upright

_ON_AXIS = 0.13
_SAME_BASELINE = 0.03
_SMALL_CAPITALS = 0.72  # times the size of the line, at least
_STEP_BACK = 0.25  # of its size, by which a script starts back under the other
THIN, WORD_SPACE, WIDE, QUAD = 0.13, 0.19, 0.3, 0.85
_SPACED = frozenset([*INFIX, *LARGE, *",;:∶…⋯|"])
_LONGEST_PRESCRIPT = 8  # atoms
_DETACHED = 0.3  # from the atom before it: a script that is further belongs to the next

_NEAREST = 0.38  # between the axes of a base and its limit
_FARTHEST = 2.8
_OFF_CENTRE, _OFF_ASKEW = 0.22, 0.5
_ASKEW = frozenset(INTEGRALS + "⟵⟶⟷⟸⟹⟺")  # an integral slants, and the ends of a long arrow are known less well
_BETTER = 0.06  # by which a longer limit may be further off centre than a shorter
_WIDEST_GAP = 0.6  # within a limit

_new_scripted = maker(Scripted)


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
            x0, x1 = bounds_of(scripts)[:2] if len(scripts) > 1 else (scripts[0].x0, scripts[0].x1)
            gap = (x0 - right) / size
            is_detached = not last or gap > (THIN if last.text in INFIX else _DETACHED)
            if is_detached and len(scripts) > _LONGEST_PRESCRIPT:
                raise UnreadableError("its parts are on no common line")
            nodes.append(_scripted(() if is_detached else (nodes.pop(),), scripts, lead, read))
            right, scripts = x1 if x1 > right else right, []
        if atom:
            gap, is_word = (atom.x0 - right) / size, atom.starts_word or (last and type(nodes[-1]) is Upright)
            if not last or (gap <= THIN and not is_word and last.text != ","):
                nodes.append(atom.node)  # the usual case
            else:
                _append(nodes, last, atom, gap)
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
    return _new_scripted((base, read(below)[0] if below else (), read(above)[0] if above else (), False))


def _append(nodes: list[Node], last: Atom, atom: Atom, gap: float) -> None:
    """With the gap before it, unless LaTeX makes that by itself. A word space beside a word makes it prose."""
    before, node = nodes[-1], atom.node
    match nodes[-2:] if last.text == "," and atom.text.isdecimal() else ():
        case [Sign(digits), Sign(",")] if gap < THIN and digits[-1].isdecimal():
            nodes[-2:] = [Sign(f"{digits},{atom.text}")]  # a decimal comma, or one between thousands
            return
    starts_word = atom.starts_word and gap > TOUCHING  # unless a rule has turned out to be an underscore between them
    is_close = gap <= THIN or (gap <= QUAD and (last.text in INFIX or atom.text in INFIX))
    if is_close and type(before) is not Upright and not starts_word:
        nodes.append(node)
        return
    is_spaced = gap > WORD_SPACE and last.text not in INFIX and atom.text not in INFIX
    if gap > QUAD:
        nodes.append(Space(round(gap)))
    elif type(before) is Upright and (before.is_prose or (is_spaced and (_is_word(last) or _is_word(atom)))):
        nodes[-1] = Upright(before.text + " " * (is_spaced or starts_word), True)
    elif is_spaced and _is_word(atom):
        nodes.append(Upright(" ", True))
    elif _needs_space(last, atom, gap, starts_word):
        nodes.append(Space(0))
    if type(node) is Upright and type(before := nodes[-1]) is Upright and before.is_prose:
        nodes[-1] = Upright(before.text + node.text, True)
    else:
        nodes.append(node)


def _needs_space(last: Atom, atom: Atom, gap: float, starts_word: bool) -> bool:
    if starts_word:
        return last.text not in FUNCTIONS and atom.text not in FUNCTIONS
    return gap > (THIN if _may_touch(last, atom) else WIDE) and _is_unspaced(last) and _is_unspaced(atom)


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
    return type(node) is Upright and node.alphabet == "upright" and len(node.text) > 1 and node.text not in FUNCTIONS


class _Limits(NamedTuple):
    below: list[Atom]
    above: list[Atom]
    earlier: int  # how many of them are drawn before the base


def with_limits(atoms: list[Atom], read: Read) -> list[Atom]:
    """A limit is drawn just before its base or just after it."""
    found: list[Atom] = []
    at, full = 0, SMALLER * max([atom.size for atom in atoms])
    while at < len(atoms):
        base, at = atoms[at], at + 1
        small = SMALLER * base.size
        is_beside = not found or found[-1].size > small or found[-1].x1 < base.x0 + (base.x1 - base.x0) / 5
        is_followed = at == len(atoms) or atoms[at].size > small or atoms[at].x0 > (base.x0 + 2 * base.x1) / 3
        if (is_beside and is_followed) or base.size < full:
            found.append(base)
            continue
        start, end = len(found), at
        while start and found[start - 1].size < small:
            start -= 1
        while end < len(atoms) and atoms[end].size < small:
            end += 1
        for name in _names(found, base):
            limits = _limits(found[start:][::-1] if len(name) == 1 else [], name, atoms[at:end])
            taken = len(limits.below) + len(limits.above) - limits.earlier
            # The lower script of an integral is tucked under it, and may look centred.
            is_tucked = base.text in tuple(INTEGRALS) and not (limits.above and at + taken == end)
            if (limits.below or limits.above) and not is_tucked:
                del found[len(found) - len(name) + 1 - limits.earlier :]
                at += taken
                base = _with(name, limits, read)
                break
        found.append(base)
    return found


def _limits(before: list[Atom], name: list[Atom], after: list[Atom]) -> _Limits:
    """`before` runs backwards from the name. TeX draws the upper limit first, and editors the sign."""
    above = _limit(before, name, -1)[::-1]
    below = _limit(before[len(above) :], name, 1)[::-1]
    earlier = len(above) + len(below)
    for side in (1, -1, 1):
        rest = after[len(above) + len(below) - earlier :]
        below, above = (below or _limit(rest, name, 1), above) if side > 0 else (below, above or _limit(rest, name, -1))
    return _Limits(below, above, earlier)


def _names(found: list[Atom], base: Atom) -> list[list[Atom]]:
    """What a limit may be centred on: the atom, or a name of two words that it ends."""
    before = found[-1] if found else base
    is_pair = before is not base and type(before.node) is Upright and type(base.node) is Upright and before.y == base.y
    return [[base], [before, base]] if is_pair else [[base]]


def _limit(near: list[Atom], name: list[Atom], side: int) -> list[Atom]:
    """The longest start of `near` that is on that side of the name, and centred on it."""
    base = name[-1]
    centre, size = (name[0].x0 + base.x1) / 2, base.size
    slack = (_OFF_ASKEW if base.text in _ASKEW else _OFF_CENTRE) * size
    x0, x1, count, best = inf, -inf, 0, slack
    for at, atom in enumerate(near):
        if type(atom.node) is Fraction and type(base.node) is Sign and base.text.isalnum():
            break  # it is a row of its own
        distance = side * (atom.axis - base.axis) / size
        is_apart = at and (atom.x0 > x1 + _WIDEST_GAP * size or atom.x1 < x0 - _WIDEST_GAP * size)
        if not (_NEAREST if at == 0 else _NEAREST / 2) < distance < _FARTHEST or is_apart:
            break
        x0, x1 = min(x0, atom.x0), max(x1, atom.x1)
        if (off := abs((x0 + x1) / 2 - centre)) < min(slack, best + _BETTER * size):
            count, best = at + 1, off
    return near[:count]


def _with(name: list[Atom], limits: _Limits, read: Read) -> Atom:
    base, (below, above, _) = name[-1], limits
    nucleus = base.node if len(name) == 1 else Upright(name[0].text + base.text)
    lower, upper = (substack(each, read) if each else () for each in (below, above))
    return built(Scripted((nucleus,), lower, upper, as_limits=True), [*name, *below, *above], base)
