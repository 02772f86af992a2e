"""Captions: paragraphs that name a figure or a table, or give its source."""

import re

from ...model.blocks import Reason
from ..draft import Draft
from ..text import cues

_FLOATS = ("table", "figure", "caption")
# After "Figure 2", a sentence goes on with a small letter, a comma, or a panel's letter and then a small one.
_SENTENCE = re.compile(r"(?: ?\([a-z]\))?(?:,| [a-zа-я]|\))")


def mark_captions(drafts: list[Draft]) -> None:
    for at, draft in enumerate(drafts):
        if draft.role == "paragraph" and (reason := _is_caption(draft, drafts[at - 1].role if at else "")):
            draft.become("caption", reason)


def _is_caption(draft: Draft, role_before: str) -> Reason | None:
    if draft.tagged_as == "Caption":
        return "tagged as a caption"
    text = draft.lines[0].text
    if not (label := cues.CAPTION.match(text)) or draft.tagged_as.startswith("H"):
        return None
    if label[0].endswith(":"):
        return "gives the source of what it follows" if role_before in _FLOATS else None
    return None if _SENTENCE.match(text, label.end()) else "starts with the number of a figure or a table"
