"""Join the lines of a title that wraps, or that follows its number, however widely they are spaced."""

from ...lexicon.numbers import DECIMAL, ROMAN, number_of
from ...lexicon.sentences import ends_sentence
from ...model.blocks import Block
from ...model.content import TextStyle
from ..styles import LARGE
from ..text.lines import Line, same_size, text_of
from .breaks import WIDEST_PITCH, would_have_fitted

_DISPLAY_PITCH = 1.65  # em between the lines of one title, unless the upper is full
_SMALL_CAPITALS = 0.75  # of the size
_ALIGNED = 1.0  # em
_NUMBER_GAP = 5  # em between a number and the title under it
_LONGEST_TITLE = 2  # lines


def join_titles(blocks: list[Block[Line]], body: TextStyle) -> list[Block[Line]]:
    joined: list[Block[Line]] = []
    for block in blocks:
        upper = joined[-1] if joined else None
        if upper and upper.kind == block.kind == "paragraph" and _goes_on(upper, block, body):
            joined[-1] = upper._replace(lines=[*upper.lines, *block.lines])
        else:
            joined.append(block)
    return joined


def _stands_out(line: Line, body: TextStyle) -> bool:
    return line.size >= LARGE * body.size or (line.bold and not body.bold)


def _goes_on(upper: Block[Line], lower: Block[Line], body: TextStyle) -> bool:
    above, line = upper.lines[-1], lower.lines[0]
    if not (_stands_out(line, body) or line.text.isupper()) or line.marker or line.number:
        return False
    pitch = (line.y - above.y) / max(line.size, above.size)
    offsets = line.x0 - above.x0, line.x1 - above.x1, (line.x0 + line.x1 - above.x0 - above.x1) / 2
    if pitch <= 0 or min(map(abs, offsets)) > _ALIGNED * line.size:
        return False
    if _is_only_a_number(f"{text_of(upper.lines)} {text_of(lower.lines)}", line, body) and pitch < _NUMBER_GAP:
        return True  # "Chapter" over "One"
    if _is_only_a_number(text_of(upper.lines), above, body):
        return pitch < _NUMBER_GAP and len(lower.lines) <= _LONGEST_TITLE and not ends_sentence(text_of(lower.lines))
    capitals = above.text.isupper()
    # In small capitals, a line takes the size of whichever letters lead it.
    sized = same_size(line.size, above.size) or (
        capitals and line.size > _SMALL_CAPITALS * above.size >= LARGE * body.size
    )
    alike = sized and (line.font, line.color, line.text.isupper()) == (above.font, above.color, capitals)
    tagged_apart = upper.lines[0].tagged_as != lower.lines[0].tagged_as
    if not (alike and _stands_out(above, body)) or tagged_apart or ends_sentence(above.text) or above.is_spread:
        return False
    if above.is_prose and not would_have_fitted(line, above, above.x0 + line.width):
        return pitch < WIDEST_PITCH and (line.size >= LARGE * body.size or abs(offsets[0]) > line.size)
    return pitch < _DISPLAY_PITCH and line.size >= LARGE * body.size


def _is_only_a_number(text: str, line: Line, body: TextStyle) -> bool:
    """Such as "Chapter 3", or a large 3."""
    number = number_of(text + " ")
    is_bare = number is not None and number.length > len(text) and number.scheme in (DECIMAL, ROMAN)
    return (number is not None and number.division is not None and number.length >= len(text)) or (
        line.size >= LARGE * body.size and is_bare
    )
