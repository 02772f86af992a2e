"""What may be a heading, and the measures by which it is judged. Plain data, which can leave the process."""

from collections.abc import Container, Sequence
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from ..lexicon.numbers import Number
from ..lexicon.sentences import folded
from ..model.blocks import AnyLine, Block, Evidence, Role, maker
from ..model.content import TextStyle
from ..model.decisions import CERTAIN, Decision, Reason

_MOST_ON_COVER = 3  # headings alike, such as an authority, a form and a company


class Heading(Reason):
    PLAIN = -6, "too little sets it apart"
    # What the author says.
    TAGGED = CERTAIN, "tagged as a heading"
    BOOKMARKED = CERTAIN, "named by a bookmark"
    TAGGED_LOOSELY = 6, "tagged as a heading, as much plain text is"
    LISTED = 11, "named in the contents"
    LISTED_HERE = 30, "named in the contents, with this page"
    TAGGED_AS_TEXT = -11, "tagged as text, where the author tags headings"
    TAGGED_AS_ITEM = -20, "tagged as an item, where the author tags headings"
    TAGGED_OTHERWISE = -20, "tagged as a cell, a figure or a note"
    # Its type.
    LARGER = 1, "larger than the body"
    LARGE = 4, "large"
    HUGE = 2, "very large"
    SMALL = -2, "smaller than the body"
    TINY = -4, "in small print"
    HEAVY = 4, "bold"
    CAPITALS = 2, "in capitals"
    TITLE_CASE = 2, "in title case"
    OWN_FONT = 2, "in its own font"
    OWN_COLOUR = 2, "in its own colour"
    # Its words.
    NUMBERED = 1, "numbered"
    SUBSECTION = 6, "has the number of a subsection"
    DIVISION = 2, "names a chapter or an article"
    TOO_LONG = -30, "too long"
    PARAGRAPH = -30, "a sentence of several lines"
    LONG = -1, "long"
    WRAPS = -1, "has several lines"
    NO_WORD = -19, "has hardly a word"
    ENTRY = -20, "has a leader, a check box or a field's value"
    ADDRESS = -12, "an address or a formula"
    SMALL_START = -10, "starts with a small letter"
    OPEN_END = -14, "ends in the middle of a sentence"
    SENTENCE = -12, "a sentence"
    STOP = -1, "has a stop or a colon"
    LEADS_IN = -9, "leads in, or stands in brackets"
    QUOTATION = -12, "a quotation"
    WIDE_GAP = -15, "has a wide gap"
    LABELLED_VALUE = -12, "a label with its value"
    DATE = -9, "a date or a signature under other text"
    CONTINUED = -30, "repeats a title over the rest of its section"
    BULLETED = -4, "has a bullet"
    # Its place.
    UNDER_FIGURE = -3, "stands under a figure"
    TITLES_SLIDE = 25, "the title of its slide"
    ON_SLIDE = -3, "stands on a slide that has a title"
    IN_DIAGRAM = -14, "stands on a slide, with no text of its own under it"
    IN_CONTENTS = -40, "a part of the contents"
    BY_TITLE = -CERTAIN, "stands by the document's title, and heads nothing"
    OPENS_PAGE = 1, "opens its page"
    SET_OFF = 3, "set off from the text above"
    NEARER_ITS_TEXT = 1, "nearer to its text than to the text above"
    HEADS_TEXT = 1, "heads text"
    LIKE_NEXT = -4, "the next line is as large"
    OVER_BOLD = -4, "bold text follows closely"
    SMALLER_THAN_NEXT = -2, "smaller than its text"
    LAST = -4, "nothing follows it on its page"
    PAGE_NUMBER = -9, "stands by a page number"
    OVER_CONTINUED = -30, "the line under it says that it is continued"
    OVER_NOTES = -9, "leads in to notes"
    IN_ROW = -12, "one of a row of labels, with no text between them"
    UNDER_LABEL = -12, "the value of a label over it, with the next label beside that"
    KICKER = -10, "a label over a larger title or number"
    ITEM = -10, "an item of a list"
    # Among the others.
    RECURRING_STYLE = 2, "its style heads text on many pages"
    UNLISTED = -3, "the contents name the other headings"
    CROWDED = -4, "its page has many of its style"
    LIKE_HEADINGS = 9, "styled like the headings"
    LIKE_TEXT = -7, "most lines of its style are no headings"
    IN_SERIES = 15, "has the number that a series of headings lacks"
    HAS_SUBSECTIONS = 20, "the next heading's number is part of its own"
    UNDER_SECTION = 12, "its number is part of the last heading's"
    RECURS = -30, "stands at the top of page after page"
    REPEATS_TITLE = -30, "repeats the document's title"
    HEADS_NOTHING = -20, "lines of its style close their sections"


