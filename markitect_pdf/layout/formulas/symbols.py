"""The table of commands: no others are ever written. All are known to KaTeX, and to LaTeX with amsmath and amssymb."""

from typing import Literal

Alphabet = Literal[
    "", "upright", "bold", "bold italic", "calligraphic", "script", "blackboard", "fraktur", "sans", "mono"
]  # fmt: skip


def _table(listing: str) -> dict[str, str]:
    """Of `characters command ...`. A command's usual character comes first."""
    words = listing.split()
    return {sign: "\\" + name for signs, name in zip(words[::2], words[1::2], strict=True) for sign in signs}


GREEK = _table("""
    α alpha β beta γ gamma δ delta ϵ epsilon εɛ varepsilon ζ zeta η eta θ theta ϑ vartheta ι iota κ kappa ϰ varkappa
    λ lambda μµ mu ν nu ξ xi π pi ϖ varpi ρ rho ϱ varrho σ sigma ς varsigma τ tau υ upsilon ϕ phi φ varphi χ chi ψ psi
    ω omega ϝ digamma Γ Gamma Δ∆ Delta Θϴ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υϒ Upsilon Φ Phi Ψ Psi Ω\u2126 Omega
""")
RELATIONS = _table("""
    ≤ leq ≥ geq ≠ neq ≡ equiv ≈ approx ∼~ sim ≃ simeq ≅ cong ≍ asymp ∝ propto ≪ ll ≫ gg ≺ prec ≻ succ ⪯ preceq ⪰ succeq
    ≼ preccurlyeq ≽ succcurlyeq ⊂ subset ⊃ supset ⊆ subseteq ⊇ supseteq ⊊ subsetneq ⊋ supsetneq ⊏ sqsubset ⊐ sqsupset
    ⊑ sqsubseteq ⊒ sqsupseteq ∈∊ in ∉ notin ∋ ni ⊢ vdash ⊣ dashv ⊨⊧ models ⊩ Vdash ⊥⟂ perp ∤ nmid ∦ nparallel ≐ doteq
    ≜ triangleq ≲ lesssim ≳ gtrsim ⩽ leqslant ⩾ geqslant ≦ leqq ≧ geqq ≶ lessgtr ≰ nleq ≱ ngeq ≮ nless ≯ ngtr ≁ nsim
    ≇ ncong ⊈ nsubseteq ⊉ nsupseteq ⫋ subsetneqq ⌣ smile ⌢ frown ⋈ bowtie ∴ therefore ∵ because ⊴ trianglelefteq
    → to ← leftarrow ↔ leftrightarrow ⇒ Rightarrow ⇐ Leftarrow ⇔ Leftrightarrow ⟶ longrightarrow ⟵ longleftarrow
    ⟷ longleftrightarrow ⟹ Longrightarrow ⟸ Longleftarrow ⟺ Longleftrightarrow ↦ mapsto ⟼ longmapsto ↪ hookrightarrow
    ↩ hookleftarrow ↑ uparrow ↓ downarrow ↕ updownarrow ⇑ Uparrow ⇓ Downarrow ⇕ Updownarrow ↗ nearrow ↘ searrow
    ↖ nwarrow ↙ swarrow ↼ leftharpoonup ↽ leftharpoondown ⇀ rightharpoonup ⇁ rightharpoondown ⇌ rightleftharpoons
    ⇋ leftrightharpoons ⇄ rightleftarrows ⇝ rightsquigarrow ↠ twoheadrightarrow ↣ rightarrowtail ↛ nrightarrow
    ⇏ nRightarrow ↾ upharpoonright ∣ mid
""") | {"=": "=", "<": "<", ">": ">", "≔": ":=", "≕": "=:"}
OPERATIONS = _table("""
    ± pm ∓ mp × times ÷ div ⋅·∙ cdot ∗* ast ⋆ star ∘◦ circ • bullet ⋄ diamond ⊕ oplus ⊖ ominus ⊗ otimes ⊘ oslash ⊙ odot
    ◯ bigcirc ∪ cup ∩ cap ⊎ uplus ⊔ sqcup ⊓ sqcap ∧ wedge ∨ vee ∖⧵\\ setminus ≀ wr ⋉ ltimes ⋊ rtimes ⊠ boxtimes
    ⊞ boxplus ⊛ circledast ◁⊲ triangleleft ▷⊳ triangleright ⨿ amalg
""") | {"+": "+", "−": "-", "-": "-", "–": "-", "‐": "-", "‒": "-"}
LARGE = _table("""
    ∑ sum ∏ prod ∐ coprod ∫ int ∬ iint ∭ iiint ∮ oint ⋃ bigcup ⋂ bigcap ⨄ biguplus ⨆ bigsqcup ⋀ bigwedge ⋁ bigvee
    ⨁ bigoplus ⨂ bigotimes ⨀ bigodot
""")
OPENING = _table("⟨〈〈 langle ⌊ lfloor ⌈ lceil { {") | {"(": "(", "[": "["}
CLOSING = _table("⟩〉〉 rangle ⌋ rfloor ⌉ rceil } }") | {")": ")", "]": "]"}
BARS = {"∣": "\\mid", "|": "|", "‖": "\\|", "∥": "\\|"}
_OTHERS = _table("""
    ∞ infty ∂ partial ∇ nabla ∀ forall ∃ exists ∄ nexists ¬ neg ∅⌀ emptyset ℓ𝓁 ell ℏħ hbar ℘ wp ℜ Re ℑ Im ℵ aleph ℶ beth
    ı𝚤 imath ȷ𝚥 jmath ⊤ top ⊺ intercal ∠ angle ∡ measuredangle △ triangle ▽ bigtriangledown □◻ square ■ blacksquare
    ▲ blacktriangle ▼ blacktriangledown ◊ lozenge ♣ clubsuit ♢ diamondsuit ♡ heartsuit ♠ spadesuit ♭ flat ♮ natural
    ♯ sharp † dagger ‡ ddagger § S ¶ P ✓ checkmark ∁ complement ′ prime √ surd … ldots ⋯ cdots ⋮ vdots ⋱ ddots
    # # $ $ % % & & _ _
""") | {"∶": ":", "⁄": "/", "∕": "/", "°": "{}^{\\circ}"}
# Greek letters that LaTeX has no command for, because they look like Latin ones.
_LIKE_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))

