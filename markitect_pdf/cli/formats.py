"""A document in each output format, piece by piece."""

import json
from collections.abc import Iterator
from typing import Any

from ..model.result import SCHEMA_VERSION
from ..reader import SegmentStream


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False) + "\n"


def as_text(pages: SegmentStream, markdown: bool, separator: str) -> Iterator[str]:
    started = False
    for segment in pages:
        if segment.text:
            yield separator * started + (segment.markdown if markdown else segment.text)
            started = True
    yield "\n" * started


def as_json_lines(pages: SegmentStream) -> Iterator[str]:
    """A line for each segment, and a last one for the document."""
    for segment in pages:
        yield as_json({"schema_version": SCHEMA_VERSION, "type": "segment", **segment.to_dict()})
    assert pages.quality is not None
    yield as_json(
        {
            "schema_version": SCHEMA_VERSION,
            "type": "document",
            "source_path": pages.source_path,
            "source_digest": pages.source_digest,
            "extractor_version": pages.extractor_version,
            "options_fingerprint": pages.options_fingerprint,
            "metadata": pages.metadata.to_dict(),
            "quality": pages.quality.to_dict(),
            "attachments": [each.to_dict() for each in pages.attachments],
            "diagnostics": [each.to_dict() for each in pages.diagnostics],
        }
    )
