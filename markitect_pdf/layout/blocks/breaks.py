"""Does a line start a paragraph, or go on with one: over a line's end, a column's or a page's? Lengths are in em."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from ...lexicon.numbers import LEADER, LETTER, is_typed_rule
from ...lexicon.sentences import continues, has_east_asian, has_no_case, has_no_stops, wraps_without_space
from ...model.characters import SOFT_HYPHEN, is_unspaced
from ...model.decisions import CERTAIN, Decision, Measures, Reason, because, weigh
from ...model.patterns import lazy
from ..text.lines import Line, same_size
from ..text.maths import extra_pitch
from .lists import parts_options

WIDEST_PITCH = 2.6  # double spacing and a little more
_WIDEST_GRID = 3.7  # Chinese and Japanese type with ruby, or too large for one line of the page's grid, takes two
INDENT = 0.6
FULL = 2  # from the right edge, at most
_SAME_PITCH = 0.1
SAME_INDENT = 0.15
_AIR = 1.25  # times a paragraph's own pitch, after a full stop: the next one starts
_TITLE_PITCH = 2.0  # at most, between the lines of one
_SIZE_DRIFT = 0.2  # of the size, between the lines of one sentence: small capitals or a formula set the other's
_HALF_EMPTY = 0.4  # of the column: so much room is left only on purpose
_SAME_MEASURE, _NARROW_LINE = 4, 30  # between the ends of two lines of so many characters that fill one column
_UNSPACED_WORD = 14  # characters, in scripts that do not show where a word ends
_SHORT_TITLE = 2  # lines
_SQUARES = 1.5  # left free on a line of Chinese or Japanese, which may break after any character
_GREETING = 20  # characters: a shorter line that ends in a comma opens or closes a letter
_TAIL = 16  # characters at a line's end in which a leader is sought
_FRAGMENT = 15  # characters: a shorter line is a label, or part of a formula
_JUSTIFIED, _JUSTIFIED_LINES = 0.02, 4  # between the ends of lines stretched to one measure; fewer may be by chance
_LINES_COMPARED = 8
_CUTS = "-" + SOFT_HYPHEN
_LABEL = lazy(r"[^\W\d][\w./ -]{1,24}(?:: |：)")


class Break(Reason):
    FIRST = CERTAIN, "first in its column"
    ASIDE = CERTAIN, "not under the line above"
    FAR = CERTAIN, "far below the line above"
    OTHER_SIZE = CERTAIN, "in another size"
    TAGGED_APART = CERTAIN, "tagged as another element"
    BULLET = CERTAIN, "starts with a bullet"
    USUAL = -4, "follows as a paragraph's lines do"
    # The words.
    ENDED = 2, "a sentence ends before it"
    SMALL_START = -5, "starts with a small letter, in mid-sentence"
    UNFINISHED = -1, "no sentence ends before it, and its script has no case"
    OPEN_END = -2, "the text before it is left open"
    CUT = -6, "a hyphen or a comma ends the line before it"
    MARKER = 4, "starts with a marker"
    NEXT_NUMBER = 8, "starts with the next number"
    NOTE_MARK = 3, "starts with the mark of a note"
    OPTION = 16, "each check box has a line of its own"
    RULE = 16, "a typed rule stands by itself"
    LABELS = 12, "a label and its value, like the line above"
    # The type.
    OTHER_WEIGHT = 3, "the weight changes"
    OTHER_FONT = 3, "the font or the colour changes"
    AFTER_TITLE = 5, "follows what is set as a title"
    IN_TITLE = -7, "goes on with a bold title"
    SAME_TAG = -3, "tagged as the same element"
    # Under the line before.
    SPACED = 11, "wider than the usual line pitch"
    SAME_PITCH = -11, "at the pitch of the lines above"
    FULL_LINE = -6, "follows a full line of prose"
    ROOM = 6, "its first word would have fitted on the line before"
    SCANT_ROOM = 3, "follows a sentence of one line, on which its first word would just have fitted"
    HALF_EMPTY = 4, "the line before is half empty"
    INDENTED = 5, "is indented"
    FIRST_INDENT = 4, "follows a sentence of one line, and is indented as the first lines of paragraphs are"
    OUTDENTED = 3, "starts left of the lines above"
    HANGS = -12, "hangs under the start of its entry"
    NEXT_ENTRY = 12, "starts where its entry's marker or first line did"
    TABBED = 4, "a tab follows its marker"
    FLUSH_RIGHT = 5, "it and the short line above are set flush right"
    CENTRED = -3, "is centred under the line above"
    ENTRY_ABOVE = 12, "the line above is an entry with its value at the right"
    ONE_TO_A_LINE = 16, "one short item to a line"
    # Elsewhere.
    ELSEWHERE = 4, "stands in another column or on another page"
    LONE_LINE = 1, "one of the two is a single line"
    LISTING = -CERTAIN // 2, "a listing on both sides"
    OTHER_TAG = 1, "tagged as another element, as a page's part of one may be"
    SHORT_END = 4, "the line before is not full"
    PAST_TEXT = 2, "something stands between, and the text before is not plainly cut"
    FRAGMENT = 6, "too short for a line of a paragraph"
    JUSTIFIED = -3, "the line before is stretched to the margin, as no last line is"
    DRAWN_NEXT = -1, "was drawn right after the line before"
    OVER_NOTES = -5, "stands over the page's own notes"


_USUAL = because(Break.USUAL)


class Stack(NamedTuple):
    """What lines that stand closely under each other show as a whole."""

    widest_pitch: float  # that is still a paragraph's
    right: float  # where a full line ends
    indent: float = inf  # where the first lines of paragraphs start, if they are indented
    outdent: float | None = None  # entries start left of it, and go on indented
    is_one_to_a_line: bool = False


def plain_break(above: Line, line: Line) -> Break | None:
    """What parts two lines, whatever else holds."""
    size = above.size
    if size != line.size and not same_size(size, line.size):
        start = line.text.lstrip("(")
        goes_on = start[:1].islower() or (has_no_case(start) and above.is_prose and not above.ends_sentence)
        if not (goes_on and abs(size - line.size) < _SIZE_DRIFT * size and (start[0].islower() or line.is_prose)):
            return Break.OTHER_SIZE
    return Break.BULLET if line.has_bullet else None


def is_on_wide_grid(above: Line, line: Line) -> bool:
    """Do lines of Chinese or Japanese go on, though further apart than double spacing puts them?"""
    is_cut = above.is_prose and not above.ends_sentence and is_unspaced(above.text[-1])
    return is_cut and line.y - above.y < _WIDEST_GRID * above.size


def is_tagged_apart(above: Line, line: Line) -> bool:
    """Authors end a paragraph in mid-sentence to break a line. No text runs into or out of a heading so."""
    tag, other = line.tag, above.tag
    if not (tag and other) or (tag.element == other.element and tag.role == other.role):
        return False
    return 0 < tag.item != other.item or tag.is_heading != other.is_heading or not line.text[0].islower()


def starts_anew(paragraph: Sequence[Line], line: Line, place: Measures) -> Decision:
    """`place` has the measures of where the line stands: `under` the paragraph, or `elsewhere`."""
    first, above, text = paragraph[0], paragraph[-1], line.text
    is_small, ended = text[0].islower(), above.ends_sentence
    is_greeting = len(paragraph) == 1 and len(above.text) < _GREETING and not is_small
    is_cut = above.text[-1] in _CUTS or (above.text[-1] == "," and not (is_greeting or is_small or line.marker))
    has_other_font = (line.font != above.font and not has_no_case(text) and text[0] != "(") or line.color != above.color
    follows_title = has_other_font and len(paragraph) <= _SHORT_TITLE and not ended and len(above.printed.spans) < 2
    is_under_number = follows_title and above.number and above.marker and not (is_small or line.opens_bold)
    is_initial = line.number is not None and line.number.scheme == LETTER and not ended
    measures: Measures = {
        Break.USUAL: True,
        Break.ENDED: ended and not is_small,
        Break.SMALL_START: is_small and not (ended or line.marker),
        Break.UNFINISHED: not ended and has_no_case(text),
        Break.OPEN_END: not (is_cut or is_small or is_greeting or line.marker) and continues(above.text, text),
        Break.CUT: is_cut,
        Break.MARKER: (line.marker and text[0] != "[" and not is_initial)
        or (line.number and ended and (text >= "\u2460" or _is_clause(line))),
        Break.NEXT_NUMBER: line.number and first.number and _counts_on(first, line),
        Break.NOTE_MARK: line.has_note_mark,
        Break.OPTION: parts_options(line, above),
        Break.RULE: is_typed_rule(text) or is_typed_rule(above.text),
        Break.LABELS: len(paragraph) == 1 and not is_small and _LABEL.match(text) and _LABEL.match(above.text),
        Break.OTHER_WEIGHT: line.bold != above.bold,
        Break.OTHER_FONT: follows_title and line.bold == above.bold,
        Break.AFTER_TITLE: len(paragraph) <= _SHORT_TITLE and (above.bold > line.opens_bold or is_under_number),
        Break.SAME_TAG: line.tag and line.tag == above.tag and line.tag.element and not line.has_note_mark,
    }
    return weigh(measures | place)


def _counts_on(first: Line, line: Line) -> bool:
    """Or it numbers the first part of a bold title above it."""
    assert first.number and line.number
    is_subsection = line.bold and first.bold and len(line.number.parts) > len(first.number.parts)
    return is_subsection or (line.number.follows(first.number) and line.x0 < first.x0 + line.size)


def break_under(paragraph: Sequence[Line], line: Line, stack: Stack) -> Decision:
    first, above, size = paragraph[0], paragraph[-1], line.size
    pitch, shift = (line.y - above.y) / above.size, (line.x0 - above.x0) / size
    last_pitch = (above.y - paragraph[-2].y) / size if len(paragraph) > 1 else inf
    airy = _AIR * last_pitch
    widest = airy if _AIR <= airy < stack.widest_pitch and above.ends_sentence else stack.widest_pitch
    is_spaced = pitch > widest
    if is_spaced and (above.printed.spans or line.printed.spans):  # formulas may have pushed the lines apart
        is_spaced = pitch - extra_pitch(above.phrases, line.phrases) / size > widest
    if pitch >= WIDEST_PITCH and not is_on_wide_grid(above, line):
        return because(Break.FAR)
    is_flush, is_full = -INDENT <= shift <= INDENT, above.x1 > stack.right - FULL * size
    # Most lines are settled without measuring: the inner lines of a paragraph, and those after a gap and a stop.
    if is_spaced:
        is_last = len(paragraph) == 1 or would_have_fitted(line, above, paragraph[-2].x1)
        if not above.is_prose or (is_last and above.ends_sentence):
            return because(Break.SPACED)
    elif is_full and is_flush and _is_wrapped(paragraph, line) and not (stack.outdent or stack.is_one_to_a_line):
        return _USUAL
    right = _right_edge(paragraph, line, stack.right)
    has_room = not is_full and would_have_fitted(line, above, right)
    is_alike = above.bold == line.bold and above.text.isupper() == line.text.isupper()
    is_flush_right = not (is_flush or above.is_prose or line.is_prose) and abs(line.x1 - above.x1) < SAME_INDENT * size
    may_be_centred = is_alike and not (is_flush or (line.marker and first.marker))  # items are so only by chance
    is_centred = may_be_centred and abs(line.x0 + line.x1 - above.x0 - above.x1) < size
    is_indented, is_outdented = shift > INDENT and not is_centred, shift < -INDENT and not is_centred
    hangs = is_indented and len(paragraph) == 1 and not is_flush_right and _hangs(line, above, has_room)
    is_entry = _opens_entry(line, first, is_outdented and first.x0 < above.x0 - INDENT * size, stack)
    may_be_loose = is_spaced and above.is_prose and not (has_room or line.bold or is_indented or above.is_spread)
    may_be_loose = may_be_loose and (line.font == above.font or has_no_case(line.text)) and not line.marker
    is_title = is_alike and line.bold and pitch < _TITLE_PITCH and not line.marker  # which its author breaks at will
    is_one_sentence = len(paragraph) == 1 and above.ends_sentence and above.text[-1] != ":"
    place: Measures = {
        Break.SPACED: is_spaced,
        Break.SAME_PITCH: may_be_loose and abs(pitch - last_pitch) < _SAME_PITCH,
        Break.FULL_LINE: may_be_loose and (len(paragraph) == 1 or is_unspaced(above.text[-1]) > above.ends_sentence),
        Break.ROOM: has_room
        or (is_unspaced(line.text[0]) and above.ends_sentence and above.x1 < right - _SQUARES * size),
        Break.SCANT_ROOM: is_one_sentence and not has_room and would_have_fitted(line, above, right, spare=0),
        Break.FIRST_INDENT: is_one_sentence and is_flush and abs(line.x0 - stack.indent) < SAME_INDENT * size,
        Break.HALF_EMPTY: has_room and right - above.x1 > _HALF_EMPTY * (right - above.x0) and not is_centred,
        Break.INDENTED: is_indented and not hangs,
        Break.OUTDENTED: is_outdented and (len(paragraph) > 1 or first.marker),
        Break.HANGS: not (is_spaced or is_entry)
        and (stack.outdent is not None or (hangs and above.marker and not line.marker)),
        Break.NEXT_ENTRY: is_entry,
        Break.TABBED: line.marker and len(line.phrases) > 1,
        Break.FLUSH_RIGHT: is_flush_right,
        Break.CENTRED: is_centred and not is_spaced,
        Break.IN_TITLE: is_title and not (is_spaced or above.ends_sentence),
        Break.ENTRY_ABOVE: (above.is_spread and line.is_spread and not line.text[0].islower())
        or LEADER.search(above.text, len(above.text) - _TAIL),
        Break.ONE_TO_A_LINE: stack.is_one_to_a_line,
    }
    return starts_anew(paragraph, line, place)


def _is_wrapped(paragraph: Sequence[Line], line: Line) -> bool:
    """Is the line plain words in the type of those above?"""
    above, start = paragraph[-1], line.text[0]
    if line.number or line.marker or line.bold != above.bold or line.is_spread or not start.isalpha():
        return False
    is_inner = start.islower() or (len(paragraph) > _SHORT_TITLE and not line.printed.spans and "[" not in above.text)
    return is_inner and not is_typed_rule(above.text)


def _hangs(line: Line, above: Line, has_room: bool) -> bool:
    """Is an indented second line the rest of the first, and no paragraph under a title?"""
    is_title = line.font != above.font and (has_room or (above.number and above.italic and not line.text[0].islower()))
    is_in_item = above.bold and above.marker and (line.text[0].islower() or (above.has_bullet and not has_room))
    if line.has_note_mark or ((is_title or above.bold > line.opens_bold) and not is_in_item):
        return False
    if above.marker:
        is_tabbed = len(above.phrases) > 1 and not (has_room and _is_clause(above) and not above.is_prose)
        return above.has_bullet or is_tabbed or line.text[0].islower() or not has_room
    return not (has_room or above.ends_sentence)


def _is_clause(line: Line) -> bool:
    """Does it start with a number such as 2.1.3, or with 2.1 and a tab?"""
    return line.number is not None and len(line.number.parts) + bool(line.marker) > 2


def _opens_entry(line: Line, first: Line, leaves_indent: bool, stack: Stack) -> bool:
    """As the paragraph so far, whose `first` line it is, does."""
    if first.has_bullet and line.x0 < first.x0 - INDENT * line.size and not line.text[0].islower():
        return True
    if stack.outdent is not None:
        return line.x0 < stack.outdent
    if line.marker and first.marker:
        return line.x0 < first.x0 + line.size or (
            first.has_bullet and not line.number and not line.text[len(line.marker) :][:1].islower()
        )
    return (leaves_indent and not line.text[0].islower()) or (line.has_note_mark and first.has_note_mark)


def _right_edge(paragraph: Sequence[Line], line: Line, right: float) -> float:
    """Beside a picture the column is narrower, and its lines show by how much."""
    above = paragraph[-1]
    if len(above.text) <= _NARROW_LINE:
        return right
    is_wrapped = len(paragraph) > 1 or line.text[0].islower() or (has_no_case(line.text) and not above.ends_sentence)
    if is_wrapped and abs(line.x1 - above.x1) < _SAME_MEASURE * line.size:
        right = max(line.x1, above.x1)
    if len(paragraph) > 2 and not above.ends_sentence:
        # A last line is too short to show it, and the first under the picture too long.
        is_past = line.text[0].islower() and abs(above.x1 - paragraph[-2].x1) < FULL * line.size
        if line.ends_sentence or is_past:
            right = min(right, max(above.x1, paragraph[-2].x1))
    return right


def would_have_fitted(line: Line, above: Line, right: float, spare: float = 1) -> bool:
    """Was there room on the line above for this one's first word, a space, and some to spare?"""
    word = len(line.text.partition(" ")[0])
    if wraps_without_space(line.text[0]):
        word = 1 if is_unspaced(line.text[0]) else _UNSPACED_WORD
    elif not line.text.isascii():  # a Latin word may run into Chinese
        word = next((at for at, each in enumerate(line.text[:word]) if is_unspaced(each)), word)
    return above.x1 + (word + 1 + spare) * line.width / len(line.text) + spare * line.size < right


