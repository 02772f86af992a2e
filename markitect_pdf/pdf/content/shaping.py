"""The strings of a text operator to fragments of text with their places.

A stretch of ordinary kerning is decoded in bulk: its strings are joined, with the font's gap code wherever the
kerning makes a space. Wide gaps and steps back cut it into fragments, whose meaning the pen then judges.
"""

import re
from binascii import unhexlify
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from math import fsum

from ...model.characters import POINTS, has_right_to_left, is_unspaced
from ...model.content import RUN_GAP, WORD_GAP
from ...model.patterns import lazy
from ..fonts.font import Font, Fragment, Memo, Shape
from ..syntax.file import PdfFile
from .operands import Kerned, lone_string, split
from .overprints import REPRINT

# Kerning, in thousandths of an em, that may be a cell's edge or an overprint. Floats compare faster with floats.
_FAR, _BACK = -450.0, 180.0
# Character spacing, in em, beyond which it may be parting words or cells.
LOOSEST, _TIGHTEST = 0.1, -0.25
CLOSED = 0.03  # em: letters no further apart than this have no space between them, even if one was drawn
_NARROW_SPACE = _BACK / 1000 + CLOSED  # ordinary kerning can close it
_ACCENT = lazy("[¨¯´¸ˆ-˝]")
_POINT = lazy(f"[{POINTS}]")
_SHORT = 24  # bytes of an operand that is likely to come again
_LONG = 2048  # bytes of an operand that is charged by its length
_MOST_REMEMBERED = 4096


class Shaper:
    """Spacing is in em throughout."""

    def __init__(self, pdf: PdfFile) -> None:
        self._pdf = pdf
        self._steps: Memo[tuple[Font, float], Memo[bytes, tuple[bytes, float]]] = Memo(
            lambda key: Memo(partial(_step, *key), _MOST_REMEMBERED), 64
        )

    def shape(self, font: Font, operands: bytes, char_space: float, word_space: float) -> Shape:
        length = len(operands)
        if length > _LONG:
            self._pdf.budget.spend(length)
        string = lone_string(operands)
        if (
            string
            and (font.one_byte or not word_space)
            and _TIGHTEST < char_space < LOOSEST
            and not (font.overhangs or font.vertical)
        ):
            fragments: list[Fragment] = []
            found: Shape = fragments, _stretch(font, [string], (), (), 0.0, char_space, word_space, fragments)
        else:
            strings, kerns = split(operands, self._pdf)
            found = self.arrange(font, strings, kerns, char_space, word_space)
        if length <= _SHORT and not (char_space or word_space or font.text.phrases):
            if len(font.shapes) > _MOST_REMEMBERED:
                font.shapes.clear()
            font.shapes[operands] = found
        return found

    def chained(self, font: Font, size: float, operands: bytes, chain: bytes) -> Kerned:
        """`<a> Tj 5 0 Td <b> Tj` as the one `TJ` that it amounts to. Raises ValueError for other operands."""
        pairs = list(map(self._steps[font, size].__getitem__, (b"d" + operands + chain).split(b" 0 T")))
        return [string for string, _ in pairs], [0.0, *[kern for _, kern in pairs]]

    def arrange(
        self, font: Font, strings: list[bytes], kerns: list[float], char_space: float, word_space: float
    ) -> Shape:
        if not _TIGHTEST < char_space < LOOSEST or not strings or (font.overhangs and _overhangs(font, strings)):
            self._pdf.budget.spend(sum(map(len, strings)))
            return self.glyphs(font, strings, kerns, char_space, word_space)
        if font.vertical:
            kerns, char_space, word_space = _downward(kerns, char_space, word_space)
        if word_space and not font.one_byte:
            word_space = 0.0
        fragments: list[Fragment] = []
        joints: Sequence[bytes] = ()
        x, after, inner = -kerns[0] * 0.001, kerns[-1] * 0.001, kerns[1:-1]
        if inner:
            space = -1000.0 * (WORD_GAP - char_space if char_space < 0.0 else WORD_GAP)
            joints, cuts = _joints(inner, space, font.gap)
            if cuts:
                start, drawn, strings = 0, strings, strings.copy()
                for cut in cuts:
                    part, between, gaps = strings[start : cut + 1], inner[start:cut], joints[start:cut]
                    x = _stretch(font, part, between, gaps, x, char_space, word_space, fragments) - inner[cut] * 0.001
                    start = cut + 1
                    if inner[cut] > 0 and (
                        again := _reprint(font, drawn[cut], drawn[start], inner[cut] - 1000 * char_space)
                    ):
                        x += font.string_widths[again] * 0.001 + char_space
                        strings[start] = drawn[start][len(again) :]
                strings, inner, joints = strings[start:], inner[start:], joints[start:]
        return fragments, _stretch(font, strings, inner, joints, x, char_space, word_space, fragments) - after

    def glyphs(
        self, font: Font, strings: list[bytes], kerns: list[float], char_space: float, word_space: float
    ) -> tuple[list[Fragment], float]:
        """A fragment for each glyph, placed as ISO 32000-2, 9.4.4 says."""
        if font.vertical:
            kerns, char_space, word_space = _downward(kerns, char_space, word_space)
        word_space *= font.one_byte
        fragments: list[Fragment] = []
        x = 0.0
        for kern, string in zip(kerns, strings, strict=False):
            x -= kern * 0.001
            for code in font.codes(string):
                text, width = font.text[code], font.widths[code] * 0.001
                if text:
                    fragments.append((text, x, x + width + font.overhangs.get(text, 0)))
                x += width + char_space + (word_space if code == 32 else 0)
        return fragments, x - kerns[-1] * 0.001


