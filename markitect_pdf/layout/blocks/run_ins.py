"""Titles that run in: bold or italic words that open a paragraph, on the same line as its text."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ...lexicon.numbers import DECIMAL, number_of, title_key
from ...model.blocks import Reason
from ...model.patterns import lazy
from ..draft import Draft
from ..text.lines import Line
from ..text.splitting import phrase_of

_MOST_LINES = 3
_MOST_WORDS = 7  # a longer bold opening is a sentence that is stressed
_HABIT = 2  # pages with such openings in one font make them a level of headings
# These open one paragraph, and no section.
_STATEMENT = lazy(
    r"(?i)(?:theorem|lemma|pro(?:of|position|blem)|corollary|definition|remark|example|note|warning|caution|tip|step"
    r"|assumption|claim|exercise|satz|beweis|hinweis|keywords?)\b"
)


class Opening(NamedTuple):
    """A paragraph, cut after the words that are set off at its start."""

    title: list[Line]
    rest: list[Line]

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.title])


def openings(drafts: list[Draft]) -> dict[Draft, Opening]:
    styled = [each for each in drafts if each.role == "paragraph" and each.lines[0].printed.spans]
    return {draft: found for draft in styled if not draft.frame.bidirectional and (found := _opening(draft))}


def _opening(draft: Draft) -> Opening | None:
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
                    return Opening([*draft.lines[:at], head], [rest, *draft.lines[at + 1 :]])
    return None


def _is_titled(opening: Opening) -> bool:
    """A few bold words with a full stop."""
    text = opening.text
    is_phrase = text[0].isupper() and text[-1] == "." and text.count(" ") < _MOST_WORDS
    return is_phrase and opening.title[0].bold and not _STATEMENT.match(text)


def title_fonts(page: Iterable[Opening]) -> set[str]:
    return {each.title[0].font for each in page if _is_titled(each)}


def habitual_fonts(pages: Iterable[set[str]]) -> set[str]:
    """Those in which a document opens its paragraphs with titles again and again."""
    counts = Counter(font for page in pages for font in page)
    return {font for font, count in counts.items() if count >= _HABIT}


def _is_heading(opening: Opening, named: Collection[str], fonts: set[str]) -> Reason | None:
    number = number_of(opening.text)
    if number and number.scheme == DECIMAL and len(number.parts) > 1 and opening.text[-1] in ".:":
        return "runs in, with the number of a section"
    if named and title_key(opening.text) in named:
        return "runs in, and is named by a bookmark"
    return "runs in, as titles on other pages do" if opening.title[0].font in fonts and _is_titled(opening) else None


def with_run_ins_parted(
    drafts: list[Draft], found: dict[Draft, Opening], named: Collection[str], fonts: set[str]
) -> list[Draft]:
    """`named` has the keys of the titles that bookmarks give."""
    parted: list[Draft] = []
    for draft in drafts:
        if (opening := found.get(draft)) and (reason := _is_heading(opening, named, fonts)):
            parted.append(Draft("heading", reason, opening.title, draft.frame))
            draft.lines = opening.rest
        parted.append(draft)
    return parted
