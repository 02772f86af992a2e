"""Code: lines in a fixed-width font, with their indentation taken from where they start."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from ...model.blocks import CODE, Block, TextLine
from ...model.characters import SOFT_HYPHEN, is_east_asian
from ...model.content import TextStyle
from ...model.decisions import Reason, because
from ...model.patterns import lazy
from ..text.lines import Line

_CODE_GAP = 3.2  # em between baselines: one or two empty lines inside a listing
_APART = 1.5  # em between baselines; a lone line that is closer is the end of a paragraph
_HEADING = 1.12  # times the body's size: a larger line names a file or a command as its section's title
_LOOSER = 1.2  # times the pitch
_WIDEST_PITCH = 1.4  # em, of lines with none between them
_EMPTY_LINE = 1.6  # times the pitch
_NARROWEST_CELL = 0.3  # em
_DEEPEST_INDENT = 200  # spaces
_BEFORE_WORDS = lazy(r"(?:^| )(?:#|--|[;%*])|(?<!:)//|/\*|<!--|;|[\"']|\w(?:[(>]|: | ?= ?)$")
_SIGNS = lazy(r"[;{}]$|\w\(|\w ?= ?[\w\"'\[{]|</\w|^(?:#include|#define|\$ |//|/\*)")
_QUOTES = lazy(r"\"{3}|'{3}|(?<!\S)/\*|\*/(?!\S)")


class Listing(Reason):
    FIXED_WIDTH = 1, "in a fixed-width font"


def listings(lines: Sequence[Line], body: TextStyle) -> list[range]:
    """Stretches of lines in a fixed-width font. One such line counts if it stands apart, and is no web address."""
    found: list[range] = []
    is_open = False  # a comment or a string of several lines
    for at, line in enumerate(lines):
        if not (is_open or line.mono or line.phrases[0].runs[0].style.mono) or _is_heading(line, body):
            continue
        is_quoted = is_open and not line.text.isascii() and found[-1].stop == at
        if not (is_quoted or _may_be_code(line)):
            is_open = False
            continue
        is_open ^= len(_QUOTES.findall(line.text)) % 2 == 1
        goes_on = found and found[-1].stop == at and _pitch(lines, at) < _CODE_GAP
        found.append(range(found.pop().start if goes_on else at, at + 1))
    found = [each[1:] if _ends_paragraph(lines, each) else each for each in found]
    found = [each for each in found if any(_is_code(lines[at]) for at in each)]
    return [each for each in found if not lines[each.start].text.startswith(("http://", "https://"))]


def _latin_start(line: Line) -> str:
    """Its text before any Chinese, Japanese or Korean, whose characters are of one width in every font."""
    return line.text if line.text.isascii() else "".join(takewhile(lambda each: not is_east_asian(each), line.text))


def _may_be_code(line: Line) -> bool:
    """It is in a fixed-width font, but for the East Asian words of a comment or a string."""
    start = _latin_start(line)
    if start == line.text and line.mono:
        return True
    runs = [run for phrase in line.phrases for run in phrase.runs]
    is_fixed = all(run.style.mono or any(map(is_east_asian, run.text)) for run in runs)
    return line.mono or (is_fixed and (start == line.text or _BEFORE_WORDS.search(start) is not None))


def _is_code(line: Line) -> bool:
    """East Asian prose has fixed-width letters and digits too. There it takes the signs of code."""
    if _latin_start(line) == line.text:
        return line.mono or _SIGNS.search(line.text) is not None
    start, is_marked = _latin_start(line), line.phrases[0].runs[0].style.marks & CODE
    return _SIGNS.search(start) is not None or bool(is_marked and _BEFORE_WORDS.search(start) and start.strip("*%; "))


def _is_heading(line: Line, body: TextStyle) -> bool:
    return line.size >= _HEADING * body.size or (line.tag is not None and line.tag.is_heading)


def _ends_paragraph(lines: Sequence[Line], stretch: range) -> bool:
    """Is the first line closer to the text above than to the code below?"""
    if not stretch.start or (above := _pitch(lines, stretch.start)) > _APART:
        return False
    return len(stretch) == 1 or _pitch(lines, stretch.start + 1) > _LOOSER * above


def _pitch(lines: Sequence[Line], at: int) -> float:
    return (lines[at].y - lines[at - 1].y) / lines[at].size


def as_code(lines: list[Line]) -> Block[Line]:
    return Block("code", lines, reason=because(Listing.FIXED_WIDTH))


def listing_lines(lines: Sequence[Line]) -> list[TextLine]:
    found = []
    left = min([line.x0 for line in lines])
    longest = max([run for line in lines for run in line.phrases[0].runs], key=lambda run: len(run.text))
    cell = max((longest.x1 - longest.x0) / len(longest.text.strip(" ")), _NARROWEST_CELL * longest.size)
    pitch = min([_WIDEST_PITCH * longest.size, *(b.y - a.y for a, b in pairwise(lines))])
    for above, line in pairwise([lines[0], *lines]):
        if line.y - above.y > _EMPTY_LINE * pitch:
            found.append(TextLine(""))
        text, box, _ = line.frame.compose(line.phrases, indent=True)
        indent = " " * min(_DEEPEST_INDENT, round((line.x0 - left) / cell))
        found.append(TextLine(indent + text.replace(SOFT_HYPHEN, "-"), box))
    return found
