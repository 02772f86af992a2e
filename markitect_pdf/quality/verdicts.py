"""Judge how far a page's text is what a person sees there. docs/quality.md gives the rules and their reasons."""

from itertools import pairwise
from typing import NamedTuple

from ..model.backend import Notice
from ..model.content import Style
from ..model.geometry import Box, area
from ..pdf.content.paths import AREA, IMAGE, STROKE, Paint
from ..pdf.content.state import PATTERN
from ..pdf.content.visibility import outlined_glyphs
from ..pdf.drawn import Drawn
from ..pdf.fonts.font import Font
from .plausibility import is_implausible, is_legacy_font, unknown_characters
from .thresholds import GARBLED, IF_DAMAGED, IF_MOSTLY_UNREAD, IF_OCR_LAYER, LITTLE_TEXT, PICTURE, SCAN

_UNREAD_BAND = 0.55  # of a scan's height with no native text on it
_FEWEST_WRONG = 3  # characters
_WHOLE_FONT = 30  # wrong characters that garble a page, if they are most of one font's
_OUTLINES, _OUTLINES_BESIDE_TEXT = 8, 400  # shapes that could be letters
_HANDWRITING, _STROKE_POINTS = 30, 12  # strokes, each with more points than a frame or a circle has
_MUCH_TEXT = 400  # characters
_GRID = 64  # cells each way, in which the area of overlapping images is counted
_IF_GUESSED = 0.7  # what is left of the confidence


class Verdict(NamedTuple):
    verdict: str
    reason: str
    confidence: float
    notices: list[Notice]


class _Tally(NamedTuple):
    """Characters, spaces aside."""

    total: int
    unknown: int
    wrong: int  # unknown or implausible
    guessed: int
    font: str


def judge(drawn: Drawn) -> Verdict:
    damage = list(drawn.canvas.damage)
    if any(font.damaged for font in drawn.canvas.fonts.values()):
        damage.append("a font is missing or damaged")
    if not drawn.page.entries:
        return Verdict("unreadable", "the page's object is lost", 0.0, [])
    if not drawn.visible and damage:
        return Verdict("unreadable", damage[0], 0.0, [])
    painted = _painted_share([box for box, _ in drawn.canvas.images], drawn.page.box)
    found = _with_text(drawn, painted) if drawn.visible else _without_text(drawn, painted)
    if damage and found.verdict in ("text", "ocr_layer"):
        return Verdict("partial", "; ".join(damage), min(IF_DAMAGED, found.confidence), found.notices)
    return found._replace(notices=found.notices + [Notice("partial_pages", flaw) for flaw in damage])


def _painted_share(boxes: list[Box], page: Box) -> float:
    """The share of the page under images. Where they overlap, it counts once."""
    share = 0.0
    for box in boxes:
        share += area(box) / (area(page) or 1)
    if len(boxes) < 2 or not share >= PICTURE or not area(page):
        return share
    rows = [0] * _GRID
    for box in dict.fromkeys(boxes):
        left, top, right, bottom = (round(_GRID * side / page[2 + at % 2]) for at, side in enumerate(box))
        for row in range(top, bottom):
            rows[row] |= (1 << right) - (1 << left)
    return min(share, max(PICTURE, sum(map(int.bit_count, rows)) / _GRID**2))


def _is_pen_stroke(paint: Paint) -> bool:
    return paint.kind == STROKE and paint.path.count(b"l") + 3 * paint.path.count(b"c") > _STROKE_POINTS


def _without_text(drawn: Drawn, painted: float) -> Verdict:
    canvas = drawn.canvas
    if painted >= PICTURE:
        return Verdict("scanned", f"no text; images cover {painted:.0%} of the page", 0.0, [])
    if outlined_glyphs(canvas) >= _OUTLINES or canvas.crowded or len(canvas.images) >= _OUTLINES:
        return Verdict("outlined", "no text, but many shapes that may be letters", 0.0, [])
    if sum(map(_is_pen_stroke, canvas.paints)) >= _HANDWRITING:
        return Verdict("outlined", "no text, but many strokes that may be handwriting", 0.0, [])
    if any(paint.color == PATTERN and paint.kind != AREA for paint in canvas.paints):
        return Verdict("scanned", "no text; a pattern is painted, which may hold a picture", 0.0, [])
    if drawn.hidden:
        return Verdict("blank", "all text is hidden", 1.0, [])
    return Verdict("blank", "no text, only simple graphics" if canvas.paints else "nothing is drawn", 1.0, [])


