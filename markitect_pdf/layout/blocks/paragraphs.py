"""The lines of a region to paragraphs.

Lines of one size at the usual pitch make a stack. A stack is then broken where the shape of its lines shows that the
author began anew. Lengths are in em.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...lexicon.numbers import LEADER, is_typed_rule
from ...lexicon.sentences import ends_open, has_no_case, wraps_without_space
from ...model.blocks import Reason
from ...model.characters import SOFT_HYPHEN, is_unspaced
from ...model.patterns import lazy
from ..styles import TextStyle
from ..text.lines import Line, same_size
from ..text.maths import extra_pitch
from .lists import parts_options

Pitches = dict[int, float]  # for each size in points, the distance between the baselines of a paragraph

FIRST_IN_COLUMN, NOT_UNDER = "first in its column", "not under the line above"

_SOLID = 1.2  # the pitch of single spacing
_TIGHTEST, _WIDEST_PITCH = 0.8, 2.6  # from display type to double spacing and a little more
_WIDE_PITCHES = 1.4, 1.9  # each of these that a pitch exceeds takes one more pair of lines to be believed
_TALL_SCRIPT = 2.25  # single spacing, in scripts that stack marks on their letters
_LOOSE = 1.3  # times the usual pitch
_LINE_OF_TEXT = 8  # wide at least
_LINE_OF_PROSE = 20  # wide at least, if it is to overrule the pitch
_SAME_PITCH = 0.1
_SIZE_DRIFT = 0.2  # of the size, between the lines of one sentence: small capitals or a formula set the other's
_INDENT = 0.6
_FULL = 2  # from the right edge, at most
_HALF_EMPTY = 0.4  # of the column: so much room is left only on purpose
_SAME_MEASURE, _NARROW_LINE = 4, 30  # between the ends of two lines of so many characters that fill one column
_UNSPACED_WORD = 14  # characters, in scripts that do not show where a word ends
_SHORT_TITLE = 2  # lines
_TITLE_PITCH = 2.0  # at most, between the lines of one
_GREETING = 20  # characters: a shorter line that ends in a comma opens or closes a letter
_ACRONYM = 12  # characters: more in capitals are a title
_ITEM_WORDS = 4  # at most, in each line of a list that has no markers
_FEWEST_ENTRIES = 6  # lines that can show a hanging indent
_USUAL_RANK, _EDGE_RANK = 3, 10  # a third of the pitches are tighter, and a tenth of the lines stick out
_FEW_LINES, _RUNNING = 3, 0.2  # more lines are running text if this share of them starts with no capital
_SPARE = 2  # characters after a word that would have fitted
_TAIL = 16  # characters at a line's end in which a leader is sought
_LONGEST_LABEL = 8  # ideographs before a colon
_DASHES = "-–"
_LABEL = re.compile(r"[^\W\d][\w./ -]{1,24}: ")
_BARE_NUMBER = lazy(r"([0-9]{1,3}) ?(?:[A-ZÀ-Þ]|- ?[\u0590-\u06ff])")
_EAST_ASIAN_NUMBER = lazy(
    r"[①-⑳]|（[0-9０-９一二三四五六七八九十]{1,3}）|[一二三四五六七八九十]{1,3}、|第[0-9一二三四五六七八九十百]{1,5}条\s"
)
_SUBSECTION = re.compile(r"[0-9]{1,2}(?:\.[0-9]{1,2})+\.? [A-Z]")


class Paragraph(NamedTuple):
    lines: list[Line]
    reason: Reason  # why it starts where it does


def usual_pitches(lines: list[Line]) -> Pitches:
    found: dict[int, list[float]] = {}
    for a, b in pairwise(lines):
        pitch = (b.y - a.y) / a.size
        if _TIGHTEST < pitch < _WIDEST_PITCH and same_size(a.size, b.size) and a.x1 - a.x0 > _LINE_OF_TEXT * a.size:
            found.setdefault(round(a.size), []).append(pitch)
    # Gaps between paragraphs are among them, so take a low one.
    usual = {size: sorted(pitches)[len(pitches) // _USUAL_RANK] for size, pitches in found.items()}
    return {size: pitch for size, pitch in usual.items() if len(found[size]) > sum(pitch > w for w in _WIDE_PITCHES)}


def paragraphs(lines: list[Line], pitches: Pitches, body: TextStyle) -> Iterator[Paragraph]:
    if not lines:
        return
    edge = sorted([line.x1 for line in lines])[len(lines) * (_EDGE_RANK - 1) // _EDGE_RANK]
    stack = Paragraph([lines[0]], FIRST_IN_COLUMN)
    for above, line in pairwise(lines):
        reason = _stands_apart(line, above) if _is_under(line, above) else NOT_UNDER
        if reason := reason or _is_spaced_apart(line, stack.lines, pitches, edge):
            yield from _broken(stack, edge, body)
            stack = Paragraph([line], reason)
        else:
            stack.lines.append(line)
    yield from _broken(stack, edge, body)


def _is_under(line: Line, above: Line) -> bool:
    return line.x0 <= above.x1 and line.x1 >= above.x0


def _stands_apart(line: Line, above: Line) -> Reason | None:
    size = above.size
    tag, other = line.tag, above.tag
    # Some writers tag each line by itself.
    if tag and other and tag.element != other.element and (tag.role == "LI" or not line.text[0].islower()):
        return "tagged as another element"
    goes_on = line.text.lstrip("(")[:1].islower()
    if not same_size(size, line.size) and not (abs(size - line.size) < _SIZE_DRIFT * size and goes_on):
        return "in another size"
    return None


def _is_spaced_apart(line: Line, stack: list[Line], pitches: Pitches, edge: float) -> Reason | None:
    above = stack[-1]
    size, pitch = above.size, (line.y - above.y) / above.size
    if pitch <= _SOLID or pitch <= (widest := _LOOSE * pitches.get(round(size), _SOLID)):
        return None
    if pitch - extra_pitch(above.phrases, line.phrases) / size <= widest:
        return None
    return None if pitch < _WIDEST_PITCH and _is_loosely_set(line, stack, edge) else "wider than the usual line pitch"


def _is_loosely_set(line: Line, stack: list[Line], edge: float) -> bool:
    """One page may have single and double spacing. A sentence that fills its line shows the second."""
    above = stack[-1]
    if above.width < _LINE_OF_PROSE * above.size or would_have_fitted(line, above, edge) or line.marker:
        return False
    if line.bold or line.font != above.font or above.is_spread or line.x0 > above.x0 + _INDENT * line.size:
        return False
    if len(stack) > 1:
        return abs(line.y - above.y - (above.y - stack[-2].y)) < _SAME_PITCH * line.size
    if has_no_case(line.text) and line.y - above.y < _TALL_SCRIPT * line.size:
        return not (above.ends_sentence or "：" in line.text[:_LONGEST_LABEL])
    return not above.ends_sentence and bool(line.text[0].islower() or ends_open(above.text))


def _broken(stack: Paragraph, edge: float, body: TextStyle) -> list[Paragraph]:
    lines = stack.lines
    if len(lines) == 1:
        return [stack]
    if _is_one_to_a_line(lines, body):
        return _one_to_a_line(lines)
    right = max([line.x1 for line in lines])
    # Running text shows its own right edge. Lines that each start anew, as in an address, do not.
    if not _is_running_text(lines):
        right = max(right, edge)
    outdent = _hanging_start(lines, right) if len(lines) >= _FEWEST_ENTRIES else None
    found = [Paragraph(lines[:1], stack.reason)]
    for line in lines[1:]:
        if line.has_bullet:
            reason: Reason | None = "starts with a bullet"
        elif parts_options(line, found[-1].lines):
            reason = "each check box has a line of its own"
        elif outdent is not None:
            reason = "starts left of a hanging indent" if line.x0 < outdent else None
        else:
            reason = _starts_paragraph(line, found[-1].lines, right)
        if reason:
            found.append(Paragraph([line], reason))
        else:
            found[-1].lines.append(line)
    if len(found) == 2 and len(found[0].lines) == 1 < len(found[1].lines) and _is_one_to_a_line(found[1].lines, body):
        found[1:] = _one_to_a_line(found[1].lines)  # an address under its label
    return found


def _one_to_a_line(lines: list[Line]) -> list[Paragraph]:
    return [Paragraph([line], "one short item to a line") for line in lines]


def _starts_anew(line: Line) -> bool:
    """With a capital or a number, as a telephone's."""
    return line.text[0].isupper() or line.text[0] in "0123456789+"


