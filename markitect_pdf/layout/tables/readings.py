"""What a grid of text is: a table, or columns, cards, a list, contents, a chart or other text."""

from bisect import bisect_left
from operator import itemgetter

from ...lexicon.amounts import holds_several_amounts
from ...lexicon.numbers import ANSWERS
from ...lexicon.sentences import ends_sentence, has_word
from ...model.content import Tag
from ...model.decisions import CERTAIN, Decision, Reason, because, weigh
from ...model.geometry import Box, area, contains, intersection
from ..text.phrases import heading_of
from . import alternatives
from .table import FIELDS_IN_A_ROW, FLUSH, MOST_COLUMNS, GridCell, Lines, Table

FEWEST_ROWS = 3  # with several cells, unless two are plainly a table
_FILLED_LATTICE, _FILLED, _FILLED_WITHOUT_WORDS = 0.3, 0.45, 0.8  # of the places, at least
_FULL_FRAME = 0.8  # of its places have text: the grid of a chart is far emptier
_LABEL = 9  # characters, on average
_DIVIDED = 0.4  # of the rows have several cells, at least
_ASTRAY = 0.15  # of the cells may reach over the columns of a table that only horizontal rules mark
_CODE = 3  # letters: so few may name a pin or a point
_LONGEST_CELL = 1200  # characters, in a frame of two rows
_LIKELY, _WHOLLY = 0.55, 0.8  # of the text that another reading explains

_TALLEST_SHAPE = 80
_MARGIN = 2  # above and below unruled labels, where their chart may stand
_FEW_CELLS = 12  # a panel behind no more than these is a figure, and behind more a table's background
_ICON = 4  # square em: a larger curve is no tick or bullet
_CURVED = 0.15  # of the table's area that one curve may cover
_BAND = 2.5  # a lower curve is the band with round corners that holds a title
_TALL_BAR, _NARROW_BAR = 3, 1 / 3  # taller than a row; of the width of all labels
_SPARSE = 0.6  # of the places have a label, at most, among tall bars
_BAR_LENGTHS = 3  # shaded cells have no more different lengths from one base
_TICKS = frozenset("xX×•●■" + ANSWERS)

by_top = itemgetter(1)


class Reading(Reason):
    """Is it a table? The first five are what makes a candidate."""

    TAGS = 5, "the author's tags"
    FRAME = 5, "a frame with rules inside"
    LATTICE = 5, "rules that cross"
    STACK = 4, "horizontal rules of one width"
    GAPS = 2, "gaps that line up"
    HEADER = 2, "its header stands out"

    NUMBERED = -3, "it reads as numbered text"
    CODE = -3, "it reads as code"
    CONTENTS = -3, "it reads as contents or an index"
    FORMULAS = -3, "it reads as formulas"
    DATED = -3, "it reads as dated entries"
    JUSTIFIED = -3, "it reads as justified text"
    STRETCHED = -3, "it reads as lines that are stretched to one margin"
    COLUMNS = -3, "it reads as columns of prose"
    LISTS = -3, "it reads as bulleted lists"
    BLOCKS = -3, "it reads as blocks side by side"
    ADDRESS = -3, "it reads as an address beside details"
    WHOLLY = -2, "another reading explains nearly all of it"

    CARDS = -6, "it frames cards or prose"
    TAGGED_HEADINGS = -8, "it holds sections whose headings are tagged"
    EMPTY = -6, "it is nearly empty"
    ASTRAY = -6, "its bands have different columns"
    SCATTERED = -7, "its scattered numbers and letters are the labels of a drawing"
    CURVES = -7, "a chart's curves stand in it"
    BARS = -7, "a chart's bars stand in it"

    NO_GRID = -CERTAIN, "too few lines show its columns, or it has too many"
    UNTAGGED_BOXES = -CERTAIN, "its tags leave out its check boxes"
    UNTAGGED_BLANKS = -CERTAIN, "its tags leave out empty cells, which moves the rest of their rows"
    TAGGED_SIGNS = -CERTAIN, "its tags keep signs in cells of their own"


_ALTERNATIVES = {
    Reading.NUMBERED: alternatives.numbered_text,
    Reading.CODE: alternatives.code,
    Reading.CONTENTS: alternatives.contents,
    Reading.FORMULAS: alternatives.formulas,
    Reading.DATED: alternatives.dated_entries,
    Reading.JUSTIFIED: alternatives.justified_text,
    Reading.STRETCHED: alternatives.stretched_lines,
    Reading.COLUMNS: alternatives.columns_of_prose,
    Reading.LISTS: alternatives.bulleted_lists,
    Reading.BLOCKS: alternatives.blocks_side_by_side,
    Reading.ADDRESS: alternatives.address_and_details,
}


