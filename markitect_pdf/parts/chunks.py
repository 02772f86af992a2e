"""Elements to chunks.

Elements that belong together make units, and units are packed into chunks, section by section. A unit that is too
large is cut by `splitting`. Last, small neighbours are merged, and each chunk gets its overlap.
Sizes are added up to choose, and measured to decide.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from ..model.digests import digest_of
from ..model.elements import Background, Element, Passage
from ..model.geometry import rounded
from ..model.limits import Budget
from ..model.options import demand, demand_count
from ..model.parts import Chunk, Titles
from ..render.inline import Dialect
from ..render.passages import passage
from .splitting import ending, split
from .units import Unit, context_of, units_of

_SMALL = 1 / 8  # of `max_size`: a section with less is little more than its heading
_MODEST = 1 / 4  # a section with more keeps its own path, and takes in no other
_FRESH_STARTS = ("heading", "caption", "table")  # a chunk that opens with one of these needs no overlap
_GAP = "\n\n"


class _Packed(NamedTuple):
    elements: list[Element]
    section: Titles
    written: Passage
    size: int
    units: list[Unit]  # that it is made of, or a piece of


class Chunker:
    def __init__(
        self,
        background: Background,
        max_size: int,
        size: Callable[[str], int],
        overlap: int,
        dialect: Dialect,
        budget: Budget | None = None,
    ) -> None:
        demand_count(max_size, "max_size")
        demand(
            callable(size) and hasattr(size(_GAP), "__index__"), "size", "a function from a string to a whole number"
        )
        demand_count(overlap, "overlap", 0)
        demand(overlap <= max_size // 2, "overlap", "at most half of the chunk size")
        self._background = background
        self._overlap = overlap
        self._max_size = max_size
        self._size = size
        self._dialect = dialect
        self._budget = budget

    def chunks(self, passages: Iterable[Passage]) -> Iterator[Chunk]:
        """An id is made of the file, the page and the content, so it does not depend on the chunks before."""
        seen: Counter[str] = Counter()
        background, packs = self._background, self._merged(self._packed(units_of(passages)))
        for elements, section, written, _, units in self._overlapping(packs) if self._overlap else packs:
            if not written.text.strip():  # only the marks of figures
                continue
            digest = digest_of(written.markdown.encode())
            boxes = [(number, rounded(box)) for each in elements for number, (_, box, _) in each.printed if box]
            pages = sorted({page for each in elements for page in each.pages})
            name = f"{background.source_digest[7:23]}-p{pages[0]}-{digest[7:19]}"
            seen[name] += 1
            name += f"-{seen[name]}" * (seen[name] > 1)
            doubts = [
                verdict for page in range(pages[0], pages[-1] + 1) if (verdict := background.bad_verdicts.get(page))
            ]
            codes = tuple(dict.fromkeys(doubts + [code for unit in units for code in unit.doubts]))
            context = context_of(background.title, section, units, elements)
            yield Chunk(
                name, written.markdown, written.text, section, tuple(pages), tuple(boxes), digest, context, codes
            )

    def _overlapping(self, packs: Iterable[_Packed]) -> Iterator[_Packed]:
        last = None
        for pack in packs:
            if last and last.section == pack.section and pack.elements[0].block.kind not in _FRESH_STARTS:
                elements = ending(last.elements, partial(self._fits_before, pack), self._dialect) + pack.elements
                cited = [unit._replace(context=[], doubts=[]) for unit in last.units]
                yield self._pack(elements, pack.section, cited + pack.units)
            else:
                yield pack
            last = pack

    def _fits_before(self, pack: _Packed, overlap: list[Element]) -> bool:
        return self._size_of(overlap) <= self._overlap and self._size_of(overlap + pack.elements) <= self._max_size

    def _room(self, first: Element) -> int:
        """For a chunk that starts with this, before it gets its overlap."""
        return self._max_size - (first.block.kind not in _FRESH_STARTS) * self._overlap

    def _pack(self, elements: list[Element], section: Titles, units: list[Unit]) -> _Packed:
        if self._budget:
            self._budget.check_clock()
        written = passage(elements, self._dialect)
        return _Packed(elements, section, written, self._size(written.markdown), units)

    def _size_of(self, elements: list[Element]) -> int:
        return self._pack(elements, (), []).size

    def _fits(self, elements: list[Element]) -> bool:
        return self._size_of(elements) <= self._room(elements[0])

    def _packed(self, units: Iterable[Unit]) -> Iterator[_Packed]:
        held: list[Unit] = []
        used, gap = 0, self._size(_GAP)
        for unit in units:
            size = sum([self._size(each.markdown) + gap for each in unit.elements])
            if unit.elements[0].block.kind == "heading" or (
                held and used + size > self._room(held[0].elements[0]) + gap
            ):
                yield from self._measured(held)
                held, used = [], 0
            held.append(unit)
            used += size
        yield from self._measured(held)

    def _measured(self, units: list[Unit]) -> Iterator[_Packed]:
        """The units as one chunk if they really fit, which the markers of a list or a tokenizer's ways may prevent."""
        count = len(units)
        while units:
            own = units[:count]
            pack = self._pack([element for unit in own for element in unit.elements], own[0].section, own)
            if pack.size <= self._room(pack.elements[0]):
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
            if shared is None or used + gap + pack.size > self._room(held[0].elements[0]):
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
        if whole.size <= self._room(elements[0]):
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