def _is_running_text(lines: list[Line]) -> bool:
    return len(lines) > _FEW_LINES and sum([not _starts_anew(line) for line in lines]) > _RUNNING * len(lines)


def _is_one_to_a_line(lines: list[Line], body: TextStyle) -> bool:
    """A few words to each line, each line starting anew and none left open."""
    return all(
        line.text.count(" ") < _ITEM_WORDS
        and (_starts_anew(line) or "@" in line.text)
        and (line.font, line.color) == (body.font, body.color)
        and not ends_open(line.text)
        for line in lines
    ) and not lines[-1].text.endswith(".")


def _hanging_start(lines: list[Line], right: float) -> float | None:
    """In a bibliography or an index, entries start left of this x, and go on indented. Their last lines show it."""
    outdent = min([line.x0 for line in lines]) + _INDENT * lines[0].size
    indented = [(above, line) for above, line in pairwise(lines) if line.x0 > outdent]
    last_lines = [
        line
        for above, line in indented
        if above.x1 > right - above.size and line.x1 < right - (_FULL + 1) * line.size and not above.marker
    ]
    one_indent = len({round(line.x0) for _, line in indented}) <= 2  # rounding may give two
    return outdent if len(last_lines) > max(1, len(indented) / 2) and one_indent else None


def would_have_fitted(line: Line, above: Line, right: float) -> bool:
    """Was there room on the line above for this one's first word, a space, and some to spare?"""
    word = len(line.text.partition(" ")[0])
    if wraps_without_space(line.text[0]):
        word = 1 if is_unspaced(line.text[0]) else _UNSPACED_WORD
    return above.x1 + (word + _SPARE) * line.width / len(line.text) + line.size < right


