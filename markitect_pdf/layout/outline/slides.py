"""A slide has one title, and much else that is large and bold."""

from collections.abc import Sequence

from ...lexicon.amounts import is_figure
from ...model.blocks import Block
from ...model.content import TextStyle
from ...outline.titles import Heading, Office, Title
from ..text.lines import Line

_SCREENS, _SAME_SHAPE = (4 / 3, 16 / 10, 16 / 9), 0.01  # widths to heights that no paper has
_PROJECTED = 0.024  # of the page's height: larger text is not meant for paper
_TITLE_BAND = 0.3  # of the height, from the top
_FEW_BLOCKS = 3  # of a slide that opens a part of the talk, and has its title anywhere
_SMALLEST_TITLE = 0.03  # of the height
_NEARLY_LARGEST = 0.8
_OWN_TEXT = 3.0  # em from a heading down to its text, at most
# What counts against a heading in running text, but is usual in a slide's title.
_EXCUSED = {
    Heading.CONTINUED, Heading.SENTENCE, Heading.SMALL_START, Heading.OPEN_END, Heading.WIDE_GAP, Heading.LEADS_IN,
    Heading.KICKER, Heading.OVER_CONTINUED, Heading.LABELLED_VALUE,
}  # fmt: skip


def is_slide(width: float, height: float, body: TextStyle) -> bool:
    is_screen = any(abs(width - each * height) < _SAME_SHAPE * width for each in _SCREENS)
    return is_screen or (width > height and body.size > _PROJECTED * height)


def on_slide(titles: list[Title], blocks: Sequence[Block[Line]], height: float) -> list[Title]:
    title = _title_among(titles, blocks, height)
    return [_as_title(each) if each is title else _as_other(each, blocks) if title else each for each in titles]


def _title_among(titles: list[Title], blocks: Sequence[Block[Line]], height: float) -> Title | None:
    if tagged := [each for each in titles if Heading.TAGGED in each.signs]:
        return min(tagged, key=lambda each: each.stated.tags)
    worded = [each for each in titles if not each.runs_in and each.style.size > _SMALLEST_TITLE * height]
    worded = [
        each
        for each in worded
        if Heading.LARGER in each.signs or (each.stands_out and Heading.SENTENCE not in each.signs)
    ]
    worded = [each for each in worded if _as_title(each).margin > 0 and not blocks[each.at].lines[0].has_bullet]
    placed = [
        each for each in worded if blocks[each.at].lines[0].y < _TITLE_BAND * height or len(blocks) <= _FEW_BLOCKS
    ]
    placed = [each for each in placed if Heading.NO_WORD not in each.signs] or placed  # a key figure may be larger
    size = _NEARLY_LARGEST * max([each.style.size for each in placed], default=0)
    return min(
        [each for each in placed if each.style.size >= size], key=lambda each: blocks[each.at].lines[0].y, default=None
    )


def _as_title(title: Title) -> Title:
    return title.without_signs(_EXCUSED).with_sign(Heading.TITLES_SLIDE)._replace(office=Office.SLIDE)


def _as_other(title: Title, blocks: Sequence[Block[Line]]) -> Title:
    last, after = blocks[title.at].lines[-1], blocks[title.at + 1 : title.at + 2]
    below = after[0].lines[0] if after else last
    is_under = 0 < below.y - last.y < _OWN_TEXT * last.size and below.x0 < last.x1 and last.x0 < below.x1
    is_lesser = below.size < last.size or below.bold < last.bold or below.marker or is_figure(below.text)
    if not (is_under and is_lesser):
        return title.with_sign(Heading.IN_DIAGRAM)
    return title.without_signs({Heading.SMALL, Heading.TINY}).with_sign(Heading.ON_SLIDE)
