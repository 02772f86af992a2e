"""`stream` and `read`: select pages, render them, and add digests, provenance and quality."""

import os
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile, tee
from typing import Self, TypeVar, Unpack

from ..model.backend import Notice, Page
from ..model.blocks import DOUBTS, MISMATCH, Block
from ..model.clues import Clues
from ..model.digests import digest_of
from ..model.elements import Background, Element, Passage, joined
from ..model.errors import InternalError, InvalidOptionError, PdfError
from ..model.frozen import replace
from ..model.options import Keywords, Options
from ..model.parts import CHUNK_SIZE, Chunk, Field, FieldPart, Figure, Section, Table
from ..model.result import (
    Comment,
    Diagnostic,
    Metadata,
    NormalizedMarkdownDocument,
    PageVerdict,
    Quality,
    Segment,
    SourceAsset,
    SourceProvenance,
)
from ..quality import summary
from ..quality.diagnostics import Diagnostics
from ..quality.headings import IF_DOUBTFUL_OUTLINE, MisledPages
from ..render.blocks import write_all
from ..render.passages import elements_of, has_text
from ..version import __version__
from . import assets
from .collector import collector_paused
from .jobs import AUTO, Jobs, demand_jobs, workers_for_file
from .opening import fingerprint, open_source, typed_errors
from .pages import IF_DOUBTFUL_TABLE, FigureFiles, Pages
from .passages import ContinuousText, PageRead, failing_last, separated
from .sources import Source
from .views import DocumentViews, GlyphLocator, PageViews, dialect_of

_VERDICT_NOTICES = {"unreadable": "unreadable_pages", "partial": "partial_pages"}
_PAGE_COST = 500  # in operators, even of an empty page: a page tree can list one page any number of times

T = TypeVar("T")


def _checked_whole(table: Element) -> int:
    """Judge a joined table's totals anew: its first part may lack their terms. The page of the one that fails."""
    from ..numeric.totals import audit

    with typed_errors():
        fault = audit(table.block).fault
    others = [code for code in table.block.doubts if code != MISMATCH]
    table.block = table.block._replace(doubts=(*others, *[MISMATCH] * (fault is not None)))
    return table.page_of(fault or 0)


