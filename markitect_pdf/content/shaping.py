"""The strings of a text operator to pieces of text with their places.

A stretch of ordinary kerning is decoded in bulk: its strings are joined, with the font's gap code wherever the
kerning makes a space. Wide gaps and steps back cut it into pieces, whose meaning the pen then judges.
"""

import re
from binascii import unhexlify
from functools import partial
from itertools import accumulate, chain

from ..fonts.font import Font, Memo, Piece, Shape, exact
from ..model.content import RUN_GAP, WORD_GAP
from ..syntax.file import PdfFile
from .operands import Parts, kerning, parsed, split
from .overprints import REPRINT

# Kerning, in thousandths of an em, that may be a cell's edge or an overprint.
_FAR, _BACK = -450, 180
# Character spacing, in em, beyond which it may be parting words or cells.
_LOOSEST, _TIGHTEST = 0.1, -0.25
# Where a gap may be no space: beside an accent, in Chinese or Japanese, and in right-to-left text, whose
# punctuation may be drawn into the gap from another font.
_DOUBTFUL_GAP = re.compile("[¨¯´¸ˆ-˝\u0590-\u08ff]|[^\0-\u2e7f]")
_APART = b"apart"  # a joint that is never joined
_SHORT = 24  # bytes of an operand that is likely to come again
_MOST_REMEMBERED = 4096


