"""Whether a row is a sum of the rows just above it. Each row is tried against a bounded number of sums."""

from collections.abc import Iterator, Sequence
from math import fsum, sqrt
from operator import mul
from typing import NamedTuple

from .rows import Row

MOST_TERMS = 30  # of a sum that starts at no heading or subtotal
_MOST_SIGNED = 5  # rows of which any may be taken away with no word that says so, as costs are
_MOST_CHOSEN = 10  # rows among which a total may take some and leave others
_MOST_KEYS = 4  # columns in which a sum is sought
_LIKELY, _SURE = 30, 3000  # odds against chance that a sum needs, with a label that suggests one and without
_PARTLY = 10  # times those odds, for a sum that fails in a column
_ROUND = 500  # in hundreds, say: a total of so many may be off by some, if all its terms are whole hundreds

_Candidate = tuple[int, Sequence[int]]  # how many rows, and their signs unless all are added


class Sum(NamedTuple):
    terms: int
    odds: float  # against its agreeing by chance
    agreeing: int  # columns
    misses: list[float]  # by how much each column is off that should agree and does not

    @property
    def holds(self) -> bool:
        return bool(self.agreeing and not self.misses)


def _slack(terms: int) -> float:
    """In units of the last digit: all that rounding can make of so many terms, or over three standard deviations of it."""
    return min(terms / 2, sqrt(terms + 1)) + 0.01


def _round_unit(values: Sequence[float]) -> float:
    unit = 1
    while abs(values[0]) >= _ROUND * 10 * unit and not any(value % (10 * unit) for value in values):
        unit *= 10
    return unit if unit > 1 else 0


def _is_no_sum(value: float, terms: Sequence[float]) -> bool:
    """Is it a mean of the terms, or the last of a running total?"""
    given = [term for term in terms if term]
    return len(given) > 1 and (
        value == given[-1] or (min(given) <= value <= max(given) and min(given) * max(given) > 0)
    )


def compared(row: Row, terms: Sequence[Row], signs: Sequence[int] = ()) -> Sum:
    odds, agreeing, misses, slack = 1.0, 0, [], _slack(len(terms))
    columns = zip(*[term.values for term in terms], strict=True)
    for at, (value, unit, own) in enumerate(zip(row.values, row.units, columns, strict=True)):
        off = value - fsum(map(mul, signs, own) if signs else own)
        if not unit:
            continue
        if abs(off) > slack * unit:
            if not (coarsest := max([term.units[at] for term in terms])):
                continue
            unit = max(unit, coarsest, _round_unit([value, *own]))
        if abs(off) <= slack * unit:
            agreeing += 1
            if max(map(abs, own)) > slack * unit < abs(abs(value) - max(map(abs, own))):
                odds *= abs(value) / (unit + 2 * abs(off)) or 1
        elif not (row.is_ratio[at] or _is_no_sum(value, own)):
            misses.append(off)
    if len(misses) == 2 and abs(misses[0] + misses[1]) <= slack * max(row.units):  # a value is in the wrong column
        odds *= max(1, abs(misses[0]) / max(row.units) / slack) * _PARTLY
        agreeing += 2
    return Sum(len(terms), odds, agreeing, misses)


def _plain_sums(row: Row, above: Sequence[Row], key: int, far: Sequence[int]) -> Iterator[_Candidate]:
    """Of the last rows that give the row's value in one column. `far` are counts to try whatever they give."""
    rest = signed_rest = row.values[key]
    unit = row.units[key]
    for count, term in enumerate(reversed(above[-MOST_TERMS:]), 1):
        value = term.values[key]
        rest -= value
        signed_rest -= -abs(value) if term.label.is_deducted else value
        if abs(rest) <= count * unit:
            yield count, ()
        elif abs(signed_rest) <= count * unit:
            yield count, [-1 if each.label.is_deducted and each.values[key] > 0 else 1 for each in above[-count:]]
    yield from ((count, ()) for count in far)


def _signed_sums(row: Row, above: Sequence[Row], key: int, far: Sequence[int]) -> Iterator[_Candidate]:
    """The first term is added, and some others are taken away: any of a few, or the last of many."""
    rests: list[tuple[float, tuple[int, ...]]] = [(row.values[key], ())]
    for count, term in enumerate(reversed(above[-_MOST_SIGNED:]), 1):
        value, slack = term.values[key], count * row.units[key]
        yield from [(count, (1, *signs)) for rest, signs in rests[1:] if abs(rest - value) <= slack]
        rests = [(rest - sign * value, (sign, *signs)) for sign in (1, -1) for rest, signs in rests]
    for count in [count for count in far if _MOST_SIGNED < count <= len(above)]:
        values = [term.values[key] for term in above[-count:]]
        rest = row.values[key] - fsum(values)
        for taken in range(1, count):
            rest += 2 * values[-taken]
            if abs(rest) <= count * row.units[key]:
                yield count, [1] * (count - taken) + [-1] * taken


def _keys(row: Row) -> list[int]:
    """The columns in which to seek."""
    plain = [at for at, value in enumerate(row.values) if value and not row.is_ratio[at]]
    return plain or [at for at, unit in enumerate(row.units) if unit]


def _candidates(row: Row, above: Sequence[Row], run: int, is_named: bool) -> Iterator[_Candidate]:
    if not is_named:
        yield from _plain_sums(row, above, _keys(row)[0], ())
        return
    far = sorted({run, run + 1, len(above)} - {0, len(above) + 1})
    # Any item of a balance sheet is the total of the other side less all the rest, so a mere result stays in its group.
    reach = MOST_TERMS if row.label.is_total or row.label.is_net else min(MOST_TERMS, max(2, run + 1))
    for key in _keys(row)[:_MOST_KEYS]:
        yield from _plain_sums(row, above, key, far)
        yield from _signed_sums(row, above[-reach:], key, far)


def best_sum(row: Row, above: Sequence[Row], run: int, is_total: bool) -> Sum | None:
    """One that holds, or else one that agrees in some columns too well for chance.

    `run` counts the rows since the last sum or heading.
    """
    is_announced = is_total or row.label.is_carried
    is_named = is_announced or row.label.is_result
    least = _LIKELY if is_named else _SURE
    partly = None
    for count, signs in _candidates(row, above, run, is_named):
        if count > 1 or is_announced:
            found = compared(row, above[-count:], signs)
            if found.holds and (is_announced or found.odds >= least):
                return found
            if 0 < len(found.misses) <= found.agreeing + is_total * len(row.values) and found.odds >= (
                partly.odds if partly else least * _PARTLY
            ):
                partly = found
    return partly


def heads_its_terms(row: Row, below: Sequence[Row]) -> bool:
    """As a total does in many statistics."""
    counts = [count for count, signs in _plain_sums(row, below[::-1], _keys(row)[0], ()) if count > 1 and not signs]
    return any(compared(row, below[:count]).holds for count in counts)


def chosen_terms(row: Row, above: Sequence[Row]) -> set[int]:
    """The numbers of some rows whose sum it is, as where the others are parts of those."""
    key = _keys(row)[0]
    choices: list[tuple[float, tuple[Row, ...]]] = [(row.values[key], ())]
    for each in above[-_MOST_CHOSEN:]:
        choices += [(rest - each.values[key], (*chosen, each)) for rest, chosen in choices]
    for rest, chosen in choices:
        if len(chosen) > 1 and abs(rest) <= len(chosen) * row.units[key]:
            found = compared(row, chosen)
            if found.holds and found.odds >= len(choices):
                return {each.number for each in chosen}
    return set()
