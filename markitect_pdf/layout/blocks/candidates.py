"""Judge one short paragraph by itself: could it be a heading, and does it look like one where it stands?

`headings` has the last word, with the evidence of the whole document. Lengths are in em.
"""

import re
from copy import copy
from math import inf
from typing import NamedTuple

from ...lexicon.labels import PAGE_WORD
from ...lexicon.numbers import DECIMAL, LEADER, Number, number_of
from ...lexicon.sentences import has_east_asian
from ...model.blocks import Reason
from ...model.content import BOXES, FIELD_VALUE
from ...model.patterns import lazy
from ..body import LARGE, Body, weight_of
from ..draft import Draft
from ..text.lines import Line, same_size

_SMALLEST, _ABOVE_BODY, _HUGE = 0.84, 1.06, 1.4  # times the body's size
_MOST_LINES, _MOST_CHARACTERS = 3, 160  # twice as much in large type
_SHORT = 90  # characters: the most for a line that neither size nor weight sets off
_SENTENCE_WORDS = 6  # with a full stop; a numbered title may have twice as many
_LEAD_IN = 40  # characters before a colon
_SET_OFF, _WELL_SET_OFF = 1.25, 1.5  # between baselines
_PROSE = 50  # characters in a line
_KICKER_SIZE, _KICKER_GAP = 1.25, 2  # times its own size, and em of the title
_CAPITALS = 0.8  # of the letters: small capitals are often mapped to small letters here and there
_ACRONYM = 3  # letters
_LETTERS = 1 / 3  # of a title's characters at least, its number apart
_NEARER_ABOVE = 0.3  # by which a heading may stand nearer to the text above than to its own
_FLUSH = 2  # between the starts of a heading and its text, which may be indented
_GREEK = "\u0370"  # the first script after the Latin ones
_SIGNS_NEEDED = 2
_WORD = re.compile(r"[^\W\d_]{3}|^[A-Z][A-Z0-9] ?(?:[0-9]{4})?$")  # a formula or a label has none
_DATE = lazy(r"(?:[0-9]{1,2}\.? )?[^\W\d]{3,}\.? (?:[0-9]{1,2},? )?(?:19|20)[0-9]{2}")
_KEY_FIGURE = lazy(r"\W?\w{0,2}\W? ?[0-9][0-9.,]* ?\w{0,2}\W?$")
_PAGE = lazy(PAGE_WORD)
_EAST_ASIAN_CHAPTER = lazy(r"[第제][0-9一二三四五六七八九十百]{1,4}[章节節장절]\s")
_LIST_STARTS = "(abcdefghijklmnopqrstuvwxyz"
_OPENING_QUOTES, _CLOSING_QUOTES = '“"‘„«', '”"’“»'


class Look(NamedTuple):
    """The style that the headings of one level share."""

    size: float
    bold: bool
    italic: bool
    capitals: bool
    font: str
    color: int


class Candidate:
    __slots__ = (
        "draft",
        "evidence",
        "heads_text",
        "look",
        "number",
        "opens_page",
        "runs_in",
        "stated",
        "statement",
        "text",
        "veto",
    )

    def __init__(self, draft: Draft, text: str, number: Number | None, look: Look) -> None:
        self.draft = draft
        self.text = text
        self.number = number
        self.look = look
        self.opens_page = False
        self.heads_text = False
        self.runs_in = draft.role == "heading"  # only those are headings already
        self.veto: Reason | None = None  # why its words make it no heading
        self.evidence: Reason | None = None  # why it looks like one
        self.statement: Reason | None = None  # where the author says that it is one
        self.stated = 0  # the level that tags or bookmarks give it

    def detached(self) -> "Candidate":
        """For comparing with other pages' headings: a copy whose draft has no lines."""
        twin = copy(self)
        twin.draft = Draft(self.draft.role, self.draft.reason, [], self.draft.frame)
        return twin

    @property
    def style(self) -> tuple[Look, str, int]:
        """Its class: those of one class get one role."""
        return (self.look, self.number.scheme, len(self.number.parts)) if self.number else (self.look, "", 0)


def look_of(line: Line, title: str) -> Look:
    upper = sum(map(str.isupper, title))
    letters = sum(map(str.isalpha, title)) if upper > _ACRONYM else 0
    capitals = letters > _ACRONYM and upper > _CAPITALS * letters
    return Look(round(2 * line.size) / 2, line.bold, line.italic, capitals, line.font, line.color)


