"""Bitmap maths fonts from TeX keep only codes and widths. The widths are Computer Modern's, and name the font."""

from collections.abc import Mapping

_CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
# What each code is in TeX's encodings OML, OMS and OMX.
_LETTERS = (
    f"ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁↪↩▷◁0123456789.,</>⋆∂{_CAPITALS}♭♮♯⌣⌢ℓ{_CAPITALS.lower()}ıȷ℘\u20d7⁀"
)
_SYMBOLS = (
    f"−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338↦∀∃¬∅ℜℑ⊤⊥ℵ{_CAPITALS}"
    "∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|∥↕⇕\\≀√∐∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠"
)
_EXTENSIONS = (
    "()[]⌊⌋⌈⌉{}⟨⟩|∥/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪|"
    "⎝⎠⎜⎟⟨⟩⊔⊔∮∮⊙⊙⊕⊕⊗⊗∑∏∫∪∩⊎∧∨∑∏∫∪∩⊎∧∨∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√|⌈∥↑↓⏞⏞⏟⏟⇑⇓"
)
# Their widths in hundredths of an em, in the designs for text and for scripts.
_MODELS = (
    (  # cmmi10
        _LETTERS,
        "62 83 76 69 74 83 78 58 67 61 77 64 57 52 44 41 44 50 47 35 58 58 60 49 44 57 52 57 44 54 60 63 65 62 47 59 "
        "83 52 36 65 100 100 100 100 28 28 50 50 50 50 50 50 50 50 50 50 50 50 28 28 78 50 78 50 53 75 76 71 83 74 64 "
        "79 83 44 55 85 68 97 80 76 64 79 76 61 58 68 58 94 83 58 68 39 39 39 100 100 42 53 43 43 52 47 49 48 58 34 "
        "41 52 30 88 60 48 50 45 45 47 36 57 48 72 57 49 47 32 38 64 50 28",
    ),
    (  # cmmi7
        _LETTERS,
        "69 95 87 80 84 94 89 68 77 72 88 74 65 60 52 48 52 59 54 42 67 68 69 57 52 67 59 66 53 63 69 71 76 72 54 69 "
        "95 59 44 75 114 114 114 114 34 34 59 59 59 59 59 59 59 59 59 59 59 59 34 34 89 59 89 59 61 86 86 82 93 84 72 "
        "89 94 51 63 96 78 109 90 87 73 90 86 70 67 78 67 107 94 67 78 46 46 46 114 114 48 62 50 51 59 54 56 56 67 40 "
        "47 61 36 101 71 56 59 52 53 54 43 68 57 83 65 58 55 40 44 73 59 34",
    ),
    (  # cmsy10
        _SYMBOLS,
        "78 28 78 50 78 50 78 78 78 78 78 78 78 100 50 50 78 78 78 78 78 78 78 78 78 78 78 78 100 100 78 78 100 100 "
        "50 50 100 100 100 78 100 100 61 61 100 100 100 78 28 100 67 67 89 89 0 0 56 56 67 50 72 72 78 78 61 80 66 53 "
        "77 53 72 59 84 54 68 76 69 120 82 80 70 82 85 61 54 63 61 99 71 67 72 67 67 67 67 67 61 61 44 44 44 44 50 50 "
        "39 39 28 50 50 61 50 28 83 75 83 42 67 67 78 78 44 44 44 61 78 78 78 78",
    ),
    (  # cmsy7
        _SYMBOLS,
        "89 34 89 59 89 59 89 89 89 89 89 89 89 114 59 59 89 89 89 89 89 89 89 89 89 89 89 89 114 114 89 89 114 114 "
        "59 59 114 114 114 89 114 114 71 71 114 114 114 89 33 114 77 77 102 102 0 0 65 65 77 59 83 83 89 89 71 92 75 "
        "62 89 62 82 69 98 65 78 87 79 134 94 91 81 94 98 70 65 72 72 114 82 76 82 77 77 77 77 77 71 71 52 52 52 52 "
        "59 59 46 46 34 59 59 71 59 34 94 86 95 49 77 77 89 89 52 52 52 71 89 89 89 89",
    ),
    (  # cmex10
        _EXTENSIONS,
        "46 46 42 42 47 47 47 47 58 58 47 47 33 56 58 58 60 60 74 74 53 53 58 58 58 58 75 75 75 75 104 104 79 79 58 "
        "58 64 64 64 64 81 81 81 81 128 128 81 81 88 88 67 67 67 67 67 67 89 89 89 89 89 89 89 67 88 88 88 88 61 61 "
        "83 111 47 56 111 151 111 151 111 151 106 94 47 83 83 83 83 83 144 128 56 111 111 111 111 111 94 128 56 100 "
        "144 56 100 144 47 47 53 53 53 53 67 67 100 100 100 100 106 106 106 78 67 67 45 45 45 45 78 78",
    ),
)
_SAME = 0.04  # how far a width may be from its model's: it is rounded to pixels, and other sizes differ a little
_FEWEST_GLYPHS, _FEWEST_WIDTHS = 4, 3  # fewer can fit by chance


def from_widths(widths: Mapping[int, float]) -> dict[int, str]:
    """Empty unless every glyph has the width, at one scale, that it has in one of the fonts."""
    used = {code: width for code, width in widths.items() if width}
    if len(used) < _FEWEST_GLYPHS or not all(0 <= code < len(_LETTERS) for code in used):
        return {}
    for texts, listing in _MODELS:
        model = list(map(int, listing.split()))
        usual = [model[code] for code in used]
        if len(set(usual)) >= _FEWEST_WIDTHS and all(usual):
            scales = [width / model[code] for code, width in used.items()]
            if max(scales) * (1 - _SAME) < min(scales) * (1 + _SAME):
                return dict(enumerate(texts))
    return {}
