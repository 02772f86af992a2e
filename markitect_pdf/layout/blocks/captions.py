"""Captions: paragraphs that name a figure or a table, or give its source."""

from ...model.blocks import Reason
from ..draft import Draft
from ..text import cues

_FLOATS = ("table", "figure", "caption")


def mark_captions(drafts: list[Draft]) -> None:
    for at, draft in enumerate(drafts):
        if draft.role == "paragraph" and (reason := _is_caption(draft, drafts[at - 1].role if at else "")):
            draft.become("caption", reason)


def _is_caption(draft: Draft, role_before: str) -> Reason | None:
    if draft.tagged_as == "Caption":
        return "tagged as a caption"
    text = draft.lines[0].text
    if not (label := cues.CAPTION.match(text)):
        return None
    if label[0].endswith(":"):
        return "gives the source of what it follows" if role_before in _FLOATS else None
    return "starts with the number of a figure or a table" if cues.names_float(text) else None
