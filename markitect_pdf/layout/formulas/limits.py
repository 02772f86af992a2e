"""Limits: small atoms that are centred over or under another, not set beside it. Lengths are in em."""

from math import inf
from typing import NamedTuple

from .atoms import SMALLER, Atom, Read, built
from .grids import substack
from .symbols import INTEGRALS
from .tree import Fraction, Scripted, Sign, Word

_NEAREST = 0.38  # between the axes of a base and its limit
_FARTHEST = 2.8
_OFF_CENTRE, _OFF_ASKEW = 0.22, 0.5
_ASKEW = frozenset(INTEGRALS + "⟵⟶⟷⟸⟹⟺")  # an integral slants, and the ends of a long arrow are known less well
_BETTER = 0.06  # by which a longer limit may be further off centre than a shorter
_WIDEST_GAP = 0.6  # within a limit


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
    is_pair = before is not base and type(before.node) is Word and type(base.node) is Word and before.y == base.y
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
    nucleus = base.node if len(name) == 1 else Word(name[0].text + base.text)
    lower, upper = (substack(each, read) if each else () for each in (below, above))
    return built(Scripted((nucleus,), lower, upper, as_limits=True), [*name, *below, *above], base)
