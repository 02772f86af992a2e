"""Links and strike-outs are areas of the page. Give them to the text that lies in them."""

from itertools import pairwise
from typing import NamedTuple

from ...model.blocks import STRUCK
from ...model.content import Drawing, PageContent, Run
from ...model.geometry import Box
from ...model.limits import Budget
from .nearby import TextIndex
from .phrases import MIDDLE, by_y

_STRIKE_LOW, _STRIKE_HIGH = 0.16, 0.45  # em above the baseline; lower is an underline
_STRIKE_WIDTH = 0.15  # em; thicker is a bar
_OVERSHOOT = 1.0  # em that a strike may reach beyond the text; a longer rule is a border or a grid line
_INKED = 0.7  # of a strike's length lies over text
_NARROWEST_STRUCK = 0.45  # em: one letter
_CORNER = 0.2  # em between rules that meet
_TOUCH = 0.125  # em by which an area may reach into a neighbour
_MOST_AREAS = 32  # on one run
_WORD_EDGE = 0.6  # em within which an area's side moves to the edge of a word: links are drawn with some padding
_STRUCK = ""  # in place of a link's target


class _Stretch(NamedTuple):
    x0: float
    x1: float
    link: str


def decorated(content: PageContent, budget: Budget) -> list[Run]:
    levels: dict[float, list[Box]] = {}  # a table has many rules at each height
    for rule in content.drawing.rules:
        if rule[3] - rule[1] < rule[2] - rule[0]:
            levels.setdefault((rule[1] + rule[3]) / 2, []).append(rule)
    if not (content.links or content.strikes or levels):
        return content.runs
    text = TextIndex(sorted([run for run in content.runs if not run.style.angle], key=by_y), budget)
    areas: dict[Run, list[_Stretch]] = {}
    for box, link in [*content.links, *((box, _STRUCK) for box in content.strikes)]:
        for run in _reached(box, text.between(box[1], box[3])):
            areas.setdefault(run, []).append(_Stretch(box[0], box[2], link))
    reach = (_STRIKE_HIGH - MIDDLE) * text.largest
    for y, rules in levels.items():
        row = [run for run in text.between(y - reach, y + reach) if _STRIKE_LOW < (run.y - y) / run.size < _STRIKE_HIGH]
        for rule in rules if row else ():
            budget.spend(1 + (len(row) >> 3))
            crossed = _reached(rule, row)
            if (
                crossed
                and _fits(rule, crossed)
                and not _is_frame_edge(rule, _CORNER * crossed[0].size, content.drawing, budget)
            ):
                for run in crossed:
                    areas.setdefault(run, []).append(_Stretch(rule[0], rule[2], _STRUCK))
    if not areas:
        return content.runs
    return [part for run in content.runs for part in (_parts(run, areas[run]) if run in areas else (run,))]


def _reached(box: Box, row: list[Run]) -> list[Run]:
    x0, _, x1, _ = box
    return [run for run in row if run.x0 + _TOUCH * run.size < x1 and x0 < run.x1 - _TOUCH * run.size]


def _fits(rule: Box, crossed: list[Run]) -> bool:
    """Is the rule as long as the text that it crosses, and thin?"""
    x0, top, x1, bottom = rule
    size, inked = crossed[0].size, 0.0
    for run in crossed:
        inked += min(run.x1, x1) - max(run.x0, x0)
    overshoot = max(min([run.x0 for run in crossed]) - x0, x1 - max([run.x1 for run in crossed]))
    over_text = inked > max(_INKED * (x1 - x0), _NARROWEST_STRUCK * size)
    return over_text and overshoot < _OVERSHOOT * size and bottom - top < _STRIKE_WIDTH * size


def _is_frame_edge(rule: Box, reach: float, drawing: Drawing, budget: Budget) -> bool:
    """Does a vertical rule meet one of its ends, or is it the top or the foot of a shape with round corners?"""
    budget.spend((len(drawing.rules) + len(drawing.figures)) >> 2)
    left, y, right, _ = rule
    return any(
        bottom - top > reach and top - reach < y < bottom + reach and min(abs(x - left), abs(x - right)) < reach
        for x, top, _, bottom in drawing.rules
    ) or any(
        min(abs(top - y), abs(bottom - y)) < reach and x0 < left < right < x1 for x0, top, x1, bottom in drawing.figures
    )


def _offset_at(run: Run, x: float) -> int:
    """The offset in the text that is nearest to `x`, or the edge of a word if one is close."""
    text = run.text
    distances = [abs(left - x) for left, _ in run.edges()] + [abs(run.x1 - x)]
    nearest = distances.index(min(distances))
    around = range(max(0, nearest - 2), min(len(text), nearest + 2) + 1)
    word_edges = [at for at in around if not (text[at - 1 : at].isalnum() and text[at : at + 1].isalnum())]
    edge = min(word_edges, key=distances.__getitem__, default=nearest)
    return edge if distances[edge] < _WORD_EDGE * run.size else nearest


def _parts(run: Run, areas: list[_Stretch]) -> list[Run]:
    length, reach = len(run.text), _WORD_EDGE * run.size / 2
    spans = [
        (
            0 if x0 < run.x0 + reach else _offset_at(run, x0),
            length if x1 > run.x1 - reach else _offset_at(run, x1),
            link,
        )
        for x0, x1, link in areas[:_MOST_AREAS]
    ]
    cuts = sorted({0, length, *(at for start, end, _ in spans for at in (start, end))})
    parts: list[Run] = []
    for start, end in pairwise(cuts):
        if part := run.cut(start, end) if len(cuts) > 2 else run.restyled(run.style):
            if links := [link for first, last, link in spans if first <= start and end <= last]:
                part.style = run.style.copy()
                part.style.link = max(links)
                part.style.marks |= STRUCK * (_STRUCK in links)
            parts.append(part)
        elif parts:
            parts[-1].text += run.text[start:end]
    return parts
