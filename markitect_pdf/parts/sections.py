"""Which headings an element stands under, and the sections that they make."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..model.elements import Element, Passage, placed_in
from ..model.parts import Section, Titles
from ..render.blocks import heading_level


class Place(NamedTuple):
    path: Titles
    start: int  # in the Markdown of all the passages
    end: int
    is_doubtful: bool  # the innermost section


class _Open(NamedTuple):
    heading: Element
    place: Place
    pages: set[int]


def in_sections(passages: Iterable[Passage], separator: str = "") -> Iterator[tuple[Element, Place]]:
    """A heading is in the section that it opens."""
    levels: list[int] = []
    path: Titles = ()
    is_doubtful = False
    for element, start, end in placed_in(passages, separator):
        if element.block.kind == "heading":
            levels = [level for level in levels if level < element.block.level]
            path = (*path[: len(levels)], element.text)
            levels.append(element.block.level)
            is_doubtful = bool(element.block.doubt or element.block.misleads)
        yield element, Place(path, start, end, is_doubtful)


def sections(passages: Iterable[Passage], separator: str) -> Iterator[Section]:
    """Each when it ends, so after its subsections: in reading order, a title would hold back all that is under it."""
    above: list[_Open] = []
    end = 0
    for element, place in in_sections((each for each in passages if each.markdown), separator):
        if element.block.kind == "heading":
            yield from _closed(above, len(place.path) - 1, end)
            above.append(_Open(element, place, set()))
        if above:
            above[-1].pages.update(element.pages)
        end = place.end
    yield from _closed(above, 0, end)


def _closed(above: list[_Open], depth: int, end: int) -> Iterator[Section]:
    """Takes all but the outermost `depth` from `above`."""
    while len(above) > depth:
        heading, (path, start, _, is_doubtful), pages = above.pop()
        if above:
            above[-1].pages.update(pages)
        block = heading.block
        level = heading_level(block)
        yield Section(heading.text, level, path, tuple(sorted(pages)), start, end, block.evidence, is_doubtful)
