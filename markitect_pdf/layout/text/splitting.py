"""Cut phrases and lines."""

from ...model.blocks import TextLine, sliced
from ...model.content import Run
from .phrases import Phrase

_OVERHANG = 0.2  # em by which a run may cross the cut and stay whole
_NEAR = 1.0  # em from the cut within which a space is sought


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
        if run.x1 <= x + _OVERHANG * run.size or run.x0 >= x - _OVERHANG * run.size:
            (left if run.x0 + run.x1 < 2 * x else right).append(run)
            continue
        spaces = [(max(x0 - x, x - x1), at) for at, (x0, x1) in enumerate(run.edges()) if run.text[at] == " "]
        distance, at = min(spaces, default=(0.0, 0))
        if not at or distance > _NEAR * run.size:
            return [phrase]
        left += filter(None, [run.cut(0, at)])
        right += filter(None, [run.cut(at, len(run.text))])
    return [phrase_of(runs, phrase) for runs in (left, right) if runs]


def without(line: TextLine, start: int, end: int, put: str = "") -> TextLine:
    """The line with `put` in place of `text[start:end]`."""
    before, after = sliced(line, 0, start), sliced(line, end, len(line.text))
    spans = [*before.spans, *[(put, 0, "")] * bool(put and line.spans), *after.spans]
    return line._replace(text=before.text + put + after.text, spans=spans)
