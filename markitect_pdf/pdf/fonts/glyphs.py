"""Glyph names to text: Adobe's list and naming rules, and the names that TeX's and Linotype's maths fonts use."""

import re

from ...model.patterns import lazy
from .tables import table

_MATHS = """
    prime ′ minusplus ∓ circleminus ⊖ circledivide ⊘ circledot ⊙ circlecopyrt ◯ equivasymptotic ≍ diamondmath ⋄
    precedesequal ⪯ followsequal ⪰ lessmuch ≪ greatermuch ≫ follows ≻ similarequal ≃ arrownortheast ↗
    arrowsoutheast ↘ arrownorthwest ↖ arrowsouthwest ↙ owner ∋ triangle △ triangleinv ▽ negationslash \u0338
    mapsto ↦ Rfractur ℜ Ifractur ℑ latticetop ⊤ unionmulti ⊎ turnstileleft ⊢ turnstileright ⊣ floorleft ⌊
    floorright ⌋ ceilingleft ⌈ ceilingright ⌉ angbracketleft ⟨ angbracketright ⟩ bardbl ∥ arrowbothv ↕
    arrowdblbothv ⇕ wreathproduct ≀ coproduct ∐ unionsq ⊔ intersectionsq ⊓ subsetsqequal ⊑ supersetsqequal ⊒
    epsilon1 ϵ pi1 ϖ rho1 ϱ arrowlefttophalf ↼ arrowleftbothalf ↽ arrowrighttophalf ⇀ arrowrightbothalf ⇁
    arrowhookleft ↪ arrowhookright ↩ triangleright ▷ triangleleft ◁ star ⋆ flat ♭ natural ♮ sharp ♯ slurbelow ⌣
    slurabove ⌢ lscript ℓ dotlessj ȷ vector \u20d7 tie ⁀ contintegral ∮ hat ˆ vextendsingle | vextenddouble ∥
    square □ squaresolid ■ check ✓ lessorsimilar ≲ greaterorsimilar ≳ lessorequalslant ⩽ greaterorequalslant ⩾
    planckover2pi ℏ planckover2pi1 ℏ subsetnoteql ⊊ notsubseteql ⊈ defines ≜ notexistential ∄ visiblespace ␣
    squiggleright ⇝ measuredangle ∡ trianglesolid ▲ triangledownsld ▼ diamondsolid ◆ complement ∁ circleR ®
    Delta Δ Omega Ω mu μ Ng Ŋ ng ŋ SS SS hyphenchar - sfthyphen - nbspace \xa0 perthousandzero ‰ Euro €
    suppress \u0337 arrowvertex | arrowtp ↑ arrowbt ↓ radicalbt √ radicalvertex | radicaltp ⌈ radicalex ‾
    bracehtipdownleft ⏞ bracehtipdownright ⏞ bracehtipupleft ⏟ bracehtipupright ⏟ arrowhorizex ⎯ cwm \u200c
    compwordmark \u200c nequal ≠ intercal ⊺ notlessequal ≰ notgreaterequal ≱ emptysetstress ∅ varnothing ∅ nabla ∇
    multicloseleft ⋉ multicloseright ⋊ dblarrowheadright ↠ forces ⊩ satisfies ⊨ squaremultiply ⊠ squareplus ⊞
    lessorgreater ≶ harpoonleftright ⇋ harpoonrightleft ⇌ subsetornotdbleql ⫋ circleasterisk ⊛ notbar ∤
    simequal ≅ nelement ∉ mapstochar ↦ radicallow √ harpoonrightup ⇀ harpoonleftdown ↽
    H11001 + H11002 − H11003 × H11004 ÷ H11005 = H11006 ± H11007 ∓ H11009 ∞ H11011 ∼ H11013 ≡ H11015 ≈ H11021 <
    H11022 > H11032 ′ H11033 ″ H11034 ° H11349 ≤ H11350 ≥ H11545 + H11546 − H11549 = H9004 Δ H9018 Σ H9024 Ω H9251 α
    H9252 β H9253 γ H9254 δ H9255 ε H9256 ζ H9257 η H9258 θ H9259 ι H9260 κ H9261 λ H9262 μ H9263 ν H9264 ξ H9266 π
    H9267 ρ H9268 σ H9270 τ H9273 χ H9274 ψ H9275 ω H9278 φ
"""


def paired(listing: str) -> dict[str, str]:
    """Of `name text name text ...`."""
    words = re.findall(r"[^ \n]+", listing)
    return dict(zip(words[::2], words[1::2], strict=True))


_OWN = paired(_MATHS)
# TeX names the larger forms of a sign by a suffix, and Math Design also its calligraphic and blackboard letters.
_SIZE_SUFFIX = r"(?:(?:[bB]igg?|wide)[0-9]?|display|text|wider|widest|(?<=^[A-Z])(?:cal|bbb))$"
_MATHS_ITALIC = lazy(r"^CMMI|^EUR[MB]|[tp]xb?mi(?!a)|MathItalic|--M-\w*Italic")
_GREEK_FORMS = {15: "ϵ", 34: "ε", 30: "ϕ", 39: "φ"}
_SPELLED = lazy(r"uni((?:[0-9A-Fa-f]{4})+)|u([0-9A-F]{4,6})")


def glyph_text(name: str, dingbats: bool = False) -> str:
    """The text of a glyph name, or "" if the name says nothing."""
    common: dict[str, str] = table("encodings")["glyphs"]
    if found := _OWN.get(name) or common.get(name):
        return found
    if not name or len(name) > 127:
        return ""
    if "." in name:
        return glyph_text(name.partition(".")[0], dingbats)
    if "_" in name:
        parts = [glyph_text(part) for part in name.split("_")]
        return "".join(parts) if all(parts) else ""
    if spelled := _SPELLED.fullmatch(name):
        if spelled[1]:
            return bytes.fromhex(spelled[1]).decode("utf-16-be", "replace")
        return chr(code) if (code := int(spelled[2], 16)) < 0x110000 else ""
    listed: str = table("dingbats" if dingbats else "glyphs").get(name, "")
    stem = re.sub(_SIZE_SUFFIX, "", name)
    return listed or (glyph_text(stem) if stem != name else "")


def by_tex_code(font: str, code: int, text: str) -> str:
    """Where a TeX maths font's names and maps mislead, the code tells: the encodings OML and OMS are fixed."""
    if text in "ϵεϕφ" and code in _GREEK_FORMS and _MATHS_ITALIC.search(font):
        return _GREEK_FORMS[code]
    return chr(code) if "\ue000" <= text <= "\uf8ff" and code > 64 and font.startswith("STIXMathCal") else text


def spells_code(name: str, code: int) -> bool:
    """Is the name just the glyph's own code, as in `a97`, `C97` or `G61`?"""
    digits = name.lstrip("acCGx#").removeprefix("har").lstrip("0")
    return digits in (str(code), f"{code:X}", f"{code:x}")
