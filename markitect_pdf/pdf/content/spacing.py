"""Mend what glyph-by-glyph placement does to words: letter-spacing, loose marks, and upright columns."""

from itertools import groupby, pairwise

from ...model.characters import is_mark, is_unspaced
from ...model.content import ASCENT, DESCENT, WORD_GAP, Measured, Run, Style

_WIDEST_TRACKING = 0.55  # em; single letters further apart are cells or a list, unless real spaces part their words
_FEWEST_SINGLES = 3
_SHORTEST_COLUMN = 3


def close_up_letters(gaps: dict[Run, list[tuple[int, float]]]) -> None:
    """In a letter-spaced run, only a gap wider than the usual one by a word gap is a space."""
    for run, found in gaps.items():
        text = run.text
        singles = sum([text[at + 2 : at + 3] in " " for at, _ in found])  # the rest may be ligatures or kerned pairs
        if len(found) < 2 or singles < min(len(found), _FEWEST_SINGLES):
            continue
        letters = text.replace(" ", "")
        usual = sorted(gap for _, gap in found)[(len(found) - 1) // 2]
        has_spaces = text.strip(" ").count(" ") > len(found)
        if len(found) < 0.6 * (len(letters) - 1) or sum(map(str.isalnum, letters)) < 0.7 * len(letters):
            continue
        if (usual < _WIDEST_TRACKING or has_spaces) and (len(letters) > 3 or letters.isupper() or usual < 0.2):
            cuts = [-1, *(at for at, gap in found if gap < usual + WORD_GAP and text[at : at + 1] == " "), len(text)]
            run.text = "".join(text[start + 1 : end] for start, end in pairwise(cuts))


def seat_marks(runs: list[Run]) -> None:
    """A vowel point drawn before its right-to-left letter stands in that letter's middle, but opens no gap."""
    for run, letter in pairwise(runs):
        if letter.x0 < run.x0 < letter.x1 and abs(run.y - letter.y) < run.size and all(map(is_mark, run.text)):
            run.x0 = run.x1 = letter.x0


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
