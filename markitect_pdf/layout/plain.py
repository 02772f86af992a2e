"""Text mode stops after the regions: every line of the page stays a line."""

from collections.abc import Mapping

from ..model.blocks import TextLine
from ..model.content import Run
from ..model.geometry import Box, rounded
from ..model.limits import Budget
from ..model.result import SetAside
from .regions.columns import regions
from .text.directions import directions
from .text.phrases import make_rows


def plain_lines(runs: list[Run], page: Box, budget: Budget) -> list[TextLine]:
    return [
        frame.compose(row)
        for frame, phrases in directions(runs, page, budget)
        for region in regions(phrases, frame, budget)
        for row in budget.paced(make_rows(budget.paced(region)), len(region))
    ]


def set_aside(hidden: Mapping[Run, str], number: int, page: Box, budget: Budget) -> list[SetAside]:
    """The lines of hidden text, which comes with its reasons."""
    by_reason: dict[str, list[Run]] = {}
    for run, reason in hidden.items():
        by_reason.setdefault(reason, []).append(run)
    return [
        SetAside(line.text, f"hidden: {reason}", rounded(line.box), number)
        for reason, runs in by_reason.items()
        for line in plain_lines(runs, page, budget)
        if line.box
    ]
