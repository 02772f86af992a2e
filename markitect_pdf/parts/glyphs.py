"""Which glyphs stand behind each character of a line's Markdown.

The glyphs in the line's box are put in reading order and aligned with the Markdown. What is written otherwise than it
is drawn, as a formula or a note's mark is, gets all the glyphs that are left between its neighbours.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple
from unicodedata import ucd_3_2_0 as unicode

from ..model.characters import has_right_to_left
from ..model.content import ASCENT, Run, Style
from ..model.geometry import Box, intersection, overlaps, rotation, transform, union

_ALIKE = 0.6  # of a line's characters must be among the glyphs in its box, or they are not its glyphs
_LONGEST_LINE = 2000  # characters: aligning a longer one takes too long
_NARROW_WORD = 3  # letters: so few may be taller than wide, and upright
_UNPRINTED = re.compile(r"(?<!\\)\]\([^ )]*\)|</?(?:su[bp]|del|code|pre|a)\b[^>]*>|\s")
# In the order of their directions: R and L are letters and digits, and N is whatever stands between them.
_LEFT_TO_RIGHT, _RIGHT_TO_LEFT = re.compile("L(?:N*L)*"), re.compile("R(?:N*R)*")


class _Glyph(NamedTuple):
    character: str
    left: float
    box: Box


def character_boxes(markdown: str, printed: str, box: Box, runs: Sequence[Run]) -> list[Box | None]:
    """One for each character of `markdown`; None for markup and space. With no runs there, they are estimated."""
    if len(markdown) > _LONGEST_LINE:
        return [box] * len(markdown)
    is_right_to_left = 2 * sum(map(_runs_leftwards, printed)) > sum(map(str.isalpha, printed))
    glyphs = _reordered(_drawn(runs, box), is_right_to_left)
    ink = printed.replace(" ", "")
    if len(glyphs) > _LONGEST_LINE or _matched(ink, glyphs) < _ALIKE * len(ink):
        glyphs = _estimated(printed, box, is_right_to_left)
    unprinted = {at for found in _UNPRINTED.finditer(markdown) for at in range(*found.span())}
    places = [at for at in range(len(markdown)) if at not in unprinted]
    boxes: list[Box | None] = [None] * len(markdown)
    for change, start, end, first, last in _matcher([markdown[at] for at in places], glyphs).get_opcodes():
        for step, at in enumerate(places[start:end] if first < last else ()):
            own = glyphs[first + step : first + step + 1] if change == "equal" else glyphs[first:last]
            boxes[at] = intersection(union([glyph.box for glyph in own]), box)
    return boxes


def _drawn(runs: Sequence[Run], box: Box) -> list[_Glyph]:
    """From left to right in the frame of their direction, which is that of most of the text in the box."""
    by_angle: dict[int, list[_Glyph]] = {}
    for run in runs:
        if overlaps(run.box(), box):
            inside = [glyph for glyph in _glyphs_of(run) if _is_in(glyph.box, box)]
            by_angle.setdefault(run.style.angle, []).extend(inside)
    most = max(by_angle.values(), key=len) if by_angle else []
    return sorted(most, key=lambda glyph: glyph.left)


def _is_in(glyph: Box, box: Box) -> bool:
    return box[0] <= (glyph[0] + glyph[2]) / 2 <= box[2] and box[1] < (glyph[1] + glyph[3]) / 2 < box[3]


def _glyphs_of(run: Run) -> list[_Glyph]:
    """They keep the run's own order, in which an accent may stand left of its letter."""
    parts = ((character, run.cut(at, at + 1)) for at, character in enumerate(run.text))
    return [_Glyph(character, run.x0, part.box()) for character, part in parts if part]


def _estimated(printed: str, box: Box, is_right_to_left: bool) -> list[_Glyph]:
    """By the usual widths of letters. A line that is taller than wide is taken to run upwards, as most such do."""
    is_sideways = box[3] - box[1] > box[2] - box[0] and len(printed.strip()) > _NARROW_WORD
    style = Style(angle=270 * is_sideways)
    x0, y0, x1, y1 = transform(box, rotation(-style.angle % 360))
    text = printed[::-1] if is_right_to_left else printed
    glyphs = _glyphs_of(Run(text, x0, x1, y0 + ASCENT * (y1 - y0), y1 - y0, style))
    return glyphs[::-1] if is_right_to_left else glyphs


def _reordered(glyphs: list[_Glyph], is_right_to_left: bool) -> list[_Glyph]:
    """Each stretch that runs against the line's direction is read from its other end."""
    glyphs = glyphs[::-1] if is_right_to_left else glyphs
    directions = "".join(["N" if not c.isalnum() else "R" if _runs_leftwards(c) else "L" for c, _, _ in glyphs])
    for found in (_LEFT_TO_RIGHT if is_right_to_left else _RIGHT_TO_LEFT).finditer(directions):
        glyphs[found.start() : found.end()] = glyphs[found.start() : found.end()][::-1]
    return glyphs


def _runs_leftwards(character: str) -> bool:
    return character.isalpha() and has_right_to_left(character)


def _matched(text: str, glyphs: list[_Glyph]) -> int:
    return sum([block.size for block in _matcher(text, glyphs).get_matching_blocks()])


def _matcher(text: Sequence[str], glyphs: list[_Glyph]) -> SequenceMatcher[str]:
    """Raised digits and Arabic letters are written otherwise than they are drawn."""
    written, drawn = ([unicode.normalize("NFKC", each[0])[:1] for each in side] for side in (text, glyphs))
    return SequenceMatcher(None, written, drawn, autojunk=False)
