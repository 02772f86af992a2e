"""Elements that stay together in a chunk, and what a chunk of them needs to be understood alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ..lexicon.sentences import folded
from ..model.blocks import ASIDES
from ..model.elements import Element, Passage
from ..model.parts import Titles
from .context import clipped, in_context
from .notes import cited_marks, with_notes

_MOST_TITLES = 3  # headings of one level, one right after the other, are a title and its subtitles; more are a list
_MOST_NOTES = 20  # in one context


class Unit(NamedTuple):
    elements: list[Element]
    section: Titles
    context: list[str]  # of its table
    notes: list[tuple[str, str]]  # that it cites, each with its mark
    doubts: list[str]


def units_of(passages: Iterable[Passage]) -> Iterator[Unit]:
    unit: Unit | None = None
    last: Element | None = None  # of the unit, but for notes and margin lines
    placed = chain.from_iterable(in_context(each for each in passages if each.markdown))
    for (element, place, context), notes in with_notes(placed):
        if not (unit and last and _belongs_to(element, last, len(unit.elements))):
            if unit:
                yield unit
            unit, last = Unit([], place.path, [], [], []), None
        block = element.block
        if block.kind == "heading":
            unit = unit._replace(section=place.path)
        if block.kind not in ASIDES:
            last = element
        unit.elements.append(element)
        if context or notes or place.is_doubtful or block.doubts:
            unit.context.extend(context)
            unit.notes.extend(notes.items())
            unit.doubts.extend(["doubtful_section"] * place.is_doubtful)
            unit.doubts.extend(["doubtful_table"] * bool(block.doubts and block.cells) + [*block.doubts])
    if unit:
        yield unit


def context_of(title: str, section: Titles, units: Sequence[Unit], elements: Sequence[Element]) -> str:
    """`elements` are the chunk's, which may be only a piece of its units."""
    path = [clipped(each) for each in section if folded(each) != folded(title)]
    lines = [clipped(title), " > ".join(path), *[line for unit in units for line in unit.context if line not in path]]
    if notes := [note for unit in units for note in unit.notes]:
        cited = {mark for each in elements for mark in cited_marks(each.block)}
        lines += [*dict.fromkeys([text for mark, text in notes if text and mark in cited])][:_MOST_NOTES]
    return "\n".join(dict.fromkeys(filter(None, lines)))


def _belongs_to(element: Element, last: Element, count: int) -> bool:
    """A heading goes with what follows it, and a caption with its table or figure. The unit has `count` elements."""
    if last.block.kind == "heading":
        is_beside = element.block.level == last.block.level and count < _MOST_TITLES
        return element.block.kind != "heading" or element.block.level > last.block.level or is_beside
    return _names(element, last) or _names(last, element)


def _names(caption: Element, named: Element) -> bool:
    return caption.block.kind == "caption" and (
        named.block.caption.split() == "".join([line.text for line in caption.block.lines]).split()
    )
