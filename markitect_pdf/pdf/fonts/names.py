"""What a font's name says of its style. It is read in words: there is no `code` in Unicode, no `ital` in Digital."""

import re
from typing import NamedTuple

from ...model.patterns import lazy

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
# These also count inside a word, since a name such as ARIALBOLDITALIC has only one.
_STEMS = re.compile(
    r"(?<!ko)bold|italic|oblique|courier|typewriter|mono(?=$|[-,]|bold)|black$|code(?=pro)|(?<=bold|ight)it$"
)


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


_BOLD = _words("bold black heavy demi extrablack ultrablack extraheavy blk bd bld bdit bdcn")
_ITALIC = _words("italic ital ita it oblique obli obliq obl slant slanted kursiv bdit")
_MONO = _words("mono monospace monospaced courier typewriter consolas console inconsolata menlo monaco")
_MATH = _words("math maths mathematical mathematica symbol symbols")
# Abbreviations, which count only as a whole part after the family's name. URW's "Medi" is its bold.
_BOLD_SUFFIX, _ITALIC_SUFFIX = _words("b bi medi mediital sb sbi sbit"), _words("i bi sbi")
# TeX's fonts, and those named like them, are abbreviated with no sign of where a word ends.
_TEX_BOLD = re.compile(r"(?:cm|ec|sf)(?:(?:ss)?b[x\di]|s[xo]\d|rb\d|xc\d)|lin\w+tb")
_TEX_ITALIC = re.compile(r"(?:cm|ec|sf)(?:(?:bx)?(?:ti|sl)|[bs]i|so|ssi)\d|lin\w+tb?i\b")
_TEX_MONO = re.compile(r"(?:cm|ec|sf|tx)tt|nimbusmon")
_TEX_MATH = re.compile(r"(?:cm|r?tx|r?px|mt|lm)(?:mi|sy|ex|math)")


# The text fonts of Chinese, Japanese and Korean whose Latin letters are all half an ideograph wide.
_EAST_ASIAN = lazy(
    r"sim(?:sun|hei|kai|fang)|kaiti|fangsong|mingliu|dfkai|mincho|(?:ms|ipa|takao|biz-?ud)[- ]?gothic|^hg|^fz"
    r"|(?:batang|dotum|gulim|gungsuh)che|[^\x00-\x7f]"
)


def is_east_asian_text(name: str) -> bool:
    return _EAST_ASIAN.search(name.lower()) is not None


class Face(NamedTuple):
    bold: bool
    italic: bool
    mono: bool
    math: bool


def words_of(name: str) -> list[str]:
    return " ".join(_WORD.findall(name)).lower().split()


def face_of(name: str) -> Face:
    lower, ordered = name.lower(), words_of(name)
    words = {*ordered, *_STEMS.findall(lower)}
    suffix = lower.replace(",", "-").replace(".", "-").split("-")[1:]
    if "demilight" in lower:
        words.discard("demi")
    if ordered[:1] == ["black"]:  # a family's name, as in Black Chancery
        words.discard("black")
    is_code = "code" in words and ordered[:1] != ["code"] and "bar" not in words  # as in Fira Code
    return Face(
        bold=bool(words & _BOLD or _BOLD_SUFFIX.intersection(suffix) or _TEX_BOLD.match(lower)),
        italic=bool(words & _ITALIC or _ITALIC_SUFFIX.intersection(suffix) or _TEX_ITALIC.match(lower)),
        mono=bool(words & _MONO or is_code or _TEX_MONO.match(lower)),
        math=bool(words & _MATH or _TEX_MATH.match(lower)),
    )
