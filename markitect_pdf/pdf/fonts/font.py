"""What the interpreter needs of a font. Codes are looked up when first shown, and remembered."""

from codecs import charmap_decode
from collections.abc import Callable, Sequence
from functools import cached_property
from struct import pack
from typing import TypeVar
from zlib import adler32

from ...model.characters import has_right_to_left, is_unspaced
from ...model.limits import Budget
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary
from .cmap import CMap
from .names import face_of
from .unicode import ADOBE_PRIVATE, one_of_aliases, readable, symbol_family

Key = TypeVar("Key")
Value = TypeVar("Value")

# Text, and where its ink starts and ends, in em from the pen.
Fragment = tuple[str, float, float]
# The fragments of one text operator, and how far it moves the pen.
Shape = tuple[Sequence[Fragment], float]

WIDEST = 4096  # glyph that is spelled in bulk: its width in sixteenths must fit two bytes
GUESSING_COST = 4000  # of trying numberings on a font, in operators

_TEX_ITALIC, _TEX_SIGNS = ("cmmi", "lmmathitalic"), ("cmsy", "lmmathsymbols")
# How far ink reaches beyond a glyph's width, in em. TeX leaves that much room after a letter, which is no space.
_ITALIC_CORRECTIONS = {**dict.fromkeys("FPTWΓΥ", 0.14), **dict.fromkeys("MNUfτ", 0.11), "V": 0.22, "Y": 0.22}
_JOINERS = {"\u0338": 0.6, "↦": 0.2, "→": 0.0}  # the parts of built signs: two have no width, and overlap the next
_ASCII = bytes(range(128)).decode()
# In a table of one character for each code, surrogates stand for what is no character: they are never text.
_NEW, _STAND_INS = "\udfff", 0xD800  # a code that is not yet looked up; and, plus the code, a ligature or nothing
_LONGEST_LIGATURE = 4  # characters; a code that stands for more is a phrase
_SYMBOLIC, _ITALIC_FLAG, _FORCE_BOLD = 4, 64, 1 << 18


class Memo(dict[Key, Value]):
    """A dictionary that computes what it lacks, so that `map(memo.__getitem__, ...)` loops in C."""

    __slots__ = ("_compute", "_most")

    def __init__(self, compute: Callable[[Key], Value], most: int = 1 << 30) -> None:
        self._compute = compute
        self._most = most  # entries, after which it starts afresh

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._compute(key)
        return value


class _Texts(dict[int, str]):
    """Codes to text. A phrase is charged whenever it is looked up, since one byte can ask for hundreds."""

    __slots__ = ("_budget", "_learn", "phrases")

    def __init__(self, learn: Callable[[int], str], budget: Budget) -> None:
        self._learn = learn
        self._budget = budget
        self.phrases: dict[int, str] = {}

    def __missing__(self, code: int) -> str:
        text = self.phrases.get(code) or self._learn(code)
        if len(text) <= _LONGEST_LIGATURE:
            self[code] = text
        else:
            self.phrases[code] = text
            self._budget.spend(len(text))
        return text


def exact(width: float) -> float:
    """A multiple of 1/16, so that `sum` is exact and gives the same on every Python."""
    return width if type(width) is int else round(width * 16) / 16


