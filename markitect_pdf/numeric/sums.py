"""Whether a row is a sum of the rows just above it. Each row is tried against a bounded number of sums."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import fsum, gcd, inf, sqrt
from operator import mul
from typing import NamedTuple

from .rows import Row

MOST_TERMS = 30  # of a sum that starts at no heading or subtotal
_MOST_SIGNED = 5  # rows of which any may be taken away with no word that says so, as costs are
_MOST_CHOSEN = 10  # rows among which a total may take some and leave others
_MOST_KEYS = 4  # columns in which a sum is sought
_MOST_TRIED = 24  # sums for one row: where many rows are alike, nearly any choice of them seems to fit
_LIKELY, _SURE = 30, 3000  # odds against chance that a sum needs, with a label that suggests one and without
_PARTLY = 10  # times those odds, for a sum that fails in a column
_ROUND = 500  # in hundreds, say: a total of so many may be off by some, if all its terms are whole hundreds
_ACROSS = -1  # the key of a row's sum over its columns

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
    """In units of the last digit: all that rounding can make of so many terms, or three standard deviations of it."""
    return min(terms / 2, sqrt(terms + 1)) + 0.01


def _round_unit(values: Sequence[float]) -> float:
    unit = 1
    while abs(values[0]) >= _ROUND * 10 * unit and not any(value % (10 * unit) for value in values):
        unit *= 10
    return unit if unit > 1 else 0


def _is_no_sum(value: float, terms: Sequence[float]) -> bool:
    """Is it a mean of the terms, or the last of a running total?"""
    given = [term for term in terms if term]
    if len(given) < 2:
        return False
    return value == given[-1] or (min(given) <= value <= max(given) and min(given) * max(given) > 0)


def compared(row: Row, terms: Sequence[Row], signs: Sequence[int] = ()) -> Sum:
    odds, agreeing, misses, slack = 1.0, 0, [], _slack(len(terms))
    columns = zip(*[term.values for term in terms], strict=True)
    for at, (is_ratio, value, unit, own) in enumerate(zip(row.is_ratio, row.values, row.units, columns, strict=False)):
        if not unit:
            continue
        off = value - fsum(map(mul, signs, own) if signs else own)
        if abs(off) > slack * unit:
            if not (coarsest := max([term.units[at] for term in terms])):
                continue
            unit = max(unit, coarsest, _round_unit([value, *own]))
        if abs(off) <= slack * unit:
            agreeing += 1
            if len(own) > 1 and sorted(map(abs, own))[-2] > slack * unit:  # a mere copy of one term proves little
                # Round figures agree by chance more often.
                step = unit if value % 10 else unit * (gcd(*[round(each / unit) for each in own]) or 1)
                odds *= abs(value) / (step if abs(off) < unit / 100 else 2 * slack * step) or 1
        elif not (is_ratio or (not signs and _is_no_sum(value, own))):
            misses.append(off)
    if len(misses) == 2 and abs(fsum(misses)) <= slack * (unit := max(row.units[:_ACROSS])):  # a value was moved
        odds *= max(1, abs(row.values[_ACROSS]) / (unit + 2 * abs(fsum(misses)))) * _PARTLY
        agreeing += 2
    return Sum(len(terms), odds, agreeing, misses)


def _plain_sums(row: Row, above: Sequence[Row], key: int) -> list[_Candidate]:
    """Of the last rows that give the row's value in one column. Those that say "less" may be taken away."""
    rest = signed_rest = row.values[key]
    unit = row.units[key]
    found: list[_Candidate] = []
    for count, term in enumerate(above[: -MOST_TERMS - 1 : -1], 1):
        value, slack = term.values[key], count * unit
        rest -= value
        signed_rest -= -abs(value) if term.label.is_deducted else value
        if -slack <= rest <= slack:
            found.append((count, ()))
        elif -slack <= signed_rest <= slack:
            found.append(
                (count, [-1 if each.label.is_deducted and each.values[key] > 0 else 1 for each in above[-count:]])
            )
    return found


