"""Code: lines in a fixed-width font, with their indentation taken from where they start."""

from itertools import pairwise

from ...model.blocks import TextLine
from ...model.characters import SOFT_HYPHEN
from ..body import Body
from ..draft import Draft
from ..text.lines import Line

_CODE_GAP = 3.2  # em between baselines: one or two empty lines inside a listing
_APART = 1.5  # em between baselines; a lone line that is closer is the end of a paragraph
_HEADING = 1.12  # times the body's size: a larger line names a file or a command as its section's title
_LOOSER = 1.2  # times the pitch
_WIDEST_PITCH = 1.4  # em, of lines with none between them
_EMPTY_LINE = 1.6  # times the pitch
_NARROWEST_CELL = 0.3  # em
_DEEPEST_INDENT = 200  # spaces


def listings(lines: list[Line], body: Body) -> list[range]:
    """Stretches of lines in a fixed-width font. One such line counts if it stands apart, and is no web address."""
    found: list[range] = []
    for at in [at for at, line in enumerate(lines) if line.mono and not _is_heading(line, body)]:
        goes_on = found and found[-1].stop == at and _pitch(lines, at) < _CODE_GAP
        found.append(range(found.pop().start if goes_on else at, at + 1))
    found = [each[1:] if _ends_paragraph(lines, each) else each for each in found]
    return [each for each in found if each and not lines[each.start].text.startswith(("http://", "https://"))]


def _is_heading(line: Line, body: Body) -> bool:
    return line.size >= _HEADING * body.size or (line.tag is not None and line.tag.is_heading)


def _ends_paragraph(lines: list[Line], stretch: range) -> bool:
    """Is the first line closer to the text above than to the code below?"""
    if not stretch.start or (above := _pitch(lines, stretch.start)) > _APART:
        return False
    return len(stretch) == 1 or _pitch(lines, stretch.start + 1) > _LOOSER * above


def _pitch(lines: list[Line], at: int) -> float:
    return (lines[at].y - lines[at - 1].y) / lines[at].size


def listing_lines(draft: Draft) -> list[TextLine]:
    lines, found = draft.lines, []
    left = min([line.x0 for line in lines])
    longest = max([run for line in lines for run in line.phrases[0].runs], key=lambda run: len(run.text))
    cell = max((longest.x1 - longest.x0) / len(longest.text.strip(" ")), _NARROWEST_CELL * longest.size)
    pitch = min([_WIDEST_PITCH * longest.size, *(b.y - a.y for a, b in pairwise(lines))])
    for above, line in pairwise([lines[0], *lines]):
        if line.y - above.y > _EMPTY_LINE * pitch:
            found.append(TextLine(""))
        text, box, _ = draft.frame.compose(line.phrases, indent=True)
        indent = " " * min(_DEEPEST_INDENT, round((line.x0 - left) / cell))
        found.append(TextLine(indent + text.replace(SOFT_HYPHEN, "-"), box))
    return found
