"""Are two rows one that a page's end has cut? Then one of them lacks what whole rows have, or its words go on."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from ...lexicon.amounts import is_amount
from ...lexicon.sentences import continues, ends_sentence
from ...model.blocks import Cell
from ...model.decisions import CERTAIN, NO, Decision, Reason, because, weigh
from ..tables.rows import NARROWEST_WRAP
from .part import Part, Row, host_of, is_bold, text_of

_USUAL = 0.8  # of the rows fill a column that a whole row has
_FULL = 0.8  # of its column's width: the next word would not have fitted on the line


class Rest(Reason):
    WORDS_GO_ON = 7, "its words go on from the row above"
    ALL_GO_ON = 2, "the words of all its cells go on"
    UPPER_LACKS_CELLS = 2, "the row above lacks cells that whole rows have"
    LACKS_CELLS = 1, "it lacks cells that whole rows have"
    FILLS_COLUMNS = -8, "it has all the cells of a whole row"
    OWN_AMOUNT = -10, "it has an amount where few rows have one"
    CELLS_ENDED = -3, "the cells above had room for more"
    BOLDER = -3, "it is bold, as the title of a section is"
    LIKE_OTHERS = -3, "other rows lack the same cells"
    AMOUNTS_STACK = -CERTAIN, "it has an amount under another"
    OTHER_COLUMNS = -CERTAIN, "its cells span other columns than those above"


def are_stacked(upper: Row, lower: Row) -> bool:
    """Amounts do not wrap."""
    return any(is_amount(text_of(cell)) and is_amount(text_of(upper[c])) for c, cell in lower.items() if c in upper)


def is_rest(upper: Row, lower: Row, parts: Sequence[Part]) -> Decision:
    """Is the lower row the rest of the upper one? `parts` show what the table's other rows are like."""
    if not (upper and lower):
        return NO
    if are_stacked(upper, lower):
        return because(Rest.AMOUNTS_STACK)
    hosts = [(host_of(upper, cell), cell) for cell in lower.values()]
    if any(host and (host.column, host.columns) != (cell.column, cell.columns) for host, cell in hosts):
        return because(Rest.OTHER_COLUMNS)
    own = [{column: text_of(cell) for column, cell in row.items()} for row in (upper, lower)]
    others = [row for part in dict.fromkeys(parts) for row in part.filled if row not in own]
    whole = [row for row in others if len(row) > 1]
    filled = Counter(chain.from_iterable(whole))
    usual = {c for c in range(parts[0].width) if filled[c] >= _USUAL * len(whole)}
    is_whole = usual <= {c for cell in lower.values() for c in range(cell.column, cell.column + cell.columns)}
    shared = sorted(lower.keys() & upper.keys())
    going_on = [
        continues(upper[c].lines[-1].text, lower[c].lines[0].text) and not _start_small(others, c) for c in shared
    ]
    goes_on = any(going_on[:1] if is_whole else going_on)
    return weigh(
        {
            Rest.WORDS_GO_ON: goes_on,
            Rest.ALL_GO_ON: goes_on and all(going_on),
            Rest.UPPER_LACKS_CELLS: not usual <= upper.keys(),
            Rest.LACKS_CELLS: not is_whole,
            Rest.FILLS_COLUMNS: is_whole,
            Rest.OWN_AMOUNT: not is_whole and any(is_amount(text) and c not in usual for c, text in own[1].items()),
            Rest.CELLS_ENDED: not (is_whole or goes_on or _may_go_on(upper, lower, min(usual), parts)),
            Rest.BOLDER: is_bold(lower) > is_bold(upper),
            Rest.LIKE_OTHERS: not is_whole and any(row.keys() == lower.keys() for row in others),
        }
    )


def _may_go_on(upper: Row, lower: Row, stub: int, parts: Sequence[Part]) -> bool:
    """A row's label may with another line, and any other cell with another paragraph too."""
    if stub in lower:
        return stub in upper and _is_full(upper[stub], parts)
    cells = [upper[column] for column in lower if column in upper]
    return all(len(cell.lines) > 1 or _is_full(cell, parts) or ends_sentence(cell.lines[0].text) for cell in cells)


def _is_full(cell: Cell, parts: Sequence[Part]) -> bool:
    if not (box := cell.lines[-1].box):
        return False
    x0, top, x1, bottom = parts[0].frame.from_page(box)
    extents = [part.extents[cell.column] for part in parts if cell.column in part.extents]
    width = max([right - left for left, right in extents], default=0.0)
    return NARROWEST_WRAP * (bottom - top) < width < (x1 - x0) / _FULL


def _start_small(rows: list[dict[int, str]], column: int) -> bool:
    """Where most cells do, a small letter shows nothing."""
    texts = [row[column] for row in rows if column in row]
    return 2 * sum([text[0].islower() for text in texts]) > len(texts)
