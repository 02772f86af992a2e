"""Are two rows one that a page's end has cut? Then one of them lacks what whole rows have, or its words go on."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from ...lexicon.amounts import is_amount
from ...lexicon.sentences import continues, ends_sentence
from ...model.blocks import Cell
from ..tables.rows import NARROWEST_WRAP
from .part import Part, Row, host_of, is_bold, text_of

_MOST_ROWS = 60  # of a part, which are enough to show its habits
_USUAL = 0.8  # of the rows fill a column that a whole row has
_FULL = 0.8  # of its column's width: the next word would not have fitted on the line


def are_stacked(upper: Row, lower: Row) -> bool:
    """Amounts do not wrap."""
    return any(is_amount(text_of(cell)) and is_amount(text_of(upper[c])) for c, cell in lower.items() if c in upper)


class Habits:
    """What the rows of some parts of a table are like."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self._parts = list(dict.fromkeys(parts))

    @cached_property
    def _rows(self) -> list[dict[int, str]]:
        rows = [row for part in self._parts for row in part.body[-_MOST_ROWS:]]
        return [{c: text for c, text in enumerate(row) if text} for row in rows]

    def is_rest(self, upper: Row, lower: Row) -> bool:
        if not (upper and lower) or are_stacked(upper, lower):
            return False
        hosts = [(host_of(upper, cell), cell) for cell in lower.values()]
        if any(host and (host.column, host.columns) != (cell.column, cell.columns) for host, cell in hosts):
            return False
        own = [{column: text_of(cell) for column, cell in row.items()} for row in (upper, lower)]
        others = [row for row in self._rows if row not in own]
        whole = [row for row in others if len(row) > 1]
        filled = Counter(chain.from_iterable(whole))
        usual = {c for c in range(self._parts[0].width) if filled[c] >= _USUAL * len(whole)}
        shared = sorted(lower.keys() & upper.keys())
        going_on = [
            continues(upper[c].lines[-1].text, lower[c].lines[0].text) and not _start_small(others, c) for c in shared
        ]
        if usual <= {c for cell in lower.values() for c in range(cell.column, cell.column + cell.columns)}:
            return any(going_on[:1]) and (all(going_on) or not usual <= upper.keys())
        if any(is_amount(text) and column not in usual for column, text in own[1].items()):
            return False
        if any(going_on):
            return True
        if is_bold(lower) > is_bold(upper) or any(row.keys() == lower.keys() for row in others):
            return False  # the title of a section, or a row that shares a cell with the one above
        if (stub := min(usual)) in lower:
            return stub in upper and self._is_full(upper[stub])
        return all(self._may_go_on(upper[column]) for column in shared)

    def _may_go_on(self, cell: Cell) -> bool:
        """With another line, or another paragraph."""
        return len(cell.lines) > 1 or self._is_full(cell) or ends_sentence(cell.lines[0].text)

    def _is_full(self, cell: Cell) -> bool:
        if not (box := cell.lines[-1].box):
            return False
        x0, top, x1, bottom = self._parts[0].frame.from_page(box)
        extents = [part.extents[cell.column] for part in self._parts if cell.column in part.extents]
        width = max([right - left for left, right in extents], default=0.0)
        return NARROWEST_WRAP * (bottom - top) < width < (x1 - x0) / _FULL


def _start_small(rows: list[dict[int, str]], column: int) -> bool:
    """Where most cells do, a small letter shows nothing."""
    texts = [row[column] for row in rows if column in row]
    return 2 * sum([text[0].islower() for text in texts]) > len(texts)
