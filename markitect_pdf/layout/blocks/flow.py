"""Put together a paragraph that a column's end, a figure, a box or a table cut in two."""

import re
from collections.abc import Sequence

from ...lexicon.sentences import ends_sentence, has_east_asian, has_no_case, has_no_stops
from ...model.blocks import EXHIBITS, Block
from ..text.lines import Line, ends_full, same_size, wraps_into
from .paragraphs import FIRST_IN_COLUMN, NOT_UNDER, goes_on_under

_MOST_SKIPPED = 12  # blocks that a paragraph may continue past
_FRAGMENT = 15  # characters: a shorter line is a label, or part of a formula
_LAST_WORDS = re.compile(r"[a-z]\w\w[\w ]*\.")
_FLUSH = 0.3  # em between the starts of lines that are alike
_PROSE = ("paragraph", "list_item")


def rejoined(blocks: list[Block[Line]]) -> list[Block[Line]]:
    kept: list[Block[Line]] = []
    for at, block in enumerate(blocks):
        before = kept[-_MOST_SKIPPED:]
        if block.kind == "paragraph" and (
            start := _right_above(before, block, blocks[at + 1 : at + 2]) or _unfinished(before, block.lines)
        ):
            place = max(place for place, each in enumerate(kept) if each is start)
            kept[place] = start._replace(lines=[*start.lines, *block.lines])
        else:
            kept.append(block)
    return kept


def _right_above(before: list[Block[Line]], block: Block[Line], after: list[Block[Line]]) -> Block[Line] | None:
    """Text that flows around something is cut into regions, and that thing may have been read between them."""
    if block.reason not in (FIRST_IN_COLUMN, NOT_UNDER):
        if not before or before[-1].lines[-1].size == block.lines[0].size:
            return None
        before = before[:-1]  # it was judged against a caption or the like
    start = next((each for each in before if each.kind in _PROSE and goes_on_under(each.lines, block.lines)), None)
    others = [*before[before.index(start) + 1 :], *after] if start else []
    if start and any(each.kind in _PROSE and goes_on_under(start.lines, each.lines) for each in others):
        return None  # two columns start under it
    return start


def _unfinished(before: list[Block[Line]], lines: Sequence[Line]) -> Block[Line] | None:
    """The paragraph that these lines go on with. Floats, and text in another size, may stand between."""
    first, interrupted = lines[0], False
    if (_is_fragment(first.text) and not _may_be_last_words(first.text)) or first.marker:
        return None
    for earlier in reversed(before):
        last = earlier.lines[-1]
        if earlier.kind == "heading":
            return None
        if earlier.kind in EXHIBITS:
            interrupted = True
        elif earlier.kind in _PROSE and same_size(last.size, first.size) and not _is_fragment(last.text):
            next_column = first.y < last.y and first.x0 > last.x0
            return earlier if (next_column or interrupted) and _goes_on(earlier.lines, lines, next_column) else None
    return None


def _goes_on(upper: Sequence[Line], lower: Sequence[Line], next_column: bool) -> bool:
    last, first = upper[-1], lower[0]
    if last.ends_sentence:
        return False
    is_caseless = has_no_case(first.text)
    full = ends_full(upper) if len(upper) > 1 else next_column and wraps_into(last.printed, first.printed)
    if first.text[0].islower():
        return next_column or full
    flush = abs(first.x0 - lower[1].x0) < _FLUSH * first.size if len(lower) > 1 else is_caseless and next_column
    return full and flush and last.font == first.font


def _is_fragment(text: str) -> bool:
    return len(text) <= _FRAGMENT and not has_east_asian(text, _FRAGMENT // 2)


def _may_be_last_words(text: str) -> bool:
    if has_no_case(text):
        return ends_sentence(text) or has_no_stops(text)
    return _LAST_WORDS.fullmatch(text) is not None
