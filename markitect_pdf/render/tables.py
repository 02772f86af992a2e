"""A table as pipes, or as HTML where cells are merged or the header has several rows, which pipes cannot say."""

from operator import itemgetter

from ..model.blocks import BOLD, MATH, Block, Cell, header_rows_of, height_of, width_of
from ..model.elements import LinePlace
from ..model.patterns import lazy
from . import inline, maths
from .inline import Dialect

_NOT_PLAIN = lazy(r"[\\`*_\]<>&~|\t]|  ")


def cell_text(cell: Cell, dialect: Dialect) -> str:
    return inline.plain(inline.join(cell.lines, "", dialect))


def table(block: Block, dialect: Dialect) -> tuple[str, str, list[LinePlace]]:
    """The Markdown, the plain text (cells parted by tabs), and where each printed line is in the Markdown."""
    cells, header_rows = block.cells, header_rows_of(block)
    height, width = height_of(cells), width_of(cells)
    wide = [cell for cell in cells if cell.rows > 1 or cell.columns > 1]
    html, ruler = bool(wide) or header_rows > 1, "\n|" + " --- |" * width
    grid: list[list[Cell | None]] = [[None] * width for _ in range(height)]
    for cell in cells:
        grid[cell.row][cell.column] = cell
    covered = {(cell.row + r, cell.column + c) for cell in wide for r in range(cell.rows) for c in range(cell.columns)}
    printed = "\n".join([line.text for cell in cells for line in cell.lines])
    escapes_dollars = "$" in printed and dialect.has_formulas and _pairs_dollars(block, html)
    is_plain = not (inline.count_signs(printed) or "  " in printed or "\t" in printed)
    out, rows, places = "<table>\n" if html else "" if header_rows else "|" + " |" * width + ruler, [], []
    for number, row in enumerate(grid):
        texts = [""] * width
        tag, unmarked = ("th", BOLD) if number < header_rows else ("td", 0)
        opening, closing = (f"<{tag}>", f"</{tag}>") if html else (" ", " |")
        out += "<tr>" if html else "\n|" if out else "|"
        for column, own in enumerate(row):
            is_merged = html and (number, column) in covered
            if own is None:
                out += "" if is_merged else opening.strip() + closing
                continue
            out += _opening(tag, own) if is_merged else opening
            at, lines = len(out), own.lines
            if len(lines) == 1:  # most cells are written as they are printed
                text, box, spans = lines[0]
                if not spans and (is_plain or not _NOT_PLAIN.search(text)):
                    texts[column] = text
                    out += text.replace("$", "&#36;" if html else "\\$") if escapes_dollars else text
                    places.append((at, len(out), box))
                    out += closing
                    continue
            stretch = inline.join(lines, "", dialect, unmarked)
            source, within = (inline.html if html else inline.cell)(stretch, escapes_dollars)
            texts[column] = inline.plain(stretch)
            places += [(at + start, at + end, box) for start, end, box in within]
            out += source + closing
        out += "</tr>\n" if html else ruler * (number < header_rows)
        rows.append("\t".join(texts).rstrip("\t"))
    return out + "</table>" * html, "\n".join(rows), places


def _pairs_dollars(block: Block, html: bool) -> bool:
    """Could a dollar sign open a formula, and a later one close it? Pandoc pairs them over cells and rows."""
    edge = "<>" if html else " "
    texts = []
    for cell in sorted(block.cells, key=itemgetter(0, 1)):
        for line in cell.lines:
            if not line.spans:
                texts.append(line.text)
            for text, marks, link in line.spans:  # markup leaves no space beside a sign
                is_marked = link or marks & ~BOLD or (marks and any(map(str.isalnum, text)))
                texts.append("$x$" if marks & MATH else f"*{text.strip()}*" if is_marked else text)
        texts.append(edge)
    return maths.has_pair(edge + "".join(texts))


def _opening(tag: str, cell: Cell) -> str:
    rows, columns = f' rowspan="{cell.rows}"' * (cell.rows > 1), f' colspan="{cell.columns}"' * (cell.columns > 1)
    return f"<{tag}{rows}{columns}>"
