"""Captions: paragraphs that name a figure or a table, or give its source."""

from collections.abc import Iterator
from typing import NamedTuple

from ...lexicon.labels import caption_of, label_of
from ...model.blocks import EXHIBITS, Block
from ...model.content import TextStyle
from ...model.decisions import Measures, Reason, weigh
from ...model.geometry import distance, sides, union
from ..styles import SMALL_PRINT
from ..text.lines import Line

_REACH = 5  # times the height of its first line, between a caption and what it names
_LEGEND_GAP = 3  # em between baselines


class CaptionSign(Reason):
    TAGGED = 3, "tagged as a caption"
    NUMBERED = 2, "starts with the number of a figure or a table"
    SOURCE = 1, "gives the source of what it follows"
    LEGEND = 1, "small print right under a table, a figure or a caption"


def with_caption_roles(blocks: list[Block[Line]], body: TextStyle) -> list[Block[Line]]:
    for at, block in enumerate(blocks):
        if block.kind != "paragraph":
            continue
        first = block.lines[0]
        names, exhibit = caption_of(first.text), blocks[at - 1] if at and blocks[at - 1].kind in EXHIBITS else None
        if not (names or exhibit or first.tag):
            continue
        is_near = exhibit and 0 < first.y - exhibit.lines[-1].y < _LEGEND_GAP * first.size
        is_title = exhibit and exhibit.kind == "caption" and first.bold > exhibit.lines[-1].bold
        measures: Measures = {
            CaptionSign.TAGGED: first.tagged_as == "Caption",
            CaptionSign.NUMBERED: names and names != "source",
            CaptionSign.SOURCE: names == "source" and exhibit,
            CaptionSign.LEGEND: is_near and first.size < SMALL_PRINT * body.size and not is_title,
        }
        if decision := weigh(measures):
            blocks[at] = block._replace(kind="caption", reason=decision)
    return blocks


class _Pair(NamedTuple):
    is_other_kind: bool
    distance: float
    caption: int
    named: int
    is_under: bool  # the caption


def with_captions(blocks: list[Block], printed: list[Block[Line]]) -> list[Block]:
    """Give each table and figure the text of the nearest caption that may name its kind. `printed` are unfinished.

    Where figures and captions alternate, the nearest may be the neighbour's: then one side gives more pairs.
    """
    if not (pairs := sorted(_pairs(printed))):
        return blocks
    by_side = (sorted(pairs, key=lambda pair: (pair.is_other_kind, pair.is_under != side)) for side in (True, False))
    for pair in max(map(_matched, (pairs, *by_side)), key=len):
        text = "".join([line.text for line in blocks[pair.caption].lines])
        blocks[pair.named] = blocks[pair.named]._replace(caption=" ".join(text.split()))
    return blocks


def _pairs(blocks: list[Block[Line]]) -> Iterator[_Pair]:
    floats = [(at, block.kind, block.box) for at, block in enumerate(blocks) if block.box]
    captions = {at: _named_by(block.lines[0]) for at, block in enumerate(blocks) if floats and block.kind == "caption"}
    for number, named in captions.items():
        if not named:
            continue
        boxes = list(filter(None, [line.printed.box for line in blocks[number].lines]))
        own, reach = union(boxes), _REACH * min(sides(boxes[0]))
        has_legend = captions.get(number + 1) == ""
        for at, kind, box in floats:
            is_next = kind == named and at in (number - 1, number + 1 + has_legend)
            if (gap := distance(own, box)) < reach or is_next:
                yield _Pair(kind != named, gap, number, at, own[1] > box[1])


def _named_by(first: Line) -> str:
    """A source or a legend names nothing."""
    label = label_of(first.text)
    return label.names if label and label.names != "source" else "table" * (first.tagged_as == "Caption")


def _matched(pairs: list[_Pair]) -> list[_Pair]:
    taken: set[int] = set()
    found = []
    for pair in pairs:
        if taken.isdisjoint((pair.caption, pair.named)):
            taken.update((pair.caption, pair.named))
            found.append(pair)
    return found