class _Break(NamedTuple):
    """Measures of the break between a paragraph's last line so far and the next line."""

    ended: bool  # a sentence ends above
    goes_on: bool  # in mid-sentence, with a small letter
    short: bool  # the next word would have fitted above
    half_empty: bool
    shift: float  # of the line's start, to the right
    centred: bool


def _measure(line: Line, paragraph: list[Line], right: float) -> _Break:
    above, size, lower = paragraph[-1], line.size, line.text[0].islower()
    same_measure = len(above.text) > _NARROW_LINE and abs(line.x1 - above.x1) < _SAME_MEASURE * size
    if same_measure and (lower or len(paragraph) > 1):
        right = max(line.x1, above.x1)  # beside a picture, the column is narrower
    ended = above.ends_sentence
    if len(paragraph) > 2 and len(above.text) > _NARROW_LINE and not ended and line.ends_sentence:
        right = min(right, max(above.x1, paragraph[-2].x1))  # the last line is too short to show that
    short = would_have_fitted(line, above, right)
    shift = (line.x0 - above.x0) / size
    half_empty = short and right - above.x1 > _HALF_EMPTY * (right - above.x0)
    centred = abs(shift) > _INDENT and abs(line.x0 + line.x1 - above.x0 - above.x1) < size
    return _Break(ended, lower and not ended, short, half_empty, shift, centred)


def goes_on_under(upper: Sequence[Line], lower: Sequence[Line]) -> bool:
    """Are they one paragraph whose lines change their width, as beside a picture or a box?"""
    above, line = upper[-1], lower[0]
    if not _is_next_line(upper, lower):
        return False
    if line.text[0].islower() and not above.ends_sentence:
        return True
    if len(lower) > 1 and line.x0 > lower[1].x0 + _INDENT * line.size:
        return False
    if len(upper) == 1:  # it shows no margin of its own
        changes_width = max(abs(line.x0 - above.x0), above.x1 - line.x1) > _SAME_MEASURE * line.size
        if above.width < _LINE_OF_PROSE * line.size or (above.ends_sentence and not (changes_width and lower[1:])):
            return False
    right = max([each.x1 for each in upper[-_FEW_LINES:]])
    if len(lower) > 1 and abs(line.x1 - above.x1) < _FULL * line.size:
        right = above.x1
    return _is_drawn_next(line, above) and not would_have_fitted(line, above, right)


def _is_next_line(upper: Sequence[Line], lower: Sequence[Line]) -> bool:
    """In the same type and at the same pitch. A paragraph's last words may stand under the picture instead."""
    above, line = upper[-1], lower[0]
    if not _TIGHTEST < (pitch := (line.y - above.y) / line.size) < _WIDEST_PITCH:
        return False
    own = [(b.y - a.y) / line.size for a, b in (*pairwise(upper[-2:]), *pairwise(lower[:2]))]
    if pitch > min(own, default=_LOOSE * _SOLID) + _SAME_PITCH or above.width < _LINE_OF_TEXT * line.size:
        return False
    if _stands_apart(line, above) or line.marker or line.is_spread or above.is_spread or line.bold != above.bold:
        return False
    is_last_words = len(lower) == 1 < len(upper) and line.ends_sentence and line.x1 < above.x0
    return _is_under(line, above) or (is_last_words and _is_drawn_next(line, above))


def _is_drawn_next(line: Line, above: Line) -> bool:
    return min([each.order for each in line.phrases]) == max([each.order for each in above.phrases]) + 1