def candidates(drafts: list[Draft], body: Body) -> list[Candidate]:
    found = []
    for at, draft in enumerate(drafts):
        if draft.role in ("paragraph", "heading") and not _is_plainly_body(draft, body):
            text = draft.text
            number = number_of(text)
            each = Candidate(draft, text, number, look_of(draft.lines[0], text[number.length :] if number else text))
            after = drafts[at + 1 : at + 2]
            each.opens_page, each.heads_text = not at, bool(after) and len(after[0].text) > _PROSE
            each.veto = _veto(each, body) or _heads_nothing(draft, after, body)
            if not each.veto:
                each.evidence = _evidence(each, drafts[at - 1] if at else None, after, body)
            found.append(each)
    return found


def _is_plainly_body(draft: Draft, body: Body) -> bool:
    """A quick way out for most paragraphs: several lines, or a long one, in the body's own type."""
    first = draft.lines[0]
    ordinary = (first.font, first.bold) == (body.font, False) and first.size < _ABOVE_BODY * body.size
    long = len(draft.lines) >= _MOST_LINES or len(first.text) > _SHORT
    return ordinary and long and not draft.tagged_as.startswith("H")


def _veto(each: Candidate, body: Body) -> Reason | None:
    lines, text = each.draft.lines, each.text
    huge = lines[0].size >= _HUGE * body.size
    room = 2 if lines[0].size >= LARGE * body.size else 1
    if len(lines) > room * _MOST_LINES + lines[-1].bold or len(text) > room * _MOST_CHARACTERS:
        return "too long"
    if LEADER.search(text):
        return "has a leader"
    if FIELD_VALUE in [run.mark for phrase in lines[0].phrases for run in phrase.runs]:
        return "has a field's value"
    if text.startswith(BOXES):
        return "an option to tick"
    has_word = _WORD.search(text) or has_east_asian(text, 2)
    if not has_word or sum(map(str.isalpha, text)) < _LETTERS * (len(text) - len("1.2.3 ")):
        return "has hardly a word"
    if "@" in text or "://" in text or "=" in text:
        return "an address or a formula"
    may_be_lower = huge or (room > 1 and lines[0].bold and len(lines) == 1)  # as a function's name is
    if text[-1] in ",;" or (text[0].islower() and text[1:2].islower() and not may_be_lower):
        return "part of a sentence"
    if text[-1] == "." and text.count(" ") >= _SENTENCE_WORDS * (2 if each.number else 1) - 1:
        return None if huge and len(lines) == 1 else "a sentence"
    if text[0] in _OPENING_QUOTES and text[-1] in _CLOSING_QUOTES and text[-2] in ".!?":
        return "a quotation"
    gap_follows_number = each.number and each.number.length > len(lines[0].phrases[0].text)
    if any(line.is_spread for line in lines) and not gap_follows_number:
        return "has a wide gap"
    if ": " in text and not (each.number or huge) and _mixes_fonts(lines[-1]):
        return "a label with its value"
    return None


def _has_number_at_an_end(text: str) -> bool:
    words = text.split()
    return words[0].isdigit() or words[-1].isdigit()


def _heads_nothing(draft: Draft, after: list[Draft], body: Body) -> Reason | None:
    line = draft.lines[-1]
    if not after:
        return "a footer with the page's number" if _has_number_at_an_end(line.text) else None
    below = after[0].lines[0]
    if line.size < LARGE * body.size and _PAGE.fullmatch(line.text):
        return "names the column of page numbers"
    if below.size > _HUGE * max(line.size, body.size) and _KEY_FIGURE.match(below.text) and below.y > line.y:
        return "names the large number under it"
    return None


class _Place(NamedTuple):
    """Measures of a candidate among its neighbours in reading order."""

    ratio: float  # to the body's size
    before: float  # from the baseline above, if there is one
    after: float
    below: Line
    heads_prose: bool


def _evidence(each: Candidate, before: Draft | None, after: list[Draft], body: Body) -> Reason | None:
    first, last = each.draft.lines[0], each.draft.lines[-1]
    above, ratio = before.lines[-1] if before else None, first.size / body.size
    if above and above.size >= first.size and not first.bold and _DATE.fullmatch(each.text):
        return None  # under a title
    if above and ratio < LARGE and _signs_letter(each.text, above.text):
        return None
    if not after:
        return "large" if ratio >= LARGE else None
    below = after[0].lines[0]
    gap_before = (first.y - above.y) / first.size if above and above.y < first.y else inf
    heads_prose = len(below.text) > _PROSE or len(after[0].lines) >= _MOST_LINES or after[0].role == "table"
    place = _Place(ratio, gap_before, (below.y - last.y) / first.size, below, heads_prose)
    if _is_kicker(last, below) or _is_list_item(each, below, body):
        return None
    if ratio >= _HUGE or (ratio >= LARGE and (first.bold or not same_size(first.size, below.size))):
        return "large"
    return _at_body_size(each, place, body)