COMMANDS = GREEK | RELATIONS | OPERATIONS | LARGE | OPENING | CLOSING | BARS | _OTHERS | _LIKE_LATIN
INFIX = frozenset(RELATIONS | OPERATIONS)
BEFORE_OPERAND = INFIX | {"(", "[", ","}  # a plus or a minus after these is a sign, and no operation
INTEGRALS = "∫∬∭∮"
UNPRINTED = "\u2061\u2062\u2063\u2064"  # MathML's operators for applying, multiplying and listing
NEGATION = "\u0338"

FUNCTIONS = frozenset("""
    arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln log max min
    Pr sec sin sinh sup tan tanh
""".split())  # fmt: skip  # noqa: SIM905

OVERLINE, UNDERLINE, OVERBRACE, UNDERBRACE = "\u0305", "\u0332", "⏞", "⏟"
BRACES = OVERBRACE, UNDERBRACE
# By combining mark: the command over one letter, and over more.
ACCENTS = {
    "\u0300": ("\\grave", "\\grave"),
    "\u0301": ("\\acute", "\\acute"),
    "\u0302": ("\\hat", "\\widehat"),
    "\u0303": ("\\tilde", "\\widetilde"),
    "\u0304": ("\\bar", "\\overline"),
    "\u0306": ("\\breve", "\\breve"),
    "\u0307": ("\\dot", "\\dot"),
    "\u0308": ("\\ddot", "\\ddot"),
    "\u030a": ("\\mathring", "\\mathring"),
    "\u030c": ("\\check", "\\check"),
    "\u20d7": ("\\vec", "\\overrightarrow"),
    "\u20d6": ("\\overleftarrow", "\\overleftarrow"),
    OVERLINE: ("\\overline", "\\overline"),
    UNDERLINE: ("\\underline", "\\underline"),
    OVERBRACE: ("\\overbrace", "\\overbrace"),
    UNDERBRACE: ("\\underbrace", "\\underbrace"),
}
# The combining mark that each accent stands for.
MARKS = {mark: mark for mark in ACCENTS if mark not in BRACES} | dict(
    zip("`´ˆ^˜¯ˉ‾˘˙¨˚ˇ", "\u0300\u0301\u0302\u0302\u0303\u0304\u0304\u0304\u0306\u0307\u0308\u030a\u030c", strict=True)
)

ALPHABETS: dict[Alphabet, str] = {
    "upright": "\\mathrm",
    "bold": "\\mathbf",
    "bold italic": "\\boldsymbol",
    "calligraphic": "\\mathcal",
    "script": "\\mathscr",
    "blackboard": "\\mathbb",
    "fraktur": "\\mathfrak",
    "sans": "\\mathsf",
    "mono": "\\mathtt",
}
