"""Cut runs and phrases between words. A run keeps no glyph positions, so they are estimated from its letters."""

from itertools import accumulate

from ...model.content import Run
from .phrases import Phrase

_WIDTHS = {**dict.fromkeys(" ijlI.,:;'!|", 5), **dict.fromkeys("ftr()[]-/", 6), **dict.fromkeys("mwMW%@", 15)}


def places(run: Run) -> list[float]:
    """The x before each character, and after the last."""
    text = run.text
    first, last = len(text) - len(text.lstrip(" ")), len(text.rstrip(" "))
    widths = [9 if run.style.mono else _WIDTHS.get(c, 12 if c.isupper() else 9) for c in text[first:last]]
    unit = (run.x1 - run.x0) / (sum(widths) or 1)
    return [run.x0] * first + [run.x0 + unit * x for x in accumulate(widths, initial=0)] + [run.x1] * (len(text) - last)


def nearest_break(run: Run, xs: list[float], x: float, reach: float) -> int:
    """The offset nearest to `x`, at the edge of a word if one is within reach."""
    text = run.text
    edges = [at for at in range(1, len(text)) if not (text[at - 1].isalnum() and text[at].isalnum())]
    best = min([0, *edges, len(text)], key=lambda at: abs(xs[at] - x) - 0.2 * run.size * (" " in text[at - 1 : at + 1]))
    return best if abs(xs[best] - x) <= reach else min(range(len(xs)), key=lambda at: abs(xs[at] - x))


def part(run: Run, xs: list[float], start: int, end: int) -> list[Run]:
    text = run.text[start:end]
    if not text.strip(" "):
        return []
    first, last = end - len(text.lstrip(" ")), start + len(text.rstrip(" "))
    return [Run(text, xs[first], xs[last], run.y, run.size, run.style, run.mark)]


def phrase_of(runs: list[Run], like: Phrase) -> Phrase:
    phrase = Phrase(runs[0], like.order)
    phrase.runs, phrase.y, phrase.size = runs, like.y, like.size
    phrase.x0, phrase.x1 = min([run.x0 for run in runs]), max([run.x1 for run in runs])
    return phrase


def split_at(phrase: Phrase, x: float) -> list[Phrase]:
    """The parts left and right of `x`, if a space is about there. Otherwise the phrase itself."""
    left: list[Run] = []
    right: list[Run] = []
    for run in phrase.runs:
        if run.x1 <= x + 0.2 * run.size or run.x0 >= x - 0.2 * run.size:
            (left if run.x0 + run.x1 < 2 * x else right).append(run)
            continue
        xs = places(run)
        spaces = [at for at, character in enumerate(run.text) if character == " "]
        at = min(spaces, key=lambda at: abs(xs[at] - x), default=0)
        if not at or abs(xs[at] - x) > run.size + 0.05 * (run.x1 - run.x0):
            return [phrase]
        xs = [min(each, x - 0.1) if n <= at else max(each, x + 0.1) for n, each in enumerate(xs)]
        left += part(run, xs, 0, at)
        right += part(run, xs, at, len(run.text))
    return [phrase_of(runs, phrase) for runs in (left, right) if runs]
