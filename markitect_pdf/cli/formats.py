"""A document in each output format, piece by piece."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..model.characters import printable
from ..model.options import Keywords, Options
from ..model.parts import Figure, Section, Table, in_reading_order
from ..model.result import SCHEMA_VERSION, Inspection, NormalizedMarkdownDocument
from ..quality.diagnostics import named_pages
from ..reading.jobs import Jobs
from ..reading.reader import SegmentStream
from ..reading.sources import Source
from .arguments import Format

NAME_THE_SOURCE = ("json", "jsonl", "chunks")

Result = NormalizedMarkdownDocument | SegmentStream | Inspection


def convert(
    source: Source, options: Keywords, form: Format, output_folder: str, jobs: Jobs
) -> tuple[Iterable[str], Result]:
    """The output, and what holds the diagnostics once the output has been taken."""
    if form.command == "inspect":
        from ..reading.inspection import inspect

        found = inspect(source, **options)
        return [as_json(found.to_dict(), indent=2)], found
    files = None
    if form.figures:
        from ..files.figures import FigureFolder

        files = FigureFolder(form.figures, output_folder)
    pages = SegmentStream(source, Options.of(options), jobs, figure_files=files)
    if form.command == "outline" and form.name != "json":
        return [as_outline_line(each) for each in in_reading_order(pages.sections())], pages
    if form.command != "read":
        parts = pages.fields() if form.command == "fields" else in_reading_order(pages.sections())
        return [as_json([each.to_dict() for each in parts], indent=2)], pages
    if form.name == "json":
        document = pages._document_of_all()
        return [as_json(document.to_dict())], document
    if form.name == "jsonl":
        return as_json_lines(pages), pages
    if form.name == "chunks":
        shared = {"source_path": pages.source_path, "source_digest": pages.source_digest}
        chunks = pages.chunks(form.chunk_size, overlap=form.overlap)
        return (record("chunk", shared | each.to_dict()) for each in chunks), pages
    return _with_line_end(pages.markdown() if form.name == "markdown" else pages.text()), pages


def as_json(value: Any, indent: int | None = None) -> str:
    import json

    return json.dumps(value, ensure_ascii=False, allow_nan=False, indent=indent) + "\n"


def as_outline_line(section: Section) -> str:
    indent, title = "  " * (len(section.path) - 1), " ".join(printable(section.title).split())
    return f"{indent}{title} ({named_pages(section.pages)}{', doubtful' * section.doubtful})\n"


def record(kind: str, fields: dict[str, Any]) -> str:
    return as_json({"schema_version": SCHEMA_VERSION, "type": kind, **fields})


def _with_line_end(pieces: Iterable[str]) -> Iterator[str]:
    piece = ""
    for piece in pieces:
        yield piece
    yield "\n" * bool(piece)


def as_json_lines(pages: SegmentStream) -> Iterator[str]:
    """A line for each segment, and a last one for the document."""
    tables: list[dict[str, Any]] = []
    figures: list[dict[str, Any]] = []

    def note(found: list[Table | Figure]) -> None:
        tables.extend([each._summary() for each in found if isinstance(each, Table)])
        figures.extend([each.to_dict() for each in found if isinstance(each, Figure)])

    for segment in pages._segments_with_exhibits(note):
        yield record("segment", segment.to_dict())
    assert pages.quality is not None
    yield record(
        "document",
        {
            "source_path": pages.source_path,
            "source_digest": pages.source_digest,
            "extractor_version": pages.extractor_version,
            "options_fingerprint": pages.options_fingerprint,
            "metadata": pages.metadata.to_dict(),
            "quality": pages.quality.to_dict(),
            "attachments": [each.to_dict() for each in pages.attachments],
            "tables": tables,
            "figures": figures,
            "fields": [each.to_dict() for each in pages.fields()],
            "diagnostics": [each.to_dict() for each in pages.diagnostics],
        },
    )
