"""Form fields and the labels that are printed beside them. Lengths are in em of the label.

A label is left of its box, or right of a button. Failing that it is above or below: between two boxes it could be
either's, so the side is taken that labels more of the page's fields, and more closely.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import fsum, inf
from typing import NamedTuple

from ..lexicon.numbers import LEADER
from ..model.content import FIELD_VALUE, PageContent, Run
from ..model.frozen import replace
from ..model.geometry import Box, contains, gaps, padded
from ..model.limits import Budget
from ..model.parts import BUTTONS, Field, FieldPart
from .text.nearby import AreaIndex, index_of
from .text.phrases import Phrase, make_phrases

_BESIDE, _TABBED = 3.0, 25.0  # from a label to its box, and to a column of boxes
_STACKED = 1.2  # above or below
_SHORT = 40  # characters: longer text far to the left, with no colon, is a column of prose
_LONGEST_MOVED = 80  # characters: more is an instruction
_OVERLAP = 0.1  # by which boxes that only touch may overlap


class _Label(NamedTuple):
    gap: float
    phrase: Phrase
    side: str


def _values(runs: Iterable[Run], budget: Budget) -> AreaIndex[tuple[int, Run]]:
    return AreaIndex([(run.box(), (at, run)) for at, run in enumerate(runs) if run.mark == FIELD_VALUE], budget)


def _shown_in(field: Field, values: AreaIndex[tuple[int, Run]]) -> list[Run]:
    return [
        run
        for _, run in sorted(values.over(padded(field.box, field.box[3] - field.box[1])))
        if contains(field.box, run.box(), run.size / 2)
    ]


def without_values(fields: Sequence[Field], hidden: Iterable[Run], budget: Budget) -> list[Field]:
    """A value that is hidden on the page, as under a black box, is kept out of its field too."""
    values = _values(hidden, budget)
    return [replace(each, value=None, text="") if _shown_in(each, values) else each for each in fields]


def with_fields(content: PageContent, fields: Sequence[Field], budget: Budget) -> tuple[list[FieldPart], list[Run]]:
    """Each widget with its labels, and the page's runs, in which a label over or under a value has joined it."""
    printed = [run for run in content.runs if run.mark != FIELD_VALUE and not run.style.angle]
    phrases = make_phrases([piece for run in printed for piece in _between_leaders(run)], budget)
    worded = (each for each in phrases if any(map(str.isalnum, each.text)))
    text = AreaIndex([(padded(each.box, _STACKED * each.size), each) for each in worded], budget)
    boxes = index_of([each.box for each in fields], budget)
    values = _values(content.runs, budget)
    near = [_neighbours(each.box, text.over((-inf, each.box[1], inf, each.box[3])), boxes) for each in fields]
    labels = _chosen(fields, near)
    instead: dict[Run, list[Run]] = {}
    movable = set(printed)
    for field, label in zip(fields, labels, strict=True):
        if label and movable.issuperset(label.phrase.runs) and _is_apart(field, label, boxes):
            instead |= _joined(label.phrase, [run for run in _shown_in(field, values) if run not in instead])
    return list(map(_part, fields, labels, near)), [each for run in content.runs for each in instead.get(run, [run])]


def _between_leaders(run: Run) -> Iterator[Run]:
    """`Name ______ Date ______` has two labels."""
    ends = [at for found in LEADER.finditer(run.text) for at in found.span()]
    if not ends:
        yield run
        return
    ends = [0, *ends, len(run.text)]
    yield from filter(None, map(run.cut, ends[::2], ends[1::2]))


