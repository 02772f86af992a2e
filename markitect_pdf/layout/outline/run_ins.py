"""Titles that run in: words that open a paragraph, on the same line as its text."""

from collections.abc import Sequence
from typing import NamedTuple

from ...lexicon import words
from ...lexicon.numbers import DECIMAL, FIRST_WORD
from ...lexicon.sentences import has_word, lower
from ...model.content import Run
from ...model.decisions import Reason
from ...model.patterns import lazy
from ..text.lines import Line, text_of
from ..text.splitting import phrase_of

_MOST_LINES = 3
_MOST_WORDS = 7  # a longer bold opening is a sentence that is stressed
_MINOR_WORD = 5  # letters: a title may leave so short a word without a capital
_CLAUSE_TITLE = lazy(r"[A-ZÀ-ÞА-Я][^.:]{2,80}\.(?= +[A-ZÀ-ÞА-Я(“\"])")


class RunIn(Reason):
    SECTION_NUMBER = 1, "runs in, with the number of a section"
    HABIT = 1, "runs in, as titles on other pages do"


class Opening(NamedTuple):
    """A paragraph, cut after the words that are set off at its start."""

    title: list[Line]
    rest: list[Line]
    is_set_off: bool = True  # by its type


def opening_of(lines: Sequence[Line]) -> Opening | None:
    first = lines[0]
    if first.frame.bidirectional:
        return None
    if first.is_spread and len(lines) == 1:  # a name, and far from it a remark
        return _cut(lines, 0, first.phrases[0].runs, _runs(first)[len(first.phrases[0].runs) :])
    return (_set_off(lines) if first.printed.spans else None) or (_of_clause(lines) if first.number else None)


def _runs(line: Line) -> list[Run]:
    return [run for phrase in line.phrases for run in phrase.runs]


def _cut(lines: Sequence[Line], at: int, title: list[Run], text: list[Run]) -> Opening:
    """With the line at this place in two parts."""
    head, rest = (Line([phrase_of(runs, lines[at].phrases[0])], lines[at].frame) for runs in (title, text))
    return Opening([*lines[:at], head], [rest, *lines[at + 1 :]])


def _halves(run: Run, at: int) -> list[Run]:
    return [each for each in (run.cut(0, at), run.cut(at, len(run.text))) if each]


def _set_off(lines: Sequence[Line]) -> Opening | None:
    lead = next((run.style for run in _runs(lines[0]) if run.text.strip("0123456789. ")), None)
    if lead is None or not (lead.bold or lead.italic):
        return None
    for at, line in enumerate(lines[:_MOST_LINES]):
        own = _runs(line)
        for end in range(1, len(own)):
            if own[end - 1].style.font == lead.font != own[end].style.font:
                if own[end].text.startswith((". ", ": ")):  # the title's stop is in the text's font
                    own[end : end + 1] = _halves(own[end], 1)
                end += own[end].text.strip() in (".", ":")
                # The title may have a word in another style, but its text starts as a sentence does.
                start = own[end].text.lstrip()[:1] if end < len(own) else ""
                if start.isupper() or (start.isalpha() and not start.islower() and _is_closed(own[end - 1].text)):
                    return _cut(lines, at, own[:end], own[end:])
    return None


def _of_clause(lines: Sequence[Line]) -> Opening | None:
    """A contract's clause has its title in the text's type, or underlined: `2.1 Late Payment. The hirer shall`."""
    text, number = lines[0].text, lines[0].number
    if not (number and (len(number.parts) > 1 or number.division is not None)):
        return None
    found = _CLAUSE_TITLE.match(text, number.length)
    if not found or not all(word[0].isupper() for word in found[0].split() if len(word) > _MINOR_WORD):
        return None
    own, stops = _runs(lines[0]), text.count(".", 0, found.end())
    for at, run in enumerate(own):
        if (stops := stops - run.text.count(".")) <= 0:
            own[at : at + 1] = _halves(run, len(run.text.rsplit(".", 1 - stops)[0]) + 1)
            return _cut(lines, 0, own[: at + 1], own[at + 1 :])._replace(is_set_off=False) if own[at + 1 :] else None
    return None


def _is_closed(text: str) -> bool:
    return text.rstrip(" ").endswith((".", ":"))


def run_in_measures(opening: Opening) -> tuple[dict[Reason, object], bool]:
    """With whether it is a few words and a stop, which are a title where that is the document's habit."""
    text, first = text_of(opening.title), opening.title[0]
    number, word = first.number, FIRST_WORD.match(text)
    if number and not opening.is_set_off:
        return {RunIn.SECTION_NUMBER: len(number.parts) > 1 and number.division is not None}, True
    if number and number.scheme == DECIMAL and len(number.parts) > 1 and _is_closed(text):
        return {RunIn.SECTION_NUMBER: True}, True
    phrase = text[number.length :] if number and number.scheme == DECIMAL else text
    is_phrase = phrase[:1].isalpha() and not phrase[0].islower() and text[-1] == "." and text.count(" ") < _MOST_WORDS
    is_statement = word is not None and lower(word[0]) in words.STATEMENT
    return {}, is_phrase and first.bold and has_word(phrase) and not is_statement
