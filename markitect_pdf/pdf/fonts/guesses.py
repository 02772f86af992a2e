"""Read a font that does not say what its glyphs are, by a usual numbering that its widths bear out.

Letters have much the same proportions in every text face: `i` is narrow and `m` is wide. A numbering is believed
only if it gives the glyphs those proportions.
"""

import re
from collections.abc import Mapping
from functools import cache
from unicodedata import ucd_3_2_0 as unicode

from .glyphs import glyph_text, paired
from .tables import encoding, table

_MODELS = ("Times-Roman", "Helvetica", "Times-Italic", "Times-Bold", "Helvetica-Bold")
_LIKE, _SAME = 0.2, 0.01  # how far a width may be from its model's: in another face, and in a clone of the face
_MOST = 0.85  # of the glyphs must be like their models
_TOO_FEW = 0.6  # like their models to be letters at all
# Fewer glyphs can fit by chance. A name such as `C84` is evidence in itself; a glyph id is none.
_FEWEST_NAMED, _FEWEST_IDS, _FEWEST_SAME, _FEWEST_MONOSPACED = 6, 12, 3, 20
_SHARED_IDS = range(3, 172)  # beyond these, fonts depart from the Macintosh order in different ways
_NUMBERED = re.compile(r"([A-Za-z]?)([0-9A-Fa-f]{2,4}|[0-9])(?:\..*)?")


def _layout(*parts: tuple[int, str]) -> dict[int, str]:
    return {code: text for first, texts in parts for code, text in enumerate(texts.split(), first)}


# Where TeX's two text encodings differ from ASCII and Latin-1.
_OT1 = _layout((11, "ff fi fl ffi ffl ı ȷ ` ´ ˇ ˘ ¯ ˚ ¸ ß æ œ ø Æ Œ Ø"), (34, "”"), (39, "’"), (92, "“"),
               (0, "Γ Δ Θ Λ Ξ Π Σ Υ Φ Ψ Ω"), (94, "ˆ ˙ ‘"), (123, "– — ˝ ˜ ¨"))  # fmt: skip
_TS1 = _layout((132, "† ‡"), (135, "‰ •"), (151, "™"), (191, "€"))  # the companion font, which has only signs
_T1 = _layout(
    (0, "` ´ ˆ ˜ ¨ ˝ ˚ ˇ ˘ ¯ ˙ ¸ ˛ ‚ ‹ › “ ” „ « » – —"), (25, "ı ȷ ff fi fl ffi ffl"), (39, "’"), (96, "‘"),
    (127, "- Ă Ą Ć Č Ď Ě Ę Ğ Ĺ Ľ Ł Ń Ň Ŋ Ő Ŕ Ř Ś Š Ş Ť Ţ Ű Ů Ÿ Ź Ž Ż IJ İ đ § ă ą ć č ď ě ę ğ ĺ ľ ł ń ň ŋ ő ŕ"),
    (176, "ř ś š ş ť ţ ű ů ÿ ź ž ż ij ¡ ¿ £"), (215, "Œ"), (247, "œ"), (255, "ß"),
)  # fmt: skip
# Typesetters' copies of TeX's symbol font name each sign after the Latin glyph, or the number, of its code.
_SIGNS = """
    onequarter = thorn + eth ( Thorn ) onehalf [ C138 ] C0 − C1 · C2 × C3 ∗ C4 ÷ C6 ± C7 ∓ C8 ⊕ C10 ⊗ C14 ∘ C15 •
    C17 ≡ C18 ⊆ C19 ⊇ C20 ≤ C21 ≥ C24 ∼ C25 ≈ C26 ⊂ C27 ⊃ C28 ≪ C29 ≫ exclam → zero ′ one ∞ two ∈ six \u0338 eight ∀
    nine ∃ b ⌊ c ⌋ d ⌈ e ⌉ f { g } h ⟨ i ⟩ j | k ∥ p √ r ∇
"""
_SIGNS_BY_NAME = paired(_SIGNS)
_RELATION, _BRACKET = 700, 450  # widths: no thorn is as wide as the one, and no eth as narrow as the other


@cache
def _model_widths(model: str) -> dict[str, int]:
    widths: dict[str, int] = table("widths")[model]
    letters = bytes(range(256)).decode("cp1252", "replace").replace("\ufffd", "\0")
    found = {letter: widths.get(name, 0) for letter, name in zip(letters, encoding("WinAnsiEncoding"), strict=True)}
    return found | {"ı": found["i"], "\0": 0}


def _model_width(text: str, model: str) -> float:
    """0 if it is not known. Accented letters are as wide as their bases, and ligatures as their parts."""
    widths = _model_widths(model)
    if text < "\x80" and text in widths:
        return widths[text]
    return sum([widths.get(unicode.normalize("NFD", each)[0], 0) for each in text])


def _ratios(texts: Mapping[int, str], widths: Mapping[int, float], model: str) -> list[float]:
    pairs = ((widths.get(code, 0), _model_width(text, model)) for code, text in texts.items())
    return sorted(own / usual for own, usual in pairs if own and usual)


