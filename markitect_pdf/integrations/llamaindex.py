"""A LlamaIndex reader: `file_extractor={".pdf": MarkitectPdfReader()}`."""

import os
from collections.abc import Iterator
from typing import Any, Unpack

from .. import Keywords, read
from .shared import document_id, log, missing, page_label

try:
    from llama_index.core.readers.base import BaseReader
    from llama_index.core.schema import Document
except ImportError as problem:
    raise missing("llama-index-core") from problem


class MarkitectPdfReader(BaseReader):
    """One `Document` of Markdown for each page that has text."""

    def __init__(self, **options: Unpack[Keywords]) -> None:
        self._options = options

    def lazy_load_data(
        self, file: str | os.PathLike[str], extra_info: dict[str, Any] | None = None, fs: Any = None
    ) -> Iterator[Document]:
        path = os.fspath(file)
        if fs is None:
            location = os.path.abspath(os.path.expanduser(path))
            document = read(os.path.expanduser(path), **self._options)
        else:
            location = fs.unstrip_protocol(path)
            with fs.open(path, "rb") as opened:
                document = read(opened, **self._options)
        log(path, document.diagnostics)
        verdicts = {each.page: each for each in document.quality.verdicts}
        for segment in document.segments:
            if segment.text:
                page = segment.provenance.page
                records = {
                    "page": page,
                    "source_digest": document.source_digest,
                    "digest": segment.digest,
                    "verdict": verdicts[page].verdict,
                    "confidence": verdicts[page].confidence,
                }
                shown = {"page_label": page_label(segment), "file_name": os.path.basename(path)}
                yield Document(
                    id_=document_id(location, segment.id),
                    text=segment.markdown,
                    metadata=shown | records | (extra_info or {}),
                    excluded_embed_metadata_keys=list(records),
                    excluded_llm_metadata_keys=list(records),
                )