def is_table(table: Table, evidence: Reading, curves: list[Box], fills: list[Box], tags: dict[int, Tag]) -> Decision:
    """`curves` and `fills` are the page's, sorted by their tops."""
    rows, cells, places = table.rows(), table.cells, table.height * table.width
    divided = sum([len(row) > 1 for row in rows])
    has_words = any(has_word(cell.text) for cell in cells if len(cell.text) > _CODE or not cell.text.isascii())
    is_drawn, is_ruled = evidence not in (Reading.STACK, Reading.GAPS), evidence is not Reading.GAPS
    is_plain = table.width > 2 and has_words and (len(cells) >= places - 1 or table.has_ruled_header)
    fewest = 1 if is_drawn else 2 if is_ruled or is_plain else FEWEST_ROWS
    # As text, the wrapped cells of a single row would run into each other.
    is_row_of_fields = table.height == 1 and is_drawn and len(cells) >= FIELDS_IN_A_ROW and _has_value(cells)
    if table.height < 2 - is_row_of_fields or divided < fewest or table.width > MOST_COLUMNS:
        return because(Reading.NO_GRID)
    filled = sum([(cell.row_end - cell.row) * (cell.column_end - cell.column) for cell in cells]) / places
    measures: dict[Reason, object] = {
        evidence: True,
        Reading.SCATTERED: filled < _FILLED_WITHOUT_WORDS and not has_words,
        Reading.CURVES: curves and _has_curves(table, is_ruled, curves),
        Reading.BARS: fills and _has_bars(table, is_ruled, fills),
    }
    has_values = 2 * sum([len(row) > 2 and row[-1].amount and row[-2].amount for row in rows]) > len(rows)
    is_plainly_cells = evidence is Reading.FRAME and (
        (filled > _FULL_FRAME and _is_worded(table)) or (len(rows[0]) == table.width > 2 and _header_stands_out(table))
    )
    if tags:
        own = [(cell, tag) for cell in cells if (tag := tags.get(cell.phrases[0].mark))]
        is_plainly_cells |= is_drawn and 2 * sum([tag.slot is not None for _, tag in own]) > len(cells)
        measures[Reading.TAGGED_HEADINGS] = not has_values and any(
            _titles_card(cell, tags) if tag.slot else cell.row for cell, tag in own if tag.is_heading
        )
    if is_plainly_cells:  # the shapes are a watermark, or pictures in its cells
        measures[Reading.CURVES] = measures[Reading.BARS] = False
    if is_drawn:  # around its cells, which leaves few other readings. A blank form has its header
        measures[Reading.EMPTY] = filled < _FILLED_LATTICE and len(rows[0]) < table.width - 1 and not _is_ticked(rows)
        measures[Reading.CARDS] = table.height < FEWEST_ROWS and (
            max([len(cell.text) for cell in cells]) > _LONGEST_CELL or alternatives.blocks_side_by_side(rows) == 1
        )
        return weigh(measures)
    measures[Reading.EMPTY] = (filled < _FILLED and not _is_ticked(rows)) or divided < _DIVIDED * table.height
    if is_ruled:
        body = [cell.column_end - cell.column > 1 for row in rows[table.header_rows :] if len(row) > 1 for cell in row]
        measures[Reading.ASTRAY] = sum(body) > _ASTRAY * len(body)
    measures[Reading.HEADER] = has_header = _header_stands_out(table)
    if weigh(measures) and not (has_header and is_ruled) and not (has_values and has_words):
        shares = {reading: explains(rows) for reading, explains in _ALTERNATIVES.items()}
        measures |= {reading: share > _LIKELY for reading, share in shares.items()}
        measures[Reading.CARDS] = table.height <= FEWEST_ROWS and (measures[Reading.COLUMNS] or _are_titled_texts(rows))
        measures[Reading.WHOLLY] = max(shares.values()) > _WHOLLY
    return weigh(measures)


def _are_titled_texts(rows: Lines) -> bool:
    """Sentences, each under a larger or a bold title. Their lines may have been taken for rows."""
    title, ends = rows[0][0], {cell.column: cell for row in rows[1:] for cell in row}
    is_one_text = len(rows) == 2 or not any(ends_sentence(cell.text) for cell in rows[1])
    return is_one_text and all(
        (title.size > cell.size or title.bold) and ends_sentence(cell.text) for cell in ends.values()
    )


