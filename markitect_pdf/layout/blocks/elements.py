"""What the author's tags say of blocks, as far as the page bears them out. Lengths are in em.

Some writers tag each line by itself, and some a whole page as one paragraph.
"""

from collections.abc import Sequence
from itertools import pairwise

from ...lexicon.sentences import continues, has_no_case
from ...model.blocks import Block
from ...model.content import PageContent, Tag
from ...model.decisions import Decision, Reason, weigh
from ..text.lines import Line, same_size, text_of
from ..text.phrases import WRAP_PITCH
from .breaks import FULL, would_have_fitted

_TEXT = ("P", "LI", "BlockQuote")  # a cell or a figure holds any number of blocks
_FEWEST_CUTS = 2  # sentences that the tags cut at a line's end; one may be the author's slip
_LONGEST_HEADING = 200  # characters: a longer element has taken in the text under its heading
_MOST_LINES = 200  # that are compared, or gathered in one block
_EMPTY_LINE = 3.5  # between baselines: more than the widest spacing of one item's lines


class Element(Reason):
    """Are two blocks of one element one block?"""

    PARTED = -1, "the page parts them"
    HEADING = 6, "tagged as one heading"
    ITEM = 2, "tagged as one item"
    MID_SENTENCE = 4, "tagged as one element, and cut in mid-sentence"
    OTHER_TYPE = -3, "in another size or weight"
    TITLE = -1, "follows a short line that is set off"
    MARKER = -2, "starts with a marker"
    BULLET = -6, "starts with a bullet"
    TEXT = -6, "is text under the heading"


def trusted_tags(content: PageContent) -> dict[int, Tag]:
    """Tags that leave out most of the page's words are not the author's account of it."""
    if not (tags := content.tags):
        return tags
    untagged = sum([len(run.text.strip("_. ")) for run in content.runs if run.mark not in tags])
    return tags if untagged < sum([len(run.text) for run in content.runs if run.mark in tags]) else {}


def forget_line_tags(lines: list[Line]) -> None:
    """Where the tags cut more sentences than they keep together, they tell roles, but not where a block ends."""
    whole = cut = 0
    for above, line in pairwise(lines):
        if above.tag and line.tag:
            if above.tag.element == line.tag.element:
                whole += 1
            elif above.tag.role == line.tag.role != "LI" and _is_cut(above, line):
                cut += 1
    for line in lines if cut >= _FEWEST_CUTS and cut > whole else ():
        if line.tag and not line.tag.item:
            line.tag = line.tag._replace(element=0)


def _is_cut(above: Line, line: Line) -> bool:
    if not (line.text[0].islower() or has_no_case(line.text)) or line.marker or above.ends_sentence:
        return False
    return above.is_prose and line.is_prose and abs(above.x1 - line.x1) < 2 * FULL * line.size


def with_whole_elements(blocks: list[Block[Line]]) -> list[Block[Line]]:
    kept: list[Block[Line]] = []
    every = [line for block in blocks if block.kind == "paragraph" for line in block.lines]
    places: dict[int, int] = {}  # of each element's latest block
    for block in blocks:
        tag = block.lines[0].tag
        if tag and tag.element and block.kind == "paragraph" and (tag.role in _TEXT or tag.is_heading):
            at = places.get(tag.element)
            if (
                at is not None
                and len(kept[at].lines) < _MOST_LINES
                and _is_one(kept[at].lines, block.lines, tag, every)
            ):
                kept[at] = kept[at]._replace(lines=_joined(kept[at].lines, block.lines))
                continue
            places[tag.element] = len(kept)
        kept.append(block)
    return kept


def _is_one(upper: Sequence[Line], lower: Sequence[Line], tag: Tag, every: list[Line]) -> Decision:
    """`every` line of the page shows where the column ends."""
    above, line = upper[-1], lower[0]
    is_other = not same_size(above.size, line.size) or above.bold != line.bold
    is_long = tag.is_heading and len(text_of([*upper, *lower])) > _LONGEST_HEADING
    is_under = 0 < line.y - above.y < _EMPTY_LINE * line.size and line.x0 < above.x1
    right = max([each.x1 for each in every[:_MOST_LINES] if each.x0 < above.x1 and above.x0 < each.x1] + [above.x1])
    is_full = above.is_prose and not would_have_fitted(line, above, right)
    goes_on = (is_full or continues(above.text, line.text)) and (is_under or len(upper) > 1)
    is_set_off = above.font != line.font or line.y - above.y > WRAP_PITCH * line.size
    return weigh(
        {
            Element.PARTED: True,
            Element.HEADING: tag.is_heading,
            Element.ITEM: tag.item and is_under,
            Element.MID_SENTENCE: goes_on and not (above.ends_sentence or above.is_spread),
            Element.OTHER_TYPE: is_other and not line.text[0].islower(),
            Element.TITLE: len(upper) == 1 and is_set_off and not (goes_on or above.ends_sentence),
            Element.MARKER: line.marker,
            Element.BULLET: line.has_bullet,
            Element.TEXT: tag.is_heading and (is_long or (is_other and lower[-1].text[-1] in ".。")),
        }
    )


def _joined(upper: Sequence[Line], lower: Sequence[Line]) -> list[Line]:
    """Text may flow down both sides of a picture, line by line. It is drawn so then."""
    lines = [*upper, *lower]
    return sorted(lines, key=lambda line: line.phrases[0].order) if lower[0].y <= upper[-1].y else lines
