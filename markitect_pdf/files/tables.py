"""A document's tables into a folder, as CSV, and the index of all the tables there."""

import os
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from ..model.result import SCHEMA_VERSION
from ..reading.reader import SegmentStream
from .manifest import json_line, parsed
from .outputs import is_plain_file, locked, numbered, replacing, writing
from .saving import create_in, safe_stem


class Exported(NamedTuple):
    data: bytes
    listing: dict[str, Any]  # for the index


def exported(pages: SegmentStream) -> Iterator[Exported]:
    origin = {"source_path": pages.source_path, "source_digest": pages.source_digest}
    # Without the byte order mark, Excel takes it for the local code page.
    return (Exported(each.to_csv().encode("utf-8-sig"), origin | each._summary()) for each in pages.tables())


def table_name(stem: str, number: int) -> str:
    return f"{stem}-table-{number:03}"


def save_tables(pages: SegmentStream, folder: str) -> list[str]:
    """The path of each file. Nothing in a name comes from inside the PDF, and no table that is there is replaced."""
    stem = safe_stem(os.path.splitext(os.path.basename(pages.source_path or ""))[0], "document")
    listings = {}
    try:
        for number, (data, listing) in enumerate(exported(pages), 1):
            with writing(folder):
                listings[create_in(folder, numbered(table_name(stem, number), ".csv"), data)] = listing
    finally:
        if listings:
            update_index(folder, listings)
    return list(listings)


def _listed(path: str) -> list[dict[str, Any]] | None:
    """None if something is there that is not an index of ours."""
    if not os.path.lexists(path):
        return []
    if not is_plain_file(path):
        return None
    records = []
    with open(path, "rb") as file:
        for line in file:
            match parsed(line):
                case {"schema_version": int(), "type": "table", "file": str(), "source_path": str() | None} as record:
                    records.append(record)
                case _:
                    return None
    return records or None


def update_index(folder: str, listings: dict[str, dict[str, Any]], renewed: Collection[str | None] = ()) -> None:
    """`listings` are by path. An earlier line stays while its file does, unless its source is among the `renewed`."""
    own = {os.path.relpath(path, folder).replace(os.sep, "/"): each for path, each in listings.items()}
    with writing(os.path.join(folder, "index.jsonl")), locked(folder):
        indexes = ((path, _listed(path)) for path in numbered(os.path.join(folder, "index"), ".jsonl"))
        path, old = next((path, old) for path, old in indexes if old is not None)
        kept = [each for each in old if each["file"] not in own and each["source_path"] not in renewed]
        records = [each for each in kept if os.path.exists(os.path.join(folder, each["file"]))]
        records += [{"schema_version": SCHEMA_VERSION, "type": "table", "file": name} | own[name] for name in own]
        if records:
            with replacing(path) as file:
                file.writelines(map(json_line, records))
        elif old:
            os.remove(path)