def _tallies(drawn: Drawn) -> list[_Tally]:
    """One for each font: a table in a bad font must not pass for the good prose around it."""
    by_style: dict[Style, list[str]] = {}
    for run in drawn.visible:
        if run.style in by_style:
            by_style[run.style].append(run.text)
        else:
            by_style[run.style] = [run.text]
    by_font: dict[Font | None, list[str]] = {}
    for style, pieces in by_style.items():
        by_font.setdefault(drawn.canvas.fonts.get(style), []).extend(pieces)
    tallies = []
    for font, pieces in by_font.items():
        text, name = " ".join(pieces), font.name if font else ""
        total, unknown = len(text) - text.count(" "), unknown_characters(text) if not font or font.has_unknown else 0
        wrong = total if is_implausible(text) or is_legacy_font(name, text) else unknown
        tallies.append(_Tally(total, unknown, wrong, font.guesses_in(text) if font else 0, name))
    return tallies


def _with_text(drawn: Drawn, painted: float) -> Verdict:
    tallies = _tallies(drawn)
    total, unknown, wrong, guessed = map(sum, zip(*[tally[:4] for tally in tallies], strict=True))
    notices = [Notice(kind) for kind, count in (("unmapped_glyphs", unknown), ("guessed_text", guessed)) if count]
    confidence = max(0.0, 1 - 2 * wrong / (total or 1)) * (1 - (1 - _IF_GUESSED) * guessed / (total or 1))
    if wrong and (
        (wrong >= GARBLED * total and (wrong >= _FEWEST_WRONG or 2 * wrong >= total))
        or any(tally.wrong >= _WHOLE_FONT and 2 * tally.wrong > tally.total for tally in tallies)
    ):
        font = max(tallies, key=lambda tally: tally.wrong).font or "(unnamed)"
        reason = f"{wrong} of {total} characters are unmapped or implausible, most in the font {font}"
        return Verdict("garbled", reason, min(confidence, IF_DAMAGED), notices)
    if 2 * drawn.ocr_layer >= total > 0 or (painted >= SCAN and (drawn.ocr_layer or _is_under_scan(drawn))):
        return Verdict("ocr_layer", "the text is the hidden OCR layer of a scan", IF_OCR_LAYER * confidence, notices)
    if painted >= SCAN and _unread_band(drawn) >= _UNREAD_BAND:
        reason = f"images cover {painted:.0%} of the page, and most of it has no text"
        return Verdict("scanned_with_text", reason, IF_MOSTLY_UNREAD, notices)
    if (
        total < LITTLE_TEXT
        and _unread_band(drawn) >= _UNREAD_BAND
        and outlined_glyphs(drawn.canvas) >= _OUTLINES_BESIDE_TEXT
    ):
        return Verdict("outlined", "a little text, and many shapes that may be letters", IF_MOSTLY_UNREAD, notices)
    reason = f"the text was read, but for {unknown} unknown glyph{'s' * (unknown > 1)}"
    return Verdict("text", reason if unknown else "the text was read", confidence, notices)


def _is_under_scan(drawn: Drawn) -> bool:
    """Is an opaque picture of the page painted over most of the text?"""
    canvas, pdf = drawn.canvas, drawn.canvas.toolbox.pdf
    paints = (paint for paint in canvas.paints if paint.kind == IMAGE)
    return any(
        area(box) >= SCAN * area(drawn.page.box)
        and 2 * paint.runs_before > len(canvas.runs)
        and paint.ink.is_opaque()
        and pdf.as_dict(ref).keys().isdisjoint(("SMask", "Mask", "SMaskInData"))
        and pdf.resolve(pdf.as_dict(ref).get("ImageMask")) is not True
        for (box, ref), paint in zip(canvas.images, paints, strict=False)
    )


def _unread_band(drawn: Drawn) -> float:
    """The largest share of the page's height that has no horizontal text in it."""
    if sum(len(run.text) for run in drawn.visible if run.style.angle) > _MUCH_TEXT:
        return 0.0
    height = drawn.page.box[3]
    baselines = sorted([0.0, height, *(run.y for run in drawn.visible if not run.style.angle)])
    return max(b - a for a, b in pairwise(baselines)) / (height or 1)