class Office(Enum):
    """What a heading is for, where that settles its place."""

    SECTION = "opens a section"
    DOCUMENT = "names the document"
    SLIDE = "names a slide"
    BACK_MATTER = "heads the references, or the like"
    PREFACE = "heads an abstract or the contents, and no section"


class Stated(NamedTuple):
    """The levels that the author gives a heading, from the best account down. 0 where one is silent."""

    bookmarks: int = 0
    tags: int = 0
    contents: int = 0


class Votes(NamedTuple):
    """Of a class."""

    members: int = 0
    likely: int = 0  # that look like headings by themselves


class Kind(NamedTuple):
    """A class of titles, which tend to one role."""

    style: TextStyle
    scheme: str  # of their numbers
    depth: int


UNSTATED = Stated()
_new_kind = maker(Kind)


class Title(NamedTuple):
    page: int
    at: int  # among the page's blocks
    text: str
    number: Number | None
    style: TextStyle
    kind: Kind
    signs: tuple[Reason, ...]  # the measures that hold on its own page
    margin: int  # their sum
    stated: Stated = UNSTATED
    stands_out: bool = True  # from the body
    runs_in: bool = False
    is_titled: bool = False  # it runs in as a few bold words with a stop
    may_be_named: bool = True  # by a bookmark or in the contents
    ends_page: bool = False
    tagged_as: str = ""
    office: Office = Office.SECTION
    blocks: int = 1  # that it is printed in
    entry: int = 0  # its place among the bookmarks, or else in the contents, from 1

    over: Number | None = None  # with which the next block starts
    sampled: Votes = Votes()  # of its class, in a sample that it is no part of

    @property
    def place(self) -> tuple[int, int]:
        return self.page, self.at

    @property
    def is_section(self) -> bool:
        return self.office in (Office.SECTION, Office.BACK_MATTER)

    @property
    def end(self) -> int:
        return self.at + self.blocks

    def without_signs(self, excused: Container[Reason]) -> "Title":
        signs = tuple([each for each in self.signs if each not in excused])
        return self._replace(signs=signs, margin=sum([each.weight for each in signs]))

    def with_sign(self, sign: Reason) -> "Title":
        return self._replace(signs=(*self.signs, sign), margin=self.margin + sign.weight)

    @property
    def evidence(self) -> Evidence:
        signs = self.signs
        if Heading.TAGGED in signs or Heading.BOOKMARKED in signs:
            return "bookmarks" if self.stated.bookmarks or Heading.TAGGED not in signs else "tags"
        if Heading.LISTED in signs or Heading.LISTED_HERE in signs:
            return "contents"
        return "numbering" if self.number else "style"


def kind_of(style: TextStyle, number: Number | None) -> Kind:
    return _new_kind((style, number.scheme, len(number.parts)) if number else (style, "", 0))


class Judged(NamedTuple):
    title: Title
    decision: Decision
    level: int = 0  # of a heading
    doubt: str = ""
    misleads: bool = False

    def applied_to(self, block: Block[AnyLine]) -> Block[AnyLine]:
        kind: Role = "heading" if self.decision else "paragraph"
        return block._replace(
            kind=kind,
            level=self.level,
            reason=self.decision,
            evidence=self.title.evidence,
            doubt=self.doubt,
            misleads=self.misleads,
        )


def printed_title(title: Title | None, headings: Sequence[Title], stated: str) -> str:
    """The outline's title, or else the first page's largest headings, unless they are only its first sections.

    `stated` is the metadata's title, which counts only as far as it is printed. It tells an article from its journal.
    """
    opening, named = [each for each in headings if each.page == 1], folded(stated)
    for each in opening:
        if folded(each.text) == named and len(each.text) > len(title.text if title else ""):
            return each.text
    if title:
        return title.text
    first = max(opening, key=lambda each: each.style.size, default=None)
    if not first or first.number:
        return ""
    alike = [each for each in headings if each.style == first.style]
    is_cover = alike[-1].page == 1 < headings[-1].page and len(alike) <= _MOST_ON_COVER
    if is_cover or all(a.page == b.page and a.end == b.at for a, b in pairwise(alike)):
        return " ".join([each.text for each in alike])
    return first.text if first.office is Office.SLIDE or folded(first.text) in named else ""
