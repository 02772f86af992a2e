"""Maths fonts: what a font is to formulas, and which alphabet a letter is from."""

import re
from typing import NamedTuple
from unicodedata import ucd_3_2_0 as unicode

from ...model.content import Run, Style
from ..text.maths import MATHS_FONT, MATHS_LETTER, SYMBOL_FONT
from .symbols import Alphabet
from .tree import Sign

# What the Latin letters of a font are, by its name in lower case. The first that fits counts.
_ALPHABETS: tuple[tuple[re.Pattern[str], Alphabet], ...] = (
    (re.compile(r"^(?:msbm|bbm|bbold|dsrom)|[tp]xb?syb|-syb-|symbola|blackboard"), "blackboard"),
    (re.compile(r"^euf|[tp]xb?mia|frak"), "fraktur"),
    (re.compile(r"^rsfs|mathscript"), "script"),
    (re.compile(r"^(?:cmb?sy|eus|mt2?sy)|[tp]xb?sy|-sy-|maths?symbols|-symbol-|calligraph"), "calligraphic"),
    (re.compile(r"^(?:cmmi|eur[mb]|mt2?mi)|[tp]xb?mi|maths?-?(?:bold)?italic|--m-\w*italic"), ""),
    (re.compile(r"^(?:cmss|lmsans|sfss)"), "sans"),
)
_BOLD = re.compile(r"^(?:cmmib|cmbsy|eu[rfs]b)|[tp]xb|^kp-.*medium")
_EMBOLDENED: dict[Alphabet, Alphabet] = {"": "bold italic", "upright": "bold"}
_EXTENSION = re.compile(r"^(?:cm|eu|mt2?|n?[tp]xb?)ex|extension|-exa?-|^esint")
_OLD_PHI = ("φ", "ϕ"), ("ϕ", "φ")  # Unicode exchanged the two after Adobe had mapped its Symbol font
_BULLET = (("∙", "•"),)  # elsewhere this operator is drawn, and used, as a dot
_OWN_ITALICS = re.compile("[A-Za-fh-uxz]")  # a family that borrows the rest may have its own g, v, w and y
_ITALIC_LETTER = re.compile("[𝐴-𝑧]")
# More words in a row than a formula has. Mathematical letters make none.
_PROSE = re.compile(r"(?:(?<!\w)[^\W\d_\U0001d400-\U0001d7ff]{2,}+[ ,.;:'’]++(?:[-0-9.,$%]++ |a )?){6}")

# Unicode's mathematical alphabets: of 52 Latin letters, of 58 Greek ones, and of ten digits.
_LATIN_START, _GREEK_START, _DIGITS_START = 0x1D400, 0x1D6A8, 0x1D7CE
_LATIN: tuple[Alphabet, ...] = (
    "bold", "", "bold italic", "calligraphic", "calligraphic", "fraktur", "blackboard", "fraktur",
    "sans", "sans", "sans", "sans", "mono",
)  # fmt: skip
_DIGITS: tuple[Alphabet, ...] = ("bold", "blackboard", "sans", "sans", "mono")
_GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ"
# Those that were encoded earlier, and so are missing there.
_LETTERLIKE: dict[Alphabet, str] = {
    "": "ℎ", "blackboard": "ℂℍℕℙℚℝℤ", "calligraphic": "ℬℰℱℋℐℒℳℛℯℊℴ", "fraktur": "ℭℌℨ",
}  # fmt: skip
_EARLIER = {
    each: Sign(unicode.normalize("NFKC", each), alphabet, each) for alphabet, own in _LETTERLIKE.items() for each in own
}


class FontUse(NamedTuple):
    """All that formulas know of a font. Fonts that are used alike are equal, and share what was read in them."""

    latin: Alphabet  # of its Latin letters
    is_bold: bool
    misnamed: tuple[tuple[str, str], ...]  # characters, and what it draws for them
    is_maths: bool  # so that all it shows is mathematics
    is_symbolic: bool  # a maths font that prose takes signs and Greek letters from too
    is_from_tex: bool  # its text fonts have Greek capitals for formulas, and their italic is never lent
    hangs: bool  # TeX's large signs hang from their baseline
    is_lent: bool  # the text's italic, where formulas take their letters from it
    has_prose: bool = False  # an author may choose a maths font that has upright letters for the text too
    is_tight: bool = False  # formulas on its page have no room between the letters of a name

    def sign(self, character: str) -> Sign:
        if drawn := dict(self.misnamed).get(character):
            return Sign(drawn, "", character)
        is_latin = character.isascii() and character.isalpha()
        return styled(character) or Sign(character, self.latin if is_latin else "bold" if self.is_bold else "")


