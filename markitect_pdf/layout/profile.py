"""What spans pages: the body's style, running lines, spellings, and the classes and levels of headings.

It is learnt from a fixed sample, never from the pages selected, so a page's blocks are the same whichever are read.
Surveys and the profile are plain data, so the sample's pages may be in several processes.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..lexicon.numbers import title_key, title_keys
from ..lexicon.sentences import folded
from ..model.blocks import Block
from ..model.content import USUAL_SIZE
from ..model.result import OutlineItem
from .blocks import contents
from .margins.rows import MarginRow
from .margins.running import Running
from .outline.candidates import Title
from .outline.headings import Outline
from .styles import TextStyle, body_among, styles_of
from .text.directions import Direction
from .text.joining import Spellings, Wrapping, cuts_words, korean_wrapping
from .text.lines import Line
from .text.phrases import Phrase

_WHOLE = 30  # a document of at most so many pages is its own sample
_OPENING, _PAIRS = 4, 4  # pages at the start of a long document, and facing pairs spread over the rest
_COVER_LINES = 3  # at most, in any block of a cover


class Profile(NamedTuple):
    """With nothing learnt, each page still gets the structure that it shows by itself."""

    page_count: int
    bookmarks: Mapping[
        int, Mapping[str, int]
    ]  # for each page, the keys of the titles that point to it, and their levels
    body: TextStyle | None
    running: Running
    spellings: Spellings
    outline: Outline
    sample: Sequence[int] = ()  # the pages that it was learnt from

    @staticmethod
    def of(page_count: int, bookmarks: Sequence[OutlineItem]) -> "Profile":
        levels: dict[int, dict[str, int]] = {}
        for item in bookmarks:
            for key in title_keys(item.title):
                levels.setdefault(item.page or 0, {}).setdefault(key, item.level)
        return Profile(
            page_count, levels, None, Running([], USUAL_SIZE), Spellings(""), Outline({}, set(), False, False)
        )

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
        listed = {key for page in pages.values() for key in page.listed}
        titles = {number: page.titles for number, page in pages.items()}
        outline = Outline(titles, listed, pages[min(pages)].is_sparse, len(pages) == self.page_count)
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
    listed: set[str]  # the keys of the titles in its contents
    titles: list[Title]
    is_sparse: bool


Survey = _TypeSurvey | _TextSurvey  # what one page shows


def survey_of_type(main: Direction, margins: list[MarginRow]) -> Survey:
    edges = {row.top: len(row.phrases) for row in reversed(margins) if row.frame is main.frame}
    if len(main.phrases) <= sum(edges.values()):  # a line runs only beside a body
        return _TypeSurvey(styles_of(main.phrases), None)
    # On sparse slides, the footer has more text than the body.
    footer = {each for row in margins if row.set_apart and not row.top for each in row.phrases}
    return _TypeSurvey(
        styles_of([each for each in main.phrases if each not in footer]), [row.measures() for row in margins]
    )


def survey_of_text(text: str, phrases: list[Phrase], blocks: list[Block[Line]], titles: list[Title]) -> Survey:
    paragraphs = [block.lines for block in blocks if block.kind == "paragraph"]
    ends = [line.text[-1] for lines in paragraphs for line in lines[:-1]]
    listed = {title_key(contents.title_of(block.lines)) for block in blocks if block.kind == "contents"}
    is_sparse = all(len(block.lines) <= _COVER_LINES for block in blocks if block.kind != "figure")
    return _TextSurvey(text, ends, korean_wrapping(text, phrases, paragraphs), listed, titles, is_sparse)
