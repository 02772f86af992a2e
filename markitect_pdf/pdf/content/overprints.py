"""Glyphs drawn on top of each other: accents over letters, combining marks, and fake bold."""

from unicodedata import ucd_3_2_0 as unicode

from ...model.characters import has_right_to_left, is_mark
from ...model.content import Run

ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_DOTTED = {"ı": "i", "ȷ": "j"}
_STRUCK = {"\u0337l": "ł", "\u0337L": "Ł"}
# Signs that TeX builds from two that overlap.
_BUILT = {
    "↦→": "↦", "↪→": "↪", "←↩": "↩", "−→": "⟶", "←−": "⟵", "←→": "⟷", "=⇒": "⟹", "⇐=": "⟸", "⇐⇒": "⟺", "∼=": "≅",
}  # fmt: skip
REPRINT = 0.3  # of a glyph's width: a second printing is shifted by less, and a real double letter by more
_HALF_ACCENT = 0.25  # em
_BELOW = 0.12, 0.3  # em under a letter where a full stop is its dot; any lower, the letter is a superscript


def _composed(letter: str, mark: str) -> str:
    return _STRUCK.get(mark + letter) or unicode.normalize("NFC", _DOTTED.get(letter, letter) + mark)


def absorb(run: Run, text: str, x0: float, x1: float, y: float) -> str:
    """Settle new text that starts before `run` ends, at about its height. Returns what is left to place."""
    ink, before = text.strip(" "), run.text.rstrip(" ")
    if not before:
        return text
    if before.endswith(ink) and abs(x1 - run.x1) < REPRINT * min((x1 - x0) / len(ink), run.size):
        return ""
    if x0 < run.x1 - 1.2 * run.size:
        return text
    last = run.text[-1]
    if built := _BUILT.get(last + text[0]):
        run.text, run.x1 = run.text[:-1], max(run.x0, min(run.x1, x0))
        return built + text[1:]
    if text == "." and last.isalpha() and _BELOW[0] < (y - run.y) / run.size < _BELOW[1] and x1 < run.x1:
        run.text = run.text[:-1] + _composed(last, "\u0323")
        return ""
    if (mark := ACCENTS.get(last) or (last if last in "\u0337\u0338\u20d7" else "")) and (
        text[0].isalpha() or last == mark
    ):
        run.text, run.x1 = run.text[:-1], max(run.x0, x0)
        return _composed(text[0], mark) + text[1:]
    # An accent that is wider than the next letter only touches this one.
    if text[0] in ACCENTS and last.isalpha() and min((x0 + x1) / 2, x0 + _HALF_ACCENT * run.size) < run.x1:
        run.text = run.text[:-1] + _composed(last, ACCENTS[text[0]])
        return text[1:]
    if is_mark(text[0]) and last != " ":
        marks = next((at for at, character in enumerate(text) if not is_mark(character)), len(text))
        # Right-to-left text is turned round later, which brings its marks behind their letter.
        run.text = run.text[:-1] + text[:marks] + last if has_right_to_left(last) else run.text + text[:marks]
        return text[marks:]
    return text
