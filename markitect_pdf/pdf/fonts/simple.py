"""Fonts with one byte per code: Type 1, TrueType and Type 3.

A code's text comes from ToUnicode, then its glyph name, then the embedded program, then a labelled guess.
"""

import re
from functools import cached_property
from itertools import chain

from ...model.characters import SOFT_HYPHEN, TATWEEL, UNKNOWN, has_right_to_left
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary
from .cmap import CMap
from .embedded import read_program
from .font import GUESSING_COST, WIDEST, Font, exact
from .glyphs import by_tex_code, glyph_text, spells_code
from .program import Program
from .tables import encoding, table
from .unicode import is_private, readable, says_something, symbol_text

_STANDARD_FAMILIES = (("courier", "Courier"), ("times", "Times"), ("arial|helvetica", "Helvetica"))
# Codes that can stand for a gap: none of them means anything inside a literal string.
_GAP_CODES = (*range(1, 9), *range(14, 32), *range(255, 126, -1))
_WIDEST_CELL = 800  # of a fixed-width font, in thousandths of an em
_MISNAMED = frozenset(("onequarter", "thorn", "eth"))


class SimpleFont(Font):
    def __init__(self, pdf: PdfFile, entries: Dictionary) -> None:
        super().__init__(pdf, entries, pdf.as_dict(entries.get("FontDescriptor")))
        self._kind = pdf.as_name(entries.get("Subtype"))
        self._map = CMap.load(pdf, entries["ToUnicode"]) if pdf.as_stream(entries.get("ToUnicode")) else None
        self.damaged = bool(self._map and self._map.damaged)
        self._encoding = entries.get("Encoding")
        self._first = pdf.as_int(entries.get("FirstChar"))
        self._listed = pdf.as_array(entries.get("Widths"))[:256]
        self._scale = 1.0
        self._may_misname = self.symbolic and self._kind == "Type1" and self._lists_signs_as_letters()
        if self._kind == "Type3":
            self._measure_type_3(entries)
            self.paints = True
        elif not self._listed:
            self.measured = self._standard_name[1]
        lower_case = [width for width in self._listed[max(0, 97 - self._first) : max(0, 123 - self._first)] if width]
        if len(lower_case) >= 10 and lower_case.count(lower_case[0]) == len(lower_case):
            # A subset may have any glyphs at these codes, and ideographs are all one em wide in every font.
            self.mono |= abs(pdf.as_number(lower_case[0]) * self._scale) < _WIDEST_CELL * self.em
        self.space = self.widths[32] / 1000 or self.space
        self._choose_gap()
        if not (self._map or self._family or self._may_misname or self._differences or self.paints):
            self._learn_plain_codes()

    def _learn_plain_codes(self) -> None:
        first = max(32, self._first)
        listed = self._listed[first - self._first : max(0, 127 - self._first)]
        widths = [width for width in listed if type(width) is int and 0 <= width < WIDEST]
        if len(widths) == len(listed) and self._base_name in ("WinAnsiEncoding", "MacRomanEncoding"):
            self._learn_ascii(first, widths)

    def _choose_gap(self) -> None:
        """A code with no width may still be an accent, so one beyond the listed widths is safer."""
        first, listed = self._first, self._listed
        beyond = (code for code in _GAP_CODES if not 0 <= code - first < len(listed))
        empty = (code for code in _GAP_CODES if 0 <= code - first < len(listed) and listed[code - first] == 0)
        for code in chain(beyond, empty):
            if code not in self._differences and not (self._map and self._map.text(code)):
                self.gap = bytes([code])
                self._tried += self.gap
                self._enter(code, " ", 0)
                return

    def _lists_signs_as_letters(self) -> bool:
        """A quick test that spares nearly every font the closer look of `_misnamed_signs`."""
        return not _MISNAMED.isdisjoint(self._glyph_set) and "a" not in self._glyph_set

    @cached_property
    def _glyph_set(self) -> list[str]:
        listed = self.pdf.as_bytes(self.descriptor.get("CharSet"))[: 1 << 14]
        return listed.decode("latin-1").split("/") if listed else list(self._differences.values())

    def _measure_type_3(self, entries: Dictionary) -> None:
        """A Type 3 font has no em. Where its widths are far from a usual font's, they show the true size."""
        matrix = self.pdf.as_numbers(entries.get("FontMatrix"))
        self._scale = 1000 * (matrix[0] if len(matrix) == 6 and matrix[0] else 0.001)
        widths = sorted(abs(width * self._scale) for width in self.pdf.as_numbers(self._listed) if width)
        usual = widths[len(widths) // 2] / 1000 if widths else 0.5
        if not 0.2 <= usual <= 1.5:
            self.em = usual * 2 or 1.0
            self.space *= self.em

    @cached_property
    def _differences(self) -> dict[int, str]:
        names, code = {}, 0
        items = self.pdf.as_array(self.pdf.as_dict(self._encoding).get("Differences"))
        for item in items[:2048]:
            if type(item) is not str:
                item = self.pdf.resolve(item)
            if type(item) is str:
                names[code] = item
                code += 1
            elif type(item) is int:
                code = item
        return names

    @property
    def _base_name(self) -> str:
        pdf = self.pdf
        return pdf.as_name(self._encoding) or pdf.as_name(pdf.as_dict(self._encoding).get("BaseEncoding"))

    @cached_property
    def _base(self) -> list[str]:
        """The glyph names of the encoding that the PDF names, if it names one."""
        # Symbol fonts ignore a Latin encoding: viewers show their own signs.
        own_signs = self._family and (self._kind != "Type1" or not self.embedded)
        return [] if own_signs else encoding(self._base_name)

    @cached_property
    def _program(self) -> Program:
        return read_program(self.pdf, self.descriptor)

    def _glyph_name(self, code: int) -> str:
        if code in self._differences:
            return self._differences[code]
        if self._base and self._base[code]:
            return self._base[code]
        if self.embedded and (self._program.encoding or self._program.glyph_ids):
            return self._program.encoding.get(code, "")
        if self._family or self._kind == "Type3":
            return encoding(self._family)[code] if encoding(self._family) else ""
        windows, standard = encoding("WinAnsiEncoding")[code], encoding("StandardEncoding")[code]
        if self._kind != "TrueType" or not windows:
            return standard or windows
        # The specification means the one, and most writers the other. The width tells which.
        if standard not in ("", windows) and self._listed:
            widths, own = table("widths")[self._standard_name[0]], self.widths[code]
            if abs(widths.get(standard, 0) - own) < abs(widths.get(windows, 0) - own):
                return standard
        return windows

    def _text(self, code: int) -> str:
        mapped = self._map.text(code) if self._map else None
        if (
            mapped
            and self._differences.get(code, mapped) != mapped
            and (ligature := self._whole_ligature(code, mapped))
        ):
            return ligature
        if mapped and "!" <= mapped < "~" and len(mapped) == 1 and not (self._family or self._may_misname):
            return mapped
        if self._family and mapped == chr(code) and mapped.isalpha() and self._family != "OpenSymbol":
            mapped = None  # these fonts have no Latin letters: the map only repeats the code
        if (
            mapped is None
            and not self._may_misname
            and len(name := self._glyph_name(code)) == 1
            and name.isalpha()
            and name.isascii()
        ):
            return name
        text = self._readable(mapped) if mapped and says_something(mapped) else None
        if text is None or is_private(text):
            text = self._readable(self._own_text(code)) or text
        if code < 91 and text and text > "~":
            text = by_tex_code(self.name, code, text)
        if self._may_misname and code in self._misnamed_signs:
            return self.guess(self._misnamed_signs[code])
        if text is None:
            return "" if mapped == "" or self._is_blank(code) else self._last_resort(code)
        return "" if text == SOFT_HYPHEN and not self.widths[code] else text

    def _whole_ligature(self, code: int, mapped: str) -> str:
        """Some writers map a ligature to one of its letters. Its glyph's name still has them all."""
        name = self._differences[code]
        letters = readable(glyph_text(name), "") if mapped in name else ""
        return letters if len(letters) > 1 and letters.isalpha() and mapped in (letters[0], letters[-1]) else ""

    def _is_blank(self, code: int) -> bool:
        """A control code or `.notdef` that takes no room draws nothing."""
        if self.widths[code] or self._kind == "Type3" or self._program.glyph_ids.get(code):
            return False
        return code < 32 or self._glyph_name(code) == ".notdef"

    def _own_text(self, code: int) -> str:
        if self._family == "Symbol" and (text := self._macintosh_sign(code)):
            return text
        name = self._glyph_name(code)
        if says_something(text := glyph_text(name, self._family == "ZapfDingbats")):
            return text
        if self._family and not name and (text := symbol_text(self._family, code)):
            return text
        program = self._program
        glyph = program.glyph_ids.get(code, 0)
        text = glyph_text(program.names[glyph]) if glyph < len(program.names) else ""
        text = text or program.characters.get(glyph, "")
        return text if says_something(text) and not is_private(text) else ""

    def _macintosh_sign(self, code: int) -> str:
        """Writers on a Mac give Symbol's signs their MacRoman codes. Others only name that encoding: widths tell."""
        if code < 128 or code in self._differences or self._base_name != "MacRomanEncoding":
            return ""
        if self._listed and abs(self.widths[code] - table("widths")["Symbol"].get(encoding("Symbol")[code], 0)) <= 1:
            return ""
        sign = bytes([code]).decode("mac_roman")
        return "•" if sign == "·" else sign  # Word keeps its bullet as the Latin-1 character at Symbol's code

    def _last_resort(self, code: int) -> str:
        from . import guesses

        name = self._glyph_name(code)
        nameless = name in ("", ".notdef")
        if nameless and self._kind != "TrueType" and (name or self._program.encoding):
            return " "  # a PostScript font draws nothing for a code that its own encoding lacks
        if nameless and code in (9, 10, 13) and not self._program.glyph_ids.get(code):
            return " "
        if self._family:
            return UNKNOWN
        if self._is_tatweel(code):
            return TATWEEL
        if text := self._guesses.get(code):
            return self.guess(text)
        # Subsets that number their glyphs from 1 have lost the link between code and character.
        keeps_codes = (self._kind == "Type3" or nameless) and not self._is_renumbered
        if code >= 32 and (keeps_codes or spells_code(name, code)) and not self._has_odd_proportions:
            return self.guess(guesses.windows_text(code)) or UNKNOWN
        return UNKNOWN

    def _is_tatweel(self, code: int) -> bool:
        """A writer that stretches Arabic words has no character to map the stretching glyph to."""
        if not (self._map and (glyph := self._program.glyph_ids.get(code))):
            return False
        from .truetype import is_baseline_bar

        is_bar = is_baseline_bar(self._program, glyph, self.widths[code] / 1000)
        return is_bar and any(has_right_to_left(self._map.text(each) or "") for each in range(256))

    def _listed_widths(self) -> dict[int, float]:
        codes = range(max(0, self._first), min(256, self._first + len(self._listed)))
        return {code: abs(self.widths[code]) for code in codes}

    @cached_property
    def _guesses(self) -> dict[int, str]:
        from . import guesses, tex_maths

        self.pdf.budget.spend(GUESSING_COST)
        names, widths = self._differences or self._program.encoding, self._listed_widths()
        found = guesses.from_numbered_names(names, widths)
        if self._kind == "Type3" and all(found.get(code, chr(code)) == chr(code) for code in range(97, 123)):
            return tex_maths.from_widths(widths) or found | guesses.from_tex_layout(widths)
        return found

    @cached_property
    def _has_odd_proportions(self) -> bool:
        from . import guesses

        return guesses.rules_out_ascii(self._listed_widths())

    @cached_property
    def _misnamed_signs(self) -> dict[int, str]:
        from . import guesses

        names = {code: self._glyph_name(code) for code in range(256)}
        return guesses.from_misnamed_signs(names, self._listed_widths(), self._glyph_set)

    @cached_property
    def _is_renumbered(self) -> bool:
        used = self._differences if self._kind == "Type3" else self._program.glyph_ids
        return sum(code in used for code in range(1, 9)) >= 7 and not all(code in used for code in range(97, 123))

    @cached_property
    def _standard_name(self) -> tuple[str, bool]:
        """Which of the standard 14 fonts has this one's widths, and whether that is more than a likeness."""
        if self._family in ("Symbol", "ZapfDingbats"):
            return self._family, True
        found = next((name for pattern, name in _STANDARD_FAMILIES if re.search(pattern, self.name.lower())), "")
        family = found or ("Courier" if self.mono else "Helvetica")
        slant = "Italic" if family == "Times" else "Oblique"
        variant = "Bold" * self.bold + slant * self.italic or ("Roman" if family == "Times" else "")
        return f"{family}-{variant}".rstrip("-"), bool(found)

    def _width(self, code: int) -> float:
        if self._listed:
            at = code - self._first
            width = self._listed[at] if 0 <= at < len(self._listed) else self.descriptor.get("MissingWidth")
            if type(width) is int and self._scale == 1:
                return width
            return exact(self.pdf.as_number(width) * self._scale)
        widths: dict[str, int] = table("widths")[self._standard_name[0]]
        return widths.get(self._glyph_name(code), 0 if code < 32 else widths.get("zero", 500))
