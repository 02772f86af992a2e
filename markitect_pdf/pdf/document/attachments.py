"""Embedded files: from the name tree, associated files (/AF) and file-attachment annotations."""

from collections.abc import Iterable, Iterator

from ...model.backend import EmbeddedFile
from ...model.errors import LimitExceededError
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary, Ref
from . import trees

_KINDS = "UF", "F", "Unix", "Mac", "DOS"


class Attachments:
    """Gives each file once, however often it is attached."""

    def __init__(self, pdf: PdfFile) -> None:
        self._pdf = pdf
        self._seen: set[Ref] = set()

    def of_document(self) -> Iterator[EmbeddedFile]:
        pdf = self._pdf
        yield from self._files(trees.entries(pdf, pdf.as_dict(pdf.catalog.get("Names")).get("EmbeddedFiles"), "Names"))
        yield from self._files((None, each) for each in pdf.as_list(pdf.catalog.get("AF")))

    def of_page(self, page: Dictionary, annotations: Iterable[Dictionary]) -> Iterator[EmbeddedFile]:
        holders = [page, *annotations]
        self._pdf.budget.spend(len(holders))
        for holder in holders:
            if "AF" in holder or "FS" in holder:
                yield from self._files(
                    (None, each) for each in [holder.get("FS"), *self._pdf.as_list(holder.get("AF"))]
                )

    def _files(self, specifications: Iterable[tuple[object, object]]) -> Iterator[EmbeddedFile]:
        pdf = self._pdf
        for key, source in specifications:
            pdf.budget.spend(2)
            entries = pdf.as_dict(source)
            streams = pdf.as_dict(entries.get("EF"))
            stream = next(filter(None, (pdf.as_stream(streams.get(kind)) for kind in _KINDS)), None)
            if not stream or stream.ref in self._seen:
                continue
            self._seen.add(stream.ref)
            name = pdf.as_text(entries.get("UF")) or pdf.as_text(entries.get("F")) or pdf.as_text(key)
            try:
                data = pdf.decode(stream)
            except LimitExceededError:
                pdf.budget.spend_decoded(0)  # a file that is too large costs only itself; a spent budget ends the read
                stream.damaged = True
            yield EmbeddedFile(
                name, None if stream.damaged else data, pdf.as_text(stream.entries.get("Subtype")), str(stream.ref)
            )
