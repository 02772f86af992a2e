"""What every framework's mapping needs."""

import json
import logging
import os
import uuid
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from .. import Chunk, Diagnostic, InvalidOptionError, MissingDependencyError, NormalizedMarkdownDocument, Segment

LOG = logging.getLogger("markitect_pdf")
# Pinecone refuses more than 40 kB of metadata, and LlamaIndex stores a node's up to five times over.
_LONGEST_VALUE, _LONGEST_BOXES = 1000, 3000  # bytes
_LONGEST_PLACE = 7000  # bytes of JSON for the section, the context and the boxes


def missing(package: str) -> MissingDependencyError:
    return MissingDependencyError(f"this integration needs a package: pip install {package}")


def log(name: str, diagnostics: Iterable[Diagnostic]) -> None:
    """The frameworks have no place for warnings about a whole file. A scan must not vanish in silence."""
    for each in diagnostics:
        LOG.log(logging.INFO if each._is_routine else logging.WARNING, "%r: %s", name, each.message)


def document_id(location: str, part: str) -> str:
    """Two copies of a file have equal segment ids, which a store would refuse or merge. Some stores take only UUIDs."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"{os.fsencode(location).hex()}#{part}"))


def clipped(text: str) -> str:
    return text.encode()[:_LONGEST_VALUE].decode(errors="ignore")


def _boxes(chunk: Chunk, room: int) -> str:
    """Where they are too many, ever more neighbours share the box around them. Last, the later pages go without."""
    boxes = list(chunk.boxes)
    while boxes and len(written := json.dumps(boxes)) > room:
        pages = [
            (page, [box for _, box in own]) for page, own in groupby(sorted(boxes, key=itemgetter(0)), itemgetter(0))
        ]
        fewer = [(page, _around(own[at : at + 2])) for page, own in pages for at in range(0, len(own), 2)]
        boxes = fewer if len(fewer) < len(boxes) else boxes[: len(boxes) * room // len(written)]
    return json.dumps(boxes)


def _around(boxes: list[tuple[float, float, float, float]]) -> tuple[float, float, float, float]:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def page_label(segment: Segment) -> str:
    return clipped(segment.provenance.page_label or str(segment.provenance.page))


class Chunking(NamedTuple):
    """What is not given is left to `chunks`."""

    max_size: int | None
    size: Callable[[str], int] | None
    overlap: int | None

    def check(self, mode: str, modes: tuple[str, ...]) -> None:
        if mode not in modes:
            raise InvalidOptionError(f"mode must be one of {', '.join(map(repr, modes))}")
        if mode != "chunk" and self != (None, None, None):
            raise InvalidOptionError("max_size, size and overlap need mode='chunk'")

    def of(self, document: NormalizedMarkdownDocument) -> Iterator[tuple[Chunk, dict[str, Any]]]:
        """Each chunk, with the metadata that is alike in every framework. It is flat, as vector stores want it."""
        labels = {segment.provenance.page: page_label(segment) for segment in document.segments}
        for chunk in document.chunks(**{name: value for name, value in self._asdict().items() if value is not None}):
            place = {
                "page_label": labels.get(chunk.pages[0], str(chunk.pages[0])),
                "section": clipped(" > ".join(chunk.section)),
                "context": clipped(chunk.context),
                "doubts": " ".join(chunk.doubts),
            }
            room = min(_LONGEST_BOXES, _LONGEST_PLACE - len(json.dumps([place["section"], place["context"]])))
            yield chunk, place | {"chunk_id": chunk.id, "digest": chunk.digest, "boxes": _boxes(chunk, room)}