def _neighbours(box: Box, phrases: list[Phrase], boxes: AreaIndex[Box]) -> dict[str, _Label]:
    """The nearest text on each side, unless another box is in between."""
    x0, top, x1, bottom = box
    found: dict[str, _Label] = {}
    for phrase in phrases:
        em, y, (across, down) = phrase.size, phrase.middle, gaps(box, phrase.box)
        if phrase.x1 < x0 + em / 2 or phrase.x0 > x1 - em / 2:
            label = _Label(across / em, phrase, "left" if phrase.x0 < x0 else "right") if top < y < bottom else None
        else:
            side = "above" if y < (top + bottom) / 2 else "below"
            label = _Label((down + abs(phrase.x0 - x0) / _TABBED) / em, phrase, side) if down < _STACKED * em else None
        if label and (label.side not in found or label.gap < found[label.side].gap):
            found[label.side] = label
    return {side: each for side, each in found.items() if not _is_blocked(box, each, boxes)}


def _is_blocked(box: Box, label: _Label, boxes: AreaIndex[Box]) -> bool:
    phrase, y = label.phrase, label.phrase.middle
    between = {"left": (phrase.x1, y, box[0], y), "right": (box[2], y, phrase.x0, y)}.get(label.side)
    return between is not None and any(each != box for each in boxes.over(padded(between, -_OVERLAP * phrase.size)))


def _beside(field: Field, near: dict[str, _Label]) -> _Label | None:
    left, right = near.get("left"), near.get("right")
    if field.kind in BUTTONS and right and right.gap < _BESIDE and not (left and 2 * left.gap < right.gap):
        return right
    if left and left.gap < _TABBED:
        text = left.phrase.text
        return left if left.gap < _BESIDE or len(text) < _SHORT or text.endswith((":", "?")) else None
    return None


def _chosen(fields: Sequence[Field], near: list[dict[str, _Label]]) -> list[_Label | None]:
    beside = list(map(_beside, fields, near))
    readings = [_stacked(beside, near, order) for order in (("above", "below"), ("below", "above"))]
    return min(readings, key=lambda labels: (labels.count(None), fsum(each.gap for each in labels if each)))


def _stacked(beside: list[_Label | None], near: list[dict[str, _Label]], order: Sequence[str]) -> list[_Label | None]:
    labels, taken = beside[:], {each.phrase for each in beside if each}
    for side in order:
        for at, own in enumerate(near):
            if not labels[at] and side in own and own[side].phrase not in taken:
                labels[at] = own[side]
                taken.add(own[side].phrase)
    return labels


def _words(label: _Label | None) -> str | None:
    return " ".join(label.phrase.text.rstrip(": *").split()) or None if label else None


def _part(field: Field, label: _Label | None, near: dict[str, _Label]) -> FieldPart:
    """A button's own label names an option. What stands before the first button asks the question."""
    if field.kind not in BUTTONS:
        return FieldPart(replace(field, label=field.label or _words(label)), None)
    others = (near[side] for side in ("left", "above") if side in near and near[side] is not label)
    return FieldPart(replace(field, text=_words(label) or ""), _words(next(others, None)))


def _is_apart(field: Field, label: _Label, boxes: AreaIndex[Box]) -> bool:
    """Would the value be read away from its label? One under its label is, if others stand beside it in no table."""
    if field.kind not in ("text", "choice") or len(label.phrase.text) > _LONGEST_MOVED:
        return False
    if label.side != "above":
        return label.side == "below"
    (x0, top, x1, bottom), em = field.box, label.phrase.size
    middle = (top + bottom) / 2
    has_neighbour = any(each != field.box for each in boxes.over((-inf, middle, inf, middle)))
    return has_neighbour and not boxes.over(padded((x0, bottom, x1, bottom + em), -_OVERLAP * em))


def _joined(label: Phrase, value: list[Run]) -> dict[Run, list[Run]]:
    """The label opens the value's first line, and is read where it was drawn."""
    if not value:
        return {}
    first = value[0]
    words = label.text if label.text.endswith((":", "?")) else label.text + ":"
    x0, x1 = min(label.x0, first.x0), first.x1 if len(value) > 1 else max(label.x1, first.x1)
    opening = Run(f"{words} {first.text}", x0, x1, first.y, first.size, first.style, FIELD_VALUE)
    return {run: [] for run in (*label.runs, *value)} | {label.runs[0]: [opening, *value[1:]]}
