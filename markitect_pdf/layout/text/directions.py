"""A page's runs, sorted into writing directions."""

from typing import NamedTuple

from ...model.content import Run
from ...model.geometry import Box
from ...model.limits import Budget
from .drop_caps import attach_drop_caps
from .frames import Frame
from .joining import Spellings
from .phrases import Phrase, by_y, drop_reprints, make_phrases


class Direction(NamedTuple):
    frame: Frame
    phrases: list[Phrase]  # sorted by baseline


def directions(runs: list[Run], page: Box, budget: Budget, marks: int = 0) -> list[Direction]:
    """The direction with the most text comes first. `marks` are the styles that are worth marking."""
    groups: dict[int, list[Run]] = {0: runs}
    if any(style.angle for style in {run.style for run in runs}):
        groups = {}
        for run in runs:
            groups.setdefault(run.style.angle, []).append(run)
    texts = {angle: "".join([run.text for run in group]) for angle, group in groups.items()}
    found = []
    for angle in sorted(groups, key=lambda angle: -len(texts[angle])):
        if phrases := drop_reprints(sorted(make_phrases(groups[angle], budget), key=by_y), budget):
            phrases = attach_drop_caps(phrases, Spellings(texts[angle]))
            found.append(Direction(Frame(angle, page, texts[angle], marks), phrases))
    return found
