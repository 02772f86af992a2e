"""A page's runs, sorted into writing directions."""

from collections.abc import Iterator
from typing import NamedTuple

from ...model.content import Run, usual_size
from ...model.geometry import Box
from ...model.limits import Budget
from .drop_caps import attach_drop_caps
from .frames import Frame
from .phrases import Phrase, by_y, drop_reprints, make_phrases

_UPSIDE_DOWN = 180  # degrees


class Direction(NamedTuple):
    frame: Frame
    phrases: list[Phrase]  # sorted by baseline


def _with_letters_upright(runs: list[Run]) -> Iterator[Run]:
    """One letter that is turned or mirrored inside a line, as in a logo, is part of that line."""
    before = None
    for run in runs:
        if before and run.style.angle == _UPSIDE_DOWN and len(run.text) == 1:
            x0, top, x1, bottom = run.box()
            if abs(x0 - before.x1) < run.size / 2 and abs((top + bottom) / 2 - before.y) < run.size:
                run = Run(run.text, x0, x1, before.y, before.size, before.style, run.mark)
        yield (before := run)


def directions(runs: list[Run], page: Box, budget: Budget, marks: int = 0) -> list[Direction]:
    """The direction with the most text comes first. `marks` are the styles that are worth marking."""
    groups: dict[int, list[Run]] = {0: runs}
    if any(style.angle for style in {run.style for run in runs}):
        groups = {}
        for run in _with_letters_upright(runs):
            groups.setdefault(run.style.angle, []).append(run)
    texts = {angle: "".join([run.text for run in group]) for angle, group in groups.items()}
    found = []
    for angle in sorted(groups, key=lambda angle: -len(texts[angle])):
        if phrases := drop_reprints(sorted(make_phrases(groups[angle], budget), key=by_y), budget):
            frame = Frame(angle, page, texts[angle], marks, usual_size(groups[angle]))
            found.append(Direction(frame, attach_drop_caps(phrases, frame.em)))
    return found
