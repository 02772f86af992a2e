"""Join the lines of a title that wraps, or that follows its number, however widely they are spaced."""

from collections.abc import Sequence

from ...lexicon.numbers import DECIMAL, ROMAN, is_label, number_of
from ...lexicon.sentences import ends_open, ends_sentence
from ...model.blocks import Block
from ...model.content import TextStyle
from ...model.decisions import NO, Decision, Reason, weigh
from ..styles import LARGE
from ..text.lines import Line, same_size, text_of
from .breaks import WIDEST_PITCH, is_tagged_apart, would_have_fitted

_DISPLAY_PITCH = 1.65  # em between the lines of one title, unless the upper is full
_DISPLAY = 1.4  # times the body's size
_SMALL_CAPITALS = 0.75  # of the size
_ALIGNED = 1.0  # em
_NUMBER_GAP = 5  # em between a number and the title under it
_LABEL_GAP = 2.2  # the same from a label whose word is not known
_LONGEST_TITLE = 2  # lines


class OneTitle(Reason):
    """Is a block that stands out the rest of the title above it?"""

    APART = -2, "they are two blocks"
    NUMBER = 7, "it follows a number that stands alone"
    LABEL = 5, "it follows a smaller label with a number"
    WRAPS = 3, "it is set like the line above, and close under it"
    OPEN_END = 2, "the line above is left open"
    DISPLAY = 2, "it wraps in display type, which authors break at will"
    TWO_HEADINGS = -2, "they are tagged as two headings"
    TWO_LEVELS = -10, "they are tagged as headings of two levels"


def join_titles(blocks: list[Block[Line]], body: TextStyle) -> list[Block[Line]]:
    joined: list[Block[Line]] = []
    for block in blocks:
        upper = joined[-1] if joined else None
        if upper and upper.kind == block.kind == "paragraph" and _goes_on(upper.lines, block.lines, body):
            _set_like(upper.lines[0], block.lines[0])
            joined[-1] = upper._replace(lines=[*upper.lines, *block.lines])
        else:
            joined.append(block)
    return joined


def _set_like(label: Line, title: Line) -> None:
    """A block is judged by its first line, so a small label takes the type of its title."""
    if title.size > LARGE * label.size and (label.number or is_label(label.text)):
        label.size, label.font, label.bold, label.color = title.size, title.font, title.bold, title.color


def _stands_out(line: Line, body: TextStyle) -> bool:
    return line.size >= LARGE * body.size or (line.bold and not body.bold)


def _goes_on(upper: Sequence[Line], lower: Sequence[Line], body: TextStyle) -> Decision:
    above, line = upper[-1], lower[0]
    if not (_stands_out(line, body) or line.text.isupper()) or line.marker or line.number:
        return NO
    pitch = (line.y - above.y) / max(line.size, above.size)
    offsets = line.x0 - above.x0, line.x1 - above.x1, (line.x0 + line.x1 - above.x0 - above.x1) / 2
    if not 0 < pitch < _NUMBER_GAP or min(map(abs, offsets)) > _ALIGNED * line.size:
        return NO
    first, rest = text_of(upper), text_of(lower)
    is_name = len(lower) <= _LONGEST_TITLE and not ends_sentence(rest)
    is_number = _is_only_a_number(first, above, body)
    is_smaller = line.size > LARGE * above.size and (above.bold or above.text.isupper() or above.color != body.color)
    are_headings = above.tag and line.tag and above.tag.is_heading and line.tag.is_heading
    wraps = not is_number and _wraps(above, line, pitch, body) and upper[0].tagged_as == line.tagged_as
    return weigh(
        {
            OneTitle.APART: True,
            OneTitle.NUMBER: (is_number and is_name) or _is_only_a_number(f"{first} {rest}", line, body),
            OneTitle.LABEL: is_smaller and is_name and pitch < _LABEL_GAP and is_label(first),
            OneTitle.WRAPS: wraps,
            OneTitle.OPEN_END: wraps and ends_open(above.text),
            OneTitle.DISPLAY: wraps and line.size >= _DISPLAY * body.size,
            OneTitle.TWO_HEADINGS: are_headings and is_tagged_apart(above, line),
            OneTitle.TWO_LEVELS: are_headings and above.tagged_as != line.tagged_as,
        }
    )


def _wraps(above: Line, line: Line, pitch: float, body: TextStyle) -> bool:
    capitals, is_large, leads_in = above.text.isupper(), line.size >= LARGE * body.size, above.text[-1] == ":"
    # In small capitals, a line takes the size of whichever letters lead it.
    sized = same_size(line.size, above.size) or (
        capitals and line.size > _SMALL_CAPITALS * above.size >= LARGE * body.size
    )
    alike = sized and (line.font, line.color) == (above.font, above.color)
    if not (alike and _stands_out(above, body)) or above.is_spread:
        return False
    if leads_in:
        return is_large and pitch < _DISPLAY_PITCH and line.text[-1] != ":"
    if line.text.isupper() != capitals or ends_sentence(above.text):
        return False
    if above.is_prose and not would_have_fitted(line, above, above.x0 + line.width):
        return pitch < WIDEST_PITCH and (is_large or abs(line.x0 - above.x0) > line.size)
    return pitch < _DISPLAY_PITCH and is_large


def _is_only_a_number(text: str, line: Line, body: TextStyle) -> bool:
    """Such as "Chapter 3", or a large 3."""
    number = number_of(text + " ")
    is_bare = number is not None and number.length > len(text) and number.scheme in (DECIMAL, ROMAN)
    return (number is not None and number.division is not None and number.length >= len(text)) or (
        line.size >= LARGE * body.size and is_bare
    )
