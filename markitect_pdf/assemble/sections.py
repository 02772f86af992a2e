"""The headings above each element."""

from collections.abc import Iterable, Iterator

from ..model.elements import Element, Passage

Section = tuple[str, ...]


def in_sections(passages: Iterable[Passage]) -> Iterator[tuple[Element, Section]]:
    """A heading is in the section that it opens."""
    levels: list[int] = []
    section: Section = ()
    for passage in passages:
        for element, _, _, _ in passage.placed:
            if element.block.kind == "heading":
                levels = [level for level in levels if level < element.block.level]
                section = (*section[: len(levels)], element.text)
                levels.append(element.block.level)
            yield element, section