class SegmentStream:
    """Segments, one at a time; or else, from the same pages, the continuous text or one kind of its parts.

    `quality` is None until the last has been taken; the rest grows as pages are read.
    """

    def __init__(
        self,
        source: Source,
        options: Options,
        jobs: Jobs = None,
        clues: dict[int, Clues] | None = None,
        figure_files: FigureFiles | None = None,
    ) -> None:
        self._options, self._jobs = options, jobs
        demand_jobs(jobs)
        opened = open_source(source, options)
        self._document, self._backend, self._budget, self.source_path, self.source_digest, data = opened
        self._laid_out = Pages(self._document, options, self._budget, clues)
        self._figure_files = figure_files
        if figure_files:
            figure_files.open(opened, options)
        path = os.fsdecode(source) if isinstance(source, (str, os.PathLike)) else None
        self._locator = GlyphLocator(path or data, self.source_digest, options)
        self._notes = Diagnostics(options.strict)
        self._attachments: list[SourceAsset] = []
        self._comments: list[Comment] = []
        self._fields: list[FieldPart] = []
        self._verdicts: list[PageVerdict] = []
        self._background = Background(self.source_digest)
        self._extracted: set[int] = set()
        self._lost: set[int] = set()
        self._misled = MisledPages()
        self._room = options.max_text_bytes
        self.quality: Quality | None = None
        with typed_errors():
            self._document.unlock()
            self._metadata = self._document.metadata()
            self._budget.require("max_pages", self._metadata.pages or 0)
            self._selected = options.select_pages(self._metadata.pages or 0)
            self._take_files(None)
        if (workers := workers_for_file(jobs, len(self._selected), options)) > 1:
            from .parallel import ParallelPages

            self._laid_out = ParallelPages(opened, options, self._selected, workers, clues)
        self.extractor_version = __version__
        self.options_fingerprint = fingerprint(options, self._backend, self._selected)
        self._pages = self._read()
        self._segments: Iterator[Segment] | None = None
        self._is_taken = self._is_closed = False
        self._joins = False  # pages before they are written

    @property
    def metadata(self) -> Metadata:
        return replace(self._metadata, comments=tuple(self._comments)) if self._comments else self._metadata

    @property
    def attachments(self) -> tuple[SourceAsset, ...]:
        return tuple(self._attachments)

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return self._notes.all()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Segment:
        self._segments = self._segments or self._taken(self._within_count(self._pages))
        return next(self._segments)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop early, and let go of the source's bytes."""
        self._is_closed = True
        self._let_go()
        self._locator = GlyphLocator(None, self.source_digest, self._options)

    def _let_go(self) -> None:
        self._laid_out.close()
        if self._figure_files:
            self._figure_files.close()

    def markdown(self) -> Iterator[str]:
        """Pieces that add up to `read(...).markdown`."""
        return self._view(lambda passages: separated((each.markdown for each in passages), self._options.separator))

    def text(self) -> Iterator[str]:
        """Pieces that add up to `read(...).text`."""
        return self._view(lambda passages: separated((each.text for each in passages), self._options.separator))

    def chunks(self, max_size: int = CHUNK_SIZE, size: Callable[[str], int] = len, overlap: int = 0) -> Iterator[Chunk]:
        from ..parts.chunks import Chunker

        chunker = Chunker(self._background, max_size, size, overlap, dialect_of(self._options), self._budget)
        return self._view(chunker.chunks)

    def sections(self) -> Iterator[Section]:
        """Each when it ends, so after its subsections. Sorted by `start`, they are `read(...).sections`."""
        from ..parts.sections import sections

        return self._view(partial(sections, separator=self._options.separator))

    def tables(self) -> Iterator[Table]:
        from ..parts.data import tables

        return self._view(partial(tables, dialect=dialect_of(self._options)))

    def figures(self) -> Iterator[Figure]:
        from ..parts.data import figures

        return self._view(figures)

    def _segments_with_exhibits(self, found: Callable[[list[Table | Figure]], None]) -> Iterator[Segment]:
        """`found` hears of the tables and figures of each page, as they are before pages are joined."""
        from ..parts.data import exhibits

        segments, again = tee(self)
        each_page = exhibits((each._views.passage for each in again), dialect_of(self._options))
        for segment in segments:
            found(next(each_page))
            yield segment
        found(next(each_page))

    def fields(self) -> tuple[Field, ...]:
        """It reads the pages, unless another view has read them all."""
        for _ in () if self.quality else self._taken(self._pages):
            pass
        if not self._fields:
            return ()
        from ..parts.fields import fields

        return fields(self._fields)

    def _view(self, view: Callable[[Iterable[Passage]], Iterator[T]]) -> Iterator[T]:
        items = self._taken(failing_last(self._passages(self._pages), view))
        self._joins = self._options.continuous
        return items

    def _passages(self, pages: Iterable[PageRead]) -> Iterator[Passage]:
        """Joined by `options.separator`, they are the text."""
        if not self._options.continuous:
            return (page.views.passage for page in pages)
        text = ContinuousText(dialect_of(self._options), self._budget, self._lose)
        return self._judged(failing_last(pages, text.passages))

    def _judged(self, passages: Iterable[Passage]) -> Iterator[Passage]:
        for passage in passages:
            if passage.markdown:
                self._judge([element for element, _, _ in passage.placed])
            yield passage

    def _judge(self, elements: list[Element]) -> None:
        """By the headings and tables that the view shows: those of the continuous text, or else the pages' own."""
        self._doubt(self._misled.among(elements), IF_DOUBTFUL_OUTLINE)
        for each in elements:
            page = _checked_whole(each) if each.turns and each.block.cells and not each.block.continued else each.page
            if MISMATCH in each.block.doubts:
                self._doubt([(page, Notice("doubtful_table", DOUBTS[MISMATCH]))], IF_DOUBTFUL_TABLE)

    def _doubt(self, notices: list[tuple[int, Notice]], share: float) -> None:
        """Each kind leaves a page this share of its confidence, once."""
        for number, notice in notices:
            if not self._notes.concerns(notice.kind, number):
                at = bisect_left(self._selected, number)
                confidence = round(share * self._verdicts[at].confidence, 4)
                self._verdicts[at] = replace(self._verdicts[at], confidence=confidence)
            self._notes.add(notice, number)
        if notices and self.quality:  # the last pages are joined after they are summed up
            self._sum_up()

    def _lose(self, number: int, fault: InternalError) -> None:
        """A page that was read, but then could not be written."""
        if self._options.strict:
            raise fault
        at = self._selected.index(number)
        self._verdicts[at] = replace(self._verdicts[at], verdict="unreadable", reason=str(fault), confidence=0.0)
        self._extracted.discard(number)
        self._lost.add(number)
        self._background.bad_verdicts[number] = "unreadable"
        for notice in (Notice("internal_error"), Notice("unreadable_pages", str(fault))):
            self._notes.add(notice, number)
        if self.quality:
            self._sum_up()

    def _taken(self, items: Iterator[T]) -> Iterator[T]:
        """A second view would get the pages that the first had left, and pass for the whole."""
        if self._is_taken:
            raise InvalidOptionError("a stream gives one view of its pages, once: open another, or use read")
        self._is_taken = True
        return takewhile(lambda _: not self._is_closed, items)

    def _read(self) -> Iterator[PageRead]:
        try:
            if self._jobs == AUTO and not self._is_closed:
                self._laid_out = self._laid_out.started()
            for done, number in enumerate(self._selected, 1):
                if self._is_closed:
                    return
                with typed_errors(), collector_paused():
                    page = self._page(number)
                if self._options.progress:
                    self._options.progress(done, len(self._selected))
                yield page
        finally:
            self._let_go()
        if not self._extracted and "text_truncated" not in self._notes:
            self._notes.add(Notice("no_text"))
        self._sum_up()

    def _sum_up(self) -> None:
        pages = self._metadata.pages or 0
        self.quality = summary.sum_up(self._backend, pages, self._verdicts, self._extracted, self._notes)

    def _within_count(self, pages: Iterable[PageRead]) -> Iterator[Segment]:
        most = self._options.max_segments
        held: list[Segment] = []  # for the last segment that `max_segments` allows
        try:
            for count, segment in enumerate(filter(None, (page.segment for page in pages)), 1):
                if most and count >= most:
                    held.append(segment)
                else:
                    yield segment
        except PdfError:
            if held:
                yield self._merge(held)
            raise
        if held and not self._is_closed:
            last = self._merge(held)
            self._sum_up()
            yield last

    def _merge(self, segments: list[Segment]) -> Segment:
        """One segment for several pages. It has the first's provenance, and each block names its own page."""
        for segment in segments if len(segments) > 1 else ():
            self._notes.add(Notice("pages_merged"), segment.provenance.page)
        views = PageViews([], self._options, self._locator)
        views.passage = joined([each._views.passage for each in segments], self._options.separator)
        set_aside = tuple(aside for segment in segments for aside in segment.set_aside)
        return Segment._of(segments[0].id, segments[0].provenance, set_aside, views)

    def _document_of_all(self) -> NormalizedMarkdownDocument:
        self._joins = self._options.continuous
        pages, to_write = tee(self._pages)
        parts = list(self._passages(to_write))
        segments = tuple(self._within_count([page for page in pages if page.verdict.page not in self._lost]))
        separator = self._options.separator
        markdown = separator.join([each.markdown for each in parts if each.markdown])
        assert self.quality is not None
        return NormalizedMarkdownDocument(
            source_path=self.source_path,
            source_digest=self.source_digest,
            extractor_version=self.extractor_version,
            options_fingerprint=self.options_fingerprint,
            markdown=markdown,
            text=separator.join([each.text for each in parts if each.text]),
            digest=digest_of(markdown.encode()),
            segments=segments,
            metadata=self.metadata,
            quality=self.quality,
            attachments=self.attachments,
            diagnostics=self.diagnostics,
            fields=self.fields(),
            _views=DocumentViews(parts, self._background, self._options, self._locator),
        )

    def _take_files(self, number: int | None) -> None:
        for file in self._document.files(number):
            self._attachments.append(assets.file_asset(file, number, self.source_digest, self.source_path))
            if file.data is None:
                self._notes.add(Notice("unreadable_attachment", self._attachments[-1].name), number)
        for notice in self._laid_out.notices():
            self._notes.add(notice)

    def _page(self, number: int) -> PageRead:
        self._budget.spend(_PAGE_COST)
        try:
            with typed_errors():
                page = self._laid_out.page(number)
                page = self._figure_files.with_files(number, page) if self._figure_files else page
                views = self._views_of(page.blocks, number)
        except InternalError as fault:
            if self._options.strict:
                raise
            page = Page(verdict="unreadable", reason=str(fault), confidence=0.0, notices=[Notice("internal_error")])
            views = self._views_of((), number)
        self._record(number, page, has_text(views.elements))
        if self._room is not None and views.passage.text:
            views = self._within_quota(views, page.blocks, number, self._room)
        if not (self._joins or views.is_blank):
            self._judge(views.elements)
        texts = [aside.text for aside in page.set_aside] + ([] if self._joins else [views.passage.markdown])
        self._budget.spend_output(sum([len(text.encode()) for text in texts]))
        if has_text(views.elements):
            self._extracted.add(number)
        elif not page.set_aside or "text_truncated" in self._notes:
            return PageRead(self._verdicts[-1], views, None)
        origin = SourceProvenance(self.source_path, self.source_digest, number, page.label, page.object_id)
        segment = Segment._of(f"{self.source_digest[7:23]}-p{number}", origin, tuple(page.set_aside), views)
        return PageRead(self._verdicts[-1], views, segment)

    def _views_of(self, blocks: Sequence[Block], number: int) -> PageViews:
        """Another backend's blocks are written at once, so that a malformed one is never joined."""
        views = PageViews(elements_of(blocks, number, self._budget), self._options, self._locator)
        if not (self._joins and self._options.backend == "stdlib"):
            write_all(self._budget.paced(views.elements), dialect_of(self._options))
        return views

    def _record(self, number: int, page: Page, has_text: bool) -> None:
        size = round(page.width, 2), round(page.height, 2)
        self._verdicts.append(PageVerdict(number, page.verdict, page.reason, round(page.confidence, 4), *size))
        if page.verdict in summary.LOST:
            self._background.bad_verdicts[number] = page.verdict
        self._background.title = self._laid_out.title
        self._comments += page.comments
        self._fields += page.fields
        self._attachments += [
            assets.image_signal(each, number, self.source_digest, self.source_path) for each in page.images
        ]
        notices = list(page.notices)
        if page.verdict in _VERDICT_NOTICES:
            notices.append(Notice(_VERDICT_NOTICES[page.verdict], page.reason))
        elif not has_text:
            notices.append(Notice("empty_pages"))
        if page.verdict in summary.NEEDS_OCR:
            notices.append(Notice("needs_ocr"))
        for notice in notices:
            self._notes.add(notice, number)
        self._take_files(number)

    def _within_quota(self, views: PageViews, blocks: Sequence[Block], number: int, room: int) -> PageViews:
        from ..render.cutting import cut_to, size

        if size(views.passage) <= room:
            self._room = max(0, room - size(views.passage) - len(self._options.separator.encode()))
            return views
        self._notes.add(Notice("text_truncated"), number)
        self._room = 0
        return self._views_of(cut_to(blocks, room, lambda first: self._views_of(first, number).passage), number)


def stream(source: Source, *, jobs: Jobs = None, **options: Unpack[Keywords]) -> SegmentStream:
    """Open a PDF, and give its segments one page at a time. Raises `PdfError`, now or while iterating."""
    return SegmentStream(source, Options.of(options), jobs)


def read(source: Source, *, jobs: Jobs = None, **options: Unpack[Keywords]) -> NormalizedMarkdownDocument:
    """Read a PDF from a path, bytes or a binary file. Raises `PdfError`."""
    return SegmentStream(source, Options.of(options), jobs)._document_of_all()


def explained(
    source: Source, options: Keywords, with_clues: bool, jobs: Jobs = None
) -> tuple[NormalizedMarkdownDocument, dict[int, Clues]]:
    """For the view: the document, and what layout saw on each page."""
    clues: dict[int, Clues] = {}
    return SegmentStream(source, Options.of(options), jobs, clues if with_clues else None)._document_of_all(), clues
