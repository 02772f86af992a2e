"""Titles that run in: bold or italic words that open a paragraph, on the same line as its text."""

import re
from collections.abc import Container
from typing import NamedTuple

from ...model.blocks import Reason
from ..draft import Draft
from ..text.lines import Line
from ..text.splitting import phrase_of
from .numbering import DECIMAL, number_of, title_key

_MOST_LINES = 3
_MOST_WORDS = 7  # a longer bold opening is a sentence that is stressed
_QUAD, _TAB = 0.75, 1.6  # em: wider than a space, and less than the gap after a term in a list
# These open one paragraph, and no section.
_STATEMENT = re.compile(
    r"(?i)(?:theorem|lemma|pro(?:of|position|blem)|corollary|definition|remark|example|note|warning|caution|tip|step"
    r"|assumption|claim|exercise|satz|beweis|hinweis|keywords?)\b"
)


class _Opening(NamedTuple):
    """A paragraph, cut after the words that are set off at its start."""

    title: list[Line]
    rest: list[Line]


def with_run_ins_parted(drafts: list[Draft], named: Container[str]) -> list[Draft]:
    """`named` has the keys of the titles that bookmarks give."""
    parted: list[Draft] = []
    for draft in drafts:
        styled = draft.role == "paragraph" and draft.lines[0].printed.spans and not draft.frame.bidirectional
        if styled and (opening := _opening(draft)) and (reason := _is_title(opening, named)):
            parted.append(Draft("heading", reason, opening.title, draft.frame))
            draft.lines = opening.rest
        parted.append(draft)
    return parted


def _opening(draft: Draft) -> _Opening | None:
    runs = (run for phrase in draft.lines[0].phrases for run in phrase.runs)
    lead = next((run.style for run in runs if run.text.strip("0123456789. ")), None)
    if lead is None or not (lead.bold or lead.italic):
        return None
    for at, line in enumerate(draft.lines[:_MOST_LINES]):
        own = [run for phrase in line.phrases for run in phrase.runs]
        for end in range(1, len(own)):
            if own[end - 1].style.font == lead.font != own[end].style.font:
                end += own[end].text.strip() in (".", ":")
                # The title may have a word in another style, but its text starts with a capital.
                if end < len(own) and own[end].text.lstrip()[:1].isupper():
                    halves = (phrase_of(half, line.phrases[0]) for half in (own[:end], own[end:]))
                    head, rest = (Line([half], draft.frame, {}) for half in halves)
                    return _Opening([*draft.lines[:at], head], [rest, *draft.lines[at + 1 :]])
    return None


def _is_title(opening: _Opening, named: Container[str]) -> Reason | None:
    """Bold words alone are no title: writers open a paragraph so to stress it, or to name its subject."""
    text, last = " ".join([line.text for line in opening.title]), opening.title[-1]
    number, gap = number_of(text), (opening.rest[0].x0 - last.x1) / last.size
    if number and number.scheme == DECIMAL and len(number.parts) > 1 and text[-1] in ".:":
        return "runs in, with the number of a section"
    if title_key(text) in named:
        return "runs in, and is named by a bookmark"
    is_phrase = text[0].isupper() and text[-1] != ":" and text.count(" ") < _MOST_WORDS
    if last.bold and is_phrase and _QUAD < gap < _TAB and len(opening.rest) > 1 and not _STATEMENT.match(text):
        return "runs in, bold and a quad from its text" if opening.rest[1].x0 < last.x1 else None
    return None