def _has_value(cells: list[GridCell]) -> bool:
    """Does a row of cells that wrap end with an amount?"""
    return cells[-1].amount and any(cell.phrases[-1].y - cell.y > cell.size for cell in cells)


def _is_ticked(rows: Lines) -> bool:
    """A matrix is mostly empty. Its rows have a label, and a tick in some columns."""
    ticked = [row for row in rows if row[-1].text in _TICKS and any(has_word(cell.text) for cell in row)]
    return 2 * len(ticked) > len(rows) > FEWEST_ROWS


def _is_worded(table: Table) -> bool:
    """Plain rows of longer texts than the labels of a drawing are."""
    cells = table.cells
    return sum([len(cell.text) for cell in cells]) > _LABEL * len(cells) and not any(cell.is_wide for cell in cells)


def _titles_card(cell: GridCell, tags: dict[int, Tag]) -> bool:
    """Word processors lay cards and sidebars out as tables. Such a cell has prose under its heading."""
    return any(each.is_prose and not heading_of(each, tags) for each in cell.phrases)


def _header_stands_out(table: Table) -> bool:
    """Bold over plain text, or a word over a column of amounts."""
    body = bisect_left(table.cells, table.header_rows, key=lambda cell: cell.row)
    headings = table.cells[:body]
    if len(headings) < 2 or headings[0].amount:
        return False
    values = [cell for cell in table.cells[body:] if cell.column]
    if all(cell.bold for cell in headings) and not any(cell.bold for cell in values[: table.width]):
        return True
    amounts = [cell.column for cell in values if cell.amount]
    return any(2 * amounts.count(cell.column) > table.height for cell in headings if not cell.amount)


def _near(table: Table, is_ruled: bool, shapes: list[Box]) -> tuple[list[Box], Box]:
    """The shapes that may be its chart's, and the box that they reach into."""
    (left, top, right, bottom), size = table.box, table.phrases[0].size
    if not is_ruled:
        top, bottom = top - _MARGIN * size, bottom + _MARGIN * size
    first, last = bisect_left(shapes, top - _TALLEST_SHAPE * size, key=by_top), bisect_left(shapes, bottom, key=by_top)
    near = [each for each in shapes[first:last] if top < each[3] and left < each[2] and each[0] < right]
    return near, (left, top, right, bottom)


def _has_curves(table: Table, is_ruled: bool, curves: list[Box]) -> bool:
    """More than its cells have ticks or icons, or one that runs through it."""
    (curves, around), size, cells = _near(table, is_ruled, curves), table.phrases[0].size, len(table.cells)
    is_full = cells == table.height * table.width
    if is_ruled or table.has_ruled_header or cells > _FEW_CELLS or (is_full and _header_stands_out(table)):
        curves = [each for each in curves if not contains(each, table.box, 2 * FLUSH * size)]
    if len(curves) > 2 * cells or 2 * sum([area(each) > _ICON * size * size for each in curves]) > cells:
        return True
    tall = [each for each in curves if each[3] - each[1] > _BAND * size]
    return any(area(intersection(each, around)) > _CURVED * area(table.box) for each in tall)


def _has_bars(table: Table, is_ruled: bool, fills: list[Box]) -> bool:
    """Tall ones among few labels, or some of many lengths on one base."""
    (bars, (left, _, right, _)), size = _near(table, is_ruled, fills), table.phrases[0].size
    if _share_a_base({(bar[3], bar[1]) for bar in bars}, FLUSH * size):
        return True
    if is_ruled:  # its cells may hold data bars, or be shaded
        return False
    tall = sum([bar[3] - bar[1] > _TALL_BAR * size and bar[2] - bar[0] < _NARROW_BAR * (right - left) for bar in bars])
    is_sparse = len(table.cells) < _SPARSE * table.height * table.width
    return (tall > 1 and is_sparse) or _share_a_base({(bar[0], bar[2]) for bar in bars}, FLUSH * size)


def _share_a_base(bars: set[tuple[float, float]], step: float) -> bool:
    """Each bar is its base and its tip. Shaded cells come in rows and columns instead."""
    if len({round((tip - base) / step) for base, tip in bars}) <= _BAR_LENGTHS:
        return False
    return len({round(tip / step) for _, tip in bars}) > 2 * len({round(base / step) for base, _ in bars})


def doubts_of(table: Table, left_over: bool) -> tuple[str, ...]:
    """What suggests that the cells are wrong, if anything does."""
    if left_over:
        return ("text_left_out",)
    several = any(holds_several_amounts(cell.text) for cell in table.cells if cell.amount and " " in cell.text)
    return ("several_amounts",) if several else ()
