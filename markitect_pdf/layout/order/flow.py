"""Keep the body in one flow: footnotes go last, and cut paragraphs are joined again."""

from itertools import pairwise

from ..blocks.headings import Body
from ..blocks.paragraphs import Row, same_size
from ..draft import Draft
from ..text import cues

_NOTE_SIZE = 0.93  # of the body's
_MOST_SKIPPED = 12  # captions, tables and notes that a paragraph may continue past


def notes_last(drafts: list[Draft], body: Body) -> list[Draft]:
    """Footnotes at the foot of one column come after the text of all columns."""
    text: list[Draft] = []
    notes: list[Draft] = []
    small: list[Draft] = []  # the small print at the end of the column so far
    for draft, following in pairwise([*drafts, None]):
        assert draft is not None
        if draft.rows and draft.kind != "heading" and draft.rows[0].size < _NOTE_SIZE * body.size:
            small.append(draft)
        else:
            text += *small, draft
            small = []
        if small and (following is None or (following.rows and following.rows[0].y < small[0].rows[0].y)):
            marked = any(cues.NOTE_MARK.match(each.rows[0].text) for each in small)
            under_text = bool(text and text[-1].rows) and text[-1].rows[-1].y < small[0].rows[0].y
            is_notes = marked and under_text and not cues.CAPTION.match(small[0].rows[0].text)
            (notes if is_notes or (following is None and notes) else text).extend(small)
            small = []
    return text + notes


def rejoined(drafts: list[Draft]) -> list[Draft]:
    """Put together a paragraph that a column's end, a figure or a table cut in two."""
    kept: list[Draft] = []
    for draft in drafts:
        if draft.kind == "paragraph" and (start := _unfinished(kept[-_MOST_SKIPPED:], draft.rows)):
            start.rows += draft.rows
        else:
            kept.append(draft)
    return kept


def _unfinished(before: list[Draft], rows: list[Row]) -> Draft | None:
    """The paragraph that these rows go on with. Notes, captions and tables may stand between."""
    first, interrupted = rows[0], False
    goes_on = first.text[0].islower()
    flush = len(rows) > 1 and abs(first.x0 - rows[1].x0) < 0.3 * first.size and not cues.CAPTION.match(first.text)
    for earlier in reversed(before) if (goes_on or flush) and len(first.text) > 15 and not first.marker else ():
        if earlier.kind == "heading":
            return None
        if earlier.table or cues.CAPTION.match(earlier.rows[0].text):
            interrupted = True
        elif earlier.kind != "code" and same_size((last := earlier.rows[-1]).size, first.size) and len(last.text) > 20:
            full = len(earlier.rows) > 1 and last.x1 > earlier.rows[-2].x1 - 2 * last.size
            next_column = first.y < last.y and first.x0 > last.x0
            cut = (next_column and (goes_on or full)) or (interrupted and goes_on and full)
            return (
                earlier if cut and (goes_on or last.font == first.font) and not cues.ends_sentence(last.text) else None
            )
    return None
