"""The numbers of equations. Lengths are in em."""

import re

from ...model.content import Run

_NUMBER = re.compile(r"\(((?:[A-Z]{1,3}[.-]?)?[0-9]{1,3}(?:[.-][0-9]{1,3}){0,2}\.?[a-z]?['′]?|[*∗]{1,3})\)")
_MOST_RUNS = 6
_GAP_BEFORE, _GAP_AFTER = 0.7, 2.25  # one on the left is further off than the marker of a list item


def number_in(runs: list[Run]) -> str:
    """Without its parentheses; empty unless the runs are just that."""
    found = len(runs) <= _MOST_RUNS and _NUMBER.fullmatch("".join([run.text for run in runs]).replace(" ", ""))
    return found[1] if found else ""


def without_number(runs: list[Run], line: range, size: float) -> tuple[range, str]:
    """The places of the line's other runs, and its number."""
    start, end = line.start, line.stop
    for at in range(max(start + 1, end - _MOST_RUNS), end):
        if runs[at].x0 - runs[at - 1].x1 > _GAP_BEFORE * size and (number := number_in(runs[at:end])):
            return range(start, at), number
    for at in range(start + 1, min(end, start + _MOST_RUNS + 1)):
        if runs[at].x0 - runs[at - 1].x1 > _GAP_AFTER * size and (number := number_in(runs[start:at])):
            return range(at, end), number
    return line, ""
