"""From offsets in the Markdown to boxes on the page."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from unicodedata import ucd_3_2_0 as unicode

from ..model.blocks import Block
from ..model.characters import has_right_to_left
from ..model.content import ASCENT, Run, Style
from ..model.elements import Passage
from ..model.geometry import Box, intersection, rounded, union
from ..model.parts import PageBox

RunsOf = Callable[[int], Sequence[Run]]

_ALIKE = 0.8  # of a line's characters must be among the runs in its box, or they are not its runs
_LONGEST_LINE = 2000  # characters: aligning a longer one takes too long


def locate(passage: Passage, start: int, end: int, runs_of: RunsOf | None) -> Iterator[PageBox]:
    """With `runs_of`, a line that is only partly meant is cut to its glyphs."""
    first = bisect_right(passage.placed, start, key=lambda each: each.end)
    for element, _, body, _ in passage.placed[first:]:
        if body >= end or start >= end:
            return
        for page, (a, b, box) in zip(element.line_pages, element.lines, strict=False):
            if not box or body + a >= end or body + b <= start:
                continue
            line, low, high = element.markdown[a:b], max(0, start - body - a), end - body - a
            if runs_of and (line[:low] + line[high:]).strip() and len(line) < _LONGEST_LINE:
                box = _tight(line, low, high, box, _printed(element.block, box), runs_of(page))
            if box:
                yield page, rounded(box)


def _printed(block: Block, box: Box) -> str:
    lines = (*block.lines, *(line for cell in block.cells for line in cell.lines))
    return next(line.text for line in lines if line.box == box)


def _tight(markdown: str, low: int, high: int, box: Box, printed: str, runs: Sequence[Run]) -> Box | None:
    """None if only markup or space is meant."""
    inside = [run for run in runs if _is_in(run, box)]
    glyphs = _glyphs(inside, printed)
    if _matcher(printed, glyphs).ratio() < _ALIKE * len(printed.replace(" ", "")) / len(printed):
        size = box[3] - box[1]
        drawn = printed[::-1] if has_right_to_left(printed) else printed
        glyphs = _glyphs([Run(drawn, box[0], box[2], box[1] + ASCENT * size, size, Style())], printed)
    blocks = _matcher(markdown, glyphs).get_matching_blocks()
    meant = [glyphs[b + n] for a, b, count in blocks for n in range(count) if low <= a + n < high]
    boxes = [part.box() for run, at in meant if (part := run.cut(at, at + 1))]
    if not boxes:
        return None
    x0, y0, x1, y1 = intersection(union(boxes), box)
    return (x0, y0, x1, y1) if meant[0][0].style.angle else (x0, box[1], x1, box[3])


def _is_in(run: Run, box: Box) -> bool:
    x0, y0, x1, y1 = run.box()
    if run.style.angle % 180:
        return box[0] < (x0 + x1) / 2 < box[2] and y0 < box[3] and box[1] < y1
    return box[1] < (y0 + y1) / 2 < box[3] and x0 < box[2] and box[0] < x1


def _glyphs(runs: list[Run], printed: str) -> list[tuple[Run, int]]:
    """Each character of the runs that is no space, in the order of reading."""
    glyphs = [(run, at) for run in sorted(runs, key=lambda run: run.x0) for at, c in enumerate(run.text) if c != " "]
    letters = [character for character in printed if character.isalpha()]
    return glyphs[::-1] if 2 * sum(map(has_right_to_left, letters)) > len(letters) else glyphs


def _matcher(text: str, glyphs: list[tuple[Run, int]]) -> SequenceMatcher[str]:
    """Raised digits are written otherwise than they are drawn."""
    plain = [unicode.normalize("NFKC", character)[:1] for character in text]
    return SequenceMatcher(None, plain, [unicode.normalize("NFKC", run.text[at])[:1] for run, at in glyphs], False)
