"""The operand of a text operator to pieces of text with their places.

A stretch of ordinary kerning is decoded in bulk: its strings are joined, with the font's gap code wherever the
kerning makes a space. Wide gaps and steps back cut it into pieces, whose meaning the pen then judges.
"""

import re
from binascii import unhexlify
from itertools import accumulate
from math import fsum

from ..fonts.font import Font, Memo, Piece, Shape
from ..model.content import RUN_GAP, WORD_GAP
from ..syntax.file import PdfFile
from ..syntax.parser import number
from .overprints import REPRINT

# Kerning, in thousandths of an em, that may be a cell's edge or an overprint.
_FAR, _BACK = -500, 180
# Character spacing, in em, beyond which it may be parting words or cells.
_LOOSEST, _TIGHTEST = 0.1, -0.25
_NOT_PARENTHESES = bytes(set(range(256)) - set(b"()"))
_CUT = b"\xff\xfe\xfd"
_ODD_ESCAPE = re.compile(rb"\\[^0-3nrtbf]")  # one that Python reads otherwise than PDF does
# Where a gap may be no space: beside an accent, in Chinese or Japanese, and in right-to-left text, whose
# punctuation may be drawn into the gap from another font.
_DOUBTFUL_GAP = re.compile("[¨¯´¸ˆ-˝\u0590-\u08ff\u2e80-\uffef]")
_WORD = re.compile(r" *[^ ]+ *| +")
_SHORT = 24  # bytes of an operand that is likely to come again
_MOST_REMEMBERED = 4096


def _kerning(between: bytes) -> float:
    words = between.translate(None, b"[]").split()
    if len(between) > 64 or between.translate(None, b"[]+-.0123456789 \t\r\n"):
        raise ValueError
    return number(words[0]) if len(words) == 1 else fsum(map(number, words))


class Shaper:
    def __init__(self, pdf: PdfFile) -> None:
        self._pdf = pdf
        self._kernings: Memo[bytes, float] = Memo(_kerning)

    def remembered(self, font: Font, operands: bytes) -> Shape:
        """`shape` with no character or word spacing, kept for the next time if it is short."""
        found = self.shape(font, operands, 0.0, 0.0)
        if len(operands) <= _SHORT:
            if len(font.shapes) > _MOST_REMEMBERED:
                font.shapes.clear()
            font.shapes[operands] = found
        return found

    def shape(self, font: Font, operands: bytes, char_space: float, word_space: float) -> Shape:
        """Spacing is in em."""
        strings, kerns = self.split(operands)
        return self.arrange(font, strings, kerns, char_space, word_space)

    def split(self, operands: bytes) -> tuple[list[bytes], list[float]]:
        """The strings, and the kerning before, between and after them."""
        if len(operands) > 2048:
            self._pdf.budget.spend(len(operands))
        if len(self._kernings) > _MOST_REMEMBERED:
            self._kernings.clear()
        try:
            if 40 not in operands:
                parts = operands.replace(b">", b"<").split(b"<")
                strings = list(map(unhexlify, parts[1::2]))
            else:
                parts = _literal_parts(operands)
                strings = parts[1::2]
            if len(parts) & 1:
                return strings, list(map(self._kernings.__getitem__, parts[::2]))
        except ValueError:
            pass
        return self._parsed(operands)

    def _parsed(self, operands: bytes) -> tuple[list[bytes], list[float]]:
        values = [value for value in self._pdf.parser.parse(operands) if isinstance(value, (bytes, list))]
        strings: list[bytes] = []
        kerns: list[float] = [0]
        for value in values:
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, bytes):
                    strings.append(item)
                    kerns.append(0)
                elif type(item) is int or type(item) is float:
                    kerns[-1] += item
        return strings, kerns

    def arrange(
        self, font: Font, strings: list[bytes], kerns: list[float], char_space: float, word_space: float
    ) -> Shape:
        if font.vertical:  # the pen moves down, against the axis that spacing is given in
            kerns, char_space, word_space = [-kern for kern in kerns], -char_space, -word_space
        if not font.one_byte:
            word_space = 0.0
        if not _TIGHTEST < char_space < _LOOSEST or (font.overhangs and _overhangs(font, strings)):
            return self.by_glyph(font, strings, kerns, char_space, word_space)
        pieces: list[Piece] = []
        inner = kerns[1:-1]
        x, start = -kerns[0] / 1000, 0
        if inner and (min(inner) <= _FAR or max(inner) >= _BACK):
            drawn = strings
            for end, kern in enumerate(inner, 1):
                if not _FAR < kern < _BACK:
                    x = _stretch(font, strings[start:end], inner[start : end - 1], x, char_space, word_space, pieces)
                    x, start = x - kern / 1000, end
                    if kern > 0 and (again := _reprint(font, drawn[end - 1], drawn[end], kern - 1000 * char_space)):
                        x += font.string_widths[again] / 1000 + char_space
                        strings = [*strings] if strings is drawn else strings
                        strings[end] = drawn[end][len(again) :]
            strings, inner = strings[start:], inner[start:]
        if strings:
            x = _stretch(font, strings, inner, x, char_space, word_space, pieces) - kerns[-1] / 1000
        return pieces, x

    def by_glyph(
        self, font: Font, strings: list[bytes], kerns: list[float], char_space: float, word_space: float
    ) -> Shape:
        pieces: list[Piece] = []
        x = 0.0
        self._pdf.budget.spend(sum(map(len, strings)))
        for kern, string in zip(kerns, strings, strict=False):
            x -= kern / 1000
            for code in font.codes(string):
                text, width = font.text[code], font.widths[code] / 1000
                if text:
                    pieces.append((text, x, x + width + font.overhangs.get(text, 0)))
                x += width + char_space + (word_space if code == 32 and font.one_byte else 0)
        return pieces, x - kerns[-1] / 1000


