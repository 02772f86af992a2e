"""A LangChain loader with the arguments and metadata of `PyPDFLoader`."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from .. import NormalizedMarkdownDocument, SegmentStream, read, stream
from .shared import Chunking, clipped, document_id, log, missing, page_label

try:
    from langchain_core.document_loaders import BaseLoader
    from langchain_core.documents import Document
except ImportError as problem:
    raise missing("langchain-core") from problem


def _as_text(password: str | bytes) -> str:
    """Text of which these bytes are one of the spellings that unlocking tries."""
    try:
        return password.decode() if isinstance(password, bytes) else password
    except UnicodeDecodeError as problem:
        return problem.object.decode("latin-1")


class MarkitectPdfLoader(BaseLoader):
    """One `Document` of Markdown for each page with text, for each chunk, or for the whole file, as `mode` says."""

    def __init__(
        self,
        file_path: str | os.PathLike[str],
        password: str | bytes | None = None,
        *,
        mode: str = "page",
        max_size: int | None = None,
        size: Callable[[str], int] | None = None,
        overlap: int | None = None,
        **options: Any,
    ) -> None:
        self._chunking = Chunking(max_size, size, overlap)
        self._chunking.check(mode, ("page", "single", "chunk"))
        self.file_path = os.path.expanduser(file_path)
        self.mode = mode
        self._options: dict[str, Any] = {**options, "password": _as_text(password or "")}

    def lazy_load(self) -> Iterator[Document]:
        location = os.path.abspath(self.file_path)
        return self._pages(location) if self.mode == "page" else self._from_whole(location)

    def _from_whole(self, location: str) -> Iterator[Document]:
        whole = read(self.file_path, **self._options)
        log(self.file_path, whole.diagnostics)
        shared = self._metadata(whole)
        if self.mode == "single":
            part = f"{whole.source_digest} {self._options.get('page_range') or ''}"
            yield Document(whole.markdown, metadata=shared, id=document_id(location, part))
            return
        for chunk, own in self._chunking.of(whole):
            place = {"page": chunk.pages[0] - 1, "last_page": chunk.pages[-1] - 1}
            yield Document(chunk.markdown, metadata=shared | place | own, id=document_id(location, chunk.id))

    def _pages(self, location: str) -> Iterator[Document]:
        with stream(self.file_path, **self._options) as pages:
            shared = self._metadata(pages)
            for segment in pages:
                if segment.text:
                    place = {"page": segment.provenance.page - 1, "page_label": page_label(segment)}
                    yield Document(segment.markdown, metadata=shared | place, id=document_id(location, segment.id))
            log(self.file_path, pages.diagnostics)

    def _metadata(self, document: NormalizedMarkdownDocument | SegmentStream) -> dict[str, Any]:
        """Flat and without None, as vector stores want it."""
        found = document.metadata
        optional = {
            "title": found.title,
            "author": found.author,
            "subject": found.subject,
            "keywords": found.keywords,
            "moddate": found.modified,
        }
        return {
            "source": self.file_path,
            "source_digest": document.source_digest,
            "total_pages": found.pages,
            "creationdate": clipped(found.created or ""),
            "creator": clipped(found.creator or ""),
            "producer": clipped(found.producer or ""),
            **{name: clipped(value) for name, value in optional.items() if value},
        }