class Shaper:
    """Spacing is in em throughout."""

    def __init__(self, pdf: PdfFile) -> None:
        self._pdf = pdf
        self._kernings: Memo[bytes | float, float] = Memo(kerning, _MOST_REMEMBERED)
        # For a gap code and a character spacing in hundredths of an em: what stands between two strings.
        self._joints: Memo[tuple[bytes, int], Memo[bytes | float, bytes]] = Memo(
            lambda key: Memo(partial(_joint, self._kernings, *key), _MOST_REMEMBERED)
        )
        self._steps: Memo[tuple[Font, float], Memo[bytes, tuple[bytes, float]]] = Memo(
            lambda key: Memo(partial(_step, *key), _MOST_REMEMBERED), 64
        )

    def shape(self, font: Font, operands: bytes, char_space: float, word_space: float) -> Shape:
        if len(operands) > 2048:
            self._pdf.budget.spend(len(operands))
        try:
            found = self.arrange(font, split(operands), char_space, word_space)
        except ValueError:
            found = self.arrange(font, parsed(operands, self._pdf), char_space, word_space)
        if len(operands) <= _SHORT and not (char_space or word_space):
            if len(font.shapes) > _MOST_REMEMBERED:
                font.shapes.clear()
            font.shapes[operands] = found
        return found

    def chained(self, font: Font, size: float, shown: bytes) -> Parts:
        """`<a> Tj 5 0 Td <b> Tj` as the parts of the one `TJ` that it amounts to."""
        *steps, last = shown.split(b" 0 Td ")
        return [0, *chain.from_iterable(map(self._steps[font, size].__getitem__, steps)), unhexlify(last[1:-4]), 0]

    def arrange(self, font: Font, parts: Parts, char_space: float, word_space: float) -> Shape:
        kerning_of = self._kernings
        if font.vertical:  # the pen moves down, against the axis that spacing is given in
            parts[::2] = [-kerning_of[kern] for kern in parts[::2]]
            char_space, word_space = -char_space, -word_space
        if word_space and not font.one_byte:
            word_space = 0.0
        if not _TIGHTEST < char_space < _LOOSEST or (font.overhangs and _overhangs(font, parts)):
            return self._by_glyph(font, parts, char_space, word_space)
        pieces: list[Piece] = []
        x, after, joined = -kerning_of[parts[0]] / 1000, kerning_of[parts[-1]] / 1000, parts[1:-1]
        if not joined:
            return pieces, x
        if kerns := joined[1::2]:
            joint_of = self._joints[font.gap, round(100 * char_space) if char_space < 0 else 0]
            joined[1::2] = joints = list(map(joint_of.__getitem__, kerns))
            if _APART in joints:
                start = 0
                for cut in [at for at, joint in enumerate(joints) if joint is _APART]:
                    x = self._stretch(
                        font, joined[2 * start : 2 * cut + 1], kerns[start:cut], x, char_space, word_space, pieces
                    )
                    kern, start = kerning_of[kerns[cut]], cut + 1
                    x -= kern / 1000
                    if kern > 0 and (
                        again := _reprint(font, parts[2 * cut + 1], parts[2 * cut + 3], kern - 1000 * char_space)
                    ):
                        x += font.string_widths[again] / 1000 + char_space
                        joined[2 * start] = joined[2 * start][len(again) :]
                joined, kerns = joined[2 * start :], kerns[start:]
        return pieces, self._stretch(font, joined, kerns, x, char_space, word_space, pieces) - after

    def glyphs(self, font: Font, operands: bytes, char_space: float, word_space: float) -> Shape:
        return self._by_glyph(font, parsed(operands, self._pdf), char_space, word_space * font.one_byte)

    def _by_glyph(self, font: Font, parts: Parts, char_space: float, word_space: float) -> Shape:
        pieces: list[Piece] = []
        x, strings = 0.0, parts[1::2]
        self._pdf.budget.spend(sum(map(len, strings)))
        for kern, string in zip(parts[::2], strings, strict=False):
            x -= self._kernings[kern] / 1000
            for code in font.codes(string):
                text, width = font.text[code], font.widths[code] / 1000
                if text:
                    pieces.append((text, x, x + width + font.overhangs.get(text, 0)))
                x += width + char_space + (word_space if code == 32 else 0)
        return pieces, x - self._kernings[parts[-1]] / 1000

    def _stretch(
        self,
        font: Font,
        joined: Parts,
        kerns: Parts,
        x: float,
        char_space: float,
        word_space: float,
        pieces: list[Piece],
    ) -> float:
        """Add the pieces of strings with ordinary kerning between them. Returns the pen's new place.

        `joined` has the strings, and between them the gap code or nothing.
        """
        if not kerns:
            codes, text, width = font.spell(joined[0])
            gaps = 0
        else:
            codes, text, width = font.spell(whole := b"".join(joined))
            width -= sum(map(self._kernings.__getitem__, kerns))
            gaps = whole.count(font.gap) if font.gap else 0
            if gaps and (
                (gaps > 1 and 5 * gaps > 2 * len(text) - 2) or (not text.isascii() and _DOUBTFUL_GAP.search(text))
            ):
                return self._by_word(font, joined, kerns, x, char_space, word_space, pieces)  # perhaps letter-spaced
        end = x + width / 1000
        if char_space:
            end += char_space * (len(codes) - gaps)
        if word_space and 32 in codes:
            if not 0.05 < font.widths[32] / 1000 + word_space + char_space < RUN_GAP:
                return self._by_word(font, joined, kerns, x, char_space, word_space, pieces)
            end += word_space * codes.count(32)
        ink = text.strip(" ")
        if not ink:
            pieces += [(text, x, end)] if text else ()
        elif "  " in ink and ("   " in ink or font.space > RUN_GAP / 2):
            return self._by_word(font, joined, kerns, x, char_space, word_space, pieces)
        elif len(ink) == len(text):
            pieces.append((text, x, end - char_space))
        else:
            before = text.index(ink[0])
            space = (font.widths[codes[0 if before else -1]] / 1000 or font.space) + char_space + word_space
            pieces.append((text, x + before * space, end - char_space - (len(text) - len(ink) - before) * space))
        return end

    def _by_word(
        self,
        font: Font,
        joined: Parts,
        kerns: Parts,
        x: float,
        char_space: float,
        word_space: float,
        pieces: list[Piece],
    ) -> float:
        for kern, string in zip([0, *kerns], joined[::2], strict=True):
            codes = font.codes(string)
            texts = list(map(font.text.__getitem__, codes))
            steps = [font.widths[code] / 1000 + char_space + (word_space if code == 32 else 0) for code in codes]
            places = list(accumulate(steps, initial=x - self._kernings[kern] / 1000))
            outline = "".join([" " if text == " " else "x" for text in texts])
            for word in re.finditer(r" *[^ ]+ *| +", outline):
                start, end = word.span()
                ink = word[0].strip(" ")
                first = start + word[0].find(ink)
                if text := "".join(texts[start:end]):
                    pieces.append((text, places[first], places[first + len(ink)] - char_space))
            x = places[-1]
        return x


def _joint(kernings: Memo[bytes | float, float], gap: bytes, spacing: int, between: bytes | float) -> bytes:
    """Nothing, the gap code for a space, or `_APART` where the pen must judge."""
    kern = kernings[between]
    if -1000 * WORD_GAP + 10 * spacing < kern < _BACK:
        return b""
    return gap if gap and _FAR < kern < 0 else _APART


def _step(font: Font, size: float, shown: bytes) -> tuple[bytes, float]:
    """`<a> Tj 5` as a string and the kerning after it."""
    digits, _, step = shown.split()
    string = unhexlify(digits[1:-1])
    return string, exact(font.string_widths[string] - min(max(float(step) * 1000 / size, -1e12), 1e12))


def _reprint(font: Font, before: bytes, after: bytes, step_back: float) -> bytes:
    """The code with which `after` starts, if that only prints the glyph before it again, for fake bold."""
    code = after[: 1 if font.one_byte else 2]
    if not (code and font.uniform and before.endswith(code)):
        return b""
    return code if abs(step_back - font.string_widths[code]) < REPRINT * font.string_widths[code] else b""


def _overhangs(font: Font, parts: Parts) -> bool:
    return not font.overhangs.keys().isdisjoint(font.spell(b"".join(parts[1::2]))[1])
