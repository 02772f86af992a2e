"""The rows of a region to paragraphs: lines of one look, at the usual pitch, that fill their column."""

from itertools import pairwise

from ...model.blocks import BOLD, CODE, ITALIC, TextLine
from ...model.content import Tag
from ..text import cues
from ..text.frames import Frame
from ..text.phrases import Phrase

_LOOSE = 1.3  # times the usual pitch
_WIDEST_PITCH = 2.6  # em: double spacing, and a little more
_NARROW_LINE = 30  # characters
_INDENT = 0.6  # em


class Row:
    """A line, with what tells its role."""

    __slots__ = (
        "bold", "color", "font", "italic", "line", "marker", "mono", "phrases", "size", "tag", "text", "x0", "x1", "y",
    )  # fmt: skip

    def __init__(self, phrases: list[Phrase], frame: Frame, tags: dict[int, Tag]) -> None:
        self.phrases = phrases
        self.line: TextLine = frame.compose(phrases)
        self.text = self.line.text
        lead = phrases[0]
        main, x0, x1, longest = lead.runs[0], lead.x0, lead.x1, 0
        throughout = BOLD | ITALIC | CODE  # the styles that all but its smallest runs have
        for phrase in phrases:
            if phrase.x1 > x1:
                x1 = phrase.x1
            for run in phrase.runs:
                if (length := len(run.text)) > longest:
                    lead, main, longest = phrase, run, length
                if length > 3:
                    throughout &= run.style.marks
        # Mirrored for right-to-left text, so that one set of rules serves.
        self.x0, self.x1 = (-x1, -x0) if frame.right_to_left else (x0, x1)
        self.y, self.size = lead.y, lead.size
        style = main.style
        throughout &= style.marks
        self.bold, self.italic, self.mono = throughout & BOLD > 0, throughout & ITALIC > 0, throughout & CODE > 0
        self.font, self.color = style.font, style.color
        self.tag = tags.get(main.mark)
        self.marker = cues.MARKER.match(self.text)
        first = phrases[0].runs[0].style
        if first.font != style.font and not (self.marker or first.italic) and _is_set_off(phrases):
            self.marker = cues.DISGUISED_BULLET.match(self.text)

    @property
    def is_spread(self) -> bool:
        """Does it have a gap that no justified line has?"""
        return len(self.phrases) > 1 and any(b.x0 - a.x1 > 2.5 * self.size for a, b in pairwise(self.phrases))


def _is_set_off(phrases: list[Phrase]) -> bool:
    """Is the row's first run further from the rest than a space would put it?"""
    first, second, *_ = [*phrases[0].runs[:2], *(phrase.runs[0] for phrase in phrases[1:2])]
    return second.x0 - first.x1 > 0.45 * first.size


def same_size(a: float, b: float) -> bool:
    return a == b or abs(a - b) <= 0.06 * a


