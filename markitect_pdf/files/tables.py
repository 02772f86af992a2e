"""A document's tables into a folder, as CSV."""

import os
from collections.abc import Iterator

from ..reading.reader import SegmentStream
from .outputs import numbered, writing
from .saving import create_in, safe_stem


def save_tables(pages: SegmentStream, folder: str) -> Iterator[str]:
    """The path of each file. Nothing in a name comes from inside the PDF, and nothing that is there is replaced."""
    stem = safe_stem(os.path.splitext(os.path.basename(pages.source_path or ""))[0], "document")
    for number, table in enumerate(pages.tables(), 1):
        with writing(folder):
            data = table.to_csv().encode("utf-8-sig")  # without the mark, Excel takes it for the local code page
            path = create_in(folder, numbered(f"{stem}-table-{number:03}", ".csv"), data)
        yield path