def _joints(kerns: list[float], space: float, gap: bytes) -> tuple[list[bytes], list[int]]:
    """What stands for each kerning, nothing or the gap code; and the places of those that cut the text instead."""
    joints: list[bytes] = []
    cuts, back, far = [], _BACK, _FAR if gap else space
    for kern in kerns:  # a loop over locals is faster than a comprehension over cells
        if kern > space and kern < back:
            joints.append(b"")
        else:
            if not (kern > far and kern <= space):
                cuts.append(len(joints))
            joints.append(gap)
    return joints, cuts


def _downward(kerns: list[float], char_space: float, word_space: float) -> tuple[list[float], float, float]:
    """In vertical writing the pen moves against the axis that spacing is given in."""
    return [-kern for kern in kerns], -char_space, -word_space


def _stretch(
    font: Font,
    strings: list[bytes],
    kerns: Sequence[float],
    joints: Sequence[bytes],
    x: float,
    char_space: float,
    word_space: float,
    fragments: list[Fragment],
) -> float:
    """Add the fragments of strings with ordinary kerning between them. Returns the pen's new place.

    For each kerning, `joints` has the gap code or nothing.
    """
    gaps = len(joints) - joints.count(b"") if joints else 0
    if gaps:
        woven = [*strings, *joints]
        woven[::2], woven[1::2] = strings, joints
        codes, text, width = font.spell(b"".join(woven))
        if not text.isascii() and _has_doubtful_gap(font, text):
            return _by_word(font, strings, kerns, x, char_space, word_space, fragments)
    else:
        codes, text, width = font.spell(b"".join(strings))
    if kerns and font.beyond_latin and _POINT.search(text) and any(kerns):  # it is placed, and may be first or last
        return _by_word(font, strings, kerns, x, char_space, word_space, fragments)
    end = x + (width - fsum(kerns) if kerns else width) * 0.001
    if char_space:
        end += char_space * (len(codes) - gaps)
    ink = text.strip(" ")
    space = font.space + char_space + word_space
    if space < _NARROW_SPACE and kerns and text.count(" ") > gaps and max(kerns) * 0.001 > space - CLOSED:
        return _by_word(font, strings, kerns, x, char_space, word_space, fragments)
    if word_space and 32 in codes:
        if ink and not 0.05 < font.widths[32] * 0.001 + word_space + char_space < RUN_GAP:
            return _by_word(font, strings, kerns, x, char_space, word_space, fragments)
        end += word_space * codes.count(32)
    if not ink:
        fragments += [(text, x, end)] if text else ()
    elif "  " in ink and ("   " in ink or font.space > RUN_GAP / 2):
        return _by_word(font, strings, kerns, x, char_space, word_space, fragments)
    elif len(ink) == len(text):
        fragments.append((text, x, end - char_space))
    else:
        before = text.index(ink[0])
        space = (font.widths[codes[0 if before else -1]] * 0.001 or font.space) + char_space + word_space
        if before and kerns and len(strings[0]) == before * (2 - font.one_byte):  # kerning follows the spaces
            x -= kerns[0] * 0.001
        fragments.append((text, x + before * space, end - char_space - (len(text) - len(ink) - before) * space))
    return end


def _by_word(
    font: Font,
    strings: list[bytes],
    kerns: Sequence[float],
    x: float,
    char_space: float,
    word_space: float,
    fragments: list[Fragment],
) -> float:
    for kern, string in zip([0, *kerns], strings, strict=True):
        codes, whole, width = font.spell(string)
        x -= kern * 0.001
        if " " not in whole and not word_space:
            start, x = x, x + width * 0.001 + char_space * len(codes)
            fragments += [(whole, start, x - char_space)] if whole else ()
            continue
        texts = list(map(font.text.__getitem__, codes))
        steps = [font.widths[code] * 0.001 + char_space + (word_space if code == 32 else 0) for code in codes]
        places = list(accumulate(steps, initial=x))
        outline = "".join([" " if text == " " else "x" for text in texts])
        for word in re.finditer(r" *[^ ]+ *| +", outline):
            ink = word[0].strip(" ")
            first = word.start() + word[0].find(ink)
            if text := "".join(texts[word.start() : word.end()]):
                fragments.append((text, places[first], places[first + len(ink)] - char_space))
        x = places[-1]
    return x


def _has_doubtful_gap(font: Font, text: str) -> bool:
    """A gap may be no space beside an accent, in Chinese or Japanese, and in right-to-left text, whose punctuation
    may be drawn into the gap from another font.
    """
    return bool(
        _ACCENT.search(text) or (font.beyond_latin and (has_right_to_left(text) or any(map(is_unspaced, text))))
    )


def _step(font: Font, size: float, shown: bytes) -> tuple[bytes, float]:
    """`d <a> Tj 5` as a string and the kerning after it. The last of a chain has no step."""
    digits, _, step = shown[1:].partition(b"Tj")
    if not (digits := digits.strip()).startswith(b"<"):
        raise ValueError
    string = unhexlify(digits[1:-1])
    return string, font.string_widths[string] - float(step) * 1000 / size if step else 0.0


def _reprint(font: Font, before: bytes, after: bytes, step_back: float) -> bytes:
    """The code with which `after` starts, if that only prints the glyph before it again, for fake bold."""
    code = after[: 1 if font.one_byte else 2]
    if not (code and font.uniform and before.endswith(code)):
        return b""
    return code if abs(step_back - font.string_widths[code]) < REPRINT * font.string_widths[code] else b""


def _overhangs(font: Font, strings: list[bytes]) -> bool:
    return not font.overhangs.keys().isdisjoint(font.spell(b"".join(strings))[1])
