"""A page after OCR: its text, verdict and warnings. A result that is worse than the page's own text is dropped."""

import re
from typing import NamedTuple

from ...model.backend import Notice, Page
from ...model.blocks import Block, TextLine
from ...model.content import PageContent
from ...model.geometry import Box, transform
from ...model.options import Ocr
from ...quality.plausibility import is_implausible, unknown_characters
from ...quality.summary import NEEDS_OCR
from .garbled import GarbledRuns
from .lines import lines_of
from .merging import is_same_text, merged
from .recognition import Recognition, box_of
from .typography import SetWord
from .words import DOUBTFUL, confidence, length

_JUNK = 0.5  # confidence, below which more is wrong than right
_MOST_OF_IT = 0.7  # of the characters of a sound page, that `always` must find to replace them
_DIGITS = re.compile(r"\d+")
_OF_NATIVE_TEXT = ("unmapped_glyphs", "guessed_text", "annotations_not_read", "hidden_text_in_body")


class Reading(NamedTuple):
    found: Recognition
    width: float  # of the page
    height: float
    scale: float
    reduced: bool  # to fit `max_pixels`


def noting(page: Page, kind: str, detail: str = "") -> Page:
    return page._replace(notices=[*page.notices, Notice(kind, detail)])


def _own_lines(page: Page) -> list[TextLine]:
    in_cells = [line for block in page.blocks for cell in block.cells for line in cell.lines]
    return [line for block in page.blocks for line in block.lines] + in_cells


def _text_of(page: Page) -> str:
    return "".join("".join(each.text for each in (page.content.runs if page.content else _own_lines(page))).split())


def characters_of(page: Page) -> int:
    return len(_text_of(page))


def outcome(page: Page, reading: Reading, own_runs: GarbledRuns, pictures: list[Box] | None, ocr: Ocr) -> Page:
    found, needed = reading.found, page.verdict in NEEDS_OCR
    replaces = ocr.mode == "always" or not page.content
    own = page.content or PageContent(reading.width, reading.height, [])
    if replaces:
        own, own_runs = own._replace(runs=[], tags={}), GarbledRuns([], [], [])
    hint = found.advice
    result = merged(own, own_runs, found, pictures)
    if result.refused:
        page = noting(page, "ocr_dropped", hint or f"the confidence is below {DOUBTFUL}")
    if not result.added:
        if hint and not result.refused and (needed or ocr.mode == "always" or (pictures and not found.words)):
            return noting(page, "ocr_dropped", hint)
        return noting(page, "ocr_found_no_text") if needed and not result.refused else page
    if pictures is None and (flaw := _flaw(page, result.added, ocr)):
        return noting(page, "ocr_dropped", hint or flaw) if needed or ocr.mode == "always" or hint else page
    if ocr.mode == "always" or page.content or not characters_of(page):
        read = page._replace(blocks=(), content=result.content, width=reading.width, height=reading.height)
    elif (read := _beside_blocks(page, result.added)) == page:
        return page
    if not (result.refused and own_runs.garbled):
        read = _judged(read, page, result.added, f"{found.reader} at {72 * reading.scale:.0f} dpi")
    read = read._replace(unsure_numbers=_unsure_numbers(result.added, found))
    if reading.reduced:
        read = noting(read, "ocr_scale_reduced", f"ocr.max_pixels is {ocr.max_pixels}")
    if hint or confidence(result.added) < DOUBTFUL:
        read = noting(read, "ocr_doubtful", hint or f"the confidence is below {DOUBTFUL}")
    return read


def _unsure_numbers(words: list[SetWord], found: Recognition) -> list[TextLine]:
    return [
        TextLine(digits[0], transform(box_of(word), found.skew) if found.skew else box_of(word))
        for word in words
        if word.confidence < found.sure_number and (digits := _DIGITS.search(word.text))
    ]


def _flaw(page: Page, words: list[SetWord], ocr: Ocr) -> str | None:
    """Why the reading of a whole page is worse than none."""
    own = characters_of(page)
    has_good_text = page.verdict == "garbled" or page.verdict not in NEEDS_OCR
    least = DOUBTFUL if has_good_text and (own or ocr.mode == "auto") else _JUNK
    if confidence(words) < least:
        return f"the confidence is below {least}"
    if ocr.mode == "always" and page.verdict not in NEEDS_OCR and length(words) < _MOST_OF_IT * own:
        return "OCR found less text than the page has"
    return None


def _beside_blocks(page: Page, added: list[SetWord]) -> Page:
    """A backend that gives no positions: its sound lines stay, and the lines that it lacks follow them."""
    own, blocks = _own_lines(page), list(page.blocks)
    read = lines_of([word for word in added if word.confidence >= _JUNK])
    if page.verdict == "garbled":
        own = [line for line in own if not unknown_characters(line.text) and not is_implausible(line.text)]
        blocks = [Block("lines", own)]
    new = [line for line in read if not any(_holds(each.text, line.text) for each in own)]
    return page._replace(blocks=[*blocks, Block("lines", new)]) if new else page


def _holds(own: str, read: str) -> bool:
    """An engine may give each cell of a row as a line."""
    return f" {read} " in f" {own} " or is_same_text(read, own)


def _judged(read: Page, before: Page, added: list[SetWord], reader: str) -> Page:
    """Text that the page had counts as sure."""
    text = _text_of(read)
    share = min(1.0, length(added) / len(text))
    stale = _OF_NATIVE_TEXT if share == 1 else () if unknown_characters(text) else ("unmapped_glyphs",)
    own = 1.0 if before.verdict in NEEDS_OCR else before.confidence
    return read._replace(
        verdict="partial" if before.verdict == "partial" and share < 1 else "ocr",
        reason=f"read by {reader}" if share == 1 else f"{length(added)} of {len(text)} characters read by {reader}",
        confidence=share * confidence(added) + (1 - share) * own,
        notices=[notice for notice in read.notices if notice.kind not in stale],
    )
