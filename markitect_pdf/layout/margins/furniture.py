"""Take what stands in the margins out of a page's text, and keep the first copy of what says something new.

A running line leaves the Markdown only if it is a page number, or its words stand on an earlier page or in a heading.
"""

from collections.abc import Sequence, Set
from itertools import filterfalse
from typing import NamedTuple

from ...lexicon.numbers import title_key
from ...lexicon.sentences import folded
from ...model.blocks import Block
from ...model.clues import Clue, Clues
from ...model.decisions import Decision, Reason, because
from ...model.geometry import rounded, union
from ...model.result import SetAside
from ..blocks.finishing import finished
from ..text.directions import Direction
from ..text.frames import Frame
from ..text.joining import Spellings
from ..text.lines import Line
from ..text.phrases import Phrase
from .line_numbers import margin_numbers, with_numbers_apart
from .rows import MarginRow, artifact_rows, margin_rows
from .running import Running, RunningRow
from .watermarks import distinct

FACING = 2  # pages back: left and right pages have headers of their own
_STAMP = 2  # lines
_HEADER_AND_FOOTER = 8  # phrases, at most


class InMargin(Reason):
    SIDEWAYS = 1, "runs across the direction of the page's text"
    PARAGRAPH_NUMBER = 1, "numbers the paragraph beside it"
    WATERMARK = 1, "the first copy of a watermark"


class Wording(NamedTuple):
    """Of a running row."""

    words: str  # folded
    parts: list[str]
    is_amount: bool = False  # two invoices may come to the same one


class RunningLines(NamedTuple):
    """A header, a footer, or the watermarks. They go or stay together: under a new name, an old allergy is news."""

    aside: Sequence[SetAside] = ()
    new: Sequence[Wording] = ()  # as far as the sample shows. They stay if one is not on the pages just before
    kept: Sequence[Block] = ()
    aside_if_kept: Sequence[SetAside] = ()


class Furniture(NamedTuple):
    header: RunningLines = RunningLines()
    footer: RunningLines = RunningLines()
    watermark: RunningLines = RunningLines()
    words: Set[str] = frozenset()  # of all three
    headings: Sequence[str] = ()  # which a later page's header may repeat

    @property
    def may_stay(self) -> bool:
        return bool(self.header.new or self.footer.new or self.watermark.new)

    def around(self, body: list[Block], before: list["Furniture"]) -> tuple[list[Block], list[SetAside]]:
        """The page's blocks with the lines that stay, and what is set aside."""
        kept: list[Sequence[Block]] = []
        aside: list[SetAside] = []
        for lines in (self.header, self.footer, self.watermark):
            new = [own for own in lines.new if own.is_amount or not any(own.words in each.words for each in before)]
            stays = new and _not_in_headings(new, [text for each in before for text in each.headings])
            kept.append(lines.kept if stays else ())
            aside += lines.aside_if_kept if stays else lines.aside
        return [*kept[0], *body, *kept[1], *kept[2]], aside


def page_margins(page: int, printed: list[Direction], artifacts: list[Direction]) -> list[MarginRow]:
    # A table that is turned on its side leaves the header and the footer as they are.
    edged = printed[:1] + [each for each in printed[1:] if len(each.phrases) <= _HEADER_AND_FOOTER]
    return [row for each in edged for row in margin_rows(page, each)] + artifact_rows(page, artifacts)


def without_margins(
    page: int, printed: list[Direction], running: list[RunningRow], clues: Clues | None
) -> tuple[list[Direction], list[SetAside], list[Phrase]]:
    """The page's own text, the numbers of its lines, and those of its paragraphs."""
    taken = {phrase for each in running for phrase in each.row.phrases}
    (frame, phrases), *others = [Direction(f, list(filterfalse(taken.__contains__, own))) for f, own in printed]
    phrases = with_numbers_apart(phrases)
    of_lines, of_paragraphs, decisions = margin_numbers(phrases)
    if taken := {*of_lines, *of_paragraphs}:
        phrases = [phrase for phrase in phrases if phrase not in taken]
    if clues is not None:
        clues += [_clue(row.phrases, row.frame, decision) for row, _, _, decision in running]
        clues += [_clue(column, frame, decision) for column, decision in decisions]
    aside = [_aside(page, [number], frame, "line number") for number in of_lines]
    return [Direction(frame, phrases), *others], aside, of_paragraphs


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
        blocks.insert(at, _margin([number], frame, because(InMargin.PARAGRAPH_NUMBER)))
    return blocks


