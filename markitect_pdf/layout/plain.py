"""Text mode: every line of the page as a line, in reading order."""

from ..model.blocks import TextLine
from ..model.content import Run
from ..model.geometry import Box
from ..model.limits import Budget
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
