"""Put together a paragraph that a column's end, a figure, a box or a table cut in two."""

from collections.abc import Sequence
from itertools import pairwise

from ...model.blocks import EXHIBITS, Block
from ...model.decisions import Measures
from ..text.lines import Line, same_size
from .breaks import WIDEST_PITCH, Break, break_elsewhere, is_fragment, is_tagged_apart
from .paragraphs import LINE_OF_TEXT, LOOSE, SOLID, TIGHTEST

_MOST_SKIPPED = 12  # blocks that a paragraph may continue past
_LINES_OF_LABELS = 6  # of two together: a card has a name, a value and a note
_SAME_PITCH = 0.1  # em
PROSE_ROLES = ("paragraph", "list_item")


def rejoined(blocks: list[Block[Line]]) -> list[Block[Line]]:
    kept: list[Block[Line]] = []
    for at, block in enumerate(blocks):
        host = None
        if block.kind == "paragraph" and kept and not _was_judged_against(kept[-1], block.lines[0]):
            places = range(max(0, len(kept) - _MOST_SKIPPED), len(kept))
            host = _right_above(kept, places, block.lines, blocks[at + 1 : at + 2])
            host = _cut_off(kept, places, block.lines) if host is None else host
        if host is None:
            kept.append(block)
        else:
            kept[host] = kept[host]._replace(lines=[*kept[host].lines, *block.lines])
    return kept


def _was_judged_against(before: Block[Line], line: Line) -> bool:
    return before.kind in PROSE_ROLES and not line.opens_region and before.lines[-1].size == line.size


def _right_above(kept: list[Block[Line]], places: range, lines: Sequence[Line], after: list[Block[Line]]) -> int | None:
    """Text that flows around something is cut into regions, and that thing may have been read between them."""
    for at in places if lines[0].opens_region else places[:-1]:
        if kept[at].kind in PROSE_ROLES and _goes_on_under(kept[at].lines, lines):
            others = [each.lines for each in (*kept[at + 1 :], *after) if each.kind in PROSE_ROLES]
            return None if any(_goes_on_under(kept[at].lines, each) for each in others) else at  # or two columns do
    return None


def _goes_on_under(upper: Sequence[Line], lower: Sequence[Line]) -> bool:
    """At the same pitch. A paragraph's last words may stand under the picture instead."""
    above, line = upper[-1], lower[0]
    if not TIGHTEST < (pitch := (line.y - above.y) / line.size) < WIDEST_PITCH:
        return False
    own = [(b.y - a.y) / line.size for a, b in (*pairwise(upper[-2:]), *pairwise(lower[:2]))]
    if pitch > min(own, default=LOOSE * SOLID) + _SAME_PITCH or above.width < LINE_OF_TEXT * line.size:
        return False
    is_drawn_next = min([each.order for each in line.phrases]) == max([each.order for each in above.phrases]) + 1
    is_last_words = len(lower) == 1 < len(upper) and line.ends_sentence and line.x1 < above.x0 and is_drawn_next
    if (
        line.is_spread
        or above.is_spread
        or is_tagged_apart(above, line)
        or not (is_last_words or (line.x0 <= above.x1 and above.x0 <= line.x1))
    ):
        return False
    return _goes_on(upper, lower, False, {Break.DRAWN_NEXT: is_drawn_next, Break.LONE_LINE: len(upper) == 1})


def _cut_off(kept: list[Block[Line]], places: range, lines: Sequence[Line]) -> int | None:
    """By a column's end or by a float. Text in another size may stand between."""
    first, is_interrupted = lines[0], False
    for at in reversed(places):
        earlier, last = kept[at], kept[at].lines[-1]
        if earlier.kind == "heading":
            break
        if earlier.kind in EXHIBITS:
            is_interrupted = True
        elif earlier.kind in PROSE_ROLES and same_size(last.size, first.size) and not is_fragment(last):
            is_next_column = first.y < last.y and first.x0 > last.x0
            if not (is_next_column or is_interrupted) or _are_labels(earlier.lines, lines):
                break
            more: Measures = {Break.LONE_LINE: len(lines) == 1 or len(earlier.lines) == 1}
            return at if _goes_on(earlier.lines, lines, not is_next_column, more) else None
    return None


def _are_labels(upper: Sequence[Line], lower: Sequence[Line]) -> bool:
    """As on two cards. Text in narrow columns has more lines, or ends its sentence."""
    lines = [*upper, *lower]
    return len(lines) <= _LINES_OF_LABELS and not (lower[-1].ends_sentence or any(line.is_prose for line in lines))


def _goes_on(upper: Sequence[Line], lower: Sequence[Line], is_past: bool, more: Measures) -> bool:
    lower[0].start = break_elsewhere(upper, lower, is_past, more)
    return not lower[0].start
