"""Letter-spaced words: every gap in them is as wide as a space, so only the wider ones are spaces."""

import re
from bisect import bisect_left
from itertools import pairwise
from unicodedata import ucd_3_2_0 as unicode

from ...model.characters import is_unspaced
from ...model.content import WORD_GAP, Measured, Run
from ...model.edges import Edges
from .shown import Shown

# In em.
_SLIGHT = 0.2  # narrower than any space, so that even a short word in lower case is letter-spaced
_WIDE = 0.55  # single letters further apart may be cells or a list
_WIDEST = 2.0  # of letter-spacing
_EVEN, _KERNED = 0.02, 0.2  # how far a gap may be from the usual one: by rounding, and by kerning
# Shares.
_MOST_GAPS = 0.6  # of a word's gaps; the rest may be ligatures and kerned pairs
_MOST_LETTERS = 0.7  # of its characters; more signs make a formula or leaders
_FEWEST_SINGLES, _SHORTEST_WORD = 3, 4
_TWO_SINGLES = re.compile(" . . ")  # a quick test, which nearly every run fails
_SPACED_WORD = r"(?<!\w)[^\W\d](?: [^\W\d]){3,}(?!\w)"
_VOWELS = frozenset("aeiouyæøαεηιουωаеиоуыэюяі")


def close_up(runs: list[Run]) -> None:
    """Take the spaces that letter-spacing made out of each run."""
    for run in runs:
        text = run.text
        if len(text) <= _FEWEST_SINGLES or not (text[1] == " " == text[3] or _TWO_SINGLES.search(text)):
            continue
        whole = _is_mostly_single_letters(run.text)
        words = [
            found.span() for found in re.finditer(_SPACED_WORD, run.text) if _could_be_words(found[0].replace(" ", ""))
        ]
        if (whole or words) and type(run.source) is Shown:
            made = _made_spaces(run, run.source)
            closed = set(
                (whole and _in_spaced_run(text, made)) or [at for word in words for at in _in_spaced_word(made, *word)]
            )
            run.text = "".join([character for at, character in enumerate(text) if at not in closed])


def _is_mostly_single_letters(text: str) -> bool:
    words = text.split()
    letters = "".join(words)
    return (
        len(words) - 1 >= _MOST_GAPS * (len(letters) - 1)
        and sum([len(word) == 1 for word in words]) >= _FEWEST_SINGLES
        and sum(map(str.isalnum, letters)) >= _MOST_LETTERS * len(letters)
    )


def _in_spaced_run(text: str, made: dict[int, float]) -> list[int]:
    """The spaces to close in a run that is letter-spaced throughout, as a title is."""
    letters = text.replace(" ", "")
    if len(made) < _MOST_GAPS * (len(letters) - 1):
        return []
    usual = _median(list(made.values()))
    if usual >= _WIDE and text.strip(" ").count(" ") == len(made):  # no drawn space shows where words end
        return []
    if len(letters) < _SHORTEST_WORD and not letters.isupper() and usual >= _SLIGHT:
        return []
    return [at for at, gap in made.items() if gap < usual + WORD_GAP and not _is_beside_number(text, at)]


def _in_spaced_word(made: dict[int, float], start: int, end: int) -> list[int]:
    """The spaces to close in words that are letter-spaced for emphasis, among others that are not."""
    gaps = {at: made[at] for at in range(start, end) if at in made}
    usual = _median(list(gaps.values()) or [_WIDE])
    closed = [at for at, gap in gaps.items() if gap < usual + WORD_GAP]
    # A list of variables has the same gaps as the words around it.
    is_set_off = any(at not in made or made[at] >= usual + WORD_GAP for at in (start - 1, end) if at >= 0)
    return closed if usual < _WIDE and is_set_off and len(closed) >= _SHORTEST_WORD - 1 else []