def _signed_sums(row: Row, above: Sequence[Row], key: int) -> Iterator[_Candidate]:
    """The first term is added, and some others are taken away: any of a few, or the last of many."""
    rests, unit = [row.values[key]], row.units[key]  # a rest's place has a bit for each term that is taken away
    for count, term in enumerate(above[: -_MOST_SIGNED - 1 : -1], 1):
        value, slack = term.values[key], count * unit
        for taken in [at for at, rest in enumerate(rests) if -slack <= rest - value <= slack and at]:
            yield count, [-1 if taken >> bit & 1 else 1 for bit in reversed(range(count))]
        rests = [rest - value for rest in rests] + [rest + value for rest in rests]
    if (count := len(above)) > _MOST_SIGNED:
        values = [term.values[key] for term in above]
        rest = row.values[key] - fsum(values)
        for taken in range(1, count):
            rest += 2 * values[-taken]
            if abs(rest) <= count * unit:
                yield count, [1] * (count - taken) + [-1] * taken


def _keys(row: Row) -> list[int]:
    """The columns in which to seek."""
    plain = [at for at, is_ratio in enumerate(row.is_ratio) if row.values[at] and not is_ratio]
    return plain or [at for at, unit in enumerate(row.units) if unit]


def _candidates(row: Row, above: Sequence[Row], run: int, is_announced: bool) -> Iterator[_Candidate]:
    """The likeliest first."""
    yield from _plain_sums(row, above, _ACROSS)
    # Any item of a balance sheet is the total of the other side less all the rest, so a mere result stays in its group.
    near = above[-(MOST_TERMS if row.label.is_total or row.label.is_net else min(MOST_TERMS, max(2, run + 1))) :]
    yield from _signed_sums(row, near, _ACROSS)
    if len(row.is_ratio) > 1:
        for key in _keys(row)[: _MOST_KEYS if is_announced else 2]:
            yield from _plain_sums(row, above, key)
            yield from _signed_sums(row, near, key)


def best_sum(row: Row, above: Sequence[Row], run: int, is_total: bool) -> Sum | None:
    """One that holds, or else one that agrees in some columns too well for chance.

    `run` counts the rows since the last sum or heading.
    """
    is_announced = is_total or row.label.is_carried
    candidates: Iterator[_Candidate] | list[_Candidate]
    if is_announced:
        if 0 < run <= len(above) and row.values == tuple(
            map(fsum, zip(*[each.values for each in above[-run:]], strict=True))
        ):
            return Sum(run, inf, len(row.is_ratio), [])  # as most totals are
        far = [(count, ()) for count in sorted({run, run + 1, len(above)} - {0, len(above) + 1})]
        least, candidates = _LIKELY, chain(islice(_candidates(row, above, run, True), _MOST_TRIED), far)
    elif row.label.is_result:
        least, candidates = _LIKELY, islice(_candidates(row, above, run, False), _MOST_TRIED)
    else:
        least, candidates = _SURE, _plain_sums(row, above, _ACROSS)
    partly, best = None, float(least * _PARTLY)
    for count, signs in candidates:
        if count > 1 or is_announced:
            found = compared(row, above[-count:], signs)
            # Each free sign doubles the sums that chance has to choose from.
            odds = found.odds / (1 << len(signs[2:_MOST_SIGNED]))
            if found.holds and (odds >= least or (is_announced and len(signs) < 3)):
                return found
            if 0 < len(found.misses) <= found.agreeing + is_total * len(row.values) and odds >= best:
                partly, best = found, odds
    outflows = above[-max(run, 1) :] if row.label.is_net else ()
    if outflows and (found := compared(row, outflows, [-1] * len(outflows))).holds:
        return found
    return partly


def heads_its_terms(row: Row, below: Sequence[Row]) -> bool:
    """As a total does in many statistics. Its terms may have details of their own."""
    counts = [count for count, signs in _plain_sums(row, below[::-1], _keys(row)[0]) if count > 1 and not signs]
    return any(compared(row, below[:count]).holds for count in counts) or bool(chosen_terms(row, below[::-1]))


def chosen_terms(row: Row, above: Sequence[Row]) -> set[int]:
    """The numbers of some rows whose sum it is, as where the others are parts of those."""
    key, near = _keys(row)[0], above[-_MOST_CHOSEN:]
    rests, slack = [row.values[key]], _slack(len(near)) * row.units[key]  # a rest's place has a bit for each term
    for term in near:
        value = term.values[key]
        rests += [rest - value for rest in rests]
    for bits in [at for at, rest in enumerate(rests) if -slack <= rest <= slack and at & at - 1][:_MOST_TRIED]:
        chosen = [each for bit, each in enumerate(near) if bits >> bit & 1]
        found = compared(row, chosen)
        if found.holds and found.odds >= _LIKELY * len(rests):
            return {each.number for each in chosen}
    return set()
