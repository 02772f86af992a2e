"""Text mode: every line of the page as a line, in reading order."""

from ..model.blocks import TextLine
from ..model.content import Run
from ..model.geometry import Box
from ..model.limits import Budget
from .order.columns import regions
from .text.frames import Frame
from .text.phrases import Phrase, by_y, drop_reprints, make_phrases, make_rows


def directions(runs: list[Run], page: Box, budget: Budget, marks: int = 0) -> list[tuple[Frame, list[Phrase]]]:
    """The phrases of each writing direction, sorted by baseline. The direction with the most text comes first."""
    groups: dict[int, list[Run]] = {0: runs} if runs else {}
    if any(style.angle for style in {run.style for run in runs}):
        groups = {}
        for run in runs:
            groups.setdefault(run.style.angle, []).append(run)
    texts = {angle: "".join([run.text for run in group]) for angle, group in groups.items()}
    return [
        (
            Frame(angle, page, texts[angle], marks),
            drop_reprints(sorted(make_phrases(groups[angle], budget), key=by_y), budget),
        )
        for angle in sorted(groups, key=lambda angle: -len(texts[angle]))
    ]


def plain_lines(runs: list[Run], page: Box, budget: Budget) -> list[TextLine]:
    return [
        frame.compose(row)
        for frame, phrases in directions(runs, page, budget)
        for region in regions(phrases, frame, budget)
        for row in budget.paced(make_rows(budget.paced(region)), len(region))
    ]
