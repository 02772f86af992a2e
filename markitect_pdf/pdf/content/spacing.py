"""Vertical writing that is drawn glyph by glyph, in a horizontal font."""

from itertools import groupby

from ...model.characters import is_unspaced
from ...model.content import ASCENT, DESCENT, Measured, Run, Style

_SHORTEST_COLUMN = 3


def _is_upright_ideograph(run: Run) -> bool:
    return len(run.text) == 1 and not run.style.angle and is_unspaced(run.text)


def _stands_under(run: Run, above: Run) -> bool:
    """Are they neighbours in a column? Latin words lie on their side there."""
    if run.style.angle == 90 or above.style.angle == 90:
        (left, top, right, _), (other_left, _, other_right, bottom) = run.box(), above.box()
        in_line = abs(left + right - other_left - other_right) < run.size and abs(top - bottom) < run.size
        return in_line and (_is_upright_ideograph(run) or _is_upright_ideograph(above))
    return (
        len(run.text) == len(above.text) == 1
        and not (run.style.angle or above.style.angle)
        and abs(run.x0 - above.x0) < 0.2 * run.size
        and 0.8 * run.size < run.y - above.y < 1.15 * run.size
    )


def join_columns(runs: list[Run]) -> list[Run]:
    """Ideographs drawn one under the other with no leading are a line of vertical writing."""
    joined: list[Run] = []
    styles: dict[Style, Style] = {}
    at = 0
    while at < len(runs):
        end = at + 1
        if runs[at].style.angle == 90 or _is_upright_ideograph(runs[at]):
            while end < len(runs) and _stands_under(runs[end], runs[end - 1]):
                end += 1
        column, at = runs[at:end], end
        if len(column) < _SHORTEST_COLUMN:
            joined += column
            continue
        first = len(joined)
        for style, group in groupby(column, lambda run: run.style):
            glyphs = list(group)
            joined += glyphs if style.angle else [_turned(glyphs, styles.setdefault(style, style.copy()))]
        for run in joined[first:]:  # upright glyphs are centred, which must not pass for a superscript
            run.y = joined[first].y
    return joined


def _turned(glyphs: list[Run], style: Style) -> Run:
    first, size, style.angle = glyphs[0], glyphs[0].size, 90
    edges = [(run.y - ASCENT * size, run.y + DESCENT * size) for run in glyphs]
    text = "".join(run.text for run in glyphs)
    column = Run(text, edges[0][0], edges[-1][1], -first.x0 - DESCENT * size, size, style, first.mark)
    column.source = Measured(text, edges)
    return column
