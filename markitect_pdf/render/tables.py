"""A table as pipes, or as HTML where cells are merged, which pipes cannot say."""

from collections.abc import Sequence

from ..model.blocks import BOLD, Cell
from . import inline
from .inline import LinePlace


class _Writer:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.places: list[LinePlace] = []
        self._length = 0

    def add(self, text: str, places: Sequence[LinePlace] = ()) -> None:
        self.places += [(start + self._length, end + self._length, box) for start, end, box in places]
        self.parts.append(text)
        self._length += len(text)


def table(cells: Sequence[Cell], normalize: bool) -> tuple[str, str, list[LinePlace]]:
    """The Markdown, the plain text (cells parted by tabs), and where each printed line is in the Markdown."""
    height, width = max(cell.row + cell.rows for cell in cells), max(cell.column + cell.columns for cell in cells)
    merged = any(cell.rows > 1 or cell.columns > 1 for cell in cells)
    by_place = {(cell.row, cell.column): cell for cell in cells}
    covered = (
        {(c.row + r, c.column + n) for c in cells for r in range(c.rows) for n in range(c.columns)} if merged else set()
    )
    # Under a heading that spans some of the columns, a second row names each of them.
    header_rows = 1 + (height > 2 and any(cell.row == 0 and 1 < cell.columns < width for cell in cells))
    out, rows = _Writer(), []
    out.add("<table>\n" if merged else "")
    for row in range(height):
        texts = [""] * width
        tag = "th" if row < header_rows else "td"
        out.add("<tr>" if merged else "\n|" if row else "|")
        for column in range(width):
            cell = by_place.get((row, column))
            if cell is None:
                out.add(" |" if not merged else "" if (row, column) in covered else f"<{tag}></{tag}>")
                continue
            flow = inline.join(cell.lines, "", normalize, BOLD * (row < header_rows))
            texts[column] = inline.plain(flow)
            spans = f' rowspan="{cell.rows}"' * (cell.rows > 1) + f' colspan="{cell.columns}"' * (cell.columns > 1)
            out.add(f"<{tag}{spans}>" if merged else " ")
            out.add(*(inline.html(flow) if merged else inline.markdown(flow, "cell")))
            out.add(f"</{tag}>" if merged else " |")
        out.add("</tr>\n" if merged else "" if row else "\n|" + " --- |" * width)
        rows.append("\t".join(texts).rstrip("\t"))
    out.add("</table>" if merged else "")
    return "".join(out.parts), "\n".join(rows), out.places
