"""Elements to chunks.

Elements that belong together make units, and units are packed into chunks, section by section. A unit that is too
large is cut by `splitting`. Last, small neighbours are merged. Sizes are added up to choose, and measured to decide.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

from ..model.blocks import ASIDES
from ..model.digests import digest_of
from ..model.elements import Element, Passage
from ..model.geometry import rounded
from ..model.limits import Budget
from ..model.options import demand, demand_count
from ..model.parts import Chunk, Titles
from ..render.inline import Dialect
from ..render.passages import passage
from .sections import in_sections
from .splitting import split

_SMALL = 1 / 8  # of `max_size`: a section with less is little more than its heading
_MODEST = 1 / 4  # a section with more keeps its own path, and takes in no other
_MOST_TITLES = 3  # headings of one level, one right after the other, are a title and its subtitles; more are a list
_GAP = "\n\n"


class _Unit(NamedTuple):
    elements: list[Element]
    section: Titles
    doubts: list[str]


class _Packed(NamedTuple):
    elements: list[Element]
    section: Titles
    written: Passage
    size: int
    units: list[_Unit]  # that it is made of, or a piece of


class Chunker:
    def __init__(
        self,
        source_digest: str,
        max_size: int,
        size: Callable[[str], int],
        dialect: Dialect,
        bad_verdicts: Mapping[int, str],
        budget: Budget | None = None,
    ) -> None:
        demand_count(max_size, "max_size")
        demand(
            callable(size) and hasattr(size(_GAP), "__index__"), "size", "a function from a string to a whole number"
        )
        self._source_digest = source_digest
        self._max_size = max_size
        self._size = size
        self._dialect = dialect
        self._bad_verdicts = bad_verdicts
        self._budget = budget

    def chunks(self, passages: Iterable[Passage]) -> Iterator[Chunk]:
        """An id is made of the file, the page and the content, so it does not depend on the chunks before."""
        seen: Counter[str] = Counter()
        for elements, section, written, _, units in self._merged(self._packed(_units(passages))):
            if not written.text.strip():  # only the marks of figures
                continue
            digest = digest_of(written.markdown.encode())
            boxes = [(number, rounded(box)) for each in elements for number, (_, box, _) in each.printed if box]
            pages = sorted({page for each in elements for page in each.pages})
            name = f"{self._source_digest[7:23]}-p{pages[0]}-{digest[7:19]}"
            seen[name] += 1
            name += f"-{seen[name]}" * (seen[name] > 1)
            doubts = [verdict for page in range(pages[0], pages[-1] + 1) if (verdict := self._bad_verdicts.get(page))]
            codes = tuple(dict.fromkeys(doubts + [code for unit in units for code in unit.doubts]))
            yield Chunk(name, written.markdown, written.text, section, tuple(pages), tuple(boxes), digest, codes)

    def _pack(self, elements: list[Element], section: Titles, units: list[_Unit]) -> _Packed:
        if self._budget:
            self._budget.check_clock()
        written = passage(elements, self._dialect)
        return _Packed(elements, section, written, self._size(written.markdown), units)

    def _fits(self, elements: list[Element]) -> bool:
        return self._pack(elements, (), []).size <= self._max_size

    def _packed(self, units: Iterable[_Unit]) -> Iterator[_Packed]:
        held: list[_Unit] = []
        used, gap = 0, self._size(_GAP)
        for unit in units:
            size = sum([self._size(each.markdown) + gap for each in unit.elements])
            if unit.elements[0].block.kind == "heading" or used + size > self._max_size + gap:
                yield from self._measured(held)
                held, used = [], 0
            held.append(unit)
            used += size
        yield from self._measured(held)

    def _measured(self, units: list[_Unit]) -> Iterator[_Packed]:
        """The units as one chunk if they really fit, which the markers of a list or a tokenizer's ways may prevent."""
        count = len(units)
        while units:
            own = units[:count]
            pack = self._pack([element for unit in own for element in unit.elements], own[0].section, own)
            if pack.size <= self._max_size:
                yield pack
            elif count > 1:
                count -= 1 + count // 16
                continue
            else:
                yield from (
                    self._pack(each, pack.section, own) for each in split(pack.elements, self._fits, self._dialect)
                )
            units = units[count:]
            count = len(units)

    def _merged(self, packs: Iterator[_Packed]) -> Iterator[_Packed]:
        held: list[_Packed] = []
        section: Titles = ()
        used, gap = 0, self._size(_GAP)
        for pack in packs:
            shared = self._shared_section(section, used, pack) if held else None
            if shared is None or used + gap + pack.size > self._max_size:
                yield from self._as_one(held, section)
                held, section, used = [pack], pack.section, pack.size
            else:
                held.append(pack)
                section, used = shared, used + gap + pack.size
        yield from self._as_one(held, section)

    def _as_one(self, packs: list[_Packed], section: Titles) -> list[_Packed]:
        """Or in halves, if together they measure more than their sum."""
        if len(packs) < 2:
            return packs
        elements, half = [element for each in packs for element in each.elements], len(packs) // 2
        whole = self._pack(elements, section, [unit for each in packs for unit in each.units])
        if whole.size <= self._max_size:
            return [whole]
        return self._as_one(packs[:half], section) + self._as_one(packs[half:], section)

    def _shared_section(self, section: Titles, size: int, pack: _Packed) -> Titles | None:
        """That of what is held and the next pack as one chunk, or None if they are better apart."""
        smaller, larger = sorted((size, pack.size))
        if smaller > _SMALL * self._max_size:
            return None
        if section == pack.section:
            return section
        pairs = takewhile(lambda pair: pair[0] == pair[1], zip(section, pack.section, strict=False))
        shared = tuple(title for title, _ in pairs)
        are_near = max(len(section), len(pack.section)) <= len(shared) + 1
        return shared if are_near and larger <= _MODEST * self._max_size else None


def _units(passages: Iterable[Passage]) -> Iterator[_Unit]:
    elements: list[Element] = []
    section: Titles = ()
    doubts: list[str] = []
    last: Element | None = None  # of the unit, but for notes and margin lines
    for element, place in in_sections(each for each in passages if each.markdown):
        if elements and not (last and _belongs_to(element, last, len(elements))):
            yield _Unit(elements, section, doubts)
            elements, doubts, last = [], [], None
        elements.append(element)
        section, block = place.path, element.block
        doubts += ["doubtful_section"] * place.is_doubtful + ["doubtful_table"] * bool(block.doubts and block.cells)
        doubts += block.doubts
        if block.kind not in ASIDES:
            last = element
    if elements:
        yield _Unit(elements, section, doubts)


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