def _starts_paragraph(line: Line, paragraph: list[Line], right: float) -> Reason | None:
    above = paragraph[-1]
    if line.text[0].islower() and above.x1 > right - _FULL * line.size and above.text[-1].isalpha() and not line.marker:
        return None  # the usual case, settled without measuring
    gap = _measure(line, paragraph, right)
    if reason := _opens_entry(line, paragraph, gap):
        return reason
    if above.text[-1] in ("-", SOFT_HYPHEN) or (gap.goes_on and not gap.half_empty):
        return None
    return _changes_style(line, paragraph, gap) or _changes_shape(line, paragraph, gap)


def _opens_entry(line: Line, paragraph: list[Line], gap: _Break) -> Reason | None:
    """By what the line starts with."""
    first, above = paragraph[0], paragraph[-1]
    if line.marker and first.marker and line.x0 < first.x0 + line.size:
        return "has a marker under the marker above, or left of it"
    if above.bold and line.bold and _SUBSECTION.match(line.text):
        return "a bold subsection under a bold title"
    if line.marker and first.has_bullet and line.text[0] in _DASHES and line.text[len(line.marker) :][:1].isupper():
        return "has a dash and a capital, under a bullet"
    cites = line.text[0] == "[" and not gap.short
    is_decimal = line.marker.strip()[-1:].isdigit() and line.text[len(line.marker) :][:1].islower()
    if line.marker and not cites and (gap.ended or gap.short or (len(line.phrases) > 1 and not is_decimal)):
        return "has a marker, which is not part of a wrapped sentence"
    if gap.ended and line.text >= "\u2460" and _EAST_ASIAN_NUMBER.match(line.text):
        return "has a number, after the end of a sentence"
    if line.text[0].isdigit() and _counts_on(line, first):
        return "starts with the number after that of the paragraph above"
    if is_typed_rule(line.text) or is_typed_rule(above.text):
        return "a typed rule stands by itself"
    if line.has_note_mark and (first.has_note_mark or gap.short):
        return "starts with the mark of a note"
    if len(paragraph) == 1 and _LABEL.match(line.text) and _LABEL.match(above.text) and not gap.goes_on:
        return "a label and its value, like the line above"
    if LEADER.search(above.text[-_TAIL:]) or (above.is_spread and line.is_spread and not gap.goes_on):
        return "the line above is an entry with its value at the right"
    return None


def _counts_on(line: Line, first: Line) -> bool:
    own, before = _BARE_NUMBER.match(line.text), _BARE_NUMBER.match(first.text)
    is_next = own is not None and before is not None and int(own[1]) == int(before[1]) + 1
    return is_next and abs(line.x0 - first.x0) < _INDENT * line.size


def _changes_style(line: Line, paragraph: list[Line], gap: _Break) -> Reason | None:
    above, may_be_title = paragraph[-1], len(paragraph) <= _SHORT_TITLE
    leaves_list = paragraph[0].marker and line.bold and line.x0 < paragraph[0].x0 - _INDENT * line.size
    if line.bold != above.bold and (gap.short or gap.ended or leaves_list):
        return "the weight changes"
    if may_be_title and above.bold and not line.phrases[0].runs[0].style.bold:
        return "follows a bold title"
    if gap.short and len(above.text) > _ACRONYM and above.text.isupper() and not line.text.isupper():
        return "follows a title in capitals"
    is_numbered = len(paragraph) == 1 and len(above.printed.spans) < 2 and above.marker and not above.has_bullet
    stops = gap.short or (is_numbered and line.text[0].isupper())
    if may_be_title and stops and not gap.ended and (line.font != above.font or line.color != above.color):
        return "follows a title in another font or colour"
    return None


def _changes_shape(line: Line, paragraph: list[Line], gap: _Break) -> Reason | None:
    above = paragraph[-1]
    if gap.centred:
        return "centred, after a short line that ends a sentence" if gap.ended and gap.short else None
    if line.tag and line.tag == above.tag and (not gap.short or line.tag.is_heading):
        return None
    if gap.shift > _INDENT:
        is_title = gap.short and line.text[0].isupper() and not above.has_bullet and len(above.phrases) == 1
        hangs = len(paragraph) == 1 and (not is_title if above.marker else not (gap.short or gap.ended))
        return None if hangs else "is indented"
    if gap.shift < -_INDENT and len(paragraph) > 1:
        hung = paragraph[0].x0 < above.x0 - _INDENT * line.size
        return "starts left of the lines above" if gap.ended or gap.short or hung else None
    may_be_title = above.bold and line.y - above.y < _TITLE_PITCH * line.size  # which its author breaks at will
    is_greeting = gap.half_empty and len(paragraph) == 1 and len(above.text) < _GREETING and line.text[0].isupper()
    runs_on = above.text.endswith(",") and not is_greeting
    if gap.short and not runs_on and (gap.ended or not may_be_title):
        return "its first word would have fitted on the line above"
    return None