def break_elsewhere(paragraph: Sequence[Line], lines: Sequence[Line], is_past: bool, more: Measures) -> Decision:
    """For `lines` in another column or on another page, or if `is_past` beyond something else.

    It asks nothing of their phrases, which may be gone.
    """
    last, first = paragraph[-1], lines[0]
    if reason := plain_break(last, first):
        return because(reason)
    ends = [each for each in paragraph[-_JUSTIFIED_LINES:] if abs(each.x1 - last.x1) < _JUSTIFIED * last.size]
    is_full = ends_full(paragraph, first) and not (is_past and len(paragraph) == 1)
    is_last_words = first.ends_sentence or has_no_stops(first.text)
    place: Measures = {
        Break.ELSEWHERE: True,
        Break.ENDED: last.ends_sentence
        and not (first.text[0].islower() or (last.text[-1] == ";" and not paragraph[0].marker)),
        Break.OTHER_TAG: is_tagged_apart(last, first),
        Break.SHORT_END: not is_full,
        Break.ENTRY_ABOVE: last.is_spread and first.is_spread and not first.text[0].islower(),
        Break.PAST_TEXT: is_past and (last.ends_sentence or not is_full),
        Break.OTHER_FONT: last.font != first.font and last.bold == first.bold and not has_no_case(first.text),
        Break.INDENTED: len(lines) > 1 and first.x0 - lines[1].x0 > INDENT * first.size,
        Break.OUTDENTED: len(lines) > 1 and lines[1].x0 - first.x0 > INDENT * first.size,
        Break.FRAGMENT: is_fragment(first) and not is_last_words,
        Break.JUSTIFIED: len(ends) == _JUSTIFIED_LINES and len({len(each.text) for each in ends}) > 1,
    }
    return starts_anew(paragraph, first, place | more)


def ends_full(paragraph: Sequence[Line], following: Line | None = None) -> bool:
    """Does the last line reach about as far as the others? One alone is compared with the line that may follow it."""
    *others, last = paragraph[-_LINES_COMPARED:]
    if not others:
        return last.is_prose and not (following and would_have_fitted(following, last, last.x0 + following.width))
    if has_no_stops(last.text):  # then only the margin shows that a paragraph ends
        return last.x1 > min([line.x1 for line in others]) - last.size
    right = others[-1].x1
    return last.x1 > right - FULL * last.size or not (following is None or would_have_fitted(following, last, right))


def is_fragment(line: Line) -> bool:
    return len(line.text) <= _FRAGMENT and not has_east_asian(line.text, _FRAGMENT // 2)
