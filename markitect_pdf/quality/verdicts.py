"""Judge how far a page's text is what a person sees there."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from ..model.backend import Notice
from ..model.content import Style
from ..pdf.content.colors import PATTERN
from ..pdf.content.hiding import COVERED
from ..pdf.content.paths import AREA, outlined_glyphs
from ..pdf.drawn import Drawn
from ..pdf.fonts.font import Font
from .pictures import images_over, is_pen_stroke, may_picture_text, painted_share
from .plausibility import is_implausible, is_legacy_font, unknown_characters
from .thresholds import GARBLED, IF_DAMAGED, IF_MOSTLY_UNREAD, IF_OCR_LAYER, LITTLE_TEXT, PICTURE, SCAN

_UNREAD_BAND = 0.55  # of a scan's height with no native text on it
_FEWEST_WRONG = 3  # characters
_WHOLE_FONT = 30  # wrong characters that garble a page, if they are most of one font's
_OUTLINES, _OUTLINES_BESIDE_TEXT = 8, 400  # shapes that could be letters
_OUTLINED_PROSE = 150  # shapes in lines: two or three lines of prose, which are more than a logo or a slogan
_OUTLINED_SHARE = 0.6  # shapes to a character; fewer are the labels of a figure
_SMALLEST_STRIP = 0.002  # of the page
_HANDWRITING = 30  # pen strokes
_MUCH_TEXT = 400  # characters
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
    wrong: int  # unknown or implausible; bullets and leaders aside
    guessed: int
    font: str


def judge(drawn: Drawn) -> Verdict:
    damage = list(drawn.canvas.damage)
    if any(font.damaged for font in drawn.canvas.fonts.values()):
        lack = drawn.canvas.toolbox.pdf.unsupported
        damage.append(f"a font cannot be read, and the file {lack}" if lack else "a font is missing or damaged")
    if not drawn.page.entries:
        return Verdict("unreadable", "the page's object is lost", 0.0, [])
    if not drawn.visible and damage:
        return Verdict("unreadable", damage[0], 0.0, [])
    painted = painted_share(drawn.canvas)
    found = _with_text(drawn, painted) if drawn.visible else _without_text(drawn, painted)
    if damage and found.verdict in ("text", "ocr_layer"):
        return Verdict("partial", "; ".join(damage), min(IF_DAMAGED, found.confidence), found.notices)
    return found._replace(notices=found.notices + [Notice("partial_pages", flaw) for flaw in damage])


def _without_text(drawn: Drawn, painted: float) -> Verdict:
    from .outlines import outlines_in_lines

    canvas = drawn.canvas
    if painted >= PICTURE:
        return Verdict("scanned", f"no text; images cover {painted:.0%} of the page", 0.0, [])
    # Where the page's own text was painted over, the shapes are ornament unless they stand in lines.
    has_letters = outlined_glyphs(canvas.paints, canvas.curves) >= _OUTLINES and (
        COVERED not in drawn.hidden.values() or outlines_in_lines(canvas, wants_oblong=True).oblong > 0
    )
    if has_letters or canvas.crowded or len(canvas.images) >= _OUTLINES:
        return Verdict("outlined", "no text, but many shapes that may be letters", 0.0, [])
    if sum(map(is_pen_stroke, canvas.paints)) >= _HANDWRITING:
        return Verdict("outlined", "no text, but many strokes that may be handwriting", 0.0, [])
    if any(paint.color == PATTERN and not paint.kind & AREA for paint in canvas.paints):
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
    harmless: Counter[Font | None] | None = None
    for font, pieces in by_font.items():
        text, name = " ".join(pieces), font.name if font else ""
        total, unknown = len(text) - text.count(" "), unknown_characters(text) if not font or font.has_unknown else 0
        wrong = total if is_implausible(text) or is_legacy_font(name, text) else unknown
        if unknown and wrong == unknown:
            harmless = _signs_by_font(drawn) if harmless is None else harmless
            wrong -= harmless[font]
        tallies.append(_Tally(total, unknown, wrong, font.guesses_in(text) if font else 0, name))
    return tallies


def _signs_by_font(drawn: Drawn) -> Counter[Font | None]:
    from .signs import signs

    counts: Counter[Font | None] = Counter()
    for run, count in signs(drawn.visible).items():
        counts[drawn.canvas.fonts.get(run.style)] += count
    return counts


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
    if painted >= SCAN and (_unread_band(drawn) >= _UNREAD_BAND or _is_stamped_scan(drawn)):
        reason = f"images cover {painted:.0%} of the page, and most of it has no text"
        return Verdict("scanned_with_text", reason, IF_MOSTLY_UNREAD, notices)
    if _is_outlined(drawn, total):
        return Verdict("outlined", "some text, and many shapes that may be letters", IF_MOSTLY_UNREAD, notices)
    notices += [Notice("image_resource_signal")] * may_picture_text(drawn)
    reason = f"the text was read, but for {unknown} unknown glyph{'s' * (unknown > 1)}"
    return Verdict("text", reason if unknown else "the text was read", confidence, notices)


def _is_under_scan(drawn: Drawn) -> bool:
    """Is an opaque picture of the page painted over most of the text?"""
    pictures = images_over(drawn.canvas, SCAN)
    return any(image.opaque and 2 * paint.runs_before > len(drawn.canvas.runs) for paint, image in pictures)


def _is_stamped_scan(drawn: Drawn) -> bool:
    from .stamps import are_stamps

    images = [image for _, image in images_over(drawn.canvas, _SMALLEST_STRIP)]
    return are_stamps(drawn.visible, drawn.page.box, images)


def _is_outlined(drawn: Drawn, characters: int) -> bool:
    """Are outlines in lines much of the page's text, or do many shapes of any kind fill the room that it leaves?"""
    canvas, enough = drawn.canvas, max(_OUTLINED_PROSE, _OUTLINED_SHARE * characters)
    shapes = outlined_glyphs(canvas.paints, canvas.curves)
    is_sparse = characters < LITTLE_TEXT and shapes >= _OUTLINES_BESIDE_TEXT
    if is_sparse and _unread_band(drawn) >= _UNREAD_BAND:
        return True
    if shapes < enough:
        return False
    from .outlines import outlines_in_lines

    found = outlines_in_lines(canvas, wants_oblong=is_sparse)
    return found.varied >= enough or (is_sparse and found.oblong >= _OUTLINES_BESIDE_TEXT)


def _unread_band(drawn: Drawn) -> float:
    """The largest share of the page's height that has no horizontal text in it."""
    if sum(len(run.text) for run in drawn.visible if run.style.angle) > _MUCH_TEXT:
        return 0.0
    height = drawn.page.box[3]
    baselines = sorted([0.0, height, *(run.y for run in drawn.visible if not run.style.angle)])
    return max(b - a for a, b in pairwise(baselines)) / (height or 1)
