"""What every framework's mapping needs."""

import json
import logging
import os
import uuid
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from .. import Chunk, Diagnostic, InvalidOptionError, MissingDependencyError, NormalizedMarkdownDocument, Segment

LOG = logging.getLogger("markitect_pdf")


def missing(package: str) -> MissingDependencyError:
    return MissingDependencyError(f"this integration needs a package: pip install {package}")


def log(name: str, diagnostics: Iterable[Diagnostic]) -> None:
    """The frameworks have no place for warnings about a whole file. A scan must not vanish in silence."""
    for each in diagnostics:
        level = logging.INFO if each.code == "source.pdf.image_resource_signal" else logging.WARNING
        LOG.log(level, "%r: %s", name, each.message)


def document_id(location: str, part: str) -> str:
    """Two copies of a file have equal segment ids, which a store would refuse or merge. Some stores take only UUIDs."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"{os.fsencode(location).hex()}#{part}"))


def page_label(segment: Segment) -> str:
    return segment.provenance.page_label or str(segment.provenance.page)


class Chunking(NamedTuple):
    """What is not given is left to `chunks`."""

    max_size: int | None
    size: Callable[[str], int] | None

    def check(self, mode: str, modes: tuple[str, ...]) -> None:
        if mode not in modes:
            raise InvalidOptionError(f"mode must be one of {', '.join(map(repr, modes))}")
        if mode != "chunk" and self != (None, None):
            raise InvalidOptionError("max_size and size need mode='chunk'")

    def of(self, document: NormalizedMarkdownDocument) -> Iterator[tuple[Chunk, dict[str, Any]]]:
        """Each chunk, with the metadata that is alike in every framework. It is flat, as vector stores want it."""
        labels = {segment.provenance.page: page_label(segment) for segment in document.segments}
        for chunk in document.chunks(**{name: value for name, value in self._asdict().items() if value is not None}):
            place = {
                "page_label": labels.get(chunk.pages[0], str(chunk.pages[0])),
                "section": " > ".join(chunk.section),
            }
            yield chunk, place | {"chunk_id": chunk.id, "digest": chunk.digest, "boxes": json.dumps(chunk.boxes)}
