"""A table of contents: entries that end in page numbers which never fall."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ...lexicon.amounts import is_amount
from ...lexicon.sentences import ends_open
from ...model.blocks import Block, TextLine
from ...model.decisions import Reason, because
from ..text.lines import Line
from ..text.phrases import Phrase
from ..text.splitting import without
from .lists import nested

_FEWEST = 3  # entries
_WRAPPED = 2  # lines with no page number that may stand between two entries
_RISING = 0.85  # of the steps: a list of figures may follow, or an appendix with its own numbers
_TAB = 1.5  # em before a page number that has no leader
_FULL = 0.6  # of the way to the page numbers: a shorter line is the title of a group
_DIGITS = "0123456789ivxlc"
_PAGE = re.compile(r"(?:(?<=[ .·…_])(?:([0-9]{1,4})|[ivxlc]{1,6}))$")
_LEADER = re.compile(r" ?(?:[.·…_] ?){3,} *(?=\w{1,6}$)")
_TAIL = 16  # characters at the line's end that are searched


Row = list[Phrase]


class Entry(Reason):
    PAGE_NUMBER = 1, "ends in a page number, in rising order"


def _has_leader(row: Row) -> bool:
    return _LEADER.search(" ".join([phrase.text[-_TAIL:] for phrase in row[-2:]])[-_TAIL:]) is not None


def _page_of(row: Row) -> int | None:
    """Front matter in Roman numerals counts as page 0."""
    last = row[-1]
    found = _PAGE.search(" " + last.text[-_TAIL:])
    if not found:
        return None
    tabbed = len(row) > 1 and last.text == found[0] and last.x0 - row[-2].x1 > _TAB * last.size
    return int(found[1] or 0) if _has_leader(row) or (tabbed and not is_amount(row[-2].text)) else None


def page_numbers(rows: list[Row]) -> dict[Phrase, int]:
    """Of the rows that end as entries do, by their last phrases."""
    likely = [row for row in rows if row[-1].runs[-1].text.rstrip()[-1] in _DIGITS] if len(rows) >= _FEWEST else []
    return {row[-1]: page for row in likely if (page := _page_of(row)) is not None}


def contents(rows: list[Row], pages: dict[Phrase, int], with_leaders: bool) -> list[range]:
    """The stretches of a region's rows that are entries. Without leaders they could also be a table."""
    if len(pages) < _FEWEST:
        return []
    groups: list[list[tuple[int, int]]] = []
    for at, row in enumerate(rows):
        if (page := pages.get(row[-1])) is not None:
            if not groups or at - groups[-1][-1][0] > _WRAPPED + 1:
                groups.append([])
            groups[-1].append((at, page))
    return [
        range(group[0][0], group[-1][0] + 1)
        for group in groups
        if len(group) >= _FEWEST
        and sum(a <= b for (_, a), (_, b) in pairwise(group)) >= _RISING * (len(group) - 1)
        and not (with_leaders and 2 * sum(_has_leader(rows[at]) for at, _ in group) < len(group))
    ]


def entries(lines: list[Line]) -> list[Block[Line]]:
    """A line with no page number goes on in the next, if that looks the same and has no number of its own."""
    found, right = [lines[:1]], max([line.x1 for line in lines], default=0.0)
    for above, line in pairwise(lines):
        wraps = above.width > _FULL * (right - above.x0) or line.text[0].islower() or ends_open(above.text)
        if wraps and _page_of(above.phrases) is None and line.font == above.font and not line.text[0].isdigit():
            found[-1].append(line)
        else:
            found.append([line])
    indents: list[float] = []
    return [Block("contents", each, nested(indents, each[0]), reason=because(Entry.PAGE_NUMBER)) for each in found]


def without_leader(line: TextLine) -> TextLine:
    leader = _LEADER.search(line.text, max(0, len(line.text.rstrip(_DIGITS).rstrip(" .·…_")) - 1))
    return without(line, *leader.span(), " ") if leader else line


def title_of(lines: Sequence[Line]) -> str:
    return _PAGE.sub("", " ".join([line.text for line in lines])).rstrip(" .·…_")
