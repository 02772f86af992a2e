"""Elements to chunks.

Elements that belong together make units, and units are packed into chunks, section by section. A unit that is too
large is cut by `splitting`. Last, small neighbours are merged. Sizes are added up to choose, and measured to decide.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..model.digests import digest_of
from ..model.elements import Element, Passage
from ..model.geometry import rounded
from ..model.options import demand, demand_count
from ..model.parts import Chunk
from ..render.passages import passage
from .sections import Section, in_sections
from .splitting import split

_SMALL = 1 / 8  # of `max_size`: a section with less is little more than its heading
_GAP = "\n\n"


class _Group(NamedTuple):
    elements: list[Element]
    section: Section


def chunks(
    passages: Iterable[Passage], source_digest: str, max_size: int, size: Callable[[str], int], normalize: bool
) -> Iterator[Chunk]:
    """The arguments are checked now, and the work starts with the iteration."""
    demand_count(max_size, "max_size")
    demand(callable(size), "size", "a function from a string to its size")
    return _chunks(passages, source_digest, _Packer(max_size, size, normalize))


def _chunks(passages: Iterable[Passage], source_digest: str, packer: "_Packer") -> Iterator[Chunk]:
    seen: Counter[str] = Counter()
    for (elements, section), written in packer.merged(packer.packed(_units(passages))):
        digest = digest_of(written.markdown.encode())
        boxes = [
            (number, rounded(box))
            for each in elements
            for number, (_, _, box) in zip(each.line_pages, each.lines, strict=False)
            if box
        ]
        pages = sorted({each.page for each in elements}.union([number for number, _ in boxes]))
        name = f"{source_digest[7:23]}-p{pages[0]}-{digest[7:19]}"
        seen[name] += 1
        name += f"-{seen[name]}" * (seen[name] > 1)
        yield Chunk(name, written.markdown, written.text, section, tuple(pages), tuple(boxes), digest)


def _units(passages: Iterable[Passage]) -> Iterator[_Group]:
    unit = _Group([], ())
    for element, section in in_sections(each for each in passages if each.markdown):
        if unit.elements and not _belongs_to(element, unit.elements):
            yield unit
            unit = _Group([], ())
        unit = _Group([*unit.elements, element], section)
    if unit.elements:
        yield unit


def _belongs_to(element: Element, unit: list[Element]) -> bool:
    """A heading goes with what follows it, and a caption with its table or figure."""
    block, last = element.block, unit[-1]
    if last.block.kind == "heading":
        return block.kind != "heading" or block.level > last.block.level
    if block.kind == "caption":
        return _names(element, last)
    return last.block.kind == "caption" and _names(last, element)


def _names(caption: Element, named: Element) -> bool:
    return named.block.caption.split() == "".join([line.text for line in caption.block.lines]).split()


class _Packer:
    def __init__(self, max_size: int, size: Callable[[str], int], normalize: bool) -> None:
        self._max_size = max_size
        self._size = size
        self._normalize = normalize

    def _fits(self, elements: list[Element]) -> bool:
        return self._size(passage(elements).markdown) <= self._max_size

    def packed(self, units: Iterable[_Group]) -> Iterator[tuple[_Group, Passage]]:
        held: list[list[Element]] = []
        section: Section = ()
        used, gap = 0, self._size(_GAP)
        for unit in units:
            size = sum([self._size(each.markdown) + gap for each in unit.elements])
            if unit.elements[0].block.kind == "heading" or used + size > self._max_size + gap:
                yield from self._measured(held, section)
                held, used = [], 0
            held.append(unit.elements)
            section, used = unit.section, used + size
        yield from self._measured(held, section)

    def _measured(self, units: list[list[Element]], section: Section) -> Iterator[tuple[_Group, Passage]]:
        """The units as one chunk if they really fit, which the markers of a list or a tokenizer's ways may prevent."""
        while units:
            count = len(units)
            while True:
                elements = [element for unit in units[:count] for element in unit]
                written = passage(elements)
                if (fits := self._size(written.markdown) <= self._max_size) or count == 1:
                    break
                count -= 1 + count // 16
            if fits:
                yield _Group(elements, section), written
            else:
                yield from (
                    (_Group(each, section), passage(each)) for each in split(elements, self._fits, self._normalize)
                )
            units = units[count:]

    def merged(self, groups: Iterable[tuple[_Group, Passage]]) -> Iterator[tuple[_Group, Passage]]:
        held: tuple[_Group, Passage] | None = None
        for each in groups:
            both = held and self._as_one(held, each)
            if held and not both:
                yield held
            held = both or each
        if held:
            yield held

    def _as_one(self, a: tuple[_Group, Passage], b: tuple[_Group, Passage]) -> tuple[_Group, Passage] | None:
        """Two neighbours, if one is small and they are in one section, or in sections side by side."""
        (first, one), (second, other) = a, b
        sizes = self._size(one.markdown), self._size(other.markdown)
        if min(sizes) > _SMALL * self._max_size or sum(sizes) > self._max_size:
            return None
        shared = next(
            (at for at, (x, y) in enumerate(zip(first.section, second.section, strict=False)) if x != y), None
        )
        section = min(first.section, second.section, key=len)[:shared]
        are_near = max(len(first.section), len(second.section)) <= len(section) + 1
        # A small section is not worth the loss of a large one's path.
        both_small = first.section == second.section or max(sizes) <= 2 * _SMALL * self._max_size
        if not ((are_near and both_small) or not (one.text and other.text)):
            return None
        elements = first.elements + second.elements
        written = passage(elements)
        return (_Group(elements, section), written) if self._size(written.markdown) <= self._max_size else None