def _made_spaces(run: Run, source: Shown) -> dict[int, float]:
    """The offset and the width, in em, of each space that stands for a gap, with no glyph of its own."""
    glyphs = source.glyphs(run)
    drawn = sorted([(left + right) / 2 for text, left, right in glyphs if text == " "])
    made = {}
    for at, (left, right) in enumerate(run.edges() if glyphs else ()):
        if run.text[at] == " " and "  " not in run.text[max(0, at - 1) : at + 2] and right - left > WORD_GAP * run.size:
            nearest = bisect_left(drawn, left - _EVEN * run.size)
            if nearest == len(drawn) or drawn[nearest] > right + _EVEN * run.size:
                made[at] = (right - left) / run.size
    return made


def _is_beside_number(text: str, space: int) -> bool:
    """Digits that stand together are not letter-spaced."""
    return any(
        len(pair) == 2 and pair.isdigit() for pair in (text[max(0, space - 2) : space], text[space + 1 : space + 3])
    )


def _median(values: list[float]) -> float:
    return sorted(values)[(len(values) - 1) // 2]


def join_wide(runs: list[Run]) -> list[Run]:
    """Make one run of letters that stand too far apart for `close_up`, if they are words and not cells."""
    singles = [at for at, run in enumerate(runs) if len(run.text) < 2 or run.text[1] == " "]
    followers = {at for before, at in pairwise(singles) if at - before == 1 and _follows(runs[at], runs[before])}
    joined: list[Run] = []
    done = 0
    for start in singles:
        end = start + 1
        if (end in followers or len(runs[start].text) >= 2 * _SHORTEST_WORD - 1) and start not in followers:
            while end in followers:
                end += 1
            if whole := _as_words(runs[start:end]):
                joined += *runs[done:start], whole
                done = end
    return joined + runs[done:] if joined else runs


def _follows(run: Run, before: Run) -> bool:
    in_line = run.style is before.style and run.size == before.size and abs(run.y - before.y) < _EVEN * run.size
    return in_line and run.mark == before.mark and _WIDE < (run.x0 - before.x1) / run.size < 2 * _WIDEST + 1


def _as_words(row: list[Run]) -> Run | None:
    first, letters = row[0], " ".join([run.text for run in row]).split()
    if len(letters) < _SHORTEST_WORD or max(map(len, letters)) > 1 or not _could_be_words("".join(letters)):
        return None
    places = [edges for run in row for letter, edges in zip(run.text, run.edges(), strict=True) if not letter.isspace()]
    gaps = [(after[0] - before[1]) / first.size for before, after in pairwise(places)]
    usual = _median(gaps)
    if not _WIDE <= usual <= _WIDEST or min(gaps) < usual - _KERNED or not _is_tracked(places, gaps, usual, first.size):
        return None
    text = "".join([" " * (gap > usual + _KERNED) + letter for gap, letter in zip([0.0, *gaps], letters, strict=True)])
    run = Run(text, first.x0, row[-1].x1, first.y, first.size, first.style, first.mark)
    run.source = Measured("".join(letters), places)
    return run


def _could_be_words(text: str) -> bool:
    """Not figures, an alphabet, a row of initials, or answers such as Y and N."""
    bare = [unicode.normalize("NFD", each)[0].lower() for each in text if each.isalpha() and not is_unspaced(each)]
    return len(bare) > len(text) / 2 and len(set(bare)) > 2 and bare != sorted(bare) and not _VOWELS.isdisjoint(bare)


def _is_tracked(places: list[Edges], gaps: list[float], usual: float, size: float) -> bool:
    """Letter-spacing keeps the gaps equal, whatever the letters' widths. Cells keep a side or the middle in step."""
    even = [pair for pair, gap in zip(pairwise(places), gaps, strict=True) if abs(gap - usual) < _EVEN]
    pitches = [(sum(after) - sum(before)) / 2 / size for before, after in even]
    return len(even) >= max(_FEWEST_SINGLES, _MOST_GAPS * len(gaps)) and max(pitches) - min(pitches) > _EVEN
