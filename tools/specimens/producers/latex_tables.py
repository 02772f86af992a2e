"""Tables in LaTeX. Every cell is a \\multicolumn, which carries its own width, alignment and vertical rules."""

from ..model import PlacedCell, Span, Table
from ..style import Style
from .latex_text import font, inline

ALIGNS = {"left": r"\raggedright", "right": r"\raggedleft", "center": r"\centering"}


def table(given: Table, style: Style, breakable: bool) -> str:
    cells = list(given.placed())
    rows = [
        " & ".join(
            cell(given, each, row)
            for each in sorted(cells, key=lambda each: each.column)
            if each.row <= row < each.row + each.cell.rows
        )
        + rf"\tabularnewline{rule(given, cells, row + 1)}"
        for row in range(len(given.rows))
    ]
    if breakable and given.header_rows:
        rows[given.header_rows - 1] += r"\endhead"
    name, content = "longtable" if breakable else "tabular", "\n".join([rule(given, cells, 0), *rows])
    columns = "".join(f"p{{{width(share)}}}" for share in given.widths)
    stretch = rf"\renewcommand{{\arraystretch}}{{{1 + style.cell_padding / 8}}}"
    return rf"{{{font(given.look)}{stretch}\begin{{{name}}}{{{columns}}}{content}\end{{{name}}}}}"


def width(share: float) -> str:
    return rf"\dimexpr {share:.3f}\linewidth-8.5pt\relax"


def cell(given: Table, placed: PlacedCell, row: int) -> str:
    """A cell of several rows is written in its last one, as a later row's fill would cover it."""
    top, column, (text, rows, columns, *_), look, borders, fill = placed
    content = font(look) + inline([Span(text)]) if row == top + rows - 1 else ""
    if content and rows > 1:
        content = rf"\multirow{{-{rows}}}{{*}}{{{content}}}"
    paint = rf"\cellcolor[HTML]{{{fill}}}" if fill else ""
    room = width(sum(given.widths[column : column + columns]))
    left, right = "|" * ("left" in borders and column == 0), "|" * ("right" in borders)
    box = "m" if given.valign == "middle" else "p"
    return rf"\multicolumn{{{columns}}}{{{left}>{{{ALIGNS[look.align]}}}{box}{{{room}}}{right}}}{{{paint}{content}}}"


def rule(given: Table, cells: list[PlacedCell], edge: int) -> str:
    """The rule above row number `edge`."""
    stretches = {
        (each.column + 1, each.column + each.cell.columns)
        for each in cells
        if ("top" in each.borders and each.row == edge)
        or ("bottom" in each.borders and each.row + each.cell.rows == edge)
    }
    booktabs = given.rules == "booktabs"
    if len({column for first, last in stretches for column in range(first, last + 1)}) == len(given.widths):
        return {0: r"\toprule", len(given.rows): r"\bottomrule"}.get(edge, r"\midrule") if booktabs else r"\hline"
    command = r"\cmidrule(lr)" if booktabs else r"\cline"
    return "".join(f"{command}{{{first}-{last}}}" for first, last in sorted(stretches))
