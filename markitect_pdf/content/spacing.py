"""Mend what glyph-by-glyph placement does to words: letter-spacing, and columns set in a horizontal font."""

from itertools import pairwise

from ..model.characters import is_unspaced
from ..model.content import ASCENT, WORD_GAP, Run, Style

_WIDEST_TRACKING = 0.55  # em; single letters further apart are cells or a list, unless real spaces part their words
_SHORTEST_COLUMN = 3


def close_up_letters(gaps: dict[Run, list[tuple[int, float]]]) -> None:
    """In a letter-spaced run, only a gap wider than the usual one by a word gap is a space."""
    for run, found in gaps.items():
        if len(found) < 2:
            continue
        text = run.text
        letters = text.replace(" ", "")
        usual = sorted(gap for _, gap in found)[(len(found) - 1) // 2]
        has_spaces = text.strip(" ").count(" ") > len(found)
        if len(found) < 0.6 * (len(letters) - 1) or sum(map(str.isalnum, letters)) < 0.7 * len(letters):
            continue
        if (usual < _WIDEST_TRACKING or has_spaces) and (len(letters) > 3 or letters.isupper() or usual < 0.2):
            cuts = [-1, *(at for at, gap in found if gap < usual + WORD_GAP and text[at : at + 1] == " "), len(text)]
            run.text = "".join(text[start + 1 : end] for start, end in pairwise(cuts))


def _stands_under(run: Run, above: Run) -> bool:
    return (
        len(run.text) == 1
        and run.style is above.style
        and abs(run.x0 - above.x0) < 0.2 * run.size
        and 0.8 * run.size < run.y - above.y < 1.15 * run.size
    )


def join_columns(runs: list[Run]) -> list[Run]:
    """Ideographs drawn one under the other with no leading are a line of vertical writing."""
    joined: list[Run] = []
    styles: dict[Style, Style] = {}
    at = 0
    while at < len(runs):
        first, end = runs[at], at + 1
        if len(first.text) == 1 and is_unspaced(first.text) and not first.style.angle:
            while end < len(runs) and _stands_under(runs[end], runs[end - 1]):
                end += 1
        if end - at < _SHORTEST_COLUMN:
            joined += runs[at:end]
        else:
            style, size = styles.setdefault(first.style, first.style.copy()), first.size
            style.angle = 90
            text = "".join(run.text for run in runs[at:end])
            top, bottom = first.y - ASCENT * size, runs[end - 1].y + (1 - ASCENT) * size
            joined.append(Run(text, top, bottom, -first.x0 - (1 - ASCENT) * size, size, style, first.mark))
        at = end
    return joined
