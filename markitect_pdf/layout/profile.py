"""What spans pages: the body's style, running lines, spellings, and the classes and levels of headings.

It is learnt from a fixed sample, never from the pages selected, so a page's blocks are the same whichever are read.
Surveys and the profile are plain data, so the sample's pages may be in several processes.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..lexicon.sentences import folded
from ..model.blocks import Block
from ..model.content import USUAL_SIZE, TextStyle
from ..model.result import OutlineItem
from ..outline.titles import Title
from .margins.rows import MarginRow
from .margins.running import Running
from .outline.account import Bookmarks, bookmarks_by_page
from .outline.headings import Outline
from .outline.listing import Entry, entries_of
from .styles import body_among, styles_of
from .text.directions import Direction
from .text.joining import Spellings, Wrapping, cuts_words, korean_wrapping
from .text.lines import Line
from .text.phrases import Phrase

_WHOLE = 30  # a document of at most so many pages is its own sample
_OPENING, _PAIRS = 6, 4  # pages at the start of a long document, and facing pairs spread over the rest
_LAST_CONTENTS = 40  # page
_COVER, _COVER_LINES = 900, 3  # characters at most, and lines in any of its blocks


class Profile(NamedTuple):
    """With nothing learnt, each page still gets the structure that it shows by itself."""

    page_count: int
    bookmarks: Bookmarks
    body: TextStyle | None
    running: Running
    spellings: Spellings
    outline: Outline
    sample: Sequence[int] = ()  # the pages that it was learnt from

    @staticmethod
    def of(page_count: int, bookmarks: Sequence[OutlineItem]) -> "Profile":
        outline = Outline({}, {}, [], False, False)
        return Profile(page_count, bookmarks_by_page(bookmarks), None, Running([], USUAL_SIZE), Spellings(""), outline)

    @property
    def title(self) -> set[str]:
        return {folded(self.outline.title.text)} if self.outline.title else set()

    def learnt(self, surveys: Mapping[int, "Survey"]) -> "Profile":
        """With what the sample's pages show, all of which have come to the same pass."""
        if types := [each for each in surveys.values() if isinstance(each, _TypeSurvey)]:
            styles: Counter[TextStyle] = Counter()
            for page in types:
                styles.update(page.styles)
            body, margins = body_among(styles), [page.margins for page in types if page.margins is not None]
            return self._replace(body=body, running=Running(margins, body.size if body else USUAL_SIZE))
        pages = {number: each for number, each in surveys.items() if isinstance(each, _TextSurvey)}
        hyphenates = cuts_words([end for page in pages.values() for end in page.line_ends])
        korean = [each for page in pages.values() for each in page.korean]
        spellings = Spellings(" ".join([page.text for page in pages.values()]), None, hyphenates, korean)
        entries = [entry for number in sorted(surveys) for entry in _entries(surveys[number])]
        titles = {number: page.titles for number, page in pages.items()}
        outline = Outline(titles, self.bookmarks, entries, pages[min(pages)].is_sparse, len(pages) == self.page_count)
        return self._replace(spellings=spellings, outline=outline, sample=list(pages))


def sample_pages(count: int) -> list[int]:
    """In pairs, because headers differ on left and right pages."""
    if count <= _WHOLE:
        return list(range(1, count + 1))
    lefts = [_OPENING + 1 + (count - _OPENING - 2) * (2 * part + 1) // (2 * _PAIRS) for part in range(_PAIRS)]
    return list(dict.fromkeys([*range(1, _OPENING + 1), *(left + side for left in lefts for side in (0, 1))]))


class _TypeSurvey(NamedTuple):
    styles: Counter[TextStyle]
    margins: list[MarginRow] | None  # of a page that has a body beside them


class _TextSurvey(NamedTuple):
    text: str
    line_ends: list[str]  # the last character of each wrapped line
    korean: list[Wrapping]
    entries: list[Entry]  # of the contents
    titles: list[Title]
    is_sparse: bool


Survey = _TypeSurvey | _TextSurvey | list[Entry]  # what one page shows; of one outside the sample, only its contents


def _entries(survey: Survey) -> list[Entry]:
    return survey if isinstance(survey, list) else survey.entries if isinstance(survey, _TextSurvey) else []


def contents_overleaf(surveys: Mapping[int, Survey], page_count: int) -> int | None:
    """The page after those surveyed at the document's start, if the contents may go on there."""
    number = next((number for number in range(1, min(page_count, _LAST_CONTENTS) + 1) if number not in surveys), 0)
    return number if number - 1 in surveys and _entries(surveys[number - 1]) else None


def contents_only(survey: Survey | None) -> Survey:
    return _entries(survey) if survey else []


def survey_of_type(main: Direction, margins: list[MarginRow]) -> Survey:
    edges = {row.top: len(row.phrases) for row in reversed(margins) if row.frame is main.frame}
    if len(main.phrases) <= sum(edges.values()):  # a line runs only beside a body
        return _TypeSurvey(styles_of(main.phrases), None)
    # On sparse slides, the footer has more text than the body.
    footer = {each for row in margins if row.set_apart and not row.top for each in row.phrases}
    return _TypeSurvey(
        styles_of([each for each in main.phrases if each not in footer]), [row.measures() for row in margins]
    )


def survey_of_text(
    number: int, text: str, phrases: list[Phrase], blocks: list[Block[Line]], titles: list[Title]
) -> Survey:
    paragraphs = [block.lines for block in blocks if block.kind == "paragraph"]
    ends = [line.text[-1] for lines in paragraphs for line in lines[:-1]]
    is_sparse = sum([len(line.text) for lines in paragraphs for line in lines]) <= _COVER
    is_sparse = is_sparse and all(len(block.lines) <= _COVER_LINES for block in blocks if block.kind != "figure")
    return _TextSurvey(
        text, ends, korean_wrapping(text, phrases, paragraphs), entries_of(number, blocks), titles, is_sparse
    )