def _signs_letter(text: str, above: str) -> bool:
    """A name, under a few words and a comma."""
    return above[-1] == "," and len(above) < _LEAD_IN and text.istitle() and text[-1].isalpha()


def _is_kicker(line: Line, below: Line) -> bool:
    """A label just above a larger title heads nothing."""
    return below.size > _KICKER_SIZE * line.size and 0 < below.y - line.y < _KICKER_GAP * below.size and not line.bold


def _is_list_item(each: Candidate, below: Line, body: Body) -> bool:
    """It has a bullet and the body's font, or the next line has a marker of the same kind and the same look."""
    if each.draft.lines[0].has_bullet:
        return each.look.font == body.font or below.text[0] == each.text[0]
    first, number = each.draft.lines[0], number_of(below.text)
    if not (number and each.number and below.font == first.font and same_size(below.size, first.size)):
        return False
    return (number.scheme, len(number.parts)) == (each.number.scheme, len(each.number.parts))


def _is_heavy(lines: list[Line], below: Line, body: Body) -> bool:
    """Bold, or in one font that is heavier than those of the body and of the text below."""
    if all(line.bold for line in lines):
        return not body.bold
    font = lines[0].font
    return weight_of(font) > max(weight_of(body.font), weight_of(below.font)) and not _mixes_fonts(lines[0])


def _mixes_fonts(line: Line) -> bool:
    runs = [run for phrase in line.phrases for run in phrase.runs]
    return any(run.style.font != line.font and any(map(str.isalpha, run.text)) for run in runs[1:])


def _at_body_size(each: Candidate, place: _Place, body: Body) -> Reason | None:
    text, lines = each.text, each.draft.lines
    leads_in = (text[0] == "(" and not each.number) or (text[-1] == ":" and len(text) > _LEAD_IN)
    smaller_than_its_text = lines[0].size * LARGE < place.below.size < LARGE * body.size
    if leads_in or place.ratio < _SMALLEST or smaller_than_its_text:
        return None
    if _is_heavy(lines, place.below, body):
        stands_alone = not place.below.bold or place.after > _WELL_SET_OFF or each.number is not None
        stands_alone |= place.before == inf or (each.look.capitals and not place.below.text.isupper())
        if place.before > _SET_OFF and stands_alone:
            return "bold, and set off"
        marked = each.number is not None or each.look.capitals
        return "bold, and numbered or in capitals" if marked and not place.below.bold else None
    if place.before < max(_WELL_SET_OFF, place.after - _NEARER_ABOVE) or len(text) > _SHORT:
        return None
    signs = _signs(each, place, body)
    return ", ".join(signs) if len(signs) >= _SIGNS_NEEDED else None


def _signs(each: Candidate, place: _Place, body: Body) -> list[Reason]:
    """What sets a line of ordinary weight apart."""
    text, first, below, number = each.text, each.draft.lines[0], place.below, each.number
    beside_page_number = place.before == inf and _has_number_at_an_end(text)
    if (text[-1] in ".:" and not each.look.capitals) or (beside_page_number and place.ratio < _ABOVE_BODY):
        return []
    same_script = (text[-1] < _GREEK) == (below.text[0] < _GREEK)  # another script needs another font
    words = [word for word in text.split() if len(word) > len("and")]
    titled = len(words) > 1 and all(word.isalpha() and word.istitle() for word in words)
    signs = {
        "in capitals": each.look.capitals,
        "in its own font": first.font not in (body.font, below.font)
        and same_script
        and not first.mono
        and len(first.printed.spans) < 2,
        "in its own colour": first.color not in (body.color, below.color),
        "in title case": titled and place.ratio * _ABOVE_BODY > 1 and abs(first.x0 - below.x0) < _FLUSH * first.size,
    }
    signs["heads text"] = place.heads_prose and any(signs.values()) and len(each.draft.lines) == 1
    signs["larger"] = place.ratio > _ABOVE_BODY
    signs["numbered"] = number is not None and text[0] not in _LIST_STARTS and (place.heads_prose or "." in text)
    signs["a chapter"] = _EAST_ASIAN_CHAPTER.match(text) is not None
    signs["a subsection"] = number is not None and number.scheme == DECIMAL and len(number.parts) > 1
    return [sign for sign, holds in signs.items() if holds]
