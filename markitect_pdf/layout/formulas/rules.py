"""Fractions, roots, lines and braces: all that is built along a horizontal rule. Lengths are in em.

The widest rule goes first, since it holds the narrower ones.
"""

from collections.abc import Callable
from typing import NamedTuple

from .atoms import AXIS, SMALLER, Atom, bounds_of, built
from .bars import Bar, covers, stretch
from .symbols import BRACES, MARKS, OVERLINE, UNDERBRACE, UNDERLINE
from .tree import Accented, Array, Fraction, Root, Row, Scripted, Sign, Space, UnreadableError

ReadWith = Callable[[list[Atom], list[Bar]], tuple[Row, Atom]]

_REACH = 1.85  # from a rule to the nearest baseline of what it belongs to
_SHORT_BRACE = 0.3  # by which a brace of one glyph may fall short of each end
_OFF_CENTRE = 1.0  # by which the margins of a numerator differ, at most
_JOINT = 0.3  # between a radical sign and its rule
_UNDERLINE_REACH, _OVERLINE_REACH, _ACCENT_HEIGHT = 0.65, 1.03, 0.3
_FIT = 0.65  # between the ends of a line and those of its atoms, in all
_SAME_LENGTH = 0.03


class _Built(NamedTuple):
    place: range  # of the atoms that it stands for
    atom: Atom


def with_rules(atoms: list[Atom], bars: list[Bar], read: ReadWith, strays: list[Bar]) -> list[Atom]:
    """The bars that belong to nothing are added to `strays`."""
    braces = [each for each in atoms if each.text in BRACES]
    bars = [bar for bar in bars if not any(_is_part_of(bar, brace) for brace in braces)]
    size = bounds_of(atoms)[-1]
    pending: list[Bar | Atom] = sorted(
        [*bars, *braces], key=lambda each: (round((each.x0 - each.x1) / size, 2), each.y)
    )
    atoms, deferred = atoms.copy(), set()
    while pending:
        rule = pending.pop(0)
        builder = _Builder(atoms, size, [each for each in pending if type(each) is Bar], read, strays)
        if isinstance(rule, Atom):
            found = builder.braced(rule) if rule in atoms else None
        else:
            found = builder.root(rule) or builder.fraction(rule)
            if not found and (twins := builder.twins(rule)) and rule not in deferred:
                pending.insert(pending.index(twins[-1]) + 1, rule)  # one of those may be the fraction that it is in
                deferred.add(rule)
                continue
            if not (found := found or builder.line(rule)):
                strays.append(rule)
        if found:
            atoms[found.place.start : found.place.stop] = [found.atom]
            pending = [each for each in pending if each not in builder.used]
    return atoms


def _is_part_of(bar: Bar, brace: Atom) -> bool:
    return brace.x0 < bar.x0 and bar.x1 < brace.x1 and abs(bar.y - brace.y) < 0.15 * brace.size


def _has_cells(row: Row) -> bool:
    return any((type(node) is Space and node.quads > 0) or type(node) is Array for node in row)


