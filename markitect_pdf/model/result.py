"""What a read returns: frozen dataclasses, each of which turns into JSON-ready builtins."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from .digests import digest_of
from .elements import Element, Passage
from .frozen import field
from .geometry import Box, rounded
from .parts import CHUNK_SIZE, Chunk, Field, Figure, PageBox, Section, Table
from .record import Record, plain

SCHEMA_VERSION = 1
ROUTINE = ("source.pdf.image_resource_signal",)  # codes of what most files have, and is no fault


class Diagnostic(Record):
    """A warning or an error. A result has one of each kind."""

    severity: str
    code: str
    message: str
    pages: tuple[int, ...] = ()

    @property
    def _is_routine(self) -> bool:
        return self.code in ROUTINE


class SourceProvenance(Record):
    """Where a segment came from."""

    source_path: str | None
    source_digest: str
    page: int
    page_label: str | None
    object_id: str | None


class SetAside(Record):
    """Text that was read but left out of the body."""

    text: str
    reason: str
    box: Box
    page: int = 0


class SegmentBlock(Record):
    """A block's place in the Markdown, and the box on the page of each of its lines."""

    kind: str
    page: int
    start: int
    end: int
    boxes: tuple[Box, ...]
    ranges: tuple[tuple[int, int], ...]  # of the Markdown, one for each box
    level: int | None = None
    continued: bool = False
    header: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        lists = {"boxes": list(map(list, self.boxes)), "ranges": list(map(list, self.ranges))}
        return {**vars(self), **lists, "header": list(self.header)}


def segment_block(element: Element, start: int, end: int) -> SegmentBlock:
    block, body = element.block, end - len(element.markdown)
    lines = [(body + a, min(body + b, end), box) for a, b, box in element.lines if box and body + a < end]
    boxes, ranges = tuple([rounded(box) for _, _, box in lines]), tuple([(a, b) for a, b, _ in lines])
    level = block.level if block.kind in ("heading", "list_item", "contents") else None
    return SegmentBlock(
        block.kind, element.page, start, end, boxes, ranges, level, block.continued, tuple(block.header)
    )


class SegmentViews(Protocol):
    """What is made of a page's elements only on request."""

    @property
    def passage(self) -> Passage: ...

    @property
    def blocks(self) -> tuple[SegmentBlock, ...]: ...

    def locate(self, start: int, end: int, words: bool) -> tuple[Box, ...]: ...


class Segment(Record):
    """One page's Markdown. Offsets count characters (code points) of `markdown`."""

    id: str
    markdown: str
    text: str
    digest: str
    provenance: SourceProvenance
    set_aside: tuple[SetAside, ...]
    _views: SegmentViews = field(repr=False, hash=False)

    @classmethod
    def _of(cls, name: str, origin: SourceProvenance, aside: tuple[SetAside, ...], views: SegmentViews) -> "Segment":
        """With no `markdown`, `text` and `digest` until one is asked for: most callers want the continuous text."""
        segment = object.__new__(cls)
        vars(segment).update(id=name, provenance=origin, set_aside=aside, _views=views)
        return segment

    if not TYPE_CHECKING:  # a checker would take any name for an attribute

        def __getattr__(self, name: str) -> str:
            if name in ("markdown", "text"):
                vars(self)[name] = getattr(self._views.passage, name)
            elif name == "digest":
                vars(self)[name] = digest_of(self.markdown.encode())
            return object.__getattribute__(self, name)

    @property
    def blocks(self) -> tuple[SegmentBlock, ...]:
        return self._views.blocks

    def locate(self, start: int, end: int, words: bool = False) -> tuple[Box, ...]:
        """The boxes of the printed lines that `markdown[start:end]` came from; with `words`, cut to that text."""
        return self._views.locate(start, end, words)

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), "blocks": plain(self.blocks)}


class OutlineItem(Record):
    """A bookmark."""

    title: str
    level: int
    page: int | None


