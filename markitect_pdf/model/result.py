"""What a read returns: frozen dataclasses, each of which turns into JSON-ready builtins."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from functools import cached_property
from typing import Any, NamedTuple

from .geometry import Box, rounded
from .record import Record, plain

SCHEMA_VERSION = 1


class Diagnostic(Record):
    """A warning or an error. A result has one of each kind."""

    severity: str
    code: str
    message: str
    pages: tuple[int, ...] = ()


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


class Placed(NamedTuple):
    """A block as the renderer leaves it. Few callers ask for blocks, so `SegmentBlock`s are made on demand."""

    kind: str
    page: int
    start: int
    end: int
    lines: Sequence[tuple[int, int, Box | None]]  # offsets from `start`
    level: int | None = None
    continued: bool = False
    header: Sequence[str] = ()

    def finished(self) -> SegmentBlock:
        start, length = self.start, self.end - self.start
        lines = [(a, min(b, length), box) for a, b, box in self.lines if box and a < length]
        boxes = tuple([rounded(box) for _, _, box in lines])
        ranges = tuple([(start + a, start + b) for a, b, _ in lines])
        return SegmentBlock(
            self.kind, self.page, start, self.end, boxes, ranges, self.level, self.continued, tuple(self.header)
        )


class Segment(Record):
    """One page's Markdown. Offsets count characters (code points) of `markdown`."""

    id: str
    markdown: str
    text: str
    digest: str
    provenance: SourceProvenance
    set_aside: tuple[SetAside, ...]
    _placed: tuple[Placed, ...] = field(repr=False, hash=False)

    @cached_property
    def blocks(self) -> tuple[SegmentBlock, ...]:
        return tuple(placed.finished() for placed in self._placed)

    def locate(self, start: int, end: int) -> tuple[Box, ...]:
        """The boxes of the printed lines that `markdown[start:end]` came from."""
        return tuple(self._boxes(start, end)) if start < end else ()

    def _boxes(self, start: int, end: int) -> Iterator[Box]:
        for block in self.blocks:
            for (first, last), box in zip(block.ranges, block.boxes, strict=True):
                if first < end and start < last:
                    yield box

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

    def to_dict(self) -> dict[str, Any]:
        return {"schema_version": SCHEMA_VERSION, **super().to_dict()}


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
