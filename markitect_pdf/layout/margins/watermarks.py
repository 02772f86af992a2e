"""Watermarks: words that are printed across a page's text, large or many times. They take no part in its layout."""

from collections.abc import Iterable

from ...lexicon.sentences import folded
from ...model.content import Run, Style
from ...model.geometry import Box, overlaps, padded, sides, union
from ...model.limits import Budget
from ..text.directions import Direction, directions

_LARGE, _HUGE = 2, 3  # times the size of the page's text: if it is slanted, and if it is upright
_SHORTEST = 2  # letters: one is an ornament or a drop cap
_TILES = 3  # copies of each line, at least
_MOST_LINES = 4  # different ones in a tile, such as a name, an address and a date
_SPREAD = 0.2  # of the page's width and of its height that tiles cover, at least: a chart's labels stand in one row
_FEWEST_SHAPES = 4  # different ones, of a watermark's letters: the steps of a diagram are alike
_UNEVEN = 2.5  # times by which their sizes and their steps differ, at most
_LEAST_STEP = 0.2  # of their size
_MOST_COMPARED = 32  # runs that are compared with the page's text


def without_watermarks(runs: list[Run], page: Box, budget: Budget) -> tuple[list[Run], list[Direction]]:
    """The page's own runs, and its watermarks."""
    if not any(style.may_be_watermark for style in {run.style for run in runs}):
        return runs, []
    looks: dict[tuple[Style, float], list[Run]] = {}
    own = []
    for run in runs:
        if run.style.may_be_watermark:
            looks.setdefault((run.style, run.size), []).append(run)
        else:
            own.append(run)
    if not own:
        return runs, []
    usual = sorted([run.size for run in own])[len(own) // 2]
    found: list[Direction] = []
    taken: set[Run] = set()
    for (style, size), group in looks.items():
        is_large = size >= usual * ((1 if style.faint else _LARGE) if style.is_slanted else _HUGE)
        if not (is_large or len(group) >= _TILES):
            continue
        for mark in directions(group, page, budget):
            texts = distinct(phrase.text for phrase in mark.phrases)
            has_word = any(sum(map(str.isalpha, text)) >= _SHORTEST for text in texts)
            is_mark = has_word and len(texts) <= _MOST_LINES and (is_large or _is_tiled(mark, len(texts), page))
            if is_mark and (style.is_slanted or _overprints(group, own, budget)):
                found.append(mark)
                taken.update(group)
    return [run for run in runs if run not in taken], found


def without_outlined_letters(curves: list[Box], em: float) -> list[Box]:
    """Word draws its watermark as curves: large shapes that climb a diagonal, of about one size but not all alike."""
    climbs: list[list[Box]] = []
    for box in [each for each in curves if max(sides(each)) > _LARGE * em]:
        if not (climbs and _is_next_letter(climbs[-1][-1], box)):
            climbs.append([])
        climbs[-1].append(box)
    words = [own for own in climbs if len({tuple(map(round, sides(box))) for box in own}) >= _FEWEST_SHAPES]
    letters = {box for word in words for box in word}
    return [box for box in curves if box not in letters]


def _is_next_letter(a: Box, b: Box) -> bool:
    small, large = sorted([max(sides(a)), max(sides(b))])
    across, up = (b[0] + b[2] - a[0] - a[2]) / 2, (a[1] + a[3] - b[1] - b[3]) / 2
    is_diagonal = across < _UNEVEN * up and up < _UNEVEN * across
    return is_diagonal and large < _UNEVEN * small and _LEAST_STEP * small < max(across, up) < _UNEVEN * large


def distinct(texts: Iterable[str]) -> list[str]:
    """One of each, without the parts that the page's edge left of others. Of many, only enough to show it."""
    found: list[str] = []
    for text in sorted(dict.fromkeys(texts), key=len, reverse=True):
        if len(found) <= _MOST_LINES and not any(folded(text) in folded(whole) for whole in found):
            found.append(text)
    return found


def _is_tiled(mark: Direction, lines: int, page: Box) -> bool:
    spread = sides(union([mark.frame.to_page(phrase.box) for phrase in mark.phrases]))
    is_spread = all(part >= _SPREAD * whole for part, whole in zip(spread, sides(page), strict=True))
    return is_spread and len(mark.phrases) >= _TILES * lines


def _overprints(group: list[Run], own: list[Run], budget: Budget) -> bool:
    """Pale words that stand clear of the rest are a title, or the hints in a form's boxes."""
    boxes = [padded(run.box(), -run.size / 4) for run in group[:_MOST_COMPARED]]
    budget.spend(len(boxes) * len(own) >> 4)
    return any(overlaps(box, other) for other in map(Run.box, own) for box in boxes)