def _reprint(font: Font, before: bytes, after: bytes, step_back: float) -> bytes:
    """The code with which `after` starts, if that only prints the glyph before it again, for fake bold."""
    code = after[: 1 if font.one_byte else 2]
    if not (code and font.uniform and before.endswith(code)):
        return b""
    return code if abs(step_back - font.string_widths[code]) < REPRINT * font.string_widths[code] else b""


def _overhangs(font: Font, strings: list[bytes]) -> bool:
    return not font.overhangs.keys().isdisjoint(map(font.text.__getitem__, font.codes(b"".join(strings))))


def _literal_parts(operands: bytes) -> list[bytes]:
    """What stands between the strings, and the strings themselves, in turn."""
    escaped = 92 in operands
    if escaped:
        operands = operands.replace(b"\\\\", b"\\134").replace(b"\\(", b"\\050").replace(b"\\)", b"\\051")
    parentheses = operands.translate(None, _NOT_PARENTHESES)
    if b"((" in parentheses:
        raise ValueError
    if not escaped:
        return operands.replace(b")(", b"").replace(b")", b"(").split(b"(")
    if _ODD_ESCAPE.search(operands):
        raise ValueError
    parts = operands.replace(b")", b"(").replace(b"(", _CUT).decode("unicode_escape").encode("latin-1").split(_CUT)
    if len(parts) != len(parentheses) + 1:
        raise ValueError
    return parts


def _stretch(
    font: Font,
    strings: list[bytes],
    kerns: list[float],
    x: float,
    char_space: float,
    word_space: float,
    pieces: list[Piece],
) -> float:
    """Add the pieces of strings with ordinary kerning between them. Returns the pen's new place."""
    gaps = 0
    if not kerns:
        joined = strings[0]
    elif min(kerns) > (space := -1000 * (WORD_GAP - char_space if char_space < 0 else WORD_GAP)):
        joined = b"".join(strings)
    elif gap := font.gap:
        joined = b"".join([string + gap if kern <= space else string for string, kern in zip(strings, kerns)])  # noqa: B905
        joined += strings[-1]
        gaps = joined.count(gap)
    else:
        return _by_word(font, strings, kerns, x, char_space, word_space, pieces)
    codes = font.codes(joined)
    text = "".join(map(font.text.__getitem__, codes))
    if gaps and ((gaps > 1 and 5 * gaps > 2 * len(text) - 2) or (not text.isascii() and _DOUBTFUL_GAP.search(text))):
        return _by_word(font, strings, kerns, x, char_space, word_space, pieces)  # perhaps letter-spaced
    end = x + (sum(map(font.widths.__getitem__, codes)) - fsum(kerns)) / 1000
    if char_space:
        end += char_space * (len(codes) - gaps)
    if word_space and 32 in codes:
        if not 0.05 < font.widths[32] / 1000 + word_space + char_space < RUN_GAP:
            return _by_word(font, strings, kerns, x, char_space, word_space, pieces)
        end += word_space * codes.count(32)
    if " " not in text:
        if text:
            pieces.append((text, x, end - char_space))
        return end
    ink = text.strip(" ")
    if len(ink) == len(text) and "  " not in ink:
        pieces.append((text, x, end - char_space))
    elif not ink:
        pieces.append((text, x, end))
    elif "  " in ink and ("   " in ink or font.space > RUN_GAP / 2):
        return _by_word(font, strings, kerns, x, char_space, word_space, pieces)
    else:
        before = text.index(ink[0])
        space = (font.widths[codes[0 if before else -1]] / 1000 or font.space) + char_space + word_space
        pieces.append((text, x + before * space, end - char_space - (len(text) - len(ink) - before) * space))
    return end


def _by_word(
    font: Font,
    strings: list[bytes],
    kerns: list[float],
    x: float,
    char_space: float,
    word_space: float,
    pieces: list[Piece],
) -> float:
    for kern, string in zip([0, *kerns], strings, strict=True):
        codes = font.codes(string)
        texts = list(map(font.text.__getitem__, codes))
        steps = [font.widths[code] / 1000 + char_space + (word_space if code == 32 else 0) for code in codes]
        places = list(accumulate(steps, initial=x - kern / 1000))
        outline = "".join([" " if text == " " else "x" for text in texts])
        for word in _WORD.finditer(outline):
            start, end = word.span()
            ink = word[0].strip(" ")
            first = start + word[0].find(ink)
            if text := "".join(texts[start:end]):
                pieces.append((text, places[first], places[first + len(ink)] - char_space))
        x = places[-1]
    return x
