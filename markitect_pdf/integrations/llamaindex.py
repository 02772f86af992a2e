"""A LlamaIndex reader: `file_extractor={".pdf": MarkitectPdfReader()}`."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Unpack

from .. import Keywords, NormalizedMarkdownDocument, read
from .shared import Chunking, document_id, log, missing, page_label

try:
    from llama_index.core.readers.base import BaseReader
    from llama_index.core.schema import Document
except ImportError as problem:
    raise missing("llama-index-core") from problem

_SHOWN = ("page_label", "file_name", "context")  # to embeddings and prompts; the context names the section
_Part = tuple[str, str, tuple[int, ...], dict[str, Any]]  # id, Markdown, pages and metadata


class MarkitectPdfReader(BaseReader):
    """One `Document` of Markdown for each page that has text, or with `mode="chunk"` for each chunk."""

    def __init__(
        self,
        *,
        mode: str = "page",
        max_size: int | None = None,
        size: Callable[[str], int] | None = None,
        overlap: int | None = None,
        jobs: int | None = None,
        **options: Unpack[Keywords],
    ) -> None:
        self._mode, self._chunking = mode, Chunking(max_size, size, overlap)
        self._chunking.check(mode, ("page", "chunk"))
        self._read = partial(read, jobs=jobs, **options)

    def lazy_load_data(
        self, file: str | os.PathLike[str], extra_info: dict[str, Any] | None = None, fs: Any = None
    ) -> Iterator[Document]:
        path = os.fspath(file)
        if fs is None:
            location = os.path.abspath(os.path.expanduser(path))
            document = self._read(os.path.expanduser(path))
        else:
            location = fs.unstrip_protocol(path)
            with fs.open(path, "rb") as opened:
                document = self._read(opened)
        log(path, document.diagnostics)
        verdicts = {each.page: each for each in document.quality.verdicts}
        shared = {"file_name": os.path.basename(path), "source_digest": document.source_digest}
        for name, markdown, pages, own in self._parts(document):
            worst = min([verdicts[page] for page in pages], key=lambda each: each.confidence)
            metadata = own | shared | {"page": pages[0], "verdict": worst.verdict, "confidence": worst.confidence}
            records = [key for key in metadata if key not in _SHOWN]
            yield Document(
                id_=document_id(location, name),
                text=markdown,
                metadata=metadata | (extra_info or {}),
                excluded_embed_metadata_keys=records,
                excluded_llm_metadata_keys=list(records),
            )

    def _parts(self, document: NormalizedMarkdownDocument) -> Iterator[_Part]:
        if self._mode == "chunk":
            for chunk, own in self._chunking.of(document):
                yield chunk.id, chunk.markdown, chunk.pages, own | {"last_page": chunk.pages[-1]}
            return
        for segment in document.segments:
            if segment.text:
                own = {"page_label": page_label(segment), "digest": segment.digest}
                yield segment.id, segment.markdown, (segment.provenance.page,), own
