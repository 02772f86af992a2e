"""Captions: paragraphs that name a figure or a table, or give its source."""

from collections.abc import Iterator
from typing import NamedTuple

from ...lexicon.labels import label_of
from ...model.blocks import EXHIBITS, Block, Reason
from ...model.geometry import distance, sides, union
from ..styles import SMALL_PRINT, TextStyle
from ..text.lines import Line

_REACH = 5  # times the height of its first line, between a caption and what it names
_TAGGED = "tagged as a caption"
_LEGEND = "small print right under a table, a figure or a caption"
_LEGEND_GAP = 3  # em between baselines


def with_caption_roles(blocks: list[Block[Line]], body: TextStyle) -> list[Block[Line]]:
    for at, block in enumerate(blocks):
        if block.kind != "paragraph":
            continue
        if reason := _is_caption(block, blocks[at - 1].kind if at else ""):
            blocks[at] = block._replace(kind="caption", reason=reason)
        elif at and _is_legend(block.lines[0], blocks[at - 1], body):
            blocks[at] = block._replace(kind="caption", reason=_LEGEND)
    return blocks


def _is_legend(line: Line, above: Block[Line], body: TextStyle) -> bool:
    gap = (line.y - above.lines[-1].y) / line.size
    return above.kind in EXHIBITS and line.size < SMALL_PRINT * body.size and 0 < gap < _LEGEND_GAP


def _is_caption(block: Block[Line], role_before: str) -> Reason | None:
    if block.lines[0].tagged_as == "Caption":
        return _TAGGED
    text = block.lines[0].text
    if not (label := label_of(text)):
        return None
    if label.names == "source":
        return "gives the source of what it follows" if role_before in EXHIBITS else None
    return "starts with the number of a figure or a table" if label.is_caption else None


class _Pair(NamedTuple):
    is_other_kind: bool
    distance: float
    caption: int
    named: int
    is_under: bool  # the caption


def with_captions(blocks: list[Block]) -> list[Block]:
    """Give each table and figure the text of the nearest caption that may name its kind.

    Where figures and captions alternate, the nearest may be the neighbour's: then one side gives more pairs.
    """
    pairs = sorted(_pairs(blocks))
    by_side = (sorted(pairs, key=lambda pair: (pair.is_other_kind, pair.is_under != side)) for side in (True, False))
    for pair in max(map(_matched, (pairs, *by_side)), key=len):
        text = "".join([line.text for line in blocks[pair.caption].lines])
        blocks[pair.named] = blocks[pair.named]._replace(caption=" ".join(text.split()))
    return blocks


def _pairs(blocks: list[Block]) -> Iterator[_Pair]:
    floats = [(at, block.kind, block.box) for at, block in enumerate(blocks) if block.box]
    captions = [(at, block) for at, block in enumerate(blocks) if block.kind == "caption"]
    for number, caption in captions:
        label = label_of(caption.lines[0].text)
        if not (label and label.names != "source") and caption.reason != _TAGGED:
            continue
        boxes = list(filter(None, [line.box for line in caption.lines]))
        named = "figure" if label and label.names == "figure" else "table"
        own, reach = union(boxes), _REACH * min(sides(boxes[0]))
        has_legend = _LEGEND in [each.reason for each in blocks[number + 1 : number + 2]]
        for at, kind, box in floats:
            is_next = kind == named and at in (number - 1, number + 1 + has_legend)
            if (gap := distance(own, box)) < reach or is_next:
                yield _Pair(kind != named, gap, number, at, own[1] > box[1])


def _matched(pairs: list[_Pair]) -> list[_Pair]:
    taken: set[int] = set()
    found = []
    for pair in pairs:
        if taken.isdisjoint((pair.caption, pair.named)):
            taken.update((pair.caption, pair.named))
            found.append(pair)
    return found
