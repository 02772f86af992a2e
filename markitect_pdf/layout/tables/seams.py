"""Are the columns of one grid two tables that stand side by side? No one sign shows it, so they are weighed."""

from itertools import pairwise

from ...model.decisions import Decision, Reason, weigh
from .rules import Rule, between
from .table import FLUSH, Lines, Table

_FEWEST_COLUMNS = 2  # of a table
_WIDER = 2  # times any other gap between columns
_MOST_TRIED = 12  # gaps, the widest first


class Seam(Reason):
    DRAWN_APART = 3, "one side was drawn row by row, and then the other"
    RULES_END = 3, "each side has rules of its own width"
    TITLES_REPEAT = 2, "the headings repeat"
    EACH_TITLED = 2, "one title stands over each side's first column"
    WIDE_GAP = 2, "the gap is far wider than the others"
    ENDS_EARLIER = 1, "one side has fewer rows"
    LABELS_AGAIN = 1, "each side has words, and then amounts"
    IN_STEP = -2, "the sides share their lines"
    RULES_CROSS = -3, "rules run across both"


def seam(table: Table, horizontal: list[Rule]) -> tuple[float, Decision] | None:
    """The x between two tables, if there is one."""
    if table.width < 2 * _FEWEST_COLUMNS:
        return None
    columns: Lines = [[] for _ in range(table.width)]
    for row in table.rows():
        for cell in row if len(row) > _FEWEST_COLUMNS else ():
            if cell.column_end - cell.column == 1:
                columns[cell.column].append(cell)
    if not all(columns):
        return None
    amounts = [2 * sum([cell.amount for cell in column]) > len(column) for column in columns]
    inner = range(_FEWEST_COLUMNS, table.width - _FEWEST_COLUMNS + 1)
    if not (stubs := [at for at in inner if not amounts[at] or columns[at][0].text == columns[0][0].text]):
        return None
    phrases = [[phrase for cell in column for phrase in cell.phrases] for column in columns]
    gaps = [(max([each.x1 for each in a]), min([each.x0 for each in b])) for a, b in pairwise(phrases)]
    rules = between(horizontal, table.box[1] - columns[0][0].size, table.box[3])
    for at in sorted(stubs, key=lambda at: gaps[at - 1][0] - gaps[at - 1][1])[:_MOST_TRIED]:
        x = (gaps[at - 1][0] + gaps[at - 1][1]) / 2
        is_clear = not any(phrase.x0 < x < phrase.x1 for phrase in table.phrases)
        if is_clear and (decision := _parts(table, columns, amounts, at, gaps, rules)):
            return x, decision
    return None


def _parts(
    table: Table, columns: Lines, amounts: list[bool], at: int, gaps: list[tuple[float, float]], rules: list[Rule]
) -> Decision:
    """Does a second table start with the column `at`? `amounts` tells which columns hold them."""
    (start, end), slack = gaps[at - 1], FLUSH * columns[at][0].size
    left, right = ([cell for cell in table.cells if (cell.x0 < end) == side] for side in (True, False))
    first, second = ([cell.order for cell in side] for side in (left, right))
    is_apart = max(first) < min(second) or max(second) < min(first)
    titles = [column[0].text for column in columns]
    top = [cell.x0 for cell in table.cells[:3] if not cell.row]
    return weigh(
        {
            Seam.DRAWN_APART: is_apart and sum([b < a for a, b in pairwise(first)]) < len(columns[0]) // 2,
            Seam.RULES_END: any(rule.start < gaps[0][0] and start - slack <= rule.end < end for rule in rules)
            and any(start < rule.start <= end + slack and rule.end > gaps[-1][1] for rule in rules),
            Seam.TITLES_REPEAT: table.header_rows and titles[:at] == titles[at : 2 * at],
            Seam.EACH_TITLED: top == [columns[0][0].x0, columns[at][0].x0],
            Seam.WIDE_GAP: end - start > _WIDER * max([b - a for a, b in gaps[: at - 1] + gaps[at:]]),
            Seam.ENDS_EARLIER: left[-1].row != right[-1].row and len(columns[at]) == len(columns[-1]),
            Seam.LABELS_AGAIN: not (amounts[0] or amounts[at]) and amounts[at - 1] and any(amounts[at:]),
            Seam.IN_STEP: True,
            Seam.RULES_CROSS: any(rule.start < start and end < rule.end for rule in rules),
        }
    )
