"""Does what opens a page resume the table that closed the page before?

It must stand in that table's columns and have no header of its own, and the table must not have come to its total.
"""

from collections.abc import Callable
from typing import NamedTuple

from ...lexicon.amounts import YEAR, is_amount
from ...lexicon.labels import CARRIED, GRAND_TOTAL, TOTAL
from ...model.blocks import Block, Joint, Reason
from ..text.joining import Spellings, joint_of
from .ends import Fringe, TableEnds
from .part import Part, are_titles, is_bold

LONGEST_TABLE = 20  # pages over which a table's header is traced back
_LONGEST_LABEL = 50  # characters: a longer text only mentions a total
_AFTER_TOTAL = 3  # rows at most, such as tax and the amount to pay


class _Open(NamedTuple):
    """A table as far as the end of some page."""

    start: Part
    last: Part
    has_start: bool = True  # further back than we look, a first row is a header only if it is repeated


class _Resumed(NamedTuple):
    table: _Open
    part: Part  # has as header rows those that it repeats
    begun: Part | None  # the table's last part, if it was made of the lines at the foot of the page before


class _Walk(NamedTuple):
    """From the first page of a table to a later one."""

    pages: list[TableEnds]
    resumed: _Resumed | None  # on the last


class OpenTables:
    """Follows tables from page to page. A page's result is the same whichever pages came before."""

    def __init__(self, spellings: Spellings) -> None:
        self._spellings = spellings
        self._walk = _Walk([], None)

    def with_resumed(self, blocks: list[Block], own: TableEnds, back: Callable[[int], TableEnds]) -> list[Block] | None:
        """The page's blocks, if they start with the rest of a table."""
        if not (own.opening or own.top.pieces):
            return None
        pages = [back(1), own]
        while len(pages) <= LONGEST_TABLE and pages[0].is_filled:
            pages.insert(0, back(len(pages)))
        # The walk of the page before is mostly this one but for its last step.
        if self._walk.pages != pages[:-1]:
            self._walk = _Walk(pages[:1], None)
        for page in pages[len(self._walk.pages) :]:
            self._walk = _Walk([*self._walk.pages, page], _step(self._walk, page, self._spellings))
        return self._walk.resumed and _with_part(blocks, self._walk.resumed, self._spellings)


def _step(walk: _Walk, page: TableEnds, spellings: Spellings) -> _Resumed | None:
    before, resumed = walk.pages[-1], walk.resumed
    has_start = len(walk.pages) > 1 or not before.is_filled
    table = _Open(before.closing, before.closing, has_start) if before.closing else None
    if resumed and before.is_filled and _fills(resumed.part, before):
        table = resumed.table._replace(last=resumed.part)
        before = before if before.closing else before._replace(foot=Fringe())
    return _resumption(table, before, page, spellings) if table or before.foot.pieces else None


def _with_part(blocks: list[Block], resumed: _Resumed, spellings: Spellings) -> list[Block]:
    table, part, begun = resumed
    block = part.block._replace(
        continued=True,
        header=table.start.rows[0] if table.has_start or part.header else (),
        begun=begun.block if begun else None,
        joints=_joints(table, part, spellings),
    )
    first = min(part.places)
    return [block if at == first else each for at, each in enumerate(blocks) if at == first or at not in part.places]


def _fills(part: Part, page: TableEnds) -> bool:
    return part.places >= (page.closing.places if page.closing else {piece.at for piece in page.top.pieces})


def _resumption(table: _Open | None, before: TableEnds, page: TableEnds, spellings: Spellings) -> _Resumed | None:
    from .first_rows import first_rows
    from .last_rows import beginning, rows_under

    begun = None
    if before.foot.pieces and page.frame:
        if table and (begun := rows_under(table.start, table.last, before, spellings)):
            table = table._replace(last=begun)
        else:
            begun = beginning(before, page, spellings)
            table = _Open(begun, begun) if begun else None
    if not (table and (part := first_rows(table.start, table.last, page, spellings))):
        return None
    if not page.says_continued and _why_another_table(table, part):
        return None
    is_title = begun is not None and len(begun.row(-1)) == 1 and _joints(table, part, spellings) is None
    return None if is_title else _Resumed(table, part, begun)


def _joints(table: _Open, part: Part, spellings: Spellings) -> list[tuple[int, Joint]] | None:
    """How the cells join, if the part's first row is the rest of the table's last."""
    from .cut_rows import Habits

    upper, lower = table.last.row(-1), part.row(len(part.header))
    if not (table.last.body and Habits([table.start, table.last, part]).is_rest(upper, lower)):
        return None
    return [(c, joint_of(upper[c].lines[-1], lower[c].lines[0], spellings)) for c in lower if c in upper]


def _why_another_table(table: _Open, part: Part) -> Reason | None:
    repeated, header = len(part.header), table.start.header if table.has_start else []
    if _came_to_total(table, part):
        return "the one before came to its total"
    for titles, row in zip(header[repeated:], part.body, strict=False):
        if any(_is_another_year(title, text) for title, text in zip(titles, row, strict=True)):
            return "a column's title for another year"
        if row != titles and any(a and a == b for a, b in zip(titles, row, strict=True)) and are_titles(row):
            return "shares a column's title with the header"
    if repeated:
        return None
    is_titled = len(part.row(0)) == 1 and len(part.rows) > 1  # by a section's title, or the rest of a cell
    first = 1 if is_titled else 0
    own, is_alone = part.rows[first], len(part.rows) == first + 1
    below = table.last.rows[-1] if is_alone else part.rows[first + 1]
    if is_titled and own in header:
        return "a title stands over the header"
    stands_out = is_bold(part.row(first)) and (is_alone or not is_bold(part.row(first + 1)))
    if stands_out and sum(map(bool, own)) > 1 and not any(map(TOTAL.search, own)):
        return "its first row alone is bold"
    over_numbers = [a for a, b in zip(own, below, strict=False) if a and is_amount(b) and not YEAR.fullmatch(b)]
    return "its first row names columns of numbers" if over_numbers and are_titles(over_numbers) else None


def _came_to_total(table: _Open, part: Part) -> bool:
    """A total that names what it sums may close one group of rows. Then only a new header shows the table's end."""
    *rows, last = table.last.body or [[""]]
    label = " ".join([text for text in last[:-1] if text and not is_amount(text)])
    if len(label) > _LONGEST_LABEL or not TOTAL.search(label) or CARRIED.search(label):
        return False
    if GRAND_TOTAL.fullmatch(label):  # tax may be added to it overleaf
        return len(part.body) > _AFTER_TOTAL or bool(part.header) or not any(map(TOTAL.search, part.rows[-1]))
    has_groups = any(not any(row[1:]) or TOTAL.search(row[0]) for row in table.start.body[:-1] + rows)
    return bool(part.header) and not has_groups


def _is_another_year(title: str, text: str) -> bool:
    years = YEAR.search(title), YEAR.search(text)
    return len({found[0] for found in years if found}) > 1
