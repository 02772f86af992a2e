"""Type 0 fonts: codes of one to four bytes, which select glyphs by CID.

A code's text comes from ToUnicode, then the encoding's own Unicode, then the Adobe collection, then the
embedded program, then a labelled guess. A glyph id is never passed off as a character.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from struct import unpack_from

from ...model.characters import SOFT_HYPHEN, UNKNOWN
from ...model.patterns import lazy
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary, Ref
from .cmap import CMap, collection_text
from .embedded import read_program
from .font import GUESSING_COST, Font, exact
from .glyphs import glyph_text
from .program import Program
from .ranges import RangeMap
from .unicode import is_private, says_something

_NO_GLYPH = 0xFFFF
_ENOUGH_WIDTHS, _NARROWEST_IDEOGRAPH = 64, 750
# The ids of the letter e, and of the ligatures fi and fl, in the usual orders of TrueType fonts.
_GLYPH_OF_E, _LIGATURE_GLYPHS = 72, {"i": (191, 192), "l": (192, 193)}
_CORE_FONTS = lazy(r"(?:Arial|Times ?New ?Roman|Courier ?New|Verdana|Tahoma|Georgia)(?!.*Unicode)")


class CompositeFont(Font):
    _map: CMap

    def __init__(self, pdf: PdfFile, entries: Dictionary) -> None:
        self._child = child = pdf.as_dict(next(iter(pdf.as_list(entries.get("DescendantFonts"))), None))
        super().__init__(pdf, entries, pdf.as_dict(child.get("FontDescriptor")))
        self.is_composite = True
        self._encoding = CMap.load(pdf, entries.get("Encoding"))
        self._map = CMap.load(pdf, entries.get("ToUnicode"))
        self._splitter = None if self._encoding.codec else self._encoding.splitter()
        self._ordering = pdf.as_text(pdf.as_dict(child.get("CIDSystemInfo")).get("Ordering"))
        self.damaged = self._encoding.damaged or self._map.damaged or not child
        self.vertical = self._encoding.vertical
        self.one_byte = any(len(low) == 1 and low <= b" " <= high for low, high in self._encoding.spaces)
        self.uniform = not self._splitter and not self._encoding.codec
        self.space = 0.6 if self.mono else self.space
        self._default_width = pdf.as_number(child.get("DW"), 1000)
        self._listed = self._read_widths(child.get("W"), 1)
        if self.vertical:
            self._default_width = -[*pdf.as_numbers(child.get("DW2"))[1:], -1000][0]
            self._listed = self._read_widths(child.get("W2"), 3)
        elif self.uniform:
            self.gap, self.text[_NO_GLYPH], self.widths[_NO_GLYPH] = _NO_GLYPH.to_bytes(2), " ", 0

    def _read_widths(self, source: object, stride: int) -> RangeMap[object]:
        """Entries are `first [widths]` or `first last width`. Vertical metrics have three numbers for each."""
        pdf = self.pdf
        widths: RangeMap[object] = RangeMap(pdf.budget)
        items = pdf.as_array(source)
        pdf.budget.spend(len(items))
        at = 0
        while at + 1 < len(items):
            first, second = items[at], items[at + 1]
            if type(first) is not int or type(second) is Ref:
                first, second = pdf.as_int(first), pdf.resolve(second)
            if type(second) is list:
                widths.add(first, first + len(second) // stride - 1, second[::stride] if stride > 1 else second)
                at += 2
            else:
                widths.add(first, pdf.as_int(second), pdf.as_number(items[at + 2]) if at + 2 < len(items) else None)
                at += 2 + stride
        return widths

    def codes(self, string: bytes) -> Sequence[int]:
        if self.uniform:
            if string[::2].count(0) * 2 == len(string):  # as in most subsets of Latin fonts
                return string[1::2]
            return unpack_from(f">{len(string) >> 1}H", string)
        if self._splitter:
            return list(map(int.from_bytes, self._splitter.findall(string)))
        return list(map(ord, string.decode(self._encoding.codec, "replace")))

    def _width(self, code: int) -> float:
        return self._listed_width(self._encoding.cid(code), self._default_width)

    def _listed_width(self, cid: int, default: float) -> float:
        found = self._listed.find(cid)
        if found is None:
            return exact(default)
        step, listed = found
        width = self.pdf.as_number(listed[step] if type(listed) is list else listed, self._default_width)
        return exact(-width if self.vertical else width)

    def _text(self, code: int) -> str:
        mapped = self._map.text(code)
        if mapped and code in _LIGATURE_GLYPHS.get(mapped, ()) and self._map.text(_GLYPH_OF_E) == "e":
            return "f" + mapped  # some writers map a ligature to its last letter
        if mapped and "!" <= mapped < "~" and len(mapped) == 1 and not self._map.lists_cids:
            return mapped
        if self._map.lists_cids and (self._has_usual_order or says_something(self._own_text(code))):
            mapped = None
        text = self._readable(mapped) if mapped and says_something(mapped) else None
        if text is None or is_private(text):
            own = self._own_text(code)
            if says_something(own) and not (text and is_private(own)):
                text = self._readable(own)
            elif text is None:
                return "" if mapped == "" else UNKNOWN
        return "" if text == SOFT_HYPHEN and not self.widths[code] else text

    def _own_text(self, code: int) -> str:
        if self._encoding.codec:
            return chr(code)
        cid = self._encoding.cid(code)
        if says_something(text := collection_text(self._collection, cid)):
            return text
        program = self._program
        glyph = program.glyphs_by_cid.get(cid, cid)
        if self._glyph_map:
            glyph = int.from_bytes(self._glyph_map[2 * cid : 2 * cid + 2])
        text = program.characters.get(glyph, "")
        if (not text or is_private(text)) and glyph < len(program.names):
            text = glyph_text(program.names[glyph]) or text
        if text := text or collection_text(program.collection, cid):
            return text
        if self._has_usual_order:
            from .guesses import macintosh_text

            return self.guess(macintosh_text(cid))
        # These say outright that codes are Unicode, but an embedded font that has no glyph map takes them as ids.
        is_unicode = self._map.identity or (self._ordering == "UCS" and (self._glyph_map or not self.embedded))
        return self.guess(chr(code)) if is_unicode and code < 0xD800 else ""

    @cached_property
    def _collection(self) -> str:
        """Some writers name a collection but use glyph ids. Ideographs that are not a full em wide give that away."""
        name = self._encoding.collection or self._ordering
        if self._encoding.collection or self._glyph_map or "FontFile2" not in self.descriptor or self.vertical:
            return name
        cids = islice(self._listed.starts(), _ENOUGH_WIDTHS)
        widths = [self._listed_width(cid, 0) for cid in cids if "\u4e00" <= collection_text(name, cid) <= "\u9fff"]
        narrow = sum(0 < width < _NARROWEST_IDEOGRAPH for width in widths)
        return "" if narrow > 1 and 2 * narrow > len(widths) else name

    @cached_property
    def _has_usual_order(self) -> bool:
        """Are the CIDs the glyph ids of a whole TrueType font, which begins in the Macintosh order?"""
        from .guesses import has_macintosh_order

        if self.pdf.as_name(self._child.get("Subtype")) != "CIDFontType2" or self._family:
            return False
        if not self.embedded and not (self._map.identity or self._map.lists_cids) and _CORE_FONTS.match(self.name):
            return True  # a viewer draws these ids from the installed font
        self.pdf.budget.spend(GUESSING_COST)
        return has_macintosh_order({cid: self._listed_width(cid, 0) for cid in range(256)})

    @cached_property
    def _program(self) -> Program:
        return read_program(self.pdf, self.descriptor)

    @cached_property
    def _glyph_map(self) -> bytes:
        stream = self.pdf.as_stream(self._child.get("CIDToGIDMap"))
        return self.pdf.decode(stream) if stream else b""