def _likeness(texts: Mapping[int, str], widths: Mapping[int, float], fewest: int) -> float:
    """The share of glyphs that have the proportions of these texts, at any scale."""
    best = 0.0
    for model in _MODELS:
        ratios = _ratios(texts, widths, model)
        if len(ratios) >= fewest:
            scale = ratios[len(ratios) // 2]
            best = max(best, sum(abs(ratio / scale - 1) < _LIKE for ratio in ratios) / len(ratios))
    return best


def windows_text(code: int) -> str:
    return glyph_text(encoding("WinAnsiEncoding")[code]) if code < 256 else ""


def macintosh_text(glyph: int) -> str:
    return glyph_text(table("programs")["mac"][glyph]) if glyph in _SHARED_IDS else ""


def has_macintosh_order(widths: Mapping[int, float]) -> bool:
    """Do these glyph ids follow the order that most TrueType fonts begin with?"""
    texts = {glyph: macintosh_text(glyph) for glyph in _SHARED_IDS if widths.get(glyph)}
    if len({widths[glyph] for glyph in texts}) < 2:
        return False
    for model in _MODELS:
        ratios = _ratios(texts, widths, model)
        if len(ratios) >= _FEWEST_SAME and sum(abs(ratio - 1) < _SAME for ratio in ratios) >= _MOST * len(ratios):
            return True
    return _likeness(texts, widths, _FEWEST_IDS) >= _MOST


def rules_out_ascii(widths: Mapping[int, float]) -> bool:
    """Are these the widths of something else, such as maths signs? A monospaced font tells nothing."""
    texts = {code: chr(code) for code in range(33, 127) if widths.get(code)}
    return len({widths[code] for code in texts}) > 2 and 0 < _likeness(texts, widths, _FEWEST_NAMED) < _TOO_FEW


def from_numbered_names(names: Mapping[int, str], widths: Mapping[int, float]) -> dict[int, str]:
    """Names such as `C84`, `G54` and `84` keep the code that the glyph had, and `g55` its id."""
    found = {code: match for code, name in names.items() if (match := _NUMBERED.fullmatch(name))}
    best: dict[int, str] = {}
    best_likeness = _MOST
    for base in (10, 16):
        numbers = {code: int(match[2], base) for code, match in found.items() if base == 16 or match[2].isdigit()}
        if len(numbers) < len(found):
            continue
        texts = {code: windows_text(number) for code, number in numbers.items()}
        likeness = _likeness(texts, widths, _FEWEST_NAMED) if len(set(map(widths.get, texts))) > 1 else 0
        letters = sum(map(str.isalpha, texts.values()))
        if not likeness and letters >= _FEWEST_MONOSPACED and len(set(map(widths.get, texts))) == 1:
            likeness = _MOST + letters / len(texts) / 10
        if likeness >= best_likeness:
            best, best_likeness = texts, likeness
        if not best and has_macintosh_order({number: widths.get(code, 0) for code, number in numbers.items()}):
            best = {code: macintosh_text(number) for code, number in numbers.items()}
    return best


def from_tex_layout(widths: Mapping[int, float]) -> dict[int, str]:
    """The ligatures, quotes and accents of a bitmap text font from TeX, which keeps only its codes."""
    letters = {code: chr(code) for code in range(97, 123) if widths.get(code)}
    if not letters and not any(widths.get(code) for code in (*range(65, 91), *range(192, 214), *range(224, 246))):
        return _TS1  # no letters, whether Latin, Cyrillic or Greek
    if _likeness(letters, widths, _FEWEST_NAMED) < _MOST:
        return {}
    used = [code for code in widths if widths[code] and (code in _OT1 or code in _T1)]
    scale = (ratios := _ratios(letters, widths, "Times-Roman"))[len(ratios) // 2]

    def fitting(layout: Mapping[int, str]) -> int:
        usual = (scale * _model_width(layout.get(code) or windows_text(code), "Times-Roman") for code in used)
        return sum(abs(width / widths[code] - 1) < _LIKE for code, width in zip(used, usual, strict=True))

    layouts: list[dict[int, str]] = [{}, _OT1, _T1] if max(used, default=0) < 128 else [{}, _T1]
    return max(layouts, key=fitting)


def from_misnamed_signs(names: Mapping[int, str], widths: Mapping[int, float], glyphs: list[str]) -> dict[int, str]:
    """A maths font that calls `=` onequarter, `+` thorn and its parentheses eth and Thorn."""
    width = {name: widths[code] for code, name in names.items() if widths.get(code) and name != "space"}
    relations = [width[name] >= _RELATION for name in ("onequarter", "thorn") if name in width]
    brackets = [width[name] <= _BRACKET for name in ("eth", "Thorn", "onehalf") if name in width]
    evidence = relations + brackets
    if not (all(evidence) and (evidence or "C0" in glyphs)) or not width.keys().isdisjoint(("a", "o", "t")):
        return {}
    if width.keys().isdisjoint(("thorn", "eth", "Thorn")) and "C0" not in glyphs:  # a true quarter is as wide as `=`
        return {}
    return {code: _SIGNS_BY_NAME[name] for code, name in names.items() if name in _SIGNS_BY_NAME}
