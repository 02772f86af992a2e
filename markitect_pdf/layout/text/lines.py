"""A line: one row of phrases in a region, with what tells its role."""

from collections.abc import Sequence
from itertools import pairwise
from math import frexp, ldexp

from ...lexicon.numbers import DECIMAL, DISGUISED_BULLET, bullet_of, number_of
from ...lexicon.sentences import ends_sentence, has_no_case, has_no_stops
from ...model.blocks import BOLD, CODE, ITALIC, SUPERSCRIPT, TextLine
from ...model.content import Tag
from .frames import Frame
from .phrases import PROSE, Phrase

_SAME_SIZE = 0.06  # of the size: rounding, and fonts that are scaled to match
_SIGN = 3  # characters: a run so short is a number or a sign, whose style says nothing of the line
_SPREAD = 2.5  # em: no justified line has so wide a gap
_FULL, _FLUSH = 2, 1  # em between the ends of lines that are alike
_SHORT_LINE = 20  # em: a lone line that is narrower ended by choice
_NARROW_COLUMN, _RAGGED = 12, 4  # em: of its width, and by which its full lines differ if one is indented
_LINES_COMPARED = 8
_ADDRESS = 30  # characters: a shorter line may end in a house number
_SET_OFF = 0.45  # em: wider than a space


class Line:
    """Right-to-left lines are mirrored, so that one set of rules serves."""

    __slots__ = (
        "bold",
        "color",
        "font",
        "frame",
        "has_bullet",
        "italic",
        "marker",
        "mono",
        "number",
        "opens_foot",
        "phrases",
        "printed",
        "size",
        "tag",
        "text",
        "x0",
        "x1",
        "y",
    )  # fmt: skip

    def __init__(self, phrases: list[Phrase], frame: Frame, tags: dict[int, Tag] | None = None) -> None:
        self.frame = frame
        self.opens_foot = False  # it is the first small print at the foot of a column, where notes stand
        self.phrases = phrases
        self.printed: TextLine = frame.compose(phrases)
        self.text = self.printed.text
        lead = phrases[0]
        main, x0, x1, longest = lead.runs[0], lead.x0, lead.x1, 0
        throughout = BOLD | ITALIC | CODE
        for phrase in phrases:
            if phrase.x1 > x1:
                x1 = phrase.x1
            for run in phrase.runs:
                if (length := len(run.text)) > longest:
                    lead, main, longest = phrase, run, length
                if length > _SIGN:
                    throughout &= run.style.marks
        self.x0, self.x1 = (-x1, -x0) if frame.right_to_left else (x0, x1)
        self.y, self.size = lead.y, lead.size
        style = main.style
        throughout &= style.marks
        self.bold, self.italic, self.mono = throughout & BOLD > 0, throughout & ITALIC > 0, throughout & CODE > 0
        self.font, self.color = style.font, style.color
        self.tag = tags.get(main.mark) if tags else None
        self.number = number = number_of(self.text)
        self.marker, self.has_bullet = "", False  # as printed, with the space after it
        if number and number.is_closed:
            self.marker = self.text[: number.length]
        elif not number and (bullet := bullet_of(self.text)):
            self.marker, self.has_bullet = bullet[0], bool(bullet[1])
        elif (len(phrases) > 1 or len(lead.runs) > 1) and _is_set_off(phrases):
            first = phrases[0].runs[0].style
            if first.font != style.font and not first.italic:
                bullet = DISGUISED_BULLET.match(self.text)
                self.marker, self.has_bullet = bullet[0] if bullet else "", bullet is not None
            elif number and number.scheme == DECIMAL and len(number.parts) > 1:
                self.marker = self.text[: number.length]

    @property
    def tagged_as(self) -> str:
        return self.tag.role if self.tag else ""

    @property
    def has_note_mark(self) -> bool:
        """Does it start with raised text, as a footnote does?"""
        return bool(self.printed.spans) and self.printed.spans[0][1] & SUPERSCRIPT > 0

    @property
    def ends_sentence(self) -> bool:
        """A raised number is a note's mark, even after a year. One that stands as a word is none."""
        text, spans = self.text, self.printed.spans
        if text[-1].isdigit():
            if len(spans) > 1 and spans[-1][1] & SUPERSCRIPT:
                return ends_sentence(text[: -len(spans[-1][0])])
            if len(text) > _ADDRESS and text.rstrip("0123456789").endswith(". "):
                return False
        return ends_sentence(text)

    @property
    def is_spread(self) -> bool:
        """Does it have a gap that no justified line has, other than after its marker?"""
        phrases = self.phrases[bool(self.marker) :]
        return len(phrases) > 1 and any(b.x0 - a.x1 > _SPREAD * self.size for a, b in pairwise(phrases))

    @property
    def is_prose(self) -> bool:
        return self.x1 - self.x0 > PROSE * self.size

    @property
    def width(self) -> float:
        return self.x1 - self.x0


def _is_set_off(phrases: list[Phrase]) -> bool:
    """Is the row's first run further from the rest than a space would put it?"""
    runs = phrases[0].runs
    second = runs[1] if len(runs) > 1 else phrases[1].runs[0]
    return second.x0 - runs[0].x1 > _SET_OFF * runs[0].size


def text_of(lines: Sequence[Line]) -> str:
    return " ".join([line.text for line in lines])


def ends_full(lines: Sequence[Line]) -> bool:
    """Does a paragraph's last line reach about as far as the others, so that its text may go on elsewhere?"""
    *others, last = lines[-_LINES_COMPARED:]
    if not others:
        return last.width > _SHORT_LINE * last.size
    if not (has_no_case(last.text[-1]) or has_no_case(last.text)):
        return last.x1 > others[-1].x1 - _FULL * last.size
    # No small letter will show that the sentence goes on. Where there are no stops either, only the margin does.
    slack = _FLUSH if has_no_stops(last.text) else _FULL
    return last.x1 > min([line.x1 for line in others]) - slack * last.size


def wraps_into(line: TextLine, following: TextLine) -> bool:
    """A paragraph's first line has no other to be measured against, but the one that goes on in the next column.

    Only for scripts in which no small letter shows that.
    """
    if not (line.box and following.box and has_no_case(following.text)):
        return False
    em, own, other = line.box[3] - line.box[1], line.box[2] - line.box[0], following.box[2] - following.box[0]
    return own > _NARROW_COLUMN * em and abs(own - other) < _RAGGED * em


def rounded_size(size: float, steps: int) -> float:
    """To so many steps between a size and its double, so that a page's scale does not matter."""
    fraction, power = frexp(size)
    return ldexp(round(2 * steps * fraction) / (2 * steps), power)


def same_size(a: float, b: float) -> bool:
    return abs(a - b) <= _SAME_SIZE * a
