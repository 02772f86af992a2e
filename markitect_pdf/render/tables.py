"""A table as pipes, or as HTML where cells are merged or the header has several rows, which pipes cannot say."""

import re

from ..model.blocks import BOLD, Block, Cell, header_rows_of
from ..model.elements import LinePlace
from . import inline, maths

_NOT_PLAIN = re.compile(r"[\\`*_\]<>&~|$\t]|  ")


def _written(
    cell: Cell, html: bool, normalize: bool, unmarked: int, escapes_dollars: bool = False
) -> tuple[str, str, list[LinePlace]]:
    if len(cell.lines) == 1:
        text, box, spans = cell.lines[0]
        if not spans and not _NOT_PLAIN.search(text):
            return text, text, [(0, len(text), box)]
    flow = inline.join(cell.lines, "", normalize, unmarked)
    source, places = (inline.html if html else inline.cell)(flow, escapes_dollars)
    return source, inline.plain(flow), places


def cell_text(cell: Cell, normalize: bool) -> str:
    return _written(cell, True, normalize, 0)[1]


def table(block: Block, normalize: bool) -> tuple[str, str, list[LinePlace]]:
    """The Markdown, the plain text (cells parted by tabs), and where each printed line is in the Markdown."""
    source, text, places = _table(block, normalize, False)
    if "$" in text and not block.keeps_dollars and maths.has_pair(source):  # Pandoc pairs them over cells and rows
        return _table(block, normalize, True)
    return source, text, places


def _table(block: Block, normalize: bool, escapes_dollars: bool) -> tuple[str, str, list[LinePlace]]:
    cells = block.cells
    height, width = max([cell.row + cell.rows for cell in cells]), max([cell.column + cell.columns for cell in cells])
    wide = [cell for cell in cells if cell.rows > 1 or cell.columns > 1]
    covered = {(cell.row + r, cell.column + c) for cell in wide for r in range(cell.rows) for c in range(cell.columns)}
    header_rows = header_rows_of(block)
    html, ruler = bool(wide) or header_rows > 1, "\n|" + " --- |" * width
    by_place = {cell[:2]: cell for cell in cells}
    out, rows, places = "<table>\n" if html else "" if header_rows else "|" + " |" * width + ruler, [], []
    for row in range(height):
        texts = [""] * width
        tag, unmarked = ("th", BOLD) if row < header_rows else ("td", 0)
        opening, closing = (f"<{tag}>", f"</{tag}>") if html else (" ", " |")
        out += "<tr>" if html else "\n|" if out else "|"
        for column in range(width):
            cell = by_place.get((row, column))
            if cell is None:
                out += "" if (row, column) in covered else opening.strip() + closing
                continue
            source, texts[column], lines = _written(cell, html, normalize, unmarked, escapes_dollars)
            out += _opening(tag, cell) if (row, column) in covered else opening
            for start, end, box in lines:
                places.append((len(out) + start, len(out) + end, box))
            out += source + closing
        out += "</tr>\n" if html else ruler * (row < header_rows)
        rows.append("\t".join(texts).rstrip("\t"))
    return out + "</table>" * html, "\n".join(rows), places


def _opening(tag: str, cell: Cell) -> str:
    rows, columns = f' rowspan="{cell.rows}"' * (cell.rows > 1), f' colspan="{cell.columns}"' * (cell.columns > 1)
    return f"<{tag}{rows}{columns}>"
