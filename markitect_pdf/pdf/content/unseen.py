"""Cut a run into the stretches that a reader sees and those that are hidden."""

import re
from itertools import groupby

from ...model.content import WHITE, Run
from .colors import THROUGH_CLIP, are_alike
from .hiding import CLIPPED, COVERED, INVISIBLE, UNSEEN_COLOR
from .scene import Sight

_MOST_OF_A_GLYPH = 0.6  # of its width: boxes are drawn by hand, and often end a little short
_NARROWEST_PART = 0.9  # em: less of a word is under a bar or a plot's marker, and the word can still be read
_RULES_SHARE = 8  # at most one column in so many can be put down to rules


def stretches(run: Run, sight: Sight, can_cut: bool) -> list[tuple[Run, str]]:
    """Each with the reason why it is hidden, if it is."""
    grid = sight.grid
    if not sight.clipped | sight.covered | sight.blended:
        return [(run, "")]
    if sight.clipped == grid.all_columns:
        return [(run, CLIPPED)]
    blended = sight.blended and _without_rules(sight.blended, grid.count)
    if grid.all_columns in (sight.covered, blended) and sight.covered in (0, grid.all_columns):
        return [(run, COVERED if sight.covered else INVISIBLE if run.style.color == THROUGH_CLIP else UNSEEN_COLOR)]
    if not can_cut:
        return [(run, UNSEEN_COLOR if blended == grid.all_columns else "")]
    reasons = _reasons(run, sight, blended)
    if len(set(reasons)) == 1:
        return [(run, reasons[0])]
    found, start = [], 0
    for reason, group in groupby(reasons):
        end = start + len(list(group))
        if part := run.cut(start, end):
            found.append((part, reason))
        start = end
    return found


def _without_rules(blended: int, count: int) -> int:
    """Close gaps of a column or two, where a vertical rule passes behind the letters."""
    widened = blended << 2 | blended << 1 | blended | 1 | 1 << count + 1  # one more column on each side
    closed = widened & widened >> 1 & widened >> 2 & (1 << count) - 1
    return closed | blended if (closed & ~blended).bit_count() * _RULES_SHARE <= count else blended


def _reasons(run: Run, sight: Sight, blended: int) -> list[str]:
    """One for each character. A space goes with the word before it."""
    grid, edges = sight.grid, run.edges()
    layers = sight.clipped, sight.clipped | sight.covered, sight.clipped | sight.covered | blended
    clipped, covered, unseen = (f"{columns:0{grid.count}b}"[::-1] for columns in layers)

    def reason(left: float, right: float) -> str:
        first, last = grid.span(left, right)
        first = min(first, last - 1) if last else 0  # a mark with no width shares its letter's column
        last = max(last, first + 1)
        enough = _MOST_OF_A_GLYPH * (last - first)
        if unseen.count("1", first, last) < enough:
            return ""
        if clipped.count("1", first, last) >= enough:
            return CLIPPED
        return COVERED if covered.count("1", first, last) >= enough else UNSEEN_COLOR

    reasons: list[str] = []
    for word in re.finditer(r"( *)([^ ]+)( *)", run.text):
        letters = edges[word.start(2) : word.end(2)]
        own = [reason(*each) for each in letters]
        if are_alike(run.style.color, WHITE) and not all(own):  # a label that is wider than its bar stays whole
            own = ["" if each == UNSEEN_COLOR else each for each in own]
        hidden = [place for place, each in zip(letters, own, strict=True) if each]
        if hidden and not all(own) and hidden[-1][1] - hidden[0][0] < _NARROWEST_PART * run.size:
            own = [""] * len(own)
        reasons += own[:1] * len(word[1]) + own + own[-1:] * len(word[3])
    return reasons
