"""Captions: paragraphs that name a figure or a table, or give its source."""

from ...model.blocks import Block, Reason
from ...model.geometry import Box, union
from ..body import SMALL_PRINT, Body
from ..draft import Draft
from ..text import cues
from ..text.lines import Line

_REACH = 5  # times the height of its first line, between a caption and what it names
_TAGGED = "tagged as a caption"
_LEGEND_GAP = 3  # em between baselines
_FLOATS = ("table", "figure", "caption")


def mark_captions(drafts: list[Draft], body: Body) -> None:
    for at, draft in enumerate(drafts):
        if draft.role == "paragraph" and (reason := _is_caption(draft, drafts[at - 1].role if at else "")):
            draft.become("caption", reason)
        elif at and draft.role == "paragraph" and _is_legend(draft.lines[0], drafts[at - 1], body):
            draft.become("caption", "small print right under a table, a figure or a caption")


def _is_legend(line: Line, above: Draft, body: Body) -> bool:
    gap = (line.y - above.lines[-1].y) / line.size
    return above.role in _FLOATS and line.size < SMALL_PRINT * body.size and 0 < gap < _LEGEND_GAP


def _is_caption(draft: Draft, role_before: str) -> Reason | None:
    if draft.tagged_as == "Caption":
        return _TAGGED
    text = draft.lines[0].text
    if not (label := cues.CAPTION.match(text)):
        return None
    if label[0].endswith(":"):
        return "gives the source of what it follows" if role_before in _FLOATS else None
    return "starts with the number of a figure or a table" if cues.names_float(text) else None


def with_captions(blocks: list[Block]) -> list[Block]:
    """Give each table and figure the text of the nearest caption that may name its kind."""
    floats = [(at, block.kind, block.box) for at, block in enumerate(blocks) if block.box]
    pairs = []
    for number, caption in enumerate(blocks if floats else ()):
        boxes = [line.box for line in caption.lines if line.box] if caption.kind == "caption" else []
        label = cues.CAPTION.match(caption.lines[0].text) if boxes else None
        if not boxes or (label[0].endswith(":") if label else caption.reason != _TAGGED):
            continue
        named = "figure" if label and cues.FIGURE_CAPTION.match(label[0]) else "table"
        reach = _REACH * min(boxes[0][3] - boxes[0][1], boxes[0][2] - boxes[0][0])
        for at, kind, box in floats:
            if (distance := _distance(union(boxes), box)) < reach or (abs(at - number) == 1 and kind == named):
                pairs.append((kind != named, distance, number, at))
    taken: set[int] = set()
    for _, _, number, at in sorted(pairs):
        if taken.isdisjoint((number, at)):
            taken.update((number, at))
            blocks[at] = blocks[at]._replace(
                caption=" ".join("".join([line.text for line in blocks[number].lines]).split())
            )
    return blocks


def _distance(a: Box, b: Box) -> float:
    return max(a[0] - b[2], b[0] - a[2], 0) + max(a[1] - b[3], b[1] - a[3], 0)