Fonts = dict[Style, FontUse]


def fonts_of(runs: list[Run], known: dict[tuple[str, bool, bool, bool], FontUse]) -> Fonts:
    """Their names tell most, and what they show on the page the rest."""
    shown: dict[Style, list[str]] = {style: [] for style in {run.style for run in runs}}
    for run in runs:
        shown[run.style].append(run.text)
    fonts: Fonts = {}
    has_italics = False
    for style, texts in shown.items():
        key, text = (style.font, style.bold, style.italic, style.mono), "".join(texts)
        font = known.get(key) or known.setdefault(key, _by_name(style))
        # One font may hold both a text and its mathematical letters.
        if not text.isascii() and MATHS_LETTER.search(text) and 2 * len(re.findall("[a-z]", text)) < len(text):
            font = font._replace(is_maths=True, is_symbolic=False)
        if font.is_maths:
            has_italics = has_italics or bool((_ITALIC_LETTER if font.latin else _OWN_ITALICS).search(text))
            if font.latin == "upright" and not font.is_symbolic and _PROSE.search(text):
                font = font._replace(has_prose=True)
        fonts[style] = font
    is_tight = any(style.font.startswith("OpenSymbol") for style in fonts)
    is_from_tex = any(font.is_maths and font.is_from_tex for font in fonts.values())  # and so are the page's symbols
    for style, font in fonts.items():
        is_lent, is_symbolic = font.is_lent and not has_italics, font.is_symbolic and not is_from_tex
        if is_tight or is_lent != font.is_lent or is_symbolic != font.is_symbolic:
            fonts[style] = font._replace(is_lent=is_lent, is_symbolic=is_symbolic, is_tight=is_tight)
    return fonts


def _by_name(style: Style) -> FontUse:
    name = style.font.lower()
    is_symbolic, is_from_tex = SYMBOL_FONT.search(name) is not None, name.startswith(("cm", "lm", "sf", "ec"))
    is_bold = style.bold or _BOLD.search(name) is not None
    usual: Alphabet = "" if style.italic else "mono" if style.mono else "upright"
    latin = next((alphabet for pattern, alphabet in _ALPHABETS if pattern.search(name)), usual)
    return FontUse(
        latin=_EMBOLDENED.get(latin, latin) if is_bold else latin,
        is_bold=is_bold,
        misnamed=_OLD_PHI if is_symbolic else _BULLET if "libertinus" in name else (),
        is_maths=is_symbolic or MATHS_FONT.search(name) is not None,
        is_symbolic=is_symbolic,
        is_from_tex=is_from_tex,
        hangs=_EXTENSION.search(name) is not None,
        is_lent=style.italic and not is_from_tex,
    )


def styled(character: str) -> Sign | None:
    """One of Unicode's mathematical letters, as a plain letter of an alphabet."""
    code = ord(character)
    if _LATIN_START <= code < _LATIN_START + 52 * len(_LATIN) and character != "𝓁":
        alphabet, at = divmod(code - _LATIN_START, 52)
        return Sign(chr(ord("A") + at if at < 26 else ord("a") + at - 26), _LATIN[alphabet], character)
    if _GREEK_START <= code < _GREEK_START + 5 * len(_GREEK):
        alphabet, at = divmod(code - _GREEK_START, len(_GREEK))
        return Sign(_GREEK[at], "" if alphabet == 1 else "bold", character)
    if _DIGITS_START <= code < _DIGITS_START + 10 * len(_DIGITS):
        alphabet, at = divmod(code - _DIGITS_START, 10)
        return Sign(str(at), _DIGITS[alphabet], character)
    return _EARLIER.get(character)
