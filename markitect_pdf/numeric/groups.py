"""The labels under which a table's rows stand, as "Products" stands under "Net sales:".

A row with nothing but a label opens a group. A total closes it, and so does a row that is indented no further: any such
row if the group's own are indented, and else the next label.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..lexicon.headers import heads_rows, row_label
from ..model.blocks import Block, header_rows_of

_INDENT = 0.3  # heights of a line
_DEEPEST = 4  # groups in groups


class _Group(NamedTuple):
    label: str
    left: float
    is_indented: bool | None  # whether its rows are; None before the first


class _Path(NamedTuple):
    row: int
    sure: list[str]  # the labels above it
    likely: list[str]  # with those whose reach the page does not show


def grouped_labels(table: Block, texts: Sequence[str]) -> dict[int, str]:
    """By row. `texts` are the first column's. A label that may not reach so far is given only to tell rows apart."""
    paths = list(_paths(table, texts))
    counts = Counter([(*sure, texts[row]) for row, sure, _ in paths])
    return {
        row: " / ".join(filter(None, [*(sure if counts[*sure, texts[row]] == 1 else likely), texts[row]]))
        for row, sure, likely in paths
    }


def _paths(table: Block, texts: Sequence[str]) -> Iterator[_Path]:
    filled = {
        row for each in table.cells if each.column and each.lines for row in range(each.row, each.row + each.rows)
    }
    boxes = {cell.row: cell.lines[0].box for cell in table.cells if not cell.column and cell.lines}
    groups: list[_Group] = []
    outermost = ""  # a label that stands right over another, and flush with it
    left = slack = 0.0
    for row in range(header_rows_of(table), max(filled, default=0) + 1):
        text, is_label, left_above = texts[row], row not in filled, left
        if is_label and not heads_rows(text):
            continue
        if box := boxes.get(row):
            left, slack = box[0], _INDENT * (box[3] - box[1])
        is_first = bool(groups) and groups[-1].is_indented is None
        if is_first:
            groups[-1] = groups[-1]._replace(is_indented=left > groups[-1].left + slack)
            if is_label and len(groups) == 1 and not groups[0].is_indented:
                outermost = groups.pop().label
        label = row_label(text)
        closes = not (is_label or is_first) and (
            label.is_total or not text or (label.is_net and left > left_above + slack)
        )
        while (
            groups
            and box
            and left <= groups[-1].left + (-slack if closes else slack)
            and (is_label or groups[-1].is_indented)
        ):
            groups.pop()
        heads = [each.label for each in groups]
        # A total that names itself may be that of several groups.
        yield _Path(row, heads[:-1] if closes and text and not label.is_bare else heads, [outermost, *heads])
        if is_label:
            groups = [*groups[1 - _DEEPEST :], _Group(text.rstrip(" :："), left, None)]
        elif closes:
            groups = groups[:-1]