class _Builder:
    def __init__(self, atoms: list[Atom], size: float, bars: list[Bar], read: ReadWith, strays: list[Bar]) -> None:
        self._strays = strays
        self._atoms = atoms
        self._size = size
        self._bars = bars
        self._read_with = read
        self.used: list[Bar] = []

    def _side(self, bar: Bar, sign: int, skipped: Atom | None = None) -> range:
        """The atoms under the bar, or with a negative sign those over it."""
        atoms, (x0, x1, y) = self._atoms, bar
        near = [
            (distance, at)
            for at, atom in enumerate(atoms)
            if atom.x0 <= x1 and atom.x1 >= x0 and 0 < (distance := sign * (atom.y - y)) < _REACH * atom.size
            if atom is not skipped and covers(bar, atom)
        ]
        return stretch(atoms, min(near)[1], bar, self._bars) if near else range(0)

    def _read(self, place: range, bar: Bar) -> tuple[Row, Atom]:
        """With the rules that are among those atoms."""
        atoms = self._atoms[place.start : place.stop]
        top, bottom = (
            min([each.y - 1.5 * each.size for each in atoms]),
            max([each.y + 0.6 * each.size for each in atoms]),
        )
        top, bottom = (bar.y, bottom) if atoms[0].y > bar.y else (top, bar.y)
        own = [each for each in self._bars if top < each.y < bottom and bar.x0 < (each.x0 + each.x1) / 2 < bar.x1]
        known = len(self._strays)
        found = self._read_with(atoms, own)
        self.used += [each for each in own if each not in self._strays[known:]]  # the others may be another row's
        del self._strays[known:]
        return found

    def _built(self, node: Root | Accented | Scripted, places: list[range], bar: Bar, like: Atom) -> _Built:
        place = range(min([each.start for each in places if each]), max([each.stop for each in places if each]))
        atom = built(node, self._atoms[place.start : place.stop], like)
        atom.x0, atom.x1 = min(atom.x0, bar.x0), max(atom.x1, bar.x1)
        return _Built(place, atom)

    def root(self, bar: Bar) -> _Built | None:
        atoms = self._atoms
        signs = [
            (abs(each.y - bar.y), at)
            for at, each in enumerate(atoms)
            if each.text == "√" and abs(each.x1 - bar.x0) < _JOINT * each.size and each.y > bar.y - 1.2 * each.size
        ]
        if not signs or not (body := self._side(bar, 1, radical := atoms[at := min(signs)[1]])):
            return None
        degree = self._degree(at, body)
        if max(at, degree.stop - 1) + 1 != body.start and at != body.stop:
            return None
        row, lead = self._read(body, bar)
        index = self._read_with(atoms[degree.start : degree.stop], [])[0] if degree else ()
        found = self._built(Root(row, index), [range(at, at + 1), degree, body], bar, lead)
        found.atom.size = radical.size if type(lead.node) is Fraction else lead.size
        found.atom.is_tall = lead.is_tall or any(type(each) is Fraction for each in row)
        return found

    def _degree(self, at: int, body: range) -> range:
        """Small atoms in the crook of the radical sign, which are drawn before it or after it."""
        atoms, radical = self._atoms, self._atoms[at]
        if at + 1 < body.start:
            return range(at + 1, body.start)
        start = at
        if at and atoms[at - 1].size < SMALLER * radical.size and atoms[at - 1].x1 > radical.x0 + 0.2 * radical.size:
            start -= 1
            while start and atoms[start - 1].y == atoms[at - 1].y:
                start -= 1
        return range(start, at)

    def fraction(self, bar: Bar) -> _Built | None:
        over, under = self._side(bar, -1), self._side(bar, 1)
        if not (over and under and (over.stop == under.start or under.stop == over.start)):
            return None
        above = self._atoms[over[0]]
        for side in (self._atoms[over.start : over.stop], self._atoms[under.start : under.stop]):
            x0, x1, *_, size = bounds_of(side)
            if abs(x0 + x1 - bar.x0 - bar.x1) > _OFF_CENTRE * size:
                return None
        if bar.y - above.y < 0.33 * above.size and any(0 < each.y - bar.y < above.size / 2 for each in self.twins(bar)):
            return None  # it underlines a whole numerator
        return self._fraction(bar, over, under)

    def twins(self, bar: Bar) -> list[Bar]:
        reach = _SAME_LENGTH * self._size
        return [each for each in self._bars if abs(each.x0 - bar.x0) + abs(each.x1 - bar.x1) < reach]

    def line(self, bar: Bar) -> _Built | None:
        """Over or under whichever atoms are just as long as it is."""
        misfits = []
        for place, mark in ((self._side(bar, 1), OVERLINE), (self._side(bar, -1), UNDERLINE)):
            atoms = self._atoms[place.start : place.stop]
            if atoms and not (mark == OVERLINE and "=" in [each.text for each in atoms]):  # that is a table's rule
                x0, x1, *_, size = bounds_of(atoms)
                misfit = abs(x0 - bar.x0) + abs(x1 - bar.x1)
                is_high = any(each.text in MARKS or type(each.node) is Accented for each in atoms)
                reach = _UNDERLINE_REACH if mark == UNDERLINE else _OVERLINE_REACH + _ACCENT_HEIGHT * is_high
                is_near = min([abs(each.y - bar.y) for each in atoms]) < reach * size
                misfits += [(misfit, mark, place)] if is_near and misfit < _FIT * size else []
        if not misfits:
            return self._blank(bar)
        _, mark, place = min(misfits)
        row, lead = self._read(place, bar)
        return self._built(Accented(row, mark, True), [place], bar, lead)

    def _fraction(self, bar: Bar, over: range, under: range) -> _Built:
        (numerator, upper), (denominator, lower) = self._read(over, bar), self._read(under, bar)
        if _has_cells(numerator) and _has_cells(denominator):
            raise UnreadableError("a rule parts the rows of an array")
        size = max(upper.size, lower.size)
        atom = Atom(Fraction(numerator, denominator), "", bar.x0, bar.x1, bar.y + AXIS * size, size)
        return _Built(range(min(over.start, under.start), max(over.stop, under.stop)), atom)

    def _blank(self, bar: Bar) -> _Built | None:
        """A rule between two signs is an underscore, or a blank to fill in."""
        for at, atom in enumerate(self._atoms):
            if abs(atom.x1 - bar.x0) < atom.size / 2 and abs(atom.y - bar.y) < 0.3 * atom.size:
                node = Sign("_") if bar.x1 - bar.x0 < atom.size else Accented((Space(2),), UNDERLINE, True)
                return _Built(range(at + 1, at + 1), Atom(node, "", bar.x0, bar.x1, atom.y, atom.size))
        return None

    def braced(self, brace: Atom) -> _Built | None:
        """The label stands on the side of the brace's point."""
        at = self._atoms.index(brace)
        is_under = brace.text == UNDERBRACE
        margin = 0.0 if brace.hangs else _SHORT_BRACE * brace.size
        bar = Bar(brace.x0 - margin, brace.x1 + margin, brace.y + (0.001 if is_under else -0.001) * brace.size)
        del self._atoms[at]
        body, label = self._side(bar, -1 if is_under else 1), self._label(at, bar, brace)
        if not body or at not in (body.start, body.stop):
            self._atoms.insert(at, brace)
            return None
        row, lead = self._read(body, bar)
        node: Accented | Scripted = Accented(row, brace.text, True)
        if label:
            x0, x1, *_ = bounds_of(self._atoms[label.start : label.stop])
            words = self._read(label, Bar(x0, x1, bar.y))[0]
            node = Scripted((node,), words * is_under, words * (not is_under), as_limits=True)
        return self._built(node, [body, label], bar, lead)

    def _label(self, at: int, bar: Bar, brace: Atom) -> range:
        """It may be wider than the brace."""
        step = 1 if brace.text == UNDERBRACE else -1
        start = end = at if step > 0 else at - 1
        while 0 <= end < len(self._atoms):
            atom = self._atoms[end]
            if atom.size > SMALLER * brace.size or step * (atom.y - bar.y) < 0.25 * brace.size:
                break
            end += step
        return range(start, end) if step > 0 else range(end + 1, at)
