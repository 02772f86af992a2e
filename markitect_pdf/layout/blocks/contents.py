"""A table of contents: entries that end in page numbers which never fall."""

from collections.abc import Sequence
from itertools import pairwise

from ...lexicon.amounts import is_amount
from ...lexicon.numbers import LEADER_SIGNS
from ...lexicon.pages import page_number_of
from ...lexicon.sentences import ends_open
from ...model.blocks import Block, TextLine
from ...model.decisions import Reason, because
from ...model.patterns import lazy
from ..text.lines import Line, text_of
from ..text.phrases import Phrase
from ..text.splitting import without
from .lists import nested

_FEWEST = 3  # entries
_WRAPPED = 2  # lines with no page number that may stand between two entries
_RISING = 0.85  # of the steps: a list of figures may follow, or an appendix with its own numbers
_TAB = 1.5  # em before a page number that has no leader
_FULL = 0.6  # of the way to the page numbers: a shorter line is the title of a group
_LEADER_AND_PAGE = lazy(rf" ?(?:[{LEADER_SIGNS}] ?){{3,}} *(?=\w{{1,6}}$)")
_AS_SPACES = str.maketrans(LEADER_SIGNS, " " * len(LEADER_SIGNS))
_TAIL = 16  # characters at the line's end that are searched


Row = list[Phrase]


class InContents(Reason):
    PAGE_NUMBER = 1, "ends in a page number, in rising order"


def _has_leader(row: Row) -> bool:
    return _LEADER_AND_PAGE.search(" ".join([phrase.text[-_TAIL:] for phrase in row[-2:]])[-_TAIL:]) is not None


def page_of(row: Row) -> int | None:
    """Front matter in Roman numerals counts as page 0."""
    last = row[-1]
    word = _last_word(last.text)
    if (page := page_number_of(word)) is None or not word.isalnum():
        return None
    is_tabbed = len(row) > 1 and last.text == word and last.x0 - row[-2].x1 > _TAB * last.size
    return page * word.isdecimal() if _has_leader(row) or (is_tabbed and not is_amount(row[-2].text)) else None


def _last_word(text: str) -> str:
    return text[-_TAIL:].translate(_AS_SPACES).rpartition(" ")[2]


def page_numbers(rows: list[Row]) -> dict[Phrase, int]:
    """Of the rows that end as entries do, by their last phrases."""
    ends = [(row, row[-1].runs[-1].text.rstrip()[-1]) for row in rows] if len(rows) >= _FEWEST else []
    likely = [row for row, end in ends if end.isdecimal() or end in "ivx"]
    return {row[-1]: page for row in likely if len(likely) >= _FEWEST and (page := page_of(row)) is not None}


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
        if (
            wraps
            and page_of(above.phrases) is None
            and line.font == above.font
            and not (line.number or line.text[0].isdigit())
        ):
            found[-1].append(line)
        else:
            found.append([line])
    indents: list[float] = []
    return [Block("contents", each, nested(indents, each[0]), reason=because(InContents.PAGE_NUMBER)) for each in found]


def without_leader(line: TextLine) -> TextLine:
    title = line.text.removesuffix(_last_word(line.text)).rstrip(" " + LEADER_SIGNS)
    leader = _LEADER_AND_PAGE.search(line.text, max(0, len(title) - 1))
    return without(line, *leader.span(), " ") if leader else line


def title_of(lines: Sequence[Line]) -> str:
    text = text_of(lines)
    word = _last_word(text)
    return (text if page_number_of(word) is None else text.removesuffix(word)).rstrip(" " + LEADER_SIGNS)
