"""Footnotes: marked small print at the foot of a column. They are read after the text of all columns."""

import re

from ..body import Body
from ..draft import Draft

_NOTE_SIZE = 0.93  # of the body's
_NOTE_MARK = re.compile(r"[0-9]{1,3}(?![0-9.,])|[*∗†‡⋆§¶]")
_MAY_BE_NOTES = ("paragraph", "list_item", "code")


def notes_last(drafts: list[Draft], body: Body) -> list[Draft]:
    text: list[Draft] = []
    notes: list[Draft] = []
    small: list[Draft] = []  # the small print at the end of the column so far
    for at, draft in enumerate(drafts, 1):
        if draft.role in _MAY_BE_NOTES and (draft.lines[0].size < _NOTE_SIZE * body.size or draft.tagged_as == "Note"):
            small.append(draft)
        else:
            text += *small, draft
            small = []
        is_last = at == len(drafts)
        if small and (is_last or drafts[at].lines[0].y < small[0].lines[0].y):
            if _are_notes(small, text[-1] if text else None):
                _mark(small)
                notes += small
            else:
                (notes if is_last else text).extend(small)
            small = []
    return text + notes


def _is_marked(draft: Draft) -> bool:
    first = draft.lines[0]
    return first.has_note_mark or draft.tagged_as == "Note" or _NOTE_MARK.match(first.text) is not None


def _are_notes(small: list[Draft], before: Draft | None) -> bool:
    """Notes under a table or a caption belong to that, and stay with it."""
    under_text = before is not None and before.role not in ("table", "figure", "caption")
    return (
        under_text and before is not None and before.lines[-1].y < small[0].lines[0].y and any(map(_is_marked, small))
    )


def _mark(small: list[Draft]) -> None:
    for draft in small:
        if _is_marked(draft):
            draft.become("footnote", "marked small print at the foot of a column")
            draft.marker = ""
        elif draft.role == "paragraph":
            draft.become("footnote", "small print among footnotes")
