"""Take what stands in the margins out of a page's text, and keep the first copy of what says something new."""

from collections.abc import Sequence
from typing import NamedTuple

from ...lexicon.numbers import title_key
from ...lexicon.sentences import folded
from ...model.blocks import Block
from ...model.decisions import Reason, because
from ...model.geometry import rounded
from ...model.result import SetAside
from ..blocks.finishing import finished
from ..text.directions import Direction
from ..text.frames import Frame
from ..text.joining import Spellings
from ..text.lines import Line
from ..text.phrases import Phrase
from .line_numbers import margin_numbers, with_numbers_apart
from .rows import MarginRow, artifact_rows, margin_rows
from .running import News, Running, RunningRow, Said

FACING = 2  # pages back: left and right pages have headers of their own
_STAMP = 2  # lines
_HEADER_AND_FOOTER = 8  # phrases, at most


class InMargin(Reason):
    SIDEWAYS = 1, "runs across the direction of the page's text"
    PARAGRAPH_NUMBER = 1, "numbers the paragraph beside it"
    RUNNING = 1, "the first copy of a running line"
    WATERMARK = 1, "the first copy of a watermark"


class Edge(NamedTuple):
    """The running rows at the top or the foot, or the watermarks.

    They go or stay together: under a new name, an old allergy is news.
    """

    news: list[News]  # they stay if one of these is not on the pages just before
    kept: list[Block]
    aside_if_kept: list[SetAside]
    aside: list[SetAside]


class Edges(NamedTuple):
    own: Sequence[Edge] = ()  # the top first
    said: Said = Said(set(), set())

    @property
    def has_news(self) -> bool:
        return any(edge.news for edge in self.own)

    def around(self, body: list[Block], before: list["Edges"]) -> tuple[list[Block], list[SetAside]]:
        """The page's blocks with the rows that stay, and what is set aside."""
        stay = [any(news.is_new_after([each.said for each in before]) for news in edge.news) for edge in self.own]
        top, *others = [edge.kept * stays for edge, stays in zip(self.own, stay, strict=True)]
        asides = [edge.aside_if_kept if stays else edge.aside for edge, stays in zip(self.own, stay, strict=True)]
        return [*top, *body, *(block for kept in others for block in kept)], [each for own in asides for each in own]


def page_margins(page: int, printed: list[Direction], artifacts: list[Direction]) -> list[MarginRow]:
    # A table that is turned on its side leaves the header and the footer as they are.
    edged = printed[:1] + [each for each in printed[1:] if len(each.phrases) <= _HEADER_AND_FOOTER]
    return [row for each in edged for row in margin_rows(page, each)] + artifact_rows(page, artifacts)


def without_margins(
    page: int, printed: list[Direction], running: list[RunningRow]
) -> tuple[list[Direction], list[SetAside], list[Phrase]]:
    """The page's own text, the numbers of its lines, and those of its paragraphs."""
    taken = {phrase for each in running for phrase in each.row.phrases}
    (frame, phrases), *others = [Direction(f, [each for each in own if each not in taken]) for f, own in printed]
    phrases = with_numbers_apart(phrases)
    of_lines, of_paragraphs = margin_numbers(phrases)
    if taken := {*of_lines, *of_paragraphs}:
        phrases = [phrase for phrase in phrases if phrase not in taken]
    return (
        [Direction(frame, phrases), *others],
        [_aside(page, [n], frame, "line number") for n in of_lines],
        of_paragraphs,
    )


def as_stamps(sideways: list[Block[Line]]) -> list[Block[Line]]:
    return [
        block._replace(kind="margin", reason=because(InMargin.SIDEWAYS))
        if block.kind == "paragraph" and len(block.lines) <= _STAMP
        else block
        for block in sideways
    ]


def with_paragraph_numbers(blocks: list[Block[Line]], numbers: list[Phrase], frame: Frame) -> list[Block[Line]]:
    for number in numbers:
        at = min(range(len(blocks)), key=lambda at: min(abs(line.y - number.y) for line in blocks[at].lines))
        blocks.insert(at, _margin([number], frame, InMargin.PARAGRAPH_NUMBER))
    return blocks


def edges_of(
    page: int,
    rows: list[RunningRow],
    watermarks: list[Direction],
    headings: list[str],
    title: set[str],
    running: Running,
    spellings: Spellings,
) -> Edges:
    keys = {key(text) for text in headings for key in (title_key, folded)}
    titles = keys | title if page > 1 else keys
    top, foot = (
        _edge(page, [each for each in rows if each.row.top == is_top], running, titles, spellings)
        for is_top in (True, False)
    )
    watermark = _watermark(page, watermarks, spellings)
    return Edges(
        (top, foot, watermark), Said({each.words for each in rows} | {each.words for each in watermark.news}, keys)
    )


def _edge(page: int, rows: list[RunningRow], running: Running, titles: set[str], spellings: Spellings) -> Edge:
    edge = Edge([news for each in rows if (news := running.news(each, titles))], [], [], [])
    for row, folio, words in sorted(rows, key=lambda each: (each.row.frame.angle, each.row.phrases[0].y)):
        place = "running header" if row.top else "running footer"
        reason = "pagination artifact" if row.artifact else "page number" if folio and not words else place
        edge.aside.append(_aside(page, row.phrases, row.frame, reason))
        if not words:
            edge.aside_if_kept.append(edge.aside[-1])
        elif edge.news:
            number = folio.phrase if folio else None
            edge.aside_if_kept.extend([_aside(page, [number], row.frame, "page number")] if number else [])
            phrases = [phrase for phrase in row.phrases if phrase is not number]
            edge.kept.append(finished(_margin(phrases, row.frame, InMargin.RUNNING), spellings))
    return edge


def _watermark(page: int, watermarks: list[Direction], spellings: Spellings) -> Edge:
    edge = Edge([], [], [], [])
    if not watermarks:
        return edge
    from .watermarks import distinct

    wanted = {text for each in watermarks for text in distinct(phrase.text for phrase in each.phrases)}
    for frame, phrase in [(frame, phrase) for frame, phrases in watermarks for phrase in phrases]:
        edge.aside.append(_aside(page, [phrase], frame, "watermark"))
        if phrase.text in wanted:
            wanted.remove(phrase.text)
            edge.news.append(News(folded(phrase.text), [phrase.text]))
            edge.kept.append(finished(_margin([phrase], frame, InMargin.WATERMARK), spellings))
        else:
            edge.aside_if_kept.append(edge.aside[-1])
    return edge


def _aside(page: int, phrases: list[Phrase], frame: Frame, reason: str) -> SetAside:
    text, box, _ = frame.compose(phrases)
    return SetAside(text, reason, rounded(box or (0, 0, 0, 0)), page)


def _margin(phrases: list[Phrase], frame: Frame, reason: InMargin) -> Block[Line]:
    return Block("margin", [Line(phrases, frame)], reason=because(reason))
