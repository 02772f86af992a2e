"""A line: one row of phrases in a region, with what tells its role."""

from collections.abc import Sequence
from itertools import pairwise
from math import frexp, ldexp

from ...lexicon.numbers import DECIMAL, DISGUISED_BULLET, bullet_of, number_of
from ...lexicon.sentences import ends_sentence
from ...model.blocks import BOLD, CODE, ITALIC, SUPERSCRIPT, TextLine
from ...model.content import Tag
from ...model.decisions import NO
from .frames import Frame
from .phrases import PROSE, Phrase

_SAME_SIZE = 0.06  # of the size: rounding, and fonts that are scaled to match
_SIGN = 3  # characters: a run so short is a number or a sign, whose style says nothing of the line
_SPREAD = 2.5  # em: no justified line has so wide a gap
_BULLET_SIZE = 0.8  # of the text's: inline code is larger
_ADDRESS = 30  # characters: a shorter line may end in a house number
SET_OFF = 0.45  # em: wider than a space


class Line:
    """Right-to-left lines are mirrored, so that one set of rules serves."""

    __slots__ = (
        "_ends_sentence", "bold", "color", "font", "frame", "has_bullet", "is_spread", "italic", "marker", "mono",
        "number", "opens_bold", "opens_foot", "opens_region", "phrases", "printed", "size", "start", "tag", "text",
        "x0", "x1", "y",
    )  # fmt: skip

    def __init__(self, phrases: list[Phrase], frame: Frame, tags: dict[int, Tag] | None = None) -> None:
        self.phrases = phrases
        self.frame = frame
        self.printed: TextLine = frame.compose(phrases)
        self.text = text = self.printed.text
        lead = phrases[0]
        first = main = lead.runs[0]
        x0, x1, marks = lead.x0, lead.x1, first.style.marks
        is_plain = len(phrases) == 1 == len(lead.runs)
        if not is_plain:
            longest, marks = 0, BOLD | ITALIC | CODE  # that it has throughout
            for phrase in phrases:
                if phrase.x1 > x1:
                    x1 = phrase.x1
                for run in phrase.runs:
                    if (length := len(run.text)) > longest:
                        lead, main, longest = phrase, run, length
                    if length > _SIGN:
                        marks &= run.style.marks
            marks &= main.style.marks
        self.x0, self.x1 = (-x1, -x0) if frame.right_to_left else (x0, x1)
        self.y, self.size = lead.y, lead.size
        self.bold, self.italic, self.mono = marks & BOLD > 0, marks & ITALIC > 0, marks & CODE > 0
        self.font, self.color, self.opens_bold = main.style.font, main.style.color, first.style.bold
        self.tag = tags.get(main.mark) if tags else None
        self.number = number = number_of(text)
        self.marker, self.has_bullet = "", False  # as printed, with the space after it
        if number and number.is_closed:
            self.marker = text[: number.length]
        elif not (number or text[0].isalnum()) and (bullet := bullet_of(text)):
            self.marker, self.has_bullet = bullet[0], bool(bullet[1])
        elif not is_plain and _is_set_off(phrases):
            if first.style.font != self.font and not first.style.italic and (bullet := DISGUISED_BULLET.match(text)):
                self.marker, self.has_bullet = bullet[0], True
            elif number and number.scheme == DECIMAL and len(number.parts) > 1 and first.style.font == self.font:
                self.marker = text[: number.length]
        # It has a gap that no justified line has, other than after its marker.
        self.is_spread = len(phrases) > 1 and any(
            b.x0 - a.x1 > _SPREAD * lead.size for a, b in pairwise(phrases[bool(self.marker) :])
        )
        self.start = NO  # does it start a paragraph?
        self.opens_region = False  # no text was read right above it
        self.opens_foot = False  # it is the first small print at the foot of a column, where notes stand
        self._ends_sentence: bool | None = None

    @property
    def tagged_as(self) -> str:
        return self.tag.role if self.tag else ""

    @property
    def has_note_mark(self) -> bool:
        """Does it start with raised text, as a footnote does?"""
        spans = self.printed.spans
        return bool(spans) and spans[0][1] & SUPERSCRIPT > 0

    @property
    def ends_sentence(self) -> bool:
        if self._ends_sentence is None:
            self._ends_sentence = _ends_sentence(self.printed)
        return self._ends_sentence

    @property
    def is_prose(self) -> bool:
        return self.x1 - self.x0 > PROSE * self.size

    @property
    def width(self) -> float:
        return self.x1 - self.x0


def _is_set_off(phrases: list[Phrase]) -> bool:
    """Is the row's first run further from the rest than a space would put it, or typewritten and far smaller?"""
    runs = phrases[0].runs
    second = runs[1] if len(runs) > 1 else phrases[1].runs[0]
    is_other_type = runs[0].style.mono > second.style.mono and runs[0].size < _BULLET_SIZE * second.size
    return is_other_type or second.x0 - runs[0].x1 > SET_OFF * runs[0].size


def _ends_sentence(line: TextLine) -> bool:
    """A raised number is a note's mark, even after a year. One that stands as a word is none."""
    text, _, spans = line
    if text[-1].isdigit():
        if len(spans) > 1 and spans[-1][1] & SUPERSCRIPT:
            return ends_sentence(text[: -len(spans[-1][0])])
        if len(text) > _ADDRESS and text.rstrip("0123456789").endswith(". "):
            return False
    return ends_sentence(text)


def text_of(lines: Sequence[Line]) -> str:
    return " ".join([line.text for line in lines])


def rounded_size(size: float, steps: int) -> float:
    """To so many steps between a size and its double, so that a page's scale does not matter."""
    fraction, power = frexp(size)
    return ldexp(round(2 * steps * fraction) / (2 * steps), power)


def same_size(a: float, b: float) -> bool:
    return abs(a - b) <= _SAME_SIZE * a
