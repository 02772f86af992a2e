"""Ruby: the small kana over Japanese words that tell how to read them. They are no part of the sentence."""

from itertools import chain, pairwise

from ...model.content import Run
from ...model.limits import Budget
from ...model.patterns import lazy
from .nearby import TextIndex
from .phrases import by_y

_KANA = lazy("[ぁ-ゖァ-ヺー・ ]+")
_KANJI = lazy("[々〆㐀-鿿豈-﫿]")
_LARGEST = 0.65  # of the word's size
_ABOVE = 0.7, 1.4  # between the baselines, in em of the word


def without_ruby(runs: list[Run], budget: Budget) -> tuple[list[Run], list[Run]]:
    """With the ruby."""
    largest = _LARGEST * max([run.size for run in runs], default=0.0)
    kana = [run for run in runs if run.size < largest and run.text >= "ぁ" and _KANA.fullmatch(run.text)]
    if not kana:
        return runs, []
    words = TextIndex(sorted([run for run in runs if _KANJI.search(run.text)], key=by_y), budget)
    bases = {
        run: [
            word for word in words.over((run.x0, run.y, run.x1, run.y + _ABOVE[1] * words.largest)) if _reads(run, word)
        ]
        for run in kana
    }
    rest, read = [run for run in runs if not bases.get(run)], set(chain(*bases.values()))
    for at, (a, b) in enumerate(pairwise(rest)):  # the room that long ruby takes beside its word is no space
        if (a in read or b in read) and a.y == b.y and 0 < b.x0 - a.x1 < a.size:
            rest[at] = a.restyled(a.style)
            rest[at].x1 = b.x0
    return rest, [run for run in kana if bases[run]]


def _reads(kana: Run, word: Run) -> bool:
    is_small = kana.size < _LARGEST * word.size and kana.style.angle == word.style.angle
    return is_small and _ABOVE[0] < (word.y - kana.y) / word.size < _ABOVE[1]
