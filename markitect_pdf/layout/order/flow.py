"""Put together a paragraph that a column's end, a figure or a table cut in two."""

import re

from ..draft import EXHIBITS, Draft
from ..text import cues
from ..text.lines import Line, same_size

_MOST_SKIPPED = 12  # blocks that a paragraph may continue past
_FRAGMENT = 15  # characters: a shorter line is a label, or part of a formula
_LAST_WORDS = re.compile(r"[a-z]\w\w[\w ]*\.")
_FLUSH, _FULL = 0.3, 2  # em between the starts, and between the ends, of lines that are alike


def rejoined(drafts: list[Draft]) -> list[Draft]:
    kept: list[Draft] = []
    for draft in drafts:
        if draft.role == "paragraph" and (start := _unfinished(kept[-_MOST_SKIPPED:], draft.lines)):
            start.lines += draft.lines
        else:
            kept.append(draft)
    return kept


def _unfinished(before: list[Draft], lines: list[Line]) -> Draft | None:
    """The paragraph that these lines go on with. Floats, and text in another size, may stand between."""
    first, interrupted = lines[0], False
    if (len(first.text) <= _FRAGMENT and not _LAST_WORDS.fullmatch(first.text)) or first.marker:
        return None
    for earlier in reversed(before):
        last = earlier.lines[-1]
        if earlier.role == "heading":
            return None
        if earlier.role in EXHIBITS:
            interrupted = True
        elif (
            earlier.role in ("paragraph", "list_item")
            and same_size(last.size, first.size)
            and len(last.text) > _FRAGMENT
        ):
            next_column = first.y < last.y and first.x0 > last.x0
            return earlier if (next_column or interrupted) and _goes_on(earlier.lines, lines, next_column) else None
    return None


def _goes_on(upper: list[Line], lower: list[Line], next_column: bool) -> bool:
    last, first = upper[-1], lower[0]
    if cues.ends_sentence(last.text):
        return False
    full = len(upper) > 1 and last.x1 > upper[-2].x1 - _FULL * last.size
    if first.text[0].islower():
        return next_column or full
    flush = len(lower) > 1 and abs(first.x0 - lower[1].x0) < _FLUSH * first.size
    return full and flush and last.font == first.font
