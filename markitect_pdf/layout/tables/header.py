"""How many of a table's lines are its header."""

import re
from itertools import pairwise

from .ruling import Ruling
from .table import BESIDE, MOST_HEADER_LINES, Area, Lines

_WRAP_PITCH = 1.35  # between the lines of one heading, where no rule ends the header
_MOST_FULL_LINES = 3  # of a plain header; a rule after more ends the first group of rows
_DECIMALS = re.compile(r"[0-9][.,][0-9]{2}\b")
_NAMES_A_COLUMN = re.compile(r"(?:19|20)[0-9]{2}(?:[-–/][0-9]{2,4})?[*a-z]?|\([0-9]{1,2}\)")  # a year, a model's number


def _is_value(area: Area) -> bool:
    return area.amount and not _NAMES_A_COLUMN.fullmatch(area.text)


def _is_data(line: list[Area]) -> bool:
    """Are half of its cells amounts, the stub aside?"""
    cells = [area for area in line if area.column]
    return 2 * sum(map(_is_value, cells)) >= len(cells) > 0


def why_no_header(lines: Lines, ruling: Ruling | None) -> str | None:
    first, *rest = lines = lines[:MOST_HEADER_LINES]
    if len(first) < 2 or (first[-1].bold and not all(line[-1].bold for line in rest)):
        return None
    if first[0].column:
        entries = [line for line in lines if line[0].column and not line[0].amount and _is_data(line)]
        return "the first row is an entry without its label, like others" if first in entries[:-1] else None
    labels = [line[0] for line in lines if not line[0].column]
    if first[0].text.endswith(":") and 2 * sum([label.text.endswith(":") for label in labels]) > len(labels):
        return "each row is a label with its value"
    if all(label.bold for label in labels) and not first[1].bold:
        return "only the stub is bold"
    is_described = all(label.style.mono for label in labels) and not first[-1].style.mono
    if is_described or _is_data(first) or _has_decimals(first) or _fills_columns_of_amounts(first, rest):
        ruled = [ruling is not None and is_ruled_off(above, below, ruling) for above, below in pairwise(lines)]
        reach = 1 if rest and not rest[0][0].column and _is_data(rest[0]) else 2  # of the lines that a header may have
        ruled_entries = [
            each for each, line in zip(ruled, rest, strict=True) if is_described or any(map(_is_value, line))
        ]
        is_set_off = any(ruled[:reach]) and not all(ruled_entries[1:] or [not is_described and _has_decimals(first)])
        return None if is_set_off else "the first row has amounts, or a name in code, like the rest"
    return None


def _has_decimals(line: list[Area]) -> bool:
    """Prices are data even in a table of two rows, where sizes or counts may name the columns."""
    return any(_DECIMALS.search(area.text) for area in line if area.amount)


def _fills_columns_of_amounts(first: list[Area], rest: Lines) -> bool:
    below = [area for line in rest for area in line]
    columns = {area.column for area in below} - {area.column for area in below if not area.amount}
    return bool(columns) and columns <= {area.column for area in first if _is_value(area)}


def is_ruled_off(above: list[Area], below: list[Area], ruling: Ruling) -> bool:
    """By a rule under all columns, but perhaps the stub."""
    return all(ruling.rule_between(above[-1], below[0], column) for column in range(1, ruling.width))


def header_length(lines: Lines, ruling: Ruling) -> int:
    """The header ends at a rule, or else where no line adds to it. At least one line is left for the body."""
    if why_no_header(lines, ruling):
        return 0
    lines = lines[: MOST_HEADER_LINES + 1]
    ruled = next((at for at in range(1, len(lines)) if _ends_at_rule(lines, at, ruling)), 0)
    if ruled and not _holds_rows(lines[:ruled]):
        return ruled
    length = 1
    while length < len(lines) - 1 and _why_in_header(lines[:length], lines[length]):
        length += 1
    return length


def _ends_at_rule(lines: Lines, at: int, ruling: Ruling) -> bool:
    """The rule under a heading of several columns ends nothing. The stub's heading, or an inner group's, may follow."""
    later = (line for line in lines[at + 1 :] if len(line) > 1 or not line[0].column)
    following = next(later, lines[at]) if len(lines[at]) == 1 else lines[at]
    return is_ruled_off(lines[at - 1], lines[at], ruling) and not _names_columns(lines[:at], following)


def _holds_rows(lines: Lines) -> bool:
    """Do the lines above a rule hold rows of the body too? The rule then ends a group, or sets off the total."""
    full = [line for line in lines if len(line) > 1 and not line[0].column]
    if len(full) > 1 and len(full[0]) >= len(full[1]) and _is_data(full[1]):
        return True
    return sum(map(_is_data, lines)) > 1 or (len(full) > _MOST_FULL_LINES and not lines[-1][-1].bold)


def _names_columns(header: Lines, line: list[Area]) -> bool:
    """Does the line give headings to columns that have none of their own yet?"""
    named = {area.column for each in header for area in each if not area.is_wide}
    new = sum([area.column not in named for area in line if area.column])
    if line[0].column:
        return new > 0 and len(line) > 1
    return not _is_data(line) and 3 * new >= len(line) > 2


def _why_in_header(header: Lines, line: list[Area]) -> str | None:
    above = header[-1]
    pitch = (line[0].y - above[0].y) / line[0].size
    if _names_columns(header, line):
        return "it names columns"
    if _is_data(line):
        return None
    if pitch < BESIDE:
        return "it stands beside the line above"
    if line[0].order < above[-1].order and len(line) < len(header[0]):
        return "it was drawn before the header was complete"
    if pitch < _WRAP_PITCH and (line[0].column or (len(line) > 1 and all(area.bold for area in line + above))):
        return "it holds the wrapped ends of headings"
    return "it holds units" if all(area.text[0] in "([" for area in line) else None
