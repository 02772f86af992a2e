"""Titles that run in: bold or italic words that open a paragraph, on the same line as its text."""

from collections.abc import Sequence
from typing import NamedTuple

from ...lexicon import words
from ...lexicon.numbers import DECIMAL, FIRST_WORD
from ...lexicon.sentences import lower
from ...model.decisions import Reason
from ..text.lines import Line, text_of
from ..text.splitting import phrase_of

_MOST_LINES = 3
_MOST_WORDS = 7  # a longer bold opening is a sentence that is stressed


class RunIn(Reason):
    SECTION_NUMBER = 1, "runs in, with the number of a section"
    HABIT = 1, "runs in, as titles on other pages do"


class Opening(NamedTuple):
    """A paragraph, cut after the words that are set off at its start."""

    title: list[Line]
    rest: list[Line]


def opening_of(lines: Sequence[Line]) -> Opening | None:
    runs = (run for phrase in lines[0].phrases for run in phrase.runs)
    lead = next((run.style for run in runs if run.text.strip("0123456789. ")), None)
    if lead is None or not (lead.bold or lead.italic) or lines[0].frame.bidirectional:
        return None
    for at, line in enumerate(lines[:_MOST_LINES]):
        own = [run for phrase in line.phrases for run in phrase.runs]
        for end in range(1, len(own)):
            if own[end - 1].style.font == lead.font != own[end].style.font:
                if own[end].text.startswith((". ", ": ")):  # the title's stop is in the text's font
                    own[end : end + 1] = filter(None, (own[end].cut(0, 1), own[end].cut(1, len(own[end].text))))
                end += own[end].text.strip() in (".", ":")
                # The title may have a word in another style, but its text starts as a sentence does.
                start = own[end].text.lstrip()[:1] if end < len(own) else ""
                if start.isupper() or (start.isalpha() and not start.islower() and _is_closed(own[end - 1].text)):
                    halves = (phrase_of(half, line.phrases[0]) for half in (own[:end], own[end:]))
                    head, rest = (Line([half], line.frame) for half in halves)
                    return Opening([*lines[:at], head], [rest, *lines[at + 1 :]])
    return None


def _is_closed(text: str) -> bool:
    return text.rstrip(" ").endswith((".", ":"))


def run_in_measures(opening: Opening) -> tuple[dict[Reason, object], bool]:
    """With whether it is a few bold words and a stop, which are a title where that is the document's habit."""
    text, first = text_of(opening.title), opening.title[0]
    number, word = first.number, FIRST_WORD.match(text)
    is_section = number and number.scheme == DECIMAL and len(number.parts) > 1 and _is_closed(text)
    phrase = text[number.length :] if number and number.scheme == DECIMAL else text
    is_phrase = phrase[:1].isalpha() and not phrase[0].islower() and text[-1] == "." and text.count(" ") < _MOST_WORDS
    is_statement = word is not None and lower(word[0]) in words.STATEMENT
    return {RunIn.SECTION_NUMBER: is_section}, is_phrase and first.bold and not is_statement