class Comment(Record):
    """A note that is attached to a page, and is not part of its text."""

    kind: str
    text: str
    author: str | None
    page: int
    box: Box


class Metadata(Record):
    """What the file says of itself."""

    pages: int | None  # None only if the page tree is locked
    title: str | None = None
    author: str | None = None
    subject: str | None = None
    keywords: str | None = None
    creator: str | None = None
    producer: str | None = None
    created: str | None = None
    modified: str | None = None
    language: str | None = None
    pdf_version: str | None = None
    encrypted: bool = False
    encryption: str | None = None
    permissions: Mapping[str, bool] | None = field(default=None, hash=False)
    outline: tuple[OutlineItem, ...] = ()
    comments: tuple[Comment, ...] = ()


class PageVerdict(Record):
    """How far a page's text is what a person sees there."""

    page: int
    verdict: str
    reason: str
    confidence: float
    width: float
    height: float


class Quality(Record):
    """How well the selected pages were read."""

    backend: str
    page_count: int
    selected_pages: tuple[int, ...]
    extracted_page_count: int
    page_coverage: float
    skipped_pages: tuple[int, ...]
    warning_count: int
    lossiness: str
    confidence: float
    needs_ocr: tuple[int, ...]
    verdicts: tuple[PageVerdict, ...]


class SourceAsset(Record):
    """An embedded file, or the signal that a page paints an image."""

    uri: str
    path: str | None
    name: str
    media_type: str
    extension: str
    size: int | None
    digest: str | None
    metadata: Mapping[str, str | int | None] = field(hash=False)


class Views(Protocol):
    """What is made of a document's elements only on request."""

    def chunks(self, max_size: int, size: Callable[[str], int], overlap: int) -> tuple[Chunk, ...]: ...

    def sections(self) -> tuple[Section, ...]: ...

    def tables(self) -> tuple[Table, ...]: ...

    def figures(self) -> tuple[Figure, ...]: ...

    def locate(self, start: int, end: int) -> tuple[PageBox, ...]: ...


class NormalizedMarkdownDocument(Record):
    """What `read` returns."""

    source_path: str | None
    source_digest: str
    extractor_version: str
    options_fingerprint: str
    markdown: str
    text: str
    digest: str
    segments: tuple[Segment, ...]
    metadata: Metadata
    quality: Quality
    attachments: tuple[SourceAsset, ...]
    diagnostics: tuple[Diagnostic, ...]
    fields: tuple[Field, ...]
    _views: Views = field(repr=False, hash=False, compare=False)

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        """In reading order."""
        return self._views.sections()

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        return self._views.tables()

    @cached_property
    def figures(self) -> tuple[Figure, ...]:
        return self._views.figures()

    def chunks(
        self, max_size: int = CHUNK_SIZE, size: Callable[[str], int] = len, overlap: int = 0
    ) -> tuple[Chunk, ...]:
        """Pieces for retrieval, none of whose Markdown is larger than `max_size` as `size` measures it."""
        return self._views.chunks(max_size, size, overlap)

    def locate(self, start: int, end: int) -> tuple[PageBox, ...]:
        """The page and the box of the words behind `markdown[start:end]`, one pair for each printed line."""
        return self._views.locate(start, end)

    def to_dict(self) -> dict[str, Any]:
        parts = {"sections": plain(self.sections), "tables": plain(self.tables), "figures": plain(self.figures)}
        return {"schema_version": SCHEMA_VERSION, **super().to_dict(), **parts}


class Inspection(Record):
    """What `inspect` returns."""

    source_path: str | None
    source_digest: str
    size: int
    page_count: int | None
    encrypted: bool
    needs_password: bool
    extractable: bool
    reason: str
    metadata: Metadata
    diagnostics: tuple[Diagnostic, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"schema_version": SCHEMA_VERSION, **super().to_dict()}
