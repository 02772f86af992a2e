"""Links and strike-outs are areas of the page. Give them to the text that lies in them."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from ...model.blocks import STRUCK
from ...model.content import PageContent, Run
from ...model.geometry import Box
from ...model.limits import Budget
from .phrases import by_y
from .splitting import nearest_break, part, places

_MIDDLE = 0.3  # em above the baseline: where a strike runs, and what a link's area must hold
_STRIKE_BAND = 0.16, 0.45
_OVERSHOOT = 1.0  # em that a strike may reach beyond the text; a longer rule is a border or a grid line


def decorated(content: PageContent, budget: Budget) -> list[Run]:
    level = [rule for rule in content.drawing.rules if rule[3] - rule[1] < 2 < rule[2] - rule[0]]
    if not (content.links or content.strikes or level):
        return content.runs
    runs = sorted([run for run in content.runs if not run.style.angle], key=by_y)
    middles = [run.y for run in runs]
    areas: dict[Run, list[tuple[float, float, str]]] = {}

    for box, link in [*content.links, *((box, "") for box in content.strikes)]:
        near = runs[bisect_left(middles, box[1]) : bisect_right(middles, box[3] + 12)][:400]
        budget.spend(len(near) >> 3)
        for run in near:
            if run.x0 < box[2] - 1 and run.x1 > box[0] + 1 and box[1] <= run.y - _MIDDLE * run.size <= box[3]:
                areas.setdefault(run, []).append((box[0], box[2], link))
    budget.spend(4 * len(level))
    for rule in level:
        y = (rule[1] + rule[3]) / 2
        below = runs[bisect_left(middles, y + 0.5) : bisect_right(middles, y + 9)][:100]
        crossed = [
            run
            for run in below
            if _STRIKE_BAND[0] < (run.y - y) / run.size < _STRIKE_BAND[1]
            and run.x0 < rule[2] - 1
            and run.x1 > rule[0] + 1
        ]
        if crossed and _fits(rule, crossed):
            for run in crossed:
                areas.setdefault(run, []).append((rule[0], rule[2], ""))
    if not areas:
        return content.runs
    return [piece for run in content.runs for piece in (_pieces(run, areas[run][:32]) if run in areas else [run])]


def _fits(rule: Box, crossed: list[Run]) -> bool:
    size, inked = crossed[0].size, 0.0
    for run in crossed:
        inked += min(run.x1, rule[2]) - max(run.x0, rule[0])
    starts = rule[0] > min([run.x0 for run in crossed]) - _OVERSHOOT * size
    ends = rule[2] < max([run.x1 for run in crossed]) + _OVERSHOOT * size
    return starts and ends and inked > max(0.7 * (rule[2] - rule[0]), 0.45 * size) and rule[3] - rule[1] < 0.15 * size


def _pieces(run: Run, areas: list[tuple[float, float, str]]) -> list[Run]:
    xs = places(run)
    reach = run.size + 0.05 * (run.x1 - run.x0)
    spans = [(nearest_break(run, xs, x0, reach), nearest_break(run, xs, x1, reach), link) for x0, x1, link in areas]
    cuts = sorted({0, len(run.text), *(at for start, end, _ in spans for at in (start, end))})
    pieces: list[Run] = []
    for start, end in pairwise(cuts):
        found = part(run, xs, start, end)
        if not found and pieces:
            pieces[-1].text += run.text[start:end]
        for piece in found:
            if links := [link for first, last, link in spans if first <= start and end <= last]:
                piece.style = run.style.copy()
                piece.style.link = max(links)
                piece.style.marks |= STRUCK * ("" in links)
            pieces.append(piece)
    return pieces
