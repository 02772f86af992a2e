"""The lines of a region to paragraphs.

Lines of one size at the usual pitch make a stack, which shows its margins and how its entries are indented. Each line
is then judged against the paragraph so far. Lengths are in em.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from ...lexicon.sentences import FULL_STOPS, ends_open, has_no_case, wraps_without_space
from ...model.blocks import Block
from ...model.content import TextStyle
from ...model.decisions import because
from ..text.lines import Line, rounded_size, same_size
from .breaks import (
    FULL,
    INDENT,
    SAME_INDENT,
    WIDEST_PITCH,
    Break,
    Stack,
    break_under,
    is_on_wide_grid,
    is_tagged_apart,
    plain_break,
)

Pitches = dict[float, float]  # for each size, the distance between the baselines of a paragraph

SOLID, TIGHTEST = 1.2, 0.8  # the pitch of single spacing, and of display type
LOOSE = 1.3  # times the usual pitch
LINE_OF_TEXT = 8  # wide at least
_WIDE_PITCHES = 1.4, 1.9  # each of these that a pitch exceeds takes one more pair of lines to be believed
_SIZE_STEPS = 8  # sizes with pitches of their own, between one and its double
_ITEM_WORDS = 4  # at most, in each line of a list that has no markers
_FEWEST_ENTRIES = 6  # lines that can show a hanging indent
_USUAL_RANK, _EDGE_RANK = 3, 10  # a third of the pitches are tighter, and a tenth of the lines stick out
_FEW_LINES, _RUNNING = 3, 0.2  # more lines are running text if this share of them starts with no capital


def usual_pitches(lines: list[Line]) -> Pitches:
    by_size: dict[float, list[float]] = {}
    for a, b in pairwise(lines):
        pitch = (b.y - a.y) / a.size
        is_text = pitch > TIGHTEST and a.x1 - a.x0 > LINE_OF_TEXT * a.size and same_size(a.size, b.size)
        if is_text and (pitch < WIDEST_PITCH or is_on_wide_grid(a, b)):
            by_size.setdefault(a.size, []).append(pitch)
    found: dict[float, list[float]] = {}
    for size, pitches in by_size.items():
        found.setdefault(rounded_size(size, _SIZE_STEPS), []).extend(pitches)
    # Gaps between paragraphs are among them, so take a low one.
    usual = {size: sorted(pitches)[len(pitches) // _USUAL_RANK] for size, pitches in found.items()}
    return {size: pitch for size, pitch in usual.items() if len(found[size]) > sum(pitch > w for w in _WIDE_PITCHES)}


def paragraphs(lines: list[Line], pitches: Pitches, body: TextStyle) -> Iterator[Block[Line]]:
    edge = sorted([line.x1 for line in lines])[len(lines) * (_EDGE_RANK - 1) // _EDGE_RANK]
    lines[0].opens_region = True
    paragraph: list[Line] = []
    for own, widest, parted in _stacks(lines, pitches):
        between, inside = Stack(widest, edge), _measured(own, widest, edge, body)
        for line in own:
            if line is own[0] and parted:
                line.start = because(parted)
            elif line.has_bullet:
                line.start = because(Break.BULLET)
            else:
                line.start = break_under(paragraph, line, between if line is own[0] else inside)
            if line.start.margin > 0 and paragraph:
                yield Block("paragraph", paragraph, reason=paragraph[0].start)
                paragraph = []
            paragraph.append(line)
    yield Block("paragraph", paragraph, reason=paragraph[0].start)


def _stacks(lines: list[Line], pitches: Pitches) -> Iterator[tuple[list[Line], float, Break | None]]:
    """Each with the widest pitch of a paragraph in it, and what plainly parts it from the one above."""
    size = widest = 0.0
    stack: list[Line] = []
    parted: Break | None = Break.FIRST
    for above, line in pairwise([lines[0], *lines]):
        if line.x0 > above.x1 or line.x1 < above.x0:
            line.opens_region = True
        reason = Break.ASIDE if line.opens_region else None if line.size == above.size else plain_break(above, line)
        if line.tag and is_tagged_apart(above, line):
            reason = Break.TAGGED_APART
        if stack and ((reason and not line.has_bullet) or line.y - above.y > widest * above.size):
            yield stack, widest, parted
            stack, parted = [], reason
        if not stack and line.size != size:
            size, widest = line.size, max(SOLID, LOOSE * pitches.get(rounded_size(line.size, _SIZE_STEPS), SOLID))
        stack.append(line)
    yield stack, widest, parted


def _measured(lines: list[Line], widest: float, edge: float, body: TextStyle) -> Stack:
    if len(lines) == 1:
        return Stack(widest, edge)
    right = max([line.x1 for line in lines])
    # Running text shows its own right edge. Lines that each start anew, as in an address, do not.
    if right < edge and not _is_running_text(lines, right):
        right = edge
    outdent = _hanging_start(lines, right) if len(lines) >= _FEWEST_ENTRIES else None
    is_labelled = len(lines) > 2 and lines[0].bold > lines[1].bold  # as an address may be
    return Stack(widest, right, _first_indent(lines, right), outdent, _is_one_to_a_line(lines[is_labelled:], body))


def _first_indent(lines: list[Line], right: float) -> float:
    """Shown by a full line whose sentence goes on further left."""
    for line, below in pairwise(lines):
        if line.x0 - below.x0 > INDENT * line.size and line.x1 > right - line.size and not line.ends_sentence:
            return line.x0
    return inf


def _starts_anew(line: Line) -> bool:
    """With a capital or a number, as a telephone's."""
    return line.text[0].isupper() or line.text[0] in "0123456789+"


def _is_running_text(lines: list[Line], right: float) -> bool:
    """Without case, only a full line before it shows that one goes on."""
    if len(lines) <= _FEW_LINES:
        return False
    running = [
        above.x1 > right - FULL * above.size and not above.ends_sentence
        if has_no_case(line.text)
        else not _starts_anew(line)
        for above, line in pairwise([lines[-1], *lines])
    ]
    return sum(running) > _RUNNING * len(lines)


def _is_one_to_a_line(lines: list[Line], body: TextStyle) -> bool:
    """A few words to each line, each line starting anew and none left open."""
    return lines[-1].text[-1] not in FULL_STOPS and all(
        line.text.count(" ") < _ITEM_WORDS
        and (_starts_anew(line) or "@" in line.text or (len(lines) >= _FEW_LINES and _shows_only_words(line.text)))
        and (line.font, line.color) == (body.font, body.color)
        and not ends_open(line.text)
        for line in lines
    )


def _shows_only_words(text: str) -> bool:
    """Is it of a script that has spaces between words, but no case?"""
    return has_no_case(text) and not wraps_without_space(text[0])


def _hanging_start(lines: list[Line], right: float) -> float | None:
    """In a bibliography or an index, entries start left of this x, and go on indented. Their last lines show it."""
    size = lines[0].size
    outdent = min([line.x0 for line in lines]) + INDENT * size
    indented = [(above, line) for above, line in pairwise(lines) if line.x0 > outdent]
    last_lines = [
        line
        for above, line in indented
        if above.x1 > right - size and line.x1 < right - (FULL + 1) * size and not above.marker
    ]
    if len(last_lines) <= max(1, len(indented) / 2):
        return None
    starts = [line.x0 for _, line in indented]
    return outdent if max(starts) - min(starts) < SAME_INDENT * size else None
