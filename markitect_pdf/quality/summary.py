"""The verdicts on pages, summed up for the document. docs/quality.md explains each figure."""

from math import fsum

from ..model.result import PageVerdict, Quality
from .diagnostics import Diagnostics

NEEDS_OCR = ("scanned", "scanned_with_text", "outlined", "garbled")
LOST = (*NEEDS_OCR, "partial", "unreadable")
_SOMELOST = ("unmapped_glyphs", "guessed_text", "repaired")
_MUCHLOST = ("text_truncated", "placeholder_page")


def sum_up(
    backend: str, page_count: int, verdicts: list[PageVerdict], extracted: set[int], notes: Diagnostics
) -> Quality:
    selected = tuple(each.page for each in verdicts)
    judged = [each for each in verdicts if each.verdict != "blank"]
    doubtful = {page for each in notes.all() if each.code == "source.pdf.ocr_doubtful" for page in each.pages}
    lost = sum(each.verdict in LOST or each.page in doubtful for each in judged)
    confidence = fsum(each.confidence for each in judged) / len(judged) if judged else 1.0
    if 4 * lost > len(judged) or any(kind in notes for kind in _MUCHLOST):
        lossiness = "high"
    elif lost or any(kind in notes for kind in _SOMELOST):
        lossiness = "medium"
    else:
        lossiness = "low"
    return Quality(
        backend=backend,
        page_count=page_count,
        selected_pages=selected,
        extracted_page_count=len(extracted),
        page_coverage=round(len(extracted) / len(selected), 4) if selected else 0.0,
        skipped_pages=tuple(page for page in selected if page not in extracted),
        warning_count=len(notes.all()),
        lossiness=lossiness,
        confidence=round(min(confidence, 0.2) if "placeholder_page" in notes else confidence, 4),
        needs_ocr=tuple(each.page for each in verdicts if each.verdict in NEEDS_OCR),
        verdicts=tuple(verdicts),
    )