class Font:
    """Widths are in thousandths of an em."""

    # Slots are quick to read whatever the subclass, and however many cached properties it has filled.
    __slots__ = (
        "__dict__", "_characters", "_high", "_ligatures", "_low", "_tried", "beyond_latin", "em", "gap",
        "is_composite", "measured", "one_byte", "overhangs", "shapes", "space", "string_widths", "text", "uniform",
        "vertical", "widths",
    )  # fmt: skip

    _map: CMap | None  # ToUnicode

    def __init__(self, pdf: PdfFile, entries: Dictionary, descriptor: Dictionary) -> None:
        self.pdf = pdf
        self.descriptor = descriptor
        self.name = pdf.as_text(entries.get("BaseFont") or descriptor.get("FontName"))[:100].rpartition("+")[2]
        self.text = _Texts(self._learn, pdf.budget)
        self.widths: Memo[int, float] = Memo(self._width)
        self.shapes: dict[bytes, Shape] = {}  # of short operands, which repeat
        self.string_widths: Memo[bytes, float] = Memo(lambda string: self.spell(string)[2], 4096)
        # For the codes below 256 that were shown: a character, and two bytes of the width in sixteenths.
        self._characters, self._high, self._low = _NEW * 256, bytearray(256), bytearray(256)
        self._tried = bytearray()  # codes that are in these tables, or do not fit them
        self._ligatures: dict[str, str] = {}  # by their stand-ins
        self.gap = b""  # an unused code that stands for a space made by kerning
        self.is_composite = False
        self.one_byte = True
        self.uniform = True  # every code has the same number of bytes
        self.vertical = False
        self.em = 1.0  # the size of its letters, at font size 1
        self.space = 0.25  # the usual width of a space, in em
        self.measured = True  # its widths are known, not assumed
        self.guessed: set[str] = set()  # characters that are guesses
        self.damaged = False
        self.has_unknown = False  # it may have shown private or unmapped codes
        self.beyond_latin = False  # it has shown right-to-left, Indic or East Asian text
        self.embedded = "FontFile" in descriptor or "FontFile2" in descriptor or "FontFile3" in descriptor
        self.paints = False  # its glyphs may bring their own colours

        flags, name = pdf.as_int(descriptor.get("Flags")), self.name.lower()
        self.symbolic = bool(flags & _SYMBOLIC)
        face = face_of(self.name)
        self.bold = bool(face.bold or flags & _FORCE_BOLD or pdf.as_number(descriptor.get("FontWeight")) > 600)
        slanted = face.italic or flags & _ITALIC_FLAG or abs(pdf.as_number(descriptor.get("ItalicAngle"))) > 5
        self.italic = bool(slanted) and not face.math  # a variable is not an emphasis
        self.mono = face.mono
        self._family = symbol_family(self.name)
        self.overhangs = (
            _ITALIC_CORRECTIONS if name.startswith(_TEX_ITALIC) else _JOINERS if name.startswith(_TEX_SIGNS) else {}
        )

    def codes(self, string: bytes) -> Sequence[int]:
        return string

    def guess(self, text: str) -> str:
        self.guessed.update(text.strip())
        return text

    def guesses_in(self, text: str) -> int:
        return sum(map(self.guessed.__contains__, text)) if self.guessed else 0

    def spell(self, string: bytes) -> tuple[Sequence[int], str, float]:
        """A string's codes, its text and its width."""
        codes = self.codes(string) if self.is_composite else string
        if type(codes) is not bytes or len(codes) > 256:
            return self._spell_each(codes)
        text = charmap_decode(codes, None, self._characters)[0]
        if not text.isascii():
            if _NEW in text:
                self._tabulate(codes)
                if _NEW in (text := charmap_decode(codes, None, self._characters)[0]):
                    return self._spell_each(codes)
            for stand_in in self._ligatures:
                if stand_in in text:
                    text = text.replace(stand_in, self._ligatures[stand_in])
        # The low half of an Adler checksum is the sum of up to 256 bytes, many times faster than `sum`.
        high, low = adler32(codes.translate(self._high), 0), adler32(codes.translate(self._low), 0)
        return codes, text, ((high & 0xFFFF) * 256 + (low & 0xFFFF)) * 0.0625

    def _spell_each(self, codes: Sequence[int]) -> tuple[Sequence[int], str, float]:
        return codes, "".join(map(self.text.__getitem__, codes)), sum(map(self.widths.__getitem__, codes))

    def _tabulate(self, codes: bytes) -> None:
        for code in dict.fromkeys(codes.translate(None, self._tried)):
            self._tried.append(code)
            text, width = self._learn(code), self._width(code)
            if 0 <= width < WIDEST and len(text) <= _LONGEST_LIGATURE:
                self._enter(code, text, width)

    def _enter(self, code: int, text: str, width: float) -> None:
        self.text[code], self.widths[code], character, table = text, width, text, self._characters
        if len(text) != 1:
            character = chr(_STAND_INS + code)
            self._ligatures[character] = text
        self._characters = f"{table[:code]}{character}{table[code + 1 :]}"
        self._high[code], self._low[code] = divmod(int(16 * width), 256)

    def _learn_ascii(self, first: int, widths: list[int]) -> None:
        """At once, for a font whose codes from `first` on are ASCII's. It costs as much as a few single codes."""
        codes = range(first, first + len(widths))
        self.text.update(zip(codes, _ASCII[first:], strict=False))
        sixteenths, known = pack(f">{len(widths)}H", *[16 * width for width in widths]), slice(first, codes.stop)
        self._high[known], self._low[known] = sixteenths[::2], sixteenths[1::2]
        self._characters = self._characters[:first] + _ASCII[known] + self._characters[codes.stop :]
        self._tried.extend(codes)

    def _learn(self, code: int) -> str:
        text = self._text(code)
        if not text.isascii():
            self.beyond_latin |= "\u0590" <= text < "\u0d80" or any(map(is_unspaced, text)) or has_right_to_left(text)
            self.has_unknown |= max(text) >= "\ue000"
        return text

    def _readable(self, text: str) -> str:
        if text >= "\u2600" and text in self._answers:
            return self._answers[text]
        if text[:1] in ADOBE_PRIVATE and self._has_icons:
            return text[0]
        return readable(one_of_aliases(text), self._family)

    @cached_property
    def _answers(self) -> dict[str, str]:
        from .icons import answers_of

        return answers_of(self.name)

    @cached_property
    def _has_icons(self) -> bool:
        from .icons import is_icon_font

        return not (self._family or face_of(self.name).math) and is_icon_font(self.name, self._map, self.widths)

    def _text(self, code: int) -> str:
        raise NotImplementedError

    def _width(self, code: int) -> float:
        raise NotImplementedError
