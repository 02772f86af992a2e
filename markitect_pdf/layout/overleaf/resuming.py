"""Does what opens a page resume the table that closed the page before?

It must stand in that table's columns and have no header of its own, and the table must not have come to its total.
"""

from collections.abc import Callable
from typing import NamedTuple

from ...lexicon.amounts import YEAR, is_amount, is_year
from ...lexicon.labels import CARRIED, GRAND_TOTAL, TOTAL
from ...model.blocks import Block
from ...model.clues import Clue, Clues
from ...model.decisions import NO, Decision, Reason, weigh
from ..text.joining import Spellings, joint_of
from .ends import Fringe, TableEnds
from .part import Part, are_titles, is_bold

LONGEST_TABLE = 20  # pages over which a table's header is traced back
_LONGEST_LABEL = 50  # characters: a longer text only mentions a total
_AFTER_TOTAL = 3  # rows at most, such as tax and the amount to pay


class Resumes(Reason):
    SAYS_CONTINUED = 20, "a line above it says that it is continued"
    IN_COLUMNS = 2, "stands in the columns of the table that closed the page before"
    REPEATS_HEADER = 3, "repeats the header of the table that closed the page before"
    CUT_ROW = 1, "its first row is the rest of that table's last"
    OPENS_WITH_AMOUNTS = 1, "its first row has amounts"
    AFTER_TOTAL = -8, "the table before came to its total"
    OTHER_YEAR = -8, "a column's title names another year"
    OTHER_TITLES = -6, "its first row shares only some titles with the header"
    TITLE_OVER_HEADER = -4, "a title stands over the header"
    BOLD_FIRST_ROW = -3, "its first row alone is bold"
    NAMES_NUMBERS = -3, "its first row names columns of numbers"
    AFTER_TITLE = -25, "the page before ends with a line that may be its title"


class _OpenTable(NamedTuple):
    """A table as far as the end of some page."""

    start: Part
    last: Part
    has_start: bool = True  # further back than we look, a first row is a header only if it is repeated


class _Resumed(NamedTuple):
    """What stands in a table's columns overleaf."""

    table: _OpenTable
    part: Part  # has as header rows those that it repeats
    begun: Part | None  # the table's last part, if it was made of the lines at the foot of the page before
    decision: Decision  # whether it is that table's
    is_rest: Decision  # whether its first row is the rest of the table's last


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
        resumed = self._walk.resumed
        return _with_part(blocks, resumed, self._spellings) if resumed and resumed.decision else None

    def clues(self, own: TableEnds) -> Clues:
        """What `with_resumed` has just decided for this page."""
        pages, resumed = self._walk
        if not (resumed and pages[-1] is own and (box := resumed.part.block.box)):
            return []
        return [Clue("overleaf", box, resumed.decision), Clue("row", box, resumed.is_rest)]


def _step(walk: _Walk, page: TableEnds, spellings: Spellings) -> _Resumed | None:
    before, resumed = walk.pages[-1], walk.resumed
    has_start = len(walk.pages) > 1 or not before.is_filled
    table = _OpenTable(before.closing, before.closing, has_start) if before.closing else None
    if resumed and resumed.decision and before.is_filled and _fills(resumed.part, before):
        table = resumed.table._replace(last=resumed.part)
        before = before if before.closing else before._replace(foot=Fringe())
    return _resumption(table, before, page, spellings) if table or before.foot.pieces else None


def _with_part(blocks: list[Block], resumed: _Resumed, spellings: Spellings) -> list[Block]:
    table, part, begun, decision, is_rest = resumed
    joints = None
    if is_rest:
        upper, lower = table.last.row(-1), part.row(len(part.header))
        joints = [(c, joint_of(upper[c].lines[-1], lower[c].lines[0], spellings)) for c in lower if c in upper]
    header = table.start.rows[0] if table.has_start or part.header else ()
    block = part.block._replace(
        continued=True, header=header, reason=decision, begun=begun.block if begun else None, joints=joints
    )
    first = min(part.places)
    return [block if at == first else each for at, each in enumerate(blocks) if at == first or at not in part.places]


def _fills(part: Part, page: TableEnds) -> bool:
    return part.places >= (page.closing.places if page.closing else {piece.at for piece in page.top.pieces})


def _resumption(table: _OpenTable | None, before: TableEnds, page: TableEnds, spellings: Spellings) -> _Resumed | None:
    from .cut_rows import is_rest
    from .rereading import beginning, first_rows, rows_under

    begun = None
    if before.foot.pieces and page.frame:
        if table and (begun := rows_under(table.start, table.last, before, spellings)):
            table = table._replace(last=begun)
        else:
            begun = beginning(before, page, spellings)
            table = _OpenTable(begun, begun) if begun else None
    if not (table and (part := first_rows(table.start, table.last, page, spellings))):
        return None
    upper, lower = table.last.row(-1), part.row(len(part.header))
    rest = is_rest(upper, lower, [table.start, table.last, part]) if table.last.body else NO
    return _Resumed(table, part, begun, _resumes(table, part, page, bool(rest), bool(begun) and len(upper) == 1), rest)


def _resumes(table: _OpenTable, part: Part, page: TableEnds, is_cut: bool, ends_with_line: bool) -> Decision:
    """`is_cut` if the part starts with the rest of a row, and `ends_with_line` if the last is one loose line."""
    header = table.start.header if table.has_start else []
    unrepeated = list(zip(header[len(part.header) :], part.body, strict=False))  # each with the row in its place
    first = int(len(part.row(0)) == 1 and len(part.rows) > 1)  # after a section's title, or the rest of a cell
    own, is_alone, is_bare = part.rows[first], len(part.rows) == first + 1, not part.header
    below = table.last.rows[-1] if is_alone else part.rows[first + 1]
    over_numbers = [a for a, b in zip(own, below, strict=False) if a and is_amount(b) and not is_year(b)]
    stands_out = is_bare and is_bold(part.row(first)) and (is_alone or not is_bold(part.row(first + 1)))
    return weigh(
        {
            Resumes.IN_COLUMNS: True,
            Resumes.SAYS_CONTINUED: page.says_continued,
            Resumes.REPEATS_HEADER: part.header,
            Resumes.CUT_ROW: is_cut,
            Resumes.OPENS_WITH_AMOUNTS: is_bare and not are_titles(own),
            Resumes.AFTER_TOTAL: _came_to_total(table, part),
            Resumes.OTHER_YEAR: any(any(map(_is_another_year, titles, row)) for titles, row in unrepeated),
            Resumes.OTHER_TITLES: any(_shares_a_title(titles, row) for titles, row in unrepeated),
            Resumes.TITLE_OVER_HEADER: is_bare and first and own in header,
            Resumes.BOLD_FIRST_ROW: stands_out and sum(map(bool, own)) > 1 and not any(map(TOTAL.search, own)),
            Resumes.NAMES_NUMBERS: is_bare and over_numbers and are_titles(over_numbers),
            Resumes.AFTER_TITLE: ends_with_line and not is_cut,
        }
    )


def _shares_a_title(titles: list[str], row: list[str]) -> bool:
    return row != titles and any(a and a == b for a, b in zip(titles, row, strict=True)) and are_titles(row)


def _came_to_total(table: _OpenTable, part: Part) -> bool:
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
