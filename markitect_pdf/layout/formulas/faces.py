"""What a font is to mathematics, and which alphabet a letter is from."""

import re
from typing import NamedTuple

from ...model.content import Run, Style
from ..text.maths import MATHS_FONT, MATHS_LETTER, SYMBOL_FONT
from .alphabets import styled
from .tree import Alphabet, Sign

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
_GREEK_CAPITALS = "ΓΔ∆ΘΛΞΠΣΥΦΨΩ\u2126"  # TeX's text fonts have them for formulas
_NEVER_LENT = re.compile(r"^(?:cm|lm|sf|ec)")  # these families have italics for maths alone
_OWN_ITALICS = re.compile("[A-Za-fh-uxz]")  # a family that borrows the rest may have its own g, v, w and y
# More words in a row than a formula has. Mathematical letters make none.
_PROSE = re.compile(r"(?:(?<!\w)[^\W\d_\U0001d400-\U0001d7ff]{2,}+[ ,.;:'’]++(?:[-0-9.,$%]++ |a )?){6}")
_ITALIC_LETTER = re.compile("[𝐴-𝑧]")


class Lettering(NamedTuple):
    """How a font's characters are read."""

    latin: Alphabet  # of its Latin letters
    is_bold: bool
    misnamed: tuple[tuple[str, str], ...]  # characters, and what it draws for them

    def sign(self, character: str) -> Sign:
        if drawn := dict(self.misnamed).get(character):
            return Sign(drawn, "", character)
        is_latin = character.isascii() and character.isalpha()
        return styled(character) or Sign(character, self.latin if is_latin else "bold" if self.is_bold else "")


class Face:
    def __init__(self, style: Style, text: str) -> None:
        """`text` is what the font shows on the page."""
        name = style.font.lower()
        is_symbolic, is_from_tex = SYMBOL_FONT.search(name) is not None, _NEVER_LENT.search(name) is not None
        has_letters = not text.isascii() and MATHS_LETTER.search(text) is not None
        # One font may hold both a text and its mathematical letters.
        is_named = MATHS_FONT.search(name) is not None or (
            has_letters and 2 * len(re.findall("[a-z]", text)) < len(text)
        )
        self.is_symbolic = is_symbolic
        self.is_maths = is_named or is_symbolic  # so that all it shows is mathematics
        self.is_tight = False  # formulas on its page have no room between the letters of a name
        self.has_greek = is_from_tex and any(letter in text for letter in _GREEK_CAPITALS)
        self.is_certain = is_named or self.has_greek  # prose has no use for its Greek letters
        self.hangs = _EXTENSION.search(name) is not None  # TeX's large signs hang from their baseline
        self.is_lent = style.italic and not is_from_tex  # the text's italic, where formulas take their letters from it
        self.shows_maths = self.is_maths or self.has_greek or has_letters  # a line with it is worth a closer look
        is_bold = style.bold or _BOLD.search(name) is not None
        usual: Alphabet = "" if style.italic else "mono" if style.mono else "upright"
        latin = next((alphabet for pattern, alphabet in _ALPHABETS if pattern.search(name)), usual)
        # An author may choose a maths font that has upright letters for the text too.
        self.has_prose = is_named and latin == "upright" and _PROSE.search(text) is not None
        misnamed = _OLD_PHI if is_symbolic else _BULLET if "libertinus" in name else ()
        self.lettering = Lettering(_EMBOLDENED.get(latin, latin) if is_bold else latin, is_bold, misnamed)


Faces = dict[Style, Face]


def faces_of(runs: list[Run]) -> Faces:
    shown: dict[Style, list[str]] = {run.style: [] for run in runs}
    for run in runs:
        shown[run.style].append(run.text)
    texts = {style: "".join(own) for style, own in shown.items()}
    faces = {style: Face(style, text) for style, text in texts.items()}
    maths = [(face, texts[style]) for style, face in faces.items() if face.is_maths]
    if any((_ITALIC_LETTER if face.lettering.latin else _OWN_ITALICS).search(text) for face, text in maths):
        for face in faces.values():
            face.is_lent = False
    if any(style.font.startswith(("CMSY", "CMMI")) for style in faces):  # TeX has set the page, and so its symbols
        for face, _ in maths:
            face.is_certain = True
    if any(style.font.startswith("OpenSymbol") for style in faces):
        for face in faces.values():
            face.is_tight = True
    return faces
