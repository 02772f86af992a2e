"""A table as pipes, or as HTML where cells are merged, which pipes cannot say."""

import re
from collections.abc import Sequence

from ..model.blocks import BOLD, Cell
from . import inline
from .inline import LinePlace

_NOT_PLAIN = re.compile(r"[\\`*_\]<>&~|\t]|  ")


def _written(cell: Cell, merged: bool, normalize: bool, unmarked: int) -> tuple[str, str, list[LinePlace]]:
    if len(cell.lines) == 1:
        text, box, spans = cell.lines[0]
        if not spans and not _NOT_PLAIN.search(text):
            return text, text, [(0, len(text), box)]
    flow = inline.join(cell.lines, "", normalize, unmarked)
    source, places = inline.html(flow) if merged else inline.markdown(flow, "cell")
    return source, inline.plain(flow), places


def table(cells: Sequence[Cell], normalize: bool) -> tuple[str, str, list[LinePlace]]:
    """The Markdown, the plain text (cells parted by tabs), and where each printed line is in the Markdown."""
    height, width = max([cell.row + cell.rows for cell in cells]), max([cell.column + cell.columns for cell in cells])
    wide = [cell for cell in cells if cell.rows > 1 or cell.columns > 1]
    covered = {(cell.row + r, cell.column + c) for cell in wide for r in range(cell.rows) for c in range(cell.columns)}
    # Under a heading that spans some of the columns, a second row names each of them.
    header_rows = 1 + (height > 2 and any(cell.row == 0 and 1 < cell.columns < width for cell in wide))
    by_place = {cell[:2]: cell for cell in cells}
    out, rows, places = "<table>\n" if wide else "", [], []
    for row in range(height):
        texts = [""] * width
        tag, unmarked = ("th", BOLD) if row < header_rows else ("td", 0)
        opening, closing = (f"<{tag}>", f"</{tag}>") if wide else (" ", " |")
        out += "<tr>" if wide else "\n|" if row else "|"
        for column in range(width):
            cell = by_place.get((row, column))
            if cell is None:
                out += "" if (row, column) in covered else opening.strip() + closing
                continue
            source, texts[column], lines = _written(cell, bool(wide), normalize, unmarked)
            out += _opening(tag, cell) if wide and (row, column) in covered else opening
            for start, end, box in lines:
                places.append((len(out) + start, len(out) + end, box))
            out += source + closing
        out += "</tr>\n" if wide else "" if row else "\n|" + " --- |" * width
        rows.append("\t".join(texts).rstrip("\t"))
    return out + "</table>" * bool(wide), "\n".join(rows), places


def _opening(tag: str, cell: Cell) -> str:
    rows, columns = f' rowspan="{cell.rows}"' * (cell.rows > 1), f' colspan="{cell.columns}"' * (cell.columns > 1)
    return f"<{tag}{rows}{columns}>"
