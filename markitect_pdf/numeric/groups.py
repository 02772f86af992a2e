"""The labels under which a table's rows stand, as "Products" stands under "Net sales:"."""

from typing import NamedTuple

from ..lexicon.headers import heads_rows, row_label
from ..lexicon.sentences import folded
from ..model.blocks import Block, header_rows_of

_INDENT = 0.3  # heights of a line
_DEEPEST = 4  # groups in groups


class _Group(NamedTuple):
    row: int
    left: float
    is_indented: bool | None  # whether its rows are; None before the first


def groups_of(table: Block, texts: dict[int, str]) -> dict[int, list[int]]:
    """For each row, the rows that head it, outermost first. `texts` are the first column's.

    A row with nothing but a label opens a group. A total closes it, and so does a row that is indented no further: any
    such row if the group's own are indented, and else the next label.
    """
    filled = {
        row for cell in table.cells if cell.column and cell.lines for row in range(cell.row, cell.row + cell.rows)
    }
    boxes = {cell.row: cell.lines[0].box for cell in table.cells if not cell.column and cell.lines}
    groups: list[_Group] = []
    found: dict[int, list[int]] = {}
    left = slack = 0.0
    for row in range(header_rows_of(table), max(filled, default=0) + 1):
        text, is_label = texts.get(row, ""), row not in filled
        if is_label and not heads_rows(text):
            continue
        if box := boxes.get(row):
            left, slack = box[0], _INDENT * (box[3] - box[1])
        if groups and groups[-1].is_indented is None:
            is_flush_label = is_label and not groups[:-1] and left <= groups[-1].left + slack
            groups[-1] = groups[-1]._replace(is_indented=left > groups[-1].left + slack)
            if is_flush_label:  # two in a row: the first heads the second, and we cannot tell how far
                groups.pop()
        is_total = not is_label and row_label(text).is_total
        while groups and box and left <= groups[-1].left + slack and (is_label or groups[-1].is_indented):
            if is_total and left >= groups[-1].left - slack:
                break
            groups.pop()
        heads = [each.row for each in groups]
        if is_total and groups:
            groups.pop()
        found[row] = [head for head in heads if not (is_total and folded(texts[head]) in folded(text))]
        if is_label:
            groups = [*groups[1 - _DEEPEST :], _Group(row, left, None)]
    return found