def furniture_of(
    page: int,
    rows: list[RunningRow],
    watermarks: list[Direction],
    headings: list[str],
    title: set[str],
    running: Running,
    spellings: Spellings,
) -> Furniture:
    titles = [*headings, *title] if page > 1 else headings
    rows = sorted(rows, key=lambda each: (each.row.frame.angle, each.row.phrases[0].y))
    header = _running_lines([each for each in rows if each.row.top], running, titles, spellings)
    footer = _running_lines([each for each in rows if not each.row.top], running, titles, spellings)
    watermark = _watermark(page, watermarks, spellings) if watermarks else RunningLines()
    words = {each.words for each in rows} | {each.words for each in watermark.new}
    return Furniture(header, footer, watermark, words, headings)


def _running_lines(rows: list[RunningRow], running: Running, titles: list[str], spellings: Spellings) -> RunningLines:
    """`titles` are the page's own headings and the document's."""
    if not rows:
        return RunningLines()
    aside = [_aside(each.row.page, each.row.phrases, each.row.frame, _name_of(each)) for each in rows]
    new = _not_in_headings([wording for each in rows if (wording := _new_wording(each, running))], titles)
    kept, aside_if_kept = [], []
    for each, whole in zip(rows, aside, strict=True) if new else ():
        if not each.words:
            aside_if_kept.append(whole)
            continue
        kept.append(finished(_margin(_worded(each), each.row.frame, each.decision), spellings))
        if each.number and each.number.phrase:
            aside_if_kept.append(_aside(whole.page, [each.number.phrase], each.row.frame, "page number"))
    return RunningLines(aside, new, kept, aside_if_kept)


def _name_of(each: RunningRow) -> str:
    if each.row.artifact:
        return "pagination artifact"
    return "page number" if each.number and not each.words else "running header" if each.row.top else "running footer"


def _worded(each: RunningRow) -> list[Phrase]:
    return [phrase for phrase in each.row.phrases if not (each.number and phrase is each.number.phrase)]


def _new_wording(each: RunningRow, running: Running) -> Wording | None:
    if running.has_changing_amount(each):
        return Wording(each.words, [], is_amount=True)
    if not each.words or running.has_run_before(each):
        return None
    return Wording(each.words, [phrase.text for phrase in _worded(each)])


def _not_in_headings(wordings: list[Wording], headings: list[str]) -> list[Wording]:
    """A row may repeat one heading, with or without its number, or one in each of its parts."""
    keys = {key(text) for text in headings for key in (title_key, folded)} if wordings else set()

    def repeats(words: str, parts: list[str]) -> bool:
        return words in keys or title_key(" ".join(parts)) in keys or all(title_key(part) in keys for part in parts)

    return [each for each in wordings if each.is_amount or not (keys and repeats(each.words, each.parts))]


def _watermark(page: int, watermarks: list[Direction], spellings: Spellings) -> RunningLines:
    wanted = {text for each in watermarks for text in distinct(phrase.text for phrase in each.phrases)}
    aside, new, kept, aside_if_kept = [], [], [], []
    for frame, phrase in [(frame, phrase) for frame, phrases in watermarks for phrase in phrases]:
        aside.append(_aside(page, [phrase], frame, "watermark"))
        if phrase.text in wanted:
            wanted.remove(phrase.text)
            new.append(Wording(folded(phrase.text), [phrase.text]))
            kept.append(finished(_margin([phrase], frame, because(InMargin.WATERMARK)), spellings))
        else:
            aside_if_kept.append(aside[-1])
    return RunningLines(aside, new, kept, aside_if_kept)


def _aside(page: int, phrases: list[Phrase], frame: Frame, reason: str) -> SetAside:
    text, box, _ = frame.compose(phrases)
    return SetAside(text, reason, rounded(box or (0, 0, 0, 0)), page)


def _margin(phrases: list[Phrase], frame: Frame, reason: Decision) -> Block[Line]:
    return Block("margin", [Line(phrases, frame)], reason=reason)


def _clue(phrases: list[Phrase], frame: Frame, decision: Decision) -> Clue:
    return Clue("margin", frame.to_page(union([each.box for each in phrases])), decision)
