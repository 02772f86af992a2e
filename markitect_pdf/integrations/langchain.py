"""A LangChain loader with the arguments and metadata of `PyPDFLoader`."""

import os
from collections.abc import Iterator
from typing import Any

from .. import InvalidOptionError, NormalizedMarkdownDocument, SegmentStream, read, stream
from .shared import document_id, log, missing, page_label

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
    """One `Document` of Markdown for each page that has text, or with `mode="single"` one for the file."""

    def __init__(
        self,
        file_path: str | os.PathLike[str],
        password: str | bytes | None = None,
        *,
        mode: str = "page",
        **options: Any,
    ) -> None:
        if mode not in ("page", "single"):
            raise InvalidOptionError("mode must be 'page' or 'single'")
        self.file_path = os.path.expanduser(file_path)
        self.mode = mode
        self._options: dict[str, Any] = {**options, "password": _as_text(password or "")}

    def lazy_load(self) -> Iterator[Document]:
        location = os.path.abspath(self.file_path)
        if self.mode == "single":
            whole = read(self.file_path, **self._options)
            log(self.file_path, whole.diagnostics)
            part = f"{whole.source_digest} {self._options.get('page_range') or ''}"
            yield Document(whole.markdown, metadata=self._metadata(whole), id=document_id(location, part))
            return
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
            "creationdate": found.created or "",
            "creator": found.creator or "",
            "producer": found.producer or "",
            **{name: value for name, value in optional.items() if value},
        }
