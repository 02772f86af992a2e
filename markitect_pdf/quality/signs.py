"""Unknown glyphs that are bullets, icons or leaders. No word is lost with them, so they garble no page."""

import re
from collections import Counter

from ..model.content import Run
from .plausibility import NOT_KNOWN, unknown_characters

_LONE = re.compile(f"(?<![^ ]){NOT_KNOWN}(?![^ ])")
_ROW = re.compile(f"({NOT_KNOWN})(?: ?\\1){{5,}}")
_BAND = 4  # points: a bullet's baseline is in the same band as its words', or in the next
_LETTERS_PER_SIGN = 2  # at least, on its line: with fewer, it is one of many letters that were drawn one by one
_WIDEST_DOT, _SAME_WIDTH = 0.4, 0.02  # em


def signs(runs: list[Run]) -> dict[Run, int]:
    """How many each run has."""
    letters: Counter[int] = Counter()
    lone: Counter[int] = Counter()
    ends: dict[int, float] = {}  # of the known words
    doubtful = []
    for run in runs:
        band = round(run.y / _BAND)
        if known := sum(map(str.isalnum, run.text)):
            letters[band] += known
            ends[band] = max(run.x1, ends.get(band, run.x1))
        if unknown_characters(run.text):
            doubtful.append((run, band, count := len(_LONE.findall(run.text))))
            lone[band] += count
    found = {}
    for run, band, count in doubtful:
        line = band - 1, band, band + 1
        leads_words = any(ends.get(each, run.x0) > run.x0 for each in line)
        is_sign = leads_words and sum(map(letters.__getitem__, line)) >= _LETTERS_PER_SIGN * lone[band]
        found[run] = max(count * is_sign, _leader_dots(run))
    return found


def _leader_dots(run: Run) -> int:
    """Letters differ in width, unless they are a typewriter's, which are wider than dots."""
    count = 0
    for row in _ROW.finditer(run.text):
        places = zip(row[0], run.edges()[row.start() : row.end()], strict=True)
        widths = [(right - left) / run.size for character, (left, right) in places if character != " "]
        if max(widths) <= _WIDEST_DOT and max(widths) - min(widths) <= _SAME_WIDTH:
            count += len(widths)
    return count