def usual_pitches(rows: list[Row]) -> dict[int, float]:
    """For each size, the distance between the baselines of a paragraph, in em."""
    found: dict[int, list[float]] = {}
    for a, b in pairwise(rows):
        if 0.8 * a.size < b.y - a.y < _WIDEST_PITCH * a.size and same_size(a.size, b.size) and a.x1 - a.x0 > 8 * a.size:
            found.setdefault(round(a.size), []).append((b.y - a.y) / a.size)
    usual = {size: sorted(pitches)[len(pitches) // 3] for size, pitches in found.items()}
    return {
        size: pitch
        for size, pitch in usual.items()
        if pitch < 1.4 or (pitch < 1.9 and len(found[size]) > 1) or len(found[size]) > 2
    }


def paragraphs(rows: list[Row], pitches: dict[int, float]) -> list[list[Row]]:
    stacks: list[list[Row]] = []
    for row in rows:
        if stacks and _belongs_under(row, stacks[-1][-1], pitches):
            stacks[-1].append(row)
        else:
            stacks.append([row])
    found: list[list[Row]] = []
    edge = sorted([row.x1 for row in rows])[len(rows) * 9 // 10] if rows else 0.0
    for stack in stacks:
        found.append(stack[:1])
        # A stack of running text shows its own right edge. Lines that each start anew, as in an address, do not.
        runs_on = len(stack) > 3 and 5 * sum([not row.text[0].isupper() for row in stack]) > len(stack)
        right = max([row.x1 for row in stack] + [edge] * (not runs_on)) if len(stack) > 1 else edge
        outdent = _hanging_start(stack, right) if len(stack) > 5 else None
        for row in stack[1:]:
            if (
                (row.x0 < outdent or bool(row.marker and row.marker[1]))
                if outdent
                else _starts_anew(row, found[-1], right)
            ):
                found.append([row])
            else:
                found[-1].append(row)
    return found


def _hanging_start(stack: list[Row], right: float) -> float | None:
    """In a bibliography or an index, entries start left of this x, and go on indented. Their last lines show it."""
    outdent = min([row.x0 for row in stack]) + _INDENT * stack[0].size
    indented = [(above, row) for above, row in pairwise(stack) if row.x0 > outdent]
    ends = sum(
        [
            above.x1 > right - above.size and row.x1 < right - 3 * row.size and not above.marker
            for above, row in indented
        ]
    )
    one_indent = len({round(row.x0) for _, row in indented}) < 3
    return outdent if ends > 1 and 2 * ends > len(indented) and one_indent else None


def _belongs_under(row: Row, above: Row, pitches: dict[int, float]) -> bool:
    size, drop = above.size, row.y - above.y
    if row.x0 > above.x1 or row.x1 < above.x0:
        return False
    if (
        row.tag
        and above.tag
        and row.tag.element != above.tag.element
        and (row.tag.role == "LI" or not row.text[:1].islower())
    ):
        return False
    if not same_size(size, row.size) and not (abs(size - row.size) < 0.2 * size and row.text[:1].islower()):
        return False
    return drop < 1.2 * size or drop < _LOOSE * pitches.get(round(size), 1.2) * size


def _would_fit(row: Row, above: Row, right: float) -> bool:
    """Was there room on the line above for this one's first word?"""
    word = len(row.text.partition(" ")[0]) if row.text[:1] < "\u2e80" else 1
    return above.x1 + (word + 2) * (row.x1 - row.x0) / len(row.text) + row.size < right


def _starts_anew(row: Row, paragraph: list[Row], right: float) -> bool:
    above, size = paragraph[-1], row.size
    if row.marker and row.marker[1]:
        return True
    ended, continues = cues.ends_sentence(above.text), row.text[:1].islower()
    if continues and not ended and not row.marker and above.x1 > right - 2 * size and not above.text[-1].isdigit():
        return False
    if len(above.text) > _NARROW_LINE and abs(row.x1 - above.x1) < 4 * size and (continues or len(paragraph) > 1):
        right = max(row.x1, above.x1)  # beside a picture, the column is narrower
    short, shift = _would_fit(row, above, right), row.x0 - above.x0
    if row.marker and (
        ended or short or (paragraph[0].marker and abs(row.x0 - paragraph[0].x0) < size) or len(row.phrases) > 1
    ):
        return True
    if cues.is_contents_entry(above.text) or (not continues and above.is_spread and row.is_spread):
        return True
    if above.text[-1] in "-\xad" or (
        continues and not ended and not (short and above.x1 < right - 0.4 * (right - above.x0))
    ):
        return False
    if row.bold != above.bold and (
        short or ended or (above.bold and len(paragraph) < 3 and not row.phrases[0].runs[0].style.bold)
    ):
        return True
    if short and len(above.text) > 12 and above.text.isupper() and not row.text.isupper():
        return True
    if (row.font != above.font or row.color != above.color) and len(paragraph) < 3 and short and not ended:
        return True
    if abs(row.x0 + row.x1 - above.x0 - above.x1) < size and abs(shift) > _INDENT * size:  # centred
        return ended and short
    if row.tag and above.tag and row.tag.element == above.tag.element and not short:
        return False
    if shift > _INDENT * size:
        hangs = len(paragraph) == 1 and (above.marker or not (short or ended))
        return not hangs
    if shift < -_INDENT * size and len(paragraph) > 1:
        return ended or short or paragraph[0].x0 < above.x0 - _INDENT * size
    return short and (ended or not (above.bold or above.text.endswith(",")))
