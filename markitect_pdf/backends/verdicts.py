"""Judge how far a page's text is what a person sees there. docs/quality.md gives the rules and their reasons."""

from typing import NamedTuple

from ..content.paths import AREA
from ..content.state import PATTERN
from ..content.visibility import outlined_glyphs
from ..model.backend import Notice
from ..model.geometry import area
from .drawn import Drawn
from .plausibility import is_implausible, unknown_characters

_PICTURE = 0.02  # of the page: a smaller image on a page with no text is a mark, not content
_SCAN = 0.6  # of the page
_UNREAD_BAND = 0.55  # of a scan's height with no native text on it
_GARBLED = 0.1  # of the page's characters
_OUTLINES, _OUTLINES_BESIDE_TEXT = 8, 400  # shapes that could be letters


class Verdict(NamedTuple):
    verdict: str
    reason: str
    confidence: float
    notices: list[Notice]


def judge(drawn: Drawn) -> Verdict:
    canvas = drawn.canvas
    damage = [*canvas.damage, *(["a font is missing or damaged"] if any(font.damaged for font in canvas.fonts.values()) else [])]
    if not drawn.page.entries:
        return Verdict("unreadable", "the page's object is lost", 0.0, [])
    if not drawn.visible and damage:
        return Verdict("unreadable", damage[0], 0.0, [])
    painted = 0.0
    for box in dict.fromkeys(box for box, _ in canvas.images):
        painted = min(1.0, painted + area(box) / (area(drawn.page.box) or 1))
    found = _with_text(drawn, painted) if drawn.visible else _without_text(drawn, painted)
    if damage and found.verdict in ("text", "ocr_layer"):
        return Verdict("partial", "; ".join(damage), min(0.5, found.confidence), found.notices)
    return found._replace(notices=found.notices + [Notice("partial_pages", flaw) for flaw in damage])


def _without_text(drawn: Drawn, painted: float) -> Verdict:
    canvas = drawn.canvas
    if painted >= _PICTURE:
        return Verdict("scanned", f"no text; images cover {painted:.0%} of the page", 0.0, [])
    if outlined_glyphs(canvas) >= _OUTLINES or canvas.crowded or len(canvas.images) >= _OUTLINES:
        return Verdict("outlined", "no text, but many shapes that may be letters", 0.0, [])
    if any(paint[4] == PATTERN and paint[0] != AREA for paint in canvas.paints):
        return Verdict("scanned", "no text; a pattern is painted, which may hold a picture", 0.0, [])
    reason = (
        "all text is hidden"
        if drawn.hidden
        else "no text, only simple graphics"
        if canvas.paints
        else "nothing is drawn"
    )
    return Verdict("blank", reason, 1.0, [])


def _with_text(drawn: Drawn, painted: float) -> Verdict:
    by_font: dict[str, list[str]] = {font.name: [] for font in drawn.canvas.fonts.values()} | {"": []}
    for run in drawn.visible:
        by_font[run.style.font].append(run.text)
    total = unknown = wrong = 0
    worst, worst_count, whole_font = "", 0, False
    for name, pieces in by_font.items():
        text = " ".join(pieces)
        length, count = len(text) - text.count(" "), unknown_characters(text)
        total, unknown = total + length, unknown + count
        if is_implausible(text):
            count = length
        wrong += count
        if count > worst_count:
            worst, worst_count, whole_font = name, count, count >= 30 and 2 * count > length
    notices = [Notice("unmapped_glyphs")] if unknown else []
    confidence = max(0.0, 1 - 2 * wrong / (total or 1))
    if guessed := [
        font.name for font in drawn.canvas.fonts.values() if by_font[font.name] and font.guesses_in("".join(by_font[font.name]))
    ]:
        notices.append(Notice("guessed_text"))
        confidence *= 1 - 0.3 * min(1, sum(len(piece) for name in guessed for piece in by_font[name]) / (total or 1))
    if (wrong >= _GARBLED * total > 0 and (wrong > 3 or 2 * wrong >= total)) or whole_font:
        reason = f"{wrong} of {total} characters are unmapped or implausible, most in the font {worst or '(unnamed)'}"
        return Verdict("garbled", reason, min(confidence, 0.5), notices)
    if drawn.ocr_layer:
        return Verdict("ocr_layer", "the text is the hidden OCR layer of a scan", 0.8 * confidence, notices)
    if painted >= _SCAN and _unread_band(drawn) >= _UNREAD_BAND:
        return Verdict(
            "scanned_with_text", f"images cover {painted:.0%} of the page, with text only at its edge", 0.3, notices
        )
    if total < 200 and _unread_band(drawn) >= _UNREAD_BAND and outlined_glyphs(drawn.canvas) >= _OUTLINES_BESIDE_TEXT:
        return Verdict("outlined", "a little text, and many shapes that may be letters", 0.3, notices)
    return Verdict(
        "text",
        f"the text was read, but for {unknown} unknown glyphs" if unknown else "the text was read",
        confidence,
        notices,
    )


def _unread_band(drawn: Drawn) -> float:
    """The largest share of the page's height that has no level text in it."""
    height = drawn.page.box[3]
    levels = sorted([0.0, height, *(run.y for run in drawn.visible if not run.style.angle)])
    turned = sum(len(run.text) for run in drawn.visible if run.style.angle)
    return 0.0 if turned > 400 else max(b - a for a, b in zip(levels, levels[1:], strict=False)) / (height or 1)
