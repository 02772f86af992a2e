"""A skewed scan is laid out level. Its boxes are then moved to where the text is on the page."""

from collections.abc import Callable, Sequence

from ..model.blocks import Block, TextLine
from ..model.frozen import replace
from ..model.geometry import Matrix, rounded, transform
from ..model.result import SetAside


def skewed_lines(lines: Sequence[TextLine], skew: Matrix) -> list[TextLine]:
    return [line._replace(box=line.box and transform(line.box, skew)) for line in lines]


def skewed_block(block: Block, skew_back: Callable[[int], Matrix]) -> Block:
    """`skew_back` is that of so many pages back: a block names the line that it resumes by its box."""
    skew, resumes = skew_back(0), block.resumes
    if resumes and resumes.box:
        resumes = resumes._replace(box=transform(resumes.box, skew_back(resumes.pages_back)))
    return block._replace(
        lines=skewed_lines(block.lines, skew),
        cells=[cell._replace(lines=skewed_lines(cell.lines, skew)) for cell in block.cells],
        box=block.box and transform(block.box, skew),
        resumes=resumes,
        begun=block.begun and skewed_block(block.begun, lambda pages: skew_back(pages + 1)),
    )


def skewed_aside(aside: SetAside, skew: Matrix) -> SetAside:
    return replace(aside, box=rounded(transform(aside.box, skew)))
